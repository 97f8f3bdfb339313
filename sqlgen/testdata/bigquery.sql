-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
(`origin` = 'JFK' AND (`dep_delay` > 60.5 OR NOT (`arr_delay` <= -10)))

-- distance not between 100 and 9007199254740993
(`distance` NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(`name` <> 'O\'Brien\\' AND `Cost "$" [net]` >= 0.000000001)

-- note = "line\nbreak ${x}"
(`note` = 'line\u000abreak ${x}')

-- arr_delay > dep_delay
(`arr_delay` > `dep_delay`)

-- cancelled and diverted = false
(`cancelled` AND `diverted` = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(`carrier` NOT IN ('AA', 'UA ') OR `month` = 1 OR `month` = 2.5 OR `month` = `day` + 1)

-- tail is null or tail is not blank or note is null or blank
(`tail` IS NULL OR NOT (`tail` = '') OR `note` IS NULL OR `note` = '')

-- (dep_delay > 0) is not true and gate is distinct from 5
((`dep_delay` > 0) IS NOT TRUE AND (`gate` = 5) IS NOT TRUE)

-- origin = dest
(`origin` = `dest`)

-- name >= 'M'
(`name` >= 'M')

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(`note` LIKE '%50\\%\\_[off]%' AND `path` LIKE 'C:\\\\%' AND `path` NOT LIKE '%!')

-- note contains origin or note starts with dest or note ends with dest
(STRPOS(`note`, `origin`) > 0 OR STARTS_WITH(`note`, `dest`) OR ENDS_WITH(`note`, `dest`))

-- name like 'Mc%' or name ilike '%sé%'
(`name` LIKE 'Mc%' OR TRANSLATE(`name`, 'SÉſ', 'sés') LIKE '%sé%')

-- tail like 'N___AA' or tail glob 'N?'
(`tail` LIKE 'N___AA' OR `tail` LIKE 'N_')

-- name like mask
-- refused: name like mask cannot be written for BigQuery: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
(REGEXP_CONTAINS(`file`, '^[\\s\\S]*-[0-9]\\.(csv|tsv)$'))

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
(REGEXP_CONTAINS(`tail`, '^N[0-9]+(AA|UA)$') OR REGEXP_CONTAINS(`note`, '[Gg][Aa][Tt][Ee][\\x{9}-\\x{a}\\x{c}-\\x{d} ][0-9]{1,2}[^\\x{a}]$'))

-- note matches '(?m)^\bgate'
(REGEXP_CONTAINS(`note`, '(\u003fm:^)\\bgate'))

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(CAST(CAST(CAST((`arr_delay` - `dep_delay`) * CAST(1 AS BIGNUMERIC) / NULLIF(`air_time`, 0) AS FLOAT64) AS STRING) AS BIGNUMERIC) * CAST('0.1' AS BIGNUMERIC) > -1 * `distance` + 1)

-- price * 1.1 != total
(`price` * CAST('1.1' AS BIGNUMERIC) <> `total`)

-- flight % 2 = 1
(MOD(CAST(`flight` AS BIGNUMERIC), 2) = 1)

-- price % 0.5 = 0
(MOD(CAST(`price` AS BIGNUMERIC), CAST('0.5' AS BIGNUMERIC)) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(`dep_delay`) > FLOOR(`x`) + CEIL(`y`) + ROUND(`z`))

-- round(price, 2) = 1.01
(ROUND(CAST(CAST(`price` AS STRING) AS BIGNUMERIC), 2) = 1.01)

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
(`departed` >= '2024-01-30' AND `departed` < '2024-02-02' AND ((REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS TIMESTAMP) >= TIMESTAMP('2024-01-31 00:00:00+00:00') AND CAST(`departed` AS TIMESTAMP) <= TIMESTAMP('2024-02-01 07:30:00+00:00')) OR (NOT REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS DATETIME) >= CAST('2024-01-31 00:00:00' AS DATETIME) AND CAST(`departed` AS DATETIME) <= CAST('2024-02-01 07:30:00' AS DATETIME))))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
(TIMESTAMP_DIFF(CASE WHEN REGEXP_CONTAINS(CAST(`arrived` AS STRING), ':.*[-+Z]') THEN CAST(`arrived` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`arrived` AS DATETIME), 'UTC') END, CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'UTC') END, MICROSECOND) > 5400000000 OR (DATE(`departed`) >= DATE(TIMESTAMP_ADD(TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL -168 HOUR), INTERVAL -12 HOUR), 'UTC') AND ((REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS TIMESTAMP) > TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL -168 HOUR)) OR (NOT REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS DATETIME) > DATETIME(TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL -168 HOUR), 'UTC')))) OR TIMESTAMP_ADD(CASE WHEN REGEXP_CONTAINS(CAST(`due` AS STRING), ':.*[-+Z]') THEN CAST(`due` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`due` AS DATETIME), 'UTC') END, INTERVAL 24 HOUR) < TIMESTAMP(DATETIME_TRUNC(DATETIME(CURRENT_TIMESTAMP(), 'UTC'), DAY), 'UTC'))

-- departed = 2024-01-31
(`departed` >= '2024-01-30' AND `departed` < '2024-02-02' AND ((REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS TIMESTAMP) >= TIMESTAMP('2024-01-31 00:00:00+00:00') AND CAST(`departed` AS TIMESTAMP) < TIMESTAMP('2024-02-01 00:00:00+00:00')) OR (NOT REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS DATETIME) >= CAST('2024-01-31 00:00:00' AS DATETIME) AND CAST(`departed` AS DATETIME) < CAST('2024-02-01 00:00:00' AS DATETIME))))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
(`departed` >= '2023-12-31' AND `departed` < '2025-01-02' AND ((REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS TIMESTAMP) >= TIMESTAMP('2024-01-01 00:00:00+00:00') AND CAST(`departed` AS TIMESTAMP) < TIMESTAMP('2025-01-01 00:00:00+00:00')) OR (NOT REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS DATETIME) >= CAST('2024-01-01 00:00:00' AS DATETIME) AND CAST(`departed` AS DATETIME) < CAST('2025-01-01 00:00:00' AS DATETIME))) AND (MOD(EXTRACT(DAYOFWEEK FROM DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'UTC') END, 'UTC')) + 5, 7) + 1) = 7 AND `departed` >= '2024-03-16' AND `departed` < '2024-03-19' AND ((REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS TIMESTAMP) >= TIMESTAMP('2024-03-17 00:00:00+00:00') AND CAST(`departed` AS TIMESTAMP) < TIMESTAMP('2024-03-18 00:00:00+00:00')) OR (NOT REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS DATETIME) >= CAST('2024-03-17 00:00:00' AS DATETIME) AND CAST(`departed` AS DATETIME) < CAST('2024-03-18 00:00:00' AS DATETIME))))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
((DATE(`departed`) >= DATE(TIMESTAMP_ADD(TIMESTAMP_ADD(TIMESTAMP_ADD(TIMESTAMP(DATETIME_TRUNC(DATETIME(CURRENT_TIMESTAMP(), 'UTC'), DAY), 'UTC'), INTERVAL -168 HOUR), INTERVAL 24 HOUR), INTERVAL -12 HOUR), 'UTC') AND ((REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS TIMESTAMP) >= TIMESTAMP_ADD(TIMESTAMP_ADD(TIMESTAMP(DATETIME_TRUNC(DATETIME(CURRENT_TIMESTAMP(), 'UTC'), DAY), 'UTC'), INTERVAL -168 HOUR), INTERVAL 24 HOUR)) OR (NOT REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') AND CAST(`departed` AS DATETIME) >= DATETIME(TIMESTAMP_ADD(TIMESTAMP_ADD(TIMESTAMP(DATETIME_TRUNC(DATETIME(CURRENT_TIMESTAMP(), 'UTC'), DAY), 'UTC'), INTERVAL -168 HOUR), INTERVAL 24 HOUR), 'UTC')))) OR TIMESTAMP(DATETIME_TRUNC(DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'UTC') END, 'UTC'), DAY), 'UTC') < TIMESTAMP(DATETIME_TRUNC(DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`arrived` AS STRING), ':.*[-+Z]') THEN CAST(`arrived` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`arrived` AS DATETIME), 'UTC') END, 'UTC'), DAY), 'UTC'))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
((`born` >= CAST('1990-01-01' AS DATE) AND `born` <= CAST('1999-12-31' AS DATE)) OR `born` = CAST(DATETIME(TIMESTAMP(DATETIME_TRUNC(DATETIME(CURRENT_TIMESTAMP(), 'UTC'), DAY), 'UTC'), 'UTC') AS DATE) OR TIMESTAMP_ADD(TIMESTAMP(CAST(`born` AS DATETIME), 'UTC'), INTERVAL 24 HOUR) > CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'UTC') END)

-- from_unix(created) > from_unix_ms(updated)
(TIMESTAMP_ADD(TIMESTAMP('1970-01-01 00:00:00+00:00'), INTERVAL CAST(ROUND(`created` * 1000000) AS INT64) MICROSECOND) > TIMESTAMP_ADD(TIMESTAMP('1970-01-01 00:00:00+00:00'), INTERVAL CAST(ROUND(`updated` * 1000) AS INT64) MICROSECOND))

-- from_unix_us(created) > departed
(TIMESTAMP_ADD(TIMESTAMP('1970-01-01 00:00:00+00:00'), INTERVAL CAST(ROUND(`created` * 1) AS INT64) MICROSECOND) > CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'UTC') END)

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for BigQuery

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for BigQuery

-- date_trunc('month', departed) = 2024-02-01
-- refused: date_trunc('month', departed) cannot be written for BigQuery

-- departed + interval '1 month' > 2024-02-29 08:00
(TIMESTAMP(DATETIME_ADD(DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'UTC') END, 'UTC'), INTERVAL 1 MONTH), 'UTC') > TIMESTAMP('2024-02-29 08:00:00+00:00'))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
(EXTRACT(HOUR FROM DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'Europe/Oslo') END, 'Europe/Oslo')) < 6 AND TIMESTAMP(DATETIME_ADD(DATETIME(TIMESTAMP(DATETIME_TRUNC(DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`departed` AS STRING), ':.*[-+Z]') THEN CAST(`departed` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`departed` AS DATETIME), 'Europe/Oslo') END, 'Europe/Oslo'), DAY), 'Europe/Oslo'), 'Europe/Oslo'), INTERVAL 1 DAY), 'Europe/Oslo') = TIMESTAMP('2024-03-30 23:00:00+00:00'))

-- elapsed > 5m or opens >= '9:00'
(TIME_DIFF(`elapsed`, TIME '00:00:00', MICROSECOND) > 300000000 OR TIME_DIFF(`opens`, TIME '00:00:00', MICROSECOND) >= 32400000000)

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(LOWER(TRANSLATE(`mode`, 'İΣ', 'iσ')) IN ('air', 'sea') OR TRANSLATE(`mode`, 'ailrı', 'AILRI') = 'RAIL')

-- lower(origin) = lower(dest)
(LOWER(TRANSLATE(`origin`, 'İΣ', 'iσ')) = LOWER(TRANSLATE(`dest`, 'İΣ', 'iσ')))

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for BigQuery: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
((SELECT STRING_AGG(TRANSLATE(SUBSTR(e1, 1, 1), 'an', 'AN') || SUBSTR(e1, 2), ' ' ORDER BY e1_at) FROM UNNEST(SPLIT(`name`, ' ')) AS e1 WITH OFFSET AS e1_at) = 'Ann' OR (SELECT STRING_AGG(LOWER(TRANSLATE(SUBSTR(e2, 1, 1), 'İΣ', 'iσ')) || SUBSTR(e2, 2), ' ' ORDER BY e2_at) FROM UNNEST(SPLIT(`name`, ' ')) AS e2 WITH OFFSET AS e2_at) = 'aNN')

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LENGTH(`tail`) > 5 OR (COALESCE(CAST(`carrier` AS STRING), '') || '-' || COALESCE(CAST(`flight` AS STRING), '')) = 'AA-1' OR SUBSTR(REPLACE(`tail`, '-', ''), 2, 3) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(SUBSTR(`tail`, 1, 2) = 'N1' OR RIGHT(`tail`, 2) = 'AA')

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for BigQuery

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST(COALESCE(`created`, `updated`), COALESCE(`updated`, `created`)) > 5 OR LEAST(COALESCE(`created`, 0), COALESCE(0, `created`)) < -5)

-- trim(name) = 'Ann'
(TRIM(`name`, ' \u0009\u000a\u000b\u000c\u000d\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000') = 'Ann')

-- hex(tail) = '4e31'
(TO_HEX(CAST(`tail` AS BYTES)) = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE(`dep_delay`, 0) > CAST(`distance` * CAST(1 AS BIGNUMERIC) / NULLIF(`air_time`, 0) AS FLOAT64))

-- origin = given('JFK')
(`origin` = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^\\s*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%\\s*$') THEN CASE WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(CAST(`zip` AS STRING), '[^0-9.]', '') || 'e-2') AS FLOAT64) WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^\\s*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})\\s*$') THEN CASE WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(CAST(`zip` AS STRING), '[^0-9.]', '')) AS FLOAT64) ELSE CASE WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$') THEN SAFE_CAST(TRIM(CAST(`zip` AS STRING)) AS FLOAT64) WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$') THEN CASE WHEN REGEXP_CONTAINS(CAST(`zip` AS STRING), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(CAST(`zip` AS STRING), '[^0-9.]', '')) AS FLOAT64) END END, CASE WHEN LOWER(TRIM(CAST(`zip` AS STRING))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS FLOAT64) WHEN LOWER(TRIM(CAST(`zip` AS STRING))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS FLOAT64) END) > 4000 OR CASE WHEN REGEXP_CONTAINS(CAST(`logged` AS STRING), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$') THEN SAFE_CAST(REPLACE(REPLACE(TRIM(CAST(`logged` AS STRING)), ' +', '+'), ' -', '-') AS TIMESTAMP) WHEN REGEXP_CONTAINS(CAST(`logged` AS STRING), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$') THEN TIMESTAMP(COALESCE(SAFE_CAST(TRIM(CAST(`logged` AS STRING)) AS DATETIME), SAFE_CAST(TRIM(CAST(`logged` AS STRING)) || ':00' AS DATETIME)), 'UTC') END < TIMESTAMP('2024-01-31 00:00:00+00:00') OR CAST(`flight` AS STRING) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN REGEXP_CONTAINS(`amount_text`, '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$') THEN SAFE_CAST(TRIM(`amount_text`) AS FLOAT64) WHEN REGEXP_CONTAINS(`amount_text`, '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$') THEN CASE WHEN REGEXP_CONTAINS(`amount_text`, '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(`amount_text`, '[^0-9.]', '')) AS FLOAT64) END, CASE WHEN LOWER(TRIM(`amount_text`)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS FLOAT64) WHEN LOWER(TRIM(`amount_text`)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS FLOAT64) END) = 5 AND (LOWER(TRIM(`amount_text`)) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '\\n', '-') OR REGEXP_CONTAINS(`amount_text`, '^[\\s\\S]*[0-9][\\s\\S]*$'))) OR CASE WHEN REGEXP_CONTAINS(`date_text`, '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$') THEN SAFE_CAST(REPLACE(REPLACE(TRIM(`date_text`), ' +', '+'), ' -', '-') AS TIMESTAMP) WHEN REGEXP_CONTAINS(`date_text`, '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$') THEN TIMESTAMP(COALESCE(SAFE_CAST(TRIM(`date_text`) AS DATETIME), SAFE_CAST(TRIM(`date_text`) || ':00' AS DATETIME)), 'UTC') END >= TIMESTAMP('2024-01-31 00:00:00+00:00'))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN REGEXP_CONTAINS(`date_text`, '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$') THEN SAFE_CAST(REPLACE(REPLACE(TRIM(`date_text`), ' +', '+'), ' -', '-') AS TIMESTAMP) WHEN REGEXP_CONTAINS(`date_text`, '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$') THEN TIMESTAMP_ADD(TIMESTAMP(COALESCE(SAFE_CAST(TRIM(`date_text`) AS DATETIME), SAFE_CAST(TRIM(`date_text`) || ':00' AS DATETIME)), 'UTC'), INTERVAL -1 HOUR) END < TIMESTAMP('2024-01-30 23:00:00+00:00'))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for BigQuery

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
((`tail` LIKE 'N1%' OR `tail` LIKE 'N2%') IS TRUE AND GREATEST(COALESCE(`dep_delay`, `arr_delay`), COALESCE(`arr_delay`, `dep_delay`)) > CASE WHEN COALESCE(`a`, `b`) IS NOT NULL THEN CAST(0 AS INT64) + COALESCE(`a`, 0) + COALESCE(`b`, 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
(JSON_VALUE(TO_JSON(`payload`)['author']['name']) = 'Ann' AND NULLIF(JSON_TYPE(TO_JSON(`tags`)[0]), 'null') IS NOT NULL AND JSON_VALUE(ARRAY_REVERSE(JSON_QUERY_ARRAY(TO_JSON(`tags`)))[SAFE_ORDINAL(1)]) = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
(EXISTS (SELECT 1 FROM UNNEST(CASE JSON_TYPE(TO_JSON(`items`)) WHEN 'object' THEN ARRAY(SELECT TO_JSON(`items`)[key_] FROM UNNEST(ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`items`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`items`)[JSON_VALUE(quoted_)] IS NOT NULL)) AS key_) ELSE JSON_QUERY_ARRAY(TO_JSON(`items`)) END) AS e1 WHERE COALESCE(CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e1['price']), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$') THEN SAFE_CAST(TRIM(JSON_VALUE(e1['price'])) AS FLOAT64) WHEN REGEXP_CONTAINS(JSON_VALUE(e1['price']), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$') THEN CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e1['price']), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(JSON_VALUE(e1['price']), '[^0-9.]', '')) AS FLOAT64) END, CASE WHEN LOWER(TRIM(JSON_VALUE(e1['price']))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS FLOAT64) WHEN LOWER(TRIM(JSON_VALUE(e1['price']))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS FLOAT64) END) > 100) OR (NOT (NULLIF(JSON_TYPE(TO_JSON(`tags`)), 'null') IS NULL) AND NOT (EXISTS (SELECT 1 FROM UNNEST(CASE JSON_TYPE(TO_JSON(`tags`)) WHEN 'object' THEN ARRAY(SELECT TO_JSON(`tags`)[key_] FROM UNNEST(ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`tags`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`tags`)[JSON_VALUE(quoted_)] IS NOT NULL)) AS key_) ELSE JSON_QUERY_ARRAY(TO_JSON(`tags`)) END) AS e2 WHERE (JSON_VALUE(e2) LIKE 'a%') IS NOT TRUE))) OR COALESCE((SELECT SUM(CASE WHEN CASE WHEN LOWER(TRIM(JSON_VALUE(e3['gift']))) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(JSON_VALUE(e3['gift']))) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END) FROM UNNEST(CASE JSON_TYPE(TO_JSON(`items`)) WHEN 'object' THEN ARRAY(SELECT TO_JSON(`items`)[key_] FROM UNNEST(ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`items`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`items`)[JSON_VALUE(quoted_)] IS NOT NULL)) AS key_) ELSE JSON_QUERY_ARRAY(TO_JSON(`items`)) END) AS e3), 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT (EXISTS (SELECT 1 FROM UNNEST(JSON_QUERY_ARRAY(TO_JSON(`tags`))) AS e1 WHERE JSON_VALUE(e1) = 'red') OR (NULLIF(JSON_TYPE(TO_JSON(`tags`)), 'null') IS NULL AND CAST(NULL AS BOOL))) OR ARRAY_LENGTH(JSON_QUERY_ARRAY(TO_JSON(`colors`))) = 0 OR EXISTS (SELECT 1 FROM UNNEST(JSON_QUERY_ARRAY(TO_JSON(`colors`))) AS e2 WHERE JSON_VALUE(e2) = 'red'))

-- sum(items[*].price) > max(bids) - min(bids)
((SELECT SUM(CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e1['price']), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$') THEN SAFE_CAST(TRIM(JSON_VALUE(e1['price'])) AS BIGNUMERIC) WHEN REGEXP_CONTAINS(JSON_VALUE(e1['price']), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$') THEN CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e1['price']), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(JSON_VALUE(e1['price']), '[^0-9.]', '')) AS BIGNUMERIC) END) FROM UNNEST(CASE JSON_TYPE(TO_JSON(`items`)) WHEN 'object' THEN ARRAY(SELECT TO_JSON(`items`)[key_] FROM UNNEST(ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`items`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`items`)[JSON_VALUE(quoted_)] IS NOT NULL)) AS key_) ELSE JSON_QUERY_ARRAY(TO_JSON(`items`)) END) AS e1) > CAST(CAST((SELECT MAX(CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e2), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$') THEN SAFE_CAST(TRIM(JSON_VALUE(e2)) AS BIGNUMERIC) WHEN REGEXP_CONTAINS(JSON_VALUE(e2), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$') THEN CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e2), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(JSON_VALUE(e2), '[^0-9.]', '')) AS BIGNUMERIC) END) FROM UNNEST(CASE JSON_TYPE(TO_JSON(`bids`)) WHEN 'object' THEN ARRAY(SELECT TO_JSON(`bids`)[key_] FROM UNNEST(ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`bids`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`bids`)[JSON_VALUE(quoted_)] IS NOT NULL)) AS key_) ELSE JSON_QUERY_ARRAY(TO_JSON(`bids`)) END) AS e2) AS STRING) AS BIGNUMERIC) - CAST(CAST((SELECT MIN(CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e3), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$') THEN SAFE_CAST(TRIM(JSON_VALUE(e3)) AS BIGNUMERIC) WHEN REGEXP_CONTAINS(JSON_VALUE(e3), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$') THEN CASE WHEN REGEXP_CONTAINS(JSON_VALUE(e3), '^[^-(]*$') THEN 1 ELSE -1 END * SAFE_CAST(TRIM(REGEXP_REPLACE(JSON_VALUE(e3), '[^0-9.]', '')) AS BIGNUMERIC) END) FROM UNNEST(CASE JSON_TYPE(TO_JSON(`bids`)) WHEN 'object' THEN ARRAY(SELECT TO_JSON(`bids`)[key_] FROM UNNEST(ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`bids`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`bids`)[JSON_VALUE(quoted_)] IS NOT NULL)) AS key_) ELSE JSON_QUERY_ARRAY(TO_JSON(`bids`)) END) AS e3) AS STRING) AS BIGNUMERIC))

-- 'b' in split(codes, ';')
(EXISTS (SELECT 1 FROM UNNEST(JSON_QUERY_ARRAY(TO_JSON(SPLIT(`codes`, ';')))) AS e1 WHERE JSON_VALUE(e1) = 'b'))

-- exists(json(body).user) and json(body).tags contains 'a'
(SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['user'] IS NOT NULL AND CASE WHEN JSON_TYPE(SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['tags']) = 'array' THEN EXISTS (SELECT 1 FROM UNNEST(JSON_QUERY_ARRAY(SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['tags'])) AS e1 WHERE JSON_VALUE(e1) = 'a') WHEN JSON_TYPE(SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['tags']) = 'object' THEN SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['tags']['a'] IS NOT NULL OR (NULLIF(JSON_TYPE(SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['tags']), 'null') IS NULL AND CAST(NULL AS BOOL)) ELSE JSON_VALUE(SAFE.PARSE_JSON(CAST(`body` AS STRING), wide_number_mode => 'round')['tags']) LIKE '%a%' END)

-- 'app' in keys(labels)
(EXISTS (SELECT 1 FROM UNNEST(JSON_QUERY_ARRAY(TO_JSON(CASE JSON_TYPE(TO_JSON(`labels`)) WHEN 'object' THEN ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING(TO_JSON(`labels`)), '"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ WHERE TO_JSON(`labels`)[JSON_VALUE(quoted_)] IS NOT NULL) END))) AS e1 WHERE JSON_VALUE(e1) = 'app'))

-- extract(message, 'code=(\d+)') = '42'
(REGEXP_EXTRACT(`message`, 'code=([0-9]+)') = '42')

-- bit_and(flags, 4) = 4
((CASE WHEN `flags` = FLOOR(`flags`) THEN CAST(`flags` AS INT64) END & CAST(4 AS INT64)) = 4)

-- bucket(user_id, 100) < 5
(MOD(CAST('0x' || SUBSTR(TO_HEX(SHA256(CAST(`user_id` AS STRING))), 1, 8) AS INT64) * 96 + CAST('0x' || SUBSTR(TO_HEX(SHA256(CAST(`user_id` AS STRING))), 9, 8) AS INT64), 100) < 5)

-- version(release) >= '1.10.0'
(CASE WHEN REGEXP_CONTAINS(CAST(`release` AS STRING), '^[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*[Vv]{0,1}[0-9]+(\\.[0-9]+)*(-[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}(\\+[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*$') THEN REGEXP_CONTAINS(CAST(`release` AS STRING), '^[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1\\.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(\\.0+)*\\.0*[1-9]))|0*1\\.0*10(\\.0+)*(\\+|[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*$))') END)

-- time(sent) < '16:00'
(TIMESTAMP_DIFF(TIMESTAMP(DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`sent` AS STRING), ':.*[-+Z]') THEN CAST(`sent` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`sent` AS DATETIME), 'UTC') END, 'UTC'), 'UTC'), TIMESTAMP(DATETIME_TRUNC(DATETIME(CASE WHEN REGEXP_CONTAINS(CAST(`sent` AS STRING), ':.*[-+Z]') THEN CAST(`sent` AS TIMESTAMP) ELSE TIMESTAMP(CAST(`sent` AS DATETIME), 'UTC') END, 'UTC'), DAY), 'UTC'), MICROSECOND) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
(`total` > CASE WHEN `tier` = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN REGEXP_CONTAINS(`month`, '^[0-9][0-9][0-9][0-9][\\s\\S]*$') THEN `month` < '2024-04' END)

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM(`level`)) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(`level`)) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST(`cost` AS STRING) = '$980' OR (LTRIM(RTRIM(REPLACE(CAST(`cost` AS STRING), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(CAST(`cost` AS STRING), '$', ''))) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST(`cost` AS STRING), '$', ''))), '0', '') = '98.')) IS TRUE OR `amount_text` = '12A' OR ((`amount_text` LIKE '%A' OR `amount_text` LIKE 'A %') AND (LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))), '0', '') = '12.'))) IS TRUE OR `amount_text` = '1,200.5 kg' OR ((`amount_text` LIKE '%kg' OR `amount_text` LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))), ',', '') LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))), ',', ''), '0', '') = '12.5'))) IS TRUE)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for BigQuery: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for BigQuery: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK 60.5 -10]
((`origin` = ? AND (`dep_delay` > CAST(? AS BIGNUMERIC) OR NOT (`arr_delay` <= ?))) IS NOT TRUE)
