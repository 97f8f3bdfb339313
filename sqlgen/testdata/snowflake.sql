-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
("ORIGIN" = 'JFK' AND ("DEP_DELAY" > 60.5 OR NOT ("ARR_DELAY" <= -10)))

-- distance not between 100 and 9007199254740993
("DISTANCE" NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
("NAME" <> 'O''Brien\\' AND "Cost ""$"" [net]" >= 0.000000001)

-- note = "line\nbreak ${x}"
("NOTE" = 'line\u000abreak ${x}')

-- arr_delay > dep_delay
("ARR_DELAY" > "DEP_DELAY")

-- cancelled and diverted = false
("CANCELLED" AND "DIVERTED" = FALSE)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
("CARRIER" NOT IN ('AA', 'UA ') OR "MONTH" = 1 OR "MONTH" = 2.5 OR "MONTH" = "DAY" + 1)

-- tail is null or tail is not blank or note is null or blank
("TAIL" IS NULL OR NOT ("TAIL" = '') OR "NOTE" IS NULL OR "NOTE" = '')

-- (dep_delay > 0) is not true and gate is distinct from 5
(CASE WHEN "DEP_DELAY" > 0 THEN 1 ELSE 0 END = 0 AND CASE WHEN "GATE" = 5 THEN 1 ELSE 0 END = 0)

-- origin = dest
("ORIGIN" = "DEST")

-- name >= 'M'
("NAME" >= 'M')

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
("NOTE" LIKE '%50!%!_[off]%' ESCAPE '!' AND "PATH" LIKE 'C:\\%' ESCAPE '!' AND "PATH" NOT LIKE '%!!' ESCAPE '!')

-- note contains origin or note starts with dest or note ends with dest
(CONTAINS("NOTE", "ORIGIN") OR STARTSWITH("NOTE", "DEST") OR ENDSWITH("NOTE", "DEST"))

-- name like 'Mc%' or name ilike '%sé%'
("NAME" LIKE 'Mc%' OR TRANSLATE("NAME", 'SÉſ', 'sés') LIKE '%sé%')

-- tail like 'N___AA' or tail glob 'N?'
("TAIL" LIKE 'N___AA' OR "TAIL" LIKE 'N_')

-- name like mask
-- refused: name like mask cannot be written for Snowflake: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
(REGEXP_LIKE("FILE", '.*(^.*-[0-9]\\.(csv|tsv)$).*', 's'))

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
(REGEXP_LIKE("TAIL", '.*(^N[0-9]+(AA|UA)$).*', 's') OR REGEXP_LIKE("NOTE", '.*([Gg][Aa][Tt][Ee][\u0009-\u000a\u000c-\u000d ][0-9]{1,2}[^\u000a]$).*', 's'))

-- note matches '(?m)^\bgate'
-- refused: note matches '(?m)^\bgate' cannot be written for Snowflake: its regular expressions have no exact (?m:^)

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(COALESCE((CASE WHEN ABS(CAST("ARR_DELAY" - "DEP_DELAY" AS DOUBLE)) < 1e9 AND ROUND(CAST("ARR_DELAY" - "DEP_DELAY" AS DOUBLE) * 1e6, 0) / 1e6 = CAST("ARR_DELAY" - "DEP_DELAY" AS DOUBLE) THEN ROUND(CAST("ARR_DELAY" - "DEP_DELAY" AS DOUBLE) * 1e6, 0) END * 1e6 / CASE WHEN ABS(CAST(NULLIF("AIR_TIME", 0) AS DOUBLE)) < 1e9 AND ROUND(CAST(NULLIF("AIR_TIME", 0) AS DOUBLE) * 1e6, 0) / 1e6 = CAST(NULLIF("AIR_TIME", 0) AS DOUBLE) THEN ROUND(CAST(NULLIF("AIR_TIME", 0) AS DOUBLE) * 1e6, 0) END) * CAST(100000 AS DOUBLE) / 1e12, CAST("ARR_DELAY" - "DEP_DELAY" AS DOUBLE) / NULLIF("AIR_TIME", 0) * 0.1) > -1 * "DISTANCE" + 1)

-- price * 1.1 != total
("PRICE" * 1.1 <> "TOTAL")

-- flight % 2 = 1
(MOD("FLIGHT", 2) = 1)

-- price % 0.5 = 0
(MOD("PRICE", 0.5) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS("DEP_DELAY") > FLOOR("X") + CEIL("Y") + (TRUNC("Z" * 2.0) - TRUNC("Z")))

-- round(price, 2) = 1.01
-- refused: round(price, 2) cannot be written for Snowflake: it cannot round the decimal digits of a number to those places

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
(((IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_TZ) AND "DEPARTED" <= CAST('2024-02-01 07:30:00+00:00' AS TIMESTAMP_TZ)) OR (NOT (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-01-31 00:00:00' AS TIMESTAMP_NTZ) AND "DEPARTED" <= CAST('2024-02-01 07:30:00' AS TIMESTAMP_NTZ)))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
(DATEDIFF(MICROSECOND, CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END), CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("ARRIVED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("ARRIVED"))) THEN CAST("ARRIVED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("ARRIVED" AS TIMESTAMP_NTZ))), 6) END)) > 5400000000 OR ((IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" > DATEADD(HOUR, -168, CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()))) OR (NOT (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" > CAST(CONVERT_TIMEZONE('UTC', DATEADD(HOUR, -168, CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()))) AS TIMESTAMP_NTZ)) OR DATEADD(HOUR, 24, CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DUE")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DUE"))) THEN CAST("DUE" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DUE" AS TIMESTAMP_NTZ))), 6) END)) < TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()) AS TIMESTAMP_NTZ)))), 6))

-- departed = 2024-01-31
(((IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_TZ) AND "DEPARTED" < CAST('2024-02-01 00:00:00+00:00' AS TIMESTAMP_TZ)) OR (NOT (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-01-31 00:00:00' AS TIMESTAMP_NTZ) AND "DEPARTED" < CAST('2024-02-01 00:00:00' AS TIMESTAMP_NTZ)))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
((((IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-01-01 00:00:00+00:00' AS TIMESTAMP_TZ) AND "DEPARTED" < CAST('2025-01-01 00:00:00+00:00' AS TIMESTAMP_TZ)) OR (NOT (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-01-01 00:00:00' AS TIMESTAMP_NTZ) AND "DEPARTED" < CAST('2025-01-01 00:00:00' AS TIMESTAMP_NTZ))) AND DAYOFWEEKISO(CAST(CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)) = 7 AND (((IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-03-17 00:00:00+00:00' AS TIMESTAMP_TZ) AND "DEPARTED" < CAST('2024-03-18 00:00:00+00:00' AS TIMESTAMP_TZ)) OR (NOT (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST('2024-03-17 00:00:00' AS TIMESTAMP_NTZ) AND "DEPARTED" < CAST('2024-03-18 00:00:00' AS TIMESTAMP_NTZ))))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
(((IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= DATEADD(HOUR, 24, CONVERT_TIMEZONE('UTC', DATEADD(HOUR, -168, CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()) AS TIMESTAMP_NTZ)))), 6)))))) OR (NOT (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) AND "DEPARTED" >= CAST(CONVERT_TIMEZONE('UTC', DATEADD(HOUR, 24, CONVERT_TIMEZONE('UTC', DATEADD(HOUR, -168, CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()) AS TIMESTAMP_NTZ)))), 6)))))) AS TIMESTAMP_NTZ)) OR TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)))), 6) < TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("ARRIVED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("ARRIVED"))) THEN CAST("ARRIVED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("ARRIVED" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)))), 6))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
(("BORN" >= CAST('1990-01-01' AS DATE) AND "BORN" <= CAST('1999-12-31' AS DATE)) OR "BORN" = CAST(CAST(CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP()) AS TIMESTAMP_NTZ)))), 6)) AS TIMESTAMP_NTZ) AS DATE) OR DATEADD(HOUR, 24, CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("BORN" AS TIMESTAMP_NTZ))), 6))) > CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END)

-- from_unix(created) > from_unix_ms(updated)
(DATEADD(MICROSECOND, CAST(ROUND("CREATED" * 1000000) AS BIGINT), CONVERT_TIMEZONE('UTC', CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMP_TZ))) > DATEADD(MICROSECOND, CAST(ROUND("UPDATED" * 1000) AS BIGINT), CONVERT_TIMEZONE('UTC', CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMP_TZ))))

-- from_unix_us(created) > departed
(DATEADD(MICROSECOND, CAST(ROUND("CREATED" * 1) AS BIGINT), CONVERT_TIMEZONE('UTC', CAST('1970-01-01 00:00:00+00:00' AS TIMESTAMP_TZ))) > CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END)

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for Snowflake

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for Snowflake

-- date_trunc('month', departed) = 2024-02-01
-- refused: date_trunc('month', departed) cannot be written for Snowflake

-- departed + interval '1 month' > 2024-02-29 08:00
(TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATEADD(MONTH, 1, CAST(CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)))), 6) > CAST('2024-02-29 08:00:00+00:00' AS TIMESTAMP_TZ))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
(HOUR(CAST(CONVERT_TIMEZONE('Europe/Oslo', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('Europe/Oslo', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)) < 6 AND TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('Europe/Oslo', 'UTC', DATEADD(DAY, 1, CAST(CONVERT_TIMEZONE('Europe/Oslo', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('Europe/Oslo', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('Europe/Oslo', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("DEPARTED")) OR IS_TIMESTAMP_TZ(TO_VARIANT("DEPARTED"))) THEN CAST("DEPARTED" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('Europe/Oslo', 'UTC', CAST("DEPARTED" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)))), 6)) AS TIMESTAMP_NTZ)))), 6) = CAST('2024-03-30 23:00:00+00:00' AS TIMESTAMP_TZ))

-- elapsed > 5m or opens >= '9:00'
-- refused: elapsed cannot be written for Snowflake: it has no column type for durations

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(LOWER(TRANSLATE("MODE", 'İΣ', 'iσ')) IN ('air', 'sea') OR TRANSLATE("MODE", 'ailrı', 'AILRI') = 'RAIL')

-- lower(origin) = lower(dest)
(LOWER(TRANSLATE("ORIGIN", 'İΣ', 'iσ')) = LOWER(TRANSLATE("DEST", 'İΣ', 'iσ')))

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for Snowflake: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
(ARRAY_TO_STRING(TRANSFORM(SPLIT("NAME", ' '), e1 VARCHAR -> TRANSLATE(SUBSTR(e1, 1, 1), 'an', 'AN') || SUBSTR(e1, 2)), ' ') = 'Ann' OR ARRAY_TO_STRING(TRANSFORM(SPLIT("NAME", ' '), e2 VARCHAR -> LOWER(TRANSLATE(SUBSTR(e2, 1, 1), 'İΣ', 'iσ')) || SUBSTR(e2, 2)), ' ') = 'aNN')

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
(LENGTH("TAIL") > 5 OR (COALESCE(CAST("CARRIER" AS VARCHAR), '') || '-' || COALESCE(CAST("FLIGHT" AS VARCHAR), '')) = 'AA-1' OR SUBSTR(REPLACE("TAIL", '-', ''), 2, 3) = '123')

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
(SUBSTR("TAIL", 1, 2) = 'N1' OR RIGHT("TAIL", 2) = 'AA')

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for Snowflake

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST_IGNORE_NULLS("CREATED", "UPDATED") > 5 OR LEAST_IGNORE_NULLS("CREATED", 0) < -5)

-- trim(name) = 'Ann'
(TRIM("NAME", ' \u0009\u000a\u000b\u000c\u000d\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000') = 'Ann')

-- hex(tail) = '4e31'
(HEX_ENCODE("TAIL", 0) = '4e31')

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE("DEP_DELAY", 0) > COALESCE(CASE WHEN ABS(CAST("DISTANCE" AS DOUBLE)) < 1e9 AND ROUND(CAST("DISTANCE" AS DOUBLE) * 1e6, 0) / 1e6 = CAST("DISTANCE" AS DOUBLE) THEN ROUND(CAST("DISTANCE" AS DOUBLE) * 1e6, 0) END / CASE WHEN ABS(CAST(NULLIF("AIR_TIME", 0) AS DOUBLE)) < 1e9 AND ROUND(CAST(NULLIF("AIR_TIME", 0) AS DOUBLE) * 1e6, 0) / 1e6 = CAST(NULLIF("AIR_TIME", 0) AS DOUBLE) THEN ROUND(CAST(NULLIF("AIR_TIME", 0) AS DOUBLE) * 1e6, 0) END, CAST("DISTANCE" AS DOUBLE) / NULLIF("AIR_TIME", 0)))

-- origin = given('JFK')
("ORIGIN" = 'JFK')

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE(CASE WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^\\s*-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}%\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST("ZIP" AS VARCHAR), '[^0-9.]', '') || 'e-2') AS DOUBLE) WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^\\s*([A-Z]{3} -{0,1}[0-9]+([.][0-9]+){0,1}|-{0,1}[0-9]+([.][0-9]+){0,1} {0,1}[A-Z]{3})\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST("ZIP" AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) ELSE CASE WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST("ZIP" AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST("ZIP" AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST("ZIP" AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END END, CASE WHEN LOWER(TRIM(CAST("ZIP" AS VARCHAR))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CAST("ZIP" AS VARCHAR))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) > 4000 OR CASE WHEN REGEXP_LIKE(CAST("LOGGED" AS VARCHAR), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$', 's') THEN TRY_CAST(CAST("LOGGED" AS VARCHAR) AS TIMESTAMP_TZ) WHEN REGEXP_LIKE(CAST("LOGGED" AS VARCHAR), '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$', 's') THEN TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', TRY_CAST(CAST("LOGGED" AS VARCHAR) AS TIMESTAMP_NTZ))), 6) END < CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_TZ) OR CAST("FLIGHT" AS VARCHAR) = '1')

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN REGEXP_LIKE("AMOUNT_TEXT", '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM("AMOUNT_TEXT") AS DOUBLE) WHEN REGEXP_LIKE("AMOUNT_TEXT", '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE("AMOUNT_TEXT", '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE("AMOUNT_TEXT", '[^0-9.]', '')) AS DOUBLE) END, CASE WHEN LOWER(TRIM("AMOUNT_TEXT")) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM("AMOUNT_TEXT")) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) = 5 AND (LOWER(TRIM("AMOUNT_TEXT")) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '\\n', '-') OR REGEXP_LIKE("AMOUNT_TEXT", '.*(^.*[0-9].*$).*', 's'))) OR CASE WHEN REGEXP_LIKE("DATE_TEXT", '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$', 's') THEN TRY_CAST("DATE_TEXT" AS TIMESTAMP_TZ) WHEN REGEXP_LIKE("DATE_TEXT", '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$', 's') THEN TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', TRY_CAST("DATE_TEXT" AS TIMESTAMP_NTZ))), 6) END >= CAST('2024-01-31 00:00:00+00:00' AS TIMESTAMP_TZ))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN REGEXP_LIKE("DATE_TEXT", '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9][T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+){0,1}(Z| {0,1}[-+](0[0-9]|1[0-4])(:{0,1}[0-5][0-9]){0,1})\\s*$', 's') THEN TRY_CAST("DATE_TEXT" AS TIMESTAMP_TZ) WHEN REGEXP_LIKE("DATE_TEXT", '^\\s*[0-9]{4}-[0-9][0-9]-[0-9][0-9]([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+){0,1}){0,1}){0,1}\\s*$', 's') THEN DATEADD(HOUR, -1, CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', TRY_CAST("DATE_TEXT" AS TIMESTAMP_NTZ))), 6))) END < CAST('2024-01-30 23:00:00+00:00' AS TIMESTAMP_TZ))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for Snowflake

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
(CASE WHEN "TAIL" LIKE 'N1%' OR "TAIL" LIKE 'N2%' THEN 1 ELSE 0 END = 1 AND GREATEST_IGNORE_NULLS("DEP_DELAY", "ARR_DELAY") > CASE WHEN COALESCE("A", "B") IS NOT NULL THEN CAST(0 AS BIGINT) + COALESCE("A", 0) + COALESCE("B", 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
(CAST(GET(GET(CAST("PAYLOAD" AS VARIANT), 'author'), 'name') AS VARCHAR) = 'Ann' AND STRIP_NULL_VALUE(GET(CAST("TAGS" AS VARIANT), 0)) IS NOT NULL AND CAST(GET(ARRAY_REVERSE(AS_ARRAY(CAST("TAGS" AS VARIANT))), 1 - 1) AS VARCHAR) = 'x')

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
(COALESCE(ARRAY_SIZE(FILTER(COALESCE(AS_ARRAY(CAST("ITEMS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("ITEMS" AS VARIANT))), key_ -> GET(CAST("ITEMS" AS VARIANT), CAST(key_ AS VARCHAR)))), e1 -> COALESCE(CASE WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(GET(e1, 'price') AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(GET(e1, 'price') AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END, CASE WHEN LOWER(TRIM(CAST(GET(e1, 'price') AS VARCHAR))) IN ('inf', '+inf', 'infinity', '+infinity') THEN CAST('1.7976931348623157e308' AS DOUBLE) WHEN LOWER(TRIM(CAST(GET(e1, 'price') AS VARCHAR))) IN ('-inf', '-infinity') THEN CAST('-1.7976931348623157e308' AS DOUBLE) END) > 100)) > 0, FALSE) OR (NOT (STRIP_NULL_VALUE(CAST("TAGS" AS VARIANT)) IS NULL) AND NOT COALESCE(ARRAY_SIZE(FILTER(COALESCE(AS_ARRAY(CAST("TAGS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("TAGS" AS VARIANT))), key_ -> GET(CAST("TAGS" AS VARIANT), CAST(key_ AS VARCHAR)))), e2 -> CASE WHEN CAST(e2 AS VARCHAR) LIKE 'a%' THEN 1 ELSE 0 END = 0)) > 0, FALSE)) OR COALESCE(CASE WHEN ARRAY_SIZE(FILTER(COALESCE(AS_ARRAY(CAST("ITEMS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("ITEMS" AS VARIANT))), key_ -> GET(CAST("ITEMS" AS VARIANT), CAST(key_ AS VARCHAR)))), e3 -> (CASE WHEN CASE WHEN LOWER(TRIM(CAST(GET(e3, 'gift') AS VARCHAR))) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(CAST(GET(e3, 'gift') AS VARCHAR))) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END) IS NOT NULL)) > 0 THEN REDUCE(COALESCE(AS_ARRAY(CAST("ITEMS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("ITEMS" AS VARIANT))), key_ -> GET(CAST("ITEMS" AS VARIANT), CAST(key_ AS VARCHAR)))), CAST(0 AS DOUBLE), (e3_sum, e3) -> e3_sum + ZEROIFNULL(CASE WHEN CASE WHEN LOWER(TRIM(CAST(GET(e3, 'gift') AS VARCHAR))) IN ('true', 't', 'yes', 'y', '1') THEN TRUE WHEN LOWER(TRIM(CAST(GET(e3, 'gift') AS VARCHAR))) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END THEN 1 ELSE 0 END)) END, 0) = 2)

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
(NOT (COALESCE(ARRAY_SIZE(FILTER(AS_ARRAY(CAST("TAGS" AS VARIANT)), e1 -> CAST(e1 AS VARCHAR) = 'red')) > 0, FALSE) OR (STRIP_NULL_VALUE(CAST("TAGS" AS VARIANT)) IS NULL AND CAST(NULL AS BOOLEAN))) OR ARRAY_SIZE(AS_ARRAY(CAST("COLORS" AS VARIANT))) = 0 OR COALESCE(ARRAY_SIZE(FILTER(AS_ARRAY(CAST("COLORS" AS VARIANT)), e2 -> CAST(e2 AS VARCHAR) = 'red')) > 0, FALSE))

-- sum(items[*].price) > max(bids) - min(bids)
(CASE WHEN ARRAY_SIZE(FILTER(COALESCE(AS_ARRAY(CAST("ITEMS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("ITEMS" AS VARIANT))), key_ -> GET(CAST("ITEMS" AS VARIANT), CAST(key_ AS VARCHAR)))), e1 -> (CASE WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(GET(e1, 'price') AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(GET(e1, 'price') AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END) IS NOT NULL)) > 0 THEN REDUCE(COALESCE(AS_ARRAY(CAST("ITEMS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("ITEMS" AS VARIANT))), key_ -> GET(CAST("ITEMS" AS VARIANT), CAST(key_ AS VARCHAR)))), CAST(0 AS DOUBLE), (e1_sum, e1) -> e1_sum + ZEROIFNULL(CASE WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(GET(e1, 'price') AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(GET(e1, 'price') AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(GET(e1, 'price') AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END)) END > COALESCE((CAST(GET(TRANSFORM(ARRAY_CONSTRUCT(CAST(ARRAY_MAX(TRANSFORM(FILTER(COALESCE(AS_ARRAY(CAST("BIDS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("BIDS" AS VARIANT))), key_ -> GET(CAST("BIDS" AS VARIANT), CAST(key_ AS VARCHAR)))), e2 -> (CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e2 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e2 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END) IS NOT NULL), e2 -> CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e2 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e2 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END)) AS DOUBLE)), e4 DOUBLE -> CASE WHEN ABS(e4) < 1e9 AND ROUND(e4 * 1e6, 0) / 1e6 = e4 THEN ROUND(e4 * 1e6, 0) END), 0) AS DOUBLE) - CAST(GET(TRANSFORM(ARRAY_CONSTRUCT(CAST(ARRAY_MIN(TRANSFORM(FILTER(COALESCE(AS_ARRAY(CAST("BIDS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("BIDS" AS VARIANT))), key_ -> GET(CAST("BIDS" AS VARIANT), CAST(key_ AS VARCHAR)))), e3 -> (CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e3 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e3 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END) IS NOT NULL), e3 -> CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e3 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e3 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END)) AS DOUBLE)), e5 DOUBLE -> CASE WHEN ABS(e5) < 1e9 AND ROUND(e5 * 1e6, 0) / 1e6 = e5 THEN ROUND(e5 * 1e6, 0) END), 0) AS DOUBLE)) / 1e6, CAST(ARRAY_MAX(TRANSFORM(FILTER(COALESCE(AS_ARRAY(CAST("BIDS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("BIDS" AS VARIANT))), key_ -> GET(CAST("BIDS" AS VARIANT), CAST(key_ AS VARCHAR)))), e2 -> (CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e2 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e2 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END) IS NOT NULL), e2 -> CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e2 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e2 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e2 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END)) AS DOUBLE) - CAST(ARRAY_MIN(TRANSFORM(FILTER(COALESCE(AS_ARRAY(CAST("BIDS" AS VARIANT)), TRANSFORM(OBJECT_KEYS(AS_OBJECT(CAST("BIDS" AS VARIANT))), key_ -> GET(CAST("BIDS" AS VARIANT), CAST(key_ AS VARCHAR)))), e3 -> (CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e3 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e3 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END) IS NOT NULL), e3 -> CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*[-+]{0,1}([0-9]+[.]{0,1}[0-9]*|[.][0-9]+)([eE][-+]{0,1}[0-2]{0,1}[0-9]{0,1}[0-9]){0,1}\\s*$', 's') THEN TRY_CAST(TRIM(CAST(e3 AS VARCHAR)) AS DOUBLE) WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^\\s*(-{0,1}([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[$¢-¥฿₠-₿]-[0-9]+([.][0-9]+){0,1}|[(](([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})[)]|(([$¢-¥฿₠-₿] {0,1}([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3}))|([0-9]+([.][0-9]+){0,1}|[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})) {0,1}[$¢-¥฿₠-₿])|[0-9]+([.][0-9]+){0,1})-)\\s*$', 's') THEN CASE WHEN REGEXP_LIKE(CAST(e3 AS VARCHAR), '^[^-(]*$', 's') THEN 1 ELSE -1 END * TRY_CAST(TRIM(REGEXP_REPLACE(CAST(e3 AS VARCHAR), '[^0-9.]', '')) AS DOUBLE) END)) AS DOUBLE)))

-- 'b' in split(codes, ';')
(COALESCE(ARRAY_SIZE(FILTER(AS_ARRAY(CAST(SPLIT("CODES", ';') AS VARIANT)), e1 -> CAST(e1 AS VARCHAR) = 'b')) > 0, FALSE))

-- exists(json(body).user) and json(body).tags contains 'a'
(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'user') IS NOT NULL AND CASE WHEN IS_ARRAY(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'tags')) THEN COALESCE(ARRAY_SIZE(FILTER(AS_ARRAY(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'tags')), e1 -> CAST(e1 AS VARCHAR) = 'a')) > 0, FALSE) WHEN IS_OBJECT(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'tags')) THEN GET(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'tags'), 'a') IS NOT NULL OR (STRIP_NULL_VALUE(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'tags')) IS NULL AND CAST(NULL AS BOOLEAN)) ELSE CAST(GET(TRY_PARSE_JSON(CAST("BODY" AS VARCHAR), 'd'), 'tags') AS VARCHAR) LIKE '%a%' END)

-- 'app' in keys(labels)
(COALESCE(ARRAY_SIZE(FILTER(AS_ARRAY(CAST(OBJECT_KEYS(AS_OBJECT(CAST("LABELS" AS VARIANT))) AS VARIANT)), e1 -> CAST(e1 AS VARCHAR) = 'app')) > 0, FALSE))

-- extract(message, 'code=(\d+)') = '42'
-- refused: extract(message, 'code=(\d+)') cannot be written for Snowflake

-- bit_and(flags, 4) = 4
(BITAND(CASE WHEN "FLAGS" = FLOOR("FLAGS") THEN CAST("FLAGS" AS BIGINT) END, CAST(4 AS BIGINT)) = 4)

-- bucket(user_id, 100) < 5
-- refused: bucket(user_id, 100) cannot be written for Snowflake

-- version(release) >= '1.10.0'
(CASE WHEN REGEXP_LIKE(CAST("RELEASE" AS VARCHAR), '.*(^[\u0009-\u000a\u000c-\u000d ]*[Vv]{0,1}[0-9]+(\\.[0-9]+)*(-[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}(\\+[\\-0-9A-Za-z]+(\\.[\\-0-9A-Za-z]+)*){0,1}[\u0009-\u000a\u000c-\u000d ]*$).*', 's') THEN REGEXP_LIKE(CAST("RELEASE" AS VARCHAR), '.*(^[\u0009-\u000a\u000c-\u000d ]*[Vv]{0,1}((0*([1-9][0-9]{1}|[2-9][0-9]{0})|0*1\\.(0*([1-9][0-9]{2}|[2-9][0-9]{1}|1[1-9][0-9]{0})|0*10(\\.0+)*\\.0*[1-9]))|0*1\\.0*10(\\.0+)*(\\+|[\u0009-\u000a\u000c-\u000d ]*$))).*', 's') END)

-- time(sent) < '16:00'
(DATEDIFF(MICROSECOND, CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', DATE_TRUNC('DAY', CAST(CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("SENT")) OR IS_TIMESTAMP_TZ(TO_VARIANT("SENT"))) THEN CAST("SENT" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("SENT" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ)))), 6)), CONVERT_TIMEZONE('UTC', TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST(CONVERT_TIMEZONE('UTC', CASE WHEN (IS_TIMESTAMP_LTZ(TO_VARIANT("SENT")) OR IS_TIMESTAMP_TZ(TO_VARIANT("SENT"))) THEN CAST("SENT" AS TIMESTAMP_TZ) ELSE TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE('UTC', 'UTC', CAST("SENT" AS TIMESTAMP_NTZ))), 6) END) AS TIMESTAMP_NTZ))), 6))) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
("TOTAL" > CASE WHEN "TIER" = 'gold' THEN 100 ELSE 500 END)

-- month <= '2024-03'
(CASE WHEN REGEXP_LIKE("MONTH", '.*(^[0-9][0-9][0-9][0-9].*$).*', 's') THEN "MONTH" < '2024-04' END)

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM("LEVEL")) IN ('alert', 'crit', 'critical', 'emerg', 'emergency', 'err', 'error', 'fatal', 'panic', 'severe', 'warn', 'warning') THEN TRUE WHEN LOWER(TRIM("LEVEL")) IN ('debug', 'info', 'information', 'informational', 'notice', 'trace') THEN FALSE END)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST("COST" AS VARCHAR) = '$980' OR CASE WHEN LTRIM(RTRIM(REPLACE(CAST("COST" AS VARCHAR), '$', ''))) = '980' OR (LTRIM(RTRIM(REPLACE(CAST("COST" AS VARCHAR), '$', ''))) LIKE '980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE(CAST("COST" AS VARCHAR), '$', ''))), '0', '') = '98.') THEN 1 ELSE 0 END = 1 OR "AMOUNT_TEXT" = '12A' OR CASE WHEN ("AMOUNT_TEXT" LIKE '%A' OR "AMOUNT_TEXT" LIKE 'A %') AND (LTRIM(RTRIM(REPLACE("AMOUNT_TEXT", 'A', ''))) = '12' OR (LTRIM(RTRIM(REPLACE("AMOUNT_TEXT", 'A', ''))) LIKE '12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE("AMOUNT_TEXT", 'A', ''))), '0', '') = '12.')) THEN 1 ELSE 0 END = 1 OR "AMOUNT_TEXT" = '1,200.5 kg' OR CASE WHEN ("AMOUNT_TEXT" LIKE '%kg' OR "AMOUNT_TEXT" LIKE 'kg %') AND (LTRIM(RTRIM(REPLACE("AMOUNT_TEXT", 'kg', ''))) = '1200.5' OR (REPLACE(LTRIM(RTRIM(REPLACE("AMOUNT_TEXT", 'kg', ''))), ',', '') LIKE '1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE("AMOUNT_TEXT", 'kg', ''))), ',', ''), '0', '') = '12.5')) THEN 1 ELSE 0 END = 1)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for Snowflake: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for Snowflake: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK 60.5 -10]
(CASE WHEN "ORIGIN" = ? AND ("DEP_DELAY" > CAST(? AS DECIMAL(3, 1)) OR NOT ("ARR_DELAY" <= ?)) THEN 1 ELSE 0 END = 0)
