package sqlgen

import (
	"strings"
	"time"
)

var bigQuery = &engine{
	name: BigQuery, title: "BigQuery",
	naming: naming{
		open: "`", close: "`", escapes: strings.NewReplacer("`", `\x60`, `\`, `\\`),
		hideMarks: strings.NewReplacer("?", `\x3f`, "@", `\x40`).Replace,
	},
	quoting:     quoting{quote: `\'`, backslash: `\\`},
	placeholder: "?", maxArgs: 10000, hasIsTrue: true,
	types: types{
		boolean: "BOOL", integer: "INT64", position: "INT64", double: "FLOAT64", decimal: "BIGNUMERIC",
		anyDecimal: "BIGNUMERIC", text: "STRING", time: "TIMESTAMP",
		own: map[string]class{"timestamp": instantClass},
	},
	numbers: numbers{
		remainder: "MOD({0}, {1})", round: "ROUND({0})", nearest: "ROUND({0})",
		decimalType: "BIGNUMERIC", literalIsDouble: true,
		quotient: "CAST({0} * CAST(1 AS BIGNUMERIC) / {1} AS FLOAT64)",
		sha256:   "TO_HEX(SHA256({0}))", fromHex: "CAST('0x' || {0} AS INT64)",
		roundTo: "ROUND(CAST(CAST({0} AS STRING) AS BIGNUMERIC), {1})", minPlaces: -30, maxPlaces: 20,
	},
	texts: texts{
		concat: "||", ordered: "{0}", lower: lowerByContext, hasTranslate: true,
		eachWord: "(SELECT STRING_AGG({2}, ' ' ORDER BY {1}_at) FROM UNNEST(SPLIT({0}, ' ')) AS {1} WITH OFFSET AS " +
			"{1}_at)",
		length: "LENGTH({0})", trim: "TRIM({0}, {1})", substring: "SUBSTR({0}, {1}, {2})", rest: "SUBSTR({0}, {1})",
		split: "SPLIT({0}, {1})", hex: "TO_HEX(CAST({0} AS BYTES))",
		right: "RIGHT({0}, {1})",
	},
	patterns: patterns{
		wildcards: wildcards{
			test: "{0} LIKE {1}", anyText: "%", anyChar: "_",
			escape: strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`),
		},
		regexp:   re2("REGEXP_CONTAINS({0}, {1})", "REGEXP_EXTRACT({0}, {1})"),
		contains: "STRPOS({0}, {1}) > 0", startsWith: "STARTS_WITH({0}, {1})", endsWith: "ENDS_WITH({0}, {1})",
	},
	times: times{
		tick: time.Microsecond, constant: "TIMESTAMP({0})", now: "CURRENT_TIMESTAMP()",
		isTemporal: "REGEXP_CONTAINS(FORMAT('%T', {0}), '^(DATE|TIME)')",
		// DATE, DATETIME and TIMESTAMP cannot be compared with each other, but each can be with a date in quotes.
		isZoned: "REGEXP_CONTAINS(CAST({0} AS STRING), ':.*[-+Z]')", isDate: "LENGTH(CAST({0} AS STRING)) = 10",
		asInstant: "CAST({0} AS TIMESTAMP)", asWall: "CAST({0} AS DATETIME)", dayOf: "DATE({0}, 'UTC')",
		dayOfColumn: "DATE({0})",
		shift:       "TIMESTAMP_ADD({0}, INTERVAL {1} {2})", between: "TIMESTAMP_DIFF({1}, {0}, MICROSECOND)",
		interval: "TIME_DIFF({0}, TIME '00:00:00', MICROSECOND)",
		wall:     "DATETIME({0}, {1})", instant: "TIMESTAMP({0}, {1})", hasZones: true,
		date:     "CAST({0} AS DATE)",
		midnight: "DATETIME_TRUNC({0}, DAY)", addDays: "DATETIME_ADD({0}, INTERVAL {1} DAY)",
		part: "EXTRACT({1} FROM {0})", weekday: "MOD(EXTRACT(DAYOFWEEK FROM {0}) + 5, 7) + 1",
		addMonths: "DATETIME_ADD({0}, INTERVAL {1} MONTH)",
	},
	reading: reading{
		number: "SAFE_CAST(TRIM({0}) AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '')",
		instant: "SAFE_CAST(REPLACE(REPLACE(TRIM({0}), ' +', '+'), ' -', '-') AS TIMESTAMP)",
		// The cast needs seconds.
		wall: "COALESCE(SAFE_CAST(TRIM({0}) AS DATETIME), SAFE_CAST(TRIM({0}) || ':00' AS DATETIME))",
	},
	loops: loops{
		some:  "EXISTS (SELECT 1 FROM UNNEST({0}) AS {1} WHERE {2})",
		sum:   "(SELECT SUM({2}) FROM UNNEST({0}) AS {1})",
		min:   "(SELECT MIN({2}) FROM UNNEST({0}) AS {1})",
		max:   "(SELECT MAX({2}) FROM UNNEST({0}) AS {1})",
		let:   "(SELECT {2} FROM (SELECT {0} AS {1}))",
		least: "LEAST", greatest: "GREATEST", nullIsLeast: true,
	},
	nested: googleJSON, json: googleJSON,
}

// googleJSON serves for structs and arrays too.
var googleJSON = &nesting{
	open: "TO_JSON({0})", parse: "SAFE.PARSE_JSON({0}, wide_number_mode => 'round')",
	member: "{0}[{1}]", element: "{0}[{1}]", fromEnd: "ARRAY_REVERSE(JSON_QUERY_ARRAY({0}))[SAFE_ORDINAL({1})]",
	scalar: "JSON_VALUE({0})", nonNull: "NULLIF(JSON_TYPE({0}), 'null')",
	isBoolean: "JSON_TYPE({0}) = 'boolean'",
	isList:    "JSON_TYPE({0}) = 'array'", isObject: "JSON_TYPE({0}) = 'object'", elements: "JSON_QUERY_ARRAY({0})",
	values: "CASE JSON_TYPE({0}) WHEN 'object' THEN ARRAY(SELECT {0}[key_] FROM UNNEST(" + googleKeys +
		") AS key_) ELSE JSON_QUERY_ARRAY({0}) END",
	size: "ARRAY_LENGTH(JSON_QUERY_ARRAY({0}))",
	keys: "CASE JSON_TYPE({0}) WHEN 'object' THEN " + googleKeys + " END", keyCount: "ARRAY_LENGTH(" + googleKeys + ")",
}

// googleKeys tries each string in an object's text as a key. JSON_KEYS would put odd keys in quotes.
const googleKeys = `ARRAY(SELECT DISTINCT JSON_VALUE(quoted_) FROM UNNEST(REGEXP_EXTRACT_ALL(TO_JSON_STRING({0}), ` +
	`'"(\x3f:[^"\\\\]|\\\\.)*"')) AS quoted_ ` +
	`WHERE {0}[JSON_VALUE(quoted_)] IS NOT NULL)`
