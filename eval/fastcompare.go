package eval

import (
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// fastCompare is a comparison with constants, for a binding to put right beside
// its access to the field. What it leaves undecided goes to the full comparison.
type fastCompare struct {
	// One of these two is set.
	test    *value.Test
	matcher *pattern.Matcher

	// letterCase is that of a lower() or upper() around the field.
	letterCase call.Case
	// metered says that a long text must be paid for, which only the full comparison does.
	metered bool
	// flip is True for a negated comparison, and turns a decided truth round.
	flip lang.Truth

	full test
}

const undecided = value.Undecided

// maxFreeLength is that of a text which takes about one step of work to read.
const maxFreeLength = 256

// aString stands for the texts of Go and JSON, where an example of their sort is asked for.
var aString = value.Text("")

func truth(b bool) lang.Truth { return value.AnswerOf(b).Truth }

// fastCompare returns the path that a comparison tests and its fast path, if it has one.
func (c *compiler) fastCompare(n plan.Node, negated bool) (plan.Node, *fastCompare) {
	fast := &fastCompare{flip: truth(negated), metered: c.metered}
	if match, ok := n.(*plan.Match); ok {
		fast.matcher = match.Matcher
		if fast.matcher == nil || !plan.IsPath(match.Subject) || fast.matcher.Weight > c.freeWeight(match) {
			return nil, nil
		}
		return match.Subject, fast
	}
	path, test := plan.TestOf(n)
	if fn, ok := path.(*plan.Call); ok && (fn.Func.Case == call.LowerCase || fn.Func.Case == call.UpperCase) {
		path, fast.letterCase = fn.Args[0], fn.Func.Case
	}
	if fast.test = test; test == nil || !plan.IsPath(path) {
		return nil, nil
	}
	return path, fast
}

// isDirect reports whether the test takes the field's value as it is.
func (fast *fastCompare) isDirect() bool { return fast.test != nil && fast.letterCase == call.AnyCase }

// numbers returns the range of numbers for which the comparison is true, if it is that simple.
func (fast *fastCompare) numbers() *value.NumberRange {
	if !fast.isDirect() {
		return nil
	}
	return fast.test.Numbers()
}

// onlyText returns the one text of the example's sort for which the comparison is true, if it is that simple.
func (fast *fastCompare) onlyText(example value.Value) (string, bool) {
	if t := fast.test; fast.isDirect() && len(t.Texts) == 1 && t.IsExactFor(example) && !t.Composed() {
		return t.Texts[0], true
	}
	return "", false
}

// textReader chooses, once, how to decide the texts that have the example's sort and notation.
func (fast *fastCompare) textReader(example value.Value) func(string) lang.Truth {
	test, matcher := fast.test, fast.matcher
	var read func(string) lang.Truth
	switch {
	case matcher != nil:
		read = func(s string) lang.Truth { return truth(matcher.Match(s)) }
	case !fast.isDirect():
		read = func(s string) lang.Truth { return fast.ofRecased(example.WithText(s)) }
	case test.IsExactFor(example):
		read = test.HasText
	default:
		read = func(s string) lang.Truth { return test.OfText(example.WithText(s)) }
	}
	if !fast.metered {
		return read
	}
	return func(s string) lang.Truth {
		if len(s) > maxFreeLength {
			return undecided
		}
		return read(s)
	}
}

// ofRecased decides a short text that goes through lower() or upper(), without building the result on the heap.
func (fast *fastCompare) ofRecased(text value.Value) lang.Truth {
	var buffer [words.ShortText]byte
	var s string
	var ok bool
	if fast.letterCase == call.UpperCase {
		s, ok = words.UpperASCII(&buffer, text.Text())
	} else {
		s, ok = words.LowerASCII(&buffer, text.Text())
	}
	if !ok || !fast.test.IsExactFor(text) || text.IsArgument() {
		return undecided
	}
	return fast.test.HasText(s)
}

// of decides a value of any kind.
func (fast *fastCompare) of(v value.Value) lang.Truth {
	switch {
	case fast.metered && v.ScanSize() > maxFreeLength:
		return undecided
	case fast.isDirect():
		return fast.test.Of(v)
	case v.Kind() != lang.Text:
		return undecided
	case fast.matcher != nil:
		return truth(fast.matcher.Match(v.Text()))
	}
	return fast.ofRecased(v)
}

// answer turns what the fast path found into the comparison's answer.
func (fast *fastCompare) answer(t lang.Truth, row rowRef, s *scratch) value.Answer {
	switch t {
	case undecided:
		return fast.full(row, s)
	case lang.Unknown:
		return value.Answer{Truth: t}
	}
	return value.Answer{Truth: t ^ fast.flip}
}

// specialize joins a fast path to the reading of its field.
func (c *compiler) specialize(path plan.Node, fast *fastCompare) test {
	if field, ok := c.accessor(path); ok && field.specialize != nil {
		if t := field.specialize(fast); t != nil {
			return t
		}
	}
	get := c.value(path)
	if _, isField := path.(*plan.Field); isField { // A json.RawMessage is validated at every use.
		get = c.meter(path, get)
	}
	return specializeAny(get, fast)
}

//go:noinline
func specializeAny(get getter, fast *fastCompare) test {
	numbers := fast.numbers()
	text, isEqual := fast.onlyText(aString)
	return func(row rowRef, s *scratch) value.Answer {
		v := get(row, s)
		switch {
		case numbers != nil && v.IsInt() && !v.IsEnum():
			return value.Answer{Truth: numbers.HasInt(v.Int()) ^ fast.flip}
		case numbers != nil && v.IsFloat():
			return value.Answer{Truth: numbers.HasFloat(v.Float()) ^ fast.flip}
		case isEqual && v.IsString():
			return value.Answer{Truth: truth(value.SameText(v.Text(), text)) ^ fast.flip}
		}
		return fast.answer(fast.of(v), row, s)
	}
}
