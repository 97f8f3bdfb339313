-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
("origin" = 'JFK' AND CAST("origin" AS VARCHAR) = 'JFK' AND ("dep_delay" > 60.5 OR NOT ("arr_delay" <= -10)))

-- distance not between 100 and 9007199254740993
("distance" NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(NOT ("name" = 'O''Brien\' AND CAST("name" AS VARCHAR) = 'O''Brien\') AND "Cost ""$"" [net]" >= 0.000000001)

-- note = "line\nbreak ${x}"
("note" = ('line' || CHR(10) || 'break ${x}') AND CAST("note" AS VARCHAR) = ('line' || CHR(10) || 'break ${x}'))

-- arr_delay > dep_delay
("arr_delay" > "dep_delay")

-- cancelled and diverted = false
("cancelled" AND "diverted" = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(NOT ("carrier" IN ('AA', 'UA ') AND CAST("carrier" AS VARCHAR) IN ('AA', 'UA ')) OR "month" = 1 OR "month" = 2.5 OR "month" = "day" + CAST(1 AS BIGINT))

-- tail is null or tail is not blank or note is null or blank
("tail" IS NULL OR NOT (CAST("tail" AS VARCHAR) = '' OR CAST(TO_JSON("tail") AS VARCHAR) IN ('[]', '{}')) OR "note" IS NULL OR CAST("note" AS VARCHAR) = '' OR CAST(TO_JSON("note") AS VARCHAR) IN ('[]', '{}'))

-- (dep_delay > 0) is not true and gate is distinct from 5
(("dep_delay" > 0) IS NOT TRUE AND ("gate" = 5) IS NOT TRUE)

-- origin = dest
("origin" = "dest")

-- name >= 'M'
(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END >= 'M')

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(CASE TYPEOF("note") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("note", 1) END LIKE '%50!%!_[off]%' ESCAPE '!' AND CASE TYPEOF("path") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("path", 1) END LIKE 'C:\%' ESCAPE '!' AND CASE TYPEOF("path") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("path", 1) END NOT LIKE '%!!' ESCAPE '!')

-- note contains origin or note starts with dest or note ends with dest
(CONTAINS(CASE TYPEOF("note") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("note", 1) END, CASE TYPEOF("origin") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("origin", 1) END) OR STARTS_WITH(CASE TYPEOF("note") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("note", 1) END, CASE TYPEOF("dest") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("dest", 1) END) OR ENDS_WITH(CASE TYPEOF("note") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("note", 1) END, CASE TYPEOF("dest") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("dest", 1) END))

-- name like 'Mc%' or name ilike '%sé%'
(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END LIKE 'Mc%' OR TRANSLATE(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END, 'SÉſ', 'sés') LIKE '%sé%')

-- tail like 'N___AA' or tail glob 'N?'
(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END LIKE 'N___AA' OR CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END LIKE 'N_')

-- name like mask
(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END LIKE CASE TYPEOF("mask") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("mask", 1) END ESCAPE '\')

-- file glob '*-[0-9].{csv,tsv}'
(REGEXP_MATCHES(CASE TYPEOF("file") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("file", 1) END, '^[\s\S]*-[0-9]\.(csv|tsv)$'))

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
(REGEXP_MATCHES(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END, '^N[0-9]+(AA|UA)$') OR REGEXP_MATCHES(CASE TYPEOF("note") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("note", 1) END, '[Gg][Aa][Tt][Ee][\x{9}-\x{a}\x{c}-\x{d} ][0-9]{1,2}[^\x{a}]$'))

-- note matches '(?m)^\bgate'
(REGEXP_MATCHES(CASE TYPEOF("note") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("note", 1) END, ('(' || CHR(63) || 'm:^)\bgate')))

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(COALESCE((LIST_TRANSFORM([(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay")], lambda e1: CASE WHEN ABS(CAST(e1 AS DOUBLE)) < 1e9 AND ROUND(CAST(e1 AS DOUBLE) * 1e6, 0) / 1e6 = CAST(e1 AS DOUBLE) THEN ROUND(CAST(e1 AS DOUBLE) * 1e6, 0) END)[1] * 1e6 / CASE WHEN ABS(CAST(NULLIF("air_time", 0) AS DOUBLE)) < 1e9 AND ROUND(CAST(NULLIF("air_time", 0) AS DOUBLE) * 1e6, 0) / 1e6 = CAST(NULLIF("air_time", 0) AS DOUBLE) THEN ROUND(CAST(NULLIF("air_time", 0) AS DOUBLE) * 1e6, 0) END) * CAST(100000 AS DOUBLE) / 1e12, CAST(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay" AS DOUBLE) / NULLIF("air_time", 0) * 0.1) > CAST(-1 AS BIGINT) * "distance" + 1)

-- price * 1.1 != total
("price" * 1.1 <> "total")

-- flight % 2 = 1
(("flight" % 2) = 1)

-- price % 0.5 = 0
(("price" % 0.5) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(CAST(1 AS BIGINT) * "dep_delay") > CAST(1 AS BIGINT) * FLOOR("x") + CEIL("y") + ROUND("z"))

-- round(price, 2) = 1.01
(CASE WHEN ABS(CAST("price" AS DOUBLE)) < 1e15 THEN CAST(CAST(ROUND(CAST(CAST("price" AS VARCHAR) AS DECIMAL(38, 23)), 2) AS VARCHAR) AS DOUBLE) ELSE "price" END = 1.01)

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
((TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' AND CAST("departed" AS TIMESTAMPTZ) >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ) AND CAST("departed" AS TIMESTAMPTZ) <= CAST('2024-02-01 07:30:00+00:00' AS TIMESTAMPTZ)) OR (NOT (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE') AND "departed" >= CAST('2024-01-31 00:00:00' AS TIMESTAMP) AND "departed" <= CAST('2024-02-01 07:30:00' AS TIMESTAMP)))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
((EPOCH_US(CASE WHEN TYPEOF("arrived") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("arrived" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("arrived" AS TIMESTAMP)) END) - EPOCH_US(CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)) > 5400000000 OR (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' AND CAST("departed" AS TIMESTAMPTZ) > (CURRENT_TIMESTAMP + TO_HOURS(-168))) OR (NOT (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE') AND "departed" > TIMEZONE('UTC', CURRENT_TIMESTAMP + TO_HOURS(-168))) OR (CASE WHEN TYPEOF("due") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("due" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("due" AS TIMESTAMP)) END + TO_HOURS(24)) < TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CURRENT_TIMESTAMP) AS DATE) AS TIMESTAMP)))

-- departed = 2024-01-31
((TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' AND CAST("departed" AS TIMESTAMPTZ) >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ) AND CAST("departed" AS TIMESTAMPTZ) < CAST('2024-02-01 00:00:00+00:00' AS TIMESTAMPTZ)) OR (NOT (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE') AND "departed" >= CAST('2024-01-31 00:00:00' AS TIMESTAMP) AND "departed" < CAST('2024-02-01 00:00:00' AS TIMESTAMP)))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
(((TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' AND CAST("departed" AS TIMESTAMPTZ) >= CAST('2024-01-01 00:00:00+00:00' AS TIMESTAMPTZ) AND CAST("departed" AS TIMESTAMPTZ) < CAST('2025-01-01 00:00:00+00:00' AS TIMESTAMPTZ)) OR (NOT (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE') AND "departed" >= CAST('2024-01-01 00:00:00' AS TIMESTAMP) AND "departed" < CAST('2025-01-01 00:00:00' AS TIMESTAMP))) AND ISODOW(TIMEZONE('UTC', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)) = 7 AND ((TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' AND CAST("departed" AS TIMESTAMPTZ) >= CAST('2024-03-17 00:00:00+00:00' AS TIMESTAMPTZ) AND CAST("departed" AS TIMESTAMPTZ) < CAST('2024-03-18 00:00:00+00:00' AS TIMESTAMPTZ)) OR (NOT (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE') AND "departed" >= CAST('2024-03-17 00:00:00' AS TIMESTAMP) AND "departed" < CAST('2024-03-18 00:00:00' AS TIMESTAMP))))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
((TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' AND CAST("departed" AS TIMESTAMPTZ) >= ((TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CURRENT_TIMESTAMP) AS DATE) AS TIMESTAMP)) + TO_HOURS(-168)) + TO_HOURS(24))) OR (NOT (TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE') AND "departed" >= TIMEZONE('UTC', (TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CURRENT_TIMESTAMP) AS DATE) AS TIMESTAMP)) + TO_HOURS(-168)) + TO_HOURS(24))) OR TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END) AS DATE) AS TIMESTAMP)) < TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CASE WHEN TYPEOF("arrived") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("arrived" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("arrived" AS TIMESTAMP)) END) AS DATE) AS TIMESTAMP)))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
(("born" >= CAST('1990-01-01' AS DATE) AND "born" <= CAST('1999-12-31' AS DATE)) OR "born" = CAST(TIMEZONE('UTC', TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CURRENT_TIMESTAMP) AS DATE) AS TIMESTAMP))) AS DATE) OR (TIMEZONE('UTC', CAST("born" AS TIMESTAMP)) + TO_HOURS(24)) > CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)

-- from_unix(created) > from_unix_ms(updated)
((CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMPTZ) + TO_MICROSECONDS(CAST(ROUND("created" * CAST(1000000 AS BIGINT)) AS BIGINT))) > (CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMPTZ) + TO_MICROSECONDS(CAST(ROUND("updated" * CAST(1000 AS BIGINT)) AS BIGINT))))

-- from_unix_us(created) > departed
((CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMPTZ) + TO_MICROSECONDS(CAST(ROUND("created" * CAST(1 AS BIGINT)) AS BIGINT))) > CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for DuckDB

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for DuckDB

-- date_trunc('month', departed) = 2024-02-01
(TIMEZONE('UTC', CAST(DATE_TRUNC('month', TIMEZONE('UTC', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)) AS TIMESTAMP)) >= CAST('2024-02-01 00:00:00+00:00' AS TIMESTAMPTZ) AND TIMEZONE('UTC', CAST(DATE_TRUNC('month', TIMEZONE('UTC', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)) AS TIMESTAMP)) < CAST('2024-02-02 00:00:00+00:00' AS TIMESTAMPTZ))

-- departed + interval '1 month' > 2024-02-29 08:00
(TIMEZONE('UTC', TIMEZONE('UTC', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END) + TO_MONTHS(1)) > CAST('2024-02-29 08:00:00+00:00' AS TIMESTAMPTZ))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
(HOUR(TIMEZONE('Europe/Oslo', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('Europe/Oslo', CAST("departed" AS TIMESTAMP)) END)) < 6 AND TIMEZONE('Europe/Oslo', TIMEZONE('Europe/Oslo', TIMEZONE('Europe/Oslo', CAST(CAST(TIMEZONE('Europe/Oslo', CASE WHEN TYPEOF("departed") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('Europe/Oslo', CAST("departed" AS TIMESTAMP)) END) AS DATE) AS TIMESTAMP))) + TO_DAYS(1)) = CAST('2024-03-30 23:00:00+00:00' AS TIMESTAMPTZ))

-- elapsed > 5m or opens >= '9:00'
(EPOCH_US(CAST(CAST("elapsed" AS VARCHAR) AS INTERVAL)) > 300000000 OR EPOCH_US(CAST(CAST("opens" AS VARCHAR) AS INTERVAL)) >= 32400000000)

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(LOWER(CASE TYPEOF("mode") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("mode", 1) END) IN ('air', 'sea') OR UPPER(CASE TYPEOF("mode") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("mode", 1) END) = 'RAIL')

-- lower(origin) = lower(dest)
(LOWER(CASE TYPEOF("origin") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("origin", 1) END) = LOWER(CASE TYPEOF("dest") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("dest", 1) END))

-- upper(origin) = dest
(ARRAY_TO_STRING(LIST_TRANSFORM(STRING_SPLIT(CASE TYPEOF("origin") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("origin", 1) END, 'ß'), lambda part: UPPER(part)), 'ß') = CASE TYPEOF("dest") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("dest", 1) END)

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
(ARRAY_TO_STRING(LIST_TRANSFORM(STRING_SPLIT(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END, ' '), lambda e1: UPPER(SUBSTR(e1, 1, 1)) || SUBSTR(e1, 2)), ' ') = 'Ann' OR ARRAY_TO_STRING(LIST_TRANSFORM(STRING_SPLIT(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END, ' '), lambda e2: LOWER(SUBSTR(e2, 1, 1)) || SUBSTR(e2, 2)), ' ') = 'aNN')

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LENGTH(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END) > 5 OR (COALESCE(CAST("carrier" AS VARCHAR), '') || '-' || COALESCE(CAST("flight" AS VARCHAR), '')) = 'AA-1' OR SUBSTR(REPLACE(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END, '-', ''), 2, 3) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(SUBSTR(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END, 1, 2) = 'N1' OR RIGHT(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END, 2) = 'AA')

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for DuckDB

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST("created", "updated") > 5 OR LEAST("created", 0) < -5)

-- trim(name) = 'Ann'
(REGEXP_REPLACE(CASE TYPEOF("name") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("name", 1) END, '^[\t-\r\x{85}\p{Z}]+|[\t-\r\x{85}\p{Z}]+\z', '', 'g') = 'Ann')

-- hex(tail) = '4e31'
(LOWER(HEX(CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END)) = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE("dep_delay", 0) > COALESCE(CASE WHEN ABS(CAST("distance" AS DOUBLE)) < 1e9 AND ROUND(CAST("distance" AS DOUBLE) * 1e6, 0) / 1e6 = CAST("distance" AS DOUBLE) THEN ROUND(CAST("distance" AS DOUBLE) * 1e6, 0) END / CASE WHEN ABS(CAST(NULLIF("air_time", 0) AS DOUBLE)) < 1e9 AND ROUND(CAST(NULLIF("air_time", 0) AS DOUBLE) * 1e6, 0) / 1e6 = CAST(NULLIF("air_time", 0) AS DOUBLE) THEN ROUND(CAST(NULLIF("air_time", 0) AS DOUBLE) * 1e6, 0) END, CAST("distance" AS DOUBLE) / NULLIF("air_time", 0)))

-- origin = given('JFK')
("origin" = 'JFK' AND CAST("origin" AS VARCHAR) = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^\s*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%\s*$') THEN CASE WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(CAST("zip" AS VARCHAR), '[^0-9.]', '', 'g') || 'e-2' AS DOUBLE) WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^\s*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})\s*$') THEN CASE WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(CAST("zip" AS VARCHAR), '[^0-9.]', '', 'g') AS DOUBLE) ELSE CASE WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(CAST("zip" AS VARCHAR) AS DOUBLE) WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(CAST("zip" AS VARCHAR), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(CAST("zip" AS VARCHAR), '[^0-9.]', '', 'g') AS DOUBLE) END END, CASE WHEN LOWER(TRIM(CAST("zip" AS VARCHAR))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CAST("zip" AS VARCHAR))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) > 4000 OR CASE WHEN REGEXP_MATCHES(CAST("logged" AS VARCHAR), '^\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\s*$') THEN TRY_CAST(REGEXP_REPLACE(CAST("logged" AS VARCHAR), ' ([-+])|\s+$', '\1', 'g') AS TIMESTAMPTZ) WHEN REGEXP_MATCHES(CAST("logged" AS VARCHAR), '^\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\s*$') THEN TIMEZONE('UTC', TRY_CAST(REGEXP_REPLACE(CAST("logged" AS VARCHAR), '\s+$', '') AS TIMESTAMP)) END < CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ) OR CAST("flight" AS VARCHAR) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN REGEXP_MATCHES(CAST("amount_text" AS VARCHAR), '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(CAST("amount_text" AS VARCHAR) AS DOUBLE) WHEN REGEXP_MATCHES(CAST("amount_text" AS VARCHAR), '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(CAST("amount_text" AS VARCHAR), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(CAST("amount_text" AS VARCHAR), '[^0-9.]', '', 'g') AS DOUBLE) END, CASE WHEN LOWER(TRIM(CAST("amount_text" AS VARCHAR))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CAST("amount_text" AS VARCHAR))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) = 5 AND (LOWER(TRIM(CAST("amount_text" AS VARCHAR))) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '\n', '-') OR REGEXP_MATCHES(CAST("amount_text" AS VARCHAR), '^[\s\S]*[0-9][\s\S]*$'))) OR CASE WHEN REGEXP_MATCHES(CAST("date_text" AS VARCHAR), '^\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\s*$') THEN TRY_CAST(REGEXP_REPLACE(CAST("date_text" AS VARCHAR), ' ([-+])|\s+$', '\1', 'g') AS TIMESTAMPTZ) WHEN REGEXP_MATCHES(CAST("date_text" AS VARCHAR), '^\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\s*$') THEN TIMEZONE('UTC', TRY_CAST(REGEXP_REPLACE(CAST("date_text" AS VARCHAR), '\s+$', '') AS TIMESTAMP)) END >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN REGEXP_MATCHES(CAST("date_text" AS VARCHAR), '^\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\s*$') THEN TRY_CAST(REGEXP_REPLACE(CAST("date_text" AS VARCHAR), ' ([-+])|\s+$', '\1', 'g') AS TIMESTAMPTZ) WHEN REGEXP_MATCHES(CAST("date_text" AS VARCHAR), '^\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\s*$') THEN TIMEZONE('UTC', TRY_CAST(REGEXP_REPLACE(CAST("date_text" AS VARCHAR), '\s+$', '') AS TIMESTAMP)) + TO_HOURS(-1) END < CAST('2024-01-30 23:00:00+00:00' AS TIMESTAMPTZ))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for DuckDB

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
((CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END LIKE 'N1%' OR CASE TYPEOF("tail") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("tail", 1) END LIKE 'N2%') IS TRUE AND GREATEST("dep_delay", "arr_delay") > CASE WHEN COALESCE("a", "b") IS NOT NULL THEN CAST(0 AS BIGINT) + COALESCE("a", 0) + COALESCE("b", 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
(JSON_EXTRACT_STRING(JSON_EXTRACT(JSON_EXTRACT(TO_JSON("payload"), '/author'), '/name'), '$') = 'Ann' AND NULLIF(JSON_TYPE(JSON_EXTRACT(TO_JSON("tags"), '/0')), 'NULL') IS NOT NULL AND JSON_EXTRACT_STRING(JSON_EXTRACT(TO_JSON("tags"), '$[#-1]'), '$') = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
(COALESCE(LEN(LIST_FILTER(LIST_CONCAT(JSON_EXTRACT(TO_JSON("items"), '$[*]'), JSON_EXTRACT(TO_JSON("items"), '$.*')), lambda e1: LIST_TRANSFORM([JSON_EXTRACT_STRING(JSON_EXTRACT(e1, '/price'), '$')], lambda e2: COALESCE(CASE WHEN REGEXP_MATCHES(e2, '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(e2 AS DOUBLE) WHEN REGEXP_MATCHES(e2, '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(e2, '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(e2, '[^0-9.]', '', 'g') AS DOUBLE) END, CASE WHEN LOWER(TRIM(e2)) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(e2)) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END))[1] > 100)) > 0, FALSE) OR (NOT (NULLIF(JSON_TYPE(TO_JSON("tags")), 'NULL') IS NULL) AND NOT COALESCE(LEN(LIST_FILTER(LIST_CONCAT(JSON_EXTRACT(TO_JSON("tags"), '$[*]'), JSON_EXTRACT(TO_JSON("tags"), '$.*')), lambda e3: (JSON_EXTRACT_STRING(e3, '$') LIKE 'a%') IS NOT TRUE)) > 0, FALSE)) OR COALESCE(LIST_SUM(LIST_TRANSFORM(LIST_CONCAT(JSON_EXTRACT(TO_JSON("items"), '$[*]'), JSON_EXTRACT(TO_JSON("items"), '$.*')), lambda e4: CASE WHEN CASE WHEN LOWER(TRIM(JSON_EXTRACT_STRING(JSON_EXTRACT(e4, '/gift'), '$'))) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(JSON_EXTRACT_STRING(JSON_EXTRACT(e4, '/gift'), '$'))) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END)), 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT (COALESCE(LEN(LIST_FILTER(JSON_EXTRACT(TO_JSON("tags"), '$[*]'), lambda e1: JSON_EXTRACT_STRING(e1, '$') = 'red')) > 0, FALSE) OR (NULLIF(JSON_TYPE(TO_JSON("tags")), 'NULL') IS NULL AND CAST(NULL AS BOOLEAN))) OR CASE JSON_TYPE(TO_JSON("colors")) WHEN 'ARRAY' THEN CAST(JSON_ARRAY_LENGTH(TO_JSON("colors")) AS BIGINT) END = 0 OR COALESCE(LEN(LIST_FILTER(JSON_EXTRACT(TO_JSON("colors"), '$[*]'), lambda e2: JSON_EXTRACT_STRING(e2, '$') = 'red')) > 0, FALSE))

-- sum(items[*].price) > max(bids) - min(bids)
(LIST_SUM(LIST_TRANSFORM(LIST_CONCAT(JSON_EXTRACT(TO_JSON("items"), '$[*]'), JSON_EXTRACT(TO_JSON("items"), '$.*')), lambda e1: LIST_TRANSFORM([JSON_EXTRACT_STRING(JSON_EXTRACT(e1, '/price'), '$')], lambda e2: CASE WHEN REGEXP_MATCHES(e2, '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(e2 AS DOUBLE) WHEN REGEXP_MATCHES(e2, '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(e2, '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(e2, '[^0-9.]', '', 'g') AS DOUBLE) END)[1])) > COALESCE((LIST_TRANSFORM([LIST_MAX(LIST_TRANSFORM(LIST_CONCAT(JSON_EXTRACT(TO_JSON("bids"), '$[*]'), JSON_EXTRACT(TO_JSON("bids"), '$.*')), lambda e3: CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e3, '$'), '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(JSON_EXTRACT_STRING(e3, '$') AS DOUBLE) WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e3, '$'), '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e3, '$'), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(JSON_EXTRACT_STRING(e3, '$'), '[^0-9.]', '', 'g') AS DOUBLE) END))], lambda e5: CASE WHEN ABS(e5) < 1e9 AND ROUND(e5 * 1e6, 0) / 1e6 = e5 THEN ROUND(e5 * 1e6, 0) END)[1] - LIST_TRANSFORM([LIST_MIN(LIST_TRANSFORM(LIST_CONCAT(JSON_EXTRACT(TO_JSON("bids"), '$[*]'), JSON_EXTRACT(TO_JSON("bids"), '$.*')), lambda e4: CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e4, '$'), '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(JSON_EXTRACT_STRING(e4, '$') AS DOUBLE) WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e4, '$'), '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e4, '$'), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(JSON_EXTRACT_STRING(e4, '$'), '[^0-9.]', '', 'g') AS DOUBLE) END))], lambda e6: CASE WHEN ABS(e6) < 1e9 AND ROUND(e6 * 1e6, 0) / 1e6 = e6 THEN ROUND(e6 * 1e6, 0) END)[1]) / 1e6, CAST(1 AS BIGINT) * LIST_MAX(LIST_TRANSFORM(LIST_CONCAT(JSON_EXTRACT(TO_JSON("bids"), '$[*]'), JSON_EXTRACT(TO_JSON("bids"), '$.*')), lambda e3: CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e3, '$'), '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(JSON_EXTRACT_STRING(e3, '$') AS DOUBLE) WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e3, '$'), '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e3, '$'), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(JSON_EXTRACT_STRING(e3, '$'), '[^0-9.]', '', 'g') AS DOUBLE) END)) - LIST_MIN(LIST_TRANSFORM(LIST_CONCAT(JSON_EXTRACT(TO_JSON("bids"), '$[*]'), JSON_EXTRACT(TO_JSON("bids"), '$.*')), lambda e4: CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e4, '$'), '^\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\s*$') THEN TRY_CAST(JSON_EXTRACT_STRING(e4, '$') AS DOUBLE) WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e4, '$'), '^\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\s*$') THEN CASE WHEN REGEXP_MATCHES(JSON_EXTRACT_STRING(e4, '$'), '^[^-(]*$') THEN 1 ELSE -1 END * TRY_CAST(REGEXP_REPLACE(JSON_EXTRACT_STRING(e4, '$'), '[^0-9.]', '', 'g') AS DOUBLE) END))))

-- 'b' in split(codes, ';')
(COALESCE(LEN(LIST_FILTER(JSON_EXTRACT(TO_JSON(STRING_SPLIT(CASE TYPEOF("codes") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("codes", 1) END, ';')), '$[*]'), lambda e1: JSON_EXTRACT_STRING(e1, '$') = 'b')) > 0, FALSE))

-- exists(json(body).user) and json(body).tags contains 'a'
(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/user') IS NOT NULL AND CASE WHEN JSON_TYPE(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/tags')) = 'ARRAY' THEN COALESCE(LEN(LIST_FILTER(JSON_EXTRACT(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/tags'), '$[*]'), lambda e1: JSON_EXTRACT_STRING(e1, '$') = 'a')) > 0, FALSE) WHEN JSON_TYPE(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/tags')) = 'OBJECT' THEN JSON_EXTRACT(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/tags'), '/a') IS NOT NULL OR (NULLIF(JSON_TYPE(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/tags')), 'NULL') IS NULL AND CAST(NULL AS BOOLEAN)) ELSE JSON_EXTRACT_STRING(JSON_EXTRACT(TRY_CAST(CAST("body" AS VARCHAR) AS JSON), '/tags'), '$') LIKE '%a%' END)

-- 'app' in keys(labels)
(COALESCE(LEN(LIST_FILTER(JSON_EXTRACT(TO_JSON(CASE JSON_TYPE(TO_JSON("labels")) WHEN 'OBJECT' THEN JSON_KEYS(TO_JSON("labels")) END), '$[*]'), lambda e1: JSON_EXTRACT_STRING(e1, '$') = 'app')) > 0, FALSE))

-- extract(message, 'code=(\d+)') = '42'
(CASE WHEN REGEXP_MATCHES(CASE TYPEOF("message") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("message", 1) END, 'code=([0-9]+)') THEN REGEXP_EXTRACT(CASE TYPEOF("message") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("message", 1) END, 'code=([0-9]+)', 1) END = '42')

-- bit_and(flags, 4) = 4
((CASE WHEN "flags" = FLOOR("flags") THEN CAST("flags" AS BIGINT) END & CAST(4 AS BIGINT)) = 4)

-- bucket(user_id, 100) < 5
(((CAST('0x' || SUBSTR(SHA256(CAST("user_id" AS VARCHAR)), 1, 8) AS BIGINT) * 96 + CAST('0x' || SUBSTR(SHA256(CAST("user_id" AS VARCHAR)), 9, 8) AS BIGINT)) % 100) < 5)

-- version(release) >= '1.10.0'
(CASE WHEN REGEXP_MATCHES(CAST("release" AS VARCHAR), '^[\x{9}-\x{a}\x{c}-\x{d} ]*[Vv]{0,1}[0-9]+(\.[0-9]+)*(-[\-0-9A-Za-z]+(\.[\-0-9A-Za-z]+)*){0,1}(\+[\-0-9A-Za-z]+(\.[\-0-9A-Za-z]+)*){0,1}[\x{9}-\x{a}\x{c}-\x{d} ]*$') THEN REGEXP_MATCHES(CAST("release" AS VARCHAR), '^[\x{9}-\x{a}\x{c}-\x{d} ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1\.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(\.0+)*\.0*[1-9]))|0*1\.0*10(\.0+)*(\+|[\x{9}-\x{a}\x{c}-\x{d} ]*$))') END)

-- time(sent) < '16:00'
((EPOCH_US(TIMEZONE('UTC', TIMEZONE('UTC', CASE WHEN TYPEOF("sent") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("sent" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("sent" AS TIMESTAMP)) END))) - EPOCH_US(TIMEZONE('UTC', CAST(CAST(TIMEZONE('UTC', CASE WHEN TYPEOF("sent") = 'TIMESTAMP WITH TIME ZONE' THEN CAST("sent" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("sent" AS TIMESTAMP)) END) AS DATE) AS TIMESTAMP)))) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
("total" > CASE WHEN "tier" = 'gold' AND CAST("tier" AS VARCHAR) = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN REGEXP_MATCHES(CASE TYPEOF("month") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("month", 1) END, '^[0-9][0-9][0-9][0-9][\s\S]*$') THEN CASE TYPEOF("month") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("month", 1) END < '2024-04' END)

-- level >= 'WARN'
(LIST_TRANSFORM([CASE TYPEOF("level") WHEN 'JSON' THEN ERROR('this column is JSON: give its type') ELSE SUBSTR("level", 1) END], lambda e1: CASE WHEN LOWER(TRIM(e1)) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(e1)) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END)[1])

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST("cost" AS VARCHAR) = '$980' OR (LTRIM(RTRIM(REPLACE(CAST("cost" AS VARCHAR), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(CAST("cost" AS VARCHAR), '$', ''))) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST("cost" AS VARCHAR), '$', ''))), '0', '') = '98.')) IS TRUE OR CAST("amount_text" AS VARCHAR) = '12A' OR ((CAST("amount_text" AS VARCHAR) LIKE '%A' OR CAST("amount_text" AS VARCHAR) LIKE 'A %') AND (LTRIM(RTRIM(REPLACE(CAST("amount_text" AS VARCHAR), 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE(CAST("amount_text" AS VARCHAR), 'A', ''))) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST("amount_text" AS VARCHAR), 'A', ''))), '0', '') = '12.'))) IS TRUE OR CAST("amount_text" AS VARCHAR) = '1,200.5 kg' OR ((CAST("amount_text" AS VARCHAR) LIKE '%kg' OR CAST("amount_text" AS VARCHAR) LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE(CAST("amount_text" AS VARCHAR), 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE(CAST("amount_text" AS VARCHAR), 'kg', ''))), ',', '') LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(CAST("amount_text" AS VARCHAR), 'kg', ''))), ',', ''), '0', '') = '12.5'))) IS TRUE)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for DuckDB: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for DuckDB: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK JFK 60.5 -10]
(("origin" = $3 AND CAST("origin" AS VARCHAR) = $4 AND ("dep_delay" > CAST($5 AS DECIMAL(3, 1)) OR NOT ("arr_delay" <= CAST($6 AS BIGINT)))) IS NOT TRUE)
