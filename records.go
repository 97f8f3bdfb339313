package rowsift

import (
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
)

// RecordFilter is a filter bound to a CSV header. It is safe for concurrent use.
type RecordFilter struct {
	program eval.Program
	width   int
	filter  *Filter
}

// BindCSV finds the condition's fields in a header, once for all the records
// under it. A field that the header lacks, or has twice, gives an [*Error].
func (f *Filter) BindCSV(header []string) (*RecordFilter, error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	program, err := eval.Records(csvColumns(header), plan.Of(f))
	if err != nil {
		return nil, err
	}
	return &RecordFilter{program, len(header), f}, nil
}

// Match reports whether the condition is true for a record. An empty cell is null.
func (f *RecordFilter) Match(record []string) (bool, error) {
	truth, err := f.Test(record)
	return truth == True, err
}

// Test is Match with the four-way answer. It is Invalid whenever there is an error.
func (f *RecordFilter) Test(record []string) (Truth, error) {
	if f == nil || f.program == nil {
		return Invalid, plan.ErrNilFilter
	}
	if len(record) != f.width {
		return Invalid, wrongWidth(record, f.width)
	}
	return f.filter.answered(f.program.TestRecord(record), nil)
}

func csvColumns(header []string) []eval.Column {
	columns := make([]eval.Column, len(header))
	for i, name := range header {
		columns[i].Name = strings.TrimSpace(strings.TrimPrefix(name, "\ufeff")) // encoding/csv keeps a BOM
	}
	return columns
}

func wrongWidth(record []string, width int) error {
	return fmt.Errorf("the record's length is %d, but the header's is %d", len(record), width)
}
