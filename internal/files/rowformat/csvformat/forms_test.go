package csvformat

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

func TestASecondCellOfAFormTeachesNothing(t *testing.T) {
	cells := strings.Fields(`0 -0 7 -7 007 999 -1000 12345 20240131 20241399 00000000 123456789 1.5 -0.25 1.234 12.30
		1234.5678 31.01 2024.01 00.5 1. 1,234 1,5 2024-01-31 2024-13-45 2024-01-31T08:30:00.123Z 2024-01-31T08:30:00,5
		0001-02-03 01/02/2024 13/02/24 31.01.2024 NA null B7 Jan3124 EUR12 e5 Inf true word - $5 [1] 9:30`)
	layout := &rowformat.Layout{Columns: make([]eval.Column, 1)}
	d := &dialect{shape: csvscan.Shape{Columns: 1}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		fast, slow := newSample(layout, d, false), newSample(layout, d, false)
		var shown []string
		for range 2 + random.IntN(8) {
			cell := cells[random.IntN(len(cells))]
			shown, fast.rows, slow.rows = append(shown, cell), fast.rows+1, slow.rows+1
			fast.learnRow(nil, []string{cell})
			slow.learnCell(0, cell)
		}
		slow.seen[0].forms = fast.seen[0].forms
		if !reflect.DeepEqual(fast.seen, slow.seen) || !reflect.DeepEqual(fast.columns, slow.columns) {
			t.Fatalf("from %q it learns\n%+v %+v, want\n%+v %+v",
				shown, fast.seen, fast.columns, slow.seen, slow.columns)
		}
	}
}
