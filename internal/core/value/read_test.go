package value

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
)

var (
	byComma = lang.Notation{Decimal: lang.DecimalComma}
	byPoint = lang.Notation{Decimal: lang.DecimalPoint}
)

// each calls check for every text of a table, whose values list the spellings of their key with | between them.
func each(table map[string]string, check func(want, text string)) {
	for want, texts := range table {
		for text := range strings.SplitSeq(texts, "|") {
			check(want, text)
		}
	}
}

func describe(v Value, reading Reading) string {
	return [...]string{
		Readable: v.String(), Missing: "missing", Unreadable: "unreadable", Ambiguous: "ambiguous",
	}[reading]
}

func TestReadAmount(t *testing.T) {
	for notation, table := range map[lang.Notation]map[string]string{
		{}: {
			"1200.5 $":   "$1,200.50|$ 1200.5|1,200.50$| $1 200.50 |+$1200.5",
			"-45 $":      "-$45|$-45|- $45.00|($45.00)|$(45.00)|$ (45.00)|$45.00-|−$45|(45 $)|45- $",
			"-45":        "(45.00)|45.00-|45 -|( 45 )",
			"100":        "100,-|100.–|1e2",
			"0 $":        "$-|$ -   ",
			"5 R$":       "R$ 5|5 R$",
			"1200.5 CHF": "CHF 1'200.50|1’200.50 CHF",
			"100 kr":     "100 kr|100 kr.|kr. 100|100,- kr",
			"123456.5 ₹": "₹1,23,456.50",
			"7.5 %":      "7.5%|7.5 %|7.5\u00a0%",
			"-12 %":      "(12%)|(12)%|-12%",
			"524288 Ki":  "512Mi",
			"5 m":        "5 m",
			"20 °C":      "20°C|20 °C",
			"90 km/h":    "90 km/h",
			"3.459 $":    "$3.459",
			"+Inf":       "Inf|infinity|+inf",
			"missing":    "|NA| - ",
			"unreadable": "$1,200|1.200 €|1.234,56 €|1,200.50|5m|4 PM|B20|PHP7|BIO 101|" +
				"$5 €|-(5)|(5|5)|--5|5-5|1.2.3|$|12 Main St|1A0|5%%|5-star",
		},
		byPoint: {
			"1200 $": "$1,200", "1.2 €": "1.200 €", "1234567": "1,234,567|12,34,567|1 234 567",
			"unreadable": "1,20|1,2345|0,123|1,234,56|1.234,5",
		},
		byComma: {
			"1200 €":   "1.200 €|€ 1.200,00|1 200,- €",
			"-1234.56": "1.234,56-|(1.234,56)", "unreadable": "1.5 €|1.23.456",
		},
	} {
		each(table, func(want, text string) {
			amount, reading := ReadAmount(text, notation)
			got := strings.TrimSpace(describe(amount.Number, reading) + " " + amount.Unit)
			if got != want {
				t.Errorf("%q in %v is %s, want %s", text, notation, got, want)
			}
		})
	}
}

func TestReadClock(t *testing.T) {
	each(map[string]string{
		"9h30m0s":     "9:30|09:30|9:30:00|9:30 AM|9:30am|9:30 a.m.|9:30\u202fAM|9:30:0",
		"16h0m0s":     "4 PM|4pm|4:00 pm|16:00",
		"5m0s":        "12:05 AM|0:05",
		"17h41m44.5s": "17:41:44.5|17:41:44,500|17:41:44:500",
		"36h10m0s":    "36:10:00|36:10|1 day, 12:10:00|1 days 12:10:00|1.12:10:00",
		"1m23.45s":    "1:23.45|01:23,45",
		"-30m0s":      "-0:30|−0:30:00",
		"unreadable":  "16:9|9:60|9:30:60|13:00 PM|9|9.30|9:30 CET|1:2:3:4|-1 day, 23:00:00|99999999:00",
	}, func(want, text string) {
		if got := describe(Text(text).Read(lang.Duration, nil)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	})
}

func TestReadTime(t *testing.T) {
	for notation, table := range map[lang.Notation]map[string]string{
		{}: {
			"2024-01-31": "2024-01-31|2024/1/31|20240131|2024.01.31|2024. 01. 31.|31.01.2024|31. 1. 2024|" +
				"1/31/24|1-31-24|31/1/2024|31-JAN-24|31JAN2024|31Jan24|" +
				"31st January 2024|31st of January, 2024|Jan 31, 2024|Jan. 31st 2024|Jan-31-24|2024-Jan-31|" +
				"Wed, 31 Jan 2024|2024年1月31日|2024년 1월 31일",
			"1999-01-31": "1/31/99|31.01.99|99/01/31",
			"2029-12-31": "12/31/29",
			"2005-12-04T04:47:44": "Sun Dec 04 04:47:44 2005|Sun Dec  4 04:47:44 UTC 2005|" +
				"Sun Dec 04 05:47:44 +0100 2005|Sun Dec 4 05:47:44 2005 +0100|" +
				"04/Dec/2005:04:47:44 +0000|[04/Dec/2005:04:47:44 +0000]|20051204044744|" +
				"20051204 044744|20051204T044744Z|20051204-4:47:44|" +
				"2005-12-04-04.47.44|04-DEC-05 04.47.44 AM|04DEC05:04:47:44|" +
				"Dec 4, 2005 at 4:47:44 AM|Dec 4, 2005 @ 04:47:44.000|" +
				"Sun Dec 04 2005 05:47:44 GMT+0100 (Central European Standard Time)|" +
				"2005-12-04T05:47:44+01:00[Europe/Paris]|2005-12-04 04:47:44 +0000 UTC",
			"2024-01-31T16:00:00": "2024-01-31 4 PM|31.1.2024 16.00|2024-01-31 17:00 GMT+1",
			"missing":             "00000000|0000-00-00|0000-00-00 00:00:00|00.00.0000|NA",
			"ambiguous":           "01/02/2024|1/2/24|22.02.18|31/01/24|12/31/55|31-JAN-68",
			"unreadable": "2010-02-30|1.9.10|10-1-2|12345678|18991231|Jun 14 15:16:01|14 Jun 15:16|" +
				"Jan 2024|2024-01|2024-01-31-05:00|2024-01-31 10:00 CET|2024-01-31 10",
		},
		{Dates: lang.DayFirst}:   {"2018-02-22": "22.02.18|22.2.18|22/02/18|2018-02-22", "ambiguous": "2/22/18"},
		{Dates: lang.MonthFirst}: {"2024-01-02": "1/2/24|01/02/2024|01.02.24", "ambiguous": "31/01/2024"},
		{Dates: lang.YearFirst}:  {"2022-02-18": "22.02.18|22/2/18|22-Feb-18|18/02/2022", "2024-01-05": "24/1/5"},
		{FirstYear: 1930}:        {"1955-12-31": "12/31/55", "1935-01-13": "1/13/35", "2029-12-31": "12/31/29"},
	} {
		each(table, func(want, text string) {
			v, reading := ReadTime(text, notation, nil)
			got := strings.TrimSuffix(describe(v, reading), "Z")
			if v.IsDay() {
				got = strings.TrimSuffix(got, "T00:00:00")
			}
			if got != want {
				t.Errorf("%q in %v is %s, want %s", text, notation, got, want)
			}
		})
	}
}

func TestClassify(t *testing.T) {
	for want, texts := range map[Class]string{
		Word:         "Moss|B20|V20.1|May|7-Eleven|12 Main St|12345678-1234-4123-8123-123456789abc|Q1|inf|1A0",
		NullWord:     "|NA|0000-00-00",
		Numeral:      "5|(5)|20240131",
		TimeText:     "2024-01-31",
		DurationText: "9:30|90m",
		DateInDoubt:  "01/02/2024",
		WithUnit:     "$5|5%|20 kg",
		Period:       "2024-01|2024/01|2024-Q1|2024Q1|2024 H2|2024-W05|2024M01|2023-24|2023/2024",
		NumberLike: "1.10.0|v2|V1.2.3|10.0.0.9|2010-02-30|1,000|$1,000|1.0.0-rc.1|1.8.0_292|" +
			"16:9|2024-1|555 0100|Jan 2024|Jun 14 15:16:01|Q1 2024",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := Text(text).Classify(nil).Class; got != want {
				t.Errorf("%q has the class %d, want %d", text, got, want)
			}
		}
	}
}

func TestVersionsAreInSemVerOrder(t *testing.T) {
	versions := strings.Fields("0.9 1.0.0-2 1.0.0-10 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta " +
		"1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 v1+build " +
		"1.0.0.1 1.9 1.010 99999999999999999999.1")
	for i, a := range versions {
		for j, b := range versions {
			order, answer := (Comparison{}).Order(Text(a).AsVersion(), Text(b))
			if answer.Truth != lang.True || (order < 0) != (i < j) || (order == 0) != (i == j) {
				t.Errorf("%s against %s is %d (%v)", a, b, order, answer.Truth)
			}
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	cell := func(s string) Value { return Cell(s, byPoint) }
	third, rules := Arithmetic(lang.OpDivide, Int(1), Int(3), nil), Comparison{Right: Constant}
	for name, run := range map[string]func() bool{
		"money": func() bool {
			result := Arithmetic(lang.OpMultiply, cell("$1,100.10"), cell("3"), nil)
			return rules.Equal(result, Float(3300.3)).Truth == lang.True
		},
		"18 digits": func() bool {
			result := Arithmetic(lang.OpAdd, cell("1234567890123456.78"), Float(0.01), nil)
			return rules.Equal(result, cell("1234567890123456.79")).Truth == lang.True
		},
		"over 38 digits": func() bool { return Arithmetic(lang.OpAdd, Float(1e30), third, nil).IsFloat() },
		"a quotient":     func() bool { return Arithmetic(lang.OpDivide, Float(1e-9), third, nil).IsFloat() },
		"round":          func() bool { return Round(third, 2, HalfAwayFromZero).Float() == 0.33 },
		"units": func() bool {
			return rules.Answer(lang.OpLess, cell("9 kg"), Text("50 kg")).Truth == lang.True
		},
		"clocks": func() bool {
			return rules.Answer(lang.OpLess, cell("9:15"), Text("4 PM")).Truth == lang.True
		},
		"dates": func() bool {
			return rules.Answer(lang.OpLess, cell("31-JAN-24"), Text("3/14/24")).Truth == lang.True
		},
		"versions": func() bool {
			return rules.Answer(lang.OpLess, cell("1.9.0").AsVersion(), Text("1.10.0")).Truth == lang.True
		},
		"words": func() bool { return rules.Answer(lang.OpLess, cell("7-Eleven"), Text("B20")).Truth == lang.True },
	} {
		// The race detector makes a pool drop a quarter of what is put in, so the least of several runs counts.
		least := testing.AllocsPerRun(1, func() { run() })
		for range 20 {
			least = min(least, testing.AllocsPerRun(1, func() { run() }))
		}
		if least != 0 || !run() {
			t.Errorf("%s: %v allocations, and the answer is %v", name, least, run())
		}
	}
}
