package sqlgen

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A GIN index of PostgreSQL's serves only tests of the form "this column contains that value".
// Many conditions mean just that: 'new' in tags, meta.plan = 'pro', items[*].sku in ('pen', 'ink').

// sought is a test that some value inside a column equals one of some constants.
type sought struct {
	column term
	// steps lead from the column to the value, and facts are the value's.
	steps lang.Path
	facts
	constants []term
}

// maxContained bounds the alternatives of one test of a JSON column, since each is looked up by itself.
const maxContained = 100

// containment writes n as a test that an index can serve. It is true in just the rows in which n is.
func (w *writer) containment(n plan.Node) (_ fragment, looped, ok bool) {
	if w.indexes.containsAll == "" {
		return fragment{}, false, false
	}
	s, ok := w.soughtBy(n, map[*plan.Variable]sought{})
	if !ok || s.steps == nil {
		return fragment{}, false, false
	}
	items := make([]string, len(s.constants))
	for i, constant := range s.constants {
		if items[i], ok = w.containedItem(s, constant); !ok {
			return fragment{}, false, false
		}
	}
	column := s.column.write(asStored)
	switch {
	case !s.column.isIndexable && len(items) == 1:
		return w.fill(w.indexes.containsAll, column, w.text("{"+items[0]+"}")), true, true
	case !s.column.isIndexable:
		return w.fill(w.indexes.containsAny, column, w.text("{"+strings.Join(items, ",")+"}")), true, true
	case len(items) > maxContained:
		return fragment{}, false, false
	}
	tests := make([]fragment, len(items))
	for i, document := range items {
		for _, step := range slices.Backward(s.steps) {
			if step.Kind == lang.EachStep {
				document, looped = "["+document+"]", true
			} else {
				document = "{" + quoteJSON(step.Name) + ":" + document + "}"
			}
		}
		tests[i] = w.fill(w.indexes.containsAll, column, w.text(document))
	}
	return w.or(tests...), looped, true
}

// soughtBy returns what n looks for, if it is such a test. The elements are those of the loops around n.
func (w *writer) soughtBy(n plan.Node, elements map[*plan.Variable]sought) (s sought, ok bool) {
	var constants []plan.Node
	switch n := n.(type) {
	case *plan.Compare:
		s, ok = w.reachedBy(n.Subject, elements)
		ok, constants = ok && n.Bounds[0].Op == lang.OpEqual, []plan.Node{n.Bounds[0].Operand}
	case *plan.In:
		s, ok = w.reachedBy(n.Subject, elements)
		if constants = []plan.Node{n.List}; !w.constant[n.List] {
			constants = plan.Children(n.List)
		}
	case *plan.Search:
		s, ok = w.elementsOf(n.List, elements, true)
		constants = []plan.Node{n.Subject}
	case *plan.Match:
		s, ok = w.elementsOf(n.Subject, elements, false)
		ok, constants = ok && n.Op == lang.OpContains, []plan.Node{n.Pattern}
	case *plan.Loop:
		isPlainAny := n.Kind == plan.Any && !n.Source.Strict
		if elements[n.Variable], ok = w.elementsOf(n.List, elements, false); ok && isPlainAny {
			// The body must be about this loop's element, and no other's.
			return w.soughtBy(n.Body, map[*plan.Variable]sought{n.Variable: elements[n.Variable]})
		}
		return s, false
	}
	if !ok || slices.ContainsFunc(constants, func(n plan.Node) bool { return !w.constant[n] }) {
		return s, false
	}
	s.constants = w.terms(constants)
	if in, isIn := n.(*plan.In); isIn && w.constant[in.List] {
		s.constants, _ = w.itemsOf(s.constants[0])
	}
	return s, len(s.constants) > 0
}

// reachedBy returns the place that n reads, if that is in an array column or a jsonb column.
func (w *writer) reachedBy(n plan.Node, elements map[*plan.Variable]sought) (s sought, ok bool) {
	if variable, isVariable := n.(*plan.Var); isVariable && len(elements) > 0 {
		s, ok = elements[variable.Variable]
		return s, ok
	}
	defer w.pointAt(n)()
	if t, isField := w.field(n); isField {
		holdsList := t.held.is(arrayClass) && t.column != nil
		return sought{column: t, facts: t.facts}, len(elements) == 0 && (holdsList || t.isIndexable)
	}
	member, isMember := n.(*plan.Member)
	if !isMember {
		return s, false
	}
	s, ok = w.reachedBy(member.X, elements)
	s.steps, s.facts = s.steps.With(lang.Step{Name: member.Name}), w.factsOfMember(s.facts, member.Name, member.Type)
	return s, ok && s.column.isIndexable && !strings.Contains(member.Name, argMark)
}

// elementsOf returns the place of the elements of n. Unless only lists are searched, n must be known to be one.
func (w *writer) elementsOf(n plan.Node, elements map[*plan.Variable]sought, onlyLists bool) (s sought, ok bool) {
	if loop := collecting(n); loop != nil {
		if s, ok = w.elementsOf(loop.List, elements, false); !ok {
			return s, false
		}
		inner := map[*plan.Variable]sought{loop.Variable: s}
		if collecting(loop.Body) != nil {
			return w.elementsOf(loop.Body, inner, false)
		}
		return w.reachedBy(loop.Body, inner)
	}
	s, ok = w.reachedBy(n, elements)
	ok = ok && (onlyLists || s.meant() == lang.List)
	s.steps, s.facts = s.steps.With(lang.Step{Kind: lang.EachStep}), s.element(s.declared.Elements())
	return s, ok
}

// containedItem spells a constant as an item of an array or of JSON, if it equals nothing that is spelled otherwise.
func (w *writer) containedItem(s sought, constant term) (_ string, ok bool) {
	inJSON := s.column.isIndexable
	var place term
	if inJSON {
		place = w.inside(atom("NULL"), w.json, s.facts)
	} else {
		place = w.stored(atom("NULL"), s.facts)
	}
	if place.coding != nil && !constant.isNull() {
		if constant, ok = place.coding.encoded(constant, false); !ok {
			return "", false
		}
		place = place.coding.kept
	}
	v := w.comparable(constant.value, constant.kinds)
	if texts := w.equality(place, constant).Texts; texts != nil {
		v = value.Text(texts[0]) // which is in NFC, if it was typed
	}
	text := string(v.AppendText(nil, nil))
	switch {
	case s.layout.OmitsZero && text == s.layout.ZeroText(), v.IsEnum():
		return "", false
	case v.Kind() == lang.Text && inJSON:
		return quoteJSON(text), w.equalsOnlyItself(place, constant) && w.isText(text)
	case v.Kind() == lang.Text:
		isExact := s.held.is(textClass) || s.held.is(uuidClass) && uuidText().MatchString(text)
		return quoteArrayItem(text), isExact && w.equalsOnlyItself(place, constant)
	case inJSON: // Where its kind is not known, 5 also equals "5.0", and true equals "yes".
		return text, place.kinds == v.Kind() && (v.IsInt() || v.IsFloat() || v.Kind() == lang.Boolean)
	}
	return text, place.kinds == lang.Number && v.IsInt() && s.held.holdsInteger(v.Int())
}
