package vet

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
)

const codeBuiltCondition = "built-condition"

func (c *checker) reportBuilt(argument, variable ast.Expr) {
	c.Report(analysis.Diagnostic{
		Pos: argument.Pos(), End: argument.End(), Category: codeBuiltCondition,
		Message: "this condition is built from " + words.Excerpt(types.ExprString(variable)) +
			", whose text can change what it means; " +
			"write $name and pass the value with rowsift.WithParams, " +
			"or join whole conditions with rowsift.And [" + codeBuiltCondition + "]",
	})
}

// assignments lists what is assigned to each variable and constant. x += y counts as
// x = x + y, and nil stands for a value that cannot be seen, such as a function's argument.
func assignments(pass *analysis.Pass) map[types.Object][]ast.Expr {
	assigned := map[types.Object][]ast.Expr{}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			targets, values := assignmentIn(node)
			for i, target := range targets {
				name, _ := ast.Unparen(target).(*ast.Ident)
				var value ast.Expr
				if len(values) == len(targets) {
					value = values[i]
				}
				if object := pass.TypesInfo.ObjectOf(name); object != nil {
					assigned[object] = append(assigned[object], value)
				}
			}
		}
	}
	return assigned
}

// assignmentIn returns what a node gives values to, and those values if it shows them.
func assignmentIn(node ast.Node) (targets, values []ast.Expr) {
	var names []*ast.Ident
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok != token.ASSIGN && node.Tok != token.DEFINE {
			return node.Lhs, []ast.Expr{&ast.BinaryExpr{X: node.Lhs[0], Op: token.ADD, Y: node.Rhs[0]}}
		}
		return node.Lhs, node.Rhs
	case *ast.RangeStmt:
		return []ast.Expr{node.Key, node.Value}, nil
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return []ast.Expr{node.X}, nil
		}
	case *ast.Field:
		names = node.Names
	case *ast.ValueSpec:
		if node.Values != nil {
			names, values = node.Names, node.Values
		}
	}
	for _, name := range names {
		targets = append(targets, name)
	}
	return targets, values
}

// splicedInto returns a value that + or Sprintf puts into the text e and that could be anything, or nil.
// A whole condition that comes from elsewhere is no such value: compiling those is what rowsift is for.
func (c *checker) splicedInto(e ast.Expr, followed map[types.Object]bool) ast.Expr {
	for _, piece := range c.piecesOf(e) {
		if unknown := c.unknownIn(piece, map[types.Object]bool{}); unknown != nil {
			return unknown
		}
	}
	name, _ := ast.Unparen(e).(*ast.Ident)
	variable := c.TypesInfo.Uses[name]
	if variable == nil || followed[variable] {
		return nil
	}
	followed[variable] = true
	for _, value := range c.assigned[variable] {
		if spliced := c.splicedInto(value, followed); spliced != nil {
			return spliced
		}
	}
	return nil
}

// piecesOf returns the operands of a + or the arguments of a Sprintf, and nil for anything else.
func (c *checker) piecesOf(e ast.Expr) []ast.Expr {
	if sum, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return []ast.Expr{sum.X, sum.Y}
	}
	if name := c.callee(e, "fmt"); name == "Sprintf" || name == "Sprint" {
		return ast.Unparen(e).(*ast.CallExpr).Args
	}
	return nil
}

// unknownIn returns a part of e that is neither a constant, nor a choice among
// constants, nor quoted by package lang. It may be nil.
func (c *checker) unknownIn(e ast.Expr, followed map[types.Object]bool) ast.Expr {
	quoter := c.callee(e, config.ImportPath+"/lang")
	if c.TypesInfo.Types[e].Value != nil || quoter == "QuoteName" || quoter == "QuoteText" {
		return nil
	}
	if pieces := c.piecesOf(e); pieces != nil {
		for _, piece := range pieces {
			if unknown := c.unknownIn(piece, followed); unknown != nil {
				return unknown
			}
		}
		return nil
	}
	name, _ := ast.Unparen(e).(*ast.Ident)
	variable := c.TypesInfo.Uses[name]
	if followed[variable] {
		return nil
	}
	if c.assigned[variable] == nil {
		return e
	}
	followed[variable] = true
	for _, value := range c.assigned[variable] {
		if value == nil || c.unknownIn(value, followed) != nil {
			return e
		}
	}
	return nil
}
