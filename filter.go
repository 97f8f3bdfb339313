package rowsift

import (
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

type (
	// Error is all the mistakes in one condition.
	Error = lang.Error
	// Diagnostic is one mistake, with its code, place, nearest name and fixes.
	Diagnostic = lang.Diagnostic
	// InvalidError says that a row's value could not be read as the kind it had to be.
	InvalidError = eval.InvalidError
	// Row is implemented by rows, and objects inside rows, of the caller's own type.
	Row = nested.Row
	// Truth is one of the four answers that a condition can give.
	Truth = lang.Truth
)

// The four answers. Only True matches.
const (
	False   = lang.False
	True    = lang.True
	Unknown = lang.Unknown // an operand was null
	Invalid = lang.Invalid // a value could not be read
)

// Filter is a compiled condition. It never changes, and is safe for concurrent use.
// A nil Filter matches nothing, and gives an error wherever one can be given.
type Filter struct {
	holder //nolint:unused // Package plan reaches it through a method.
	// Each kind of row is compiled for when the first one comes.
	goRows                      atomic.Pointer[eval.GoProgram]
	jsonWorkers, jsonExplainers atomic.Pointer[sync.Pool]
	reads                       atomic.Pointer[[]read]

	// templates serve Rebind, and rebound is set in a filter that came from one.
	templates atomic.Pointer[sync.Map]
	rebound   *rebound
}

type holder = plan.Holder //nolint:unused // The alias keeps the embedded field unexported.

// Compile parses and checks a condition. A mistake in it gives an [*Error].
func Compile(condition string, options ...Option) (*Filter, error) {
	return compileAgainst(nil, condition, options)
}

// compileAgainst also reports, along with any other mistakes, those that the row's type shows.
func compileAgainst(row reflect.Type, condition string, options []Option) (*Filter, error) {
	env, err := plan.EnvOf(options)
	if err != nil {
		return nil, err
	}
	withRow := env
	if row != nil && env.Row == nil {
		withRow.Row = env.Types.Reader(row).Type
	}
	tree, err := check.Parse(condition, withRow)
	if err != nil {
		return nil, err
	}
	root, err := check.Condition(tree, env)
	if err != nil && withRow.Row != env.Row {
		// The row's type may show more mistakes. It may also allow what is otherwise one, as sha > $after with '' is.
		env = withRow
		root, err = check.Condition(tree, env)
	}
	if err != nil {
		return nil, err
	}
	f := newFilter(root)
	plan.HoldLater(f, compileAgain(condition, env))
	return f, nil
}

// compileAgain is for a condition that has compiled under env before, and so cannot fail.
func compileAgain(condition string, env plan.Env) func() plan.Node {
	return func() plan.Node {
		tree, _ := check.Parse(condition, env)
		root, _ := check.Condition(tree, env)
		return root
	}
}

// CompileAST is Compile for a tree that a program has built, or parsed and then
// changed. It takes a copy. A malformed tree, such as one with a nil node or a
// cycle, gives an [*Error]; since a tree has no source, that has no places or fixes.
func CompileAST(root lang.Expr, options ...Option) (*Filter, error) {
	env, err := plan.EnvOf(options)
	if err != nil {
		return nil, err
	}
	tree, err := check.Built(root, env.Limits)
	if err != nil {
		return nil, err
	}
	checked, err := check.Condition(tree, env)
	if err != nil {
		return nil, err
	}
	return newFilter(checked), nil
}

// MustCompile is Compile for conditions written in the program. It panics on a mistake.
func MustCompile(condition string, options ...Option) *Filter {
	f, err := Compile(condition, options...)
	if err != nil {
		panic("rowsift: " + err.Error())
	}
	return f
}

func newFilter(root plan.Node) *Filter { return plan.Hold[Filter](root) }

func (f *Filter) goProgram() *eval.GoProgram {
	if f.goRows.Load() == nil {
		f.goRows.CompareAndSwap(nil, eval.GoRows(plan.Of(f)))
	}
	return f.goRows.Load()
}

func workerPool(program eval.Program) *sync.Pool {
	return &sync.Pool{New: func() any { return program.NewWorker() }}
}

// Match reports whether the condition is true for a row: a map, a struct, a
// pointer to one, a [Row] or a json.RawMessage.
//
// The error is an [*InvalidError], or an [*Error] if the condition does not fit the row's struct.
func (f *Filter) Match(row any) (bool, error) {
	if m, ok := row.(map[string]any); ok && f != nil {
		if program := f.goRows.Load(); program != nil {
			a := program.TestMap(m)
			if a.Invalid != nil {
				return false, f.errorOf(a, row)
			}
			return a.Truth == True, nil
		}
	}
	truth, err := f.Test(row)
	return truth == True, err
}

// Test is Match with the four-way answer. It is Invalid whenever there is an error.
func (f *Filter) Test(row any) (Truth, error) {
	if raw, ok := row.(json.RawMessage); ok {
		return f.TestJSON(raw)
	}
	if f != nil {
		if program := f.goRows.Load(); program != nil {
			return f.answered(program.Test(row, nil), row)
		}
	}
	return f.testWith(row, call.Inputs{})
}

// MatchContext is Match with a context. Functions whose first parameter is a
// context.Context are given it. Once it is done, loops end and its error is returned.
func (f *Filter) MatchContext(ctx context.Context, row any) (bool, error) {
	truth, err := f.TestContext(ctx, row)
	return truth == True, err
}

// TestContext is [Filter.MatchContext] with the four-way answer. It is Invalid whenever there is an error.
func (f *Filter) TestContext(ctx context.Context, row any) (Truth, error) {
	if err := ctx.Err(); err != nil {
		return Invalid, err
	}
	truth, err := f.testWith(row, call.Inputs{Ctx: ctx})
	if err := ctx.Err(); err != nil { // The answer may rest on a part that was cut short.
		return Invalid, err
	}
	return truth, err
}

// testWith takes any row, and compiles for it if need be.
func (f *Filter) testWith(row any, in call.Inputs) (Truth, error) {
	if f.isNil() {
		return Invalid, plan.ErrNilFilter
	}
	if f.rebound != nil {
		if truth, ok, err := f.rebound.tryTemplate(row, in); ok {
			return truth, err
		}
	}
	raw, isJSON := row.(json.RawMessage)
	if !isJSON {
		return f.answered(f.goProgram().Test(row, &in), row)
	}
	if f.jsonWorkers.Load() == nil {
		program, err := eval.JSON(nil, plan.Of(f))
		if err != nil {
			return Invalid, err
		}
		f.jsonWorkers.Store(workerPool(program))
	}
	workers := f.jsonWorkers.Load()
	w := workers.Get().(eval.Worker)
	w.SetInputs(in)
	truth, err := f.testJSON(w, raw)
	w.SetInputs(call.Inputs{})
	workers.Put(w)
	return truth, err
}

// MatchJSON reports whether the condition is true for a JSON object. The whole
// object is validated, but nothing is decoded that the condition does not need.
func (f *Filter) MatchJSON(row []byte) (bool, error) {
	truth, err := f.TestJSON(row)
	return truth == True, err
}

// TestJSON is MatchJSON with the four-way answer. It is Invalid whenever there is an error.
func (f *Filter) TestJSON(row []byte) (Truth, error) {
	if f == nil || f.jsonWorkers.Load() == nil {
		return f.testWith(json.RawMessage(row), call.Inputs{})
	}
	workers := f.jsonWorkers.Load()
	w := workers.Get().(eval.Worker)
	truth, err := f.testJSON(w, row)
	workers.Put(w)
	return truth, err
}

func (f *Filter) testJSON(w eval.Worker, row []byte) (Truth, error) {
	if err := w.LoadJSON(row); err != nil {
		return Invalid, err
	}
	return f.answered(w.Test(0), nil)
}

// answered is small enough to be inlined.
func (f *Filter) answered(a value.Answer, row any) (truth Truth, err error) {
	if a.Invalid != nil {
		err = f.errorOf(a, row)
	}
	return a.Truth, err
}

// Fields lists the paths that the condition reads, such as items[*].price, in order of first use.
func (f *Filter) Fields() []string {
	var paths []string
	for _, field := range plan.Fields(planOf(f)) {
		paths = append(paths, field.Path.String())
	}
	return paths
}

// AST returns the syntax tree, which must not be changed.
func (f *Filter) AST() *lang.Tree { return withKnownValues(planOf(f)) }

// String returns the canonical text of the condition.
func (f *Filter) String() string { return lang.Print(f.AST().Root) }
