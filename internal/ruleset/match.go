package ruleset

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/call"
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

	// misfits are the rules that may not compile for the row's Go type. They are tested alone too.
	candidates, misfits, alone []*rule
	// queue has the rules to test alone, under each of their names.
	queue []namedFilter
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

// A Query is how a row is to be matched.
type Query struct {
	// Ctx may be nil. Once it is done, the answers mean nothing.
	Ctx context.Context
	// First says that only the first rule that is true or invalid matters. Later ones may still be reported,
	// but none that calls a function of the caller's is run.
	First bool
}

// A Failure is the error of one rule.
type Failure struct {
	Name string
	Err  error
}

// MatchJSON appends the names of the rules that match a JSON object, in order, and returns
// the errors of those that are invalid, in order too. The last error is for a row that no rule can read.
func (s *Set) MatchJSON(names []string, row []byte, q Query) ([]string, []Failure, error) {
	current, start := s.snapshot(), len(names)
	m := current.fields.json.Get().(*matcher)
	defer current.fields.json.Put(m)
	m.begin(q.Ctx, current)
	defer m.end(q.Ctx)
	if err := m.worker.LoadJSON(row); err != nil {
		return names, nil, err
	}
	m.find(m.worker.Scanner().Depth(), nil)
	names, failures := m.finish(m.run(names), start, q, func(f Filter) (lang.Truth, error) {
		if q.Ctx != nil {
			return f.TestContext(q.Ctx, json.RawMessage(row))
		}
		return f.TestJSON(row)
	})
	return names, failures, nil
}

// Match is MatchJSON for a Go value. It reads the row once for each way to read Go values that the rules have.
func (s *Set) Match(names []string, row any, q Query) ([]string, []Failure) {
	current, start := s.snapshot(), len(names)
	m := current.fields.goRows.Get().(*matcher)
	defer current.fields.goRows.Put(m)
	m.begin(q.Ctx, current)
	defer m.end(q.Ctx)
	for i := range current.views {
		v := &current.views[i]
		object, depth := v.types.Of(row), 0
		if object.Kind() != lang.Object {
			depth = math.MaxInt // Each rule has its own error for what is no row.
		} else if t := v.typeOf(row); t.row != nil {
			misfits, met := current.misfits[t]
			if !met {
				s.meet(t)
				return s.Match(names[:start], row, q)
			}
			m.misfits = current.index.find(m.misfits, misfits, 0)
		}
		m.worker.LoadObject(object)
		m.find(depth, v)
		names = m.run(names)
	}
	return m.finish(names, start, q, func(f Filter) (lang.Truth, error) {
		if q.Ctx != nil {
			return f.TestContext(q.Ctx, row)
		}
		return f.Test(row)
	})
}

func (s *Set) snapshot() *snapshot {
	if s.current.Load() == nil {
		s.Update(nil)
	}
	return s.current.Load()
}

func (m *matcher) begin(ctx context.Context, current *snapshot) {
	m.snapshot, m.misfits, m.alone = current, m.misfits[:0], m.alone[:0]
	if missing := current.readers - len(m.columns); missing > 0 {
		m.columns = append(m.columns, make([]columnKeys, missing)...)
	}
	if ctx != nil {
		m.worker.SetInputs(call.Inputs{Ctx: ctx})
	}
}

func (m *matcher) end(ctx context.Context) {
	if ctx != nil {
		m.worker.SetInputs(call.Inputs{})
	}
}

// find finds the rules that the loaded row could make true or invalid. For a Go value, it takes only
// those of one view. A rule is to be tested alone if its limit is below the row's depth, or if it has no view.
func (m *matcher) find(depth int, v *view) {
	m.candidates = m.candidates[:0]
	m.row++
	for _, g := range m.groups {
		if v != nil && g.view != *v {
			if v == &m.views[0] && !slices.Contains(m.views, g.view) {
				m.alone = m.index.find(m.alone, g.hash, 0)
			}
			continue
		}
		hash, single := ^g.hash, len(g.keys) > 0 && !g.hasRange
		for _, c := range g.keys {
			k := m.keysOf(c)
			hash, single = hash+k.hash, single && k.single
		}
		switch {
		case g.jsonDepth < depth:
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
	return inDoubt ||
		null && (g.opaque || slices.ContainsFunc(g.tested, func(c *reader) bool { return m.keysOf(c).inDoubt }))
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
		if len(
			m.candidates,
		) > 2*m.rules+maxProduct { // The elements of a long list may find the same rules again and again.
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
	} else if key, plain := c.key(v); plain && (!v.IsEnum() || c.goesByName(v.Enum())) {
		k.keys = append(k.keys, key)
	} else {
		k.inDoubt = true
	}
}

// run runs the candidates on the shared fields, and appends the names of those that match.
func (m *matcher) run(names []string) []string {
	slices.SortFunc(m.misfits, byID)
	for _, r := range m.candidates {
		if len(m.misfits) > 0 && holds(m.misfits, r) {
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
	return names
}

type namedFilter struct {
	name   string
	filter Filter
}

// finish tests the rules that are left, each by itself, and puts the names from start on in order.
func (m *matcher) finish(
	names []string, start int, q Query, testAlone func(Filter) (lang.Truth, error),
) (_ []string, failures []Failure) {
	m.queue = m.queue[:0]
	m.alone = append(m.alone, m.misfits...)
	slices.SortFunc(m.alone, byID)
	for _, r := range slices.Compact(m.alone) {
		for i, name := range r.names {
			m.queue = append(m.queue, namedFilter{name, r.filters[i]})
		}
	}
	slices.SortFunc(m.queue, func(a, b namedFilter) int { return strings.Compare(a.name, b.name) })
	slices.Sort(names[start:])
	shared := len(names)
	for _, r := range m.queue {
		isOutranked := len(names) > shared || failures != nil || shared > start && names[start] < r.name
		if q.First && isOutranked {
			break
		}
		if truth, err := testAlone(r.filter); err != nil {
			failures = append(failures, Failure{r.name, err})
		} else if truth == lang.True {
			names = append(names, r.name)
		}
	}
	if len(names) > shared {
		slices.Sort(names[start:])
	}
	return names[:start+len(slices.Compact(names[start:]))], failures
}

func byID(a, b *rule) int { return cmp.Compare(a.id, b.id) }

func holds(sorted []*rule, r *rule) bool {
	_, found := slices.BinarySearchFunc(sorted, r, byID)
	return found
}
