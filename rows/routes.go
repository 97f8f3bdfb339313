package rows

import (
	"math/bits"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/lang"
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
	// examined is how many rows with each answer a worker leaves to the Work, whatever their route.
	examined byAnswer
}

// byAnswer has a count for false, true and unknown.
type byAnswer [lang.Invalid]int

// canTake reports whether rows can go this way without the Work. To be copied, they must be at hand as written.
func (r route) canTake(hasText bool) bool { return r == onlyCounted || r == copied && hasText }

func (w *worker) Take(answers eval.Answers, from int, text func(i, j int) []byte) int {
	routes, out := w.stage.routes, &w.out
	kept, rest := answers.True, answers.False|answers.Unknown
	if routes.inverted {
		kept, rest = rest, kept
	}
	if routes.kept == viaWork && kept>>from&1 != 0 { // as for each row of a selection
		return from
	}
	var takable uint64
	if routes.kept.canTake(text != nil) {
		takable |= kept
	}
	if routes.rest.canTake(text != nil) {
		takable |= rest
	}
	sets := [...]uint64{lang.False: answers.False, lang.True: answers.True, lang.Unknown: answers.Unknown}
	for answer, rows := range sets {
		if w.examined[answer] < routes.examined[answer] {
			takable &^= rows
		}
	}
	end := from + bits.TrailingZeros64(^(takable >> from))
	for answer, rows := range sets {
		w.examined[answer] += int(rows >> end & 1)
	}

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
