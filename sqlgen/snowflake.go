package sqlgen

import "time"

var snowflake = &engine{
	name: Snowflake, title: "Snowflake",
	naming:      naming{open: `"`, close: `"`, escapes: doubledQuotes, upper: true},
	quoting:     quoting{quote: "''", backslash: `\\`},
	placeholder: "?",
	types: types{
		boolean: "BOOLEAN", integer: "BIGINT", double: "DOUBLE", decimal: "NUMBER(38, 0)", text: "VARCHAR",
		time: "TIMESTAMP_TZ",
		// What a plain TIMESTAMP is depends on TIMESTAMP_TYPE_MAPPING. FIXED is how the Go driver names NUMBER.
		own: map[string]class{
			"timestamp": anyTimeClass, "real": doubleClass, "float4": doubleClass, "fixed": decimalClass,
		},
	},
	numbers: numbers{
		decimalType: "DECIMAL({0}, {1})", bitAnd: "BITAND({0}, {1})",
		remainder: "MOD({0}, {1})", fractionalRemainder: true, round: roundByTruncating, nearest: "ROUND({0})",
	},
	texts: texts{
		concat: "||", ordered: "{0}", lower: lowerByContext, hasTranslate: true,
		eachWord: "ARRAY_TO_STRING(TRANSFORM(SPLIT({0}, ' '), {1} VARCHAR -> {2}), ' ')",
		length:   "LENGTH({0})", trim: "TRIM({0}, {1})", substring: "SUBSTR({0}, {1}, {2})", rest: "SUBSTR({0}, {1})",
		split: "SPLIT({0}, {1})", hex: "HEX_ENCODE({0}, 0)",
		right: "RIGHT({0}, {1})",
	},
	patterns: patterns{
		// A pattern must fit the whole text, and without s its dot skips line ends:
		// https://docs.snowflake.com/en/sql-reference/functions-regexp.html
		wildcards: standardLike, regexp: anchoredPOSIX("REGEXP_LIKE({0}, {1}, 's')"),
		contains: "CONTAINS({0}, {1})", startsWith: "STARTSWITH({0}, {1})", endsWith: "ENDSWITH({0}, {1})",
	},
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS TIMESTAMP_TZ)", now: "CURRENT_TIMESTAMP()",
		isTemporal: "(NOT IS_VARCHAR(TO_VARIANT({0})))",
		// Beside an instant, DATE and TIMESTAMP_NTZ are read in the session's zone:
		// https://docs.snowflake.com/sql-reference/functions/convert_timezone
		// Snowpark's reference has these tests, under snowflake.snowpark.functions.is_timestamp_ltz.
		isZoned:   "(IS_TIMESTAMP_LTZ(TO_VARIANT({0})) OR IS_TIMESTAMP_TZ(TO_VARIANT({0})))",
		isDate:    "IS_DATE(TO_VARIANT({0}))",
		asInstant: "CAST({0} AS TIMESTAMP_TZ)", asWall: "CAST({0} AS TIMESTAMP_NTZ)",
		shift:   "DATEADD({2}, {1}, CONVERT_TIMEZONE('UTC', {0}))",
		between: "DATEDIFF(MICROSECOND, CONVERT_TIMEZONE('UTC', {0}), CONVERT_TIMEZONE('UTC', {1}))",
		wall:    "CAST(CONVERT_TIMEZONE({1}, {0}) AS TIMESTAMP_NTZ)",
		instant: "TO_TIMESTAMP_TZ(DATE_PART(EPOCH_MICROSECOND, CONVERT_TIMEZONE({1}, 'UTC', {0})), 6)", hasZones: true,
		date:     "CAST({0} AS DATE)",
		midnight: "DATE_TRUNC('DAY', {0})", addDays: "DATEADD(DAY, {1}, {0})", part: "{1}({0})",
		weekday:   "DAYOFWEEKISO({0})",
		addMonths: "DATEADD(MONTH, {1}, {0})",
	},
	reading: reading{
		number: "TRY_CAST(TRIM({0}) AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '')",
		instant: "TRY_CAST({0} AS TIMESTAMP_TZ)", wall: "TRY_CAST({0} AS TIMESTAMP_NTZ)",
	},
	loops: loops{
		// FILTER drops an element whose test is null, and gives null for a null list:
		// https://docs.snowflake.com/sql-reference/functions/filter
		some: "COALESCE(ARRAY_SIZE(FILTER({0}, {1} -> {2})) > 0, FALSE)",
		// REDUCE gives NULL if its seed or any step does: https://docs.snowflake.com/sql-reference/functions/reduce
		sum: "CASE WHEN ARRAY_SIZE(" + presentElements +
			") > 0 THEN REDUCE({0}, CAST(0 AS DOUBLE), ({1}_sum, {1}) -> {1}_sum + ZEROIFNULL({2})) END",
		// These give a VARIANT, and take JSON's null for a value:
		// https://docs.snowflake.com/sql-reference/functions/array_min
		min:       "CAST(ARRAY_MIN(TRANSFORM(" + presentElements + ", {1} -> {2})) AS {3})",
		max:       "CAST(ARRAY_MAX(TRANSFORM(" + presentElements + ", {1} -> {2})) AS {3})",
		letNumber: "CAST(GET(TRANSFORM(ARRAY_CONSTRUCT({0}), {1} {3} -> {2}), 0) AS {3})",
		least:     "LEAST_IGNORE_NULLS", greatest: "GREATEST_IGNORE_NULLS",
	},
	nested: variant, json: variant,
}

const presentElements = "FILTER({0}, {1} -> ({2}) IS NOT NULL)"

var variant = &nesting{
	// Without the d, a repeated key makes the whole document NULL:
	// https://docs.snowflake.com/en/sql-reference/functions/try_parse_json
	open: "CAST({0} AS VARIANT)", parse: "TRY_PARSE_JSON({0}, 'd')",
	member: "GET({0}, {1})", element: "GET({0}, {1})", fromEnd: "GET(ARRAY_REVERSE(AS_ARRAY({0})), {1} - 1)",
	// JSON's null is a value until it is stripped:
	// https://docs.snowflake.com/sql-reference/functions/strip_null_value.html
	scalar: "CAST({0} AS VARCHAR)", nonNull: "STRIP_NULL_VALUE({0})",
	isBoolean: "IS_BOOLEAN({0})",
	isList:    "IS_ARRAY({0})", isObject: "IS_OBJECT({0})", elements: "AS_ARRAY({0})",
	values: "COALESCE(AS_ARRAY({0}), TRANSFORM(OBJECT_KEYS(AS_OBJECT({0})), key_ -> GET({0}, CAST(key_ AS VARCHAR))))",
	size:   "ARRAY_SIZE(AS_ARRAY({0}))", keys: "OBJECT_KEYS(AS_OBJECT({0}))",
	keyCount: "ARRAY_SIZE(OBJECT_KEYS(AS_OBJECT({0})))",
}
