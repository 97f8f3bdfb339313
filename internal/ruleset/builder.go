package ruleset

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// builder makes the next snapshot.
type builder struct {
	next   snapshot
	byName map[string]*sharedRule
	// bySource has the rules that may take more names.
	bySource map[sourceKey]*sharedRule
	byGroup  map[string]*group
	columns  map[column]*reader
	words    map[columnWord]bool
	// viewGroups counts the groups of each view.
	viewGroups map[view]int
	// paths are the fields that rules and columns read, and slots their places in it.
	paths []plan.Node
	slots map[string]int

	// jsonDepth is the laxest limit that a rule has had.
	jsonDepth int
	lastID    uint64
	// removed counts the rules that have gone since the builder was new.
	removed int
}

// sharedRule is the latest version of a rule. Each change of its names makes a new one, since snapshots never change.
type sharedRule struct {
	*rule
	key sourceKey
}

// sourceKey is the same for two conditions that give the same answers. The zero key is for one that cannot tell.
type sourceKey struct {
	text            string
	zone            *time.Location
	limits          lang.Limits
	lenient, strict bool
}

func sourceKeyOf(root plan.Node) sourceKey {
	s := root.Info().Source
	if s == nil || s.Row != nil || s.Clock != nil || s.Types != nil || len(s.Params)+len(s.Funcs)+len(s.Known) > 0 {
		return sourceKey{}
	}
	var parts []string
	for _, part := range plan.Conjuncts(root) {
		parts = append(parts, lang.Print(part.Info().Expr))
	}
	slices.Sort(parts)
	return sourceKey{strings.Join(parts, "\n"), s.Zone, s.Limits, s.InvalidAsNull, s.Strict}
}

// maxNames keeps a change of names, which copies them, cheap.
const maxNames = 64

func (b *builder) add(name string, filter Filter) {
	defer plan.Release(filter)
	key := sourceKeyOf(plan.Of(filter))
	shared := b.bySource[key]
	if shared == nil || len(shared.names) == maxNames {
		shared = &sharedRule{b.newRule(filter), key}
	}
	if key.text != "" {
		b.bySource[key] = shared
	}
	b.byName[name] = shared
	b.rename(shared, append(slices.Clip(shared.names), name), append(slices.Clip(shared.filters), filter))
}

// rename puts a version of the rule with other names in the index.
func (b *builder) rename(shared *sharedRule, names []string, filters []Filter) {
	r := *shared.rule
	r.names, r.filters, shared.rule = names, filters, &r
	for _, p := range r.places {
		b.next.index = b.next.index.with(entry{p.hash, p.span, &r})
	}
	for t, hash := range b.next.misfits {
		if !r.fits(t, map[*group]bool{}) {
			b.next.index = b.next.index.with(entry{hash, everything, &r})
		}
	}
}

func (b *builder) newRule(filter Filter) *rule {
	root := plan.Of(filter)
	b.lastID++
	r := &rule{id: b.lastID, quoted: doubleQuoted(root), goesByType: plan.Contains(root, plan.GoesByType)}
	f := keyFinder{paths: plan.PathFinder{}, subjects: map[subject]lang.Expr{}, texts: map[column][]string{}}
	all := f.choices(root)
	f.opaque = f.opaque || plan.IsStrict(root) // A null makes it invalid.
	// A function of the caller's is not to be called again to word an error.
	if !plan.Contains(root, isExternal) {
		r.test = eval.Slotted(root, b.slot, all != nil)
	}
	if all == nil {
		all = choices{nil}
	}
	for _, terms := range all {
		b.place(r, terms, &f, needsOf(root))
	}
	r.places = slices.Clone(r.places) // without room to spare
	for _, part := range plan.Roots(root) {
		b.jsonDepth = max(b.jsonDepth, part.Info().Source.Limits.JSONDepth)
	}
	return r
}

// place notes where the index is to hold a rule for one of its choices.
func (b *builder) place(r *rule, terms []term, f *keyFinder, n needs) {
	terms = slices.Clone(terms)
	slices.SortFunc(terms, func(a, b term) int {
		if a.isRange != b.isRange {
			return map[bool]int{false: -1, true: 1}[a.isRange]
		}
		return compareColumns(a.column, b.column)
	})
	g := b.group(terms, f, n)
	p := place{g, g.hash, everything}
	if !slices.ContainsFunc(r.places[max(0, len(r.places)-maxProduct):], func(p place) bool { return p.group == g }) {
		r.places = append(r.places, p)
		g.rules++
	}
	p.hash = ^g.hash
	for i, t := range terms {
		if t.column.by == byWords {
			b.learn(g.keys[i], t.word)
		}
		if t.isRange {
			p.span = t.span
		} else {
			p.hash += g.keys[i].hash(t.key)
		}
	}
	if len(terms) > 0 {
		g.seen.Or(bitOf(p.hash))
		r.places = append(r.places, p)
	}
}

func (b *builder) group(terms []term, f *keyFinder, n needs) *group {
	g := &group{opaque: f.opaque, needs: n}
	var keys, tested []int
	for _, t := range terms {
		c := b.reader(t.column, f)
		g.keys, g.hasRange, keys = append(g.keys, c), t.isRange, append(keys, c.id)
	}
	// A rule with very many tests is not worth a group of its own, and a rule without keys always runs.
	if len(f.tested) > 2*maxTerms || len(terms) == 0 {
		g.opaque = true
	}
	if !g.opaque {
		for _, column := range slices.SortedFunc(slices.Values(f.tested), compareColumns) {
			c := b.reader(column, f)
			g.tested, tested = append(g.tested, c), append(tested, c.id)
		}
	}
	g.name = fmt.Sprint(keys, g.hasRange, tested, g.opaque, n.jsonDepth, n.view.mixed) + fmt.Sprintf("%p", n.view.types)
	if known := b.byGroup[g.name]; known != nil {
		return known
	}
	if b.viewGroups == nil {
		b.viewGroups = map[view]int{}
	}
	b.viewGroups[g.view]++
	g.hash, b.byGroup[g.name] = maphash.String(seed, g.name), g
	b.next.groups = append(b.next.groups, g) // Snapshots share the array, but none of them sees past its own end.
	return g
}

func (b *builder) reader(c column, f *keyFinder) *reader {
	if b.columns[c] == nil {
		syntax := f.subjects[c.subject]
		b.columns[c] = &reader{
			column: c,
			id:     len(b.columns),
			syntax: syntax,
			read:   eval.Slotted(planOf(syntax), b.slot, false),
		}
	}
	b.columns[c].noteTexts(f.texts[c])
	delete(f.texts, c)
	return b.columns[c]
}

// slot returns the place of a path among the shared fields, or of whether it exists.
func (b *builder) slot(path lang.Path, exists bool) int {
	e := syntaxOf(path)
	if exists {
		e = &lang.Call{Name: "exists", Args: []lang.Expr{e}}
	}
	text := lang.Print(e)
	if _, known := b.slots[text]; !known {
		b.slots[text] = len(b.paths)
		b.paths = append(b.paths, planOf(e))
	}
	return b.slots[text]
}

// planOf takes a path, perhaps inside a call, in which there can be no mistake.
func planOf(e lang.Expr) plan.Node {
	n, err := check.Expression(&lang.Tree{Root: e}, plan.Env{})
	if err != nil {
		panic(err)
	}
	return n
}

func (b *builder) remove(name string) {
	shared := b.byName[name]
	delete(b.byName, name)
	b.removed++
	if len(shared.names) > 1 {
		i := slices.Index(shared.names, name)
		b.rename(
			shared,
			slices.Delete(slices.Clone(shared.names), i, i+1),
			slices.Delete(slices.Clone(shared.filters), i, i+1),
		)
		return
	}
	if b.bySource[shared.key] == shared {
		delete(b.bySource, shared.key)
	}
	r := shared.rule
	for _, hash := range b.next.misfits {
		b.next.index = b.next.index.without(entry{hash, everything, r})
	}
	for _, p := range r.places {
		b.next.index = b.next.index.without(entry{p.hash, p.span, r})
		if p.hash != p.group.hash {
			continue
		}
		p.group.rules--
		if p.group.rules == 0 {
			b.dropGroup(p.group)
		}
	}
}

func (b *builder) dropGroup(g *group) {
	delete(b.byGroup, g.name)
	if b.viewGroups[g.view]--; b.viewGroups[g.view] == 0 {
		delete(b.viewGroups, g.view)
	}
	b.next.groups = slices.DeleteFunc(slices.Clone(b.next.groups), func(other *group) bool { return other == g })
}

func isExternal(n plan.Node) bool {
	fn, ok := n.(*plan.Call)
	return ok && fn.Func.External
}

func needsOf(root plan.Node) (n needs) {
	for i, part := range plan.Roots(root) {
		source := part.Info().Source
		n.jsonDepth = min(cmp.Or(n.jsonDepth, source.Limits.JSONDepth), source.Limits.JSONDepth)
		if i == 0 {
			n.view.types = source.Types
		}
		n.view.mixed = n.view.mixed || source.Types != n.view.types
	}
	n.jsonDepth = cmp.Or(n.jsonDepth, lang.DefaultJSONDepth)
	return n
}
