package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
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

// NewTally returns the tally of no rows for a condition.
func NewTally(condition plan.Node) Tally {
	var tally Tally
	children := func(p *part) []*part { return p.parts }
	branches(compileParts(condition, objectBinding{}), "", "", children, func(branch string, p *part) bool {
		tally = append(tally, PartCount{Node: p.node, Text: p.text, Branch: branch})
		return true
	})
	return tally
}

func (w *worker) Count(tally Tally) value.Answer {
	w.scratch.Reset(defaultSettings)
	answer := w.Test(0)
	tally[0].Rows[answer.Truth]++
	countInside(tally[1:], w.program.parts, w)
	return answer
}

// countInside counts the parts of p, which t starts with. It returns what they
// join to, and the rest of t.
func countInside(t Tally, p *part, w *worker) (lang.Truth, Tally) {
	if p.settings != nil {
		w.scratch.Enter(p.settings)
	}
	joined := p.start()
	for _, inner := range p.parts {
		if p.inOrder && joined != p.start() {
			t = t[inner.size():]
			continue
		}
		count := &t[0]
		var truth lang.Truth
		truth, t = countInside(t[1:], inner, w)
		if inner.test != nil {
			truth = inner.test(w.row, &w.scratch).Truth
		}
		count.Rows[truth]++
		joined = p.join(joined, truth)
	}
	return joined, t
}

// size returns the number of counts that p and its parts take up in a tally.
func (p *part) size() int {
	n := 1
	for _, inner := range p.parts {
		n += inner.size()
	}
	return n
}
