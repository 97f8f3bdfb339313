package scan

import (
	"encoding/binary"
	"errors"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// Row is a copy of one row, which outlives its scan.
type Row struct {
	rows.Row
	// Truth is the condition's answer, in a row that [Data.Count] gave.
	Truth lang.Truth
	// heap is where [Data.Sort] has put it.
	heap int
}

// JSON returns the row as a JSON object.
func (r *Row) JSON() string { return strings.TrimSpace(mem.String(r.Row.JSON())) }

// Value returns what an expression comes to in the row. It may be invalid.
func (r *Row) Value(source plan.Node) (value.Value, error) {
	w, err := r.load(source, plain)
	if err != nil {
		return value.Value{}, err
	}
	return w.Value(0), nil
}

// Invalid returns why a condition or expression is invalid in the row, or nil if it is not.
func (r *Row) Invalid(source plan.Node) *eval.InvalidError {
	if v, _ := r.Value(source); v.Invalid() != nil {
		return eval.NewInvalidError(v.Invalid())
	}
	return nil
}

// Explain explains a condition's answer for the row.
func (r *Row) Explain(condition plan.Node) (*eval.Explanation, error) {
	w, err := r.load(condition, explained)
	if err != nil {
		return nil, err
	}
	return eval.Explain(w), nil
}

func (r *Row) load(source plan.Node, compile compiler) (eval.Worker, error) {
	p, err := rowformat.Of(r.Layout).Compile(rowformat.Query{Plan: source})
	if err != nil {
		return nil, err
	}
	w := compile(p.Program).NewWorker()
	return w, p.NewLoader(w)(r.Text, r.Cells)
}

// A picker copies rows on all cores, and lists them in input order. A worker
// writes each copy's index, its ticket, as output; the pipeline puts those in order.
type picker struct {
	mu     sync.Mutex
	copies []*Row

	picked []*Row
	// room, if positive, is how many bytes of rows end the run with errEnough.
	room, used int
}

const ticketSize = 4

var errEnough = errors.New("enough rows")

func (p *picker) pick(row *rows.Row, truth lang.Truth, out *rows.Output) {
	p.add(&Row{Row: row.Clone(), Truth: truth}, out)
}

func (p *picker) add(copied *Row, out *rows.Output) {
	p.mu.Lock()
	defer p.mu.Unlock()
	out.Kept = binary.LittleEndian.AppendUint32(out.Kept, uint32(len(p.copies)))
	p.copies = append(p.copies, copied)
}

func (p *picker) Write(tickets []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for rest := tickets; len(rest) > 0; rest = rest[ticketSize:] {
		row := p.copies[binary.LittleEndian.Uint32(rest)]
		p.picked = append(p.picked, row)
		p.used += len(row.Text)
		if p.room > 0 && p.used > p.room {
			return 0, errEnough
		}
	}
	return len(tickets), nil
}
