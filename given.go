package rowsift

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Given returns what is left of the filter once some of the row's fields are known.
// With the user known, user.role = 'admin' or owner = user.id becomes owner = 7.
//
// The result gives the answer that f gives for a row with those fields put in, and never reads them from
// the row. Only a text such as '2 of 3' against a known number is invalid, as it is against a parameter.
// It matches and goes to SQL like any filter, and its text compiles to a filter with the same answers.
// The values are copied. The clock and the caller's functions are not called yet.
func (f *Filter) Given(known map[string]any) (*Filter, error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	root, err := plan.MapRoots(plan.Of(f), func(root plan.Node) (plan.Node, error) {
		if plan.Contains(root, func(n plan.Node) bool { _, isRow := n.(*plan.Row); return isRow }) {
			return nil, errors.New("a lone * reads every field from the row, so none can be given")
		}
		source := &plan.Source{Tree: plan.Tree(root), Env: root.Info().Source.Env}
		source.Whole = cmp.Or(source.Whole, source.Tree)
		values, err := knownValues(known, &source.Env)
		if err != nil {
			return nil, err
		}
		if err := check.KnownFields(root, source.Types.Of(known)); err != nil {
			return nil, err
		}
		isMasked := func(field plan.FieldUse) bool { return source.Types.Masks(known, field.Path) }
		source.Masked = source.Masked || govalue.MayMask() && slices.ContainsFunc(plan.Fields(root), isMasked)
		maps.Copy(values, source.Known)
		source.Known = values
		return folded(plan.Substitute(root, source)), nil
	})
	if err != nil {
		return nil, err
	}
	return newFilter(root), nil
}

// folded takes the settled parts out of a plan that is still being built, and out of the syntax of its source.
func folded(root plan.Node) plan.Node {
	root = plan.Fold(root, eval.Constant)
	source := root.Info().Source
	tree := *source.Tree
	tree.Root, source.Tree = root.Info().Expr, &tree
	return root
}

// knownValues copies what the whole condition uses of the known fields, and may see of them.
func knownValues(known map[string]any, env *plan.Env) (map[string]value.Value, error) {
	used, values := usedPaths{}, map[string]value.Value{}
	used.addAll(env.Whole.Root)
	var schema *lang.Type
	if env.Restricted {
		schema = cmp.Or(env.Schema, env.Row)
	}
	for name, x := range known {
		v := env.Types.Of(x)
		if object, _, isPath := strings.Cut(name, "."); isPath && used.has(object) && !used.has(name) {
			return nil, fmt.Errorf("the known field %s is a path, and would be read from the row; "+
				"give %s as a map or a struct", lang.QuoteName(name), lang.QuoteName(object))
		}
		if !used.has(name) && !v.IsNull() && !v.Kind().Has(lang.Scalar) {
			continue
		}
		values[name] = visible(used[name].copyOf(v), schema.At(lang.Path{{Name: name}}))
		if invalid := values[name].Invalid(); invalid != nil {
			return nil, errors.New(invalid.Sentence("the known field "+lang.QuoteName(name), true))
		}
	}
	return values, nil
}

// visible returns a copied value without the fields that its type hides. No
// answer depends on those, and the filter's text would otherwise show them.
func visible(v value.Value, t *lang.Type) value.Value {
	switch {
	case t == nil || v.CountsAsNull():
	case v.Kind() == lang.List:
		var elements []value.Value
		for element := range v.Elements() {
			elements = append(elements, visible(element, t.Element))
		}
		return value.List(elements)
	case v.Kind() == lang.Object:
		members := map[string]value.Value{}
		for name, member := range v.Members() {
			if !t.Closed || t.Find(name) != nil {
				members[name] = visible(member, t.At(lang.Path{{Name: name}}))
			}
		}
		return govalue.ObjectLike(v, members)
	}
	return v
}

// usedPaths is a tree of the field names that a condition steps through. A nil one stands for the whole value.
type usedPaths map[string]usedPaths

func (used usedPaths) has(name string) bool {
	_, found := used[name]
	return found
}

func (used usedPaths) addAll(e lang.Expr) {
	var names []string
	start := e
	for member, ok := e.(*lang.Member); ok; member, ok = start.(*lang.Member) {
		names, start = append(names, member.Name), member.X
	}
	root, ok := start.(*lang.Name)
	if !ok {
		for _, child := range lang.Children(start) {
			used.addAll(child)
		}
		return
	}
	names = append(names, root.Name)
	for i := len(names) - 1; i > 0 && used != nil; i-- {
		if !used.has(names[i]) {
			used[names[i]] = usedPaths{}
		}
		used = used[names[i]]
	}
	if used != nil {
		used[names[0]] = nil
	}
}

// copyOf copies only the used parts of v, so that the rest may be large, cyclic or no data at all.
func (used usedPaths) copyOf(v value.Value) value.Value {
	if used == nil || v.Kind() != lang.Object {
		return govalue.Clone(v)
	}
	members := map[string]value.Value{}
	for name, inner := range used {
		member, found := v.Field(name)
		member = inner.copyOf(member)
		if member.Kind() == lang.InvalidKind {
			return member
		}
		if found {
			members[name] = member
		}
	}
	return govalue.ObjectLike(v, members)
}
