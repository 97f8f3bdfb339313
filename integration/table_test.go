package integration

import (
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
	"unicode"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A column has a type in the schema and in each engine, and the values that its rows are drawn from.
type column struct {
	name   string
	typ    *lang.Type
	sql    sqlType
	values []any
}

type (
	object = map[string]any
	array  = []any
)

const oddName = "o\"d'd `[n]\\ $1"

var texts = array{
	"", " ", "a", "a ", " a", "A", "ab", "aB", "Ab", "abc", "b", "B", "ba", "a b", "mary-ann mcDonald", "NEW YORK",
	"air", "AIR", "Air",
	"O'Brien", `say "hi"`, `a\b`, `a\`, `\`, "100%", "10x", "a_b", "a%b", "a!b", "a*b", "a?b", "a[b]", "a.b", "a-b",
	"a^b", "$1", "${system:os.name}", "--",
	"é", "É", "Évora", "évora", "niño", "straße", "STRASSE", "İstanbul", "ıi", "ſea", "sea", "ΟΔΟΣ", "οδος", "οδοσ",
	"日本語", "😀", "a😀b", "\uffee",
	"a\nb", "ab\n", "a\r\nb", "\ta\u00a0", "\u2003air\u3000", "a;b;", "a;;c", ";", "gate 12", "12 b", "٣", "x1_y", "NA",
}

// tenants are strings that some comparison or collation could take for one another.
var tenants = array{
	"Kim", "\u212aim", "kim", "KIM", "Kim ", " Kim", "Ren\u00e9", "Rene\u0301", "Rene", "20240131", "2024-01-31",
	"2024-01-31 00:00:00",
	"31 Jan 2024", "7", "07", "7.0", "$7", "1e1", "10", "true", "TRUE", "yes", "5m", "300s", "9:30", "09:30", "NA", "",
	" ", "ß", "ss",
	"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11",
}

// alphabet has the Latin, Greek and Cyrillic letters that have a case, and that normalisation leaves alone in either.
var alphabet = func() string {
	var letters []rune
	for r := range rune(0x2000) {
		cases := string([]rune{r, unicode.ToLower(r), unicode.ToUpper(r)})
		// Georgian, and a few others, have gained a case since some engines were built.
		if unicode.ToLower(r) != unicode.ToUpper(r) && words.NFC(cases) == cases &&
			(r < 0x250 || r >= 0x370 && r < 0x530 || r >= 0x1e00) {
			letters = append(letters, r)
		}
	}
	return string(letters) + "ßŉǰΐﬁ"
}()

func times(spellings ...string) (values array) {
	for _, s := range spellings {
		t, err := time.Parse(time.RFC3339Nano, s)
		if err != nil {
			panic(err)
		}
		values = append(values, t)
	}
	return values
}

// instants lie around midnights, ends of years, and the days on which clocks change.
var instants = times(
	"2024-01-31T00:00:00Z", "2024-01-31T08:30:00Z", "2024-01-31T08:30:00.25Z", "2024-01-30T23:59:59.999Z",
	"2024-01-31T05:00:00Z",
	"2024-02-01T03:00:00Z", "2024-02-07T08:30:00Z", "2024-02-29T12:00:00Z", "2023-12-31T23:30:00Z",
	"2024-01-01T00:00:00Z",
	"2024-03-09T17:00:00Z", "2024-03-10T16:00:00Z", "2024-03-10T06:59:00Z", "2024-03-10T07:00:00Z",
	"2024-11-02T16:00:00Z",
	"2024-11-03T17:00:00Z", "2024-04-06T14:45:00Z", "2024-04-06T15:15:00Z", "1999-01-16T20:15:00Z",
	"1969-12-31T23:59:59Z", "2035-07-04T18:45:00Z",
)

// localTimes have no zone. One of them is skipped by the clocks of the session's zone.
var localTimes = array{
	"2024-01-31 00:00:00", "2024-01-31 08:30:00", "2024-01-31 08:30:00.25", "2024-01-30 23:59:59.999",
	"2024-01-31 05:00:00", "2024-02-01 03:00:00",
	"2023-12-31 23:30:00", "2024-01-01 00:00:00", "2024-03-10 01:59:00", "2024-03-10 12:00:00", "2024-10-06 02:15:00",
	"2024-11-03 12:00:00", "1999-01-16 20:15:00",
}

var (
	uuids = array{
		"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "b5c3e1f0-0000-4000-8000-00000000000b",
		"00000000-0000-0000-0000-000000000000",
	}
	smallNumbers = array{0, 1, 2, 3, 4, 5, 7, 10, -1, -2, -7}
	fractions    = array{
		0.0, 0.1, 0.2, 0.3, 0.30000000000000004, 0.5, 0.49999999999999994, 1.0, 1.005, 1.5, 2.5, -2.5, -0.5, 2.675, 3.0,
		7.25, -7.0, 1250.0, 1e-7, 123456.789,
	}
	bigNumbers = array{
		0, 7, -7, 1 << 31, 1 << 53, 1<<53 + 1, 1<<53 + 2, -(1<<53 + 1), 1234567890123456789, 1234567890123456788,
		math.MaxInt64 - 100,
	}
	numberTexts = array{
		"0", "1", "5", "5.0", " 5 ", "05", "+5", "-7", "2.5", ".5", "5.", "1e1", "10", "9", "0.1", "", "NA", "NaN", "-",
		"null", "abc", "inf", "5d", "1_0", "1,234", "7\r\n", "\t3",
		"$5", "-$2.50", "$-7", "10 €", "£1,200.50", "$1,200", "(7)", "($0.10)", "2.5-", "5%", "5 kg", "-Infinity",
	}
	timeTexts = array{
		"2024-01-31", "2024-01-31 08:30", "2024-01-31T08:30:00", "2024-01-31T08:30:00Z", "2024-01-31 09:30:00+01:00",
		"2024-01-31T03:30:00.25-05:00",
		" 2024-02-29 ", "2024-03-10 12:00:00", "2024-03-10 02:30:00", "1999-01-16", "2000-02-29", "2023-02-29",
		"2024-02-30", "", "NA", "today", "2024-02-01\r\n", "2024-01-31 08:30:00+00", "2024-01-31T14:00:00+0530",
		"2024-01-31 00:30:00.000 -0800", "now", "epoch", "soon",
	}
	tagLists = array{
		array{},
		array{"a"},
		array{"a", "b"},
		array{"b", nil},
		array{nil},
		array{"A", "é", "air"},
		array{""},
		array{"O'Brien", `a\b`, "a", "a"},
	}
)

func item(sku, price, quantity, parts any) object {
	return object{"sku": sku, "price": price, "qty": quantity, "parts": parts}
}

var itemLists = array{
	array{},
	array{item("a", 2.5, 4, array{1, 2})},
	array{item("ab", 0.125, 3, array{}), item("b", 7.25, 0, array{7})},
	array{item(nil, nil, nil, nil)},
	array{nil, item("air", 1.5, 2, array{3, nil})},
	array{item("a", 1.0, 1, nil), item("a", nil, 5, array{0, 5}), item("é", 3.0, -2, array{2})},
}

func person(name, age, seen, active, home any) object {
	return object{"name": name, "age": age, "seen": seen, "active": active, "home": home}
}

var people = array{
	person("a", 3, instants[1], true, object{"city": "Évora", "a/b~": 1}),
	person("O'Brien", 10, instants[0], false, nil),
	person("", 0, instants[7], true, object{"city": nil, "a/b~": 5}),
	person(nil, nil, nil, nil, object{"city": "air", "a/b~": nil}),
	person("AIR", -1, instants[18], false, object{"city": "b", "a/b~": 2}),
}

// documents differ in shape from row to row, as only JSON can.
var documents = array{
	`{}`, `null`, ``, `[]`, `5`, `{"n": null, "s": null, "list": null, "any": null, "map": null}`,
	`{"n": 5, "s": "a", "list": [1, 2, 5], "any": "abc", "map": {"a": 1, "b": 5}, "id": 9007199254740993, "ok": true}`,
	`{"n": "5", "s": "A", "S": "a", "list": [], "any": ["a", "b"], "map": {}, "id": 9007199254740992, "ok": "no"}`,
	`{"n": 2.5, "s": "O'Brien", "list": [null, "7", 0.5], "any": {"a": null}, "map": {"é": 2}, "at": ` +
		`"2024-01-31T08:30:00Z", "ok": false}`,
	`{"n": "NA", "s": "", "list": [3], "any": [], "map": {"b": null}, "at": "2024-01-31", "id": "9007199254740993"}`,
	`{"n": "abc", "s": "null", "list": ["NA", 2], "any": "", "at": "soon", "$.n": 1, "it's": 2}`,
	`{"n": 1e1, "s": "a\nb", "list": [10, -7], "any": {}, "map": {"a": 7, "c": 0}, "at": "1999-01-16 20:15:00", ` +
		`"it's": 7}`,
}

var (
	number    = lang.TypeOf(lang.Number)
	text      = lang.TypeOf(lang.Text)
	timestamp = lang.TypeOf(lang.Time)
	boolean   = lang.TypeOf(lang.Boolean)
)

func listOf(element *lang.Type) *lang.Type { return &lang.Type{Kinds: lang.List, Element: element} }

func objectOf(fields map[string]*lang.Type) *lang.Type {
	t := &lang.Type{Kinds: lang.Object}
	for name, typ := range fields {
		t.Fields = append(t.Fields, lang.Field{Name: name, Type: typ})
	}
	return t
}

var columns = []column{
	{"m", number, smallintType, smallNumbers},
	// The name that a loop's variable would otherwise get.
	{"e1", number, integerType, smallNumbers},
	{
		"n", &lang.Type{Kinds: lang.Number, Whole: true}, integerType,
		append(array{math.MaxInt32, math.MinInt32, 404, 100}, smallNumbers...),
	},
	// The name of a column of SQLite's json_each.
	{"value", number, integerType, smallNumbers},
	{"big", number, bigintType, bigNumbers},
	{"x", number, doubleType, fractions},
	// Arithmetic on a floating-point column follows the engine, which is exact on these.
	{"y", number, doubleType, array{0.0, 0.5, -0.5, 1.0, 1.5, 2.5, -2.5, 3.0, 7.25, -7.0, 1250.0, 0.125}},
	{"price", number, decimalType, array{0.0, 0.1, 0.3, 1.0, 1.1, 2.5, 7.25, 19.99, -2.5, 0.07, 100.1}},
	{"total", number, decimalType, array{0.0, 0.2, 0.3, 0.6, 0.7, 3.3, 5.5, 59.97, -2.2, 0.21, 100.0}},
	{"s", text, textType, texts},
	{"t", text, varcharType, array{"", "a", "A", "b", "a ", "é", "a%", "_", `\\`, "%b", "😀", "air"}},
	{"sorted", text, collatedType, texts},
	{"mail", text, caselessType, array{"a", "A", "air", "AIR", "Air", "Évora", "évora", "b"}},
	{"code", text, charType, array{"a", "A", "ab", "air", "a b", "é", "abcde"}},
	{
		"mode", &lang.Type{
			Kinds: lang.Text,
			Enum:  []lang.Value{lang.ValueOf("sea"), lang.ValueOf("air"), lang.ValueOf("B")},
		}, enumType,
		array{"sea", "air", "B"},
	},
	{"uid", text, uuidType, uuids},
	{oddName, text, textType, array{"a", "b", ""}},
	{"letters", text, textType, array{alphabet, "a"}},
	{"num_text", text, textType, numberTexts},
	{"time_text", text, textType, timeTexts},
	{
		"release", text, textType,
		array{
			"1.9.0", "2024.1.15", "20240115", "1.10.0", "v1.10", "1.10.0-rc.1", "1.10.0+build.5", "1.10.0.1", "01.010",
			"2", "0.9", "10.0.0", "1.100", "1.25.3", "0", "NA", "latest", "1..2",
		},
	},
	{"period", text, textType, array{"2024-01", "2024-02", "2023-12-31", "2024-01-31", "1999", "NA", ""}},
	{"ok_text", text, textType, array{"true", "F", " yes ", "no", "1", "0", "", "NA", "on", "maybe"}},
	{
		"ip", text, textType, array{
			"10.1.2.3", "11.0.0.1", "::ffff:10.0.0.9", "2001:db8::1", "fe80::1%eth0",
			" 10.255.0.1", "NA", "",
		},
	},
	{"ok", boolean, booleanType, array{true, false}},
	{"at", timestamp, instantType, instants},
	// MySQL's TIMESTAMP starts in 1970.
	{
		"until", timestamp, otherInstantType,
		slices.DeleteFunc(slices.Clone(instants), func(t any) bool { return t.(time.Time).Year() < 1970 }),
	},
	{"local", &lang.Type{Kinds: lang.Text | lang.Time, AsText: true}, localType, localTimes},
	{
		"born", &lang.Type{Kinds: lang.Text | lang.Time, AsText: true, Whole: true}, dateType,
		array{"2024-01-31", "2024-02-01", "2024-02-29", "2024-03-10", "1999-01-16"},
	},
	{
		"opens", &lang.Type{Kinds: lang.Text | lang.Duration, AsText: true}, clockType,
		array{"00:00:00", "08:30:00", "09:00:00", "17:41:44.5", "23:59:59"},
	},
	{"tags", listOf(text), textListType, tagLists},
	{
		"scores", listOf(number), integerListType,
		array{array{}, array{1}, array{1, 2, 3}, array{nil}, array{5, nil, -2}, array{0, 10}},
	},
	{
		"items", listOf(objectOf(map[string]*lang.Type{
			"sku": text, "price": number, "qty": number,
			"parts": listOf(number),
		})), itemListType, itemLists,
	},
	{
		"who", objectOf(map[string]*lang.Type{"name": text, "age": number, "seen": timestamp, "active": boolean}),
		personType, people,
	},
	{"raw", text, textType, documents},
	{"tenant", text, varcharType, tenants},
	{
		"amount", text, textType,
		array{
			"$980", "$980.00", "980", "€980", "$98", "$9800", "$1,200.50", "1200.5", "12A", "12 A", "12.0A", "012A",
			"A12", "12", "120A", "9%",
		},
	},
	{"mask", text, textType, array{"0x10", "16", "1"}},
	{"level", text, textType, array{"debug", "INFO", "Warn", "ERROR", "fatal", "other"}},
	{"rate", number, longDecimalType, array{0.1234567891, -0.1234567891, 0.123457, 0.0000004, 2.0}},
}

func tableSchema() *lang.Type {
	fields := map[string]*lang.Type{}
	for _, c := range columns {
		fields[c.name] = c.typ
	}
	return objectOf(fields)
}

// table has every value of every column, and a null in about one cell of eight. A row's id is its index.
var table = func() []object {
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([]object, 96)
	for i := range rows {
		rows[i] = object{"id": i}
	}
	for _, c := range columns {
		for place, i := range random.Perm(len(rows)) {
			if rows[i][c.name] = nil; place < len(rows)*7/8 {
				rows[i][c.name] = c.values[place%len(c.values)]
			}
		}
	}
	return rows
}()

// tableIn returns the rows as they are meant if the column without a zone holds the clock of that zone.
func tableIn(zone *time.Location) []object {
	rows := make([]object, len(table))
	for i, row := range table {
		rows[i] = maps.Clone(row)
		if clock, ok := row["local"].(string); ok {
			rows[i]["local"], _ = time.ParseInLocation(time.DateTime, clock, zone)
		}
	}
	return rows
}

var tableInUTC = tableIn(time.UTC)

func tableJSON(t *testing.T) []byte {
	t.Helper()
	data, err := json.Marshal(table)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func tableFile(t *testing.T) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "table.json")
	if err := os.WriteFile(name, tableJSON(t), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}
