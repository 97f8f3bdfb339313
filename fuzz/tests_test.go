package fuzz_test

import (
	"slices"
	"testing"

	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func TestTestsAgreeWithTheTable(t *testing.T) { property(checkTest).test(t) }
func FuzzTestsAgreeWithTheTable(f *testing.F) { property(checkTest).fuzz(f) }

var notations = []lang.Notation{
	{}, {Decimal: lang.DecimalPoint, Dates: lang.MonthFirst}, {Decimal: lang.DecimalComma, Dates: lang.DayFirst},
}

// checkTest wants all that a test says as data, and all that a set answers, to be what the table gives.
func checkTest(t *testing.T, g *fuzz.Generator, seed uint64) {
	var scalars, subjects []value.Value
	for len(scalars) < 12 {
		for _, x := range g.Params()["many"].([]any) {
			scalars = append(scalars, govalue.Of(x))
		}
	}
	for i, text := range slices.Concat(g.Record(), g.Record(), g.Record()) {
		subjects = append(subjects, value.Text(text), value.Cell(text, notations[i%3]), value.NullCell(text))
		if seed%5 == 0 {
			scalars[i] = value.Argument(text)
		} else if seed%2 == 0 {
			scalars[i] = value.Text(text)
		}
	}
	subjects = append(subjects, scalars...)
	rules := value.Comparison{
		Left:  []value.Origin{value.FromRow, value.FromRow, value.Declared, value.ForcedText}[seed/2%4],
		Right: []value.Origin{value.Constant, value.Constant, value.Handed, value.FromRow}[seed/8%4],
		Zone:  zones[seed%uint64(len(zones))],
	}
	if seed%5 == 0 {
		rules.Right = value.Handed
	}
	check := func(what string, test *value.Test, answer func(value.Value) value.Answer, constants ...value.Value) {
		for _, v := range subjects {
			want := answer(v).Truth
			if got := test.Of(v); got != want && got != value.Undecided {
				t.Fatalf("%s %s %s under %+v in %+v is %v, and the table says %v",
					v, what, value.List(constants), rules, v.Notation(), got, want)
			}
			for _, low := range scalars {
				if low.Kind() == v.Kind() && isBelow(low, v) && test.IsFalseBetween(low, v) && !v.IsCell() {
					checkFalseBetween(t, answer, low, v, scalars)
				}
			}
		}
	}
	for _, count := range []int{1, 2, 3, 12} {
		constants := scalars[:count]
		equalsAny := func(v value.Value) value.Answer {
			answer := value.AnswerOf(false)
			for _, c := range constants {
				answer = answer.Or(rules.Equal(v, c))
			}
			return answer
		}
		check("in", rules.EqualTo(constants...), equalsAny, constants...)
		set := rules.Among(constants)
		for _, v := range subjects {
			if got, want := set.Has(v).Truth, equalsAny(v).Truth; got != want {
				t.Fatalf("%s in the set %s under %+v is %v, want %v", v, value.List(constants), rules, got, want)
			}
		}
	}
	for i, op := range []lang.Op{lang.OpLess, lang.OpLessOrEqual, lang.OpGreater, lang.OpGreaterOrEqual} {
		low, high := scalars[i], scalars[i+4]
		bound := func(op lang.Op, v value.Value) value.Bound {
			return value.Bound{Op: op, Value: v, Origin: rules.Right}
		}
		meets := func(v value.Value) value.Answer { return rules.Answer(op, v, low) }
		check(op.String(), rules.Within(bound(op, low)), meets, low)
		between := func(v value.Value) value.Answer {
			return rules.Answer(lang.OpGreaterOrEqual, v, low).And(rules.Answer(lang.OpLessOrEqual, v, high))
		}
		within := rules.Within(bound(lang.OpGreaterOrEqual, low), bound(lang.OpLessOrEqual, high))
		check("between", within, between, low, high)
	}
}

// isBelow orders two values of one kind as the statistics of a file do.
func isBelow(a, b value.Value) bool {
	return value.Comparison{Left: value.ForcedText}.Answer(lang.OpLessOrEqual, a, b).Truth == lang.True
}

func checkFalseBetween(t *testing.T, answer func(value.Value) value.Answer, low, high value.Value, all []value.Value) {
	for _, v := range append(slices.Clip(all), low, high) {
		isBetween := v.Kind() == low.Kind() && isBelow(low, v) && isBelow(v, high) && !v.IsFloat32() && !v.IsCell()
		if isBetween && answer(v).Truth != lang.False {
			t.Fatalf("all from %s to %s is said to be false, but %s is %v", low, high, v, answer(v).Truth)
		}
	}
}
