package eval

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
)

// GoProgram tests maps, structs and the caller's own rows. It compiles its plan
// for each type of row when it first meets one, and is safe for concurrent use.
type GoProgram struct {
	plan plan.Node
	// maps tests a map[string]any.
	maps test
	// first is nearly always the only other type, and is found without hashing.
	first  atomic.Pointer[typeTest]
	others sync.Map // type word to *typeTest
}

// typeTest tests the rows of one Go type.
type typeTest struct {
	typ  mem.Pointer
	test func(row any, s *scratch) value.Answer
	// explainers holds workers that can explain such rows. It is made when the first row is explained.
	explainers atomic.Pointer[explainers]
}

type explainers struct {
	workers sync.Pool
	copier  *govalue.Reader
}

// GoRows returns the program of a condition for Go values.
func GoRows(condition plan.Node) *GoProgram {
	return &GoProgram{plan: condition, maps: compile(condition, mapBinding{}).standalone()}
}

// TestMap returns the answer for a map.
func (p *GoProgram) TestMap(row map[string]any) value.Answer { return p.maps(mapRow(row), nil) }

// Test returns the answer for a row of any type. It is invalid for what is no row. in may be nil.
func (p *GoProgram) Test(row any, in *call.Inputs) value.Answer {
	if in == nil {
		return p.testOf(row).test(row, nil)
	}
	s := borrow(defaultSettings)
	s.Inputs = *in
	if m, ok := row.(map[string]any); ok {
		return s.giveBack(p.maps(mapRow(m), s))
	}
	return s.giveBack(p.testOf(row).test(row, s))
}

func (p *GoProgram) testOf(row any) *typeTest {
	if first := p.first.Load(); first != nil && first.typ == mem.TypeWord(row) {
		return first
	}
	return p.findTest(row)
}

func (p *GoProgram) findTest(row any) *typeTest {
	typ := mem.TypeWord(row)
	if known, ok := p.others.Load(typ); ok {
		return known.(*typeTest)
	}
	known, err := p.newTest(row)
	if err != nil {
		known = &typeTest{test: func(any, *scratch) value.Answer { return untestable(err) }}
	}
	known.typ = typ
	if !p.first.CompareAndSwap(nil, known) {
		p.others.Store(typ, known)
	}
	return known
}

func (p *GoProgram) newTest(example any) (*typeTest, error) {
	if _, ok := example.(map[string]any); ok {
		return &typeTest{test: func(row any, s *scratch) value.Answer {
			return p.maps(mapRow(row.(map[string]any)), s)
		}}, nil
	}
	program, copier, err := p.programFor(example)
	if err != nil {
		return nil, err
	}
	t, known := program.first, new(typeTest)
	known.test = func(row any, s *scratch) value.Answer {
		address := mem.Unbox(row)
		if address == nil {
			return untestable(errNilRow)
		}
		return t(rowRef{address}, s)
	}
	if copier != nil {
		known.test = func(row any, s *scratch) value.Answer {
			if s != nil {
				return t(rowRef{copier.Copy(row, &s.word.at)}, s)
			}
			s = borrow(defaultSettings)
			return s.giveBack(t(rowRef{copier.Copy(row, &s.word.at)}, s))
		}
	}
	return known, nil
}

// programFor compiles the plan for rows of the example's type, each given by its address.
// It returns a reader if such a row must be copied out of its interface to have one.
func (p *GoProgram) programFor(example any) (_ *program, copier *govalue.Reader, err error) {
	t := reflect.TypeOf(example)
	switch {
	case t == nil:
		return nil, nil, errNilRow
	case t.Kind() == reflect.Pointer:
		t = t.Elem()
	default:
		for _, reader := range (goBinding{t: t}).readers(p.plan) {
			if !reader.InPlace {
				copier = reader
			}
		}
	}
	program, err := goProgram(p.plan, t)
	return program, copier, err
}

// PlanFor returns the condition as it is checked against rows of the example's type.
func (p *GoProgram) PlanFor(example any) (plan.Node, error) {
	program, _, err := p.programFor(example)
	if err != nil {
		return nil, err
	}
	return program.plans[0], nil
}

// Explain explains the answer for a row of any type. The error is for what is no row.
func (p *GoProgram) Explain(row any) (*Explanation, error) {
	known := p.testOf(row)
	if known.explainers.Load() == nil {
		program, copier, err := p.programFor(row)
		if err != nil {
			return nil, err
		}
		program.WithParts()
		known.explainers.Store(&explainers{sync.Pool{New: func() any { return program.NewWorker() }}, copier})
	}
	pool, address := known.explainers.Load(), mem.Unbox(row)
	if pool.copier != nil {
		address = pool.copier.Copy(row, nil)
	} else if address == nil {
		return nil, errNilRow
	}
	w := pool.workers.Get().(*worker)
	w.load(rowRef{address})
	explanation, answer := w.explain()
	defer pool.workers.Put(w)
	if answer.Invalid != nil && answer.Invalid.Code == "" {
		return nil, answer.Invalid.Cause
	}
	return explanation, nil
}
