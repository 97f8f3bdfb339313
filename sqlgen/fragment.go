package sqlgen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// fragment is a fragment of SQL.
type fragment struct {
	text string
	// precedence is how tightly its outermost operator holds it together.
	precedence lang.Precedence
	// number is what is known of it if it is a number or a duration.
	number numberForm
	// notAt, if not 0, is where the word NOT goes to negate it: before IN, BETWEEN or LIKE.
	notAt int
	// operands is how many it joins, if it is an AND or an OR.
	operands int
	// isBinary marks a text that [writer.binary] need not change.
	isBinary bool
	// isChoice marks the CASE of an if.
	isChoice bool
	// forms is set for what [writer.byMillionths] has computed.
	forms *computedForms
}

// numberForm is a set of facts about a number.
type numberForm uint8

const (
	whole    numberForm = 1 << iota // it has no fraction
	wide                            // its type has 64 bits
	floating                        // its type is floating-point or, beside whole, may be
)

func (c fragment) is(form numberForm) bool { return c.number&form == form }

func (c fragment) having(form numberForm) fragment {
	c.number = form
	return c
}

// atom returns SQL that needs no parentheses.
func atom(text string) fragment { return fragment{text: text, precedence: lang.PrecOperand} }

func integer(n int64) fragment { return atom(strconv.FormatInt(n, 10)).having(whole) }

// within returns the text of c as an operand of something that binds that tightly.
func (c fragment) within(precedence lang.Precedence) string {
	if c.precedence < precedence {
		return "(" + c.text + ")"
	}
	return c.text
}

// template is SQL with slots, from {0} to {9}. It has no AND or OR outside
// parentheses. The empty template stands for what a dialect lacks.
type template string

// fill puts the operands in the slots, in parentheses where they need them.
func (w *writer) fill(t template, operands ...fragment) fragment {
	if t == "" {
		return w.unsupported("", "")
	}
	for i, operand := range operands {
		if len(operand.text) > maxRepeatedBySlots && t.repeats(i) && w.shouldName(operand) {
			return w.let(operand, func(name fragment) fragment {
				return w.fill(t, slices.Replace(slices.Clone(operands), i, i+1, name)...)
			})
		}
	}
	var parts []string
	from := 0
	for i := 0; i+2 < len(t); i++ {
		if t[i] != '{' || t[i+2] != '}' {
			continue
		}
		precedence := lang.PrecOperand
		if t.delimits(i) {
			precedence = lang.PrecOr
		}
		parts = append(parts, string(t[from:i]), operands[t[i+1]-'0'].within(precedence))
		from = i + 3
	}
	return w.join(t.precedence(), "", append(parts, string(t[from:])))
}

// optional is fill for a template that a dialect leaves out when it has no need of it.
func (w *writer) optional(t template, operand fragment) fragment {
	if t == "" {
		return operand
	}
	return w.fill(t, operand)
}

func slot(i int) string { return "{" + strconv.Itoa(i) + "}" }

func (t template) has(i int) bool { return strings.Contains(string(t), slot(i)) }

// repeats reports whether a slot stands in t twice.
// In a lambda that does not count, as its operand may mean nothing outside.
func (t template) repeats(i int) bool {
	return strings.Count(string(t), slot(i)) > 1 && !strings.Contains(string(t), "{1} -> ")
}

// An operand that is repeated would double the clause with each level of nesting. So one that is longer than
// this gets a name. A template repeats an operand twice or thrice, and the reading of a text a dozen times.
const (
	maxRepeatedBySlots = 400
	maxRepeated        = 40
)

// let gives a long value a name for body to use, if the dialect can.
func (w *writer) let(c fragment, body func(fragment) fragment) fragment {
	let := w.letFor(c)
	if let == "" || len(c.text) <= maxRepeated {
		return body(c)
	}
	name, sqlType := w.variable().having(c.number), w.types.double
	if !c.is(floating) {
		sqlType = w.types.anyDecimal
	}
	result := body(name)
	return w.fill(let, c, name, result, atom(sqlType)).having(result.number)
}

// shouldName reports whether a value that is about to be repeated is long, and can be given a name.
// If the dialect cannot do that, a number that has doubled many times already is refused.
func (w *writer) shouldName(c fragment) bool {
	const maxUnnamed = 32 << 10
	if w.letFor(c) == "" && c.number != 0 && len(c.text) > maxUnnamed {
		w.unsupported("it would have to repeat a long calculation", "nest fewer functions inside the arithmetic")
	}
	return w.letFor(c) != "" && len(c.text) > maxRepeatedBySlots
}

func (w *writer) letFor(c fragment) template {
	hasType := c.is(floating) || c.number != 0 && w.types.anyDecimal != ""
	if w.loops.let == "" && hasType && len(c.text) > maxRepeatedBySlots {
		return w.loops.letNumber
	}
	return w.loops.let
}

// delimits reports whether the slot at i stands between marks that end any expression.
func (t template) delimits(i int) bool {
	before, after := string(t[:i]), string(t[i+3:])
	opens := func(mark string) bool { return strings.HasSuffix(before, mark) }
	closes := func(mark string) bool { return strings.HasPrefix(after, mark) }
	return slices.ContainsFunc([]string{"(", ", ", "WHEN ", "THEN ", "ELSE ", "WHERE ", " -> ", ": "}, opens) &&
		slices.ContainsFunc([]string{")", ",", " AS ", " THEN", " WHEN", " ELSE", " END"}, closes)
}

// precedence takes any space outside parentheses for the loosest operator that a template may have.
func (t template) precedence() lang.Precedence {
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

func (w *writer) join(precedence lang.Precedence, separator string, parts []string) fragment {
	size := len(separator) * len(parts)
	for _, part := range parts {
		size += len(part)
	}
	if !w.spend(size) {
		return atom("NULL")
	}
	return fragment{text: strings.Join(parts, separator), precedence: precedence}
}

// chain joins operands by an operator that groups to the left.
func (w *writer) chain(precedence lang.Precedence, operator string, operands ...fragment) fragment {
	if len(operands) == 1 {
		return operands[0]
	}
	parts := make([]string, len(operands))
	for i, operand := range operands {
		parts[i] = operand.within(precedence + 1)
		if i == 0 && precedence > lang.PrecCompare {
			parts[i] = operand.within(precedence)
		}
	}
	return w.join(precedence, " "+operator+" ", parts)
}

func (w *writer) compared(a fragment, operator string, b fragment) fragment {
	return w.chain(lang.PrecCompare, operator, a, b)
}

// negatable is compared for an operator that NOT can stand before.
func (w *writer) negatable(a fragment, operator string, b fragment) fragment {
	return w.compared(a, operator, b).negatedAfter(a.within(lang.PrecCompare + 1))
}

func (c fragment) negatedAfter(operand string) fragment {
	if strings.HasPrefix(c.text, operand+" ") { // unless the clause has grown too long
		c.notAt = len(operand + " ")
	}
	return c
}

// call writes name(operands); with no name, that is a list.
func (w *writer) call(name string, operands ...fragment) fragment {
	parts := make([]string, len(operands))
	for i, operand := range operands {
		parts[i] = operand.text
	}
	return atom(name + "(" + w.join(lang.PrecOperand, ", ", parts).text + ")")
}

func (w *writer) cast(c fragment, sqlType string) fragment {
	return w.fill("CAST({0} AS {1})", c, atom(sqlType))
}

func (w *writer) truth(b bool) fragment {
	switch {
	case w.noBooleans && b:
		return fragment{text: "1 = 1", precedence: lang.PrecCompare}
	case w.noBooleans:
		return fragment{text: "1 = 0", precedence: lang.PrecCompare}
	case b:
		return atom("TRUE")
	}
	return atom("FALSE")
}

func (w *writer) unknown() fragment { return w.asCondition(w.null(lang.Boolean)) }

func (w *writer) and(conditions ...fragment) fragment { return w.junction(lang.OpAnd, conditions) }

func (w *writer) or(conditions ...fragment) fragment { return w.junction(lang.OpOr, conditions) }

// maxChain is how many operands AND or OR joins without parentheses. Engines
// nest a chain as deep as it is long, and SQLite stops at a depth of 1,000.
const maxChain = 50

func (w *writer) junction(op lang.Op, conditions []fragment) fragment {
	precedence, operator, neutral := lang.PrecOr, " OR ", w.truth(op == lang.OpAnd)
	if op == lang.OpAnd {
		precedence, operator = lang.PrecAnd, " AND "
	}
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(c fragment) bool { return c == neutral })
	switch {
	case len(conditions) == 0:
		return neutral
	case len(conditions) == 1:
		return conditions[0]
	case len(conditions) > maxChain:
		var groups []fragment
		for group := range slices.Chunk(conditions, maxChain) {
			groups = append(groups, w.junction(op, group))
		}
		return w.junction(op, groups)
	}
	parts, operands := make([]string, len(conditions)), len(conditions)
	for i, c := range conditions {
		parts[i] = c.within(lang.PrecNot) // AND inside OR needs no parentheses, but its reader does.
		if c.precedence == precedence && operands+c.operands <= maxChain {
			parts[i], operands = c.text, operands+c.operands-1
		}
	}
	joined := w.join(precedence, operator, parts)
	joined.operands = operands
	return joined
}

func (w *writer) not(c fragment) fragment {
	if c == w.truth(true) || c == w.truth(false) {
		return w.truth(c == w.truth(false))
	}
	if c.notAt > 0 {
		return w.join(c.precedence, "NOT ", []string{c.text[:c.notAt], c.text[c.notAt:]})
	}
	return w.join(lang.PrecNot, " ", []string{"NOT", c.within(lang.PrecOperand)})
}

func (w *writer) notIf(negated bool, c fragment) fragment {
	if negated {
		return w.not(c)
	}
	return c
}

// isTrue writes "c is true", or if not wanted "c is not true". Neither is ever unknown.
func (w *writer) isTrue(c fragment, wanted bool) fragment {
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
func (w *writer) asCondition(value fragment) fragment {
	if w.noBooleans {
		return w.fill("{0} = 1", value)
	}
	return value
}

// asValue turns a condition into a boolean value.
func (w *writer) asValue(condition fragment) fragment {
	if w.noBooleans {
		return w.either(condition, integer(1), integer(0))
	}
	return condition
}

// either chooses by a condition, and is null if that is unknown.
func (w *writer) either(condition, yes, no fragment) fragment {
	return w.fill("CASE WHEN {0} THEN {2} WHEN {1} THEN {3} END", condition, w.not(condition), yes, no)
}
