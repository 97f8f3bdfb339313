package main

import (
	"context"
	"database/sql"

	_ "modernc.org/sqlite"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

// Document is one row of the table.
type Document struct {
	ID     int64  `json:"id"`
	Tenant int64  `json:"tenant"`
	Owner  int64  `json:"owner"`
	Shared bool   `json:"shared"`
	Title  string `json:"title"`
	Pages  int64  `json:"pages"`
}

const pageSize = 100

// list returns the first page of the documents that match. SQLite does all that
// it can, and Go tests the rest, such as a regular expression, on what comes back.
func list(ctx context.Context, db *sql.DB, filter *rowsift.Filter) ([]Document, error) {
	typed, err := rowsift.For[Document](filter) // which tells sqlgen the types of the columns
	if err != nil {
		return nil, err
	}
	where, rest, err := sqlgen.Split(typed.Filter, sqlgen.SQLite, sqlgen.Options{})
	if err != nil {
		return nil, err
	}
	rows, err := db.QueryContext(ctx,
		"SELECT id, tenant, owner, shared, title, pages FROM documents WHERE "+where.SQL+" ORDER BY id", where.Args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	page := []Document{}
	for len(page) < pageSize && rows.Next() {
		var d Document
		if err := rows.Scan(&d.ID, &d.Tenant, &d.Owner, &d.Shared, &d.Title, &d.Pages); err != nil {
			return nil, err
		}
		matches := true
		if rest != nil {
			if matches, err = rest.MatchContext(ctx, &d); err != nil {
				return nil, err
			}
		}
		if matches {
			page = append(page, d)
		}
	}
	return page, rows.Err()
}

func openDemoDatabase() (*sql.DB, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // Each connection would have an empty database of its own.
	_, err = db.Exec(`
		CREATE TABLE documents (
			tenant INTEGER, id INTEGER, owner INTEGER, shared BOOLEAN, title TEXT, pages INTEGER,
			PRIMARY KEY (tenant, id)
		) WITHOUT ROWID;
		INSERT INTO documents VALUES
			(7, 1, 1, false, 'Travel plan', 4),
			(7, 2, 2, true, 'Handbook 2024', 60),
			(7, 3, 2, false, 'Salaries', 12),
			(8, 4, 3, true, 'Merger draft', 31)`)
	return db, err
}
