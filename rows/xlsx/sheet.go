package xlsx

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
)

// excelize opens the workbook, and knows its sheets, styles and shared texts. The cells are
// read here, because its stream of rows gives neither their types nor their styles, which
// tell a date from a number, and takes damaged XML for the end of the sheet.

// A workbook is an open file, and what has been learned of it.
type workbook struct {
	*excelize.File
	parts        map[string]string // the path of each sheet's XML, by the sheet's name
	shared       []string          // the texts that cells refer to by index
	looks        map[int]look      // by style
	from1904     bool
	decimalComma bool
}

func newWorkbook(file *excelize.File, decimalComma bool) (*workbook, error) {
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return nil, damaged(err)
	}
	b := &workbook{File: file, parts: map[string]string{}, looks: map[int]look{}, decimalComma: decimalComma}
	b.from1904 = properties.Date1904 != nil && *properties.Date1904

	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	if err := xml.Unmarshal(b.part("xl/_rels/workbook.xml.rels"), &links); err != nil {
		return nil, damaged(err)
	}
	targets := map[string]string{}
	for _, link := range links.All {
		target, isAbsolute := strings.CutPrefix(strings.ReplaceAll(link.Target, `\`, "/"), "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		targets[link.ID] = target
	}
	for _, sheet := range file.WorkBook.Sheets.Sheet {
		b.parts[sheet.Name] = targets[sheet.ID]
	}
	return b, nil
}

func (b *workbook) part(path string) []byte {
	stored, _ := b.Pkg.Load(path)
	content, _ := stored.([]byte)
	return content
}

// loadSharedTexts has excelize read them, which it does with the first row of any sheet.
func (b *workbook) loadSharedTexts(sheet string) error {
	rows, err := b.Rows(sheet)
	if err == nil {
		defer rows.Close()
		_, err = rows.Columns()
	}
	if err != nil {
		return damaged(err)
	}
	for _, text := range b.SharedStrings.SI {
		b.shared = append(b.shared, text.String())
	}
	return nil
}

// A cell is one as the sheet's XML has it.
type cell struct {
	row, column int // from 1
	kind        string
	style       int
	stored      string
	hasStored   bool
	hasFormula  bool
}

// A sheetScanner finds the cells and the merged ranges of a sheet.
type sheetScanner struct {
	*xml.Decoder
	cell
	merged []string // such as A2:A4
}

func (b *workbook) scan(name string) *sheetScanner {
	decoder := xml.NewDecoder(bytes.NewReader(b.part(b.parts[name])))
	decoder.CharsetReader = b.CharsetReader
	return &sheetScanner{Decoder: decoder}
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

// readCell reads up to the end of a cell. Its value is in a v, or in the t of each run of an inline text.
func (s *sheetScanner) readCell(start xml.StartElement) (err error) {
	s.cell = cell{row: s.row, column: s.column + 1, kind: attribute(start, "t")}
	s.style, _ = strconv.Atoi(attribute(start, "s")) // Without one it has the first.
	if name := attribute(start, "r"); name != "" {
		s.column, s.row, err = excelize.CellNameToCoordinates(name)
	}
	var stored strings.Builder
	for inValue := false; err == nil; {
		var token xml.Token
		token, err = s.Token()
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			inValue = name == "v" || name == "t"
			s.hasStored, s.hasFormula = s.hasStored || inValue, s.hasFormula || name == "f"
			if name == "rPh" { // It says how to pronounce Japanese.
				err = s.Skip()
			}
		case xml.CharData:
			if inValue {
				stored.Write(token)
			}
		case xml.EndElement:
			inValue = false
			if token.Name.Local == "c" {
				s.stored = stored.String()
				return nil
			}
		}
	}
	return err
}

func (b *workbook) holdsData(ctx context.Context, name string) (bool, error) {
	err := b.scan(name).next(ctx)
	if err != nil && !errors.Is(err, io.EOF) {
		return false, damaged(err)
	}
	return err == nil, nil
}

// A sheet is the values of its cells, by row and column from 0.
type sheet struct {
	rows        [][]string
	left, right int // the first column that has a value, and the one after the last
	textBytes   int64
}

func (b *workbook) readSheet(ctx context.Context, name string) (*sheet, error) {
	if b.part(b.parts[name]) == nil {
		return nil, damaged(fmt.Errorf("the sheet %s is missing", rowerr.Quoted(name)))
	}
	if err := b.loadSharedTexts(name); err != nil {
		return nil, err
	}
	s, scanner := &sheet{left: excelize.MaxColumns}, b.scan(name)
	for {
		if err := scanner.next(ctx); errors.Is(err, io.EOF) {
			return s, s.fillMerged(scanner.merged)
		} else if err != nil {
			return nil, damaged(err)
		}
		text, err := b.valueOf(scanner.cell)
		if err == nil {
			err = s.set(scanner.row-1, scanner.column-1, text)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (s *sheet) set(row, column int, text string) error {
	if row < 0 || row >= excelize.TotalRows || column >= excelize.MaxColumns {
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
		column, top, _ := excelize.CellNameToCoordinates(first)
		_, bottom, _ := excelize.CellNameToCoordinates(last)
		if top < 1 || top > len(s.rows) || column > len(s.rows[top-1]) || s.rows[top-1][column-1] == "" {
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
