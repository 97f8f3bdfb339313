package eval

import (
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// fastCompare decides a comparison of a path with constants for the usual values,
// with none of the rules that mixed kinds need. Bindings put it right beside
// their field access. What it leaves undecided goes to the full comparison.
//
// A path that is null makes every such comparison unknown.
type fastCompare struct {
	// text decides a text. number, which may be nil, decides an integer or a float64.
	text   func(string) lang.Truth
	number func(value.Value) lang.Truth
	// time, which may be nil, decides a time.
	time func(time.Time) lang.Truth

	// These are the commonest cases in a form that needs no call: the one text
	// that is equal, and the range of numbers that match.
	isEqual, isRange bool
	// decidesNames says that text also decides a value of an enum, by its name.
	decidesNames bool
	// flip is True for a negated comparison, and turns a decided truth round.
	flip    lang.Truth
	equal   string
	numbers numberRange

	full test
}

// undecided is the Truth that a fast path never has reason to give.
const undecided = lang.Invalid

func truth(b bool) lang.Truth { return value.AnswerOf(b).Truth }

// fastCompare returns the path that a comparison tests and its fast path, if it has one.
func (c *compiler) fastCompare(n plan.Node, negated bool) (plan.Node, *fastCompare) {
	subject := plan.Children(n)[0]
	path, letterCase := withoutRecasing(subject)
	if !plan.IsPath(path) {
		return nil, nil
	}
	fast := &fastCompare{flip: truth(negated)}
	switch n := n.(type) {
	case *plan.Compare:
		switch limits, first := limitsOf(n), n.Bounds[0]; {
		case first.Op == lang.OpIsDistinct:
		case limits == nil && path == subject && len(n.Bounds) == 1:
			c.fastKnown(fast, first)
		case limits == nil:
		case first.Op == lang.OpEqual:
			c.fastEqual(fast, first.Rule, []value.Value{limits[0].constant}, letterCase)
		case path == subject && first.Rule == n.Bounds[len(limits)-1].Rule:
			c.fastRange(fast, first.Rule, limits...)
		}
	case *plan.In:
		if n.Rest == nil && len(n.Constants) > 0 {
			c.fastEqual(fast, n.Rule, n.Constants, letterCase)
		}
	case *plan.Match:
		matcher := n.Matcher
		if path == subject && matcher != nil && matcher.Weight <= c.freeWeight(n) {
			fast.text = func(s string) lang.Truth { return truth(matcher.Match(s)) }
		}
	}
	if fast.text == nil {
		return nil, nil
	}
	return path, fast
}

// withoutRecasing looks through lower() or upper(), and returns which it was.
func withoutRecasing(n plan.Node) (plan.Node, call.Case) {
	if fn, ok := n.(*plan.Call); ok && (fn.Func.Case == call.LowerCase || fn.Func.Case == call.UpperCase) {
		return fn.Args[0], fn.Func.Case
	}
	return n, call.AnyCase
}

// limit is a bound whose operand is a constant.
type limit struct {
	op       lang.Op
	constant value.Value
}

// limitsOf returns nil unless every operand is a constant.
func limitsOf(n *plan.Compare) []limit {
	limits := make([]limit, len(n.Bounds))
	for i, b := range n.Bounds {
		v, ok := plan.ConstantOf(b.Operand)
		if !ok {
			return nil
		}
		limits[i] = limit{b.Op, v}
	}
	return limits
}

// fastKnown is for a comparison with a field that Given has fixed. That is compared
// as a field is, which for these values comes to the same as for a constant.
func (c *compiler) fastKnown(fast *fastCompare, b plan.Bound) {
	known, ok := b.Operand.(*plan.Const)
	switch {
	case !ok || known.Origin != value.FromRow:
	case known.Value.IsInt() && !known.Value.IsEnum():
		c.fastRange(fast, value.AsNumber, limit{b.Op, known.Value})
	case known.Value.Kind() == lang.Text && b.Op == lang.OpEqual && words.IsASCII(known.Value.Text()):
		fast.decideTexts([]value.Value{known.Value}, call.AnyCase)
	}
}

func (c *compiler) fastEqual(fast *fastCompare, rule value.Rule, constants []value.Value, letterCase call.Case) {
	switch {
	case rule == value.AsText:
		fast.decideTexts(constants, letterCase)
	case letterCase != call.AnyCase:
	case rule == value.AsTextOrNumber:
		fast.decideAmounts(constants)
	case len(constants) == 1:
		c.fastRange(fast, rule, limit{lang.OpEqual, constants[0]})
	case rule == value.AsNumber && !slices.ContainsFunc(constants, func(v value.Value) bool { return !v.IsInt() }):
		wholes := make(map[int64]struct{}, len(constants))
		for _, v := range constants {
			wholes[v.Int()] = struct{}{}
		}
		fast.decideNumbers(func(v value.Value) lang.Truth {
			n, whole := v.Whole()
			if !whole {
				return undecided
			}
			_, found := wholes[n]
			return truth(found)
		})
	}
}

func (c *compiler) fastRange(fast *fastCompare, rule value.Rule, limits ...limit) {
	first, last, zone := limits[0], limits[len(limits)-1], c.Zone
	switch rule {
	case value.AsNumber:
		if fast.numbers, fast.isRange = rangeOf(limits); fast.isRange {
			fast.decideNumbers(fast.numbers.has)
		}
	case value.AsTime:
		from, to := first.constant.Time(), last.constant.Time()
		// A time later on the day of the last limit may be invalid. With a change of the clocks a day may take 25 hours.
		endsWithDay, afterDay := last.constant.IsDay() && last.op.Holds(0) && !last.op.Holds(1), to.Add(48*time.Hour)
		fast.time = func(t time.Time) lang.Truth {
			order := t.Compare(to)
			if order > 0 && endsWithDay && t.Before(afterDay) {
				return undecided
			}
			return truth(first.op.Holds(t.Compare(from)) && last.op.Holds(order))
		}
		fast.text = func(s string) lang.Truth {
			v, reading := value.ReadTime(s, lang.Notation{}, zone)
			if reading != value.Readable {
				return undecided
			}
			return fast.time(v.Time())
		}
	case value.AsText:
		from, to := first.constant.Text(), last.constant.Text()
		if words.IsASCII(from) && words.IsASCII(to) {
			fast.text = func(s string) lang.Truth {
				if !value.IsPlainWord(s) {
					return undecided
				}
				return truth(first.op.Holds(strings.Compare(s, from)) && last.op.Holds(strings.Compare(s, to)))
			}
		}
	}
}

func readsAsNumber(text value.Value) bool {
	_, reading := text.Read(lang.Number, nil)
	return reading == value.Readable
}

// decideTexts sets the test for equality with one of some texts.
func (fast *fastCompare) decideTexts(constants []value.Value, letterCase call.Case) {
	texts := make([]string, len(constants))
	for i, v := range constants {
		texts[i] = v.Text()
		// A few characters, such as the Kelvin sign, compose to ASCII ones.
		if !words.IsASCII(texts[i]) && words.IsASCII(words.NFC(texts[i])) {
			return
		}
	}
	fast.text, fast.decidesNames = newTextSet(texts).test(letterCase), !slices.ContainsFunc(constants, readsAsNumber)
	if len(texts) == 1 && letterCase == call.AnyCase && words.IsASCII(texts[0]) {
		fast.isEqual, fast.equal = true, texts[0]
	}
}

// decideAmounts sets the test for equality with one of some texts that equal by their
// amounts. It decides texts of nothing but digits, which is how ids are written.
func (fast *fastCompare) decideAmounts(constants []value.Value) {
	var texts []string
	for _, v := range constants {
		texts = append(texts, v.Text())
		_, isPlain := v.PlainAmount()
		if number, reading := v.Read(lang.Number, nil); isPlain && reading == value.Readable {
			texts = append(texts, number.String())
		}
	}
	set := newTextSet(texts)
	fast.text = func(s string) lang.Truth {
		if _, ok := fewDigits(s); !ok {
			return undecided
		}
		return set.has(s)
	}
}

// decideNumbers sets the test for integers and float64s, and for text that is plainly one.
func (fast *fastCompare) decideNumbers(number func(value.Value) lang.Truth) {
	fast.number = number
	fast.text = func(s string) lang.Truth {
		if v, ok := value.ShortNumber(s); ok {
			return number(v)
		}
		return undecided
	}
}

// specialize joins a fast path to the reading of its field.
func (c *compiler) specialize(path plan.Node, fast *fastCompare) test {
	if c.metered && !fast.isEqual {
		// A long text must be paid for, which only the full comparison does.
		const maxFreeLength = 256
		text := fast.text
		fast.text = func(s string) lang.Truth {
			if len(s) > maxFreeLength {
				return undecided
			}
			return text(s)
		}
	}
	if field, ok := c.accessor(path); ok && field.specialize != nil {
		if t := field.specialize(fast); t != nil {
			return t
		}
	}
	get := c.value(path)
	if _, isField := path.(*plan.Field); isField { // A json.RawMessage is validated at every use.
		get = c.meter(path, get)
	}
	return func(row rowRef, s *scratch) value.Answer {
		t := undecided
		switch v := get(row, s); {
		case v.IsInt() && fast.isRange:
			t = fast.numbers.hasInt(v.Int())
		case v.Kind() == lang.Text && v.Notation() == lang.Notation{}:
			t = fast.ofText(v.Text())
		case fast.decidesNames && v.IsEnum():
			t = fast.ofText(v.Name().Text())
		case (v.IsInt() || v.IsFloat()) && fast.number != nil:
			t = fast.number(v)
		case v.Kind() == lang.Time && fast.time != nil:
			t = fast.time(v.Time())
		case v.IsNull() && !v.IsEmptyCell():
			return value.Answer{Truth: lang.Unknown}
		}
		return fast.answer(t, row, s)
	}
}

func (fast *fastCompare) ofText(s string) lang.Truth {
	if fast.isEqual {
		return sameText(s, fast.equal)
	}
	return fast.text(s)
}

// ofNumber decides an integer or a float64, which is null if it was NaN.
func (fast *fastCompare) ofNumber(v value.Value) lang.Truth {
	if fast.number == nil || v.IsNull() {
		return undecided
	}
	return fast.number(v)
}

// answer turns what the fast path found into the comparison's answer.
func (fast *fastCompare) answer(t lang.Truth, row rowRef, s *scratch) value.Answer {
	if t == undecided {
		return fast.full(row, s)
	}
	return value.Answer{Truth: t ^ fast.flip}
}
