package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *checker) call(e *lang.Call, f *fact) {
	f.Func = c.env.Funcs[strings.ToLower(e.Name)]
	if f.Func == nil {
		f.Func = funcs.Lookup(e.Name)
	}
	switch fn := f.Func; {
	case fn == nil:
		c.unknownFunction(e, f)
	case fn.Form.Loops():
		c.loop(e, f)
	case !fn.Takes(len(e.Args)):
		c.wrongCount(e, f)
	case fn.Form == call.Ordinary:
		c.ordinaryCall(e, f)
	case fn.Form == call.Given:
		c.given(e, f)
	case fn.Form == call.Exists:
		c.exists(e, f)
	default:
		c.passingCall(e, f)
	}
	c.mayReadBothSides = c.mayReadBothSides || f.Func != nil && f.Func.ReadsBothSides
	if f.Func != nil && f.Func.Picks {
		c.keepVersion(e.Args, f)
	}
}

// keepVersion makes what may be one of the nodes a version, if one of them is.
func (c *checker) keepVersion(nodes []lang.Expr, f *fact) {
	isVersion := func(e lang.Expr) bool { return c.facts[e].Origin == value.ForcedVersion }
	if !f.broken && slices.ContainsFunc(nodes, isVersion) {
		f.Origin = value.ForcedVersion
	}
}

// looseArguments finds the mistakes inside the arguments of a call that is itself wrong.
func (c *checker) looseArguments(e *lang.Call) {
	for _, arg := range e.Args {
		if lambda, ok := arg.(*lang.Lambda); ok {
			c.lambdas = append(c.lambdas, variable{lambda: lambda})
			c.gathered(lambda.Body)
			c.lambdas = c.lambdas[:len(c.lambdas)-1]
		} else {
			c.gathered(arg)
		}
	}
}

func (c *checker) wrongCount(e *lang.Call, f *fact) {
	c.looseArguments(e)
	given := fmt.Sprintf("%d arguments", len(e.Args))
	if len(e.Args) == 1 {
		given = "1 argument"
	}
	d := c.report(f, lang.CodeArguments, e.Span, f.Func.Name+" does not take "+given)
	d.Hint = "it is called as " + f.Func.Signature()
	if f.Func.Form == call.Exists && len(e.Args) == 2 {
		d.Hint = "to test the elements of a list, write any(list, x -> condition)"
	}
	if len(e.Args) > 1 && len(f.Func.Params) == 1 && f.Func.Params[0].Gathers {
		span := e.Args[0].Where().To(e.Args[len(e.Args)-1].Where())
		fix(d, span, "["+c.Tree.Source[span.Start:span.End]+"]", "")
	}
}

func (c *checker) ordinaryCall(e *lang.Call, f *fact) {
	fn := f.Func
	if c.unquotedWord(e, f) {
		return
	}
	for i := range e.Args {
		c.argument(e, i, f)
	}
	if fn.CountsElements {
		c.lengthOfEach(e, f)
	}
	if f.broken {
		return
	}
	f.Type = c.resultType(e, fn)
	if args, ok := c.constants(e.Args); ok && !fn.Varies {
		c.fold(e, f, c.apply(fn, args))
	} else if fn.Prepare != nil && len(e.Args) == len(fn.Params) {
		c.prepare(e, f)
	}
	if fn.ForcesText {
		f.Origin = value.ForcedText
	} else if fn.ForcesVersion {
		f.Origin = value.ForcedVersion
	}
}

// prepare gives the call a function of its own, if its last argument is a constant.
func (c *checker) prepare(e *lang.Call, f *fact) {
	i := len(e.Args) - 1
	last := f.Func.Param(i).Convert(&c.context, c.facts[e.Args[i]].Value)
	if last.IsNull() || last.Kind() == lang.InvalidKind {
		return
	}
	prepared, invalid := f.Func.Prepared(&c.context, last)
	if invalid.IsNull() {
		f.prepared = prepared
	} else if c.trying == 0 {
		c.reportInvalid(e, f, invalid.From(i).Invalid())
	}
}

func (c *checker) apply(fn *call.Func, args []value.Value) value.Value {
	for _, arg := range args {
		if !c.context.Spend(call.ScanCost(arg)) {
			return c.context.OutOfWork()
		}
	}
	return fn.Apply(&c.context, args)
}

func (c *checker) argument(e *lang.Call, i int, f *fact) {
	node, param := e.Args[i], f.Func.Param(i)
	if param.Kinds.Has(lang.Time) && c.foreignClock(node, f) {
		return
	}
	var arg *fact
	if param.Gathers {
		arg = c.gathered(node)
	} else {
		arg = c.expr(node)
	}
	switch {
	case f.take(arg).broken:
	case param.Gathers && arg.IsField && arg.Kinds().Only(lang.Scalar):
		c.report(f, lang.CodeWrongKind, node.Where(), c.quote(node)+" is one value, where a list is needed").
			Hint = f.Func.Name + " works on a list within one row, not on a column; " +
			"split() and json() make one of a text"
	case !c.expect(node, f, param.Accepts(), param.Kinds):
	case arg.Constant && param.Regexp && arg.Kinds() == lang.Text && c.strayBoundary(node, arg.Value.Text(), false, f):
	case arg.Constant:
		converted := param.Convert(&c.context, arg.Value)
		invalid := converted.Invalid()
		if invalid == nil && param.Fits != nil && !converted.IsNull() {
			invalid = param.Fits(&c.context, converted)
		}
		if invalid != nil && c.trying == 0 {
			c.reportInvalid(e, f, invalid.AsValue().From(i).Invalid())
		}
	case param.Shallow:
		c.listable(node, arg, f)
	default:
		f.take(c.whole(node, arg))
	}
}

func (c *checker) resultType(e *lang.Call, fn *call.Func) *lang.Type {
	switch {
	case fn.Element != lang.Null:
		return &lang.Type{Kinds: lang.List, Element: typeOf(fn.Element)}
	case fn.KeepsKind && c.facts[e.Args[0]].Kinds().Only(fn.Result):
		return typeOf(c.facts[e.Args[0]].Kinds())
	case fn.Result == lang.AnyKind:
		return nil
	}
	return typeOf(fn.Result)
}

// passingCall checks coalesce, try and if, whose result is one of their arguments.
func (c *checker) passingCall(e *lang.Call, f *fact) {
	if f.Func.Form == call.Try {
		c.trying++
		defer func() { c.trying-- }()
	}
	f.Type = typeOf(lang.Null)
	choices := e.Args
	if f.Func.Form == call.If {
		f.take(c.condition(e.Args[0], nil))
		choices = choices[1:]
	}
	for _, node := range choices {
		arg := c.expr(node)
		if len(choices) > 1 {
			c.whole(node, arg) // a mix of types forgets what each hides
		}
		f.Type = lang.Either(f.Type, f.take(arg).Type)
	}
}

// given checks given(x), which stands for a field that has a known value. Of
// that the checker knows nothing, so that no value of it can be a mistake.
func (c *checker) given(e *lang.Call, f *fact) {
	for _, arg := range e.Args {
		f.take(c.expr(arg))
	}
	f.fromRow()
	args, constant := c.constants(e.Args)
	switch {
	case f.broken:
	case len(e.Args) == 1:
		f.given = c.whole(e.Args[0], c.facts[e.Args[0]]).Value
	case constant && args[0].Kind() == lang.Number && args[1].Kind() == lang.Text:
		f.given = value.Named(args[0], args[1].Text())
	default:
		c.report(f, lang.CodeArguments, e.Span, "only a written number can be given a name, and that is a text")
	}
}

func (c *checker) exists(e *lang.Call, f *fact) {
	f.take(c.expr(e.Args[0]))
	f.Type = typeOf(lang.Boolean)
	path := lang.Unparen(e.Args[0])
	if _, named := path.(*lang.Name); named || lang.Parent(path) != nil || f.broken {
		return
	}
	d := c.report(f, lang.CodeArguments, path.Where(), "exists takes a field or a path")
	if literal, ok := path.(*lang.Literal); ok && literal.Value.Kind() == lang.Text {
		fix(d, literal.Span, lang.QuoteName(literal.Value.Text()), "")
	} else {
		d.Hint = "to test a value, use is not null"
	}
}

// loop checks any, all, none and count.
func (c *checker) loop(e *lang.Call, f *fact) {
	var lambda *lang.Lambda
	if len(e.Args) == 2 {
		lambda, _ = e.Args[1].(*lang.Lambda)
	}
	if lambda == nil {
		c.noLambda(e, f)
		return
	}
	list := f.take(c.gathered(e.Args[0]))
	var element *lang.Type
	if c.expect(e.Args[0], f, lang.List|lang.Object, lang.List) && c.listable(e.Args[0], list, f) {
		element = list.Elements()
	}
	c.lambdas = append(c.lambdas, variable{lambda, element, startsAtField(e.Args[0], c.facts)})
	c.facts[lambda] = f.take(c.condition(lambda.Body, nil))
	c.lambdas = c.lambdas[:len(c.lambdas)-1]
	f.Type = typeOf(f.Func.Result)
}

const oneRowAtATime = "a condition sees one row at a time, so it cannot count rows"

func (c *checker) noLambda(e *lang.Call, f *fact) {
	name := f.Func.Name
	d := c.report(f, lang.CodeArguments, e.Span, name+" takes a list and a condition on its elements")
	d.Hint = "it is called as " + f.Func.Signature()
	if len(e.Args) != 1 || e.Span == (lang.Span{}) {
		return
	}
	arg := e.Args[0]
	if _, isStar := lang.Parent(arg).(*lang.Row); isStar && f.Func.Form == call.Count {
		d.Message, d.Hint = oneRowAtATime, ""
		return
	}
	for node := range lang.Walk(arg) {
		if each, ok := node.(*lang.Each); ok {
			fix(d, e.Span, c.asLambda(name, arg, each), "")
			return
		}
	}
	if !isPath(arg) {
		return
	}
	if f.Func.Form != call.Count {
		fix(d, e.Span, name+"("+c.Tree.Text(arg)+", x -> x)", "")
		return
	}
	// In SQL count(email) counts rows, and the length of a text would pass for that without a word.
	switch kinds := c.gathered(arg).Kinds(); {
	case kinds.Only(lang.List | lang.Object):
		fix(d, e.NameSpan, "length", "")
	case kinds.Has(lang.List):
		d.Hint = oneRowAtATime
		fix(d, e.Span, "count("+c.Tree.Text(arg)+", x -> true)", "") // Of a text, this is invalid.
	default:
		d.Hint = oneRowAtATime
	}
}
