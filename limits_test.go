package rowsift_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

func nest(open, middle, closing string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
}

func joined(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

// refusal is a condition, and perhaps a row, that some limit must stop.
type refusal struct {
	name, condition, row string
	want                 lang.Code
}

func refusals() []refusal {
	list, text := `{"l": [`+joined(20_000, "%d", ",")+`]}`, `{"s": "`+strings.Repeat("a", 200_000)+`"}`
	costly := list[:len(list)-1] + `, "o": {` + joined(
		20_000,
		`"k%d":1`,
		",",
	) + `}, "big": ` + strings.Repeat(
		"9",
		200_000,
	) +
		`, "accents": "` + strings.Repeat(
		"e\u0301",
		30_000,
	) + `"}`
	return []refusal{
		{"long source", strings.Repeat(" ", 1<<20) + "a", "", lang.CodeSourceLimit},
		{"parentheses", nest("(", "a", ")", 500_000), "", lang.CodeDepthLimit},
		{"brackets", nest("a[", "0", "]", 300_000), "", lang.CodeDepthLimit},
		{"nots", nest("!", "a", "", 1_000_000), "", lang.CodeDepthLimit},
		{"sums", nest("", "a", "+a", 500_000), "", lang.CodeDepthLimit},
		{"sums of products", nest("", "a", "+a*-a", 200_000), "", lang.CodeDepthLimit},
		{"indexes", nest("", "a", "[0]", 300_000), "", lang.CodeDepthLimit},
		{"words", nest("", "a", " in a", 200_000), "", lang.CodeDepthLimit},
		{"spelt nots", nest("not ", "a", "", 250_000), "", lang.CodeDepthLimit},
		{"steps", nest("", "a", ".a", 500_000), "", lang.CodeDepthLimit},
		{"constant replace", nest("replace(", "'a'", ", 'a', 'aaaaaaaaaa')", 30) + " = s", "", lang.CodeTextLimit},
		{"repeats", joined(20_000, "s matches '%d.{1000}'", " or "), "", lang.CodeWorkLimit},
		{"folded ranges", `s matches '(?i)` + strings.Repeat(`[B-\x{1e942}]`, 10_000) + "'", "", lang.CodeWorkLimit},
		{"nested any", "any(l, a -> any(l, b -> any(l, c -> a + b + c < 0)))", list, lang.CodeWorkLimit},
		{"counting from the end", joined(20_000, "l[-1] = -%d", " or "), list, lang.CodeWorkLimit},
		{"sum in any", "any(l, a -> sum(l) < 0)", list, lang.CodeWorkLimit},
		{"in in any", "any(l, a -> -1 - a in l)", list, lang.CodeWorkLimit},
		{
			"nested replace",
			nest("replace(", "s", ", 'a', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa')", 30) + " = 'b'",
			text,
			lang.CodeTextLimit,
		},
		{
			"under try",
			"try(" + nest("replace(", "s", ", 'a', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa')", 30) + ") is null",
			text,
			lang.CodeTextLimit,
		},
		{"heavy regexp", "s matches 'a[ab]{1000}[^a]'", text, lang.CodeWorkLimit},
		{"many regexps", joined(2000, "s matches '(a|b)*[^a]{1,9}(%d)?'", " or "), text, lang.CodeWorkLimit},
		{"pattern from the row", "s like concat('%_', replace(s, 'a', 'a_'), '%')", text, lang.CodeWorkLimit},
		{"long number", joined(5000, "big = %d", " or "), costly, lang.CodeWorkLimit},
		{"long number in any", "any(l, a -> big is null)", costly, lang.CodeWorkLimit},
		{"counting keys", "any(l, a -> length(o) = 0)", costly, lang.CodeWorkLimit},
		{"composing accents", "any(l, a -> accents = 'é')", costly, lang.CodeWorkLimit},
		{
			"composing in replace",
			"any(l, a -> replace(accents, substring(accents, 2, 1), '') = '')",
			costly,
			lang.CodeWorkLimit,
		},
		{"tiny numbers", "any(l, a -> any(l, b -> concat('5e-32', 4 + b - b) < 0))", list, lang.CodeWorkLimit},
		{"exact sums of extremes", "any(l, a -> any(l, b -> b % 1e-300 < 0))", list, lang.CodeWorkLimit},
		{
			"many small patterns",
			joined(60, "s like '%%a"+strings.Repeat("_", 25)+"%d%%b'", " or "),
			text,
			lang.CodeWorkLimit,
		},
		{
			"invalid at every turn",
			"any(l, a -> any(l, b -> concat(b, ' x-1') < 0 or b / 0 > 1))",
			list,
			lang.CodeWorkLimit,
		},
		{"text in any", "any(split(s, ''), c -> length(s) = 0)", text, lang.CodeWorkLimit},
	}
}

func (r refusal) run() lang.Code {
	f, err := rowsift.Compile(r.condition, rowsift.WithInvalidAsNull())
	if mistakes, ok := errors.AsType[*rowsift.Error](err); ok {
		return mistakes.Diagnostics[0].Code
	}
	_, err = f.MatchJSON([]byte(r.row))
	if invalid, ok := errors.AsType[*rowsift.InvalidError](err); ok && invalid.Limit {
		return invalid.Code
	}
	return lang.Code(fmt.Sprint("no limit: ", err))
}

func TestLimitsRefuse(t *testing.T) {
	for _, r := range refusals() {
		if got := r.run(); got != r.want {
			t.Errorf("%s: want %s, got %s", r.name, r.want, got)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, r := range refusals() {
		b.Run(r.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r.run()
			}
		})
	}
}

func TestBelowTheLimits(t *testing.T) {
	row := map[string]any{"a": 9999, "s": strings.Repeat("a", 1<<20), "short": strings.Repeat("a", 60)}
	for _, condition := range []string{
		nest("(", "a = 9999", ")", 200),
		nest("", "a", "+-a*-1", 150) + " > 0 and " + nest("", "a", "+0", 190) + " in [" + nest("", "a", "-0",
			190) + "]",
		nest("not ", "a = 9999", "", 198),
		joined(10_000, "a = %d", " or "),
		"a in (" + joined(100_000, "%d", ",") + ")",
		"a in (" + joined(100_000, "'%d'", ",") + ")",
		`s matches '^a+$' and s not like '%a%a%a%a%a%a%b' and lower(s) contains 'aa'`,
		"short not glob '" + strings.Repeat("{a,?}", 40) + "b' and short not glob '*a*a*a*a*a*a*a*a*[b]'",
	} {
		if got, err := answerOf(row, condition, nil); got != "true" {
			t.Errorf("%.40s: got %s: %v", condition, got, err)
		}
	}
}

// BenchmarkCompileLarge shows that compiling is linear: ten times the terms, ten times the time.
func BenchmarkCompileLarge(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		for name, condition := range map[string]string{
			"or": joined(n, "a = %d", " or "),
			"in": "a in (" + joined(10*n, "%d", ",") + ")",
		} {
			b.Run(fmt.Sprint(name, "/", len(condition), "B"), func(b *testing.B) {
				for b.Loop() {
					rowsift.MustCompile(condition)
				}
			})
		}
	}
}

func TestLimitsAreOptions(t *testing.T) {
	row := []byte(`{"l": [[1], [2], [3]], "s": "abcdef"}`)
	for condition, limits := range map[string]rowsift.Limits{
		"s = 'abcdef'":         {Source: 5},
		"(((s = 'abcdef')))":   {Nesting: 2},
		"s is not null":        {JSONDepth: 2},
		"l[*][*] = 3":          {Work: 5},
		"concat(s, s) != 'ab'": {Text: 8},
	} {
		if ok, err := rowsift.MustCompile(condition).MatchJSON(row); !ok {
			t.Errorf("%s, with the default limits: %v", condition, err)
		}
		f, err := rowsift.Compile(condition, rowsift.WithLimits(limits))
		if err == nil {
			_, err = f.MatchJSON(row)
		}
		if err == nil {
			t.Errorf("%s passes %+v", condition, limits)
		}
	}
}
