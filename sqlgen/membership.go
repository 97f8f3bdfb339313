package sqlgen

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (w *writer) in(n *plan.In, need answers) fragment {
	sought := w.term(n.Subject)
	if list, ok := n.List.(*plan.List); ok {
		return w.inItems(sought, w.terms(list.Items), n.SkipsNulls, need)
	}
	return w.search(w.listOf(n.List), sought, need)
}

// likeness is what constants must have in common to share one test, and one IN.
type likeness struct {
	origin    value.Origin
	kind      lang.Kind
	class     value.Class
	unit      string
	respelled value.Respelled
	// mayBeTime, mayBeCode and isMonth tell apart the texts that [writer.equalsTexts] writes in ways of their own.
	mayBeTime, mayBeCode, isMonth bool
	// An engine gives a list one type, and the side it is compared with too, so a mix would round some numbers.
	fractions, long, exact bool
	isShortYear            bool
}

func (w *writer) likenessOf(sought, item term) likeness {
	v, test := w.against(sought, item), w.equality(sought, item)
	l := likeness{origin: item.origin, kind: v.Kind(), class: test.Class, unit: test.Unit, respelled: test.Respelled}
	switch {
	case v.Kind() != lang.Text:
		v = w.comparable(v, v.Kind())
		l.fractions, l.exact = v.IsFloat(), sought.needsParsing() && exceedsDouble(v)
		l.long, l.isShortYear = l.fractions && len(v.AppendDigits(nil)) > maxShortDigits, w.mayBeShortYear(sought, item)
	case test.Respelled == value.Anywhere:
		_, l.mayBeTime = w.timeOf(item)
		l.mayBeCode, l.isMonth = mayBeCode(v.Text()), value.IsMonth(v.Text())
	case sought.kinds == lang.Text && !sought.cell: // Only their characters count.
		l = likeness{origin: item.origin, kind: lang.Text}
	}
	return l
}

// inItems is "equal to any of the items".
func (w *writer) inItems(sought term, items []term, skipsNulls bool, need answers) fragment {
	if kept, constants, ok := w.encodedItems(sought, items); ok {
		sought, items = kept, constants
	}
	var order []likeness
	groups := map[likeness][]term{}
	var tests []fragment
	for _, item := range items {
		switch {
		case skipsNulls && item.isNull():
		case item.constant && !item.isNull() && !item.isEnum() && !sought.constant && sought.coding == nil:
			l := w.likenessOf(sought, item)
			if groups[l] == nil {
				order = append(order, l)
			}
			groups[l] = append(groups[l], item)
		case skipsNulls && need == allAnswers:
			tests = append(tests, w.and(w.isNull(item, false), w.equal(sought, item, false, need)))
		default:
			tests = append(tests, w.equal(sought, item, false, need))
		}
	}
	constants := make([]fragment, len(order))
	for i, l := range order {
		constants[i] = w.equalsConstants(sought, groups[l], false, need)
	}
	return w.or(slices.Concat(constants, tests)...)
}

// search is "some element is equal to sought", which is unknown for a null list.
func (w *writer) search(l list, sought term, need answers) fragment {
	switch items, written := w.itemsOf(l.outer); {
	case l.outer.isNull():
		return w.unknown()
	case written && l.collect == nil:
		return w.inItems(sought, items, true, need)
	case l.collect == nil:
		l.outer.kinds = lang.List // an object is not searched
	}
	found := w.over(l, w.some(), func(element term) fragment { return w.equal(element, sought, false, onlyTruth) })
	if need == onlyTruth {
		return found
	}
	undecided := w.isMissing(l.outer)
	if !sought.constant || sought.kinds != lang.Text {
		undecided = w.or(undecided, w.over(l, w.some(), func(element term) fragment {
			return w.and(w.isNull(element, false), w.isTrue(w.equal(element, sought, true, allAnswers), false))
		}))
	}
	return w.or(found, w.and(undecided, w.unknown()))
}

func (w *writer) contains(container, part term, need answers) fragment {
	substring := func() fragment { return w.matches(lang.OpContains, []term{container, part}) }
	isNoSubstring := !part.kinds.Has(lang.TextLike) && !part.isNull()
	switch {
	case container.kinds == lang.List || container.kinds.Has(lang.List) && isNoSubstring:
		return w.search(list{outer: container}, part, need)
	case container.kinds == lang.Object && container.row == nil:
		return w.hasKey(container, part)
	case container.document == nil || !container.kinds.Has(lang.List|lang.Object):
		return substring()
	}
	// JSON says in each row what it is.
	document, nest := w.open(container)
	container.kinds = lang.List
	asList := w.search(list{outer: container}, part, need)
	container.kinds = lang.Text
	if !part.constant && !part.kinds.Has(lang.Text) {
		return asList
	}
	if !part.constant {
		return w.fill("CASE WHEN {0} THEN {1} ELSE {2} END", w.fill(nest.isList, document), asList, substring())
	}
	return w.fill("CASE WHEN {0} THEN {1} WHEN {2} THEN {3} ELSE {4} END",
		w.fill(nest.isList, document), asList, w.fill(nest.isObject, document), w.hasKey(container, part), substring())
}

func (w *writer) hasKey(object, key term) fragment {
	switch {
	case key.isNull():
		return w.unknown()
	case !key.constant || object.constant:
		return w.unsupported("the key must be a constant, and the object a field", "write key in keys(object)")
	}
	return w.or(w.isPresent(w.member(object, string(key.value.AppendText(nil, nil)), nil)),
		w.and(w.isMissing(object), w.unknown()))
}
