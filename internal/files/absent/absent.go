// Package absent finds the fields of a condition that no JSON row has. Such a
// field is null in every row, and so most likely a slip.
package absent

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/lang"
)

// A Watch looks at JSON rows until it has seen every field. It is safe for concurrent use.
type Watch struct {
	condition plan.Node
	fields    []*field
	root      branch
	unseen    atomic.Int64
	hasRows   atomic.Bool

	mu     sync.Mutex
	survey *survey.Survey[bool]
}

type field struct {
	path lang.Path
	end  *branch
	told bool // Report has returned it
}

// A branch is where some paths have come after their first steps. All the paths
// are followed in one walk, so a row costs the same however many they are.
type branch struct {
	seen    atomic.Bool
	endings int // how many fields end here
	isEach  bool
	keys    map[string]*branch
	each    *branch // for [*], and for any index: a list that is short is no slip
}

// NewWatch returns a watch for the paths, which are those of the condition and any others.
func NewWatch(condition plan.Node, paths []lang.Path) *Watch {
	w, listed := &Watch{condition: condition, survey: newSurvey()}, map[string]bool{}
	for _, path := range paths {
		path = upToLastName(path)
		if name := path.String(); !listed[name] {
			end := w.root.grow(path)
			end.endings++
			w.fields, listed[name] = append(w.fields, &field{path: path, end: end}), true
		}
	}
	w.unseen.Store(int64(len(w.fields)))
	return w
}

func upToLastName(path lang.Path) lang.Path {
	for path[len(path)-1].Kind != lang.NameStep {
		path = path[:len(path)-1]
	}
	return path
}

func (b *branch) grow(path lang.Path) *branch {
	for _, step := range path {
		if step.Kind != lang.NameStep {
			b.each = cmp.Or(b.each, &branch{isEach: true})
			b = b.each
			continue
		}
		if b.keys == nil {
			b.keys = map[string]*branch{}
		}
		b.keys[step.Name] = cmp.Or(b.keys[step.Name], new(branch))
		b = b.keys[step.Name]
	}
	return b
}

// gap returns the first branch on the path that no row has come to, or nil.
func (b *branch) gap(path lang.Path) *branch {
	for _, step := range path {
		if step.Kind == lang.NameStep {
			b = b.keys[step.Name]
		} else {
			b = b.each
		}
		if b == nil || !b.seen.Load() {
			return b
		}
	}
	return nil
}

// IsWatching reports whether any field is yet to be seen. A nil watch has none.
func (w *Watch) IsWatching() bool { return w != nil && w.unseen.Load() > 0 }

// NewObserver returns the function that one goroutine calls after each valid row that the scanner has read,
// for as long as that returns true. It looks only at the rows that may show something new, which are few.
func (w *Watch) NewObserver(scanner *rawjson.Scanner) func() (more bool) {
	if !w.IsWatching() {
		return nil
	}
	scanner.TrackKeys(true)
	own, awaitsElement := newSurvey(), false
	return func() bool {
		if !w.IsWatching() {
			scanner.TrackKeys(false)
			return false
		}
		row := scanner.Spans[rawjson.Root]
		if scanner.FoundNewKey() || awaitsElement { // A first element need not bring a key with it.
			w.walk(&w.root, row)
			awaitsElement = w.root.awaitsElement()
		}
		if scanner.FoundNewKey() || mayHoldJSON(row) {
			w.addToSurveys(own, row)
		}
		return true
	}
}

// awaitsElement reports whether a path goes on into a list that has been seen, but never with an element.
func (b *branch) awaitsElement() bool {
	if !b.seen.Load() {
		return b.isEach
	}
	for _, next := range b.keys {
		if next.awaitsElement() {
			return true
		}
	}
	return b.each != nil && b.each.awaitsElement()
}

// NewFlatObserver returns the function that one goroutine shows JSON rows to, while
// the watch is watching. In these rows a.b is one key, as in logfmt.
func (w *Watch) NewFlatObserver() func(row string) {
	own := newSurvey()
	return func(row string) {
		if isNew := w.addToSurveys(own, row); !isNew && !own.Partial {
			return
		}
		for key, _, pos := rawjson.NextMember(row, 0); key != ""; key, _, pos = rawjson.NextMember(row, pos) {
			w.walkDotted(&w.root, rawjson.Text(key))
		}
	}
}

// addToSurveys is for late rows too, since the key that was meant may be as rare as the errors in a log.
// Only a row that shows something new to its goroutine's own survey has to wait for the common one.
func (w *Watch) addToSurveys(own *survey.Survey[bool], row string) (isNew bool) {
	if !own.Add(&own.Root, row) {
		return false
	}
	w.hasRows.Store(true)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.survey.Add(&w.survey.Root, row)
	return true
}

func (w *Watch) walkDotted(b *branch, key string) {
	w.walk(b.keys[key], "null")
	if first, rest, isDotted := strings.Cut(key, "."); isDotted && b.keys[first] != nil {
		w.walk(b.keys[first], "null")
		w.walkDotted(b.keys[first], rest)
	}
}

func (w *Watch) walk(b *branch, json string) {
	if b == nil {
		return
	}
	if !b.seen.Load() && !b.seen.Swap(true) {
		w.unseen.Add(int64(-b.endings))
	}
	if b.keys == nil && b.each == nil {
		return
	}
	for key, child, pos := rawjson.NextMember(json, 0); key != ""; key, child, pos = rawjson.NextMember(json, pos) {
		w.walk(b.keys[rawjson.Text(key)], child)
		w.walk(b.each, child)
	}
	if b.each == nil {
		return
	}
	for child, pos := rawjson.NextElement(json, 0); child != ""; child, pos = rawjson.NextElement(json, pos) {
		w.walk(b.each, child)
	}
}

func (w *Watch) unseenFields() []*field {
	if !w.hasRows.Load() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.fields), func(f *field) bool { return f.end.seen.Load() })
}
