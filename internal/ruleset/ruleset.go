// Package ruleset tests a row against many rules, and runs only those that could match.
//
// From each rule's plan it derives keys, of which one must hold for the rule to
// be true (keys.go). Rules whose keys are made of the same columns form a group,
// and a row takes one lookup for each group (match.go). Writers replace a
// snapshot that never changes (index.go), so matching takes no lock.
package ruleset

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Filter is a rule as it is tested alone. That is how a rule's error is worded.
type Filter interface {
	plan.Held
	tester
}

type tester interface {
	Test(row any) (lang.Truth, error)
	TestJSON(row []byte) (lang.Truth, error)
	TestContext(ctx context.Context, row any) (lang.Truth, error)
}

// Set is a set of named rules. The zero Set is empty. It is safe for concurrent use.
type Set struct {
	current atomic.Pointer[snapshot]

	mu sync.Mutex // guards the builder
	*builder
}

// A rule is one condition under one or more names. Many subscribers often
// have the same condition, which is then found and run only once.
type rule struct {
	names []string
	// filters go with the names. They may differ in the order of their parts, and so in their errors.
	filters []Filter
	// test runs on the fields that all rules share. It is nil for a rule that must be tested alone.
	test func(eval.Worker) value.Value
	id   uint64
	// quoted are its texts in double quotes, which are a mistake if they name a field of a struct.
	quoted []string
	// goesByType says that its answer may depend on the types of a struct's fields.
	goesByType bool
	// places are where the index holds the rule.
	places []place
}

type place struct {
	group *group
	hash  uint64
	span
}

// A group is the rules whose keys have the same columns. The index also holds all its rules under its own hash.
type group struct {
	hash uint64
	// keys make the hash. If hasRange is set, the last of them makes the point instead.
	keys     []*reader
	hasRange bool
	// tested and opaque are as in [keyFinder].
	tested []*reader
	opaque bool
	needs
	// seen has the [bitOf] of every hash that the group has had, which spares a small group most of its lookups.
	seen atomic.Uint64

	// These two are the builder's.
	name  string
	rules int
}

func bitOf(hash uint64) uint64 { return 1 << (hash >> 58) }

// needs are what may keep a rule from sharing the fields of a row with the others.
type needs struct {
	// jsonDepth is the strictest of the rule's limits.
	jsonDepth int
	view      view
}

// reader is a column with the closure that reads its subject.
type reader struct {
	column
	id     int
	syntax lang.Expr
	read   func(eval.Worker) value.Value
	// texts are the constants that the column is tested to equal, which must be an enum's own names for it to go by its
	// name.
	texts atomic.Pointer[[]string]
	names value.NameCheck
}

// maxTexts is more names than an enum has. With more texts than that, the column takes no enum for plain.
const maxTexts = 1000

// noteTexts is the builder's. It appends in place, since nobody reads past the end of the slice that they loaded.
func (c *reader) noteTexts(texts []string) {
	var known []string
	if old := c.texts.Load(); old != nil {
		known = *old
	}
	for _, text := range texts {
		if len(known) <= maxTexts && !slices.Contains(known, text) {
			known = append(known, text)
			c.texts.Store(new(known))
		}
	}
}

// goesByName reports whether the rules that the enum's name does not find are all false.
func (c *reader) goesByName(enum value.Enum) bool {
	texts := c.texts.Load()
	return texts == nil || len(*texts) <= maxTexts && c.names.Passes(enum, *texts)
}

// hash returns what a key of this column adds to the hash of a lookup.
func (c *reader) hash(key uint64) uint64 { return mix(mix(uint64(c.id)+1, 0), key) }

// snapshot is all that matching needs. It never changes once it is published.
type snapshot struct {
	index  index
	groups []*group
	// views are the ways in which a Go row is read. There is at least one.
	views []view
	// rules and readers are how many there are of each.
	rules, readers int
	fields         *fields
	// vocabularies are those of the columns by words, by the ids of their readers.
	vocabularies []*vocabulary
	// misfits holds, for each Go type that has been met, the hash under which
	// the index keeps the rules that may not compile for that type.
	misfits map[rowType]uint64
}

// Update adds rules, in place of any that have their names, and removes those whose filter is nil.
// A row is matched against either all of the change or none of it.
func (s *Set) Update(filters map[string]Filter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.update(filters)
	// Fields and words stay when their rules go. Starting afresh now and then keeps them in step with the rules.
	const slack = 200
	if s.removed > len(s.byName)+slack && (len(s.paths)+len(s.columns) > s.removed || len(s.words) > 0) {
		all := make(map[string]Filter, len(s.byName))
		for name, shared := range s.byName {
			all[name] = shared.filters[slices.Index(shared.names, name)]
		}
		s.builder = nil
		s.update(all)
	}
	s.publish()
}

func (s *Set) update(filters map[string]Filter) {
	if s.builder == nil {
		s.builder = &builder{
			byName: map[string]*sharedRule{}, bySource: map[sourceKey]*sharedRule{}, byGroup: map[string]*group{},
			columns: map[column]*reader{}, words: map[columnWord]bool{}, slots: map[string]int{},
		}
	}
	for _, name := range slices.Sorted(maps.Keys(filters)) {
		if s.byName[name] != nil {
			s.remove(name)
		}
		if filter := filters[name]; filter != nil {
			s.add(name, filter)
		}
	}
}

func (s *Set) publish() {
	next := &s.next
	depth := cmp.Or(s.jsonDepth, lang.DefaultJSONDepth)
	if next.fields == nil || next.fields.count != len(s.paths) || next.fields.jsonDepth != depth {
		next.fields = newFields(s.paths, depth)
	}
	next.views = viewsOf(s.viewGroups, next.views)
	next.rules, next.readers = len(s.byName), len(s.columns)
	s.current.Store(new(*next))
}
