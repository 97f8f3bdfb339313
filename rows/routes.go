package rows

import (
	"math/bits"

	"github.com/rowsift/rowsift/eval"
)

// A route is what becomes of a row whose answer a splitter already knows.
// All but viaWork do what a filterWorker would, without running it.
type route uint8

const (
	viaWork route = iota
	onlyCounted
	copied
)

// routes are those of the rows that are kept, and of the rest.
type routes struct {
	kept, rest route
	inverted   bool
}

func (f *filterRun) routes() *routes {
	r := &routes{f.destinations[0].route(), f.destinations[1].route(), f.options.Invert}
	if f.options.Limit > 0 { // Output.Keep notes where each kept row ends.
		r.kept = viaWork
	}
	return r
}

// route returns that of the rows for d, which is nil if they go nowhere.
func (d *destination) route() route {
	switch {
	case d == nil:
		return onlyCounted
	case d.writer == nil:
		return copied
	}
	return viaWork
}

func (w *worker) Take(answers eval.Answers, from int, text func(i, j int) []byte) int {
	routes, out := w.stage.routes, &w.out
	kept, rest := answers.True, answers.False|answers.Unknown
	if routes.inverted {
		kept, rest = rest, kept
	}
	var takable uint64
	if routes.kept == onlyCounted || routes.kept == copied && text != nil {
		takable |= kept
	}
	if routes.rest == onlyCounted || routes.rest == copied && text != nil {
		takable |= rest
	}
	if w.unknowns < examinedUnknowns {
		takable &^= answers.Unknown
	}
	end := from + bits.TrailingZeros64(^(takable >> from))
	w.unknowns += int(answers.Unknown >> end & 1)

	taken := uint64(1)<<end - uint64(1)<<from
	out.counts.add(Counts{Read: int64(end - from), Kept: int64(bits.OnesCount64(kept & taken)), Unknown: int64(bits.OnesCount64(answers.Unknown & taken))})
	if routes.kept == copied {
		out.Kept = appendRows(out.Kept, kept&taken, text)
	}
	if routes.rest == copied {
		out.Rest = appendRows(out.Rest, rest&taken, text)
	}
	if len(out.Kept)+len(out.Rest) > maxOutputBytes {
		w.flush()
	}
	return end
}

// appendRows appends a set of the rows of a batch. Those that follow each other are copied at once.
func appendRows(dst []byte, rows uint64, text func(i, j int) []byte) []byte {
	for rows != 0 {
		first := bits.TrailingZeros64(rows)
		end := first + bits.TrailingZeros64(^(rows >> first))
		dst = append(dst, text(first, end)...)
		rows &^= 1<<end - 1
	}
	return dst
}
