package prove

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func answerOf(holds bool) Answers {
	if holds {
		return True
	}
	return False
}

func answersOf(a value.Answer) Answers {
	if a.Truth == lang.Unknown || a.Truth == lang.Invalid {
		return Neither
	}
	return answerOf(a.Truth == lang.True)
}

// answer puts the test to every sample of its subject, if the budget allows.
func (p *Prover) answer(t *test) bool {
	s := t.subject
	if t.answers == nil && p.sample(s) && p.affordEach(s.count, max(1, len(t.constants))) {
		t.answers = make([]Answers, s.count)
		for i, x := range s.samples {
			t.answers[i] = t.answerFor(x)
			// A nil slice is a list and null. So is any text that a file's reader was told to take for null.
			mayBeNullWord := x.exact && x.value.Kind() == lang.Text && s.only == nil
			if x.value.IsNull() || x.value.Kind() == lang.List || mayBeNullWord {
				t.byPresence[isNull] |= t.answers[i]
			}
			if !x.value.IsNull() || x.wild {
				t.byPresence[isPresent] |= t.answers[i]
			}
		}
		if is, ok := t.node.(*plan.Is); ok && is.Op == lang.OpIsNull {
			t.byPresence = [2]Answers{isNull: True, isPresent: False | Neither}
		}
	}
	return t.answers != nil
}

// answerFor returns what the test can give for the values that a sample stands for.
func (t *test) answerFor(x sample) Answers {
	if x.wild {
		return anything
	}
	s, v := t.subject, x.value
	switch n := t.node.(type) {
	case *plan.Truth:
		return answersOf(v.Truth())
	case *plan.Is:
		return isAnswer(n.Op, v)
	case *plan.Match:
		if v.Kind() == lang.List && n.Op == lang.OpContains {
			return anything
		}
		return t.pattern.answerFor(s, x)
	}
	if truth := t.decide(x); truth != value.Undecided {
		return answersOf(value.Answer{Truth: truth})
	}
	switch n := t.node.(type) {
	case *plan.In:
		some := False
		for _, c := range t.constants {
			some = some.or(t.compare(x, lang.OpEqual, c))
		}
		return some
	case *plan.Compare:
		all := True
		for i, bound := range n.Bounds {
			all = all.and(t.compare(x, bound.Op, t.constants[i]))
		}
		return all
	}
	panic(plan.Unknown(t.node))
}

// isAnswer is for is null, is blank, and is null or blank.
func isAnswer(op lang.Op, v value.Value) Answers {
	switch {
	case v.Kind() == lang.List:
		return anything // it may be empty, and a nil slice is null too
	case v.Kind() == lang.InvalidKind:
		return Neither
	case op == lang.OpIsNull, op == lang.OpIsNullOrBlank && v.IsNull():
		return answerOf(v.IsNull())
	}
	return answersOf(v.IsBlank())
}

// decide answers by the test's data, if the sample's place on the scale is all that counts.
func (t *test) decide(x sample) lang.Truth {
	compare, _ := t.node.(*plan.Compare)
	isDistinct := compare != nil && compare.Bounds[0].Op == lang.OpIsDistinct
	hasOnePlace := x.value.Kind() != lang.Text && t.data.Unit == "" && t.data.Class != value.DurationClass
	if isDistinct || !hasOnePlace {
		return value.Undecided
	}
	return t.data.Of(x.value)
}

// compare returns what one comparison with a constant can give for the values that a sample stands for.
func (t *test) compare(x sample, op lang.Op, c value.Value) Answers {
	s, v := t.subject, x.value
	// In some column's notation, this spelling may be the constant's value, or may be in doubt.
	mayRespell := x.exact && c.Kind() == lang.Text && t.data.Respelled != value.Nowhere && dependsOnNotation(v)
	switch {
	case op == lang.OpIsDistinct && v.IsNull():
		return answersOf(s.rules.Distinct(v, c))
	case op == lang.OpIsDistinct:
		distinct := t.compare(x, lang.OpEqual, c).Not()
		if distinct&Neither != 0 {
			distinct |= True // where the value reads as null, or invalid is taken as null
		}
		return distinct
	case op == lang.OpEqual && mayRespell && v.Text() != c.Text():
		if t.data.Respelled == value.InCells { // A bare number in quotes is true for no other spelling.
			return False | Neither
		}
		return anything
	case op == lang.OpEqual, s.only != nil && !dependsOnNotation(v), v.IsNull():
		return answersOf(s.rules.Answer(op, v, c))
	case s.only != nil:
		return anything
	case s.scale.unit != "" && !x.exact: // The sample's number may come with this unit, or with another.
		return answersOf(s.rules.Answer(op, v, c.Classify(nil).Value)) | Neither
	case s.scale.class == value.DurationClass: // 9:30 cannot be ordered against a stopwatch's 1:23.4.
		return answersOf(s.rules.Answer(op, v, c)) | Neither
	case s.scale != textScale || v.Kind() != lang.Text:
		return answersOf(s.rules.Answer(op, v, c))
	}
	return s.orderByCharacters(x, op, c)
}

func (s *subject) orderByCharacters(x sample, op lang.Op, c value.Value) (answers Answers) {
	switch {
	case x.exact:
		answers = answersOf(s.rules.Answer(op, x.value, c))
	case words.IsASCII(c.Text()):
		answers = answerOf(op.Holds(strings.Compare(x.characters, c.Text())))
	default:
		answers = either
	}
	// A time, or a cell in a column of numbers, cannot be ordered against a word.
	if s.rules.Left != value.ForcedText && (!x.exact || value.HasDigit(x.value.Text())) {
		answers |= Neither
	}
	if x.exact && dependsOnNotation(x.value) {
		return anything
	}
	return answers
}

var isoDate = words.Regexp(`^\d{4}-\d\d-\d\d`)

// dependsOnNotation reports whether v is a text such as 1.234 or 01/02/03,
// which a CSV column may read in a way of its own.
func dependsOnNotation(v value.Value) bool {
	if v.Kind() != lang.Text || !value.HasDigit(v.Text()) || isoDate().MatchString(v.Text()) {
		return false
	}
	return v.Classify(nil).Class != value.Word
}

// textPattern is what is known of the pattern of like, contains or another such operator.
type textPattern struct {
	matcher *pattern.Matcher
	// needs are texts that every match holds, in this letter case.
	needs []string
	// isPrefix says that the pattern is just prefix, in ASCII, and then anything.
	isPrefix bool
	prefix   string
}

func newTextPattern(op lang.Op, constants []value.Value, matcher *pattern.Matcher) textPattern {
	t := textPattern{matcher: matcher}
	written := pattern.Pattern{Op: op, Text: string(constants[0].AppendText(nil, nil)), Escape: pattern.DefaultEscape}
	if op == lang.OpMatches || op == lang.OpSimilarTo || written.IgnoresCase() {
		return t
	}
	if len(constants) > 1 {
		written.Escape = string(constants[1].AppendText(nil, nil))
	}
	pieces, _ := written.Pieces() // it has compiled
	for _, piece := range pieces {
		if piece.Kind == pattern.Literal {
			t.needs = append(t.needs, piece.Text)
		}
	}
	if len(pieces) > 1 && pieces[0].Kind == pattern.Literal && words.IsASCII(pieces[0].Text) {
		t.prefix, pieces = pieces[0].Text, pieces[1:]
	}
	t.isPrefix = len(pieces) == 1 && pieces[0].Kind == pattern.AnyText
	return t
}

func (t textPattern) answerFor(s *subject, x sample) Answers {
	switch {
	case !x.value.Kind().Has(lang.TextLike):
		return Neither
	case x.exact:
		return answerOf(t.matcher.Match(string(x.value.AppendText(nil, nil))))
	case slices.ContainsFunc(t.needs, s.cannotHold):
		return False
	case t.isPrefix:
		return answerOf(strings.HasPrefix(x.characters, t.prefix))
	}
	return either
}
