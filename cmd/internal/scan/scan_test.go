package scan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/rows"
)

// dataOf reads text in small blocks, so that every worker gets some.
func dataOf(name, text string) scan.Data {
	source := rows.Source{Name: name, Reader: strings.NewReader(text)}
	return scan.Data{Input: rows.Input{Sources: []rows.Source{source}, BlockBytes: 4096}}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func expression(source string) plan.Node {
	return must(check.Expression(must(parser.Parse(source)), plan.Env{}))
}

func TestCountsAndFirstRowsAreThoseOfALoop(t *testing.T) {
	random, header := rand.New(rand.NewPCG(1, 2)), []string{"id", "a", "b"}
	records, text := make([][]string, 5000), "id,a,b\n"
	for i := range records {
		records[i] = []string{
			fmt.Sprint(i), fmt.Sprint(random.IntN(1000)), []string{"1", "7", "", "x y"}[random.IntN(4)],
		}
		text += strings.Join(records[i], ",") + "\n"
	}
	filter := rowsift.MustCompile("a > 990 and not (b > 5 or b is null) or (a < 3 and b > 5) is true")
	count := must(dataOf("t.csv", text).CountParts(t.Context(), plan.Of(filter), 4))
	if count.Answers != count.Parts[0].Rows || len(count.Parts) != 11 {
		t.Fatalf("%v and %v", count.Answers, count.Parts)
	}
	for i, part := range count.Parts {
		var want scan.Answers
		var first [len(want)][][]string
		bound := must(rowsift.MustCompile(part.Text).BindCSV(header))
		for _, record := range records {
			truth, _ := bound.Test(record)
			want[truth]++
			first[truth] = append(first[truth], record)
		}
		if part.Rows != want {
			t.Errorf("%s: got %v, want %v", part.Text, part.Rows, want)
		}
		for truth, all := range first {
			same := func(row *scan.Row, record []string) bool { return slices.Equal(row.Cells, record) }
			if i == 0 && !slices.EqualFunc(count.First(lang.Truth(truth)), all[:min(4, len(all))], same) {
				t.Errorf("the first %v rows are wrong", lang.Truth(truth))
			}
		}
	}
}

func TestCommonValuesSurviveAFloodOfRareOnes(t *testing.T) {
	var text strings.Builder
	const rare = 3 * scan.MaxDistinct
	for i := range rare {
		fmt.Fprintf(&text, "%d,", i)
	}
	// In one row they all go to one worker, and the common one comes when that is full.
	data := dataOf("t.jsonl", `{"n": [`+text.String()+strings.Repeat("-5,", 40)+"null]}\n")
	values := must(data.Values(t.Context(), expression("n"), nil))
	top := values.Commonest[0]
	if values.Complete || top.Text != "-5" || top.Count != 40 || values.Total != rare+41 || values.Nulls != 1 {
		t.Errorf("got %+v of %d", top, values.Total)
	}
	h := must(values.Histogram(t.Context()))
	if got := fmt.Sprint(h.Edges[:3], h.Counts[:3], h.Least, h.Most); got != "[-20000 0 20000] [0 40 20000] -5 149999" {
		t.Errorf("got %s", got)
	}
}

func TestBinsHoldWhatTheirEdgesSay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var text strings.Builder
	for range 300 {
		fmt.Fprintf(&text, `{"n": %d}`+"\n", random.IntN(100)-30)
	}
	data := dataOf("t.jsonl", text.String())
	for _, source := range []string{
		"n", "n / 100", "n * 1e300", "n * 1e-9", "n + 1700000000000", "n * 1ms", "max([n, 68])",
		"2024-03-01 + n", "2024-03-01 + n * 1m", "2024-03-01 + n * 2h", "2024-03-01 + n * 400",
	} {
		h := must(must(data.Values(t.Context(), expression(source), nil)).Histogram(t.Context()))
		var below int64
		for i, edge := range h.Edges {
			below += h.Counts[i]
			count := must(data.Count(t.Context(), plan.Of(rowsift.MustCompile(source+" < "+edge)), 0))
			if count.Answers[lang.True] != below || len(h.Edges) > 15 {
				t.Errorf("%s: %d lie below %s, not %d; edges %v",
					source, count.Answers[lang.True], edge, below, h.Edges)
			}
		}
	}
}

func TestSampleOfLongRowsIsCutShort(t *testing.T) {
	row := `{"text": "` + strings.Repeat("x", 1<<20) + `"}` + "\n"
	sample := must(dataOf("t.jsonl", strings.Repeat(row, 20)).Sample(t.Context()))
	if !sample.Partial || sample.Rows != 16 || !sample.Fields[0].Commonest()[0].Cut {
		t.Errorf("%d rows, partial %v", sample.Rows, sample.Partial)
	}
}

// Count tests most rows in batches, and CountParts none.
func TestCountAgreesWithCountParts(t *testing.T) {
	random, text := rand.New(rand.NewPCG(3, 4)), "id,a\n"
	for i := range 9000 {
		cell := []string{"1", "7", "900", "", "x y", "1,too many"}[min(random.IntN(40)%21, random.IntN(6))]
		text += fmt.Sprintf("%d,%s\n", i, cell)
	}
	for _, condition := range []string{"a > 5", "a > 5 and id > 8000", "id = 17 or a is null"} {
		n, keep := expression(condition), random.IntN(12)
		got := must(dataOf("t.csv", text).Count(t.Context(), n, keep))
		want := must(dataOf("t.csv", text).CountParts(t.Context(), n, keep))
		if got.Answers != want.Answers || got.Notices.Malformed != want.Notices.Malformed {
			t.Errorf("%s: got %v, want %v", condition, got.Answers, want.Answers)
		}
		for answer := range lang.Invalid + 1 {
			isSame := func(a, b *scan.Row) bool { return a.Line == b.Line }
			if !slices.EqualFunc(got.First(answer), want.First(answer), isSame) {
				t.Errorf("%s: the first rows that are %v differ", condition, answer)
			}
		}
	}
}
