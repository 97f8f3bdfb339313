package reference

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsift/rowsift/lang"
)

// side is a value in a comparison, with what the way it was written adds.
type side struct {
	value any
	// literal says that it names no field; forced, that it is text(x).
	literal, forced bool
	// handed says that it is such a literal with a parameter in it.
	handed bool
	// computed says that it is arithmetic on a field; day, that it is a date without a time.
	computed, day bool
	// days are the places in a written list of its dates without a time.
	days map[int]bool
	// spelling is the text that the value was read from, if any.
	spelling string
}

func (s scope) side(e lang.Expr) side {
	forced := isCall(e, "text")
	operation, _ := lang.Unparen(e).(*lang.Operation)
	computed := operation != nil && operation.Op.IsArithmetic() && !namesNoField(e)
	a := side{
		value: s.value(e), literal: namesNoField(e) && !forced,
		forced: forced, computed: computed, days: map[int]bool{},
	}
	a.handed = a.literal && hasParam(e)
	a.day = a.literal && s.namesDay(e)
	if list, ok := lang.Unparen(e).(*lang.Sequence); ok && a.literal {
		for i, item := range list.Items {
			a.days[i] = s.namesDay(item)
		}
	}
	return a
}

// namesDay reports whether e is a date without a time, or one moved to the start of another day.
func (s scope) namesDay(e lang.Expr) bool {
	v := s.value(e)
	t, isTime := v.(time.Time)
	switch e := lang.Unparen(e).(type) {
	case *lang.Literal:
		return isDay(v) || isTime && isDay(e.Spelling)
	case *lang.Operation:
		return isTime && t.Equal(s.timePart("date", t).(time.Time)) && slices.ContainsFunc(e.Args, s.namesDay)
	case *lang.Call:
		if isCall(e, "add_months") {
			return isTime && t.Equal(s.timePart("date", t).(time.Time)) && s.namesDay(e.Args[0])
		}
		if isCall(e, "coalesce", "try", "if", "min", "max", "greatest", "least") {
			return slices.ContainsFunc(e.Args, func(arg lang.Expr) bool {
				return s.namesDay(arg) && Describe(s.value(arg)) == Describe(v)
			})
		}
	}
	return isCall(e, "date", "current_date") || isDay(v)
}

func namesNoField(e lang.Expr) bool {
	for node := range lang.Walk(e) {
		switch node.(type) {
		case *lang.Name, *lang.Each:
			return false
		}
		if isCall(node, "given") {
			return false
		}
	}
	return true
}

func hasParam(e lang.Expr) bool {
	return slices.ContainsFunc(slices.Collect(lang.Walk(e)), func(node lang.Expr) bool {
		_, isParam := node.(*lang.Param)
		return isParam
	})
}

// typed reports whether a person typed the side's text, in the condition or on a command line.
func (a side) typed() bool {
	_, isArgument := a.value.(Argument)
	return a.literal && (!a.handed || isArgument)
}

// comparison returns the answer of the operator that is not negated.
func (s scope) comparison(e *lang.Operation) any {
	if e.Op.BindsLikeEquals() && !e.Op.IsPattern() && e.Op != lang.OpContains || e.Op == lang.OpIsDistinct {
		e = withQuantities(e)
	}
	left := s.side(e.Args[0])
	switch e.Op {
	case lang.OpIsNull:
		return and(isNull(left.value) || isInvalid(left.value), valid(left.value))
	case lang.OpIsBlank:
		return blank(left.value)
	case lang.OpIsNullOrBlank:
		return or(isNull(left.value), blank(left.value))
	case lang.OpIsTrue:
		return known(s.asTruth(left.value))
	case lang.OpIsFalse:
		return known(not(s.asTruth(left.value)))
	case lang.OpIn:
		return s.in(left, e.Args[1])
	}
	right := s.side(e.Args[1])
	switch {
	case e.Op == lang.OpIsDistinct:
		return s.distinct(left, right)
	case e.Op == lang.OpBetween:
		return and(s.compare(lang.OpGreaterOrEqual, left, right),
			s.compare(lang.OpLessOrEqual, left, s.side(e.Args[2])))
	case e.Op == lang.OpContains && kindOf(left.value) == sequence:
		return s.among(right, left)
	case e.Op == lang.OpContains, e.Op.IsPattern():
		return s.textTest(e, left, right)
	}
	return s.compare(e.Op, left, right)
}

func valid(v any) any {
	if isInvalid(v) {
		return v
	}
	return true
}

func blank(v any) any {
	if v == nil || isInvalid(v) {
		return v
	}
	return isEmptyCell(v) || slices.Contains([]string{`""`, "[]", "{}"}, Describe(v))
}

func (s scope) distinct(a, b side) any {
	if equal := s.compare(lang.OpEqual, a, b); equal != nil {
		return not(equal)
	}
	return !isNull(a.value) || !isNull(b.value)
}

func (s scope) in(a side, e lang.Expr) any {
	written, ok := e.(*lang.Sequence)
	if !ok || !written.Round && (scope{}).openWildcard(e) != nil {
		return s.among(a, side{value: s.gather(e), literal: namesNoField(e), handed: hasParam(e)})
	}
	truths := []any{not(valid(a.value))}
	for _, item := range written.Items {
		if b := s.side(item); written.Round || !isNull(b.value) {
			truths = append(truths, s.compare(lang.OpEqual, a, b))
		}
	}
	return or(truths...)
}

func (s scope) among(a, list side) any {
	if fields, ok := list.value.(map[string]any); ok {
		return s.hasKey(fields, a)
	}
	elements, ok := list.value.([]any)
	if !ok || isInvalid(a.value) {
		return or(wrongUnlessNull(list.value), not(valid(a.value)))
	}
	var truths []any
	for i, element := range elements {
		element = normal(element)
		if !isNull(element) {
			item := side{value: element, literal: list.literal, handed: list.handed, day: list.days[i]}
			truths = append(truths, s.compare(lang.OpEqual, a, item))
		}
	}
	return or(truths...)
}

// compare answers = or an ordering.
func (s scope) compare(op lang.Op, a, b side) any {
	sign := s.sign(op == lang.OpEqual, a, b)
	holds := op.String()
	if sign == laterWithin && (holds == "=" || holds == "<=") ||
		sign == -laterWithin && (holds == "=" || holds == ">=") {
		return s.settle(Invalid{})
	}
	if n, ok := sign.(int); ok {
		return map[string]bool{"=": n == 0, "<": n < 0, "<=": n <= 0, ">": n > 0, ">=": n >= 0}[holds]
	}
	return s.settle(sign)
}

// laterWithin is the order of a time that lies within a written day or period, after its start.
const laterWithin = 2

// alike orders two sides of one kind.
func (s scope) alike(a, b side) int {
	sign := order(a.value, b.value)
	within := func(a, b side) bool {
		t, isTime := a.value.(time.Time)
		return isTime && b.literal && b.day && order(s.timePart("date", t), b.value) == 0
	}
	if sign > 0 && within(a, b) || sign < 0 && within(b, a) {
		return sign * laterWithin
	}
	return sign
}

func equalsNullCell(cell, other side) bool {
	spelling, _ := textOf(other.value)
	return isEmptyCell(cell.value) && kindOf(other.value) == text &&
		(spelling == "" || other.literal && cell.value == NullCell(spelling))
}

// sign returns the order of two sides, nil or Invalid. For equality, any number but 0 means unequal.
func (s scope) sign(equality bool, a, b side) any {
	_, versionA := a.value.(Version)
	_, versionB := b.value.(Version)
	if versionA || versionB {
		x, y := ReadVersion(a.value), ReadVersion(b.value)
		if result, ok := absent(x, y); ok {
			return result
		}
		return x.(Version).Compare(y.(Version))
	}
	if equality && (equalsNullCell(a, b) || equalsNullCell(b, a)) {
		return 0
	}
	if result, ok := absent(a.value, b.value); ok {
		return result
	}
	ka, kb := kindOf(a.value), kindOf(b.value)
	switch {
	case equality && ka >= sequence && ka == kb:
		return s.partsEqual(a, b)
	case ka >= sequence || kb >= sequence, !equality && (ka == boolean || kb == boolean):
		return Invalid{}
	case ka == text && kb == text && equality:
		return s.textsEqual(a, b)
	case ka == text && kb == text:
		return s.textsOrder(a, b)
	case ka == kb:
		return s.alike(a, b)
	case ka == text:
		return s.textAgainst(equality, a, b)
	case kb == text:
		return reversed(s.textAgainst(equality, b, a))
	case ka == boolean || kb == boolean:
		x, y := s.as(boolean, a.value), s.as(boolean, b.value)
		return unless(x == y)
	}
	return s.asDates(a, b)
}

// partsEqual returns the sign of two lists, or of two objects.
func (s scope) partsEqual(a, b side) any {
	switch equal := s.sameParts(a, b); equal {
	case true:
		return 0
	case false:
		return 1
	default:
		return equal
	}
}

func (s scope) sameParts(a, b side) any {
	part := func(whole side, value any, day bool) side {
		return side{value: normal(value), literal: whole.literal, handed: whole.handed, day: day}
	}
	truths := []any{true}
	switch ka, kb := kindOf(a.value), kindOf(b.value); {
	case isNull(a.value) || isNull(b.value):
		return isNull(a.value) && isNull(b.value)
	case ka < sequence && kb < sequence:
		return s.compare(lang.OpEqual, a, b)
	case ka != kb, ka == sequence && len(a.value.([]any)) != len(b.value.([]any)):
		return false
	case ka == sequence:
		for i, element := range a.value.([]any) {
			truths = append(truths, s.sameParts(part(a, element, a.days[i]), part(b, b.value.([]any)[i], b.days[i])))
		}
	default:
		x, y := a.value.(map[string]any), b.value.(map[string]any)
		for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(x)), maps.Keys(y)) {
			truths = append(truths, s.sameParts(part(a, x[name], false), part(b, y[name], false)))
		}
	}
	return and(truths...)
}

// asDates compares two sides as times, of which one is a number such as 20060426.
func (s scope) asDates(a, b side) any {
	if (a.computed || b.computed) &&
		(kindOf(a.value) == number && !a.literal || kindOf(b.value) == number && !b.literal) {
		return Invalid{}
	}
	a.day, b.day = a.day || isDay(a.value), b.day || isDay(b.value)
	a.value, b.value = s.as(instant, a.value), s.as(instant, b.value)
	if result, ok := absent(a.value, b.value); ok {
		return result
	}
	return s.alike(a, b)
}

func unless(equal bool) int {
	if equal {
		return 0
	}
	return 1
}

func reversed(sign any) any {
	if n, ok := sign.(int); ok {
		return -n
	}
	return sign
}

// textAgainst reads a text as the kind of the other side.
func (s scope) textAgainst(equality bool, a, other side) any {
	spelling, _ := textOf(a.value)
	k := kindOf(other.value)
	read := s.read(k, spelling)
	isDate := !isInvalid(s.read(instant, spelling)) || s.isAmbiguous(spelling)
	switch {
	case isInvalid(read) && k == number && isDate && (other.literal || !other.computed && !a.computed) &&
		!isInvalid(s.as(instant, other.value)):
		other.value, other.day = s.as(instant, other.value), true
		return s.textAgainst(equality, a, other)
	case k == duration && !equality && mixesClocks(spelling, other.spelling):
		return Invalid{}
	case kindOf(read) == k:
		return s.alike(side{value: read, literal: a.literal, day: isDay(spelling)}, other)
	case read == nil && !a.literal:
		return nil
	case !equality, k == instant && s.isAmbiguous(spelling), k == number && amountOf(a.value).unit != "",
		read != nil && other.literal && k != boolean && hasDigit(spelling):
		return Invalid{}
	}
	if s.Unequal != nil && k != boolean && hasDigit(spelling) {
		*s.Unequal = true
	}
	return 1
}

// mixesClocks reports whether one text is minutes and seconds, and the other may be hours and minutes.
func mixesClocks(a, b string) bool {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	return stopwatch.MatchString(a) && shortTime.MatchString(b) || stopwatch.MatchString(b) && shortTime.MatchString(a)
}

// characters returns both texts, composed if a literal has accents.
func characters(a, b side) (x, y string) {
	x, _ = textOf(a.value)
	y, _ = textOf(b.value)
	if a.literal && !isASCII(x) || b.literal && !isASCII(y) {
		return norm.NFC.String(x), norm.NFC.String(y)
	}
	return x, y
}

func isASCII(text string) bool { return len(text) == len([]rune(text)) }

func (s scope) textsEqual(a, b side) any {
	x, _ := textOf(a.value)
	y, _ := textOf(b.value)
	_, cellA := a.value.(Cell)
	_, cellB := b.value.(Cell)
	_, argumentA := a.value.(Argument)
	_, argumentB := b.value.(Argument)
	cells, someCell := cellA && cellB || argumentA || argumentB, cellA || cellB || argumentA || argumentB
	// From here on, only what was typed counts as a literal, but for the rule on whole days.
	typedA, typedB := a.typed(), b.typed()
	switch {
	case x == y || a.forced || b.forced || !cells && !typedA && !typedB:
		return unless(x == y)
	case (typedA && !isASCII(x) || typedB && !isASCII(y)) && norm.NFC.String(x) == norm.NFC.String(y):
		return 0
	case truthWord.MatchString(x) && truthWord.MatchString(y):
		return unless(someCell && strings.EqualFold(x, y))
	case sameAmount(a.value, b.value) && (cells || quotesAmount(a) || quotesAmount(b)):
		return 0
	case sameAmount(a.value, b.value) && someCell:
		return Invalid{}
	case sameAmount(a.value, b.value):
		return 1
	case kindOf(s.quantity(x)) == duration:
		return unless(s.quantity(x) == s.quantity(y))
	case typedA && (!typedB || s.isAmbiguous(b.value)):
		return reversed(s.sameTime(b, a))
	case typedB:
		return s.sameTime(a, b)
	}
	return unless(s.sameTime(a, b) == 0)
}

var truthWord = regexp.MustCompile(`^(?:[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee])$`)

func quotesAmount(s side) bool { return s.literal && !s.handed && amountOf(s.value).unit != "" }

// sameInEveryOrder compares a row's text with a literal that has several readings as a date.
func (s scope) sameInEveryOrder(a, known side, x, y string) any {
	var signs []int
	for _, order := range []string{"D", "M", "YY"} {
		xs, ys := readTime(x, s.Zone), readTimeStarting(order, y, s.Zone)
		if len(xs) > 1 {
			xs = readTimeStarting(order, x, s.Zone)
		}
		if len(xs) == 1 && len(ys) == 1 {
			a.value, known.value = xs[0], ys[0]
			signs = append(signs, max(s.alike(a, known), -s.alike(a, known)))
		}
	}
	switch signs = slices.Compact(signs); len(signs) {
	case 0:
		return 1
	case 1:
		return signs[0]
	}
	return Invalid{}
}

// sameTime compares a text with one that may be a time or a clock time.
func (s scope) sameTime(a, known side) any {
	x, y := characters(a, known)
	onlyKnownIsTyped := known.typed() && !a.typed()
	a.value, a.day, known.value, known.day = s.read(instant, x), isDay(x), s.read(instant, y), isDay(y)
	isDate := kindOf(a.value) == instant || s.isAmbiguous(x)
	switch {
	case onlyKnownIsTyped && s.isAmbiguous(y) && !codeShape.MatchString(y):
		return s.sameInEveryOrder(a, known, x, y)
	case onlyKnownIsTyped && monthShape.MatchString(y) && isDate && !codeShape.MatchString(x):
		return Invalid{}
	case kindOf(known.value) != instant:
		return 1
	case kindOf(a.value) == instant:
		return s.alike(a, known)
	case s.isAmbiguous(x) && !codeShape.MatchString(y):
		return Invalid{}
	}
	return 1
}
