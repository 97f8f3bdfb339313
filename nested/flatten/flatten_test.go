package flatten

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift/lang"
)

func parseColumns(t testing.TB, texts string) (columns []Column) {
	t.Helper()
	for _, text := range strings.Fields(texts) {
		c, err := ParseColumn(text)
		if err != nil {
			t.Fatal(err)
		}
		columns = append(columns, c)
	}
	return columns
}

func newReader(t testing.TB, columns string, o Options) *Reader {
	t.Helper()
	table, err := New(parseColumns(t, columns), o)
	if err != nil {
		t.Fatal(err)
	}
	return table.NewReader()
}

// show returns the flat rows as "a,b | c,d", or the error.
func show(r *Reader, row string) string {
	var lines []string
	for cells, err := range r.Rows([]byte(row)) {
		if err != nil {
			return "error: " + err.Error()
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, " | ")
}

var rowCases = []struct {
	name, columns string
	options       Options
	row, want     string
}{
	{"aligned", "a[*].x a[*].y a[#]", Options{}, `{"a":[{"x":1,"y":2},{"y":4}]}`, "1,2,0 | ,4,1"},
	{"product", "a[*] b[*]", Options{}, `{"b":[3,4],"a":[1,2]}`, "1,3 | 1,4 | 2,3 | 2,4"},
	{"nested", "a[*].x a[*].b[*]", Options{}, `{"a":[{"x":1,"b":[2,3]},{"x":4}]}`, "1,2 | 1,3 | 4,"},
	{"outer", "x a[*] b[*] c[*]", Options{}, `{"x":1,"a":[],"b":null}`, "1,,,"},
	{"inner", "a[*].x a[*].b[*]", Options{Inner: true}, `{"a":[{"x":4},{"x":1,"b":[null]}]}`, "1,"},
	{"unexpanded", "a n=a[-1] a[0].x a[9]", Options{}, `{"a":[ {"x": "a b"}, 2 ]}`, `[{"x":"a b"},2],2,"a b",`},
	{"object's values", "a[#] a[*].n", Options{}, `{"a":{"x":{"n":1},"y":{"n":2},"x":{"n":3}}}`, `"x",3 | "y",2`},
	{"lone values", "a[].n b[*]", Options{}, `{"a":{"n":1},"b":2}`, "1,2"},
	{
		"digits", "a b",
		Options{},
		`{"a":1.50,"b":123456789012345678901234567890}`,
		"1.50,123456789012345678901234567890",
	},
	{
		"from text", "[*].n",
		Options{From: "p", Inputs: []string{"id"}},
		`{"id":7,"p":"[{\"n\":1},{\"n\":2}]"}`,
		"7,1 | 7,2",
	},
	{"from value", "n .", Options{From: "p"}, `{"p":{"n":1}}`, `1,{"n":1}`},
	{"from nothing", "n", Options{From: "p", Inputs: []string{"id"}}, `{"id":7,"p":"NA"}`, "7,"},
	{
		"from bad text as null", "n",
		Options{From: "p", Inputs: []string{"id"}, Lenient: true},
		`{"id":7,"p":"{"}`, "7,",
	},
	{
		"from bad text", "n",
		Options{From: "p"},
		`{"p":"{n}"}`,
		"error: p is '{n}', which holds bad JSON at byte 2: expected a key in double quotes, found 'n'",
	},
	{
		"key on an array", "a[*].b.c",
		Options{},
		`{"a":[{"b":[]},{"b":[1]}]}`,
		"error: a[1].b is an array, which has no keys; write a[*].b[*].c for a row for each element",
	},
	{
		"unreadable", "a[*].b[*]:integer",
		Options{},
		`{"a":[{"b":[1]},{"b":[2,3,"x"]}]}`,
		"error: a[1].b[2] is 'x', which is not an integer",
	},
	{"unreadable as null", "a:integer b:date", Options{Lenient: true}, `{"a":"x","b":"x"}`, ","},
	{"times as null", "b:date c:timestamp", Options{LenientTimes: true}, `{"b":"x","c":5}`, ","},
	{
		"only times as null", "b:date a:number",
		Options{LenientTimes: true},
		`{"a":"x","b":"x"}`,
		"error: a is 'x', which is not a number",
	},
	{"keys at the limit", "a[*]", Options{MaxRows: 2}, `{"a":{"x":1,"y":2,"x":3}}`, "3 | 2"},
	{
		"keys past the limit", "a[*]",
		Options{MaxRows: 2},
		`{"a":{"x":1,"y":2,"z":3}}`,
		"error: this row expands into more than 2 rows, through a (which alone has more elements)",
	},
	{"at the limit", "a[*] b[*]", Options{MaxRows: 2}, `{"a":[1,2],"b":[3]}`, "1,3 | 2,3"},
	{
		"past the limit", "a[*] b[*] c[*]",
		Options{MaxRows: 5},
		`{"a":[1,2],"b":[1],"c":[1,2,3]}`,
		"error: this row expands into more than 5 rows, through a (2 elements) and c (3 elements)",
	},
	{
		"far past the limit", "a[0][*]",
		Options{MaxRows: 2},
		`{"a":[[1,2,3,4,5]]}`,
		"error: this row expands into more than 2 rows, through a[0] (which alone has more elements)",
	},
}

func TestRows(t *testing.T) {
	for _, test := range rowCases {
		r := newReader(t, test.columns, test.options)
		for range 2 {
			if got := show(r, test.row); got != test.want {
				t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
			}
		}
	}
}

func TestProductBeyondAnyInteger(t *testing.T) {
	var columns, members []string
	for i := range 70 {
		columns, members = append(columns, fmt.Sprintf("a%d[*]", i)), append(members, fmt.Sprintf(`"a%d":[1,2]`, i))
	}
	got := show(newReader(t, strings.Join(columns, " "), Options{}), "{"+strings.Join(members, ",")+"}")
	if !strings.HasPrefix(got, "error: this row expands into more than 1000000 rows") {
		t.Errorf("got %.100s", got)
	}
}

func TestOneLongArray(t *testing.T) {
	long := func(n int) string { return `{"a":[` + strings.Repeat("{},", n-1) + `{}]}` }
	const limit = 20_000 // more than a scan lists
	for _, c := range []struct {
		column  string
		inner   bool
		length  int
		refused bool
	}{
		{column: "a[*]", length: limit},
		{column: "a[*]", length: limit + 1, refused: true},
		{column: "a[*]", inner: true, length: limit + 1, refused: true},
		{column: "a[*].b[*]", inner: true, length: limit + 1}, // none of them gives a row
	} {
		got := show(newReader(t, c.column, Options{MaxRows: limit, Inner: c.inner}), long(c.length))
		if strings.HasSuffix(got, "a (which alone has more elements)") != c.refused {
			t.Errorf("%+v: got %.100s", c, got)
		}
	}
}

func TestOmitted(t *testing.T) {
	r := newReader(t, "a[*].b[*]", Options{Inner: true})
	for _, row := range []string{`{}`, `{"a":[{"b":[]}]}`, `{"a":[{"b":[1]},{},{"b":null}]}`} {
		show(r, row)
	}
	if got := r.Stats(); got.OmittedRows != 2 || got.OmittedElements != 2 {
		t.Errorf("got %+v, want 2 of each", got)
	}
}

func TestMultiplied(t *testing.T) {
	for row, want := range map[string]string{
		`{"a":[1,2],"b":[3],"c":[{"d":[1,2]},{"e":[1,2]}]}`: "a c",
		`{"c":[{"d":[1,2]},{"e":[1,2]}]}`:                   "",
		`{"c":[{"d":[1,2],"e":[1,2]}]}`:                     "c[*].d c[*].e",
		`{"a":[1,2,3,4],"b":[1,2,3,4]}`:                     "", // too many rows, so it gives none
	} {
		r := newReader(t, "a[*] b[*] c[*].d[*] c[*].e[*]", Options{MaxRows: 10})
		show(r, row)
		if got := strings.Join(r.Stats().Multiplied, " "); got != want {
			t.Errorf("%s: got %q, want %q", row, got, want)
		}
	}
}

// A finder must refuse a large row only if a reader would, and for the same reason.
func TestFinderRefusesTooManyRows(t *testing.T) {
	for _, members := range []string{
		`"a":[1,2,3,4,5,6]`, `"a":[1,2,3,4,5,6,7,8]`, `"a":[1,2],"b":[1,2,3]`, `"a":[1,2,3],"b":[1,2,3]`,
		`"a":[[1,2,3],[],[1,2,3],{}]`, `"a":[1,2,3],"b":[1,2,3],"a":1`,
	} {
		row := `{"pad":"` + strings.Repeat("x", largeRow) + `",` + members + "}"
		all, limited := NewFinder(""), NewFinder("")
		limited.MaxRows = 6
		if _, err := all.Add([]byte(row)); err != nil {
			t.Fatal(err)
		}
		table, err := New(all.Columns()[1:], Options{MaxRows: 6})
		if err != nil {
			t.Fatal(err)
		}
		want := show(table.NewReader(), row)
		_, err = limited.Add([]byte(row))
		if err == nil && strings.HasPrefix(want, "error") || err != nil && "error: "+err.Error() != want {
			t.Errorf("%s: the finder gives %v, and a reader %s", members, err, want)
		}
	}
}

func TestTypes(t *testing.T) {
	const unreadable = "unreadable"
	tests := map[Type][][2]string{
		Text: {{`"NA"`, `"NA"`}, {`1.50`, `"1.50"`}, {`true`, `"true"`}, {`[1, "a"]`, `"[1,\"a\"]"`}, {`null`, ``}},
		Integer: {
			{`-12`, `-12`},
			{`" 007 "`, `7`},
			{`3.0`, `3`},
			{`-1.25E3`, `-1250`},
			{`100e-2`, `1`},
			{`0.0`, `0`},
			{`0.05e2`, `5`},
			{`"12345678901234567890123.0"`, `12345678901234567890123`},
			{`"+9007199254740993.0"`, `9007199254740993`},
			{`"+9007199254740993.5"`, unreadable},
			{`""`, ``},
			{`"N/A"`, ``},
			{`1.5`, unreadable},
			{`1.0000000000000000001`, unreadable},
			{`1e999999999`, unreadable},
			{`true`, unreadable},
			{`"1,234"`, unreadable},
			{`[1]`, unreadable},
		},
		Number: {
			{`1.50`, `1.50`},
			{`"1.50"`, `1.50`},
			{`"+.5"`, `0.5`},
			{`"-007.10E+3"`, `-7.10E+3`},
			{`"20 kg"`, unreadable},
			{`{}`, unreadable},
		},
		Boolean: {{`false`, `false`}, {`"Yes"`, `true`}, {`1`, `true`}, {`2`, unreadable}, {`"maybe"`, unreadable}},
		Date: {
			{`"31 Jan 2024"`, `"2024-01-31"`},
			{`"2024-01-31T08:30:00Z"`, `"2024-01-31"`},
			{`"01/02/2024"`, unreadable},
			{`"2024-02-30"`, unreadable},
		},
		Timestamp: {
			{`"2024-01-31 08:30"`, `"2024-01-31T08:30:00Z"`},
			{`"2024-01-31T08:30:00.25+01:00"`, `"2024-01-31T07:30:00.25Z"`},
			{`1706689800`, unreadable},
		},
		JSON: {{`"a"`, `"a"`}, {`{"a": [1]}`, `{"a":[1]}`}},
	}
	for name, cases := range tests {
		r := newReader(t, "v:"+string(name), Options{})
		for _, c := range cases {
			got := show(r, `{"v":`+c[0]+`}`)
			if strings.HasPrefix(got, "error: v is ") {
				got = unreadable
			}
			if got != c[1] {
				t.Errorf("%s as %s = %s, want %s", c[0], name, got, c[1])
			}
		}
	}
}

func TestNotationAndZone(t *testing.T) {
	r := newReader(t, "n:number d:date t:timestamp none:date", Options{
		Nulls:    []string{"?"},
		Notation: lang.Notation{Decimal: lang.DecimalComma, Dates: lang.DayFirst},
		Zone:     time.FixedZone("", 2*3600),
	})
	got := show(r, `{"n":"12.345.678.901.234.567,50","none":"?","d":"01/02/2024","t":"2024-01-31 08:30"}`)
	if want := `12345678901234567.50,"2024-02-01","2024-01-31T08:30:00+02:00",`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNames(t *testing.T) {
	tests := []struct {
		columns string
		options Options
		want    string
	}{
		{"a.b tags[*] tags[#] xy[0] who=c.d", Options{}, "b tags tags_index xy_0 who"},
		{"id user.id items[*].id items[*].sku", Options{}, "id user_id items_id sku"},
		{"bill.address.city ship.address.city", Options{}, "bill_address_city ship_address_city"},
		{"id=a b.id", Options{}, "id b_id"},
		{"a.tags[*] b.tags[*] tags", Options{}, "f1_tags f2_tags tags"},
		{
			"a.items[*].id b.items[*].id b.items[*].n a.items[*].n",
			Options{ArrayPrefix: "x"},
			"x1_items_id x2_items_id x2_items_n x1_items_n",
		},
		{"m[#] m[*][#] m[*][*]", Options{}, "f1_m_index f2_m_index m"},
		{"a.Id b.ID", Options{Rename: strings.ToLower}, "a_id b_id"},
		{
			"[*] user.input_id",
			Options{From: "p", Inputs: []string{"id"}, InputPrefix: "input_", Rename: strings.ToUpper},
			"INPUT_ID P USER_INPUT_ID",
		},
		{"id user.id user_id", Options{}, "user.id and user_id would both be named 'user_id'"},
		{"a A", Options{Rename: strings.ToUpper}, "a and A would both be named 'A'"},
	}
	for _, test := range tests {
		names, err := nameColumns(parseColumns(t, test.columns), test.options)
		got := strings.Join(names, " ")
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.columns, got, test.want)
		}
	}
}

func TestParseColumn(t *testing.T) {
	good := map[string]Column{
		"who = a[*].b : TEXT":   {"who", "a[*].b", Text},
		"Ship Mode.x-y":         {"", "`Ship Mode`.`x-y`", Untyped},
		"`a=b`=`c:``d`:json":    {"a=b", "`c:``d`", JSON},
		`a['it''s=']["\n"][-1]`: {"", "a.`it's=`[\"\\n\"][-1]", Untyped},
		".a[ ]":                 {"", "a[]", Untyped},
		"all=.:json":            {"all", ".", JSON},
	}
	for text, want := range good {
		if got, err := ParseColumn(text); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	bad := map[string]string{
		"":        "a name is missing",
		"caf\xe9": "not UTF-8",
		"a..b":    "a name is missing",
		"a[*":     "a closing ] is missing",
		"`a":      "a closing ` is missing",
		"a[x]":    "brackets hold *, #, a number or a quoted key, not 'x'",
		`a["\x"]`: "written as in JSON",
		"a[#].b":  "nothing can follow it",
		"a.b=c":   "only a name can stand before =",
		"a,b":     "one column at a time",
		"a[*]b":   "'b' cannot stand here",
		"a:int":   "'int' is not a type; the types are text, integer,",
	}
	for text, want := range bad {
		if _, err := ParseColumn(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestFinder(t *testing.T) {
	tests := map[string]string{
		`{"a":1,"b":{"c":[{"d":1}]}} {"late":1,"b":{"e":2}}`: "a b.c[*].d b.e late",
		`{"a":null,"b":{},"c":[],"d":null} {"d":{"e":1}}`:    "a b c[*] d.e",
		`{"a":1} {"a":{"b":2}}`:                              "a a.b",
		`{"a":1} {"a":[2,[3]]}`:                              "a[*][*]",
		`{"a":{"b":1}} {"a":[{"c":2}]}`:                      "a[].c a[].b",
		`{"a":[1],"a":2}`:                                    "a",
	}
	for rows, want := range tests {
		f := NewFinder("")
		for _, row := range strings.Fields(rows) {
			first, err := f.Add([]byte(row))
			if again, _ := f.Add([]byte(row)); !first || again || err != nil {
				t.Errorf("%s: new %v, then %v; error %v", row, first, again, err)
			}
		}
		if got := f.Columns(); !slices.Equal(got, parseColumns(t, want)) {
			t.Errorf("%s: got %v, want %s", rows, got, want)
		}
	}
}

func TestFinderRefusesKeysThatAreValues(t *testing.T) {
	f := NewFinder("")
	var err error
	for i := 0; err == nil && i <= maxPaths; i++ {
		_, err = f.Add(fmt.Appendf(nil, `{"by":{"id":{"%d":1}}}`, i))
	}
	if e, ok := errors.AsType[*Error](err); !ok || e.Code != CodeTooManyColumns || e.Path != "by.id" {
		t.Errorf("got %v", err)
	}
}

func TestSpec(t *testing.T) {
	columns := parseColumns(t, "null=a:integer c=b[*].c i=b[#] e=b[*].d.e[*] x=b[*].`#x`:date 1=. f=[*].f j=b[*].d[#]")
	text, err := FormatSpec(columns, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := ParseSpec(text); err != nil || !slices.Equal(got, columns) {
		t.Errorf("%s\nreads as %v, %v", text, got, err)
	}
	got, err := ParseSpec([]byte("columns:\n- path: b[*]\n  columns:\n  - path: '[#]'"))
	if err != nil || !slices.Equal(got, parseColumns(t, "b[#]")) {
		t.Errorf("an index inside its array reads as %v, %v", got, err)
	}
	bad := map[string]string{
		"":                                      "the spec is empty",
		"columns: [":                            "not valid YAML",
		"columns: []":                           "line 1: columns must be a list of one or more",
		"columns:\n- a":                         "line 2: expected path: here",
		"columns:\n- name: a":                   "line 2: this entry needs a path",
		"columns:\n- path: a\n  tpye: x":        "line 3: unknown setting 'tpye'",
		"columns:\n- path: a\n  type: x":        "line 3: 'x' is not a type",
		"columns:\n- path: a\n  path: b":        "line 3: path is given twice",
		"columns:\n- path: [0]":                 "line 2: path must be a text",
		"columns: &a\n- {path: a, columns: *a}": "line 2: columns must be a list",
	}
	for text, want := range bad {
		if _, err := ParseSpec([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func BenchmarkRows(b *testing.B) {
	r := newReader(b, "id:integer customer.name items[*].sku items[*].qty", Options{})
	row := []byte(`{"id":7,"customer":{"name":"Ada","tier":2},` +
		`"items":[{"sku":"pen","qty":2},{"sku":"ink","qty":1},{"sku":"pad","qty":9}]}`)
	b.SetBytes(int64(len(row)))
	b.ReportAllocs()
	for b.Loop() {
		for _, err := range r.Rows(row) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
