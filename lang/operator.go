package lang

import "slices"

// Op names an operator. Its negated spellings share it.
type Op uint8

// The operators.
const (
	OpOr Op = iota
	OpAnd
	OpNot
	OpIsNull
	OpIsBlank
	OpIsNullOrBlank
	OpIsTrue
	OpIsFalse
	OpIsDistinct
	OpEqual
	OpLess
	OpLessOrEqual
	OpGreater
	OpGreaterOrEqual
	OpBetween
	OpIn
	OpContains
	OpStartsWith
	OpEndsWith
	OpLike
	OpILike
	OpSimilarTo
	OpGlob
	OpMatches
	OpAdd
	OpSubtract
	OpMultiply
	OpDivide
	OpRemainder
	OpNegate
)

// Precedence is how tightly an operator binds.
type Precedence uint8

// The levels, loosest first.
const (
	PrecLambda Precedence = iota
	PrecOr
	PrecAnd
	PrecNot
	PrecIs
	PrecCompare
	PrecSum
	PrecProduct
	PrecNegate
	PrecOperand
)

// Fixity is where an operator stands.
type Fixity uint8

// The places.
const (
	Infix Fixity = iota
	Prefix
	Postfix
)

// Operator is all that the parser, printer, forms, completion and docs know of an operator.
type Operator struct {
	Op Op
	// Spellings and Negations are the ways to write it; the first is canonical.
	Spellings, Negations []string
	Precedence           Precedence
	Fixity               Fixity
	// Suits are the kinds of first operand that it is meant for.
	Suits Kind
	// Escapes says that an escape clause may follow.
	Escapes bool
	Doc     string
	// Example is a condition that is true.
	Example string
}

type spellings = []string

const quantity = Number | Time | Duration

// Operators returns the records of all the operators, in the order of their constants.
func Operators() []Operator {
	all := make([]Operator, len(operators))
	for i := range all {
		all[i] = Op(i).Operator()
	}
	return all
}

// Operator returns a copy of the operator's record.
func (op Op) Operator() Operator {
	o := operators[op]
	o.Spellings, o.Negations = slices.Clone(o.Spellings), slices.Clone(o.Negations)
	return o
}

// operators is indexed by Op.
var operators = [...]Operator{
	{
		OpOr,
		spellings{"or", "||"},
		nil, PrecOr, Infix, Boolean, false,
		"True if any operand is true.", "1 = 2 or 2 = 2",
	},
	{
		OpAnd,
		spellings{"and", "&&"},
		nil, PrecAnd, Infix, Boolean, false,
		"True if every operand is true.", "1 < 2 and 2 < 3",
	},
	{
		OpNot,
		spellings{"not", "!"},
		nil, PrecNot, Prefix, Boolean, false,
		"Swaps true and false. Unknown stays unknown.", "not 1 = 2",
	},

	{
		OpIsNull,
		spellings{"is null"},
		spellings{"is not null"},
		PrecIs, Postfix, AnyKind, false,
		"The value is null or missing.", "number('NA') is null",
	},
	{
		OpIsBlank,
		spellings{"is blank", "is empty"},
		spellings{"is not blank", "is not empty"},
		PrecIs, Postfix, Text | List | Object, false,
		"The text, list or object is empty. Unknown for null.", "trim(' ') is blank",
	},
	{
		OpIsNullOrBlank,
		spellings{"is null or blank", "is null or empty"},
		spellings{"is not null or blank", "is not null or empty"},
		PrecIs, Postfix, Text | List | Object, false,
		"The value is null, missing or empty.", "[] is null or blank",
	},
	{
		OpIsTrue,
		spellings{"is true"},
		spellings{"is not true"},
		PrecIs, Postfix, Boolean, false,
		"The condition is true. Never unknown.", "(1 = 2) is not true",
	},
	{
		OpIsFalse,
		spellings{"is false"},
		spellings{"is not false"},
		PrecIs, Postfix, Boolean, false,
		"The condition is false. Never unknown.", "'no' is false",
	},
	{
		OpIsDistinct,
		spellings{"is distinct from"},
		spellings{"is not distinct from"},
		PrecIs, Infix, Scalar, false,
		"Like !=, but null is a value like any other. Never unknown.", "null is distinct from 1",
	},

	{
		OpEqual,
		spellings{"=", "=="},
		spellings{"!=", "<>"},
		PrecCompare, Infix, Scalar, false,
		"The values are equal. Text is read as the other side's kind.", "'04100' = 4100",
	},
	{
		OpLess,
		spellings{"<"},
		nil, PrecCompare, Infix, quantity | Text, false,
		"Less than, or earlier.", "'9' < 10",
	},
	{
		OpLessOrEqual,
		spellings{"<="},
		nil, PrecCompare, Infix, quantity | Text, false,
		"Less than or equal.", "90m <= 1h30m",
	},
	{
		OpGreater,
		spellings{">"},
		nil, PrecCompare, Infix, quantity | Text, false,
		"Greater than, or later.", "'31 Jan 2024' > 2024-01-30",
	},
	{
		OpGreaterOrEqual,
		spellings{">="},
		nil, PrecCompare, Infix, quantity | Text, false,
		"Greater than or equal.", "'b' >= 'a'",
	},
	{
		OpBetween,
		spellings{"between"},
		spellings{"not between"},
		PrecCompare, Infix, quantity | Text, false,
		"Within a range, both ends included.", "5 between 1 and 5",
	},
	{
		OpIn,
		spellings{"in"},
		spellings{"not in"},
		PrecCompare, Infix, Scalar, false,
		"Equal to one of the values, or to an element of a list.", "'b' in ('a', 'b')",
	},
	{
		OpContains,
		spellings{"contains"},
		spellings{"not contains"},
		PrecCompare, Infix, Text | List | Object, false,
		"Holds a substring, an element or a key.", "'catalog' contains 'cat'",
	},
	{
		OpStartsWith,
		spellings{"starts with"},
		spellings{"not starts with"},
		PrecCompare, Infix, Text, false,
		"Has the prefix. No character is special.", "'100%' starts with '10'",
	},
	{
		OpEndsWith,
		spellings{"ends with"},
		spellings{"not ends with"},
		PrecCompare, Infix, Text, false,
		"Has the suffix. No character is special.", "'a.csv' ends with '.csv'",
	},
	{
		OpLike,
		spellings{"like"},
		spellings{"not like"},
		PrecCompare, Infix, Text, true,
		"The whole text fits a pattern in which % is any text and _ is one character.", "'test-1' like 'test%'",
	},
	{
		OpILike,
		spellings{"ilike"},
		spellings{"not ilike"},
		PrecCompare, Infix, Text, true,
		"The same as like, whatever the letter case.", "'Évora' ilike 'év%'",
	},
	{
		OpSimilarTo,
		spellings{"similar to"},
		spellings{"not similar to"},
		PrecCompare, Infix, Text, true,
		"The same as like, with | * + ? {m,n} ( ) and [ ] from regular expressions.", "'aba' similar to '(a|b)+'",
	},
	{
		OpGlob,
		spellings{"glob"},
		spellings{"not glob"},
		PrecCompare, Infix, Text, false,
		"The whole text fits a shell pattern, with * ? [a-z] and {a,b}.", "'logs/a.csv' glob '*.{csv,tsv}'",
	},
	{
		OpMatches,
		spellings{"matches", "regexp"},
		spellings{"not matches", "not regexp"},
		PrecCompare, Infix, Text, false,
		"An RE2 regular expression is found anywhere in the text.", `'gate 12' matches '\d+$'`,
	},

	{
		OpAdd,
		spellings{"+"},
		nil, PrecSum, Infix, quantity, false,
		"Adds. A number added to a time is days.", "2024-02-28 + 2 = 2024-03-01",
	},
	{
		OpSubtract,
		spellings{"-"},
		nil, PrecSum, Infix, quantity, false,
		"Subtracts. One time from another gives a duration.", "2024-03-01 - 2024-02-28 = 2d",
	},
	{
		OpMultiply,
		spellings{"*"},
		nil, PrecProduct, Infix, Number | Duration, false,
		"Multiplies.", "1200 * 1ms = 1.2s",
	},
	{
		OpDivide,
		spellings{"/"},
		nil, PrecProduct, Infix, Number | Duration, false,
		"Divides, keeping the fraction.", "5 / 2 = 2.5",
	},
	{
		OpRemainder,
		spellings{"%"},
		nil, PrecProduct, Infix, Number | Duration, false,
		"The remainder, with the sign of the left side.", "-7 % 3 = -1",
	},
	{
		OpNegate,
		spellings{"-"},
		nil, PrecNegate, Prefix, Number | Duration, false,
		"Changes the sign.", "-(1 - 3) = 2",
	},
}

func (op Op) String() string { return op.Spelling(false) }

// Spelling returns the canonical way to write the operator or its negation.
func (op Op) Spelling(negated bool) string {
	if negated {
		return operators[op].Negations[0]
	}
	return operators[op].Spellings[0]
}

// IsLogic reports whether op is and, or or not.
func (op Op) IsLogic() bool { return op <= OpNot }

// IsComparison reports whether op makes a condition out of values.
func (op Op) IsComparison() bool { return op > OpNot && op < OpAdd }

// IsOrdering reports whether op is one of <, <=, > and >=.
func (op Op) IsOrdering() bool { return op >= OpLess && op <= OpGreaterOrEqual }

// IsPattern reports whether op tests only text, against a pattern.
func (op Op) IsPattern() bool { return op >= OpStartsWith && op <= OpMatches }

// IsArithmetic reports whether op computes a value.
func (op Op) IsArithmetic() bool { return op >= OpAdd }

// Mirror returns the ordering that holds with the sides swapped; any other op is returned as it is.
func (op Op) Mirror() Op {
	switch op {
	case OpLess, OpLessOrEqual:
		return op + OpGreater - OpLess
	case OpGreater, OpGreaterOrEqual:
		return op - OpGreater + OpLess
	}
	return op
}

// Holds reports whether = or an ordering is true of two values whose order is given.
func (op Op) Holds(order int) bool {
	switch op {
	case OpLess:
		return order < 0
	case OpLessOrEqual:
		return order <= 0
	case OpGreater:
		return order > 0
	case OpGreaterOrEqual:
		return order >= 0
	}
	return order == 0
}

// BindsLikeEquals reports whether op has the precedence of =, as <, in and like do and is null does not.
func (op Op) BindsLikeEquals() bool { return operators[op].Precedence == PrecCompare }
