package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Expand returns the tree with each definition that it uses written out in parentheses, or the tree itself
// if it uses none. The result is parsed from one text, so nothing after this knows of definitions, and the
// limits on a condition's length and depth hold for all of it. [lang.Expansion] leads back to what was written.
//
// [Condition] and [Expression] call it. Its error is a [*lang.Error].
func Expand(tree *lang.Tree, env plan.Env) (*lang.Tree, error) {
	if len(env.Definitions) == 0 || len(definitionsIn(tree, env)) == 0 {
		return tree, nil
	}
	env.Limits = env.Limits.OrDefault()
	if tree.Source == "" { // A program built it.
		var err error
		if tree, err = parser.ParseWithin(lang.Print(tree.Root), env.Limits); err != nil {
			return nil, err
		}
	}
	e := expander{env: env, parsed: map[string]*written{}, inserted: map[lang.Span]bool{}}
	condition := &lang.Expansion{Source: tree.Source}
	if mistakes := e.write(condition, &written{uses: definitionsIn(tree, env)}); mistakes != nil {
		return nil, lang.NewError(tree.Source, mistakes...)
	}
	expanded, err := parser.ParseWithin(e.source.String(), env.Limits)
	if failed, ok := errors.AsType[*lang.Error](err); ok { // Each part parses, so it is too deep.
		return nil, (&lang.Tree{Source: e.source.String(), Written: condition}).Error(failed.Diagnostics...)
	}
	expanded.Written = condition
	e.restoreLists(expanded)
	return expanded, nil
}

// definitionsIn lists the places where a tree uses a definition, in order.
func definitionsIn(tree *lang.Tree, env plan.Env) (uses []*lang.Param) {
	for node := range lang.Walk(tree.Root) {
		if param, ok := node.(*lang.Param); ok && isDefined(param, &env) {
			uses = append(uses, param)
		}
	}
	slices.SortFunc(uses, func(a, b *lang.Param) int { return a.Start - b.Start })
	return slices.Compact(uses)
}

func isDefined(param *lang.Param, env *plan.Env) bool {
	_, defined := env.Definitions[param.Name]
	return defined
}

// expander writes the source of a condition with its definitions.
type expander struct {
	env    plan.Env
	source strings.Builder
	parsed map[string]*written
	// open are the definitions that are being written, outermost first.
	open []*lang.Expansion
	// inserted holds the place of every definition in the source, with its parentheses.
	inserted map[lang.Span]bool
}

// written is what expanding needs to know of a condition's or a definition's text.
type written struct {
	uses        []*lang.Param
	hasComments bool
}

// write appends x.Source with its definitions in place, and fills in the rest of x.
func (e *expander) write(x *lang.Expansion, text *written) []lang.Diagnostic {
	x.Span.Start = e.source.Len()
	copied := 0
	for _, use := range text.uses {
		e.source.WriteString(x.Source[copied:use.Start])
		copied = use.End
		inner := &lang.Expansion{Name: use.Name, Source: e.env.Definitions[use.Name], Use: use.Span}
		if refusal := e.refusal(inner); refusal != nil {
			return within(x, *refusal)
		}
		if mistakes := e.insert(inner); mistakes != nil {
			return mistakes
		}
		x.Inner = append(x.Inner, inner)
	}
	e.source.WriteString(x.Source[copied:])
	if text.hasComments {
		e.source.WriteByte('\n') // A last comment would swallow the closing parenthesis.
	}
	x.Span.End = e.source.Len()
	return nil
}

func (e *expander) insert(x *lang.Expansion) []lang.Diagnostic {
	text := e.parsed[x.Name]
	if text == nil {
		tree, err := parser.ParseWithin(x.Source, e.env.Limits)
		if failed, ok := errors.AsType[*lang.Error](err); ok {
			return within(x, failed.Diagnostics...)
		}
		text = &written{uses: definitionsIn(tree, e.env), hasComments: len(tree.Comments) > 0}
		e.parsed[x.Name] = text
	}
	e.source.WriteByte('(')
	e.open = append(e.open, x)
	mistakes := e.write(x, text)
	e.open = e.open[:len(e.open)-1]
	e.source.WriteByte(')')
	e.inserted[x.Bracketed()] = true
	return mistakes
}

// refusal returns why the definition x cannot be written out here, or nil.
func (e *expander) refusal(x *lang.Expansion) *lang.Diagnostic {
	d, limits := &lang.Diagnostic{Code: lang.CodeBadDefinition, Span: x.Use}, e.env.Limits
	first := slices.IndexFunc(e.open, func(outer *lang.Expansion) bool { return outer.Name == x.Name })
	switch _, isParam := e.env.Params[x.Name]; {
	case isParam:
		d.Message, d.Hint = "$"+x.Name+" is both a definition and a parameter", "rename one of them"
	case first >= 0:
		d.Message = "$" + x.Name + " is defined in terms of itself"
		d.Hint = cycleHint(e.open[first:])
	case len(e.open) >= limits.Nesting:
		d.Code = lang.CodeDepthLimit
		d.Message = fmt.Sprintf("the definitions nest more than %d deep", limits.Nesting)
	case e.source.Len()+len(x.Source) > limits.Source:
		d.Code = lang.CodeSourceLimit
		d.Message = fmt.Sprintf("with its definitions written out, the condition is longer than the limit of %d bytes",
			limits.Source)
	default:
		return nil
	}
	return d
}

// cycleHint says how definitions, each of which uses the next, lead back to the first.
func cycleHint(cycle []*lang.Expansion) string {
	var used []string
	for _, x := range append(slices.Clone(cycle[1:]), cycle[0]) {
		used = append(used, "$"+x.Name)
	}
	return "$" + cycle[0].Name + " uses " + strings.Join(used, ", which uses ")
}

// within marks mistakes as lying in the text of x.
func within(x *lang.Expansion, mistakes ...lang.Diagnostic) []lang.Diagnostic {
	for i := range mistakes {
		if x.Name != "" {
			mistakes[i].Definition, mistakes[i].DefinitionSource = x.Name, x.Source
		}
	}
	return mistakes
}

// restoreLists mends "x in $list", where the parser takes the definition's parentheses for a list of one item.
func (e *expander) restoreLists(tree *lang.Tree) {
	for node := range lang.Walk(tree.Root) {
		in, ok := node.(*lang.Operation)
		if !ok || in.Op != lang.OpIn {
			continue
		}
		if list, ok := in.Args[1].(*lang.Sequence); ok && e.inserted[list.Span] {
			in.Args[1] = lang.Unparen(list.Items[0])
		}
	}
}

// capturedName reports a name in a definition that is also the variable of a lambda around the definition's
// use. A definition must mean the same wherever it stands, and the text that the filter prints could not.
func (c *checker) capturedName(e *lang.Name, binder *lang.Lambda, f *fact) {
	if c.Tree.Written == nil {
		return
	}
	definition, _ := c.Tree.Locate(e.Span)
	if outer, _ := c.Tree.Locate(binder.Span); outer == definition {
		return
	}
	name := lang.QuoteName(e.Name)
	message := fmt.Sprintf("$%s reads the field %s, but is used where %[2]s is a variable", definition.Name, name)
	d := c.report(f, lang.CodeBadDefinition, e.Span, message)
	d.Hint = "a definition sees only the row; rename the variable, or write the condition out"
}
