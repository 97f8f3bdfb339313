package absent

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// A use is what a condition does with the null of a field that is not there.
type use uint8

const (
	passedOn  use = 1 << iota // x > 5 is unknown.
	swallowed                 // tags[*] = 'a' is false, and leaves no unknown row to tell of it.
	expected                  // x is null, or coalesce(x, 0), says that it may be missing.
)

// Deciding lists the fields that no row has and that may have decided the condition's
// answers. It leaves out those that the condition expects to be missing, and those
// in the elements of a list that was always empty.
func (w *Watch) Deciding(someUnknown bool) (fields []string) {
	unseen := w.unseenFields()
	if len(unseen) == 0 {
		return nil
	}
	u := uses{root: &w.root, finder: plan.PathFinder{}, byGap: map[*branch]use{}}
	u.add(w.condition, passedOn)
	for _, f := range unseen {
		gap := w.root.gap(f.path)
		how := u.byGap[gap]
		if !gap.isEach && (how&passedOn != 0 && someUnknown || how&(swallowed|expected) == swallowed) {
			fields = append(fields, f.path.String())
		}
	}
	return fields
}

// uses gathers how a condition uses the paths that lead nowhere, by the place where they stop.
type uses struct {
	root   *branch
	finder plan.PathFinder
	byGap  map[*branch]use
}

func (u uses) add(n plan.Node, how use) {
	if path := u.finder.Of(n); path != nil {
		u.byGap[u.root.gap(path)] |= how
		return
	}
	if loop, ok := n.(*plan.Loop); ok {
		u.finder.Enter(loop)
	}
	if how != expected {
		how = useWithin(n, how)
	}
	for _, child := range plan.Children(n) {
		u.add(child, how)
	}
}

// useWithin returns the use that n makes of its operands, given the use that is made of n.
func useWithin(n plan.Node, how use) use {
	swallows := false
	switch n := n.(type) {
	case *plan.Is:
		return expected
	case *plan.Loop:
		swallows = true
	case *plan.Compare:
		swallows = n.Bounds[0].Op == lang.OpIsDistinct
	case *plan.Call:
		switch n.Func.Form {
		case call.Exists:
			return expected
		case call.Coalesce:
			return expected | how
		}
		takesNull := func(p call.Param) bool { return p.TakesNull }
		swallows = n.Func.Form == call.If || slices.ContainsFunc(n.Func.Params, takesNull)
	}
	if swallows {
		return how | swallowed
	}
	return how
}
