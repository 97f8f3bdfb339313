package call

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Func is all there is to know of one function. Other packages go by its
// traits, and never recognise a function by its name or its group.
type Func struct {
	Name    string
	Aliases []string
	// Group is the function's heading in the manual.
	Group  string
	Params []Param
	// Variadic lets the last parameter repeat.
	Variadic bool
	Result   lang.Kind
	Doc      string
	Examples []Example

	// Call computes the result from arguments that [Func.Apply] has converted.
	Call func(c *Context, args []value.Value) value.Value
	// Unary, if set, is Call for a function of one argument that needs no Context.
	Unary func(arg value.Value) value.Value
	// Estimate, if set, is Call for an estimate of the one argument, which is a number.
	Estimate func(value.Estimate) value.Estimate
	// Prepare, if set, does once the work that a constant last argument would cause in
	// every row. It returns the Call for that argument, or why the argument is invalid.
	Prepare func(c *Context, last value.Value) (func(*Context, []value.Value) value.Value, value.Value)
	// OfEmptyCell, if set, gives the result when the first argument is an empty CSV cell.
	OfEmptyCell func(cell value.Value) value.Value
	// Form marks a function that decides when its arguments are computed. It has no Call.
	Form Form

	// External marks a function of the calling program's. It may be slow, and it has no SQL.
	External bool
	// Varies says that the same arguments may give another result, so calls are not folded.
	Varies bool
	// Networks is set for a function that is true just if its first argument is an
	// address in one of the networks that its second lists. It reads that list.
	Networks func(arg value.Value) []netip.Prefix
	// ForcesText makes a comparison with the result go by characters alone.
	ForcesText bool
	// ForcesVersion makes both sides of a comparison with the result versions.
	ForcesVersion bool
	// ReadsBothSides has the other side of a comparison with the result go through the function too.
	ReadsBothSides bool
	// KeepsUnit says that the resulting number counts what its arguments count.
	KeepsUnit bool
	// Picks says that the result is one of the arguments, or of their elements.
	Picks bool
	// Readings is set for the result of [TwoReadings]. It writes out each of them, if there is a source to correct.
	Readings []lang.Fix
	// CountsElements marks a function for which f(tags[*]) could be about the list or about one element.
	CountsElements bool

	// These traits say more of the result than its kind does.

	// Element is the kind of the elements of a resulting list, if that is known.
	Element lang.Kind
	// KeepsKind says that the result is of the first argument's kind.
	KeepsKind bool
	// Case is the letter case of a resulting text.
	Case Case
	// WholeDays says that a resulting time is the start of a day.
	WholeDays bool
	// OpensJSON says that the result is the JSON in the one argument, so a path into it takes one scan.
	OpensJSON bool
	// NonNegative says that the result is never below zero.
	NonNegative bool
	// Range, unless it is zero, holds the least and the greatest of the whole numbers that can result.
	Range [2]int64
}

// Case is what a function does to the letter case of its first argument.
type Case uint8

// The cases.
const (
	AnyCase   Case = iota
	LowerCase      // The function only puts its argument in lower case.
	UpperCase      // The function only puts its argument in upper case.
	SameCase       // The result is a part of the argument.
)

// Param is one parameter of a function.
type Param struct {
	Name string
	// Kinds are what it takes. If that is one scalar kind, other values are read as it.
	Kinds    lang.Kind
	Optional bool
	// TakesNull passes null to the function, where otherwise null is the result.
	TakesNull bool
	// Gathers takes all the elements of a [*] path, as one list.
	Gathers bool
	// Shallow says that the function sees the keys of an object, but not what they hold.
	Shallow bool
	// IsWord says that the argument is one of a few words, which Check knows, and never comes from the row.
	IsWord bool
	// Regexp says that the argument is a regular expression.
	Regexp bool
	// Check, if set, returns a converted argument, or an invalid value if it will not do.
	Check func(arg value.Value) value.Value
	// Fits, if set, returns why a converted constant cannot be passed to a Go function, or nil.
	Fits func(c *Context, arg value.Value) *value.Invalid
}

// Example is an expression and how its result prints. Tests run them all.
type Example struct{ Source, Result string }

// Form names the functions that the evaluator compiles itself.
type Form uint8

// The forms.
const (
	Ordinary Form = iota
	Any
	All
	None
	Count
	Coalesce
	Try
	Exists
	If
	Given
)

// Loops reports whether the form takes a list and x -> condition.
func (f Form) Loops() bool { return f >= Any && f <= Count }

// Signature shows how the function is called: substring(text, start[, length]).
func (f *Func) Signature() string {
	var b strings.Builder
	for i, param := range f.Params {
		name := param.Name
		if i > 0 {
			name = ", " + name
		}
		if param.Optional {
			name = "[" + name + "]"
		}
		b.WriteString(name)
	}
	if f.Variadic {
		b.WriteString(", …")
	}
	return f.Name + "(" + b.String() + ")"
}

// Takes reports whether the function can be called with n arguments.
func (f *Func) Takes(n int) bool {
	if n < len(f.Params) {
		return f.Params[n].Optional
	}
	return n == len(f.Params) || f.Variadic
}

// Param returns the parameter that the ith argument goes to.
func (f *Func) Param(i int) *Param { return &f.Params[min(i, len(f.Params)-1)] }

// Prepared returns a copy of f for a call whose last argument is the constant last, which has been converted.
func (f *Func) Prepared(c *Context, last value.Value) (prepared *Func, invalid value.Value) {
	bound := *f
	bound.Call, invalid = f.Prepare(c, last)
	bound.Params = slices.Clone(f.Params)
	bound.Params[len(f.Params)-1].Check = nil
	return &bound, invalid
}

// Apply converts the arguments in place and calls an Ordinary function. If one of
// them is invalid, that is the result. Otherwise a null among them gives null.
func (f *Func) Apply(c *Context, args []value.Value) value.Value {
	var invalid value.Value
	nulls := 0
	for i, arg := range args {
		param := f.Param(i)
		if arg.Kind() != param.Kinds || param.Check != nil {
			arg = param.Convert(c, arg)
			args[i] = arg
		}
		if arg.Kind() == lang.InvalidKind {
			invalid = value.FirstInvalid(invalid, arg.From(i))
		} else if arg.IsNull() && !param.TakesNull {
			nulls++
		}
	}
	switch {
	case nulls == 0 && invalid.IsNull():
		return f.Call(c, args)
	case nulls == 1 && invalid.IsNull() && f.OfEmptyCell != nil && args[0].IsEmptyCell():
		return f.OfEmptyCell(args[0])
	}
	return invalid
}

// Accepts returns the kinds that can be converted to what the parameter takes.
func (p *Param) Accepts() lang.Kind {
	switch {
	case p.Kinds == lang.Text, p.Kinds == lang.Boolean:
		return lang.TextLike
	case p.Kinds.Only(lang.Scalar):
		return p.Kinds | lang.Text
	}
	return p.Kinds
}

// Convert returns v as a kind that the parameter takes, or null, or an invalid value.
func (p *Param) Convert(c *Context, v value.Value) value.Value {
	switch kind := v.Kind(); {
	case kind == lang.Null || kind == lang.InvalidKind:
		return v
	case v.IsSpelled() && p.Kinds.Has(lang.Text) && p.Kinds != lang.AnyKind:
		v = v.Spelled()
	case kind.Has(p.Kinds):
	case kind == lang.Number && p.Kinds.Has(lang.Time): // It may be a date such as 20060426.
		v = v.As(lang.Time, c.Zone)
	case !kind.Has(p.Accepts()):
		return value.WrongKind(v, p.Kinds)
	case p.Kinds == lang.Text:
		v = c.Text(v)
	case p.Kinds == lang.Number|lang.Duration:
		v = v.AsQuantity(c.Zone)
		if v.Kind() == lang.Time {
			return value.WrongKind(v, p.Kinds)
		}
	case p.Kinds == lang.Time|lang.Duration:
		v = v.AsTimeOrDuration(c.Zone)
	default:
		v = v.As(p.Kinds, c.Zone)
	}
	if p.Check != nil && v.Kind().Has(p.Kinds) {
		return p.Check(v)
	}
	return v
}
