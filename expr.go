package rowsift

import (
	"encoding/json"
	"errors"
	"reflect"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Expr is a compiled expression, such as a routing key or a message. It never changes, and is safe for concurrent use.
type Expr struct {
	root plan.Node
	// workers holds a *sync.Pool of eval.Worker for each type of row that has come.
	workers sync.Map
}

// CompileExpr parses and checks an expression of any kind, such as lower(country) or price * quantity.
// It takes the options of [Compile]. A mistake in it gives an [*Error].
func CompileExpr(source string, options ...Option) (*Expr, error) {
	env, err := plan.EnvOf(options)
	if err != nil {
		return nil, err
	}
	tree, err := check.Parse(source, env)
	if err != nil {
		return nil, err
	}
	root, err := check.Expression(tree, env)
	if err != nil {
		return nil, err
	}
	return &Expr{root: root}, nil
}

// Eval returns the expression's value for any row that [Filter.Match] takes, and its errors are those of Match.
//
// The value is nil for null, or a bool, string, int64, float64, time.Time or time.Duration, or a []any or
// map[string]any of those. A number that neither an int64 nor a float64 holds exactly is a json.Number, and
// a Go enum is its name. A path with [*] gives a list. The value shares nothing with the row.
func (e *Expr) Eval(row any) (any, error) {
	if e == nil || e.root == nil {
		return nil, errors.New("the expression is nil; was the error from CompileExpr ignored?")
	}
	workers, err := e.workersFor(reflect.TypeOf(row))
	if err != nil {
		return nil, err
	}
	w := workers.Get().(eval.Worker)
	defer workers.Put(w)
	if raw, isJSON := row.(json.RawMessage); isJSON {
		err = w.LoadJSON(raw)
	} else {
		err = eval.LoadGo(w, e.root.Info().Source.Types, row)
	}
	if err != nil {
		return nil, err
	}
	x, invalid := e.copyOf(w.Value(0))
	if invalid != nil {
		return nil, concealed(eval.Err(invalid.AsAnswer()), e.root, row)
	}
	return x, nil
}

func (e *Expr) workersFor(t reflect.Type) (*sync.Pool, error) {
	if known, ok := e.workers.Load(t); ok {
		return known.(*sync.Pool), nil
	}
	var program eval.Program
	var err error
	if t == reflect.TypeFor[json.RawMessage]() {
		program, err = eval.JSON(nil, e.root)
	} else {
		program, err = eval.GoObjects(t, e.root)
	}
	if err != nil {
		return nil, err
	}
	workers, _ := e.workers.LoadOrStore(t, workerPool(program))
	return workers.(*sync.Pool), nil
}

func (e *Expr) copyOf(v value.Value) (any, *value.Invalid) {
	m := e.root.Info()
	copier := govalue.Copier{Types: m.Source.Types, Zone: m.Source.Zone, Room: m.Source.Limits.Work, Names: true}
	x, invalid := copier.Any(v)
	if invalid != nil && invalid.Expr == nil { // It lies inside a list or an object that nothing else has read.
		invalid.Tree, invalid.Expr = m.Source.Tree, m.Expr
	}
	return x, invalid
}

// String returns the canonical text of the expression.
func (e *Expr) String() string {
	if e == nil || e.root == nil {
		return "<nil>"
	}
	return lang.Print(e.root.Info().Expr)
}
