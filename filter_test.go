package rowsift_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
	"github.com/rowsift/rowsift/sqlgen"
)

func isMistake(err error) bool { return errors.As(err, new(*rowsift.Error)) }

func params(pairs ...any) rowsift.Option {
	values := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		values[pair[0].(string)] = pair[1]
	}
	return rowsift.WithParams(values)
}

func TestParams(t *testing.T) {
	answers(
		t,
		map[string]any{"n": 10, "cores": "16", "name": "x' or '1'='1", "at": "31 Jan 2024"},
		`
		true    n = $ten and cores > $nine and name = $evil and at != $day and at >= $day and at = $time
		true    n in $ids and cores in $ids and n > $limits.low and name like $pattern
		true    $none is null or n = $none
		unknown n = $none
		true    $yes and ($ten = 'all' or n = $ten)
		error   n in ($ids)
		error   n = $missing`,
		params(
			"ten",
			uint8(10),
			"nine",
			"9",
			"evil",
			"x' or '1'='1",
			"day",
			"2024-01-31",
			"time",
			time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC),
			"ids",
			[]int{10, 16},
			"limits",
			map[string]float32{"low": 0.5},
			"pattern",
			"x%",
			"none",
			nil,
			"yes",
			"true",
		),
	)
}

func TestParamsAreCopied(t *testing.T) {
	ids := []string{"a"}
	f := rowsift.MustCompile("any($ids, i -> i = id)", params("ids", ids))
	ids[0] = "b"
	if ok, err := f.Match(map[string]any{"id": "a"}); !ok {
		t.Error("the filter saw a later change", err)
	}
}

func TestRebind(t *testing.T) {
	first, err := rowsift.CompileFor[order](
		"year > $after and origin = $origin",
		params("after", 2000, "origin", "JFK"),
	)
	if err != nil {
		t.Fatal(err)
	}
	second, err := first.Rebind(map[string]any{"after": 1990})
	if err != nil {
		t.Fatal(err)
	}
	row := &order{Year: 1999, Origin: "JFK"}
	before, _ := first.Match(row)
	after, _ := second.Match(row)
	if before || !after {
		t.Errorf("before %v, after %v", before, after)
	}
	if _, err := first.Rebind(map[string]any{"aftr": 1}); err == nil || !strings.Contains(err.Error(), "$after") {
		t.Errorf("a misspelt name: %v", err)
	}
	if _, err := first.Rebind(map[string]any{"after": "soon"}); !isMistake(err) {
		t.Errorf("a value that cannot be compared: %v", err)
	}
}

func TestJoinedFiltersStayApart(t *testing.T) {
	guard := rowsift.MustCompile("tenant = $t -- ours", params("t", 1))
	theirs := rowsift.MustCompile("tenant = $t or size > 5", params("t", 2))
	joined := rowsift.And(guard, theirs)
	for row, want := range map[string]rowsift.Truth{
		`{"tenant": 1, "size": 6}`: rowsift.True, `{"tenant": 1, "size": 1}`: rowsift.False,
		`{"tenant": 2, "size": 6}`:        rowsift.False,
		`{"tenant": 3, "size": "secret"}`: rowsift.False, `{"tenant": 1, "size": "x"}`: rowsift.Invalid,
	} {
		if got, _ := joined.TestJSON([]byte(row)); got != want {
			t.Errorf("%s: got %v", row, got)
		}
	}
	if got := fmt.Sprint(joined, joined.Fields()); got != "(tenant = $t) and (tenant = $t or size > 5) [tenant size]" {
		t.Error(got)
	}
	all, _ := rowsift.And().Match(map[string]any{})
	none, _ := rowsift.Or().Match(map[string]any{})
	either, _ := rowsift.Or(guard, theirs).Match(map[string]any{"tenant": 2})
	if !all || none || !either {
		t.Errorf("and of nothing %v, or of nothing %v, or %v", all, none, either)
	}
}

func TestCallersFunctions(t *testing.T) {
	errOdd := errors.New("odd")
	options := []rowsift.Option{
		rowsift.WithFunc("isShort", func(s string) bool { return len(s) < 3 }),
		rowsift.WithFunc("half", func(n int8) (int8, error) { return n / 2, map[int8]error{1: errOdd}[n%2] }),
		rowsift.WithFunc("total", func(first float64, rest ...int) float64 { return first + float64(len(rest)) }),
		rowsift.WithFunc("joined", func(parts []string) string { return strings.Join(parts, "+") }),
		rowsift.WithFunc("given", func(n *int) bool { return n != nil }),
		rowsift.WithFunc("later", func(t time.Time, d time.Duration) time.Time { return t.Add(d) }),
		rowsift.WithFunc(
			"describe",
			func(x any) map[string]any { return map[string]any{"type": fmt.Sprintf("%T", x)} },
		),
		rowsift.WithFunc("upper", func(string) string { return "mine" }),
	}
	answers(t, json.RawMessage(`{"s":"ab","n":"4","odd":3,"big":300,"items":[{"k":"a"},{"k":2}],"at":"2024-01-31"}`), `
		true    ISSHORT(s) and isShort(odd) and half(n) = 2 and total(1.5) = 1.5 and total(1, n, 2) = 3
		true    joined(items[*].k) = 'a+2' and given(n) and not given(gone) and later(at, 1d) = 2024-02-01
		true    describe(items).type = '[]interface {}' and describe(gone).type = '<nil>' and upper(s) = 'mine'
		unknown isShort(gone)
		invalid half(odd) = 1
		invalid half(big) = 1
		invalid half(s) = 1
		invalid isShort(items)
		error   half() = 1
		error   half('x') = 1
		error   joined(items[*].k)`, options...)
	if _, err := rowsift.MustCompile("half(n) = 1", options...).Match(map[string]any{"n": 3}); !errors.Is(err, errOdd) {
		t.Errorf("the function's own error is lost: %v", err)
	}
	for _, fn := range []any{
		nil, 5, func() {}, func() error { return nil }, func(chan int) bool { return true },
		func() (int, int) { return 0, 0 },
	} {
		if _, err := rowsift.Compile("true", rowsift.WithFunc("f", fn)); err == nil {
			t.Errorf("%T was taken as a function", fn)
		}
	}
}

func TestFunctionsMayKeepTheirArguments(t *testing.T) {
	var kept []string
	f := rowsift.MustCompile("keep(s) and keep(lower(s))", rowsift.WithFunc("keep", func(s string) bool {
		kept = append(kept, s)
		return true
	}))
	row := []byte(`{"s":"AB"}`)
	_, _ = f.MatchJSON(row)
	_, _ = f.MatchJSON(append(row[:0], `{"s":"CD"}`...))
	if !slices.Equal(kept, []string{"AB", "ab", "CD", "cd"}) {
		t.Error(kept)
	}
}

func TestZoneAndClock(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	ticks := 0
	clock := func() time.Time {
		ticks++
		return time.Date(2024, 3, 10, 3, 0, ticks, 0, time.UTC)
	}
	answers(t, map[string]any{"local": "2024-03-09 22:00", "utc": "2024-03-10T03:00:00Z"}, `
		true local = 2024-03-10T03:00:00Z and utc = 2024-03-09 22:00 and day(utc) = 9 and date(utc) = 2024-03-09
		true local + 1 = 2024-03-10 22:00 and local + 1d = 2024-03-10 23:00
		true now() = now() and current_date() = 2024-03-09 and text(timestamp(utc)) = '2024-03-09T22:00:00-05:00'`,
		rowsift.WithZone(newYork), rowsift.WithClock(clock))
	if ticks != 1 {
		t.Errorf("the clock was asked %d times for one row", ticks)
	}
}

func TestInvalidAsNull(t *testing.T) {
	answers(t, map[string]any{"w": "abc", "list": []any{"x", 7}}, `
		unknown w > 5
		true    (w > 5) is not true and number(w) is null and coalesce(w + 1, 0) = 0 and list[*] > 5
		false   list[*] > 7`, rowsift.WithInvalidAsNull())
}

func TestSchemaIsAnAllowList(t *testing.T) {
	text := lang.TypeOf(lang.Text)
	user := &lang.Type{Kinds: lang.Object, Closed: true, Fields: []lang.Field{{Name: "name", Type: text}}}
	schema := &lang.Type{Kinds: lang.Object, Closed: true, Fields: []lang.Field{
		{Name: "user", Type: user},
		{Name: "users", Type: &lang.Type{Kinds: lang.List, Element: user}},
		{Name: "labels", Type: &lang.Type{Kinds: lang.Object, Other: text}},
		{Name: "key", Type: text},
	}}
	const ann = `{"name": "ann", "password": "p"}`
	answers(
		t,
		json.RawMessage(`{"user": `+ann+`, "users": [`+ann+`], "labels": {"a": "b"}, "key": "password", "secret": 1}`),
		`
		true  user.name = 'ann' and users[*].name = 'ann' and length(users) = 1 and user contains 'name'
		true  user is not null
		true  labels[*] = 'b' and 'a' in keys(labels) and labels[key] is null and try(user).name = 'ann'
		error secret = 1
		error exists(user.password)
		error user['password'] = 'p'
		error user[concat('pass', 'word')] = 'p'
		error user[key] = 'p'
		error user[*] = 'p'
		error users[*][*] = 'p'
		error any(user, v -> v = 'p')
		error any(users, u -> u.password = 'p')
		error 'password' in keys(user)
		error user contains 'password'
		error length(user) = 2
		error coalesce(user, labels).password = 'p'
		error try(user).password = 'p'
		error [user, labels][0].password = 'p'
		error json(user).password = 'p'
		error json(users)[0].password = 'p'`,
		rowsift.WithSchema(schema),
	)
}

func TestFields(t *testing.T) {
	f := rowsift.MustCompile("a.b[0] = 1 and `x y`['k'][-1] > a.b[0] and any(items, i -> i.price > min) and o[k].z = 1")
	if got := fmt.Sprintf(
		"%q",
		f.Fields(),
	); got != "[\"a.b[0]\" \"`x y`.k[-1]\" \"items\" \"items[*].price\" \"min\" \"o\" \"k\"]" {
		t.Error(got)
	}
}

func TestCondition(t *testing.T) {
	var config struct {
		Keep, Drop rowsift.Condition `json:",omitzero"`
	}
	const text = `{"Keep":"x=1 -- why"}`
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		t.Fatal(err)
	}
	if back, _ := json.Marshal(config); string(back) != text || config.Keep.IsZero() || !config.Drop.IsZero() {
		t.Errorf("%s", back)
	}
	if _, err := config.Drop.Compile(); !isMistake(err) {
		t.Errorf("the zero condition: %v", err)
	}
	if err := json.Unmarshal([]byte(`{"Keep":"x ="}`), &config); !isMistake(err) {
		t.Errorf("a syntax error: %v", err)
	}
}

func TestBindCSV(t *testing.T) {
	f := rowsift.MustCompile("id = 1")
	bound, err := f.BindCSV([]string{"\ufeffID", "name"})
	if err != nil {
		t.Fatal(err)
	}
	if ok, err := bound.Match([]string{"1", "a"}); !ok {
		t.Error(err)
	}
	if _, err := bound.Match([]string{"1"}); err == nil {
		t.Error("a short record was taken")
	}
	for _, header := range [][]string{{"id", "id"}, {"ID", "Id"}, {"name"}, nil} {
		if _, err := f.BindCSV(header); !isMistake(err) {
			t.Errorf("%q: %v", header, err)
		}
	}
}

func TestBrokenJSONIsAnErrorWhereverItIs(t *testing.T) {
	f := rowsift.MustCompile("a = 1")
	for _, row := range []string{
		``, `{"a":1`, `{"a":1,"b":[1,}`, `{"a":1,"b":"\x"}`, `{"a":1} x`, `[{"a":1}]`,
		"{\"a\":1,\"b\":\"\xff\"}",
	} {
		if ok, err := f.MatchJSON([]byte(row)); ok || err == nil {
			t.Errorf("%q: got %v, %v", row, ok, err)
		}
	}
}

func TestSetReportsEachRule(t *testing.T) {
	set := rowsift.NewSet(map[string]*rowsift.Filter{
		"bad": rowsift.MustCompile("name > 1"), "big": rowsift.MustCompile("size > 5"),
		"ann": rowsift.MustCompile("lower(name) like 'a%'"), "small": rowsift.MustCompile("size < 5"),
	})
	fromJSON, jsonErr := set.MatchJSON(nil, []byte(`{"name": "Ann", "size": 9}`))
	fromMap, mapErr := set.Match(nil, map[string]any{"name": "Ann", "size": 9})
	if want := []string{"ann", "big"}; !slices.Equal(fromJSON, want) || !slices.Equal(fromMap, want) {
		t.Error(fromJSON, fromMap)
	}
	for _, err := range []error{jsonErr, mapErr} {
		if rule, ok := errors.AsType[*rowsift.RuleError](
			err,
		); !ok || rule.Name != "bad" ||
			!errors.As(err, new(*rowsift.InvalidError)) {
			t.Error(err)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	f := rowsift.MustCompile(
		"lower(origin) like concat('a', year % 2, '%') and year in ('1', 3, 5.0) and any(tags, t -> t = origin)",
	)
	var group sync.WaitGroup
	for year := range 8 {
		group.Go(func() {
			origin := fmt.Sprint("A", year%2)
			row := order{Origin: origin, Year: year, Tags: []string{"x", origin}}
			raw, _ := json.Marshal(row)
			for range 200 {
				for _, row := range []any{
					&row, json.RawMessage(raw),
					map[string]any{"origin": origin, "year": year, "tags": row.Tags},
				} {
					if ok, err := f.Match(row); ok != (year%2 == 1 && year < 7) || err != nil {
						t.Errorf("%d as %T: got %v, %v", year, row, ok, err)
						return
					}
				}
			}
		})
	}
	group.Wait()
}

func TestANilFilterIsAnError(t *testing.T) {
	row, raw, ctx := map[string]any{}, []byte("{}"), t.Context()
	errOf := func(_ any, err error) error { return err }
	var typed *rowsift.TypedFilter[order]
	errs := []error{
		errOf(typed.Match(&order{})), errOf(typed.Indexes(nil, nil)), errOf(typed.Rebind(nil)),
		errOf(new(rowsift.TypedFilter[order]).Match(&order{})), errOf((*rowsift.RecordFilter)(nil).Match(nil)),
	}
	for _, f := range []*rowsift.Filter{nil, new(rowsift.Filter)} {
		_, _, splitErr := sqlgen.Split(f, sqlgen.Postgres, sqlgen.Options{})
		errs = append(errs, splitErr,
			errOf(f.Match(row)), errOf(f.Match(order{})), errOf(f.MatchJSON(raw)), errOf(f.MatchContext(ctx, row)),
			errOf(f.Explain(row)), errOf(f.ExplainJSON(raw)), errOf(f.ExplainCSV(nil, nil)), errOf(f.BindCSV(nil)),
			errOf(f.Given(nil)), errOf(f.Rebind(nil)), errOf(rowsift.For[order](f)), errOf(rowsift.Not(f).Match(row)),
			errOf(sqlgen.Where(f, sqlgen.Postgres, sqlgen.Options{})),
			errOf(rows.Filter(ctx, rows.Input{}, f, rows.FilterOptions{})))
		for _, err := range rowsift.Select(f, slices.Values([]order{{}})) {
			errs = append(errs, err)
		}
		if f.String() != "nil_filter()" || f.Fields() != nil {
			t.Errorf("it prints as %s", f)
		}
	}
	for i, err := range errs {
		if err == nil || !strings.Contains(err.Error(), "a filter is nil") {
			t.Errorf("call %d gives %v", i, err)
		}
	}
}
