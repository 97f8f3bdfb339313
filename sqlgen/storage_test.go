package sqlgen_test

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/sqlgen"
)

// That these clauses select what Match does is tested on real engines, in integration.

// written returns a clause with its arguments, or the codes of its mistakes.
func written(filter *rowsift.Filter, dialect sqlgen.Dialect, options sqlgen.Options) string {
	clause, err := sqlgen.Where(filter, dialect, options)
	if mistakes, ok := errors.AsType[*rowsift.Error](err); ok {
		return string(mistakes.Diagnostics[0].Code)
	} else if err != nil {
		return err.Error()
	}
	return strings.TrimSuffix(fmt.Sprint(clause.SQL, " ", clause.Args), " []")
}

func expectWritten(t *testing.T, want map[string]string, write func(condition string) string) {
	t.Helper()
	for condition, want := range want {
		if got := write(condition); got != want {
			t.Errorf("%s:\n got %s\nwant %s", condition, got, want)
		}
	}
}

func TestKnownTypesNeedNoGuess(t *testing.T) {
	options := sqlgen.Options{Types: map[string]string{
		"status": "character varying(9)", "total": "NUMERIC(10,2)", "created": "timestamp(3) with time zone",
		"n": "int4", "due": "date", "id": "uuid", "tags": "_text", "ids": "bigint[]", "meta": "jsonb",
		"meta.seats": "integer", "alive": "bool", "mail": "citext", "digest": "bytea",
	}}
	const uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
	expectWritten(t, map[string]string{
		"status = 'paid' and total > 100 and created >= 2024-01-31": `("status" = $1 AND "total" > $2 ` +
			`AND "created" >= $3) [paid 100 2024-01-31 00:00:00+00:00]`,
		"total between 0.5 and 2": `("total" BETWEEN $1 AND $2) [0.5 2]`,
		"n < 3000000000":          `("n" < CAST($1 AS bigint)) [3000000000]`,
		"due = '20240131'":        `("due" = CAST($1 AS date)) [2024-01-31]`,
		"id = '" + uuid + "'":     `("id" = $1) [` + uuid + "]",
		"id = 'x'":                `(CAST("id" AS text) = $1) [x]`,
		"mail = 'a'":              `(CAST("mail" AS text) = $1) [a]`,
		"alive = 'yes'":           `("alive" = TRUE)`,
		"status contains 'a'":     `("status" LIKE $1) [%a%]`,
		"tags contains 'x'":       `("tags" @> $1) [{"x"}]`,
		"ids[*] in (1, 2)":        `("ids" && $1) [{1,2}]`,
		"length(tags) > 1":        `(CARDINALITY("tags") > CAST($1 AS bigint)) [1]`,
		"meta.plan = 'pro'":       `("meta" @> $1 AND ("meta" ->> 'plan') = $2) [{"plan":"pro"} pro]`,
		"'x' in meta.a.tags":      `("meta" @> $1) [{"a":{"tags":["x"]}}]`,
		"meta.seats > 5":          `(CAST("meta" ->> 'seats' AS numeric) > CAST($1 AS bigint)) [5]`,
		"digest = 'ab'":           `("digest" = DECODE($1, 'hex')) [6162]`,
		"lower(digest) = 'ab'":    "not-in-dialect",
	}, func(condition string) string {
		return written(rowsift.MustCompile(condition), sqlgen.Postgres, options)
	})
}

func TestTypeIsFoundByTheColumnUnlessInDoubt(t *testing.T) {
	options := sqlgen.Options{
		Columns: map[string]string{"total": "o.sum", "order": "o.id", "customer": "c.id"},
		Types:   map[string]string{"sum": "bigint", "id": "bigint"},
	}
	expectWritten(t, map[string]string{
		"total = 1":    `("o"."sum" = $1) [1]`,
		"customer = 1": `("c"."id" = CAST($1 AS bigint)) [1]`,
	}, func(condition string) string {
		return written(rowsift.MustCompile(condition), sqlgen.Postgres, options)
	})
}

// color names every number that it does not know alike, and is kept as a letter.
type color int

func (c color) String() string { return []string{"red", "green", "unknown"}[min(uint(c), 2)] }

func (c color) Value() (driver.Value, error) { return c.String()[:1], nil }

type cents int

func (c cents) MarshalJSON() ([]byte, error) { return json.Marshal(float64(c) / 100) }

func TestGoValuesAsTheyAreKept(t *testing.T) {
	type event struct {
		Level, Named slog.Level
		Color        color
		Name         string
		Price, Cost  cents
		Took         sql.Null[time.Duration]
		Span         time.Duration
		From         net.IP
	}
	params := rowsift.WithParams(map[string]any{"l": slog.LevelError, "names": []string{"WARN"}})
	options := sqlgen.Options{
		Inline: true, Types: map[string]string{"Named": "text", "Color": "text", "Span": "interval"},
		Expressions: map[string]string{"Cost": "cost / 100.0"},
	}
	const refused = "not-in-dialect"
	expectWritten(t, map[string]string{
		"Level = 8": `("Level" = 8)`, "Level = $l": `("Level" = 8)`, "Level != 'ERROR'": `("Level" <> 8)`,
		"'WARN' <= Level": `("Level" >= 4)`, "Level in (0, 'WARN')": `("Level" IN (0, 4))`,
		"Level in $names": `("Level" = 4)`, "Level = 'ERROR+2000'": `("Level" = 2008)`,
		"Level like 'E%'": refused, "lower(Level) = 'error'": refused,
		"Level = Name": refused, "Name = $l": refused, "if(Name = 'a', Level, 0) = 'WARN'": refused,

		"Named = 'WARN'": `("Named" = 'WARN')`, "Named = 8": `("Named" = 'ERROR')`,
		"Named like 'E%'": `("Named" LIKE 'E%')`, "Named >= 'WARN'": refused, "Named + 1 = 5": refused,

		"Color = 'green'": `("Color" = 'g')`, "Color = 'unknown'": refused, "Color like 'g%'": refused,

		"Price > 1.5": refused, "Cost > 1.5": "((cost / 100.0) > 1.5)",
		"Took > 2ms": `("Took" > 2000000)`, "From = '10.0.0.1'": `(ABBREV("From") = '10.0.0.1')`,
		"Span > 2ms": `(CAST(EXTRACT(EPOCH FROM JUSTIFY_HOURS("Span")) * 1000000 AS bigint) > 2000)`,
	}, func(condition string) string {
		f, err := rowsift.CompileFor[event](condition, params)
		if mistakes, ok := errors.AsType[*rowsift.Error](err); ok {
			return string(mistakes.Diagnostics[0].Code)
		}
		return written(f.Filter, sqlgen.Postgres, options)
	})
}

func TestEnumOfASchema(t *testing.T) {
	state := &lang.Type{Kinds: lang.Number | lang.Text, Whole: true, Named: true, Enum: []lang.Value{
		lang.ValueOf("OPEN"), lang.ValueOf(int64(1)), lang.ValueOf("DONE"), lang.ValueOf(int64(5)),
	}}
	row := rowsift.WithSchema(&lang.Type{Kinds: lang.Object, Fields: []lang.Field{{Name: "state", Type: state}}})
	if got := written(rowsift.MustCompile("state = 'DONE'", row), sqlgen.SQLite,
		sqlgen.Options{}); got != "(`state` = ?) [5]" {
		t.Errorf("got %s", got)
	}
}

var withItems = sqlgen.Options{
	Inline:  true,
	Columns: map[string]string{"id": "o.id", "qty": "qty"},
	Relations: map[string]sqlgen.Relation{
		"items": {
			Table: "shop.items", On: map[string]string{"order_id": "o.id"},
			Columns: map[string]string{"n": "qty", "size.w": "width"},
		},
		"items[*].parts": {Table: "parts", On: map[string]string{"item_id": "id"}},
	},
}

func TestRelations(t *testing.T) {
	const items = `FROM "shop"."items" AS e1 WHERE e1."order_id" = "o"."id"`
	expectWritten(t, map[string]string{
		"items[*].n = 1":                  `(EXISTS (SELECT 1 ` + items + ` AND e1."qty" = 1))`,
		"none(items, i -> i.size.w > 1)":  `(NOT (EXISTS (SELECT 1 ` + items + ` AND e1."width" > 1)))`,
		"count(items, i -> i.n > id) = 2": `((SELECT COUNT(*) ` + items + ` AND e1."qty" > "o"."id") = 2)`,
		"sum(items[*].n) > 2":             `((SELECT SUM(e1."qty") ` + items + `) > 2)`,
		"items[*].parts is blank": `(EXISTS (SELECT 1 ` + items +
			` AND NOT (EXISTS (SELECT 1 FROM "parts" AS e2 WHERE e2."item_id" = e1."id"))))`,
		// The outer qty has no table before it, so the items' own must not be in sight.
		"items[*].n > qty": `(EXISTS (SELECT 1 FROM (SELECT e1."order_id" AS e1_1, e1."qty" AS e1_2 ` +
			`FROM "shop"."items" AS e1) AS e1 WHERE e1.e1_1 = "o"."id" AND e1.e1_2 > "qty"))`,
		"items[0].n = 1": "not-in-dialect", "items is null": "not-in-dialect",
	}, func(condition string) string {
		return written(rowsift.MustCompile(condition), sqlgen.Postgres, withItems)
	})
}

// What Split leaves to Go runs on whole rows, so the allow-list must hold there too.
func TestAllowListCoversRelations(t *testing.T) {
	inGo := rowsift.WithFunc("f", func(any) bool { return true })
	for condition, allowed := range map[string]bool{
		"f(items[*].n)": true, "any(items, i -> f(i.size.w) and f(length(i.parts)))": true, "items is null": true,
		"items[*].cost > 1": false, "f(items[*].cost)": false, "any(items, i -> f(i.size.h))": false,
		"items[*].parts[*].grams > 1": false, "f(items)": false, "any(items, i -> f(i))": false,
		"items[0].cost > 1": false, "any(items, i -> i[text(qty)] > 1)": false, "any(items[*], i -> f(i.cost))": false,
		"any(items, i -> any(i, v -> v = 1))": false, "any(items, i -> 'cost' in keys(i))": false,
		"any(coalesce(items, []), i -> i.cost > 1)": false, "any([items], l -> l[*].cost > 1)": false,
		"any(items, i -> any([i], j -> j.cost > 1))": false, "any(items, i -> i contains 'cost')": false,
	} {
		_, _, err := sqlgen.Split(rowsift.MustCompile(condition, inGo), sqlgen.Postgres, withItems)
		mistakes, _ := errors.AsType[*rowsift.Error](err)
		if allowed != (err == nil) || !allowed && mistakes.Diagnostics[0].Code != lang.CodeUnknownField {
			t.Errorf("%s: %v", condition, err)
		}
	}
}
