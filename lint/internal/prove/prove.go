// Package prove shows that no row can give the parts of a condition certain answers.
//
// The constants that a field is compared with cut its possible values into a few
// cases, within each of which every comparison gives one answer. One sample of
// each case goes through the language's own comparisons, so nothing here restates
// how text is read as a number or a time. What cannot be settled that way is
// left possible: a proof may be missed, but is never wrong.
package prove

import (
	"math/big"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// Answers is a set of the answers that a part can give.
type Answers uint8

// The answers. Neither is unknown or invalid.
const (
	True Answers = 1 << iota
	False
	Neither

	either   = True | False
	anything = either | Neither
)

// Not swaps true and false.
func (a Answers) Not() Answers { return a&Neither | a&True<<1 | a&False>>1 }

// Others returns the answers that are not in a.
func (a Answers) Others() Answers { return anything &^ a }

// or returns what the or of two parts can give.
func (a Answers) or(b Answers) Answers {
	result := (a|b)&True | a&b&False
	if a&^True != 0 && b&^True != 0 {
		result |= (a | b) & Neither
	}
	return result
}

func (a Answers) and(b Answers) Answers { return a.Not().or(b.Not()).Not() }

// budget is the comparisons and set operations spent on one condition. It covers
// some 500 values of one field, and runs out in well under a second.
const budget = 3_000_000

// Prover reasons about one checked condition.
type Prover struct {
	steps int

	tests     map[plan.Node]*test
	subjects  map[key]map[scale]*subject
	questions map[key]*cases
	known     map[claim]Rows
}

type claim struct {
	part  plan.Node
	gives Answers
}

// New returns a prover for a condition whose parameters have no values yet.
func New(root plan.Node) *Prover {
	p := &Prover{
		steps: budget,
		tests: map[plan.Node]*test{}, subjects: map[key]map[scale]*subject{},
		questions: map[key]*cases{}, known: map[claim]Rows{},
	}
	p.collect(root, nil)
	return p
}

func (p *Prover) afford(steps int) bool {
	if steps > p.steps {
		return false
	}
	p.steps -= steps
	return true
}

// affordEach is afford for a product, which may not fit in 32 bits.
func (p *Prover) affordEach(n, steps int) bool { return n <= p.steps/steps && p.afford(n*steps) }

// cases stands for one unknown, such as the field x.
// In any row it is in exactly one of count cases: below 5, 5, above 5, null.
type cases struct{ count int }

// Rows is a set of possible rows. It may hold more than those it stands for, such as the rows
// for which x > 5 is true, but never fewer. The zero Rows is all rows.
type Rows struct {
	none bool
	// within has a bit for each case that an unknown may be in. The numbers never change.
	within map[*cases]*big.Int
}

// None reports whether there is proof that no such row exists.
func (r Rows) None() bool { return r.none }

// Narrow drops from r what is not in other. r must not have come from [Prover.Where].
func (p *Prover) Narrow(r *Rows, other Rows) {
	r.none = r.none || other.none
	if r.none || !p.afford(other.size()) {
		return
	}
	for unknown, bits := range other.within {
		r.restrict(unknown, bits)
	}
}

func (r *Rows) restrict(unknown *cases, bits *big.Int) {
	if before, ok := r.within[unknown]; ok {
		bits = new(big.Int).And(before, bits)
	} else if r.within == nil {
		r.within = map[*cases]*big.Int{}
	}
	r.within[unknown], r.none = bits, r.none || bits.Sign() == 0
}

func (r Rows) size() (words int) {
	for unknown := range r.within {
		words += 8 + unknown.count/64
	}
	return words
}

// union keeps what both sides say of the same unknowns.
func (p *Prover) union(a, b Rows) (both Rows) {
	switch {
	case a.none:
		return b
	case b.none:
		return a
	case !p.afford(b.size()):
		return both
	}
	for unknown, bits := range b.within {
		if others, ok := a.within[unknown]; ok {
			both.restrict(unknown, new(big.Int).Or(bits, others))
		}
	}
	return both
}

// Where returns the rows in which a part gives one of the answers: true, false, or the Others of one of those.
func (p *Prover) Where(part plan.Node, gives Answers) Rows {
	rows, ok := p.known[claim{part, gives}]
	if !ok {
		rows = p.where(part, gives)
		p.known[claim{part, gives}] = rows
	}
	return rows
}

func (p *Prover) where(part plan.Node, gives Answers) Rows {
	if t := p.tests[part]; t != nil {
		return p.whereTest(t, gives)
	}
	switch n := part.(type) {
	case *plan.Not:
		return p.Where(n.X, gives.Not())
	case *plan.Logic:
		return p.whereJoined(n, gives)
	case *plan.Is:
		return p.whereIs(n, gives)
	}
	panic(plan.Unknown(part))
}

func (p *Prover) whereJoined(e *plan.Logic, gives Answers) Rows {
	// One false operand is enough to make an and false, or to keep it from being true.
	oneIsEnough := (gives&False != 0) == (e.Op == lang.OpAnd)
	rows := Rows{none: oneIsEnough}
	for _, part := range e.Parts {
		if oneIsEnough {
			rows = p.union(rows, p.Where(part, gives))
		} else {
			p.Narrow(&rows, p.Where(part, gives))
		}
	}
	return rows
}

// whereIs handles is true and is false.
func (p *Prover) whereIs(e *plan.Is, gives Answers) Rows {
	sought := True
	if e.Op == lang.OpIsFalse {
		sought = False
	}
	switch {
	case gives == True:
		return p.Where(e.X, sought)
	case gives&True == 0:
		return p.Where(e.X, sought.Others())
	}
	return Rows{}
}
