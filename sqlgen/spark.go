package sqlgen

import "time"

var spark = &engine{
	name: Spark, title: "Spark", aliases: []string{"databricks", "delta"},
	naming: naming{open: "`", close: "`", escapes: doubledBackticks},
	// Under escapedStringLiterals a backslash escapes nothing, so no text has one, nor a quote.
	quoting: quoting{char: "CAST(X'{1}' AS STRING)", hexArg: "CAST(UNHEX({0}) AS STRING)", hasVariables: true},
	// Spark 4.1 gives more than a few ? their values in the wrong order.
	placeholder: ":p", namesArgs: true, hasIsTrue: true, readsAlias: true,
	types: types{
		boolean: "BOOLEAN", integer: "BIGINT", double: "DOUBLE", decimal: "DECIMAL(38, 0)", text: "STRING",
		time: "TIMESTAMP_LTZ",
		own:  map[string]class{"float": singleClass, "timestamp": anyTimeClass, "json": unknownClass},
	},
	numbers: numbers{
		narrow: true, remainder: "{0} % {1}", fractionalRemainder: true, round: "ROUND({0})", nearest: "ROUND({0})",
		widen:       "COALESCE({0}, CAST(NULL AS BIGINT))",
		decimalType: "DECIMAL({0}, {1})", sha256: "SHA2({0}, 256)", fromHex: "CAST(CONV({0}, 16, 10) AS BIGINT)",
		roundTo: "ROUND(CAST({0} AS DOUBLE), {1})", minPlaces: -300, maxPlaces: 300,
	},
	texts: texts{
		ordered: "{0}", lower: lowerByContext, hasTranslate: true,
		eachWord: "ARRAY_JOIN(TRANSFORM(SPLIT({0}, ' '), {1} -> {2}), ' ')",
		length:   "LENGTH({0})", trim: "TRIM(BOTH {1} FROM {0})",
		substring: "SUBSTR({0}, {1}, {2})", rest: "SUBSTR({0}, {1})",
		split: "SPLIT({0}, {1})", splitsByRegexp: true, hex: "LOWER(HEX({0}))",
		right: "RIGHT({0}, {1})",
	},
	patterns: patterns{
		wildcards: standardLike,
		regexp: backtracking("{0} RLIKE {1}", "CASE WHEN {0} RLIKE {1} THEN REGEXP_EXTRACT({0}, {1}, 1) END",
			`[\s\S]`),
		contains: "CONTAINS({0}, {1})", startsWith: "STARTSWITH({0}, {1})", endsWith: "ENDSWITH({0}, {1})",
	},
	// Spark's own arithmetic on times goes by the session's wall clock, so this goes by microseconds.
	// What a plain TIMESTAMP is depends on spark.sql.timestampType.
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS TIMESTAMP_LTZ)", now: "CURRENT_TIMESTAMP()",
		isTemporal: "TYPEOF({0}) RLIKE '^(date|time)'",
		isZoned:    "TYPEOF({0}) = 'timestamp'", isDate: "TYPEOF({0}) = 'date'", textHidesZone: true,
		asInstant: "CAST({0} AS TIMESTAMP_LTZ)", asWall: "CAST({0} AS TIMESTAMP_NTZ)",
		shift:   "TIMESTAMP_MICROS(UNIX_MICROS({0}) + {1})",
		between: "UNIX_MICROS({1}) - UNIX_MICROS({0})",
		wall: "CONVERT_TIMEZONE('UTC', {1}, TIMESTAMP_NTZ '1970-01-01' + UNIX_MICROS({0}) * INTERVAL '0.000001' " +
			"SECOND)",
		instant: "CAST(CAST({0} AS STRING) || ' ' || {1} AS TIMESTAMP_LTZ)", hasZones: true,
		date:     "CAST({0} AS DATE)",
		midnight: "CAST(CAST({0} AS DATE) AS TIMESTAMP_NTZ)", addDays: "{0} + INTERVAL '{1}' DAY", part: "{1}({0})",
		weekday:   "WEEKDAY({0}) + 1",
		addMonths: "{0} + MAKE_YM_INTERVAL(0, {1})",
	},
	reading: reading{
		number: "TRY_CAST({0} AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '')",
		instant: "TRY_CAST({0} AS TIMESTAMP_LTZ)", wall: "TRY_CAST({0} AS TIMESTAMP_NTZ)",
	},
	loops: loops{
		some: "COALESCE(EXISTS({0}, {1} -> {2}), FALSE)",
		sum: "AGGREGATE(TRANSFORM({0}, {1} -> {2}), CAST(NULL AS DOUBLE), (total, n) -> COALESCE(total + n, " +
			"total, n))",
		min:   "ARRAY_MIN(TRANSFORM({0}, {1} -> {2}))",
		max:   "ARRAY_MAX(TRANSFORM({0}, {1} -> {2}))",
		let:   "TRANSFORM(ARRAY({0}), {1} -> {2})[0]",
		least: "LEAST", greatest: "GREATEST",
	},
	// Columns are structs, maps and arrays.
	nested: &nesting{
		member: "{0}[{1}]", element: "TRY_ELEMENT_AT({0}, {1})", firstIndex: 1, fromEnd: "TRY_ELEMENT_AT({0}, -{1})",
		nonNull: "{0}", elements: "{0}", size: "ARRAY_SIZE({0})", keys: "MAP_KEYS({0})",
	},
	json: &nesting{
		parse:   "TRY_PARSE_JSON(CAST({0} AS STRING))",
		member:  "TRY_ELEMENT_AT(" + variantMap + ", {1})",
		element: "TRY_ELEMENT_AT(" + variantList + ", {1})", firstIndex: 1,
		fromEnd: "TRY_ELEMENT_AT(" + variantList + ", -{1})",
		scalar:  "CAST({0} AS STRING)", nonNull: "CAST({0} AS STRING)",
		isBoolean: "SCHEMA_OF_VARIANT({0}) = 'BOOLEAN'",
		isList:    variantList + " IS NOT NULL", isObject: variantMap + " IS NOT NULL",
		elements: variantList, values: "COALESCE(" + variantList + ", MAP_VALUES(" + variantMap + "))",
		size: "ARRAY_SIZE(" + variantList + ")", keys: "MAP_KEYS(" + variantMap + ")",
		keyCount: "SIZE(" + variantMap + ")",
	},
}

const (
	variantList = "TRY_CAST({0} AS ARRAY<VARIANT>)"
	variantMap  = "TRY_CAST({0} AS MAP<STRING, VARIANT>)"
)

// lowerByContext is for an engine that follows Unicode's full mapping, which
// makes İ two characters and a last Σ into ς.
const lowerByContext = "LOWER(TRANSLATE({0}, 'İΣ', 'iσ'))"
