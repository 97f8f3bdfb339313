package prove

import (
	"encoding/json"
	"net/netip"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// This file guesses at values that give a test each of its answers. They are those of decoded JSON.
// A poor guess costs only time, since [Example] runs the test on each.

// lastResorts are tried for every field. nil leaves it out, which shows a null more plainly than an empty text does.
var lastResorts = []any{true, false, "other", 0, 1, -1, nil, "", []any{}, []any{"other"}}

// candidatesFor returns the test's own constants first, since they make the
// plainest example, and then their neighbours.
func candidatesFor(test plan.Node) []any {
	var own, near []any
	var instant value.Value
	computes := false
	var add func(v value.Value)
	add = func(v value.Value) {
		if v.Kind() == lang.List {
			for element := range v.Elements() {
				add(element)
			}
		} else if all := around(v); all != nil {
			own, near = append(own, all[0]), append(near, all[1:]...)
		}
	}
	plan.Walk(test, func(n plan.Node) bool {
		_, isCall := n.(*plan.Call)
		if plan.IsCondition(n) || len(plan.Fields(n)) > 0 || plan.Contains(n, isVariable) {
			computes = computes || isCall
			return true
		}
		v := eval.Constant(n)
		if add(v); v.Kind() == lang.Time {
			instant = v
		} else if v.Kind() == lang.Duration && !instant.IsNull() { // as in now() - at > 1h
			add(value.Time(instant.Time().Add(-v.Duration())))
		}
		return false
	})
	if computes {
		near = append(near, arguments(own)...)
	}
	return slices.Concat(own, near)
}

func isVariable(n plan.Node) bool {
	_, ok := n.(*plan.Var)
	return ok
}

// around returns a scalar, and then values on either side of it.
func around(v value.Value) (all []any) {
	switch v.Kind() {
	case lang.Number:
		for _, step := range []float64{0, 1, -1, 0.5, -0.5} {
			sum := value.Arithmetic(lang.OpAdd, v, value.Float(step), nil)
			if digits := sum.String(); sum.Kind() == lang.Number && json.Valid([]byte(digits)) {
				all = append(all, json.Number(digits))
			}
		}
		return append(all, slices.Clone(all[:min(1, len(all))]))
	case lang.Time:
		for _, step := range []time.Duration{0, time.Minute, -time.Minute, 24 * time.Hour, -24 * time.Hour} {
			all = append(all, v.Time().Add(step).UTC().Format(time.RFC3339))
		}
	case lang.Duration:
		for _, step := range []time.Duration{0, time.Second, -time.Second} {
			all = append(all, (v.Duration() + step).String())
		}
	case lang.Text:
		return aroundText(v.Text())
	}
	return all
}

var withoutWildcards = strings.NewReplacer(`\%`, "%", `\_`, "_", "%", "x", "*", "x", "?", "x")

// aroundText takes a text for each thing that it could be: a value, a part of one, a pattern or a network.
func aroundText(text string) (all []any) {
	if network, err := netip.ParsePrefix(text); err == nil {
		first := network.Masked().Addr()
		last := first.AsSlice()
		for bit := network.Bits(); bit < first.BitLen(); bit++ {
			last[bit/8] |= 0x80 >> (bit % 8)
		}
		end, _ := netip.AddrFromSlice(last)
		return []any{
			first.Next().String(), end.String(), first.Prev().String(), end.Next().String(), first.String(), text,
		}
	}
	texts := []string{withoutWildcards.Replace(text)}
	if parsed, err := syntax.Parse(text, syntax.Perl); err == nil {
		if matching := matchesOf(parsed); strings.ContainsAny(text, `|^$\[(`) {
			texts = append(matching, texts...)
		} else {
			texts = append(texts, matching...)
		}
	}
	texts = slices.Concat(texts, globChoices(text), nearVersions(text))
	plain := texts[0]
	texts = append(texts, text, "other", plain+"x", "x"+plain, strings.ToUpper(plain), strings.ToLower(plain))
	for _, t := range slices.Compact(texts) {
		all = append(all, t)
	}
	return append(all, []any{text}, map[string]any{text: true})
}

// globChoices returns a text for each choice in the first {a,b} of a glob. Later braces give their first choice.
func globChoices(glob string) (texts []string) {
	before, rest, _ := strings.Cut(glob, "{")
	choices, after, isClosed := strings.Cut(rest, "}")
	if !isClosed {
		return nil
	}
	if endings := globChoices(after); endings != nil {
		after = endings[0]
	}
	for choice := range strings.SplitSeq(choices, ",") {
		texts = append(texts, withoutWildcards.Replace(before+choice+after))
	}
	return texts
}

// nearVersions returns 4.9 and 4.11 for 4.10.
func nearVersions(text string) []string {
	start := strings.LastIndexByte(text, '.') + 1
	last, err := strconv.Atoi(text[start:])
	if start == 0 || err != nil {
		return nil
	}
	return []string{text[:start] + strconv.Itoa(max(0, last-1)), text[:start] + strconv.Itoa(last+1)}
}

// matchesOf returns short texts that a regular expression is likely to match, about one for each alternative.
func matchesOf(re *syntax.Regexp) (texts []string) {
	switch re.Op {
	case syntax.OpLiteral:
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		for i := 0; i+1 < len(re.Rune) && i < 8; i += 2 {
			texts = append(texts, string(min(max(re.Rune[i], 'a'), re.Rune[i+1])))
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"x"}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, matchesOf(sub)...)
		}
	case syntax.OpStar, syntax.OpQuest:
		return append([]string{""}, matchesOf(re.Sub[0])...)
	case syntax.OpRepeat:
		return []string{strings.Repeat(matchesOf(re.Sub[0])[0], re.Min)}
	case syntax.OpConcat:
		texts = []string{""}
		for _, sub := range re.Sub {
			endings, plainest := matchesOf(sub), texts[0]
			for i := range texts {
				texts[i] += endings[0]
			}
			for _, ending := range endings[1:] {
				texts = append(texts, plainest+ending)
			}
		}
	}
	if texts == nil {
		return []string{""}
	}
	const maxTexts = 200
	return texts[:min(len(texts), maxTexts)]
}

// arguments returns values for a field that goes through a function, such as length(), hour() or bucket().
func arguments(constants []any) (all []any) {
	const maxLength = 300
	for _, constant := range constants {
		number, _ := constant.(json.Number)
		if n, err := number.Int64(); err == nil && 0 < n && n < maxLength {
			for length := int(n) - 1; length <= int(n)+1; length++ {
				all = append(all, strings.Repeat("x", length))
			}
		}
	}
	// Steps of 25 hours pass every hour of the day and every day of the week, and those of 29 days every month.
	start := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	for i := range 24 * 7 {
		all = append(all, i, start.Add(time.Duration(i)*25*time.Hour).Format(time.RFC3339))
	}
	for i := range 13 {
		all = append(all, start.AddDate(0, 0, 29*i).Format(time.RFC3339))
	}
	return all
}
