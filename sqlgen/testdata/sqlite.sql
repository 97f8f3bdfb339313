-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
((`origin` COLLATE BINARY) = 'JFK' AND (`dep_delay` > 60.5 OR NOT (`arr_delay` <= -10)))

-- distance not between 100 and 9007199254740993
(`distance` NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
((`name` COLLATE BINARY) <> 'O''Brien\' AND `Cost "$" [net]` >= 0.000000001)

-- note = "line\nbreak ${x}"
((`note` COLLATE BINARY) = ('line' || CHAR(10) || 'break ${x}'))

-- arr_delay > dep_delay
(`arr_delay` > `dep_delay`)

-- cancelled and diverted = false
(`cancelled` AND `diverted` = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
((`carrier` COLLATE BINARY) NOT IN ('AA', 'UA ') OR `month` = 1 OR `month` = 2.5 OR `month` = CASE TYPEOF(`day` + 1) WHEN 'integer' THEN `day` + 1 ELSE COALESCE((CASE WHEN ABS(`day`) < 1e9 AND ROUND(`day` * 1e6, 0) / 1e6 = `day` THEN ROUND(`day` * 1e6, 0) END + CAST(1000000 AS REAL)) / 1e6, `day` + 1) END)

-- tail is null or tail is not blank or note is null or blank
(`tail` IS NULL OR NOT ((`tail` COLLATE BINARY) = '') OR `note` IS NULL OR (`note` COLLATE BINARY) = '')

-- (dep_delay > 0) is not true and gate is distinct from 5
((`dep_delay` > 0) IS NOT TRUE AND (`gate` = 5) IS NOT TRUE)

-- origin = dest
((`origin` COLLATE BINARY) = `dest`)

-- name >= 'M'
((`name` COLLATE BINARY) >= ('M' COLLATE BINARY))

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(`note` GLOB '*50%_[[]off]*' AND `path` GLOB 'C:\*' AND `path` NOT GLOB '*!')

-- note contains origin or note starts with dest or note ends with dest
(INSTR(`note`, `origin`) > 0 OR INSTR(`note`, `dest`) = 1 OR SUBSTR(`note`, LENGTH(`note`) - LENGTH(`dest`) + 1) = `dest`)

-- name like 'Mc%' or name ilike '%sé%'
(`name` GLOB 'Mc*' OR REPLACE(REPLACE(LOWER(`name`), 'É', 'é'), 'ſ', 's') GLOB '*sé*')

-- tail like 'N___AA' or tail glob 'N?'
(`tail` GLOB ('N' || CHAR(63) || CHAR(63) || CHAR(63) || 'AA') OR `tail` GLOB ('N' || CHAR(63)))

-- name like mask
-- refused: name like mask cannot be written for SQLite: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
(`file` GLOB '*-[0-9].csv' OR `file` GLOB '*-[0-9].tsv')

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
-- refused: tail similar to 'N[0-9]+(AA|UA)' cannot be written for SQLite: it has no regular expressions

-- note matches '(?m)^\bgate'
-- refused: note matches '(?m)^\bgate' cannot be written for SQLite: it has no regular expressions

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(COALESCE(((CASE WHEN ABS(`arr_delay`) < 1e9 AND ROUND(`arr_delay` * 1e6, 0) / 1e6 = `arr_delay` THEN ROUND(`arr_delay` * 1e6, 0) END - CASE WHEN ABS(`dep_delay`) < 1e9 AND ROUND(`dep_delay` * 1e6, 0) / 1e6 = `dep_delay` THEN ROUND(`dep_delay` * 1e6, 0) END) * 1e6 / CASE WHEN ABS(NULLIF(`air_time`, 0)) < 1e9 AND ROUND(NULLIF(`air_time`, 0) * 1e6, 0) / 1e6 = NULLIF(`air_time`, 0) THEN ROUND(NULLIF(`air_time`, 0) * 1e6, 0) END) * CAST(100000 AS REAL) / 1e12, CAST(`arr_delay` - `dep_delay` AS REAL) / NULLIF(`air_time`, 0) * 0.1) > CASE TYPEOF(-1 * `distance` + 1) WHEN 'integer' THEN -1 * `distance` + 1 ELSE COALESCE((CASE WHEN ABS(-1 * `distance`) < 1e9 AND ROUND((-1 * `distance`) * 1e6, 0) / 1e6 = (-1 * `distance`) THEN ROUND((-1 * `distance`) * 1e6, 0) END + CAST(1000000 AS REAL)) / 1e6, -1 * `distance` + 1) END)

-- price * 1.1 != total
(COALESCE(CASE WHEN ABS(`price`) < 1e9 AND ROUND(`price` * 1e6, 0) / 1e6 = `price` THEN ROUND(`price` * 1e6, 0) END * CAST(1100000 AS REAL) / 1e12, `price` * 1.1) <> `total`)

-- flight % 2 = 1
(CASE TYPEOF(CASE TYPEOF(0 * `flight` * 2) WHEN 'integer' THEN `flight` % 2 ELSE MOD(`flight`, 2) END) WHEN 'integer' THEN CASE TYPEOF(0 * `flight` * 2) WHEN 'integer' THEN `flight` % 2 ELSE MOD(`flight`, 2) END ELSE COALESCE(MOD(CASE WHEN ABS(`flight`) < 1e9 AND ROUND(`flight` * 1e6, 0) / 1e6 = `flight` THEN ROUND(`flight` * 1e6, 0) END, CAST(2000000 AS REAL)) / 1e6, CASE TYPEOF(0 * `flight` * 2) WHEN 'integer' THEN `flight` % 2 ELSE MOD(`flight`, 2) END) END = 1)

-- price % 0.5 = 0
(COALESCE(MOD(CASE WHEN ABS(`price`) < 1e9 AND ROUND(`price` * 1e6, 0) / 1e6 = `price` THEN ROUND(`price` * 1e6, 0) END, CAST(500000 AS REAL)) / 1e6, CASE TYPEOF(0 * `price` * 0.5) WHEN 'integer' THEN `price` % 0.5 ELSE MOD(`price`, 0.5) END) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(`dep_delay`) > FLOOR(`x`) + CEIL(`y`) + (TRUNC(`z` * 2.0) - TRUNC(`z`)))

-- round(price, 2) = 1.01
-- refused: round(price, 2) cannot be written for SQLite: it cannot round the decimal digits of a number to those places

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
(`departed` >= '2024-01-30' AND `departed` < '2024-02-02' AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) >= JULIANDAY('2024-01-31 00:00:00+00:00') AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) <= JULIANDAY('2024-02-01 07:30:00+00:00'))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
((CAST(ROUND((COALESCE(JULIANDAY(`arrived`), JULIANDAY(SUBSTR(`arrived`, 1, 22 + INSTR(SUBSTR(`arrived`, 20), ' ')) || ':' || SUBSTR(`arrived`, 23 + INSTR(SUBSTR(`arrived`, 20), ' '), 2))) - COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2)))) * 86400e3) AS INTEGER) * 1000) > 5400000000 OR (`departed` >= DATE(JULIANDAY(JULIANDAY(JULIANDAY('now'), '-168 HOUR'), '-12 HOUR')) AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) > JULIANDAY(JULIANDAY('now'), '-168 HOUR')) OR JULIANDAY(COALESCE(JULIANDAY(`due`), JULIANDAY(SUBSTR(`due`, 1, 22 + INSTR(SUBSTR(`due`, 20), ' ')) || ':' || SUBSTR(`due`, 23 + INSTR(SUBSTR(`due`, 20), ' '), 2))), '24 HOUR') < JULIANDAY(JULIANDAY('now'), 'start of day'))

-- departed = 2024-01-31
(`departed` >= '2024-01-30' AND `departed` < '2024-02-02' AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) >= JULIANDAY('2024-01-31 00:00:00+00:00') AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) < JULIANDAY('2024-02-01 00:00:00+00:00'))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
(`departed` >= '2023-12-31' AND `departed` < '2025-01-02' AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) >= JULIANDAY('2024-01-01 00:00:00+00:00') AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) < JULIANDAY('2025-01-01 00:00:00+00:00') AND ((STRFTIME('%w', COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2)))) + 6) % 7 + 1) = 7 AND `departed` >= '2024-03-16' AND `departed` < '2024-03-19' AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) >= JULIANDAY('2024-03-17 00:00:00+00:00') AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) < JULIANDAY('2024-03-18 00:00:00+00:00'))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
((`departed` >= DATE(JULIANDAY(JULIANDAY(JULIANDAY(JULIANDAY(JULIANDAY('now'), 'start of day'), '-168 HOUR'), '24 HOUR'), '-12 HOUR')) AND COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))) >= JULIANDAY(JULIANDAY(JULIANDAY(JULIANDAY('now'), 'start of day'), '-168 HOUR'), '24 HOUR')) OR JULIANDAY(COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))), 'start of day') < JULIANDAY(COALESCE(JULIANDAY(`arrived`), JULIANDAY(SUBSTR(`arrived`, 1, 22 + INSTR(SUBSTR(`arrived`, 20), ' ')) || ':' || SUBSTR(`arrived`, 23 + INSTR(SUBSTR(`arrived`, 20), ' '), 2))), 'start of day'))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
((`born` >= '1989-12-31' AND JULIANDAY(`born`) >= JULIANDAY('1990-01-01 00:00:00') AND `born` < '2000-01-01' AND JULIANDAY(`born`) <= JULIANDAY('1999-12-31 00:00:00')) OR (`born` >= DATE(JULIANDAY(JULIANDAY(JULIANDAY('now'), 'start of day'), '-12 HOUR')) AND `born` < DATE(JULIANDAY(JULIANDAY(JULIANDAY('now'), 'start of day'), '38 HOUR')) AND JULIANDAY(`born`) = JULIANDAY(JULIANDAY('now'), 'start of day')) OR JULIANDAY(JULIANDAY(`born`), '24 HOUR') > COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))))

-- from_unix(created) > from_unix_ms(updated)
(JULIANDAY(JULIANDAY('1970-01-01 00:00:00+00:00') + CAST(ROUND(`created` * 1000000) AS INTEGER) / 86400e6) > JULIANDAY(JULIANDAY('1970-01-01 00:00:00+00:00') + CAST(ROUND(`updated` * 1000) AS INTEGER) / 86400e6))

-- from_unix_us(created) > departed
(JULIANDAY(JULIANDAY('1970-01-01 00:00:00+00:00') + CAST(ROUND(`created` * 1) AS INTEGER) / 86400e6) > COALESCE(JULIANDAY(`departed`), JULIANDAY(SUBSTR(`departed`, 1, 22 + INSTR(SUBSTR(`departed`, 20), ' ')) || ':' || SUBSTR(`departed`, 23 + INSTR(SUBSTR(`departed`, 20), ' '), 2))))

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for SQLite

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for SQLite

-- date_trunc('month', departed) = 2024-02-01
-- refused: date_trunc('month', departed) cannot be written for SQLite

-- departed + interval '1 month' > 2024-02-29 08:00
-- refused: departed + interval '1 month' cannot be written for SQLite

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
-- refused: departed cannot be written for SQLite: it does not know the zone Europe/Oslo

-- elapsed > 5m or opens >= '9:00'
-- refused: elapsed cannot be written for SQLite: it has no column type for durations

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
((REPLACE(LOWER(`mode`), 'İ', 'i') COLLATE BINARY) IN ('air', 'sea') OR (REPLACE(UPPER(`mode`), 'ı', 'I') COLLATE BINARY) = 'RAIL')

-- lower(origin) = lower(dest)
-- refused: lower(dest) cannot be written for SQLite: it changes the case of some letters in its own way

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for SQLite: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
-- refused: capitalize(name) cannot be written for SQLite

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LENGTH(`tail`) > 5 OR ((COALESCE(CAST(`carrier` AS TEXT), '') || '-' || COALESCE(CAST(`flight` AS TEXT), '')) COLLATE BINARY) = 'AA-1' OR (SUBSTR(REPLACE(`tail`, '-', ''), 2, 3) COLLATE BINARY) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
((SUBSTR(`tail`, 1, 2) COLLATE BINARY) = 'N1' OR (SUBSTR(`tail`, MAX(LENGTH(`tail`) - 2 + 1, 1)) COLLATE BINARY) = 'AA')

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for SQLite

-- greatest(created, updated) > 5 or least(created, 0) < -5
(MAX(COALESCE(`created`, `updated`), COALESCE(`updated`, `created`)) > 5 OR MIN(COALESCE(`created`, 0), COALESCE(0, `created`)) < -5)

-- trim(name) = 'Ann'
((TRIM(`name`, CHAR(32, 9, 10, 11, 12, 13, 133, 160, 5760, 8192, 8193, 8194, 8195, 8196, 8197, 8198, 8199, 8200, 8201, 8202, 8232, 8233, 8239, 8287, 12288)) COLLATE BINARY) = 'Ann')

-- hex(tail) = '4e31'
((CASE WHEN `tail` IS NOT NULL THEN LOWER(HEX(`tail`)) END COLLATE BINARY) = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE(`dep_delay`, 0) > COALESCE(CASE WHEN ABS(`distance`) < 1e9 AND ROUND(`distance` * 1e6, 0) / 1e6 = `distance` THEN ROUND(`distance` * 1e6, 0) END / CASE WHEN ABS(NULLIF(`air_time`, 0)) < 1e9 AND ROUND(NULLIF(`air_time`, 0) * 1e6, 0) / 1e6 = NULLIF(`air_time`, 0) THEN ROUND(NULLIF(`air_time`, 0) * 1e6, 0) END, CAST(`distance` AS REAL) / NULLIF(`air_time`, 0)))

-- origin = given('JFK')
((`origin` COLLATE BINARY) = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE((SELECT CASE WHEN CAST(e1 AS NUMERIC) = e1 THEN CAST(e1 AS NUMERIC) WHEN (e1 GLOB '*[$¢-¥฿₠-₿]*' OR e1 GLOB '(*)' OR e1 GLOB '*-') AND (e1 NOT GLOB '*,*' OR e1 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e1 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e1, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END FROM (SELECT CASE WHEN CAST(`zip` AS TEXT) GLOB '*%' THEN REPLACE(CAST(`zip` AS TEXT), '%', 'e-2') ELSE CAST(`zip` AS TEXT) END AS e1)), CASE WHEN LOWER(TRIM(CAST(`zip` AS TEXT))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS REAL) WHEN LOWER(TRIM(CAST(`zip` AS TEXT))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS REAL) END) > 4000 OR CASE WHEN DATE(SUBSTR(LTRIM(CAST(`logged` AS TEXT)), 1, 10), '+0 days') = SUBSTR(LTRIM(CAST(`logged` AS TEXT)), 1, 10) THEN JULIANDAY(LTRIM(CASE WHEN CAST(`logged` AS TEXT) GLOB '*:* [-+][0-9][0-9][0-9][0-9] [^ ]*' THEN SUBSTR(CAST(`logged` AS TEXT), 1, 22 + INSTR(SUBSTR(CAST(`logged` AS TEXT), 20), ' ')) || ':' || SUBSTR(CAST(`logged` AS TEXT), 23 + INSTR(SUBSTR(CAST(`logged` AS TEXT), 20), ' '), 2) WHEN CAST(`logged` AS TEXT) GLOB '*:*[-+][0-9][0-9]' THEN CAST(`logged` AS TEXT) || ':00' WHEN CAST(`logged` AS TEXT) GLOB '*:*[-+][0-9][0-9][0-9][0-9]' THEN SUBSTR(CAST(`logged` AS TEXT), 1, LENGTH(CAST(`logged` AS TEXT)) - 2) || ':' || SUBSTR(CAST(`logged` AS TEXT), -2) ELSE CAST(`logged` AS TEXT) END)) END < JULIANDAY('2024-01-31 00:00:00+00:00') OR (CAST(`flight` AS TEXT) COLLATE BINARY) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN CAST(`amount_text` AS NUMERIC) = `amount_text` THEN CAST(`amount_text` AS NUMERIC) WHEN (`amount_text` GLOB '*[$¢-¥฿₠-₿]*' OR `amount_text` GLOB '(*)' OR `amount_text` GLOB '*-') AND (`amount_text` NOT GLOB '*,*' OR `amount_text` GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(`amount_text` GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(`amount_text`, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END, CASE WHEN LOWER(TRIM(`amount_text`)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS REAL) WHEN LOWER(TRIM(`amount_text`)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS REAL) END) = 5 AND (LOWER(TRIM(`amount_text`)) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '\n', '-') OR `amount_text` GLOB '*[0-9]*')) OR CASE WHEN DATE(SUBSTR(LTRIM(`date_text`), 1, 10), '+0 days') = SUBSTR(LTRIM(`date_text`), 1, 10) THEN JULIANDAY(LTRIM(CASE WHEN `date_text` GLOB '*:* [-+][0-9][0-9][0-9][0-9] [^ ]*' THEN SUBSTR(`date_text`, 1, 22 + INSTR(SUBSTR(`date_text`, 20), ' ')) || ':' || SUBSTR(`date_text`, 23 + INSTR(SUBSTR(`date_text`, 20), ' '), 2) WHEN `date_text` GLOB '*:*[-+][0-9][0-9]' THEN `date_text` || ':00' WHEN `date_text` GLOB '*:*[-+][0-9][0-9][0-9][0-9]' THEN SUBSTR(`date_text`, 1, LENGTH(`date_text`) - 2) || ':' || SUBSTR(`date_text`, -2) ELSE `date_text` END)) END >= JULIANDAY('2024-01-31 00:00:00+00:00'))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN `date_text` GLOB '*:*[-+Z]*' THEN CASE WHEN DATE(SUBSTR(LTRIM(`date_text`), 1, 10), '+0 days') = SUBSTR(LTRIM(`date_text`), 1, 10) THEN JULIANDAY(LTRIM(CASE WHEN `date_text` GLOB '*:* [-+][0-9][0-9][0-9][0-9] [^ ]*' THEN SUBSTR(`date_text`, 1, 22 + INSTR(SUBSTR(`date_text`, 20), ' ')) || ':' || SUBSTR(`date_text`, 23 + INSTR(SUBSTR(`date_text`, 20), ' '), 2) WHEN `date_text` GLOB '*:*[-+][0-9][0-9]' THEN `date_text` || ':00' WHEN `date_text` GLOB '*:*[-+][0-9][0-9][0-9][0-9]' THEN SUBSTR(`date_text`, 1, LENGTH(`date_text`) - 2) || ':' || SUBSTR(`date_text`, -2) ELSE `date_text` END)) END ELSE JULIANDAY(CASE WHEN DATE(SUBSTR(LTRIM(`date_text`), 1, 10), '+0 days') = SUBSTR(LTRIM(`date_text`), 1, 10) THEN JULIANDAY(LTRIM(CASE WHEN `date_text` GLOB '*:* [-+][0-9][0-9][0-9][0-9] [^ ]*' THEN SUBSTR(`date_text`, 1, 22 + INSTR(SUBSTR(`date_text`, 20), ' ')) || ':' || SUBSTR(`date_text`, 23 + INSTR(SUBSTR(`date_text`, 20), ' '), 2) WHEN `date_text` GLOB '*:*[-+][0-9][0-9]' THEN `date_text` || ':00' WHEN `date_text` GLOB '*:*[-+][0-9][0-9][0-9][0-9]' THEN SUBSTR(`date_text`, 1, LENGTH(`date_text`) - 2) || ':' || SUBSTR(`date_text`, -2) ELSE `date_text` END)) END, '-1 HOUR') END < JULIANDAY('2024-01-30 23:00:00+00:00'))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for SQLite

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
((`tail` GLOB 'N1*' OR `tail` GLOB 'N2*') IS TRUE AND MAX(COALESCE(`dep_delay`, `arr_delay`), COALESCE(`arr_delay`, `dep_delay`)) > CASE WHEN COALESCE(`a`, `b`) IS NOT NULL THEN CASE TYPEOF(CAST(0 AS INTEGER) + COALESCE(`a`, 0) + COALESCE(`b`, 0)) WHEN 'integer' THEN CAST(0 AS INTEGER) + COALESCE(`a`, 0) + COALESCE(`b`, 0) ELSE COALESCE(((CASE WHEN ABS(CAST(0 AS INTEGER)) < 1e9 AND ROUND(CAST(0 AS INTEGER) * 1e6, 0) / 1e6 = CAST(0 AS INTEGER) THEN ROUND(CAST(0 AS INTEGER) * 1e6, 0) END + CASE WHEN ABS(COALESCE(`a`, 0)) < 1e9 AND ROUND(COALESCE(`a`, 0) * 1e6, 0) / 1e6 = COALESCE(`a`, 0) THEN ROUND(COALESCE(`a`, 0) * 1e6, 0) END) + CASE WHEN ABS(COALESCE(`b`, 0)) < 1e9 AND ROUND(COALESCE(`b`, 0) * 1e6, 0) / 1e6 = COALESCE(`b`, 0) THEN ROUND(COALESCE(`b`, 0) * 1e6, 0) END) / 1e6, CAST(0 AS INTEGER) + COALESCE(`a`, 0) + COALESCE(`b`, 0)) END END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
((CASE JSON_TYPE((`payload` -> '$."author"') -> '$."name"') WHEN 'text' THEN ((`payload` -> '$."author"') -> '$."name"') ->> '$' ELSE NULLIF((`payload` -> '$."author"') -> '$."name"', 'null') END COLLATE BINARY) = 'Ann' AND NULLIF(JSON_TYPE(`tags` -> '$[0]'), 'null') IS NOT NULL AND (CASE JSON_TYPE(`tags` -> '$[#-1]') WHEN 'text' THEN (`tags` -> '$[#-1]') ->> '$' ELSE NULLIF(`tags` -> '$[#-1]', 'null') END COLLATE BINARY) = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
(EXISTS (SELECT 1 FROM (SELECT e1_list -> fullkey AS e1 FROM (SELECT CASE WHEN JSON_TYPE(`items`) IN ('array', 'object') THEN `items` END AS e1_list), JSON_EACH(e1_list)) WHERE (SELECT COALESCE(CASE WHEN CAST(e2 AS NUMERIC) = e2 THEN CAST(e2 AS NUMERIC) WHEN (e2 GLOB '*[$¢-¥฿₠-₿]*' OR e2 GLOB '(*)' OR e2 GLOB '*-') AND (e2 NOT GLOB '*,*' OR e2 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e2 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e2, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END, CASE WHEN LOWER(TRIM(e2)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS REAL) WHEN LOWER(TRIM(e2)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS REAL) END) FROM (SELECT CASE JSON_TYPE(e1 -> '$."price"') WHEN 'text' THEN (e1 -> '$."price"') ->> '$' ELSE NULLIF(e1 -> '$."price"', 'null') END AS e2)) > 100) OR (NOT (NULLIF(JSON_TYPE(`tags`), 'null') IS NULL) AND NOT (EXISTS (SELECT 1 FROM (SELECT e3_list -> fullkey AS e3 FROM (SELECT CASE WHEN JSON_TYPE(`tags`) IN ('array', 'object') THEN `tags` END AS e3_list), JSON_EACH(e3_list)) WHERE (CASE JSON_TYPE(e3) WHEN 'text' THEN e3 ->> '$' ELSE NULLIF(e3, 'null') END GLOB 'a*') IS NOT TRUE))) OR COALESCE((SELECT IIF(TYPEOF(SUM(n_)) = 'real' AND MIN(ABS(n_ * 1.0) < 1e9 AND ROUND(n_ * 1e6) / 1e6 = n_), SUM(ROUND(n_ * 1e6)) / 1e6, SUM(n_)) FROM (SELECT CASE WHEN CASE WHEN LOWER(TRIM(CASE JSON_TYPE(e4 -> '$."gift"') WHEN 'text' THEN (e4 -> '$."gift"') ->> '$' ELSE NULLIF(e4 -> '$."gift"', 'null') END)) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(CASE JSON_TYPE(e4 -> '$."gift"') WHEN 'text' THEN (e4 -> '$."gift"') ->> '$' ELSE NULLIF(e4 -> '$."gift"', 'null') END)) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END AS n_ FROM (SELECT e4_list -> fullkey AS e4 FROM (SELECT CASE WHEN JSON_TYPE(`items`) IN ('array', 'object') THEN `items` END AS e4_list), JSON_EACH(e4_list)))), 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT (EXISTS (SELECT 1 FROM (SELECT e1_list -> fullkey AS e1 FROM (SELECT CASE JSON_TYPE(`tags`) WHEN 'array' THEN `tags` END AS e1_list), JSON_EACH(e1_list)) WHERE (CASE JSON_TYPE(e1) WHEN 'text' THEN e1 ->> '$' ELSE NULLIF(e1, 'null') END COLLATE BINARY) = 'red') OR (NULLIF(JSON_TYPE(`tags`), 'null') IS NULL AND CAST(NULL AS INTEGER))) OR CASE JSON_TYPE(`colors`) WHEN 'array' THEN JSON_ARRAY_LENGTH(`colors`) END = 0 OR EXISTS (SELECT 1 FROM (SELECT e2_list -> fullkey AS e2 FROM (SELECT CASE JSON_TYPE(`colors`) WHEN 'array' THEN `colors` END AS e2_list), JSON_EACH(e2_list)) WHERE (CASE JSON_TYPE(e2) WHEN 'text' THEN e2 ->> '$' ELSE NULLIF(e2, 'null') END COLLATE BINARY) = 'red'))

-- sum(items[*].price) > max(bids) - min(bids)
((SELECT IIF(TYPEOF(SUM(n_)) = 'real' AND MIN(ABS(n_ * 1.0) < 1e9 AND ROUND(n_ * 1e6) / 1e6 = n_), SUM(ROUND(n_ * 1e6)) / 1e6, SUM(n_)) FROM (SELECT (SELECT CASE WHEN CAST(e2 AS NUMERIC) = e2 THEN CAST(e2 AS NUMERIC) WHEN (e2 GLOB '*[$¢-¥฿₠-₿]*' OR e2 GLOB '(*)' OR e2 GLOB '*-') AND (e2 NOT GLOB '*,*' OR e2 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e2 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e2, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END FROM (SELECT CASE JSON_TYPE(e1 -> '$."price"') WHEN 'text' THEN (e1 -> '$."price"') ->> '$' ELSE NULLIF(e1 -> '$."price"', 'null') END AS e2)) AS n_ FROM (SELECT e1_list -> fullkey AS e1 FROM (SELECT CASE WHEN JSON_TYPE(`items`) IN ('array', 'object') THEN `items` END AS e1_list), JSON_EACH(e1_list)))) > COALESCE(((SELECT CASE WHEN ABS(e7) < 1e9 AND ROUND(e7 * 1e6, 0) / 1e6 = e7 THEN ROUND(e7 * 1e6, 0) END FROM (SELECT (SELECT MAX((SELECT CASE WHEN CAST(e4 AS NUMERIC) = e4 THEN CAST(e4 AS NUMERIC) WHEN (e4 GLOB '*[$¢-¥฿₠-₿]*' OR e4 GLOB '(*)' OR e4 GLOB '*-') AND (e4 NOT GLOB '*,*' OR e4 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e4 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e4, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END FROM (SELECT CASE JSON_TYPE(e3) WHEN 'text' THEN e3 ->> '$' ELSE NULLIF(e3, 'null') END AS e4))) FROM (SELECT e3_list -> fullkey AS e3 FROM (SELECT CASE WHEN JSON_TYPE(`bids`) IN ('array', 'object') THEN `bids` END AS e3_list), JSON_EACH(e3_list))) AS e7)) - (SELECT CASE WHEN ABS(e8) < 1e9 AND ROUND(e8 * 1e6, 0) / 1e6 = e8 THEN ROUND(e8 * 1e6, 0) END FROM (SELECT (SELECT MIN((SELECT CASE WHEN CAST(e6 AS NUMERIC) = e6 THEN CAST(e6 AS NUMERIC) WHEN (e6 GLOB '*[$¢-¥฿₠-₿]*' OR e6 GLOB '(*)' OR e6 GLOB '*-') AND (e6 NOT GLOB '*,*' OR e6 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e6 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e6, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END FROM (SELECT CASE JSON_TYPE(e5) WHEN 'text' THEN e5 ->> '$' ELSE NULLIF(e5, 'null') END AS e6))) FROM (SELECT e5_list -> fullkey AS e5 FROM (SELECT CASE WHEN JSON_TYPE(`bids`) IN ('array', 'object') THEN `bids` END AS e5_list), JSON_EACH(e5_list))) AS e8))) / 1e6, (SELECT MAX((SELECT CASE WHEN CAST(e4 AS NUMERIC) = e4 THEN CAST(e4 AS NUMERIC) WHEN (e4 GLOB '*[$¢-¥฿₠-₿]*' OR e4 GLOB '(*)' OR e4 GLOB '*-') AND (e4 NOT GLOB '*,*' OR e4 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e4 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e4, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END FROM (SELECT CASE JSON_TYPE(e3) WHEN 'text' THEN e3 ->> '$' ELSE NULLIF(e3, 'null') END AS e4))) FROM (SELECT e3_list -> fullkey AS e3 FROM (SELECT CASE WHEN JSON_TYPE(`bids`) IN ('array', 'object') THEN `bids` END AS e3_list), JSON_EACH(e3_list))) - (SELECT MIN((SELECT CASE WHEN CAST(e6 AS NUMERIC) = e6 THEN CAST(e6 AS NUMERIC) WHEN (e6 GLOB '*[$¢-¥฿₠-₿]*' OR e6 GLOB '(*)' OR e6 GLOB '*-') AND (e6 NOT GLOB '*,*' OR e6 GLOB '*,[0-9][0-9][0-9][,.]*') THEN (SELECT CAST(digits_ AS NUMERIC) * IIF(e6 GLOB '*[-(]*', -1, 1) FROM (SELECT REPLACE(TRIM(e6, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '') AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END FROM (SELECT CASE JSON_TYPE(e5) WHEN 'text' THEN e5 ->> '$' ELSE NULLIF(e5, 'null') END AS e6))) FROM (SELECT e5_list -> fullkey AS e5 FROM (SELECT CASE WHEN JSON_TYPE(`bids`) IN ('array', 'object') THEN `bids` END AS e5_list), JSON_EACH(e5_list)))))

-- 'b' in split(codes, ';')
(EXISTS (SELECT 1 FROM (SELECT e1_list -> fullkey AS e1 FROM (SELECT CASE JSON_TYPE(CASE WHEN `codes` IS NOT NULL THEN '[' || REPLACE(JSON_QUOTE(`codes` || ''), ';', '","') || ']' END) WHEN 'array' THEN CASE WHEN `codes` IS NOT NULL THEN '[' || REPLACE(JSON_QUOTE(`codes` || ''), ';', '","') || ']' END END AS e1_list), JSON_EACH(e1_list)) WHERE (CASE JSON_TYPE(e1) WHEN 'text' THEN e1 ->> '$' ELSE NULLIF(e1, 'null') END COLLATE BINARY) = 'b'))

-- exists(json(body).user) and json(body).tags contains 'a'
((CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."user"') IS NOT NULL AND CASE WHEN JSON_TYPE(CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"') = 'array' THEN EXISTS (SELECT 1 FROM (SELECT e1_list -> fullkey AS e1 FROM (SELECT CASE JSON_TYPE(CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"') WHEN 'array' THEN CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"' END AS e1_list), JSON_EACH(e1_list)) WHERE (CASE JSON_TYPE(e1) WHEN 'text' THEN e1 ->> '$' ELSE NULLIF(e1, 'null') END COLLATE BINARY) = 'a') WHEN JSON_TYPE(CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"') = 'object' THEN ((CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"') -> '$."a"') IS NOT NULL OR (NULLIF(JSON_TYPE(CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"'), 'null') IS NULL AND CAST(NULL AS INTEGER)) ELSE CASE JSON_TYPE(CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"') WHEN 'text' THEN (CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"') ->> '$' ELSE NULLIF(CASE WHEN JSON_VALID(CAST(`body` AS TEXT)) THEN JSON(CAST(`body` AS TEXT)) END -> '$."tags"', 'null') END GLOB '*a*' END)

-- 'app' in keys(labels)
(EXISTS (SELECT 1 FROM (SELECT e1_list -> fullkey AS e1 FROM (SELECT CASE JSON_TYPE(CASE JSON_TYPE(`labels`) WHEN 'object' THEN (SELECT JSON_GROUP_ARRAY(key) FROM (SELECT `labels` AS object_), JSON_EACH(object_)) END) WHEN 'array' THEN CASE JSON_TYPE(`labels`) WHEN 'object' THEN (SELECT JSON_GROUP_ARRAY(key) FROM (SELECT `labels` AS object_), JSON_EACH(object_)) END END AS e1_list), JSON_EACH(e1_list)) WHERE (CASE JSON_TYPE(e1) WHEN 'text' THEN e1 ->> '$' ELSE NULLIF(e1, 'null') END COLLATE BINARY) = 'app'))

-- extract(message, 'code=(\d+)') = '42'
-- refused: extract(message, 'code=(\d+)') cannot be written for SQLite

-- bit_and(flags, 4) = 4
((CASE WHEN `flags` = FLOOR(`flags`) THEN CAST(`flags` AS INTEGER) END & CAST(4 AS INTEGER)) = 4)

-- bucket(user_id, 100) < 5
-- refused: bucket(user_id, 100) cannot be written for SQLite

-- version(release) >= '1.10.0'
-- refused: version(release) >= '1.10.0' cannot be written for SQLite: it has no regular expressions

-- time(sent) < '16:00'
((CAST(ROUND((COALESCE(JULIANDAY(`sent`), JULIANDAY(SUBSTR(`sent`, 1, 22 + INSTR(SUBSTR(`sent`, 20), ' ')) || ':' || SUBSTR(`sent`, 23 + INSTR(SUBSTR(`sent`, 20), ' '), 2))) - JULIANDAY(COALESCE(JULIANDAY(`sent`), JULIANDAY(SUBSTR(`sent`, 1, 22 + INSTR(SUBSTR(`sent`, 20), ' ')) || ':' || SUBSTR(`sent`, 23 + INSTR(SUBSTR(`sent`, 20), ' '), 2))), 'start of day')) * 86400e3) AS INTEGER) * 1000) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
(`total` > CASE WHEN (`tier` COLLATE BINARY) = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN `month` GLOB '[0-9][0-9][0-9][0-9]*' THEN (`month` COLLATE BINARY) < ('2024-04' COLLATE BINARY) END)

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM(`level`)) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(`level`)) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
((CAST(`cost` AS TEXT) COLLATE BINARY) = '$980' OR (LTRIM(RTRIM(REPLACE(CAST(`cost` AS TEXT), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(CAST(`cost` AS TEXT), '$', ''))) GLOB '980.0*' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST(`cost` AS TEXT), '$', ''))), '0', '') = '98.')) IS TRUE OR (`amount_text` COLLATE BINARY) = '12A' OR ((`amount_text` GLOB '*A' OR `amount_text` GLOB 'A *') AND (LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))) GLOB '12.0*' AND REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'A', ''))), '0', '') = '12.'))) IS TRUE OR (`amount_text` COLLATE BINARY) = '1,200.5 kg' OR ((`amount_text` GLOB '*kg' OR `amount_text` GLOB 'kg *') AND (LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))), ',', '') GLOB '1200.5*' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(`amount_text`, 'kg', ''))), ',', ''), '0', '') = '12.5'))) IS TRUE)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for SQLite: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for SQLite: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK 60.5 -10]
(((`origin` COLLATE BINARY) = ? AND (`dep_delay` > ? OR NOT (`arr_delay` <= ?))) IS NOT TRUE)
