package fuzz_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func TestSource(t *testing.T) {
	property(func(t *testing.T, g *fuzz.Generator, _ uint64) {
		for _, source := range []string{g.Condition(), g.Mistake(), g.Mistake()} {
			checkSource(t, source)
		}
	}).test(t)
}

func FuzzSource(f *testing.F) {
	files, _ := filepath.Glob("../testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		caseLine := regexp.MustCompile(`(?m)^(?:true|false|unknown|invalid|error) +(.*)`)
		for _, found := range caseLine.FindAllStringSubmatch(string(text), -1) {
			f.Add(found[1])
		}
	}
	f.Fuzz(checkSource)
}

// checkSource takes any text through the parser, the printer, the checker and the evaluator.
func checkSource(t *testing.T, source string) {
	tree, err := parser.Parse(source)
	if checkMistakes(t, source, err); err != nil {
		return
	}
	printed := lang.Print(tree.Root)
	again, err := parser.Parse(printed)
	if err != nil {
		t.Fatalf("%q is printed as %q: %v", source, printed, err)
	}
	if before, after := outline(tree.Root), outline(again.Root); before != after || lang.Print(again.Root) != printed {
		t.Fatalf("%q is printed as %q:\n%s\n%s", source, printed, before, after)
	}
	g := fuzz.New(uint64(len(source)))
	params := rowsift.WithParams(g.Params())
	f, err := rowsift.Compile(source, params)
	// Printing keeps every mistake but ||, which becomes the or that it means.
	_, errAgain := rowsift.Compile(printed, params)
	if (err == nil) != (errAgain == nil) && (err == nil || !strings.Contains(source, "||")) {
		t.Fatalf("%q gives %v, but printed as %q it gives %v", source, err, printed, errAgain)
	}
	if checkMistakes(t, source, err); err != nil {
		return
	}
	row := g.Row()
	asMap, err := f.Test(row)
	checkWording(t, source, err)
	if asJSON, _ := f.TestJSON([]byte(g.JSON(row))); asJSON != asMap {
		t.Fatalf("%q is %v for a map and %v for JSON: %s", source, asMap, asJSON, reference.Describe(row))
	}
	_, err = f.BindCSV(fuzz.Header)
	checkMistakes(t, source, err)
}

// outline spells a tree out without the printer, and without its spans.
func outline(e lang.Expr) string {
	var detail any
	switch e := e.(type) {
	case *lang.Literal:
		detail = []any{reference.Describe(forReference(value.OfLiteral(e.Value))), e.Spelling, e.DoubleQuoted}
	case *lang.Name:
		detail = e.Name
	case *lang.Param:
		detail = e.Name
	case *lang.Member:
		detail = e.Name
	case *lang.Call:
		detail = strings.ToLower(e.Name)
	case *lang.Lambda:
		detail = e.Var
	case *lang.Sequence:
		detail = e.Round
	case *lang.Operation:
		detail = []any{int(e.Op), e.Negated}
	}
	text := fmt.Sprintf("(%T %q", e, fmt.Sprint(detail))
	for _, child := range lang.Children(e) {
		text += " " + outline(child)
	}
	return text + ")"
}

// checkMistakes wants an error of compiling to point into the source, and its fixes to help.
func checkMistakes(t *testing.T, source string, err error) {
	t.Helper()
	if err == nil {
		return
	}
	mistakes, ok := errors.AsType[*rowsift.Error](err)
	if !ok || len(mistakes.Diagnostics) == 0 {
		t.Fatalf("%q gives no diagnostics: %v", source, err)
	}
	checkWording(t, source, err)
	_, unparsed := parser.Parse(source)
	for _, d := range mistakes.Diagnostics {
		if !within(source, d.Span) || d.Code == "" || d.Message == "" || d.Line < 1 || d.Column < 1 {
			t.Fatalf("%q gives %+v", source, d)
		}
		for _, fix := range d.Fixes {
			if !within(source, fix.Span) || fix.Apply(source) == source {
				t.Fatalf("%q has the fix %+v: %v", source, fix, err)
			}
			// The parser stops at its first mistake, so one of its fixes may uncover another.
			if _, broken := parser.Parse(fix.Apply(source)); broken != nil && unparsed == nil {
				t.Fatalf("%v\nbut the fix gives %v", err, broken)
			}
		}
	}
}

func within(source string, span lang.Span) bool {
	if span.Start < 0 || span.Start > span.End || span.End > len(source) {
		return false
	}
	return !utf8.ValidString(source) || utf8.ValidString(source[span.Start:span.End])
}

var jargon = strings.Fields("int64 float64 interface <nil> %! lang. parser. lexer participle token " +
	"<EOF> strconv map[ []any runtime panic")

func checkWording(t *testing.T, source string, err error) {
	t.Helper()
	if err == nil {
		return
	}
	message := err.Error()
	if slices.ContainsFunc(jargon, func(word string) bool {
		return strings.Contains(message, word) && !strings.Contains(source, word[:len(word)-1])
	}) {
		t.Fatalf("%q gives jargon: %s", source, message)
	}
	if line := strings.ReplaceAll(message, "\n", ""); line == "" || line != words.Printable(line) {
		t.Fatalf("%q gives a message unfit for a terminal: %q", source, message)
	}
}
