package sqlgen

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

func (w *writer) in(n *plan.In, need answers) fragment {
	sought := w.term(n.Subject)
	if list, ok := n.List.(*plan.List); ok {
		return w.inItems(sought, w.terms(list.Items), n.SkipsNulls, need)
	}
	return w.search(w.listOf(n.List), sought, need)
}

// maxRanges is how many dates or years after in are each compared with the bare column.
const maxRanges = 31

// fitsInList reports whether a constant can stand in an IN, among that many items.
func (w *writer) fitsInList(sought, item term, count int) bool {
	if sought.coding != nil || item.isEnum() {
		return false
	}
	return !w.hasOwnForm(sought, item, false) || count > maxRanges && w.hasCalendarForm(sought, item) && !w.isWholeDay(sought, item)
}

// inItems is "equal to any of the items". Constants of one kind share an IN.
func (w *writer) inItems(sought term, items []term, skipsNulls bool, need answers) fragment {
	if kept, constants, ok := w.encodedItems(sought, items); ok {
		sought, items = kept, constants
	}
	type group struct {
		kind        lang.Kind
		isShortYear bool
		// An engine gives a list one type, and the side it is compared with too, so a mix would round some numbers.
		fractions, long, exact bool
	}
	var order []group
	groups := map[group][]term{}
	var tests []fragment
	for _, item := range items {
		switch {
		case skipsNulls && item.isNull():
		case item.constant && !item.isNull() && !sought.constant && w.fitsInList(sought, item, len(items)):
			kind := w.comparedAs(sought, item, false)
			v := w.comparable(item, kind)
			g := group{
				kind: kind, isShortYear: w.mayBeShortYear(sought, item), fractions: v.IsFloat(),
				long: v.IsFloat() && len(v.AppendDigits(nil)) > maxShortDigits, exact: sought.needsParsing() && exceedsDouble(v),
			}
			if groups[g] == nil {
				order = append(order, g)
			}
			groups[g] = append(groups[g], item)
		case skipsNulls && need == allAnswers:
			tests = append(tests, w.and(w.isNull(item, false), w.equal(sought, item, false, need)))
		default:
			tests = append(tests, w.equal(sought, item, false, need))
		}
	}
	constants := make([]fragment, len(order))
	for i, g := range order {
		constants[i] = w.equalToAny(sought, g.kind, groups[g], false, need)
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
	switch {
	case container.kinds == lang.List || container.kinds.Has(lang.List) && !part.kinds.Has(lang.TextLike) && !part.isNull():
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
	return w.or(w.isPresent(w.member(object, string(key.value.AppendText(nil, nil)), nil)), w.and(w.isMissing(object), w.unknown()))
}
