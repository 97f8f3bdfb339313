package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Invalid is why an answer is invalid. It is cheap to make, because most are
// outranked or dropped before anyone asks for their wording.
type Invalid struct {
	Code lang.Code
	// Value is the value at fault, or null if the fault lies with the operation.
	Value Value
	// Why completes a sentence about it: "is not a number". It never quotes the row.
	Why string
	// Hint is the way out. Show it through [Invalid.Advice], which fills in {x} with
	// the source of the value at fault, {unit} with its unit, {formats} with the ways to
	// read it as a date, {y} with Bound, {whole} with the source of Whole, and {quoted} with that as a test of texts.
	Hint string
	// Fixes correct the condition, if the fault lies there.
	Fixes []lang.Fix
	// Bound is the constant that Value was compared with, if the hint needs it.
	Bound string
	// Cause is the error of a caller's function or what is wrong with a text, if any.
	Cause error
	// Fatal marks a limit, or a failure of the caller's function. Neither try() nor invalid-as-null makes it null.
	Fatal bool

	// Operand is the index of the operand that Value came from.
	Operand int
	// Element says that Value is not that operand but one of its elements.
	Element bool
	// Expr and Tree are the place. The evaluator fills them in.
	Expr lang.Expr
	Tree *lang.Tree
	// Whole is the comparison, sum or call that could not use the value.
	Whole lang.Expr
}

// AsAnswer returns the invalid answer that carries p.
func (p *Invalid) AsAnswer() Answer { return Answer{lang.Invalid, p} }

// NewInvalid returns an invalid value that blames v, or the whole operation if v is null.
func NewInvalid(code lang.Code, v Value, why, hint string) Value {
	return (&Invalid{Code: code, Value: v, Why: why, Hint: hint}).AsValue()
}

// From notes which operand a new invalid value came from, and returns v.
func (v Value) From(operand int) Value {
	if invalid := v.Invalid(); invalid != nil && invalid.Expr == nil {
		invalid.Operand = operand
	}
	return v
}

// InElement notes that a new invalid value is about an element of its operand, and returns v.
func (v Value) InElement() Value {
	if invalid := v.Invalid(); invalid != nil && invalid.Expr == nil {
		invalid.Operand, invalid.Element = 0, true
	}
	return v
}

// Culprit returns the part of e, an operation or call, that p is about.
func (p *Invalid) Culprit(e lang.Expr) lang.Expr {
	if operands := lang.Children(e); !p.Value.IsNull() && p.Operand < len(operands) {
		return operands[p.Operand]
	}
	return e
}

// Sentence says what is wrong with subject, the source text of the culprit.
// Without showValue it tells nothing of the row but a kind.
func (p *Invalid) Sentence(subject string, showValue bool) string {
	subject = words.Excerpt(subject)
	if p.Element && !p.Value.IsNull() && !strings.Contains(subject, "[*]") {
		subject = "an element of " + subject
	}
	var sentence string
	switch kind := p.Value.Kind(); {
	case kind == lang.Null:
		sentence = subject + " " + p.Why
	case kind.Has(lang.List|lang.Object) || !showValue:
		sentence = subject + " is " + kind.Phrase() + " that " + p.Why
	case words.Excerpt(p.Value.String()) == subject:
		sentence = subject + " " + p.Why
	default:
		sentence = subject + " is " + words.Excerpt(p.Value.String()) + ", which " + p.Why
	}
	if p.Cause != nil && showValue {
		sentence += ": " + words.Printable(fmt.Sprint(p.Cause)) // fmt survives an Error method that panics
	}
	return sentence
}

// Advice returns the hint for subject, the source text of the culprit.
// Without showValue it tells nothing of the row.
func (p *Invalid) Advice(subject string, showValue bool) string {
	if !strings.Contains(p.Hint, "{") {
		return p.Hint
	}
	if p.Element || subject != words.Excerpt(subject) {
		subject = "x"
	}
	if _, isListed := p.Expr.(*lang.Sequence); isListed && showValue && p.Value.Kind() == lang.Text {
		subject = p.Value.String() // The fault lies with one item of a list that is written out.
	}
	hint, whole, quoted := p.Hint, "…", "the number in quotes"
	if p.Whole != nil {
		if text := p.Tree.Text(p.Whole); text == words.Excerpt(text) {
			whole, quoted = text, cmp.Or(withQuotedNumbers(p.Whole), quoted)
		}
	}
	var unit, formats string
	if strings.Contains(hint, "{unit}") || strings.Contains(hint, "{formats}") {
		if showValue {
			unit, formats = writtenUnit(p.Value), formatsOf(p.Value.Text(), subject)
		} else {
			hint = "guard against such values, or make them null with try({whole})"
		}
	}
	return strings.NewReplacer(
		"{x}", subject, "{y}", p.Bound, "{whole}", whole, "{quoted}", quoted, "{unit}", unit, "{formats}", formats,
	).Replace(hint)
}

// withQuotedNumbers returns ticket = 0347 as ticket = '0347'. For anything but = or in with a number, it returns "".
func withQuotedNumbers(e lang.Expr) string {
	comparison, ok := e.(*lang.Operation)
	if !ok || comparison.Op != lang.OpEqual && comparison.Op != lang.OpIn {
		return ""
	}
	found := false
	var quote func([]lang.Expr) []lang.Expr
	quote = func(sides []lang.Expr) []lang.Expr {
		sides = slices.Clone(sides)
		for i, side := range sides {
			if list, ok := side.(*lang.Sequence); ok {
				sides[i] = &lang.Sequence{Items: quote(list.Items), Round: list.Round}
			} else if number, ok := side.(*lang.Literal); ok && number.Value.Kind() == lang.Number {
				sides[i], found = &lang.Literal{Value: lang.ValueOf(lang.Print(number))}, true
			}
		}
		return sides
	}
	quoted := &lang.Operation{Op: comparison.Op, Negated: comparison.Negated, Args: quote(comparison.Args)}
	if !found {
		return ""
	}
	return lang.Print(quoted)
}

// writtenUnit returns the unit of an amount before any conversion.
func writtenUnit(text Value) string {
	r := amountReader{rest: trim(text.Text())}
	r.read()
	return r.unit
}
