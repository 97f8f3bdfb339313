package sqlgen

import "time"

// mySQL has only what MySQL and MariaDB share, and means the same under the usual settings of sql_mode.
var mySQL = &engine{
	name: MySQL, title: "MySQL", aliases: []string{"mariadb"},
	naming: naming{open: "`", close: "`", escapes: doubledBackticks},
	// A backslash is an escape only without NO_BACKSLASH_ESCAPES, so it is spelled in hexadecimal.
	quoting:     quoting{beyondASCII: "_utf8mb4", quote: "''", char: "_utf8mb4 X'{1}'"},
	placeholder: "?", maxArgs: 65535, hasIsTrue: true,
	// An UNSIGNED column fails the query on going below zero, unless it is made a DECIMAL.
	types: types{
		boolean: "SIGNED", integer: "SIGNED", wide: "DECIMAL(20)", position: "SIGNED", double: "DOUBLE",
		decimal: "DECIMAL(38, 0)", anyDecimal: "DECIMAL(65, 30)", text: "CHAR", time: "DATETIME(6)", single: "FLOAT",
		own: map[string]class{"year": yearClass, "tinyint(1)": booleanClass, "float": singleClass, "real": doubleClass},
	},
	numbers: numbers{
		// MariaDB has -2.2 % 0.1 as a minus zero, which is not equal to 0 until something is added.
		hasYears: true, narrow: true, remainder: "({0} % {1} + 0)", fractionalRemainder: true,
		round: "TRUNCATE({0} * 2.0, 0) - TRUNCATE({0}, 0)", nearest: "ROUND({0})",
		decimalType: "DECIMAL({0}, {1})", quotient: "CAST({0} * CAST(1 AS DECIMAL(31, 30)) / {1} AS DOUBLE)",
		bitAnd: "CAST({0} & {1} AS SIGNED)", sha256: "SHA2({0}, 256)", fromHex: "CAST(CONV({0}, 16, 10) AS SIGNED)",
		roundTo:   "CASE WHEN ABS({0}) < 1e30 THEN ROUND(CAST(CAST({0} AS CHAR) AS DECIMAL(65, 30)), {1}) ELSE {0} END",
		minPlaces: -30, maxPlaces: 12,
	},
	// Even utf8mb4_bin passes over trailing spaces in = and <, so those go by bytes.
	texts: texts{
		column: mySQLBinary, binary: mySQLBinary, equal: "CAST({0} AS BINARY)", ordered: "CAST({0} AS BINARY)",
		maxReplaces: 200, isLoose: true, hasLooseLike: true, isNotText: mySQLIsNotText, isBoolean: mySQLIsNotText,
		isEmpty: "(" + mySQLIsNotText + " AND CAST({0} AS CHAR) IN ('[]', '{}'))",
		// MySQL 9.6 takes n = ? for true where n is 0 and the argument a word,
		// and then puts that word in for n elsewhere.
		staysText: "CONCAT({0})",
		// On MySQL, JSON_QUOTE takes only a text. On MariaDB, JSON is a text.
		assumed: "CONVERT(IF(JSON_QUOTE({0}) IS NULL, {0}, {0}) USING utf8mb4) COLLATE utf8mb4_bin",
		length:  "CHAR_LENGTH({0})", trim: "REGEXP_REPLACE({0}, {2}, '')", substring: "SUBSTR({0}, {1}, {2})",
		rest:  "SUBSTR({0}, {1})",
		split: `CONCAT('[', REPLACE(JSON_QUOTE({0}), {1}, '","'), ']')`, splitsQuoted: true, hex: "LOWER(HEX({0}))",
		right: "RIGHT({0}, {1})",
	},
	bytes: binaries{fromHex: "UNHEX({0})", contains: "LOCATE({1}, {0}) > 0", text: "CONVERT({0} USING utf8mb4)"},
	patterns: patterns{
		cannotBeStopped: true,
		// ICU's dot takes CR LF for one character.
		wildcards: standardLike, regexp: backtracking("{0} REGEXP {1}", "", `[\s\S]`),
		contains: "LOCATE({1}, {0}) > 0", startsWith: "LOCATE({1}, {0}) = 1",
		endsWith: "LOCATE(REVERSE({1}), REVERSE({0})) = 1",
	},
	// A time is a DATETIME in UTC. The names of zones need tables that a server may lack, and then give NULL.
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS DATETIME(6))", noOffsets: true, now: "UTC_TIMESTAMP(6)",
		isTemporal: mySQLIsNotText,
		isDate:     "LENGTH({0}) = 10", readsAsUTC: true, asInstant: "CAST({0} AS DATETIME(6))",
		asWall: "CAST({0} AS DATETIME(6))",
		shift:  "TIMESTAMPADD({2}, {1}, {0})", between: "TIMESTAMPDIFF(MICROSECOND, {0}, {1})",
		interval: "TIMESTAMPDIFF(MICROSECOND, '2000-01-01', TIMESTAMP('2000-01-01', {0}))",
		// IS NULL is true for a zero date.
		zeroAsFirstDay: "IF(YEAR({0}) = 0, '0001-01-01', {0})", isNull: "{0} <=> NULL",
		wall: "{0}", instant: "{0}", date: "CAST({0} AS DATE)", midnight: "CAST(DATE({0}) AS DATETIME(6))",
		part: "{1}({0})", weekday: "WEEKDAY({0}) + 1",
		addMonths: "DATE_ADD({0}, INTERVAL {1} MONTH)",
	},
	reading: reading{
		number: "CAST({0} AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '')", wall: mySQLClock, fails: true,
		// The offset becomes a number such as -53000, which TIME_TO_SEC takes for -05:30:00.
		instant: "TIMESTAMPADD(SECOND, -TIME_TO_SEC(100 * " +
			"CAST(RPAD(REGEXP_SUBSTR(CONCAT(REPLACE(SUBSTRING_INDEX({0}, ':', -2), ':', ''), '+0'), " +
			"'[-+][0-9]+'), 5, '0') AS SIGNED)), " + mySQLClock + ")",
	},
	loops: loops{
		some:      "(SELECT COUNT(*) FROM " + jsonTable + " WHERE {2}) > 0",
		sum:       "(SELECT SUM({2}) FROM " + jsonTable + ")",
		min:       "(SELECT MIN({2}) FROM " + jsonTable + ")",
		max:       "(SELECT MAX({2}) FROM " + jsonTable + ")",
		letNumber: "(SELECT {2} FROM JSON_TABLE(JSON_ARRAY({0}), '$[*]' COLUMNS ({1} {3} PATH '$')) AS {1})",
		least:     "LEAST", greatest: "GREATEST", nullIsLeast: true,
	},
	nested: mySQLJSON, json: mySQLJSON,
}

const (
	mySQLIsNotText = "CHARSET({0}) = 'binary'"
	mySQLBinary    = "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_bin"
	mySQLClock     = "CAST(REGEXP_SUBSTR({0}, '[-0-9]{10}([T ][0-9:.]+){0,1}') AS DATETIME(6))"
	jsonTable      = "JSON_TABLE({0}, '$[*]' COLUMNS ({1} JSON PATH '$')) AS {1}"
)

// mySQLJSON checks for a list before each index, since $[0] of any other value is that value.
var mySQLJSON = &nesting{
	parse:  "CASE WHEN JSON_VALID({0}) THEN JSON_EXTRACT({0}, '$') END",
	member: "JSON_EXTRACT({0}, {1})", key: jsonPathOf,
	element: "CASE JSON_TYPE({0}) WHEN 'ARRAY' THEN JSON_EXTRACT({0}, '$[{1}]') END",
	fromEnd: "CASE WHEN JSON_TYPE({0}) = 'ARRAY' AND JSON_LENGTH({0}) >= {1} THEN JSON_EXTRACT({0}, CONCAT('$[', " +
		"JSON_LENGTH({0}) - {1}, ']')) END",
	scalar: "CASE WHEN JSON_TYPE({0}) <> 'NULL' THEN JSON_UNQUOTE({0}) END", nonNull: "NULLIF(JSON_TYPE({0}), 'NULL')",
	isBoolean: "JSON_TYPE({0}) = 'BOOLEAN'",
	isList:    "JSON_TYPE({0}) = 'ARRAY'", isObject: "JSON_TYPE({0}) = 'OBJECT'",
	elements: "CASE JSON_TYPE({0}) WHEN 'ARRAY' THEN {0} END",
	values:   "JSON_EXTRACT({0}, '$[*]', '$.*')",
	size:     "CASE JSON_TYPE({0}) WHEN 'ARRAY' THEN JSON_LENGTH({0}) END", keys: "JSON_KEYS({0})",
	keyCount: "JSON_LENGTH({0})",
}
