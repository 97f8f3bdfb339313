package check

import (
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Built returns a copy of a tree that a program has built or rewritten, or a
// [*lang.Error] unless the parser could have made it. The copy has no source and
// no spans, since those may be out of date, and no node stands in it twice.
func Built(root lang.Expr, limits lang.Limits) (*lang.Tree, error) {
	c := &copier{limits: limits.OrDefault()}
	root = c.copy(root, 0)
	if c.mistake != nil {
		return nil, lang.NewError("", *c.mistake)
	}
	return &lang.Tree{Root: root}, nil
}

type copier struct {
	limits lang.Limits
	// size is no more than the length of the tree's shortest source, and parens counts the open ones.
	size, parens int
	mistake      *lang.Diagnostic
}

// fail keeps the first mistake.
func (c *copier) fail(code lang.Code, format string, args ...any) lang.Expr {
	if c.mistake == nil {
		c.mistake = &lang.Diagnostic{Code: code, Message: "the tree " + fmt.Sprintf(format, args...)}
	}
	return nil
}

func (c *copier) copy(e lang.Expr, depth int) lang.Expr {
	c.size++
	switch {
	case c.mistake != nil:
		return nil
	case e == nil || reflect.ValueOf(e).Kind() == reflect.Pointer && reflect.ValueOf(e).IsNil():
		return c.fail(lang.CodeSyntax, "has a nil node")
	case max(depth, c.parens) > c.limits.Nesting:
		return c.fail(lang.CodeDepthLimit, "nests more than %d deep, or has a cycle", c.limits.Nesting)
	case c.size > c.limits.Source:
		return c.fail(lang.CodeSourceLimit,
			"is larger than a condition of %d bytes, which is the limit", c.limits.Source)
	}
	switch e := e.(type) {
	case *lang.Literal:
		return c.literal(e)
	case *lang.Name:
		return &lang.Name{Name: c.text(e.Name)}
	case *lang.Param:
		if e.Name == "" || strings.TrimFunc(e.Name, words.ContinuesName) != "" {
			return c.fail(lang.CodeSyntax, "has a parameter named %s; a name is letters, digits and _, without the $",
				lang.QuoteText(words.Excerpt(e.Name)))
		}
		return &lang.Param{Name: c.text(e.Name)}
	case *lang.Member:
		return &lang.Member{X: c.copy(e.X, depth+1), Name: c.text(e.Name)}
	case *lang.Index:
		return &lang.Index{X: c.copy(e.X, depth+1), Key: c.copy(e.Key, depth+1)}
	case *lang.Each:
		if e.Over > lang.Scalars {
			return c.fail(lang.CodeSyntax, "has the unknown range %d", uint8(e.Over))
		}
		if _, isRow := e.X.(*lang.Row); isRow && e.Over == lang.Scalars {
			return &lang.Each{X: &lang.Row{}, Over: e.Over}
		}
		return &lang.Each{X: c.copy(e.X, depth+1), Over: e.Over}
	case *lang.Call:
		return &lang.Call{Name: c.text(e.Name), Args: c.copyAll(e.Args, depth+1)}
	case *lang.Lambda:
		return &lang.Lambda{Var: c.text(e.Var), Body: c.copy(e.Body, depth+1)}
	case *lang.Sequence:
		return &lang.Sequence{Items: c.copyAll(e.Items, depth+1)}
	case *lang.Paren:
		c.parens++
		defer func() { c.parens-- }()
		return &lang.Paren{X: c.copy(e.X, depth)}
	case *lang.Operation:
		return c.operation(e, depth)
	case *lang.Bad:
		return c.fail(lang.CodeSyntax, "has a part that did not parse")
	}
	return c.fail(lang.CodeSyntax, "has a node of the unknown type %T", e)
}

func (c *copier) copyAll(nodes []lang.Expr, depth int) []lang.Expr {
	copies := make([]lang.Expr, len(nodes))
	for i, e := range nodes {
		copies[i] = c.copy(e, depth)
	}
	return copies
}

func (c *copier) text(text string) string {
	c.size += max(len(text)-1, 0)
	if !utf8.ValidString(text) {
		c.fail(lang.CodeSyntax, "has a name or a text that is not UTF-8")
	}
	return text
}

// literal keeps a spelling only if it still spells the value.
func (c *copier) literal(e *lang.Literal) lang.Expr {
	if e.Value.Kind() == lang.Text {
		c.text(e.Value.Text())
		return &lang.Literal{Value: e.Value, DoubleQuoted: e.DoubleQuoted}
	}
	printed := e.Value.String()
	spelled := literalOf(e.Spelling)
	if spelled != nil && spelled.Value.Kind() == e.Value.Kind() && spelled.Value.String() == printed {
		c.text(e.Spelling)
		return &lang.Literal{Value: e.Value, Spelling: spelled.Spelling}
	}
	if read := literalOf(strings.TrimPrefix(printed, "-")); read == nil || read.Value.Kind() != e.Value.Kind() {
		return c.fail(lang.CodeBadLiteral, "has the literal %s, which no condition can hold", words.Excerpt(printed))
	}
	return &lang.Literal{Value: e.Value}
}

// literalOf returns the literal that is all of source, or nil.
func literalOf(source string) *lang.Literal {
	tree, err := parser.Parse(source)
	if err != nil {
		return nil
	}
	literal, _ := tree.Root.(*lang.Literal)
	if literal == nil || literal.Span != (lang.Span{End: len(source)}) {
		return nil
	}
	return literal
}

var operatorCount = len(lang.Operators())

func (c *copier) operation(e *lang.Operation, depth int) lang.Expr {
	if int(e.Op) >= operatorCount {
		return c.fail(lang.CodeSyntax, "has the unknown operator %d", e.Op)
	}
	operator, n := e.Op.Operator(), len(e.Args)
	var fits bool
	switch {
	case operator.Fixity != lang.Infix:
		fits = n == 1
	case e.Op.IsLogic():
		fits = n >= 1
	case e.Op == lang.OpBetween:
		fits = n == 3
	default:
		fits = n == 2 || n == 3 && operator.Escapes
	}
	switch {
	case !fits:
		return c.fail(lang.CodeSyntax, "gives %s to the operator %s", words.Counted(n, "operand"), e.Op)
	case e.Negated && len(operator.Negations) == 0:
		return c.fail(lang.CodeSyntax, "negates the operator %s, which has no negated form; put it under not", e.Op)
	case n == 1 && operator.Fixity == lang.Infix: // an and or an or of one condition
		return c.copy(e.Args[0], depth+1)
	}
	copied := &lang.Operation{Op: e.Op, Negated: e.Negated}
	if list, ok := e.Args[n-1].(*lang.Sequence); ok && list != nil && e.Op == lang.OpIn {
		subject, items := c.copy(e.Args[0], depth+1), c.copyAll(list.Items, depth+1)
		copied.Args = []lang.Expr{subject, &lang.Sequence{Items: items, Round: list.Round}}
		return copied
	}
	copied.Args = c.copyAll(e.Args, depth+1)
	if e.Op == lang.OpIn { // x in (tags) would print as a list of one
		copied.Args[1] = lang.Unparen(copied.Args[1])
	}
	return copied
}
