package sqlgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Dialect names the SQL of one engine.
type Dialect string

// The dialects.
const (
	// Postgres is PostgreSQL 14 and later.
	Postgres Dialect = "postgres"
	// MySQL is MySQL 8.0.17 and later, and MariaDB 10.6 and later.
	MySQL Dialect = "mysql"
	// SQLite is SQLite 3.45 and later, with its mathematical functions. It keeps times as text.
	SQLite Dialect = "sqlite"
	// DuckDB is DuckDB 1.3 and later, with its json and icu extensions.
	DuckDB Dialect = "duckdb"
	// Spark is Apache Spark 3.5 and later, and Databricks. json() needs Spark 4.
	Spark Dialect = "spark"
	// BigQuery is GoogleSQL.
	BigQuery Dialect = "bigquery"
	// Snowflake takes a name in lower case for the column that was created without quotes.
	Snowflake Dialect = "snowflake"
	// Redshift is Amazon Redshift.
	Redshift Dialect = "redshift"
	// Synapse is the T-SQL of Azure Synapse Analytics.
	Synapse Dialect = "synapse"
)

var engines = []*engine{spark, snowflake, redshift, bigQuery, synapse, postgres, mySQL, duckDB, sqlite}

func engineOf(dialect Dialect) *engine {
	return engines[slices.IndexFunc(engines, func(e *engine) bool { return e.name == dialect })]
}

// Names returns the names of the dialects.
func Names() []string {
	names := make([]string, len(engines))
	for i, e := range engines {
		names[i] = string(e.name)
	}
	return names
}

// Lookup returns the dialect of a name, in any letter case. It knows other names too, such as databricks.
func Lookup(name string) (Dialect, error) {
	lower := strings.ToLower(name)
	for _, e := range engines {
		if string(e.name) == lower || slices.Contains(e.aliases, lower) {
			return e.name, nil
		}
	}
	if nearest := words.Nearest(lower, Names()); nearest != "" {
		return "", fmt.Errorf("there is no dialect %s; did you mean %s?", words.Excerpt(lang.QuoteText(name)), nearest)
	}
	return "", fmt.Errorf("there is no dialect %s; choose one of %s", words.Excerpt(lang.QuoteText(name)),
		strings.Join(Names(), ", "))
}
