package sqlgen

import (
	"cmp"
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// list is what a loop ranges over: the elements of outer or, as for items[*].price, what collect makes of them.
type list struct {
	outer   term
	collect *plan.Loop
}

// collecting returns n if it collects the elements of a [*] step, else nil.
func collecting(n plan.Node) *plan.Loop {
	if loop, ok := n.(*plan.Loop); ok && loop.Kind == plan.Collect {
		return loop
	}
	return nil
}

func (w *writer) listOf(n plan.Node) list {
	if loop := collecting(n); loop != nil {
		return list{w.term(loop.List), loop}
	}
	return list{outer: w.term(n)}
}

// aggregate makes one value of what a loop's body gives for each element.
type aggregate struct {
	// loop has the elements in {0}, the variable in {1}, the body in {2} and the body's type in {3}.
	loop template
	// ofRows is for a relation. It has the table in {0} and the tests of a row in {1}.
	// Without a {2}, the body is one of those.
	ofRows template
	kind   lang.Kind
	// written is for a list that the condition spells out, whose loop is unrolled.
	written func(...fragment) fragment
}

// The subqueries of relations are the same in every dialect.
const (
	someOfRows  template = "EXISTS (SELECT 1 FROM {0} WHERE {1})"
	countOfRows template = "(SELECT COUNT(*) FROM {0} WHERE {1})"
)

func (w *writer) some() aggregate {
	anyOf := func(tests ...fragment) fragment { return w.isTrue(w.or(tests...), true) }
	return aggregate{w.loops.some, someOfRows, lang.Boolean, anyOf}
}

// total is the aggregate SUM, for which added stands in a list that the condition spells out.
func (w *writer) total(added func(...fragment) fragment) aggregate {
	return aggregate{w.loops.sum, cmp.Or(w.loops.sumOfRows, aggregateOfRows("SUM")), lang.Number, added}
}

func aggregateOfRows(function string) template {
	return template("(SELECT " + function + "({2}) FROM {0} WHERE {1})")
}

func (w *writer) over(l list, f aggregate, body func(element term) fragment) fragment {
	if l.collect == nil {
		return w.overElements(l.outer, f, body)
	}
	return w.overElements(l.outer, f, func(element term) fragment {
		w.variables[l.collect.Variable] = element
		if inner := l.collect.Body; collecting(inner) != nil {
			return w.over(w.listOf(inner), f, body)
		}
		return body(w.term(l.collect.Body))
	})
}

func (w *writer) overElements(t term, f aggregate, body func(element term) fragment) fragment {
	if items, written := w.itemsOf(t); written {
		var results []fragment
		for _, item := range items {
			if w.spend(nodeCost) {
				results = append(results, body(item))
			}
		}
		return f.written(results...)
	}
	defer w.pointAt(t.node)()
	if t.rows != nil {
		return w.overRows(t, f, body)
	}
	document, nest := w.open(t)
	elements := nest.elements
	if t.kinds == lang.Object || t.kinds.Has(lang.Object) && nest.values != "" {
		elements = nest.values
	}
	source, variable := w.fill(elements, document), w.variable()
	element := w.inside(variable, nest, t.element(t.node.Info().Type.Elements()))
	element.node = t.node
	return w.fill(f.loop, source, variable, body(element), atom(w.typeOf(f.kind))).having(floating)
}

// itemsOf returns the elements of a list that does not come from the row.
func (w *writer) itemsOf(t term) (items []term, written bool) {
	switch {
	case t.items != nil:
		for _, item := range t.items {
			item.origin = t.origin
			items = append(items, item)
		}
	case !t.constant:
		return nil, false
	case t.kinds == lang.List:
		for v := range t.value.Elements() {
			items = append(items, constantTerm(t.node, t.origin, v))
		}
	case !t.isNull():
		w.unsupported("a constant that is looped over must be a list", "")
	}
	return items, true
}

// lambda returns the list of any, all or count, and their condition on an element.
func (w *writer) lambda(n *plan.Loop) (list, func(term) fragment) {
	if n.Source.Strict { // Not of such a rule would otherwise let a row without the list through.
		w.unsupported("under WithStrict a missing list is an error, which SQL would pass over",
			"use Split, which leaves this part to Go")
	}
	return w.listOf(n.List), func(element term) fragment {
		w.variables[n.Variable] = element
		return w.condition(n.Body, onlyTruth)
	}
}

func (w *writer) quantifier(n *plan.Loop) fragment {
	l, holds := w.lambda(n)
	return w.quantified(n.Kind, l, holds)
}

func (w *writer) quantified(kind plan.LoopKind, l list, holds func(element term) fragment) fragment {
	if kind == plan.Any {
		return w.over(l, w.some(), holds)
	}
	fails := func(element term) fragment { return w.isTrue(holds(element), false) }
	return w.and(w.not(w.isMissing(l.outer)), w.not(w.over(l, w.some(), fails)))
}

func (w *writer) count(n *plan.Loop) term {
	l, holds := w.lambda(n)
	if l.outer.rows != nil && l.collect == nil {
		return termOf(lang.Number, w.overRows(l.outer, aggregate{ofRows: countOfRows}, holds).having(whole))
	}
	ones := func(element term) fragment { return w.fill("CASE WHEN {0} THEN 1 ELSE 0 END", holds(element)) }
	added := func(counts ...fragment) fragment {
		return w.chain(lang.PrecSum, "+", append(counts, integer(0))...)
	}
	total := w.over(l, w.total(added), ones)
	return termOf(lang.Number, w.call("COALESCE", total, integer(0)).having(whole|floating))
}

func (w *writer) sum(n *plan.Call) term {
	added := func(numbers ...fragment) fragment {
		total := w.cast(integer(0), w.types.integer).having(whole | wide)
		for _, n := range numbers {
			orZero := w.call("COALESCE", n, integer(0)).having(n.number)
			total = w.decimally(lang.OpAdd, operand{fragment: total}, operand{fragment: orZero})
		}
		first := w.firstOf(lang.Number, numbers)
		return w.fill("CASE WHEN {0} IS NOT NULL THEN {1} END", first, total).having(total.number)
	}
	total := w.over(w.listOf(n.Args[0]), w.total(added), func(element term) fragment {
		return w.operand(element, lang.Number)
	})
	return termOf(lang.Number, total.having(total.number|wide))
}

// extreme writes min or max. Of texts they are refused, as the order of two texts is.
func (w *writer) extreme(n *plan.Call, isGreatest bool) term {
	f, function := aggregate{loop: w.loops.min, ofRows: aggregateOfRows("MIN")}, w.loops.least
	if isGreatest {
		f, function = aggregate{loop: w.loops.max, ofRows: aggregateOfRows("MAX")}, w.loops.greatest
	}
	l := w.listOf(n.Args[0])
	kinds := lang.Number | lang.Time
	if known := n.Args[0].Info().Type.Elements().Possible(); known.Only(kinds) {
		kinds = known
	}
	return term{kinds: kinds, write: func(u use) fragment {
		u.kind = likeliestKind(u.kind & kinds)
		picked := func(values ...fragment) fragment {
			if len(values) < 2 {
				return w.firstOf(u.kind, values)
			}
			filled := slices.Clone(values)
			for i := 0; i < len(values) && w.loops.nullIsLeast && w.spend(len(values)); i++ {
				filled[i] = w.firstOf(u.kind, slices.Concat(values[i:], values[:i]))
			}
			return w.call(function, filled...).having(commonForm(values))
		}
		f.kind, f.written = u.kind, picked
		return w.over(l, f, func(element term) fragment {
			if element.isEnum() {
				return w.unsupportedEnum()
			}
			return w.write(element, u)
		})
	}}
}

// firstOf writes the first value that is not null.
func (w *writer) firstOf(kind lang.Kind, values []fragment) fragment {
	switch len(values) {
	case 0:
		return w.null(kind)
	case 1:
		return values[0]
	}
	return w.call("COALESCE", values...).having(commonForm(values))
}

// commonForm returns what is known of a number that is one of the values.
func commonForm(values []fragment) numberForm {
	form := whole | wide
	var anyFloating numberForm
	for _, v := range values {
		form, anyFloating = form&v.number, anyFloating|v.number&floating
	}
	return form | anyFloating
}
