package main

import (
	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

	"github.com/rowsift/rowsift"
)

// must is for the benchmark's own conditions and rows, where an error is a bug.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// one counts a match.
func one(matched bool) int {
	if matched {
		return 1
	}
	return 0
}

func rowsiftOn(rows []any, condition string, options ...rowsift.Option) contender {
	f := rowsift.MustCompile(condition, options...)
	return contender{"rowsift", func(i int) int { return one(must(f.Match(rows[i]))) }}
}

// compileExpr gives expr its best setting: a typed environment, and a VM that the caller reuses.
func compileExpr(example any, source string, options ...expr.Option) *vm.Program {
	return must(expr.Compile(source, append(options, expr.Env(example), expr.AsBool(), expr.MaxNodes(0))...))
}

func exprOn(rows []any, source string, options ...expr.Option) contender {
	program, machine := compileExpr(rows[0], source, options...), new(vm.VM)
	return contender{"expr", func(i int) int { return one(must(machine.Run(program, rows[i])).(bool)) }}
}

// compileCEL gives cel-go its best setting: checked against declared types, and optimised.
func compileCEL(source string, options ...cel.EnvOption) cel.Program {
	env := must(cel.NewEnv(append(options, ext.Strings(), cel.ParserExpressionSizeLimit(-1))...))
	ast, issues := env.Compile(source)
	return must(env.Program(must(ast, issues.Err()), cel.EvalOptions(cel.OptOptimize)))
}

// celOn builds each row's activation beforehand, which saves cel-go an allocation a row.
func celOn(rows []any, source string, options ...cel.EnvOption) contender {
	program, activations := compileCEL(source, options...), make([]cel.Activation, len(rows))
	for i, row := range rows {
		activations[i] = must(cel.NewActivation(row))
	}
	return contender{"cel-go", func(i int) int {
		result, _, err := program.Eval(activations[i])
		return one(must(result, err) == types.True)
	}}
}
