package reference

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

var rankings = []string{
	"trace debug info(rmation(al)?)? notice warn(ing)? err(or)?|severe crit(ical)?|fatal alert emerg(ency)?|panic",
	"none info(rmational)? low medium|moderate high critical",
	"jan(uary)? feb(ruary)? mar(ch)? apr(il)? may june? july? aug(ust)? sep(t|tember)? oct(ober)? nov(ember)? " +
		"dec(ember)?",
}

// rankOrder returns the order of two texts in a ranking that has both, or Invalid.
func rankOrder(a, b any) any {
	for _, ranking := range rankings {
		rankOf := func(v any) int {
			spelling, _ := textOf(v)
			return slices.IndexFunc(strings.Fields(ranking), func(rank string) bool {
				word := strings.TrimSpace(spelling)
				return isASCII(word) && compiled(`^(?i:`+rank+`)$`).MatchString(word)
			})
		}
		if x, y := rankOf(a), rankOf(b); x >= 0 && y >= 0 {
			return min(max(x-y, -1), 1)
		}
	}
	return Invalid{}
}

func isRanked(v any) bool { return !isInvalid(rankOrder(v, v)) }

var quantityShape = regexp.MustCompile(`(?s)^(.*?)(|[numk]|B|bytes?|kB|[KMGTPE]i?B?|[kmgtpe]b)$`)

// readQuantity is quantity(v).
func readQuantity(v any) any {
	spelling, _ := textOf(v)
	switch {
	case kindOf(v) == number, isNull(v):
		return v
	case kindOf(v) != text:
		return Invalid{}
	case isNullWord(v):
		return nil
	}
	parts := quantityShape.FindStringSubmatch(strings.TrimSpace(spelling))
	n, suffix := readNumber(strings.TrimSpace(parts[1])), parts[2]
	if isInvalid(n) {
		return n
	}
	factor := map[string]any{"n": 1e-9, "u": 1e-6, "m": 1e-3}[suffix]
	if factor == nil {
		base, whole := map[bool]int64{false: 1000, true: 1024}[strings.Contains(suffix, "i")], int64(1)
		for range strings.Index("KMGTPE", strings.ToUpper(suffix + " ")[:1]) + 1 {
			whole *= base
		}
		factor = normal(whole)
	}
	if product := Arithmetic(lang.OpMultiply, n, factor); !isInvalid(product) {
		return product
	}
	return Arithmetic(lang.OpMultiply, n, float(factor))
}

// isQuantity reports whether e is what quantity gave, or a sum or a choice among such numbers.
func isQuantity(e lang.Expr) bool {
	e = lang.Unparen(e)
	operation, _ := e.(*lang.Operation)
	_, isList := e.(*lang.Sequence)
	passesOn := isList || operation != nil && operation.Op.IsArithmetic() ||
		isCall(e, strings.Fields("sum abs round floor ceil min max greatest least coalesce try if")...)
	return isCall(e, "quantity") || passesOn && slices.ContainsFunc(lang.Children(e), isQuantity)
}

// withQuantities returns a comparison with quantity() around each side, if one of them has it.
func withQuantities(e *lang.Operation) *lang.Operation {
	if !slices.ContainsFunc(e.Args, isQuantity) {
		return e
	}
	wrap := func(sides []lang.Expr) (wrapped []lang.Expr) {
		for _, side := range sides {
			literal, _ := side.(*lang.Literal)
			if literal != nil && strings.HasSuffix(literal.Spelling, "m") {
				side = &lang.Literal{Value: lang.ValueOf(literal.Spelling)}
			}
			wrapped = append(wrapped, &lang.Call{Name: "quantity", Args: []lang.Expr{side}})
		}
		return wrapped
	}
	read := *e
	read.Args = wrap(e.Args)
	if list, ok := e.Args[1].(*lang.Sequence); ok && e.Op == lang.OpIn {
		read.Args[1] = &lang.Sequence{Items: wrap(list.Items), Round: list.Round}
	} else if e.Op == lang.OpIn {
		read.Args[1] = e.Args[1]
	}
	return &read
}
