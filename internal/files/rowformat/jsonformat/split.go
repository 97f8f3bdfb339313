package jsonformat

import (
	"bytes"
	"errors"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/jsonscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A splitter finds the objects in a block.
type splitter struct {
	*dialect
	validator     *rawjson.Scanner
	workValidates bool

	sink    rowformat.Sink
	line    int // that the next row starts on
	inArray bool
	finite  []byte // the last row that had NaN or Infinity, rewritten as JSON
}

func (d *dialect) NewSplitter(needs rowformat.Needs) rowformat.Splitter {
	validator := rawjson.NewPlan(rawjson.DefaultDepth).NewScanner().CheckUTF8With(bulk.ValidUTF8)
	return mem.Apart(splitter{dialect: d, validator: validator, workValidates: needs.Validates})
}

func (s *splitter) Cells() []string { return nil }

func (s *splitter) JSON(text []byte) []byte { return text }

func (s *splitter) Split(block rowformat.Block, sink rowformat.Sink) error {
	s.sink, s.line, s.inArray = sink, block.Line, block.Rows != nil
	if s.inArray {
		return s.elements(block)
	}
	return s.sequence(block.Data, !block.Census.HasLoneCR)
}

func (s *splitter) elements(block rowformat.Block) error {
	counted := 0
	for _, row := range block.Rows {
		s.line += bitmap.CountLines(block.Data[counted:row.Start])
		counted = row.Start
		if err := s.row(block.Data[row.Start:row.End], ""); err != nil {
			return err
		}
	}
	return nil
}

// sequence works through objects that follow each other. Nearly always a line
// is a row, so that is tried first, unless some lines end in a lone CR.
func (s *splitter) sequence(data []byte, allLF bool) (err error) {
	for ; len(data) > 0 && err == nil; s.line++ {
		size := 0
		if allLF {
			size, err = s.wholeLine(data)
		}
		if size == 0 {
			size, err = s.valueByValue(data)
		}
		data = data[size:]
	}
	return err
}

// wholeLine deals with the first line of data if it is one valid object, and returns its size.
func (s *splitter) wholeLine(data []byte) (size int, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < len("{}") {
		return 0, nil
	}
	line, lineEnd := data[:end], "\n"
	if line[end-1] == '\r' {
		line, lineEnd = line[:end-1], "\r\n"
	}
	endsInBrace := line[len(line)-1] == '}' || bytes.HasSuffix(bytes.TrimRight(line, " \t"), []byte("}"))
	if len(line) > s.maxRowBytes || !endsInBrace {
		return 0, nil
	}
	if err = s.try(line, lineEnd); err != nil {
		if s.validator.Scan(line) != nil {
			return 0, nil
		}
		err = s.sink.Reject(s.line, line, lineEnd, err)
	}
	return end + 1, err
}

// valueByValue deals with the rows up to the first line end between two, and
// returns their size. Space at either end of a line belongs to the row beside it.
func (s *splitter) valueByValue(data []byte) (size int, err error) {
	for start, pos := 0, skipPadding(data, 0); err == nil; start = pos {
		if pos == len(data) || jsonscan.IsSpace(data[pos]) {
			return pos + len(csvscan.LineEnd(data[pos:])), nil
		}
		end := pos + jsonscan.Next(data[pos:], true)
		pos = skipPadding(data, end)
		if pos < len(data) && jsonscan.IsSpace(data[pos]) {
			end = pos
		}
		lines, lineEnd := bitmap.CountLines(data[start:end]), ""
		if lines == 0 {
			lineEnd = csvscan.LineEnd(data[end:])
		}
		err = s.row(data[start:end], lineEnd)
		s.line += lines
	}
	return len(data), err
}

func skipPadding(data []byte, pos int) int {
	for pos < len(data) && (data[pos] == ' ' || data[pos] == '\t') {
		pos++
	}
	return pos
}

func (s *splitter) try(text []byte, lineEnd string) error {
	if !s.workValidates {
		if err := s.validator.Scan(text); err != nil {
			return err
		}
	}
	return s.sink.Try(s.line, text, lineEnd)
}

// row deals with a row whose extent is certain.
func (s *splitter) row(text []byte, lineEnd string) error {
	err := s.try(text, lineEnd)
	if err == nil {
		return nil
	}
	if s.validator.Scan(text) == nil {
		return s.sink.Reject(s.line, text, lineEnd, err)
	}
	masked := mem.Bytes(jsonscan.MaskNonFinite(mem.String(text)))
	if fault, ok := errors.AsType[*rawjson.SyntaxError](s.validator.Scan(masked)); ok {
		line := s.line + bitmap.CountLines(text[:fault.Offset])
		return s.sink.Reject(line, text, lineEnd, s.malformed(fault, line))
	}
	s.finite = jsonscan.AppendFinite(s.finite[:0], text)
	if err := s.sink.TryRewritten(s.line, s.finite, text, lineEnd); err != nil {
		return s.sink.Reject(s.line, text, lineEnd, err)
	}
	return nil
}

// malformed words a fault that is on the given line.
func (s *splitter) malformed(fault *rawjson.SyntaxError, line int) error {
	switch {
	case fault.Cause == rawjson.NotUTF8:
		return rowerr.NotUTF8(fault.Reason)
	case fault.Cause == rawjson.NotObject && line == 1 && !s.inArray:
		return rowerr.New(rowerr.JSON,
			"%s\n  hint: %v passes over lines above the JSON; if the file is not JSON, see %v",
			fault.Reason, rowerr.SkipOption.With("N"), rowerr.FormatOption)
	case fault.Cause == rawjson.NotObject:
		return rowerr.New(rowerr.JSON, "%s", fault.Reason)
	case line > s.line: // a byte's place in the row would be no help
		return rowerr.New(rowerr.JSON, "bad JSON: %s", fault.Reason)
	}
	return rowerr.New(rowerr.JSON, "%v", fault)
}
