package rows

import (
	"bufio"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/csvformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/jsonformat"
)

// A Format is a way to write rows down.
type Format string

// The formats. JSONLines and JSON are read alike, and Table is only written.
const (
	Auto      Format = ""
	CSV       Format = "csv"
	TSV       Format = "tsv"
	JSONLines Format = "jsonl"
	JSON      Format = "json"
	Table     Format = "table"
)

// A knownFormat is one that can be read. It is either text or binary.
type knownFormat struct {
	name       Format
	extensions []string
	text       rowformat.TextFormat
	magic      []string // the first bytes of a binary format's files
}

// formats is the one table of formats. A source whose format is neither named nor
// told by its first bytes has the first of them that recognizes its text.
var formats = []knownFormat{
	{name: JSON, extensions: []string{".json", ".geojson"}, text: jsonformat.Format{}},
	{name: JSONLines, extensions: []string{".jsonl", ".ndjson"}, text: jsonformat.Format{}},
	{name: CSV, extensions: []string{".csv"}, text: csvformat.Format{}},
	{name: TSV, extensions: []string{".tsv", ".tab"}, text: csvformat.Format{}},
}

// IsJSON reports whether rows of this format are JSON objects.
func (f Format) IsJSON() bool { return f == JSONLines || f == JSON }

// FormatOf returns the format that a file's name promises, or Auto.
func FormatOf(name string) Format {
	if rowformat.CompressionOf(name) != "" {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	for _, format := range formats {
		if slices.Contains(format.extensions, strings.ToLower(filepath.Ext(name))) {
			return format.name
		}
	}
	return Auto
}

// binaryFormat returns the binary format that a source's first bytes show, or else the one of that name, or Auto.
func binaryFormat(name Format, in *bufio.Reader) (found Format) {
	for _, format := range formats {
		if slices.ContainsFunc(format.magic, func(magic string) bool { return rowformat.StartsWith(in, magic) }) {
			return format.name
		}
		if format.name == name && format.text == nil {
			found = name
		}
	}
	return found
}

// textFormat returns the format of that name, or for Auto the one that a reader's text is in.
func textFormat(name Format, r *rowformat.Reader) (rowformat.TextFormat, error) {
	for _, format := range formats {
		if format.text != nil && (format.name == name || name == Auto && format.text.Recognizes(r)) {
			return format.text, nil
		}
	}
	return nil, rowerr.New(rowerr.Format, "%v: %q is not a format that can be read", rowerr.FormatOption, name)
}
