package value

import (
	"time"

	"github.com/rowsift/rowsift/lang"
)

// CellReader returns the shortest way to the test's answer for the usual cell of a column of numbers or
// times, or nil for a test of anything else. It leaves all other texts [Undecided], null words included.
func (t *Test) CellReader(notation lang.Notation) func(cell string) lang.Truth {
	switch {
	case len(t.Texts) > 0:
	case t.numbers != nil:
		numbers, mark := t.numbers, Cell("0", notation).decimalMark()
		return func(cell string) lang.Truth { return numbers.HasText(cell, mark) }
	case t.Class == TimeClass && len(t.Cuts) <= maxCountedCuts && (t.Zone == nil || t.Zone == time.UTC):
		return t.timeReader(notation)
	}
	return nil
}

// maxCountedCuts is enough for between, with a day at its upper end.
const maxCountedCuts = 4

// timeReader finds a time's stretch by counting the cuts before it, which takes no
// branch for the processor to guess. It leaves a time in the same second as a cut.
func (t *Test) timeReader(notation lang.Notation) func(cell string) lang.Truth {
	seconds, answers := make([]int64, len(t.Cuts)), []lang.Truth{t.Below}
	for i, cut := range t.Cuts {
		seconds[i], answers = cut.Value.Int(), append(answers, cut.After)
	}
	return func(cell string) lang.Truth {
		var r timeReader
		date, ok := r.readUsual(cell, notation.Dates)
		if !ok {
			return Undecided
		}
		at, stretch := r.secondsOn(date), 0
		for _, cut := range seconds {
			if at == cut {
				return Undecided
			}
			stretch += int(AnswerOf(at > cut).Truth)
		}
		return answers[stretch]
	}
}

// EstimateSeconds returns the estimate of a duration in seconds, or of a time in seconds since 1970.
// It takes only times that are too near each other for their difference to overflow.
func (v Value) EstimateSeconds() Estimate {
	const year1900, year2150 = -2208988800, 5680281600
	switch kind := v.Kind(); {
	case kind == lang.Duration && v.tag&flagStopwatch == 0:
		return estimateSeconds(v.Int()/1e9, v.Int()%1e9)
	case kind == lang.Time && v.Int() > year1900 && v.Int() < year2150:
		return estimateSeconds(v.Int(), int64(v.tag>>upperShift))
	}
	return noEstimate()
}

func estimateSeconds(seconds, nanos int64) Estimate {
	if nanos == 0 {
		return EstimateInt(seconds)
	}
	return rounded(float64(seconds)+float64(nanos)/1e9, roundingError, 0)
}
