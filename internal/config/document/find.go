package document

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Pattern leads to some keys: a name at any depth, or a path from the top such as routes[*].when.
// A name in it may hold * and ?, and the name ** stands for any number of steps.
type Pattern lang.Path

var anyDepth = lang.Step{Name: "**"}

// ParsePatterns reads the names or paths of some keys.
func ParsePatterns(keys []string) (patterns []Pattern, _ error) {
	for _, key := range keys {
		pattern, err := parsePattern(key)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func parsePattern(text string) (Pattern, error) {
	rest := strings.TrimPrefix(text, "$.")
	steps, err := parser.ParsePath(rest)
	if err != nil || len(steps) == 0 || steps[len(steps)-1].Kind == lang.PositionStep {
		return nil, fmt.Errorf("%q is not a key or a path; write when, routes[*].when or rules.*.filter", text)
	}
	if len(steps) == 1 && rest == text && !strings.HasPrefix(text, ".") {
		return Pattern{anyDepth, steps[0]}, nil
	}
	return Pattern(steps), nil
}

// EndsInName reports whether the last step names one key, as in routes[*].when and unlike in filters.*.
func (p Pattern) EndsInName() bool {
	last := p[len(p)-1]
	return last.Kind == lang.NameStep && !strings.ContainsAny(last.Name, "*?")
}

// A Place is a node, with the way to it from the top of its document. An anchored node has a place for each alias.
type Place struct {
	*Node
	// Parent is nil at the top.
	Parent *Place
	// Key is nil unless the parent is a map. Index counts the members of the parent, or the documents.
	Key   *Node
	Index int
}

// Inside yields the places of a list's elements, or of a map's values.
func (p *Place) Inside() iter.Seq[*Place] {
	return func(yield func(*Place) bool) {
		keys, values := p.Members()
		for i := range values {
			if !yield(new(p.member(keys, values, i))) {
				return
			}
		}
	}
}

// member returns the place of one of the [Node.Members].
func (p *Place) member(keys, values []*Node, i int) Place {
	inner := Place{Node: values[i], Parent: p, Index: i}
	if p.Kind == Map {
		inner.Key = keys[i]
	}
	return inner
}

// IsCycle reports whether the node is an alias of one that it stands in.
func (p *Place) IsCycle() bool {
	for outer := p.Parent; outer != nil; outer = outer.Parent {
		if outer.Node == p.Node {
			return true
		}
	}
	return false
}

// Members returns the Keys and the Items as a program gets them, with the members that YAML's << takes in.
func (n *Node) Members() (keys, values []*Node) {
	if !slices.ContainsFunc(n.Keys, (*Node).IsMerge) {
		return n.Keys, n.Items
	}
	named, merged := map[string]bool{}, map[*Node]bool{}
	var take func(from *Node)
	take = func(from *Node) {
		if merged[from] {
			return
		}
		merged[from] = true
		var others []*Node
		for i, item := range from.Items {
			if from.Kind == List || from.Keys[i].IsMerge() {
				others = append(others, item)
			} else if key := from.Keys[i]; !named[key.Value] {
				named[key.Value], keys, values = true, append(keys, key), append(values, item)
			}
		}
		for _, other := range others { // A map's own members outrank theirs.
			take(other)
		}
	}
	take(n)
	return keys, values
}

// Find calls found with each place that the pattern leads to.
func (p Pattern) Find(documents []*Node, found func(*Place)) {
	s := search{pattern: p, found: found, seen: map[visit]bool{}}
	for i, root := range documents {
		s.visit(&Place{Node: root, Index: i}, 0)
	}
}

type search struct {
	pattern  Pattern
	found    func(*Place)
	seen     map[visit]bool
	revisits int
}

type visit struct {
	node *Node
	step int
}

// MaxAliased bounds how many lists and maps are entered again through aliases, which can double one another.
const MaxAliased = 50_000

func (s *search) visit(p *Place, at int) {
	if at == len(s.pattern) {
		s.found(p)
		return
	}
	next := s.pattern[at]
	if next == anyDepth {
		s.visit(p, at+1)
	}
	if len(p.Items) == 0 || !s.mayEnter(p, at) {
		return
	}
	keys, values := p.Members()
	for i := range values {
		switch inner := p.member(keys, values, i); {
		case next == anyDepth:
			s.descend(inner, at)
		case takes(next, &inner):
			s.descend(inner, at+1)
		case next.Kind == lang.NameStep && p.Kind == List:
			s.descend(inner, at) // a path may leave out its [*]
		}
	}
}

// descend visits a place, unless the pattern goes on where the file does not. Most places
// are such scalars, and only one that is visited has to be allocated.
func (s *search) descend(p Place, at int) {
	goesOn := slices.ContainsFunc(s.pattern[at:], func(step lang.Step) bool { return step != anyDepth })
	if len(p.Items) > 0 || !goesOn {
		s.visit(new(p), at)
	}
}

func (s *search) mayEnter(p *Place, at int) bool {
	if s.seen[visit{p.Node, at}] {
		s.revisits++
		return s.revisits <= MaxAliased && !p.IsCycle()
	}
	s.seen[visit{p.Node, at}] = true
	return true
}

// takes reports whether one step leads from the parent of a place to it.
func takes(step lang.Step, to *Place) bool {
	switch {
	case step.Kind == lang.IndexStep && to.Key != nil:
		return to.Key.Value == strconv.FormatInt(step.Index, 10)
	case step.Kind == lang.IndexStep:
		return step.Index == int64(to.Index) || step.Index == int64(to.Index-len(to.Parent.Items))
	case step.Kind != lang.NameStep, step.Name == "*":
		return true
	case to.Key == nil:
		return false
	case !strings.ContainsAny(step.Name, `*?[\`):
		return step.Name == to.Key.Value
	}
	matched, _ := path.Match(step.Name, to.Key.Value)
	return matched || step.Name == to.Key.Value
}
