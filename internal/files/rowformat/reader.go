package rowformat

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/lang"
)

// Options say how to read. They are the fields of rows.Input, and what rows.Job expects.
type Options struct {
	Format, Encoding, RowsPath, Sheet, Pattern string

	Delimiter        byte
	Quoting          csvscan.Quoting
	Skip, Footer     *int
	HeaderRows       int
	NoHeader, Ragged bool
	Width            int // of the widest ragged row, if that is known
	Nulls            []string
	Notation         lang.Notation

	PathColumns []PathColumn

	// FindRows, if set, may name the list in a valid JSON document that holds the rows. If the source then turns
	// out to be that document alone, they are read from there, and the layout's FoundRows says so.
	FindRows func(document string) lang.Path

	MaxRowBytes, BlockBytes int

	Expects, ExpectsTexts []string
	Programs              *Programs
	MixedColumns          bool
}

// RefuseTableOptions returns an error if an option would leave rows out that a format has no way to.
func (r *Reader) RefuseTableOptions(format string) error {
	const message = "%v is for CSV and other tables, and %s is read as %s"
	switch {
	case r.Footer != nil && *r.Footer > 0:
		return rowerr.New(rowerr.Footer, message, rowerr.FooterOption, r.Layout.Name, format)
	case r.HeaderRows > 1:
		return rowerr.New(rowerr.Header, message, rowerr.HeaderRowsOption, r.Layout.Name, format)
	}
	return nil
}

// A Pipeline takes what a reader reads, in order.
type Pipeline interface {
	// Start starts the job on a layout, once all earlier rows are written.
	Start(layout *Layout) (Needs, error)
	// Submit hands over a block of the last layout, and the memory that it lies in.
	Submit(block Block) error
	// Lend is Submit that waits until the block's memory is free again.
	Lend(block Block) error
	// Spare returns memory that an earlier block lay in, or nil.
	Spare() []byte
	// First returns the layout of the first source that had columns, if that was an earlier one.
	First() *Layout
	// Map returns the source in memory, from unread bytes before where reading has got to, or nil if it cannot.
	Map(unread int) []byte
	// Passed says that the next n bytes of what Map returned have been submitted or passed over.
	Passed(n int) error
}

// A Reader cuts one source into blocks, as a format directs.
type Reader struct {
	Buffer
	Pipeline
	*Options

	Layout Layout // so far
	Line   int    // of the buffer's first byte
	// Named is the format that the source's name promises, if any.
	Named string
	// Announced is the delimiter that Excel's sep= line names, if there was one.
	Announced byte

	// asWritten is the source, if it is a file whose bytes need no decoding and that may yet be mapped.
	asWritten *bufio.Reader
	fills     int
}

// Unpack returns the bytes of a source, and whether they had to be decompressed.
func (r *Reader) Unpack(raw io.Reader, u *Unpacker) (in *bufio.Reader, wasPacked bool, err error) {
	r.asWritten = bufio.NewReader(raw)
	in, err = u.decompress(r.asWritten, CompressionOf(r.Layout.Name))
	return in, in != r.asWritten, rowerr.OnFile("read", r.Layout.Name, err)
}

// Head returns what has been read of the text, after any space.
func (r *Reader) Head() []byte { return bytes.TrimLeft(r.Data, " \t\r\n") }

// Open starts on a text, and passes over the lines above its rows.
// It returns the [Reader.Head], which is empty if there is nothing else.
func (r *Reader) Open(ctx context.Context, in *bufio.Reader, isStream bool) (head []byte, err error) {
	r.Line, r.Layout.LineEnd, r.ctx = 1, "\n", ctx
	text, hadBOM, err := decode(in, r.Encoding)
	if err != nil {
		return nil, rowerr.OnFile("read", r.Layout.Name, err)
	}
	if hadBOM {
		r.Layout.Preamble = []byte(ByteOrderMark)
	}
	r.source, r.Data = text, r.Spare()[:0]
	if isStream {
		r.readAhead()
	}
	if isStream || text != r.asWritten {
		r.asWritten = nil
	}
	if err := r.skipLines(); err != nil {
		return nil, err
	}
	for {
		head = r.Head()
		// Brackets do not yet tell a JSON array from a header such as [id],[name].
		if len(bytes.TrimLeft(head, "[ \t\r\n")) > 0 && len(head) > 1 || r.Ended {
			break
		}
		if err := r.More(0); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(head[:min(len(head), 2)], 0) >= 0 {
		return nil, rowerr.New(rowerr.Encoding,
			"cannot read %s: it is not UTF-8 text; if it is UTF-16, say %v or utf-16be",
			r.Layout.Name, rowerr.EncodingOption.With("utf-16le"))
	}
	return head, nil
}

// skipLines passes over Excel's sep= line and as many as the options say.
func (r *Reader) skipLines() error {
	skip := 0
	if r.Skip != nil {
		skip = *r.Skip
	}
	for len(r.Data) == 0 && !r.Ended {
		if err := r.More(0); err != nil {
			return err
		}
	}
	if skip == 0 && !bytes.ContainsAny(r.Data[:min(len(r.Data), 1)], `sS"`) {
		return nil // JSON may have no line end to wait for
	}
	next, err := r.LineAt(0)
	first := strings.Trim(string(r.Data[:min(next, 16)]), "\"\r\n")
	if len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		r.Announced, skip = first[4], max(skip, 1)
	}
	for pos := 0; skip > 0 && err == nil && pos < next; skip-- {
		pos = next
		if skip == 1 || pos > len(r.Data)/2 {
			r.Pass(pos)
			pos = 0
		}
		next, err = r.LineAt(pos)
	}
	return err
}

// LineAt reads until the buffer holds the whole line at pos, and returns where the next starts.
func (r *Reader) LineAt(pos int) (next int, err error) {
	for from := pos; ; {
		if i := bytes.IndexAny(r.Data[from:], "\r\n"); i < 0 {
			from = len(r.Data)
		} else if from += i; r.Data[from] == '\n' || from+1 < len(r.Data) {
			return from + len(csvscan.LineEnd(r.Data[from:])), nil
		}
		if r.Ended {
			return len(r.Data), nil
		}
		if err := r.More(pos); err != nil {
			return 0, err
		}
	}
}

// fillsBeforeMapping is enough for a small file to have ended, as reading it is quicker than mapping it.
const fillsBeforeMapping = 4

// More reads on. The buffer's first whole bytes are complete rows, and the
// rest is the start of one. Reading as much again keeps the cost of looking
// for a long row's end in proportion to its length.
func (r *Reader) More(whole int) error {
	limit, partial := r.MaxRowBytes, len(r.Data)-whole
	if partial-len("\r") > limit {
		return r.Layout.TooLong(r.LineOf(whole), r.Data[whole:], limit)
	}
	n := max(r.BlockBytes, min(partial, limit-partial+len("\r\n")))
	r.fills++
	if r.asWritten != nil && r.fills > fillsBeforeMapping && r.err == nil && !r.Ended {
		r.switchTo(r.Map(len(r.Data) + r.asWritten.Buffered()))
		r.asWritten = nil
	}
	if r.mapped {
		return r.Passed(r.extend(n))
	}
	return rowerr.OnFile("read", r.Layout.Name, r.fill(n, whole+limit+r.BlockBytes))
}

// TooLong returns the error for a row, or the start of one, that passes the limit on size.
func (l *Layout) TooLong(line int, row []byte, limit int) error {
	var why error = rowerr.Phrase("")
	if l.Dialect != nil {
		why = cmp.Or(l.WhyLong(row), why)
	}
	size := words.Counted(limit, "byte")
	if limit%(1<<20) == 0 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	return rowerr.At(l.Name, line, rowerr.New(rowerr.RowSize,
		"the row is longer than %s\n  hint: %v%v raises the limit", size, why, rowerr.MaxRowOption))
}

// LineOf returns the line that a place in the buffer is on.
func (r *Reader) LineOf(pos int) int { return r.Line + bitmap.CountLines(r.Data[:pos]) }

// Emit hands the buffer's first n bytes to the workers.
func (r *Reader) Emit(n int, rows []Span) error {
	census := bitmap.TakeCensus(r.Data[:n])
	return r.emit(n, census.Lines, census, rows)
}

func (r *Reader) emit(n, lines int, census bitmap.Census, rows []Span) error {
	if n == 0 {
		return nil
	}
	block := Block{Data: r.Data[:n], Line: r.Line, Census: census, Rows: rows}
	if n > HugeBytes { // so that huge rows take turns in the same memory
		if err := r.Lend(block); err != nil {
			return err
		}
		r.Pass(n)
		return nil
	}
	r.Line += lines
	block.Data = r.take(n, r.Spare)
	return r.Submit(block)
}

// Pass goes past the buffer's first n bytes, which hold no rows.
func (r *Reader) Pass(n int) {
	r.Line = r.LineOf(n)
	r.drop(n)
}

// EmitUntilEnd cuts blocks until the source has ended, and leaves its last rows in the
// buffer. wholeRows returns the length of the complete rows in a text that starts at a row.
func (r *Reader) EmitUntilEnd(wholeRows func([]byte, bitmap.Census) int) error {
	for !r.Ended {
		// This is the reader's only pass over most bytes.
		census := bitmap.TakeCensus(r.Data)
		n := wholeRows(r.Data, census)
		if err := r.emit(n, census.Lines-bitmap.CountLines(r.Data[n:]), census, nil); err != nil {
			return err
		}
		if err := r.More(0); err != nil {
			return err
		}
	}
	return nil
}
