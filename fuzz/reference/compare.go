package reference

import (
	"math/big"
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
}

func (s scope) side(e lang.Expr) side {
	forced := isCall(e, "text")
	return side{s.value(e), namesNoField(e) && !forced, forced}
}

func namesNoField(e lang.Expr) bool {
	for node := range lang.Walk(e) {
		switch node.(type) {
		case *lang.Name, *lang.Each:
			return false
		}
	}
	return true
}

// comparison returns the answer of the operator that is not negated.
func (s scope) comparison(e *lang.Operation) any {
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
		return and(s.compare(lang.OpGreaterOrEqual, left, right), s.compare(lang.OpLessOrEqual, left, s.side(e.Args[2])))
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
	return v == Cell("") || slices.Contains([]string{`""`, "[]", "{}"}, Describe(v))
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
		return s.among(a, side{value: s.gather(e), literal: namesNoField(e)})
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
	elements, ok := list.value.([]any)
	if !ok || isInvalid(a.value) {
		return or(wrongUnlessNull(list.value), not(valid(a.value)))
	}
	var truths []any
	for _, element := range elements {
		if element = normal(element); !isNull(element) {
			truths = append(truths, s.compare(lang.OpEqual, a, side{value: element, literal: list.literal}))
		}
	}
	return or(truths...)
}

// compare answers = or an ordering.
func (s scope) compare(op lang.Op, a, b side) any {
	sign := s.sign(op == lang.OpEqual, a, b)
	if n, ok := sign.(int); ok {
		return map[string]bool{"=": n == 0, "<": n < 0, "<=": n <= 0, ">": n > 0, ">=": n >= 0}[op.String()]
	}
	return s.settle(sign)
}

// sign returns the order of two sides, nil or Invalid. For equality, any number but 0 means unequal.
func (s scope) sign(equality bool, a, b side) any {
	if equality && (a.value == Cell("") && b.value == "" || a.value == "" && b.value == Cell("")) {
		return 0
	}
	if result, ok := absent(a.value, b.value); ok {
		return result
	}
	ka, kb := kindOf(a.value), kindOf(b.value)
	switch {
	case ka >= sequence || kb >= sequence, !equality && (ka == boolean || kb == boolean):
		return Invalid{}
	case ka == text && kb == text && equality:
		return s.textsEqual(a, b)
	case ka == text && kb == text:
		return s.textsOrder(a, b)
	case ka == kb:
		return order(a.value, b.value)
	case ka == text:
		return s.textAgainst(equality, a, b)
	case kb == text:
		return reversed(s.textAgainst(equality, b, a))
	case ka == boolean || kb == boolean:
		x, y := s.as(boolean, a.value), s.as(boolean, b.value)
		return unless(x == y)
	case equality && ka != number && kb != number:
		return 1
	}
	return Invalid{}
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
	switch read := s.read(k, spelling); {
	case kindOf(read) == k:
		return order(read, other.value)
	case read == nil && !a.literal:
		return nil
	case !equality, k == instant && s.isAmbiguous(spelling), other.literal && k != boolean && strings.ContainsAny(spelling, "0123456789"):
		return Invalid{}
	}
	return 1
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

var plainDecimal = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

func (s scope) textsEqual(a, b side) any {
	if a.literal && (!b.literal || s.isAmbiguous(b.value)) { // so that b is the side that may be a known time
		a, b = b, a
	}
	x, y := characters(a, b)
	if x == y || a.forced || b.forced {
		return unless(x == y)
	}
	_, cellA := a.value.(Cell)
	_, cellB := b.value.(Cell)
	cells := cellA && cellB
	if x, y = strings.TrimSpace(x), strings.TrimSpace(y); cells && plainDecimal.MatchString(x) && plainDecimal.MatchString(y) {
		m, _ := new(big.Rat).SetString(x)
		n, _ := new(big.Rat).SetString(y)
		return m.Cmp(n)
	}
	if when, ok := s.read(instant, y).(time.Time); ok && (cells || b.literal) {
		if readings := readTime(x, s.Zone); len(readings) == 1 {
			return order(readings[0], when)
		} else if len(readings) > 1 && b.literal {
			return Invalid{}
		}
	}
	return 1
}

// decides returns the value that makes a text more than its characters, Invalid for an ambiguous date, else nil.
func (s scope) decides(v any) any {
	if q := s.quantity(v); !isInvalid(q) || s.isAmbiguous(v) {
		return q
	}
	return nil
}

func (s scope) textsOrder(a, b side) any {
	va, vb := s.decides(a.value), s.decides(b.value)
	if b.literal && !a.literal {
		va = nil
	} else if a.literal && !b.literal {
		vb = nil
	}
	switch {
	case a.forced, b.forced, a.literal && va == nil, b.literal && vb == nil, va == nil && vb == nil:
		return order(characters(a, b))
	case isInvalid(va), isInvalid(vb):
		return Invalid{}
	case vb != nil:
		return s.textAgainst(false, a, side{value: vb})
	}
	return reversed(s.textAgainst(false, b, side{value: va}))
}
