package flatten

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/survey"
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
	keys    survey.Survey[struct{}] // of the rows themselves
	nested  survey.Survey[struct{}]
	tooWide error  // set once there are too many paths
	blowup  Blowup // of the last row
}

type place = survey.Place[struct{}]

// NewFinder returns a finder for rows whose nested data is at the key from, as
// in [Options.From].
func NewFinder(from string) *Finder {
	f := &Finder{source: newSource(from, nil)}
	f.keys.MaxFields, f.keys.MaxDepth = maxPaths+1, 1
	f.nested.MaxPlaces, f.nested.Skims = maxPaths, true
	return f
}

// Add looks at one JSON object, and reports whether it showed anything new.
//
// That lets several finders share the work. Pass the rows that were new to any
// of them, in input order, to one more finder, and it finds all the columns.
func (f *Finder) Add(object []byte) (changed bool, err error) {
	document, err := f.source.open(object)
	if _, malformed := errors.AsType[*rawjson.SyntaxError](err); malformed {
		return false, err
	}
	known := len(f.keys.Root.Fields)
	if f.source.from != "" || f.KeysOnly {
		f.keys.Add(&f.keys.Root, f.source.scanner.Spans[rawjson.Root])
	}
	changed, err = f.add(document, err)
	return changed || len(f.keys.Root.Fields) > known, err
}

// AddText is like [Finder.Add] for a cell that holds JSON, as in [Reader.Unpack].
func (f *Finder) AddText(text string) (changed bool, err error) {
	return f.add(f.source.openText(text))
}

func (f *Finder) add(document string, unreadable error) (changed bool, err error) {
	f.blowup = Blowup{}
	if f.tooWide != nil {
		return false, f.tooWide
	}
	if !f.KeysOnly {
		changed = f.nested.Add(&f.nested.Root, cmp.Or(document, "null"))
	}
	if f.nested.Partial || len(f.keys.Root.Fields) > maxPaths {
		f.tooWide = f.tooManyColumns()
		return true, f.tooWide
	}
	if f.KeysOnly {
		return changed, unreadable
	}
	if f.MaxRows > 0 && len(document) > largeRow {
		counter := rowCounter{limit: f.MaxRows, indexes: map[*place]int{}}
		if counter.count(&f.nested.Root, document) > f.MaxRows {
			return changed, tooManyRows(f.MaxRows, counter.arrays)
		}
	}
	if mayBlowUp(document) {
		counter := rowCounter{limit: math.MaxInt, indexes: map[*place]int{}}
		if rows := counter.count(&f.nested.Root, document); rows > multiply(MaxGrowth, max(1, counter.elements)) {
			f.blowup = Blowup{rows, counter.elements}
		}
	}
	return changed, unreadable
}

// MaxGrowth is how many times as many flat rows as elements a row can give before that is a [Blowup].
const MaxGrowth = 100

// A Blowup is a row whose separate arrays give far more flat rows than they have elements, as
// there is one for each combination. Hardly anyone wants those. Rows is math.MaxInt if it is more than that.
type Blowup struct{ Rows, Elements int }

// Blowup returns that of the last row which was added, under the columns that it has itself, and whether it is one.
func (f *Finder) Blowup() (Blowup, bool) { return f.blowup, f.blowup.Rows > 0 }

// mayBlowUp spares nearly every row the counting. So many elements give the most rows
// when they are shared evenly among all the arrays, or among arrays of three if there are enough.
func mayBlowUp(document string) bool {
	brackets := float64(strings.Count(document, "["))
	if brackets < 2 {
		return false
	}
	elements := float64(strings.Count(document, ",")) + brackets
	arrays := min(brackets, elements/math.E)
	return math.Pow(elements/arrays, arrays) > MaxGrowth*elements
}

func (f *Finder) tooManyColumns() error {
	widest := &f.nested.Root
	for p := range f.nested.Root.Inside() {
		if len(p.Fields) > len(widest.Fields) {
			widest = p
		}
	}
	keys := len(widest.Fields)
	if widest.Partial {
		keys++ // the one that there was no room for
	}
	e := &Error{Code: CodeTooManyColumns}
	if keys > len(f.keys.Root.Fields) && len(widest.Path) > 0 {
		e.Path = widest.Path.String()
	}
	e.Message = fmt.Sprintf("the data would need more than %d columns; %s alone has at least %d different keys",
		maxPaths, cmp.Or(e.Path, "the top level"), max(keys, len(f.keys.Root.Fields)))
	return e
}

// A rowCounter counts the flat rows of one row, until they pass a limit.
type rowCounter struct {
	limit    int
	elements int
	arrays   []arrayLength  // the longest in each place
	indexes  map[*place]int // into arrays
}

// count returns at least how many flat rows a value gives that has been surveyed in a place.
func (c *rowCounter) count(p *place, value string) (rows int) {
	if value[0] == '{' {
		rows = 1
		for _, member := range rawjson.Members(value) {
			if rows <= c.limit {
				rows = multiply(rows, c.count(p.Field(member.Key), member.Value))
			}
		}
		return rows
	}
	if value[0] != '[' {
		return 1
	}
	index, known := c.indexes[p]
	if !known {
		index = len(c.arrays)
		c.indexes[p], c.arrays = index, append(c.arrays, arrayLength{path: p.Path})
	}
	length := 0
	e, pos := rawjson.NextElement(value, 0)
	for ; e != "" && length <= c.limit; e, pos = rawjson.NextElement(value, pos) {
		length++
		c.elements++
		if rows <= c.limit {
			rows += min(c.count(p.Element, e), math.MaxInt-rows)
		}
	}
	c.arrays[index].length = max(c.arrays[index].length, length)
	return max(rows, 1)
}

// Keys returns the keys of the rows themselves, in order of first appearance,
// if the finder has a from key or is KeysOnly.
func (f *Finder) Keys() []string { return f.keys.Root.Names() }

// Columns returns the columns found so far, in order of first appearance
// within each object. They have no names and no types.
func (f *Finder) Columns() []Column {
	root := &f.nested.Root
	if root.Kinds == lang.Null && !root.HasNull {
		return nil
	}
	return appendColumns(nil, nil, []*place{root}, nil)
}

// appendColumns appends the columns at a path, which has the values of several places.
// Of the lone places, the arrays have been expanded already, and only the other values are left.
func appendColumns(columns []Column, at lang.Path, whole, lone []*place) []Column {
	var kinds lang.Kind
	var elements []*place
	for _, p := range whole {
		kinds |= p.Kinds
		if p.Element != nil {
			elements = append(elements, p.Element)
		}
	}
	all := slices.Concat(whole, lone)
	hasArrays := kinds.Has(lang.List)
	for _, p := range lone {
		kinds |= p.Kinds
	}
	if hasArrays {
		// Where some rows have an array, a lone value in others is its only element.
		by := each
		if kinds.Has(lang.Object) {
			by.Kind = lang.ElementsStep
		}
		return appendColumns(columns, at.With(by), elements, all)
	}
	var keys []string
	fields := map[string][]*place{}
	for _, p := range all {
		for _, field := range p.Fields {
			if fields[field.Name()] == nil {
				keys = append(keys, field.Name())
			}
			fields[field.Name()] = append(fields[field.Name()], field)
		}
	}
	if kinds.Has(lang.Scalar) || len(keys) == 0 {
		columns = append(columns, Column{Path: at.String()})
	}
	for _, key := range keys {
		columns = appendColumns(columns, at.With(lang.Step{Name: key}), fields[key], nil)
	}
	return columns
}
