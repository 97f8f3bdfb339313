// Tracking runs a transform only when every file that it needs has been loaded.
// A SQLite table holds a flag for each file, and conditions say which rows to change and count.
package main

import (
	"database/sql"
	"errors"
	"fmt"
	"log"

	_ "modernc.org/sqlite"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

var (
	thisFile = rowsift.MustCompile("name = $file", rowsift.WithParams(map[string]any{"file": ""}))
	pending  = rowsift.MustCompile("loaded is not true")
)

func main() {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a memory of its own

	if err := expect(db, "orders.csv", "customers.csv", "O'Brien's returns.csv"); err != nil {
		log.Fatal(err)
	}
	for _, file := range []string{
		"orders.csv", "orders.csv", "notes.txt", "O'Brien's returns.csv", "customers.csv", "orders.csv",
	} {
		if err := arrive(db, file); err != nil {
			log.Fatal(err)
		}
	}
}

// expect lists the files as not loaded.
func expect(db *sql.DB, files ...string) error {
	_, err := db.Exec("CREATE TABLE files (name TEXT PRIMARY KEY, loaded BOOLEAN)")
	for _, file := range files {
		if err == nil {
			_, err = db.Exec("INSERT INTO files VALUES (?, FALSE)", file)
		}
	}
	return err
}

// arrive marks a file. After the last one it runs the transform, and resets the flags for the next round.
func arrive(db *sql.DB, file string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it has nothing to undo after Commit

	switch err := mark(tx, file); {
	case errors.Is(err, sql.ErrNoRows):
		fmt.Println(file, "is not expected")
		return nil
	case err != nil:
		return err
	}
	left, err := count(tx, pending)
	if err != nil {
		return err
	}
	fmt.Printf("%s has arrived: %d to go\n", file, left)
	if left == 0 {
		fmt.Println("running the transform")
		if _, err := tx.Exec("UPDATE files SET loaded = FALSE"); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func mark(tx *sql.Tx, file string) error {
	filter, err := thisFile.Rebind(map[string]any{"file": file})
	if err != nil {
		return err
	}
	clause, err := sqlgen.Where(filter, sqlgen.SQLite, sqlgen.Options{})
	if err != nil {
		return err
	}
	return tx.QueryRow("UPDATE files SET loaded = TRUE WHERE "+clause.SQL+" RETURNING name", clause.Args...).Scan(&file)
}

func count(tx *sql.Tx, filter *rowsift.Filter) (n int, err error) {
	clause, err := sqlgen.Where(filter, sqlgen.SQLite, sqlgen.Options{})
	if err != nil {
		return 0, err
	}
	err = tx.QueryRow("SELECT COUNT(*) FROM files WHERE "+clause.SQL, clause.Args...).Scan(&n)
	return n, err
}
