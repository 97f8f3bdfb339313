package eval

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

const (
	// maxOpenDepth is deeper than people nest lists. Each level that is opened
	// compiles and runs what lies below it once more.
	maxOpenDepth = 8
	// maxWatched is as many values of one comparison as anyone reads.
	maxWatched = 12
)

// part is a piece of a condition that has an answer of its own.
type part struct {
	node plan.Node
	expr lang.Expr
	span lang.Span
	text string
	// definition is the name of the one that the part is all of.
	definition string
	// settings, and perhaps open, are set on the top part of each single source.
	settings *call.Settings
	open     opener
	// inOrder marks a join that ends at the first part which changes its answer.
	inOrder bool

	// test is nil for and, or and not, whose op joins the answers of their parts.
	test  test
	op    lang.Op
	parts []*part

	watched []watched
	lists   []*openList
}

// watched is a value that a part depends on.
type watched struct {
	expr lang.Expr
	text string
	get  getter
	// isList marks the list of a loop, which is shown only if none of its elements is.
	isList bool
	// restricted says that a collection may hold what the schema hides.
	restricted bool
}

// openList is a loop whose body can be explained for one element.
type openList struct {
	loop *loop
	body test
	part *part
	// settles are the answers after which no other element matters.
	settles [lang.Invalid + 1]bool
}

// start is the answer of and or or before any of its parts has been joined.
func (p *part) start() lang.Truth { return truth(p.op == lang.OpAnd) }

func (p *part) join(sofar, next lang.Truth) lang.Truth {
	a, b := bareAnswers[sofar], bareAnswers[next]
	switch p.op {
	case lang.OpNot:
		return b.Not().Truth
	case lang.OpAnd:
		return a.And(b).Truth
	}
	return a.Or(b).Truth
}

var bareAnswers = [...]value.Answer{
	{Truth: lang.False}, {Truth: lang.True}, {Truth: lang.Unknown}, new(value.Invalid).AsAnswer(),
}

func compileParts(n plan.Node, b binding) *part {
	joined := plan.Joined(n)
	if joined == nil {
		c := partCompiler{newCompiler(n, b)}
		root := c.part(n, 0)
		root.settings, root.open = &c.Settings, c.opener()
		return root
	}
	p := &part{node: n, expr: joined.Expr, text: joined.Text(), op: joined.Op, inOrder: joined.InOrder()}
	for _, inner := range joined.Parts {
		p.parts = append(p.parts, compileParts(inner, b))
	}
	return p
}

type partCompiler struct{ *compiler }

// text returns e as it was written, or as it prints if that took several lines.
func (c partCompiler) text(e lang.Expr) string {
	if text := c.Tree.Text(e); !strings.ContainsAny(text, "\r\n") {
		return text
	}
	return lang.Print(e)
}

// definitionOf returns the name that stood where e does, if e is a definition with any parentheses around it.
func (c partCompiler) definitionOf(e lang.Expr) string {
	for paren, ok := e.(*lang.Paren); ok; paren, ok = paren.X.(*lang.Paren) {
		if x, _ := c.Tree.Locate(paren.X.Where()); x.Name != "" && x.Bracketed() == paren.Span {
			return x.Name
		}
	}
	return ""
}

// part compiles the condition n, around which depth parts have been opened.
func (c partCompiler) part(n plan.Node, depth int) *part {
	e := lang.Unparen(n.Info().Expr)
	p := &part{node: n, expr: e, span: e.Where(), text: c.text(e)}
	if c.Tree.Written != nil {
		p.span, p.definition = c.Tree.Written.Written(p.span), c.definitionOf(n.Info().Expr)
	}
	if logic, ok := n.(*plan.Logic); ok {
		p.op = logic.Op
	} else if not, ok := n.(*plan.Not); ok && !not.Inline {
		p.op = lang.OpNot
	} else if plan.Guard(n) != nil {
		p.text, p.test = "(one element or several)", c.test(n)
		return p
	} else {
		p.test = c.test(n)
		if depth < maxOpenDepth {
			c.open(p, n, depth)
		}
		return p
	}
	for _, inner := range plan.Children(n) {
		p.parts = append(p.parts, c.part(inner, depth))
	}
	return p
}

// open adds to p what its test n depends on: inner conditions, the elements of lists, and values.
func (c partCompiler) open(p *part, n plan.Node, depth int) {
	switch n := n.(type) {
	case *plan.Not:
		c.open(p, n.X, depth)
	case *plan.Truth:
		if isStep(n.X) {
			c.watch(p, n.X)
		} else if inner := plan.Children(n.X); len(inner) == 1 && inner[0].Info().Expr == n.Expr {
			c.open(p, inner[0], depth) // The try around the comparison of a * was never written.
		} else {
			c.watchInside(p, n.X, depth, true)
		}
	case *plan.Is:
		operation, written := lang.Unparen(n.X.Info().Expr).(*lang.Operation)
		if written && !operation.Op.IsArithmetic() && (n.Op == lang.OpIsTrue || n.Op == lang.OpIsFalse) {
			p.parts = []*part{c.part(n.X, depth+1)} // as in (a or b) is not true
		} else {
			c.watchInside(p, n, depth, true)
		}
	default:
		c.watchInside(p, n, depth, true)
	}
}

func isStep(n plan.Node) bool {
	switch n.(type) {
	case *plan.Field, *plan.Var, *plan.Member, *plan.Index:
		return true
	}
	return false
}

func isWildcard(n plan.Node) bool {
	loop, ok := n.(*plan.Loop)
	return ok && loop.IsWildcard()
}

// watchInside watches the paths and parameters below n, and if operands is set
// also what its operands come to.
func (c partCompiler) watchInside(p *part, n plan.Node, depth int, operands bool) {
	children := plan.Children(n)
	switch n := n.(type) {
	case *plan.Loop:
		c.openList(p, n, depth)
		return
	case *plan.Compare:
		if n.Mirrored {
			slices.Reverse(children)
		}
	}
	for _, child := range children {
		if len(p.watched) >= maxWatched {
			return
		}
		switch child := child.(type) {
		case *plan.Const:
			if child.Known {
				c.watch(p, child)
			} else {
				c.watchParams(p, child.Expr)
			}
		case *plan.List, *plan.Truth:
			c.watchInside(p, child, depth, operands)
		default:
			_, isParam := child.(*plan.Param)
			whole := isParam || isStep(child) || isWildcard(child)
			if !whole {
				c.watchInside(p, child, depth, false)
			}
			if whole || operands {
				c.watch(p, child)
			}
		}
	}
}

// watchParams watches the parameters that a constant was computed from, except those of which it takes only a part.
func (c partCompiler) watchParams(p *part, e lang.Expr) {
	if param, ok := e.(*lang.Param); ok {
		c.watchValue(p, param, constant(c.Params[param.Name]))
	} else if lang.Parent(e) == nil {
		for _, child := range lang.Children(e) {
			c.watchParams(p, child)
		}
	}
}

func (c partCompiler) watch(p *part, n plan.Node) {
	c.watchValue(p, lang.Unparen(n.Info().Expr), c.operand(n))
}

func (c partCompiler) watchValue(p *part, e lang.Expr, get getter) {
	text := c.text(e)
	isSame := func(w watched) bool { return w.text == text && !w.isList }
	if len(p.watched) < maxWatched && !slices.ContainsFunc(p.watched, isSame) {
		p.watched = append(p.watched, watched{expr: e, text: text, get: get, restricted: c.Restricted})
	}
}

func (c partCompiler) openList(p *part, n *plan.Loop, depth int) {
	list := new(openList)
	switch n.Kind {
	case plan.All:
		list.settles[lang.False], list.settles[lang.Unknown] = true, true
	case plan.Count:
		list.settles[lang.Invalid] = true
	default:
		list.settles[lang.True] = true
	}
	list.loop = c.openLoop(n, func() {
		list.part = c.part(n.Body, depth+1)
		list.body = list.part.test
		if list.body == nil {
			list.body = c.test(n.Body)
		}
	})
	p.lists = append(p.lists, list)
	e := n.List.Info().Expr
	whole := watched{expr: e, text: c.text(e), get: list.loop.list, isList: true, restricted: c.Restricted}
	p.watched = append(p.watched, whole)
}
