package vet

import (
	"cmp"
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// options is what can be told of the options of one call.
// Each flag says that some option may set such a thing, in a way that cannot be seen.
type options struct {
	schema                                            *schema.Schema
	anyParams, anyFuncs, anyTypes, anyZone, anyLimits bool
}

func (c *checker) optionsOf(call *ast.CallExpr) options {
	o := options{schema: &schema.Schema{Params: map[string]*lang.Type{}, Funcs: map[string]schema.Func{}}}
	for _, option := range call.Args[1:] {
		switch name := c.callee(option, config.ImportPath); name {
		case "WithParams", "WithDefinitions": // What a definition says is checked when the program runs.
			c.addParams(&o, ast.Unparen(option).(*ast.CallExpr).Args[0])
		case "WithFunc":
			c.addFunc(&o, ast.Unparen(option).(*ast.CallExpr).Args)
		case "WithZone":
			o.anyZone = true
		case "WithLimits":
			o.anyLimits = true
		case "WithType":
			o.anyTypes = true
		case "WithSchema", "WithClock", "WithInvalidAsNull", "WithStrict": // These mend no mistake.
		default:
			o = options{o.schema, true, true, true, true, true}
		}
	}
	for node := range ast.Preorder(call.Fun) {
		name, _ := node.(*ast.Ident)
		// CompileFor comes before any generic type in its brackets.
		if instance, ok := c.TypesInfo.Instances[name]; ok && o.schema.Row == nil {
			o.schema.Row = rowType(instance.TypeArgs.At(0), o.anyTypes)
			break
		}
	}
	return o
}

func (c *checker) addParams(o *options, params ast.Expr) {
	literal, ok := ast.Unparen(params).(*ast.CompositeLit)
	if !ok {
		o.anyParams = true
		return
	}
	for _, element := range literal.Elts {
		if name, ok := c.constantText(element.(*ast.KeyValueExpr).Key); ok {
			o.schema.Params[strings.TrimPrefix(name, "$")] = nil
		} else {
			o.anyParams = true
		}
	}
}

// addFunc declares a function by its name and the number of its arguments.
func (c *checker) addFunc(o *options, args []ast.Expr) {
	name, isConstant := c.constantText(args[0])
	signature, isFunc := c.TypesInfo.TypeOf(args[len(args)-1]).Underlying().(*types.Signature)
	if !isConstant || !isFunc {
		o.anyFuncs = true
		return
	}
	f := schema.Func{Name: name, Variadic: signature.Variadic()}
	for i := range signature.Params().Len() {
		param := signature.Params().At(i)
		if i == 0 && param.Type().String() == "context.Context" {
			continue
		}
		argument := lang.Field{Name: cmp.Or(param.Name(), "arg"+strconv.Itoa(i+1))}
		isVariadic := f.Variadic && i == signature.Params().Len()-1
		if _, isSlice := param.Type().Underlying().(*types.Slice); isSlice && !isVariadic {
			argument.Type = newConverter(false).convert(param.Type())
		}
		f.Arguments = append(f.Arguments, argument)
	}
	o.schema.Funcs[strings.ToLower(name)] = f
}

// schemaFor also declares the parameters and functions in a source that an unseen option may supply.
func (o options) schemaFor(source string) *schema.Schema {
	s := o.schema
	tree, err := parser.Parse(source)
	if err == nil && o.anyParams {
		s = config.WithAnyParams(s, tree)
	}
	if err == nil && o.anyFuncs {
		s = config.WithAnyFuncs(s, tree)
	}
	return s
}
