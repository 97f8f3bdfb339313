package value

import (
	"maps"
	"slices"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// EqualWholes is [Comparison.Equal] for two lists or two objects. It also returns the steps of work that it took.
//
// Lists are equal if their elements are, in order, and objects if their fields are. There a null equals
// a null, or a list that holds one would not equal itself, and a missing field is as good as a null one.
func (c Comparison) EqualWholes(a, b Value) (_ Answer, steps int64) {
	w := wholeComparison{Comparison: c}
	answer := w.equal(a, b, 0)
	return answer, w.steps
}

// AreWholes reports whether the table compares a and b by their parts.
func AreWholes(a, b Value) bool { return equalities.at(a.class(), b.class()).method == byParts }

type wholeComparison struct {
	Comparison
	steps int64
}

func (w *wholeComparison) equal(a, b Value, depth int) Answer {
	const stepsPerPair, bytesPerStep = 3, 8
	w.steps += stepsPerPair + int64(a.ScanSize()+b.ScanSize())/bytesPerStep
	a, b = a.Listed(), b.Listed().From(1)
	switch kinds := a.Kind() | b.Kind(); {
	case w.steps > lang.DefaultWork || depth > rawjson.DefaultDepth:
		const why = "compares values that are too large, or that contain themselves"
		return (&Invalid{Code: lang.CodeWorkLimit, Why: why, Fatal: true}).AsAnswer()
	case kinds.Has(lang.InvalidKind):
		return FirstInvalid(a, b).noAnswer()
	case a.IsNull() || b.IsNull():
		return AnswerOf(a.CountsAsNull() && b.CountsAsNull())
	case kinds.Only(lang.Scalar), a.class() == SpelledClass && b.class().Has(SpelledClass|Word),
		a.class() == Word && b.class() == SpelledClass:
		answer := w.Equal(a, b)
		if answer.Invalid != nil {
			answer.Invalid.Element = true
		}
		return answer
	case kinds == lang.List:
		return w.equalLists(a, b, depth+1)
	case kinds == lang.Object:
		return w.equalObjects(a, b, depth+1)
	}
	return AnswerOf(false)
}

// isSettled reports whether no further part can change the answer.
func isSettled(a Answer) bool { return a.Truth == lang.False || a.Invalid != nil && a.Invalid.Fatal }

func (w *wholeComparison) equalLists(a, b Value, depth int) Answer {
	answer := AnswerOf(true)
	x, nextA := a.Next(0)
	y, nextB := b.Next(0)
	for nextA >= 0 && nextB >= 0 {
		if answer = answer.And(w.equal(x, y, depth)); isSettled(answer) {
			return answer
		}
		x, nextA = a.Next(nextA)
		y, nextB = b.Next(nextB)
	}
	return answer.And(AnswerOf(nextA < 0 && nextB < 0))
}

// equalObjects gathers the members first, since finding one in raw JSON reads through all the others.
func (w *wholeComparison) equalObjects(a, b Value, depth int) Answer {
	const stepsPerMember = 30
	x, y := maps.Collect(a.Members()), maps.Collect(b.Members())
	w.steps += stepsPerMember * int64(len(x)+len(y))
	names := slices.AppendSeq(slices.Collect(maps.Keys(x)), maps.Keys(y))
	slices.Sort(names)
	answer := AnswerOf(true)
	for _, name := range slices.Compact(names) {
		if answer = answer.And(w.equal(x[name], y[name], depth)); isSettled(answer) {
			break
		}
	}
	return answer
}
