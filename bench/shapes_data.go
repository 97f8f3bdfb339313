package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

// A recipe generates the rows of a file. Its header is empty for JSON Lines.
type recipe struct {
	header string
	row    func(r *rand.Rand, i int) string
}

// recipeBytes is how much is generated before the rows repeat: far more than a processor or a cache can learn.
const recipeBytes = 10e6

func (p recipe) input(r *rand.Rand, size int) input {
	var body strings.Builder
	for i := 0; body.Len() < size; i++ {
		body.WriteString(p.row(r, i) + "\n")
	}
	if p.header == "" {
		return input{body: body.String()}
	}
	return input{head: p.header + "\n", body: body.String()}
}

var recipes = map[string]recipe{
	"reviews.csv":  {"id,stars,text", review(latinWords)},
	"cyrillic.csv": {"id,stars,text", review(cyrillicWords)},
	"logs.jsonl":   {"", logLine},
	"escaped.jsonl": {"", func(r *rand.Rand, i int) string {
		text := escaped(cyrillicWords().text(r, 5+r.IntN(30)))
		return fmt.Sprintf(`{"id": %d, "text": "%s", "stars": %d}`, i, text, 1+r.IntN(5))
	}},
	"readings.csv": {"id,x,y,z", func(r *rand.Rand, i int) string {
		return fmt.Sprintf("%d,%v,%v,%v", i, r.Float64(), r.Float64(), r.NormFloat64())
	}},
	"ledger.csv": {"id;account;amount;rate", func(r *rand.Rand, i int) string {
		return fmt.Sprintf("%d;K%04d;%d,%02d;0,%02d", i, r.IntN(5000), r.IntN(5000), r.IntN(100), r.IntN(100))
	}},
	"sales.csv": {"id,sold,store,price", func(r *rand.Rand, i int) string {
		price := fmt.Sprintf("$%d.%02d", r.IntN(1000), r.IntN(100))
		if r.IntN(2) == 0 {
			price = fmt.Sprintf(`"$%d,%03d.%02d"`, 1+r.IntN(8), r.IntN(1000), r.IntN(100))
		}
		sold := time.Date(2000, 1, 1+r.IntN(9000), 0, 0, 0, 0, time.UTC)
		return fmt.Sprintf("%d,%s,S%d,%s", i, sold.Format("01/02/2006"), r.IntN(300), price)
	}},
	"trips.csv": {"id,start,stop,station", func(r *rand.Rand, i int) string {
		start := time.Date(2024, 4, 1, 0, 0, r.IntN(200*86400), 0, time.UTC)
		stop := start.Add(time.Duration(60+r.IntN(3600)) * time.Second)
		return fmt.Sprintf("%d,%s,%s,%d", i, start.Format(time.DateTime), stop.Format(time.DateTime), r.IntN(800))
	}},
	"series.jsonl": {"", func(r *rand.Rand, i int) string {
		samples := joined(10+r.IntN(40), ",", func(int) string { return fmt.Sprintf("%.3f", 100*r.Float64()) })
		return fmt.Sprintf(`{"id":%d,"sensor":"s%d","samples":[%s]}`, i, r.IntN(500), samples)
	}},
	"carts.jsonl": {"", func(r *rand.Rand, i int) string {
		items := joined(1+r.IntN(8), ",", func(int) string {
			return fmt.Sprintf(`{"sku":"P%05d","price":%.2f,"qty":%d}`, r.IntN(1e5), 100*r.Float64(), 1+r.IntN(5))
		})
		return fmt.Sprintf(`{"id":%d,"user":%q,"items":[%s]}`, i, randomEmail(r), items)
	}},
	"sparse.jsonl": {"", func(r *rand.Rand, _ int) string {
		keys := slices.Sorted(slices.Values(r.Perm(200)[:13]))
		member := func(i int) string { return fmt.Sprintf(`"attr_%d":%d`, keys[i], r.IntN(1000)) }
		return "{" + joined(len(keys), ",", member) + "}"
	}},
	"payloads.csv": {"id,event,payload", func(r *rand.Rand, i int) string {
		payload := fmt.Sprintf(`{"user":%q,"plan":%q,"seats":%d,"trial":%t,"source":"campaign-%d"}`,
			randomEmail(r), pick(r, "free", "pro", "team"), r.IntN(50), r.IntN(2) == 0, r.IntN(100))
		return fmt.Sprintf(`%d,%s,"%s"`, i, pick(r, "signup", "upgrade"), strings.ReplaceAll(payload, `"`, `""`))
	}},
	"day.csv": {"id,date,carrier,gate,delay,seats", func(r *rand.Rand, i int) string {
		return fmt.Sprintf("%d,2024-03-%02d,%s,%s%d,%d,%d",
			i, 1+r.IntN(28), pick(r, "UA", "AA", "DL"), pick(r, "A", "B"), r.IntN(10), r.IntN(120)-20, r.IntN(300))
	}},
	"tickets.csv": {"id,priority,body,hours", func(r *rand.Rand, i int) string {
		body := joined(1+r.IntN(4), "\n", func(int) string { return latinWords().text(r, 3+r.IntN(8)) })
		return fmt.Sprintf(`%d,%s,"%s",%d`, i, pick(r, "low", "normal", "high"), body, r.IntN(80))
	}},
	"wide.csv": {
		joined(300, ",", func(i int) string { return fmt.Sprint("m", i) }),
		func(r *rand.Rand, _ int) string {
			return joined(300, ",", func(int) string { return fmt.Sprint(r.IntN(1000)) })
		},
	},
}

func joined(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

func review(language func() vocabulary) func(*rand.Rand, int) string {
	return func(r *rand.Rand, i int) string {
		text := language().text(r, 10+r.IntN(100))
		if r.IntN(8) == 0 {
			text += ` ""` + language().text(r, 2) + `""`
		}
		return fmt.Sprintf(`%d,%d,"%s"`, i, 1+r.IntN(5), text)
	}
}

func logLine(r *rand.Rand, i int) string {
	message := latinWords().text(r, 4+r.IntN(16))
	if r.IntN(20) == 0 {
		message += fmt.Sprintf(" %s by 10.%d.%d.%d",
			pick(r, "refused", "reset", "Timeout", "TIMEOUT"), r.IntN(256), r.IntN(256), r.IntN(16))
	}
	at := time.Date(2024, 3, 1, 0, 0, 0, i*7e6, time.UTC).Format("2006-01-02T15:04:05.000Z")
	return fmt.Sprintf(`{"time":%q,"level":%q,"service":%q,"trace":"%016x","message":%q,"ms":%d}`,
		at, pick(r, "info", "info", "warn", "error"), pick(r, "api", "auth", "billing"),
		r.Uint64(), message, r.IntN(900))
}

// escaped writes what is not ASCII as \u escapes, as Python's json module does.
func escaped(text string) string {
	var b strings.Builder
	for _, c := range text {
		if c > unicode.MaxASCII {
			fmt.Fprintf(&b, `\u%04x`, c)
		} else {
			b.WriteRune(c)
		}
	}
	return b.String()
}

// A vocabulary is made-up words, of which the first are the shortest and the most frequent.
type vocabulary []string

// A letter stands more often in these the more frequent it is in English or in Russian.
var (
	latinWords    = vocabularyOf("tttnnnssshhrrddllcmwfgypbvk", "eeeeaaaoooiiiu")
	cyrillicWords = vocabularyOf("нннтттсссррввллккмдпгзбчйхжш", "ооооеееаааиииуяы")
)

func vocabularyOf(consonants, vowels string) func() vocabulary {
	return sync.OnceValue(func() vocabulary {
		r, letters := newRandom(), [][]rune{[]rune(consonants), []rune(vowels)}
		words := make(vocabulary, 30_000)
		for i := range words {
			word := make([]rune, 2+len(fmt.Sprint(i))/2+r.IntN(1+len(fmt.Sprint(i))))
			for j := range word {
				word[j] = pick(r, letters[one(j%2 == 1 && r.IntN(5) > 0)]...)
			}
			words[i] = string(word)
		}
		return words
	})
}

// text returns sentences of n words in all, whose frequencies follow Zipf's law.
func (v vocabulary) text(r *rand.Rand, n int) string {
	ranks := rand.NewZipf(r, 1.05, 2, uint64(len(v)-1))
	return joined(n, " ", func(i int) string {
		word := v[ranks.Uint64()]
		if i%12 == 0 {
			letters := []rune(word)
			word = string(unicode.ToUpper(letters[0])) + string(letters[1:])
		}
		return word + pick(r, "", "", "", "", "", "", "", "", ",", ".")
	})
}

// rare returns n words such as people search for: five letters or more, and in few of the rows.
func (v vocabulary) rare(n int) []string {
	isShort := func(word string) bool { return len([]rune(word)) < 5 }
	return slices.DeleteFunc(slices.Clone(v[2000:]), isShort)[:n]
}
