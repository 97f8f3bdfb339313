package bitmap

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// endsByBytes is Cells.Find, a byte at a time.
func endsByBytes(text []byte, delimiter byte, quoting bool) (cellEnds, rowEnds []uint16) {
	inside, afterClosing, afterEnd := false, false, true
	for at, c := range text {
		isQuote, isLineEnd := quoting && c == '"', c == '\r' || c == '\n'
		isEnd := !inside && (c == delimiter || isLineEnd)
		if isQuote && !inside && !afterEnd && !afterClosing || afterClosing && !isQuote && !isEnd {
			break
		}
		if isEnd && !bytes.HasSuffix(text[:at+1], []byte("\r\n")) {
			cellEnds = append(cellEnds, uint16(at))
			if isLineEnd {
				rowEnds = append(rowEnds, uint16(at))
			}
		}
		inside, afterClosing, afterEnd = inside != isQuote, isQuote && inside, isEnd
	}
	return cellEnds, rowEnds
}

// FuzzTwins holds the vector routines, their plain twins and a byte loop equal.
func FuzzTwins(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{",", "a", "\n", `,"a",`, "\r\n", ",\"\r,\"\"\n\"\n", "\r", "\x00", "\xac", `"`}
	for size := range 600 {
		var text []byte
		for range size % 200 {
			text = append(text, pieces[random.IntN(1+size%len(pieces))]...)
		}
		f.Add(text, ",,,,,\x00\xac"[size%7], size%11 != 0)
	}
	f.Fuzz(func(t *testing.T, text []byte, delimiter byte, quoting bool) {
		lineFeeds := strings.ReplaceAll(string(text), "\r\n", "\n")
		want := Census{
			Lines:     strings.Count(lineFeeds, "\n") + strings.Count(lineFeeds, "\r"),
			HasLoneCR: strings.Contains(lineFeeds, "\r"), HasQuote: slices.Contains(text, '"'),
			IsASCII: !slices.ContainsFunc(text, func(c byte) bool { return c >= 0x80 }),
		}
		if got, plain := TakeCensus(text), censusPlain(text); got != want || plain != want {
			t.Fatalf("the census is %+v, its twin's %+v, want %+v", got, plain, want)
		}

		if delimiter == '"' || len(text) > MaxIndexed {
			return
		}
		var got, plain Cells
		got.Find(text, delimiter, quoting)
		plain.find(text, delimiter, quoting, false)
		cellEnds, rowEnds := endsByBytes(text, delimiter, quoting)
		for _, c := range []Cells{got, plain} {
			sameEnds := slices.Equal(c.CellEnds[1:], cellEnds) && slices.Equal(c.RowEnds, rowEnds)
			if !sameEnds || c.DoubledQuotes != plain.DoubledQuotes || c.QuotedLines != plain.QuotedLines {
				t.Fatalf("got %v, the twin %v, want %v and %v", got, plain, cellEnds, rowEnds)
			}
		}
	})
}

func TestProbeFindsJustTheCellsInTheTable(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		const stride = 2
		var text []byte
		var cells []string
		edges := []uint16{0xffff} // before the start
		for range Span * stride {
			cell := strings.Repeat("a", random.IntN(KeySize+2)) + []string{"", "b", "\x00"}[random.IntN(3)]
			text = append(text, cell+","...)
			cells, edges = append(cells, cell), append(edges, uint16(len(text)-1))
		}
		text = append(text, make([]byte, KeySize)...)

		table := make([]Key, 2<<random.IntN(16))
		stored := map[int]string{}
		for i, cell := range cells {
			if len(cell) < KeySize && random.IntN(4) == 0 {
				key := KeyBetween(text, edges[i], edges[i+1])
				table[key.Slot(len(table))], stored[key.Slot(len(table))] = key, cell
			}
		}
		rows, place := random.Uint64()>>random.IntN(65), random.IntN(stride)
		var slots, plainSlots [Span]uint16
		missed := Probe(table, text, edges[place:], stride, rows, &slots)
		plain := probePlain(table, text, edges[place:], stride, rows, &plainSlots)
		if plain != missed || slots != plainSlots {
			t.Fatalf("missed %x in %v, and the twin %x in %v", missed, slots, plain, plainSlots)
		}
		for row := range Span {
			cell, ok := stored[int(slots[row])]
			if want := rows>>row&1 == 1 && !(ok && cell == cells[row*stride+place]); missed>>row&1 == 1 != want {
				t.Fatalf("for %q, whose slot holds %q, missed should be %v", cells[row*stride+place], cell, want)
			}
		}
	}
}

func TestMarkAgreesWithItsTwin(t *testing.T) {
	members := []string{`"`, "[{", Range('0', '9'), "ABCDEFabcdef", Range(0, 0x1f), Range(0x80, 0xff), ",", "\x00"}
	random := rand.New(rand.NewPCG(5, 6))
	for size := 1; size < 4*Span; size++ {
		classes, text := NewClasses(members[:1+size%len(members)]...), make([]byte, size)
		for i := range text {
			text[i] = byte(random.IntN(0x90))
		}
		for at := range text {
			var got, want Marks
			classes.Mark(string(text), at, &got)
			classes.markPlain(string(text[at:]), &want)
			if isQuote := want[0]&1 == 1; got != want || isQuote != (text[at] == '"') {
				t.Fatalf("at %d of %q: got %x, want %x", at, text, got, want)
			}
		}
	}
}
