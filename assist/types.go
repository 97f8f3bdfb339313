package assist

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// known is what a schema says. It finds types in trees that the checker would refuse.
type known struct{ plan.Env }

// typeOf returns the type of e, or nil if nothing is known of it.
func (k known) typeOf(e lang.Expr, in scope) *lang.Type {
	if path := in.path(e); path != nil {
		return k.Row.At(path)
	}
	switch e := lang.Unparen(e).(type) {
	case *lang.Literal:
		return lang.TypeOf(e.Value.Kind())
	case *lang.Param:
		return k.Declared[e.Name]
	case *lang.Sequence:
		return lang.TypeOf(lang.List)
	case *lang.Call:
		if fn := k.function(e.Name); fn != nil {
			return lang.TypeOf(fn.Result)
		}
	case *lang.Operation:
		if e.Op.IsArithmetic() {
			return lang.TypeOf(e.Op.Operator().Suits)
		}
		return lang.TypeOf(lang.Boolean)
	}
	return nil
}

func (k known) function(name string) *call.Func {
	return cmp.Or(k.Funcs[strings.ToLower(name)], funcs.Lookup(name))
}

// functions lists the caller's functions, and then the built-in ones that they do not hide.
func (k known) functions() (all []*call.Func) {
	for _, name := range slices.Sorted(maps.Keys(k.Funcs)) {
		all = append(all, k.Funcs[name])
	}
	for fn := range funcs.All() {
		if k.Funcs[fn.Name] == nil {
			all = append(all, fn)
		}
	}
	return all
}

// kindsOf returns the kinds that a value is meant to have: any, if only nulls are known.
func kindsOf(t *lang.Type) lang.Kind { return cmp.Or(t.Meant(), lang.AnyKind) }

// typeName names a type in a few words: "number", "list of text". It is "" if nothing is known.
func typeName(t *lang.Type) string {
	switch kinds := kindsOf(t); {
	case kinds == lang.AnyKind:
		return ""
	case kinds == lang.List && kindsOf(t.Element) != lang.AnyKind:
		return "list of " + kindsOf(t.Element).String()
	default:
		return kinds.String()
	}
}

// typeDoc returns a type's description, and the values that it allows.
func typeDoc(t *lang.Type) string {
	const maxListed = 20
	if t == nil {
		return ""
	}
	var values []string
	for _, v := range t.Enum[:min(len(t.Enum), maxListed)] {
		values = append(values, words.Excerpt(v.String()))
	}
	switch {
	case len(values) == 0:
		return t.Doc
	case len(t.Enum) > maxListed:
		values = append(values, "…")
	}
	return strings.TrimSpace(t.Doc + "\n\nOne of " + strings.Join(values, ", ") + ".")
}
