// Package lint finds mistakes in conditions before they meet a row: all that the
// compiler refuses, parts that can never be true, and habits that silently match
// the wrong rows.
//
// [Condition] checks one source. [File] finds the conditions and filter forms in a
// YAML, JSON, TOML, Go or .rowsift file, and places each finding in that file.
package lint

import (
	"cmp"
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
	"github.com/rowsift/rowsift/parser"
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
	// Definitions are the conditions and expressions that others may use as $name.
	Definitions map[string]string
	// DefinitionsKey is the key under which [File] finds more of those.
	DefinitionsKey string
	// FirstMatch says that a row goes to the first rule that it matches, so that an earlier rule can hide a later one.
	FirstMatch bool
	// Severities replace the usual severity of some codes. [Off] drops a code's findings.
	Severities map[lang.Code]Severity
	// Cache, if set, spares [File] the conditions that it checked last time.
	Cache *Cache

	// excusesSlips keeps a name whose unknown-field is silenced from coming back as a near miss.
	excusesSlips bool
}

func (o Options) env() plan.Env {
	env := config.Env(o.Schema)
	env.Settings = call.Settings{Zone: o.Zone, Limits: o.Limits}
	env.Definitions = o.Definitions
	return env
}

// Finding is one mistake. Its span, line and column are within the condition,
// or within the definition that it names.
type Finding struct {
	lang.Diagnostic
	Severity Severity `json:"severity"`
}

// Condition returns the findings in a source, in order, less those that a comment in it silences.
// If the compiler refuses the source, its reasons are the only findings.
func Condition(source string, options Options) []Finding {
	var kept []Finding
	silence, found := config.SilenceIn(source), findings(source, check.Condition, options)
	if options.excusesNames(found, silence) {
		found = findings(source, check.Condition, options.withAnyNames(source))
	}
	for _, f := range found {
		if f.Severity = options.severityOf(f); f.Severity != Off && !silence.Covers(f.Code) {
			kept = append(kept, f)
		}
	}
	return kept
}

func (o Options) severityOf(f Finding) Severity { return cmp.Or(o.Severities[f.Code], f.Severity) }

// excusesNames reports whether the compiler has refused only unknown names, and each of those is silenced.
// The condition is then checked again, so that silencing one finding does not silence the rest.
func (o Options) excusesNames(found []Finding, silence config.Silence) bool {
	unknown := []lang.Code{lang.CodeUnknownField, lang.CodeUnknownParam, lang.CodeUnknownFunction}
	stands := func(f Finding) bool {
		return !slices.Contains(unknown, f.Code) || !silence.Covers(f.Code) && o.severityOf(f) != Off
	}
	return len(found) > 0 && !slices.ContainsFunc(found, stands)
}

// withAnyNames returns options under which a source may name any field, parameter and function.
func (o Options) withAnyNames(source string) Options {
	tree, _ := parser.ParsePartial(source, o.Limits) // It has parsed.
	o.Schema = config.WithAnyFuncs(config.WithAnyParams(o.Schema, tree), tree)
	if row := o.Schema.Row; row != nil {
		open := *row
		open.Closed, o.Schema.Row = false, &open
	}
	o.excusesSlips = true
	return o
}

// A checker is check.Condition or check.Expression.
type checker func(*lang.Tree, plan.Env) (plan.Node, error)

func (c checker) compile(source string, env plan.Env) (plan.Node, error) {
	tree, err := check.Parse(source, env)
	if err != nil {
		return nil, err
	}
	return c(tree, env)
}

func findings(source string, as checker, options Options) (found []Finding) {
	root, err := as.compile(source, options.env())
	if err != nil {
		return compilerFindings(err)
	}
	l := &linter{
		Source: root.Info().Source, root: root, prover: prove.New(root), upgrade: options.Upgrade,
		severities: map[lang.Code]Severity{},
	}
	l.visit(root, place{})
	l.quotedFields()
	l.controlCharacters()
	for _, d := range l.Tree.Error(l.found...).Diagnostics {
		// What this condition makes redundant in a definition may be needed where else that is used.
		isNeededElsewhere := d.Definition != "" && d.Code == CodeRedundant
		if !isNeededElsewhere && (d.Code != CodeNearMiss || !options.excusesSlips) {
			found = append(found, Finding{d, l.severities[d.Code]})
		}
	}
	if options.Dialect != "" && plan.IsCondition(root) {
		found = append(found, sqlFindings(root, options.Dialect)...)
		slices.SortStableFunc(found, func(a, b Finding) int { return a.Span.Start - b.Span.Start })
	}
	return found
}

// sqlFindings returns the parts that the dialect cannot express. It passes over a parameter that has no value yet.
func sqlFindings(root plan.Node, dialect sqlgen.Dialect) []Finding {
	_, err := sqlgen.Where(plan.Hold[rowsift.Filter](root), dialect, sqlgen.Options{})
	if _, isPlaced := errors.AsType[*lang.Error](err); err != nil && !isPlaced {
		refusal := lang.Diagnostic{Code: sqlgen.CodeNotInDialect, Span: spanOf(root), Message: err.Error()}
		err = plan.Tree(root).Error(refusal)
	}
	return slices.DeleteFunc(compilerFindings(err), func(f Finding) bool { return f.Code == lang.CodeUnknownParam })
}

// compilerFindings returns the findings in an error of the parser or the checker.
func compilerFindings(err error) (found []Finding) {
	if refused, ok := errors.AsType[*lang.Error](err); ok {
		for _, d := range refused.Diagnostics {
			mayBeSupplied := d.Code == lang.CodeUnknownFunction || d.Code == lang.CodeUnknownParam
			if mayBeSupplied && d.Hint == "" && d.Nearest == "" {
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
	if guard := plan.Guard(n); guard != nil { // What lies below it repeats the other parts of its and.
		l.report(Warning, CodeSameElement, spanOf(n),
			"these tests may mean one element of the list or several, and a row where that matters is invalid",
		).Fixes = guard.Func.Readings
		return
	}
	l.mistakes(n, at)
	l.fields(n)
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
func quote(n plan.Node) string {
	if info := n.Info(); info.Source.Tree.Written != nil { // Its definitions have been written out.
		if asWritten, err := parser.Parse(info.Text()); err == nil {
			return words.Excerpt(lang.Print(asWritten.Root))
		}
	}
	return words.Excerpt(lang.Print(n.Info().Expr))
}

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
