package eval

import (
	"reflect"
	"sync"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// TypedProgram tests rows of type T. It is safe for concurrent use.
type TypedProgram[T any] struct {
	// Plan is the condition as it was checked against T.
	Plan  plan.Node
	test  test
	table func() *truthTable
}

// Typed compiles a condition for rows of type T.
func Typed[T any](condition plan.Node) (*TypedProgram[T], error) {
	program, err := goProgram(condition, reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	root := program.plans[0]
	table := sync.OnceValue(func() *truthTable {
		if plan.Joined(root) != nil {
			return nil
		}
		return newCompiler(root, program.binding).truthTable(root)
	})
	return &TypedProgram[T]{root, program.first, table}, nil
}

// Test returns the answer for a row, which must not be nil.
func (p *TypedProgram[T]) Test(row *T) value.Answer { return p.test(structRow(row), nil) }

// Indexes appends the indexes of the rows that match. It ends at the first row that is invalid,
// and returns its index and its answer.
//
// It takes the rows in batches. Each simple test runs over a whole batch, and
// only the rows that those leave undecided go through the closures.
func (p *TypedProgram[T]) Indexes(dst []int, rows []T) (_ []int, failed int, _ value.Answer) {
	const batchRows = 128 // so that the rows are still in the nearest cache for the last test
	table, size := p.table(), reflect.TypeFor[T]().Size()
	if table == nil {
		table = &truthTable{answers: [2 * notANumber]lang.Truth{undecided}}
	}
	for start := 0; start < len(rows); start += batchRows {
		batch := rows[start:min(start+batchRows, len(rows))]
		var room [batchRows]uint8
		sets := room[:len(batch)]
		for i := range table.probes {
			table.probes[i].mark(sets, mem.SliceData(batch), size)
		}
		for i := 0; i < len(sets); i++ {
			if table.answers[sets[i]] != undecided {
				var taken int
				dst, taken = table.appendTrue(dst, sets[i:], start+i)
				i += taken - 1
			} else if answer := p.Test(&batch[i]); answer.Invalid != nil {
				return dst, start + i, answer
			} else if answer.Truth == lang.True {
				dst = append(dst, start+i)
			}
		}
	}
	return dst, 0, value.Answer{}
}
