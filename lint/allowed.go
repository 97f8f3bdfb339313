package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// This file holds a condition's constants against the values that the schema allows.

// outsideEnum reports the values that n seeks and the schema rules out.
func (l *linter) outsideEnum(n plan.Node) (found bool) {
	switch n := n.(type) {
	case *plan.Compare:
		return !n.Bounds[0].Op.IsOrdering() && l.notAmong(quote(n.Subject), n.Subject.Info().Type, n.Bounds[0].Operand)
	case *plan.In:
		return l.notAmong(quote(n.Subject), n.Subject.Info().Type, plan.Children(n.List)...)
	case *plan.Search:
		return l.notElement(n.List, n.Subject)
	case *plan.Match:
		return n.Op == lang.OpContains && l.notElement(n.Subject, n.Pattern)
	}
	return false
}

func (l *linter) notElement(list, sought plan.Node) bool {
	return kindsOf(list) == lang.List && l.notAmong("an element of "+quote(list), list.Info().Type.Elements(), sought)
}

func (l *linter) notAmong(subject string, t *lang.Type, sought ...plan.Node) (found bool) {
	if t == nil || len(t.Enum) == 0 {
		return false
	}
	var texts []string
	spelled := map[string]bool{"''": true} // an empty CSV cell is null, yet equals ''
	enum := value.OfLiterals(t.Enum)
	for _, allowed := range enum {
		spelled[allowed.String()] = true
		if allowed.Kind() == lang.Text {
			texts = append(texts, allowed.Text())
		}
	}
	for _, e := range sought {
		v, constant := scalarOf(e)
		rules := value.Comparison{Right: e.Info().Origin, Zone: l.Zone}
		equal := func(allowed value.Value) bool { return rules.Equal(allowed, v).Truth == lang.True }
		if !constant || spelled[v.String()] || l.full(CodeNotInEnum) || slices.ContainsFunc(enum, equal) {
			continue
		}
		d := l.report(Error, CodeNotInEnum, spanOf(e), subject+" is never "+quote(e))
		// Only a typo gets a fix. The value nearest to 'tier3' is 'tier1', and to 'inbound' it may be 'outbound'.
		text := string(v.AppendText(nil, nil))
		isFar := func(allowed string) bool { return !words.IsTypo(text, allowed) }
		meant := slices.DeleteFunc(slices.Clone(texts), isFar)
		if len(meant) == 1 {
			d.Nearest = meant[0]
			d.Message += "; did you mean " + words.Excerpt(lang.QuoteText(d.Nearest)) + "?"
			fix(d, spanOf(e), lang.QuoteText(d.Nearest), "")
		} else {
			d.Hint = enumHint(subject, nearestFirst(enum, words.Nearest(text, texts)))
		}
		found = true
	}
	return found || l.full(CodeNotInEnum)
}

// maxListed is how many of an enum's values a hint shows.
const maxListed = 12

// nearestFirst moves a value to the front of an enum that is too long to show whole.
func nearestFirst(enum []value.Value, nearest string) []value.Value {
	i := slices.IndexFunc(enum, func(v value.Value) bool { return v.Kind() == lang.Text && v.Text() == nearest })
	if i < maxListed {
		return enum
	}
	return slices.Concat(enum[i:i+1], enum[:i], enum[i+1:])
}

func enumHint(subject string, enum []value.Value) string {
	var listed []string
	for _, v := range enum[:min(len(enum), maxListed)] {
		listed = append(listed, words.Excerpt(v.String()))
	}
	if len(enum) > maxListed {
		listed = append(listed, "…")
	}
	return "by the schema, " + subject + " is one of " + strings.Join(listed, ", ")
}

// outsideLimits warns of a constant that the schema's minimum, maximum or pattern rules out for the subject.
// That is no error, since a rule may be there to catch the rows that break the schema.
func (l *linter) outsideLimits(subject, constant plan.Node, isOrdering bool) {
	t := subject.Info().Type
	v, isConstant := scalarOf(constant)
	// What is computed from a field may share its type, but not its limits.
	if _, isPath := lang.PathOf(written(subject)); !isPath || !isConstant || t == nil || t.Enum != nil {
		return
	}
	var limit string
	switch {
	case v.Kind() == lang.Number && t.Kinds == lang.Number:
		limit = brokenBound(t, v, isOrdering)
	case v.Kind() == lang.Text && t.Kinds == lang.Text && !isOrdering && l.breaksPattern(t, v):
		limit = "matches " + words.Excerpt(lang.QuoteText(t.Pattern))
	}
	if limit != "" {
		message := "by the schema, " + quote(subject) + " " + limit + ", so it is never " + quote(constant)
		l.report(Warning, CodeOutsideSchema, spanOf(constant), message)
	}
}

// brokenBound says what a type asks of its numbers and n lacks, or returns "".
func brokenBound(t *lang.Type, n value.Value, isOrdering bool) string {
	slack := 0.0
	if isOrdering {
		slack = 1 // For a bucket from 0 to 99, bucket < 100 is how a release to everyone is written.
	}
	_, isWhole := n.Whole()
	switch {
	case t.Minimum != nil && n.Float() < *t.Minimum-slack:
		return "is at least " + value.Float(*t.Minimum).String()
	case t.Maximum != nil && n.Float() > *t.Maximum+slack:
		return "is at most " + value.Float(*t.Maximum).String()
	case t.Whole && !isWhole && t.Maximum != nil: // An inferred schema has no maximum, and may have seen too few rows.
		return "is a whole number"
	}
	return ""
}

// breaksPattern reports whether no text that fits a type's pattern can equal this one.
func (l *linter) breaksPattern(t *lang.Type, text value.Value) bool {
	hasOtherSpellings := slices.ContainsFunc((lang.Number | lang.Time | lang.Duration).Each(), func(k lang.Kind) bool {
		_, reading := text.Read(k, l.Zone)
		return reading == value.Readable
	})
	if t.Pattern == "" || text.Text() == "" || hasOtherSpellings {
		return false
	}
	fits, err := regexp.MatchString(t.Pattern, text.Text())
	return err == nil && !fits // A pattern may use a feature of JavaScript's that Go lacks.
}
