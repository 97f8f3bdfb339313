package sqlgen

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// term is a value whose SQL is not yet written, because that depends on its
// use: one column is a number beside 5 and a time beside 2024-01-31.
type term struct {
	node   plan.Node
	origin value.Origin
	// kinds are what it may be.
	kinds lang.Kind

	// One of these three is set.
	constant bool // it is value in every row
	write    func(use) fragment
	items    []term // of a list in brackets

	value value.Value
	// rowFree says that it is the same in every row: a constant, or computed from the engine's clock.
	rowFree bool
	facts
	// column is set for a bare column, or a part of one that has a SQL type. isColumn says that it is all of one.
	column   *fragment
	isColumn bool
	// isIndexable says that it is a jsonb column.
	isIndexable bool
	// coding is set if it is kept as something else.
	coding *coding
	// rows is set for a relation, and row for one of its elements.
	rows *relatedRows
	row  *tableRow
	// cell says that an empty text is held as null, as for a column of CSV or a nil []byte.
	cell bool
	// isAbsent is set for a Go value that cannot be null itself, as a slice cannot: a null in the
	// database is an empty one. It tests whether that around it is null, or lacks it.
	isAbsent func() fragment
	// fallbacks are the arguments of coalesce.
	// An engine may not mix their types, and need not to tell whether all are null.
	fallbacks []term
	// versionOf is the x of version(x).
	versionOf *term
	// test is set for a condition that is used as a value.
	test *fragment
	// document is set if write gives JSON, whatever the use.
	document *nesting
	// scalar is then the text of that, if it is not a list or an object.
	scalar func() fragment
	// unordered marks a list whose order is the engine's own.
	unordered bool
	calendar
}

// use is what a term is needed as.
type use struct {
	// kind is one kind, or AnyKind for a value as the engine holds it.
	kind lang.Kind
	// exact asks that a text not be read as a floating-point number.
	exact bool
	// computed says that a number goes into arithmetic, and so should be a decimal.
	computed bool
	// withUnits also reads 12% and 100 EUR as numbers, as number() does.
	withUnits bool
	// letters, if not nil, are the only characters of a text that will be told apart.
	letters []rune
}

var asStored = use{kind: lang.AnyKind}

const quantity = lang.Number | lang.Time | lang.Duration

func constantTerm(node plan.Node, origin value.Origin, v value.Value) term {
	return term{node: node, origin: origin, kinds: v.Kind(), constant: true, rowFree: true, value: v}
}

// termOf returns the term for SQL that has been written, and is of one kind.
func termOf(kind lang.Kind, c fragment) term {
	return term{kinds: kind, write: func(use) fragment { return c }}
}

// standIn returns a stand-in for a term that has been reported.
func standIn(c fragment) term { return termOf(lang.AnyKind, c) }

func (t term) isNull() bool { return t.constant && t.value.IsNull() }

// isUntyped reports whether only its use tells what t holds.
func (t term) isUntyped() bool { return t.kinds.Has(lang.Text) && t.kinds != lang.Text }

// needsParsing reports whether t is text that has to be read to be of any other kind.
func (t term) needsParsing() bool { return !t.constant && (t.kinds == lang.Text || t.document != nil) }

// term is n where a value is needed.
func (w *writer) term(n plan.Node) term {
	defer w.pointAt(n)()
	var t term
	switch {
	case !w.spend(nodeCost):
		t = standIn(atom("NULL"))
	case w.constant[n]:
		t = constantTerm(n, n.Info().Side(), w.evaluate(n))
	case plan.IsCondition(n):
		t = w.conditionTerm(w.condition(n, allAnswers))
	default:
		t = w.varyingTerm(n)
	}
	t.node, t.origin, t.rowFree = n, n.Info().Side(), t.rowFree || w.rowFree[n]
	return t
}

func (w *writer) conditionTerm(condition fragment) term {
	return term{kinds: lang.Boolean, test: &condition, write: func(use) fragment { return w.asValue(condition) }}
}

func (w *writer) varyingTerm(n plan.Node) term {
	if t, ok := w.field(n); ok {
		return t
	}
	switch n := n.(type) {
	case *plan.Var:
		return w.variables[n.Variable]
	case *plan.Member, *plan.Index:
		return w.path(n)
	case *plan.Param:
		w.muted = false
		return standIn(w.report(lang.CodeUnknownParam, "the parameter "+w.quoted(n)+" has no value", ""))
	case *plan.List:
		return term{kinds: lang.List, items: w.terms(n.Items)}
	case *plan.Call:
		return w.function(n)
	case *plan.Arithmetic:
		return w.arithmetic(n)
	case *plan.Loop:
		if n.Kind == plan.Count {
			return w.count(n)
		}
		return standIn(w.unsupported("the elements of [*] can only be searched or looped over", ""))
	}
	panic(plan.Unknown(n))
}

func (w *writer) terms(nodes []plan.Node) []term {
	terms := make([]term, len(nodes))
	for i, node := range nodes {
		terms[i] = w.term(node)
	}
	return terms
}

func (w *writer) as(t term, kind lang.Kind) fragment { return w.write(t, use{kind: kind}) }

// write returns the SQL of t for a use, reading or spelling it as the language would.
func (w *writer) write(t term, u use) fragment {
	if t.node != nil {
		defer w.pointAt(t.node)()
	}
	switch {
	case !w.spend(nodeCost):
		return atom("NULL")
	case t.constant:
		return w.constantAs(t.value, u)
	case t.write == nil:
		return w.unsupported("a list in brackets can only be searched or looped over", "")
	case t.document != nil && u.kind == lang.Number && t.kinds == lang.Number && t.document.number != "":
		return w.fill(t.document.number, t.scalar()).having(wide)
	case t.document != nil && u.kind.Only(lang.Scalar) && (u.kind != lang.Text || t.kinds != lang.Number):
		return w.read(t.scalar(), u)
	case t.kinds.Has(u.kind) || t.kinds == lang.Null || t.isEnum():
		return t.write(u)
	case t.cell && !t.holdsBytes() && t.kinds.Has(lang.Text) && u.kind.Has(lang.Number|lang.Time):
		return w.report(CodeNeedsKind,
			w.quoted(w.at)+" is text from a CSV file, which may spell "+u.kind.Phrase()+
				" in ways that SQL does not read",
			"load the column with its own type, and give a JSON Schema that says so")
	case t.kinds.Has(lang.Text):
		return w.read(w.as(t, lang.Text), u)
	}
	return w.convert(t, u.kind)
}

func (w *writer) constantAs(v value.Value, u use) fragment {
	kind := u.kind
	switch {
	case v.IsNull():
		return w.null(kind)
	case !v.Kind().Has(lang.Scalar):
		return w.unsupported("a list or object of constants can only be searched or looped over", "")
	case kind == lang.Text:
		return w.text(string(v.AppendText(nil, w.env.Zone)))
	case kind == lang.Number && v.Kind() == lang.Boolean:
		return integer(v.Int())
	case kind == lang.AnyKind:
		return w.scalar(v, u)
	}
	read := v.As(kind, w.env.Zone)
	if read.Kind() != kind {
		return w.unsupported("it stands beside "+kind.Phrase()+", and does not read as one", "")
	}
	return w.scalar(read, u)
}

// convert writes a term of a known kind, other than text, as another.
func (w *writer) convert(t term, kind lang.Kind) fragment {
	switch {
	case t.kinds == lang.Boolean && kind == lang.Number:
		return w.either(w.asCondition(w.as(t, lang.Boolean)), integer(1), integer(0)).having(whole)
	case t.kinds == lang.Boolean && kind == lang.Text:
		return w.either(w.asCondition(w.as(t, lang.Boolean)), w.quote("true"), w.quote("false"))
	case t.kinds.Has(lang.Number) && kind == lang.Boolean:
		return w.fill("CASE {0} WHEN 1 THEN {1} WHEN 0 THEN {2} END",
			w.as(t, lang.Number), w.boolean(true), w.boolean(false))
	case t.kinds.Has(lang.Number) && kind == lang.Text:
		if n := w.as(t, lang.Number); n.is(whole) {
			return w.cast(w.cast(n, w.types.integer), w.types.text)
		}
		return w.unsupported("engines spell fractions in their own ways", "if the number is whole, put it in floor()")
	}
	return w.unsupported("it is "+t.kinds.Phrase()+", and is used as "+kind.Phrase(), "")
}

// isNull writes "t is null", or if not wanted "t is not null".
func (w *writer) isNull(t term, wanted bool) fragment {
	var c fragment
	switch {
	case t.constant || t.items != nil:
		return w.truth(t.isNull() == wanted)
	case t.coding != nil:
		return w.isNull(t.coding.kept, wanted)
	case t.row != nil:
		return w.truth(!wanted)
	case t.document != nil && t.layout.OmitsZero && t.kinds.Only(lang.Scalar):
		c = t.scalar()
	case t.fallbacks != nil:
		tests := make([]fragment, len(t.fallbacks))
		for i, fallback := range t.fallbacks {
			tests[i] = w.isNull(fallback, true)
		}
		return w.notIf(!wanted, w.and(tests...))
	case wanted && t.column != nil && t.kinds.Has(lang.Time) && w.times.isNull != "":
		return w.fill(w.times.isNull, *t.column)
	case t.document != nil || t.kinds.Only(lang.List|lang.Object) && w.nested != nil && t.rows == nil:
		document, nest := w.open(t)
		c = w.fill(nest.nonNull, document)
	default:
		c = w.write(t, use{kind: lang.AnyKind, letters: []rune{}})
	}
	if wanted {
		return w.fill("{0} IS NULL", c)
	}
	return w.fill("{0} IS NOT NULL", c)
}

// likeliestKind returns the one of some kinds that a value is taken for when nothing tells.
func likeliestKind(kinds lang.Kind) lang.Kind {
	for _, kind := range []lang.Kind{lang.Number, lang.Time, lang.Duration, lang.Text, lang.Boolean} {
		if kinds.Has(kind) {
			return kind
		}
	}
	return lang.Null
}
