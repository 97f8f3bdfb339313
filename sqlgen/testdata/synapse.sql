-- origin = 'JFK' and (dep_delay > 60.5 or not arr_delay <= -10)
([origin] = N'JFK' AND CAST(CAST([origin] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'JFK' AS VARBINARY(MAX)) AND ([dep_delay] > 60.5 OR NOT ([arr_delay] <= -10)))

-- distance not between 100 and 9007199254740993
([distance] NOT BETWEEN 100 AND 9007199254740993)

-- name != 'O''Brien\' and `Cost "$" [net]` >= 1e-9
(NOT ([name] = N'O''Brien\' AND CAST(CAST([name] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'O''Brien\' AS VARBINARY(MAX))) AND [Cost "$" [net]]] >= 0.000000001)

-- note = "line\nbreak ${x}"
([note] = (N'line' + NCHAR(10) + N'break ${x}') AND CAST(CAST([note] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST((N'line' + NCHAR(10) + N'break ${x}') AS VARBINARY(MAX)))

-- arr_delay > dep_delay
([arr_delay] > [dep_delay])

-- cancelled and diverted = false
([cancelled] = 1 AND [diverted] = 0)

-- carrier not in ('AA', 'UA ') or month in (1, 2.5, day + 1)
(NOT ([carrier] IN (N'AA', N'UA ') AND CAST(CAST([carrier] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) IN (CAST(N'AA' AS VARBINARY(MAX)), CAST(N'UA ' AS VARBINARY(MAX)))) OR [month] = 1 OR [month] = 2.5 OR [month] = [day] + CAST(1 AS BIGINT))

-- tail is null or tail is not blank or note is null or blank
([tail] IS NULL OR NOT ([tail] = N'' AND CAST(CAST([tail] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'' AS VARBINARY(MAX))) OR [note] IS NULL OR ([note] = N'' AND CAST(CAST([note] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'' AS VARBINARY(MAX))))

-- (dep_delay > 0) is not true and gate is distinct from 5
(CASE WHEN [dep_delay] > 0 THEN 1 ELSE 0 END = 0 AND CASE WHEN [gate] = 5 THEN 1 ELSE 0 END = 0)

-- origin = dest
-- refused: the SQL for origin = dest depends on what its sides hold

-- name >= 'M'
-- refused: name >= 'M' cannot be written for Synapse: it cannot order texts by code point

-- note contains '50%_[off]' and path starts with 'C:\' and path not ends with '!'
(((N'' + CAST([note] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%50[%][_][[]off]%' AND ((N'' + CAST([path] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'C:\%' AND ((N'' + CAST([path] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) NOT LIKE N'%!')

-- note contains origin or note starts with dest or note ends with dest
-- refused: note contains origin cannot be written for Synapse: the pattern must be a constant

-- name like 'Mc%' or name ilike '%sé%'
(((N'' + CAST([name] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'Mc%' OR ((N'' + REPLACE(REPLACE(REPLACE((N'' + CAST([name] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'S', N's'), N'É', N'é'), N'ſ', N's')) COLLATE Latin1_General_100_BIN2) LIKE N'%sé%')

-- tail like 'N___AA' or tail glob 'N?'
-- refused: tail like 'N___AA' cannot be written for Synapse: its wildcards take some characters for two

-- name like mask
-- refused: name like mask cannot be written for Synapse: the pattern must be a constant

-- file glob '*-[0-9].{csv,tsv}'
(((N'' + CAST([file] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%-[0-9].csv' OR ((N'' + CAST([file] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%-[0-9].tsv')

-- tail similar to 'N[0-9]+(AA|UA)' or note matches '(?i)gate\s\d{1,2}.$'
-- refused: tail similar to 'N[0-9]+(AA|UA)' cannot be written for Synapse: it has no regular expressions

-- note matches '(?m)^\bgate'
-- refused: note matches '(?m)^\bgate' cannot be written for Synapse: it has no regular expressions

-- (arr_delay - dep_delay) / air_time * 0.1 > -distance + 1
(COALESCE(((SELECT CASE WHEN ABS(CAST(e1 AS FLOAT)) < 1e9 AND ROUND(CAST(e1 AS FLOAT) * 1e6, 0) / 1e6 = CAST(e1 AS FLOAT) THEN ROUND(CAST(e1 AS FLOAT) * 1e6, 0) END FROM (SELECT (CAST(0 AS BIGINT) + [arr_delay] - [dep_delay]) AS e1) AS e1) * 1e6 / CASE WHEN ABS(CAST(NULLIF([air_time], 0) AS FLOAT)) < 1e9 AND ROUND(CAST(NULLIF([air_time], 0) AS FLOAT) * 1e6, 0) / 1e6 = CAST(NULLIF([air_time], 0) AS FLOAT) THEN ROUND(CAST(NULLIF([air_time], 0) AS FLOAT) * 1e6, 0) END) * CAST(100000 AS FLOAT) / 1e12, CAST(CAST(0 AS BIGINT) + [arr_delay] - [dep_delay] AS FLOAT) / NULLIF([air_time], 0) * 0.1) > CAST(-1 AS BIGINT) * [distance] + 1)

-- price * 1.1 != total
([price] * 1.1 <> [total])

-- flight % 2 = 1
(([flight] % 2) = 1)

-- price % 0.5 = 0
(([price] % 0.5) = 0)

-- abs(dep_delay) > floor(x) + ceil(y) + round(z)
(ABS(CAST(0 AS BIGINT) + [dep_delay]) > CAST(0 AS BIGINT) + FLOOR([x]) + CEILING([y]) + ROUND(CAST([z] AS FLOAT), 0))

-- round(price, 2) = 1.01
-- refused: round(price, 2) cannot be written for Synapse: it cannot round the decimal digits of a number to those places

-- departed between 2024-01-31 and 2024-02-01 08:30+01:00
([departed] >= CAST(N'2024-01-31 00:00:00+00:00' AS DATETIMEOFFSET) AND [departed] <= CAST(N'2024-02-01 07:30:00+00:00' AS DATETIMEOFFSET))

-- arrived - departed > 90m or departed > now() - 7d or due + 1 < current_date()
((((CAST(DATEDIFF(HOUR, SWITCHOFFSET(CAST([departed] AS DATETIMEOFFSET), 0), SWITCHOFFSET(CAST([arrived] AS DATETIMEOFFSET), 0)) AS BIGINT) * 60 + DATEPART(MINUTE, SWITCHOFFSET(CAST([arrived] AS DATETIMEOFFSET), 0)) - DATEPART(MINUTE, SWITCHOFFSET(CAST([departed] AS DATETIMEOFFSET), 0))) * 60 + DATEPART(SECOND, CAST([arrived] AS DATETIMEOFFSET)) - DATEPART(SECOND, CAST([departed] AS DATETIMEOFFSET))) * 1000000 + DATEPART(MICROSECOND, CAST([arrived] AS DATETIMEOFFSET)) - DATEPART(MICROSECOND, CAST([departed] AS DATETIMEOFFSET))) > 5400000000 OR [departed] > DATEADD(HOUR, -168, SYSDATETIMEOFFSET()) OR DATEADD(HOUR, 24, CAST([due] AS DATETIMEOFFSET)) < CAST(CAST(CAST(SWITCHOFFSET(SYSDATETIMEOFFSET(), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET))

-- departed = 2024-01-31
([departed] >= CAST(N'2024-01-31 00:00:00+00:00' AS DATETIMEOFFSET) AND [departed] < CAST(N'2024-02-01 00:00:00+00:00' AS DATETIMEOFFSET))

-- year(departed) = 2024 and weekday(departed) = 7 and date(departed) = 2024-03-17
([departed] >= CAST(N'2024-01-01 00:00:00+00:00' AS DATETIMEOFFSET) AND [departed] < CAST(N'2025-01-01 00:00:00+00:00' AS DATETIMEOFFSET) AND (DATEDIFF(DAY, CAST('0001-01-01' AS DATE), CAST(SWITCHOFFSET(CAST([departed] AS DATETIMEOFFSET), 0) AS DATETIME2)) % 7 + 1) = 7 AND [departed] >= CAST(N'2024-03-17 00:00:00+00:00' AS DATETIMEOFFSET) AND [departed] < CAST(N'2024-03-18 00:00:00+00:00' AS DATETIMEOFFSET))

-- date(departed) > current_date() - 7 or date(departed) < date(arrived)
([departed] >= DATEADD(HOUR, 24, DATEADD(HOUR, -168, CAST(CAST(CAST(SWITCHOFFSET(SYSDATETIMEOFFSET(), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET))) OR CAST(CAST(CAST(SWITCHOFFSET(CAST([departed] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET) < CAST(CAST(CAST(SWITCHOFFSET(CAST([arrived] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET))

-- born between 1990-01-01 and 1999-12-31 or born = current_date() or born + 1 > departed
(([born] >= CAST(N'1990-01-01' AS DATE) AND [born] <= CAST(N'1999-12-31' AS DATE)) OR [born] = CAST(CAST(SWITCHOFFSET(CAST(CAST(CAST(SWITCHOFFSET(SYSDATETIMEOFFSET(), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) OR DATEADD(HOUR, 24, CAST(CAST([born] AS DATETIME2) AS DATETIMEOFFSET)) > CAST([departed] AS DATETIMEOFFSET))

-- from_unix(created) > from_unix_ms(updated)
(DATEADD(MICROSECOND, CAST(CAST(ROUND([created] * CAST(1000000 AS BIGINT), 0) AS BIGINT) AS BIGINT) % 60000000, DATEADD(MINUTE, CAST(CAST(ROUND([created] * CAST(1000000 AS BIGINT), 0) AS BIGINT) AS BIGINT) / 60000000, CAST(N'1970-01-01 00:00:00+00:00' AS DATETIMEOFFSET))) > DATEADD(MICROSECOND, CAST(CAST(ROUND([updated] * CAST(1000 AS BIGINT), 0) AS BIGINT) AS BIGINT) % 60000000, DATEADD(MINUTE, CAST(CAST(ROUND([updated] * CAST(1000 AS BIGINT), 0) AS BIGINT) AS BIGINT) / 60000000, CAST(N'1970-01-01 00:00:00+00:00' AS DATETIMEOFFSET))))

-- from_unix_us(created) > departed
(DATEADD(MICROSECOND, CAST(CAST(ROUND([created] * CAST(1 AS BIGINT), 0) AS BIGINT) AS BIGINT) % 60000000, DATEADD(MINUTE, CAST(CAST(ROUND([created] * CAST(1 AS BIGINT), 0) AS BIGINT) AS BIGINT) / 60000000, CAST(N'1970-01-01 00:00:00+00:00' AS DATETIMEOFFSET))) > CAST([departed] AS DATETIMEOFFSET))

-- from_unix_ns(created) > departed
-- refused: from_unix_ns(created) cannot be written for Synapse

-- quantity(tail) > 1
-- refused: quantity(tail) cannot be written for Synapse

-- date_trunc('month', departed) = 2024-02-01
-- refused: date_trunc('month', departed) cannot be written for Synapse

-- departed + interval '1 month' > 2024-02-29 08:00
(CAST(DATEADD(MONTH, 1, CAST(CAST(SWITCHOFFSET(CAST([departed] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATETIME2)) AS DATETIMEOFFSET) > CAST(N'2024-02-29 08:00:00+00:00' AS DATETIMEOFFSET))

-- hour(departed) < 6 and date(departed) + 1 = 2024-03-31 -- in Europe/Oslo
-- refused: departed cannot be written for Synapse: it does not know the zone Europe/Oslo

-- elapsed > 5m or opens >= '9:00'
-- refused: elapsed cannot be written for Synapse: it has no column type for durations

-- lower(mode) in ('air', 'sea') or upper(mode) = 'RAIL'
(CAST(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE((N'' + CAST([mode] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'A', N'a'), N'E', N'e'), N'I', N'i'), N'R', N'r'), N'S', N's'), N'İ', N'i') AS VARBINARY(MAX)) IN (CAST(N'air' AS VARBINARY(MAX)), CAST(N'sea' AS VARBINARY(MAX))) OR CAST(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE((N'' + CAST([mode] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'a', N'A'), N'i', N'I'), N'l', N'L'), N'r', N'R'), N'ı', N'I') AS VARBINARY(MAX)) = CAST(N'RAIL' AS VARBINARY(MAX)))

-- lower(origin) = lower(dest)
-- refused: lower(dest) cannot be written for Synapse: it changes the case of some letters in its own way

-- upper(origin) = dest
-- refused: upper(origin) cannot be written for Synapse: it changes the case of some letters in its own way

-- capitalize(name) = 'Ann' or uncapitalize(name) = 'aNN'
-- refused: capitalize(name) cannot be written for Synapse

-- length(tail) > 5 or concat(carrier, '-', flight) = 'AA-1' or substring(replace(tail, '-', ''), 2, 3) = '123'
((LEN((CAST([tail] AS NVARCHAR(MAX)) + N'.') COLLATE Latin1_General_100_CS_AS_SC) - 1) > 5 OR CAST(COALESCE(CAST([carrier] AS NVARCHAR(MAX)), N'') + N'-' + COALESCE(CAST([flight] AS NVARCHAR(MAX)), N'') AS VARBINARY(MAX)) = CAST(N'AA-1' AS VARBINARY(MAX)) OR CAST((SUBSTRING((N'' + REPLACE((N'' + CAST([tail] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'-', N'')) COLLATE Latin1_General_100_CS_AS_SC, 2, 3) COLLATE Latin1_General_100_BIN2) AS VARBINARY(MAX)) = CAST(N'123' AS VARBINARY(MAX)))

-- left(tail, 2) = 'N1' or right(tail, 2) = 'AA'
-- refused: right(tail, 2) cannot be written for Synapse

-- unaccent(name) = 'Ines'
-- refused: unaccent(name) cannot be written for Synapse

-- greatest(created, updated) > 5 or least(created, 0) < -5
(GREATEST([created], [updated]) > 5 OR LEAST([created], 0) < -5)

-- trim(name) = 'Ann'
-- refused: trim(name) cannot be written for Synapse

-- hex(tail) = '4e31'
-- refused: hex(tail) cannot be written for Synapse

-- coalesce(dep_delay, 0) > try(distance / air_time)
(COALESCE([dep_delay], 0) > COALESCE(CASE WHEN ABS(CAST([distance] AS FLOAT)) < 1e9 AND ROUND(CAST([distance] AS FLOAT) * 1e6, 0) / 1e6 = CAST([distance] AS FLOAT) THEN ROUND(CAST([distance] AS FLOAT) * 1e6, 0) END / CASE WHEN ABS(CAST(NULLIF([air_time], 0) AS FLOAT)) < 1e9 AND ROUND(CAST(NULLIF([air_time], 0) AS FLOAT) * 1e6, 0) / 1e6 = CAST(NULLIF([air_time], 0) AS FLOAT) THEN ROUND(CAST(NULLIF([air_time], 0) AS FLOAT) * 1e6, 0) END, CAST([distance] AS FLOAT) / NULLIF([air_time], 0)))

-- origin = given('JFK')
([origin] = N'JFK' AND CAST(CAST([origin] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'JFK' AS VARBINARY(MAX)))

-- number(zip) > 4000 or timestamp(logged) < 2024-01-31 or text(flight) = '1'
(COALESCE((SELECT CASE WHEN e1 LIKE '%[0-9]%' THEN TRY_CAST(e1 AS FLOAT) END FROM (SELECT CASE WHEN ((N'' + CAST([zip] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%[%]' THEN REPLACE(CAST([zip] AS NVARCHAR(MAX)), N'%', N'e-2') ELSE CAST([zip] AS NVARCHAR(MAX)) END AS e1) AS e1), CASE WHEN LOWER(TRIM((N'' + CAST([zip] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'inf', N'+inf', N'infinity', N'+infinity') THEN CAST(N'1.7976931348623157e308' AS FLOAT) WHEN LOWER(TRIM((N'' + CAST([zip] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'-inf', N'-infinity') THEN CAST(N'-1.7976931348623157e308' AS FLOAT) END) > 4000 OR CASE WHEN LTRIM(CONVERT(NVARCHAR(MAX), [logged], 121)) LIKE '[0-9][0-9][0-9][0-9]-[0-9][0-9]-%' THEN TRY_CAST(CONVERT(NVARCHAR(MAX), [logged], 121) AS DATETIMEOFFSET) END < CAST(N'2024-01-31 00:00:00+00:00' AS DATETIMEOFFSET) OR CAST(CAST([flight] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'1' AS VARBINARY(MAX)))

-- amount_text != 5 or date_text >= 2024-01-31
(NOT (COALESCE(CASE WHEN CAST([amount_text] AS NVARCHAR(MAX)) LIKE '%[0-9]%' THEN TRY_CAST(CAST([amount_text] AS NVARCHAR(MAX)) AS FLOAT) END, CASE WHEN LOWER(TRIM((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'inf', N'+inf', N'infinity', N'+infinity') THEN CAST(N'1.7976931348623157e308' AS FLOAT) WHEN LOWER(TRIM((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'-inf', N'-infinity') THEN CAST(N'-1.7976931348623157e308' AS FLOAT) END) = 5 AND (LOWER(TRIM((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'', N'na', N'n/a', N'#n/a', N'nan', N'null', N'\n', N'-') OR ((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%[0-9]%')) OR CASE WHEN LTRIM(CAST([date_text] AS NVARCHAR(MAX))) LIKE '[0-9][0-9][0-9][0-9]-[0-9][0-9]-%' THEN TRY_CAST(CAST([date_text] AS NVARCHAR(MAX)) AS DATETIMEOFFSET) END >= CAST(N'2024-01-31 00:00:00+00:00' AS DATETIMEOFFSET))

-- date_text < 2024-01-31 -- in Etc/GMT-1
(CASE WHEN CAST(CAST([date_text] AS NVARCHAR(MAX)) AS VARCHAR(40)) LIKE '%:%[-+Z]%' THEN CASE WHEN LTRIM(CAST([date_text] AS NVARCHAR(MAX))) LIKE '[0-9][0-9][0-9][0-9]-[0-9][0-9]-%' THEN TRY_CAST(CAST([date_text] AS NVARCHAR(MAX)) AS DATETIMEOFFSET) END ELSE DATEADD(HOUR, -1, CAST(CAST(SWITCHOFFSET(CASE WHEN LTRIM(CAST([date_text] AS NVARCHAR(MAX))) LIKE '[0-9][0-9][0-9][0-9]-[0-9][0-9]-%' THEN TRY_CAST(CAST([date_text] AS NVARCHAR(MAX)) AS DATETIMEOFFSET) END, 0) AS DATETIME2) AS DATETIMEOFFSET)) END < CAST(N'2024-01-30 23:00:00+00:00' AS DATETIMEOFFSET))

-- in_cidr(ip, '10.0.0.0/8')
-- refused: in_cidr(ip, '10.0.0.0/8') cannot be written for Synapse

-- any(['N1', 'N2'], p -> tail starts with p) and max([dep_delay, arr_delay]) > sum([a, b])
(CASE WHEN ((N'' + CAST([tail] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'N1%' OR ((N'' + CAST([tail] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'N2%' THEN 1 ELSE 0 END = 1 AND GREATEST([dep_delay], [arr_delay]) > CASE WHEN COALESCE([a], [b]) IS NOT NULL THEN CAST(0 AS BIGINT) + COALESCE([a], 0) + COALESCE([b], 0) END)

-- payload.author.name = 'Ann' and tags[0] is not null and tags[-1] = 'x'
-- refused: payload.author cannot be written for Synapse: rowsift does not reach into its lists and objects

-- items[*].price > 100 or all(tags, t -> t like 'a%') or count(items, i -> i.gift) = 2
-- refused: items cannot be written for Synapse: rowsift does not reach into its lists and objects

-- 'red' not in tags or length(colors) = 0 or colors contains 'red'
-- refused: tags cannot be written for Synapse: rowsift does not reach into its lists and objects

-- sum(items[*].price) > max(bids) - min(bids)
-- refused: items cannot be written for Synapse: rowsift does not reach into its lists and objects

-- 'b' in split(codes, ';')
-- refused: split(codes, ';') cannot be written for Synapse

-- exists(json(body).user) and json(body).tags contains 'a'
-- refused: json(body) cannot be written for Synapse: rowsift does not reach into its JSON

-- 'app' in keys(labels)
-- refused: keys(labels) cannot be written for Synapse: rowsift does not reach into its lists and objects

-- extract(message, 'code=(\d+)') = '42'
-- refused: extract(message, 'code=(\d+)') cannot be written for Synapse

-- bit_and(flags, 4) = 4
((CASE WHEN [flags] = FLOOR([flags]) THEN CAST([flags] AS BIGINT) END & CAST(4 AS BIGINT)) = 4)

-- bucket(user_id, 100) < 5
-- refused: bucket(user_id, 100) cannot be written for Synapse

-- version(release) >= '1.10.0'
-- refused: version(release) >= '1.10.0' cannot be written for Synapse: it has no regular expressions

-- time(sent) < '16:00'
((((CAST(DATEDIFF(HOUR, SWITCHOFFSET(CAST(CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET), 0), SWITCHOFFSET(CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATETIMEOFFSET), 0)) AS BIGINT) * 60 + DATEPART(MINUTE, SWITCHOFFSET(CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATETIMEOFFSET), 0)) - DATEPART(MINUTE, SWITCHOFFSET(CAST(CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET), 0))) * 60 + DATEPART(SECOND, CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATETIMEOFFSET)) - DATEPART(SECOND, CAST(CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET))) * 1000000 + DATEPART(MICROSECOND, CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATETIMEOFFSET)) - DATEPART(MICROSECOND, CAST(CAST(CAST(SWITCHOFFSET(CAST([sent] AS DATETIMEOFFSET), 0) AS DATETIME2) AS DATE) AS DATETIMEOFFSET))) < 57600000000)

-- total > if(tier = 'gold', 100, 500)
([total] > CASE WHEN [tier] = N'gold' AND CAST(CAST([tier] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'gold' AS VARBINARY(MAX)) THEN 100 ELSE 500 END)

-- month <= '2024-03'
-- refused: month <= '2024-03' cannot be written for Synapse: it cannot order texts by code point

-- level >= 'WARN'
(CASE WHEN LOWER(TRIM((N'' + CAST([level] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'alert', N'crit', N'critical', N'emerg', N'emergency', N'err', N'error', N'fatal', N'panic', N'severe', N'warn', N'warning') THEN 1 WHEN LOWER(TRIM((N'' + CAST([level] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2)) IN (N'debug', N'info', N'information', N'informational', N'notice', N'trace') THEN 0 END = 1)

-- cost = '$980' or amount_text in ('12A', '1,200.5 kg')
(CAST(CAST([cost] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'$980' AS VARBINARY(MAX)) OR CASE WHEN LTRIM(RTRIM(REPLACE((N'' + CAST([cost] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'$', N''))) = N'980' OR (((N'' + LTRIM(RTRIM(REPLACE((N'' + CAST([cost] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'$', N'')))) COLLATE Latin1_General_100_BIN2) LIKE N'980.0%' AND REPLACE(LTRIM(RTRIM(REPLACE((N'' + CAST([cost] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'$', N''))), N'0', N'') = N'98.') THEN 1 ELSE 0 END = 1 OR ([amount_text] = N'12A' AND CAST(CAST([amount_text] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'12A' AS VARBINARY(MAX))) OR CASE WHEN (((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%A' OR ((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'A %') AND (LTRIM(RTRIM(REPLACE((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'A', N''))) = N'12' OR (((N'' + LTRIM(RTRIM(REPLACE((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'A', N'')))) COLLATE Latin1_General_100_BIN2) LIKE N'12.0%' AND REPLACE(LTRIM(RTRIM(REPLACE((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'A', N''))), N'0', N'') = N'12.')) THEN 1 ELSE 0 END = 1 OR ([amount_text] = N'1,200.5 kg' AND CAST(CAST([amount_text] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(N'1,200.5 kg' AS VARBINARY(MAX))) OR CASE WHEN (((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'%kg' OR ((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2) LIKE N'kg %') AND (LTRIM(RTRIM(REPLACE((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'kg', N''))) = N'1200.5' OR (((N'' + REPLACE(LTRIM(RTRIM(REPLACE((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'kg', N''))), N',', N'')) COLLATE Latin1_General_100_BIN2) LIKE N'1200.5%' AND REPLACE(REPLACE(LTRIM(RTRIM(REPLACE((N'' + CAST([amount_text] AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2, N'kg', N''))), N',', N''), N'0', N'') = N'12.5')) THEN 1 ELSE 0 END = 1)

-- amount_text = '5m'
-- refused: amount_text = '5m' cannot be written for Synapse: it cannot tell which other texts spell the same duration

-- cost > '$1000' or timestamp(logged, '%d%m%Y') > 2024-01-31
-- refused: cost > '$1000' cannot be written for Synapse: it compares amounts that are held as text

-- the first again, inverted, with placeholders from 3 for [JFK 60.5 -10]
(CASE WHEN [origin] = @p3 AND CAST(CAST([origin] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(@p3 AS VARBINARY(MAX)) AND ([dep_delay] > CAST(@p4 AS DECIMAL(3, 1)) OR NOT ([arr_delay] <= @p5)) THEN 1 ELSE 0 END = 0)
