package sqlgen

import (
	"fmt"
	"time"
)

// The notes name pages of the developer guide, whose source is at
// https://github.com/awsdocs/amazon-redshift-developer-guide, in doc_source.
var redshift = &engine{
	name: Redshift, title: "Redshift",
	naming: naming{open: `"`, close: `"`, escapes: doubledQuotes, maxBytes: 127},
	// CHR gives null beyond ASCII (r_CHR).
	quoting:     quoting{quote: "''", backslash: `\\`, char: "FROM_VARBYTE(FROM_HEX('{1}'), 'utf8')"},
	placeholder: "$", maxArgs: 32767, castsArgs: true,
	types: types{
		boolean: "BOOLEAN", integer: "BIGINT", double: "FLOAT8", decimal: "DECIMAL(38, 0)", text: "VARCHAR(65535)",
		time: "TIMESTAMPTZ",
	},
	numbers: numbers{
		decimalType: "DECIMAL({0}, {1})", sha256: "SHA2({0}, 256)", fromHex: "STRTOL({0}, 16)",
		// % takes no SMALLINT beside a BIGINT (r_MOD).
		narrow: true, remainder: "{0} % {1}", remainderNeedsOneType: true, round: roundByTruncating,
		nearest: "ROUND({0})",
	},
	texts: texts{
		// = passes over trailing spaces, and bytes do not (r_TO_VARBYTE). The cast drops the padding of a CHAR.
		// On a CASE_INSENSITIVE column, LIKE, STRPOS and regular expressions
		// ignore case too (r_CREATE_DATABASE, r_COLLATE).
		column: "COLLATE(CAST({0} AS VARCHAR(65535)), 'case_sensitive')", isLoose: true, equal: redshiftBytes,
		equalConstant: redshiftBytes, ordered: redshiftBytes,
		concat: "||", hasTranslate: true,
		length: "LEN({0})", trim: template(fmt.Sprintf("BTRIM({0}, FROM_VARBYTE(FROM_HEX('%x'), 'utf8'))", whiteSpace)),
		// With commas, SUBSTRING needs all three arguments (r_SUBSTRING).
		substring: "SUBSTRING({0}, {1}, {2})", rest: "SUBSTRING({0} FROM {1})",
		hex:   "FROM_VARBYTE(TO_VARBYTE({0}, 'utf8'), 'hex')",
		right: "RIGHT({0}, {1})",
	},
	patterns: patterns{
		wildcards: standardLike,
		// With ~, ^ and $ match at each line (pattern-matching-conditions-posix).
		// The p asks for PCRE, which has \A and \z, and whose escapes keep the
		// pattern one literal, as it must be (REGEXP_INSTR).
		regexp: &regexpSyntax{
			test: "REGEXP_INSTR({0}, {1}, 1, 1, 0, 'p') > 0", skipsEmptyText: true,
			anyChar: `[\s\S]`, char: `\x{%x}`, maxRepeats: 1000, places: lookarounds(`\A`, `\z`), specialInClass: ":",
		},
		contains: "STRPOS({0}, {1}) > 0", startsWith: "STRPOS({0}, {1}) = 1",
		endsWith: "STRPOS(REVERSE({0}), REVERSE({1})) = 1",
	},
	// DATEADD and DATEDIFF take no TIMESTAMPTZ (r_DATEADD_function, r_DATEDIFF_function), and TIMEZONE
	// turns each type into the other (r_TIMEZONE).
	// SYSDATE is the session's clock, and unlike GETDATE shows microseconds (r_SYSDATE, r_GETDATE).
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS TIMESTAMPTZ)", now: "CAST(SYSDATE AS TIMESTAMPTZ)",
		isZoned: "CAST({0} AS VARCHAR) ~ ':.*[-+]'", isDate: "LEN(CAST({0} AS VARCHAR)) = 10",
		asInstant: "CAST({0} AS TIMESTAMPTZ)", asWall: "CAST({0} AS TIMESTAMP)",
		shift:    "TIMEZONE('UTC', DATEADD({2}, {1}, TIMEZONE('UTC', {0})))",
		between:  "DATEDIFF(MICROSECOND, TIMEZONE('UTC', {0}), TIMEZONE('UTC', {1}))",
		interval: "DATEDIFF(MICROSECOND, TIME '00:00:00', {0})",
		wall:     "TIMEZONE({1}, {0})", instant: "TIMEZONE({1}, {0})", hasZones: true,
		date:     "CAST({0} AS DATE)",
		midnight: "DATE_TRUNC('day', {0})", addDays: "DATEADD(DAY, {1}, {0})",
		part: "EXTRACT({1} FROM {0})", weekday: "(EXTRACT(DOW FROM {0}) + 6) % 7 + 1",
		truncate: "DATE_TRUNC({1}, {0})", addMonths: "DATEADD(MONTH, {1}, {0})",
	},
	reading: reading{
		number: "TRY_CAST(TRIM({0}) AS {1})", digitsOnly: "REGEXP_REPLACE({0}, '[^0-9.]', '')",
		instant: "TRY_CAST({0} AS TIMESTAMPTZ)", wall: "TRY_CAST({0} AS TIMESTAMP)",
	},
	// These pass over nulls (r_GREATEST_LEAST).
	loops: loops{least: "LEAST", greatest: "GREATEST"},
}

const redshiftBytes = "TO_VARBYTE({0}, 'utf8')"
