package sqlgen

import (
	"encoding/json"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// path writes a member or an element.
func (w *writer) path(n plan.Node) term {
	if column, ok := w.mappedPath(n); ok {
		return w.stored(column, n.Info().Type)
	}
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
	if i < 0 {
		return w.inside(w.fill(nest.fromEnd, document, integer(-i)), nest, t)
	}
	return w.inside(w.fill(nest.element, document, integer(i+nest.firstIndex)), nest, t)
}

func (w *writer) member(object term, key string, t *lang.Type) term {
	document, nest := w.open(object)
	if nest.key != nil && w.isText(key) {
		key = nest.key(key)
	}
	return w.inside(w.fill(nest.member, document, w.quote(key)), nest, t)
}

// open writes a list or object in the form that steps can be taken into.
func (w *writer) open(t term) (fragment, *nesting) {
	switch {
	case t.document != nil:
		return t.write(asStored), t.document
	case w.nested == nil:
		return w.unsupported("rowsift does not reach into its lists and objects", "if a column holds this value, map the path to that column"), new(nesting)
	}
	held := w.write(t, asStored)
	if w.nested.open == "" {
		return held, w.nested
	}
	return w.fill(w.nested.open, held), w.nested
}

// inside returns the term for what a step has reached.
func (w *writer) inside(c fragment, nest *nesting, t *lang.Type) term {
	if nest.scalar == "" {
		return w.stored(c, t)
	}
	reached := termOf(t.Meant(), c)
	reached.document = nest
	return reached
}

func (w *writer) exists(n *plan.Call) term {
	return w.conditionTerm(w.isPresent(w.term(n.Args[0])))
}

func (w *writer) isPresent(t term) fragment {
	if t.document == nil {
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
		return w.fill("CASE WHEN {0} THEN {1} END", w.fill(nest.isObject, document), w.fill(nest.keyCount, document)).having(whole)
	case t.kinds == lang.List || nest.scalar == "":
		return w.fill(nest.size, document).having(whole)
	}
	return w.fill("CASE WHEN {0} THEN {1} WHEN {2} THEN {3} ELSE {4} END",
		w.fill(nest.isList, document), w.fill(nest.size, document),
		w.fill(nest.isObject, document), w.fill(nest.keyCount, document),
		w.fill(w.texts.length, w.fill(nest.scalar, document))).having(whole)
}

// keys gives them in the engine's order, which only an index could see.
func (w *writer) keys(args []term) term {
	document, nest := w.open(args[0])
	t := w.stored(w.fill(nest.keys, document), lang.TypeOf(lang.List))
	t.unordered = true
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
