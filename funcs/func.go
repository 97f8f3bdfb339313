// Package funcs holds the language's functions, one record each. The checker,
// the evaluator, the reference page and the REPL's help all read these records.
package funcs

import (
	"iter"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
)

// body computes the result of a function from its arguments.
type body = func(*call.Context, []value.Value) value.Value

var builtins = slices.Concat(textFuncs, listFuncs, numberFuncs, timeFuncs, readingFuncs, otherFuncs)

var byName = func() map[string]*call.Func {
	index := map[string]*call.Func{}
	for _, f := range builtins {
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			index[name] = f
		}
	}
	return index
}()

// All yields the language's own functions, in the order of the manual.
func All() iter.Seq[*call.Func] { return slices.Values(builtins) }

// Lookup returns the built-in function of that name, in any letter case, or nil.
func Lookup(name string) *call.Func { return byName[strings.ToLower(name)] }

func group(name string, members ...*call.Func) []*call.Func {
	for _, f := range members {
		f.Group = name
	}
	return members
}
