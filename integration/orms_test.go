package integration

import (
	"database/sql"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jmoiron/sqlx"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"gorm.io/datatypes"
	"gorm.io/driver/mysql"
	"gorm.io/driver/postgres"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

// client selects ids through one library, in the way that its recipe in the manual does.
type client struct {
	name          string
	questionMarks bool
	selectIDs     func(sqlgen.Clause) ([]int64, error)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openGORM(t *testing.T, dialector gorm.Dialector) *gorm.DB {
	t.Helper()
	db, err := gorm.Open(dialector, &gorm.Config{Logger: logger.Discard})
	check(t, err)
	return db
}

func gormClient(db *gorm.DB, table string) client {
	return client{"gorm", true, func(clause sqlgen.Clause) (ids []int64, err error) {
		return ids, db.Table(table).Where(clause.SQL, clause.Args...).Where("id > ?", 0).Pluck("id", &ids).Error
	}}
}

// ordersByGORM lets GORM make and fill the tables, and returns the orders as it reads them back.
func ordersByGORM[Codes ~[]string](t *testing.T, db *gorm.DB) (orders []order[Codes]) {
	check(t, db.AutoMigrate(&order[Codes]{}, &orderItem{}, &itemPart{}))
	check(t, db.Create(sampleOrders[Codes]()).Error)
	check(t, db.Preload("Items.Parts").Order("id").Find(&orders).Error)
	return orders
}

func ordersByBun(t *testing.T, db *bun.DB) (orders []order[textArray]) {
	samples := sampleOrders[textArray]()
	var items []orderItem
	var parts []itemPart
	for _, o := range samples {
		items = append(items, o.Items...)
	}
	for _, item := range items {
		parts = append(parts, item.Parts...)
	}
	check(t, db.ResetModel(t.Context(), new(order[textArray]), new(orderItem), new(itemPart)))
	for _, rows := range []any{&samples, &items, &parts} {
		_, err := db.NewInsert().Model(rows).Exec(t.Context())
		check(t, err)
	}
	check(t, db.NewSelect().Model(&orders).Relation("Items").Relation("Items.Parts").Order("id").Scan(t.Context()))
	return orders
}

// inSchema returns the source of a connection to an empty schema of PostgreSQL's.
func inSchema(t *testing.T, schema string) (source string, db *sql.DB) {
	source = setting(t, "ROWSIFT_POSTGRES", "PostgreSQL") + " timezone=" + oddZone + " search_path=" + schema
	db = open(t, "pgx", source)
	execute(t, db, fmt.Sprintf("DROP SCHEMA IF EXISTS %s CASCADE; CREATE SCHEMA %[1]s", schema))
	return source, db
}

func postgresClients(t *testing.T, source string, db *sql.DB) []client {
	bunDB, sqlxDB := bun.NewDB(db, pgdialect.New()), sqlx.NewDb(db, "pgx")
	conn, err := pgx.Connect(t.Context(), source)
	check(t, err)
	t.Cleanup(func() { conn.Close(t.Context()) })
	return []client{
		gormClient(openGORM(t, postgres.New(postgres.Config{Conn: db})), "orders"),
		{"bun", true, func(clause sqlgen.Clause) (ids []int64, err error) {
			query := bunDB.NewSelect().Table("orders").Column("id").Where(clause.SQL, clause.Args...)
			return ids, query.Scan(t.Context(), &ids)
		}},
		{"sqlx", true, func(clause sqlgen.Clause) (ids []int64, err error) {
			query := sqlxDB.Rebind("SELECT id FROM orders WHERE " + clause.SQL + " AND id > ?")
			return ids, sqlxDB.Select(&ids, query, append(clause.Args, 0)...)
		}},
		{"pgx", false, func(clause sqlgen.Clause) ([]int64, error) {
			rows, _ := conn.Query(t.Context(), "SELECT id FROM orders WHERE "+clause.SQL, clause.Args...)
			return pgx.CollectRows(rows, pgx.RowTo[int64])
		}},
	}
}

// mySQLServers has the variable that holds each server's socket.
var mySQLServers = map[string]string{"mysql": "ROWSIFT_MYSQL", "mariadb": "ROWSIFT_MARIADB"}

func emptyMySQL(t *testing.T, server string) *sql.DB {
	db := open(t, "mysql", "root@unix("+setting(t, mySQLServers[server], server)+")/?parseTime=true")
	execute(t, db, "DROP DATABASE IF EXISTS shop")
	execute(t, db, "CREATE DATABASE shop CHARACTER SET utf8mb4")
	execute(t, db, "USE shop")
	return db
}

func TestORMsAgreeWithMatch(t *testing.T) {
	t.Run("postgres by gorm", func(t *testing.T) {
		source, db := inSchema(t, "by_gorm")
		orders := ordersByGORM[textArray](t, openGORM(t, postgres.New(postgres.Config{Conn: db})))
		testOrders(t, sqlgen.Postgres, db, orders, postgresClients(t, source, db))
	})
	t.Run("postgres by bun", func(t *testing.T) {
		source, db := inSchema(t, "by_bun")
		testOrders(t, sqlgen.Postgres, db, ordersByBun(t, bun.NewDB(db, pgdialect.New())),
			postgresClients(t, source, db))
	})
	byGORM := func(t *testing.T, dialect sqlgen.Dialect, db *sql.DB, dialector gorm.Dialector) {
		orm := openGORM(t, dialector)
		testOrders(t, dialect, db, ordersByGORM[datatypes.JSONSlice[string]](t, orm),
			[]client{gormClient(orm, "orders")})
	}
	t.Run("sqlite", func(t *testing.T) {
		db := open(t, "sqlite", ":memory:")
		byGORM(t, sqlgen.SQLite, db, sqlite.New(sqlite.Config{Conn: db}))
	})
	for server := range mySQLServers {
		t.Run(server, func(t *testing.T) {
			db := emptyMySQL(t, server)
			byGORM(t, sqlgen.MySQL, db, mysql.New(mysql.Config{Conn: db}))
		})
	}
}

func typesOf(t *testing.T, db *sql.DB, table string) map[string]string {
	t.Helper()
	rows, err := db.Query("SELECT * FROM " + table + " LIMIT 0")
	check(t, err)
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	check(t, err)
	return sqlgen.TypesOf(columns)
}

func testOrders[Codes ~[]string](
	t *testing.T, dialect sqlgen.Dialect, db *sql.DB, orders []order[Codes], clients []client,
) {
	file, err := os.ReadFile("testdata/orders.txt")
	check(t, err)
	withTypes := sqlgen.Options{
		Types:     typesOf(t, db, "orders"),
		Relations: orderRelations(typesOf(t, db, "order_items"), typesOf(t, db, "item_parts")),
	}
	without := sqlgen.Options{Relations: orderRelations(nil, nil)}
	without.Relations["items"].On["order_id"] = "orders.id" // so that both forms of a subquery are run
	conditions := 0
	for line := range strings.Lines(string(file)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		conditions++
		for _, options := range []sqlgen.Options{withTypes, without} {
			expectSameRows(t, line, dialect, options, orders, clients)
		}
	}
	t.Logf("%d conditions through %d libraries, with types and without", conditions, len(clients))
}

// expectSameRows runs a condition, its negation and its inverse. Only one that is marked "-- in Go" may be split.
// The row at index i must have the id i+1.
func expectSameRows[T any](
	t *testing.T, line string, dialect sqlgen.Dialect, options sqlgen.Options, rows []T, clients []client,
) {
	t.Helper()
	condition, _, maySplit := strings.Cut(strings.TrimSpace(line), " -- in Go")
	for turn, source := range []string{condition, "not (" + condition + ")", condition} {
		filter, err := rowsift.CompileFor[T](source)
		check(t, err)
		options.Invert = turn == 2
		var want []int64
		for i := range rows {
			matched, err := filter.Match(&rows[i])
			check(t, err)
			if matched != options.Invert {
				want = append(want, int64(i+1))
			}
		}
		if turn == 0 && (len(want) == 0 || len(want) == len(rows)) {
			t.Errorf("%s tells no rows apart", source)
		}
		for _, c := range clients {
			options.QuestionMarks = c.questionMarks
			clause, rest, err := sqlgen.Split(filter.Filter, dialect, options)
			check(t, err)
			got, err := c.selectIDs(clause)
			if rest != nil {
				got = slices.DeleteFunc(got, func(id int64) bool {
					matched, _ := rest.Match(&rows[id-1])
					return !matched
				})
			}
			if slices.Sort(got); err != nil || !slices.Equal(got, want) || rest != nil && !maySplit {
				t.Errorf("%s, through %s, inverted %t, with types %t:\n  %v\n  left to Go: %v, error: %v\n   got "+
					"%v\n  want %v",
					source, c.name, options.Invert, options.Types != nil, clause, rest, err, got, want)
				return
			}
		}
	}
}

func TestMySQLYearsAndZeroDates(t *testing.T) {
	type car struct {
		ID    int64
		Built int       `gorm:"type:year"`
		Sold  time.Time `gorm:"not null"`
		Taxed time.Time `gorm:"type:date;not null"`
	}
	for server := range mySQLServers {
		t.Run(server, func(t *testing.T) {
			db := emptyMySQL(t, server)
			orm, day := openGORM(t, mysql.New(mysql.Config{Conn: db})), time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
			execute(t, db, "SET sql_mode = ''") // under which the driver's zero date can be written
			check(t, orm.AutoMigrate(&car{}))
			cars := []car{{1, 2024, day, day}, {2, 1999, time.Time{}, day}, {3, 0, day, time.Time{}}}
			check(t, orm.Create(cars).Error)
			execute(t, db, "SET sql_mode = DEFAULT")
			for _, condition := range []string{
				"Built = 24 or ID = 2", "Built > 30", "Built < 30", "Built in (99, 2024)", "Built between 10 and 2000",
				"Sold is null or ID = 1", "Taxed is null or ID = 1", "Sold < 2020-01-01", "Taxed < 2020-01-01",
				"Sold = 0001-01-01", "Taxed = 0001-01-01", "Sold > 0001-01-01", "Sold >= 0001-01-01 and ID > 1",
				"year(Sold) = 1", "month(Taxed) = 1 and day(Taxed) = 1", "Sold + 1d < 2000-01-01", "Sold < Taxed",
			} {
				for _, types := range []map[string]string{nil, typesOf(t, db, "cars")} {
					options := sqlgen.Options{
						Columns: map[string]string{"ID": "id", "Built": "built", "Sold": "sold", "Taxed": "taxed"},
						Types:   types,
					}
					expectSameRows(t, condition, sqlgen.MySQL, options, cars, []client{gormClient(orm, "cars")})
				}
			}
		})
	}
}
