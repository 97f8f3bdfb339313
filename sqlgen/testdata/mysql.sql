-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
(`origin` = 'JFK' AND CAST(CONVERT(`origin` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = 'JFK' AND (`dep_delay` > 60.5 OR `dep_delay` >= 100 OR NOT (`arr_delay` <= -10)))

-- distance not between 100 and 9007199254740993
(`distance` NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(NOT (`name` = CONCAT('O''Brien', _utf8mb4 X'5c') AND CAST(CONVERT(`name` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = CONCAT('O''Brien', _utf8mb4 X'5c')) AND (`Cost "$" [net]` >= 0.000000001 OR `Cost "$" [net]` >= 100))

-- note = "line\nbreak ${x}"
(`note` = CONCAT('line', _utf8mb4 X'0a', 'break ${x}') AND CAST(CONVERT(`note` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = CONCAT('line', _utf8mb4 X'0a', 'break ${x}'))

-- arr_delay > dep_delay
(`arr_delay` > `dep_delay`)

-- cancelled and diverted = false
(`cancelled` AND `diverted` = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(NOT (`carrier` IN ('AA', 'UA ') AND CAST(CONVERT(`carrier` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) IN ('AA', 'UA ')) OR (`month` = 1 AND `month` < 100) OR (`month` = 2.5 AND `month` < 100) OR `month` = `day` + CAST(1 AS DECIMAL(20)))

-- tail is null or tail is not blank or note is null or blank
(`tail` <=> NULL OR NOT (CAST(CONVERT(`tail` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = '' OR (CHARSET(`tail`) = 'binary' AND CAST(`tail` AS CHAR) IN ('[]', '{}'))) OR `note` <=> NULL OR CAST(CONVERT(`note` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = '' OR (CHARSET(`note`) = 'binary' AND CAST(`note` AS CHAR) IN ('[]', '{}')))

-- (dep_delay > 0) is not true and gate is distinct from 5
((`dep_delay` > 0) IS NOT TRUE AND (`gate` = 5 AND `gate` < 100) IS NOT TRUE)

-- origin = dest
-- refused: the SQL for origin = dest depends on what its sides hold

-- name >= 'M'
(CAST(CONVERT(IF(JSON_QUOTE(`name`) IS NULL, `name`, `name`) USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) >= CAST('M' AS BINARY))

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
((CONVERT(IF(JSON_QUOTE(`note`) IS NULL, `note`, `note`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE '%50!%!_[off]%' ESCAPE '!' AND `path` LIKE CONCAT('C:', _utf8mb4 X'5c', '%') ESCAPE '!' AND (CONVERT(IF(JSON_QUOTE(`path`) IS NULL, `path`, `path`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE CONCAT('C:', _utf8mb4 X'5c', '%') ESCAPE '!' AND (CONVERT(IF(JSON_QUOTE(`path`) IS NULL, `path`, `path`) USING utf8mb4) COLLATE utf8mb4_bin) NOT LIKE '%!!' ESCAPE '!')

-- note contains origin or note starts with dest or note ends with dest
(LOCATE(CONVERT(IF(JSON_QUOTE(`origin`) IS NULL, `origin`, `origin`) USING utf8mb4) COLLATE utf8mb4_bin, CONVERT(IF(JSON_QUOTE(`note`) IS NULL, `note`, `note`) USING utf8mb4) COLLATE utf8mb4_bin) > 0 OR LOCATE(CONVERT(IF(JSON_QUOTE(`dest`) IS NULL, `dest`, `dest`) USING utf8mb4) COLLATE utf8mb4_bin, CONVERT(IF(JSON_QUOTE(`note`) IS NULL, `note`, `note`) USING utf8mb4) COLLATE utf8mb4_bin) = 1 OR LOCATE(REVERSE(CONVERT(IF(JSON_QUOTE(`dest`) IS NULL, `dest`, `dest`) USING utf8mb4) COLLATE utf8mb4_bin), REVERSE(CONVERT(IF(JSON_QUOTE(`note`) IS NULL, `note`, `note`) USING utf8mb4) COLLATE utf8mb4_bin)) = 1)

-- name like 'Mc%' or name ilike '%sé%'
((`name` LIKE 'Mc%' AND (CONVERT(IF(JSON_QUOTE(`name`) IS NULL, `name`, `name`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'Mc%') OR (CONVERT(REPLACE(REPLACE(REPLACE(CONVERT(IF(JSON_QUOTE(`name`) IS NULL, `name`, `name`) USING utf8mb4) COLLATE utf8mb4_bin, 'S', 's'), _utf8mb4'É', _utf8mb4'é'), _utf8mb4'ſ', 's') USING utf8mb4) COLLATE utf8mb4_bin) LIKE _utf8mb4'%sé%')

-- tail like 'N___AA' or tail glob 'N?'
((`tail` LIKE 'N%' AND (CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'N___AA') OR (`tail` LIKE 'N%' AND (CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'N_'))

-- name like mask
-- refused: name like mask cannot be written for MySQL: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
((CONVERT(IF(JSON_QUOTE(`file`) IS NULL, `file`, `file`) USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^[', _utf8mb4 X'5c', 's', _utf8mb4 X'5c', 'S]*-[0-9]', _utf8mb4 X'5c', '.(csv|tsv)', _utf8mb4 X'5c', 'z'))

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
((CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^N[0-9]+(AA|UA)', _utf8mb4 X'5c', 'z') OR (CONVERT(IF(JSON_QUOTE(`note`) IS NULL, `note`, `note`) USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('[Gg][Aa][Tt][Ee][', _utf8mb4 X'5c', 'x{9}-', _utf8mb4 X'5c', 'x{a}', _utf8mb4 X'5c', 'x{c}-', _utf8mb4 X'5c', 'x{d} ][0-9]{1,2}[^', _utf8mb4 X'5c', 'x{a}]', _utf8mb4 X'5c', 'z'))

-- note matches '(?m)^\bgate'
((CONVERT(IF(JSON_QUOTE(`note`) IS NULL, `note`, `note`) USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('(', _utf8mb4 X'3f', ':^|(', _utf8mb4 X'3f', '<=', _utf8mb4 X'5c', 'n))(', _utf8mb4 X'3f', ':(', _utf8mb4 X'3f', '<=[0-9A-Za-z_])(', _utf8mb4 X'3f', '![0-9A-Za-z_])|(', _utf8mb4 X'3f', '<![0-9A-Za-z_])(', _utf8mb4 X'3f', '=[0-9A-Za-z_]))gate'))

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(CAST(CAST(CAST((CAST(1 AS DECIMAL(20)) * `arr_delay` - `dep_delay`) * CAST(1 AS DECIMAL(31, 30)) / NULLIF(`air_time`, 0) AS DOUBLE) AS CHAR) AS DECIMAL(65, 30)) * 0.1 > CAST(-1 AS DECIMAL(20)) * `distance` + 1)

-- price * 1.1 != total
(`price` * 1.1 <> `total`)

-- flight % 2 = 1
((`flight` % 2 + 0) = 1)

-- price % 0.5 = 0
((`price` % 0.5 + 0) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(CAST(1 AS DECIMAL(20)) * `dep_delay`) > CAST(1 AS DECIMAL(20)) * FLOOR(`x`) + CEIL(`y`) + (TRUNCATE(`z` * 2.0, 0) - TRUNCATE(`z`, 0)))

-- round(price, 2) = 1.01
(CASE WHEN ABS(`price`) < 1e30 THEN ROUND(CAST(CAST(`price` AS CHAR) AS DECIMAL(65, 30)), 2) ELSE `price` END = 1.01)

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
(`departed` >= CAST('2024-01-31 00:00:00' AS DATETIME(6)) AND `departed` <= CAST('2024-02-01 07:30:00' AS DATETIME(6)))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
(TIMESTAMPDIFF(MICROSECOND, CAST(IF(YEAR(`departed`) = 0, '0001-01-01', `departed`) AS DATETIME(6)), CAST(IF(YEAR(`arrived`) = 0, '0001-01-01', `arrived`) AS DATETIME(6))) > 5400000000 OR `departed` > TIMESTAMPADD(HOUR, -168, UTC_TIMESTAMP(6)) OR TIMESTAMPADD(HOUR, 24, CAST(IF(YEAR(`due`) = 0, '0001-01-01', `due`) AS DATETIME(6))) < CAST(DATE(UTC_TIMESTAMP(6)) AS DATETIME(6)))

-- departed = 2024-01-31
(`departed` >= CAST('2024-01-31 00:00:00' AS DATETIME(6)) AND `departed` < CAST('2024-02-01 00:00:00' AS DATETIME(6)))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
(`departed` >= CAST('2024-01-01 00:00:00' AS DATETIME(6)) AND `departed` < CAST('2025-01-01 00:00:00' AS DATETIME(6)) AND (WEEKDAY(CAST(IF(YEAR(`departed`) = 0, '0001-01-01', `departed`) AS DATETIME(6))) + 1) = 7 AND `departed` >= CAST('2024-03-17 00:00:00' AS DATETIME(6)) AND `departed` < CAST('2024-03-18 00:00:00' AS DATETIME(6)))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
(`departed` >= TIMESTAMPADD(HOUR, 24, TIMESTAMPADD(HOUR, -168, CAST(DATE(UTC_TIMESTAMP(6)) AS DATETIME(6)))) OR CAST(DATE(CAST(IF(YEAR(`departed`) = 0, '0001-01-01', `departed`) AS DATETIME(6))) AS DATETIME(6)) < CAST(DATE(CAST(IF(YEAR(`arrived`) = 0, '0001-01-01', `arrived`) AS DATETIME(6))) AS DATETIME(6)))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
((`born` >= CAST('1990-01-01' AS DATE) AND `born` <= CAST('1999-12-31' AS DATE)) OR `born` = CAST(CAST(DATE(UTC_TIMESTAMP(6)) AS DATETIME(6)) AS DATE) OR TIMESTAMPADD(HOUR, 24, CAST(IF(YEAR(`born`) = 0, '0001-01-01', `born`) AS DATETIME(6))) > CAST(IF(YEAR(`departed`) = 0, '0001-01-01', `departed`) AS DATETIME(6)))

-- from_unix(created) > from_unix_ms(updated)
(TIMESTAMPADD(MICROSECOND, CAST(ROUND(`created` * CAST(1000000 AS DECIMAL(20))) AS SIGNED), CAST('1970-01-01 00:00:00' AS DATETIME(6))) > TIMESTAMPADD(MICROSECOND, CAST(ROUND(`updated` * CAST(1000 AS DECIMAL(20))) AS SIGNED), CAST('1970-01-01 00:00:00' AS DATETIME(6))))

-- from_unix_us(created) > departed
(TIMESTAMPADD(MICROSECOND, CAST(ROUND(`created` * CAST(1 AS DECIMAL(20))) AS SIGNED), CAST('1970-01-01 00:00:00' AS DATETIME(6))) > CAST(IF(YEAR(`departed`) = 0, '0001-01-01', `departed`) AS DATETIME(6)))

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for MySQL

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for MySQL

-- date_trunc('month', departed) = 2024-02-01
-- refused: date_trunc('month', departed) cannot be written for MySQL

-- departed + interval '1 month' > 2024-02-29 08:00
(DATE_ADD(CAST(IF(YEAR(`departed`) = 0, '0001-01-01', `departed`) AS DATETIME(6)), INTERVAL 1 MONTH) > CAST('2024-02-29 08:00:00' AS DATETIME(6)))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
-- refused: departed cannot be written for MySQL: it does not know the zone Europe/Oslo

-- elapsed > 5m or opens >= '9:00'
(TIMESTAMPDIFF(MICROSECOND, '2000-01-01', TIMESTAMP('2000-01-01', `elapsed`)) > 300000000 OR TIMESTAMPDIFF(MICROSECOND, '2000-01-01', TIMESTAMP('2000-01-01', `opens`)) >= 32400000000)

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(CAST(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(CONVERT(IF(JSON_QUOTE(`mode`) IS NULL, `mode`, `mode`) USING utf8mb4) COLLATE utf8mb4_bin, 'A', 'a'), 'E', 'e'), 'I', 'i'), 'R', 'r'), 'S', 's'), _utf8mb4'İ', 'i') AS BINARY) IN ('air', 'sea') OR CAST(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(CONVERT(IF(JSON_QUOTE(`mode`) IS NULL, `mode`, `mode`) USING utf8mb4) COLLATE utf8mb4_bin, 'a', 'A'), 'i', 'I'), 'l', 'L'), 'r', 'R'), _utf8mb4'ı', 'I') AS BINARY) = 'RAIL')

-- lower(origin) = lower(dest)
-- refused: lower(dest) cannot be written for MySQL: it changes the case of some letters in its own way

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for MySQL: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
-- refused: capitalize(name) cannot be written for MySQL

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(CHAR_LENGTH(CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin) > 5 OR CAST(CONCAT(COALESCE(CONVERT(`carrier` USING utf8mb4) COLLATE utf8mb4_bin, ''), '-', COALESCE(CONVERT(`flight` USING utf8mb4) COLLATE utf8mb4_bin, '')) AS BINARY) = 'AA-1' OR CAST(SUBSTR(REPLACE(CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin, '-', ''), 2, 3) AS BINARY) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(CAST(SUBSTR(CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin, 1, 2) AS BINARY) = 'N1' OR CAST(RIGHT(CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin, 2) AS BINARY) = 'AA')

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for MySQL

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST(COALESCE(`created`, `updated`), COALESCE(`updated`, `created`)) > 5 OR LEAST(COALESCE(`created`, 0), COALESCE(0, `created`)) < -5)

-- trim(name) = 'Ann'
(CAST(REGEXP_REPLACE(CONVERT(IF(JSON_QUOTE(`name`) IS NULL, `name`, `name`) USING utf8mb4) COLLATE utf8mb4_bin, CONCAT('^[', _utf8mb4 X'5c', 't-', _utf8mb4 X'5c', 'r', _utf8mb4 X'5c', 'x{85}', _utf8mb4 X'5c', 'p{Z}]+|[', _utf8mb4 X'5c', 't-', _utf8mb4 X'5c', 'r', _utf8mb4 X'5c', 'x{85}', _utf8mb4 X'5c', 'p{Z}]+', _utf8mb4 X'5c', 'z'), '') AS BINARY) = 'Ann')

-- hex(tail) = '4e31'
(CAST(LOWER(HEX(CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin)) AS BINARY) = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE(`dep_delay`, 0) > CAST(`distance` * CAST(1 AS DECIMAL(31, 30)) / NULLIF(`air_time`, 0) AS DOUBLE))

-- origin = given('JFK')
(`origin` = 'JFK' AND CAST(CONVERT(`origin` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(CONCAT(REGEXP_REPLACE(CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin, '[^0-9.]', ''), 'e-2') AS DOUBLE) WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin, '[^0-9.]', '') AS DOUBLE) ELSE CASE WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin AS DOUBLE) WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', _utf8mb4's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin, '[^0-9.]', '') AS DOUBLE) END END, CASE WHEN LOWER(TRIM(CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CONVERT(`zip` USING utf8mb4) COLLATE utf8mb4_bin)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) > 4000 OR CASE WHEN (CONVERT(`logged` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})', _utf8mb4 X'5c', 's*$') THEN TIMESTAMPADD(SECOND, -TIME_TO_SEC(100 * CAST(RPAD(REGEXP_SUBSTR(CONCAT(REPLACE(SUBSTRING_INDEX(CONVERT(`logged` USING utf8mb4) COLLATE utf8mb4_bin, ':', -2), ':', ''), '+0'), '[-+][0-9]+'), 5, '0') AS SIGNED)), CAST(REGEXP_SUBSTR(CONVERT(`logged` USING utf8mb4) COLLATE utf8mb4_bin, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6))) WHEN (CONVERT(`logged` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(REGEXP_SUBSTR(CONVERT(`logged` USING utf8mb4) COLLATE utf8mb4_bin, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6)) END < CAST('2024-01-31 00:00:00' AS DATETIME(6)) OR CAST(CONVERT(`flight` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN (CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin AS DOUBLE) WHEN (CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', _utf8mb4's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, '[^0-9.]', '') AS DOUBLE) END, CASE WHEN LOWER(TRIM(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) = 5 AND (LOWER(TRIM(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin)) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', CONCAT(_utf8mb4 X'5c', 'n'), '-') OR (CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^[', _utf8mb4 X'5c', 's', _utf8mb4 X'5c', 'S]*[0-9][', _utf8mb4 X'5c', 's', _utf8mb4 X'5c', 'S]*', _utf8mb4 X'5c', 'z'))) OR CASE WHEN (CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})', _utf8mb4 X'5c', 's*$') THEN TIMESTAMPADD(SECOND, -TIME_TO_SEC(100 * CAST(RPAD(REGEXP_SUBSTR(CONCAT(REPLACE(SUBSTRING_INDEX(CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin, ':', -2), ':', ''), '+0'), '[-+][0-9]+'), 5, '0') AS SIGNED)), CAST(REGEXP_SUBSTR(CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6))) WHEN (CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(REGEXP_SUBSTR(CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6)) END >= CAST('2024-01-31 00:00:00' AS DATETIME(6)))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN (CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})', _utf8mb4 X'5c', 's*$') THEN TIMESTAMPADD(SECOND, -TIME_TO_SEC(100 * CAST(RPAD(REGEXP_SUBSTR(CONCAT(REPLACE(SUBSTRING_INDEX(CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin, ':', -2), ':', ''), '+0'), '[-+][0-9]+'), 5, '0') AS SIGNED)), CAST(REGEXP_SUBSTR(CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6))) WHEN (CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}', _utf8mb4 X'5c', 's*$') THEN TIMESTAMPADD(HOUR, -1, CAST(REGEXP_SUBSTR(CONVERT(`date_text` USING utf8mb4) COLLATE utf8mb4_bin, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6))) END < CAST('2024-01-30 23:00:00' AS DATETIME(6)))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for MySQL

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
(((`tail` LIKE 'N1%' AND (CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'N1%') OR (`tail` LIKE 'N2%' AND (CONVERT(IF(JSON_QUOTE(`tail`) IS NULL, `tail`, `tail`) USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'N2%')) IS TRUE AND GREATEST(COALESCE(`dep_delay`, `arr_delay`), COALESCE(`arr_delay`, `dep_delay`)) > CASE WHEN COALESCE(`a`, `b`) IS NOT NULL THEN CAST(0 AS SIGNED) + COALESCE(`a`, 0) + COALESCE(`b`, 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
(CAST(CASE WHEN JSON_TYPE(JSON_EXTRACT(JSON_EXTRACT(`payload`, '$."author"'), '$."name"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(JSON_EXTRACT(`payload`, '$."author"'), '$."name"')) END AS BINARY) = 'Ann' AND NULLIF(JSON_TYPE(CASE JSON_TYPE(`tags`) WHEN 'ARRAY' THEN JSON_EXTRACT(`tags`, '$[0]') END), 'NULL') IS NOT NULL AND CAST(CASE WHEN JSON_TYPE(CASE WHEN JSON_TYPE(`tags`) = 'ARRAY' AND JSON_LENGTH(`tags`) >= 1 THEN JSON_EXTRACT(`tags`, CONCAT('$[', JSON_LENGTH(`tags`) - 1, ']')) END) <> 'NULL' THEN JSON_UNQUOTE(CASE WHEN JSON_TYPE(`tags`) = 'ARRAY' AND JSON_LENGTH(`tags`) >= 1 THEN JSON_EXTRACT(`tags`, CONCAT('$[', JSON_LENGTH(`tags`) - 1, ']')) END) END AS BINARY) = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
((SELECT COUNT(*) FROM JSON_TABLE(JSON_EXTRACT(`items`, '$[*]', '$.*'), '$[*]' COLUMNS (e1 JSON PATH '$')) AS e1 WHERE COALESCE(CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END AS DOUBLE) WHEN (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', _utf8mb4's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END, '[^0-9.]', '') AS DOUBLE) END, CASE WHEN LOWER(TRIM(CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) > 100) > 0 OR (NOT (NULLIF(JSON_TYPE(`tags`), 'NULL') IS NULL) AND NOT ((SELECT COUNT(*) FROM JSON_TABLE(JSON_EXTRACT(`tags`, '$[*]', '$.*'), '$[*]' COLUMNS (e2 JSON PATH '$')) AS e2 WHERE ((CONVERT(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'a%') IS NOT TRUE) > 0)) OR COALESCE((SELECT SUM(CASE WHEN CASE WHEN LOWER(TRIM(CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e3, '$."gift"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e3, '$."gift"')) END USING utf8mb4) COLLATE utf8mb4_bin)) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e3, '$."gift"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e3, '$."gift"')) END USING utf8mb4) COLLATE utf8mb4_bin)) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END) FROM JSON_TABLE(JSON_EXTRACT(`items`, '$[*]', '$.*'), '$[*]' COLUMNS (e3 JSON PATH '$')) AS e3), 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT ((SELECT COUNT(*) FROM JSON_TABLE(CASE JSON_TYPE(`tags`) WHEN 'ARRAY' THEN `tags` END, '$[*]' COLUMNS (e1 JSON PATH '$')) AS e1 WHERE CAST(CASE WHEN JSON_TYPE(e1) <> 'NULL' THEN JSON_UNQUOTE(e1) END AS BINARY) = 'red') > 0 OR (NULLIF(JSON_TYPE(`tags`), 'NULL') IS NULL AND CAST(NULL AS SIGNED))) OR CASE JSON_TYPE(`colors`) WHEN 'ARRAY' THEN JSON_LENGTH(`colors`) END = 0 OR (SELECT COUNT(*) FROM JSON_TABLE(CASE JSON_TYPE(`colors`) WHEN 'ARRAY' THEN `colors` END, '$[*]' COLUMNS (e2 JSON PATH '$')) AS e2 WHERE CAST(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END AS BINARY) = 'red') > 0)

-- sum(items[*].price) > max(bids) - min(bids)
((SELECT SUM(CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END AS DECIMAL(65, 30)) WHEN (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', _utf8mb4's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CASE WHEN JSON_TYPE(JSON_EXTRACT(e1, '$."price"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(e1, '$."price"')) END, '[^0-9.]', '') AS DECIMAL(65, 30)) END) FROM JSON_TABLE(JSON_EXTRACT(`items`, '$[*]', '$.*'), '$[*]' COLUMNS (e1 JSON PATH '$')) AS e1) > CAST(CAST((SELECT MAX(CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END AS DECIMAL(65, 30)) WHEN (CONVERT(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', _utf8mb4's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CASE WHEN JSON_TYPE(e2) <> 'NULL' THEN JSON_UNQUOTE(e2) END, '[^0-9.]', '') AS DECIMAL(65, 30)) END) FROM JSON_TABLE(JSON_EXTRACT(`bids`, '$[*]', '$.*'), '$[*]' COLUMNS (e2 JSON PATH '$')) AS e2) AS CHAR) AS DECIMAL(65, 30)) - CAST(CAST((SELECT MIN(CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(e3) <> 'NULL' THEN JSON_UNQUOTE(e3) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', 's*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}', _utf8mb4 X'5c', 's*$') THEN CAST(CASE WHEN JSON_TYPE(e3) <> 'NULL' THEN JSON_UNQUOTE(e3) END AS DECIMAL(65, 30)) WHEN (CONVERT(CASE WHEN JSON_TYPE(e3) <> 'NULL' THEN JSON_UNQUOTE(e3) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^', _utf8mb4 X'5c', _utf8mb4's*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)', _utf8mb4 X'5c', 's*$') THEN CASE WHEN (CONVERT(CASE WHEN JSON_TYPE(e3) <> 'NULL' THEN JSON_UNQUOTE(e3) END USING utf8mb4) COLLATE utf8mb4_bin) REGEXP '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CASE WHEN JSON_TYPE(e3) <> 'NULL' THEN JSON_UNQUOTE(e3) END, '[^0-9.]', '') AS DECIMAL(65, 30)) END) FROM JSON_TABLE(JSON_EXTRACT(`bids`, '$[*]', '$.*'), '$[*]' COLUMNS (e3 JSON PATH '$')) AS e3) AS CHAR) AS DECIMAL(65, 30)))

-- 'b' in split(codes, ';')
((SELECT COUNT(*) FROM JSON_TABLE(CASE JSON_TYPE(CONCAT('[', REPLACE(JSON_QUOTE(CONVERT(IF(JSON_QUOTE(`codes`) IS NULL, `codes`, `codes`) USING utf8mb4) COLLATE utf8mb4_bin), ';', '","'), ']')) WHEN 'ARRAY' THEN CONCAT('[', REPLACE(JSON_QUOTE(CONVERT(IF(JSON_QUOTE(`codes`) IS NULL, `codes`, `codes`) USING utf8mb4) COLLATE utf8mb4_bin), ';', '","'), ']') END, '$[*]' COLUMNS (e1 JSON PATH '$')) AS e1 WHERE CAST(CASE WHEN JSON_TYPE(e1) <> 'NULL' THEN JSON_UNQUOTE(e1) END AS BINARY) = 'b') > 0)

-- exists(json(body).user) and json(body).tags contains 'a'
(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."user"') IS NOT NULL AND CASE WHEN JSON_TYPE(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"')) = 'ARRAY' THEN (SELECT COUNT(*) FROM JSON_TABLE(CASE JSON_TYPE(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"')) WHEN 'ARRAY' THEN JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"') END, '$[*]' COLUMNS (e1 JSON PATH '$')) AS e1 WHERE CAST(CASE WHEN JSON_TYPE(e1) <> 'NULL' THEN JSON_UNQUOTE(e1) END AS BINARY) = 'a') > 0 WHEN JSON_TYPE(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"')) = 'OBJECT' THEN JSON_EXTRACT(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"'), '$."a"') IS NOT NULL OR (NULLIF(JSON_TYPE(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"')), 'NULL') IS NULL AND CAST(NULL AS SIGNED)) ELSE (CONVERT(CASE WHEN JSON_TYPE(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"')) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT(CASE WHEN JSON_VALID(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin) THEN JSON_EXTRACT(CONVERT(`body` USING utf8mb4) COLLATE utf8mb4_bin, '$') END, '$."tags"')) END USING utf8mb4) COLLATE utf8mb4_bin) LIKE '%a%' END)

-- 'app' in keys(labels)
((SELECT COUNT(*) FROM JSON_TABLE(CASE JSON_TYPE(JSON_KEYS(`labels`)) WHEN 'ARRAY' THEN JSON_KEYS(`labels`) END, '$[*]' COLUMNS (e1 JSON PATH '$')) AS e1 WHERE CAST(CASE WHEN JSON_TYPE(e1) <> 'NULL' THEN JSON_UNQUOTE(e1) END AS BINARY) = 'app') > 0)

-- extract(message, 'code=(\d+)') = '42'
-- refused: extract(message, 'code=(\d+)') cannot be written for MySQL

-- bit_and(flags, 4) = 4
(CAST(CASE WHEN `flags` = FLOOR(`flags`) THEN CAST(`flags` AS SIGNED) END & CAST(4 AS SIGNED) AS SIGNED) = 4)

-- bucket(user_id, 100) < 5
(((CAST(CONV(SUBSTR(SHA2(CONVERT(`user_id` USING utf8mb4) COLLATE utf8mb4_bin, 256), 1, 8), 16, 10) AS SIGNED) * 96 + CAST(CONV(SUBSTR(SHA2(CONVERT(`user_id` USING utf8mb4) COLLATE utf8mb4_bin, 256), 9, 8), 16, 10) AS SIGNED)) % 100 + 0) < 5)

-- version(release) >= '1.10.0'
(CASE WHEN (CONVERT(`release` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^[', _utf8mb4 X'5c', 'x{9}-', _utf8mb4 X'5c', 'x{a}', _utf8mb4 X'5c', 'x{c}-', _utf8mb4 X'5c', 'x{d} ]*[Vv]{0,1}[0-9]+(', _utf8mb4 X'5c', '.[0-9]+)*(-[', _utf8mb4 X'5c', '-0-9A-Za-z]+(', _utf8mb4 X'5c', '.[', _utf8mb4 X'5c', '-0-9A-Za-z]+)*){0,1}(', _utf8mb4 X'5c', '+[', _utf8mb4 X'5c', '-0-9A-Za-z]+(', _utf8mb4 X'5c', '.[', _utf8mb4 X'5c', '-0-9A-Za-z]+)*){0,1}[', _utf8mb4 X'5c', 'x{9}-', _utf8mb4 X'5c', 'x{a}', _utf8mb4 X'5c', 'x{c}-', _utf8mb4 X'5c', 'x{d} ]*', _utf8mb4 X'5c', 'z') THEN (CONVERT(`release` USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^[', _utf8mb4 X'5c', 'x{9}-', _utf8mb4 X'5c', 'x{a}', _utf8mb4 X'5c', 'x{c}-', _utf8mb4 X'5c', 'x{d} ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1', _utf8mb4 X'5c', '.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(', _utf8mb4 X'5c', '.0+)*', _utf8mb4 X'5c', '.0*[1-9]))|0*1', _utf8mb4 X'5c', '.0*10(', _utf8mb4 X'5c', '.0+)*(', _utf8mb4 X'5c', '+|[', _utf8mb4 X'5c', 'x{9}-', _utf8mb4 X'5c', 'x{a}', _utf8mb4 X'5c', 'x{c}-', _utf8mb4 X'5c', 'x{d} ]*', _utf8mb4 X'5c', 'z))') END)

-- time(sent) < '16:00'
(TIMESTAMPDIFF(MICROSECOND, CAST(DATE(CAST(IF(YEAR(`sent`) = 0, '0001-01-01', `sent`) AS DATETIME(6))) AS DATETIME(6)), CAST(IF(YEAR(`sent`) = 0, '0001-01-01', `sent`) AS DATETIME(6))) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
(`total` > CASE WHEN `tier` = 'gold' AND CAST(CONVERT(`tier` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN (CONVERT(IF(JSON_QUOTE(`month`) IS NULL, `month`, `month`) USING utf8mb4) COLLATE utf8mb4_bin) REGEXP CONCAT('^[0-9][0-9][0-9][0-9][', _utf8mb4 X'5c', 's', _utf8mb4 X'5c', 'S]*', _utf8mb4 X'5c', 'z') THEN CAST(CONVERT(IF(JSON_QUOTE(`month`) IS NULL, `month`, `month`) USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) < CAST('2024-04' AS BINARY) END)

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM(CONVERT(IF(JSON_QUOTE(`level`) IS NULL, `level`, `level`) USING utf8mb4) COLLATE utf8mb4_bin)) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(CONVERT(IF(JSON_QUOTE(`level`) IS NULL, `level`, `level`) USING utf8mb4) COLLATE utf8mb4_bin)) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST(CONVERT(`cost` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = '$980' OR (LTRIM(RTRIM(REPLACE(CONVERT(`cost` USING utf8mb4) COLLATE utf8mb4_bin, '$', ''))) = '980' OR ((CONVERT(LTRIM(RTRIM(REPLACE(CONVERT(`cost` USING utf8mb4) COLLATE utf8mb4_bin, '$', ''))) USING utf8mb4) COLLATE utf8mb4_bin) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CONVERT(`cost` USING utf8mb4) COLLATE utf8mb4_bin, '$', ''))), '0', '') = '98.')) IS TRUE OR (`amount_text` = '12A' AND CAST(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = '12A') OR (((CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) LIKE '%A' OR (CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'A %') AND (LTRIM(RTRIM(REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, 'A', ''))) = '12' OR ((CONVERT(LTRIM(RTRIM(REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, 'A', ''))) USING utf8mb4) COLLATE utf8mb4_bin) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, 'A', ''))), '0', '') = '12.'))) IS TRUE OR (`amount_text` = '1,200.5 kg' AND CAST(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = '1,200.5 kg') OR (((CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) LIKE '%kg' OR (CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin) LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, 'kg', ''))) = '1200.5' OR ((CONVERT(REPLACE(LTRIM(RTRIM(REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, 'kg', ''))), ',', '') USING utf8mb4) COLLATE utf8mb4_bin) LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(CONVERT(`amount_text` USING utf8mb4) COLLATE utf8mb4_bin, 'kg', ''))), ',', ''), '0', '') = '12.5'))) IS TRUE)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for MySQL: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for MySQL: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK JFK 60.5 -10]
((`origin` = CONCAT(?) AND CAST(CONVERT(`origin` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = ? AND (`dep_delay` > CAST(? AS DECIMAL(3, 1)) OR `dep_delay` >= 100 OR NOT (`arr_delay` <= ?))) IS NOT TRUE)
