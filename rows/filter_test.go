package rows_test

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// ids returns the id of each row that matches, or else the error.
func ids(in rows.Input, source rows.Source, condition string) string {
	var got strings.Builder
	in.Sources = []rows.Source{source}
	if _, err := rows.Filter(
		context.Background(),
		in,
		rowsift.MustCompile(condition),
		rows.FilterOptions{Kept: &got, Select: []string{"id"}},
	); err != nil {
		return err.Error()
	}
	return strings.Join(strings.Fields(got.String())[1:], " ")
}

// column makes a file of the cells under the name x, with ids from 1.
func column(cells ...string) string {
	text := "id;x\n"
	for i, cell := range cells {
		text += fmt.Sprintf("%d;%s\n", i+1, cell)
	}
	return text
}

// sampleRows is how many rows settle the notation of a column.
const sampleRows = 1000

// late puts the last cell beyond the sample.
func late(first, last string) string {
	return column(append(slices.Repeat([]string{first}, sampleRows), last)...)
}

// A sampleCase wants the ids of the selected rows, or a part of an error.
type sampleCase struct {
	text, condition, want string
	in                    rows.Input
}

func TestTheSampleSettlesDecimalMarks(t *testing.T) {
	checkSamples(t, []sampleCase{
		{text: column("1.234", "2,5", "1 234,5"), condition: "x > 1000", want: "1 3"},
		{text: column("1,234", "2.5", "1,234.5"), condition: "x > 1000", want: "1 3"},
		{text: column("−1.234", "2,5", "−2,5"), condition: "x < -2", want: "1 3"},
		{text: column("1.234", "2.5"), condition: "x < 2", want: "1"},
		{text: column("7", "1.234"), condition: "x < 2", want: "in:3: x is '1.234', whose point could be"},
		{text: column("7", "7", "1.234", "7"), condition: "x > 1000", want: "in:4: x is '1.234', whose point could be"},
		{text: column("1.234", "7"), condition: "x > 1 and x != '7'", want: "1"},
		{
			text: column("1.234", "7"), condition: "x < 2",
			want: "1", in: rows.Input{Notation: lang.Notation{Decimal: lang.DecimalPoint}},
		},
		{text: "id;x;y\n1;1.234;2.5\n", condition: "x < 2", want: "1"},
		{text: "id,x\n1,1.234\n", condition: "x < 2", want: "1"},
		{text: column("1 234", "7"), condition: "x = 1234", want: "1"},
		{text: "id;x;y\n1;1.234;2,5\n", condition: "x = 1234", want: "1"},
		{text: "id;x;y\n1;1.234;2,5\n2;7;a,b\n", condition: "x < 2", want: "in:2: x is '1.234'"},
		{text: "id,x,y\n1,1.234,\"2,5\"\n", condition: "x < 2", want: "in:2: x is '1.234', whose point could be"},
		{text: "id,x,y,z\n1,1.234,\"2,5\",2.5\n", condition: "x < 2", want: "1"},
		{
			text: "id\tx\tday\n1\t1.234\t31.01.2024\n", condition: "x < 2",
			want: "in:2: x is '1.234', whose point could be",
		},
		{
			text: column("2.500,00", "1,50"), condition: "x > 1.000",
			want: "hint: write 1000 for thousands, or 1.00 for a fraction",
		},
		{text: column("2.500,00", "1,50"), condition: "x > '2.250'", want: "hint: write 2250 for thousands"},
		{text: column("2.500,00", "1,50"), condition: "x > 1.00 and x != 1.234 and text(x) != '1.000'", want: "1 2"},
		{text: column("2.5", "0.5"), condition: "x > 1.000", want: "1"},
		{text: column("1,234"), condition: "x > 1", want: "[decimal-mark]"},
		{
			text: column("1,234"), condition: "x < 2",
			want: "1", in: rows.Input{Notation: lang.Notation{Decimal: lang.DecimalComma}},
		},
		{text: column("2,5", "2.5"), condition: "x > 1", want: "in:3: x is '2.5'"},
		{text: late("1", "1.4"), condition: "x = 1.4", want: "1001"},
		{text: late("1", "1.234"), condition: "x > 1000", want: "in:1002: x is '1.234', whose point could be"},
		{text: late("1", "1.234"), condition: "x > 1 and x < 2000", want: "1001"},
		{text: late("1", "1,4"), condition: "x = 1.4", want: "in:1002: x is '1,4'"},
		{
			text: column(append(slices.Repeat([]string{"1"}, sampleRows-1), "1,4")...), condition: "x = 1.4",
			want: "1000",
		},
	})
}

func TestTheSampleSettlesDatesAndNulls(t *testing.T) {
	checkSamples(t, []sampleCase{
		{text: column("01/02/2024", "25/02/2024"), condition: "x = 2024-02-01", want: "1"},
		{text: column("01/02/2024", "02/25/2024"), condition: "x = 2024-01-02", want: "1"},
		{text: column("01/02/2024"), condition: "x > 2024-01-15", want: "[ambiguous-date]"},
		{
			text: column("01/02/2024"), condition: "x > 2024-01-15",
			want: "1", in: rows.Input{Notation: lang.Notation{Dates: lang.DayFirst}},
		},
		{text: late("25/02/2024", "02/25/2024"), condition: "x > 2025-01-01", want: "in:1002: x is '02/25/2024'"},

		{
			text: column("20240131", "00000000", "20240201"), condition: "x + 7 > 20240204",
			want: "hint: put each such column in timestamp()",
		},
		{text: column("20240131"), condition: "x - x < 7", want: "hint: put each such column in timestamp()"},
		{
			text: column("20240131"),
			condition: "timestamp(x) + 7 = 2024-02-07 and x + 7d > 2024-02-04 and " +
				"number(x) + 1 = 20240132 and x % 100 = 31",
			want: "1",
		},
		{text: column("20240131", "20249999"), condition: "x + 7 > 20240204", want: "2"},

		{text: column("NULL", "Null", `\N`, "NA", "a"), condition: "x is null", want: "1 3"},
		{text: column("NULL", "Null", "a"), condition: "x = 'NULL' or x like 'N%'", want: "1 2"},
		{text: column("NULL", "Null", "a"), condition: "x != 'a'", want: "2"},
		{text: late("a", "NULL"), condition: "x is null", want: "1001"},
		{text: column("NULL", "?", "a"), condition: "x is null", want: "2", in: rows.Input{Nulls: []string{"?"}}},
		{text: column("NA", "5", "-", "2024-01-01"), condition: "x is null", want: "1 3"},
		{text: column("NA", "5", "NO"), condition: "x = 'NA' and x is not null", want: "1"},
		{text: column("kg", "NA", "5") + "id;x\n", condition: "x is null", want: "2"},
		{text: column("NO", "NA", "5"), condition: "x = 'NA'", want: "2"},
		{text: column("NO", "NA"), condition: "x is not null", want: "1 2"},
		{text: column("TRUE", "NA", "FALSE", "-Inf", "8:30", "#DIV/0!"), condition: "x is null", want: "2"},
		{text: late("NA", "5"), condition: "x is not null", want: "1001"},
		{text: column("NA", "NA"), condition: "x in ('NA', 'NO')", want: "1 2"},
		{text: column("NA", "?", "5"), condition: "x is null", want: "2", in: rows.Input{Nulls: []string{"?"}}},
	})
}

func checkSamples(t *testing.T, cases []sampleCase) {
	t.Helper()
	for _, c := range cases {
		for _, source := range []rows.Source{file(c.text), trickle(c.text)} {
			got, wantsError := ids(c.in, source, c.condition), strings.ContainsAny(c.want, ":[")
			if wantsError && !strings.Contains(got, c.want) || !wantsError && got != c.want {
				t.Errorf("%s on %.50q from a %T: got %s, want %s", c.condition, c.text, source.Reader, got, c.want)
			}
		}
	}
}

func TestMarksHoldForTextsInJSON(t *testing.T) {
	const text = `{"id":1,"n":1.234,"t":"1.234","e":"","o":{"a":["?","01/02/2024"]}}`
	in := rows.Input{Nulls: []string{"?"}, Notation: lang.Notation{Decimal: lang.DecimalComma, Dates: lang.DayFirst}}
	for _, condition := range []string{
		"n < 2", "t = 1234", "e is not null", "o.a[0] is null", "o.a[*] = 2024-02-01",
		"length(o.a) = 2", "any(o[*], a -> a[-1] > 2024-01-15)",
	} {
		in.Sources = []rows.Source{file(text)}
		if summary, err := rows.Filter(
			t.Context(),
			in,
			rowsift.MustCompile(condition),
			rows.FilterOptions{},
		); summary.Kept != 1 ||
			err != nil {
			t.Errorf("%s: got %+v, %v", condition, summary, err)
		}
	}
}

func TestOnlyRowsInDoubtWait(t *testing.T) {
	source, in := io.Pipe()
	out, kept := io.Pipe()
	defer in.Close()
	go func() {
		stream := rows.Input{Sources: []rows.Source{{Reader: source}}}
		_, err := rows.Filter(t.Context(), stream, rowsift.MustCompile("x > 100"), rows.FilterOptions{Kept: kept})
		kept.CloseWithError(err)
	}()
	exchange(t, in, out, "Title\nx;day\n500;01/02/2024\n", "x;day\n500;01/02/2024\n")
	exchange(t, in, out, "NA;\n200.000;\n", "200.000;\n") // the same under every reading
	exchange(t, in, out, "1.234;\n300;\n", "")
	exchange(t, in, out, "0,5;\n", "1.234;\n300;\n")
}

func TestEveryRowLandsOnce(t *testing.T) {
	var text, want [3]strings.Builder
	for i := range 3000 {
		row := fmt.Sprintf(`{"n":%d}`+"\n", i)
		fate := min(i%3, 1)
		switch i % 7 {
		case 1:
			row, fate = "{}\n", 1
		case 2:
			row, fate = `{"n":"many"}`+"\n", 2
		case 3:
			row, fate = `{"n":`+"\r\n", 2
		}
		text[0].WriteString(row)
		want[fate].WriteString(row)
	}
	var got [3]strings.Builder
	summary, err := rows.Filter(
		t.Context(),
		rows.Input{Sources: []rows.Source{file(text[0].String())}, BlockBytes: 100},
		rowsift.MustCompile("n % 3 = 0"),
		rows.FilterOptions{Kept: &got[0], Rest: &got[1], OnBadRow: func(row *rows.RowError) error {
			_, err := got[2].Write(row.Text)
			return err
		}},
	)
	for i := range got {
		if got[i].String() != want[i].String() {
			t.Errorf("output %d is %.60q, want %.60q", i, got[i].String(), want[i].String())
		}
	}
	if err != nil || summary.Read != 3000 || summary.Unknown != 429 || summary.Bad != 858 ||
		!slices.Equal(summary.NullFields, []string{"n"}) {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestDamageInJSONStaysInItsRow(t *testing.T) {
	long := `{"n":"` + strings.Repeat("x", 5000) + `",}`
	for text, bad := range map[string]string{
		"[INFO] up\n{\"n\":1}\n{\"n\":1}":           "[INFO] up\n",
		"[2024-01-31 08:00] up\n{\"n\":1}{\"n\":1}": "[2024-01-31 08:00] up\n",
		`[null,{"n":1},{"n":1}]`:                    "null\n",
		`{"n":1}{"n":nope}{"n":1}`:                  `{"n":nope}` + "\n",
		`{"n":1}` + long + `{"n":1}`:                long + "\n",
	} {
		for _, source := range []rows.Source{file(text), trickle(text)} {
			var got string
			in := rows.Input{Sources: []rows.Source{source}, Format: rows.JSONLines}
			summary, err := rows.Filter(
				t.Context(),
				in,
				rowsift.MustCompile("n = 1"),
				rows.FilterOptions{OnBadRow: func(row *rows.RowError) error {
					got += string(row.Text)
					return nil
				}},
			)
			if summary.Kept != 2 || got != bad || err != nil {
				t.Errorf("%.40q from a %T: kept %d, bad %.40q, %v", text, source.Reader, summary.Kept, got, err)
			}
		}
	}
}

func TestRepeatedHeadersAreNotCounted(t *testing.T) {
	text := strings.Repeat("a,b\nx,1\ny,2\ny,3\n\ufeffa,b\ny,4\n", 500)
	summary, err := rows.Filter(
		t.Context(),
		rows.Input{Sources: []rows.Source{file(text)}},
		rowsift.MustCompile("a = 'x'"),
		rows.FilterOptions{},
	)
	if summary.Counts != (rows.Counts{Read: 2000, Kept: 500}) || err != nil {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestLateKeysBecomeColumns(t *testing.T) {
	text := strings.Repeat(`{"a":1.0}`+"\n", 3000) + `{"b":"x","a":2}` + "\n" + `{"c":null}`
	for _, source := range []rows.Source{file(text), trickle(text)} {
		var kept, rest strings.Builder
		_, err := rows.Filter(
			t.Context(),
			rows.Input{Sources: []rows.Source{source}, BlockBytes: 500},
			rowsift.MustCompile("a > 0"),
			rows.FilterOptions{Kept: &kept, Rest: &rest, Write: rows.WriteOptions{Format: rows.CSV}},
		)
		if err != nil || kept.String() != "a,b\n"+strings.Repeat("1.0,\n", 3000)+"2,x\n" ||
			rest.String() != "c\n\"\"\n" {
			t.Errorf("from a %T got %.20q and %q, %v", source.Reader, kept.String(), rest.String(), err)
		}
	}
}

func TestAbsentFieldOnAStreamIsToldEarly(t *testing.T) {
	source, in := io.Pipe()
	defer in.Close()
	told := make(chan rows.Error, 1)
	go func() {
		stream := rows.Input{Sources: []rows.Source{{Reader: source}}}
		_, _ = rows.Filter(
			t.Context(),
			stream,
			rowsift.MustCompile("levl = 1 or rare = 1"),
			rows.FilterOptions{OnWarning: func(f rows.Error) { told <- f }},
		)
	}()
	exchange(t, in, nil, `{"r\u0061re":null}`+"\n"+strings.Repeat(`{"level":1}`+"\n", sampleRows), "")
	if got := <-told; got.Error() != "no row so far has the field levl; did you mean level?" {
		t.Errorf("got %+v", got)
	}
}
