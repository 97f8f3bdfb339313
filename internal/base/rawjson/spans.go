package rawjson

import (
	"math/bits"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// The functions here pass over texts with many escapes and over arrays of numbers, 64 bytes at a time, with a bit
// of a word for each byte. They take only what is surely valid, and leave the rest, and all errors, to the parser.

const lastBit = bitmap.Span - 1

// escapedBy returns the bytes that a backslash escapes, given the backslashes that no earlier span has escaped.
func escapedBy(backslashes uint64) (escaped uint64) {
	if backslashes&(backslashes<<1) == 0 {
		return backslashes << 1
	}
	for b := backslashes; b != 0; b &^= escaped | b&-b {
		escaped |= b & -b << 1
	}
	return escaped
}

// below returns the bits below the lowest that is set, or all of them if none is.
func below(marks uint64) uint64 { return (marks - 1) &^ marks }

var textClasses = bitmap.NewClasses(
	`"`, `\`, "u", bitmap.Range('0', '9'), "ABCDEFabcdef", bitmap.Range(0, ' '-1), bitmap.Range(0x80, 0xff))

// skipText passes over valid characters and escapes in a string, and returns where it stopped. That
// is at the closing quote unless something is wrong, or is beyond ASCII and not known to be UTF-8.
func (p *parser) skipText(i int) int {
	const longestEscape = len(`\uffff`)
	var marks bitmap.Marks
	for i < len(p.text) {
		textClasses.Mark(p.text, i, &marks)
		quotes, backslashes, us, hex, stops := marks[0], marks[1], marks[2], marks[3]|marks[4], marks[5]
		if p.utf8 != validUTF8 {
			stops |= marks[6]
		}
		escaped := escapedBy(backslashes)
		// An escape that the span may cut short is left for the next.
		late := backslashes &^ escaped & ^uint64(1<<(bitmap.Span-longestEscape+1)-1)
		stops |= quotes &^ escaped
		inside := below(stops | late)
		escaped &= inside << 1
		if u := escaped & us; (u<<1|u<<2|u<<3|u<<4)&^hex != 0 {
			return i
		}
		for others := escaped &^ (us | quotes | backslashes); others != 0; others &= others - 1 {
			if unescaped[p.at(i+bits.TrailingZeros64(others))] == 0 {
				return i
			}
		}
		i += bits.Len64(inside)
		if stops&(inside+1) != 0 {
			return i
		}
	}
	return len(p.text)
}

var numberClasses = bitmap.NewClasses(bitmap.Range('0', '9'), "0", ".", "-", ",", " ")

// skipNumbers passes over elements of an array that are numbers without exponents, each with a comma and perhaps a
// space after it. It returns where the next element, or the space before it, starts. If l is set, that gets them.
func (p *parser) skipNumbers(i int, l *list) int {
	var marks bitmap.Marks
	for i < len(p.text) && (l == nil || len(l.spans) <= maxListSpans) {
		numberClasses.Mark(p.text, i, &marks)
		digits, zeros, points, signs, commas, spaces := marks[0], marks[1], marks[2], marks[3], marks[4], marks[5]
		opening := commas<<1 | 1
		starts := opening&^spaces | opening&spaces<<1
		firstDigits := starts&^signs | starts&signs<<1
		wrong := ^(digits | points | commas | signs&starts | spaces&opening)
		wrong |= (firstDigits | points<<1) &^ digits
		wrong |= firstDigits & zeros << 1 & digits
		// Adding one to the first digit of a fraction carries to what follows its last.
		wrong |= (points<<1 + digits) & points
		ends := commas & below(wrong)
		if ends == 0 {
			break
		}
		for rest := ends; l != nil && rest != 0; rest, starts = rest&(rest-1), starts&(starts-1) {
			l.addScalar(p.text[i+bits.TrailingZeros64(starts) : i+bits.TrailingZeros64(rest)])
		}
		i += bits.Len64(ends)
		if wrong != 0 {
			break
		}
	}
	return i
}
