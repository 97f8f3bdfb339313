// Package absent finds the fields of a condition that no JSON row has. Such a
// field is null in every row, and so most likely a slip.
package absent

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/lang"
)

// quickNames is how many unseen fields are worth a search of each row's text
// for their names, which spares nearly every row a walk through its keys.
const quickNames = 8

// A Watch looks at JSON rows until it has seen every field. It is safe for concurrent use.
type Watch struct {
	condition plan.Node
	fields    []*field
	root      branch
	unseen    atomic.Int64
	names     atomic.Pointer[[]string] // the next key to be found for each unseen field, once those are few
	rows      atomic.Int64             // that were surveyed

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
		for path[len(path)-1].Kind != lang.NameStep {
			path = path[:len(path)-1]
		}
		if name := path.String(); !listed[name] {
			end := w.root.grow(path)
			end.endings++
			w.fields, listed[name] = append(w.fields, &field{path: path, end: end}), true
		}
	}
	w.countUnseen(len(w.fields))
	return w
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

func (w *Watch) countUnseen(change int) {
	if w.unseen.Add(int64(change)) > quickNames {
		return
	}
	var names []string
	for _, f := range w.fields {
		if gap, key := w.root.gap(f.path); gap != nil {
			names = append(names, key)
		}
	}
	w.names.Store(&names)
}

// gap returns the first branch on the path that no row has come to, or nil, and the last key on the way there.
func (b *branch) gap(path lang.Path) (_ *branch, key string) {
	for _, step := range path {
		if step.Kind == lang.NameStep {
			b, key = b.keys[step.Name], step.Name
		} else {
			b = b.each
		}
		if b == nil || !b.seen.Load() {
			return b, key
		}
	}
	return nil, ""
}

// IsWatching reports whether any field is yet to be seen. A nil watch has none.
func (w *Watch) IsWatching() bool { return w != nil && w.unseen.Load() > 0 }

// See looks at a valid JSON row.
func (w *Watch) See(row string) {
	if w.mayShowMore(row) {
		w.walk(&w.root, row)
	}
	if w.wantsSurvey() {
		w.addToSurvey(row)
	}
}

// SeeFlat looks at a row in which a.b is one key, as in logfmt. It asks for the row as JSON only if it must.
func (w *Watch) SeeFlat(text string, asJSON func() []byte) {
	if w.mayShowMore(text) {
		row := mem.String(asJSON())
		for key, _, pos := rawjson.NextMember(row, 0); key != ""; key, _, pos = rawjson.NextMember(row, pos) {
			w.walkDotted(&w.root, rawjson.Text(key))
		}
	}
	if w.wantsSurvey() {
		w.addToSurvey(mem.String(asJSON()))
	}
}

func (w *Watch) mayShowMore(text string) bool {
	names, isInText := w.names.Load(), func(name string) bool { return strings.Contains(text, name) }
	return names == nil || strings.Contains(text, `\`) || slices.ContainsFunc(*names, isInText)
}

// wantsSurvey is true for the first row in any case, for InnerRows.
func (w *Watch) wantsSurvey() bool {
	rows := w.rows.Load()
	return rows == 0 || rows < surveyedRows && w.IsWatching()
}

func (w *Watch) addToSurvey(row string) {
	w.rows.Add(1)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.survey.Add(&w.survey.Root, row)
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
		w.countUnseen(-b.endings)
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
	if w.rows.Load() == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.fields), func(f *field) bool { return f.end.seen.Load() })
}
