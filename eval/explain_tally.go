package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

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
