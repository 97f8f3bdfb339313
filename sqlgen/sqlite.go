package sqlgen

import (
	"strings"
	"time"
)

var sqlite = &engine{
	name: SQLite, title: "SQLite", aliases: []string{"sqlite3"},
	// In double quotes, the name of a column that is not there would be a text.
	naming:      naming{open: "`", close: "`", escapes: doubledBackticks},
	quoting:     quoting{quote: "''", backslash: `\`, char: "CHAR({0})"},
	placeholder: "?", maxArgs: 32766, hasIsTrue: true,
	types: types{
		boolean: "INTEGER", integer: "INTEGER", double: "REAL", anyNumber: "NUMERIC", text: "TEXT", time: "REAL",
		own: map[string]class{
			"real": doubleClass, "date": anyTimeClass, "datetime": anyTimeClass, "timestamp": anyTimeClass,
			"timestamptz": anyTimeClass, "timestamp with time zone": anyTimeClass,
			"timestamp without time zone": anyTimeClass,
			"time":                        unknownClass, "jsonb": jsonClass,
		},
	},
	numbers: numbers{
		// % drops fractions, and MOD the last digits of large whole numbers.
		remainder:           "CASE TYPEOF(0 * {0} * {1}) WHEN 'integer' THEN {0} % {1} ELSE MOD({0}, {1}) END",
		fractionalRemainder: true,
		round:               roundByTruncating, nearest: "ROUND({0})",
	},
	texts: texts{
		// A column may have been declared COLLATE NOCASE.
		concat: "||", equal: "{0} COLLATE BINARY", ordered: "{0} COLLATE BINARY", asciiCase: true, maxReplaces: 800,
		isBoolean: "TYPEOF({0}) = 'integer'",
		length:    "LENGTH({0})", substring: "SUBSTR({0}, {1}, {2})", rest: "SUBSTR({0}, {1})",
		trim: "TRIM({0}, CHAR(32, 9, 10, 11, 12, 13, 133, 160, 5760, 8192, 8193, 8194, 8195, 8196, 8197, 8198, " +
			"8199, 8200, 8201, 8202, 8232, 8233, 8239, 8287, 12288))",
		split:        `CASE WHEN {0} IS NOT NULL THEN '[' || REPLACE(JSON_QUOTE({0} || ''), {1}, '","') || ']' END`,
		splitsQuoted: true,
		hex:          "CASE WHEN {0} IS NOT NULL THEN LOWER(HEX({0})) END",
		right:        "SUBSTR({0}, MAX(LENGTH({0}) - {1} + 1, 1))",
	},
	bytes: binaries{fromHex: "UNHEX({0})", contains: "INSTR({0}, {1}) > 0", text: "CAST({0} AS TEXT)", holdTexts: true},
	patterns: patterns{
		// LIKE ignores the case of ASCII letters.
		wildcards: wildcards{
			test: "{0} GLOB {1}", anyText: "*", anyChar: "?",
			escape: strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]"),
		},
		contains: "INSTR({0}, {1}) > 0", startsWith: "INSTR({0}, {1}) = 1",
		endsWith: "SUBSTR({0}, LENGTH({0}) - LENGTH({1}) + 1) = {1}",
	},
	// A time is a Julian day, which JULIANDAY rounds to the millisecond.
	times: times{
		tick: time.Millisecond, constant: "JULIANDAY({0})", now: "JULIANDAY('now')",
		isZoned: "{0} GLOB '*:*[-+Z]*'", isDate: "LENGTH({0}) = 10", readsAsUTC: true,
		asInstant: sqliteInstant, asWall: "JULIANDAY({0})", dayOf: "DATE({0})", dayOfColumn: "{0}",
		shift: "JULIANDAY({0} + {1} / 86400e6)", between: "CAST(ROUND(({1} - {0}) * 86400e3) AS INTEGER) * 1000",
		shiftFixed: "JULIANDAY({0}, '{1} {2}')",
		wall:       "{0}", instant: "{0}", midnight: "JULIANDAY({0}, 'start of day')",
		part: "CAST(STRFTIME('{2}', {0}) AS INTEGER)", weekday: "(STRFTIME('%w', {0}) + 6) % 7 + 1",
	},
	reading: reading{
		// Beside a number, a text becomes one only if all of it is.
		number: "CASE WHEN CAST({0} AS NUMERIC) = {0} THEN CAST({0} AS NUMERIC) WHEN " + sqliteIsAmount + " THEN " +
			"(SELECT CAST(digits_ AS NUMERIC) * IIF({0} GLOB '*[-(]*', -1, 1) FROM (SELECT " + sqliteDigits +
			" AS digits_) WHERE CAST(digits_ AS NUMERIC) = digits_) END",
		// JULIANDAY takes 30 February, and an offset only as +01:00.
		instant: "CASE WHEN DATE(SUBSTR(LTRIM({0}), 1, 10), '+0 days') = SUBSTR(LTRIM({0}), 1, 10) " +
			"THEN JULIANDAY(LTRIM(" +
			"CASE WHEN {0} GLOB '*:* [-+]" + twoDigits + twoDigits + " [^ ]*' THEN " + sqliteGoTime +
			" WHEN {0} GLOB '*:*[-+]" + twoDigits + "' THEN {0} || ':00' " +
			"WHEN {0} GLOB '*:*[-+]" + twoDigits + twoDigits +
			"' THEN SUBSTR({0}, 1, LENGTH({0}) - 2) || ':' || SUBSTR({0}, -2) ELSE {0} END)) END",
	},
	loops: loops{
		some:      "EXISTS (SELECT 1 FROM " + jsonEach + " WHERE {2})",
		sum:       "(SELECT " + sqliteSum + " FROM (SELECT {2} AS n_ FROM " + jsonEach + "))",
		sumOfRows: "(SELECT " + sqliteSum + " FROM (SELECT {2} AS n_ FROM {0} WHERE {1}))",
		min:       "(SELECT MIN({2}) FROM " + jsonEach + ")",
		max:       "(SELECT MAX({2}) FROM " + jsonEach + ")",
		let:       "(SELECT {2} FROM (SELECT {0} AS {1}))",
		least:     "MIN", greatest: "MAX", nullIsLeast: true,
	},
	lists:  lists{contains: "{0} IN (SELECT value FROM JSON_EACH({1}))", open: "[", close: "]", quote: quoteJSON},
	nested: sqliteJSON, json: sqliteJSON,
}

const (
	twoDigits = "[0-9][0-9]"
	// sqliteGoTime makes 08:30:00 +01:00 of 08:30:00 +0100 CET, which is how modernc.org/sqlite stores a time.Time.
	sqliteGoTime = "SUBSTR({0}, 1, 22 + INSTR(SUBSTR({0}, 20), ' ')) || ':' || SUBSTR({0}, 23 + INSTR(SUBSTR({0}, " +
		"20), ' '), 2)"
	sqliteInstant = "COALESCE(JULIANDAY({0}), JULIANDAY(" + sqliteGoTime + "))"

	// An amount has a currency, parentheses or a last minus. In $1,200 the comma could be a decimal mark.
	sqliteIsAmount = "({0} GLOB '*[$¢-¥฿₠-₿]*' OR {0} GLOB '(*)' OR {0} GLOB '*-') AND ({0} NOT GLOB '*,*' OR {0} " +
		"GLOB '*,[0-9][0-9][0-9][,.]*')"
	sqliteDigits = "REPLACE(TRIM({0}, ' -()$¢£¤¥฿₩₪₫€₱₴₹₺₽₿'), ',', '')"

	// sqliteSum adds prices in whole millionths, as byMillionths does.
	sqliteSum = "IIF(TYPEOF(SUM(n_)) = 'real' AND MIN(ABS(n_ * 1.0) < 1e9 AND ROUND(n_ * 1e6) / 1e6 = n_), " +
		"SUM(ROUND(n_ * 1e6)) / 1e6, SUM(n_))"

	// jsonEach keeps the columns of JSON_EACH, such as id and value, from hiding those of the table.
	jsonEach = "(SELECT {1}_list -> fullkey AS {1} FROM (SELECT {0} AS {1}_list), JSON_EACH({1}_list))"
)

var sqliteJSON = &nesting{
	parse:  "CASE WHEN JSON_VALID({0}) THEN JSON({0}) END",
	member: "{0} -> {1}", key: jsonPathOf, element: "{0} -> '$[{1}]'", fromEnd: "{0} -> '$[#-{1}]'",
	scalar:    "CASE JSON_TYPE({0}) WHEN 'text' THEN {0} ->> '$' ELSE NULLIF({0}, 'null') END",
	nonNull:   "NULLIF(JSON_TYPE({0}), 'null')",
	isBoolean: "JSON_TYPE({0}) IN ('true', 'false')",
	isList:    "JSON_TYPE({0}) = 'array'", isObject: "JSON_TYPE({0}) = 'object'",
	elements: "CASE JSON_TYPE({0}) WHEN 'array' THEN {0} END",
	values:   "CASE WHEN JSON_TYPE({0}) IN ('array', 'object') THEN {0} END",
	size:     "CASE JSON_TYPE({0}) WHEN 'array' THEN JSON_ARRAY_LENGTH({0}) END",
	keys: "CASE JSON_TYPE({0}) WHEN 'object' THEN (SELECT JSON_GROUP_ARRAY(key) FROM (SELECT {0} AS object_), " +
		"JSON_EACH(object_)) END",
	keyCount: "(SELECT COUNT(*) FROM (SELECT {0} AS object_), JSON_EACH(object_))",
}
