package rowsift

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Rebind returns the filter with new values for some of its parameters. It is
// cheap enough to call for every request.
//
// A name that was given no value before is an error, so that a slip cannot leave an
// old value in force. So is a name that two joined filters hold, so that a value
// meant for one cannot move the other: rebind that filter, and join them again.
func (f *Filter) Rebind(params map[string]any) (*Filter, error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	base, bindings := f, make([]call.Binding, 0, len(params))
	for name := range params {
		bindings = append(bindings, call.Binding{Name: strings.TrimPrefix(name, "$")})
	}
	if f.rebound != nil {
		base, bindings = f.rebound.base, append(bindings, f.rebound.bindings...)
	}
	slices.SortStableFunc(bindings, func(a, b call.Binding) int { return strings.Compare(a.Name, b.Name) })
	bindings = slices.CompactFunc(bindings, func(a, b call.Binding) bool { return a.Name == b.Name })
	t, err := base.template(bindings)
	if err != nil {
		return nil, err
	}
	masked := f.rebound != nil && f.rebound.masked
	for name, x := range params {
		name = strings.TrimPrefix(name, "$")
		i, _ := slices.BinarySearchFunc(bindings, name, func(b call.Binding, name string) int {
			return strings.Compare(b.Name, name)
		})
		if bindings[i].Value, err = paramValue(t.types[i], name, x); err != nil {
			return nil, err
		}
		masked = masked || govalue.MayMask() && t.types[i].Masks(x, nil)
	}
	r := &rebound{base: base, bindings: bindings, masked: masked}
	r.filter.rebound = r
	plan.HoldLater(&r.filter, r.plan)
	var buffer [8]value.Profile
	profiles, described := t.profiles(buffer[:0], bindings)
	if described = described && !masked; described {
		if r.verdict = t.verdictOn(profiles); r.verdict != nil {
			return &r.filter, nil
		}
	}
	r.plan() // The checker has not seen such values yet.
	if r.err != nil {
		return nil, r.err
	}
	if described {
		r.verdict = t.accept(profiles)
	}
	return &r.filter, nil
}

// template returns the template for the names of the bindings, which are sorted.
func (f *Filter) template(bindings []call.Binding) (*template, error) {
	if f.templates.Load() == nil {
		f.templates.CompareAndSwap(nil, new(sync.Map))
	}
	key := ""
	for _, b := range bindings {
		key += b.Name + "$"
	}
	if known, ok := f.templates.Load().Load(key); ok {
		return known.(*template), nil
	}
	t, roots := new(template), plan.Roots(plan.Of(f))
	for _, b := range bindings {
		source, err := holderOf(b.Name, roots)
		if err != nil {
			return nil, err
		}
		t.types = append(t.types, source.Types)
	}
	// What Given took out may depend on the values.
	if !slices.ContainsFunc(roots, func(root plan.Node) bool { return root.Info().Source.Whole != nil }) {
		open, err := rebindPlan(plan.Of(f), bindings, func(env *plan.Env, b call.Binding) {
			delete(env.Params, b.Name)
			env.Declared[b.Name] = nil
		})
		if err == nil {
			t.leaveOpen(open)
		}
	}
	f.templates.Load().Store(key, t)
	return t, nil
}

// holderOf returns the one source that has a parameter of this name.
func holderOf(name string, roots []plan.Node) (holder *plan.Source, _ error) {
	var names []string
	for _, root := range roots {
		source := root.Info().Source
		names = slices.AppendSeq(names, maps.Keys(source.Params))
		if _, holds := source.Params[name]; holds && holder != nil {
			return nil, fmt.Errorf("more than one of the joined filters has a parameter $%s; "+
				"rebind the one that is meant, and join them again", name)
		} else if holds {
			holder = source
		}
	}
	if holder != nil {
		return holder, nil
	}
	slices.Sort(names)
	if nearest := words.Nearest(name, names); nearest != "" {
		return nil, fmt.Errorf("the filter has no parameter $%s; did you mean $%s?", name, nearest)
	}
	return nil, fmt.Errorf("the filter has no parameter $%s", name)
}

// rebindPlan checks again the conditions that hold one of the names, after bind has changed their Env for each.
func rebindPlan(n plan.Node, bindings []call.Binding, bind func(*plan.Env, call.Binding)) (plan.Node, error) {
	return plan.MapRoots(n, func(root plan.Node) (plan.Node, error) {
		old := root.Info().Source
		env, changed := old.Env, false
		env.Params, env.Declared = maps.Clone(old.Params), map[string]*lang.Type{}
		for _, b := range bindings {
			if _, holds := old.Params[b.Name]; holds {
				bind(&env, b)
				changed = true
			}
		}
		if !changed {
			return root, nil
		}
		return recheck(cmp.Or(env.Whole, plan.Tree(root)), env)
	})
}

// recheck takes a condition through all that it has been through: its schema,
// which a new index in obj[$key] must still obey, any known fields, and then its struct.
func recheck(tree *lang.Tree, env plan.Env) (plan.Node, error) {
	var row *lang.Type
	// A struct need not have the fields of the parts that Given takes out.
	if env.Schema != nil || env.Whole != nil && !env.Restricted {
		row, env.Row, env.Schema = env.Row, env.Schema, nil
	}
	root, err := check.Condition(tree, env)
	if err == nil && env.Whole != nil {
		root = folded(root)
	}
	if err != nil {
		return nil, err
	}
	return check.ForRows(root, row)
}

// rebound is a filter that Rebind made. Its first rows are tested by the template,
// which is a little slower but ready. Only a filter that lives on is checked and compiled.
type rebound struct {
	filter   Filter
	base     *Filter
	bindings []call.Binding
	// masked says that one of the values must not be printed.
	masked bool
	// verdict is set if the template can stand in for the filter.
	verdict *verdict
	rows    atomic.Int32

	once sync.Once
	root plan.Node
	err  error
}

// maxTemplateRows is about where compiling has paid for itself.
const maxTemplateRows = 64

func (r *rebound) plan() plan.Node {
	r.once.Do(func() {
		r.root, r.err = rebindPlan(plan.Of(r.base), r.bindings, func(env *plan.Env, b call.Binding) {
			env.Params[b.Name], env.Masked = b.Value, env.Masked || r.masked
		})
		if r.err != nil {
			r.root = failingPlan("rebind", r.err)
		}
	})
	return r.root
}

func (r *rebound) isYoung() bool { return r.verdict != nil && r.rows.Load() < maxTemplateRows }

// tryTemplate tests a row by the template, and reports whether that is the filter's answer.
func (r *rebound) tryTemplate(row any, in call.Inputs) (_ Truth, ok bool, _ error) {
	if !r.isYoung() {
		return Invalid, false, nil
	}
	r.rows.Add(1)
	switch row.(type) {
	case map[string]any, json.RawMessage:
	default:
		if !r.verdict.holdsFor(row, &r.filter) {
			return Invalid, false, nil
		}
	}
	in.Params = r.bindings
	truth, err := r.verdict.open.testWith(row, in)
	// The filter itself words an invalid value, and may do within the budget what the template could not.
	invalid, isInvalid := errors.AsType[*InvalidError](err)
	return truth, !isInvalid || invalid.Code == lang.CodeFunctionFailed, err
}
