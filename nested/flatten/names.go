package flatten

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/keypath"
	"github.com/rowsift/rowsift/lang"
)

// A Case is the letter case of column names.
type Case int

// The cases.
const (
	KeepCase Case = iota
	LowerCase
	UpperCase
)

func (c Case) apply(name string) string {
	switch c {
	case LowerCase:
		return strings.ToLower(name)
	case UpperCase:
		return strings.ToUpper(name)
	}
	return name
}

// A CollisionError reports two columns that are left with one name.
type CollisionError struct {
	Name          string
	First, Second string // where the two come from
}

func (e *CollisionError) Error() string {
	return fmt.Sprintf("%s and %s would both be named %s", e.First, e.Second, lang.QuoteText(e.Name))
}

// A draft is a name that can still grow to the left.
type draft struct {
	name    string
	lead    part   // the leftmost part of name
	parents []part // those it has not taken yet, outermost first
}

// A part is one key of a path, with the brackets that follow it.
type part struct {
	key    string
	suffix string // for [2] and [#]
	array  string // the path of the innermost array that the brackets expand, if any
}

func newDraft(name string, p path, o *Options) *draft {
	if name != "" {
		return &draft{name: name}
	}
	var parts []part
	if len(p) == 0 || p[0].Kind != keypath.ByKey {
		parts = []part{{key: cmp.Or(o.From, "value")}}
	}
	for i, s := range p {
		if s.Kind == keypath.ByKey {
			parts = append(parts, part{key: s.Key})
			continue
		}
		last := &parts[len(parts)-1]
		switch s.Kind {
		case keypath.ByIndex:
			last.suffix += "_" + strconv.Itoa(s.Index)
		case keypath.Position:
			last.suffix += "_index"
		}
		if s.Expands() {
			last.array = p[:i].String()
		}
	}
	lead := parts[len(parts)-1]
	return &draft{name: lead.key + lead.suffix, lead: lead, parents: parts[:len(parts)-1]}
}

// A namer lengthens names until they differ or cannot grow.
type namer struct {
	options *Options
	arrays  map[string][]string // by key, the arrays numbered so far
}

func (n *namer) settle(drafts []*draft) {
	for grown := true; grown; {
		grown = false
		rivals := map[string][]*draft{}
		var names []string
		for _, d := range drafts {
			name := n.options.Case.apply(d.name)
			if rivals[name] = append(rivals[name], d); len(rivals[name]) == 2 {
				names = append(names, name)
			}
		}
		for _, name := range names {
			grown = n.separate(rivals[name]) || grown
		}
	}
}

// separate gives each of the drafts that share a name one more prefix, and
// reports whether any could take one.
func (n *namer) separate(rivals []*draft) (grown bool) {
	firstArray, several := "", false
	for _, d := range rivals {
		firstArray = cmp.Or(firstArray, d.lead.array)
		several = several || d.lead.array != "" && d.lead.array != firstArray
	}
	for _, d := range rivals {
		switch last := len(d.parents) - 1; {
		case several && d.lead.array != "":
			*d = draft{name: fmt.Sprintf("%s%d_%s", n.options.ArrayPrefix, n.number(d.lead), d.name)}
		case last >= 0:
			lead := d.parents[last]
			*d = draft{name: lead.key + lead.suffix + "_" + d.name, lead: lead, parents: d.parents[:last]}
		default:
			continue
		}
		grown = true
	}
	return grown
}

// number counts from 1 among the arrays of one name.
func (n *namer) number(p part) int {
	key := n.options.Case.apply(p.key)
	if !slices.Contains(n.arrays[key], p.array) {
		n.arrays[key] = append(n.arrays[key], p.array)
	}
	return slices.Index(n.arrays[key], p.array) + 1
}

// Names returns the names that [New] would give the inputs and then the
// columns. With a [*CollisionError] it still returns them all.
func Names(columns []Column, o Options) ([]string, error) {
	o = o.withDefaults()
	var drafts []*draft
	var sources []string
	for _, input := range o.Inputs {
		drafts = append(drafts, &draft{name: o.InputPrefix + input})
		sources = append(sources, "the input column "+lang.QuoteText(input))
	}
	for _, c := range columns {
		p, err := parsePath(c.Path)
		if err != nil {
			return nil, err
		}
		drafts, sources = append(drafts, newDraft(c.Name, p, &o)), append(sources, p.String())
	}
	(&namer{options: &o, arrays: map[string][]string{}}).settle(drafts)

	names := make([]string, len(drafts))
	taken := map[string]string{}
	var collision error
	for i, d := range drafts {
		names[i] = o.Case.apply(d.name)
		if first, ok := taken[names[i]]; ok && collision == nil {
			collision = &CollisionError{Name: names[i], First: first, Second: sources[i]}
		}
		taken[names[i]] = sources[i]
	}
	return names, collision
}
