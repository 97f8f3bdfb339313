// Package reference is a slow and obvious evaluator of the language, written to
// test the fast one against. It takes the parser's tree, and shares no reading,
// comparing, arithmetic or pattern code with the product. It checks nothing, so
// give it only conditions that compile, and it has no limits.
package reference

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// Env is all that an answer depends on. Values are nil, bool, Go's numbers,
// json.Number, string, []byte, [Cell], time.Time, time.Duration, []any and map[string]any.
type Env struct {
	Row, Params   map[string]any
	Zone          *time.Location
	Now           time.Time
	InvalidAsNull bool
	// Unequal, if set, notes that a text with a digit was found unequal to a
	// field's number, time or duration. Against a constant it would have been invalid.
	Unequal *bool
}

// Test returns the answer of a condition.
func (env Env) Test(e lang.Expr) lang.Truth {
	switch env.scope().truth(e) {
	case true:
		return lang.True
	case false:
		return lang.False
	case nil:
		return lang.Unknown
	}
	return lang.Invalid
}

// Value returns the value of an expression, in the form that [Describe] takes.
func (env Env) Value(e lang.Expr) any { return env.scope().gather(e) }

func (env Env) scope() scope {
	if env.Zone == nil {
		env.Zone = time.UTC
	}
	return scope{Env: env}
}

// scope is an Env and the elements that loops have reached.
type scope struct {
	Env
	variables map[string]any
	// elements are by the text of their path, such as items[*].
	elements map[string]any
	// joined are the elements that the tests of one and share, in the reading where they do.
	joined map[string]any
}

// settle is applied wherever an invalid value may arise.
func (s scope) settle(v any) any {
	v = normal(v)
	if isInvalid(v) && s.InvalidAsNull {
		return nil
	}
	return v
}

func (s scope) truth(e lang.Expr) any {
	if operation, ok := lang.Unparen(e).(*lang.Operation); ok && !operation.Op.IsArithmetic() {
		if operation.Op == lang.OpNot {
			s.joined = nil
		}
		return s.value(e)
	}
	return s.some([]lang.Expr{e}, func(s scope) any { return s.asTruth(s.value(e)) })
}

func (s scope) asTruth(v any) any { return s.settle(s.as(boolean, v)) }

func (s scope) value(e lang.Expr) any { return s.settle(s.unsettled(e)) }

func (s scope) unsettled(e lang.Expr) any {
	switch e := e.(type) {
	case *lang.Literal:
		return s.literal(e)
	case *lang.Param:
		return asWritten(s.Params[e.Name])
	case *lang.Paren:
		return s.value(e.X)
	case *lang.Row:
		return s.Row
	case *lang.Each:
		return s.elements[pathKey(e)]
	case *lang.Sequence:
		return listOf(s.values(e.Items))
	case *lang.Call:
		return s.call(e)
	case *lang.Operation:
		return s.operation(e)
	}
	if e, ok := e.(*lang.Index); ok && !namesNoField(e.Key) && kindOf(s.value(e.Key)) == number {
		name, _ := textOf(s.value(e.Key))
		object, _ := s.value(e.X).(map[string]any)
		if _, spelled := object[name]; spelled {
			return Invalid{}
		}
	}
	v, _ := s.find(e)
	return v
}

func (s scope) values(args []lang.Expr) []any {
	values := []any{}
	for _, arg := range args {
		values = append(values, s.value(arg))
	}
	return values
}

func (s scope) literal(e *lang.Literal) any {
	switch e.Value.Kind() {
	case lang.Boolean:
		return e.Value.Bool()
	case lang.Text:
		return e.Value.Text()
	case lang.Number:
		return s.read(number, e.Spelling)
	case lang.Time:
		return s.read(instant, e.Spelling)
	case lang.Duration:
		return s.read(duration, e.Spelling)
	}
	return nil
}

// asWritten makes a parameter compare as the same literal would.
func asWritten(param any) any {
	switch v := param.(type) {
	case float32:
		return float(v)
	case []any:
		list := []any{}
		for _, element := range v {
			list = append(list, asWritten(element))
		}
		return list
	}
	return param
}

// find follows a path, and reports whether it led anywhere.
func (s scope) find(e lang.Expr) (any, bool) {
	switch e := lang.Unparen(e).(type) {
	case *lang.Name:
		if v, ok := s.variables[e.Name]; ok {
			return v, true
		}
		v, ok := s.Row[e.Name]
		return v, ok
	case *lang.Member:
		return step(s.value(e.X), e.Name)
	case *lang.Index:
		return step(s.value(e.X), s.value(e.Key))
	}
	return s.value(e), true
}

var objectInText = regexp.MustCompile(`(?s)^\s*\{\s*".*\}\s*$`)

func step(v, key any) (any, bool) {
	name, _ := textOf(key)
	list, _ := v.([]any)
	object, _ := v.(map[string]any)
	switch {
	case isInvalid(v), isInvalid(key):
		return Invalid{}, false
	case isNull(key):
		return nil, false
	case kindOf(key) != text && kindOf(key) != number, kindOf(key) == text && len(list) > 0,
		kindOf(v) == text && (kindOf(key) == number || name == "length" || objectInText.MatchString(fmt.Sprint(v))):
		return Invalid{}, false
	case kindOf(v) != sequence && kindOf(key) == number:
		return nil, false
	case kindOf(key) == text:
		found, ok := object[name]
		return found, ok
	}
	i, ok := whole(key)
	if !ok {
		return Invalid{}, false
	}
	if i < 0 {
		i += int64(len(list))
	}
	if i < 0 || i >= int64(len(list)) {
		return nil, false
	}
	return list[i], true
}

func (s scope) operation(e *lang.Operation) any {
	switch {
	case e.Op.IsLogic():
		var truths []any
		for _, arg := range e.Args {
			truths = append(truths, s.truth(arg))
		}
		if e.Op == lang.OpAnd && s.joined == nil {
			truths = append(truths, s.readingsAgree(e))
		}
		return map[lang.Op]any{lang.OpOr: or(truths...), lang.OpAnd: and(truths...), lang.OpNot: not(truths[0])}[e.Op]
	case e.Op == lang.OpNegate:
		return negate(s.quantity(s.value(e.Args[0])))
	case e.Op.IsArithmetic():
		return s.arithmetic(e.Op, s.value(e.Args[0]), s.value(e.Args[1]))
	}
	return s.some(sidesOf(e), func(s scope) any {
		if e.Negated {
			return not(s.settle(s.comparison(e)))
		}
		return s.settle(s.comparison(e))
	})
}

// or takes true, false, nil and Invalid, and gives the strongest.
func or(truths ...any) any {
	for _, strongest := range []any{true, Invalid{}, nil} {
		if slices.Contains(truths, strongest) {
			return strongest
		}
	}
	return false
}

func and(truths ...any) any {
	for _, strongest := range []any{false, Invalid{}, nil} {
		if slices.Contains(truths, strongest) {
			return strongest
		}
	}
	return true
}

func not(truth any) any {
	if b, ok := truth.(bool); ok {
		return !b
	}
	return truth
}

func isCall(e lang.Expr, names ...string) bool {
	call, ok := lang.Unparen(e).(*lang.Call)
	return ok && slices.Contains(names, strings.ToLower(call.Name))
}
