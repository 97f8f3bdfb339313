package jsonscan

import (
	"slices"
	"strings"
	"testing"
)

func TestNextFindsTheFirstRow(t *testing.T) {
	for _, c := range []struct{ row, rest string }{
		{`{"a":"}{"}`, "\n{}"},
		{`{"a":1}`, ` {"b":2}`},
		{"{\n \"a\": [\n{}\n]\n}", "\n{}"},
		{"{\"a\": NaN,\n\"b\": -Infinity}", "\n{}"},
		{`{"a":tru}`, `{"b":2}`},
		{`{"a":1} and more`, "\n{}"},
		{`{"a":`, "\r\n[INFO] up\n"},
		{"{\n \"a\": tru\n}", "\n{}"},
		{"[INFO] {up}", "\n{}"},
	} {
		if got := Next([]byte(c.row+c.rest), true); got != len(c.row) {
			t.Errorf("%q: got %d, want %d", c.row+c.rest, got, len(c.row))
		}
	}
}

// However a text is cut short, WholeRows ends where one of its rows starts, and
// when it is eager, at the last that is sure to.
func TestWholeRowsEndsAtARow(t *testing.T) {
	text, starts := "", []int{0}
	for _, row := range []string{
		"{\"a\":1}\n", "{\n \"b\": {\n}\n}\r\n", "{\"c\":NaN,\n\"d\":Infinity}\n", "junk\n", `{"e":"\n{"}` + "\n",
	} {
		text += row
		starts = append(starts, len(text))
	}
	for size := range len(text) + 1 {
		next, _ := slices.BinarySearch(starts, size+1)
		if got := WholeRows([]byte(text[:size]), true); got != starts[next-1] {
			t.Errorf("%q: got %d, want %d", text[:size], got, starts[next-1])
		}
		if got := WholeRows([]byte(text[:size]), false); !slices.Contains(starts[:next], got) {
			t.Errorf("%q, not eager: got %d", text[:size], got)
		}
	}
}

func TestNonFiniteNumbers(t *testing.T) {
	const untouched = `"NaN","\" NaN ",1Infinity,NaNa,-NaN`
	text := `[NaN, Infinity,{"a":-Infinity},` + untouched + "]"
	if got, want := string(AppendFinite(nil, []byte(text))), `[null, 1e999,{"a":-1e999},`+untouched+"]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	masked := MaskNonFinite(text)
	if len(masked) != len(text) || !strings.HasPrefix(masked, `[0  , 0       ,{"a":-0       },"NaN"`) {
		t.Errorf("masked as %s", masked)
	}
}
