package check

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// This file holds the mistakes of a field's name in the quotes of a text, as SQL and spreadsheets write it.

// quotedTexts lists the text literals that one side of a comparison stands for: the side itself,
// the first argument of its calls, as in lower("Name"), or the items of its list.
func quotedTexts(side lang.Expr) (texts []*lang.Literal) {
	switch e := lang.Unparen(side).(type) {
	case *lang.Literal:
		if isText(e) {
			return []*lang.Literal{e}
		}
	case *lang.Call:
		if len(e.Args) > 0 {
			return quotedTexts(e.Args[0])
		}
	case *lang.Sequence:
		for _, item := range e.Items {
			texts = append(texts, quotedTexts(item)...)
		}
	}
	return texts
}

func (c *checker) namesField(text *lang.Literal) bool {
	return len(c.find(c.env.Row, text.Value.Text())) > 0
}

// doubleQuotedFields reports the names of known fields in double quotes, on either side.
func (c *checker) doubleQuotedFields(e *lang.Operation, f *fact) bool {
	var names []*lang.Literal
	for _, side := range e.Args {
		namesNoField := func(text *lang.Literal) bool { return !text.DoubleQuoted || !c.namesField(text) }
		names = append(names, slices.DeleteFunc(quotedTexts(side), namesNoField)...)
	}
	if len(names) == 0 {
		return false
	}
	d := c.reportDoubleQuotes(names[0], f)
	// In status = "open" the text may well be meant, even if there is a column Open.
	if !mentionsField(e) {
		c.requote(d, names, lang.QuoteName, "")
		return true
	}
	c.requote(d, names, lang.QuoteName, "a field")
	c.requote(d, names, lang.QuoteText, "a text")
	return true
}

func mentionsField(e lang.Expr) bool {
	for node := range lang.Walk(e) {
		if _, isName := node.(*lang.Name); isName {
			return true
		}
	}
	return false
}

// quotedField reports a comparison that names no field, and has what looks like one in quotes:
// "Ship Mode" = 'air' anywhere, and 'Ship Mode' = 'air' where that field is known.
func (c *checker) quotedField(e *lang.Operation, f *fact) bool {
	if f.usesRow {
		return false
	}
	for i, side := range e.Args {
		texts := quotedTexts(side)
		// The 'all' of $mode = 'all' is a text, whatever the columns are called.
		if len(texts) == 1 && c.namesField(texts[0]) && (!f.hasParam || i == 0 && e.Op != lang.OpIn) {
			d := c.report(f, lang.CodeDoubleQuotes, texts[0].Span, "single quotes make a text, not a field")
			d.Hint = "a field's name goes bare or in backticks"
			c.requote(d, texts, lang.QuoteName, "")
			return true
		}
	}
	if f.hasParam {
		return false
	}
	for node := range lang.Walk(e) {
		if literal, ok := node.(*lang.Literal); ok && literal.DoubleQuoted {
			c.doubleQuotesInConstants(e, literal, f)
			return true
		}
	}
	return false
}

// doubleQuotesInConstants reports first, where the fields are not known. In "Cost A" > "Cost B" the second may
// be a field too.
func (c *checker) doubleQuotesInConstants(e *lang.Operation, first *lang.Literal, f *fact) {
	second, ok := lang.Unparen(e.Args[len(e.Args)-1]).(*lang.Literal)
	if ok && second != first && second.DoubleQuoted && c.env.Row == nil && (e.Op == lang.OpEqual || e.Op.IsOrdering()) {
		if value.Text(second.Value.Text()).Classify(nil).Class == value.Word {
			d := c.reportDoubleQuotes(first, f)
			c.requote(d, []*lang.Literal{first}, lang.QuoteName, "a field and a text")
			c.requote(d, []*lang.Literal{first, second}, lang.QuoteName, "two fields")
			if e.Op.IsOrdering() {
				slices.Reverse(d.Fixes)
			}
			return
		}
	}
	c.doubleQuotes(first, f)
}

func (c *checker) doubleQuotes(e *lang.Literal, f *fact) {
	fix(c.reportDoubleQuotes(e, f), e.Span, lang.QuoteName(e.Value.Text()), "")
}

func (c *checker) reportDoubleQuotes(e *lang.Literal, f *fact) *lang.Diagnostic {
	d := c.report(f, lang.CodeDoubleQuotes, e.Span, "double quotes make a text, not a field")
	d.Hint = "a field's name goes bare or in backticks; if a text is meant, use single quotes"
	return d
}

// requote offers one fix that quotes each of the texts anew. They are in source order.
func (c *checker) requote(d *lang.Diagnostic, texts []*lang.Literal, quote func(string) string, meaning string) {
	var pieces []string
	for i, text := range texts {
		if i > 0 {
			pieces = append(pieces, c.Tree.Source[texts[i-1].End:text.Start])
		}
		pieces = append(pieces, quote(text.Value.Text()))
	}
	fix(d, texts[0].To(texts[len(texts)-1].Span), words.Adjoin(pieces...), meaning)
}
