package sqlgen

import (
	"strings"
	"time"
)

// The notes name pages of the Transact-SQL reference, whose source is at
// https://github.com/MicrosoftDocs/sql-docs, in docs/t-sql.
var synapse = &engine{
	name: Synapse, title: "Synapse",
	naming:      naming{open: "[", close: "]", escapes: strings.NewReplacer("]", "]]")},
	quoting:     quoting{prefix: "N", quote: "''", backslash: `\`, char: "NCHAR({0})"},
	placeholder: "@p", maxArgs: 2098, reusesArgs: true, noBooleans: true,
	types: types{
		boolean: "BIT", integer: "BIGINT", double: "FLOAT", decimal: "DECIMAL(38, 0)", text: "NVARCHAR(MAX)",
		time: "DATETIMEOFFSET",
		own:  map[string]class{"bit": booleanClass, "timestamp": unknownClass},
	},
	numbers: numbers{
		decimalType: "DECIMAL({0}, {1})",
		// BIGINT times DECIMAL(38, 18) keeps six places, and their sum all 18
		// (precision-scale-and-length-transact-sql).
		widensByAdding: true,
		narrow:         true, remainder: "{0} % {1}", ceiling: "CEILING({0})", round: "ROUND(CAST({0} AS FLOAT), 0)",
		nearest: "ROUND({0}, 0)",
	},
	texts: texts{
		// + and REPLACE cut any type but MAX at 8,000 bytes (string-concatenation-transact-sql, replace-transact-sql).
		concat: "+", column: "CAST({0} AS NVARCHAR(MAX))", binary: "(N'' + {0}) COLLATE Latin1_General_100_BIN2",
		maxReplaces: 100, isLoose: true, equal: synapseBytes, equalConstant: synapseBytes,
		isUUID: "DATALENGTH({0}) = 16",
		// Only an SC collation counts a character beyond U+FFFF as one, and LEN
		// drops trailing spaces (len-transact-sql).
		length: "LEN(({0} + N'.') COLLATE Latin1_General_100_CS_AS_SC) - 1",
		// Two explicit collations must be the same (collation-precedence-transact-sql), so these end in that of binary.
		substring: "(SUBSTRING((N'' + {0}) COLLATE Latin1_General_100_CS_AS_SC, {1}, {2}) COLLATE " +
			"Latin1_General_100_BIN2)",
		rest: "(SUBSTRING((N'' + {0}) COLLATE Latin1_General_100_CS_AS_SC, {1}, 1073741823) COLLATE " +
			"Latin1_General_100_BIN2)",
	},
	patterns: patterns{
		// There is no ESCAPE, and under a binary collation _ is half of a character beyond U+FFFF.
		wildcards: wildcards{
			test: "{0} LIKE {1}", anyText: "%", escape: strings.NewReplacer("%", "[%]", "_", "[_]", "[", "[[]"),
		},
	},
	times: times{
		tick: time.Microsecond, constant: "CAST({0} AS DATETIMEOFFSET)", now: "SYSDATETIMEOFFSET()",
		// This also tests texts, which may end in Z (datetimeoffset-transact-sql).
		// A literal - stands first in brackets (like-transact-sql).
		isZoned: "CAST({0} AS VARCHAR(40)) LIKE '%:%[-+Z]%'", isDate: "LEN(CAST({0} AS VARCHAR(40))) = 10",
		readsAsUTC: true,
		asInstant:  "CAST({0} AS DATETIMEOFFSET)", asWall: "CAST({0} AS DATETIME2)",
		// CAST spells a DATETIME as Jan 31 2024 8:30AM (cast-and-convert-transact-sql).
		asText: "CONVERT(NVARCHAR(MAX), {0}, 121)",
		// DATEADD takes 32 bits (dateadd-transact-sql).
		shift: "DATEADD(MICROSECOND, CAST({1} AS BIGINT) % 60000000, DATEADD(MINUTE, CAST({1} AS BIGINT) / " +
			"60000000, {0}))",
		shiftFixed: "DATEADD({2}, {1}, {0})",
		// DATEDIFF gives 32 bits (datediff-transact-sql), and DATEDIFF_BIG is not
		// listed for Synapse (datediff-big-transact-sql).
		between: "((CAST(DATEDIFF(HOUR, SWITCHOFFSET({0}, 0), SWITCHOFFSET({1}, 0)) AS BIGINT) * 60" +
			" + DATEPART(MINUTE, SWITCHOFFSET({1}, 0)) - DATEPART(MINUTE, SWITCHOFFSET({0}, 0))) * 60" +
			" + DATEPART(SECOND, {1}) - DATEPART(SECOND, {0})) * 1000000 + DATEPART(MICROSECOND, {1}) - " +
			"DATEPART(MICROSECOND, {0})",
		wall: "CAST(SWITCHOFFSET({0}, 0) AS DATETIME2)", instant: "CAST({0} AS DATETIMEOFFSET)",
		midnight: "CAST({0} AS DATE)",
		date:     "CAST({0} AS DATE)",
		// DATEPART's weekday depends on a setting; the first day of the calendar was a Monday.
		part: "DATEPART({1}, {0})", weekday: "DATEDIFF(DAY, CAST('0001-01-01' AS DATE), {0}) % 7 + 1",
		addMonths: "DATEADD(MONTH, {1}, CAST({0} AS DATETIME2))",
	},
	reading: reading{
		number: "CASE WHEN {0} LIKE '%[0-9]%' THEN TRY_CAST({0} AS {1}) END",
		instant: "CASE WHEN LTRIM({0}) LIKE '[0-9][0-9][0-9][0-9]-[0-9][0-9]-%' THEN TRY_CAST({0} AS " +
			"DATETIMEOFFSET) END",
	},
	// These pass over nulls (logical-functions-greatest-transact-sql).
	loops: loops{least: "LEAST", greatest: "GREATEST", let: "(SELECT {2} FROM (SELECT {0} AS {1}) AS {1})"},
}

const synapseBytes = "CAST({0} AS VARBINARY(MAX))"
