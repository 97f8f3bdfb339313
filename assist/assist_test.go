package assist_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/assist"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

func orders(t testing.TB) *schema.Schema {
	s, err := schema.Parse([]byte(`
type: object
properties:
  status: {type: string, enum: [new, paid, "won't ship"], description: Where the order stands.}
  total: {type: number}
  gift: {type: boolean}
  placed: {type: string, format: date-time}
  Ship Mode: {type: string}
  tags: {type: array, items: {enum: [red, blue]}}
  parent: {$ref: "#"}
  items:
    type: array
    items:
      type: object
      properties:
        sku: {type: string, enum: [pen, ink]}
        parts: {type: array, items: {type: object, properties: {mass: {type: number}}}}
`))
	if err != nil {
		t.Fatal(err)
	}
	s.DeclareParam("limit", 1)
	if err := s.DeclareFunc("lookup", func(string) bool { return true }); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestComplete(t *testing.T) {
	s := orders(t)
	// The cursor is at the bar. Each case lists all the items, or the first few before "…".
	for source, want := range map[string]string{
		"|":                                      "status;total;gift;placed;`Ship Mode`;tags;parent;items",
		"totl > 5 and parent.parent.st|":         "status",
		"a b c or SHIP|":                         "`Ship Mode`",
		"lo|":                                    "lookup(;lower(",
		"case when total > 1 and gift then sta|": "status",
		"case when total > 1 t|":                 "then",
		"case when gift then 1 e|":               "else;end",
		"extract(month from pl|":                 "placed",
		"items[].|":                              "sku;parts",
		"* cont|":                                "contains",
		"total > $|":                             "$limit",
		"items.|":                                "[*].sku;[*].parts",
		"items[total + 1].|":                     "sku;parts",
		"(parent).g|":                            "gift",
		"total.|":                                "",
		"any(items, i -> |":                      "i;status;…",
		"any(items, i -> true) and i|":           "items;…",
		"any(items, status -> sta|":              "status",
		"any(items, status -> status.|":          "sku;parts",
		"any(items, i -> all(i.parts, p -> p.|":  "mass",
		"any(items[*].parts[*], p -> p.|":        "mass",
		"any(items, i -> i.sku = |":              "'pen';'ink'",
		"status = |":                             "'new';'paid';'won''t ship'",
		"status not in ('new', |) and gift":      "'paid';'won''t ship'",
		"status = 'won''|":                       "'won''t ship'",
		"status = 'new' or status = 'ai|":        "'paid'",
		"status = tot|":                          "total",
		"status in |":                            "status;…",
		"tags contains |":                        "'red';'blue'",
		"gift = |":                               "true;false",
		"total |":                                "=;!=;<;<=;>;>=;between;in;…",
		"total l|":                               "",
		"placed l|":                              "",
		"lower(status) l|":                       "like",
		"length(status) l|":                      "",
		"items c|":                               "contains",
		"status starts |":                        "with",
		"status is not n|":                       "null;null or blank",
		"status is null |":                       "or blank;or;and",
		"status is null or g|":                   "gift;…",
		"status = 'new' |":                       "or;and",
		"total > 5 |":                            "or;and;+;-;*;/;%",
		"total between 1 |":                      "or;and",
		"gift -- sta|":                           "",
		"gift -- note\nand tot|":                 "total",
	} {
		before, after, _ := strings.Cut(source, "|")
		var texts []string
		for _, item := range assist.Complete(before+after, len(before), s).Items {
			texts = append(texts, item.Text)
		}
		got := strings.Join(texts, ";")
		if start, more := strings.CutSuffix(want, ";…"); got != want && (!more || !strings.HasPrefix(got, start)) {
			t.Errorf("%q\ngot  %q\nwant %q", source, got, want)
		}
	}
}

func TestCompleteReplacesTheWholeWord(t *testing.T) {
	s := orders(t)
	for source, want := range map[string]string{
		"to|tl > 5":                      "total > 5",
		"status = '|' and gift":          "status = 'new' and gift",
		"status = 'p|ayd' or tags = 'x'": "status = 'paid' or tags = 'x'",
		"status = 'p| or tags = 'x'":     "status = 'paid' or tags = 'x'",
		"`Ship|` = 'air'":                "`Ship Mode` = 'air'",
		"items.s| = 'pen'":               "items[*].sku = 'pen'",
		"mas| > 1":                       "items[*].parts[*].mass > 1",
		"status=|":                       "status= 'new'",
	} {
		before, after, _ := strings.Cut(source, "|")
		found := assist.Complete(before+after, len(before), s)
		if len(found.Items) == 0 {
			t.Errorf("%q has no completion", source)
		} else if got := (lang.Fix{Span: found.Span, Text: found.Items[0].Text}).Apply(before + after); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	s := orders(t)
	for source, want := range map[string]string{
		"sta|tus = 1 and parent.": "status|status: text|Where the order stands.\n\n" +
			"One of 'new', 'paid', 'won''t ship'.",
		"any(items, i -> i.|parts": "parts|items[*].parts: list of object|",
		"any(items, i -> |i.parts": "i|i, each of items[*]: object|",
		"|placed > $limit":         "placed|placed: time|",
		"total > $l|imit":          "$limit|$limit: number|",
		"|lower(status)":           "lower|lower(text)|…",
		"status not l|ike 'a%'":    "not like|not like|The opposite of like, …",
		"total| > 5":               "||",
	} {
		before, after, _ := strings.Cut(source, "|")
		span, title, doc := assist.Describe(before+after, len(before), s)
		got := (before + after)[span.Start:span.End] + "|" + title + "|" + doc
		if start, more := strings.CutSuffix(want, "…"); got != want && (!more || !strings.HasPrefix(got, start)) {
			t.Errorf("%q\ngot  %q\nwant %q", source, got, want)
		}
	}
}

func TestReferences(t *testing.T) {
	tree, err := parser.Parse("x and any(a[k].b, x -> x.c and all(x.d[*].e, y -> y = x)) and json(x).f")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for r := range assist.References(tree.Root) {
		got = append(got,
			fmt.Sprint(tree.Source[r.Span.Start:r.Span.End], " ", r.Path, " ", r.Variable != nil, " ", len(r.Lambdas)))
	}
	want := "x x false 0; a a false 0; k k false 0; b a[*].b false 0; x a[*].b[*] true 1; c a[*].b[*].c false 1; " +
		"x a[*].b[*] true 1; d a[*].b[*].d false 1; e a[*].b[*].d[*].e false 1; y a[*].b[*].d[*].e true 2; " +
		"x a[*].b[*] true 2; x x false 0; f . false 0"
	if strings.Join(got, "; ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, "; "), want)
	}
}

// FuzzTyping gives any text to all that an editor runs while a condition is typed.
func FuzzTyping(f *testing.F) {
	s := orders(f)
	for _, seed := range []string{
		"totl > 5 and parent.", "any(items, i -> i.sku in ('pen', ", ", . -> ] (", "x -> x -> x.",
		"status is not null or ", "1 < total < 5 or count(items) >",
		"status != null and tags[*] != 'red' and a-b = \"total\" or `Ship", "max(1, 2) = lower(items.sku, 😀",
	} {
		f.Add(seed, uint(len(seed)))
	}
	f.Fuzz(func(t *testing.T, source string, at uint) { checkTyping(t, s, source, int(at%uint(len(source)+1))) })
}

// Random bytes seldom get past the lexer, so this strings whole tokens together.
func TestTypingAnyTokens(t *testing.T) {
	s, random := orders(t), rand.New(rand.NewPCG(1, 2))
	tokens := strings.Fields(`status total items tags parent totl i any( count( lower( max(
		( ( ) ) [ ] [*] . . , , -> and and or or not is null blank
		between in like escape starts with = = != < + - * || 1 2.5 7d 2024-01-31 'a' "total" ' $limit true ? =>`)
	for range 1000 {
		var source string
		for range 1 + random.IntN(12) {
			source += tokens[random.IntN(len(tokens))] + " "[:min(random.IntN(4), 1)]
		}
		checkTyping(t, s, source, len(source)-random.IntN(2)*random.IntN(len(source)))
	}
}

func checkTyping(t *testing.T, s *schema.Schema, source string, offset int) {
	defer func() {
		if cause := recover(); cause != nil || t.Failed() {
			t.Fatalf("at %d of %q: %v", offset, source, cause)
		}
	}()
	if span := assist.Complete(source, offset, s).Span; span.Start < 0 || span.Start > offset || span.End < offset ||
		span.End > len(source) {
		t.Fatalf("completion at %d replaces %v", offset, span)
	}
	if span, title, _ := assist.Describe(source, offset, s); title != "" &&
		(span.Start > offset || span.End > len(source)) {
		t.Fatalf("the description at %d is of %v", offset, span)
	}
	_, syntax := parser.Parse(source)
	_, err := rowsift.Compile(source, rowsift.WithSchema(s.Row))
	if first, ok := errors.AsType[*lang.Error](syntax); ok &&
		(err == nil || !strings.Contains(err.Error(), first.Error())) {
		t.Fatalf("Compile gives %v, without the syntax error %v", err, syntax)
	}
	tree, _ := parser.ParsePartial(source, lang.Limits{})
	if _, built := rowsift.CompileAST(tree.Root, rowsift.WithSchema(s.Row)); built != nil && err == nil {
		t.Fatalf("the source compiles, and its tree gives %v", built)
	}
}

func TestNegatedOperatorsAreDescribedAsSuch(t *testing.T) {
	docs := map[string]string{}
	for _, item := range assist.Complete("x ", 2, nil).Items {
		docs[item.Text] = item.Doc
	}
	negations := 0
	for _, operator := range lang.Operators() {
		if len(operator.Negations) == 0 {
			continue
		}
		negations++
		if doc := docs[operator.Negations[0]]; !strings.HasPrefix(doc, "The opposite of "+operator.Spellings[0]+",") {
			t.Errorf("%s is described as %q", operator.Negations[0], doc)
		}
	}
	if negations < 17 {
		t.Errorf("only %d operators have a negation", negations)
	}
}
