package flatten

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// maxPaths is the most keys and arrays that a [Finder] keeps apart. It is the
// width of a spreadsheet; data with more has keys that are really values.
const maxPaths = 16_384

// largeRow is the size in bytes from which a [Finder] counts flat rows. A smaller
// row is refused soon enough by a [Reader], and counting would slow every row down.
const largeRow = 1 << 20

// A Finder finds the columns of the rows it is shown: one for every leaf, with
// every array expanded. It belongs to one goroutine.
type Finder struct {
	// KeysOnly makes it look no further than [Finder.Keys] needs.
	KeysOnly bool
	// MaxRows, if positive, lets it refuse a large row as soon as that is seen
	// to give more flat rows than this. Leave it zero under [Options.Inner].
	MaxRows int

	source  source
	row     shape // only its keys
	root    shape
	paths   int
	changed bool
	tooWide error    // set once there are too many paths
	maxRows int      // for the current row
	arrays  []*shape // those that the current row has
	waiting []*shape // a stack of the members that have a value to be looked at
}

// A shape is all that has been seen at one path.
type shape struct {
	path    lang.Path
	kinds   kinds
	keys    []string // in order of first appearance
	members map[string]*shape
	element *shape
	value   string // waiting to be looked at
	length  int    // of the longest array here in the current row
}

type kinds uint8

const (
	sawNull kinds = 1 << iota
	sawScalar
	sawObject
	sawArray
)

// NewFinder returns a finder for rows whose nested data is at the key from, as
// in [Options.From].
func NewFinder(from string) *Finder { return &Finder{source: newSource(from, nil)} }

// Add looks at one JSON object, and reports whether it showed anything new.
//
// That lets several finders share the work. Pass the rows that were new to any
// of them, in input order, to one more finder, and it finds all the columns.
func (f *Finder) Add(object []byte) (changed bool, err error) {
	f.changed = false
	document, err := f.source.open(object)
	if _, malformed := errors.AsType[*rawjson.SyntaxError](err); malformed {
		return false, err
	}
	if f.source.from != "" || f.KeysOnly {
		row := f.source.scanner.Spans[rawjson.Root]
		for key, _, pos := rawjson.NextMember(row, 0); key != ""; key, _, pos = rawjson.NextMember(row, pos) {
			f.member(&f.row, rawjson.Text(key))
		}
	}
	return f.add(document, err)
}

// AddText is like [Finder.Add] for a cell that holds JSON, as in [Reader.Unpack].
func (f *Finder) AddText(text string) (changed bool, err error) {
	f.changed = false
	return f.add(f.source.openText(text))
}

func (f *Finder) add(document string, unreadable error) (changed bool, err error) {
	if f.tooWide != nil {
		return false, f.tooWide
	}
	f.maxRows = math.MaxInt
	if f.MaxRows > 0 && len(document) > largeRow {
		f.maxRows = f.MaxRows
	}
	for _, s := range f.arrays {
		s.length = 0
	}
	f.arrays = f.arrays[:0]
	if !f.KeysOnly && f.look(&f.root, cmp.Or(document, "null")) > f.maxRows {
		var arrays []arrayLength
		for _, s := range f.arrays {
			arrays = append(arrays, arrayLength{s.path, s.length})
		}
		return f.changed, tooManyRows(f.maxRows, arrays)
	}
	if f.paths > maxPaths {
		f.tooWide = f.tooManyColumns()
		return true, f.tooWide
	}
	return f.changed, unreadable
}

func (f *Finder) tooManyColumns() error {
	e := &Error{Code: CodeTooManyColumns}
	widest := f.root.widest()
	keys := len(widest.keys)
	if keys > len(f.row.keys) && len(widest.path) > 0 {
		e.Path = widest.path.String()
	}
	e.Message = fmt.Sprintf("the data would need more than %d columns; %s alone has at least %d different keys",
		maxPaths, cmp.Or(e.Path, "the top level"), max(keys, len(f.row.keys)))
	return e
}

// look adds a value to its shape, and returns at least how many flat rows it gives.
func (f *Finder) look(s *shape, value string) (rows int) {
	kind, rows := sawScalar, 1
	switch value[0] {
	case 'n':
		kind = sawNull
	case '{':
		kind, rows = sawObject, f.lookInObject(s, value)
	case '[':
		kind, rows = sawArray, f.lookInArray(s, value)
	}
	if s.kinds&kind == 0 {
		s.kinds, f.changed = s.kinds|kind, true
	}
	return rows
}

func (f *Finder) lookInArray(s *shape, array string) (rows int) {
	if s.element == nil {
		s.element = &shape{path: s.path.With(each)}
		f.paths++
	}
	if s.length == 0 {
		f.arrays, s.length = append(f.arrays, s), 1
	}
	// With no sign of an object, an array or a null in it, one element stands for all.
	oneIsEnough := f.maxRows == math.MaxInt && !strings.ContainsAny(array[1:], "{[n")
	length := 0
	for e, pos := rawjson.NextElement(array, 0); e != ""; e, pos = rawjson.NextElement(array, pos) {
		length++
		rows += min(f.look(s.element, e), math.MaxInt-rows)
		if oneIsEnough || rows > f.maxRows {
			break
		}
	}
	if rows > f.maxRows && length < rows { // the message needs the whole length
		length = countElements(array, f.maxRows+1)
	}
	s.length = max(s.length, length)
	return max(rows, 1)
}

// lookInObject reads all the keys first, since only a key's last value counts.
func (f *Finder) lookInObject(s *shape, object string) (rows int) {
	base := len(f.waiting)
	for key, value, pos := rawjson.NextMember(object, 0); key != ""; key, value, pos = rawjson.NextMember(object, pos) {
		m := f.member(s, rawjson.Text(key))
		if m == nil {
			break
		}
		if m.value == "" {
			f.waiting = append(f.waiting, m)
		}
		m.value = value
	}
	rows = 1
	for _, m := range f.waiting[base:] {
		if rows <= f.maxRows {
			rows = multiply(rows, f.look(m, m.value))
		}
		m.value = ""
	}
	f.waiting = f.waiting[:base]
	return rows
}

// member returns the shape at a key, or nil for a new one past the limit.
func (f *Finder) member(s *shape, key string) *shape {
	if m := s.members[key]; m != nil || f.paths > maxPaths {
		return m
	}
	f.paths++
	f.changed = true
	key = strings.Clone(key)
	return s.put(key, &shape{path: s.path.With(lang.Step{Name: key})})
}

func (s *shape) put(key string, member *shape) *shape {
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	s.keys, s.members[key] = append(s.keys, key), member
	return member
}

// widest finds the object with the most keys at or below s.
func (s *shape) widest() *shape {
	widest := s
	try := func(child *shape) {
		if found := child.widest(); len(found.keys) > len(widest.keys) {
			widest = found
		}
	}
	for _, key := range s.keys {
		try(s.members[key])
	}
	if s.element != nil {
		try(s.element)
	}
	return widest
}

// Keys returns the keys of the rows themselves, in order of first appearance,
// if the finder has a from key or is KeysOnly.
func (f *Finder) Keys() []string { return slices.Clone(f.row.keys) }

// Columns returns the columns found so far, in order of first appearance
// within each object. They have no names and no types.
func (f *Finder) Columns() []Column {
	if f.root.kinds == 0 {
		return nil
	}
	return f.root.appendColumns(nil, nil)
}

func (s *shape) appendColumns(columns []Column, at lang.Path) []Column {
	if s.element != nil {
		// Where some rows have an array, a lone value in others is its only element.
		by, lone := each, *s
		if s.kinds&sawObject != 0 {
			by.Kind = lang.ElementsStep
		}
		lone.element = nil
		return union(s.element, &lone).appendColumns(columns, at.With(by))
	}
	if s.kinds&sawScalar != 0 || len(s.keys) == 0 {
		columns = append(columns, Column{Path: at.String()})
	}
	for _, key := range s.keys {
		columns = s.members[key].appendColumns(columns, at.With(lang.Step{Name: key}))
	}
	return columns
}

// union returns all that two shapes have seen, and changes neither.
func union(a, b *shape) *shape {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	u := &shape{kinds: a.kinds | b.kinds, element: union(a.element, b.element)}
	for _, key := range slices.Concat(a.keys, b.keys) {
		if u.members[key] == nil {
			u.put(key, union(a.members[key], b.members[key]))
		}
	}
	return u
}
