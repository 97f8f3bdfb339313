-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
("origin" = 'JFK' AND TO_VARBYTE(COLLATE(CAST("origin" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('JFK', 'utf8') AND ("dep_delay" > 60.5 OR NOT ("arr_delay" <= -10)))

-- distance not between 100 and 9007199254740993
("distance" NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(NOT ("name" = 'O''Brien\\' AND TO_VARBYTE(COLLATE(CAST("name" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('O''Brien\\', 'utf8')) AND "Cost ""$"" [net]" >= 0.000000001)

-- note = "line\nbreak ${x}"
("note" = ('line' || FROM_VARBYTE(FROM_HEX('0a'), 'utf8') || 'break ${x}') AND TO_VARBYTE(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE(('line' || FROM_VARBYTE(FROM_HEX('0a'), 'utf8') || 'break ${x}'), 'utf8'))

-- arr_delay > dep_delay
("arr_delay" > "dep_delay")

-- cancelled and diverted = false
("cancelled" AND "diverted" = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(NOT ("carrier" IN ('AA', 'UA ') AND TO_VARBYTE(COLLATE(CAST("carrier" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') IN (TO_VARBYTE('AA', 'utf8'), TO_VARBYTE('UA ', 'utf8'))) OR "month" = 1 OR "month" = 2.5 OR "month" = "day" + CAST(1 AS BIGINT))

-- tail is null or tail is not blank or note is null or blank
("tail" IS NULL OR NOT ("tail" = '' AND TO_VARBYTE(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('', 'utf8')) OR "note" IS NULL OR ("note" = '' AND TO_VARBYTE(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('', 'utf8')))

-- (dep_delay > 0) is not true and gate is distinct from 5
(CASE WHEN "dep_delay" > 0 THEN 1 ELSE 0 END = 0 AND CASE WHEN "gate" = 5 THEN 1 ELSE 0 END = 0)

-- origin = dest
-- refused: the SQL for origin = dest depends on what its sides hold

-- name >= 'M'
(TO_VARBYTE(COLLATE(CAST("name" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') >= TO_VARBYTE('M', 'utf8'))

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive') LIKE '%50!%!_[off]%' ESCAPE '!' AND COLLATE(CAST("path" AS VARCHAR(65535)), 'case_sensitive') LIKE 'C:\\%' ESCAPE '!' AND COLLATE(CAST("path" AS VARCHAR(65535)), 'case_sensitive') NOT LIKE '%!!' ESCAPE '!')

-- note contains origin or note starts with dest or note ends with dest
(STRPOS(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive'), COLLATE(CAST("origin" AS VARCHAR(65535)), 'case_sensitive')) > 0 OR STRPOS(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive'), COLLATE(CAST("dest" AS VARCHAR(65535)), 'case_sensitive')) = 1 OR STRPOS(REVERSE(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive')), REVERSE(COLLATE(CAST("dest" AS VARCHAR(65535)), 'case_sensitive'))) = 1)

-- name like 'Mc%' or name ilike '%sé%'
(COLLATE(CAST("name" AS VARCHAR(65535)), 'case_sensitive') LIKE 'Mc%' OR TRANSLATE(COLLATE(CAST("name" AS VARCHAR(65535)), 'case_sensitive'), 'SÉſ', 'sés') LIKE '%sé%')

-- tail like 'N___AA' or tail glob 'N?'
(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive') LIKE 'N___AA' OR COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive') LIKE 'N_')

-- name like mask
-- refused: name like mask cannot be written for Redshift: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
(REGEXP_INSTR(COLLATE(CAST("file" AS VARCHAR(65535)), 'case_sensitive'), '\\A[\\s\\S]*-[0-9]\\.(csv|tsv)\\z', 1, 1, 0, 'p') > 0)

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
(REGEXP_INSTR(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive'), '\\AN[0-9]+(AA|UA)\\z', 1, 1, 0, 'p') > 0 OR REGEXP_INSTR(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive'), '[Gg][Aa][Tt][Ee][\\x{9}-\\x{a}\\x{c}-\\x{d} ][0-9]{1,2}[^\\x{a}]\\z', 1, 1, 0, 'p') > 0)

-- note matches '(?m)^\bgate'
(REGEXP_INSTR(COLLATE(CAST("note" AS VARCHAR(65535)), 'case_sensitive'), ('(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || ':\\A|(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || '<=\\n))(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || ':(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || '<=[0-9A-Za-z_])(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || '![0-9A-Za-z_])|(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || '<![0-9A-Za-z_])(' || FROM_VARBYTE(FROM_HEX('3f'), 'utf8') || '=[0-9A-Za-z_]))gate'), 1, 1, 0, 'p') > 0)

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(COALESCE((CASE WHEN ABS(CAST(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay" AS FLOAT8)) < 1e9 AND ROUND(CAST(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay" AS FLOAT8) * 1e6, 0) / 1e6 = CAST(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay" AS FLOAT8) THEN ROUND(CAST(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay" AS FLOAT8) * 1e6, 0) END * 1e6 / CASE WHEN ABS(CAST(NULLIF("air_time", 0) AS FLOAT8)) < 1e9 AND ROUND(CAST(NULLIF("air_time", 0) AS FLOAT8) * 1e6, 0) / 1e6 = CAST(NULLIF("air_time", 0) AS FLOAT8) THEN ROUND(CAST(NULLIF("air_time", 0) AS FLOAT8) * 1e6, 0) END) * CAST(100000 AS FLOAT8) / 1e12, CAST(CAST(1 AS BIGINT) * "arr_delay" - "dep_delay" AS FLOAT8) / NULLIF("air_time", 0) * 0.1) > CAST(-1 AS BIGINT) * "distance" + 1)

-- price * 1.1 != total
("price" * 1.1 <> "total")

-- flight % 2 = 1
(((CAST(1 AS BIGINT) * "flight") % (CAST(1 AS BIGINT) * 2)) = 1)

-- price % 0.5 = 0
(((CAST(1 AS BIGINT) * "price") % 0.5) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(CAST(1 AS BIGINT) * "dep_delay") > CAST(1 AS BIGINT) * FLOOR("x") + CEIL("y") + (TRUNC("z" * 2.0) - TRUNC("z")))

-- round(price, 2) = 1.01
-- refused: round(price, 2) cannot be written for Redshift: it cannot round the decimal digits of a number to those places

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
((CAST("departed" AS VARCHAR) ~ ':.*[-+]' AND "departed" >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ) AND "departed" <= CAST('2024-02-01 07:30:00+00:00' AS TIMESTAMPTZ)) OR (NOT (CAST("departed" AS VARCHAR) ~ ':.*[-+]') AND "departed" >= CAST('2024-01-31 00:00:00' AS TIMESTAMP) AND "departed" <= CAST('2024-02-01 07:30:00' AS TIMESTAMP)))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
(DATEDIFF(MICROSECOND, TIMEZONE('UTC', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END), TIMEZONE('UTC', CASE WHEN CAST("arrived" AS VARCHAR) ~ ':.*[-+]' THEN CAST("arrived" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("arrived" AS TIMESTAMP)) END)) > 5400000000 OR (CAST("departed" AS VARCHAR) ~ ':.*[-+]' AND "departed" > TIMEZONE('UTC', DATEADD(HOUR, -168, TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ))))) OR (NOT (CAST("departed" AS VARCHAR) ~ ':.*[-+]') AND "departed" > TIMEZONE('UTC', TIMEZONE('UTC', DATEADD(HOUR, -168, TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ)))))) OR TIMEZONE('UTC', DATEADD(HOUR, 24, TIMEZONE('UTC', CASE WHEN CAST("due" AS VARCHAR) ~ ':.*[-+]' THEN CAST("due" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("due" AS TIMESTAMP)) END))) < TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ)))))

-- departed = 2024-01-31
((CAST("departed" AS VARCHAR) ~ ':.*[-+]' AND "departed" >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ) AND "departed" < CAST('2024-02-01 00:00:00+00:00' AS TIMESTAMPTZ)) OR (NOT (CAST("departed" AS VARCHAR) ~ ':.*[-+]') AND "departed" >= CAST('2024-01-31 00:00:00' AS TIMESTAMP) AND "departed" < CAST('2024-02-01 00:00:00' AS TIMESTAMP)))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
(((CAST("departed" AS VARCHAR) ~ ':.*[-+]' AND "departed" >= CAST('2024-01-01 00:00:00+00:00' AS TIMESTAMPTZ) AND "departed" < CAST('2025-01-01 00:00:00+00:00' AS TIMESTAMPTZ)) OR (NOT (CAST("departed" AS VARCHAR) ~ ':.*[-+]') AND "departed" >= CAST('2024-01-01 00:00:00' AS TIMESTAMP) AND "departed" < CAST('2025-01-01 00:00:00' AS TIMESTAMP))) AND ((EXTRACT(DOW FROM TIMEZONE('UTC', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)) + 6) % 7 + 1) = 7 AND ((CAST("departed" AS VARCHAR) ~ ':.*[-+]' AND "departed" >= CAST('2024-03-17 00:00:00+00:00' AS TIMESTAMPTZ) AND "departed" < CAST('2024-03-18 00:00:00+00:00' AS TIMESTAMPTZ)) OR (NOT (CAST("departed" AS VARCHAR) ~ ':.*[-+]') AND "departed" >= CAST('2024-03-17 00:00:00' AS TIMESTAMP) AND "departed" < CAST('2024-03-18 00:00:00' AS TIMESTAMP))))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
((CAST("departed" AS VARCHAR) ~ ':.*[-+]' AND "departed" >= TIMEZONE('UTC', DATEADD(HOUR, 24, TIMEZONE('UTC', TIMEZONE('UTC', DATEADD(HOUR, -168, TIMEZONE('UTC', TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ))))))))))) OR (NOT (CAST("departed" AS VARCHAR) ~ ':.*[-+]') AND "departed" >= TIMEZONE('UTC', TIMEZONE('UTC', DATEADD(HOUR, 24, TIMEZONE('UTC', TIMEZONE('UTC', DATEADD(HOUR, -168, TIMEZONE('UTC', TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ)))))))))))) OR TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END))) < TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CASE WHEN CAST("arrived" AS VARCHAR) ~ ':.*[-+]' THEN CAST("arrived" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("arrived" AS TIMESTAMP)) END))))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
(("born" >= CAST('1990-01-01' AS DATE) AND "born" <= CAST('1999-12-31' AS DATE)) OR "born" = CAST(TIMEZONE('UTC', TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ))))) AS DATE) OR TIMEZONE('UTC', DATEADD(HOUR, 24, TIMEZONE('UTC', TIMEZONE('UTC', CAST("born" AS TIMESTAMP))))) > CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)

-- from_unix(created) > from_unix_ms(updated)
(TIMEZONE('UTC', DATEADD(MICROSECOND, CAST(ROUND("created" * CAST(1000000 AS BIGINT)) AS BIGINT), TIMEZONE('UTC', CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMPTZ)))) > TIMEZONE('UTC', DATEADD(MICROSECOND, CAST(ROUND("updated" * CAST(1000 AS BIGINT)) AS BIGINT), TIMEZONE('UTC', CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMPTZ)))))

-- from_unix_us(created) > departed
(TIMEZONE('UTC', DATEADD(MICROSECOND, CAST(ROUND("created" * CAST(1 AS BIGINT)) AS BIGINT), TIMEZONE('UTC', CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMPTZ)))) > CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END)

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for Redshift

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for Redshift

-- date_trunc('month', departed) = 2024-02-01
(TIMEZONE('UTC', DATE_TRUNC('month', TIMEZONE('UTC', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END))) >= CAST('2024-02-01 00:00:00+00:00' AS TIMESTAMPTZ) AND TIMEZONE('UTC', DATE_TRUNC('month', TIMEZONE('UTC', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END))) < CAST('2024-02-02 00:00:00+00:00' AS TIMESTAMPTZ))

-- departed + interval '1 month' > 2024-02-29 08:00
(TIMEZONE('UTC', DATEADD(MONTH, 1, TIMEZONE('UTC', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("departed" AS TIMESTAMP)) END))) > CAST('2024-02-29 08:00:00+00:00' AS TIMESTAMPTZ))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
(EXTRACT(HOUR FROM TIMEZONE('Europe/Oslo', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('Europe/Oslo', CAST("departed" AS TIMESTAMP)) END)) < 6 AND TIMEZONE('Europe/Oslo', DATEADD(DAY, 1, TIMEZONE('Europe/Oslo', TIMEZONE('Europe/Oslo', DATE_TRUNC('day', TIMEZONE('Europe/Oslo', CASE WHEN CAST("departed" AS VARCHAR) ~ ':.*[-+]' THEN CAST("departed" AS TIMESTAMPTZ) ELSE TIMEZONE('Europe/Oslo', CAST("departed" AS TIMESTAMP)) END)))))) = CAST('2024-03-30 23:00:00+00:00' AS TIMESTAMPTZ))

-- elapsed > 5m or opens >= '9:00'
(DATEDIFF(MICROSECOND, TIME '00:00:00', "elapsed") > 300000000 OR DATEDIFF(MICROSECOND, TIME '00:00:00', "opens") >= 32400000000)

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(TO_VARBYTE(TRANSLATE(COLLATE(CAST("mode" AS VARCHAR(65535)), 'case_sensitive'), 'AEIRSİ', 'aeirsi'), 'utf8') IN (TO_VARBYTE('air', 'utf8'), TO_VARBYTE('sea', 'utf8')) OR TO_VARBYTE(TRANSLATE(COLLATE(CAST("mode" AS VARCHAR(65535)), 'case_sensitive'), 'ailrı', 'AILRI'), 'utf8') = TO_VARBYTE('RAIL', 'utf8'))

-- lower(origin) = lower(dest)
-- refused: lower(dest) cannot be written for Redshift: it changes the case of some letters in its own way

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for Redshift: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
-- refused: capitalize(name) cannot be written for Redshift

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LEN(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive')) > 5 OR TO_VARBYTE(COALESCE(COLLATE(CAST("carrier" AS VARCHAR(65535)), 'case_sensitive'), '') || '-' || COALESCE(COLLATE(CAST("flight" AS VARCHAR(65535)), 'case_sensitive'), ''), 'utf8') = TO_VARBYTE('AA-1', 'utf8') OR TO_VARBYTE(SUBSTRING(REPLACE(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive'), '-', ''), 2, 3), 'utf8') = TO_VARBYTE('123', 'utf8'))

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(TO_VARBYTE(SUBSTRING(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive'), 1, 2), 'utf8') = TO_VARBYTE('N1', 'utf8') OR TO_VARBYTE(RIGHT(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive'), 2), 'utf8') = TO_VARBYTE('AA', 'utf8'))

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for Redshift

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST("created", "updated") > 5 OR LEAST("created", 0) < -5)

-- trim(name) = 'Ann'
(TO_VARBYTE(BTRIM(COLLATE(CAST("name" AS VARCHAR(65535)), 'case_sensitive'), FROM_VARBYTE(FROM_HEX('20090a0b0c0dc285c2a0e19a80e28080e28081e28082e28083e28084e28085e28086e28087e28088e28089e2808ae280a8e280a9e280afe2819fe38080'), 'utf8')), 'utf8') = TO_VARBYTE('Ann', 'utf8'))

-- hex(tail) = '4e31'
(TO_VARBYTE(FROM_VARBYTE(TO_VARBYTE(COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive'), 'utf8'), 'hex'), 'utf8') = TO_VARBYTE('4e31', 'utf8'))

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE("dep_delay", 0) > COALESCE(CASE WHEN ABS(CAST("distance" AS FLOAT8)) < 1e9 AND ROUND(CAST("distance" AS FLOAT8) * 1e6, 0) / 1e6 = CAST("distance" AS FLOAT8) THEN ROUND(CAST("distance" AS FLOAT8) * 1e6, 0) END / CASE WHEN ABS(CAST(NULLIF("air_time", 0) AS FLOAT8)) < 1e9 AND ROUND(CAST(NULLIF("air_time", 0) AS FLOAT8) * 1e6, 0) / 1e6 = CAST(NULLIF("air_time", 0) AS FLOAT8) THEN ROUND(CAST(NULLIF("air_time", 0) AS FLOAT8) * 1e6, 0) END, CAST("distance" AS FLOAT8) / NULLIF("air_time", 0)))

-- origin = given('JFK')
("origin" = 'JFK' AND TO_VARBYTE(COLLATE(CAST("origin" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('JFK', 'utf8'))

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%\\s*$', 1, 1, 0, 'p') > 0 THEN CASE WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^[^-(]*$', 1, 1, 0, 'p') > 0 THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '[^0-9.]', '') || 'e-2') AS FLOAT8) WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})\\s*$', 1, 1, 0, 'p') > 0 THEN CASE WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^[^-(]*$', 1, 1, 0, 'p') > 0 THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '[^0-9.]', '')) AS FLOAT8) ELSE CASE WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 1, 1, 0, 'p') > 0 THEN TRY_CAST(TRIM(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive')) AS FLOAT8) WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 1, 1, 0, 'p') > 0 THEN CASE WHEN REGEXP_INSTR(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '^[^-(]*$', 1, 1, 0, 'p') > 0 THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'), '[^0-9.]', '')) AS FLOAT8) END END, CASE WHEN LOWER(TRIM(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS FLOAT8) WHEN LOWER(TRIM(COLLATE(CAST("zip" AS VARCHAR(65535)), 'case_sensitive'))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS FLOAT8) END) > 4000 OR CASE WHEN REGEXP_INSTR(COLLATE(CAST("logged" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$', 1, 1, 0, 'p') > 0 THEN TRY_CAST(COLLATE(CAST("logged" AS VARCHAR(65535)), 'case_sensitive') AS TIMESTAMPTZ) WHEN REGEXP_INSTR(COLLATE(CAST("logged" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$', 1, 1, 0, 'p') > 0 THEN TIMEZONE('UTC', TRY_CAST(COLLATE(CAST("logged" AS VARCHAR(65535)), 'case_sensitive') AS TIMESTAMP)) END < CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ) OR TO_VARBYTE(COLLATE(CAST("flight" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('1', 'utf8'))

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN REGEXP_INSTR(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 1, 1, 0, 'p') > 0 THEN TRY_CAST(TRIM(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive')) AS FLOAT8) WHEN REGEXP_INSTR(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 1, 1, 0, 'p') > 0 THEN CASE WHEN REGEXP_INSTR(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), '^[^-(]*$', 1, 1, 0, 'p') > 0 THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), '[^0-9.]', '')) AS FLOAT8) END, CASE WHEN LOWER(TRIM(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS FLOAT8) WHEN LOWER(TRIM(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS FLOAT8) END) = 5 AND (LOWER(TRIM(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'))) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '\\n', '-') OR REGEXP_INSTR(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), '\\A[\\s\\S]*[0-9][\\s\\S]*\\z', 1, 1, 0, 'p') > 0)) OR CASE WHEN REGEXP_INSTR(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$', 1, 1, 0, 'p') > 0 THEN TRY_CAST(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive') AS TIMESTAMPTZ) WHEN REGEXP_INSTR(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$', 1, 1, 0, 'p') > 0 THEN TIMEZONE('UTC', TRY_CAST(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive') AS TIMESTAMP)) END >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMPTZ))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN REGEXP_INSTR(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$', 1, 1, 0, 'p') > 0 THEN TRY_CAST(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive') AS TIMESTAMPTZ) WHEN REGEXP_INSTR(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive'), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$', 1, 1, 0, 'p') > 0 THEN TIMEZONE('UTC', DATEADD(HOUR, -1, TIMEZONE('UTC', TIMEZONE('UTC', TRY_CAST(COLLATE(CAST("date_text" AS VARCHAR(65535)), 'case_sensitive') AS TIMESTAMP))))) END < CAST('2024-01-30 23:00:00+00:00' AS TIMESTAMPTZ))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for Redshift

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
(CASE WHEN COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive') LIKE 'N1%' OR COLLATE(CAST("tail" AS VARCHAR(65535)), 'case_sensitive') LIKE 'N2%' THEN 1 ELSE 0 END = 1 AND GREATEST("dep_delay", "arr_delay") > CASE WHEN COALESCE("a", "b") IS NOT NULL THEN CAST(0 AS BIGINT) + COALESCE("a", 0) + COALESCE("b", 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
-- refused: payload.author cannot be written for Redshift: rowsift does not reach into its lists and objects

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
-- refused: items cannot be written for Redshift: rowsift does not reach into its lists and objects

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
-- refused: tags cannot be written for Redshift: rowsift does not reach into its lists and objects

-- sum(items[*].price) > max(bids) - min(bids)
-- refused: items cannot be written for Redshift: rowsift does not reach into its lists and objects

-- 'b' in split(codes, ';')
-- refused: split(codes, ';') cannot be written for Redshift

-- exists(json(body).user) and json(body).tags contains 'a'
-- refused: json(body) cannot be written for Redshift: rowsift does not reach into its JSON

-- 'app' in keys(labels)
-- refused: keys(labels) cannot be written for Redshift: rowsift does not reach into its lists and objects

-- extract(message, 'code=(\d+)') = '42'
-- refused: extract(message, 'code=(\d+)') cannot be written for Redshift

-- bit_and(flags, 4) = 4
((CASE WHEN "flags" = FLOOR("flags") THEN CAST("flags" AS BIGINT) END & CAST(4 AS BIGINT)) = 4)

-- bucket(user_id, 100) < 5
(((STRTOL(SUBSTRING(SHA2(COLLATE(CAST("user_id" AS VARCHAR(65535)), 'case_sensitive'), 256), 1, 8), 16) * 96 + STRTOL(SUBSTRING(SHA2(COLLATE(CAST("user_id" AS VARCHAR(65535)), 'case_sensitive'), 256), 9, 8), 16)) % 100) < 5)

-- version(release) >= '1.10.0'
(CASE WHEN REGEXP_INSTR(COLLATE(CAST("release" AS VARCHAR(65535)), 'case_sensitive'), '\\A[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*[Vv]{0,1}[0-9]+(\\.[0-9]+)*(-[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}(\\+[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*\\z', 1, 1, 0, 'p') > 0 THEN REGEXP_INSTR(COLLATE(CAST("release" AS VARCHAR(65535)), 'case_sensitive'), '\\A[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1\\.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(\\.0+)*\\.0*[1-9]))|0*1\\.0*10(\\.0+)*(\\+|[\\x{9}-\\x{a}\\x{c}-\\x{d} ]*\\z))', 1, 1, 0, 'p') > 0 END)

-- time(sent) < '16:00'
(DATEDIFF(MICROSECOND, TIMEZONE('UTC', TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CASE WHEN CAST("sent" AS VARCHAR) ~ ':.*[-+]' THEN CAST("sent" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("sent" AS TIMESTAMP)) END)))), TIMEZONE('UTC', TIMEZONE('UTC', TIMEZONE('UTC', CASE WHEN CAST("sent" AS VARCHAR) ~ ':.*[-+]' THEN CAST("sent" AS TIMESTAMPTZ) ELSE TIMEZONE('UTC', CAST("sent" AS TIMESTAMP)) END)))) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
("total" > CASE WHEN "tier" = 'gold' AND TO_VARBYTE(COLLATE(CAST("tier" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('gold', 'utf8') THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN REGEXP_INSTR(COLLATE(CAST("month" AS VARCHAR(65535)), 'case_sensitive'), '\\A[0-9][0-9][0-9][0-9][\\s\\S]*\\z', 1, 1, 0, 'p') > 0 THEN TO_VARBYTE(COLLATE(CAST("month" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') < TO_VARBYTE('2024-04', 'utf8') END)

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM(COLLATE(CAST("level" AS VARCHAR(65535)), 'case_sensitive'))) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(COLLATE(CAST("level" AS VARCHAR(65535)), 'case_sensitive'))) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(TO_VARBYTE(COLLATE(CAST("cost" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('$980', 'utf8') OR CASE WHEN LTRIM(RTRIM(REPLACE(COLLATE(CAST("cost" AS VARCHAR(65535)), 'case_sensitive'), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(COLLATE(CAST("cost" AS VARCHAR(65535)), 'case_sensitive'), '$', ''))) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(COLLATE(CAST("cost" AS VARCHAR(65535)), 'case_sensitive'), '$', ''))), '0', '') = '98.') THEN 1 ELSE 0 END = 1 OR ("amount_text" = '12A' AND TO_VARBYTE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('12A', 'utf8')) OR CASE WHEN (COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive') LIKE '%A' OR COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive') LIKE 'A %') AND (LTRIM(RTRIM(REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'A', ''))) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'A', ''))), '0', '') = '12.')) THEN 1 ELSE 0 END = 1 OR ("amount_text" = '1,200.5 kg' AND TO_VARBYTE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE('1,200.5 kg', 'utf8')) OR CASE WHEN (COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive') LIKE '%kg' OR COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive') LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'kg', ''))), ',', '') LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(COLLATE(CAST("amount_text" AS VARCHAR(65535)), 'case_sensitive'), 'kg', ''))), ',', ''), '0', '') = '12.5')) THEN 1 ELSE 0 END = 1)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for Redshift: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for Redshift: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK JFK 60.5 -10]
(CASE WHEN "origin" = $3 AND TO_VARBYTE(COLLATE(CAST("origin" AS VARCHAR(65535)), 'case_sensitive'), 'utf8') = TO_VARBYTE($4, 'utf8') AND ("dep_delay" > CAST($5 AS DECIMAL(3, 1)) OR NOT ("arr_delay" <= CAST($6 AS BIGINT))) THEN 1 ELSE 0 END = 0)
