package config

import (
	"cmp"
	"encoding/binary"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/internal/config/document"
)

// A Rule is a condition or a form under its name. One that has several aliases is several rules.
type Rule struct {
	// Name is unique in the file, unless the file itself gives two rules of one list the same name.
	Name string
	// Key is the one that it shares with its peers, such as when. It is "" under a key such as filters.*.
	Key string
	// Group is the same for the rules that stand in one list or map under one key. They compete for a row.
	Group int
	// IsDocument says that its group is the documents of the file, which may have nothing to do with each other.
	IsDocument bool
	// IsIgnored says that a comment keeps lint and fmt away from it. It may be another tool's, and no rule at all.
	IsIgnored bool
	// Offset is where the rule stands in the file.
	Offset int
	// Condition or Form is set, unless the rule is [Skipped].
	Condition *Condition
	Form      *Form
}

// Source returns the rule as the text of a condition.
func (r Rule) Source() (string, error) {
	switch {
	case r.Condition != nil && r.Condition.Node.Tag != "":
		return "", errors.New("YAML takes its start for a tag; put it in quotes")
	case r.Condition != nil:
		return r.Condition.Source, nil
	case r.Form == nil:
		return "", errors.New("it holds a template's placeholder; use the file as it is once that is filled in")
	}
	var parsed form.Form
	if parsed.UnmarshalYAML(r.Form.AsYAML(func(*document.Node) (int, int) { return 1, 1 })) != nil {
		return "", errors.New("its form has a mistake, which rowsift lint shows")
	}
	translation, err := parsed.Translate()
	if err != nil {
		return "", err
	}
	return translation.Source, nil
}

// A use is one place where a condition or a form stands.
type use struct {
	*document.Place
	underFixedKey, isIgnored bool
	// route is set by [File.Rules].
	route route
}

// Rules returns the rules in the order of the file. Definitions are not among them, and a Go file has none.
func (f *File) Rules() (rules []Rule) {
	uses := slices.Clone(f.uses)
	for i := range uses {
		uses[i].route = routeTo(uses[i].Place)
	}
	// Each key has been sought by itself, and two of them may lead to one place.
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(a.route, b.route) })
	uses = slices.CompactFunc(uses, func(a, b use) bool { return a.route == b.route })
	rules = slices.Grow(rules, len(uses))
	names, groups := f.namesOf(uses), groupsOf(uses)
	for i, u := range uses {
		it, offset := f.found[u.Node], u.Entry
		if u.isIgnored {
			it.condition = NewCondition(f.Text, u.Node)
		}
		if u.Key != nil {
			offset = u.Key.Start
		}
		rules = append(rules, Rule{
			Name: names[i], Key: u.fixedKey(), Group: groups[i].number, IsDocument: groups[i].isTop, Offset: offset,
			Condition: it.condition, Form: it.form, IsIgnored: u.isIgnored,
		})
	}
	return rules
}

// A route has the indexes that lead from the file to a place. Each takes the same number of bytes, the
// highest first, so routes sort in the order of the file. As a string, it can be the key of a map.
type route string

const indexBytes = 4

func routeTo(p *document.Place) route {
	var backwards []byte
	for ; p != nil; p = p.Parent {
		backwards = binary.LittleEndian.AppendUint32(backwards, uint32(p.Index))
	}
	slices.Reverse(backwards)
	return route(backwards)
}

func (r route) parent() route { return r[:len(r)-indexBytes] }

// holder returns the place of the key under which a condition stands, alone or in a list.
func (u use) holder() *document.Place {
	p := u.Place
	for p.Key == nil && p.Parent != nil {
		p = p.Parent
	}
	return p
}

// fixedKey returns the key that the rule shares with its peers, such as when, or "".
func (u use) fixedKey() string {
	if !u.underFixedKey {
		return ""
	}
	return u.holder().Key.Text()
}

// namesOf gives each rule the shortest end of its labels that tells it from the other rules.
// So eu: {big: {filter: …}} is big, and is eu.big only if there is another big.
func (f *File) namesOf(uses []use) []string {
	labels := make([][]string, len(uses))
	// For the labels of each map, these have the first key in it that holds conditions, and whether there are others.
	firstKey, hasSeveralKeys := make(map[string]string, len(uses)), map[string]bool{}
	for i, u := range uses {
		labels[i] = f.labelsOf(u)
		whole := strings.Join(labels[i], ".")
		if first, seen := firstKey[whole]; !seen {
			firstKey[whole] = u.fixedKey()
		} else if first != u.fixedKey() {
			hasSeveralKeys[whole] = true
		}
	}
	owners := make(map[string]string, len(uses)) // for each end of some labels, the whole of them, or "" if that varies
	for i, u := range uses {
		if hasSeveralKeys[strings.Join(labels[i], ".")] {
			labels[i][len(labels[i])-1] += "." + u.fixedKey()
		}
		whole := strings.Join(labels[i], ".")
		for start := range labels[i] {
			end := strings.Join(labels[i][start:], ".")
			if owner, seen := owners[end]; !seen {
				owners[end] = whole
			} else if owner != whole {
				owners[end] = ""
			}
		}
	}
	names := make([]string, len(uses))
	for i := range uses {
		for start := range slices.Backward(labels[i]) {
			// A place in a list says little alone: rules[0] of which flag?
			isOnlyPlace := start == len(labels[i])-1 && strings.HasSuffix(labels[i][start], "]")
			if names[i] = strings.Join(labels[i][start:], "."); owners[names[i]] != "" && !isOnlyPlace {
				break
			}
		}
	}
	return names
}

// labelsOf returns what each list and map on the way to a rule is called: by its name or id, its key, or its index.
func (f *File) labelsOf(u use) (labels []string) {
	var way []*document.Place
	for p := u.Place; p != nil; p = p.Parent {
		way = append(way, p)
	}
	for _, p := range slices.Backward(way) {
		switch name := f.nameIn(p); {
		case name != "":
			labels = append(labels, name)
		case p.Parent == nil && len(f.documents) < 2:
		case p.Key == nil && labels == nil:
			labels = []string{"[" + strconv.Itoa(p.Index) + "]"}
		case p.Key == nil:
			labels[len(labels)-1] += "[" + strconv.Itoa(p.Index) + "]"
		case u.underFixedKey && p == u.holder() && labels != nil:
		default:
			labels = append(labels, p.Key.Value)
		}
	}
	if labels == nil { // The whole file is one rule.
		return []string{strings.TrimSuffix(filepath.Base(f.name), filepath.Ext(f.name))}
	}
	return labels
}

// nameIn returns the name or the id that a map gives itself, as a Kubernetes object does in its metadata.
func (f *File) nameIn(p *document.Place) string {
	if _, isRule := f.found[p.Node]; isRule || p.Kind != document.Map {
		return ""
	}
	text := func(n *document.Node) string {
		if _, isRule := f.found[n]; isRule {
			return ""
		}
		return n.Text()
	}
	if metadata := p.Get("metadata"); metadata != nil && metadata.Get("name") != nil {
		return cmp.Or(text(p.Get("name")), text(metadata.Get("name")))
	}
	return cmp.Or(text(p.Get("name")), text(p.Get("id")))
}

type numberedGroup struct {
	number int
	isTop  bool
}

// groupsOf numbers the groups that the rules stand in. A rule's group is the nearest list around it,
// or the nearest map in which another member has a rule under the same key.
func groupsOf(uses []use) []numberedGroup {
	type group struct {
		route route
		key   string
	}
	firstMember, hasSeveral := make(map[group]int, len(uses)), map[group]bool{}
	for _, u := range uses {
		g := group{u.route, u.fixedKey()}
		for p := u.Place; p != nil; p = p.Parent {
			g.route = g.route.parent()
			if first, seen := firstMember[g]; !seen {
				firstMember[g] = p.Index
			} else if first != p.Index {
				hasSeveral[g] = true
			}
		}
	}
	numbers, groups := map[group]int{}, make([]numberedGroup, len(uses))
	for i, u := range uses {
		p, g := u.Place, group{u.route.parent(), u.fixedKey()}
		for p.Key != nil && !hasSeveral[g] {
			p, g.route = p.Parent, g.route.parent()
		}
		if _, numbered := numbers[g]; !numbered {
			numbers[g] = len(numbers)
		}
		groups[i] = numberedGroup{numbers[g], p.Parent == nil}
	}
	return groups
}

// readDefinitions takes each value of the maps that the key of the definitions leads to.
func (f *File) readDefinitions() error {
	if f.keys.Definitions == "" {
		return nil
	}
	patterns, err := document.ParsePatterns([]string{f.keys.Definitions})
	if err != nil {
		return err
	}
	f.Definitions = map[string]*Condition{}
	patterns[0].Find(f.documents, func(holder *document.Place) {
		for p := range holder.Inside() {
			if p.Key != nil && p.Kind != document.Map {
				f.define(p)
			}
		}
	})
	return nil
}

func (f *File) define(p *document.Place) {
	name := strings.TrimPrefix(p.Key.Value, "$")
	// One that cannot be read stays in the map, as nil, since its uses are no mistakes.
	if p.Kind == document.List {
		f.Definitions[name], f.ListDefinitions = nil, append(f.ListDefinitions, p.Node)
		return
	}
	f.taken[edgeTo(p)] = true
	c := f.read(p.Node, f.SilenceAt(p.Entry)).condition
	if f.Definitions[name] = c; c != nil {
		c.Defines = name
	}
}

// isDefinition reports whether a place is that of a definition, which may be called filter or where like a rule's key.
func (f *File) isDefinition(p *document.Place) bool {
	c := f.found[p.Node].condition
	return c != nil && p.Key != nil && c.Defines == strings.TrimPrefix(p.Key.Value, "$") && c.Node.Entry == p.Key.Start
}

// DefinedSources returns the definitions as rowsift.WithDefinitions takes them.
func (f *File) DefinedSources() map[string]string {
	sources := map[string]string{}
	for name, c := range f.Definitions {
		if c != nil {
			sources[name] = c.Source
		}
	}
	return sources
}
