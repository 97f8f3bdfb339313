package sqlgen

import (
	"strings"
	"time"
)

var postgres = &engine{
	name: Postgres, title: "PostgreSQL", aliases: []string{"postgresql"},
	naming: naming{open: `"`, close: `"`, escapes: doubledQuotes, maxBytes: 63, hideMarks: asUnicodeName},
	// With E, a backslash means the same under either setting of standard_conforming_strings.
	quoting:     quoting{escaping: "E", quote: "''", backslash: `\\`},
	placeholder: "$", maxArgs: 65535, castsArgs: true, infersArgs: true, hasIsTrue: true,
	types: types{
		boolean: "boolean", integer: "bigint", double: "float8", single: "real", decimal: "numeric",
		anyDecimal: "numeric",
		text:       "text", time: "timestamptz", own: map[string]class{"inet": addressClass},
	},
	numbers: numbers{
		narrow: true, remainder: "{0} % {1}", round: roundByTruncating, nearest: "ROUND({0})",
		// Division keeps as many places as its operands have.
		decimalType: "numeric", quotient: "CAST({0} * ROUND(1, 30) / {1} AS float8)",
		sha256:  "ENCODE(SHA256(CONVERT_TO({0}, 'UTF8')), 'hex')",
		fromHex: "CAST(CAST('x00000000' || {0} AS bit(64)) AS bigint)",
		roundTo: "ROUND(CAST(CAST({0} AS text) AS numeric), {1})", minPlaces: -300, maxPlaces: 300,
	},
	texts: texts{
		// The cast is for enum, uuid, citext and char(n). An index on text or varchar still applies.
		column: "CAST({0} AS text)", address: "ABBREV({0})", hasStrictTypes: true,
		// The branches of a CASE must both be texts. The planner drops it, so an index applies here too.
		assumed:   "CASE WHEN TRUE THEN {0} ELSE TEXT '' END",
		isBoolean: "PG_TYPEOF({0}) = REGTYPE 'boolean'", isEmpty: "TO_JSONB({0}) IN ('[]', '{}')",
		concat: "||", ordered: `{0} COLLATE "C"`, lower: "LOWER({0})", upper: "UPPER({0})", hasTranslate: true,
		eachWord: "(SELECT STRING_AGG({2}, ' ' ORDER BY {1}_at) FROM REGEXP_SPLIT_TO_TABLE({0}, ' ') WITH " +
			"ORDINALITY AS {1}({1}, {1}_at))",
		length: "LENGTH({0})", trim: `BTRIM({0}, {1})`, substring: "SUBSTR({0}, {1}, {2})", rest: "SUBSTR({0}, {1})",
		split: "REGEXP_SPLIT_TO_ARRAY({0}, {1})", splitsByRegexp: true,
		hex: "ENCODE(CONVERT_TO({0}, 'UTF8'), 'hex')",
		inNetwork: "CASE WHEN {0} ~ '[.:]' THEN " +
			"CAST(SPLIT_PART(BTRIM({0}), '%', 1) AS inet) <<= ANY (CAST({1} AS inet[])) END",
		right:    "RIGHT({0}, {1})",
		unaccent: "NORMALIZE(TRANSLATE(REGEXP_REPLACE(NORMALIZE({0}, NFD), {3}, '', 'g'), {1}, {2}), NFC)",
	},
	bytes: binaries{
		fromHex: "DECODE({0}, 'hex')", hex: "ENCODE({0}, 'hex')", contains: "POSITION({1} IN {0}) > 0",
		text: "CONVERT_FROM({0}, 'UTF8')",
		anyText: "CASE WHEN PG_TYPEOF({0}) = REGTYPE 'bytea' " +
			"THEN CONVERT_FROM(CAST(CAST({0} AS text) AS bytea), 'UTF8') ELSE CAST({0} AS text) END",
	},
	patterns: patterns{
		wildcards: standardLike,
		regexp: &regexpSyntax{
			test: "{0} ~ {1}", extract: "(REGEXP_MATCH({0}, {1}))[1]", findsLongest: true,
			anyChar: ".", char: `\U%08x`, maxRepeats: 255, places: lookarounds("^", "$"),
		},
		contains: "STRPOS({0}, {1}) > 0", startsWith: "STARTS_WITH({0}, {1})",
		endsWith: "RIGHT({0}, LENGTH({1})) = {1}", like: "{0} LIKE {1}",
	},
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS timestamptz)", now: "STATEMENT_TIMESTAMP()",
		isTemporal: "CAST(PG_TYPEOF({0}) AS text) ~ '^(date|time|interval)'",
		holdsTime:  "{0} >= DATE '-infinity'",
		isZoned:    "PG_TYPEOF(COALESCE({0}, CURRENT_DATE)) = 'timestamptz'::regtype",
		isDate:     "PG_TYPEOF(COALESCE({0}, CURRENT_DATE)) = 'date'::regtype",
		asInstant:  "CAST({0} AS timestamptz)", asWall: "CAST({0} AS timestamp)",
		shift: "{0} + {1} * INTERVAL '1 {2}'", shiftFixed: "{0} + INTERVAL '{1} {2}'",
		between: "CAST((EXTRACT(EPOCH FROM {1}) - EXTRACT(EPOCH FROM {0})) * 1000000 AS bigint)",
		// JUSTIFY_HOURS makes sure that the column is an interval: a timestamp has an epoch too.
		interval: "CAST(EXTRACT(EPOCH FROM JUSTIFY_HOURS({0})) * 1000000 AS bigint)",
		wall:     "TIMEZONE({1}, {0})", instant: "TIMEZONE({1}, {0})", hasZones: true,
		date:     "CAST({0} AS date)",
		midnight: "DATE_TRUNC('day', {0})", addDays: "{0} + {1} * INTERVAL '1 DAY'",
		part: "EXTRACT({1} FROM {0})", weekday: "EXTRACT(ISODOW FROM {0})",
		truncate: "DATE_TRUNC({1}, {0})", addMonths: "{0} + {1} * INTERVAL '1 MONTH'",
	},
	reading: reading{
		number: "CAST({0} AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '', 'g')",
		instant: "CAST({0} AS timestamptz)", wall: "CAST({0} AS timestamp)", fails: true,
	},
	loops: loops{
		some: "EXISTS (SELECT 1 FROM {0} AS {1}({1}) WHERE {2})",
		sum:  "(SELECT SUM({2}) FROM {0} AS {1}({1}))",
		min:  "(SELECT MIN({2}) FROM {0} AS {1}({1}))",
		max:  "(SELECT MAX({2}) FROM {0} AS {1}({1}))",
		// Without the OFFSET, the planner would put the value back in place of each use of its name.
		let:   "(SELECT {2} FROM (SELECT {0} OFFSET 0) AS {1}({1}))",
		least: "LEAST", greatest: "GREATEST",
	},
	lists: lists{
		contains: "{0} = ANY({1})", open: "{", close: "}", quote: quoteArrayItem, numbers: "CAST({0} AS {1}[])",
	},
	indexes: indexes{containsAll: "{0} @> {1}", containsAny: "{0} && {1}"},
	nested:  jsonb, json: jsonb,
	arrays: &nesting{
		element: "({0})[{1}]", firstIndex: 1, fromEnd: "({0})[CARDINALITY({0}) + 1 - {1}]",
		nonNull: "{0}", elements: "UNNEST({0})", size: "CARDINALITY({0})",
	},
}

var unicodeEscapes = strings.NewReplacer(`\`, `\\`, "?", `\003f`, "@", `\0040`)

func asUnicodeName(quoted string) string { return "U&" + unicodeEscapes.Replace(quoted) }

var arrayEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quoteArrayItem(s string) string { return `"` + arrayEscapes.Replace(s) + `"` }

// roundByTruncating is exact, where adding a half would round 0.49999999999999994 up.
const roundByTruncating = "TRUNC({0} * 2.0) - TRUNC({0})"

// jsonb serves for json, arrays and composite types too.
var jsonb = &nesting{
	// By way of its text, a column of text gives the JSON in it, and not a string.
	open: "CAST(TO_JSONB({0}) #>> '{}' AS jsonb)", adopt: "CAST({0} AS jsonb)",
	parse:  "CAST(NULLIF(BTRIM({0}, E' \\t\\r\\n'), '') AS jsonb)",
	member: "{0} -> {1}", element: "{0} #> ARRAY['{1}']", fromEnd: "{0} #> ARRAY['-{1}']",
	scalar: "{0} #>> '{}'", memberText: "{0} ->> {1}", number: "CAST({0} AS numeric)", nonNull: "NULLIF({0}, 'null')",
	isBoolean: "JSONB_TYPEOF({0}) = 'boolean'",
	isList:    "JSONB_TYPEOF({0}) = 'array'", isObject: "JSONB_TYPEOF({0}) = 'object'",
	elements: "JSONB_PATH_QUERY({0}, 'strict $[*]', '{}', TRUE)",
	values:   "JSONB_PATH_QUERY({0}, 'strict $.**{1 to 1}')",
	size:     "CASE JSONB_TYPEOF({0}) WHEN 'array' THEN JSONB_ARRAY_LENGTH({0}) END",
	keys:     "CASE JSONB_TYPEOF({0}) WHEN 'object' THEN ARRAY(SELECT JSONB_OBJECT_KEYS({0})) END",
	keyCount: "CARDINALITY(ARRAY(SELECT JSONB_OBJECT_KEYS({0})))",
}
