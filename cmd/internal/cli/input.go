package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
	_ "github.com/rowsift/rowsift/rows/parquet" // The command reads Parquet.
	_ "github.com/rowsift/rowsift/rows/xlsx"    // The command reads workbooks.
)

const stdinName = "stdin"

// inputFlags say how files are read. A command embeds them under the tag
// `group:"Reading:"`.
type inputFlags struct {
	Format     inputFormat  `placeholder:"FORMAT" xor:"format" about:"format"`
	Pattern    string       `placeholder:"REGEX" xor:"format" about:"pattern"`
	Sheet      string       `placeholder:"NAME" help:"The sheet to read, if several in a workbook hold data."`
	Rows       string       `placeholder:"PATH" help:"The rows are the array at this path in a JSON document."`
	Delimiter  delimiter    `placeholder:"CHAR" help:"What separates cells: one character, or 'tab'."`
	Quote      rows.Quoting `placeholder:"double|backslash|none" enum:",double,backslash,none" default:"" about:"quote"`
	Ragged     bool         `about:"ragged"`
	Skip       *int         `placeholder:"N" help:"Pass over N lines above the header, or above the JSON."`
	Footer     *int         `placeholder:"N" about:"footer"`
	HeaderRows int          `placeholder:"N" help:"The header has N rows, such as names and then units."`
	NoHeader   bool         `help:"There is no header; the columns are c1, c2, …"`
	Null       []string     `placeholder:"TEXT" sep:"none" about:"null"`
	Decimal    decimalMark  `placeholder:"MARK" help:"The decimal mark: 'point' (1,234.5) or 'comma' (1.234,5)."`
	DateOrder  dateOrder    `placeholder:"dmy|mdy|ymd" help:"How to read a date such as 01/02/2024 or 22.02.18."`
	FirstYear  firstYear    `placeholder:"YEAR" about:"first-year"`
	Encoding   string       `placeholder:"NAME" help:"The text's encoding, such as windows-1252, if it is not UTF-8."`
	MaxRowSize byteSize     `placeholder:"SIZE" help:"The longest row to accept (64MiB)."`
}

// input returns the named files to be read as the flags say. No name, or "-",
// is standard input.
func (f *inputFlags) input(con *console, names []string) (rows.Input, error) {
	switch {
	case f.Skip != nil && *f.Skip < 0:
		return rows.Input{}, errors.New("--skip cannot be negative")
	case f.Footer != nil && *f.Footer < 0:
		return rows.Input{}, errors.New("--footer cannot be negative")
	case f.HeaderRows < 0:
		return rows.Input{}, errors.New("--header-rows cannot be negative")
	case len(names) == 0 && isTerminal(con.stdin):
		return rows.Input{}, errors.New("name a file to read, or pipe rows in; - reads what you type")
	case len(names) == 0:
		names = []string{"-"}
	}
	in := rows.Files(names...)
	for i, name := range names {
		if name == "-" {
			in.Sources[i] = rows.Source{Name: stdinName, Reader: con.stdin}
		}
	}
	in.Format, in.RowsPath, in.Encoding, in.MaxRowBytes = rows.Format(f.Format), f.Rows, f.Encoding, int(f.MaxRowSize)
	in.Delimiter, in.Skip, in.NoHeader, in.Nulls = byte(f.Delimiter), f.Skip, f.NoHeader, f.Null
	in.Pattern, in.Sheet = f.Pattern, f.Sheet
	in.Quote, in.Ragged, in.Footer, in.HeaderRows = f.Quote, f.Ragged, f.Footer, f.HeaderRows
	in.Notation = lang.Notation{
		Decimal: lang.DecimalMark(f.Decimal), Dates: lang.DateOrder(f.DateOrder), FirstYear: uint16(f.FirstYear),
	}
	return in.ExpandFolders()
}

type formatName rows.Format

func (*formatName) choices() []string { return []string{"csv", "tsv", "jsonl", "json", "table"} }

func (f *formatName) UnmarshalText(text []byte) error {
	format, err := formatAmong(f.choices(), text)
	*f = formatName(format)
	return err
}

type inputFormat rows.Format

func (*inputFormat) choices() []string {
	return []string{"csv", "tsv", "jsonl", "json", "parquet", "xlsx", "logfmt", "combined", "prefixed", "fields"}
}

func (f *inputFormat) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), string(rows.Table)) {
		return errors.New("a table cannot be read; to write one, use --to table")
	}
	format, err := formatAmong(f.choices(), text)
	*f = inputFormat(format)
	return err
}

func formatAmong(names []string, text []byte) (rows.Format, error) {
	name := strings.ToLower(string(text))
	if name == "auto" {
		return rows.Auto, nil
	}
	if !slices.Contains(names, name) {
		return rows.Auto, fmt.Errorf("%q is not a format; there are %s", text, strings.Join(names, ", "))
	}
	return rows.Format(name), nil
}

type delimiter byte

func (*delimiter) choices() []string { return []string{"tab", "comma", "semicolon", "pipe", "space"} }

func (d *delimiter) UnmarshalText(text []byte) error {
	named := map[string]delimiter{"tab": '\t', `\t`: '\t', "comma": ',', "semicolon": ';', "pipe": '|', "space": ' '}
	if *d = named[strings.ToLower(string(text))]; *d != 0 {
		return nil
	}
	if len(text) != 1 || text[0] >= utf8.RuneSelf || strings.Contains("\"\r\n", string(text)) {
		return fmt.Errorf("%q is not 'tab' or one ASCII character other than a quote", text)
	}
	*d = delimiter(text[0])
	return nil
}

type decimalMark lang.DecimalMark

func (*decimalMark) choices() []string { return []string{"point", "comma"} }

func (m *decimalMark) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case ".", "point", "dot":
		*m = decimalMark(lang.DecimalPoint)
	case ",", "comma":
		*m = decimalMark(lang.DecimalComma)
	default:
		return fmt.Errorf("%q is not 'point' or 'comma'", text)
	}
	return nil
}

type dateOrder lang.DateOrder

func (o *dateOrder) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case "dmy":
		*o = dateOrder(lang.DayFirst)
	case "mdy":
		*o = dateOrder(lang.MonthFirst)
	case "ymd":
		*o = dateOrder(lang.YearFirst)
	default:
		return fmt.Errorf("%q is not dmy, mdy or ymd", text)
	}
	return nil
}

type firstYear uint16

func (y *firstYear) UnmarshalText(text []byte) error {
	year, err := strconv.Atoi(string(text))
	if err != nil || year < 1000 || year > 9900 {
		return fmt.Errorf("%q is not a year of four digits, such as 1930", text)
	}
	*y = firstYear(year)
	return nil
}

type byteSize int

func (s *byteSize) UnmarshalText(text []byte) error {
	digits := strings.TrimRight(strings.ToUpper(string(text)), "KMGIB ")
	unit := strings.TrimSpace(strings.ToUpper(string(text))[len(digits):])
	prefix := strings.TrimSuffix(strings.TrimSuffix(unit, "B"), "I")
	shift, known := map[string]int{"": 0, "K": 10, "M": 20, "G": 30}[prefix]
	n, err := strconv.Atoi(digits)
	if err != nil || !known || n <= 0 || n > math.MaxInt/4>>shift {
		return fmt.Errorf("%q is not a size such as 500KiB or 128MiB", text)
	}
	*s = byteSize(n << shift)
	return nil
}
