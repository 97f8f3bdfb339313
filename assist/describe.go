package assist

import (
	"strings"

	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// Describe tells what the field, variable, parameter, function or operator at a
// byte offset is. The title is one line, such as "items[*].qty: number", and is
// "" if there is nothing there. The source need not parse, and s may be nil.
func Describe(source string, offset int, s *schema.Schema) (span lang.Span, title, doc string) {
	k := known{config.Env(s)}
	tree, _ := parser.ParsePartial(source, lang.Limits{})
	isAt := func(span lang.Span) bool { return span.Start <= offset && offset < span.End }
	typed := func(span lang.Span, name string, t *lang.Type) (lang.Span, string, string) {
		return span, strings.TrimSuffix(name+": "+typeName(t), ": "), typeDoc(t)
	}
	for r := range References(tree.Root) {
		switch {
		case !isAt(r.Span) || r.Path == nil:
		case r.Variable != nil:
			return typed(r.Span, lang.QuoteName(r.Variable.Var)+", each of "+r.Path.String(), k.Row.At(r.Path))
		default:
			return typed(r.Span, r.Path.String(), k.Row.At(r.Path))
		}
	}
	for e := range lang.Walk(tree.Root) {
		switch e := e.(type) {
		case *lang.Param:
			if isAt(e.Span) {
				return typed(e.Span, "$"+e.Name, k.Declared[e.Name])
			}
		case *lang.Call:
			if fn := k.function(e.Name); fn != nil && isAt(e.NameSpan) {
				for _, example := range fn.Examples {
					doc += "\n\n" + example.Source + "  →  " + example.Result
				}
				return e.NameSpan, fn.Signature(), fn.Doc + doc
			}
		case *lang.Operation:
			if operator := e.Op.Operator(); isAt(e.OpSpan) {
				if doc = operator.Doc; e.Negated {
					doc = negatedDoc(e.Op)
				}
				return e.OpSpan, e.Op.Spelling(e.Negated), doc + "\n\n" + operator.Example
			}
		}
	}
	return lang.Span{}, "", ""
}
