package check

import (
	"net/netip"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *checker) comparison(e *lang.Operation, f *fact) {
	if c.doubleQuotedFields(e, f) || c.bracketedField(e, f) || c.againstAny(e, f) || c.equalsEither(e, f) {
		return
	}
	for i, arg := range e.Args {
		// On the left of a literal, as in None = 1, a word can only be a field.
		if (i > 0 || len(e.Args) > 1 && isPath(e.Args[1])) && c.foreignValue(arg, e, f) {
			continue
		}
		if list, ok := arg.(*lang.Sequence); e.Op == lang.OpIn && i == 1 && (!ok || !list.Round) {
			f.take(c.gathered(arg))
		} else {
			f.take(c.expr(arg))
		}
	}
	if f.broken {
		c.offerQuotes(e)
	}
	if c.nullLiteral(e, f); f.broken || c.chain(e, f) || c.quotedField(e, f) {
		return
	}
	c.readBothSides(e, f)
	switch left := e.Args[0]; {
	case f.broken, e.Op == lang.OpIsNull:
	case e.Op == lang.OpIsBlank || e.Op == lang.OpIsNullOrBlank:
		c.listable(left, c.facts[left], f)
	case e.Op == lang.OpIsTrue || e.Op == lang.OpIsFalse:
		c.expect(left, f, lang.TextLike, lang.Boolean)
	case e.Op == lang.OpIn:
		c.in(e, f)
	case e.Op == lang.OpContains:
		c.contains(e, f)
	case e.Op.IsPattern():
		c.pattern(e, f)
	default:
		for _, right := range e.Args[1:] {
			if !f.broken {
				c.comparable(e, left, right, f)
			}
		}
	}
}

// comparable reports two sides that no row can make comparable, or equal.
func (c *checker) comparable(e *lang.Operation, left, right lang.Expr, f *fact) {
	a, b := c.facts[left], c.facts[right]
	ordering := e.Op.IsOrdering() || e.Op == lang.OpBetween
	if a.Kinds() == lang.Null || b.Kinds() == lang.Null || c.trying > 0 && a.Constant && b.Constant {
		return
	}
	if c.badVersion(left, right, f) || c.badVersion(right, left, f) ||
		ordering && (c.badBound(left, right, f) || c.badBound(right, left, f)) {
		return
	}
	if c.unknownName(left, a.Type, right, ordering, f) || c.unknownName(right, b.Type, left, ordering, f) {
		return
	}
	if (a.Kinds() & b.Kinds()).Has(lang.List|lang.Object) && e.Op != lang.OpIn && !ordering {
		f.take(c.whole(left, a))
		f.take(c.whole(right, b))
	}
	// $n = 'all' or n = $n must compile whatever $n is bound to.
	optional := !ordering && a.Constant && b.Constant && (a.hasParam || b.hasParam)
	subject := a.operand()
	if e.Op == lang.OpIn { // In x in ($ids), the list is one item by mistake.
		subject.Kinds &= lang.Scalar
	}
	if optional || value.Comparable(subject, b.operand(), ordering, c.env.Zone) {
		return
	}
	if b.Kinds().Only(lang.List|lang.Object) || a.Constant && !a.Kinds().Only(lang.List|lang.Object) {
		left, right = right, left
	}
	c.incomparable(e, left, right, f)
}

// operand returns what the table of comparisons needs to know of a side.
func (f *fact) operand() value.Operand {
	operand := value.Operand{Kinds: f.meant(), Spelled: f.meant() != f.Kinds()}
	if f.Constant {
		operand.Value = f.Value
	}
	return operand
}

// comparisonOf is [plan.Comparison] before there is a plan.
func comparisonOf(a, b lang.Expr, facts map[lang.Expr]*fact, source *plan.Source) value.Comparison {
	left, right := metaOf(a, facts, source), metaOf(b, facts, source)
	return value.Comparison{Left: left.Side(), Right: right.Side(), Zone: source.Zone}
}

func (c *checker) incomparable(e *lang.Operation, left, right lang.Expr, f *fact) {
	a, b := c.facts[left], c.facts[right]
	subject := c.quote(left) + " is " + a.meant().Phrase()
	if b.Constant && b.Kinds() == lang.Text && a.Kinds().Only(lang.Scalar) &&
		(a.meant() != lang.Boolean || !e.Op.IsOrdering()) {
		message := subject + ", and " + words.Excerpt(b.Value.String()) + " does not read as one"
		d := c.report(f, lang.CodeIncomparable, right.Where(), message)
		if a.Kinds().Has(lang.Text) {
			d.Hint = "to compare its characters, put it in text()"
		}
		if _, isClock := value.ReadClock(b.Value.Text()); isClock && a.meant() == lang.Time {
			d.Hint = "to compare a time of day, take it with time()"
			c.wrap(d, left, "time", "")
		}
		return
	}
	why, hint := value.Incomparable(a.meant(), b.meant())
	isEquality := !e.Op.IsOrdering() && e.Op != lang.OpBetween
	if isEquality && a.Kinds().Only(lang.Scalar) && (a.Kinds() | b.Kinds()).Has(lang.Boolean) {
		why, hint = "never equals "+c.quote(right), ""
	}
	d := c.report(f, lang.CodeIncomparable, left.Where(), subject+", which "+why)
	d.Hint = hint
	switch {
	case a.Kinds() != lang.List:
	case e.Op == lang.OpEqual && a.Constant && !a.hasParam && a.Value.Len() == 0:
		d.Hint = ""
		fix(d, e.Span, c.Tree.Text(right)+map[bool]string{false: " is empty", true: " is not empty"}[e.Negated], "")
	case e.Op == lang.OpEqual && left == e.Args[0] && b.Kinds().Has(lang.Scalar):
		fix(d, between(e), " "+lang.OpContains.Spelling(e.Negated)+" ", "")
	case e.Op == lang.OpEqual && b.Kinds().Has(lang.Scalar):
		d.Hint = "test whether a value is one of a list's with in"
		fix(d, between(e), " "+lang.OpIn.Spelling(e.Negated)+" ", "")
	case e.Op == lang.OpIn && left != e.Args[0]:
		d.Hint = "a list after in needs no parentheses"
		fix(d, e.Args[1].Where(), c.Tree.Text(left), "")
	}
}

// between returns the span of an operator and the space around it.
func between(e *lang.Operation) lang.Span {
	if e.OpSpan == (lang.Span{}) { // The = of case x when was never written.
		return lang.Span{}
	}
	return lang.Span{Start: e.Args[0].Where().End, End: e.Args[1].Where().Start}
}

func (c *checker) in(e *lang.Operation, f *fact) {
	left, right := e.Args[0], e.Args[1]
	if !c.expect(left, f, lang.Scalar, lang.Scalar) {
		return
	}
	if list, ok := right.(*lang.Sequence); ok {
		for _, item := range list.Items {
			c.comparable(e, left, item, f)
		}
		if len(list.Items) == 1 && isListedArgument(c.facts[list.Items[0]].Value) {
			item := c.Tree.Text(list.Items[0])
			d := c.report(f, lang.CodeWrongKind, list.Span, item+" is one text with commas in it, and not a list")
			fix(d, list.Span, "split(replace("+item+", ', ', ','), ',')", "its parts between commas")
			fix(d, e.Span, c.Tree.Text(left)+" "+lang.OpEqual.Spelling(e.Negated)+" "+item, "the whole text")
		}
		return
	}
	if kinds := c.facts[right].Kinds(); kinds == lang.Text {
		message := c.quote(right) + " is " + kinds.Phrase() + ", and in needs a list"
		d := c.report(f, lang.CodeWrongKind, right.Where(), message)
		if c.facts[right].hasParam && !c.facts[right].usesRow {
			// In parentheses it would be one value, and '1,2' equals neither 1 nor 2.
			separator := ","
			if list := c.facts[right].Value; list.Kind() == lang.Text && strings.Contains(list.Text(), ", ") {
				separator = ", "
			}
			d.Hint = "pass a list, which on the command line is -p NAME=@FILE with one value a line, " +
				"or cut the text up with split()"
			fix(d, right.Where(), "split("+c.Tree.Text(right)+", "+lang.QuoteText(separator)+")", "")
		} else if c.facts[right].Constant && strings.Contains(c.facts[right].Value.Text(), ",") {
			d.Hint = "quote each value on its own, as in ('a', 'b')"
		} else if c.facts[right].Constant && isNetwork(c.facts[right].Value.Text()) {
			test := "in_cidr(" + c.Tree.Text(left) + ", " + c.Tree.Text(right) + ")"
			if e.Negated {
				test = "not " + test
			}
			fix(d, e.Span, test, "")
		} else if c.facts[right].Constant {
			fix(d, right.Where(), "("+c.Tree.Text(right)+")", "")
		} else {
			contains := c.Tree.Text(right) + " " + lang.OpContains.Spelling(e.Negated) + " " + c.Tree.Text(left)
			fix(d, e.Span, contains, "anywhere in the text")
			split := "split(replace(" + c.Tree.Text(right) + ", ', ', ','), ',')"
			fix(d, right.Where(), split, "one of its parts between commas")
		}
	} else if c.expect(right, f, lang.List|lang.Object, lang.List) && c.keyOf(right, left, f) && kinds.Has(lang.List) {
		c.element(left, right, f)
	}
}

func isNetwork(text string) bool {
	_, err := netip.ParsePrefix(text)
	return err == nil
}

// keyOf reports a search among the keys of an object that could find a hidden one, and returns whether all is well.
func (c *checker) keyOf(object, key lang.Expr, f *fact) bool {
	a, b := c.facts[object], c.facts[key]
	isListed := b.Constant && a.Type != nil && len(a.Type.Find(string(b.Value.AppendText(nil, nil)))) > 0
	return isListed || c.listable(object, a, f)
}

// isListedArgument reports whether v came from a command line as in -p names=Ann,Bo.
func isListedArgument(v value.Value) bool { return v.IsArgument() && strings.Contains(v.Text(), ",") }

// element reports a value that no element of a list can equal.
func (c *checker) element(sought, list lang.Expr, f *fact) {
	v, elements := c.facts[sought], &fact{Type: c.facts[list].Elements()}
	if c.facts[list].Kinds().Has(lang.Object) { // It may be a key.
		return
	}
	scalar := v.operand()
	scalar.Kinds &= lang.Scalar
	if c.unknownName(list, elements.Type, sought, false, f) || c.unknownName(sought, v.Type, list, false, f) {
		return
	}
	if v.Kinds() == lang.Null || elements.Kinds() == lang.Null ||
		value.Comparable(scalar, elements.operand(), false, c.env.Zone) {
		return
	}
	message := "each element of " + c.quote(list) + " is " + elements.meant().Phrase() +
		", which never equals " + c.quote(sought)
	d := c.report(f, lang.CodeIncomparable, sought.Where(), message)
	if elements.Kinds() == lang.Object {
		d.Hint = "name a field of the elements, as in " + c.quote(list) + "[*].name"
	}
}

func (c *checker) contains(e *lang.Operation, f *fact) {
	left, right := e.Args[0], e.Args[1]
	a, b := c.facts[left], c.facts[right]
	switch {
	case !c.expect(left, f, lang.TextLike|lang.List|lang.Object, lang.Text|lang.List|lang.Object),
		!c.expect(right, f, lang.Scalar, lang.Scalar):
	case a.Kinds() == lang.List:
		c.element(right, left, f)
	case b.Constant && a.Type != nil && len(a.Type.Find(string(b.Value.AppendText(nil, nil)))) > 0:
	case !c.listable(left, a, f):
	case b.Kinds().Only(lang.TextLike):
		c.constantPattern(e, f)
	}
}
