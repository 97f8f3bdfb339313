package prove

import (
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Samples settle how a value compares with constants. They say little of networks, of parts of a text or of
// the last hour, but one such test can be seen to take in another, as 10.0.0.0/8 takes in 10.1.0.0/16.

// canNest reports whether a test is of a kind that [isSubset] knows.
func canNest(n plan.Node) bool {
	_, _, isPart := partOfText(n)
	_, networks := networksOf(n)
	_, isBound := timeBoundOf(n)
	return isPart || isBound || networks != nil
}

// clash reports whether two claims cannot both hold, because the test of narrow is a subset of that of wide.
func clash(narrow, wide Claim) bool {
	mayAgree := narrow.Gives&wide.Gives != 0
	mayBeOnlyWide := narrow.Gives&False != 0 && wide.Gives&True != 0
	return !mayAgree && !mayBeOnlyWide && isSubset(narrow.Part, wide.Part)
}

// isSubset reports whether two tests answer alike, except where wide is true and narrow is false.
func isSubset(narrow, wide plan.Node) bool {
	sameSubject := func(a, b plan.Node) bool { return lang.Print(a.Info().Expr) == lang.Print(b.Info().Expr) }
	if address, inner := networksOf(narrow); inner != nil {
		other, outer := networksOf(wide)
		isOutside := func(network netip.Prefix) bool {
			return !slices.ContainsFunc(outer, func(o netip.Prefix) bool {
				return o.Bits() <= network.Bits() && o.Contains(network.Addr())
			})
		}
		return outer != nil && sameSubject(address, other) && !slices.ContainsFunc(inner, isOutside)
	}
	if a, ok := timeBoundOf(narrow); ok {
		b, ok := timeBoundOf(wide)
		isAlike := ok && a.fromNow == b.fromNow && a.isLower == b.isLower && sameSubject(a.subject, b.subject)
		if a.offset == b.offset {
			return isAlike && (b.isInclusive || !a.isInclusive)
		}
		return isAlike && a.isLower == (a.offset > b.offset)
	}
	a, long, aIsPart := partOfText(narrow)
	b, short, bIsPart := partOfText(wide)
	switch {
	case !aIsPart || !bIsPart || a.Exact != b.Exact || !sameSubject(a.Subject, b.Subject):
		return false
	case b.Op == lang.OpContains:
		return strings.Contains(long, short)
	}
	return a.Op == lang.OpEndsWith && b.Op == lang.OpEndsWith && strings.HasSuffix(long, short)
}

// A timeBound is took > 2s, or at > now() - 1h.
type timeBound struct {
	subject              plan.Node
	isLower, isInclusive bool
	fromNow              bool
	offset               time.Duration
}

func timeBoundOf(n plan.Node) (_ timeBound, ok bool) {
	compare, ok := n.(*plan.Compare)
	if !ok || len(compare.Bounds) != 1 || !compare.Bounds[0].Op.IsOrdering() {
		return timeBound{}, false
	}
	op, amount := compare.Bounds[0].Op, compare.Bounds[0].Operand
	bound := timeBound{subject: compare.Subject, isLower: op.Holds(1), isInclusive: op.Holds(0), offset: 1}
	if sum, ok := amount.(*plan.Arithmetic); ok && (sum.Op == lang.OpAdd || sum.Op == lang.OpSubtract) {
		call, isCall := sum.Args[0].(*plan.Call)
		if !isCall || call.Func != funcs.Lookup("now") {
			return timeBound{}, false
		}
		if bound.fromNow, amount = true, sum.Args[1]; sum.Op == lang.OpSubtract {
			bound.offset = -1
		}
	}
	// A text such as '9:30' is a duration too, but is not comparable with all that 2s is.
	literal, ok := lang.Unparen(amount.Info().Expr).(*lang.Literal)
	constant, isConstant := amount.(*plan.Const)
	if !ok || !isConstant || literal.Value.Kind() != lang.Duration || constant.Value.Kind() != lang.Duration {
		return timeBound{}, false
	}
	bound.offset *= constant.Value.Duration()
	return bound, true
}

// partOfText takes apart a contains, starts with or ends with whose subject can only be searched as a text.
func partOfText(n plan.Node) (_ *plan.Match, part string, ok bool) {
	m, ok := n.(*plan.Match)
	if !ok || !slices.Contains([]lang.Op{lang.OpContains, lang.OpStartsWith, lang.OpEndsWith}, m.Op) {
		return nil, "", false
	}
	constant, ok := m.Pattern.(*plan.Const)
	mayBeList := m.Op == lang.OpContains && m.Subject.Info().Type.Possible().Has(lang.List|lang.Object)
	if !ok || mayBeList || constant.Value.Kind() != lang.Text || !words.IsASCII(constant.Value.Text()) {
		return nil, "", false
	}
	return m, constant.Value.Text(), true
}

// networksOf takes apart an in_cidr whose networks are constant. They are nil for any other test.
func networksOf(n plan.Node) (address plan.Node, networks []netip.Prefix) {
	if truth, ok := n.(*plan.Truth); ok {
		n = truth.X
	}
	call, ok := n.(*plan.Call)
	if !ok || call.Func != funcs.Lookup("in_cidr") {
		return nil, nil
	}
	listed, ok := call.Args[1].(*plan.Const)
	if !ok {
		return nil, nil
	}
	values := []value.Value{listed.Value}
	if listed.Value.Kind() == lang.List {
		values = slices.Collect(listed.Value.Elements())
	}
	for _, v := range values {
		text := string(v.AppendText(nil, nil))
		network, err := netip.ParsePrefix(text)
		if single, notAnAddress := netip.ParseAddr(text); notAnAddress == nil {
			network, err = single.Prefix(single.BitLen())
		}
		if err != nil || network.Addr().Is4In6() {
			return nil, nil
		}
		networks = append(networks, network.Masked())
	}
	return call.Args[0], networks
}
