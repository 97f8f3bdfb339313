package check

import (
	"errors"
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Parse parses a source. After a syntax error it checks the parts that do
// parse, so that the error for "totl > 5 and customer." also names the misspelling.
func Parse(source string, env plan.Env) (*lang.Tree, error) {
	tree, err := parser.ParsePartial(source, env.Limits)
	syntax, failed := errors.AsType[*lang.Error](err)
	if !failed {
		return tree, nil
	}
	damaged := []lang.Span{syntax.Diagnostics[0].Span}
	for e := range lang.Walk(tree.Root) {
		if bad, ok := e.(*lang.Bad); ok && bad.X != nil {
			damaged = append(damaged, lang.Span{Start: bad.X.Where().End, End: bad.End})
		} else if ok {
			damaged = append(damaged, bad.Span)
		}
	}
	c := newChecker(tree, env)
	c.gathered(tree.Root)
	// What involves the damaged text may be gone once that is mended. A name is
	// unknown whatever follows it.
	others := slices.DeleteFunc(c.mistakes, func(d lang.Diagnostic) bool {
		return slices.ContainsFunc(damaged, func(span lang.Span) bool {
			overlaps := d.Span.Start < span.End && span.Start < d.Span.End
			return overlaps || span.Start == d.Span.End && d.Code != lang.CodeUnknownField
		})
	})
	if len(others) == 0 {
		return nil, err
	}
	c.mistakes = others
	c.bracketFixes()
	return nil, lang.NewError(source, append(c.mistakes, syntax.Diagnostics...)...)
}

// bad checks what is left of a part that does not parse. Only [Parse] has such
// parts, and it has the syntax error to report.
func (c *checker) bad(e *lang.Bad, f *fact) {
	if e.X != nil {
		f.take(c.gathered(e.X))
	}
	f.fromRow()
	f.broken = true
}
