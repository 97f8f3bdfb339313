package config

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"

	"github.com/rowsift/rowsift/internal/config/document"
)

// ImportPath is that of the package whose functions compile conditions.
const ImportPath = "github.com/rowsift/rowsift"

// Compiles reports whether a function of the root package takes a condition as its first argument, and then options.
func Compiles(function string) bool {
	return slices.Contains([]string{"Compile", "MustCompile", "CompileFor"}, function)
}

// readGo finds the string literals that are passed to those functions. It goes by
// syntax alone, and takes what it can from a file that is only half written.
func (f *File) readGo() {
	files := token.NewFileSet()
	syntax, err := parser.ParseFile(files, "", f.Text, parser.SkipObjectResolution)
	if mistakes, ok := errors.AsType[scanner.ErrorList](err); ok {
		f.Syntax = &document.SyntaxError{Offset: mistakes[0].Pos.Offset, Format: "Go", Reason: mistakes[0].Msg}
	}
	packageName := ""
	for _, imported := range syntax.Imports {
		if imported.Path.Value == `"`+ImportPath+`"` && imported.Name != nil {
			packageName = imported.Name.Name
		} else if imported.Path.Value == `"`+ImportPath+`"` {
			packageName = "rowsift"
		}
	}
	f.readComments("//")
	for node := range ast.Preorder(syntax) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || !isCompile(call.Fun, packageName) {
			continue
		}
		c := GoCondition(f.Text, int(syntax.FileStart), call.Args[0], nil)
		if c == nil {
			continue
		}
		silence := f.SilenceAt(int(call.Pos() - syntax.FileStart)).With(f.SilenceAt(c.Span.Start))
		c.HasOptions = len(call.Args) > 1
		if !silence.coversAll() {
			f.addCondition(c, silence)
		}
	}
}

func isCompile(function ast.Expr, packageName string) bool {
	switch function := function.(type) {
	case *ast.IndexExpr:
		return isCompile(function.X, packageName)
	case *ast.SelectorExpr:
		qualifier, ok := function.X.(*ast.Ident)
		return ok && qualifier.Name == packageName && Compiles(function.Sel.Name)
	case *ast.Ident:
		return packageName == "." && Compiles(function.Name)
	}
	return false
}

// GoCondition returns the condition that string literals, perhaps joined by +, spell in a Go file whose
// first byte is at the position base. It returns nil for any other expression. If valueOf
// is given, it leads from the name of a constant to its expression in the same file, or to nil.
func GoCondition(file string, base int, e ast.Expr, valueOf func(*ast.Ident) ast.Expr) *Condition {
	const maxPieces = 1000 // constants can double one another
	var pieces []*document.Node
	var collect func(e ast.Expr) bool
	collect = func(e ast.Expr) bool {
		switch e := ast.Unparen(e).(type) {
		case *ast.BasicLit:
			pieces = append(pieces, document.GoString(file, int(e.Pos())-base))
			return pieces[len(pieces)-1] != nil && len(pieces) <= maxPieces
		case *ast.BinaryExpr:
			return e.Op == token.ADD && collect(e.X) && collect(e.Y)
		case *ast.Ident:
			return valueOf != nil && collect(valueOf(e))
		}
		return false
	}
	if !collect(e) {
		return nil
	}
	return NewCondition(file, pieces...)
}
