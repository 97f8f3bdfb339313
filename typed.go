package rowsift

import (
	"fmt"
	"iter"
	"reflect"
	"sync/atomic"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
)

// TypedFilter is a filter that has been checked against T and reads its fields
// by their offsets. It never changes, and is safe for concurrent use.
type TypedFilter[T any] struct {
	// Filter knows the types of T's fields, which sqlgen goes by.
	*Filter
	// program is nil while a filter from Rebind is young.
	program atomic.Pointer[eval.TypedProgram[T]]
}

// CompileFor is [Compile] for rows of type T. A field that T lacks, or a
// comparison that its types make impossible, is a mistake too.
func CompileFor[T any](condition string, options ...Option) (*TypedFilter[T], error) {
	f, err := compileAgainst(reflect.TypeFor[T](), condition, options)
	if err != nil {
		return nil, err
	}
	return For[T](f)
}

// For checks a filter that is already compiled against T.
func For[T any](f *Filter) (*TypedFilter[T], error) {
	if f.isNil() {
		return nil, plan.ErrNilFilter
	}
	program, err := eval.Typed[T](plan.Of(f))
	if err != nil {
		return nil, err
	}
	typed := &TypedFilter[T]{Filter: newFilter(program.Plan)}
	typed.program.Store(program)
	return typed, nil
}

// Match reports whether the condition is true for a row. The error is an [*InvalidError].
func (f *TypedFilter[T]) Match(row *T) (bool, error) {
	if f == nil {
		return false, plan.ErrNilFilter
	}
	program := f.program.Load()
	if program != nil && row != nil {
		a := program.Test(row)
		if a.Invalid != nil {
			return false, f.errorOf(a, row)
		}
		return a.Truth == True, nil
	}
	if program == nil && f.Filter != nil && !f.rebound.isYoung() {
		_, _ = f.compiled() // The next line reports any mistake.
	}
	return f.Filter.Match(row)
}

func (f *TypedFilter[T]) compiled() (*eval.TypedProgram[T], error) {
	if f == nil || f.Filter == nil {
		return nil, plan.ErrNilFilter
	}
	if program := f.program.Load(); program != nil {
		return program, nil
	}
	program, err := eval.Typed[T](plan.Of(f.Filter))
	f.program.Store(program)
	return program, err
}

// Indexes appends to dst the indexes of the rows that match. It tests the rows in batches,
// which is faster than calling Match for each.
//
// It stops at the first row that has an error. It then returns the indexes
// before that row, and an error that names its index and wraps that of Match.
func (f *TypedFilter[T]) Indexes(dst []int, rows []T) ([]int, error) {
	program, err := f.compiled()
	if err != nil {
		return dst, err
	}
	dst, failed, answer := program.Indexes(dst, rows)
	if answer.Invalid == nil {
		return dst, nil
	}
	return dst, fmt.Errorf("row %d: %w", failed, concealed(eval.Err(answer), program.Plan, &rows[failed]))
}

// Rebind is [Filter.Rebind], checked against T again.
func (f *TypedFilter[T]) Rebind(params map[string]any) (*TypedFilter[T], error) {
	if f == nil {
		return nil, plan.ErrNilFilter
	}
	rebound, err := f.Filter.Rebind(params) // Its plan holds T, so this is the check.
	if err != nil {
		return nil, err
	}
	return &TypedFilter[T]{Filter: rebound}, nil
}

// Select yields the rows that match. See the function [Select].
func (f *TypedFilter[T]) Select(rows iter.Seq[T]) iter.Seq2[T, error] {
	return selecting(rows, f.Match)
}

// Select yields the rows that match, and with its error each row that has one.
// The caller chooses whether an error ends the loop.
func Select[T any](f *Filter, rows iter.Seq[T]) iter.Seq2[T, error] {
	if reflect.TypeFor[T]().Kind() == reflect.Struct {
		return selecting(rows, func(row *T) (bool, error) { return f.Match(row) }) // saves boxing a copy
	}
	return selecting(rows, func(row *T) (bool, error) { return f.Match(*row) })
}

func selecting[T any](rows iter.Seq[T], match func(*T) (bool, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var current T // one for all rows, since it escapes
		for current = range rows {
			if ok, err := match(&current); (ok || err != nil) && !yield(current, err) {
				return
			}
		}
	}
}
