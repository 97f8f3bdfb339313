package logformat

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
)

// Logfmt is the format of keys and values:
//
//	level=error took=1.5s msg="no \"db\"" retry
//
// A key by itself is true. Of a key that comes twice the last value counts, as in JSON.
type Logfmt struct{}

// twoPairs is how a line of logfmt starts. One pair is too little to tell it from a header such as a=1,b=2.
var twoPairs = words.Regexp(`^` + likelyKey + `=("([^"\\]|\\.)*"|[^\s"]*)\s+(\S+\s+)*?` + likelyKey + `=`)

const likelyKey = `[^\s\d",;|=#][^\s",;|=]*`

// Recognizes reports whether the first line starts with a pair, and has another.
func (Logfmt) Recognizes(r *rowformat.Reader) bool { return twoPairs().MatchString(firstLine(r)) }

// Read reads all the lines.
func (Logfmt) Read(r *rowformat.Reader) error {
	layout, d := r.Layout, &logfmt{name: r.Layout.Name, cell: eval.Column{Notation: r.Notation, Nulls: r.Nulls}}
	if len(r.Nulls) == 0 {
		d.cell.Nulls = []string{"null", "<nil>"} // These are what Go's loggers write for nil.
	}
	layout.Dialect, layout.Untyped = d, true
	layout.Format, layout.ConvertsTo, layout.Form = "logfmt", "jsonl", "logfmt"
	return readLines(r, &layout)
}

// A pair is a key and its value, as they were written but for the quotes.
type pair struct {
	key, written string
	isQuoted     bool
}

func (p pair) text() string {
	if p.isQuoted {
		return unescape(p.written)
	}
	return p.written
}

var (
	errUnclosed = rowerr.New(rowerr.Log, "a quote opens a value and does not close on its line")
	errNoPair   = rowerr.New(rowerr.Log, "the line is not logfmt: it has no key=value")
)

// appendPairs appends the pairs of a line.
func appendPairs(pairs []pair, line string) ([]pair, error) {
	fault := errNoPair
	for pos := 0; pos < len(line); {
		start := pos
		for pos < len(line) && line[pos] > ' ' && line[pos] != '=' {
			pos++
		}
		p := pair{key: line[start:pos], written: "true"}
		switch {
		case pos == len(line) || line[pos] != '=':
		case pos+1 < len(line) && line[pos+1] == '"':
			content, rest, closed := cutQuoted(line[pos+1:])
			if !closed {
				return pairs, errUnclosed
			}
			p.written, p.isQuoted, pos = content, true, len(line)-len(rest)-1
		default:
			end := wordEnd(line, pos)
			p.written, pos = line[pos+1:end], end
		}
		if p.key != "" {
			pairs = append(pairs, p)
			if pos > start+len(p.key) {
				fault = nil
			}
		}
		pos++
	}
	if fault != nil {
		return pairs, fault
	}
	return pairs, nil
}

// wordEnd returns the place of the first space or control code from pos on. It looks at eight bytes at a time.
func wordEnd(line string, pos int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; pos+8 <= len(line); pos += 8 {
		eight := binary.LittleEndian.Uint64(mem.Bytes(line)[pos:])
		if below := (eight - ones*(' '+1)) &^ eight & highs; below != 0 {
			return pos + bits.TrailingZeros64(below)/8
		}
	}
	for pos < len(line) && line[pos] > ' ' {
		pos++
	}
	return pos
}

// A logfmtRow is the pairs of one line. It belongs to one goroutine.
type logfmtRow struct {
	*logfmt
	pairs  []pair
	values []value.Value
	object []byte
}

func (r *logfmtRow) load(text []byte) (err error) {
	r.pairs, err = appendPairs(r.pairs[:0], mem.String(text))
	return err
}

func (r *logfmtRow) find(key string) (text string, found bool) {
	for i := len(r.pairs) - 1; i >= 0; i-- {
		if r.pairs[i].key == key {
			return r.pairs[i].text(), true
		}
	}
	return "", false
}

func (r *logfmtRow) asJSON() []byte {
	r.object = r.object[:0]
	separator := byte('{')
	for _, p := range r.pairs {
		r.object = append(bulk.AppendQuoted(append(r.object, separator), p.key), ':')
		separator = ','
		if text := p.text(); slices.Contains(r.cell.Nulls, text) {
			r.object = append(r.object, "null"...)
		} else {
			r.object = bulk.AppendQuoted(r.object, text)
		}
	}
	r.object = append(r.object, '}')
	return r.object
}

// anyKey stands, in a header, for all the values of a row, which * searches. No key has an = in it.
const anyKey = "="

// asObject returns the object that shows a condition each row in turn.
func (r *logfmtRow) asObject() value.Value {
	shape := &value.Shape{Opaque: true}
	shape.Field = func(_ value.Value, key string) (value.Value, bool) {
		if text, found := r.find(key); found {
			return r.cell.Value(text), true
		}
		if key != anyKey {
			return value.Value{}, false
		}
		r.values = r.values[:0]
		for _, p := range r.pairs {
			r.values = append(r.values, r.cell.Value(p.text()))
		}
		return value.List(r.values), true
	}
	return shape.Object(nil, 0)
}

// logfmt is the dialect.
type logfmt struct {
	asWritten
	name string      // of the source
	cell eval.Column // how all the values are read
}

func (*logfmt) Cells([]byte) []string { return nil }

func (d *logfmt) Compile(query rowformat.Query) (*rowformat.Program, error) {
	// Checking the plan against a header of its own names makes http.status one key.
	var keys []string
	for _, path := range rowformat.Paths(query.Plan) {
		keys = append(keys, rowformat.KeyOf(path))
	}
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	header := lang.HeaderOf(append(slices.Clip(keys), anyKey))
	header.Fields[len(keys)].Type = nil
	objects, err := eval.Objects(header, query.Plan)
	if err != nil {
		return nil, (&rowformat.Layout{Name: d.name}).Misfit(query.Plan, err)
	}
	program := &rowformat.Program{Program: objects, Plan: query.Plan}
	program.NewLoader = func(w eval.Worker) rowformat.Loader {
		row := mem.Apart(logfmtRow{logfmt: d})
		object, see := row.asObject(), query.Watch.NewFlatObserver()
		return func(text []byte, _ []string) error {
			err := row.load(text)
			w.LoadObject(object)
			if err == nil && query.Watch.IsWatching() {
				see(mem.String(row.asJSON()))
			}
			return err
		}
	}
	program.NullFields = func(text []byte, _ []string) (names []string) {
		var row logfmtRow
		_ = row.load(text) // It has been loaded before.
		for _, key := range keys {
			if cell, _ := row.find(key); d.cell.IsNull(cell) {
				names = append(names, lang.QuoteName(key))
			}
		}
		return names
	}
	return program, nil
}

func (d *logfmt) Select(fields []rowformat.Field) (*rowformat.Selection, error) {
	selection := new(rowformat.Selection)
	for _, field := range fields {
		selection.Names = append(selection.Names, field.Name)
	}
	selection.NewPicker = func() rowformat.Picker {
		row, picked := mem.Apart(logfmtRow{}), mem.SliceApart[rowwriter.Cell](len(fields))
		return func(text []byte, _ []string) []rowwriter.Cell {
			_ = row.load(text) // The condition has loaded it before.
			for i, name := range selection.Names {
				cell, found := row.find(name)
				picked[i] = rowwriter.Cell{Text: cell}
				if !found || slices.Contains(d.cell.Nulls, cell) {
					picked[i] = rowwriter.Cell{JSON: true} // That is null.
				}
			}
			return picked
		}
	}
	return selection, nil
}

func (d *logfmt) NewSplitter(needs rowformat.Needs) rowformat.Splitter {
	return mem.Apart(logfmtSplitter{row: logfmtRow{logfmt: d}, programValidates: needs.Program != nil})
}

type logfmtSplitter struct {
	row              logfmtRow
	programValidates bool
}

func (*logfmtSplitter) Cells() []string { return nil }

func (s *logfmtSplitter) JSON(text []byte) []byte {
	if s.programValidates {
		_ = s.row.load(text) // The condition has loaded it before.
	}
	return s.row.asJSON()
}

func (s *logfmtSplitter) Split(block rowformat.Block, sink rowformat.Sink) error {
	return splitLines(block, sink, false, s.try)
}

func (s *logfmtSplitter) try(sink rowformat.Sink, line int, text []byte, lineEnd string) error {
	if !s.programValidates {
		if err := s.row.load(text); err != nil {
			return err
		}
	}
	return sink.Try(line, text, lineEnd)
}
