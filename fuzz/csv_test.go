package fuzz_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/rows"
)

// A csvForm is how a file is written and asked to be read.
type csvForm struct {
	delimiter byte
	width     int
	quote     rows.Quoting
	ragged    bool
	footer    int
}

var textFormula = regexp.MustCompile(`^="([^"]*)"$`)

// plainCSVRow reads one row a character at a time, by the rules of docs/files.md.
func (form csvForm) plainCSVRow(text string) (cells []string, rest string, sound bool) {
	delimiter := string(form.delimiter)
	padding := strings.ReplaceAll(" \t", delimiter, "")
	isEscape := func(text string) bool {
		return form.quote == rows.QuoteBackslash && len(text) > 1 && text[0] == '\\' &&
			strings.Contains("\"\\\r\n"+delimiter, text[1:2])
	}
	upTo := func(stops string) (taken string) {
		for text != "" && !strings.Contains(stops, text[:1]) {
			if isEscape(text) {
				text = text[1:]
				if strings.HasPrefix(text, "\r\n") {
					taken, text = taken+"\r", text[1:]
				}
			}
			taken, text = taken+text[:1], text[1:]
		}
		return taken
	}
	for sound = true; ; text = text[1:] {
		text = strings.TrimLeft(text, padding)
		start := text
		if !strings.HasPrefix(text, `"`) || form.quote == rows.QuoteNone {
			cells = append(cells, strings.Trim(upTo("\r\n"+delimiter), padding))
		} else {
			text = text[1:]
			cell := upTo(`"`)
			for strings.HasPrefix(text, `""`) {
				text = text[2:]
				cell += `"` + upTo(`"`)
			}
			if text == "" {
				end := strings.IndexAny(start+"\n", "\r\n")
				return append(cells, start[:end]), start[end:], false
			}
			inside := start[:len(start)-len(text)]
			text = text[1:]
			if strings.Trim(upTo("\r\n"+delimiter), padding) != "" {
				sound = sound && delimiter == "\t" &&
					!strings.ContainsAny(inside, "\t\r\n") && !strings.HasSuffix(inside, `\`)
				cell = strings.Trim(start[:len(start)-len(text)], padding)
			}
			cells = append(cells, cell)
		}
		if form.quote != rows.QuoteNone {
			cells[len(cells)-1] = textFormula.ReplaceAllString(cells[len(cells)-1], "$1")
		}
		if !strings.HasPrefix(text, delimiter) {
			return cells, text, sound
		}
	}
}

// joinsRows reports whether the lines of a row could each be a row, when no quoting has been named.
func (form csvForm) joinsRows(text string) bool {
	lines := strings.FieldsFunc(text, func(c rune) bool { return c == '\r' || c == '\n' })
	numeric := make([]int, form.width)
	for _, line := range lines {
		cells := strings.Split(line, string(form.delimiter))
		if len(cells) != form.width {
			return false
		}
		for i, cell := range cells {
			if numeral.MatchString(cell) {
				numeric[i]++
			}
		}
	}
	return form.quote == "" && form.width > 1 && len(lines) > 1 &&
		(form.delimiter == '\t' || slices.Contains(numeric, len(lines)))
}

var numeral = regexp.MustCompile(`^[0-9.,:/-]+$`)

// plainCSV reads the rows under a header of the form's width on line 1.
func (form csvForm) plainCSV(body string) (seen []seenRow) {
	for rest := body; rest != ""; {
		line := 2 + lineEnds(body[:len(body)-len(rest)])
		cells, after, sound := form.plainCSVRow(rest)
		text := rest[:len(rest)-len(after)]
		rest = strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
		switch {
		case strings.Join(cells, "") == "" && strings.Trim(text, " ") != `""`+form.repeated(""):
		case form.isHeader(cells):
		case !sound || len(cells) != form.width && !form.ragged || !utf8.ValidString(text) || form.joinsRows(text):
			seen = append(seen, seenRow{Text: strings.TrimRight(text, "\r\n"), Bad: true})
		default:
			cells = append(cells, make([]string, form.width)...)[:form.width]
			seen = append(seen, seenRow{Line: line, Text: text, Cells: fmt.Sprintf("%q", cells)})
		}
	}
	return seen[:max(0, len(seen)-form.footer)]
}

// isHeader reports whether a row is the header again, however it is spelled.
func (form csvForm) isHeader(cells []string) bool {
	names := slices.Clone(cells)
	for i, cell := range cells {
		if rest, marked := strings.CutPrefix(cell, "\ufeff"); marked {
			cell = strings.Trim(rest, `"`)
		}
		names[i] = strings.ToLower(strings.Trim(cell, " \t"))
	}
	return form.width > 1 && len(names) >= form.width &&
		slices.Equal(names[:form.width], slices.Repeat([]string{"h"}, form.width)) &&
		strings.Join(names[form.width:], "") == ""
}

func (form csvForm) repeated(cell string) string {
	return strings.Repeat(cell+string(form.delimiter), form.width-1) + cell
}

// read reads body under a header and first rows that leave nothing to guess.
func (form csvForm) read(t *testing.T, body string, blockBytes int, stream bool) []seenRow {
	head := form.repeated("h") + "\n" + form.repeated("v") + "\n"
	in := rows.Input{
		Format: rows.CSV, Delimiter: form.delimiter, Skip: new(0), BlockBytes: blockBytes,
		Quote: form.quote, Ragged: form.ragged, Footer: &form.footer,
	}
	seen, err := readRows(in, head+body, stream)
	if err != nil {
		t.Fatalf("%q: %v", body, err)
	}
	for i := range seen {
		seen[i].Line = max(0, seen[i].Line-1)
	}
	return seen[min(1, len(seen)):]
}

func randomCSV(random *rand.Rand, width int) string {
	pieces := []string{
		"a", "bc", "1.5", "", "é", `"q"`, `"x,y"`, `"say ""hi"""`, "\"two\nlines\"",
		"\"\r\n\"", `""`, `"=""07"""`, " pad ", strings.Repeat("long", 30),
	}
	if random.IntN(2) == 0 {
		pieces = append(pieces, `5" pipe`, ` "late" `, `"junk"x`, `"`, ",", "\t", "\n", "\xff",
			`\`, `"a \"b\\"`, `c\,d`, `"e`, `f"`, `="08"`, `=""`, "h", `"H"`)
	}
	var text strings.Builder
	for range random.IntN(1 << random.IntN(10)) {
		for column := range width {
			if column > 0 {
				text.WriteByte(',')
			}
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		text.WriteString([]string{"\n", "\n", "\r\n", "\r"}[random.IntN(4)])
	}
	return text.String()
}

// FuzzCSVReader holds the indexed scanner and the cutting into blocks equal to a plain
// reader, under every way of quoting, with and without ragged rows and a footer.
func FuzzCSVReader(f *testing.F) {
	random := rand.New(rand.NewPCG(4, 180))
	for i := range 300 {
		text, tabs := randomCSV(random, 1+i%4), i%5 == 0
		if tabs {
			text = strings.ReplaceAll(text, ",", "\t")
		}
		f.Add(text, uint8(i%4), uint8(random.IntN(256)), uint16(random.IntN(1<<random.IntN(16))), tabs, i%3 == 0)
	}
	f.Fuzz(func(t *testing.T, body string, columns, flags uint8, blockBytes uint16, tabs, stream bool) {
		form := csvForm{
			delimiter: ',', width: 1 + int(columns%4), ragged: flags&4 != 0, footer: max(0, int(flags>>3%8)-4),
		}
		form.quote = []rows.Quoting{"", rows.QuoteDouble, rows.QuoteBackslash, rows.QuoteNone}[flags%4]
		if tabs {
			form.delimiter = '\t'
		}
		sameRows(t, form.read(t, body, 1+int(blockBytes), stream), form.plainCSV(body))
	})
}

// FuzzCSVStandard reads what encoding/csv writes, and writes what it reads.
func FuzzCSVStandard(f *testing.F) {
	f.Add("a|b|c,d|say \"hi\"|two\nlines||é| x|=1", uint8(2), uint8(3))
	f.Add(strings.Repeat("\"|\n|,|plain|", 200), uint8(0), uint8(200))
	f.Fuzz(func(t *testing.T, cells string, columns, blockBytes uint8) {
		width := 2 + int(columns%3)
		var (
			records [][]string
			theirs  strings.Builder
			ours    []byte
			writer  = rowwriter.New(nil, rowwriter.Options{RawCells: true})
		)
		// encoding/csv drops a CR before a LF, and does not quote spaces at a cell's end.
		cleaned := strings.ToValidUTF8(strings.ReplaceAll(cells, "\r", ""), "?")
		for record := range slices.Chunk(strings.Split(cleaned, "|"), width) {
			row := make([]rowwriter.Cell, len(record))
			for i := range record {
				record[i] = textFormula.ReplaceAllString(strings.TrimRight(record[i], " \t"), "formula")
				row[i].Text = record[i]
			}
			// The record is neither blank nor the header.
			if len(record) == width && strings.Trim(strings.Join(record, ""), "hH\ufeff \t\"") != "" {
				records, ours = append(records, record), writer.Append(ours, row)
			}
		}
		if err := csv.NewWriter(&theirs).WriteAll(records); err != nil {
			t.Fatal(err)
		}
		quotedForm := csvForm{delimiter: ',', width: width, quote: rows.QuoteDouble}
		got := quotedForm.read(t, theirs.String(), 1+int(blockBytes), false)
		hasCells := func(row seenRow, want []string) bool { return row.Cells == fmt.Sprintf("%q", want) }
		if !slices.EqualFunc(got, records, hasCells) {
			t.Fatalf("read %q as %v", theirs.String(), got)
		}
		back, err := csv.NewReader(strings.NewReader(string(ours))).ReadAll()
		if err != nil || !slices.EqualFunc(back, records, slices.Equal) {
			t.Fatalf("wrote %q as %q (%v)", records, ours, err)
		}
	})
}
