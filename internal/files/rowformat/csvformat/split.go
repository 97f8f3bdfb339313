package csvformat

import (
	"bytes"
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A splitter finds rows and the wanted cells with an indexed scanner.
type splitter struct {
	*dialect
	scanner *csvscan.Scanner
	object  []byte // the last row that was asked for as JSON

	batch eval.Batch
	// testBatch is nil if each row is tried by itself.
	testBatch func() eval.Answers
	batchText func(i, j int) []byte
}

func (d *dialect) NewSplitter(needs rowformat.Needs) rowformat.Splitter {
	s := mem.Apart(splitter{dialect: d, scanner: csvscan.NewScanner(d.shape, needs.Cells)})
	if needs.Batches && d.maxRowBytes >= csvscan.MaxBatchedRow && needs.Program.Batches != nil {
		s.prepareBatches(needs.Program.Batches())
	}
	return s
}

func (s *splitter) prepareBatches(newTest func(*eval.Batch) func() eval.Answers) {
	if newTest == nil {
		return
	}
	s.batch.Stride, s.batch.Checked = s.shape.Stride(), s.ambiguous
	s.batch.Quoting = s.shape.Quoting != csvscan.NoQuotes
	for column := range s.shape.Columns {
		s.batch.Places = append(s.batch.Places, s.shape.Place(column))
	}
	s.batch.Cell = func(column int, written string) (string, bool) {
		cell := s.scanner.BatchCell(written)
		return cell, !s.isAmbiguous(column) || !fitsEitherMark(cell) // Such a cell needs decimalCheck.
	}
	s.testBatch = newTest(&s.batch)
	if s.shape.Order == nil {
		s.batchText = s.scanner.BatchText
	}
}

func (s *splitter) Cells() []string { return s.scanner.Cells }

func (s *splitter) JSON(text []byte) []byte {
	s.object = s.layout.AppendObject(s.object[:0], s.dialect.Cells(text))
	return s.object
}

func (s *splitter) Split(block rowformat.Block, sink rowformat.Sink) error {
	allUTF8 := block.Census.IsASCII || bulk.ValidUTF8(block.Data)
	s.scanner.Reset(block.Data, block.Line)
	for {
		if s.testBatch != nil && allUTF8 {
			if err := s.splitBatches(sink); err != nil {
				return err
			}
		}
		if !s.scanner.Scan() {
			return nil
		}
		if err := s.try(sink, allUTF8, false); err != nil {
			return err
		}
	}
}

// splitBatches deals with the rows up to the next that is not regular, or not yet indexed.
func (s *splitter) splitBatches(sink rowformat.Sink) error {
	for b := &s.batch; ; {
		b.Count, b.Text, b.Edges = s.scanner.Batch(eval.BatchRows, eval.BatchPadding)
		if b.Count == 0 {
			return nil
		}
		answers := s.testBatch()
		for i := 0; i < b.Count; i++ {
			taken := sink.Take(answers, i, s.batchText) - i
			s.scanner.Skip(taken)
			i += taken
			if i < b.Count && s.scanner.Scan() {
				if err := s.try(sink, true, answers.True>>i&1 != 0); err != nil {
					return err
				}
			}
		}
	}
}

// try hands the scanner's row to the sink. If matches is set, the condition is known to be true for it.
func (s *splitter) try(sink rowformat.Sink, isUTF8, matches bool) (err error) {
	scanner := s.scanner
	switch {
	case scanner.Fault == csvscan.OtherHeader: // which no skipping can mend
		return rowerr.At(s.layout.Name, scanner.Line, rowerr.New(rowerr.Header,
			"the header is here again with its columns in another order, so the rows below would be misread\n"+
				"  hint: give the files that were joined one by one, and their columns are matched by name"))
	case !isUTF8 && !utf8.Valid(scanner.Text):
		err = notUTF8(scanner.Text)
	case scanner.Fault != csvscan.Sound:
		err = s.malformed(scanner.Fault, scanner.Count, scanner.Line, scanner.Text)
	case s.shape.Order != nil: // with no line end, it is passed through by AppendRow
		err = sink.Try(scanner.Line, scanner.Text, "")
	case matches:
		err = sink.TryMatching(scanner.Line, scanner.Text, scanner.LineEnd)
	default:
		err = sink.Try(scanner.Line, scanner.Text, scanner.LineEnd)
	}
	if err != nil {
		return sink.Reject(scanner.Line, scanner.Text, scanner.LineEnd, err)
	}
	return nil
}

func notUTF8(text []byte) error {
	for {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			return rowerr.NotUTF8(fmt.Sprintf("the text is not UTF-8 (found the byte 0x%02X)", text[0]))
		}
		text = text[size:]
	}
}

// malformed words the fault of a row that has so many cells and starts on that line.
func (d *dialect) malformed(fault csvscan.Fault, cells, line int, text []byte) error {
	subject, more := "the row", bitmap.CountLines(text)
	if more > 0 {
		subject = fmt.Sprintf("the row, which quotes carry on to line %d,", line+more)
	}
	switch hint := d.quoteHint(text); fault {
	case csvscan.JoinedLines:
		return rowerr.New(rowerr.Quote,
			"quotes join lines %d to %d into one row, but each of them has the cells of a row\n"+
				"  hint: say %v if quotes are ordinary characters in this file, or %v if a cell has those lines",
			line, line+more, rowerr.QuoteOption.With("none"), rowerr.QuoteOption.With("double"))
	case csvscan.Unclosed:
		return rowerr.New(rowerr.Quote, "a quote opens a cell and never closes%v", cmp.Or(hint, rowerr.Phrase("")))
	case csvscan.TextAfterQuote:
		return rowerr.New(rowerr.Quote, "%s has text after a cell's closing quote%v", subject,
			cmp.Or(hint, hintf("a quote inside quotes is written twice (\"\")")))
	default:
		if cells > csvscan.MaxCells {
			return rowerr.New(rowerr.Ragged, "%s has %s, and the limit on columns is %s",
				subject, words.Counted(cells, "cell"), words.Commas(csvscan.MaxCells))
		}
		model := fmt.Sprintf("the header on line %d", d.layout.HeaderLine)
		if d.noHeader {
			model = "the first row"
		}
		return rowerr.New(rowerr.Ragged, "%s has %s, but %s has %d%v",
			subject, words.Counted(cells, "cell"), model, d.shape.Columns, cmp.Or(hint, d.raggedHint(cells)))
	}
}

// hintf returns a line of advice, to follow a message.
func hintf(format string, args ...any) *rowerr.Error {
	return rowerr.Phrase("\n  hint: "+format, args...)
}

// quoteHint names the quoting under which a malformed row would be sound, or is nil.
func (d *dialect) quoteHint(text []byte) *rowerr.Error {
	fits := func(quoting csvscan.Quoting) bool {
		var record csvscan.Record
		record.Read(text, csvscan.Syntax{Delimiter: d.shape.Delimiter, Quoting: quoting})
		return record.Fault == csvscan.Sound && (record.Count == d.shape.Stride() || d.shape.Columns == 0)
	}
	escapes := func(c byte) bool { return bytes.Contains(text, []byte{'\\', c}) }
	switch {
	case d.shape.Quoting == csvscan.NoQuotes, d.shape.Quoting == csvscan.BackslashQuotes:
	case escapes('"'), escapes(d.shape.Delimiter) && fits(csvscan.BackslashQuotes):
		return hintf("if a backslash escapes quotes and delimiters in this file, say %v",
			rowerr.QuoteOption.With("backslash"))
	case !d.usesQuotes && fits(csvscan.NoQuotes): // where other cells are quoted, their quotes would become text
		return hintf("if quotes are ordinary characters in this file, say %v", rowerr.QuoteOption.With("none"))
	}
	return nil
}

// raggedHint names the ways to read a row that has too few or too many cells.
func (d *dialect) raggedHint(cells int) *rowerr.Error {
	titleOrNote := rowerr.Phrase("if the header is on another line, %v passes over N lines",
		rowerr.SkipOption.With("N"))
	if cells == 1 {
		titleOrNote = rowerr.Phrase("if it is a note below the table, %v leaves out the last N rows",
			rowerr.FooterOption.With("N"))
	}
	switch {
	case d.shape.Columns == 1 && d.shape.Delimiter == ',':
		return hintf("if the commas are part of the values, say %v; %v; if rows differ in length, say %v",
			rowerr.DelimiterOption.With("tab"), titleOrNote, rowerr.RaggedOption)
	case d.totalRows > 0:
		return hintf("the file ends in a row labelled %s and what follows it; %v leaves those out",
			rowerr.Quoted(d.totalLabel), rowerr.FooterOption.With(d.totalRows))
	case !d.noHeader && cells == d.rowWidth && cells > 1:
		// It is the header that is off, and to allow ragged rows could put each cell under the wrong name.
		return hintf("the rows agree with each other, but nothing says which cell each name is for; "+
			"with %v %v the columns are c1, c2, … by their places",
			rowerr.NoHeaderOption, rowerr.SkipOption.With(d.layout.HeaderLine))
	}
	return hintf("cells were split at %s (see %v); if rows are meant to differ in length, say %v; %v",
		delimiterName(d.shape.Delimiter), rowerr.DelimiterOption, rowerr.RaggedOption, titleOrNote)
}
