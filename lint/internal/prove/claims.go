package prove

import (
	"maps"
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// A Claim says that a part gives one of some answers: true, false, or the Others of one of those.
// So a implies b if no row bears out both {a, True} and {b, True.Others()}.
type Claim struct {
	Part  plan.Node
	Gives Answers
}

// split returns the claims about its operands that c comes down to, and whether one of them is enough.
// Otherwise all must hold. For a part that is not made of other conditions, ok is false.
func (c Claim) split() (claims []Claim, oneIsEnough, ok bool) {
	switch n := c.Part.(type) {
	case *plan.Not:
		return []Claim{{n.X, c.Gives.Not()}}, false, true
	case *plan.Logic:
		for _, part := range n.Parts {
			claims = append(claims, Claim{part, c.Gives})
		}
		// One false operand is enough to make an and false, or to keep it from being true.
		return claims, (c.Gives&False != 0) == (n.Op == lang.OpAnd), true
	case *plan.Truth:
		// A constant bears the claim out with nothing left to show, or else leaves no way to.
		if constant, isConstant := n.X.(*plan.Const); isConstant && constant.Value.Kind() == lang.Boolean {
			return nil, c.Gives&answerOf(constant.Value.Bool()) == 0, true
		}
	}
	return nil, false, false
}

// maxBranches bounds the search for one proof. A rule of twenty tests takes a few dozen.
const maxBranches = 2000

// Impossible reports whether there is proof that no row bears out all the claims. Their parts
// must belong to conditions that were compiled with the same parameters, functions and zone.
//
// It is stronger than narrowing by [Prover.Where], which forgets how the operands of an or go together.
// Here each way to bear out such a claim is tried by itself.
func Impossible(claims ...Claim) bool {
	var roots []plan.Node
	for _, c := range claims {
		roots = append(roots, c.Part)
	}
	s := search{Prover: New(plan.Join(lang.OpAnd, roots...)), branches: maxBranches, keys: map[plan.Node]string{}}
	return s.refute(facts{said: map[string]Answers{}}, claims)
}

type search struct {
	*Prover
	branches int
	keys     map[plan.Node]string
}

// facts are what the claims on one branch of the search have settled.
type facts struct {
	rows Rows
	// said has the answers that are left for each part. Two parts that are written alike answer
	// alike, even those of which the prover understands nothing.
	said map[string]Answers
	// nesting are the claims about tests that may take one another in.
	nesting []Claim
}

// refute reports whether the claims contradict each other or what is known.
func (s *search) refute(known facts, claims []Claim) bool {
	s.branches--
	if s.branches < 0 {
		return false
	}
	here := facts{said: maps.Clone(known.said), nesting: slices.Clip(known.nesting)}
	s.Narrow(&here.rows, known.rows)
	var choices []Claim
	for pending := slices.Clone(claims); len(pending) > 0; pending = pending[1:] {
		if !s.assume(&here, pending[0]) {
			return true
		}
		if operands, oneIsEnough, _ := pending[0].split(); oneIsEnough {
			choices = append(choices, pending[0])
		} else {
			pending = append(pending, operands...)
		}
	}
	if choices == nil {
		return false
	}
	// The choice with the fewest ways left keeps the search small.
	var fewest []Claim
	chosen := -1
	for i, choice := range choices {
		ways, _, _ := choice.split()
		ways = slices.DeleteFunc(ways, func(way Claim) bool { return s.contradicts(here, way) })
		if chosen < 0 || len(ways) < len(fewest) {
			fewest, chosen = ways, i
		}
	}
	others := slices.Delete(choices, chosen, chosen+1)
	for _, way := range fewest {
		if !s.refute(here, append(slices.Clip(others), way)) {
			return false
		}
	}
	return true
}

// assume adds a claim to what is known, and reports whether any row may be left.
func (s *search) assume(known *facts, c Claim) bool {
	left := s.answersLeft(*known, c)
	known.said[s.keyOfPart(c.Part)] = left
	if canNest(c.Part) {
		known.nesting = append(known.nesting, c)
	}
	s.Narrow(&known.rows, s.Where(c.Part, c.Gives))
	return left != 0 && !known.rows.None()
}

// contradicts is [search.assume] that changes nothing.
func (s *search) contradicts(known facts, c Claim) bool {
	var rows Rows
	s.Narrow(&rows, known.rows)
	s.Narrow(&rows, s.Where(c.Part, c.Gives))
	return rows.None() || s.answersLeft(known, c) == 0
}

func (s *search) answersLeft(known facts, c Claim) Answers {
	clashes := func(other Claim) bool { return clash(c, other) || clash(other, c) }
	if known.nesting != nil && canNest(c.Part) && slices.ContainsFunc(known.nesting, clashes) {
		return 0
	}
	if before, ok := known.said[s.keyOfPart(c.Part)]; ok {
		return before & c.Gives
	}
	return c.Gives
}

// keyOfPart needs both the text and the outline: a != b and the a = b inside it have
// one text, and an outline cuts long constants short.
func (s *search) keyOfPart(n plan.Node) string {
	if s.keys[n] == "" {
		s.keys[n] = lang.Print(lang.Unparen(n.Info().Expr)) + "\n" + plan.Outline(n)
	}
	return s.keys[n]
}
