package sqlgen

import (
	"cmp"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/lang"
)

// facts are all that is known of a value in the database. Each of three sources may be silent.
// The schema says what the value means, and the other two how it is kept.
type facts struct {
	declared *lang.Type
	held     columnType
	layout   govalue.Layout
	// key is the value's path in the mapping, if it has one.
	key string
	// isComputed says that the value is an expression of the caller's.
	isComputed bool
}

func (f facts) member(name string, declared *lang.Type) facts {
	return facts{declared: declared, layout: f.layout.Member(name)}
}

func (f facts) element(declared *lang.Type) facts {
	element := facts{declared: declared, layout: f.layout.Element(), key: f.key}
	if f.held.element != nil {
		element.held = *f.held.element
	}
	return element
}

// meant returns the kinds that the value stands for.
func (f facts) meant() lang.Kind {
	kinds := f.declared.Meant()
	if f.isGoJSON() { // which may be anything, though its column is of text or bytes
		return kinds
	}
	if both := kinds & f.held.kinds(); both != lang.Null {
		return both
	}
	if kinds == lang.Null && !f.held.is(unknownClass) { // The schema has only seen it empty.
		return f.held.kinds()
	}
	return kinds
}

func (f facts) isGoJSON() bool {
	return f.layout.Form == govalue.RawJSON || f.layout.Form == govalue.Document
}

// isNeverNull reports whether the value is a Go slice, map or struct, for
// which a null in the database stands for empty.
func (f facts) isNeverNull() bool {
	return (f.layout.Form == govalue.Collection || f.layout.Form == govalue.Struct) && !f.layout.Nullable
}

// keptAs returns the facts of the plain number or text that a Go value is kept as.
func (f facts) keptAs(kind lang.Kind) facts {
	f.declared, f.layout = &lang.Type{Kinds: kind, Whole: true}, govalue.Layout{}
	return f
}

// wholeColumn returns the term for a column, or for an expression that stands for one.
func (w *writer) wholeColumn(c fragment, f facts) term {
	t := w.stored(c, f)
	t.isColumn, t.cell = true, t.cell || w.env.Row != nil && w.env.Row.Columns
	if f.isNeverNull() {
		t.isAbsent = w.never
	}
	return t
}

func (w *writer) never() fragment { return w.truth(false) }

// stored returns the term for a value that has a SQL type: a column, or a part of one that is not JSON.
func (w *writer) stored(c fragment, f facts) term {
	if document, ok := w.asDocument(c, f); ok {
		t := w.inside(document, w.json, f)
		t.isIndexable = f.held.is(jsonbClass) || f.layout.Form == govalue.Document && f.held.is(unknownClass)
		return t
	}
	if t, ok := w.coded(f, false, func(kept facts) term { return w.stored(c, kept) }); ok {
		return t
	}
	if f.layout.Form == govalue.Bytes && f.held.is(unknownClass) {
		f.held.class = bytesClass
	}
	if w.bytes.holdTexts && f.held.is(bytesClass) && f.layout.Form != govalue.Bytes {
		f.held.class = textClass
	}
	t := term{kinds: w.kindsOfColumn(f), facts: f, cell: f.layout.Form == govalue.Bytes}
	if t.kinds == lang.Number {
		c = w.numberColumn(c, f)
	}
	t.column = &c
	t.write = func(u use) fragment { return w.writeColumn(t, u) }
	return t
}

// kindsOfColumn takes a table to have a type for what files spell as text, unless it is known to have none.
// A mix of text and other kinds is held as text.
func (w *writer) kindsOfColumn(f facts) lang.Kind {
	kinds := f.meant()
	switch isText := f.held.kinds() == lang.Text; {
	case f.layout.Form == govalue.Decimal:
		return lang.Number
	case kinds == lang.Duration, kinds == lang.Time && w.times.date == "": // Such an engine keeps all times as text.
		return kinds
	case kinds.Only(lang.Scalar) && (isText || kinds.Has(lang.Text)):
		return lang.Text
	}
	return kinds
}

// numberColumn notes what sort of number a column holds, and makes it one that the engine compares as Go does.
func (w *writer) numberColumn(c fragment, f facts) fragment {
	form, isUnknown := f.layout.Form, f.held.is(unknownClass)
	switch {
	case form == govalue.Decimal && f.held.kinds() != lang.Number: // An ORM gives it a text column, unless told not to.
		if sqlType := cmp.Or(w.types.anyDecimal, w.types.anyNumber); sqlType != "" {
			return w.cast(c, sqlType).having(wide)
		}
		if !isUnknown {
			return w.read(c, use{kind: lang.Number})
		}
	case f.held.is(yearClass): // Beside the bare column, 24 would mean 2024.
		return w.chain(lang.PrecSum, "+", c, integer(0)).having(whole)
	case f.held.is(doubleClass, singleClass), isUnknown && form == govalue.Float64:
		return c.having(wide | floating)
	case f.held.is(integerClass), form == govalue.Integer, f.declared != nil && f.declared.Whole:
		return c.having(whole)
	}
	return c
}

func (w *writer) writeColumn(t term, u use) fragment {
	switch {
	case u.kind == lang.Text:
		return w.columnText(t)
	case u.kind == lang.Time:
		return w.columnInstant(t)
	case u.kind != lang.Duration:
		return *t.column
	case w.times.interval == "":
		return w.unsupported("it has no column type for durations", durationHint)
	}
	return w.fill(w.times.interval, *t.column).having(whole | wide)
}

// asDocument writes a column as JSON, if it is known to hold that.
func (w *writer) asDocument(c fragment, f facts) (_ fragment, ok bool) {
	form := f.layout.Form
	isJSON := f.held.is(jsonClass, jsonbClass) || f.isGoJSON()
	switch {
	case w.json == nil || !isJSON || !f.declared.Possible().Has(lang.List|lang.Object):
		return c, false
	case f.held.is(jsonbClass):
		return c, true
	case f.held.is(bytesClass):
		return w.fill(w.json.parse, w.fill(w.bytes.text, c)), true
	case f.held.is(textClass):
		return w.fill(w.json.parse, c), true
	// One ORM gives it a column of bytes, and another one of JSON.
	case f.held.is(unknownClass) && form == govalue.RawJSON:
		return w.fill(w.json.parse, w.fill(cmp.Or(w.bytes.anyText, w.bytes.text), c)), true
	}
	return w.optional(w.json.adopt, c), true
}
