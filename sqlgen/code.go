package sqlgen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// code is a fragment of SQL.
type code struct {
	text string
	// binds is how tightly its outermost operator holds it together.
	binds lang.Precedence
	// number is what is known of it if it is a number or a duration.
	number numberForm
	// notAt, if not 0, is where the word NOT goes to negate it: before IN, BETWEEN or LIKE.
	notAt int
}

// numberForm is a set of facts about a number.
type numberForm uint8

const (
	whole    numberForm = 1 << iota // it has no fraction
	wide                            // its type has 64 bits
	floating                        // its type is floating-point or, beside whole, may be
)

func (c code) is(form numberForm) bool { return c.number&form == form }

func (c code) having(form numberForm) code {
	c.number = form
	return c
}

// word returns SQL that needs no parentheses.
func word(text string) code { return code{text: text, binds: lang.PrecOperand} }

func integer(n int64) code { return word(strconv.FormatInt(n, 10)).having(whole) }

// within returns the text of c as an operand of something that binds that tightly.
func (c code) within(binds lang.Precedence) string {
	if c.binds < binds {
		return "(" + c.text + ")"
	}
	return c.text
}

// template is SQL with slots, from {0} to {9}. It has no AND or OR outside
// parentheses. The empty template stands for what a dialect lacks.
type template string

// fill puts the operands in the slots, in parentheses where they need them.
func (w *writer) fill(t template, operands ...code) code {
	if t == "" {
		return w.refuse("", "")
	}
	var parts []string
	from := 0
	for i := 0; i+2 < len(t); i++ {
		if t[i] != '{' || t[i+2] != '}' {
			continue
		}
		binds := lang.PrecOperand
		if t.fences(i) {
			binds = lang.PrecOr
		}
		parts = append(parts, string(t[from:i]), operands[t[i+1]-'0'].within(binds))
		from = i + 3
	}
	return w.join(t.binds(), "", append(parts, string(t[from:])))
}

func (t template) has(slot int) bool { return strings.Contains(string(t), "{"+strconv.Itoa(slot)+"}") }

// fences reports whether the slot at i stands between marks that end any expression.
func (t template) fences(i int) bool {
	before, after := string(t[:i]), string(t[i+3:])
	opens := func(mark string) bool { return strings.HasSuffix(before, mark) }
	closes := func(mark string) bool { return strings.HasPrefix(after, mark) }
	return slices.ContainsFunc([]string{"(", ", ", "WHEN ", "THEN ", "ELSE ", "WHERE ", " -> ", ": "}, opens) &&
		slices.ContainsFunc([]string{")", ",", " AS ", " THEN", " WHEN", " ELSE", " END"}, closes)
}

// binds takes any space outside parentheses for the loosest operator that a template may have.
func (t template) binds() lang.Precedence {
	if strings.HasPrefix(string(t), "CASE ") && strings.HasSuffix(string(t), " END") {
		return lang.PrecOperand
	}
	depth := 0
	for _, c := range t {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ' ' && depth == 0:
			return lang.PrecCompare
		}
	}
	return lang.PrecOperand
}

func (w *writer) join(binds lang.Precedence, separator string, parts []string) code {
	size := len(separator) * len(parts)
	for _, part := range parts {
		size += len(part)
	}
	if !w.spend(size) {
		return word("NULL")
	}
	return code{text: strings.Join(parts, separator), binds: binds}
}

// chain joins operands by an operator that groups to the left.
func (w *writer) chain(binds lang.Precedence, operator string, operands ...code) code {
	if len(operands) == 1 {
		return operands[0]
	}
	parts := make([]string, len(operands))
	for i, operand := range operands {
		if parts[i] = operand.within(binds + 1); i == 0 && binds > lang.PrecCompare {
			parts[i] = operand.within(binds)
		}
	}
	return w.join(binds, " "+operator+" ", parts)
}

func (w *writer) compared(a code, operator string, b code) code {
	return w.chain(lang.PrecCompare, operator, a, b)
}

// negatable is compared for an operator that NOT can stand before.
func (w *writer) negatable(a code, operator string, b code) code {
	return w.compared(a, operator, b).negatedAfter(a.within(lang.PrecCompare + 1))
}

func (c code) negatedAfter(operand string) code {
	if strings.HasPrefix(c.text, operand+" ") { // unless the clause has grown too long
		c.notAt = len(operand + " ")
	}
	return c
}

// call writes name(operands); with no name, that is a list.
func (w *writer) call(name string, operands ...code) code {
	parts := make([]string, len(operands))
	for i, operand := range operands {
		parts[i] = operand.text
	}
	return word(name + "(" + w.join(lang.PrecOperand, ", ", parts).text + ")")
}

func (w *writer) cast(c code, sqlType string) code {
	return w.fill("CAST({0} AS {1})", c, word(sqlType))
}

func (w *writer) truth(b bool) code {
	switch {
	case w.noBooleans && b:
		return code{text: "1 = 1", binds: lang.PrecCompare}
	case w.noBooleans:
		return code{text: "1 = 0", binds: lang.PrecCompare}
	case b:
		return word("TRUE")
	}
	return word("FALSE")
}

func (w *writer) unknown() code { return w.asCondition(w.null(lang.Boolean)) }

func (w *writer) and(conditions ...code) code { return w.junction(lang.PrecAnd, "AND", conditions) }

func (w *writer) or(conditions ...code) code { return w.junction(lang.PrecOr, "OR", conditions) }

func (w *writer) junction(binds lang.Precedence, operator string, conditions []code) code {
	neutral := w.truth(binds == lang.PrecAnd)
	var parts []string
	last := neutral
	for _, c := range conditions {
		switch {
		case c == neutral:
			continue
		case c.binds == binds:
			parts = append(parts, c.text)
		default: // AND inside OR needs no parentheses, but its reader does
			parts = append(parts, c.within(lang.PrecNot))
		}
		last = c
	}
	if len(parts) < 2 {
		return last
	}
	return w.join(binds, " "+operator+" ", parts)
}

func (w *writer) not(c code) code {
	if c == w.truth(true) || c == w.truth(false) {
		return w.truth(c == w.truth(false))
	}
	if c.notAt > 0 {
		return w.join(c.binds, "NOT ", []string{c.text[:c.notAt], c.text[c.notAt:]})
	}
	return w.join(lang.PrecNot, " ", []string{"NOT", c.within(lang.PrecOperand)})
}

func (w *writer) notIf(negated bool, c code) code {
	if negated {
		return w.not(c)
	}
	return c
}

// isTrue writes "c is true", or if not wanted "c is not true". Neither is ever unknown.
func (w *writer) isTrue(c code, wanted bool) code {
	switch {
	case c == w.truth(true) || c == w.truth(false):
		return w.notIf(!wanted, c)
	case w.hasIsTrue && wanted:
		return w.fill("{0} IS TRUE", c)
	case w.hasIsTrue:
		return w.fill("{0} IS NOT TRUE", c)
	case wanted:
		return w.fill("CASE WHEN {0} THEN 1 ELSE 0 END = 1", c)
	}
	return w.fill("CASE WHEN {0} THEN 1 ELSE 0 END = 0", c)
}

// asCondition turns a boolean value into a condition.
func (w *writer) asCondition(value code) code {
	if w.noBooleans {
		return w.fill("{0} = 1", value)
	}
	return value
}

// asValue turns a condition into a boolean value.
func (w *writer) asValue(condition code) code {
	if w.noBooleans {
		return w.either(condition, integer(1), integer(0))
	}
	return condition
}

// either chooses by a condition, and is null if that is unknown.
func (w *writer) either(condition, yes, no code) code {
	return w.fill("CASE WHEN {0} THEN {2} WHEN {1} THEN {3} END", condition, w.not(condition), yes, no)
}
