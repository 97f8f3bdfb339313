// Package xlsx lets package rows read Excel workbooks. Import it for that effect alone:
//
//	import _ "github.com/rowsift/rowsift/rows/xlsx"
//
// One sheet is read, which Input.Sheet names if several hold data. Its values are read
// as the cells of a CSV file are, so titles, empty rows and totals are treated alike.
package xlsx

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/csvformat"
	"github.com/rowsift/rowsift/lang"
)

// maxUnpackedBytes holds a full sheet of a million rows and twenty columns. A workbook is held in
// memory, so neither its parts nor the table that a sheet spans may be larger.
const maxUnpackedBytes = 1 << 30

var errTooLarge = rowerr.New(rowerr.Workbook, "it unpacks to more than 1 GiB; save the sheet as CSV")

func init() { rowformat.Linked["xlsx"] = format{} }

type format struct{}

// ReadFile hands a sheet to the reader of CSV.
func (format) ReadFile(ctx context.Context, r *rowformat.Reader, file *io.SectionReader) error {
	sheet, err := readSheet(ctx, file, r.Options)
	if err != nil {
		return rowerr.OnFile("read", r.Layout.Name, err)
	}
	// How this CSV is written is known, whatever the options say of other sources.
	options := *r.Options
	options.Format, options.Encoding, options.Delimiter, options.Quoting = "xlsx", "", ',', csvscan.DoubledQuotes
	options.Notation.Decimal = cmp.Or(options.Notation.Decimal, lang.DecimalPoint)
	r.Options, r.Layout.Converted = &options, true
	if head, err := r.Open(ctx, bufio.NewReader(sheet.asCSV()), false); len(head) == 0 {
		return err
	}
	return csvformat.Format{}.Read(r)
}

func readSheet(ctx context.Context, file *io.SectionReader, options *rowformat.Options) (*sheet, error) {
	if err := checkArchive(file); err != nil {
		return nil, err
	}
	limits := excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes}
	opened, err := excelize.OpenReader(file, limits)
	if err != nil {
		return nil, damaged(err)
	}
	defer opened.Close()
	book, err := newWorkbook(opened, options.Notation.Decimal == lang.DecimalComma)
	if err != nil {
		return nil, err
	}
	name, err := book.chooseSheet(ctx, options.Sheet)
	if err != nil || name == "" {
		return new(sheet), err
	}
	return book.readSheet(ctx, name)
}

// checkArchive refuses, by the archive's table of contents alone, what is too large or is no workbook.
func checkArchive(file *io.SectionReader) error {
	start := make([]byte, 4)
	_, _ = file.ReadAt(start, 0) // A shorter file starts like none of these.
	switch string(start) {
	case "PK\x03\x04":
	case "\xd0\xcf\x11\xe0":
		return rowerr.New(rowerr.Workbook,
			"it has a password, or is in Excel's old format (.xls); save it as .xlsx or CSV, with no password")
	default:
		return rowerr.New(rowerr.Workbook, "it is not a workbook; if it is text, say how to read it, as in %v",
			rowerr.FormatOption.With("csv"))
	}
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return damaged(err)
	}
	var size uint64
	isWorkbook := false
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, maxUnpackedBytes+1)
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		isWorkbook = isWorkbook || strings.HasPrefix(name, "xl/workbook") && strings.HasSuffix(name, ".xml")
	}
	if !isWorkbook {
		return rowerr.New(rowerr.Format, "it is a zip archive, or a spreadsheet other than .xlsx (.ods, .xlsb); "+
			"unzip it, or save the sheet as .xlsx or CSV")
	}
	if size > maxUnpackedBytes {
		return errTooLarge
	}
	return nil
}

func damaged(cause error) error {
	return rowerr.New(rowerr.Workbook, "the workbook is damaged or cut short (%s)", words.Printable(cause.Error()))
}

// chooseSheet returns the sheet that is wanted, or else the only one that holds data, or "" if none does.
// Hidden sheets, which mostly hold the lists of drop-down menus, count only if no other has data.
func (b *workbook) chooseSheet(ctx context.Context, wanted string) (string, error) {
	names := b.GetSheetList()
	if wanted != "" {
		// Excel does not let two names differ by case alone.
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) }); i >= 0 {
			return names[i], nil
		}
		return "", rowerr.New(rowerr.Sheet, "%v: there is no sheet %s; there are %s",
			rowerr.SheetOption, rowerr.Quoted(wanted), listed(names))
	}
	var shown, hidden []string
	for _, name := range names {
		hasData, err := b.holdsData(ctx, name)
		if err != nil {
			return "", err
		}
		if isVisible, _ := b.GetSheetVisible(name); hasData && isVisible {
			shown = append(shown, name)
		} else if hasData {
			hidden = append(hidden, name)
		}
	}
	if shown == nil {
		shown = hidden
	}
	if len(shown) > 1 {
		return "", rowerr.New(rowerr.Sheet, "the sheets %s hold data; name one with %v", listed(shown), rowerr.SheetOption)
	}
	return cmp.Or(shown...), nil
}

func listed(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = rowerr.Quoted(name)
	}
	return strings.Join(quoted, ", ")
}
