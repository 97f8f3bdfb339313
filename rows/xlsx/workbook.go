package xlsx

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// A workbook is a zip archive of XML parts. The standard library reads both, and only four kinds of part
// matter here. excelize, which writes the tests' workbooks, is not linked: its tables take about 4 ms to
// set up in every run of a program, and its stream of rows does not tell a date from a number.
type workbook struct {
	parts  map[string]*zip.File // by their names in lower case
	sheets []tab
	// sharedPart has the texts that cells refer to by index, which are read with the sheet.
	sharedPart string
	shared     []string
	looks      []look // by style

	from1904     bool
	decimalComma bool
	hasFractions bool // some number has been spelled with one
}

// A tab is a sheet as the workbook lists it.
type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
	part  string
}

const mainPart = "xl/workbook.xml"

// openWorkbook refuses, by the archive's table of contents alone, what is too large or is no workbook.
func openWorkbook(file *io.SectionReader) (*workbook, error) {
	start := make([]byte, 4)
	_, _ = file.ReadAt(start, 0) // A shorter file starts like none of these.
	switch string(start) {
	case "PK\x03\x04":
	case "\xd0\xcf\x11\xe0":
		return nil, rowerr.New(rowerr.Workbook,
			"it has a password, or is in Excel's old format (.xls); save it as .xlsx or CSV, with no password")
	default:
		return nil, rowerr.New(rowerr.Workbook, "it is not a workbook; if it is text, say how to read it, as in %v",
			rowerr.FormatOption.With("csv"))
	}
	archive, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // Nothing is unpacked to a path.
		return nil, damaged(err)
	}
	var size uint64 // No part is read past the size that it states.
	b := &workbook{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		b.parts[partName(part.Name)], size = part, size+min(part.UncompressedSize64, maxUnpackedBytes+1)
	}
	if b.parts[mainPart] == nil {
		return nil, rowerr.New(rowerr.Format, "it is a zip archive, or a spreadsheet other than .xlsx (.ods, .xlsb); "+
			"unzip it, or save the sheet as .xlsx or CSV")
	}
	if size > maxUnpackedBytes {
		return nil, errTooLarge
	}
	return b, b.readContents()
}

func partName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

func damaged(cause error) error {
	return rowerr.New(rowerr.Workbook, "the workbook is damaged or cut short (%s)", words.Printable(cause.Error()))
}

// read hands a part's XML to a function. The end of the part is no error.
func (b *workbook) read(name string, use func(*xml.Decoder) error) error {
	part := b.parts[name]
	if part == nil {
		return damaged(&fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist})
	}
	content, err := part.Open()
	if err == nil {
		defer content.Close()
		err = use(xml.NewDecoder(content))
	}
	if _, isWorded := errors.AsType[*rowerr.Error](err); isWorded {
		return err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return damaged(err)
	}
	return nil
}

func (b *workbook) decode(name string, into any) error {
	return b.read(name, func(decoder *xml.Decoder) error { return decoder.Decode(into) })
}

// readContents finds the sheets and the other parts, which the main part names by links.
func (b *workbook) readContents() error {
	var main struct {
		Sheets     []tab `xml:"sheets>sheet"`
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	err := cmp.Or(b.decode(mainPart, &main), b.decode("xl/_rels/workbook.xml.rels", &links))
	targets := map[string]string{}
	for _, link := range links.All {
		if targets[link.ID] = partName(link.Target); !strings.HasPrefix(link.Target, "/") {
			targets[link.ID] = path.Join("xl", targets[link.ID])
		}
		switch path.Base(link.Type) {
		case "sharedStrings":
			b.sharedPart = targets[link.ID]
		case "styles":
			err = cmp.Or(err, b.readStyles(targets[link.ID]))
		}
	}
	b.sheets, b.from1904 = main.Sheets, main.Properties.From1904
	for i, sheet := range b.sheets {
		b.sheets[i].part = targets[sheet.Link]
	}
	return err
}

func (b *workbook) readStyles(part string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom  []numberFormat `xml:"numFmts>numFmt"`
		OfCells []numberFormat `xml:"cellXfs>xf"`
	}
	err := b.decode(part, &styles)
	custom := map[int]look{}
	for _, format := range styles.Custom {
		custom[format.ID] = customLook(format.Code)
	}
	for _, style := range styles.OfCells {
		shown, isCustom := custom[style.ID]
		if !isCustom {
			shown = builtInLook(style.ID)
		}
		b.looks = append(b.looks, shown)
	}
	return err
}

func (b *workbook) readSharedTexts() error {
	if b.parts[b.sharedPart] == nil { // A cell that refers to one will tell.
		return nil
	}
	return b.read(b.sharedPart, func(decoder *xml.Decoder) error {
		for {
			token, err := decoder.Token()
			if element, _ := token.(xml.StartElement); element.Name.Local == "si" {
				var item content
				item, err = readContent(decoder, "si")
				b.shared = append(b.shared, unescaped(item.stored))
			}
			if err != nil {
				return err
			}
		}
	})
}

// chooseSheet returns the sheet that is wanted, or else the only one that holds data, if any does.
// Hidden sheets, which mostly hold the lists of drop-down menus, count only if no other has data.
func (b *workbook) chooseSheet(ctx context.Context, wanted string) (*tab, error) {
	if wanted != "" {
		// Excel does not let two names differ by case alone.
		i := slices.IndexFunc(b.sheets, func(sheet tab) bool { return strings.EqualFold(sheet.Name, wanted) })
		if i < 0 {
			return nil, rowerr.New(rowerr.Sheet, "%v: there is no sheet %s; there are %s",
				rowerr.SheetOption, rowerr.Quoted(wanted), listed(b.sheets))
		}
		return &b.sheets[i], nil
	}
	var shown, hidden []tab
	for _, sheet := range b.sheets {
		switch hasData, err := b.holdsData(ctx, sheet); {
		case err != nil:
			return nil, err
		case !hasData:
		case sheet.State == "hidden", sheet.State == "veryHidden":
			hidden = append(hidden, sheet)
		default:
			shown = append(shown, sheet)
		}
	}
	if shown == nil {
		shown = hidden
	}
	switch len(shown) {
	case 0:
		return nil, nil
	case 1:
		return &shown[0], nil
	}
	return nil, rowerr.New(rowerr.Sheet, "the sheets %s hold data; name one with %v", listed(shown), rowerr.SheetOption)
}

func listed(sheets []tab) string {
	quoted := make([]string, len(sheets))
	for i, sheet := range sheets {
		quoted[i] = rowerr.Quoted(sheet.Name)
	}
	return strings.Join(quoted, ", ")
}
