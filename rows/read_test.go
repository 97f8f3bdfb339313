package rows_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/rows"
)

// dump reads text and returns its rows as JSON Lines.
func dump(in rows.Input, source rows.Source, expects ...string) (string, error) {
	var got strings.Builder
	writer := rowwriter.New(&got, rowwriter.Options{Format: "jsonl"})
	work := func(row *rows.Row, out *rows.Output) error {
		if row.Layout.Format.IsJSON() {
			out.Kept = row.AppendTo(out.Kept)
			return nil
		}
		cells := make([]rowwriter.Cell, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i].Text = cell
		}
		out.Kept = writer.Append(out.Kept, cells)
		return nil
	}
	in.Sources = []rows.Source{source}
	_, err := rows.Run(
		context.Background(),
		in,
		rows.Job{Kept: writer, Expects: expects, Start: func(layout *rows.Layout) (rows.Plan, error) {
			return rows.Plan{AllCells: true, NewWork: func() rows.Work { return work }}, writer.Start(layout.Columns)
		}},
	)
	return got.String(), err
}

func file(text string) rows.Source { return rows.Source{Name: "in", Reader: strings.NewReader(text)} }

func trickle(text string) rows.Source {
	return rows.Source{Name: "in", Reader: iotest.OneByteReader(strings.NewReader(text))}
}

func utf16(text string, order unicode.Endianness, bom unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func packed(text string, pack func(io.Writer) io.WriteCloser) string {
	var out bytes.Buffer
	w := pack(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func gzipped(text string) string {
	return packed(text, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

func zstded(text string) string {
	return packed(text, func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z })
}

const (
	clean = "name,city,age\nAnn,Köln,31\nBo,Oslo,4\n"
	want  = `{"name":"Ann","city":"Köln","age":"31"}` + "\n" + `{"name":"Bo","city":"Oslo","age":"4"}` + "\n"
)

func TestFormsGiveTheCleanResult(t *testing.T) {
	with := func(old, replacement string) string { return strings.ReplaceAll(clean, old, replacement) }
	array := "[" + strings.Replace(want, "\n", ",\n", 1) + "]"
	for name, text := range map[string]string{
		"clean":                  clean,
		"BOM":                    "\ufeff" + clean,
		"UTF-16LE":               utf16(clean, unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":               utf16(clean, unicode.BigEndian, unicode.UseBOM),
		"gzip":                   gzipped(clean),
		"two gzip members":       gzipped(clean[:20]) + gzipped(clean[20:]),
		"gzip padded with zeros": gzipped(clean[:20]) + "\x00\x00" + gzipped(clean[20:]) + strings.Repeat("\x00", 5000),
		"zstd with a BOM":        zstded("\ufeff" + clean),
		"CRLF":                   with("\n", "\r\n"),
		"CR":                     with("\n", "\r"),
		"mixed line ends":        "name,city,age\r\nAnn,Köln,31\rBo,Oslo,4\n",
		"no last line end":       strings.TrimSpace(clean),
		"blank rows":             "\n" + with("\n", "\n\n"),
		"many blank rows first":  strings.Repeat(",,\n", 250) + clean,
		"spaces-only rows":       with("\n", "\n \t \n"),
		"separators-only rows":   ",,\n" + with("\n", "\n,,\n\"\", ,\n"),
		"semicolons":             with(",", ";"),
		"tabs":                   with(",", "\t"),
		"pipes":                  with(",", "|"),
		"sep line":               "sep=:\r\n" + with(",", ":"),
		"all quoted":             `"name","city","age"` + "\n" + `"Ann","Köln","31"` + "\n" + `"Bo","Oslo","4"`,
		"spaces":                 " " + strings.ReplaceAll(with(",", " ,  "), "\n", " \n"),
		"space before a quote":   with(",Oslo", `, "Oslo" `),
		"trailing separator":     with("\n", ",\n"),
		"trailing, header only":  strings.Replace(clean, "\n", ",\n", 1),
		"trailing, rows only":    "name,city,age\nAnn,Köln,31,\nBo,Oslo,4,\n",
		"empty columns":          with("\n", ",,,\n"),
		"title":                  "Members\n" + clean,
		"title with a comma":     "Members, spring term\n" + clean,
		"title with a quote":     "\"Members\" of 5\" pipes\n\n" + clean,
		"padded title":           "Members,,\n,,\n" + clean,
		"title and semicolons":   "Members, all\n\n" + with(",", ";"),
		"export details":         "Club,Chess\nExported,2024-01-31\nBy,Ann\nRows,2\n\n" + clean,
		"padded details":         "Members,,\nExported:,2024-01-31,\n" + clean,
		"comments":               "# made by hand\n# name, then the rest\n" + clean,
		"files joined":           strings.Replace(clean, "Bo", "name,city,age\n\ufeffname,city,age\r\nBo", 1),
		"JSON Lines":             want,
		"JSON Lines, BOM, blank": "\ufeff\n" + strings.ReplaceAll(want, "\n", "\n\n"),
		"concatenated":           strings.ReplaceAll(want, "\n", ""),
		"pretty-printed": strings.NewReplacer("{", "{\n  ", ",", ",\r\n  ", ":", ": ", "}", "\n}").
			Replace(want),
		"array":        array,
		"pretty array": strings.NewReplacer("{", "\n  {\n    ", ":", ": ").Replace(array),
		"two arrays":   "[" + strings.Replace(want, "\n", "][", 1) + "]\n[]",
	} {
		t.Run(name, func(t *testing.T) {
			for _, source := range []rows.Source{file(text), trickle(text)} {
				if got, err := dump(rows.Input{}, source, "age"); got != want || err != nil {
					t.Errorf("from a %T got %v\n%s", source.Reader, err, got)
				}
			}
			for _, source := range []rows.Source{file(text), trickle(text)} {
				if got, err := dump(rows.Input{BlockBytes: 5}, source); got != want || err != nil {
					t.Errorf("with no column expected, from a %T got %v\n%s", source.Reader, err, got)
				}
			}
		})
	}
}

func TestReading(t *testing.T) {
	for _, c := range []struct {
		text, want string
		in         rows.Input
		expects    []string
	}{
		{text: "", want: ""},
		{text: " \n\n", want: ""},
		{text: ",,\n", want: ""},
		{text: "a,b\n", want: ""},
		{text: "size,n\n5\" pipe,\"1\n\"\"2\"\n", want: `{"size":"5\" pipe","n":"1\n\"2"}`},
		{text: "a\tb\n\"Weird Al\" Y\t1\n", want: `{"a":"\"Weird Al\" Y","b":"1"}`},
		{text: "a\n\"\"\n\nx\n", want: `{"a":""} {"a":"x"}`},
		{text: "a;b\n1,5;2,5\n", want: `{"a":"1,5","b":"2,5"}`},
		{text: "who;note\nLee, A;x\nKim, B;y\n", want: `{"who":"Lee, A","note":"x"} {"who":"Kim, B","note":"y"}`},
		{text: "id,tags\n1,a|b|c\n2,d|e|f\n", want: `{"id":"1","tags":"a|b|c"} {"id":"2","tags":"d|e|f"}`},
		{text: ",a\n0,x\n", want: `{"c1":"0","a":"x"}`},
		{text: "a,b,\n1,2,3\n", want: `{"a":"1","b":"2","c3":"3"}`},
		{text: "a,a,a_2\n1,2,3\n", want: `{"a":"1","a_3":"2","a_2":"3"}`},
		{text: "[id],[n]\n1,2\n", want: `{"[id]":"1","[n]":"2"}`},
		{text: "Note:,b\nx,y\nz,w\n", want: `{"Note:":"x","b":"y"} {"Note:":"z","b":"w"}`, expects: []string{"b"}},
		{text: "Source,Bank\n\nland,2019,2020\nNO,1,2\n", want: `{"land":"NO","2019":"1","2020":"2"}`},
		{text: "Our members\nname\nAnn\n", want: `{"name":"Ann"}`, expects: []string{"name"}},
		{text: "Members\nname\nAnn\nname\n", want: `{"name":"Ann"} {"name":"name"}`, expects: []string{"name"}},
		{text: "2019,2020\n1,2\n", want: `{"2019":"1","2020":"2"}`},
		{text: "0,1\n5,6\n", want: `{"0":"5","1":"6"}`, in: rows.Input{Skip: new(0)}},
		{text: "Starting\n[{}]", want: `{}`, in: rows.Input{Skip: new(1)}},
		{text: "Club,Chess\n\nname,age\nAnn,3\n", want: `{"name":"Ann","age":"3"}`, expects: []string{"age"}},
		{text: "Sales, north\nname,n\nAnn,3\n", want: `{"name":"Ann","n":"3"}`, expects: []string{"n"}},
		{
			text:    "Account,Savings\nUnit,EUR\n\nAccount,n,m\nx,1,2\ny,3,4\n",
			want:    `{"Account":"x","n":"1","m":"2"} {"Account":"y","n":"3","m":"4"}`,
			expects: []string{"account"},
		},
		{
			text: "Bank,From,To\nN,May,June\n\na,b,c,d\n1,2,3,4\n5,6,7,8\n",
			want: `{"a":"1","b":"2","c":"3","d":"4"} {"a":"5","b":"6","c":"7","d":"8"}`,
		},
		{
			text: "a,b,\n1,2,\n3,4,5\n",
			want: `{"a":"1","b":"2","c3":""} {"a":"3","b":"4","c3":"5"}`, expects: []string{"a"},
		},
		{text: "1,5;2,5\n3;4\n", want: `{"c1":"1,5","c2":"2,5"} {"c1":"3","c2":"4"}`, in: rows.Input{NoHeader: true}},
		{text: utf16("a\n\ufffd😀\n", unicode.BigEndian, unicode.UseBOM), want: "{\"a\":\"\ufffd😀\"}"},
		{text: "1;2\n3;4\n", want: `{"c1":"1","c2":"2"} {"c1":"3","c2":"4"}`, in: rows.Input{NoHeader: true}},
		{text: "x,y\n\na,b\n1,2\n", want: `{"a":"1","b":"2"}`, in: rows.Input{Skip: new(2)}},
		{text: "a,b\n", want: "", in: rows.Input{Skip: new(5)}},
		{text: "a,b;c\n1,2;3\n", want: `{"a,b":"1,2","c":"3"}`, in: rows.Input{Delimiter: ';'}},
		{text: "a,b\n1,2\n", want: `{"a,b":"1,2"}`, in: rows.Input{Format: rows.TSV}},
		{text: "a\nK\xf6ln\n", want: `{"a":"Köln"}`, in: rows.Input{Encoding: "latin1"}},
		{
			text: utf16("a\n1\n", unicode.LittleEndian, unicode.IgnoreBOM),
			want: `{"a":"1"}`, in: rows.Input{Encoding: "utf-16le"},
		},
		{
			text: `{"n":2,"x":[{"a b":[{"a":1}]}]} {"x":[{"a b":null}]} {"x":[{"a b":[{}]}]}`,
			want: `{"a":1} {}`, in: rows.Input{RowsPath: ".x[0].a b"},
		},
	} {
		for _, source := range []rows.Source{file(c.text), trickle(c.text)} {
			got, err := dump(c.in, source, c.expects...)
			if got = strings.ReplaceAll(strings.TrimSpace(got), "\n", " "); got != c.want || err != nil {
				t.Errorf("%q from a %T: got %s, %v\nwant %s", c.text, source.Reader, got, err, c.want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	long := strings.Repeat("x", 100)
	for _, c := range []struct {
		text, want string
		in         rows.Input
	}{
		{text: "a,b\n1,2\n\n3\n", want: "in:4: the row has 1 cell, but the header on line 1 has 2"},
		{text: "a,b\n1,2\nLee, A,\n", want: "in:3: the row has 3 cells"},
		{text: "a,b\n1,2,3\n4,5,6\n", want: "in:2: the row has 3 cells"},
		{text: "name,city\nAnn,Paris,FR\nBo,Rome,IT\n", want: "in:2: the row has 3 cells"},
		{text: "a,b\n\"1\n\",2\n3,\"4\n5,6\n", want: "in:4: a quote opens a cell and never closes"},
		{text: "a,b\n1,\"x\n2,\"y\"\n", want: "in:2: the row, which quotes carry on to line 3, has text after"},
		{text: "\"a,b\n1,2\n", want: "in:1: a quote opens a cell and never closes"},
		{text: "a,b;c\n1,2;3\n", want: "by ',' or by ';'; say which with Input.Delimiter"},
		{
			text: "a,b\n1,2\nK\xf6ln,3\n",
			want: "in:3: the text is not UTF-8 (found the byte 0xF6)\n  hint: name the file's encoding",
		},
		{text: "gr\xf6\xdfe\n1\n", want: "in:1: the text is not UTF-8"},
		{text: "a\n\xf6\n", want: "in:2: the text is not UTF-8", in: rows.Input{Encoding: "utf-8"}},
		{text: "{}\n{\"a\":\"\xf6\"}\n", want: "in:2: the text is not UTF-8"},
		{text: utf16(clean, unicode.LittleEndian, unicode.IgnoreBOM), want: "Input.Encoding=utf-16le"},
		{
			text: "1,2.5\n3,4\n",
			want: "in:1: the line holds values rather than names; say Input.NoHeader, or Input.Skip=0",
		},
		{text: want, want: "say Input.Format=jsonl", in: rows.Input{Format: rows.CSV}},
		{text: clean, want: "if the file is not JSON, see Input.Format", in: rows.Input{Format: rows.JSON}},
		{text: "price\n1,5\n", want: "if the commas are part of the values, say Input.Delimiter=tab"},
		{text: "name\nLee, Ann\nKim, Bo\nRoe, Cy\n", want: "in:2: the row has 2 cells, but the header on line 1 has 1"},
		{text: clean, want: `there is no encoding "klingon"`, in: rows.Input{Encoding: "klingon"}},
		{text: "PK\x03\x04\x14\x00", want: "only if it imports"},
		{text: "PAR1\x15\x04", want: "only if it imports"},
		{text: gzipped(clean)[:30], want: "cannot read in: the gzip data is cut short"},
		{text: gzipped(clean)[:5], want: "the gzip data is cut short"},
		{text: strings.TrimSuffix(gzipped(clean), "\x00"), want: "the gzip data is cut short"},
		{text: "\x1f", want: "the gzip data is cut short"},
		{text: gzipped(clean) + "more text, not gzip", want: "the gzip data is damaged"},
		{text: zstded(clean)[:2], want: "the zstd data is cut short"},
		{text: zstded(clean)[:30], want: "the zstd data is cut short"},
		{text: "{}\n{\"a\":1\n{}\n", want: "in:2: bad JSON at byte 7: it ends too soon"},
		{text: "{\n \"a\": 1,\n \"b\": nope\n}\n", want: "in:3: bad JSON: expected a value"},
		{text: "[{},\r\n{},\r\n7]", want: "in:3: a row must be an object"},
		{text: "[{},\n{}", want: "in:2: bad JSON: the file ends in the middle"},
		{text: "[{}\n{}]", want: "in:2: bad JSON: expected ',' or ']'"},
		{text: `{"a":` + strings.Repeat("[", 100_000), want: "nested more than 1000 deep"},
		{
			text: `{"a":` + strings.Repeat("[", 100_000),
			want: "nested more than 1000 deep", in: rows.Input{RowsPath: "b"},
		},
		{
			text: `{"features":[]}`,
			want: "there is no featurs; did you mean features?", in: rows.Input{RowsPath: "featurs"},
		},
		{
			text: `{"data":{"items":[{}]}}`,
			want: "data is not an array; did you mean data.items?", in: rows.Input{RowsPath: "data"},
		},
		{text: clean, want: "Input.RowsPath is for JSON", in: rows.Input{RowsPath: "a"}},
		{
			text: "a,b\n1,2\n" + long + ",3\n",
			want: "in:3: the row is longer than 50 bytes", in: rows.Input{MaxRowBytes: 50},
		},
		{
			text: "a,b\n1,\"2\n" + strings.Repeat("3,4\n", 500),
			want: "in:2: the row is longer than 50 bytes\n  hint: a quote opens",
			in:   rows.Input{MaxRowBytes: 50, BlockBytes: 9},
		},
		{text: `{"a":"` + long + `"}`, want: "name that with Input.RowsPath=PATH", in: rows.Input{MaxRowBytes: 50}},
	} {
		stream := rows.Source{Name: "in", Reader: io.MultiReader(strings.NewReader(c.text))}
		for _, source := range []rows.Source{file(c.text), stream} {
			if _, err := dump(c.in, source); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.60q from a %T: got %v\nwant %s", c.text, source.Reader, err, c.want)
			}
		}
	}
}

func TestHugeRows(t *testing.T) {
	cell := strings.Repeat("twenty bytes of text", 1<<20)
	row := `{"a":"` + cell + `","b":"1"}` + "\n"
	small := strings.Repeat(`{"a":"x","b":"2"}`+"\n", 50_000)
	for text, want := range map[string]string{
		"a,b\n\"" + cell + "\",1\n": row,
		row + small + row + small:   row + small + row + small,
	} {
		got, err := dump(rows.Input{}, rows.Source{Reader: io.MultiReader(strings.NewReader(text))})
		if got != want || err != nil {
			t.Errorf("%.10q: got %d bytes, %v", text, len(got), err)
		}
	}
}

func TestFormatOf(t *testing.T) {
	for name, want := range map[string]rows.Format{
		"A.CSV": rows.CSV, "a.Tsv.GZ": rows.TSV, "a.ndjson.zst": rows.JSONLines, "a.txt": rows.Auto,
	} {
		if got := rows.FormatOf(name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestAReaderIsReadFromWhereItStands(t *testing.T) {
	reader := strings.NewReader("junk" + clean)
	_, _ = reader.Read(make([]byte, len("junk")))
	for range 2 {
		if got, err := dump(rows.Input{}, rows.Source{Reader: reader}); got != want || err != nil {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestErrorsHaveACodeAndNameOptions(t *testing.T) {
	for text, want := range map[string]string{
		"a,b;c\n1,2;3\n":      "delimiter [Input.Delimiter]",
		"a,b,c\n1,2\n3,4,5\n": "ragged [Input.Delimiter Input.Ragged Input.Skip]",
		"a,b\n\"1\\\"\",2\n":  "quote [Input.Quote]",
		"1.5,x\n2.5,y\n":      "header [Input.NoHeader Input.Skip]",
		"a\n\xf6\n":           "encoding [Input.Encoding]",
		"{\"a\":}":            "json []",
		"\x1f":                "compression []",
	} {
		_, err := dump(rows.Input{}, file(text))
		if cause, ok := errors.AsType[rows.Error](err); !ok || fmt.Sprint(cause.Code(), " ", cause.Options()) != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestZstdWithALongWindow(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("the window is past the limit for 32 bits")
	}
	// One raw block, in a frame that asks for 1 GiB as zstd --long=30 does.
	const noFlags, window, lastRawBlock = 0, (30 - 10) << 3, 1
	block := len(clean)<<3 | lastRawBlock
	frame := "\x28\xb5\x2f\xfd" + string([]byte{noFlags, window, byte(block), byte(block >> 8), 0}) + clean
	if got, err := dump(rows.Input{}, file(frame)); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestParquetAndWorkbooksAreLinkedOnlyOnRequest(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(deps), "logformat") {
		t.Fatalf("go list: %v\n%s", err, deps)
	}
	for _, unwanted := range []string{"parquet", "xuri", "archive/zip"} {
		if strings.Contains(string(deps), unwanted) {
			t.Errorf("package rows links %s", unwanted)
		}
	}
}
