// Package rowformat is what package rows and its file formats have in common.
//
// A new format is one package that implements [TextFormat] or [BinaryFormat], and
// one line in the table in rows/format.go. The format reads a source through a
// [Reader], and cuts it into blocks of whole rows. The [Dialect] that it finds
// there splits blocks into rows, and evaluates and selects their fields.
package rowformat

import (
	"context"
	"encoding/binary"
	"errors"
	"io"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
)

// A TextFormat is a way to write rows down as text.
type TextFormat interface {
	// Recognizes reports whether a source is of this format. It may read on, but passes over nothing.
	Recognizes(r *Reader) bool
	// Read fills in the reader's layout, starts the job on it, and emits all the rows.
	Read(r *Reader) error
}

// A BinaryFormat is one whose files are not text, and cannot be read from start to end.
type BinaryFormat interface {
	// ReadFile is like [TextFormat.Read]. The file stays open until all the rows have been written.
	ReadFile(ctx context.Context, r *Reader, file *io.SectionReader) error
}

// A CopiedFormat is a binary format that can also be written, from rows of its own sources.
type CopiedFormat interface {
	NewCopier(dst io.Writer) Copier
}

// A Copier takes rows straight from their source, which keeps all that a row's text would lose.
// It is written the lines of the rows, in order and as [AppendCopied] spells them.
type Copier interface {
	// Start is called before the rows of each source. With no fields, all the columns are copied.
	Start(layout *Layout, fields []Field) error
	io.WriteCloser
}

// AppendCopied appends what tells a [Copier] to copy the row on a line.
func AppendCopied(dst []byte, line int) []byte { return binary.AppendUvarint(dst, uint64(line)) }

// AppendCopiedRows appends the rows that [AppendCopied] listed, counted from 0.
func AppendCopiedRows(rows []int, lines []byte) []int {
	for len(lines) > 0 {
		line, size := binary.Uvarint(lines)
		rows, lines = append(rows, int(line)-1), lines[size:]
	}
	return rows
}

// ErrNotWhole is the error for a selection that a [Copier] cannot copy.
var ErrNotWhole = rowerr.New(rowerr.Select, "Parquet is written with whole columns as they are, each once; "+
	"for %v to rename, compute or pick inside one, write .csv or .jsonl", rowerr.SelectOption)

// A PathColumn is a column that a source's path gives all its rows, as a folder year=2024 does.
type PathColumn struct {
	Name, JSON string
	IsNumber   bool // in the paths of all the sources
}

// Linked has the binary formats by name. Each needs a large library, so it enters
// itself here when its package is imported, and costs other programs nothing.
var Linked = map[string]BinaryFormat{}

// A Dialect is a format as one source writes it. It is safe for concurrent use.
type Dialect interface {
	// NewSplitter returns a splitter for one worker.
	NewSplitter(needs Needs) Splitter
	// Compile compiles a condition or an expression for the rows.
	Compile(query Query) (*Program, error)
	// Select finds fields in the rows. With none, it selects all the columns.
	Select(fields []Field) (*Selection, error)
	// Cells returns a cell for each column, and any more that the row has. They share its bytes.
	Cells(text []byte) []string
	// AppendRow appends a row as it is passed through, without a line end.
	AppendRow(dst, text []byte) []byte
	// WhyLong returns the start of the hint for a row that passes the limit on size.
	WhyLong(text []byte) error
}

// A Layout is what was decided about one source before its rows were read.
// It does not change once the job has been started on it.
type Layout struct {
	Dialect

	// Programs is shared by all the sources of a run.
	Programs *Programs

	Name   string // of the source
	Format string // the name of the format that holds its rows one to a line
	// ConvertsTo is the format that a selection from the rows is written in, if Format cannot be written.
	ConvertsTo string
	// Suits lists the formats whose files can hold the rows as they are.
	Suits []string
	// Form describes how rows are written. Rows of one form can follow each other.
	Form string

	// Preamble is what comes before the rows: the byte order mark and the header, if there are any.
	Preamble []byte
	LineEnd  string

	// Converted says that the source is not text, so its rows are never passed through, but written anew.
	Converted bool
	// Row is the type of rows that name their own fields, if the source has a schema.
	Row *lang.Type
	// Untyped says that the values in rows that name their own fields are cells, as those of CSV are.
	Untyped bool

	// Columns is nil if each row names its own fields. The rest is set only if it is not.
	Columns    []eval.Column
	Delimiter  byte
	Padding    int  // how many empty cells may follow the last column
	HeaderLine int  // where the header, or else the first row, stands
	Titled     bool // lines above the header were taken for a title
	// FoundRows is the list in a JSON document that Options.FindRows has named, if the rows are its elements.
	FoundRows lang.Path
	// NullMarks are the texts, such as NA, that stand for null in the first rows.
	NullMarks []string
}

// HasColumns reports whether all rows have the same fields, which the layout lists.
func (l *Layout) HasColumns() bool { return l.Columns != nil }

// Names returns the names of the columns.
func (l *Layout) Names() (names []string) {
	for _, column := range l.Columns {
		names = append(names, column.Name)
	}
	return names
}

// AllCells returns the indexes of all the columns.
func (l *Layout) AllCells() []int {
	all := make([]int, len(l.Columns))
	for i := range all {
		all[i] = i
	}
	return all
}

// A Handle is embedded in rows.Layout, so that the command can reach the Layout behind it.
type Handle struct{ behind *Layout }

// Handle returns the handle that leads to l.
func (l *Layout) Handle() Handle { return Handle{l} }

func (h Handle) layout() *Layout { return h.behind }

// Of returns the layout behind a *rows.Layout.
func Of(public interface{ layout() *Layout }) *Layout { return public.layout() }

// Needs is what a job wants of the rows of one layout.
type Needs struct {
	Cells     []int // the columns that it reads
	Validates bool  // it refuses a malformed row itself
	// Program is the condition that decides what becomes of a row, if the job has one.
	Program *Program
	// Computes says that the job also computes values from the cells, besides running Program.
	Computes bool
	// Batches says that the sink takes rows whose answers are known: see [Sink.Take].
	Batches bool
}

// A Block is a run of whole rows.
type Block struct {
	Data []byte
	Line int // of its first byte
	// Census is that of the data, and perhaps of some text after it.
	Census bitmap.Census
	Rows   []Span // where the rows are, if the reader has had to find them
	// Count is the number of rows in a block that has no data, as the workers read a binary source themselves.
	Count int
}

// A Span is a part of a block's data.
type Span struct{ Start, End int }

// A Splitter finds the rows in blocks. It belongs to one goroutine.
type Splitter interface {
	// Cells returns the slice that holds the cells of each row in turn, or nil.
	Cells() []string
	// Split hands the rows to sink. An error ends the run after the rows so far.
	Split(block Block, sink Sink) error
	// JSON returns all the fields of the row that the sink is trying, as a JSON object.
	// That is how schema, flatten, the REPL and conversions see a row that names its own
	// fields, whatever its format. The object is good until the next row.
	JSON(text []byte) []byte
}

// A Sink takes the rows that a splitter finds. A row's text has no line end, and
// lineEnd is "" if it had none of its own.
type Sink interface {
	// Try does the job's work on a row. An error other than ErrStop leaves no
	// trace: the splitter may try again, or reject the row.
	Try(line int, text []byte, lineEnd string) error
	// TryMatching is Try for a row of a batch for which Program is true, so that it need not be tested again.
	TryMatching(line int, text []byte, lineEnd string) error
	// TryRewritten is Try for a row that had to be rewritten to be read. It is passed through as it was.
	TryRewritten(line int, text, original []byte, lineEnd string) error
	// Reject records a bad row, whose fault is on the given line. It returns ErrStop or nil.
	Reject(line int, text []byte, lineEnd string, reason error) error
	// Take deals with the sound rows of a batch, given Program's answers for them. It goes
	// from the row at index from up to the first that is undecided or must be tried for another
	// reason, and returns that one's index. If rows can be passed through as they are, text
	// returns those from i up to j, with their line ends; else it is nil.
	Take(answers eval.Answers, from int, text func(i, j int) []byte) int
}

// ErrStop is a sink's way to say that the run ends before the next row.
var ErrStop = errors.New("the run is over")

// A Field is a value to select from each row.
type Field struct {
	Name string
	Path lang.Path
}

// A Selection is fields that have been found in a layout.
type Selection struct {
	Names []string // as the source spells them
	Cells []int    // the columns that it reads
	// NewPicker returns a picker for one goroutine.
	NewPicker func() Picker
}

// A Picker returns the selected values of a valid row. They are good until its next call.
type Picker func(text []byte, cells []string) []rowwriter.Cell
