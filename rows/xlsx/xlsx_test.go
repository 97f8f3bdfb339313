package xlsx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
	_ "github.com/rowsift/rowsift/rows/xlsx"
)

// A book is a workbook in the making. Its first sheet is Sheet1.
type book struct {
	*excelize.File
	t *testing.T
}

func (b book) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// newBook puts rows in the first sheet, from its second column on.
func newBook(t *testing.T, table ...[]any) book {
	b := book{excelize.NewFile(), t}
	for i, row := range table {
		cell, _ := excelize.CoordinatesToCellName(2, i+1)
		b.must(b.SetSheetRow("Sheet1", cell, &row))
	}
	return b
}

func (b book) bytes() []byte {
	buffer, err := b.WriteToBuffer()
	b.must(err)
	return buffer.Bytes()
}

// withSheet returns the workbook with other XML for its first sheet.
func (b book) withSheet(xml string) []byte {
	original := b.bytes()
	in, err := zip.NewReader(bytes.NewReader(original), int64(len(original)))
	b.must(err)
	var changed bytes.Buffer
	out := zip.NewWriter(&changed)
	for _, part := range in.File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			b.must(out.Copy(part))
		}
	}
	sheet, err := out.Create("xl/worksheets/sheet1.xml")
	b.must(err)
	_, err = io.WriteString(sheet, xml)
	b.must(err)
	b.must(out.Close())
	return changed.Bytes()
}

// expect filters a workbook, from a pipe and from a file. A want that starts with ! is part of an error.
func expect(t *testing.T, workbook []byte, in rows.Input, condition, want string) {
	t.Helper()
	for _, source := range []io.Reader{bytes.NewReader(workbook), bytes.NewBuffer(workbook)} {
		var out strings.Builder
		in.Sources = []rows.Source{{Name: "book", Reader: source}}
		_, err := rows.Filter(t.Context(), in, rowsift.MustCompile(condition), rows.FilterOptions{Kept: &out})
		if message, fails := strings.CutPrefix(want, "!"); fails {
			if err == nil || !strings.Contains(err.Error(), message) {
				t.Errorf("%s: got the error %v, want %q", condition, err, message)
			}
		} else if err != nil || out.String() != want {
			t.Errorf("%s: got %q (%v), want %q", condition, out.String(), err, want)
		}
	}
}

func TestACellIsItsValue(t *testing.T) {
	for _, c := range []struct {
		value  any
		format string
		want   string
	}{
		{45322, "dd/mm/yy", "2024-01-31"},
		{45322.75, "mmm", "2024-01-31 18:00:00"},
		{45322, "m/d/yy h:mm AM/PM", "2024-01-31 00:00:00"},
		{1, "yyyy", "1900-01-01"},
		{0.395833333333333, "h:mm", "09:30:00"},
		{1.5, "[h]:mm", "36:00:00"},
		{time.Date(2024, 1, 31, 9, 30, 1, 0, time.UTC), "", "2024-01-31 09:30:01"},
		{1234.567, `#,##0 "days";[Red]-0`, "1234.567"},
		{0.155, "0%", "0.155"},
		{1200, "0.00E+00", "1200"},
		{-5.5, `[$€-407]#,##0.00_);\(0.00\ \h\)`, "-5.5"},
		{int64(9007199254740993), "", "9007199254740993"},
		{"007", "dd/mm/yy", "007"},
		{true, "", "true"},
		{"a, \"b\"\nc", "", "\"a, \"\"b\"\"\nc\""},
		{"a_x000D_b_x_x005F_x0041_", "", "\"a\rb_x_x0041_\""},
		{"=1+1", "", "'=1+1"},
	} {
		b := newBook(t, []any{"id", "x"}, []any{1, c.value})
		if c.format != "" {
			style, err := b.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
			b.must(err)
			b.must(b.SetCellStyle("Sheet1", "C2", "C2", style))
		}
		expect(t, b.bytes(), rows.Input{}, "id = 1", "id,x\n1,"+c.want+"\n")
	}
}

func TestDatesFrom1904(t *testing.T) {
	b, yes := newBook(t, []any{"day"}, []any{43860}), true
	b.must(b.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &yes}))
	style, err := b.NewStyle(&excelize.Style{NumFmt: 14})
	b.must(err)
	b.must(b.SetCellStyle("Sheet1", "B2", "B2", style))
	expect(t, b.bytes(), rows.Input{}, "day = 2024-01-31", "day\n2024-01-31\n")
}

func TestTitlesTotalsAndMergedCells(t *testing.T) {
	b := newBook(t, []any{"Sales for January"}, nil, []any{"region", "amount"},
		[]any{"North", 1.234}, []any{nil, 5}, nil, []any{"South", 7}, []any{"Total", 13.234})
	b.must(b.MergeCell("Sheet1", "B1", "C1"))
	b.must(b.MergeCell("Sheet1", "B4", "B5"))
	expect(t, b.bytes(), rows.Input{}, "region = 'North'", "region,amount\nNorth,1.234\nNorth,5\n")
	expect(t, b.bytes(), rows.Input{}, "amount > 6", "!book:8: the row is labelled 'Total'")
	expect(t, b.bytes(), rows.Input{Footer: new(1)}, "amount > 6", "region,amount\nSouth,7\n")
}

func TestNumbersAmongTextsWithDecimalCommas(t *testing.T) {
	texts := newBook(t, []any{"x"}, []any{"2,5"}, []any{1}).bytes()
	expect(t, texts, rows.Input{}, "x > 2", "x\n\"2,5\"\n")
	mixed := newBook(t, []any{"x"}, []any{"2,5"}, []any{1.234}).bytes()
	expect(t, mixed, rows.Input{}, "x > 2", "!2,5")
	expect(t, mixed, rows.Input{Notation: lang.Notation{Decimal: lang.DecimalComma}}, "x > 2", "x\n\"2,5\"\n")
}

func TestChoosingASheet(t *testing.T) {
	b := newBook(t, []any{"a"}, []any{1})
	for _, name := range []string{"Empty", "Lists", "Costs"} {
		_, err := b.NewSheet(name)
		b.must(err)
	}
	b.must(b.SetCellValue("Lists", "A1", "choice"))
	b.must(b.SetSheetVisible("Lists", false))
	expect(t, b.bytes(), rows.Input{}, "true", "a\n1\n")
	b.must(b.SetSheetCol("Costs", "A1", &[]any{"b", 2}))
	expect(t, b.bytes(), rows.Input{}, "true", "!the sheets 'Sheet1', 'Costs' hold data")
	expect(t, b.bytes(), rows.Input{Sheet: "costs"}, "true", "b\n2\n")
	expect(t, b.bytes(), rows.Input{Sheet: "Empty"}, "true", "")
	expect(t, b.bytes(), rows.Input{Sheet: "Cost"}, "true", "!there is no sheet 'Cost'; there are 'Sheet1', 'Empty'")
}

func TestSheetsAsOtherProgramsWriteThem(t *testing.T) {
	const start = `<worksheet><sheetData><row><c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r></is></c></row><row>`
	const end = `</row></sheetData></worksheet>`
	for cell, want := range map[string]string{
		`<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>` + end: "ab\n0.3\n",
		`<c><v>1.1000000000000001</v></c>` + end:                "ab\n1.1\n",
		`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>` + end:           "ab\n#DIV/0!\n",
		`<c t="str"><f>""</f><v></v></c>` + end:                 "ab\n",
		`<c r="A2"><f>1+1</f><v/></c>` + end:                    "!the formula in A2 has no stored result",
		`<c t="s"><v>99</v></c>` + end:                          "!damaged",
		`<c><v>1</v></c></row>`:                                 "!damaged",
		`<c r="XFD1048576"><v>1</v></c>` + end:                  "!more than 1 GiB",
	} {
		expect(t, newBook(t).withSheet(start+cell), rows.Input{}, "true", want)
	}
}

func TestWhatIsNoSoundWorkbook(t *testing.T) {
	archive := func(header zip.FileHeader) []byte {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		if _, err := w.CreateRaw(&header); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		return data.Bytes()
	}
	sound := newBook(t, []any{"a"}).bytes()
	expect(t, sound[:len(sound)/2], rows.Input{}, "true", "!damaged or cut short")
	expect(t, archive(zip.FileHeader{Name: "a.csv"}), rows.Input{}, "true", "!unzip it")
	expect(
		t,
		archive(zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 2 << 30}),
		rows.Input{},
		"true",
		"!1 GiB",
	)
	expect(t, []byte("\xd0\xcf\x11\xe0\xa1\xb1"), rows.Input{}, "true", "!has a password")
	expect(t, []byte("a,b\n"), rows.Input{Format: rows.XLSX}, "true", "!it is not a workbook")
}
