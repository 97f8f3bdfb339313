package repl

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestCompletion(t *testing.T) {
	const odd = "Ship Mode,Ship Date,http.code,größe,in,\"a\x1b[2J\"\n" +
		"air,2024-01-01,200,1,it's,1\nsea,2024-01-02,200,2,São Paulo,1\n"
	inScratch(t, []txtar.File{{Name: "odd.csv", Data: []byte(odd)}})
	p := &player{t: t}
	// Before the bar is what has been typed, and after it each line that Tab can make of that.
	for file, cases := range map[string][]string{
		"": {
			":va|:values ", ":s|:save ;:set ;:sql ", ":sql sn|:sql snowflake",
			":help subs|:help substring", ":values cou|:values coupon ;:values count(",
			":load ex|:load examples/", ":load examples/fli|:load examples/flights.csv", ":rest |", ":nothing |",
			"cust|customer.", "customer.|customer.name ;customer.country ",
			"lower(customer.n|lower(customer.name", "SUBS|substring(",
			"ite|items", "items|items[*]", "items.p|items[*].price ", "items[0].q|items[0].qty ",
			"sku|items[*].sku ", "1 + tot|1 + total ",
			"any(items, i -> i.s|any(items, i -> i.sku",
			"any(items[*].sku, s -> s = 'P|any(items[*].sku, s -> s = 'POT-07'",
			"status = |status = 'shipped';status = 'pending';status = 'cancelled';status = 'returned'",
			"status =p|status ='pending'", "status != 'CAN|status != 'cancelled'",
			"status = 'turn|status = 'returned'", "status = 'zz|",
			"coupon not in ('SPRING', |coupon not in ('SPRING', 'WELCOME'",
			"coupon=|coupon= 'SPRING';coupon= 'WELCOME'", "total = 23|total = 230",
			"status st|status starts with ", "status starts w|status starts with ",
			"status not l|status not like ", "total bet|total between ",
			"status is not n|status is not null ;status is not null or blank ",
			"id = 1 a|id = 1 and ", "status i|status in (;status ilike ;…",
			"total l|", "id = 1 -- sta|", "$|",
		},
		"odd.csv": {
			"ship|`Ship Mode` ;`Ship Date` ", "ship_m|`Ship Mode` ", "`Ship D|`Ship Date` ",
			"mode|`Ship Mode` ", "http.c|`http.code` ", "grö|größe ",
			"http.code = |http.code = 200", "ship_mode = 's|ship_mode = 'sea'",
			"`in` = 'it|`in` = 'it''s'", "`in` = 'Sã|`in` = 'São Paulo'",
			"|`Ship Mode` ;`Ship Date` ;`http.code` ;größe ;`in` ",
		},
	} {
		p.start(strings.Fields(file))
		for _, c := range cases {
			before, want, _ := strings.Cut(c, "|")
			found := p.session.complete(before)
			var lines []string
			for _, candidate := range found.candidates {
				lines = append(lines, before[:found.start]+candidate.text+candidate.then)
			}
			got := strings.Join(lines, ";")
			if start, more := strings.CutSuffix(want, "…"); got != want && (!more || !strings.HasPrefix(got, start)) {
				t.Errorf("%q\ngot  %q\nwant %q", before, got, want)
			}
		}
	}
}

// FuzzEditing gives any text to all that runs while a line is typed.
func FuzzEditing(f *testing.F) {
	for _, seed := range []string{
		"any(items, i -> i.sku in ('a', ", ":values customer.", ", . -> ] (", "x -> x -> x.",
		":", "a is not null or ", ":row {\n:a",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		p := &player{t: t, colours: true}
		p.start(nil)
		if found := p.session.complete(line); found.start < 0 || found.start > len(line) {
			t.Errorf("completion starts at %d", found.start)
		}
		e := &editor{session: p.session, out: p.session.Out}
		plain := colourCodes.ReplaceAllString(e.highlight(line), "")
		if plain != line && !strings.Contains(line, "\x1b") {
			t.Errorf("colours changed the line to %q", plain)
		}
		if joined := strings.Join(separate(line), "\n"); joined != line {
			t.Errorf("a paste became %q", joined)
		}
		e.hint([]rune(line), len([]rune(line)))
	})
}
