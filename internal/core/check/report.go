package check

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// maxMistakes is more than anyone reads, and bounds the search for nearest names.
const maxMistakes = 100

// report notes a mistake in the node of f, and returns it so that a hint or fix can be added.
func (c *checker) report(f *fact, code lang.Code, span lang.Span, message string) *lang.Diagnostic {
	f.broken, f.Type, f.Constant = true, nil, false
	if c.full() {
		return new(lang.Diagnostic)
	}
	c.mistakes = append(c.mistakes, lang.Diagnostic{Code: code, Span: span, Message: message})
	return &c.mistakes[len(c.mistakes)-1]
}

func (c *checker) full() bool { return len(c.mistakes) >= maxMistakes }

// fix adds a correction, unless the tree was built and so has no source to correct.
func fix(d *lang.Diagnostic, span lang.Span, text, meaning string) {
	if span != (lang.Span{}) {
		d.Fixes = append(d.Fixes, lang.Fix{Span: span, Text: text, Meaning: meaning})
	}
}

// suggest adds the nearest of the names, spelled by spell, or else lists them.
func (c *checker) suggest(d *lang.Diagnostic, name string, names []string, spell func(string) string) {
	const maxListed = 12
	if c.full() || len(names) == 0 {
		return
	}
	if first, last := halvesAmong(name, names); first != "" {
		d.Message += "; did you mean " + words.Excerpt(spell(last)) + " or " + words.Excerpt(spell(first)) + "?"
		fix(d, d.Span, spell(last), "the end of the name")
		fix(d, d.Span, spell(first), "the start of the name")
		return
	}
	isNumberedApart := func(other string) bool { return areNumberedApart(name, other) }
	d.Nearest = words.Nearest(name, slices.DeleteFunc(slices.Clone(names), isNumberedApart))
	if d.Nearest != "" {
		d.Message += "; did you mean " + words.Excerpt(spell(d.Nearest)) + "?"
		fix(d, d.Span, spell(d.Nearest), "")
		return
	}
	listed := slices.Clone(names[:min(len(names), maxListed)])
	for i, name := range listed {
		listed[i] = words.Excerpt(spell(name))
	}
	d.Hint = "there are " + strings.Join(listed, ", ")
	if len(names) > maxListed {
		d.Hint += " and more"
	} else if len(names) == 1 {
		d.Hint = "there is only " + listed[0]
	}
}

// halvesAmong returns two of the names that together spell name, as user and agent spell user_agent. Spelling cannot
// tell which of them is meant. It returns none if there is also a name that differs only in case or punctuation.
func halvesAmong(name string, names []string) (first, last string) {
	byLetters := map[string]string{}
	for _, other := range slices.Backward(names) {
		byLetters[lettersOf(other)] = other
	}
	whole := lettersOf(name)
	if byLetters[whole] != "" {
		return "", ""
	}
	const shortest = 2 // x and y do not make xy a compound
	for _, other := range names {
		start := lettersOf(other)
		end, startsName := strings.CutPrefix(whole, start)
		if startsName && min(len(start), len(end)) >= shortest && end != start && byLetters[end] != "" {
			return other, byLetters[end]
		}
	}
	return "", ""
}

func lettersOf(name string) string { return strings.ReplaceAll(words.LooseName(name), "_", "") }

// reportInvalid reports an invalid value that constants in e already give.
func (c *checker) reportInvalid(e lang.Expr, f *fact, invalid *value.Invalid) *lang.Diagnostic {
	hasSameCode := func(d lang.Diagnostic) bool { return d.Code == invalid.Code }
	if invalid.Fatal && slices.ContainsFunc(c.mistakes, hasSameCode) {
		f.broken = true // once the budget is gone, everything after it fails too
		return new(lang.Diagnostic)
	}
	culprit := invalid.Culprit(e)
	d := c.report(f, invalid.Code, culprit.Where(), invalid.Sentence(c.Tree.Text(culprit), true))
	// A way to guard against a row's value, or to read it, is no help with a constant.
	if !strings.Contains(invalid.Hint, "{") {
		d.Hint = invalid.Hint
	}
	return d
}

// quote returns e as written, fit for a message.
func (c *checker) quote(e lang.Expr) string { return words.Excerpt(c.Tree.Text(e)) }

// replacing returns the source of e with that of one of its parts replaced.
func (c *checker) replacing(e lang.Expr, part lang.Span, text string) string {
	whole := e.Where()
	return words.Adjoin(c.Tree.Source[whole.Start:part.Start], text, c.Tree.Source[part.End:whole.End])
}

// bracketFixes puts in parentheses each fix that rewrites a comparison which is
// the bare operand of a tighter operator than the fix may hold.
func (c *checker) bracketFixes() {
	parents := map[lang.Span]lang.Op{}
	for node := range lang.Walk(c.Tree.Root) {
		if parent, ok := node.(*lang.Operation); ok {
			for _, arg := range parent.Args {
				if isCondition(arg) && lang.Unparen(arg) == arg {
					parents[arg.Where()] = parent.Op
				}
			}
		}
	}
	for _, d := range c.mistakes {
		for i, fix := range d.Fixes {
			if op := parents[fix.Span]; op.IsComparison() || op == lang.OpNot && d.Code == lang.CodeChain {
				d.Fixes[i].Text = "(" + fix.Text + ")"
			}
		}
	}
}

// areNumberedApart reports whether both names have digits and those differ, as in q1 and q2. One is then no slip
// for the other.
func areNumberedApart(a, b string) bool {
	digits := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r < '0' || r > '9' }), "")
	}
	return digits(a) != "" && digits(b) != "" && digits(a) != digits(b)
}
