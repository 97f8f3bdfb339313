package ruleset

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// fields reads the fields that the rules share, each at most once for a row.
type fields struct {
	count, jsonDepth int
	// These hold a *matcher for each goroutine that is at work.
	json, goRows sync.Pool
}

func newFields(paths []plan.Node, jsonDepth int) *fields {
	f := &fields{count: len(paths), jsonDepth: jsonDepth}
	// The programs wait for the first row, so that many changes in a row do not compile all the fields each time.
	json := sync.OnceValue(func() eval.Program {
		// The limit on depth comes from a plan's source, so one plan is there only to carry it.
		limited := planOf(&lang.Literal{})
		limited.Info().Source.Limits.JSONDepth = jsonDepth
		program, _ := eval.JSON(nil, append(slices.Clip(paths), limited)...) // Without a type, paths have no mistakes.
		return program
	})
	goRows := sync.OnceValue(func() eval.Program {
		program, _ := eval.Objects(nil, paths...)
		return program
	})
	f.json.New = func() any { return &matcher{worker: json().NewWorker()} }
	f.goRows.New = func() any { return &matcher{worker: goRows().NewWorker()} }
	return f
}

// matcher holds what one goroutine needs while it matches a row.
type matcher struct {
	*snapshot
	worker eval.Worker
	// row counts the rows, and so tells which of the columns are up to date.
	row     uint64
	columns []columnKeys

	candidates, alone []*rule
}

// columnKeys is what a column gives for one row.
type columnKeys struct {
	row           uint64
	keys          []uint64
	null, inDoubt bool
	// single says that there is one key and nothing else, as is usual. hash is then its part of a lookup.
	single bool
	hash   uint64
}

// OnError takes the error of one rule.
type OnError func(name string, err error)

// MatchJSON appends the names of the rules that match a JSON object, in order.
// The error is for a row that no rule can read.
func (s *Set) MatchJSON(names []string, row []byte, onError OnError) ([]string, error) {
	current := s.snapshot()
	m := current.fields.json.Get().(*matcher)
	defer current.fields.json.Put(m)
	if err := m.worker.LoadJSON(row); err != nil {
		return names, err
	}
	m.start(current, m.worker.Scanner().Depth(), false)
	return m.finish(names, func(f Filter) (lang.Truth, error) { return f.TestJSON(row) }, onError), nil
}

// Match is MatchJSON for a Go value.
func (s *Set) Match(names []string, row any, onError OnError) []string {
	current := s.snapshot()
	pool := &current.fields.goRows
	m := pool.Get().(*matcher)
	defer pool.Put(m)
	object := govalue.Of(row)
	isObject := object.Kind() == lang.Object
	var t *lang.Type
	if _, isMap := row.(map[string]any); isObject && !isMap {
		t = govalue.ReaderOf(reflect.TypeOf(row)).Type
	}
	misfits, met := current.misfits[t]
	if t != nil && !met {
		s.meet(t)
		return s.Match(names, row, onError)
	}
	m.worker.LoadObject(object)
	if isObject {
		m.start(current, 0, true)
	} else { // Each rule has its own error for what is no row.
		m.start(current, math.MaxInt, true)
	}
	if met {
		m.alone = current.index.find(m.alone, misfits, 0)
	}
	return m.finish(names, func(f Filter) (lang.Truth, error) { return f.Test(row) }, onError)
}

func (s *Set) snapshot() *snapshot {
	if s.current.Load() == nil {
		s.Update(nil)
	}
	return s.current.Load()
}

// start finds the rules that the loaded row could make true or invalid. Those
// whose limit is below the row's depth, or that read a Go value in their own way, are to be tested alone.
func (m *matcher) start(current *snapshot, depth int, isGo bool) {
	m.snapshot, m.candidates, m.alone = current, m.candidates[:0], m.alone[:0]
	m.row++
	if missing := current.readers - len(m.columns); missing > 0 {
		m.columns = append(m.columns, make([]columnKeys, missing)...)
	}
	for _, g := range current.groups {
		hash, single := ^g.hash, len(g.keys) > 0 && !g.hasRange
		for _, c := range g.keys {
			k := m.keysOf(c)
			hash, single = hash+k.hash, single && k.single
		}
		switch {
		case g.jsonDepth < depth || g.ownTypes && isGo:
			m.alone = m.index.find(m.alone, g.hash, 0)
		case single:
			if g.seen.Load()&bitOf(hash) != 0 {
				m.candidates = m.index.find(m.candidates, hash, 0)
			}
		case m.needsAll(g):
			m.candidates = m.index.find(m.candidates, g.hash, 0)
		default:
			m.lookUp(g.keys, g.hasRange, ^g.hash)
		}
	}
}

// needsAll reports whether the row's keys cannot tell which of a group's rules are true or invalid.
func (m *matcher) needsAll(g *group) bool {
	null, inDoubt := false, len(g.keys) == 0
	for _, c := range g.keys {
		k := m.keysOf(c)
		null, inDoubt = null || k.null, inDoubt || k.inDoubt
	}
	// A null makes a test unknown, not false, so another test can still make its rule invalid.
	return inDoubt || null && (g.opaque || slices.ContainsFunc(g.tested, func(c *reader) bool { return m.keysOf(c).inDoubt }))
}

// lookUp adds the candidates under every combination of the columns' keys.
func (m *matcher) lookUp(columns []*reader, hasRange bool, hash uint64) {
	if len(columns) == 0 {
		m.candidates = m.index.find(m.candidates, hash, 0)
		return
	}
	for _, key := range m.columns[columns[0].id].keys {
		if hasRange && len(columns) == 1 {
			m.candidates = m.index.find(m.candidates, hash, math.Float64frombits(key))
		} else {
			m.lookUp(columns[1:], hasRange, hash+columns[0].hash(key))
		}
		if len(m.candidates) > 2*m.rules+maxProduct { // The elements of a long list may find the same rules again and again.
			slices.SortFunc(m.candidates, byID)
			m.candidates = slices.Compact(m.candidates)
		}
	}
}

func (m *matcher) keysOf(c *reader) *columnKeys {
	k := &m.columns[c.id]
	if k.row != m.row {
		m.readKeys(c, k)
	}
	return k
}

func (m *matcher) readKeys(c *reader, k *columnKeys) {
	*k = columnKeys{row: m.row, keys: k.keys[:0]}
	switch v := c.read(m.worker); {
	case !c.many || v.IsNull():
		m.addKeys(c, k, v)
	case v.Kind() != lang.List:
		k.inDoubt = true
	default:
		for element, cursor := v.Next(0); cursor >= 0 && !k.inDoubt; element, cursor = v.Next(cursor) {
			m.addKeys(c, k, element)
		}
	}
	if len(k.keys) > 1 {
		k.keys = distinct(k.keys)
	}
	if len(k.keys) == 1 && !k.null && !k.inDoubt {
		k.single, k.hash = true, c.hash(k.keys[0])
	}
}

func (m *matcher) addKeys(c *reader, k *columnKeys, v value.Value) {
	if v.IsNull() {
		k.null = true
	} else if c.by == byWords && isPlainText(v) {
		// A column that rules only test, and are not found by, may have no words.
		if c.id < len(m.vocabularies) && m.vocabularies[c.id] != nil {
			k.keys = m.vocabularies[c.id].appendKeys(k.keys, v.Text())
		}
	} else if key, plain := c.key(v); plain {
		k.keys = append(k.keys, key)
	} else {
		k.inDoubt = true
	}
}

// finish runs the candidates, and appends the names of those that match.
func (m *matcher) finish(names []string, testAlone func(Filter) (lang.Truth, error), onError OnError) []string {
	start := len(names)
	slices.SortFunc(m.alone, byID)
	alone := m.alone
	for _, r := range m.candidates {
		if len(alone) > 0 && holds(alone, r) {
			continue
		}
		if r.test == nil {
			m.alone = append(m.alone, r)
		} else if v := r.test(m.worker); v.Kind() == lang.InvalidKind {
			m.alone = append(m.alone, r)
		} else if v.Bool() {
			names = append(names, r.names...)
		}
	}
	slices.SortFunc(m.alone, byID)
	for _, r := range slices.Compact(m.alone) {
		for i, name := range r.names {
			if truth, err := testAlone(r.filters[i]); err != nil {
				onError(name, err)
			} else if truth == lang.True {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names[start:])
	return names[:start+len(slices.Compact(names[start:]))]
}

func byID(a, b *rule) int { return cmp.Compare(a.id, b.id) }

func holds(sorted []*rule, r *rule) bool {
	_, found := slices.BinarySearchFunc(sorted, r, byID)
	return found
}
