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

// canTake reports whether rows can go this way without the Work. To be copied, they must be at hand as written.
func (r route) canTake(hasText bool) bool { return r == onlyCounted || r == copied && hasText }

func (w *worker) Take(answers eval.Answers, from int, text func(i, j int) []byte) int {
	routes, out := w.stage.routes, &w.out
	kept, rest := answers.True, answers.False|answers.Unknown
	if routes.inverted {
		kept, rest = rest, kept
	}
	var takable uint64
	// The first row on each side is left to the Work, which knows its line.
	if w.met[keptSide] && routes.kept.canTake(text != nil) {
		takable |= kept
	}
	if w.met[restSide] && routes.rest.canTake(text != nil) {
		takable |= rest
	}
	if w.unknowns < examinedUnknowns {
		takable &^= answers.Unknown
	}
	end := from + bits.TrailingZeros64(^(takable >> from))
	w.unknowns += int(answers.Unknown >> end & 1)

	taken := uint64(1)<<end - uint64(1)<<from
	count := func(rows uint64) int64 { return int64(bits.OnesCount64(rows & taken)) }
	out.counts.add(Counts{Read: int64(end - from), Kept: count(kept), Unknown: count(answers.Unknown)})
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
