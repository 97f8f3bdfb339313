package prove

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// test is a condition that is not made of others by and, or, not or is true.
type test struct {
	// question is shared by the tests that ask the same thing, as a < b and a >= b do.
	// replies has this test's answer in each of the question's cases.
	question *cases
	replies  []Answers

	// The rest is set if the test compares a subject with constants.
	subject    *subject
	node       plan.Node
	constants  []value.Value
	data       *value.Test // for a comparison or in; that of is distinct from is the test of equality
	pattern    textPattern
	answers    []Answers // for each sample of the subject
	byPresence [2]Answers
}

// key is the same for two nodes that have the same value in every row.
type key struct {
	text  string
	scope *plan.Variable // of the innermost loop, since x means another thing in each
}

// collect makes a test of each such condition in n.
func (p *Prover) collect(n plan.Node, scope *plan.Variable) {
	if isTest(n) {
		p.tests[n] = p.newTest(n, scope)
	}
	for _, child := range plan.Children(n) {
		if loop, ok := n.(*plan.Loop); ok && child == loop.Body {
			p.collect(child, loop.Variable)
		} else {
			p.collect(child, scope)
		}
	}
}

func isTest(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Logic, *plan.Not:
		return false
	case *plan.Is:
		return n.Op != lang.OpIsTrue && n.Op != lang.OpIsFalse
	}
	return plan.IsCondition(n)
}

func (p *Prover) newTest(n plan.Node, scope *plan.Variable) *test {
	t := &test{node: n, replies: []Answers{True, False, Neither}}
	asks, operands := fmt.Sprintf("%T", n), plan.Children(n)
	subject := operands[0]
	switch n := n.(type) {
	case *plan.Truth:
		if _, deliberate := lang.Unparen(n.Expr).(*lang.Literal); deliberate {
			return t // true and false switch parts on and off
		}
	case *plan.Is:
		asks += n.Op.String()
	case *plan.Compare:
		if op := n.Bounds[0].Op; len(n.Bounds) == 1 && op.IsOrdering() {
			t.replies = []Answers{answerOf(op.Holds(-1)), answerOf(op.Holds(0)), answerOf(op.Holds(1)), Neither}
		} else {
			asks += op.String()
		}
		if !t.takeConstants(operands[1:]) {
			subject = nil
		} else if _, t.data = plan.TestOf(n); t.data == nil {
			t.data = plan.Comparison(subject, operands[1]).EqualTo(t.constants...)
		}
	case *plan.In:
		if !t.takeConstants(plan.Children(n.List)) || t.constants == nil {
			subject = nil
		} else {
			_, t.data = plan.TestOf(n)
		}
	case *plan.Match:
		asks += n.Op.String()
		if n.Matcher != nil && t.takeConstants(operands[1:]) {
			t.pattern = newTextPattern(n.Op, t.constants, n.Matcher)
		} else {
			subject = nil
		}
	case *plan.Search:
		subject = nil
	case *plan.Loop:
		operands, subject = []plan.Node{n}, nil
	default:
		panic(plan.Unknown(n))
	}
	if k, ok := p.keyOf(asks, operands, scope); ok {
		if p.questions[k] == nil {
			p.questions[k] = &cases{len(t.replies)}
		}
		t.question = p.questions[k]
	}
	if subject != nil {
		p.register(t, subject, scope)
	}
	return t
}

// keyOf fails for nodes that call a function of the caller's, which may answer differently each time.
func (p *Prover) keyOf(prefix string, nodes []plan.Node, scope *plan.Variable) (_ key, ok bool) {
	texts := []string{prefix}
	for _, n := range nodes {
		if plan.Contains(n, func(n plan.Node) bool { return !p.afford(1) || isExternal(n) }) {
			return key{}, false
		}
		if field, ok := n.(*plan.Field); ok {
			texts = append(texts, lang.QuoteName(field.Name)) // a CSV column answers to several names
		} else {
			texts = append(texts, lang.Print(lang.Unparen(n.Info().Expr)))
		}
	}
	text := strings.Join(texts, "\n")
	return key{text, scope}, p.afford(len(text) / 16)
}

func isExternal(n plan.Node) bool {
	call, ok := n.(*plan.Call)
	return ok && call.Func.External
}

// takeConstants notes the values of the operands, and reports whether they are all constants that can be sampled.
func (t *test) takeConstants(operands []plan.Node) bool {
	for _, operand := range operands {
		v, ok := plan.ConstantOf(operand)
		if !ok || !canSample(v) || v.Kind() == lang.Text && operand.Info().Handed {
			return false
		}
		t.constants = append(t.constants, v)
	}
	return true
}

// canSample rules out the constants whose neighbours are hard to find.
func canSample(v value.Value) bool {
	const maxBytes = 1000 // comparing longer ones would not be one step
	if !v.Kind().Has(lang.Scalar) || v.ScanSize() > maxBytes || v.IsArgument() || v.IsVersion() {
		return false
	}
	n := v.As(lang.Number, nil)
	return n.Kind() != lang.Number || !math.IsInf(n.Float(), 0)
}

func (p *Prover) whereTest(t *test, gives Answers) (rows Rows) {
	if t.question != nil {
		rows.restrict(t.question, casesGiving(t.replies, gives))
	}
	if loop, ok := t.node.(*plan.Loop); ok && loop.IsWildcard() && gives == True && p.Where(loop.Body, True).None() {
		rows.none = true
	}
	if t.subject != nil && p.answer(t) {
		rows.restrict(&t.subject.cases, casesGiving(t.answers, gives))
		rows.restrict(t.subject.presence, casesGiving(t.byPresence[:], gives))
	}
	return rows
}

func casesGiving(answers []Answers, gives Answers) *big.Int {
	bits := new(big.Int)
	for i, a := range answers {
		if a&gives != 0 {
			bits.SetBit(bits, i, 1)
		}
	}
	return bits
}
