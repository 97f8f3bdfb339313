package sqlgen

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// try is its argument, since the SQL of an invalid value is null. That holds
// only as far as null, like invalid, passes through everything around it.
func (w *writer) try(n *plan.Call) term {
	var obstacle plan.Node
	plan.Walk(n.Args[0], func(part plan.Node) bool {
		if obstacle == nil && !w.constant[part] && stopsNulls(part) {
			obstacle = part
		}
		return obstacle == nil
	})
	if obstacle != nil {
		return standIn(w.unsupported("it cannot catch what is invalid in "+w.quoted(obstacle),
			"put try() right around the value that may be invalid"))
	}
	outer := w.trying
	w.trying = true
	defer func() { w.trying = outer }()
	return w.term(n.Args[0])
}

func stopsNulls(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Compare:
		return len(n.Bounds) > 1 || !n.Bounds[0].Op.IsOrdering()
	case *plan.Call:
		return functions[n.Func].stopsNulls
	case *plan.Loop, *plan.List:
		return true
	}
	return plan.IsCondition(n)
}

func (w *writer) coalesce(n *plan.Call) term {
	args := slices.DeleteFunc(w.terms(n.Args), term.isNull)
	if i := slices.IndexFunc(args, func(t term) bool { return t.constant }); i >= 0 {
		args = args[:i+1]
	}
	switch len(args) {
	case 0:
		return constantTerm(w.at, value.FromRow, value.Value{})
	case 1:
		return args[0]
	}
	first := w.oneOf(args, w.firstOf)
	first.fallbacks = args
	return first
}

// ifElse writes if(condition, a, b).
func (w *writer) ifElse(n *plan.Call) term {
	condition, branches := w.truthOf(w.term(n.Args[0])), w.terms(n.Args[1:])
	return w.oneOf(branches, func(_ lang.Kind, values []fragment) fragment {
		choice := w.fill("CASE WHEN {0} THEN {1} ELSE {2} END", condition, values[0], values[1])
		if values[1].isChoice { // A chain is one CASE, since T-SQL nests only ten.
			rest := atom(strings.TrimPrefix(values[1].text, "CASE "))
			choice = atom(w.fill("CASE WHEN {0} THEN {1} {2}", condition, values[0], rest).text)
		}
		choice.isChoice = true
		return choice.having(commonForm(values))
	})
}

// oneOf returns the term that in each row is one of the arguments, as pick chooses.
func (w *writer) oneOf(args []term, pick func(lang.Kind, []fragment) fragment) term {
	kinds := lang.AnyKind
	for _, arg := range args {
		possible := arg.kinds
		if arg.isNull() {
			continue
		}
		if arg.constant && possible == lang.Text { // as a parameter from the command line is
			possible |= arg.value.QuantityOrText(w.env.Zone).Kind()
		}
		kinds &= possible
	}
	switch {
	case slices.ContainsFunc(args, term.isEnum):
		return standIn(w.unsupportedEnum())
	case !kinds.Has(lang.Scalar):
		return standIn(w.unsupported("its values must be of one kind, and not lists or objects", ""))
	case slices.ContainsFunc(args, func(t term) bool { return t.document != nil }):
		return w.oneOfJSON(args, kinds, pick)
	}
	return term{kinds: kinds & lang.Scalar, write: func(u use) fragment {
		hasConstant := slices.ContainsFunc(args, func(t term) bool { return t.constant })
		if u.kind == lang.AnyKind && (hasConstant || !kinds.Has(lang.Text)) {
			u.kind = likeliestKind(kinds)
		}
		values := make([]fragment, len(args))
		for i, arg := range args {
			if arg.constant && u.kind == lang.Number {
				values[i] = w.operand(arg, u.kind)
			} else {
				values[i] = w.write(arg, u)
			}
		}
		return pick(u.kind, values)
	}}
}

// scalarText is the nesting of a JSON value of which only the text is left.
var scalarText = &nesting{scalar: "{0}", nonNull: "{0}"}

// oneOfJSON chooses before it reads, since a text such as NA is present and yet reads as null.
func (w *writer) oneOfJSON(args []term, kinds lang.Kind, pick func(lang.Kind, []fragment) fragment) term {
	texts := make([]fragment, len(args))
	for i, arg := range args {
		if arg.document != nil {
			arg.kinds = lang.Text
		}
		texts[i] = w.as(w.castToText(arg), lang.Text)
	}
	if kinds.Has(lang.Text) {
		return termOf(lang.Text, pick(lang.Text, texts))
	}
	return w.inside(pick(lang.Text, texts), scalarText, facts{declared: lang.TypeOf(kinds)})
}
