package rawjson

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A scannerPair checks the vector code against the plain Go code.
type scannerPair struct{ fast, plain *Scanner }

func newScannerPair() scannerPair {
	paths := []string{"a", "b.a", "id", "total", "note", "link", "customer.tier", "items"}
	plan, _ := planFor(paths...)
	listing, slots := planFor(paths...) // looking into an array must change nothing else
	listing.Each(slots[0], plan)
	w := scannerPair{listing.NewScanner(), plan.NewScanner()}
	w.plain.parser.vector = false
	return w
}

func (w scannerPair) check(t *testing.T, row []byte) {
	want := w.plain.Scan(row)
	for range 2 { // the vector code only takes keys that it has seen
		if got := w.fast.Scan(row); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("Scan(%q) = %v, want %v", row, got, want)
		}
		if want == nil && !slices.Equal(w.fast.Spans, w.plain.Spans) {
			t.Fatalf("Scan(%q)\n got %q\nwant %q", row, w.fast.Spans, w.plain.Spans)
		}
	}
	text := string(row)
	if list := "[" + text; ValueEnd(list, 0) != containerEndPlain(list, 0) {
		t.Fatalf("ValueEnd(%q) = %d, want %d", list, ValueEnd(list, 0), containerEndPlain(list, 0))
	}
}

func FuzzVectorCode(f *testing.F) {
	f.Add([]byte(order))
	f.Add([]byte(`{"a":-0.5,"b":{"a":true,"a":12345678901234567890123456789.1}}`))
	f.Add([]byte(`ünïcödé \ud83d\ude00 \ud83d\ud83d\ude00 \ude00\u0041 \"\\\/\b\f\n\r\t \ud83d`))
	w := newScannerPair()
	f.Fuzz(w.check)
}

// TestVectorCode puts near misses of each kind of value at every alignment.
func TestVectorCode(t *testing.T) {
	pieces := []string{
		"0", "1", "-", ".", "e", "E5", "+", "1234567890", "12345678901234567890", "true", "false", "fals", "null",
		`"`, `"`, `\`, `\"`, `\\`, `\ud83d`, `\ude00`, "é", "\xff", "\xed\xa0\x80",
		"\x00", "\x7f", "/", ":", " ", "[", "]", "{", "}",
		`,"a":`, "text of about half a vector", `\u00e9`, `\u00e`, `\u0g00`, `\u`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	w := newScannerPair()
	for range 12_000 {
		value := ""
		for range 1 + random.IntN(4) {
			value += pieces[random.IntN(len(pieces))]
		}
		before, after := strings.Repeat("x", random.IntN(70)), strings.Repeat(" ", random.IntN(70))
		w.check(t, []byte(before+value+after))
		if random.IntN(3) == 0 {
			value = `"` + before + value + `"`
		}
		end := []string{"}", `,"id":1}`}[random.IntN(2)]
		w.check(t, []byte(`{"link":"`+before+`","a":`+value+end+after))
	}
}

// TestKeysInAnyOrder has keys that start alike, hold a colon, or recur inside an object.
func TestKeysInAnyOrder(t *testing.T) {
	keys := []string{
		"a", "b", "id", "a:", "total", "customer", "customer_1", "customer_2", `\u0061`, strings.Repeat("long", 8),
	}
	random := rand.New(rand.NewPCG(3, 4))
	var object func(depth int) string
	object = func(depth int) string {
		members := make([]string, random.IntN(8))
		for i := range members {
			value := fmt.Sprint(random.IntN(1000))
			if depth > 0 && random.IntN(3) == 0 {
				value = object(depth - 1)
			}
			members[i] = fmt.Sprintf(`"%s":%s%s`, keys[random.IntN(len(keys))], " "[:random.IntN(2)], value)
		}
		return "{" + strings.Join(members, ", "[:1+random.IntN(2)]) + "}"
	}
	w := newScannerPair()
	for range 3000 {
		w.check(t, []byte(object(2)))
	}
}

// TestLongRuns has texts and arrays that are valid over several spans, with at most one byte changed.
func TestLongRuns(t *testing.T) {
	characters := []string{
		`\u0416`, `\uD83d`, `\ude00`, `\\`, `\"`, `\n`, `\/`, "u", "a", " ", "é", "日本", "plain words",
	}
	elements := []string{"0", "-0", "7", "10", "0.5", "-12.250", "3.14159265358979312", "100", "1e5", `"t"`, `{"a":1}`}
	const changes = "\\\"u0.-, eg]\n\xff"
	random := rand.New(rand.NewPCG(5, 6))
	w := newScannerPair()
	for range 20_000 {
		pieces, separator, brackets := characters, "", `""`
		if random.IntN(2) == 0 {
			pieces, separator, brackets = elements, ",  "[:1+random.IntN(5)/2], "[]"
		}
		run, variety := make([]string, 1+random.IntN(50)), 1+random.IntN(len(pieces))
		for i := range run {
			run[i] = pieces[random.IntN(variety)]
		}
		value := []byte(brackets[:1] + strings.Join(run, separator) + brackets[1:])
		if random.IntN(3) > 0 {
			value[random.IntN(len(value))] = changes[random.IntN(len(changes))]
		}
		row := fmt.Appendf(nil, `{"a":%s,"note":"ü"}`, value)
		w.check(t, row)
		if w.fast.Scan(row) == nil {
			var decoded string
			if json.Unmarshal(value, &decoded) == nil && Text(string(value)) != decoded {
				t.Fatalf("the text of %s is %q", value, Text(string(value)))
			}
			var got, want []string
			for spans := range slices.Chunk(w.fast.Elements(1), len(w.plain.Spans)) {
				got = append(got, spans[Root])
			}
			array := w.plain.Spans[1]
			for element, pos := NextElement(array, 0); element != ""; element, pos = NextElement(array, pos) {
				want = append(want, element)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the elements of %s are %q", array, got)
			}
		}
	}
}
