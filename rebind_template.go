package rowsift

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
)

// A template is what the filters have in common that differ from one only in the values of some parameters.
//
// A new value may be a mistake, which only the checker can tell. But in most places the
// checker sees no more of a value than its profile: that it is a number, say, or a text that
// reads as a date. So the template remembers the profiles that the checker has accepted.
type template struct {
	// types say how to read the value of each parameter.
	types []*govalue.Types
	// open is the filter with those parameters left open. It is nil if every value must be checked.
	open     *Filter
	profiler func([]value.Profile, []call.Binding) ([]value.Profile, bool)
	verdicts atomic.Pointer[[]*verdict]
}

// A verdict says that the checker accepts the values that have certain profiles.
type verdict struct {
	open     *Filter
	profiles []value.Profile
	// rows says, for each Go type of row that has been met, whether the verdict holds there too.
	rows sync.Map
}

// maxVerdicts is more than the sorts of value that one program hands over, and keeps their search short.
const maxVerdicts = 32

func (t *template) leaveOpen(open plan.Node) {
	if parts, ok := check.SeenByProfile(open); ok {
		t.open, t.profiler = newFilter(open), eval.Profiler(parts)
	}
}

// profiles appends those of the bindings, and reports whether they are all that the checker would see.
func (t *template) profiles(dst []value.Profile, bindings []call.Binding) ([]value.Profile, bool) {
	if t.open == nil {
		return nil, false
	}
	return t.profiler(dst, bindings)
}

func (t *template) verdictOn(profiles []value.Profile) *verdict {
	if verdicts := t.verdicts.Load(); verdicts != nil {
		for _, v := range *verdicts {
			if slices.Equal(v.profiles, profiles) {
				return v
			}
		}
	}
	return nil
}

// accept records a verdict. One that a race loses is only found again.
func (t *template) accept(profiles []value.Profile) *verdict {
	verdicts := []*verdict{{open: t.open, profiles: slices.Clone(profiles)}}
	if earlier := t.verdicts.Load(); earlier != nil {
		verdicts = append(verdicts, (*earlier)[:min(len(*earlier), maxVerdicts-1)]...)
	}
	t.verdicts.Store(&verdicts)
	return verdicts[0]
}

// holdsFor reports whether the values are sound for the Go type of a row. f is a filter that has such values.
func (v *verdict) holdsFor(row any, f *Filter) bool {
	rowType := reflect.TypeOf(row)
	if holds, met := v.rows.Load(rowType); met {
		return holds.(bool)
	}
	open, err := v.open.goProgram().PlanFor(row)
	holds := err == nil
	if holds {
		_, holds = check.SeenByProfile(open)
		_, err = f.goProgram().PlanFor(row)
	}
	v.rows.Store(rowType, holds && err == nil)
	return holds && err == nil
}
