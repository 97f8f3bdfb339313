package rows

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
)

// Suggestions come from the start of the input: a key that is meant is rarely rare.
const (
	surveyedRows   = 200
	surveyedValues = 100_000
	surveyedDepth  = 8
)

// An AbsentField is a field that no JSON row has: most likely a slip, as it is
// null in every row.
type AbsentField struct {
	Field   string
	Nearest string // a field that rows do have, or ""
	Within  string // the array whose elements have Field, if the rows may be those
}

// A lookout watches JSON rows until it has seen every field of a condition.
type lookout struct {
	fields []path
	seen   []atomic.Bool
	unseen atomic.Int64
	rows   atomic.Int64 // that were looked at

	mu     sync.Mutex
	known  map[string]path
	budget int
}

func newLookout(fields []path) *lookout {
	l := &lookout{known: map[string]path{}, budget: surveyedValues}
	for _, field := range fields {
		// A list that is always short or empty is no slip.
		for len(field) > 0 && (field[len(field)-1].isEach || field[len(field)-1].isIndex) {
			field = field[:len(field)-1]
		}
		if len(field) > 0 && !slices.ContainsFunc(l.fields, func(other path) bool { return slices.Equal(other, field) }) {
			l.fields = append(l.fields, field)
		}
	}
	l.seen = make([]atomic.Bool, len(l.fields))
	l.unseen.Store(int64(len(l.fields)))
	return l
}

func (l *lookout) isWatching() bool { return l.unseen.Load() > 0 }

// watch looks at a valid row. It is safe for concurrent use.
func (l *lookout) watch(text []byte) {
	row := strings.TrimSpace(mem.String(text))
	escaped := strings.Contains(row, `\`)
	for i, field := range l.fields {
		if l.seen[i].Load() || !escaped && !strings.Contains(row, field[len(field)-1].key) {
			continue
		}
		if field.follow(row) != "" && !l.seen[i].Swap(true) {
			l.unseen.Add(-1)
		}
	}
	if l.isWatching() && l.rows.Load() < surveyedRows {
		l.rows.Add(1)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.survey(nil, row)
	}
}

func (l *lookout) survey(at path, value string) {
	for next, child := range children(value) {
		if l.budget--; l.budget < 0 || len(at) == surveyedDepth {
			return
		}
		next.key = strings.Clone(next.key)
		here := append(slices.Clip(at), next)
		if !next.isEach {
			l.known[here.String()] = here
		}
		l.survey(here, child)
	}
}

// absent returns the fields not seen so far.
func (l *lookout) absent() (fields []AbsentField) {
	l.mu.Lock()
	defer l.mu.Unlock()
	known := slices.Sorted(maps.Keys(l.known))
	for i, field := range l.fields {
		if !l.seen[i].Load() && l.rows.Load() > 0 {
			fields = append(fields, l.describe(field, known))
		}
	}
	return fields
}

func (l *lookout) describe(field path, known []string) AbsentField {
	absent := AbsentField{Field: field.String()}
	for _, name := range known {
		other := l.known[name]
		above := len(other) - len(field)
		if above <= 0 || !slices.Equal(other[above:], field) {
			continue
		}
		if absent.Nearest = name; other[above-1].isEach && !other[:above-1].branches() {
			absent.Within = other[:above-1].String()
		}
		return absent
	}
	absent.Nearest = lang.Nearest(absent.Field, known)
	return absent
}
