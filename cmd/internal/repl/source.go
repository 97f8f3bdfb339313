package repl

import (
	"context"
	"errors"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// treeOf parses an argument, or without one returns the latest condition or expression.
func (s *Session) treeOf(argument string) (*lang.Tree, error) {
	if argument != "" {
		return parser.Parse(argument)
	}
	if s.last == nil {
		return nil, errors.New("there is no condition yet; type one first, or after the command")
	}
	return s.last, nil
}

func (s *Session) format(_ context.Context, argument string) error {
	tree, err := s.treeOf(argument)
	if err != nil {
		return err
	}
	for line := range strings.SplitSeq(lang.Format(tree, min(s.Out.Width(), lang.DefaultWidth)), "\n") {
		s.Out.Line(s.Out.Highlight(words.Printable(line)))
	}
	return nil
}

func (s *Session) syntaxTree(_ context.Context, argument string) error {
	tree, err := s.treeOf(argument)
	if err == nil {
		s.drawNode(tree.Root, "", "")
	}
	return err
}

func (s *Session) drawNode(e lang.Expr, branch, indent string) {
	e = lang.Unparen(e)
	text, kind, children := describeNode(e)
	text = table.Truncate(words.Printable(text), max(8, s.Out.Width()-table.Width(branch+"  "+kind)))
	s.Out.Line(s.Out.Paint(screen.Dim, branch), text, "  ", s.Out.Paint(screen.Dim, kind))
	for i, child := range children {
		if i < len(children)-1 {
			s.drawNode(child, indent+"├─ ", indent+"│  ")
		} else {
			s.drawNode(child, indent+"└─ ", indent+"   ")
		}
	}
}

func describeNode(e lang.Expr) (text, kind string, children []lang.Expr) {
	if path, ok := lang.PathOf(e); ok {
		return path.String(), "path", nil
	}
	children = lang.Children(e)
	switch e := e.(type) {
	case *lang.Literal:
		return lang.Print(e), e.Value.Kind().String(), nil
	case *lang.Operation:
		return e.Op.Spelling(e.Negated), "", children
	case *lang.Call:
		return strings.ToLower(e.Name) + "()", "", children
	case *lang.Lambda:
		return lang.QuoteName(e.Var) + " ->", "", children
	case *lang.Sequence:
		return "[…]", "list", children
	case *lang.Member:
		return "." + lang.QuoteName(e.Name), "step", children
	case *lang.Index:
		return "[…]", "step", children
	case *lang.Each:
		return e.Over.String(), "step", children
	case *lang.Row:
		return lang.Print(e), "", nil
	case *lang.Param:
		return lang.Print(e), "parameter", nil
	}
	panic(plan.Unknown(e))
}
