package sqlgen

import (
	"encoding/json"
	"strings"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// path writes a member or an element.
func (w *writer) path(n plan.Node) term {
	if member, ok := n.(*plan.Member); ok {
		return w.step(w.term(member.X), value.Text(member.Name), member.Type)
	}
	index := n.(*plan.Index)
	parent, key := w.term(index.X), w.term(index.Key)
	if !key.constant {
		return standIn(w.unsupported("an index must be a constant", ""))
	}
	return w.step(parent, key.value, index.Type)
}

func (w *writer) step(parent term, key value.Value, t *lang.Type) term {
	switch {
	case parent.constant || key.IsNull():
		v, _ := parent.value.At(key)
		if v.Kind() == lang.InvalidKind {
			return standIn(w.unsupported("it is invalid in every row", ""))
		}
		return constantTerm(w.at, value.FromRow, v)
	case key.Kind() == lang.Text || parent.kinds == lang.Object:
		return w.member(parent, string(key.AppendText(nil, nil)), t)
	}
	if parent.unordered {
		return standIn(w.unsupported("it does not sort the keys", ""))
	}
	const maxIndex = 1 << 30 // engines take an index of 32 bits
	i, isWhole := key.Whole()
	if !isWhole || i > maxIndex || i < -maxIndex {
		return standIn(w.unsupported("that is not the index of any list", ""))
	}
	document, nest := w.open(parent)
	step, place := nest.element, i+nest.firstIndex
	if i < 0 {
		step, place = nest.fromEnd, -i
	}
	return w.lookedUp(w.fill(step, document, integer(place)), nest, parent.element(t))
}

func (w *writer) member(object term, name string, t *lang.Type) term {
	document, nest := w.open(object)
	key := name
	if nest.key != nil && w.isText(key) {
		key = nest.key(key)
	}
	f := w.factsOfMember(object.facts, name, t)
	member := w.lookedUp(w.fill(nest.member, document, w.quote(key)), nest, f)
	if member.isAbsent != nil && object.layout.Form == govalue.Struct { // A struct has all its fields.
		member.isAbsent = func() fragment { return w.isMissing(object) }
	}
	if nest.scalar == "" {
		return member
	}
	scalar := func() fragment {
		text := w.fill(nest.scalar, w.fill(nest.member, document, w.quote(key)))
		if nest.memberText != "" {
			text = w.fill(nest.memberText, document, w.quote(key))
		}
		if f.layout.OmitsZero && member.kinds.Only(lang.Scalar) {
			return w.unless(w.isMissing(object), w.call("COALESCE", text, w.quote(f.layout.ZeroText())))
		}
		return text
	}
	if member.coding != nil {
		member.coding.kept.scalar, member.coding.kept.layout.OmitsZero = scalar, f.layout.OmitsZero
	}
	member.scalar = scalar
	return member
}

// factsOfMember adds what Options.Types says of a path inside a column.
func (w *writer) factsOfMember(object facts, name string, declared *lang.Type) facts {
	f := object.member(name, declared)
	if object.key != "" {
		f.key = object.key + "." + lang.QuoteName(name)
		f.held = w.columnTypes[f.key]
	}
	return f
}

// lookedUp is inside for a step that may find nothing.
func (w *writer) lookedUp(c fragment, nest *nesting, f facts) term {
	t := w.inside(c, nest, f)
	if t.isAbsent != nil && nest.scalar != "" {
		t.isAbsent = func() fragment { return w.fill("{0} IS NULL", c) }
	}
	return t
}

// isMissing tests whether a list or an object is null, and not just empty.
func (w *writer) isMissing(t term) fragment {
	if t.isAbsent != nil {
		return t.isAbsent()
	}
	if !t.kinds.Only(lang.List | lang.Object) {
		t.kinds = lang.List // so that JSON's null counts too
	}
	return w.isNull(t, true)
}

// unless writes a value that is null where a test holds.
func (w *writer) unless(test, c fragment) fragment {
	if test == w.truth(false) {
		return c
	}
	return w.fill("CASE WHEN {0} THEN {1} END", w.not(test), c).having(c.number)
}

// open writes a list or object in the form that steps can be taken into.
func (w *writer) open(t term) (fragment, *nesting) {
	switch {
	case t.document != nil:
		return t.write(asStored), t.document
	case t.rows != nil || t.row != nil:
		return w.write(t, asStored), new(nesting) // which reports it
	case w.nested == nil:
		return w.unsupported("rowsift does not reach into its lists and objects",
			"if a column holds this value, map the path to that column"), new(nesting)
	}
	held := w.write(t, asStored)
	switch {
	case t.holdsBytes():
		return w.fill(w.json.parse, w.fill(w.bytes.text, held)), w.json
	case w.arrays != nil && t.isFlatArray():
		return held, w.arrays
	}
	return w.optional(w.nested.open, held), w.nested
}

// isFlatArray reports whether the column is an array of one dimension, whose elements are of a known type.
func (f facts) isFlatArray() bool {
	elements := f.declared.Elements().Possible()
	isNested := elements == lang.List || f.held.is(arrayClass) && f.held.element.is(arrayClass, unknownClass)
	return f.held.is(arrayClass) && !isNested
}

// inside returns the term for what a step has reached.
func (w *writer) inside(c fragment, nest *nesting, f facts) term {
	t, isCoded := term{}, false
	if nest.scalar == "" {
		t = w.stored(c, f)
	} else if t, isCoded = w.coded(f, true, func(kept facts) term { return w.inside(c, nest, kept) }); !isCoded {
		t = termOf(f.meant(), c)
		t.facts, t.document = f, nest
		t.scalar = func() fragment { return w.fill(nest.scalar, c) }
	}
	if f.isNeverNull() {
		t.isAbsent = w.never
	}
	return t
}

func (w *writer) exists(n *plan.Call) term {
	return w.conditionTerm(w.isPresent(w.term(n.Args[0])))
}

func (w *writer) isPresent(t term) fragment {
	if t.coding != nil {
		t = t.coding.kept
	}
	if t.document == nil || t.isColumn {
		return w.unsupported("only JSON tells a missing field from a null one", "use is not null")
	}
	return w.fill("{0} IS NOT NULL", t.write(asStored))
}

func (w *writer) lengthTerm(t term) term {
	if t.cell {
		return termOf(lang.Number, w.firstOf(lang.Number, []fragment{w.length(t), integer(0)}))
	}
	return termOf(lang.Number, w.length(t))
}

func (w *writer) length(t term) fragment {
	switch {
	case t.rows != nil:
		return w.overRows(t, aggregate{ofRows: countOfRows}, func(term) fragment { return w.truth(true) }).having(whole)
	case t.isAbsent != nil && t.kinds.Only(lang.List|lang.Object):
		isAbsent := t.isAbsent()
		t.isAbsent = nil
		return w.unless(isAbsent, w.firstOf(lang.Number, []fragment{w.length(t), integer(0)}))
	case t.items != nil:
		return integer(int64(len(t.items)))
	case !t.kinds.Has(lang.Text | lang.List | lang.Object):
		return w.unsupported("it counts the characters of a text, or the elements of a list", "")
	case t.kinds == lang.Text || t.document == nil && t.kinds.Has(lang.Text):
		return w.fill(w.texts.length, w.write(t, use{kind: lang.Text, letters: []rune{}})).having(whole)
	}
	document, nest := w.open(t)
	switch {
	case t.kinds == lang.Object:
		isObject, count := w.fill(nest.isObject, document), w.fill(nest.keyCount, document)
		return w.fill("CASE WHEN {0} THEN {1} END", isObject, count).having(whole)
	case t.kinds == lang.List || nest.scalar == "":
		return w.fill(nest.size, document).having(whole)
	}
	return w.fill("CASE WHEN {0} THEN {1} WHEN {2} THEN {3} ELSE {4} END",
		w.fill(nest.isList, document), w.fill(nest.size, document),
		w.fill(nest.isObject, document), w.fill(nest.keyCount, document),
		w.fill(w.texts.length, t.scalar())).having(whole)
}

// listOfTexts is what keys and split give.
var listOfTexts = facts{held: columnType{class: arrayClass, element: &columnType{class: textClass}}}

// keys gives them in the engine's order, which only an index could see.
func (w *writer) keys(args []term) term {
	document, nest := w.open(args[0])
	t := w.stored(w.fill(nest.keys, document), listOfTexts)
	t.unordered, t.isAbsent = true, args[0].isAbsent
	return t
}

// jsonPathOf returns the JSON path of one key, as MySQL and SQLite take it.
func jsonPathOf(key string) string { return "$." + quoteJSON(key) }

func quoteJSON(s string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // A string always has an encoding.
	return strings.TrimSuffix(b.String(), "\n")
}
