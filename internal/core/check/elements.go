package check

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// In c[*].type = 'Mem' and c[*].status = 'True', each test looks for an element of its own, though
// most people mean one element that passes both. So the and gains one more part, a guard,
// which is invalid for a row where the two readings disagree:
//
//	(and A B (agree (any c v (and (= v.type 'Mem') (= v.status 'True'))) (and A B)))
//
// Tests of the same field, as in tags[*] = 'a' and tags[*] = 'b', can only mean any two, and get no guard.

// sharedList is two or more operands of an and that test different fields of one list.
type sharedList struct {
	operands []lang.Expr
	// steps are the [*] that range over the list, one for each test within those operands.
	steps []*lang.Each
}

// guards returns a guard for each list that the operands of an and share.
func (l *lowerer) guards(and *lang.Operation) (guards []plan.Node) {
	if l.inGuard || len(l.variables) == 0 { // The original has the guards that a copy would repeat.
		return nil
	}
	var operands []lang.Expr
	within := map[lang.Expr]lang.Expr{}
	for _, arg := range and.Args {
		for _, operand := range conjuncts(arg) {
			operands, within[operand] = append(operands, operand), arg
		}
	}
	for _, shared := range l.sharedLists(operands, 0) {
		if within[shared.operands[0]] == within[shared.operands[len(shared.operands)-1]] {
			continue // An and within this one holds all the tests, and so has their guard.
		}
		l.inGuard = true
		one, each := l.oneElement(and, shared, 0), l.allOf(and, shared.operands)
		l.inGuard = false
		why := "holds only for different elements of " + words.Excerpt(l.source.Tree.Text(shared.steps[0].X))
		m := l.typed(and, boolean)
		agree := &plan.Call{Meta: m, Func: call.TwoReadings(why, l.readings(and, shared)), Args: []plan.Node{one, each}}
		guards = append(guards, &plan.Truth{Meta: m, X: agree})
	}
	return guards
}

// conjuncts lists the operands of an and, and of each and in parentheses among them.
func conjuncts(e lang.Expr) (operands []lang.Expr) {
	and, ok := lang.Unparen(e).(*lang.Operation)
	if !ok || and.Op != lang.OpAnd {
		return []lang.Expr{e}
	}
	for _, arg := range and.Args {
		operands = append(operands, conjuncts(arg)...)
	}
	return operands
}

// tests lists e if it ranges over a list, or else those of its parts that do, looking through and and or.
func (l *lowerer) tests(e lang.Expr) (tests []lang.Expr) {
	if l.facts[e].Loops != nil {
		return []lang.Expr{e}
	}
	operation, _ := e.(*lang.Operation)
	if _, isParen := e.(*lang.Paren); isParen || operation != nil && operation.Op <= lang.OpAnd {
		for _, child := range lang.Children(e) {
			tests = append(tests, l.tests(child)...)
		}
	}
	return tests
}

// sharedLists finds the lists that operands share. With a depth, they are lists within the elements of others.
func (l *lowerer) sharedLists(operands []lang.Expr, depth int) (lists []sharedList) {
	type candidate struct {
		sharedList
		fields map[string]bool
		// isNeeded says that some operand is false without an element. In (a[*].x or p) and (a[*].y or q), none is.
		isNeeded bool
	}
	var inOrder []*candidate
	byKey := map[string]*candidate{}
	for _, operand := range operands {
		for _, test := range l.tests(operand) {
			if depth >= len(l.facts[test].Loops) {
				continue
			}
			step := l.facts[test].Loops[depth]
			c := byKey[loopKey(step)]
			if c == nil {
				c = &candidate{fields: map[string]bool{}}
				byKey[loopKey(step)], inOrder = c, append(inOrder, c)
			}
			if len(c.operands) == 0 || c.operands[len(c.operands)-1] != operand {
				c.operands = append(c.operands, operand)
			}
			c.steps, c.fields[l.fieldsRead(test, step)] = append(c.steps, step), true
			c.isNeeded = c.isNeeded || lang.Unparen(test) == lang.Unparen(operand)
		}
	}
	for _, c := range inOrder {
		if len(c.operands) > 1 && len(c.fields) > 1 && c.isNeeded {
			lists = append(lists, c.sharedList)
		}
	}
	return lists
}

// fieldsRead returns, as one text, the paths by which e goes into the element that step stands for.
func (l *lowerer) fieldsRead(e lang.Expr, step *lang.Each) string {
	var paths []string
	var visit func(lang.Expr)
	visit = func(e lang.Expr) {
		for part := e; part != nil && l.facts[part] != nil; part = lang.Parent(part) {
			if l.facts[part].Loop == step {
				paths = append(paths, loopKey(e))
				return
			}
		}
		for _, child := range lang.Children(e) {
			visit(child)
		}
	}
	visit(e)
	slices.Sort(paths)
	return strings.Join(slices.Compact(paths), " ")
}

// oneElement lowers the tests of a shared list into one loop, so that they must hold for the same element.
func (l *lowerer) oneElement(and *lang.Operation, shared sharedList, depth int) plan.Node {
	m := l.typed(and, boolean)
	loop := &plan.Loop{Meta: m, Kind: plan.Any, List: l.listOf(shared.steps[0]), Variable: &plan.Variable{}}
	if l.joined == nil {
		l.joined = map[*lang.Each]bool{}
	}
	for _, step := range shared.steps {
		l.variables[step], l.joined[step] = loop.Variable, true
	}
	body := l.allOf(and, shared.operands)
	for _, inner := range l.sharedLists(shared.operands, depth+1) {
		if l.liesWithin(inner.steps[0], loop.Variable) {
			body.Parts = append(body.Parts, l.oneElement(and, inner, depth+1))
		}
	}
	for _, step := range shared.steps {
		delete(l.joined, step)
	}
	loop.Body = body
	return loop
}

// liesWithin reports whether the list of a step is a part of the element that a variable stands for.
func (l *lowerer) liesWithin(step *lang.Each, v *plan.Variable) bool {
	for e := range lang.Walk(step.X) {
		if f := l.facts[e]; f != nil && f.Loop != nil && l.variables[f.Loop] == v {
			return true
		}
	}
	return false
}

func (l *lowerer) allOf(and *lang.Operation, operands []lang.Expr) *plan.Logic {
	all := &plan.Logic{Meta: l.typed(and, boolean), Op: lang.OpAnd}
	for _, operand := range operands {
		all.Parts = append(all.Parts, l.condition(operand))
	}
	return all
}

// readings returns the and as it is written with any, once for the same element and once for any two.
func (l *lowerer) readings(and *lang.Operation, shared sharedList) []lang.Fix {
	const maxRewritten = 4096 // A program wrote anything longer.
	if and.Span == (lang.Span{}) || and.End-and.Start > maxRewritten {
		return []lang.Fix{}
	}
	tree, name := l.source.Tree, freshName(and)
	isElement := func(each *lang.Each) bool {
		return l.facts[each] != nil && slices.Contains(shared.steps, l.facts[each].Loop)
	}
	anyOf := func(body string) string {
		return "any(" + elementsText(tree, shared.steps[0]) + ", " + name + " -> " + body + ")"
	}
	var bodies, same, apart []string
	for _, operand := range shared.operands {
		bodies = append(bodies, withVariable(tree, operand, name, isElement))
	}
	for _, operand := range conjuncts(and) {
		switch i := slices.Index(shared.operands, operand); {
		case i < 0:
			same, apart = append(same, tree.Text(operand)), append(apart, tree.Text(operand))
		case i == 0:
			same, apart = append(same, anyOf(strings.Join(bodies, " and "))), append(apart, anyOf(bodies[i]))
		default:
			apart = append(apart, anyOf(bodies[i]))
		}
	}
	return []lang.Fix{
		{Span: and.Span, Text: strings.Join(same, " and "), Meaning: "the same element"},
		{Span: and.Span, Text: strings.Join(apart, " and "), Meaning: "any elements"},
	}
}
