package plan

import (
	"errors"
	"reflect"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/core/govalue"
)

// Holder is embedded in rowsift.Filter. It lets the other packages of this
// module reach a filter's plan, while the filter's own API shows nothing of it.
type Holder struct {
	root atomic.Pointer[Node]
	// later, if set, makes the plan of a filter that has put that off or has released it.
	later func() Node
}

func (h *Holder) holder() *Holder { return h }

// Held is a filter.
type Held interface{ holder() *Holder }

// ErrNilFilter is the error for a filter that has no plan.
var ErrNilFilter = errors.New("a filter is nil; was the error from Compile ignored?")

// Of returns the plan of a filter, or nil for a nil filter and the zero filter.
func Of(f Held) Node {
	if reflect.ValueOf(f).IsNil() {
		return nil
	}
	h := f.holder()
	if root := h.root.Load(); root != nil {
		return *root
	}
	if h.later == nil {
		return nil
	}
	root := h.later()
	h.root.Store(&root)
	return root
}

// IsZero reports whether a filter that is not nil has never had a plan.
func IsZero(f Held) bool { return f.holder().later == nil && f.holder().root.Load() == nil }

// Release frees a filter's plan, if it can be made again. A plan and its syntax tree take more memory than all
// else of a rule in a set.
func Release(f Held) {
	if h := f.holder(); h.later != nil {
		h.root.Store(nil)
	}
}

// Hold returns the filter of a plan: plan.Hold[rowsift.Filter](root).
func Hold[F any, P interface {
	*F
	Held
}](root Node) P {
	f := P(new(F))
	f.holder().root.Store(&root)
	return f
}

// HoldLater tells a new filter how to make its plan, whenever it has none.
func HoldLater(f Held, later func() Node) { f.holder().later = later }

// Option is embedded in rowsift.Option, so that package protorow can make one too.
type Option struct {
	change func(*Env) error
	// first marks an option that says how Go values are read, which others depend on.
	first bool
}

func (o *Option) option() *Option { return o }

type option[O any] interface {
	*O
	option() *Option
}

// NewOption returns the option that makes a change: plan.NewOption[rowsift.Option](change).
func NewOption[O any, P option[O]](change func(*Env) error) (o O) {
	P(&o).option().change = change
	return o
}

// TypeOption returns the option that adds an exception to how Go values are read, or fails with err.
func TypeOption[O any, P option[O]](custom *govalue.Custom, err error) (o O) {
	*P(&o).option() = Option{first: true, change: func(env *Env) error {
		if err == nil {
			env.Types = env.Types.With(custom)
		}
		return err
	}}
	return o
}

// EnvOf applies options.
func EnvOf[O any, P option[O]](options []O) (env Env, err error) {
	for _, first := range [...]bool{true, false} {
		for i := range options {
			if o := P(&options[i]).option(); o.change != nil && o.first == first && err == nil {
				err = o.change(&env)
			}
		}
	}
	return env, err
}
