package schema_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/schema"
)

func add(t *testing.T, s *schema.Survey, row string) (changed bool) {
	t.Helper()
	changed, err := s.AddJSON([]byte(row))
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

func inferred(t *testing.T, s *schema.Survey) *schema.Schema {
	t.Helper()
	result, err := s.Schema()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSurveyOfJSON(t *testing.T) {
	var s schema.Survey
	add(t, &s, `{"id":1,"at":"2024-01-31T08:30:00Z","day":"2024-01-31",`+
		`"mixed":5,"nothing":null,"none":[],"user":{"name":"a"}}`)
	add(t, &s, `{"id":2.5,"at":"2024-02-01","day":null,`+
		`"mixed":{"deep":true},"user":{"age":3},"l\u0061te":[{"a":1},{"b":"x"}]}`)
	const want = "{id: number, at: text|time, day: date, mixed: number|{deep: boolean}, nothing: ?, none: [?], " +
		"user: {name: text, age: integer}, late: [{a: integer, b: text}]}"
	if got := show(inferred(t, &s).Row, 5); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	wantCodes(t, inferred(t, &s), map[string]lang.Code{
		"at like '2024-%' and at > 2024-01-01 and year(day) = 2024": "",
		"mixed > 1 or mixed.deep or late[*].b = 'x'":                "",
		"nothing.more = 1 or none[*].more = 1":                      "",
		"length(user) = 1 and user[*] = 'a'":                        "",
		"user.nme = 'a'":                                            lang.CodeUnknownField,
		"id = 'one'":                                                lang.CodeIncomparable,
	})
	if _, err := s.AddJSON([]byte("[1]")); err == nil {
		t.Error("a list passed for a row")
	}
}

func TestSurveyOfCells(t *testing.T) {
	var s schema.Survey
	header := []string{"Origin State", "n", "zip", "mixed", "ok", "day", "empty", "http.code"}
	for _, line := range []string{"Utah,1,04100,1,TRUE,31.01.2024,,200", "Ohio,,10001,x,false,2024-02-01,,404"} {
		s.AddRecord(header, strings.Split(line, ","))
	}
	stored := parse(t, string(s.JSON()))
	const want = "{Origin State: text, n: integer, zip: text, " +
		"mixed: text, ok: boolean|text, day: date, empty: ?, http.code: integer}"
	if got := show(stored.Row, 2); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	wantCodes(t, stored, map[string]lang.Code{
		"origin_state = 'Utah' and http.code = 200":     "",
		"n = 'NA' or n like '1%' or n is blank":         "",
		"zip = 4100 and mixed > 0 and ok and ok = 'no'": "",
		"origin_stat = 'Utah'":                          lang.CodeUnknownField,
	})
}

func TestSurveyLeavesEndlessObjectsOpen(t *testing.T) {
	var s schema.Survey
	for i := range 3000 {
		add(t, &s, fmt.Sprintf(`{"byID":{"%d":1}}`, i))
	}
	add(t, &s, strings.Repeat(`{"a":`, 900)+"1"+strings.Repeat("}", 900))
	wantCodes(t, inferred(t, &s),
		map[string]lang.Code{"byID['99999'] = 1": "", "a" + strings.Repeat(".a", 150) + " = 1": ""})
}

func TestRowsThatChangeASurveySuffice(t *testing.T) {
	for seed := range uint64(20) {
		g := fuzz.New(seed)
		var all, passedOn schema.Survey
		var workers [3]schema.Survey
		for i := range 60 {
			row := g.JSON(g.Row())
			if add(t, &all, row); add(t, &workers[i/4%3], row) {
				add(t, &passedOn, row)
			}
		}
		if got, want := string(passedOn.JSON()), string(all.JSON()); got != want {
			t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, got, want)
		}
	}
}

// Under the schema of its rows, a condition either is refused or gives the same answers.
func TestSchemaNeverChangesAnAnswer(t *testing.T) {
	clock := rowsift.WithClock(func() time.Time { return time.Unix(1e9, 0) })
	passed := 0
	for seed := range uint64(250) {
		g := fuzz.New(seed)
		source, params := g.Condition(), rowsift.WithParams(g.Params())
		var s schema.Survey
		rows := make([][]byte, 12)
		for i := range rows {
			rows[i] = []byte(g.JSON(g.Row()))
			add(t, &s, string(rows[i]))
		}
		checked, err := rowsift.Compile(source, params, clock, rowsift.WithSchema(inferred(t, &s).Row))
		if err != nil {
			continue
		}
		passed++
		plain := rowsift.MustCompile(source, params, clock)
		for _, row := range rows {
			want, _ := plain.TestJSON(row)
			if got, _ := checked.TestJSON(row); got != want {
				t.Fatalf("seed %d: %s on %s is %v, and %v under the schema", seed, source, row, want, got)
			}
		}
	}
	if passed < 50 {
		t.Errorf("only %d conditions passed their schema", passed)
	}
}

// An inferred schema refuses none of the comparisons that its rows can answer.
func TestSurveyFollowsHowValuesAreRead(t *testing.T) {
	header := []string{"cost", "load", "at", "sap", "v", "zero", "short", "debt"}
	records := [][]string{
		{"$1,200.50", "9%", "17:41:44", "20060426", "10.12.45", "0000-00-00", "3/14/24", "45.00-"},
		{"$980.00", "100%", "9:30", "20060501", "10.13.45", "2024-01-31", "1/31/99", "(30.00)"},
	}
	var cells, objects schema.Survey
	for _, record := range records {
		cells.AddRecord(header, record)
		row := map[string]string{}
		for i, name := range header {
			row[name] = record[i]
		}
		text, _ := json.Marshal(row)
		add(t, &objects, string(text))
	}
	var numbers schema.Survey
	add(t, &numbers, `{"day": 20060426, "n": 20060426}`)
	add(t, &numbers, `{"day": 20060501, "n": 7}`)
	wantCodes(t, inferred(t, &numbers),
		map[string]lang.Code{"day > 2006-01-01 and day > 20060101 and n > 5": "", "day > 5s": lang.CodeIncomparable})
	for _, survey := range []*schema.Survey{&cells, &objects} {
		wantCodes(t, inferred(t, survey), map[string]lang.Code{
			"cost > '$1000' and cost > 1000 and cost != '$980.00' and debt < 0":                 "",
			"load > '50%' and number(load) < 1 and at >= '9:00' and hour(at) = 9":               "",
			"sap >= 2006-01-01 and sap > 20060101 and year(sap) = 2006 and sap = '2006-04-26'":  "",
			"version(v) > '10.9' and v != '1.2.3' and short > 2000-01-01 and zero > 2000-01-01": "",
			"short >= '2024-01' or zero >= '2024-01'":                                           "",
			"zero > 5": lang.CodeIncomparable,
		})
	}
}
