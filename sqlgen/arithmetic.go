package sqlgen

import (
	"cmp"
	"math"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (w *writer) arithmetic(n *plan.Arithmetic) term {
	op, args := n.Op, w.terms(n.Args)
	if op == lang.OpNegate {
		op, args = lang.OpMultiply, []term{constantTerm(n, value.Constant, value.Int(-1)), args[0]}
	}
	a, b := w.asQuantity(args[0]), w.asQuantity(args[1])
	if a.isNull() || b.isNull() {
		return constantTerm(n, value.FromRow, value.Value{})
	}
	// The likeliestKind reading comes first: a - b beside a duration subtracts times.
	var readings [][2]lang.Kind
	var kinds lang.Kind
	for _, ka := range []lang.Kind{lang.Time, lang.Number, lang.Duration} {
		for _, kb := range []lang.Kind{lang.Number, lang.Time, lang.Duration} {
			if result := value.ArithmeticKind(op, ka, kb); result != lang.Null && a.canBe(ka) && b.canBe(kb) {
				readings, kinds = append(readings, [2]lang.Kind{ka, kb}), kinds|result
			}
		}
	}
	staysDay := a.isDay && isWholeDays(b) && (a.today || b.kinds == lang.Number)
	days := calendar{today: a.today && isWholeDays(b), isDay: staysDay}
	return term{kinds: kinds, calendar: days, write: func(u use) fragment {
		for _, r := range readings {
			if value.ArithmeticKind(op, r[0], r[1]) == likeliestKind(u.kind&kinds) {
				return w.compute(op, a, b, r[0], r[1])
			}
		}
		return w.unsupported("it is invalid in every row", "")
	}}
}

// asQuantity reads a constant text as arithmetic does.
func (w *writer) asQuantity(t term) term {
	if t.constant {
		return constantTerm(t.node, t.origin, t.value.AsQuantity(w.env.Zone))
	}
	return t
}

func (t term) canBe(kind lang.Kind) bool { return t.kinds.Has(kind | lang.Text) }

func (w *writer) compute(op lang.Op, a, b term, ka, kb lang.Kind) fragment {
	switch {
	case ka == lang.Time && kb == lang.Time:
		return w.fill(w.times.between, w.as(b, lang.Time), w.as(a, lang.Time)).having(whole | wide)
	case ka == lang.Time:
		return w.move(w.as(a, lang.Time), op, b, kb)
	case kb == lang.Time:
		return w.move(w.as(b, lang.Time), op, a, ka)
	}
	x, y := operandOf(a, w.operand(a, ka)), operandOf(b, w.operand(b, kb))
	if (op == lang.OpDivide || op == lang.OpRemainder) && !isNonZero(b) {
		// SQL may divide before it has looked at the guard beside the division.
		unlessZero := func(c fragment) fragment { return w.call("NULLIF", c, integer(0)) }
		y = operand{fragment: inEachForm(y.fragment, unlessZero)}
	}
	if value.ArithmeticKind(op, ka, kb) == lang.Duration {
		return w.toWhole(w.plainly(op, x, y))
	}
	return w.decimally(op, x, y)
}

// operand is the SQL of a number or a duration, and its value if it is a constant.
type operand struct {
	fragment
	constant *value.Value
}

func operandOf(t term, c fragment) operand {
	if t.constant && t.kinds == lang.Duration {
		t.value = value.Int(t.value.Duration().Microseconds())
	}
	if t.constant && t.value.Kind() == lang.Number {
		return operand{c, &t.value}
	}
	return operand{fragment: c}
}

// decimally computes as the language does, in decimal.
func (w *writer) decimally(op lang.Op, x, y operand) fragment {
	onlyNegates := op == lang.OpMultiply && x.constant != nil && x.constant.Float() == -1 && y.forms == nil
	switch {
	case w.needsMillionths(op, x.fragment, y.fragment) && !onlyNegates:
		return w.byMillionths(op, x, y)
	case x.is(whole) && y.is(whole) && (op != lang.OpDivide || w.numbers.quotient == ""):
		return w.plainly(op, x, y)
	}
	x.fragment, y.fragment = w.asDecimal(x.fragment), w.asDecimal(y.fragment)
	if op == lang.OpDivide {
		return w.fill(w.numbers.quotient, x.fragment, y.fragment).having(wide | floating)
	}
	// Such a remainder would fail the query for a floating-point column.
	needsDecimals := op == lang.OpRemainder && !w.numbers.fractionalRemainder && w.types.anyDecimal != ""
	for _, side := range []*operand{&x, &y} {
		if needsDecimals && side.constant == nil {
			side.fragment = w.cast(side.fragment, w.types.anyDecimal).having(wide)
		}
	}
	return w.plainly(op, x, y)
}

// plainly computes in the types that the operands have, made wide enough.
func (w *writer) plainly(op lang.Op, x, y operand) fragment {
	switch op {
	case lang.OpAdd, lang.OpSubtract, lang.OpMultiply:
		return w.computeWide(op, x.fragment, y.fragment, x.constant != nil, y.constant != nil)
	case lang.OpDivide:
		return w.chain(lang.PrecProduct, "/", w.cast(x.fragment, w.types.double), y.fragment).having(wide | floating)
	case lang.OpRemainder:
		// the least INTEGER has no opposite
		if y.constant == nil || y.constant.Float() == -1 || w.numbers.remainderNeedsOneType {
			x.fragment = w.widened(x.fragment)
		}
		if w.numbers.remainderNeedsOneType {
			y.fragment = w.widened(y.fragment)
		}
		return w.remainder(x.fragment, y.fragment)
	}
	panic(plan.Unknown(op))
}

func isNonZero(t term) bool {
	if t.kinds == lang.Duration {
		return t.constant && t.value.Duration() != 0
	}
	return t.constant && t.value.Float() != 0
}

// operand writes a term that is computed with.
func (w *writer) operand(t term, kind lang.Kind) fragment {
	if t.constant {
		t.value = w.comparable(t.value, kind) // 2.0 is whole
	}
	return w.write(t, use{kind: kind, computed: true})
}

// computeWide writes + - or * in 64 bits, which two INTEGER columns would not get.
func (w *writer) computeWide(op lang.Op, x, y fragment, xIsConstant, yIsConstant bool) fragment {
	form := x.number&y.number&whole | (x.number|y.number)&floating | wide
	switch {
	case !w.numbers.narrow || x.is(wide) || y.is(wide):
	case w.numbers.widen != "" && xIsConstant:
		y = w.widened(y)
	case w.numbers.widen != "":
		x = w.widened(x)
	case yIsConstant:
		y = w.cast(y, w.wideType())
	case xIsConstant:
		x = w.cast(x, w.wideType())
	default:
		x = w.widened(x)
	}
	return w.chain(op.Operator().Precedence, op.String(), x, y).having(form)
}

func (w *writer) wideType() string { return cmp.Or(w.types.wide, w.types.integer) }

// widened gives a number 64 bits. A cast would also drop its fraction.
func (w *writer) widened(c fragment) fragment {
	if !w.numbers.narrow || c.is(wide) {
		return c
	}
	if w.numbers.widen != "" {
		return w.fill(w.numbers.widen, c).having(c.number | wide)
	}
	if w.numbers.widensByAdding {
		return w.chain(lang.PrecSum, "+", w.cast(integer(0), w.wideType()), c).having(c.number | wide)
	}
	return w.chain(lang.PrecProduct, "*", w.cast(integer(1), w.wideType()), c).having(c.number | wide)
}

func (w *writer) remainder(x, y fragment) fragment {
	form := x.number&y.number&whole | (x.number|y.number)&floating
	operands := []fragment{x, y}
	for i, c := range operands {
		switch {
		case w.numbers.fractionalRemainder || !c.is(floating):
		case c.is(whole):
			operands[i] = w.toWhole(c)
		default:
			return w.unsupported("its remainder takes only whole numbers",
				"if both sides are whole, put them in floor()")
		}
	}
	return w.fill(w.numbers.remainder, operands...).having(form)
}

// toWhole rounds a number into the engine's integer type.
func (w *writer) toWhole(c fragment) fragment {
	switch {
	case !c.is(whole):
		c = w.fill(w.numbers.nearest, c)
	case !c.is(floating):
		return c
	}
	return w.cast(c, w.types.integer).having(whole | wide)
}

func (w *writer) abs(t term) term {
	t = w.asQuantity(t)
	kinds := lang.Number | lang.Duration
	if t.kinds.Only(quantity) {
		kinds &= t.kinds
	}
	return term{kinds: kinds, write: func(u use) fragment {
		// the least INTEGER has no opposite
		c := w.widened(w.write(t, use{kind: likeliestKind(u.kind & kinds), computed: u.computed}))
		return inEachForm(c, func(c fragment) fragment { return w.call("ABS", c) })
	}}
}

func (w *writer) rounded(t template, number term) term {
	return termOf(lang.Number, w.fill(t, w.as(number, lang.Number)).having(whole|floating))
}

func (w *writer) round(args []term) term {
	if len(args) == 1 {
		return w.rounded(w.numbers.round, args[0])
	}
	places := args[1].value.As(lang.Number, nil)
	if !args[1].constant || places.Kind() != lang.Number {
		return standIn(w.unsupported("the places must be a constant", ""))
	}
	switch n, _ := places.Whole(); {
	case n == 0:
		return w.rounded(w.numbers.round, args[0])
	case n < w.numbers.minPlaces || n > w.numbers.maxPlaces:
		return standIn(w.unsupported("it cannot round the decimal digits of a number to those places", ""))
	default:
		rounded := w.fill(w.numbers.roundTo, w.operand(args[0], lang.Number), integer(n))
		return termOf(lang.Number, rounded.having(wide|floating))
	}
}

// wholeOperand writes a number in the engine's integer type. It is null if the number has a fraction.
func (w *writer) wholeOperand(t term) fragment {
	c := w.write(t, use{kind: lang.Number, computed: true})
	switch {
	case t.constant && !w.comparable(t.value, lang.Number).IsInt():
		return w.unsupported("its whole numbers have 63 bits and a sign", "")
	case c.is(whole):
		return w.cast(c, w.types.integer)
	}
	return w.fill("CASE WHEN {0} = FLOOR({0}) THEN CAST({0} AS {1}) END", c, atom(w.types.integer))
}

func (w *writer) bitAnd(args []term) term {
	bits := w.fill(cmp.Or(w.numbers.bitAnd, "({0} & {1})"), w.wholeOperand(args[0]), w.wholeOperand(args[1]))
	return termOf(lang.Number, bits.having(whole|wide))
}

// bucket takes the digest's first 64 bits in two halves, since not every engine has an unsigned type that wide.
func (w *writer) bucket(args []term) term {
	n, isWhole := args[1].value.As(lang.Number, nil).Whole()
	if !args[1].constant || !isWhole || n < 1 || n > math.MaxInt32 {
		return standIn(w.unsupported("the number of buckets must be a constant below 2^31", ""))
	}
	digest := w.fill(w.numbers.sha256, w.as(w.castToText(args[0]), lang.Text))
	half := func(start int64) fragment {
		digits := w.fill(w.texts.substring, digest, integer(start), integer(8))
		return w.fill(w.numbers.fromHex, digits).having(whole | wide)
	}
	total := w.chain(lang.PrecSum, "+", w.chain(lang.PrecProduct, "*", half(1), integer(1<<32%n)), half(9))
	return termOf(lang.Number, w.remainder(total.having(whole|wide), integer(n)).having(whole|wide))
}
