package schema_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

func parse(t *testing.T, text string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return s
}

// show spells a type down to a depth: number, text in ['a'], [element], {name: type, *: other}.
func show(t *lang.Type, depth int) string {
	if t == nil || depth == 0 {
		return "?"
	}
	var parts []string
	kinds := t.Kinds
	if kinds == lang.Boolean|lang.Number|lang.Text|lang.List|lang.Object {
		kinds = lang.Object // TestPropertiesForceNoObject is about the others
	}
	for _, kind := range kinds.Each() {
		switch kind {
		case lang.List:
			parts = append(parts, "["+show(t.Element, depth-1)+"]")
		case lang.Object:
			var fields []string
			for _, field := range t.Fields {
				fields = append(fields, field.Name+": "+show(field.Type, depth-1))
			}
			if !t.Closed {
				fields = append(fields, "*: "+show(t.Other, depth-1))
			}
			parts = append(parts, "{"+strings.Join(fields, ", ")+"}")
		default:
			parts = append(parts, kind.String())
		}
	}
	if t.Whole {
		parts = []string{map[lang.Kind]string{lang.Time: "date", lang.Number: "integer"}[t.Meant()]}
	}
	if t.Enum != nil {
		return strings.Join(parts, "|") + " in " + value.List(value.OfLiterals(t.Enum)).String()
	}
	return strings.Join(parts, "|")
}

// keywords are schemas of the field x, with ' for ", and their types.
var keywords = [][2]string{
	{`{}`, "?"},
	{`true`, "?"},
	{`{'type':'integer','minimum':3}`, "integer"},
	{`{'type':['integer','number']}`, "number"},
	{`{'anyOf':[{'type':'integer'},{'type':'null'}]}`, "integer"},
	{`{'anyOf':[{'type':'integer'},{'const':1.5}]}`, "number"},
	{`{'allOf':[{'type':'integer'},{'type':'number'}]}`, "integer"},
	{`{'type':['string','boolean','null']}`, "boolean|text"},
	{`{'type':'string','format':'date-time'}`, "text|time"},
	{`{'type':'string','format':'date'}`, "date"},
	{`{'type':'string','format':'email'}`, "text"},
	{`{'type':'string','format':'go-duration'}`, "text|duration"},
	{`{'enum':['a',1,null]}`, "number|text in ['a', 1]"},
	{`{'const':true}`, "boolean in [true]"},
	{`{'type':'object'}`, "{*: ?}"},
	{`{'properties':{'b':{},'a':{},'hidden':false}}`, "{b: ?, a: ?}"},
	{`{'properties':{'a':{}},'additionalProperties':false}`, "{a: ?}"},
	{`{'properties':{'a':{}},'additionalProperties':true}`, "{a: ?, *: ?}"},
	{`{'additionalProperties':{'type':'number'}}`, "{*: number}"},
	{
		`{'properties':{'a':{}},'patternProperties':{'^x':{'type':'string'}},'additionalProperties':false}`,
		"{a: ?, *: text}",
	},
	{`{'type':'array'}`, "[?]"},
	{`{'type':'array','items':{'$ref':'#/$defs/word'}}`, "[text]"},
	{`{'type':'array','prefixItems':[{'type':'number'}],'items':{'type':'string'}}`, "[number|text]"},
	{`{'type':'array','prefixItems':[{'type':'number'}]}`, "[?]"},
	{`{'type':'array','items':[{'type':'number'}],'additionalItems':false}`, "[number]"},
	{`{'anyOf':[{'type':'array','items':{'type':'number'}},{'type':'array'}]}`, "[?]"},
	{`{'anyOf':[{'$ref':'#/$defs/point'},{'type':'null'}]}`, "{lat: number}"},
	{`{'anyOf':[{'$ref':'#/$defs/point'},{'type':'string'}]}`, "text|{lat: number}"},
	{`{'anyOf':[{'$ref':'#/$defs/point'},{'type':'object'}]}`, "{lat: ?, *: ?}"},
	{`{'anyOf':[{'type':'string','format':'date'},{'type':'null'}]}`, "date"},
	{`{'anyOf':[{'type':'string','format':'date'},{'type':'string'}]}`, "text"},
	{`{'anyOf':[{'enum':['a']},{'type':'string'}]}`, "text"},
	{
		`{'oneOf':[{'properties':{'k':{'const':'a'},'n':{'type':'number'}}},{'properties':{'k':{'const':'b'}}}]}`,
		"{k: text in ['a', 'b'], n: number}",
	},
	{
		`{'properties':{'k':{'type':'string'}},'oneOf':[{'properties':{'k':{'const':'a'}}},{'required':['k']}]}`,
		"{k: text}",
	},
	{`{'allOf':[{'$ref':'#/$defs/point'},{'properties':{'lat':{'minimum':0},'lon':{}}}]}`, "{lat: number, lon: ?}"},
	{`{'allOf':[{'additionalProperties':true}],'properties':{'a':{}},'additionalProperties':false}`, "{a: ?}"},
	{`{'$ref':'#/$defs/word','enum':['a']}`, "text in ['a']"},
	{
		`{'properties':{'k':{'type':'string'}},'if':{},` +
			`'then':{'properties':{'k':{'const':'a'},'more':{'type':'number'}}}}`,
		"{k: text, more: number}",
	},
	{
		`{'properties':{'a':{}},'dependencies':{'a':{'properties':{'b':{'type':'number'}}},'b':['a']}}`,
		"{a: ?, b: number}",
	},
	{`{'allOf':[{'type':'string'},{'properties':{'a':{}}}]}`, "text"},
	{`{'x-kubernetes-int-or-string':true}`, "number|text"},
	{`{'properties':{'a':{}},'x-kubernetes-preserve-unknown-fields':true}`, "{a: ?, *: ?}"},
	{`{'$id':'inner','$ref':'#/$defs/word','$defs':{'word':{'type':'number'}}}`, "number"},
	{`{'$id':'inner','$ref':'#/$defs/word'}`, "text"},
	{`{'dependencies':{'a':'b'},'type':'number'}`, "number"},
	{`{'$id':'inner','$ref':'row#/$defs/word'}`, "text"},
	{`{'$id':'inner','$ref':'#spot','$defs':{'a':{'$anchor':'spot','type':'boolean'}}}`, "boolean"},
	{
		`{'$ref':'sub/n','$defs':{'a':{'$id':'https://example.com/sub/n',` +
			`'$ref':'m'},'b':{'$id':'sub/m','type':'number'}}}`,
		"number",
	},
	{
		`{'$schema':'http://json-schema.org/draft-04/schema#','id':'old',` +
			`'items':{'$ref':'#n'},'definitions':{'n':{'id':'#n','type':'number'}}}`,
		"[number]",
	},
	{`{'id':'x','items':{'$ref':'#/$defs/word'},'examples':[{'$id':'https://example.com/row'}]}`, "[text]"},
	{`{'$ref':'#/$defs/a~1b%20c'}`, "boolean"},
	{`{'$ref':'#spot'}`, "{lat: number}"},
	{`{'$ref':'https://example.com/row#/$defs/word'}`, "text"},
	{`{'$ref':'#'}`, "{x: {x: {x: ?}}}"},
	{`{'$ref':'#/$defs/tree'}`, "number|{kids: [number|{kids: ?}]}"},
}

func withField(x string) string {
	return strings.ReplaceAll(`{'$id':'https://example.com/row','properties':{'x':`+x+`},'$defs':{
		'word':{'type':'string'}, 'a/b c':{'type':'boolean'},
			'point':{'$anchor':'spot','type':'object','properties':{'lat':{'type':'number'}}},
		'tree':{'anyOf':[{'type':'number'},
			{'type':'object','properties':{'kids':{'items':{'$ref':'#/$defs/tree'}}}}]}}}`, "'", `"`)
}

func TestKeywords(t *testing.T) {
	for _, c := range keywords {
		s := parse(t, withField(c[0]))
		for _, s := range []*schema.Schema{s, parse(t, string(s.JSON()))} {
			if got := show(s.Row.Fields[0].Type, 3); got != c[1] {
				t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
			}
		}
	}
	if got := show(parse(t, `{"type":"array","items":{"properties":{"a":{}}}}`).Row, 2); got != "{a: ?}" {
		t.Errorf("a list of rows gave %s", got)
	}
}

func TestYAML(t *testing.T) {
	s := parse(t, `# An order
$defs:
  tracked: &tracked
    id: {type: string}
    at: {type: [string, null], format: date}
properties:
  <<: *tracked
  id: {type: integer}
  country: {enum: [NO, SE, 2024-01-31, 7, True]}
  404: {$ref: '#/$defs/tracked/id'}
  part: &part
    properties: {inner: *part}
`)
	const want = "{id: integer, country: boolean|number|text in ['NO', 'SE', " +
		"'2024-01-31', 7, true], 404: text, part: {inner: {inner: ?}}, at: date}"
	if got := show(s.Row, 3); got != want {
		t.Errorf("got %s", got)
	}
}

func TestBadSchemas(t *testing.T) {
	// Its types would be the 2^30 sets of these states.
	states := `'s0':{'properties':{'a':{'anyOf':[{'$ref':'#/$defs/s0'},{'$ref':` +
		`'#/$defs/s1'}]},'b':{'$ref':'#/$defs/s0'}}},'s30':{'properties':{}}`
	for i := 1; i < 30; i++ {
		states += fmt.Sprintf(`,'s%d':{'properties':{'a':{'$ref':'#/$defs/s%d'},'b':{'$ref':'#/$defs/s%[2]d'}}}`, i,
			i+1)
	}
	for text, want := range map[string]string{
		``:                             "1:1: the schema is empty",
		"{\n 'a': 1,\n}":               "3:1: the schema is not valid JSON: JSON has no comma after the last item",
		"{ // a\n'type': 1,}":          "2:9: 1 is not a type",
		"a:\n\tb: c":                   "indented with a tab",
		"properties:\n  a:\n    type:": "null is not a type",
		"{'caf\xe9': 1}":               "1:6: the schema is not UTF-8",
		"# nothing yet":                "1:1: the schema is empty",
		"a: 1\n---\nb: 2":              "3:1: a second document",
		"models: [{a: b}]":             "1:1: this says nothing of a row",
		"a:\n  b: c: d":                "the schema is not valid YAML",
		"&a {allOf: [*a]}":             "defined only by itself",
		`{'type':'string'}`:            "1:1: the schema describes text, but a row is an object",
		"{'properties':\n{'é': {'type': 'strng'}}}": `2:16: ` +
			`'strng' is not a type; did you mean string? (at #/properties/é/type)`,
		`{'properties':{'a':'string'}}`:                       `1:20: a schema is an object such as {"type": "string"}`,
		`{'properties':['a']}`:                                "properties must be an object",
		`{'type':'object','propertes':{}}`:                    "did you mean properties?",
		`{'anyOf':{}}`:                                        "anyOf must be a list",
		`{'$ref':'https://example.com/a'}`:                    "is outside this file, and nothing is fetched",
		`{'$ref':'other.json#/a'}`:                            "is outside this file",
		`{'$ref':'#/$defs/usr','$defs':{'user':{}}}`:          "leads nowhere; did you mean user?",
		`{'$ref':'#'}`:                                        "defined only by itself",
		`{'x-rowsift':{'function':{}}}`:                       "did you mean functions?",
		`{'x-rowsift':{'columns':'yes'}}`:                     "columns must be true or false",
		`{'x-rowsift':{'functions':{'a b':{}}}}`:              "cannot be the name of a function",
		`{'x-rowsift':{'functions':{'f':{'variadic':true}}}}`: "needs an argument to repeat",
		`{'$ref':'#/$defs/s0','$defs':{` + states + `}}`:      "too many combinations",
	} {
		_, err := schema.Parse([]byte(strings.ReplaceAll(text, "'", `"`)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestPropertiesForceNoObject(t *testing.T) {
	s := parse(t,
		`{"properties": {"user": {"description": "Who ordered", "properties": {"name": {"type": "string"}}}}}`)
	for _, s := range []*schema.Schema{s, parse(t, string(s.JSON()))} {
		wantCodes(t, s, map[string]lang.Code{
			"user = 'ann' or user > 5 or user.name = 'ann'": "",
			"user.secret = 1":         lang.CodeUnknownField,
			"user[*] = 1":             lang.CodeHiddenFields,
			"user contains 'secret'":  lang.CodeHiddenFields,
			"keys(user) contains 'a'": lang.CodeHiddenFields,
			"json(user).secret = 'a'": lang.CodeHiddenFields,
		})
		if codeOf(t, "user[0].secret = 1", config.Env(s)) == "" {
			t.Error("a field that the schema leaves out can be reached through a list")
		}
		if doc := s.Row.Fields[0].Type.Doc; doc != "Who ordered" {
			t.Errorf("the description is %q", doc)
		}
	}
}

func TestSpelledKinds(t *testing.T) {
	s := parse(t, `{"x-rowsift": {"columns": true}, "properties": {
		"at": {"type": "string", "format": "date-time"}, "n": {"type": "integer"}, "ok": {"type": "boolean"},
		"s": {"type": "string"}, "id": {"type": ["integer", "string"]}}}`)
	for _, s := range []*schema.Schema{s, parse(t, string(s.JSON()))} {
		wantCodes(t, s, map[string]lang.Code{
			"at > 2024-01-31 and at + 1 < now() and at = '31 Jan 2024' and at = s and year(at) = n": "",
			"at like '2024%' and length(n) = 4 and text(at) > '2024-01' and at != '' and n != 'NA'": "",
			"ok and ok = 1 and n and id = 'a' and id > 2024-01-31 and number(n) > 1":                "",
			"at > 5":           lang.CodeIncomparable,
			"at > '5'":         lang.CodeIncomparable,
			"at > 'yesterday'": lang.CodeIncomparable,
			"at in (1, 2)":     lang.CodeIncomparable,
			"at + 1 > 5d":      lang.CodeIncomparable,
			"at < n":           lang.CodeIncomparable,
			"n > 2024-01-31":   lang.CodeIncomparable,
			"n = 'many'":       lang.CodeIncomparable,
			"ok > 0":           lang.CodeIncomparable,
			"abs(at) > 1":      lang.CodeWrongKind,
			"at * 2 > 1":       lang.CodeWrongKind,
			"year(n) = 2024":   lang.CodeWrongKind,
			"at":               lang.CodeNotCondition,
		})
	}
}

// wantCodes checks conditions against a schema; "" is the code of one that passes.
func wantCodes(t *testing.T, s *schema.Schema, codes map[string]lang.Code) {
	t.Helper()
	for source, want := range codes {
		if got := codeOf(t, source, config.Env(s)); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func codeOf(t *testing.T, source string, env plan.Env) lang.Code {
	t.Helper()
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	_, err = check.Condition(tree, env)
	if found, ok := errors.AsType[*lang.Error](err); ok {
		return found.Diagnostics[0].Code
	}
	return ""
}

type employee struct {
	Name    string         `json:"name"`
	Hired   time.Time      `json:"hired"`
	Shift   time.Duration  `json:"shift"`
	Manager *employee      `json:"manager"`
	Home    address        `json:"home"`
	Offices []address      `json:"offices"`
	Scores  map[string]int `json:"scores"`
	Salary  int            `json:"-"`
}

type address struct {
	City string `json:"city"`
}

func TestGoTypesAndDeclarationsSurviveTheFile(t *testing.T) {
	s := schema.For[employee]()
	s.DeclareParam("since", time.Time{})
	s.DeclareParam("$cities", []string{})
	s.DeclareParam("limit", 0)
	for name, fn := range map[string]any{
		"Tenure": func(time.Time) time.Duration { return 0 },
		"one_of": func(string, ...string) bool { return false },
	} {
		if err := s.DeclareFunc(name, fn); err != nil {
			t.Fatal(err)
		}
	}
	for _, s := range []*schema.Schema{s, parse(t, string(s.JSON()))} {
		wantCodes(t, s, map[string]lang.Code{
			"manager.manager.hired > $since and shift > 8h": "",
			"offices[*].city in $cities and scores.any > 1": "",
			"tenure(hired) > 30d and one_of(name)":          "",
			"one_of(name, 'a', 'b')":                        "",
			"Salary > 1":                                    lang.CodeUnknownField,
			"manager.home.town = 'x'":                       lang.CodeUnknownField,
			"keys(home) contains 'x'":                       lang.CodeHiddenFields,
			"scores.any = 'high'":                           lang.CodeIncomparable,
			"$limit > 2024-01-01":                           lang.CodeIncomparable,
			"$limt > 1":                                     lang.CodeUnknownParam,
			"tenure(hired, 1) > 1d":                         lang.CodeArguments,
			"tenure(5) > 1d":                                lang.CodeWrongKind,
			"tenur(hired) > 1d":                             lang.CodeUnknownFunction,
		})
	}
}

func TestForReturnsACopy(t *testing.T) {
	narrow := schema.For[employee]()
	home := narrow.Row.Fields[narrow.Row.Find("home")[0]].Type
	home.Fields = nil
	narrow.Row.Fields[0].Type.Kinds = lang.Number
	narrow.Row.Fields = slices.DeleteFunc(narrow.Row.Fields, func(f lang.Field) bool { return f.Name == "hired" })
	wantCodes(t, narrow, map[string]lang.Code{
		"hired > now()": lang.CodeUnknownField, "manager.hired > now()": lang.CodeUnknownField,
		"home.city = 'Oslo'": lang.CodeUnknownField,
	})
	const source = "hired < now() and home.city = 'Oslo' and name = 'Ann'"
	wantCodes(t, schema.For[employee](), map[string]lang.Code{source: ""})
	filter, err := rowsift.CompileFor[employee](source)
	if err != nil {
		t.Fatal(err)
	}
	if ok, err := filter.Match(&employee{Name: "Ann", Hired: time.Unix(0, 0), Home: address{"Oslo"}}); !ok {
		t.Errorf("the filter no longer matches: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range keywords {
		f.Add(withField(c[0]))
	}
	f.Add(`{"x-rowsift":{"columns":true,"parameters":{"a":{}},` +
		`"functions":{"f":{"arguments":[{}],"variadic":true,"returns":{}}}}}`)
	f.Add("properties:\n  a: &a {properties: {b: *a, <<: [*a]}}\n  c: {$ref: '#x', enum: [1, ~]}")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := schema.Parse([]byte(text))
		if err != nil {
			return
		}
		if got, want := parse(t, string(s.JSON())).Row.Names(), s.Row.Names(); !slices.Equal(got, want) {
			t.Fatalf("the fields %q were written as %q", want, got)
		}
	})
}
