package flatten

import (
	"iter"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/lang"
)

// A Reader flattens one nested row after another. It belongs to one goroutine.
//
// It works in two steps. It first gathers each element's cells once, which
// finds any error before a row is given. It then steps through the product of
// the arrays, which is never held in memory.
type Reader struct {
	table    *Table
	source   source
	scanners []*rawjson.Scanner // by scope
	stores   []store            // by level
	found    []bool             // by node
	row      []string
	built    []byte // the text of cells that are not part of the nested row
	scanned  bool   // the first scanner already holds the current row
	tooMany  bool
	omitted  int // elements of the current row
	stats    Stats
}

// Stats is what a [Reader] has learned from its rows.
type Stats struct {
	// OmittedRows counts the nested rows that gave no flat row under
	// [Options.Inner], and OmittedElements such elements of the other rows.
	OmittedRows, OmittedElements int64
	// Found says for each column whether any row had something, if only null,
	// at its path. A column that none had may be misspelled.
	Found []bool
	// Multiplied lists the paths of separate arrays that gave a flat row for
	// each combination of their elements, so that their values are repeated.
	Multiplied []string
}

// A store holds what one level has in the current row.
type store struct {
	cells []cell
	items []bounds // by element: its cells
	lists []bounds // by element of the parent level: its items

	open    bounds    // the items of the array last gathered
	length  int       // its elements, omitted or not
	rows    int       // the flat rows they give
	longest int       // the length of the longest array
	place   lang.Step // the element being gathered
	current int       // the item being emitted, or none

	multiplies bool // with another array, in the current row
	multiplied bool // in any row that gave flat rows
}

const none = -1

type bounds struct{ start, end int }

type cell struct {
	column int
	value  string
}

// NewReader returns a reader of the table's rows.
func (t *Table) NewReader() *Reader {
	r := mem.Apart(Reader{
		table:  t,
		source: newSource(t.options.From, t.options.Inputs),
		stores: mem.SliceApart[store](len(t.levels)),
		found:  make([]bool, t.nodes),
		row:    mem.SliceApart[string](len(t.columns)),
	})
	const usual = 32
	for i := range r.stores {
		r.stores[i] = store{
			cells: mem.SliceApart[cell](usual)[:0],
			items: mem.SliceApart[bounds](usual)[:0],
			lists: mem.SliceApart[bounds](usual)[:0],
		}
	}
	for _, s := range t.scopes {
		r.scanners = append(r.scanners, s.plan.NewScanner().CheckUTF8With(bulk.ValidUTF8))
	}
	return r
}

// Rows yields the flat rows of one JSON object, or else one error and no row.
// Each cell is compact JSON, or "" for null. The slice and its text are good
// only until the next row is asked for.
//
// The error is an [*Error], unless the object is not valid JSON.
func (r *Reader) Rows(object []byte) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		r.reset()
		document, err := r.open(object)
		r.flatten(document, err, yield)
	}
}

// Unpack is like [Reader.Rows] for a row that is already in columns, as in CSV:
// text is the cell that holds JSON, and inputs are the cells of [Options.Inputs].
func (r *Reader) Unpack(text string, inputs []string) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		r.reset()
		for i, input := range inputs {
			r.row[i] = r.quoted(input)
		}
		document, err := r.source.openText(text)
		r.flatten(document, r.unlessLenient(err), yield)
	}
}

// Again yields once more the rows that [Reader.Rows] or [Reader.Unpack] has just
// yielded in full. It lets a caller check them all before acting on the first.
func (r *Reader) Again() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		if len(r.stores[0].items) > 0 {
			r.emit(0, bounds{0, 1}, func(row []string, _ error) bool { return yield(row) })
		}
	}
}

// Stats returns what all the rows so far have shown.
func (r *Reader) Stats() Stats {
	stats := r.stats
	for _, end := range r.table.ends {
		stats.Found = append(stats.Found, end == nil || r.found[end.id])
	}
	for i, l := range r.table.levels {
		if r.stores[i].multiplied {
			stats.Multiplied = append(stats.Multiplied, l.array.String())
		}
	}
	return stats
}

func (r *Reader) reset() {
	clear(r.row)
	r.built, r.scanned, r.tooMany, r.omitted = r.built[:0], false, false, 0
	for i := range r.stores {
		s := &r.stores[i]
		s.cells, s.items, s.lists, s.longest, s.multiplies = s.cells[:0], s.items[:0], s.lists[:0], 0, false
	}
}

// open fills in the input columns and returns the value that paths start at.
func (r *Reader) open(object []byte) (string, error) {
	r.scanned = r.source.from == "" && len(r.source.inputs) == 0
	if r.scanned {
		// One scan both validates the row and finds its values.
		err := r.scanners[0].Scan(object)
		return r.scanners[0].Spans[rawjson.Root], err
	}
	document, err := r.source.open(object)
	if err = r.unlessLenient(err); err != nil {
		return "", err
	}
	for i, slot := range r.source.inputs {
		if value := r.source.scanner.Spans[slot]; !isNull(value) {
			r.row[i] = r.compact(value)
		}
	}
	return document, nil
}

func (r *Reader) flatten(document string, err error, yield func([]string, error) bool) {
	rows := 0
	if err == nil {
		rows, err = r.gatherItem(r.table.levels[0], document, nil)
	}
	switch {
	case err != nil:
		yield(nil, err)
	case r.tooMany:
		yield(nil, r.tooManyRows())
	case rows == 0:
		r.stats.OmittedRows++
	default:
		r.stats.OmittedElements += int64(r.omitted)
		for i := range r.stores {
			r.stores[i].multiplied = r.stores[i].multiplied || r.stores[i].multiplies
		}
		r.emit(0, bounds{0, 1}, yield)
	}
}

// emit yields the rows for some items of a level, each combined with all that
// the later levels hold. It returns false if the caller has had enough.
func (r *Reader) emit(level int, items bounds, yield func([]string, error) bool) bool {
	s := &r.stores[level]
	if items.start == items.end {
		s.current = none
		return r.emitAfter(level, yield)
	}
	for s.current = items.start; s.current < items.end; s.current++ {
		item := s.items[s.current]
		cells := s.cells[item.start:item.end]
		for _, c := range cells {
			r.row[c.column] = c.value
		}
		if !r.emitAfter(level, yield) {
			return false
		}
		for _, c := range cells {
			r.row[c.column] = ""
		}
	}
	return true
}

func (r *Reader) emitAfter(level int, yield func([]string, error) bool) bool {
	level++
	if level == len(r.stores) {
		return yield(r.row, nil)
	}
	var items bounds
	if parent := r.stores[r.table.levels[level].parent.id].current; parent != none {
		items = r.stores[level].lists[parent]
	}
	return r.emit(level, items, yield)
}
