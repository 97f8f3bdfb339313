// Package lint finds mistakes in conditions before they meet a row: all that the
// compiler refuses, parts that can never be true, and habits that silently match
// the wrong rows.
//
// [Condition] checks one source. [File] finds the conditions and filter forms in a
// YAML, JSON, TOML, Go or .rowsift file, and places each finding in that file.
package lint

import (
	"errors"
	"slices"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint/internal/prove"
	"github.com/rowsift/rowsift/schema"
	"github.com/rowsift/rowsift/sqlgen"
)

// Options say what conditions are checked against. The zero Options know nothing of the rows.
type Options struct {
	// Schema has the fields, the parameters and the caller's functions.
	Schema *schema.Schema
	// Zone is that of times that name none; nil is UTC. It and Limits should be what the program compiles with.
	Zone   *time.Location
	Limits lang.Limits
	// Dialect, if set, makes an error of each part that it cannot express.
	Dialect sqlgen.Dialect
	// Upgrade also warns of each part that is right as it stands, but that an earlier release answered differently.
	Upgrade bool
	// Cache, if set, spares [File] the conditions that it checked last time.
	Cache *Cache
}

func (o Options) env() plan.Env {
	env := config.Env(o.Schema)
	env.Settings = call.Settings{Zone: o.Zone, Limits: o.Limits}
	return env
}

// Finding is one mistake. Its span, line and column are within the condition.
type Finding struct {
	lang.Diagnostic
	Severity Severity `json:"severity"`
}

// Condition returns the findings in a source, in order, less those that a comment in it silences.
// If the compiler refuses the source, its reasons are the only findings.
func Condition(source string, options Options) []Finding {
	tree, err := check.Parse(source, options.env())
	if err != nil {
		return compilerFindings(err)
	}
	var comments []string
	for _, comment := range tree.Comments {
		comments = append(comments, comment.Text)
	}
	silence := config.SilenceOf("--", comments...)
	return slices.DeleteFunc(findings(tree, options), func(f Finding) bool { return silence.Covers(f.Code) })
}

func findings(tree *lang.Tree, options Options) []Finding {
	checked, err := check.Condition(tree, options.env())
	if err != nil {
		return compilerFindings(err)
	}
	l := &linter{Source: checked.Info().Source, root: checked, upgrade: options.Upgrade, prover: prove.New(checked), severities: map[lang.Code]Severity{}}
	l.visit(checked, place{})
	l.quotedFields()
	l.controlCharacters()
	if options.Dialect != "" {
		l.sql(options.Dialect)
	}
	var found []Finding
	for _, d := range lang.NewError(tree.Source, l.found...).Diagnostics {
		found = append(found, Finding{d, l.severities[d.Code]})
	}
	return found
}

// sql reports the parts that the dialect cannot express. It passes over a parameter that is declared but has no value.
func (l *linter) sql(dialect sqlgen.Dialect) {
	_, err := sqlgen.Where(plan.Hold[rowsift.Filter](l.root), dialect, sqlgen.Options{})
	if mistakes, ok := errors.AsType[*lang.Error](err); ok {
		for _, d := range mistakes.Diagnostics {
			if d.Code != lang.CodeUnknownParam {
				*l.report(Error, d.Code, d.Span, d.Message) = d
			}
		}
	} else if err != nil {
		l.report(Error, sqlgen.CodeNotInDialect, spanOf(l.root), err.Error())
	}
}

// compilerFindings returns the findings in an error of the parser or the checker.
func compilerFindings(err error) (found []Finding) {
	if refused, ok := errors.AsType[*lang.Error](err); ok {
		for _, d := range refused.Diagnostics {
			if d.Hint == "" && d.Nearest == "" && (d.Code == lang.CodeUnknownFunction || d.Code == lang.CodeUnknownParam) {
				d.Hint = "if your program supplies it, declare it in the schema, under x-rowsift"
			}
			found = append(found, Finding{d, Error})
		}
	}
	return found
}

// maxPerCode is more than anyone reads, and bounds the output for one condition.
const maxPerCode = 100

// linter looks at a condition that compiles.
type linter struct {
	*plan.Source
	root    plan.Node
	prover  *prove.Prover
	upgrade bool

	found      []lang.Diagnostic
	severities map[lang.Code]Severity
}

// A place says what stands directly around a node.
type place struct {
	// negation is the Not that was written as part of the node, as in != and not in.
	negation *plan.Not
	// inWildcard says that the node is tested for each element of a [*].
	inWildcard bool
}

func (l *linter) visit(n plan.Node, at place) {
	l.mistakes(n, at)
	l.logic(n, at)
	if l.upgrade {
		l.changedAnswers(n)
	}
	for _, child := range plan.Children(n) {
		var inner place
		switch n := n.(type) {
		case *plan.Not:
			if n.Inline {
				inner = place{n, at.inWildcard}
			}
		case *plan.Loop:
			inner.inWildcard = n.IsWildcard() && child == n.Body
		}
		l.visit(child, inner)
	}
}

// report notes a finding, and returns it so that a hint or a fix can be added.
func (l *linter) report(severity Severity, code lang.Code, span lang.Span, message string) *lang.Diagnostic {
	if l.full(code) {
		return new(lang.Diagnostic)
	}
	l.severities[code] = severity
	l.found = append(l.found, lang.Diagnostic{Code: code, Span: span, Message: message})
	return &l.found[len(l.found)-1]
}

func (l *linter) full(code lang.Code) bool {
	count := 0
	for i := range l.found {
		if l.found[i].Code == code {
			count++
		}
	}
	return count >= maxPerCode
}

func fix(d *lang.Diagnostic, span lang.Span, text, meaning string) {
	d.Fixes = append(d.Fixes, lang.Fix{Span: span, Text: text, Meaning: meaning})
}

// quote returns n on one line, fit for a message.
func quote(n plan.Node) string { return words.Excerpt(lang.Print(n.Info().Expr)) }

func spanOf(n plan.Node) lang.Span { return n.Info().Expr.Where() }

// written returns n as it was written, without the parentheses around it.
func written(n plan.Node) lang.Expr { return lang.Unparen(n.Info().Expr) }

// scalarOf returns the value of a node that is the same scalar in every row.
func scalarOf(n plan.Node) (_ value.Value, ok bool) {
	if c, ok := n.(*plan.Const); ok && c.Value.Kind().Has(lang.Scalar) {
		return c.Value, true
	}
	return value.Value{}, false
}

func kindsOf(n plan.Node) lang.Kind { return n.Info().Type.Possible() }
