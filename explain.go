package rowsift

import (
	"encoding/json"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
)

// Explanation is a condition as a tree, with each part's answer for one row and
// the values it saw. Its String draws the tree.
type Explanation = eval.Explanation

// Explain tells why a row does or does not match. It takes what [Filter.Match]
// takes, and its Truth is that of [Filter.Test]. An invalid value is part of
// the explanation; the error is for a row that cannot be tested at all.
//
// It is slower than Match, and runs every part, even one that Match skips
// because the answer is settled. So it may call a function more than once.
func (f *Filter) Explain(row any) (*Explanation, error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	if raw, ok := row.(json.RawMessage); ok {
		return f.ExplainJSON(raw)
	}
	explanation, err := f.goProgram().Explain(row)
	return f.concealed(explanation, row), err
}

// ExplainJSON is [Filter.Explain] for a JSON object.
func (f *Filter) ExplainJSON(row []byte) (*Explanation, error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	if f.jsonExplainers.Load() == nil {
		program, err := eval.JSON(nil, plan.Of(f))
		if err != nil {
			return nil, err
		}
		f.jsonExplainers.Store(workerPool(program.WithParts()))
	}
	workers := f.jsonExplainers.Load()
	w := workers.Get().(eval.Worker)
	defer workers.Put(w)
	if err := w.LoadJSON(row); err != nil {
		return nil, err
	}
	return f.concealed(eval.Explain(w), nil), nil
}

// ExplainCSV is [Filter.Explain] for a record under a header, as [Filter.BindCSV] reads them.
func (f *Filter) ExplainCSV(header, record []string) (*Explanation, error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	if len(record) != len(header) {
		return nil, wrongWidth(record, len(header))
	}
	program, err := eval.Records(csvColumns(header), plan.Of(f))
	if err != nil {
		return nil, err
	}
	w := program.WithParts().NewWorker()
	w.LoadRecord(record)
	return f.concealed(eval.Explain(w), nil), nil
}
