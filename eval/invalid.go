package eval

import (
	"encoding/json"
	"fmt"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// site is a place in a condition where a value can turn out invalid.
type site struct {
	node plan.Node
	// operands are the nodes that an invalid value can be blamed on.
	operands []plan.Node
	lenient  bool
}

func (c *compiler) site(n plan.Node, operands ...plan.Node) *site {
	switch _, slotted := c.binding.(slotBinding); {
	case slotted && c.InvalidAsNull:
		return lenientSite
	case slotted:
		return strictSite
	}
	return &site{n, operands, c.InvalidAsNull}
}

func (at *site) value(s *scratch, v value.Value) value.Value {
	if v.Kind() == lang.InvalidKind && at.absorbs(s, v.Invalid()) {
		return value.Value{}
	}
	return v
}

func (at *site) answer(s *scratch, a value.Answer) value.Answer {
	if a.Invalid != nil && at.absorbs(s, a.Invalid) {
		return value.Answer{Truth: lang.Unknown}
	}
	return a
}

// absorbs gives a new invalid value its place, and reports whether it is to be null instead.
func (at *site) absorbs(s *scratch, p *value.Invalid) bool {
	if p.Expr == nil && s != nil {
		const stepsToExplain = 20 // Finding out why a value is invalid is slow, and a loop may do so at every turn.
		s.Spend(stepsToExplain)
	}
	if p.Expr == nil && at.node != nil {
		m := at.node.Info()
		p.Tree, p.Expr = m.Source.Tree, lang.Unparen(m.Expr)
		p.Whole = p.Expr
		if !p.Value.IsNull() && p.Operand < len(at.operands) {
			p.Expr = at.operands[p.Operand].Info().Expr
		}
	}
	return at.lenient && !p.Fatal
}

// untestable is the answer for what cannot be tested at all, such as a nil row. [Err] gives back err.
func untestable(err error) value.Answer { return (&value.Invalid{Cause: err}).AsAnswer() }

// InvalidError says that a row's value could not be read as the kind it had to be.
type InvalidError struct {
	// Diagnostic has the code, the message, the way out and the place in Source.
	lang.Diagnostic
	Source string
	// Field is the field, or the part of the condition, whose value is at fault.
	Field string
	// Value is that value as a condition would write it. It is empty for a list or an object.
	Value string
	// Limit says that a limit was passed, which treating invalid as null does not help.
	Limit bool

	redacted, redactedHint string
	cause                  error
}

// Err returns the error of an invalid answer, else nil. Call it while the row is still at hand.
func Err(a value.Answer) error {
	if a.Invalid == nil {
		return nil
	}
	return errorOf(a.Invalid)
}

func errorOf(p *value.Invalid) error {
	if p.Code == "" {
		return p.Cause
	}
	return NewInvalidError(p)
}

// NewInvalidError words an invalid value that a program gave.
func NewInvalidError(p *value.Invalid) *InvalidError {
	e := &InvalidError{Field: p.Tree.Text(p.Expr), Limit: p.Code.IsLimit(), cause: p.Cause}
	if p.Value.Kind().Has(lang.Scalar) {
		e.Value = p.Value.String()
	}
	e.redacted, e.redactedHint = p.Sentence(e.Field, false), p.Advice(e.Field, false)
	placed := p.Tree.Error(lang.Diagnostic{
		Code: p.Code, Span: p.Expr.Where(), Message: p.Sentence(e.Field, true), Hint: p.Advice(e.Field, true),
		Fixes: p.Fixes,
	})
	e.Source, e.Diagnostic = placed.Source, placed.Diagnostics[0]
	return e
}

// Error names the field, the value and a way out.
func (e *InvalidError) Error() string { return e.text(e.Message) }

// Redacted is Error without the row's value, for logs that must not hold data.
func (e *InvalidError) Redacted() string {
	redacted := *e
	redacted.Hint = e.redactedHint
	return redacted.text(e.redacted)
}

// Unwrap returns the error of the caller's function, if that was the cause.
func (e *InvalidError) Unwrap() error { return e.cause }

func (e *InvalidError) text(message string) string {
	if e.Definition != "" {
		message = "in $" + e.Definition + ", " + message
	}
	return fmt.Sprintf("%s [%s]%s", message, e.Code, e.Detail(e.Source))
}

// MarshalJSON writes the error in the shape of a [lang.Error], so that a user
// interface needs one reader for both. Like Error, it shows the row's value.
func (e *InvalidError) MarshalJSON() ([]byte, error) {
	type diagnostic struct {
		lang.Diagnostic
		Field string `json:"field"`
		Value string `json:"value,omitempty"`
		Limit bool   `json:"limit,omitempty"`
	}
	return json.Marshal(struct {
		Source      string       `json:"source"`
		Diagnostics []diagnostic `json:"diagnostics"`
	}{e.Source, []diagnostic{{e.Diagnostic, e.Field, e.Value, e.Limit}}})
}
