package sqlgen

import (
	"strings"
	"time"
)

var duckDB = &engine{
	name: DuckDB, title: "DuckDB",
	naming:      naming{open: `"`, close: `"`, escapes: doubledQuotes},
	quoting:     quoting{quote: "''", backslash: `\`, char: "CHR({0})"},
	placeholder: "$", castsArgs: true, hasIsTrue: true,
	types: types{
		boolean: "BOOLEAN", integer: "BIGINT", double: "DOUBLE", decimal: "DECIMAL(38, 0)", text: "VARCHAR",
		time:   "TIMESTAMPTZ",
		single: "FLOAT", own: map[string]class{"float": singleClass},
	},
	numbers: numbers{
		narrow: true, remainder: "{0} % {1}", fractionalRemainder: true, round: "ROUND({0})", nearest: "ROUND({0})",
		decimalType: "DECIMAL({0}, {1})", sha256: "SHA256({0})", fromHex: "CAST('0x' || {0} AS BIGINT)",
		// 23 places hold all 17 digits of the least number that rounds up at the sixth.
		roundTo: "CASE WHEN ABS(CAST({0} AS DOUBLE)) < 1e15 THEN " +
			"CAST(CAST(ROUND(CAST(CAST({0} AS VARCHAR) AS DECIMAL(38, 23)), {1}) AS VARCHAR) AS DOUBLE) ELSE {0} END",
		maxPlaces: 6,
	},
	texts: texts{
		// The cast is for ENUM and UUID.
		column: "CAST({0} AS VARCHAR)", hasStrictTypes: true,
		// SUBSTR takes only a text, but JSON is one to it.
		assumed: "CASE TYPEOF({0}) WHEN 'JSON' THEN ERROR('this column is JSON: give its type') " +
			"ELSE SUBSTR({0}, 1) END",
		isBoolean: "TYPEOF({0}) = 'BOOLEAN'", isEmpty: "CAST(TO_JSON({0}) AS VARCHAR) IN ('[]', '{}')",
		concat: "||", ordered: "{0}", lower: "LOWER({0})", hasTranslate: true, capitalSharpS: true,
		upper:    "ARRAY_TO_STRING(LIST_TRANSFORM(STRING_SPLIT({0}, 'ß'), lambda part: UPPER(part)), 'ß')",
		eachWord: "ARRAY_TO_STRING(LIST_TRANSFORM(STRING_SPLIT({0}, ' '), lambda {1}: {2}), ' ')",
		length:   "LENGTH({0})", trim: "REGEXP_REPLACE({0}, {2}, '', 'g')",
		substring: "SUBSTR({0}, {1}, {2})", rest: "SUBSTR({0}, {1})", split: "STRING_SPLIT({0}, {1})",
		hex:   "LOWER(HEX({0}))",
		right: "RIGHT({0}, {1})",
	},
	bytes: binaries{fromHex: "UNHEX({0})", text: "DECODE({0})"},
	patterns: patterns{
		wildcards: standardLike,
		regexp: re2("REGEXP_MATCHES({0}, {1})",
			"CASE WHEN REGEXP_MATCHES({0}, {1}) THEN REGEXP_EXTRACT({0}, {1}, 1) END"),
		contains: "CONTAINS({0}, {1})", startsWith: "STARTS_WITH({0}, {1})", endsWith: "ENDS_WITH({0}, {1})",
		like: `{0} LIKE {1} ESCAPE '\'`,
	},
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS TIMESTAMPTZ)", now: "CURRENT_TIMESTAMP",
		isTemporal: "REGEXP_MATCHES(TYPEOF({0}), '^(DATE|TIME|INTERVAL)')",
		isZoned:    "TYPEOF({0}) = 'TIMESTAMP WITH TIME ZONE'", isDate: "TYPEOF({0}) = 'DATE'",
		castsZoned: true, asInstant: "CAST({0} AS TIMESTAMPTZ)", asWall: "CAST({0} AS TIMESTAMP)",
		shift:   "{0} + TO_{2}S({1})",
		between: "EPOCH_US({1}) - EPOCH_US({0})", interval: "EPOCH_US(CAST(CAST({0} AS VARCHAR) AS INTERVAL))",
		wall: "TIMEZONE({1}, {0})", instant: "TIMEZONE({1}, {0})", hasZones: true,
		date:     "CAST({0} AS DATE)",
		midnight: "CAST(CAST({0} AS DATE) AS TIMESTAMP)", addDays: "{0} + TO_DAYS({1})", part: "{1}({0})",
		weekday:  "ISODOW({0})",
		truncate: "CAST(DATE_TRUNC({1}, {0}) AS TIMESTAMP)", addMonths: "{0} + TO_MONTHS({1})",
	},
	reading: reading{
		number: "TRY_CAST({0} AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '', 'g')",
		instant: `TRY_CAST(REGEXP_REPLACE({0}, ' ([-+])|\s+$', '\1', 'g') AS TIMESTAMPTZ)`,
		wall:    `TRY_CAST(REGEXP_REPLACE({0}, '\s+$', '') AS TIMESTAMP)`,
	},
	loops: loops{
		some:  "COALESCE(LEN(LIST_FILTER({0}, lambda {1}: {2})) > 0, FALSE)",
		sum:   "LIST_SUM(LIST_TRANSFORM({0}, lambda {1}: {2}))",
		min:   "LIST_MIN(LIST_TRANSFORM({0}, lambda {1}: {2}))",
		max:   "LIST_MAX(LIST_TRANSFORM({0}, lambda {1}: {2}))",
		let:   "LIST_TRANSFORM([{0}], lambda {1}: {2})[1]",
		least: "LEAST", greatest: "GREATEST",
	},
	nested: duckJSON, json: duckJSON,
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// duckJSON serves for structs, maps and lists too.
var duckJSON = &nesting{
	open: "TO_JSON({0})", parse: "TRY_CAST({0} AS JSON)",
	// A JSON pointer can name any key, which a JSON path cannot.
	member: "JSON_EXTRACT({0}, {1})", key: func(key string) string { return "/" + pointerEscapes.Replace(key) },
	element: "JSON_EXTRACT({0}, '/{1}')", fromEnd: "JSON_EXTRACT({0}, '$[#-{1}]')",
	scalar: "JSON_EXTRACT_STRING({0}, '$')", nonNull: "NULLIF(JSON_TYPE({0}), 'NULL')",
	isBoolean: "JSON_TYPE({0}) = 'BOOLEAN'",
	isList:    "JSON_TYPE({0}) = 'ARRAY'", isObject: "JSON_TYPE({0}) = 'OBJECT'",
	elements: "JSON_EXTRACT({0}, '$[*]')", values: "LIST_CONCAT(JSON_EXTRACT({0}, '$[*]'), JSON_EXTRACT({0}, '$.*'))",
	size:     "CASE JSON_TYPE({0}) WHEN 'ARRAY' THEN CAST(JSON_ARRAY_LENGTH({0}) AS BIGINT) END",
	keys:     "CASE JSON_TYPE({0}) WHEN 'OBJECT' THEN JSON_KEYS({0}) END",
	keyCount: "LEN(JSON_KEYS({0}))",
}
