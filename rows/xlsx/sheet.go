package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/files/rowwriter"
)

// These are the size of a sheet.
const maxRows, maxColumns = 1 << 20, 1 << 14

// A cell is one as the sheet's XML has it.
type cell struct {
	row, column int    // from 1
	name        string // such as B2, if the sheet says
	kind        string
	style       int
	content
}

// content is what a cell or a shared text holds.
type content struct {
	stored                string
	hasStored, hasFormula bool
}

// A sheetScanner finds the cells and the merged ranges of a sheet.
type sheetScanner struct {
	*xml.Decoder
	cell
	merged []string // such as A2:A4
}

// next moves to the next cell that has a value or a formula. It returns io.EOF after the last.
func (s *sheetScanner) next(ctx context.Context) error {
	for {
		token, err := s.Token()
		if err != nil {
			return err
		}
		element, _ := token.(xml.StartElement)
		switch element.Name.Local {
		case "row":
			s.row, s.column = s.row+1, 0
			if number := attribute(element, "r"); number != "" {
				s.row, err = strconv.Atoi(number)
			}
			err = errors.Join(err, ctx.Err())
		case "mergeCell":
			s.merged = append(s.merged, attribute(element, "ref"))
		case "c":
			if err = s.readCell(element); err == nil && (s.stored != "" || s.hasFormula) {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (s *sheetScanner) readCell(start xml.StartElement) (err error) {
	s.cell = cell{row: s.row, column: s.column + 1, name: attribute(start, "r"), kind: attribute(start, "t")}
	s.style, _ = strconv.Atoi(attribute(start, "s")) // Without one it has the first.
	if s.name != "" {
		s.row, s.column = placeOf(s.name)
	}
	s.content, err = readContent(s.Decoder, "c")
	return err
}

// placeOf returns the row and the column, from 1, of a name such as B2. One of them is 0 for any other text.
func placeOf(name string) (row, column int) {
	for ; name != "" && name[0] >= 'A' && name[0] <= 'Z' && column <= maxColumns; name = name[1:] {
		column = 26*column + int(name[0]-'A'+1)
	}
	row, _ = strconv.Atoi(name)
	return row, column
}

// readContent reads to the end of an element. A value is in a v, and a text in the t of each of its runs.
func readContent(decoder *xml.Decoder, element string) (c content, err error) {
	var stored strings.Builder
	for inValue := false; err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			inValue = name == "v" || name == "t"
			c.hasStored, c.hasFormula = c.hasStored || inValue, c.hasFormula || name == "f"
			if name == "rPh" { // It says how to pronounce Japanese.
				err = decoder.Skip()
			}
		case xml.CharData:
			if inValue {
				stored.Write(token)
			}
		case xml.EndElement:
			inValue = false
			if token.Name.Local == element {
				c.stored = stored.String()
				return c, nil
			}
		}
	}
	return c, err
}

func (b *workbook) holdsData(ctx context.Context, listed tab) (found bool, err error) {
	err = b.read(listed.part, func(decoder *xml.Decoder) error {
		err := (&sheetScanner{Decoder: decoder}).next(ctx)
		found = err == nil
		return err
	})
	return found, err
}

// A sheet is the values of its cells, by row and column from 0.
type sheet struct {
	rows         [][]string
	left, right  int // the first column that has a value, and the one after the last
	textBytes    int64
	hasFractions bool // some cell is a number, not a text, with a fraction
}

func (b *workbook) readSheet(ctx context.Context, listed tab) (*sheet, error) {
	if err := b.readSharedTexts(); err != nil {
		return nil, err
	}
	s, scanner := &sheet{left: maxColumns}, new(sheetScanner)
	err := b.read(listed.part, func(decoder *xml.Decoder) (err error) {
		for scanner.Decoder = decoder; err == nil; {
			var text string
			if err = scanner.next(ctx); err == nil {
				text, err = b.valueOf(scanner.cell)
			}
			if err == nil {
				err = s.set(scanner.row-1, scanner.column-1, text)
			}
		}
		return err
	})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	s.hasFractions = b.hasFractions
	return s, s.fillMerged(scanner.merged)
}

func (s *sheet) set(row, column int, text string) error {
	if row < 0 || row >= maxRows || column < 0 || column >= maxColumns {
		return damaged(errors.New("a cell lies outside the sheet"))
	}
	if text == "" {
		return nil
	}
	s.left, s.right, s.textBytes = min(s.left, column), max(s.right, column+1), s.textBytes+int64(len(text))
	const cellBytes = 16 // that a cell takes in memory, even if it is empty
	if int64(max(len(s.rows), row+1))*int64(s.right)*cellBytes > maxUnpackedBytes || s.textBytes > maxUnpackedBytes {
		return errTooLarge
	}
	if row >= len(s.rows) {
		s.rows = append(s.rows, make([][]string, row+1-len(s.rows))...)
	}
	if have := len(s.rows[row]); column >= have {
		s.rows[row] = append(s.rows[row], make([]string, s.right-have)...)
	}
	s.rows[row][column] = text
	return nil
}

// fillMerged gives the value of a merged cell to each row that it spans, as a reader of the sheet would.
// It stays in its first column, since a title that is merged over a table must not look like a header.
func (s *sheet) fillMerged(ranges []string) error {
	for _, merged := range ranges {
		first, last, _ := strings.Cut(merged, ":")
		top, column := placeOf(first)
		bottom, _ := placeOf(last)
		isInTable := top >= 1 && top <= len(s.rows) && column >= 1 && column <= len(s.rows[top-1])
		if !isInTable || s.rows[top-1][column-1] == "" {
			continue
		}
		for row := top; row < min(bottom, len(s.rows)); row++ {
			if s.rows[row] == nil { // A tall cell does not make a row of an empty line.
				continue
			}
			if err := s.set(row, column-1, s.rows[top-1][column-1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// asCSV returns the sheet as text, with a line for each row, so that messages give the sheet's own numbers.
func (s *sheet) asCSV() io.Reader {
	writer := rowwriter.New(nil, rowwriter.Options{RawCells: true})
	return &csvText{sheet: s, writer: writer, cells: make([]rowwriter.Cell, max(0, s.right-s.left))}
}

type csvText struct {
	*sheet
	writer *rowwriter.Writer
	cells  []rowwriter.Cell
	unread bytes.Buffer
}

func (t *csvText) Read(p []byte) (int, error) {
	for ; len(t.rows) > 0 && t.unread.Len() < len(p); t.rows = t.rows[1:] {
		if t.rows[0] == nil {
			t.unread.WriteByte('\n')
			continue
		}
		clear(t.cells)
		for i, text := range t.rows[0][t.left:] {
			t.cells[i].Text = text
		}
		t.unread.Write(t.writer.Append(t.unread.AvailableBuffer(), t.cells))
	}
	return t.unread.Read(p)
}
