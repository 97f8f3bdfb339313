package sqlgen

import (
	"math"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// coding is how a value is kept as another: a duration as its nanoseconds, or an enum as its number.
// A constant beside such a value is put in the same code, so that the column stands bare.
type coding struct {
	kept term
	// encode returns the constant to compare with kept, or false if there is none.
	encode func(constant term, ordering bool) (value.Value, bool)
	isEnum bool
}

// coded returns the term for a value that is kept in a code. For what is kept, it calls plain.
func (w *writer) coded(f facts, inJSON bool, plain func(facts) term) (_ term, ok bool) {
	var t term
	switch form := f.layout.Form; {
	case form == govalue.Nanoseconds && !f.held.is(intervalClass):
		t = w.nanoseconds(&coding{kept: plain(f.keptAs(lang.Number))})
	case form == govalue.Enum || f.declared != nil && f.declared.Named:
		t = w.enum(enumOf(f, inJSON), func(kind lang.Kind) term { return plain(f.keptAs(kind)) })
	case form == govalue.Recoded && !inJSON && !f.isComputed:
		t = standIn(w.unsupported("its Go type marshals as another value than the one that is stored",
			"compute that value in Options.Expressions"))
	case form == govalue.Bytes && inJSON:
		t = standIn(w.unsupported("JSON holds its bytes in base64", ""))
	case !inJSON && (form == govalue.Float32 || f.held.is(singleClass)):
		t = w.singlePrecision(f, plain)
	default:
		return t, false
	}
	return t, true
}

func (w *writer) nanoseconds(c *coding) term {
	c.encode = func(constant term, _ bool) (value.Value, bool) {
		v := constant.value.As(lang.Duration, nil)
		return value.Int(int64(v.Duration())), v.Kind() == lang.Duration
	}
	return term{kinds: lang.Duration, coding: c, write: func(use) fragment {
		count := operand{fragment: w.as(c.kept, lang.Number)}
		return w.toWhole(w.plainly(lang.OpDivide, count, operand{fragment: integer(1000)}))
	}}
}

// singlePrecision rounds a constant as Go does beside a float32, so that ratio = 0.1 holds.
func (w *writer) singlePrecision(f facts, plain func(facts) term) term {
	isSingle := f.held.is(singleClass)
	f.layout, f.held = govalue.Layout{}, columnType{class: doubleClass}
	t := plain(f)
	kept := t
	if !isSingle && w.types.single != "" && t.column != nil { // The column may hold the digits 0.1.
		kept = termOf(lang.Number, w.cast(*t.column, w.types.single))
	}
	t.coding = &coding{kept: kept, encode: func(constant term, _ bool) (value.Value, bool) {
		v := constant.value.As(lang.Number, nil)
		rounded := float64(float32(v.Float()))
		return value.Float(rounded), v.Kind() == lang.Number && !math.IsInf(rounded, 0)
	}}
	return t
}

// enumeration is the values of an enum, each with what is kept for it.
type enumeration struct {
	values []enumValue
	// beyond finds a value of a Go enum that is not among those, by its name or its number.
	beyond func(name string, number value.Value) (enumValue, bool)
}

type enumValue struct {
	name         string
	number, kept value.Value
}

func enumOf(f facts, inJSON bool) (e enumeration) {
	valueOf := func(v govalue.EnumValue) enumValue {
		number, kept := value.Int(v.Number), v.InColumn
		switch {
		case inJSON:
			kept = v.InJSON
		case f.held.kinds() == lang.Text && kept.Kind() != lang.Text:
			kept = value.Text(v.Name)
		}
		return enumValue{v.Name, number, kept}
	}
	if f.layout.Form != govalue.Enum { // The schema of a protobuf enum lists each name, and then its number.
		for pair := range slices.Chunk(f.declared.Enum, 2) {
			number := value.OwnedText(pair[len(pair)-1].String()).As(lang.Number, nil)
			name := value.Text(pair[0].Text())
			e.values = append(e.values, valueOf(govalue.EnumValue{
				Number: number.Int(), Name: name.Text(), InColumn: number, InJSON: name,
			}))
		}
		e.beyond = func(string, value.Value) (enumValue, bool) { return enumValue{}, false }
		return e
	}
	for _, v := range f.layout.EnumValues() {
		e.values = append(e.values, valueOf(v))
	}
	e.beyond = func(name string, number value.Value) (enumValue, bool) {
		if number.IsNull() {
			number, _ = f.layout.NumberOf(name)
		}
		v, ok := f.layout.EnumValue(number.Int())
		return valueOf(v), ok && number.IsInt()
	}
	return e
}

// find returns the one value that has a name or, if that is not null, a number.
func (e enumeration) find(name string, number value.Value) (found enumValue, ok bool) {
	isMeant := func(v enumValue) bool {
		return number.IsNull() && v.name == name || number.IsInt() && v.number.Int() == number.Int()
	}
	i := slices.IndexFunc(e.values, isMeant)
	if i < 0 {
		found, ok = e.beyond(name, number)
		return found, ok && isMeant(found)
	}
	return e.values[i], !slices.ContainsFunc(e.values[i+1:], isMeant) // Many numbers may be named "unknown".
}

// keeps reports whether each value is kept as what of gives.
func (e enumeration) keeps(of func(enumValue) value.Value) bool {
	return !slices.ContainsFunc(e.values, func(v enumValue) bool { return v.kept.String() != of(v).String() })
}

const enumHint = "compare it with one of its names, or leave this part to Go with Split"

// unsupportedEnum is for a value that would be an enum again, and so could be taken by its name.
func (w *writer) unsupportedEnum() fragment {
	return w.unsupported("an enum can only be compared", enumHint)
}

// enum returns the term for an enum. By itself it is only its number or only its name, whichever is kept.
func (w *writer) enum(e enumeration, plain func(lang.Kind) term) term {
	keepsNumbers := e.keeps(func(v enumValue) value.Value { return v.number })
	keepsNames := e.keeps(func(v enumValue) value.Value { return value.Text(v.name) })
	hasNumericNames := sync.OnceValue(e.hasNumericNames)
	w.spend(len(e.values) * nodeCost / 8) // Each mention goes through the values.
	kind := lang.Number
	if !keepsNumbers {
		kind = e.values[0].kept.Kind()
	}
	c := &coding{kept: plain(kind), isEnum: true}
	c.encode = func(constant term, ordering bool) (value.Value, bool) {
		name, number := string(constant.value.AppendText(nil, nil)), constant.value.Unnamed().As(lang.Number, nil)
		if number.Kind() != lang.Number || constant.origin == value.ForcedText {
			number = value.Value{}
		}
		v, found := e.find(name, number)
		switch {
		case keepsNumbers && !number.IsNull() && (constant.kinds == lang.Number || !hasNumericNames()):
			return number, true
		case ordering: // An ordering goes by number, unless the names are quantities themselves.
			return v.kept, found && keepsNumbers && !hasNumericNames() && constant.origin != value.ForcedText
		}
		return v.kept, found && (constant.kinds == lang.Number || number.IsNull() || !hasNumericNames())
	}
	return term{kinds: kind, coding: c, write: func(u use) fragment {
		if !keepsNumbers && !keepsNames || !u.kind.Has(kind) {
			return w.unsupported("the engine has only "+kind.Phrase()+" for each value of this enum", enumHint)
		}
		return w.write(c.kept, u)
	}}
}

// hasNumericNames reports whether some name is a quantity other than its own number, as 1.50 is for 150 cents.
func (e enumeration) hasNumericNames() bool {
	return slices.ContainsFunc(e.values, func(v enumValue) bool {
		isQuantity := value.HasDigit(v.name) && value.Text(v.name).QuantityOrText(nil).Kind() != lang.Text
		return isQuantity && v.name != v.number.String()
	})
}

func (t term) isEnum() bool {
	return t.coding != nil && t.coding.isEnum || t.constant && t.value.IsEnum()
}

// encoded returns the sides of a comparison in the code that one of them is kept in, if any.
func (w *writer) encoded(a, b term, ordering bool) (_, _ term) {
	switch {
	case a.constant && !b.constant:
		b, a = w.encoded(b, a, ordering)
		return a, b
	case a.constant || b.isNull():
		return a, b
	case a.coding != nil && b.constant:
		if constant, ok := a.coding.encoded(b, ordering); ok {
			kept := a.coding.kept
			kept.node = a.node
			return kept, constant
		}
	}
	var why string
	switch {
	case a.isEnum() && b.constant && !ordering:
		why = "the enum has no one value named " + words.Excerpt(b.value.String())
	case a.isEnum() && b.constant:
		why = "the engine cannot order the enum against " + words.Excerpt(b.value.String())
	case a.isEnum() && b.kinds.Has(lang.Text), b.isEnum() && (a.kinds == lang.Text || !b.constant && a.isUntyped()):
		why = "it compares an enum with a text, which may be its name or its number"
	default:
		return a, b
	}
	refused := termOf(lang.Number, w.unsupported(why, enumHint))
	return refused, refused
}

// encodedItems is encoded for the items after in, if all are constants that have a code.
func (w *writer) encodedItems(sought term, items []term) (kept term, constants []term, ok bool) {
	for _, item := range items {
		if sought.coding == nil || !item.constant {
			return kept, nil, false
		}
		if !item.isNull() {
			if item, ok = sought.coding.encoded(item, false); !ok {
				return kept, nil, false
			}
		}
		constants = append(constants, item)
	}
	if ok {
		kept = sought.coding.kept
		kept.node = sought.node
	}
	return kept, constants, ok
}

// encoded returns a constant in the code. A text is then exactly what is kept.
func (c *coding) encoded(constant term, ordering bool) (term, bool) {
	v, ok := c.encode(constant, ordering)
	if v.Kind() == lang.Text {
		constant.origin = value.ForcedText
	}
	return constantTerm(constant.node, constant.origin, v), ok
}
