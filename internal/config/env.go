package config

import (
	"maps"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/schema"
)

// Env returns the checker's environment for a schema. A nil schema knows nothing.
func Env(s *schema.Schema) plan.Env {
	if s == nil {
		return plan.Env{}
	}
	env := plan.Env{Row: s.Row, Restricted: !s.Complete, Declared: s.Params, Funcs: map[string]*call.Func{}}
	for name, f := range s.Funcs {
		env.Funcs[name] = record(f)
	}
	return env
}

// record returns a function that can be checked, but gives an invalid value if it is run.
func record(f schema.Func) *call.Func {
	record := &call.Func{
		Name: f.Name, Doc: f.Description, Variadic: f.Variadic,
		External: true, Varies: true, Result: f.Returns.Possible(),
		Call: func(*call.Context, []value.Value) value.Value {
			const why = "cannot be computed: the function is your program's, and only that can call it"
			return value.NewInvalid(lang.CodeFunctionFailed, value.Value{}, why, "")
		},
	}
	for i, argument := range f.Arguments {
		kinds := argument.Type.Meant() // a text that spells a time is passed as a time
		record.Params = append(record.Params, call.Param{
			Name: argument.Name, Kinds: kinds, Optional: f.Variadic && i == len(f.Arguments)-1,
			Gathers: kinds == lang.List || argument.Name == anyArgument,
		})
	}
	return record
}

// WithParams returns a copy of s, which may be nil, that also declares some parameters of any type.
func WithParams(s *schema.Schema, names ...string) *schema.Schema {
	wider := copyOf(s)
	for _, name := range names {
		if _, declared := wider.Params[name]; !declared {
			wider.Params[name] = nil
		}
	}
	return wider
}

// WithAnyParams is [WithParams] for each parameter that a tree uses.
func WithAnyParams(s *schema.Schema, tree *lang.Tree) *schema.Schema {
	var names []string
	for node := range lang.Walk(tree.Root) {
		if param, ok := node.(*lang.Param); ok {
			names = append(names, param.Name)
		}
	}
	return WithParams(s, names...)
}

// anyArgument names an argument of which nothing is known, not even whether it takes tags[*] as one list.
const anyArgument = "…"

// WithAnyFuncs returns a copy of s, which may be nil, that also declares each function that a tree calls and
// that only the caller could supply: one that is not built in, or whose built-in namesake takes other arguments.
func WithAnyFuncs(s *schema.Schema, tree *lang.Tree) *schema.Schema {
	wider := copyOf(s)
	for node := range lang.Walk(tree.Root) {
		c, ok := node.(*lang.Call)
		if !ok {
			continue
		}
		name := strings.ToLower(c.Name)
		if builtin := funcs.Lookup(name); wider.Funcs[name].Name != "" || builtin != nil && builtin.Takes(len(c.Args)) {
			continue
		}
		wider.Funcs[name] = schema.Func{Name: c.Name, Variadic: true, Arguments: []lang.Field{{Name: anyArgument}}}
	}
	return wider
}

func copyOf(s *schema.Schema) *schema.Schema {
	copied := &schema.Schema{Params: map[string]*lang.Type{}, Funcs: map[string]schema.Func{}}
	if s != nil {
		copied.Row, copied.Complete, copied.Files = s.Row, s.Complete, s.Files
		maps.Copy(copied.Params, s.Params)
		maps.Copy(copied.Funcs, s.Funcs)
	}
	return copied
}
