package pattern

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// literals are words of which every text that a pattern matches holds one. Looking for words takes many bytes at
// a time, so it rules out most texts sooner than the pattern itself can. There are none if nothing is known.
type literals struct {
	words       []string
	ignoresCase bool
	// suffice says that a text which holds one of the words surely matches.
	suffice bool
}

// areTelling reports false if there are no words, or if nearly every text has one, as it has one of ten digits.
func (l literals) areTelling() bool {
	const fewLetters = 3
	return l.words != nil && (len(l.words) <= fewLetters || shortest(l.words) > 1)
}

const (
	// maxCombinations bounds the words that come of choices in a row, as six do of (a|b)[xyz].
	maxCombinations = 32
	// A word of tellingLength letters is rare enough that a longer one gains nothing.
	tellingLength = 6
)

// literals returns the best words that it can find for the expression.
func (s shape) literals(sourceBytes int) literals {
	whole := &syntax.Regexp{Op: syntax.OpConcat, Sub: s.parts}
	sp := speller{ignoresCase: foldsCase(whole), faithful: true, effort: baseEffort + effortPerByte*sourceBytes}
	if words := sp.spell(whole); s.openStart && s.openEnd && sp.faithful && shortest(words) > 0 {
		return literals{words, sp.ignoresCase, true}
	}
	return literals{words: sp.required(whole), ignoresCase: sp.ignoresCase}
}

func foldsCase(tree *syntax.Regexp) bool {
	return tree.Op == syntax.OpLiteral && tree.Flags&syntax.FoldCase != 0 || slices.ContainsFunc(tree.Sub, foldsCase)
}

// shortest returns the number of letters in the shortest word, or 0 if there are no words.
func shortest(words []string) (letters int) {
	for i, word := range words {
		if n := utf8.RuneCountInString(word); i == 0 || n < letters {
			letters = n
		}
	}
	return letters
}

// A speller lists the texts that parts of an expression match.
type speller struct {
	// ignoresCase holds for all the words if it does for any letter.
	ignoresCase bool
	// faithful turns false once the words allow more than the expression does.
	faithful bool
	// effort is how many more bytes may be spelled, so that no expression takes long.
	effort int
}

// spell returns all the texts that a tree matches, or nil if they are too many.
func (sp *speller) spell(tree *syntax.Regexp) []string {
	const bytesPerWord = 16
	if sp.effort <= 0 {
		return nil
	}
	words := sp.spellNode(tree)
	sp.effort -= bytesPerWord
	for _, word := range words {
		sp.effort -= bytesPerWord + len(word)
	}
	return words
}

func (sp *speller) spellNode(tree *syntax.Regexp) []string {
	switch tree.Op {
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		sp.faithful = false
		return []string{""}
	case syntax.OpLiteral:
		return sp.literal(tree)
	case syntax.OpCharClass:
		return sp.class(tree.Rune)
	case syntax.OpCapture:
		return sp.spell(tree.Sub[0])
	case syntax.OpQuest:
		return union([]*syntax.Regexp{tree.Sub[0], {Op: syntax.OpEmptyMatch}}, sp.spell)
	case syntax.OpAlternate:
		return union(tree.Sub, sp.spell)
	case syntax.OpConcat:
		words := []string{""}
		for i := 0; i < len(tree.Sub) && words != nil; i++ {
			words = sp.combinations(words, sp.spell(tree.Sub[i]))
		}
		return words
	}
	return nil
}

// isInexact reports whether a character matches other bytes than its own:
// U+FFFD also matches a byte that is not UTF-8, and a surrogate matches nothing.
func isInexact(r rune) bool { return r == utf8.RuneError || !utf8.ValidRune(r) }

func (sp *speller) literal(tree *syntax.Regexp) []string {
	if slices.ContainsFunc(tree.Rune, isInexact) {
		return nil
	}
	hasCases := func(r rune) bool { return unicode.SimpleFold(r) != r }
	if sp.ignoresCase && tree.Flags&syntax.FoldCase == 0 && slices.ContainsFunc(tree.Rune, hasCases) {
		sp.faithful = false
	}
	return []string{string(tree.Rune)}
}

// class spells the characters in ranges, which are pairs of first and last.
func (sp *speller) class(ranges []rune) (words []string) {
	class := syntax.Inst{Rune: ranges}
	for pair := range slices.Chunk(ranges, 2) {
		for r := pair[0]; r <= pair[1]; r++ {
			if len(words) == maxCombinations || isInexact(r) {
				return nil
			}
			if other := unicode.SimpleFold(r); sp.ignoresCase && !class.MatchRune(other) {
				sp.faithful = false
			} else if sp.ignoresCase && other > r {
				continue // The letter's last case stands for them all.
			}
			words = append(words, string(r))
		}
	}
	return words
}

// union returns the words of all the choices, or nil if one has none.
func union(choices []*syntax.Regexp, wordsOf func(*syntax.Regexp) []string) (all []string) {
	for _, choice := range choices {
		words := wordsOf(choice)
		if words == nil {
			return nil
		}
		all = append(all, words...)
	}
	return all
}

// combinations returns each head followed by each tail, or nil if they would be too many. One short text
// may be joined to any number, since that is how the parser writes a list of words that start alike.
func (sp *speller) combinations(heads, tails []string) (words []string) {
	const maxShared = 64
	isShared := func(texts []string) bool { return len(texts) == 1 && len(texts[0]) <= maxShared }
	if sp.effort <= 0 || len(heads)*len(tails) > maxCombinations && !isShared(heads) && !isShared(tails) {
		return nil
	}
	for _, head := range heads {
		for _, tail := range tails {
			words = append(words, head+tail)
			sp.effort -= len(head) + len(tail)
		}
	}
	return words
}

// required returns words of which every match of the tree holds one, or nil.
func (sp *speller) required(tree *syntax.Regexp) []string {
	if words := sp.spell(tree); shortest(words) > 0 && (len(words) == 1 || tree.Op != syntax.OpConcat) {
		return words
	}
	switch tree.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return sp.required(tree.Sub[0])
	case syntax.OpRepeat:
		if tree.Min > 0 {
			return sp.required(tree.Sub[0])
		}
	case syntax.OpAlternate:
		return union(tree.Sub, sp.required)
	case syntax.OpConcat:
		return sp.bestRun(tree.Sub)
	}
	return nil
}

// bestRun returns the most telling words that one of the parts requires, or that several in a row spell.
func (sp *speller) bestRun(parts []*syntax.Regexp) (best []string) {
	const maxRun = 2 * tellingLength
	consider := func(words []string) {
		length, toBeat := min(shortest(words), tellingLength), min(shortest(best), tellingLength)
		if length > toBeat || length == toBeat && length > 0 && len(words) < len(best) {
			best = words
		}
	}
	spelled := make([][]string, len(parts))
	for i, part := range parts {
		if spelled[i] = sp.spell(part); spelled[i] == nil {
			consider(sp.required(part))
		}
	}
	for i := range spelled {
		run := []string{""}
		for _, words := range spelled[i:min(i+maxRun, len(spelled))] {
			run = sp.combinations(run, words)
			consider(run)
		}
	}
	return best
}
