package document

import (
	"fmt"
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

// Find calls found with each value that the pattern leads to. An anchored value comes once, however many aliases it has.
func (p Pattern) Find(documents []*Node, found func(*Node)) {
	s := search{p, found, map[visit]bool{}}
	for _, root := range documents {
		s.visit(root, 0)
	}
}

type search struct {
	pattern Pattern
	found   func(*Node)
	seen    map[visit]bool
}

type visit struct {
	node *Node
	step int
}

func (s *search) visit(n *Node, at int) {
	// Most nodes are scalars that no key is left to be found in, and to remember them would be slow.
	deadEnd := len(n.Items) == 0 && slices.ContainsFunc(s.pattern[at:], func(step lang.Step) bool { return step != anyDepth })
	if deadEnd || s.seen[visit{n, at}] {
		return
	}
	s.seen[visit{n, at}] = true
	if at == len(s.pattern) {
		s.found(n)
		return
	}
	next := s.pattern[at]
	if next == anyDepth {
		s.visit(n, at+1)
	}
	for i, item := range n.Items {
		switch {
		case next == anyDepth, n.Kind == Map && n.Keys[i].IsMerge():
			s.visit(item, at)
		case next.Kind == lang.IndexStep:
			if n.Kind == List && (next.Index == int64(i) || next.Index == int64(i-len(n.Items))) || n.Kind == Map && n.Keys[i].Value == strconv.FormatInt(next.Index, 10) {
				s.visit(item, at+1)
			}
		case next.Kind != lang.NameStep, next.Name == "*":
			s.visit(item, at+1)
		case n.Kind == List:
			s.visit(item, at) // a path may leave out its [*]
		default:
			if matched, _ := path.Match(next.Name, n.Keys[i].Value); matched || next.Name == n.Keys[i].Value {
				s.visit(item, at+1)
			}
		}
	}
}
