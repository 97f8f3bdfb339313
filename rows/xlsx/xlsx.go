// Package xlsx lets package rows read Excel workbooks. Import it for that effect alone:
//
//	import _ "github.com/rowsift/rowsift/rows/xlsx"
//
// One sheet is read, which Input.Sheet names if several hold data. Its values are read
// as the cells of a CSV file are, so titles, empty rows and totals are treated alike.
package xlsx

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/csvformat"
	"github.com/rowsift/rowsift/lang"
)

// maxUnpackedBytes holds a full sheet of a million rows and twenty columns. A sheet is held in
// memory, so neither the parts of a workbook nor the table that a sheet spans may be larger.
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
	if sheet.hasFractions { // A text such as 2,5 must not make the number 1.234 read as 1234.
		options.Notation.Decimal = cmp.Or(options.Notation.Decimal, lang.DecimalPoint)
	}
	r.Options, r.Layout.Converted = &options, true
	if head, err := r.Open(ctx, bufio.NewReader(sheet.asCSV()), false); len(head) == 0 {
		return err
	}
	return csvformat.Format{}.Read(r)
}

func readSheet(ctx context.Context, file *io.SectionReader, options *rowformat.Options) (*sheet, error) {
	book, err := openWorkbook(file)
	if err != nil {
		return nil, err
	}
	book.decimalComma = options.Notation.Decimal == lang.DecimalComma
	chosen, err := book.chooseSheet(ctx, options.Sheet)
	if chosen == nil {
		return new(sheet), err
	}
	return book.readSheet(ctx, *chosen)
}
