package lang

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
