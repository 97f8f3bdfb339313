package value

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A Ranking is a list of words that have an order of their own, such as WARN and ERROR.
type Ranking struct {
	// Name completes "is not …".
	Name string
	// Ranks go from the lowest to the highest. Each has its words in lower case, with spaces between them.
	Ranks []string
}

// Rankings are all that the language knows. The manual prints them.
//
// Weekdays are left out, since a week starts on Sunday for some and on Monday for others.
var Rankings = []Ranking{
	{"a log level", []string{
		"trace", "debug", "info information informational", "notice", "warn warning", "error err severe",
		"critical crit fatal", "alert", "emergency emerg panic",
	}},
	{"a severity", []string{"none", "info informational", "low", "medium moderate", "high", "critical"}},
	{"a month", []string{
		"january jan", "february feb", "march mar", "april apr", "may", "june jun", "july jul", "august aug",
		"september sep sept", "october oct", "november nov", "december dec",
	}},
}

// places holds a word's rank in each ranking, counted from 1. It is 0 in those that lack the word.
type places [3]int8

var placesByWord = func() map[string]places {
	byWord := map[string]places{}
	for i, ranking := range Rankings {
		for rank, synonyms := range ranking.Ranks {
			for word := range strings.FieldsSeq(synonyms) {
				p := byWord[word]
				p[i] = int8(rank + 1)
				byWord[word] = p
			}
		}
	}
	return byWord
}()

func placesOf(s string) places {
	var buffer [words.ShortText]byte
	lower, _ := words.LowerASCII(&buffer, trim(s))
	return placesByWord[lower]
}

// IsRanked reports whether s, in any letter case, is a word of some ranking.
func IsRanked(s string) bool { return placesOf(s) != places{} }

// ranksOf returns the ranks of two words in a ranking that has both, if any does.
func ranksOf(a, b string) (x, y int8, ok bool) {
	inA, inB := placesOf(a), placesOf(b)
	for i := range inA {
		if inA[i] > 0 && inB[i] > 0 {
			return inA[i], inB[i], true
		}
	}
	return 0, 0, false
}

// alignRanks orders a text against a ranked word that a person typed. A few words, such as
// critical, are in two rankings, and then the text decides which one is meant.
func alignRanks(text, bound Value) (Value, Value) {
	if x, y, ok := ranksOf(text.Text(), bound.Text()); ok {
		return Int(int64(x)), Int(int64(y))
	}
	if IsNullWord(text.Text()) {
		return Value{}, Value{}
	}
	var names []string
	for i, rank := range placesOf(bound.Text()) {
		if rank > 0 {
			names = append(names, Rankings[i].Name)
		}
	}
	why := "is not " + strings.Join(names, " or ") + ", and so has no rank"
	return NewInvalid(lang.CodeNoOrder, text, why, "list the words that you mean after in; "+byCharacters), bound
}

// RankedWords returns the answer of an ordering against a ranked word for each lower-case
// word that shares a ranking with it. For any other text the answer is invalid, or unknown.
func RankedWords(op lang.Op, bound string) map[string]bool {
	answers := map[string]bool{}
	for word := range placesByWord {
		if x, y, ok := ranksOf(word, bound); ok {
			answers[word] = op.Holds(int(x - y))
		}
	}
	return answers
}

// ranked returns the words for which all the bounds are decided by rank, with their answers, or else nil.
func (c Comparison) ranked(bounds []Bound) (answers map[string]bool) {
	for _, b := range bounds {
		c.Right = b.Origin
		mayRank := b.Value.class() == Word && !c.Left.isFixed() && IsRanked(b.Value.Text())
		if !mayRank || c.AsBound(b.Value).Class != RankBound {
			return nil
		}
		own := RankedWords(b.Op, b.Value.Text())
		for word, holds := range own {
			if before, shared := answers[word]; shared {
				own[word] = holds && before
			} else if answers != nil {
				delete(own, word)
			}
		}
		answers = own
	}
	return answers
}

// ofRanked is [Test.OfText] for a test that has Ranked.
func (t *Test) ofRanked(s string) lang.Truth {
	var buffer [words.ShortText]byte
	lower, _ := words.LowerASCII(&buffer, s)
	if holds, known := t.Ranked[lower]; known {
		return AnswerOf(holds).Truth
	}
	return Undecided
}
