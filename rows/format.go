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
	"github.com/rowsift/rowsift/internal/files/rowformat/logformat"
)

// A Format is a way to write rows down.
type Format string

// The formats that are written. JSONLines and JSON are read alike, and Table is not read.
const (
	Auto      Format = ""
	CSV       Format = "csv"
	TSV       Format = "tsv"
	JSONLines Format = "jsonl"
	JSON      Format = "json"
	Table     Format = "table"
)

// The formats that are only read, but that Parquet is written from Parquet. A program reads
// workbooks if it imports rows/xlsx, and Parquet if it imports rows/parquet.
const (
	Logfmt   Format = "logfmt"   // level=info msg="all well"
	Prefixed Format = "prefixed" // JSON Lines with some text in front of each object
	Combined Format = "combined" // the access logs of Apache and nginx
	Fields   Format = "fields"   // logs that name their columns on a #Fields line
	XLSX     Format = "xlsx"
	Parquet  Format = "parquet"

	pattern Format = "pattern" // that of Input.Pattern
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
	{name: Parquet, extensions: []string{".parquet", ".parq"}, magic: []string{"PAR1\x15", "PARE\x15"}},
	{name: XLSX, extensions: []string{".xlsx", ".xlsm"}, magic: []string{"PK\x03\x04", "\xd0\xcf\x11\xe0"}},
	{name: Prefixed, text: logformat.Prefixed{}},
	{name: JSON, extensions: []string{".json", ".geojson"}, text: jsonformat.Format{}},
	{name: JSONLines, extensions: []string{".jsonl", ".ndjson"}, text: jsonformat.Format{}},
	{name: Fields, text: logformat.Fields{}},
	{name: Logfmt, text: logformat.Logfmt{}},
	{name: Combined, text: logformat.Access{}},
	{name: pattern, text: logformat.Pattern{}},
	{name: CSV, extensions: []string{".csv"}, text: csvformat.Format{}},
	{name: TSV, extensions: []string{".tsv", ".tab"}, text: csvformat.Format{}},
}

// IsJSON reports whether rows of this format are JSON objects.
func (f Format) IsJSON() bool { return f == JSONLines || f == JSON }

func (f Format) isWritten() bool { return f.IsJSON() || f == CSV || f == TSV || f == Table }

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
	if prefixed := (logformat.Prefixed{}); name.IsJSON() && prefixed.Recognizes(r) {
		return prefixed, nil
	}
	for _, format := range formats {
		if format.text != nil && (format.name == name || name == Auto && format.text.Recognizes(r)) {
			return format.text, nil
		}
	}
	return nil, rowerr.New(rowerr.Format, "%v: %q is not a format that can be read", rowerr.FormatOption, name)
}
