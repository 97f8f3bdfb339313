package main

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/ext"
	"github.com/bytedance/sonic"
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
	"github.com/tidwall/gjson"

	"github.com/rowsift/rowsift"
)

// libraryCase is one job for each contender to do, rowsift first.
type libraryCase struct {
	name       string
	contenders []contender
	// rows is how many rows it cycles through, if not rowCount.
	rows int
	// compiles marks the one job that has no rows to select. It must allocate, as must those marked allocates.
	compiles, allocates bool
	// headline puts the case in the README.
	headline bool
}

// contender returns what it finds in the ith row: 1 for a match, 0 for none.
type contender struct {
	name string
	run  func(i int) int
}

const (
	headline     = "(Origin = 'MOW' or Country = 'RU') and (Value >= 100 or Adults = 1)"
	peerHeadline = "(Origin == 'MOW' || Country == 'RU') && (Value >= 100 || Adults == 1)"

	decodeThenExpr = "sonic, then expr"
)

var bookingVariables = []cel.EnvOption{
	cel.Variable("Origin", cel.StringType), cel.Variable("Country", cel.StringType),
	cel.Variable("Value", cel.IntType), cel.Variable("Adults", cel.IntType),
}

func libraryCases() []libraryCase {
	return append([]libraryCase{
		mapCase(), structCase(), sliceCase(), protobufCase(), jsonCase(), rulesCase(), compileCase(), explainCase(),
	}, featureCases()...)
}

func bookingMaps() []any {
	var rows []any
	for _, b := range manyBookings() {
		rows = append(rows, map[string]any{
			"Origin": b.Origin, "Country": b.Country, "Value": b.Value, "Adults": b.Adults,
		})
	}
	return rows
}

func mapCase() libraryCase {
	rows := bookingMaps()
	plainGo := func(i int) int {
		m := rows[i].(map[string]any)
		return one((m["Origin"].(string) == "MOW" || m["Country"].(string) == "RU") &&
			(m["Value"].(int) >= 100 || m["Adults"].(int) == 1))
	}
	return libraryCase{name: "map", rows: manyRows, headline: true, contenders: []contender{
		rowsiftOn(rows, headline), exprOn(rows, peerHeadline),
		celOn(rows, peerHeadline, bookingVariables...),
		{byHand, plainGo},
	}}
}

func structCase() libraryCase {
	rows := manyBookings()
	var copies, named []any // expr reads a struct three times as fast from a copy as through a pointer
	for i := range rows {
		copies, named = append(copies, rows[i]), append(named, map[string]any{"b": &rows[i]})
	}
	f := must(rowsift.CompileFor[Booking](headline))
	qualified := strings.NewReplacer("Origin", "b.Origin", "Country", "b.Country",
		"Value", "b.Value", "Adults", "b.Adults")
	bookingType := reflect.TypeFor[Booking]()
	celName := bookingType.PkgPath()[strings.LastIndex(bookingType.PkgPath(), "/")+1:] + ".Booking"
	return libraryCase{name: "struct", rows: manyRows, headline: true, contenders: []contender{
		{"rowsift", func(i int) int { return one(must(f.Match(&rows[i]))) }},
		exprOn(copies, peerHeadline),
		celOn(named, qualified.Replace(peerHeadline),
			ext.NativeTypes(bookingType), cel.Variable("b", cel.ObjectType(celName))),
		{byHand, func(i int) int {
			b := &rows[i]
			return one((b.Origin == "MOW" || b.Country == "RU") && (b.Value >= 100 || b.Adults == 1))
		}},
	}}
}

// sliceCase counts the matches in each slice of a long one.
func sliceCase() libraryCase {
	slicesOfRows := slices.Collect(slices.Chunk(manyBookings(), rowCount))
	var copies [][]any
	for _, rows := range slicesOfRows {
		boxed := make([]any, len(rows))
		for i, row := range rows {
			boxed[i] = row
		}
		copies = append(copies, boxed)
	}
	f, indexes := must(rowsift.CompileFor[Booking](headline)), make([]int, 0, rowCount)
	program, machine := compileExpr(Booking{}, peerHeadline), new(vm.VM)
	c := libraryCase{name: "slice of 1,024 structs", rows: len(copies)}
	c.contenders = []contender{
		{"rowsift", func(i int) int { return len(must(f.Indexes(indexes, slicesOfRows[i]))) }},
		{"expr", func(i int) (count int) {
			for _, row := range copies[i] {
				count += one(must(machine.Run(program, row)).(bool))
			}
			return count
		}},
	}
	return c
}

// explainCase has cel-go evaluate every part and keep its value, which is the nearest that it has to an explanation.
func explainCase() libraryCase {
	rows, f := bookingMaps()[:rowCount], rowsift.MustCompile(headline)
	env := must(cel.NewEnv(bookingVariables...))
	ast, issues := env.Compile(peerHeadline)
	program := must(env.Program(must(ast, issues.Err()), cel.EvalOptions(cel.OptExhaustiveEval)))
	activations := make([]cel.Activation, len(rows))
	for i, row := range rows {
		activations[i] = must(cel.NewActivation(row))
	}
	return libraryCase{name: "explaining", allocates: true, contenders: []contender{
		{"rowsift", func(i int) int { return one(must(f.Explain(rows[i])).Truth == rowsift.True) }},
		{"cel-go", func(i int) int {
			result, _, err := program.Eval(activations[i])
			return one(must(result, err) == types.True)
		}},
	}}
}

func decode(row []byte) map[string]any {
	var m map[string]any
	err := sonic.Unmarshal(row, &m)
	return must(m, err)
}

func jsonCase() libraryCase {
	rows, f := rawBookings(), rowsift.MustCompile(headline)
	program, machine := compileExpr(decode(rows[0]), peerHeadline), new(vm.VM)
	texts := make([]string, len(rows)) // gjson is faster on strings
	for i, row := range rows {
		texts[i] = string(row)
	}
	return libraryCase{name: "raw JSON", headline: true, contenders: []contender{
		{"rowsift", func(i int) int { return one(must(f.MatchJSON(rows[i]))) }},
		{decodeThenExpr, func(i int) int { return one(must(machine.Run(program, decode(rows[i]))).(bool)) }},
		{"gjson, by hand", func(i int) int {
			row := texts[i]
			return one((gjson.Get(row, "Origin").Str == "MOW" || gjson.Get(row, "Country").Str == "RU") &&
				(gjson.Get(row, "Value").Num >= 100 || gjson.Get(row, "Adults").Num == 1))
		}},
	}}
}

// rulesCase finds which of 100 rules match, and returns a checksum of their numbers.
func rulesCase() libraryCase {
	r, rows, filters := newRandom(), rawBookings(), map[string]*rowsift.Filter{}
	var programs []*vm.Program
	for n := range 100 {
		rule := pick(r,
			fmt.Sprintf("Origin == '%s' && Value >= %d", pick(r, "MOW", "LED", "JFK"), r.IntN(200)),
			fmt.Sprintf("Destination in ['CDG', '%s'] && Rate < %d.5", pick(r, "DFW", "NRT"), r.IntN(100)),
			fmt.Sprintf("Contact.Email contains '%d' || Adults == %d", r.IntN(100), r.IntN(9)),
			fmt.Sprintf("Refundable && Country != '%s' && Value < %d", pick(r, "RU", "US"), r.IntN(200)))
		filters[strconv.Itoa(n)] = rowsift.MustCompile(rule)
		programs = append(programs, compileExpr(decode(rows[0]), rule))
	}
	set, machine := rowsift.NewSet(filters), new(vm.VM)
	var names []string
	return libraryCase{name: "100 rules on raw JSON", contenders: []contender{
		{"rowsift", func(i int) (sum int) {
			names = must(set.MatchJSON(names[:0], rows[i]))
			for _, name := range names {
				sum += 1 + must(strconv.Atoi(name))
			}
			return sum
		}},
		{decodeThenExpr, func(i int) (sum int) {
			row := decode(rows[i])
			for n, program := range programs {
				sum += (1 + n) * one(must(machine.Run(program, row)).(bool))
			}
			return sum
		}},
	}}
}

func compileCase() libraryCase {
	example := bookingMaps()[0]
	env := must(cel.NewEnv(bookingVariables...))
	return libraryCase{name: "compiling", compiles: true, headline: true, contenders: []contender{
		{"rowsift", func(int) int { return one(rowsift.MustCompile(headline) != nil) }},
		{"expr", func(int) int { return one(compileExpr(example, peerHeadline) != nil) }},
		{"cel-go", func(int) int {
			ast, issues := env.Compile(peerHeadline)
			return one(must(env.Program(must(ast, issues.Err()), cel.EvalOptions(cel.OptOptimize))) != nil)
		}},
	}}
}

// featureCases give each peer the fastest way it has to say the same thing.
func featureCases() []libraryCase {
	ids := make([]string, 10_000)
	for i := range ids {
		ids[i] = strconv.Itoa(4 * i)
	}
	list := "id in [" + strings.Join(ids, ", ") + "]"
	isStaff := func(email string) bool { return strings.HasSuffix(email, ".org") }
	exprStaff := expr.Function("staff", func(args ...any) (any, error) {
		return isStaff(args[0].(string)), nil
	}, isStaff)
	declared := []cel.EnvOption{
		cel.Variable("email", cel.StringType), cel.Variable("city", cel.StringType), cel.Variable("at", cel.StringType),
		cel.Variable("id", cel.IntType), cel.Variable("user", cel.MapType(cel.StringType, cel.DynType)),
		cel.Variable("items", cel.ListType(cel.MapType(cel.StringType, cel.DoubleType))),
		cel.Function("staff", cel.Overload("staff_string", []*cel.Type{cel.StringType}, cel.BoolType,
			cel.UnaryBinding(func(email ref.Val) ref.Val {
				return types.Bool(isStaff(string(email.(types.String))))
			}))),
	}
	var cases []libraryCase
	for _, c := range []struct{ name, rowsift, expr, cel string }{
		{"like", "email like 'test%'", "email startsWith 'test'", "email.startsWith('test')"},
		{
			"glob", "email glob '*@example.{com,org}'",
			"email endsWith '@example.com' || email endsWith '@example.org'",
			"email.endsWith('@example.com') || email.endsWith('@example.org')",
		},
		{
			"matches", "email matches '^[a-z]+[0-9]{3}@'",
			"email matches '^[a-z]+[0-9]{3}@'", "email.matches('^[a-z]+[0-9]{3}@')",
		},
		{"lower", "lower(city) = 'lisbon'", "lower(city) == 'lisbon'", "city.lowerAscii() == 'lisbon'"},
		{"in 10,000 values", list, list, list},
		{"nested path", "user.address.country = 'PT'", "user.address.country == 'PT'", "user.address.country == 'PT'"},
		{
			"any over 100 elements", "any(items, i -> i.price > 99.5)",
			"any(items, .price > 99.5)", "items.exists(i, i.price > 99.5)",
		},
		{
			"time in a text", "at > 2024-06-01", "date(at, '2006-01-02T15:04:05Z07:00') > cutoff",
			"timestamp(at) > timestamp('2024-06-01T00:00:00Z')",
		},
		{"caller's function", "staff(email)", "staff(email)", "staff(email)"},
	} {
		rows := events(100 * strings.Count(c.rowsift, "items"))
		cases = append(cases, libraryCase{name: c.name, contenders: []contender{
			rowsiftOn(rows, c.rowsift, rowsift.WithFunc("staff", isStaff)),
			exprOn(rows, c.expr, exprStaff), celOn(rows, c.cel, declared...),
		}})
	}
	return cases
}
