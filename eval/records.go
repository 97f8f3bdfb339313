package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Records compiles plans for the records under a header. Its error is a [*lang.Error].
func Records(columns []Column, plans ...plan.Node) (Program, error) {
	return newProgram(&recordBinding{slices.Clone(columns), HeaderType(columns), make([]bool, len(columns))}, plans)
}

func (p *program) Used() (columns []int) {
	for i, used := range p.binding.(*recordBinding).used {
		if used {
			columns = append(columns, i)
		}
	}
	return columns
}

func (p *program) TestRecord(record []string) value.Answer {
	return p.first(recordRow(record, len(p.binding.(*recordBinding).columns)), nil)
}

func (w *worker) LoadRecord(record []string) { w.load(recordRow(record, w.width)) }

// recordBinding reads the cells of a record by their index.
type recordBinding struct {
	columns []Column
	header  *lang.Type
	used    []bool
}

func (b *recordBinding) rowType() *lang.Type { return b.header }

// whole is never called: under a header, the checker lists the cells.
func (*recordBinding) whole(n *plan.Row) getter { panic(plan.Unknown(n)) }

func (b *recordBinding) field(field *plan.Field) accessor {
	column, index := &b.columns[field.Column], field.Column
	b.used[field.Column] = true
	p := accessor{
		get:        func(row rowRef, _ *scratch) value.Value { return column.Value(row.cell(index)) },
		exists:     alwaysExists,
		specialize: func(fast *fastCompare) test { return specializeCell(column, index, fast) },
	}
	if len(column.Nulls) == 0 {
		point := decimalMarkOf(column)
		p.estimate = func(row rowRef, _ *scratch) value.Estimate { return value.EstimateText(row.cell(index), point) }
	}
	return p
}

//go:noinline
func specializeCell(column *Column, index int, fast *fastCompare) test {
	example := value.Cell("example", column.Notation)
	ofText := fast.textReader(example)
	// No word for null is a number, so a range leaves those undecided by itself.
	if numbers := fast.numbers(); numbers != nil && len(column.Nulls) == 0 {
		return func(row rowRef, s *scratch) value.Answer {
			cell := row.cell(index)
			if n, ok := value.WholeNumber(cell); ok {
				return value.Answer{Truth: numbers.HasInt(n) ^ fast.flip}
			}
			return fast.answer(ofText(cell), row, s)
		}
	}
	want, isEqual := fast.onlyText(example)
	return func(row rowRef, s *scratch) value.Answer {
		switch cell := row.cell(index); {
		case column.IsNull(cell):
			return fast.answer(fast.of(value.NullCell(cell)), row, s)
		case isEqual:
			return value.Answer{Truth: truth(value.SameText(cell, want)) ^ fast.flip}
		default:
			return fast.answer(ofText(cell), row, s)
		}
	}
}

func decimalMarkOf(column *Column) byte {
	if column.Notation.Decimal == lang.DecimalComma {
		return ','
	}
	return '.'
}
