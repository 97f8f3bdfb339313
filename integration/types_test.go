package integration

import (
	"strings"

	"github.com/rowsift/rowsift/sqlgen"
)

// sqlType is the type that users of each engine give to one kind of column.
type sqlType struct {
	postgres, duckdb, spark, mysql, sqlite string
	// google is a type, or for a list or a struct the expression that makes one from the JSON value named cell.
	google string
}

var (
	smallintType = sqlType{"smallint", "SMALLINT", "SMALLINT", "SMALLINT", "INTEGER", "INT64"}
	integerType  = sqlType{"integer", "INTEGER", "INT", "INT", "INTEGER", "INT64"}
	bigintType   = sqlType{"bigint", "BIGINT", "BIGINT", "BIGINT", "INTEGER", "INT64"}
	doubleType   = sqlType{"float8", "DOUBLE", "DOUBLE", "DOUBLE", "REAL", "FLOAT64"}
	decimalType  = sqlType{
		"numeric(10, 2)", "DECIMAL(10, 2)", "DECIMAL(10, 2)", "DECIMAL(10, 2)", "DECIMAL(10, 2)", "NUMERIC",
	}
	longDecimalType = sqlType{
		"numeric", "DECIMAL(38, 18)", "DECIMAL(38, 18)", "DECIMAL(38, 18)", "NUMERIC", "BIGNUMERIC",
	}
	booleanType = sqlType{"boolean", "BOOLEAN", "BOOLEAN", "BOOLEAN", "BOOLEAN", "BOOL"}

	textType    = sqlType{"text", "VARCHAR", "STRING", "TEXT", "TEXT", "STRING"}
	varcharType = sqlType{
		"varchar(40)", "VARCHAR", "STRING", "VARCHAR(40) COLLATE utf8mb4_general_ci", "VARCHAR(40)", "STRING",
	}
	collatedType = sqlType{
		`text COLLATE "und-x-icu"`, "VARCHAR", "STRING", "VARCHAR(40) COLLATE utf8mb4_unicode_ci", "TEXT", "STRING",
	}
	caselessType = sqlType{"citext", "VARCHAR", "STRING", "VARCHAR(40)", "TEXT COLLATE NOCASE", "STRING"}
	charType     = sqlType{"char(5)", "CHAR(5)", "STRING", "CHAR(5)", "CHAR(5)", "STRING"}
	enumType     = sqlType{
		"pg_temp.transport", "ENUM('sea', 'air', 'B')", "STRING", "ENUM('sea', 'air', 'B')", "TEXT", "STRING",
	}
	uuidType = sqlType{"uuid", "UUID", "STRING", "CHAR(36)", "TEXT", "STRING"}

	instantType      = sqlType{"timestamptz", "TIMESTAMPTZ", "TIMESTAMP", "DATETIME(6)", "DATETIME", "TIMESTAMP"}
	otherInstantType = sqlType{
		"timestamptz(3)", "TIMESTAMPTZ", "TIMESTAMP", "TIMESTAMP(6) NULL", "TIMESTAMP", "TIMESTAMP",
	}
	localType = sqlType{"timestamp", "TIMESTAMP_NS", "TIMESTAMP_NTZ", "DATETIME(3)", "DATETIME", "DATETIME"}
	dateType  = sqlType{"date", "DATE", "DATE", "DATE", "DATE", "DATE"}
	clockType = sqlType{"time", "TIME", "STRING", "TIME(6)", "TEXT", "TIME"}

	textListType = sqlType{
		"text[]", "VARCHAR[]", "ARRAY<STRING>", "JSON", "JSON",
		"ARRAY(SELECT JSON_VALUE(e) FROM UNNEST(JSON_QUERY_ARRAY(cell)) AS e WITH OFFSET AS place ORDER BY place)",
	}
	integerListType = sqlType{
		"jsonb", "INTEGER[]", "ARRAY<INT>", "JSON", "TEXT",
		"ARRAY(SELECT SAFE.INT64(e) FROM UNNEST(JSON_QUERY_ARRAY(cell)) AS e WITH OFFSET AS place ORDER BY place)",
	}
	itemListType = sqlType{
		"json", "JSON", "ARRAY<STRUCT<sku: STRING, price: DOUBLE, qty: INT, parts: ARRAY<INT>>>", "JSON", "BLOB",
		"cell",
	}
	personType = sqlType{
		"jsonb", `STRUCT(name VARCHAR, age INTEGER, seen TIMESTAMPTZ, active BOOLEAN, home STRUCT(city VARCHAR, ` +
			`"a/b~" INTEGER))`,
		"STRUCT<name: STRING, age: INT, seen: TIMESTAMP, active: BOOLEAN, home: STRUCT<city: STRING, `a/b~`: INT>>",
		"JSON", "JSON",
		"STRUCT(JSON_VALUE(cell.name) AS name, SAFE.INT64(cell.age) AS age, TIMESTAMP(JSON_VALUE(cell.seen)) AS " +
			"seen, SAFE.BOOL(cell.active) AS active, cell.home AS home)",
	}
)

// tableTypes returns the Options.Types of the table. A dialect that is only parsed gets PostgreSQL's.
func tableTypes(dialect sqlgen.Dialect) map[string]string {
	types := map[string]string{}
	for _, c := range columns {
		name, ok := map[sqlgen.Dialect]string{
			sqlgen.DuckDB: c.sql.duckdb, sqlgen.Spark: c.sql.spark, sqlgen.MySQL: c.sql.mysql,
			sqlgen.SQLite:   c.sql.sqlite,
			sqlgen.BigQuery: c.sql.google,
		}[dialect]
		if !ok {
			name = strings.Replace(c.sql.postgres, "pg_temp.transport", "enum", 1)
		}
		types[c.name] = name
	}
	return types
}
