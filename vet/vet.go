// Package vet is an analyzer for go vet, gopls and golangci-lint. It checks the conditions that Go
// code gives to rowsift.Compile, MustCompile and CompileFor, and reports those that it builds from variables.
package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
)

// NewAnalyzer returns the analyzer. The category of each diagnostic is the code of its finding.
func NewAnalyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "rowsift",
		Doc:  "check the conditions given to rowsift.Compile, MustCompile and CompileFor",
		URL:  "https://github.com/rowsift/rowsift/blob/main/docs/lint.md#go-source",
		Run:  run,
	}
}

// A checker looks at one file of a package.
type checker struct {
	*analysis.Pass
	file *ast.File
	// source is the file's text, with the comments that silence findings. It is read when first needed.
	source *config.File
	// assigned has every expression that the package assigns to each variable and constant.
	assigned map[types.Object][]ast.Expr
}

func run(pass *analysis.Pass) (any, error) {
	if !slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == config.ImportPath }) {
		return nil, nil
	}
	assigned := assignments(pass)
	for _, file := range pass.Files {
		c := &checker{Pass: pass, file: file, assigned: assigned}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if ok && len(call.Args) > 0 && config.Compiles(c.callee(call, config.ImportPath)) {
				c.call(call)
			}
		}
	}
	return nil, nil
}

// callee returns the name of the function that e calls, if it is a call of a function in the package with this path.
func (c *checker) callee(e ast.Expr, path string) string {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return ""
	}
	f, ok := typeutil.Callee(c.TypesInfo, call).(*types.Func)
	if !ok || f.Pkg() == nil || f.Pkg().Path() != path || f.Signature().Recv() != nil {
		return ""
	}
	return f.Name()
}

// constantText returns the value of a constant string.
func (c *checker) constantText(e ast.Expr) (_ string, ok bool) {
	if value := c.TypesInfo.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

func (c *checker) call(call *ast.CallExpr) {
	c.readSource()
	argument := call.Args[0]
	silence := c.source.SilenceAt(c.offset(call.Pos())).With(c.source.SilenceAt(c.offset(argument.Pos())))
	source, isConstant := c.constantText(argument)
	if !isConstant {
		variable := c.splicedInto(argument, map[types.Object]bool{})
		if variable != nil && !silence.Covers(codeBuiltCondition) {
			c.reportBuilt(argument, variable)
		}
		return
	}
	var written *config.Condition
	if c.source.Text != "" {
		written = config.GoCondition(c.source.Text, int(c.file.FileStart), argument, c.valueInFile)
	}
	for _, finding := range c.optionsOf(call).findings(source) {
		if !silence.Covers(finding.Code) {
			c.report(finding, argument, written)
		}
	}
}

func (c *checker) offset(pos token.Pos) int { return int(pos - c.file.FileStart) }

func (c *checker) readSource() {
	if c.source != nil {
		return
	}
	text, err := c.ReadFile(c.Fset.File(c.file.FileStart).Name())
	if err != nil || len(text) != c.offset(c.file.FileEnd) {
		text = nil // cgo has rewritten it, so findings go on the whole argument
	}
	c.source, _ = config.Read("source.go", string(text), config.Keys{}) // it knows this name
}

// valueInFile returns the expression of a constant that is declared in this file, or nil.
func (c *checker) valueInFile(name *ast.Ident) ast.Expr {
	if value := c.onlyValue(c.TypesInfo.Uses[name]); value != nil && c.holds(value) {
		return value
	}
	return nil
}

// onlyValue returns the one expression that is assigned to a variable or a constant, or nil.
func (c *checker) onlyValue(object types.Object) ast.Expr {
	if values := c.assigned[object]; len(values) == 1 {
		return values[0]
	}
	return nil
}

func (c *checker) holds(e ast.Expr) bool {
	return c.file.FileStart <= e.Pos() && e.End() <= c.file.FileEnd
}

// isShared reports whether pos is in a constant that may have other users, whom a fix could break.
func (c *checker) isShared(pos token.Pos) bool {
	uses := map[types.Object]int{}
	for _, object := range c.TypesInfo.Uses {
		_, isConstant := object.(*types.Const)
		if value := c.onlyValue(object); isConstant && value != nil && value.Pos() <= pos && pos < value.End() {
			if uses[object]++; uses[object] > 1 || object.Exported() {
				return true
			}
		}
	}
	return false
}

// report places a finding in the literals that spell its condition, or on the whole argument if written is nil.
func (c *checker) report(finding lint.FileFinding, argument ast.Expr, written *config.Condition) {
	d := analysis.Diagnostic{
		Pos: argument.Pos(), End: argument.End(), Category: string(finding.Code),
		URL: "https://github.com/rowsift/rowsift/blob/main/docs/findings.md#" + string(finding.Code),
	}
	place := func(span lang.Span) (token.Pos, token.Pos) {
		return c.file.FileStart + token.Pos(span.Start), c.file.FileStart + token.Pos(span.End)
	}
	if written != nil {
		d.Pos, d.End = place(written.FileSpan(finding.Span))
	}
	var ways []string
	for _, fix := range finding.Fixes {
		text := words.Excerpt(strings.TrimSpace(fix.New))
		if finding.Hint == "" && text != "" && !strings.Contains(finding.Message, "did you mean") {
			ways = append(ways, text)
		}
		// Drivers apply a suggested fix unasked, so a guess goes only in the message.
		if !fix.Certain || written == nil {
			continue
		}
		if edit, ok := written.Edit(*fix.Edit); ok && !c.isShared(c.file.FileStart+token.Pos(edit.Span.Start)) {
			start, end := place(edit.Span)
			d.SuggestedFixes = []analysis.SuggestedFix{{
				Message:   "Replace " + words.Excerpt(fix.Old) + " with " + text,
				TextEdits: []analysis.TextEdit{{Pos: start, End: end, NewText: []byte(edit.Text)}},
			}}
		}
	}
	d.Message = finding.Message
	// Those hints are about schema files.
	if finding.Hint != "" && finding.Code != lang.CodeUnknownFunction && finding.Code != lang.CodeUnknownParam {
		d.Message += "; " + finding.Hint
	} else if ways != nil {
		d.Message += "; write " + strings.Join(ways, ", or ")
	}
	d.Message += " [" + string(finding.Code) + "]"
	c.Report(d)
}

// findings returns what lint finds in a source whatever the options that cannot be seen may be.
func (o options) findings(source string) []lint.FileFinding {
	check := func(zone *time.Location) []lint.FileFinding {
		// Only a name can be wrong.
		report, _ := lint.File("", source, nil, lint.Options{Schema: o.schemaFor(source), Zone: zone})
		return report.Findings
	}
	found := check(nil)
	if o.anyLimits {
		found = slices.DeleteFunc(found, func(f lint.FileFinding) bool { return f.Code.IsLimit() })
	}
	if !o.anyZone {
		return found
	}
	for _, hours := range []int{-12, 14} { // the zones furthest from UTC
		there := check(time.FixedZone("", hours*60*60))
		found = slices.DeleteFunc(found, func(f lint.FileFinding) bool {
			isSame := func(other lint.FileFinding) bool { return other.Code == f.Code && other.Span == f.Span }
			return !slices.ContainsFunc(there, isSame)
		})
	}
	return found
}
