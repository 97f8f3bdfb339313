package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// slowFind returns the indexes of the words in a text.
func slowFind(words []string, text string, ignoreCase bool) (found []int) {
	for i, word := range words {
		isThere := strings.Contains(text, word)
		letters, length := []rune(text), utf8.RuneCountInString(word)
		for at := 0; ignoreCase && !isThere && at+length <= len(letters); at++ {
			isThere = strings.EqualFold(string(letters[at:at+length]), word)
		}
		if isThere {
			found = append(found, i)
		}
	}
	return found
}

func check(t *testing.T, words []string, ignoreCase bool, texts ...string) {
	finders := []*Finder{newFinder(words, ignoreCase, false), newFinder(words, ignoreCase, bitmap.HasVectors)}
	for _, text := range texts {
		want := slowFind(words, text, ignoreCase)
		for i, f := range finders {
			var got []int
			f.Find(text, func(word int) bool {
				got = append(got, word)
				return false
			})
			slices.Sort(got)
			if got = slices.Compact(got); !slices.Equal(got, want) || f.Contains(text) != (want != nil) {
				t.Fatalf("finder %d, ignoreCase %v: of %+q, %+q has %v, want %v", i, ignoreCase, words, text, got, want)
			}
		}
	}
}

func TestFindAgreesWithLookingAtEachPlace(t *testing.T) {
	alphabets := []string{"abAB", "ksKSſ\u212a e", "авВтТᲄяЯёЁ", "σςΣιͅΙéÉⱥȺ", "a@`\x00 日本😀", "abcdefgh01"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 700 {
		letters := []rune(alphabets[random.IntN(len(alphabets))] + alphabets[random.IntN(len(alphabets))])
		spell := func(length int) string {
			word := make([]rune, length)
			for i := range word {
				word[i] = letters[random.IntN(len(letters))]
			}
			return string(word)
		}
		words, shortest := make([]string, 1+random.IntN(1<<random.IntN(7))), 1+random.IntN(1<<random.IntN(6))
		for i := range words {
			words[i] = spell(shortest + random.IntN(4))
		}
		texts := make([]string, 8)
		for i := range texts {
			for range random.IntN(5) {
				word := words[random.IntN(len(words))]
				pieces := []string{
					word, strings.Map(unicode.SimpleFold, word), word[1:], word[:len(word)-1], "\xff", "",
				}
				texts[i] += spell(random.IntN(1<<random.IntN(6))) + pieces[random.IntN(len(pieces))]
			}
		}
		check(t, words, random.IntN(2) == 0, texts...)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("timeout|refused", "the connection was REFUſED after a Timeout of 30 seconds", true)
	f.Add("a|bc|def|ghij|klmno|pq|rs|tuvwxyz|привет|0123456789", "Привет, 0123456789 klmno", false)
	f.Fuzz(func(t *testing.T, list, text string, ignoreCase bool) {
		words := strings.FieldsFunc(list, func(r rune) bool { return r == '|' })
		if !ignoreCase || !strings.ContainsRune(list, utf8.RuneError) {
			check(t, words, ignoreCase, text, list)
		}
	})
}

func TestNoCaseOfALetterIsShorterThanItsFoldedForm(t *testing.T) {
	for _, r := range unicode.CaseRanges {
		for letter := rune(r.Lo); letter <= rune(r.Hi); letter++ {
			word := strings.Repeat(string(letter), 3)
			check(t, []string{word}, true, strings.Map(unicode.SimpleFold, word), strings.ToUpper(word))
		}
	}
}

func TestWordsThatStartAlikeAreToldApart(t *testing.T) {
	words := make([]string, 5000)
	for i := range words {
		words[i] = fmt.Sprintf("https://www.example.com/products/%x/reviews", uint32(i)*2654435761)
	}
	if f := New(words, false); f.WorstCase() > 10*len(words[0]) {
		t.Errorf("one place may take the comparing of %d bytes", f.WorstCase())
	}
}
