package eval

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

func negatedBatch(newOperand testMaker) testMaker {
	return func(w *batchWorker) batchTest {
		operand := newOperand(w)
		return func(rows uint64) Answers { return operand(rows).Not() }
	}
}

// A conjunction is the and of its parts, in one worker.
type conjunction struct {
	parts []conjunct
	// inOrder is for joined filters, of which the first that is not true gives the answer.
	inOrder bool
}

type conjunct struct {
	test batchTest
	// movable says that the part takes nothing from the budget, so it may go before others like it.
	movable bool
	// rejects is the share of its rows for which the part has lately been false.
	rejects float32
}

// junction compiles "a or b" as "not (not a and not b)".
func (c *batchCompiler) junction(n *plan.Logic) testMaker {
	nodes, joined := n.Parts, plan.Joined(n) != nil
	if !joined {
		nodes, _ = groupPatterns(n)
		nodes = slices.SortedStableFunc(slices.Values(nodes), func(a, b plan.Node) int {
			return cmp.Compare(costOf(a), costOf(b))
		})
	}
	dual := func(newTest testMaker) testMaker {
		if n.Op == lang.OpOr {
			return negatedBatch(newTest)
		}
		return newTest
	}
	makers, movable := make([]testMaker, len(nodes)), make([]bool, len(nodes))
	for i, part := range nodes {
		makers[i], movable[i] = dual(c.test(part)), !joined && !c.compilers[n.Source].metered && costOf(part) == cheap
	}
	return dual(func(w *batchWorker) batchTest {
		and := &conjunction{inOrder: n.InOrder()}
		for i, newPart := range makers {
			and.parts = append(and.parts, conjunct{test: newPart(w), movable: movable[i]})
		}
		return and.test
	})
}

// TestByParts returns the test of a condition for batches of any kind of row, for one goroutine. It asks compile
// for the test of each part, the largest first. Where that gives nil, it divides an and, an or or a not, and
// leaves any other part undecided.
func TestByParts(n plan.Node, compile func(plan.Node) func(rows uint64) Answers) func(rows uint64) Answers {
	joined := plan.Joined(n) != nil
	if !joined && n.Info().Source.Strict { // The whole of it has an answer that its parts do not give.
		return func(uint64) Answers { return Answers{} }
	}
	if !joined && !plan.Contains(n, mayVary) {
		if test := compile(n); test != nil {
			return test
		}
	}
	negated := func(test batchTest) batchTest { return func(rows uint64) Answers { return test(rows).Not() } }
	switch n := n.(type) {
	case *plan.Not:
		return negated(TestByParts(n.X, compile))
	case *plan.Logic:
		and, parts := &conjunction{inOrder: n.InOrder()}, slices.Clone(n.Parts)
		if !joined {
			slices.SortStableFunc(parts, func(a, b plan.Node) int { return cmp.Compare(costOf(a), costOf(b)) })
		}
		for _, part := range parts {
			test := batchTest(TestByParts(part, compile))
			if n.Op == lang.OpOr {
				test = negated(test)
			}
			and.parts = append(and.parts, conjunct{test: test, movable: !joined})
		}
		if n.Op == lang.OpOr {
			return negated(and.test)
		}
		return and.test
	}
	return func(uint64) Answers { return Answers{} }
}

func (and *conjunction) test(open uint64) (all Answers) {
	var doubted uint64 // open rows for which some part was unknown
	for i := 0; i < len(and.parts) && open != 0; i++ {
		part := &and.parts[i]
		a := part.test(open)
		part.rejects += (float32(bits.OnesCount64(a.False))/float32(bits.OnesCount64(open)) - part.rejects) / 16
		all.False |= a.False
		if and.inOrder {
			open, all.Unknown = a.True, all.Unknown|a.Unknown
		} else {
			open, doubted = a.True|a.Unknown, doubted|a.Unknown
		}
		// The part that rejects the most rows works its way to the front.
		if i > 0 && part.movable && and.parts[i-1].movable && part.rejects > and.parts[i-1].rejects {
			and.parts[i-1], and.parts[i] = and.parts[i], and.parts[i-1]
		}
	}
	return Answers{True: open &^ doubted, False: all.False, Unknown: all.Unknown | open&doubted}
}
