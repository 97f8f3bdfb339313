// Package jsonformat reads rows that are JSON objects: one after another in any
// layout, or in an array anywhere in a document.
package jsonformat

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/jsonscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Format is JSON and JSON Lines, which are read alike.
type Format struct{}

// Recognizes reports whether the text starts an object or an array. SQL Server's
// headers, such as [id],[name], start neither.
func (Format) Recognizes(r *rowformat.Reader) bool {
	head := r.Head()
	inside := bytes.TrimLeft(head, "[ \t\r\n")
	return head[0] == '{' || head[0] == '[' && (len(inside) == 0 || !unicode.IsLetter(rune(inside[0])))
}

// Read starts the job at once, or after the first row if the rows may be inside that.
func (Format) Read(r *rowformat.Reader) error {
	if err := r.RefuseTableOptions("JSON"); err != nil {
		return err
	}
	path, err := parseRowsPath(r.RowsPath)
	if err != nil {
		return err
	}
	if r.RowsPath == "" && r.FindRows != nil {
		path = rowsOfLoneDocument(r)
		r.Layout.FoundRows = path
	}
	r.Layout.Dialect = NewDialect(r.Options)
	r.Layout.Format, r.Layout.Suits, r.Layout.Form = "jsonl", []string{"jsonl", "json"}, "JSON"
	layout := r.Layout // a copy, so that keeping it does not keep the reader's buffer
	if _, err := r.Start(&layout); err != nil {
		return err
	}
	if len(path) == 0 && bytes.TrimLeft(r.Data, " \t\r\n")[0] != '[' {
		return readSequence(r)
	}
	return (&walker{Reader: r, path: path}).documents()
}

// rowsOfLoneDocument returns the list that FindRows names, if the source is one object. It waits for more than the
// first row only if there is such a list. An error in reading is left for whoever reads on to meet again.
func rowsOfLoneDocument(r *rowformat.Reader) lang.Path {
	const space = " \t\r\n"
	start := len(r.Data) - len(bytes.TrimLeft(r.Data, space))
	if r.Data[start] != '{' {
		return nil
	}
	length := jsonscan.Next(r.Data[start:], r.Ended)
	for ; length < 0; length = jsonscan.Next(r.Data[start:], r.Ended) {
		if r.More(0) != nil {
			return nil
		}
	}
	isAlone := func() bool { return len(bytes.TrimLeft(r.Data[start+length:], space)) == 0 }
	if !isAlone() || length > r.MaxRowBytes {
		return nil
	}
	masked := jsonscan.MaskNonFinite(mem.String(r.Data[start:][:length]))
	document, err := rawjson.Validate(masked, rawjson.DefaultDepth)
	if err != nil {
		return nil
	}
	path := r.FindRows(document)
	for path != nil && !r.Ended {
		if r.More(0) != nil || !isAlone() {
			return nil
		}
	}
	// One whole line may be a row of JSON Lines, as tail -1 gives. That must not mean more than it does beside others.
	isLine := !strings.Contains(document, "\n") && bytes.Contains(r.Data[start+length:], []byte("\n"))
	if isLine && !strings.HasSuffix(strings.ToLower(r.Layout.Name), "json") {
		return nil
	}
	return path
}

func parseRowsPath(text string) (lang.Path, error) {
	path, err := parser.ParsePath(cmp.Or(text, "."))
	if err != nil {
		return nil, rowerr.New(rowerr.RowsPath, "%v: %v", rowerr.RowsOption, err)
	}
	if last := len(path) - 1; last >= 0 && path[last].Expands() { // features[*] means the same as features
		path = path[:last]
	}
	if slices.ContainsFunc(path, func(s lang.Step) bool { return s.Kind == lang.PositionStep || s.Index < 0 }) {
		return nil, rowerr.New(rowerr.RowsPath, "%v takes keys, [*], and indexes from 0", rowerr.RowsOption)
	}
	return path, nil
}

func readSequence(r *rowformat.Reader) error {
	wholeRows := func(data []byte, _ bitmap.Census) int { return jsonscan.WholeRows(data, r.IsStream()) }
	if err := r.EmitUntilEnd(wholeRows); err != nil {
		return err
	}
	return r.Emit(len(r.Data), nil)
}

// A dialect is how the texts in JSON rows are read.
type dialect struct {
	reading     func(span string) value.Value // nil for the usual way, which is the fastest
	maxRowBytes int
	programs    *rowformat.Programs
}

// NewDialect returns the dialect of JSON rows, which also serves formats whose splitters give their rows as JSON.
func NewDialect(options *rowformat.Options) rowformat.Dialect {
	d := &dialect{maxRowBytes: options.MaxRowBytes, programs: options.Programs}
	if options.Notation != (lang.Notation{}) || len(options.Nulls) > 0 {
		d.reading = Values(options.Notation, options.Nulls)
	}
	return d
}

func (d *dialect) Cells([]byte) []string { return nil }

// AppendRow puts a row that was spread over lines on one.
func (d *dialect) AppendRow(dst, text []byte) []byte {
	if bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') >= 0 {
		return rawjson.AppendCompact(dst, object(text))
	}
	return append(dst, text...)
}

func (d *dialect) WhyLong([]byte) error {
	return rowerr.Phrase("if the rows are in an array inside it, name that with %v; otherwise ",
		rowerr.RowsOption.With("PATH"))
}

// object returns a row without the space around it.
func object(text []byte) string { return strings.TrimSpace(mem.String(text)) }
