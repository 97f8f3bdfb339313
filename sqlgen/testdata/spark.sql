-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
(`origin` = 'JFK' AND (`dep_delay` > 60.5 OR NOT (`arr_delay` <= -10)))

-- distance not between 100 and 9007199254740993
(`distance` NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(`name` <> CONCAT('O', CAST(X'27' AS STRING), 'Brien', CAST(X'5c' AS STRING)) AND `Cost "$" [net]` >= 0.000000001)

-- note = "line\nbreak ${x}"
(`note` = CONCAT('line', CAST(X'0a' AS STRING), 'break ', CAST(X'24' AS STRING), '{x}'))

-- arr_delay > dep_delay
(`arr_delay` > `dep_delay`)

-- cancelled and diverted = false
(`cancelled` AND `diverted` = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(`carrier` NOT IN ('AA', 'UA ') OR `month` = 1 OR `month` = 2.5 OR `month` = COALESCE(`day`, CAST(NULL AS BIGINT)) + 1)

-- tail is null or tail is not blank or note is null or blank
(`tail` IS NULL OR NOT (`tail` = '') OR `note` IS NULL OR `note` = '')

-- (dep_delay > 0) is not true and gate is distinct from 5
((`dep_delay` > 0) IS NOT TRUE AND (`gate` = 5) IS NOT TRUE)

-- origin = dest
(`origin` = `dest`)

-- name >= 'M'
(`name` >= 'M')

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(`note` LIKE '%50!%!_[off]%' ESCAPE '!' AND `path` LIKE CONCAT('C:', CAST(X'5c' AS STRING), '%') ESCAPE '!' AND `path` NOT LIKE '%!!' ESCAPE '!')

-- note contains origin or note starts with dest or note ends with dest
(CONTAINS(`note`, `origin`) OR STARTSWITH(`note`, `dest`) OR ENDSWITH(`note`, `dest`))

-- name like 'Mc%' or name ilike '%sé%'
(`name` LIKE 'Mc%' OR TRANSLATE(`name`, 'SÉſ', 'sés') LIKE '%sé%')

-- tail like 'N___AA' or tail glob 'N?'
(`tail` LIKE 'N___AA' OR `tail` LIKE 'N_')

-- name like mask
-- refused: name like mask cannot be written for Spark: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
(`file` RLIKE CONCAT('^[', CAST(X'5c' AS STRING), 's', CAST(X'5c' AS STRING), 'S]*-[0-9]', CAST(X'5c' AS STRING), '.(csv|tsv)', CAST(X'5c' AS STRING), 'z'))

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
(`tail` RLIKE CONCAT('^N[0-9]+(AA|UA)', CAST(X'5c' AS STRING), 'z') OR `note` RLIKE CONCAT('[Gg][Aa][Tt][Ee][', CAST(X'5c' AS STRING), 'x{9}-', CAST(X'5c' AS STRING), 'x{a}', CAST(X'5c' AS STRING), 'x{c}-', CAST(X'5c' AS STRING), 'x{d} ][0-9]{1,2}[^', CAST(X'5c' AS STRING), 'x{a}]', CAST(X'5c' AS STRING), 'z'))

-- note matches '(?m)^\bgate'
(`note` RLIKE CONCAT('(', CAST(X'3f' AS STRING), ':^|(', CAST(X'3f' AS STRING), '<=', CAST(X'5c' AS STRING), 'n))(', CAST(X'3f' AS STRING), ':(', CAST(X'3f' AS STRING), '<=[0-9A-Za-z_])(', CAST(X'3f' AS STRING), '![0-9A-Za-z_])|(', CAST(X'3f' AS STRING), '<![0-9A-Za-z_])(', CAST(X'3f' AS STRING), '=[0-9A-Za-z_]))gate'))

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(COALESCE((TRANSFORM(ARRAY(COALESCE(`arr_delay`, CAST(NULL AS BIGINT)) - `dep_delay`), e1 -> CASE WHEN ABS(CAST(e1 AS DOUBLE)) < 1e9 AND ROUND(CAST(e1 AS DOUBLE) * 1e6, 0) / 1e6 = CAST(e1 AS DOUBLE) THEN ROUND(CAST(e1 AS DOUBLE) * 1e6, 0) END)[0] * 1e6 / CASE WHEN ABS(CAST(NULLIF(`air_time`, 0) AS DOUBLE)) < 1e9 AND ROUND(CAST(NULLIF(`air_time`, 0) AS DOUBLE) * 1e6, 0) / 1e6 = CAST(NULLIF(`air_time`, 0) AS DOUBLE) THEN ROUND(CAST(NULLIF(`air_time`, 0) AS DOUBLE) * 1e6, 0) END) * CAST(100000 AS DOUBLE) / 1e12, CAST(COALESCE(`arr_delay`, CAST(NULL AS BIGINT)) - `dep_delay` AS DOUBLE) / NULLIF(`air_time`, 0) * 0.1) > -1 * COALESCE(`distance`, CAST(NULL AS BIGINT)) + 1)

-- price * 1.1 != total
(`price` * 1.1 <> `total`)

-- flight % 2 = 1
((`flight` % 2) = 1)

-- price % 0.5 = 0
((`price` % 0.5) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(COALESCE(`dep_delay`, CAST(NULL AS BIGINT))) > COALESCE(FLOOR(`x`), CAST(NULL AS BIGINT)) + CEIL(`y`) + ROUND(`z`))

-- round(price, 2) = 1.01
(ROUND(CAST(`price` AS DOUBLE), 2) = 1.01)

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
((TYPEOF(`departed`) = 'timestamp' AND `departed` >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_LTZ) AND `departed` <= CAST('2024-02-01 07:30:00+00:00' AS TIMESTAMP_LTZ)) OR (NOT (TYPEOF(`departed`) = 'timestamp') AND `departed` >= CAST('2024-01-31 00:00:00' AS TIMESTAMP_NTZ) AND `departed` <= CAST('2024-02-01 07:30:00' AS TIMESTAMP_NTZ)))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
((UNIX_MICROS(CASE WHEN TYPEOF(`arrived`) = 'timestamp' THEN CAST(`arrived` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`arrived` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) - UNIX_MICROS(CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END)) > 5400000000 OR (TYPEOF(`departed`) = 'timestamp' AND `departed` > TIMESTAMP_MICROS(UNIX_MICROS(CURRENT_TIMESTAMP()) + -604800000000)) OR (NOT (TYPEOF(`departed`) = 'timestamp') AND `departed` > CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(TIMESTAMP_MICROS(UNIX_MICROS(CURRENT_TIMESTAMP()) + -604800000000)) * INTERVAL '0.000001' SECOND)) OR TIMESTAMP_MICROS(UNIX_MICROS(CASE WHEN TYPEOF(`due`) = 'timestamp' THEN CAST(`due` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`due` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) + 86400000000) < CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CURRENT_TIMESTAMP()) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ))

-- departed = 2024-01-31
((TYPEOF(`departed`) = 'timestamp' AND `departed` >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_LTZ) AND `departed` < CAST('2024-02-01 00:00:00+00:00' AS TIMESTAMP_LTZ)) OR (NOT (TYPEOF(`departed`) = 'timestamp') AND `departed` >= CAST('2024-01-31 00:00:00' AS TIMESTAMP_NTZ) AND `departed` < CAST('2024-02-01 00:00:00' AS TIMESTAMP_NTZ)))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
(((TYPEOF(`departed`) = 'timestamp' AND `departed` >= CAST('2024-01-01 00:00:00+00:00' AS TIMESTAMP_LTZ) AND `departed` < CAST('2025-01-01 00:00:00+00:00' AS TIMESTAMP_LTZ)) OR (NOT (TYPEOF(`departed`) = 'timestamp') AND `departed` >= CAST('2024-01-01 00:00:00' AS TIMESTAMP_NTZ) AND `departed` < CAST('2025-01-01 00:00:00' AS TIMESTAMP_NTZ))) AND (WEEKDAY(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND)) + 1) = 7 AND ((TYPEOF(`departed`) = 'timestamp' AND `departed` >= CAST('2024-03-17 00:00:00+00:00' AS TIMESTAMP_LTZ) AND `departed` < CAST('2024-03-18 00:00:00+00:00' AS TIMESTAMP_LTZ)) OR (NOT (TYPEOF(`departed`) = 'timestamp') AND `departed` >= CAST('2024-03-17 00:00:00' AS TIMESTAMP_NTZ) AND `departed` < CAST('2024-03-18 00:00:00' AS TIMESTAMP_NTZ))))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
((TYPEOF(`departed`) = 'timestamp' AND `departed` >= TIMESTAMP_MICROS(UNIX_MICROS(TIMESTAMP_MICROS(UNIX_MICROS(CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CURRENT_TIMESTAMP()) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ)) + -604800000000)) + 86400000000)) OR (NOT (TYPEOF(`departed`) = 'timestamp') AND `departed` >= CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(TIMESTAMP_MICROS(UNIX_MICROS(TIMESTAMP_MICROS(UNIX_MICROS(CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CURRENT_TIMESTAMP()) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ)) + -604800000000)) + 86400000000)) * INTERVAL '0.000001' SECOND)) OR CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) < CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`arrived`) = 'timestamp' THEN CAST(`arrived` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`arrived` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
((`born` >= CAST('1990-01-01' AS DATE) AND `born` <= CAST('1999-12-31' AS DATE)) OR `born` = CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CURRENT_TIMESTAMP()) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ)) * INTERVAL '0.000001' SECOND) AS DATE) OR TIMESTAMP_MICROS(UNIX_MICROS(CAST(CAST(CAST(`born` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ)) + 86400000000) > CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END)

-- from_unix(created) > from_unix_ms(updated)
(TIMESTAMP_MICROS(UNIX_MICROS(CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMP_LTZ)) + CAST(ROUND(COALESCE(`created`, CAST(NULL AS BIGINT)) * 1000000) AS BIGINT)) > TIMESTAMP_MICROS(UNIX_MICROS(CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMP_LTZ)) + CAST(ROUND(COALESCE(`updated`, CAST(NULL AS BIGINT)) * 1000) AS BIGINT)))

-- from_unix_us(created) > departed
(TIMESTAMP_MICROS(UNIX_MICROS(CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMP_LTZ)) + CAST(ROUND(COALESCE(`created`, CAST(NULL AS BIGINT)) * 1) AS BIGINT)) > CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END)

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for Spark

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for Spark

-- date_trunc('month', departed) = 2024-02-01
-- refused: date_trunc('month', departed) cannot be written for Spark

-- departed + interval '1 month' > 2024-02-29 08:00
(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND) + MAKE_YM_INTERVAL(0, 1) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) > CAST('2024-02-29 08:00:00+00:00' AS TIMESTAMP_LTZ))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
(HOUR(CONVERT_TIMEZONE('UTC', 'Europe/Oslo', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'Europe/Oslo' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND)) < 6 AND CAST(CAST(CONVERT_TIMEZONE('UTC', 'Europe/Oslo', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'Europe/Oslo', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`departed`) = 'timestamp' THEN CAST(`departed` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`departed` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'Europe/Oslo' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'Europe/Oslo' AS TIMESTAMP_LTZ)) * INTERVAL '0.000001' SECOND) + INTERVAL '1' DAY AS STRING) || ' ' || 'Europe/Oslo' AS TIMESTAMP_LTZ) = CAST('2024-03-30 23:00:00+00:00' AS TIMESTAMP_LTZ))

-- elapsed > 5m or opens >= '9:00'
-- refused: elapsed cannot be written for Spark: it has no column type for durations

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(LOWER(TRANSLATE(`mode`, 'İΣ', 'iσ')) IN ('air', 'sea') OR TRANSLATE(`mode`, 'ailrı', 'AILRI') = 'RAIL')

-- lower(origin) = lower(dest)
(LOWER(TRANSLATE(`origin`, 'İΣ', 'iσ')) = LOWER(TRANSLATE(`dest`, 'İΣ', 'iσ')))

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for Spark: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
(ARRAY_JOIN(TRANSFORM(SPLIT(`name`, ' '), e1 -> CONCAT(TRANSLATE(SUBSTR(e1, 1, 1), 'an', 'AN'), SUBSTR(e1, 2))), ' ') = 'Ann' OR ARRAY_JOIN(TRANSFORM(SPLIT(`name`, ' '), e2 -> CONCAT(LOWER(TRANSLATE(SUBSTR(e2, 1, 1), 'İΣ', 'iσ')), SUBSTR(e2, 2))), ' ') = 'aNN')

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LENGTH(`tail`) > 5 OR CONCAT(COALESCE(CAST(`carrier` AS STRING), ''), '-', COALESCE(CAST(`flight` AS STRING), '')) = 'AA-1' OR SUBSTR(REPLACE(`tail`, '-', ''), 2, 3) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(SUBSTR(`tail`, 1, 2) = 'N1' OR RIGHT(`tail`, 2) = 'AA')

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for Spark

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST(`created`, `updated`) > 5 OR LEAST(`created`, 0) < -5)

-- trim(name) = 'Ann'
(TRIM(BOTH CONCAT(' ', CAST(X'09' AS STRING), CAST(X'0a' AS STRING), CAST(X'0b' AS STRING), CAST(X'0c' AS STRING), CAST(X'0d' AS STRING), CAST(X'c285' AS STRING), CAST(X'c2a0' AS STRING), CAST(X'e19a80' AS STRING), CAST(X'e28080' AS STRING), CAST(X'e28081' AS STRING), CAST(X'e28082' AS STRING), CAST(X'e28083' AS STRING), CAST(X'e28084' AS STRING), CAST(X'e28085' AS STRING), CAST(X'e28086' AS STRING), CAST(X'e28087' AS STRING), CAST(X'e28088' AS STRING), CAST(X'e28089' AS STRING), CAST(X'e2808a' AS STRING), CAST(X'e280a8' AS STRING), CAST(X'e280a9' AS STRING), CAST(X'e280af' AS STRING), CAST(X'e2819f' AS STRING), CAST(X'e38080' AS STRING)) FROM `name`) = 'Ann')

-- hex(tail) = '4e31'
(LOWER(HEX(`tail`)) = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE(`dep_delay`, 0) > COALESCE(CASE WHEN ABS(CAST(`distance` AS DOUBLE)) < 1e9 AND ROUND(CAST(`distance` AS DOUBLE) * 1e6, 0) / 1e6 = CAST(`distance` AS DOUBLE) THEN ROUND(CAST(`distance` AS DOUBLE) * 1e6, 0) END / CASE WHEN ABS(CAST(NULLIF(`air_time`, 0) AS DOUBLE)) < 1e9 AND ROUND(CAST(NULLIF(`air_time`, 0) AS DOUBLE) * 1e6, 0) / 1e6 = CAST(NULLIF(`air_time`, 0) AS DOUBLE) THEN ROUND(CAST(NULLIF(`air_time`, 0) AS DOUBLE) * 1e6, 0) END, CAST(`distance` AS DOUBLE) / NULLIF(`air_time`, 0)))

-- origin = given('JFK')
(`origin` = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN CAST(`zip` AS STRING) RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%', CAST(X'5c' AS STRING), 's*$') THEN CASE WHEN CAST(`zip` AS STRING) RLIKE '^[^-(]*$' THEN 1 ELSE -1 END * TRY_CAST(CONCAT(REGEXP_REPLACE(CAST(`zip` AS STRING), '[^0-9.]', ''), 'e-2') AS DOUBLE) WHEN CAST(`zip` AS STRING) RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})', CAST(X'5c' AS STRING), 's*$') THEN CASE WHEN CAST(`zip` AS STRING) RLIKE '^[^-(]*$' THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(CAST(`zip` AS STRING), '[^0-9.]', '') AS DOUBLE) ELSE CASE WHEN CAST(`zip` AS STRING) RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', CAST(X'5c' AS STRING), 's*$') THEN TRY_CAST(CAST(`zip` AS STRING) AS DOUBLE) WHEN CAST(`zip` AS STRING) RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', CAST(X'5c' AS STRING), 's*$') THEN CASE WHEN CAST(`zip` AS STRING) RLIKE '^[^-(]*$' THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(CAST(`zip` AS STRING), '[^0-9.]', '') AS DOUBLE) END END, CASE WHEN LOWER(TRIM(CAST(`zip` AS STRING))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CAST(`zip` AS STRING))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) > 4000 OR CASE WHEN TYPEOF(`logged`) = 'timestamp' THEN CAST(`logged` AS TIMESTAMP_LTZ) ELSE CASE WHEN CAST(`logged` AS STRING) RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})', CAST(X'5c' AS STRING), 's*$') THEN TRY_CAST(CAST(`logged` AS STRING) AS TIMESTAMP_LTZ) WHEN CAST(`logged` AS STRING) RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}', CAST(X'5c' AS STRING), 's*$') THEN CAST(CAST(TRY_CAST(CAST(`logged` AS STRING) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END END < CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_LTZ) OR CAST(`flight` AS STRING) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN `amount_text` RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', CAST(X'5c' AS STRING), 's*$') THEN TRY_CAST(`amount_text` AS DOUBLE) WHEN `amount_text` RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', CAST(X'5c' AS STRING), 's*$') THEN CASE WHEN `amount_text` RLIKE '^[^-(]*$' THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(`amount_text`, '[^0-9.]', '') AS DOUBLE) END, CASE WHEN LOWER(TRIM(`amount_text`)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(`amount_text`)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) = 5 AND (LOWER(TRIM(`amount_text`)) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', CONCAT(CAST(X'5c' AS STRING), 'n'), '-') OR `amount_text` RLIKE CONCAT('^[', CAST(X'5c' AS STRING), 's', CAST(X'5c' AS STRING), 'S]*[0-9][', CAST(X'5c' AS STRING), 's', CAST(X'5c' AS STRING), 'S]*', CAST(X'5c' AS STRING), 'z'))) OR CASE WHEN `date_text` RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})', CAST(X'5c' AS STRING), 's*$') THEN TRY_CAST(`date_text` AS TIMESTAMP_LTZ) WHEN `date_text` RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}', CAST(X'5c' AS STRING), 's*$') THEN CAST(CAST(TRY_CAST(`date_text` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_LTZ))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN `date_text` RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})', CAST(X'5c' AS STRING), 's*$') THEN TRY_CAST(`date_text` AS TIMESTAMP_LTZ) WHEN `date_text` RLIKE CONCAT('^', CAST(X'5c' AS STRING), 's*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}', CAST(X'5c' AS STRING), 's*$') THEN TIMESTAMP_MICROS(UNIX_MICROS(CAST(CAST(TRY_CAST(`date_text` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ)) + -3600000000) END < CAST('2024-01-30 23:00:00+00:00' AS TIMESTAMP_LTZ))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for Spark

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
((`tail` LIKE 'N1%' OR `tail` LIKE 'N2%') IS TRUE AND GREATEST(`dep_delay`, `arr_delay`) > CASE WHEN COALESCE(`a`, `b`) IS NOT NULL THEN CAST(0 AS BIGINT) + COALESCE(`a`, 0) + COALESCE(`b`, 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
(`payload`['author']['name'] = 'Ann' AND TRY_ELEMENT_AT(`tags`, 1) IS NOT NULL AND TRY_ELEMENT_AT(`tags`, -1) = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
(COALESCE(EXISTS(`items`, e1 -> e1['price'] > 100), FALSE) OR (NOT (`tags` IS NULL) AND NOT COALESCE(EXISTS(`tags`, e2 -> (e2 LIKE 'a%') IS NOT TRUE), FALSE)) OR COALESCE(AGGREGATE(TRANSFORM(`items`, e3 -> CASE WHEN e3['gift'] THEN 1 ELSE 0 END), CAST(NULL AS DOUBLE), (total, n) -> COALESCE(total + n, total, n)), 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT (COALESCE(EXISTS(`tags`, e1 -> e1 = 'red'), FALSE) OR (`tags` IS NULL AND CAST(NULL AS BOOLEAN))) OR ARRAY_SIZE(`colors`) = 0 OR COALESCE(EXISTS(`colors`, e2 -> e2 = 'red'), FALSE))

-- sum(items[*].price) > max(bids) - min(bids)
(AGGREGATE(TRANSFORM(`items`, e1 -> e1['price']), CAST(NULL AS DOUBLE), (total, n) -> COALESCE(total + n, total, n)) > COALESCE((CASE WHEN ABS(ARRAY_MAX(TRANSFORM(`bids`, e2 -> e2))) < 1e9 AND ROUND(ARRAY_MAX(TRANSFORM(`bids`, e2 -> e2)) * 1e6, 0) / 1e6 = ARRAY_MAX(TRANSFORM(`bids`, e2 -> e2)) THEN ROUND(ARRAY_MAX(TRANSFORM(`bids`, e2 -> e2)) * 1e6, 0) END - CASE WHEN ABS(ARRAY_MIN(TRANSFORM(`bids`, e3 -> e3))) < 1e9 AND ROUND(ARRAY_MIN(TRANSFORM(`bids`, e3 -> e3)) * 1e6, 0) / 1e6 = ARRAY_MIN(TRANSFORM(`bids`, e3 -> e3)) THEN ROUND(ARRAY_MIN(TRANSFORM(`bids`, e3 -> e3)) * 1e6, 0) END) / 1e6, COALESCE(ARRAY_MAX(TRANSFORM(`bids`, e2 -> e2)), CAST(NULL AS BIGINT)) - ARRAY_MIN(TRANSFORM(`bids`, e3 -> e3))))

-- 'b' in split(codes, ';')
(COALESCE(EXISTS(SPLIT(`codes`, ';'), e1 -> e1 = 'b'), FALSE))

-- exists(json(body).user) and json(body).tags contains 'a'
(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'user') IS NOT NULL AND CASE WHEN TRY_CAST(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'tags') AS ARRAY<VARIANT>) IS NOT NULL THEN COALESCE(EXISTS(TRY_CAST(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'tags') AS ARRAY<VARIANT>), e1 -> CAST(e1 AS STRING) = 'a'), FALSE) WHEN TRY_CAST(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'tags') AS MAP<STRING, VARIANT>) IS NOT NULL THEN TRY_ELEMENT_AT(TRY_CAST(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'tags') AS MAP<STRING, VARIANT>), 'a') IS NOT NULL OR (CAST(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'tags') AS STRING) IS NULL AND CAST(NULL AS BOOLEAN)) ELSE CAST(TRY_ELEMENT_AT(TRY_CAST(TRY_PARSE_JSON(CAST(CAST(`body` AS STRING) AS STRING)) AS MAP<STRING, VARIANT>), 'tags') AS STRING) LIKE '%a%' END)

-- 'app' in keys(labels)
(COALESCE(EXISTS(MAP_KEYS(`labels`), e1 -> e1 = 'app'), FALSE))

-- extract(message, 'code=(\d+)') = '42'
(CASE WHEN `message` RLIKE 'code=([0-9]+)' THEN REGEXP_EXTRACT(`message`, 'code=([0-9]+)', 1) END = '42')

-- bit_and(flags, 4) = 4
((CASE WHEN `flags` = FLOOR(`flags`) THEN CAST(`flags` AS BIGINT) END & CAST(4 AS BIGINT)) = 4)

-- bucket(user_id, 100) < 5
(((CAST(CONV(SUBSTR(SHA2(CAST(`user_id` AS STRING), 256), 1, 8), 16, 10) AS BIGINT) * 96 + CAST(CONV(SUBSTR(SHA2(CAST(`user_id` AS STRING), 256), 9, 8), 16, 10) AS BIGINT)) % 100) < 5)

-- version(release) >= '1.10.0'
(CASE WHEN CAST(`release` AS STRING) RLIKE CONCAT('^[', CAST(X'5c' AS STRING), 'x{9}-', CAST(X'5c' AS STRING), 'x{a}', CAST(X'5c' AS STRING), 'x{c}-', CAST(X'5c' AS STRING), 'x{d} ]*[Vv]{0,1}[0-9]+(', CAST(X'5c' AS STRING), '.[0-9]+)*(-[', CAST(X'5c' AS STRING), '-0-9A-Za-z]+(', CAST(X'5c' AS STRING), '.[', CAST(X'5c' AS STRING), '-0-9A-Za-z]+)*){0,1}(', CAST(X'5c' AS STRING), '+[', CAST(X'5c' AS STRING), '-0-9A-Za-z]+(', CAST(X'5c' AS STRING), '.[', CAST(X'5c' AS STRING), '-0-9A-Za-z]+)*){0,1}[', CAST(X'5c' AS STRING), 'x{9}-', CAST(X'5c' AS STRING), 'x{a}', CAST(X'5c' AS STRING), 'x{c}-', CAST(X'5c' AS STRING), 'x{d} ]*', CAST(X'5c' AS STRING), 'z') THEN CAST(`release` AS STRING) RLIKE CONCAT('^[', CAST(X'5c' AS STRING), 'x{9}-', CAST(X'5c' AS STRING), 'x{a}', CAST(X'5c' AS STRING), 'x{c}-', CAST(X'5c' AS STRING), 'x{d} ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1', CAST(X'5c' AS STRING), '.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(', CAST(X'5c' AS STRING), '.0+)*', CAST(X'5c' AS STRING), '.0*[1-9]))|0*1', CAST(X'5c' AS STRING), '.0*10(', CAST(X'5c' AS STRING), '.0+)*(', CAST(X'5c' AS STRING), '+|[', CAST(X'5c' AS STRING), 'x{9}-', CAST(X'5c' AS STRING), 'x{a}', CAST(X'5c' AS STRING), 'x{c}-', CAST(X'5c' AS STRING), 'x{d} ]*', CAST(X'5c' AS STRING), 'z))') END IS TRUE)

-- time(sent) < '16:00'
((UNIX_MICROS(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`sent`) = 'timestamp' THEN CAST(`sent` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`sent` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ)) - UNIX_MICROS(CAST(CAST(CAST(CAST(CONVERT_TIMEZONE('UTC', 'UTC', TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS(CASE WHEN TYPEOF(`sent`) = 'timestamp' THEN CAST(`sent` AS TIMESTAMP_LTZ) ELSE CAST(CAST(CAST(`sent` AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ) END) * INTERVAL '0.000001' SECOND) AS DATE) AS TIMESTAMP_NTZ) AS STRING) || ' ' || 'UTC' AS TIMESTAMP_LTZ))) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
(`total` > CASE WHEN `tier` = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN `month` RLIKE CONCAT('^[0-9][0-9][0-9][0-9][', CAST(X'5c' AS STRING), 's', CAST(X'5c' AS STRING), 'S]*', CAST(X'5c' AS STRING), 'z') THEN `month` < '2024-04' END IS TRUE)

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM(`level`)) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(`level`)) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END IS TRUE)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST(`cost` AS STRING) = '$980' OR (LTRIM(RTRIM(REPLACE(CAST(`cost` AS STRING), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(CAST(`cost` AS STRING), '$', ''))) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST(`cost` AS STRING), '$', ''))), '0', '') = '98.')) IS TRUE OR `amount_text` = '12A' OR ((`amount_text` LIKE '%A' OR `amount_text` LIKE 'A %') AND (LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))), '0', '') = '12.'))) IS TRUE OR `amount_text` = '1,200.5 kg' OR ((`amount_text` LIKE '%kg' OR `amount_text` LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))), ',', '') LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))), ',', ''), '0', '') = '12.5'))) IS TRUE)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for Spark: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for Spark: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [{{} p3 JFK} {{} p4 60.5} {{} p5 -10}]
((`origin` = :p3 AND (`dep_delay` > CAST(:p4 AS DECIMAL(3, 1)) OR NOT (`arr_delay` <= :p5))) IS NOT TRUE)
