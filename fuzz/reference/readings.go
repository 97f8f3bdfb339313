package reference

import (
	"slices"

	"github.com/rowsift/rowsift/lang"
)

// readingsAgree returns Invalid if operands of an and test different fields of one list,
// and hold only for different elements of it. Otherwise it returns true.
func (s scope) readingsAgree(e *lang.Operation) any {
	truths := []any{true}
	s.elements = nil
	for _, group := range s.groupsOf(operandsOf(e)) {
		one, each := s.together(group), s.allTrue(group.operands)
		if isInvalid(one) || isInvalid(each) || (one == true) != (each == true) {
			truths = append(truths, s.settle(Invalid{}))
		}
	}
	return and(truths...)
}

func operandsOf(e lang.Expr) (operands []lang.Expr) {
	operation, ok := lang.Unparen(e).(*lang.Operation)
	if !ok || operation.Op != lang.OpAnd {
		return []lang.Expr{lang.Unparen(e)}
	}
	for _, arg := range operation.Args {
		operands = append(operands, operandsOf(arg)...)
	}
	return operands
}

// group is the operands that test different fields of the elements that each ranges over.
type group struct {
	each     *lang.Each
	operands []lang.Expr
}

// sidesOf returns the parts of a test in which a [*] means some element.
func sidesOf(test lang.Expr) []lang.Expr {
	operation, ok := test.(*lang.Operation)
	if !ok || !operation.Op.IsComparison() {
		return []lang.Expr{test}
	}
	list, _ := operation.Args[len(operation.Args)-1].(*lang.Sequence)
	if operation.Op == lang.OpIn && (list == nil || !list.Round) {
		return operation.Args[:1] // On the right, [*] gives all the elements.
	}
	return operation.Args
}

func testsIn(e lang.Expr) (tests []lang.Expr) {
	operation, ok := lang.Unparen(e).(*lang.Operation)
	if !ok || operation.Op != lang.OpAnd && operation.Op != lang.OpOr {
		return []lang.Expr{lang.Unparen(e)}
	}
	for _, arg := range operation.Args {
		tests = append(tests, testsIn(arg)...)
	}
	return tests
}

func (s scope) groupsOf(operands []lang.Expr) (groups []group) {
	for _, first := range operands {
		g := group{each: s.firstOpen(sidesOf(first))}
		if g.each == nil {
			continue
		}
		var fields [][]string
		for _, operand := range operands {
			count := len(fields)
			for _, test := range testsIn(operand) {
				if each := s.firstOpen(sidesOf(test)); each != nil && pathKey(each) == pathKey(g.each) {
					fields = append(fields, s.pathsInto(pathKey(each), sidesOf(test)))
				}
			}
			if len(fields) > count {
				g.operands = append(g.operands, operand)
			}
		}
		differs := func(paths []string) bool { return !slices.Equal(paths, fields[0]) }
		if len(g.operands) > 1 && slices.ContainsFunc(fields, differs) {
			groups = append(groups, g)
		}
	}
	return groups
}

// pathsInto lists, in order and once each, the longest paths in args that go through the element of a key.
func (s scope) pathsInto(key string, args []lang.Expr) (paths []string) {
	for _, arg := range args {
		isInside := false
		for e := arg; e != nil; e = lang.Parent(e) {
			each, ok := e.(*lang.Each)
			isInside = isInside || ok && pathKey(each) == key
		}
		if isInside {
			paths = append(paths, pathKey(arg))
		} else if s.openWildcard(arg) != nil {
			paths = append(paths, s.pathsInto(key, lang.Children(arg))...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// together answers whether one element makes all the operands of a group true.
func (s scope) together(g group) any {
	list := s.rangeOf(g.each)
	if isInvalid(list) {
		return list
	}
	elements, _ := list.([]any)
	var truths []any
	for _, element := range elements {
		inner := s
		inner.elements = with(s.elements, pathKey(g.each), element)
		inner.joined = inner.elements
		truth := inner.allTrue(g.operands)
		for _, deeper := range inner.groupsOf(g.operands) {
			outer := scope{Env: s.Env, elements: s.elements}.openWildcard(deeper.each)
			if pathKey(outer) == pathKey(g.each) {
				truth = and(truth, inner.together(deeper))
			}
		}
		truths = append(truths, known(truth))
	}
	return or(truths...)
}

func (s scope) allTrue(operands []lang.Expr) any {
	var truths []any
	for _, operand := range operands {
		truths = append(truths, s.truth(operand))
	}
	return and(truths...)
}
