package csvscan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func commas(columns int, quoting Quoting) Shape {
	return Shape{Syntax: Syntax{',', quoting}, Columns: columns}
}

// scanned lists the rows as line:cells, or line!fault.
func scanned(shape Shape, text string) string {
	wanted := make([]int, shape.Columns)
	for i := range wanted {
		wanted[i] = i
	}
	var rows []string
	s := NewScanner(shape, wanted)
	for s.Reset([]byte(text), 1); s.Scan(); {
		if s.Fault != Sound {
			faults := []string{"", "after", "unclosed", "ragged", "joined", "header"}
			rows = append(rows, fmt.Sprintf("%d!%s", s.Line, faults[s.Fault]))
		} else {
			rows = append(rows, fmt.Sprintf("%d:%s", s.Line, strings.Join(s.Cells, "|")))
		}
	}
	return strings.Join(rows, " ")
}

func TestScanner(t *testing.T) {
	usual := commas(2, UsualQuotes)
	with := func(change func(*Shape)) Shape {
		shape := usual
		change(&shape)
		return shape
	}
	named := with(func(s *Shape) { s.Header = []string{"id", "Größe"} })
	for _, c := range []struct {
		shape      Shape
		text, want string
	}{
		{usual, "a,b\r\nc,d\re,f", "1:a|b 2:c|d 3:e|f"},
		{usual, " a , \"b \" \n5\" pipe,\"x\"\"\ny\"\nc,d\n", "1:a|b  2:5\" pipe|x\"\ny 4:c|d"},
		{usual, "\n , \n\"\",\"\"\n\"\",\n", "4:|"},
		{usual, "a\na,b,c\n\"a\"b,c\n\"a,b\nc,d\n", "1!ragged 2!ragged 3!after 4!unclosed 5:c|d"},
		{usual, "1,\"a\n2,b\"\nx,\"a\ny,b\"\n", "1!joined 3:x|a\ny,b"},
		{with(func(s *Shape) { s.Delimiter = '\t' }), "x\t\"a\ny\tb\"\n\"Al\" Y\tc\n", "1!joined 3:\"Al\" Y|c"},
		{
			usual, `="04100","=""007"""` + "\n" + `="",="a"&"b"` + "\n" + `"=""1""",="` + "\n" + `a,"=""2"""` + "\n",
			`1:04100|007 2:|="a"&"b" 3:1|=" 4:a|2`,
		},
		{commas(2, NoQuotes), `="04100",b`, `1:="04100"|b`},
		{commas(2, DoubledQuotes), "1,\"a\n2,b\"\n", "1:1|a\n2,b"},
		{commas(2, NoQuotes), "\"a,b\"\n\"\",\"\n", "1:\"a|b\" 2:\"\"|\""},
		{
			commas(2, BackslashQuotes), "a,b\n\"x\\\"\\\\\",c\\,\\\nd\n\\N,C:\\temp\n",
			"1:a|b 2:x\"\\|c,\nd 4:\\N|C:\\temp",
		},
		{with(func(s *Shape) { s.Padding = 1 }), "a,b,\nc,d\ne,f,g\n", "1:a|b 2:c|d 3!ragged"},
		{with(func(s *Shape) { s.Ragged = true }), "a,b\nc\nd,e,f\n", "1:a|b 2:c| 3:d|e"},
		{with(func(s *Shape) { s.Order = []int{1, 0} }), "a,b\n c,\"d\" \n", "1:b|a 2:d|c"},
		{named, "id,Größe\n\ufeff\"ID\",größe\nid ,Größe \nid,x\nGröße,id\n", "4:id|x 5!header"},
		{named, strings.Repeat("id,Größe\n", 100_000) + "a,b\n", "100001:a|b"},
	} {
		if got := scanned(c.shape, c.text); got != c.want {
			t.Errorf("%.60q: got %q, want %q", c.text, got, c.want)
		}
	}
}

// However a text is cut short, WholeRows ends where one of its rows does.
func TestWholeRowsEndsAtARow(t *testing.T) {
	for quoting, rows := range map[Quoting][]string{
		DoubledQuotes:   {"a,b\n", "\"x\n\"\"y\",5\" pipe\r\n", "\"" + strings.Repeat("long\n", tailSize/4) + "\",c\n"},
		BackslashQuotes: {"a,b\n", "\"x\\\"\n\",c\\\nd\r\n", "\\\\,\"\\\\\"\n"},
		NoQuotes:        {"a,\"b\n", "c,d\"\r\n"},
	} {
		text, ends := "", []int{0}
		for _, row := range slices.Concat(rows, rows) {
			text += row
			ends = append(ends, len(text))
		}
		for size := range len(text) + 1 {
			next, _ := slices.BinarySearch(ends, size+1)
			if got := WholeRows([]byte(text[:size]), Syntax{',', quoting}); got != ends[next-1] {
				t.Fatalf("quoting %d, %d bytes: got %d, want %d", quoting, size, got, ends[next-1])
			}
		}
	}
}

func TestArrangedRowsKeepTheirBytes(t *testing.T) {
	shape := commas(3, UsualQuotes)
	shape.Order = []int{2, 0, 1}
	for row, want := range map[string]string{
		`a, "b,""" ,c`: `c,a, "b,""" `, "a,b,c,,x": "c,a,b,,x", "a": ",a,", `"",,`: `"",,`,
	} {
		if got := string(shape.AppendArranged(nil, []byte(row))); got != want {
			t.Errorf("%s became %s, want %s", row, got, want)
		}
	}
}

func TestUndoubleAgreesWithReplacing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		cell := ""
		for range random.IntN(30) {
			const text = "The quick brown fox jumps over the lazy dog"
			cell += text[:random.IntN(1+random.IntN(len(text)))] + `""`[:2*random.IntN(2)]
		}
		spare, want := make(arena, 0, random.IntN(1000)), strings.ReplaceAll(cell, `""`, `"`)
		first, second := undouble(cell, &spare), undouble(`""`+cell, &spare)
		if got := undouble(cell, nil); got != want || first != want || second != `"`+want {
			t.Fatalf("%s gives %s, and in an arena %s and %s", cell, got, first, second)
		}
	}
}
