package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// PartCount is how many rows gave each answer for one part of a condition.
type PartCount struct {
	Node plan.Node
	Text string
	// Branch draws the part's place in the tree, as in an explanation.
	Branch string
	// Rows is indexed by the answer.
	Rows [lang.Invalid + 1]int64
}

// Tally counts answers over many rows: first for the whole condition, then for
// each part before its own parts. What ranges over a list counts as one part.
// A Tally belongs to one goroutine.
type Tally []PartCount

// Add adds the counts of another tally of the same condition.
func (t Tally) Add(other Tally) {
	for i := range other {
		for truth, rows := range other[i].Rows {
			t[i].Rows[truth] += rows
		}
	}
}
