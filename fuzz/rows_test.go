package fuzz_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

// A seenRow is what a reader made of one row. A bad one has only its text.
type seenRow struct {
	Line        int
	Text, Cells string
	Bad         bool
}

// readRows runs text through the pipeline, as a file or as a trickling stream,
// and returns the good rows and then the bad ones.
func readRows(in rows.Input, text string, stream bool) ([]seenRow, error) {
	var source io.Reader = strings.NewReader(text)
	if stream && len(text) < 2000 {
		source = iotest.OneByteReader(source)
	} else if stream {
		source = iotest.HalfReader(source)
	}
	in.Sources = []rows.Source{{Name: "fuzz", Reader: source}}
	var (
		kept      bytes.Buffer
		good, bad []seenRow
	)
	work := func(row *rows.Row, out *rows.Output) error {
		seen := seenRow{Line: row.Line, Text: string(row.Text)}
		if row.Cells != nil {
			seen.Cells = fmt.Sprintf("%q", row.Cells)
		} else {
			seen.Text = strings.Trim(seen.Text, " \t\r")
		}
		encoded, err := json.Marshal(seen)
		out.Kept = append(out.Kept, encoded...)
		return err
	}
	counts, err := rows.Run(context.Background(), in, rows.Job{
		Start: func(*rows.Layout) (rows.Plan, error) {
			return rows.Plan{AllCells: true, NewWork: func() rows.Work { return work }}, nil
		},
		Kept: &kept,
		OnBadRow: func(row *rows.RowError) error {
			bad = append(bad, seenRow{Text: strings.TrimRight(string(row.Text), "\r\n"), Bad: true})
			if row.Layout.Format.IsJSON() {
				bad[len(bad)-1].Text = strings.Trim(bad[len(bad)-1].Text, " \t\r\n")
			}
			return nil
		},
	})
	for decoder := json.NewDecoder(&kept); decoder.More(); {
		good = append(good, seenRow{})
		err = errors.Join(err, decoder.Decode(&good[len(good)-1]))
	}
	if counts.Read != int64(len(good)+len(bad)) || counts.Bad != int64(len(bad)) {
		panic(fmt.Sprintf("counted %+v for %d good and %d bad rows", counts, len(good), len(bad)))
	}
	return append(good, bad...), err
}

func sameRows(t *testing.T, got, want []seenRow) {
	t.Helper()
	bad := slices.DeleteFunc(slices.Clone(want), func(row seenRow) bool { return !row.Bad })
	want = append(slices.DeleteFunc(want, func(row seenRow) bool { return row.Bad }), bad...)
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("row %d is %#v, want %#v", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d rows, want %d", len(got), len(want))
	}
}

func lineEnds(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// plainSequence reads objects one after another with encoding/json, by the rules of docs/files.md.
func plainSequence(text string) (seen []seenRow) {
	for rest := strings.TrimLeft(text, " \t\r\n"); rest != ""; rest = strings.TrimLeft(rest, " \t\r\n") {
		var object json.RawMessage
		if json.NewDecoder(strings.NewReader(rest)).Decode(&object) == nil && object[0] == '{' && utf8.Valid(object) {
			after := strings.TrimLeft(rest[len(object):], " \t")
			if after == "" || strings.Contains("{\r\n", after[:1]) {
				seen = append(seen, seenRow{Line: 1 + lineEnds(text[:len(text)-len(rest)]), Text: string(object)})
				rest = after
				continue
			}
		}
		row, _, _ := strings.Cut(strings.ReplaceAll(rest, "\r", "\n"), "\n")
		if strings.TrimRight(row, " \t") == "{" {
			row, _, _ = strings.Cut(rest, "\n{")
		} else if n := balanced(row); n > 0 && strings.HasPrefix(strings.TrimLeft(row[n:], " \t"), "{") {
			row = row[:n]
		}
		seen, rest = append(seen, seenRow{Text: strings.TrimRight(row, " \t\r\n"), Bad: true}), rest[len(row):]
	}
	return seen
}

// balanced returns where the brace that line starts with is closed, or 0.
func balanced(line string) int {
	for i, depth, quoted := 0, 0, false; i < len(line) && line[0] == '{'; i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

var sampleObjects = []string{
	`{}`, `{"a":1}`, `{"s":"}\n{\"\\"}`, `{"é":[{"b":null},{}]}`,
	"{\n  \"a\": {\n    \"b\": 2\n  }\n}", "{\"list\":[\n{\"a\":1},\n{\"a\":2}\n]}",
	`{"long":"` + strings.Repeat("x]", 90) + `"}`,
}

// beyondStandard spares the comparison with encoding/json, whose limit on nesting
// is another, and which knows no NaN or Infinity.
func beyondStandard(text string) bool {
	return strings.Count(text, "[")+strings.Count(text, "{") > 990 ||
		strings.Contains(text, "NaN") || strings.Contains(text, "Infinity")
}

// FuzzJSONSequence holds the cutting of JSON Lines, however damaged, equal to a plain reader.
func FuzzJSONSequence(f *testing.F) {
	random := rand.New(rand.NewPCG(8, 259))
	pieces := append([]string{
		`{"a":`, `{"a":"b`, "junk", "{\n  \"a\": tru\n}", `[1]`, `{"a":1},`, "{\"a\":\"\xff\"}",
	}, sampleObjects...)
	for i := range 100 {
		var text string
		for range random.IntN(40) {
			separators := []string{"\n", "\n", "\n", "\r\n", "\r", "", " ", "\n\n "}
			text += pieces[random.IntN(len(pieces))] + separators[random.IntN(8)]
		}
		f.Add(text, uint8(random.IntN(1<<random.IntN(9))), i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, blockBytes uint8, stream bool) {
		if text = "{}\n" + text; beyondStandard(text) {
			t.Skip()
		}
		got, err := readRows(rows.Input{BlockBytes: 1 + int(blockBytes)}, text, stream)
		if err != nil {
			t.Fatal(err)
		}
		sameRows(t, got, plainSequence(text))
	})
}

// FuzzJSONDocument checks that --rows gives the elements that encoding/json
// finds, and that no damaged document passes for whole.
func FuzzJSONDocument(f *testing.F) {
	array := "[" + strings.Join(sampleObjects, ",\r\n") + "]"
	for i, text := range []string{
		array, "[]", "[1,[{}],\"s\",{}]", "null", "{}", "[{},]", "[{} {}]", "[{}", `[{"a":tru}]`,
		array + `,"after":[1,-2.5e3,"\"",{"rows":[{}]},true]`, `[],"after":[1,]`, `[],"after":01`, `[],"rows":[]`,
	} {
		f.Add(text, uint8(i), false)
		f.Add(text, uint8(i*20), true)
	}
	f.Fuzz(func(t *testing.T, inside string, blockBytes uint8, stream bool) {
		text := `{"before":{"rows":[{}]},"rows":` + inside + "}"
		if beyondStandard(text) {
			t.Skip()
		}
		got, err := readRows(rows.Input{RowsPath: "rows", BlockBytes: 1 + int(blockBytes)}, text, stream)
		clean := err == nil && !slices.ContainsFunc(got, func(row seenRow) bool { return row.Bad })
		want, valid := plainDocuments(text)
		if clean && !valid || !clean && valid && !strings.Contains(fmt.Sprint(err), "is there twice") && !runsOn(text) {
			t.Fatalf("valid is %v, but got %v, %v", valid, got, err)
		}
		hasText := func(row seenRow, want json.RawMessage) bool { return row.Text == string(want) }
		if clean && !slices.EqualFunc(got, want, hasText) {
			t.Fatalf("got %v, want %s", got, want)
		}
	})
}

// runsOn reports whether a document that is a number or a word has another right after it, as in 8{}.
// encoding/json takes those for two, and rowsift may refuse them.
func runsOn(text string) bool {
	decoder := json.NewDecoder(strings.NewReader(text))
	for document := (json.RawMessage{}); decoder.Decode(&document) == nil; {
		end := int(decoder.InputOffset())
		if !strings.Contains(`{["`, string(document[:1])) && end < len(text) && text[end] > ' ' {
			return true
		}
	}
	return false
}

func plainDocuments(text string) (elements []json.RawMessage, valid bool) {
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var (
			document json.RawMessage
			members  map[string]json.RawMessage
			more     []json.RawMessage
		)
		if err := decoder.Decode(&document); err != nil {
			return elements, errors.Is(err, io.EOF) && utf8.ValidString(text)
		}
		if json.Unmarshal(document, &members) != nil || members["rows"] == nil {
			continue
		}
		isNoObject := func(e json.RawMessage) bool { return e[0] != '{' }
		if json.Unmarshal(members["rows"], &more) != nil || slices.ContainsFunc(more, isNoObject) {
			return nil, false
		}
		elements = append(elements, more...)
	}
}

// FuzzTiming checks that, with everything left to be guessed, a file and a stream
// give the same rows, in blocks and pieces of any size.
func FuzzTiming(f *testing.F) {
	for i, text := range []string{
		"x,y\n1,NA\n2.5,3\n", "Title\n\nx;y\r\n1.234;NA\r\n7;01/02/2024\r\n2,5;25/02/2024\r\n",
		"sep=|\nx|y|\n\"1,234\"|-|\n0.5|a|",
		"By:,Ann\n# note\ny\tx\n\"a\nb\"\t1 234\n",
		"\ufeff[{\"x\":3},\n{\"y\":null}] {\"x\":\"1,5\"}\n", "x;y;z\n1.234;;2,5\n",
		" {} {} \n\r{\r}\n {\"x\": \n\t{}", "x,y\n3,4\n\nx,y,z\n5,6,7\n8,9,1\n2,3,4\n",
		"x,y,\n1,2,\n3,4,5\n", "x,y\n1,2,\n3,4\n",
		"x;y\n1.234;kg\nx;y\n7;NA\n", "[12:00] up\n{\"x\":3}\n", "{\"x\":no} {\"x\":3}{x} {\"x\":4}", "List\nx\n3\n",
	} {
		f.Add(text, uint8(i))
	}
	filter := rowsift.MustCompile("x > 2 or y is null or y < 2024-01-15")
	f.Fuzz(func(t *testing.T, text string, blockBytes uint8) {
		result := func(source io.Reader, blockBytes int) string {
			var kept, rest, bad strings.Builder
			in := rows.Input{Sources: []rows.Source{{Reader: source}}, BlockBytes: blockBytes}
			onBadRow := func(row *rows.RowError) error {
				_, err := fmt.Fprintf(&bad, "%d %s", row.Line, row.Text)
				return err
			}
			_, err := rows.Filter(t.Context(), in, filter,
				rows.FilterOptions{Kept: &kept, Rest: &rest, OnBadRow: onBadRow})
			return fmt.Sprintf("kept %q, rest %q, bad %q, %v", kept.String(), rest.String(), bad.String(), err)
		}
		whole := func() io.Reader { return strings.NewReader(text) }
		want := result(whole(), 0)
		for how, got := range map[string]string{
			"a file in small blocks": result(whole(), 1+int(blockBytes)),
			"a stream all at once":   result(io.MultiReader(whole()), 0),
			"a stream byte by byte":  result(iotest.OneByteReader(whole()), 1+int(blockBytes)),
		} {
			if got != want {
				t.Errorf("%s: %s\na file in one block: %s", how, got, want)
			}
		}
	})
}
