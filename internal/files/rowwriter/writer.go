// Package rowwriter writes rows of cells as CSV, TSV, JSON Lines, JSON or a table.
package rowwriter

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/outfile"
	"github.com/rowsift/rowsift/internal/files/table"
)

// A table's columns are measured on its first rows, which are held back until
// then. A longer cell further down pushes its neighbours aside.
const (
	measuredRows  = 1000
	measuredBytes = 4 << 20
)

// The names of the formats, as rows.Format has them.
const (
	csv, tsv             = "csv", "tsv"
	jsonLines, jsonArray = "jsonl", "json"
	textTable            = "table"
)

// Options say how rows are written.
type Options struct {
	Format    string // its name; csv if empty
	Delimiter byte   // of CSV, if not a comma
	RawCells  bool   // leaves text that a spreadsheet would run as a formula as it is
	Width     int    // of the terminal that a table must fit, if any
}

// A Writer writes rows of cells in any format, in two steps so that the costly
// one can run on all cores: workers encode rows with Append, and the results
// are given to Write in order. As a Job's Kept it takes care of the second.
type Writer struct {
	dst      io.Writer
	options  Options
	names    []string
	keys     []string // what comes before each value of a JSON object
	formulas int      // how many cells have got a ' in front
	begun    bool     // a JSON array has its first row

	held      [][]string
	heldBytes int
	table     *table.Layout
}

// New returns a writer whose columns are yet to be named.
func New(dst io.Writer, options Options) *Writer {
	options.Format, options.Delimiter = cmp.Or(options.Format, csv), cmp.Or(options.Delimiter, ',')
	if options.Format == tsv {
		options.Delimiter = '\t'
	}
	return &Writer{dst: dst, options: options}
}

// Start names the columns and writes the header. Later calls do nothing.
func (w *Writer) Start(names []string) error {
	if w.names != nil || len(names) == 0 {
		return nil
	}
	w.names = names
	header := make([]Cell, len(names))
	for i, name := range distinct(names) {
		header[i].Text = strings.ToValidUTF8(names[i], "\ufffd")
		w.keys = append(w.keys, ","+string(rawjson.AppendQuoted(nil, name))+":")
	}
	w.keys[0] = w.keys[0][1:]
	if w.options.Format != csv && w.options.Format != tsv {
		return nil
	}
	return outfile.WriteHeader(w.dst, w.settleGuards(w.Append(nil, header)))
}

// distinct numbers repeated names, since whoever reads JSON keeps only one value of a key.
func distinct(names []string) []string {
	taken := make(map[string]bool, len(names))
	for _, name := range names {
		taken[name] = true
	}
	uses, keys := make(map[string]int, len(names)), make([]string, len(names))
	for i, name := range names {
		keys[i] = name
		for uses[name]++; uses[name] > 1; uses[name]++ {
			keys[i] = name + "_" + strconv.Itoa(uses[name])
			if !taken[keys[i]] {
				break
			}
		}
		taken[keys[i]] = true
	}
	return keys
}

// Append encodes a row with one cell for each column. After Start it is safe
// for concurrent use.
func (w *Writer) Append(dst []byte, cells []Cell) []byte {
	switch w.options.Format {
	case jsonArray, jsonLines:
		return w.EndObject(w.appendObject(w.StartObject(dst), cells))
	case textTable:
		for i, cell := range cells {
			if i > 0 {
				dst = append(dst, '\t')
			}
			dst = append(dst, words.Printable(cell.String())...)
		}
		return append(dst, '\n')
	}
	start, delimiter := len(dst), w.options.Delimiter
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, delimiter)
		}
		if cell.isLiteral() {
			dst = append(dst, cell.Text...)
		} else if cell.JSON && strings.HasPrefix(cell.Text, `"`) {
			dst = appendDelimitedString(dst, cell.Text, delimiter, !w.options.RawCells)
		} else {
			dst = appendDelimited(dst, cell.String(), delimiter, !w.options.RawCells)
		}
	}
	if len(dst)-start < len(cells) { // a line of nothing but delimiters would be no row at all
		dst = slices.Insert(dst, start, '"', '"')
	}
	return append(dst, '\n')
}

// arraySeparator comes before every row of a JSON array; Write mends the first.
const arraySeparator = ",\n"

func (w *Writer) appendObject(dst []byte, cells []Cell) []byte {
	dst = append(dst, '{')
	for i, cell := range cells {
		dst = cell.appendJSON(append(dst, w.keys[i]...))
	}
	return append(dst, '}')
}

// StartObject appends what comes before an object in a JSON format.
func (w *Writer) StartObject(dst []byte) []byte {
	if w.options.Format == jsonArray {
		return append(dst, arraySeparator...)
	}
	return dst
}

// EndObject appends what comes after it.
func (w *Writer) EndObject(dst []byte) []byte {
	if w.options.Format == jsonArray {
		return dst
	}
	return append(dst, '\n')
}

// Write takes whole rows from Append.
func (w *Writer) Write(encoded []byte) (int, error) {
	var err error
	switch {
	case w.options.Format == textTable:
		err = w.writeTable(string(encoded))
	case w.options.Format == jsonArray && !w.begun && len(encoded) > 0:
		w.begun = true
		err = w.write(append([]byte{'['}, encoded[1:]...))
	default:
		err = w.write(w.settleGuards(encoded))
	}
	if err != nil {
		return 0, err
	}
	return len(encoded), nil
}

func (w *Writer) writeTable(encoded string) error {
	for line := range strings.Lines(encoded) {
		w.held = append(w.held, strings.Split(line[:len(line)-1], "\t"))
		w.heldBytes += len(line)
		if w.table == nil && (len(w.held) == measuredRows || w.heldBytes >= measuredBytes) {
			if err := w.Flush(); err != nil {
				return err
			}
		}
	}
	if w.table == nil {
		return nil
	}
	return w.Flush()
}

// Flush writes the rows that a table is holding back, and so fixes its columns' widths.
func (w *Writer) Flush() error {
	if len(w.held) == 0 {
		return nil
	}
	return w.write(w.drawHeld())
}

func (w *Writer) drawHeld() (text []byte) {
	if w.table == nil {
		w.table = table.Measure(w.names, w.held, w.options.Width)
		text = w.table.AppendHeader(text)
	}
	for _, row := range w.held {
		text = w.table.AppendRow(text, row)
	}
	w.held = w.held[:0]
	return text
}

// Close ends a JSON array or a table. It does not close the destination.
func (w *Writer) Close() error {
	switch {
	case w.options.Format == jsonArray && w.begun:
		return w.write([]byte("\n]\n"))
	case w.options.Format == jsonArray:
		return w.write([]byte("[]\n"))
	case w.options.Format == textTable && w.names != nil:
		text := w.drawHeld()
		return w.write(w.table.AppendFooter(text, w.options.Width))
	}
	return nil
}

func (w *Writer) write(data []byte) error {
	_, err := w.dst.Write(data)
	return err
}
