package form

import (
	"errors"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Translate returns the form's condition. Its error is an [*Error].
//
// Whether fields and functions exist is for the compiler to say: give it the
// translation's Source, and its error to [Translation.Explain].
func (f *Form) Translate() (*Translation, error) {
	b := &builder{places: map[lang.Expr]place{}}
	var known bool
	if b.platform, known = platforms[normal(f.Platform)]; !known {
		b.unknown(f.places.at("", "platform"), "platform", f.Platform, namesOf(platforms), namesOf(platforms))
	}
	root := b.group(&Condition{Match: f.Match, Conditions: f.Conditions, places: f.places}, "", 0)
	if b.mistakes != nil {
		return nil, b.err()
	}
	if root == nil {
		root = &lang.Literal{Value: lang.ValueOf(true)}
	}
	// Parsing its text gives the tree spans, which every message needs.
	tree, err := parser.Parse(lang.Print(root))
	t := &Translation{Tree: tree, whole: f.places.at("", "")}
	if err != nil {
		return nil, t.Explain(err)
	}
	t.mark(root, tree.Root, b.places)
	return t, nil
}

// A builder makes the tree of a form, and notes where each node comes from.
type builder struct {
	mistakes
	platform platform
	places   map[lang.Expr]place
}

func (b *builder) placed(e lang.Expr, at place) lang.Expr {
	b.places[lang.Unparen(e)] = at
	return e
}

// group returns nil for a group with no rows, which is passed over.
func (b *builder) group(c *Condition, path string, depth int) lang.Expr {
	match, known := matchesByName[normal(c.Match)]
	if !known {
		// Only a typo gets a suggestion: one is no more none than xor is or.
		typos := slices.DeleteFunc(namesOf(matchesByName), func(name string) bool {
			return !words.IsTypo(c.Match, name)
		})
		b.unknown(c.places.at(path, "match"), "match", c.Match, typos, []string{matchAll, matchAny, matchNone})
	}
	if depth > maxGroupDepth {
		b.add(c.places.at(path, "conditions"), tooDeep, "")
		return nil
	}
	var parts []lang.Expr
	for i := range c.Conditions {
		if part := b.entry(&c.Conditions[i], rowPath(path, i), depth); part != nil {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	joined := parts[0]
	if len(parts) > 1 {
		joined = b.placed(join(match, parts), c.places.at(path, ""))
	}
	if match == matchNone {
		return b.placed(&lang.Operation{Op: lang.OpIsTrue, Negated: true, Args: []lang.Expr{&lang.Paren{X: joined}}},
			c.places.at(path, ""))
	}
	return joined
}

func join(match string, parts []lang.Expr) lang.Expr {
	for i, part := range parts {
		if inner, ok := part.(*lang.Operation); ok && (inner.Op == lang.OpAnd || inner.Op == lang.OpOr) {
			parts[i] = &lang.Paren{X: part}
		}
	}
	if match == matchAll {
		return &lang.Operation{Op: lang.OpAnd, Args: parts}
	}
	return &lang.Operation{Op: lang.OpOr, Args: parts}
}

func (b *builder) entry(c *Condition, path string, depth int) lang.Expr {
	switch {
	case !c.isGroup():
		return b.row(row{c, path})
	case c.Not:
		b.add(c.places.at(path, "not"), "not belongs to a row, not to a group",
			"to keep the rows for which this group is not true, put it inside a group with match: none")
	case c.Table+c.Field+c.Function+c.Operator+c.OtherField != "" || c.Value != nil:
		b.add(c.places.at(path, ""), "this is both a row and a group", "a group has only match and conditions")
	}
	return b.group(c, path, depth+1)
}

// A row is a condition that is not a group, with its path.
type row struct {
	*Condition
	path string
}

func (r row) at(key string) place { return r.places.at(r.path, key) }

func (b *builder) row(r row) lang.Expr {
	before := len(b.mistakes)
	subject := b.subject(r)
	o, known := operatorsByName[normal(r.Operator)]
	if !known {
		b.unknownOperator(r)
		return nil
	}
	comparison := &lang.Operation{Op: o.op, Negated: o.negated, Args: append([]lang.Expr{subject}, b.operands(r, o)...)}
	if len(b.mistakes) > before || before == maxMistakes {
		return nil
	}
	b.placed(comparison, r.at(""))
	switch {
	case !r.Not:
	case o.op.Operator().Negations != nil && !hasEach(comparison):
		comparison.Negated = !o.negated
	default:
		return b.placed(&lang.Operation{Op: lang.OpNot, Args: []lang.Expr{&lang.Paren{X: comparison}}}, r.at(""))
	}
	return comparison
}

func hasEach(e lang.Expr) bool {
	for node := range lang.Walk(e) {
		if _, ok := node.(*lang.Each); ok {
			return true
		}
	}
	return false
}

func (b *builder) unknownOperator(r row) {
	var usual []string
	for _, entry := range operatorNames {
		if !entry.negated {
			usual = append(usual, entry.name)
		}
	}
	if r.Operator == "" {
		b.add(r.at("operator"), "this row needs an operator", "there are "+strings.Join(usual, ", "))
	} else {
		alike := slices.DeleteFunc(namesOf(operatorsByName), func(name string) bool {
			return senseOf(name) != senseOf(r.Operator)
		})
		b.unknown(r.at("operator"), "operator", r.Operator, alike, usual)
	}
}

var (
	negatingWord = words.Regexp(`(?i)not|n['’]?t\b|\bno\b|\bnon|\bun|!`)
	equalWord    = words.Regexp(`(?i)eq|=`)
	orderWord    = words.Regexp(`(?i)than|less|great|[<>]`)
)

// senseOf returns what a suggestion must share with a misspelled operator, so that
// "not less than" is never answered with "less than", nor "greater than equal" with "greater than".
func senseOf(operator string) [2]bool {
	return [2]bool{
		negatingWord().MatchString(operator), orderWord().MatchString(operator) && equalWord().MatchString(operator),
	}
}

// subject returns the row's field, inside its function if it has one.
func (b *builder) subject(r row) lang.Expr {
	if r.Field == "" {
		b.add(r.at("field"), "this row needs a field", "")
	}
	field := b.placed(pathExpr(append(readTable(r.Table), readField(r.Field)...)), r.at("field"))
	name, labelled := functionsByLabel[normal(r.Function)]
	if !labelled {
		name = strings.TrimSpace(r.Function)
	}
	switch fn := funcs.Lookup(name); {
	case name == "":
		return field
	case lang.QuoteName(name) != name:
		b.unknown(r.at("function"), "function", r.Function, namesOf(functionsByLabel), namesOf(functionsByLabel))
	case fn != nil && !fn.Takes(1):
		b.add(r.at("function"), fn.Name+" is not a function of one field", "it is called as "+fn.Signature())
	}
	return b.placed(&lang.Call{Name: name, Args: []lang.Expr{field}}, r.at("function"))
}

// Translation is the condition of a form, and the way back from it.
type Translation struct {
	// Tree's Source is the condition's text.
	*lang.Tree
	whole place
	marks []mark // each before those within it
}

type mark struct {
	lang.Span
	place
}

// mark gives the nodes of the parsed tree the places of their twins in the built one.
func (t *Translation) mark(built, parsed lang.Expr, places map[lang.Expr]place) {
	built, parsed = lang.Unparen(built), lang.Unparen(parsed)
	if at, ok := places[built]; ok {
		t.marks = append(t.marks, mark{parsed.Where(), at})
	}
	if twins := lang.Children(parsed); len(twins) == len(lang.Children(built)) {
		for i, child := range lang.Children(built) {
			t.mark(child, twins[i], places)
		}
	}
}

// placeOf returns the smallest part of the form that a span of the condition comes from.
func (t *Translation) placeOf(span lang.Span) place {
	after, _ := slices.BinarySearchFunc(t.marks, span.Start+1, func(m mark, start int) int { return m.Start - start })
	for _, m := range slices.Backward(t.marks[:after]) {
		if span.End <= m.End {
			return m.place
		}
	}
	return t.whole
}

// Explain turns the mistakes that were found in the condition into an [*Error]
// that points into the form. It returns any other error, and nil, as they are.
func (t *Translation) Explain(err error) error {
	found, ok := errors.AsType[*lang.Error](err)
	if !ok || t.Tree != nil && found.Source != t.Source {
		return err
	}
	var m mistakes
	for _, d := range found.Diagnostics {
		at := t.placeOf(d.Span)
		m = append(m, Mistake{at.path, at.line, at.column, d.Code, d.Message, d.Hint})
	}
	return m.err()
}
