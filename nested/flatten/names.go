package flatten

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// A draft is a column name that can still take the keys above it as prefixes, as id
// becomes customer_id.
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

func newDraft(name string, p lang.Path, o *Options) *draft {
	if name != "" {
		return &draft{name: name}
	}
	var parts []part
	if len(p) == 0 || p[0].Kind != lang.NameStep {
		parts = []part{{key: cmp.Or(o.From, "value")}}
	}
	for i, s := range p {
		if s.Kind == lang.NameStep {
			parts = append(parts, part{key: s.Name})
			continue
		}
		last := &parts[len(parts)-1]
		switch s.Kind {
		case lang.IndexStep:
			last.suffix += "_" + strconv.FormatInt(s.Index, 10)
		case lang.PositionStep:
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

func (n *namer) makeUnique(drafts []*draft) {
	for grown := true; grown; {
		grown = false
		rivals := map[string][]*draft{}
		var names []string
		for _, d := range drafts {
			name := n.options.Rename(d.name)
			rivals[name] = append(rivals[name], d)
			if len(rivals[name]) == 2 {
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
	key := n.options.Rename(p.key)
	if !slices.Contains(n.arrays[key], p.array) {
		n.arrays[key] = append(n.arrays[key], p.array)
	}
	return slices.Index(n.arrays[key], p.array) + 1
}

// nameColumns names the inputs and then the columns. If two names collide, it
// returns all the names along with the error.
func nameColumns(columns []Column, o Options) ([]string, error) {
	o = o.withDefaults()
	var drafts []*draft
	var sources []string
	for _, input := range o.Inputs {
		drafts = append(drafts, &draft{name: o.InputPrefix + input})
		sources = append(sources, "the input column "+lang.QuoteText(input))
	}
	for _, c := range columns {
		p, err := parser.ParsePath(c.Path)
		if err != nil {
			return nil, err
		}
		drafts, sources = append(drafts, newDraft(c.Name, p, &o)), append(sources, p.String())
	}
	(&namer{options: &o, arrays: map[string][]string{}}).makeUnique(drafts)

	names := make([]string, len(drafts))
	taken := map[string]string{}
	var collision error
	for i, d := range drafts {
		names[i] = o.Rename(d.name)
		if first, ok := taken[names[i]]; ok && collision == nil {
			message := fmt.Sprintf("%s and %s would both be named %s", first, sources[i], lang.QuoteText(names[i]))
			collision = &Error{Code: CodeNameCollision, Message: message}
		}
		taken[names[i]] = sources[i]
	}
	return names, collision
}
