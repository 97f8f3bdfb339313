package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// This file holds the mistakes that habits from other languages bring, and that
// would otherwise pass as an empty result.

// nullLiteral reports x = null and x in (1, null).
func (c *checker) nullLiteral(e *lang.Operation, f *fact) {
	if !e.Op.BindsLikeEquals() {
		return
	}
	subject := e.Args[0]
	if list, ok := e.Args[1].(*lang.Sequence); ok && e.Op == lang.OpIn && slices.ContainsFunc(list.Items, isNull) {
		null := list.Items[slices.IndexFunc(list.Items, isNull)]
		d := c.report(f, lang.CodeNullComparison, null.Where(), "nothing equals null, so null in a list never matches")
		d.Hint = "test for it with is null"
		rest := *e
		others := slices.DeleteFunc(slices.Clone(list.Items), isNull)
		rest.Args = []lang.Expr{subject, &lang.Sequence{Items: others, Round: list.Round}}
		joiner := map[bool]string{false: " or ", true: " and "}[e.Negated]
		fix(d, e.Span, "("+lang.Print(&rest)+joiner+c.Tree.Text(subject)+" "+lang.OpIsNull.Spelling(e.Negated)+")", "")
		return
	}
	if !slices.ContainsFunc(e.Args, isNull) {
		return
	}
	d := c.report(f, lang.CodeNullComparison, e.Span, "a comparison with null is never true")
	if isNull(subject) {
		subject = e.Args[1]
	}
	if e.Op == lang.OpEqual {
		fix(d, e.Span, c.Tree.Text(subject)+" "+lang.OpIsNull.Spelling(e.Negated), "")
	} else {
		d.Hint = "test for it with is null"
	}
}

func isNull(e lang.Expr) bool {
	literal, ok := lang.Unparen(e).(*lang.Literal)
	return ok && literal.Value.Kind() == lang.Null
}

// chain reports 1 < x < 5.
func (c *checker) chain(e *lang.Operation, f *fact) bool {
	first, ok := e.Args[0].(*lang.Operation)
	if !ok || !e.Op.BindsLikeEquals() || !first.Op.BindsLikeEquals() {
		return false
	}
	d := c.report(f, lang.CodeChain, e.Span, "comparisons do not chain")
	d.Hint = "join them with and, or use between"
	if e.Span == (lang.Span{}) || first.Op == lang.OpIn {
		return true
	}
	middle := c.Tree.Text(first.Args[len(first.Args)-1])
	joined := c.replacing(e, first.Span, c.Tree.Text(first)+" and "+middle)
	nested := c.replacing(e, first.Span, "("+c.Tree.Text(first)+")")
	switch last, _ := lang.Unparen(e.Args[1]).(*lang.Literal); {
	case first.Op == lang.OpLessOrEqual && e.Op == lang.OpLessOrEqual:
		fix(d, e.Span, middle+" between "+c.Tree.Text(first.Args[0])+" and "+c.Tree.Text(e.Args[1]), "")
	case first.Op.IsOrdering() && e.Op.IsOrdering():
		fix(d, e.Span, joined, "")
	case last != nil && last.Value.Kind() == lang.Boolean:
		d.Hint = "to compare the answer of a comparison, put it in parentheses"
		fix(d, e.Span, nested, "")
	case first.Op == lang.OpEqual || first.Op.IsOrdering():
		fix(d, e.Span, joined, "both comparisons")
		fix(d, e.Span, nested, "the answer of the first")
	}
	return true
}

// offerQuotes adds to the unknown field of origin = JFK that it may be a text.
func (c *checker) offerQuotes(e *lang.Operation) {
	for _, name := range e.Unquoted() {
		i := slices.IndexFunc(c.mistakes, func(d lang.Diagnostic) bool {
			return d.Span == name.Span && d.Code == lang.CodeUnknownField
		})
		if i < 0 {
			continue
		}
		d, meaning := &c.mistakes[i], ""
		d.Hint = "a text needs single quotes"
		if d.Fixes != nil {
			d.Fixes[0].Meaning, meaning = "a field", "a text"
		}
		if e.Op == lang.OpEqual && name == e.Args[1] && value.IsNullWord(name.Name) { // as R and pandas name null
			fix(d, e.Span, c.Tree.Text(e.Args[0])+" "+lang.OpIsNull.Spelling(e.Negated), "null")
			meaning = "a text"
		}
		fix(d, name.Span, lang.QuoteText(name.Name), meaning)
	}
}

// bracketedField reports [status] = 'open', as SQL Server and spreadsheets name a field.
func (c *checker) bracketedField(e *lang.Operation, f *fact) bool {
	list, ok := e.Args[0].(*lang.Sequence)
	if !ok || len(list.Items) != 1 || !isPath(list.Items[0]) || e.Op == lang.OpContains || !e.Op.BindsLikeEquals() {
		return false
	}
	d := c.report(f, lang.CodeIncomparable, list.Span, "square brackets make a list, not a field")
	fix(d, list.Span, c.Tree.Text(list.Items[0]), "")
	return true
}

func isPath(e lang.Expr) bool {
	_, ok := lang.PathOf(e)
	return ok
}

// againstAny reports SQL's x = any(list) and x like any ('a%', 'b%'), and tags contains any ['a', 'b'].
func (c *checker) againstAny(e *lang.Operation, f *fact) bool {
	quantifier, list := c.quantified(e.Args[len(e.Args)-1])
	if quantifier == "" || len(e.Args) != 2 {
		return false
	}
	span := e.OpSpan.To(e.Span)
	if e.Op == lang.OpIn || e.Op == lang.OpEqual && e.Negated == (quantifier == "all") {
		d := c.report(f, lang.CodeArguments, span, "in tests whether a value is one of a list's")
		if e.Op == lang.OpEqual || quantifier == "any" && !e.Negated {
			fix(d, span, lang.OpIn.Spelling(e.Negated)+" "+list, "")
		}
		return true
	}
	d := c.report(f, lang.CodeArguments, span, quantifier+" is a function, which takes the list and a condition")
	variable := "x"
	for strings.Contains(c.Tree.Text(e.Args[0]), variable) {
		variable += "x"
	}
	form := func(function string, negated bool) string {
		test := c.Tree.Text(e.Args[0]) + " " + e.Op.Spelling(negated) + " " + variable
		return function + "(" + list + ", " + variable + " -> " + test + ")"
	}
	if !e.Negated {
		fix(d, e.Span, form(quantifier, false), "")
		return true
	}
	// SQL reads "not like any" as "unlike at least one", and English as "like none".
	fix(d, e.Span, form("all", true), "none of them")
	fix(d, e.Span, form("any", true), "not all of them")
	return true
}

// quantified takes apart any(list), all ('a', 'b') or any ['a'], which parses as an index.
func (c *checker) quantified(e lang.Expr) (quantifier, list string) {
	var name string
	switch e := e.(type) {
	case *lang.Call:
		isLambda := func(arg lang.Expr) bool {
			_, ok := arg.(*lang.Lambda)
			return ok
		}
		if len(e.Args) == 0 || slices.ContainsFunc(e.Args, isLambda) {
			return "", ""
		}
		name, list = e.Name, lang.Print(e.Args[0])
		if _, isLiteral := e.Args[0].(*lang.Literal); isLiteral || len(e.Args) > 1 {
			list = lang.Print(&lang.Sequence{Items: e.Args})
		}
	case *lang.Index:
		field, ok := e.X.(*lang.Name)
		if !ok || !field.IsBare() || c.variable(field.Name) != nil || len(c.find(c.env.Row, field.Name)) > 0 {
			return "", ""
		}
		name, list = field.Name, "["+lang.Print(e.Key)+"]"
	}
	name = strings.ToLower(name)
	if name != "any" && name != "all" || c.env.Funcs[name] != nil {
		return "", ""
	}
	return name, list
}

// equalsEither reports x = ('a' or 'b').
func (c *checker) equalsEither(e *lang.Operation, f *fact) bool {
	either, ok := lang.Unparen(e.Args[len(e.Args)-1]).(*lang.Operation)
	isNotText := func(arg lang.Expr) bool { return !isText(arg) }
	if !ok || e.Op != lang.OpEqual || either.Op != lang.OpOr || slices.ContainsFunc(either.Args, isNotText) {
		return false
	}
	d := c.report(f, lang.CodeNotCondition, either.Span, "or joins conditions, not values")
	list := &lang.Sequence{Items: either.Args, Round: true}
	fix(d, e.OpSpan.To(e.Span), lang.OpIn.Spelling(e.Negated)+" "+lang.Print(list), "")
	return true
}

// addedSeparator reports area + '-' + number, where the text would read as null.
func (c *checker) addedSeparator(e *lang.Literal, f *fact) {
	if e.Value.Kind() == lang.Text && value.IsNullWord(e.Value.Text()) {
		c.report(f, lang.CodeUnreadable, e.Span, c.quote(e)+" is not a number").Hint = "to join texts, use concat()"
	}
}

// joinedName takes Price/Earnings or sc-status for the field of that name, if there is one and
// the parts are not all fields. Whatever else they could mean would then be a mistake.
func (c *checker) joinedName(e *lang.Operation, f *fact) bool {
	row := cmp.Or(c.header(), c.env.Row)
	if row == nil || !row.Closed && !lang.Hyphenated(e) {
		return false
	}
	parts := c.nameParts(e, maxNameParts)
	isUnknown := func(part string) bool { return words.IsName(part) && len(c.find(row, part)) == 0 && !c.isKnown(part) }
	if !slices.ContainsFunc(parts, isUnknown) {
		return false
	}
	for _, name := range []string{strings.Join(parts, ""), strings.Join(parts, " ")} {
		if len(c.find(row, name)) > 0 {
			c.rowField(name, e.Span, f)
			return true
		}
	}
	return false
}

// maxNameParts keeps a-1-1-1-… from being read again for each minus.
const maxNameParts = 16

// mayNameColumn reports whether a header that is yet to come may have a column of this
// name. Then e need not be a number, and cs-method = 'GET' is no mistake so far.
func (c *checker) mayNameColumn(e *lang.Operation) bool {
	return c.env.HeaderMayFollow && c.env.Row == nil && c.nameParts(e, maxNameParts) != nil
}

// nameParts returns the names, numbers, minuses and slashes of e in order, or nil if it has anything else.
func (c *checker) nameParts(e lang.Expr, most int) []string {
	switch e := e.(type) {
	case *lang.Name:
		if c.variable(e.Name) == nil {
			return []string{e.Name}
		}
	case *lang.Literal:
		if e.Spelling != "" {
			return []string{e.Spelling}
		}
	case *lang.Operation:
		if most > 0 && (e.Op == lang.OpSubtract || e.Op == lang.OpDivide) {
			left, right := c.nameParts(e.Args[0], most-1), c.nameParts(e.Args[1], most-1)
			if left != nil && right != nil {
				return slices.Concat(left, []string{e.Op.String()}, right)
			}
		}
	}
	return nil
}

// hyphen reports content-type, and also utf-8 if there is such a field.
func (c *checker) hyphen(e *lang.Operation, f *fact) bool {
	if e.Op != lang.OpSubtract || e.OpSpan == (lang.Span{}) ||
		e.Args[0].Where().End != e.OpSpan.Start || e.Args[1].Where().Start != e.OpSpan.End {
		return false
	}
	inName := func(r rune) bool { return r == '-' || words.ContinuesName(r) }
	source := c.Tree.Source
	const maxNameBytes = 256 // so that a-1-1-1-… is not read again for each minus
	before := source[max(0, e.OpSpan.Start-maxNameBytes):e.OpSpan.Start]
	after := source[e.OpSpan.End:min(len(source), e.OpSpan.End+maxNameBytes)]
	before = strings.TrimLeft(before[len(strings.TrimRightFunc(before, inName)):], "-")
	after, _, _ = strings.Cut(after, "--") // where a comment starts
	after = strings.TrimRight(after[:len(after)-len(strings.TrimLeftFunc(after, inName))], "-")
	name, span := before+"-"+after, lang.Span{Start: e.OpSpan.Start - len(before), End: e.OpSpan.End + len(after)}
	// A column's loose name would also find "a 1" for a-1, where a subtraction is likelier.
	isField := slices.ContainsFunc(c.find(c.env.Row, name), func(i int) bool {
		return strings.EqualFold(c.env.Row.Fields[i].Name, name)
	})
	if !isField && !lang.Hyphenated(e) || c.env.HeaderMayFollow && c.env.Row == nil {
		return false
	}
	d := c.report(f, lang.CodeHyphen, span, words.Excerpt(name)+" could be one name or a subtraction")
	fix(d, span, lang.QuoteName(name), "one name")
	fix(d, span, strings.ReplaceAll(name, "-", " - "), "a subtraction")
	return true
}

// pipes reports first || ' ' || last, which joins texts in SQL.
func (c *checker) pipes(e *lang.Operation, f *fact) bool {
	if e.Op != lang.OpOr || c.Tree.Source[e.OpSpan.Start:e.OpSpan.End] != "||" {
		return false
	}
	last := len(e.Args) - 1
	parts := slices.Clone(e.Args)
	comparison, compared := parts[last].(*lang.Operation)
	compared = compared && comparison.Op.IsComparison() && comparison.Op != lang.OpIn
	if compared && !slices.ContainsFunc(parts[:last], isCondition) {
		parts[last] = comparison.Args[0]
	}
	joinsTexts := slices.ContainsFunc(parts, isText) && !listsAlternatives(parts)
	if !joinsTexts && !isLikeAnything(parts[0]) {
		return false
	}
	d := c.report(f, lang.CodePipes, e.OpSpan, "|| means or, and does not join texts")
	d.Hint = "join texts with concat()"
	start := parts[0].Where()
	if first, ok := parts[0].(*lang.Operation); ok && first.Op.IsComparison() && len(first.Args) == 2 {
		parts[0], start = first.Args[1], first.Args[1].Where()
	}
	if slices.ContainsFunc(parts, isCondition) {
		return true
	}
	span, joined := start.To(parts[last].Where()), lang.Print(&lang.Call{Name: "concat", Args: parts})
	if len(parts) > 2 || isText(parts[0]) {
		fix(d, span, joined, "")
		return true
	}
	// In JavaScript, name || 'none' is the name if it has one.
	fix(d, span, joined, "the texts joined")
	fix(d, span, lang.Print(&lang.Call{Name: "coalesce", Args: parts}), "the first that is not null")
	return true
}

// isLikeAnything reports whether e is x like '%', which before || can only be the start of a longer pattern.
func isLikeAnything(e lang.Expr) bool {
	like, ok := e.(*lang.Operation)
	if !ok || like.Op != lang.OpLike && like.Op != lang.OpILike {
		return false
	}
	pattern, ok := like.Args[1].(*lang.Literal)
	return ok && pattern.Value.Any() == "%"
}

// listsAlternatives reports whether the parts are those of x = 'a' || 'b' || 'c'. Nobody joins nothing but constants.
func listsAlternatives(parts []lang.Expr) bool {
	first, ok := lang.Unparen(parts[0]).(*lang.Operation)
	isOther := func(part lang.Expr) bool { return !isText(part) && !isCondition(part) }
	if !ok || first.Op.IsArithmetic() || slices.ContainsFunc(parts[1:], isOther) {
		return false
	}
	_, isLiteral := first.Args[len(first.Args)-1].(*lang.Literal)
	return isLiteral && (!first.Op.IsPattern() || len(parts) == 2)
}

func isText(e lang.Expr) bool {
	literal, ok := lang.Unparen(e).(*lang.Literal)
	return ok && literal.Value.Kind() == lang.Text
}

func isCondition(e lang.Expr) bool {
	operation, ok := lang.Unparen(e).(*lang.Operation)
	return ok && !operation.Op.IsArithmetic()
}

// suggestComparison completes the second half of origin = 'JFK' or 'LGA'.
func (c *checker) suggestComparison(d *lang.Diagnostic, e lang.Expr, parent *lang.Operation) {
	literal, ok := e.(*lang.Literal)
	if !ok || literal.Span == (lang.Span{}) || c.full() {
		return
	}
	var before []lang.Expr
	if parent != nil {
		before = parent.Args[:slices.Index(parent.Args, e)]
	}
	for _, earlier := range slices.Backward(before) {
		if comparison, ok := earlier.(*lang.Operation); ok {
			c.repeatComparison(d, comparison, literal, parent)
			return
		}
	}
	if literal.DoubleQuoted {
		fix(d, literal.Span, lang.QuoteName(literal.Value.Text()), "")
	}
}

func (c *checker) repeatComparison(
	d *lang.Diagnostic, comparison *lang.Operation, literal *lang.Literal, parent *lang.Operation,
) {
	d.Hint = "repeat the field, or list the values after in"
	if !comparison.Op.IsComparison() || len(comparison.Args) != 2 || comparison.Op == lang.OpIn {
		return
	}
	if _, ok := comparison.Args[1].(*lang.Literal); !ok {
		return
	}
	again := c.replacing(comparison, comparison.Args[1].Where(), c.Tree.Text(literal))
	// Repeated as written, x != 'a' or 'b' would hold for every row, and x = 'a' and 'b' for none.
	switch isOr := parent.Op == lang.OpOr; {
	case comparison.Negated != isOr || !isOr && comparison.Op != lang.OpEqual:
		fix(d, literal.Span, again, "")
	case len(parent.Args) == 2 && comparison.Op == lang.OpEqual:
		list := &lang.Sequence{Items: []lang.Expr{comparison.Args[1], literal}, Round: true}
		subject := c.Tree.Text(comparison.Args[0])
		fix(d, parent.Span, subject+" "+lang.OpIn.Spelling(comparison.Negated)+" "+lang.Print(list), "")
	}
}
