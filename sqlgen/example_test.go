package sqlgen_test

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

func ExampleWhere() {
	filter, err := rowsift.Compile("name starts with 'O''B' or total > 100")
	if err != nil {
		log.Fatal(err)
	}
	clause, err := sqlgen.Where(filter, sqlgen.Postgres, sqlgen.Options{
		FirstPlaceholder: 2,
		Columns:          map[string]string{"name": "c.last_name", "total": "o.total"},
		Types:            map[string]string{"name": "text", "total": "numeric"},
	})
	if err != nil {
		log.Fatal(err)
	}
	query := "SELECT o.id FROM orders o JOIN customers c USING (customer_id) WHERE o.tenant = $1 AND " + clause.SQL
	args := append([]any{"acme"}, clause.Args...) // for db.Query(query, args...)

	fmt.Println(strings.Replace(query, " WHERE", "\nWHERE", 1))
	fmt.Println(args...)
	// Output:
	// SELECT o.id FROM orders o JOIN customers c USING (customer_id)
	// WHERE o.tenant = $1 AND ("c"."last_name" LIKE $2 OR "o"."total" > $3)
	// acme O'B% 100
}

func ExampleSplit() {
	filter, err := rowsift.Compile(`total > 100 and code matches '^EU-\d+$'`)
	if err != nil {
		log.Fatal(err)
	}
	clause, rest, err := sqlgen.Split(filter, sqlgen.SQLite, sqlgen.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clause.SQL, clause.Args) // for the engine
	fmt.Println(rest)                    // for each row that it returns, unless rest is nil
	// Output:
	// (`total` > ? AND `code` GLOB ?) [100 EU-*]
	// code matches '^EU-\d+$'
}

func ExampleRelation() {
	clause, err := sqlgen.Where(rowsift.MustCompile("items[*].sku = 'pen'"), sqlgen.Postgres, sqlgen.Options{
		Relations: map[string]sqlgen.Relation{"items": {
			Table:   "order_items",
			On:      map[string]string{"order_id": "orders.id"},
			Columns: map[string]string{"sku": "sku", "price": "unit_price"},
			Types:   map[string]string{"sku": "text", "price": "numeric"},
		}},
	})
	fmt.Println(clause.SQL, err)
	// Output:
	// (EXISTS (SELECT 1 FROM "order_items" AS e1 WHERE e1."order_id" = "orders"."id" AND e1."sku" = $1)) <nil>
}

func ExampleTypesOf() {
	type Order struct {
		Status  string        `json:"status"`
		Timeout time.Duration `json:"timeout"`
	}
	db, err := sql.Open("pgx", "dbname=shop")
	if err != nil {
		log.Fatal(err)
	}

	rows, err := db.Query("SELECT * FROM orders LIMIT 0")
	if err != nil {
		log.Fatal(err)
	}
	columns, err := rows.ColumnTypes()
	if err := errors.Join(err, rows.Close()); err != nil {
		log.Fatal(err)
	}
	options := sqlgen.Options{QuestionMarks: true, Types: sqlgen.TypesOf(columns)}

	filter, err := rowsift.CompileFor[Order]("status = 'paid' and timeout > 30s")
	if err != nil {
		log.Fatal(err)
	}
	clause, err := sqlgen.Where(filter.Filter, sqlgen.Postgres, options)
	fmt.Println(clause, err)
}
