package integration

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"
)

// These engines are reached through their usual Go drivers, with the drivers' default settings.

func open(t *testing.T, driver, source string) *sql.DB {
	t.Helper()
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(1) // a temporary table and a zone belong to one connection
	t.Cleanup(func() { db.Close() })
	return db
}

func execute(t *testing.T, db *sql.DB, statement string, args ...any) {
	t.Helper()
	if _, err := db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func selectIDs(db *sql.DB, q query) (r result) {
	rows, err := db.Query(q.SQL, q.Args...)
	if err == nil {
		for rows.Next() && err == nil {
			r.IDs = append(r.IDs, 0)
			err = rows.Scan(&r.IDs[len(r.IDs)-1])
		}
		err = errors.Join(err, rows.Err(), rows.Close())
	}
	if err != nil {
		r.Error = err.Error()
	}
	return r
}

// insertRows fills the table.
// The nth placeholder counts from 1, and arg gives what is bound for a cell that is not null.
func insertRows(t *testing.T, db *sql.DB, placeholder func(n int) string, arg func(c column, id int, cell any) any) {
	t.Helper()
	n := 1
	statement := "INSERT INTO t0 VALUES (" + listed(placeholder(n), func(column) string {
		n++
		return placeholder(n)
	}) + ")"
	for id, row := range tableInUTC {
		args := []any{id}
		for _, c := range columns {
			cell := row[c.name]
			if cell != nil {
				cell = arg(c, id, cell)
			}
			args = append(args, cell)
		}
		execute(t, db, statement, args...)
	}
}

func questionMark(int) string { return "?" }

// nestedAsJSON returns a list or object as JSON text, and any other cell as it is.
func nestedAsJSON(_ column, _ int, cell any) any {
	switch cell.(type) {
	case array, object:
		data, _ := json.Marshal(cell)
		return string(data)
	}
	return cell
}

// through returns the engine that calls prepare before each query.
func through(db *sql.DB, prepare func(query)) engine {
	return func(queries []query) (results []result) {
		for _, q := range queries {
			prepare(q)
			results = append(results, selectIDs(db, q))
		}
		return results
	}
}

func connectPostgres(t *testing.T) *sql.DB {
	db := open(t, "pgx", setting(t, "ROWSIFT_POSTGRES", "PostgreSQL"))
	execute(t, db, "CREATE EXTENSION IF NOT EXISTS citext; CREATE TYPE pg_temp.transport AS ENUM ('sea', 'air', 'B')")
	execute(t, db, "CREATE TEMPORARY TABLE t0 ("+listed("id integer", func(c column) string {
		return inQuotes(c.name, `"`) + " " + c.sql.postgres
	})+")")
	return db
}

func startPostgres(t *testing.T) engine {
	db := connectPostgres(t)
	insertRows(t, db, func(n int) string { return fmt.Sprint("$", n) }, func(c column, id int, cell any) any {
		if c.sql == textListType {
			return cell
		}
		return nestedAsJSON(c, id, cell)
	})
	return through(db, func(q query) {
		execute(t, db, "SELECT set_config('TimeZone', $1, false), set_config('standard_conforming_strings', $2, false)",
			q.Zone, fmt.Sprint(q.Mode&1 == 0))
	})
}

// connectMySQL serves MariaDB too. The servers have no table of zones, so the session has the odd zone's offset.
func connectMySQL(t *testing.T, variable, title string) *sql.DB {
	db := open(t, "mysql", "root@unix("+setting(t, variable, title)+")/")
	for _, statement := range []string{
		"CREATE DATABASE IF NOT EXISTS rowsift CHARACTER SET utf8mb4", "USE rowsift", "SET time_zone = '+10:30'",
		"DROP TABLE IF EXISTS t0",
		"CREATE TABLE t0 (" + listed("id INT", func(c column) string {
			return inQuotes(c.name, "`") + " " + c.sql.mysql
		}) + ")",
	} {
		execute(t, db, statement)
	}
	insertRows(t, db, questionMark, nestedAsJSON)
	return db
}

func startMySQL(variable, title string) func(*testing.T) engine {
	return func(t *testing.T) engine {
		db := connectMySQL(t, variable, title)
		return through(db, func(q query) {
			modes := []string{
				"", ",NO_BACKSLASH_ESCAPES", ",ANSI_QUOTES,PIPES_AS_CONCAT",
				",ANSI_QUOTES,NO_BACKSLASH_ESCAPES,HIGH_NOT_PRECEDENCE",
			}
			execute(t, db, "SET sql_mode = CONCAT(@@global.sql_mode, ?)", modes[q.Mode%len(modes)])
		})
	}
}

func startSQLite(t *testing.T) engine {
	db := open(t, "sqlite", ":memory:")
	execute(t, db, "CREATE TABLE t0 ("+listed("id INTEGER", func(c column) string {
		return inQuotes(c.name, `"`) + " " + c.sql.sqlite
	})+")")
	insertRows(t, db, questionMark, func(c column, id int, cell any) any {
		switch c.sql {
		case instantType:
			return cell.(time.Time).In(zones[id%len(zones)])
		case otherInstantType: // as mattn/go-sqlite3 and ncruces/go-sqlite3 write a time
			return cell.(time.Time).In(zones[id%len(zones)]).Format([]string{
				"2006-01-02 15:04:05.999999999-07:00",
				time.RFC3339Nano,
			}[id%2])
		case localType:
			return table[id][c.name]
		case itemListType: // as a program does that binds what json.Marshal returns
			return []byte(nestedAsJSON(c, id, cell).(string))
		}
		return nestedAsJSON(c, id, cell)
	})
	return through(db, func(query) {})
}
