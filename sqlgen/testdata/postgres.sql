-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
("origin" = 'JFK' AND CAST("origin" AS text) = 'JFK' AND ("dep_delay" > 60.5 OR NOT ("arr_delay" <= -10)))

-- distance not between 100 and 9007199254740993
("distance" NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(NOT ("name" = E'O''Brien\\' AND CAST("name" AS text) = E'O''Brien\\') AND "Cost ""$"" [net]" >= 0.000000001)

-- note = "line\nbreak ${x}"
("note" = E'line\u000abreak ${x}' AND CAST("note" AS text) = E'line\u000abreak ${x}')

-- arr_delay > dep_delay
("arr_delay" > "dep_delay")

-- cancelled and diverted = false
("cancelled" AND "diverted" = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(NOT ("carrier" IN ('AA', 'UA ') AND CAST("carrier" AS text) IN ('AA', 'UA ')) OR "month" = 1 OR "month" = 2.5 OR "month" = "day" + CAST(1 AS bigint))

-- tail is null or tail is not blank or note is null or blank
("tail" IS NULL OR NOT (CAST("tail" AS text) = '' OR TO_JSONB("tail") IN ('[]', '{}')) OR "note" IS NULL OR CAST("note" AS text) = '' OR TO_JSONB("note") IN ('[]', '{}'))

-- (dep_delay > 0) is not true and gate is distinct from 5
(("dep_delay" > 0) IS NOT TRUE AND ("gate" = 5) IS NOT TRUE)

-- origin = dest
("origin" = "dest")

-- name >= 'M'
((CASE WHEN TRUE THEN "name" ELSE TEXT '' END COLLATE "C") >= ('M' COLLATE "C"))

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(CASE WHEN TRUE THEN "note" ELSE TEXT '' END LIKE '%50!%!_[off]%' ESCAPE '!' AND CASE WHEN TRUE THEN "path" ELSE TEXT '' END LIKE E'C:\\%' ESCAPE '!' AND CASE WHEN TRUE THEN "path" ELSE TEXT '' END NOT LIKE '%!!' ESCAPE '!')

-- note contains origin or note starts with dest or note ends with dest
(STRPOS(CASE WHEN TRUE THEN "note" ELSE TEXT '' END, CASE WHEN TRUE THEN "origin" ELSE TEXT '' END) > 0 OR STARTS_WITH(CASE WHEN TRUE THEN "note" ELSE TEXT '' END, CASE WHEN TRUE THEN "dest" ELSE TEXT '' END) OR RIGHT(CASE WHEN TRUE THEN "note" ELSE TEXT '' END, LENGTH(CASE WHEN TRUE THEN "dest" ELSE TEXT '' END)) = CASE WHEN TRUE THEN "dest" ELSE TEXT '' END)

-- name like 'Mc%' or name ilike '%sé%'
(CASE WHEN TRUE THEN "name" ELSE TEXT '' END LIKE 'Mc%' OR TRANSLATE(CASE WHEN TRUE THEN "name" ELSE TEXT '' END, 'SÉſ', 'sés') LIKE '%sé%')

-- tail like 'N___AA' or tail glob 'N?'
(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END LIKE 'N___AA' OR CASE WHEN TRUE THEN "tail" ELSE TEXT '' END LIKE 'N_')

-- name like mask
(CASE WHEN TRUE THEN "name" ELSE TEXT '' END LIKE CASE WHEN TRUE THEN "mask" ELSE TEXT '' END)

-- file glob '*-[0-9].{csv,tsv}'
(CASE WHEN TRUE THEN "file" ELSE TEXT '' END ~ E'^.*-[0-9]\\.(csv|tsv)$')

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END ~ '^N[0-9]+(AA|UA)$' OR CASE WHEN TRUE THEN "note" ELSE TEXT '' END ~ E'[Gg][Aa][Tt][Ee][\\U00000009-\\U0000000a\\U0000000c-\\U0000000d ][0-9]{1,2}[^\\U0000000a]$')

-- note matches '(?m)^\bgate'
(CASE WHEN TRUE THEN "note" ELSE TEXT '' END ~ E'(\u003f:^|(\u003f<=\\n))(\u003f:(\u003f<=[0-9A-Za-z_])(\u003f![0-9A-Za-z_])|(\u003f<![0-9A-Za-z_])(\u003f=[0-9A-Za-z_]))gate')

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(CAST(CAST(CAST((CAST(1 AS bigint) * "arr_delay" - "dep_delay") * ROUND(1, 30) / NULLIF("air_time", 0) AS float8) AS text) AS numeric) * 0.1 > CAST(-1 AS bigint) * "distance" + 1)

-- price * 1.1 != total
("price" * 1.1 <> "total")

-- flight % 2 = 1
((CAST("flight" AS numeric) % 2) = 1)

-- price % 0.5 = 0
((CAST("price" AS numeric) % 0.5) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(CAST(1 AS bigint) * "dep_delay") > CAST(1 AS bigint) * FLOOR("x") + CEIL("y") + (TRUNC("z" * 2.0) - TRUNC("z")))

-- round(price, 2) = 1.01
(ROUND(CAST(CAST("price" AS text) AS numeric), 2) = 1.01)

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
("departed" >= '2024-01-31 00:00:00+00:00' AND "departed" <= '2024-02-01 07:30:00+00:00' AND "departed" >= DATE '-infinity')

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
(CAST((EXTRACT(EPOCH FROM CASE WHEN PG_TYPEOF(COALESCE("arrived", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("arrived" AS timestamptz) ELSE TIMEZONE('UTC', CAST("arrived" AS timestamp)) END) - EXTRACT(EPOCH FROM CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END)) * 1000000 AS bigint) > 5400000000 OR (PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype AND "departed" > (STATEMENT_TIMESTAMP() + INTERVAL '-168 HOUR')) OR (NOT (PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype) AND "departed" > TIMEZONE('UTC', STATEMENT_TIMESTAMP() + INTERVAL '-168 HOUR')) OR (CASE WHEN PG_TYPEOF(COALESCE("due", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("due" AS timestamptz) ELSE TIMEZONE('UTC', CAST("due" AS timestamp)) END + INTERVAL '24 HOUR') < TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', STATEMENT_TIMESTAMP()))))

-- departed = 2024-01-31
("departed" >= '2024-01-31 00:00:00+00:00' AND "departed" < '2024-02-01 00:00:00+00:00' AND "departed" >= DATE '-infinity')

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
("departed" >= '2024-01-01 00:00:00+00:00' AND "departed" < '2025-01-01 00:00:00+00:00' AND "departed" >= DATE '-infinity' AND EXTRACT(ISODOW FROM TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END)) = 7 AND "departed" >= '2024-03-17 00:00:00+00:00' AND "departed" < '2024-03-18 00:00:00+00:00' AND "departed" >= DATE '-infinity')

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
((PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype AND "departed" >= ((TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', STATEMENT_TIMESTAMP()))) + INTERVAL '-168 HOUR') + INTERVAL '24 HOUR')) OR (NOT (PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype) AND "departed" >= TIMEZONE('UTC', (TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', STATEMENT_TIMESTAMP()))) + INTERVAL '-168 HOUR') + INTERVAL '24 HOUR')) OR TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END))) < TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("arrived", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("arrived" AS timestamptz) ELSE TIMEZONE('UTC', CAST("arrived" AS timestamp)) END))))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
(("born" >= CAST('1990-01-01' AS date) AND "born" <= CAST('1999-12-31' AS date)) OR "born" = CAST(TIMEZONE('UTC', TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', STATEMENT_TIMESTAMP())))) AS date) OR (TIMEZONE('UTC', CAST("born" AS timestamp)) + INTERVAL '24 HOUR') > CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END)

-- from_unix(created) > from_unix_ms(updated)
((CAST('1970-01-01 00:00:00+00:00' AS timestamptz) + CAST(ROUND("created" * CAST(1000000 AS bigint)) AS bigint) * INTERVAL '1 MICROSECOND') > (CAST('1970-01-01 00:00:00+00:00' AS timestamptz) + CAST(ROUND("updated" * CAST(1000 AS bigint)) AS bigint) * INTERVAL '1 MICROSECOND'))

-- from_unix_us(created) > departed
((CAST('1970-01-01 00:00:00+00:00' AS timestamptz) + CAST(ROUND("created" * CAST(1 AS bigint)) AS bigint) * INTERVAL '1 MICROSECOND') > CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END)

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for PostgreSQL

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for PostgreSQL

-- date_trunc('month', departed) = 2024-02-01
(TIMEZONE('UTC', DATE_TRUNC('month', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END))) >= CAST('2024-02-01 00:00:00+00:00' AS timestamptz) AND TIMEZONE('UTC', DATE_TRUNC('month', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END))) < CAST('2024-02-02 00:00:00+00:00' AS timestamptz))

-- departed + interval '1 month' > 2024-02-29 08:00
(TIMEZONE('UTC', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('UTC', CAST("departed" AS timestamp)) END) + 1 * INTERVAL '1 MONTH') > CAST('2024-02-29 08:00:00+00:00' AS timestamptz))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
(EXTRACT(HOUR FROM TIMEZONE('Europe/Oslo', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('Europe/Oslo', CAST("departed" AS timestamp)) END)) < 6 AND TIMEZONE('Europe/Oslo', TIMEZONE('Europe/Oslo', TIMEZONE('Europe/Oslo', DATE_TRUNC('day', TIMEZONE('Europe/Oslo', CASE WHEN PG_TYPEOF(COALESCE("departed", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("departed" AS timestamptz) ELSE TIMEZONE('Europe/Oslo', CAST("departed" AS timestamp)) END)))) + 1 * INTERVAL '1 DAY') = CAST('2024-03-30 23:00:00+00:00' AS timestamptz))

-- elapsed > 5m or opens >= '9:00'
(CAST(EXTRACT(EPOCH FROM JUSTIFY_HOURS("elapsed")) * 1000000 AS bigint) > 300000000 OR CAST(EXTRACT(EPOCH FROM JUSTIFY_HOURS("opens")) * 1000000 AS bigint) >= 32400000000)

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(LOWER(CASE WHEN TRUE THEN "mode" ELSE TEXT '' END) IN ('air', 'sea') OR UPPER(CASE WHEN TRUE THEN "mode" ELSE TEXT '' END) = 'RAIL')

-- lower(origin) = lower(dest)
(LOWER(CASE WHEN TRUE THEN "origin" ELSE TEXT '' END) = LOWER(CASE WHEN TRUE THEN "dest" ELSE TEXT '' END))

-- upper(origin) = dest
(UPPER(CASE WHEN TRUE THEN "origin" ELSE TEXT '' END) = CASE WHEN TRUE THEN "dest" ELSE TEXT '' END)

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
((SELECT STRING_AGG(UPPER(SUBSTR(e1, 1, 1)) || SUBSTR(e1, 2), ' ' ORDER BY e1_at) FROM REGEXP_SPLIT_TO_TABLE(CASE WHEN TRUE THEN "name" ELSE TEXT '' END, ' ') WITH ORDINALITY AS e1(e1, e1_at)) = 'Ann' OR (SELECT STRING_AGG(LOWER(SUBSTR(e2, 1, 1)) || SUBSTR(e2, 2), ' ' ORDER BY e2_at) FROM REGEXP_SPLIT_TO_TABLE(CASE WHEN TRUE THEN "name" ELSE TEXT '' END, ' ') WITH ORDINALITY AS e2(e2, e2_at)) = 'aNN')

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LENGTH(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END) > 5 OR (COALESCE(CAST("carrier" AS text), '') || '-' || COALESCE(CAST("flight" AS text), '')) = 'AA-1' OR SUBSTR(REPLACE(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END, '-', ''), 2, 3) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(SUBSTR(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END, 1, 2) = 'N1' OR RIGHT(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END, 2) = 'AA')

-- unaccent(name) = 'Ines'
(NORMALIZE(TRANSLATE(REGEXP_REPLACE(NORMALIZE(CASE WHEN TRUE THEN "name" ELSE TEXT '' END, NFD), '[̀-ͯ]', '', 'g'), 'øØłŁđĐħĦı', 'oOlLdDhHi'), NFC) = 'Ines')

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST("created", "updated") > 5 OR LEAST("created", 0) < -5)

-- trim(name) = 'Ann'
(BTRIM(CASE WHEN TRUE THEN "name" ELSE TEXT '' END, E' \u0009\u000a\u000b\u000c\u000d\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000') = 'Ann')

-- hex(tail) = '4e31'
(ENCODE(CONVERT_TO(CASE WHEN TRUE THEN "tail" ELSE TEXT '' END, 'UTF8'), 'hex') = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE("dep_delay", 0) > CAST("distance" * ROUND(1, 30) / NULLIF("air_time", 0) AS float8))

-- origin = given('JFK')
("origin" = 'JFK' AND CAST("origin" AS text) = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN CAST("zip" AS text) ~ E'^\\s*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%\\s*$' THEN CASE WHEN CAST("zip" AS text) ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CAST("zip" AS text), '[^0-9.]', '', 'g') || 'e-2' AS float8) WHEN CAST("zip" AS text) ~ E'^\\s*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})\\s*$' THEN CASE WHEN CAST("zip" AS text) ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CAST("zip" AS text), '[^0-9.]', '', 'g') AS float8) ELSE CASE WHEN CAST("zip" AS text) ~ E'^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$' THEN CAST(CAST("zip" AS text) AS float8) WHEN CAST("zip" AS text) ~ E'^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$' THEN CASE WHEN CAST("zip" AS text) ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CAST("zip" AS text), '[^0-9.]', '', 'g') AS float8) END END, CASE WHEN LOWER(TRIM(CAST("zip" AS text))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS float8) WHEN LOWER(TRIM(CAST("zip" AS text))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS float8) END) > 4000 OR CASE WHEN CAST("logged" AS text) ~ E'^\\s*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$' THEN CAST(CAST("logged" AS text) AS timestamptz) WHEN CAST("logged" AS text) ~ E'^\\s*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$' THEN TIMEZONE('UTC', CAST(CAST("logged" AS text) AS timestamp)) END < CAST('2024-01-31 00:00:00+00:00' AS timestamptz) OR CAST("flight" AS text) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN CAST("amount_text" AS text) ~ E'^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$' THEN CAST(CAST("amount_text" AS text) AS float8) WHEN CAST("amount_text" AS text) ~ E'^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$' THEN CASE WHEN CAST("amount_text" AS text) ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(CAST("amount_text" AS text), '[^0-9.]', '', 'g') AS float8) END, CASE WHEN LOWER(TRIM(CAST("amount_text" AS text))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS float8) WHEN LOWER(TRIM(CAST("amount_text" AS text))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS float8) END) = 5 AND (LOWER(TRIM(CAST("amount_text" AS text))) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', E'\\n', '-') OR CAST("amount_text" AS text) ~ '^.*[0-9].*$')) OR CASE WHEN CAST("date_text" AS text) ~ E'^\\s*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$' THEN CAST(CAST("date_text" AS text) AS timestamptz) WHEN CAST("date_text" AS text) ~ E'^\\s*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$' THEN TIMEZONE('UTC', CAST(CAST("date_text" AS text) AS timestamp)) END >= CAST('2024-01-31 00:00:00+00:00' AS timestamptz))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN CAST("date_text" AS text) ~ E'^\\s*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$' THEN CAST(CAST("date_text" AS text) AS timestamptz) WHEN CAST("date_text" AS text) ~ E'^\\s*([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$' THEN TIMEZONE('UTC', CAST(CAST("date_text" AS text) AS timestamp)) + INTERVAL '-1 HOUR' END < CAST('2024-01-30 23:00:00+00:00' AS timestamptz))

-- in_cidr(ip, '10.0.0.0/8')
(CASE WHEN CAST("ip" AS text) ~ '[.:]' THEN CAST(SPLIT_PART(BTRIM(CAST("ip" AS text)), '%', 1) AS inet) <<= ANY (CAST('{10.0.0.0/8,::ffff:10.0.0.0/104}' AS inet[])) END)

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
((CASE WHEN TRUE THEN "tail" ELSE TEXT '' END LIKE 'N1%' OR CASE WHEN TRUE THEN "tail" ELSE TEXT '' END LIKE 'N2%') IS TRUE AND GREATEST("dep_delay", "arr_delay") > CASE WHEN COALESCE("a", "b") IS NOT NULL THEN CAST(0 AS bigint) + COALESCE("a", 0) + COALESCE("b", 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
(((CAST(TO_JSONB("payload") #>> '{}' AS jsonb) -> 'author') ->> 'name') = 'Ann' AND NULLIF(CAST(TO_JSONB("tags") #>> '{}' AS jsonb) #> ARRAY['0'], 'null') IS NOT NULL AND ((CAST(TO_JSONB("tags") #>> '{}' AS jsonb) #> ARRAY['-1']) #>> '{}') = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
(EXISTS (SELECT 1 FROM JSONB_PATH_QUERY(CAST(TO_JSONB("items") #>> '{}' AS jsonb), 'strict $.**{1 to 1}') AS e1(e1) WHERE COALESCE(CASE WHEN (e1 ->> 'price') ~ E'^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$' THEN CAST(e1 ->> 'price' AS float8) WHEN (e1 ->> 'price') ~ E'^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$' THEN CASE WHEN (e1 ->> 'price') ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(e1 ->> 'price', '[^0-9.]', '', 'g') AS float8) END, CASE WHEN LOWER(TRIM(e1 ->> 'price')) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS float8) WHEN LOWER(TRIM(e1 ->> 'price')) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS float8) END) > 100) OR (NOT (NULLIF(CAST(TO_JSONB("tags") #>> '{}' AS jsonb), 'null') IS NULL) AND NOT (EXISTS (SELECT 1 FROM JSONB_PATH_QUERY(CAST(TO_JSONB("tags") #>> '{}' AS jsonb), 'strict $.**{1 to 1}') AS e2(e2) WHERE ((e2 #>> '{}') LIKE 'a%') IS NOT TRUE))) OR COALESCE((SELECT SUM(CASE WHEN CASE WHEN LOWER(TRIM(e3 ->> 'gift')) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(e3 ->> 'gift')) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END) FROM JSONB_PATH_QUERY(CAST(TO_JSONB("items") #>> '{}' AS jsonb), 'strict $.**{1 to 1}') AS e3(e3)), 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT (EXISTS (SELECT 1 FROM JSONB_PATH_QUERY(CAST(TO_JSONB("tags") #>> '{}' AS jsonb), 'strict $[*]', '{}', TRUE) AS e1(e1) WHERE (e1 #>> '{}') = 'red') OR (NULLIF(CAST(TO_JSONB("tags") #>> '{}' AS jsonb), 'null') IS NULL AND CAST(NULL AS boolean))) OR CASE JSONB_TYPEOF(CAST(TO_JSONB("colors") #>> '{}' AS jsonb)) WHEN 'array' THEN JSONB_ARRAY_LENGTH(CAST(TO_JSONB("colors") #>> '{}' AS jsonb)) END = 0 OR EXISTS (SELECT 1 FROM JSONB_PATH_QUERY(CAST(TO_JSONB("colors") #>> '{}' AS jsonb), 'strict $[*]', '{}', TRUE) AS e2(e2) WHERE (e2 #>> '{}') = 'red'))

-- sum(items[*].price) > max(bids) - min(bids)
((SELECT SUM(CASE WHEN (e1 ->> 'price') ~ E'^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$' THEN CAST(e1 ->> 'price' AS numeric) WHEN (e1 ->> 'price') ~ E'^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$' THEN CASE WHEN (e1 ->> 'price') ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(e1 ->> 'price', '[^0-9.]', '', 'g') AS numeric) END) FROM JSONB_PATH_QUERY(CAST(TO_JSONB("items") #>> '{}' AS jsonb), 'strict $.**{1 to 1}') AS e1(e1)) > CAST(CAST((SELECT MAX(CASE WHEN (e2 #>> '{}') ~ E'^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$' THEN CAST(e2 #>> '{}' AS numeric) WHEN (e2 #>> '{}') ~ E'^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$' THEN CASE WHEN (e2 #>> '{}') ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(e2 #>> '{}', '[^0-9.]', '', 'g') AS numeric) END) FROM JSONB_PATH_QUERY(CAST(TO_JSONB("bids") #>> '{}' AS jsonb), 'strict $.**{1 to 1}') AS e2(e2)) AS text) AS numeric) - CAST(CAST((SELECT MIN(CASE WHEN (e3 #>> '{}') ~ E'^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$' THEN CAST(e3 #>> '{}' AS numeric) WHEN (e3 #>> '{}') ~ E'^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$' THEN CASE WHEN (e3 #>> '{}') ~ '^[^-(]*$' THEN 1 ELSE -1 END * CAST(REGEXP_REPLACE(e3 #>> '{}', '[^0-9.]', '', 'g') AS numeric) END) FROM JSONB_PATH_QUERY(CAST(TO_JSONB("bids") #>> '{}' AS jsonb), 'strict $.**{1 to 1}') AS e3(e3)) AS text) AS numeric))

-- 'b' in split(codes, ';')
(EXISTS (SELECT 1 FROM UNNEST(REGEXP_SPLIT_TO_ARRAY(CASE WHEN TRUE THEN "codes" ELSE TEXT '' END, ';')) AS e1(e1) WHERE e1 = 'b'))

-- exists(json(body).user) and json(body).tags contains 'a'
((CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) -> 'user') IS NOT NULL AND CASE WHEN JSONB_TYPEOF(CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) -> 'tags') = 'array' THEN EXISTS (SELECT 1 FROM JSONB_PATH_QUERY(CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) -> 'tags', 'strict $[*]', '{}', TRUE) AS e1(e1) WHERE (e1 #>> '{}') = 'a') WHEN JSONB_TYPEOF(CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) -> 'tags') = 'object' THEN ((CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) -> 'tags') -> 'a') IS NOT NULL OR (NULLIF(CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) -> 'tags', 'null') IS NULL AND CAST(NULL AS boolean)) ELSE (CAST(NULLIF(BTRIM(CAST("body" AS text), E' \t\r\n'), '') AS jsonb) ->> 'tags') LIKE '%a%' END)

-- 'app' in keys(labels)
(EXISTS (SELECT 1 FROM UNNEST(CASE JSONB_TYPEOF(CAST(TO_JSONB("labels") #>> '{}' AS jsonb)) WHEN 'object' THEN ARRAY(SELECT JSONB_OBJECT_KEYS(CAST(TO_JSONB("labels") #>> '{}' AS jsonb))) END) AS e1(e1) WHERE e1 = 'app'))

-- extract(message, 'code=(\d+)') = '42'
((REGEXP_MATCH(CASE WHEN TRUE THEN "message" ELSE TEXT '' END, 'code=([0-9]+)'))[1] = '42')

-- bit_and(flags, 4) = 4
((CASE WHEN "flags" = FLOOR("flags") THEN CAST("flags" AS bigint) END & CAST(4 AS bigint)) = 4)

-- bucket(user_id, 100) < 5
(((CAST(CAST('x00000000' || SUBSTR(ENCODE(SHA256(CONVERT_TO(CAST("user_id" AS text), 'UTF8')), 'hex'), 1, 8) AS bit(64)) AS bigint) * 96 + CAST(CAST('x00000000' || SUBSTR(ENCODE(SHA256(CONVERT_TO(CAST("user_id" AS text), 'UTF8')), 'hex'), 9, 8) AS bit(64)) AS bigint)) % 100) < 5)

-- version(release) >= '1.10.0'
(CASE WHEN CAST("release" AS text) ~ E'^[\\U00000009-\\U0000000a\\U0000000c-\\U0000000d ]*[Vv]{0,1}[0-9]+(\\.[0-9]+)*(-[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}(\\+[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}[\\U00000009-\\U0000000a\\U0000000c-\\U0000000d ]*$' THEN CAST("release" AS text) ~ E'^[\\U00000009-\\U0000000a\\U0000000c-\\U0000000d ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1\\.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(\\.0+)*\\.0*[1-9]))|0*1\\.0*10(\\.0+)*(\\+|[\\U00000009-\\U0000000a\\U0000000c-\\U0000000d ]*$))' END)

-- time(sent) < '16:00'
(CAST((EXTRACT(EPOCH FROM TIMEZONE('UTC', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("sent", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("sent" AS timestamptz) ELSE TIMEZONE('UTC', CAST("sent" AS timestamp)) END))) - EXTRACT(EPOCH FROM TIMEZONE('UTC', DATE_TRUNC('day', TIMEZONE('UTC', CASE WHEN PG_TYPEOF(COALESCE("sent", CURRENT_DATE)) = 'timestamptz'::regtype THEN CAST("sent" AS timestamptz) ELSE TIMEZONE('UTC', CAST("sent" AS timestamp)) END))))) * 1000000 AS bigint) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
("total" > CASE WHEN "tier" = 'gold' AND CAST("tier" AS text) = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN CASE WHEN TRUE THEN "month" ELSE TEXT '' END ~ '^[0-9][0-9][0-9][0-9].*$' THEN (CASE WHEN TRUE THEN "month" ELSE TEXT '' END COLLATE "C") < ('2024-04' COLLATE "C") END)

-- level >= 'WARN'
((SELECT CASE WHEN LOWER(TRIM(e1)) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM(e1)) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END FROM (SELECT CASE WHEN TRUE THEN "level" ELSE TEXT '' END OFFSET 0) AS e1(e1)))

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST("cost" AS text) = '$980' OR (LTRIM(RTRIM(REPLACE(CAST("cost" AS text), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(CAST("cost" AS text), '$', ''))) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST("cost" AS text), '$', ''))), '0', '') = '98.')) IS TRUE OR CAST("amount_text" AS text) = '12A' OR ((CAST("amount_text" AS text) LIKE '%A' OR CAST("amount_text" AS text) LIKE 'A %') AND (LTRIM(RTRIM(REPLACE(CAST("amount_text" AS text), 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE(CAST("amount_text" AS text), 'A', ''))) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST("amount_text" AS text), 'A', ''))), '0', '') = '12.'))) IS TRUE OR CAST("amount_text" AS text) = '1,200.5 kg' OR ((CAST("amount_text" AS text) LIKE '%kg' OR CAST("amount_text" AS text) LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE(CAST("amount_text" AS text), 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE(CAST("amount_text" AS text), 'kg', ''))), ',', '') LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE(CAST("amount_text" AS text), 'kg', ''))), ',', ''), '0', '') = '12.5'))) IS TRUE)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for PostgreSQL: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for PostgreSQL: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK JFK 60.5 -10]
(("origin" = $3 AND CAST("origin" AS text) = $4 AND ("dep_delay" > CAST($5 AS numeric) OR NOT ("arr_delay" <= CAST($6 AS bigint)))) IS NOT TRUE)
