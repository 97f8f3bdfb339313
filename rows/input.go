package rows

import (
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/lang"
)

// DefaultMaxRowBytes holds any real row, and finds a quote that never closes
// long before memory runs out.
const DefaultMaxRowBytes = 64 << 20

// An Input is one or more sources of rows, and how to read them. What is left
// at its zero value is decided from each source's name and content.
type Input struct {
	Sources []Source

	Format   Format
	Encoding string // a name from the WHATWG Encoding standard, such as "windows-1252"
	RowsPath string // of the array that holds the rows, in a JSON document
	Sheet    string // of a workbook in which several hold data
	Pattern  string // a regular expression for the lines of a log, whose named groups are the columns

	Delimiter byte // of CSV and TSV
	Skip      *int // the lines above the header, or above the JSON
	Quote     Quoting
	// Footer counts the last rows, which are left out. If it is nil, selecting a last row labelled Total is an error.
	Footer     *int
	HeaderRows int           // how many rows the header has, if more than one
	Ragged     bool          // short rows get nulls, and cells past the header's are c4, c5, … by their places
	NoHeader   bool          // the columns are c1, c2, …
	Nulls      []string      // texts that are null, in place of NA and its kin
	Notation   lang.Notation // of numbers and dates in texts

	MaxRowBytes int // DefaultMaxRowBytes if zero
	BlockBytes  int // how much a worker takes at a time

	width int // of the widest ragged row, once Widen has found it
}

// Quoting is how CSV and TSV write a cell that holds a delimiter, a line break or a quote.
type Quoting string

// The ways of quoting. The zero value is QuoteDouble, except that quotes which
// join lines that look like rows of their own are an error.
const (
	QuoteDouble    Quoting = "double"    // "a ""big"" one"
	QuoteBackslash Quoting = "backslash" // "a \"big\" one"
	QuoteNone      Quoting = "none"      // a quote is an ordinary character
)

var quotings = map[Quoting]csvscan.Quoting{
	"": csvscan.UsualQuotes, QuoteDouble: csvscan.DoubledQuotes,
	QuoteBackslash: csvscan.BackslashQuotes, QuoteNone: csvscan.NoQuotes,
}

// Files returns an input that reads the named files in order.
func Files(names ...string) Input {
	in := Input{Sources: make([]Source, len(names))}
	for i, name := range names {
		in.Sources[i].Name = name
	}
	return in
}
