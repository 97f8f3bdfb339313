package prove

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Samples settle what lies in an order. Networks and parts of a text do not, but one
// test of them can be seen to take in another, as 10.0.0.0/8 takes in 10.1.0.0/16.

// canNest reports whether a test is of a kind that [isSubset] knows.
func canNest(n plan.Node) bool {
	_, _, isPart := partOfText(n)
	_, networks := networksOf(n)
	return isPart || networks != nil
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
