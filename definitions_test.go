package rowsift_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/sqlgen"
)

var shared = rowsift.WithDefinitions(map[string]string{
	"live":    "env = 'prod' and not muted -- as the dashboard has it",
	"$urgent": "$live and status >= $floor",
	"either":  "status = 503 or muted",
	"net":     "price - discount",
	"nordic":  "['NO', 'SE']",
	"north":   "$nordic",
	"lines":   "order.items",
	"minus":   "-2",
	"cheap":   "any($lines, i -> i.price < 2)",
	"typo":    "env = 'prod'\n  and lenght(env) > 2",
	"broken":  "status >",
	"ping":    "muted or $pong",
	"pong":    "not $ping",
})

func alert() named {
	items := []named{{"price": 1}, {"price": 7}}
	return named{
		"env": "prod", "muted": false, "status": 503, "price": 10, "discount": 4, "country": "SE",
		"order": named{"items": items},
	}
}

func TestADefinitionIsItsTextInParentheses(t *testing.T) {
	answers(t, alert(), `
		true  $live and $urgent and $cheap
		false $either and muted
		false not$either
		true  $net * 2 = 12 and 10 - $net = 4 and 1-$minus = 3
		true  country in $nordic and country in $north and 'DK' not in $nordic and country in ('DK', $nordic[1])
		true  $lines[*].price = 7 and sum($lines[*].price) = 8 and exists($lines) and not exists($lines[2])
		true  any($lines, i -> i.price = 7 and $cheap) and '$live' = concat('$', 'live')
		error country in $either`,
		shared, params("floor", 500))
}

func TestAMistakePointsIntoTheDefinition(t *testing.T) {
	for condition, want := range map[string]string{
		"$typo or not $typo": `$typo:2:7: there is no function lenght; did you mean length? [unknown-function]
      and lenght(env) > 2
          ^^^^^^
  fix:  and length(env) > 2`,
		"$live and lenght(env) > 2": `1:11: there is no function lenght; did you mean length? [unknown-function]
    $live and lenght(env) > 2
              ^^^^^^
  fix:  $live and length(env) > 2`,
		"$net and $live": `1:1: $net is a number, a time or a duration, not a condition [not-a-condition]
    $net and $live
    ^^^^
  hint: compare it with something`,
		"$ping": `$pong:1:5: $ping is defined in terms of itself [bad-definition]
    not $ping
        ^^^^^
  hint: $ping uses $pong, which uses $ping`,
		"$liev":                     "1:1: the parameter $liev has no value; did you mean $live?",
		"$urgent":                   "$urgent:1:21: the parameter $floor has no value",
		"muted or $broken":          "$broken:1:8: the condition ends too soon",
		"any(l, status -> $either)": "$either:1:1: $either reads the field status, but is used where status is",
	} {
		_, err := rowsift.Compile(condition, shared)
		mistakes, ok := errors.AsType[*rowsift.Error](err)
		if !ok || len(mistakes.Diagnostics) != 1 || mistakes.Source != condition ||
			!strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives\n%v\nwant\n%s", condition, err, want)
		}
	}
	if _, err := rowsift.Compile("$live and", shared); err == nil || strings.Contains(err.Error(), "no value") {
		t.Errorf("a source that does not parse gives %v", err)
	}
	if _, err := rowsift.Compile("$live", shared, params("live", true)); !isMistake(err) {
		t.Errorf("a name that is also a parameter gives %v", err)
	}
	if _, err := rowsift.Compile("true", rowsift.WithDefinitions(map[string]string{"is-live": "true"})); err == nil {
		t.Error("a definition that no condition could name was taken")
	}
	_, err := rowsift.CompileFor[struct{ Muted bool }]("Muted or $either", shared)
	if err == nil || !strings.HasPrefix(err.Error(), "$either:1:1: there is no field status") {
		t.Errorf("against a struct: %v", err)
	}
}

func TestAnInvalidValuePointsIntoTheDefinition(t *testing.T) {
	row := alert()
	row["status"] = "down"
	_, err := rowsift.MustCompile("price > 0 and $urgent", shared, params("floor", 500)).Match(row)
	const want = `in $urgent, status is 'down', which is not a number [unreadable]
    $live and status >= $floor
              ^^^^^^`
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestDefinitionsCountAgainstTheLimits(t *testing.T) {
	doubling, chain := map[string]string{"d0": "x"}, map[string]string{"d0": "x"}
	for i := 1; i <= 1000; i++ {
		doubling[fmt.Sprint("d", i)] = fmt.Sprintf("$d%d and $d%[1]d", i-1)
		chain[fmt.Sprint("d", i)] = fmt.Sprintf("((($d%d)))", i-1)
	}
	for _, c := range []struct {
		condition   string
		definitions map[string]string
		want        lang.Code
	}{
		{"$d60", doubling, lang.CodeSourceLimit},
		{"$d1000", chain, lang.CodeDepthLimit},
		{"$d100", chain, lang.CodeDepthLimit},
	} {
		_, err := rowsift.Compile(c.condition, rowsift.WithDefinitions(c.definitions))
		if mistakes, ok := errors.AsType[*rowsift.Error](err); !ok || mistakes.Diagnostics[0].Code != c.want {
			t.Errorf("%s gives %v, want %s", c.condition, err, c.want)
		}
	}
}

func TestDefinitionsGoThroughEverything(t *testing.T) {
	f := rowsift.MustCompile("$urgent and country in $north", shared, params("floor", 500))
	same := func(what string, got any, err error, want string) {
		t.Helper()
		if err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s is\n%v, %v\nwant\n%s", what, got, err, want)
		}
	}
	same("the text", f, nil, "((env = 'prod' and not muted) and status >= $floor) and country in ['NO', 'SE']")
	same("the fields", f.Fields(), nil, "[env muted status country]")

	explanation, err := f.Explain(alert())
	same("the explanation", explanation, err, `true     $urgent and country in $north
true     ├─ $urgent: $live and status >= $floor
true     │  ├─ $live: env = 'prod' and not muted
true     │  │  ├─ env = 'prod'  -- env is 'prod'
true     │  │  └─ not muted
false    │  │     └─ muted  -- muted is false
true     │  └─ status >= $floor  -- status is 503; $floor is 500
true     └─ country in $north  -- country is 'SE'`)
	same("the span of $live", explanation.Parts[0].Parts[0].Span, nil, "{0 7}")

	rest, err := f.Given(named{"env": "prod", "muted": false, "country": "NO"})
	same("the rest", rest, err, "status >= $floor")

	raised, err := f.Rebind(named{"floor": 600})
	if err != nil {
		t.Fatal(err)
	}
	names, err := rowsift.NewSet(map[string]*rowsift.Filter{"low": f, "raised": raised}).Match(nil, alert())
	same("the matches", names, err, "[low]")

	built, err := rowsift.CompileAST(&lang.Param{Name: "either"}, shared)
	same("a built tree", built, err, "(status = 503 or muted)")

	where, err := sqlgen.Where(rowsift.MustCompile("$either and vip", shared), sqlgen.Postgres, sqlgen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	written := rowsift.MustCompile("(status = 503 or muted) and vip")
	want, err := sqlgen.Where(written, sqlgen.Postgres, sqlgen.Options{})
	same("the SQL", where.SQL, err, want.SQL)
}

func ExampleWithDefinitions() {
	named := rowsift.WithDefinitions(map[string]string{
		"live":   "env = 'prod' and not muted",
		"margin": "price - cost",
	})
	f := rowsift.MustCompile("$live and $margin * 10 < price", named)
	fmt.Println(f)
	// Output: (env = 'prod' and not muted) and (price - cost) * 10 < price
}

func ExampleWithDefinitions_cycle() {
	_, err := rowsift.Compile("$big", rowsift.WithDefinitions(map[string]string{
		"big":   "not $small",
		"small": "not $big",
	}))
	fmt.Println(err)
	// Output:
	// $small:1:5: $big is defined in terms of itself [bad-definition]
	//     not $big
	//         ^^^^
	//   hint: $big uses $small, which uses $big
}
