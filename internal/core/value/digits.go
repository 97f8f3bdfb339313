package value

import (
	"encoding/binary"
	"math/bits"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// maxPlainDigits is how many characters readDigits takes. So many digits fit an int64.
const maxPlainDigits = 18

// readDigits reads digits with at most one decimal mark, which is not last: 3.25 is 325 with 2 places.
//
// It works on up to eight characters at once. A loop over them would end at
// another turn for each cell of a column, which the processor cannot predict.
func readDigits(s string, mark byte) (n int64, places int, ok bool) {
	var word uint64
	switch size := len(s); {
	case size == 0 || size > 8:
		return readLongDigits(s, mark)
	case size >= 4:
		b := mem.Bytes(s)
		word = uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[size-4:]))<<(8*(size-4)&63)
	default:
		word = uint64(s[0]) | uint64(s[size/2])<<(8*(size/2)&63) | uint64(s[size-1])<<(8*(size-1)&63)
	}
	return readWord(word, len(s), mark)
}

// readWord is readDigits for the first one to eight bytes of a little-endian word.
func readWord(word uint64, size int, mark byte) (n int64, places int, ok bool) {
	const ones = 0x0101010101010101
	// Now each byte is the value of a digit, the last in the top byte, with zeros before the first.
	word = (word ^ '0'*ones) << (8 * (8 - size) & 63)
	if others := (word | (word + (0x80-10)*ones)) & (0x80 * ones); others != 0 {
		at := (bits.TrailingZeros64(others) - 7) & 63
		if others&(others-1) != 0 || byte(word>>at) != mark^'0' || at == 56 {
			return 0, 0, false
		}
		before := uint64(1)<<at - 1
		word, places = word&^(before<<8|0xff)|word&before<<8, 7-at/8
	}
	// Neighbours are joined into numbers of two digits, then four, then eight.
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(word * (10000<<32 + 1) >> 32), places, true
}

// readLongDigits is readDigits for more than eight characters. It joins the last eight to the rest.
func readLongDigits(s string, mark byte) (n int64, places int, ok bool) {
	if s == "" || len(s) > maxPlainDigits {
		return 0, 0, false
	}
	head := s[:len(s)-8]
	low, places, ok := readWord(binary.LittleEndian.Uint64(mem.Bytes(s[len(head):])), 8, mark)
	endsWithMark := head[len(head)-1] == mark
	if endsWithMark {
		head = head[:len(head)-1]
	}
	high, headPlaces, headOK := readDigits(head, mark)
	switch ok = ok && (headOK || head == ""); {
	case places > 0:
		return high*1e7 + low, places, ok && headPlaces == 0 && !endsWithMark
	case endsWithMark:
		return high*1e8 + low, 8, ok && headPlaces == 0
	case headPlaces > 0:
		return high*1e8 + low, 8 + headPlaces, ok
	}
	return high*1e8 + low, 0, ok
}

// WholeNumber reads a text of nothing but digits, if they are too few to overflow.
func WholeNumber(text string) (n int64, ok bool) {
	if text == "" || len(text) > maxPlainDigits {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return n, true
}

// twoDigits returns the number that the first two characters of s spell.
func twoDigits(s string) int { return int(s[0]-'0')*10 + int(s[1]-'0') }

// A layout is eight characters, of which some are digits and the others fixed.
type layout struct{ zeros, limits uint64 }

// layoutOf takes eight characters in which 0 stands for any digit.
func layoutOf(s string) (l layout) {
	for i := range 8 {
		limit := byte(0x7f) // Added to any difference from a fixed character, this sets the top bit.
		if s[i] == '0' {
			limit -= 9
		}
		l.zeros, l.limits = l.zeros|uint64(s[i])<<(8*i), l.limits|uint64(limit)<<(8*i)
	}
	return l
}

// pairs returns the number that the two digits at each place of eight characters spell, in that place's byte.
// The characters must be in the layout.
func (l *layout) pairs(s string) uint64 {
	digits := binary.LittleEndian.Uint64(mem.Bytes(s)) ^ l.zeros
	return digits*10 + digits>>8
}

// fits reports whether the first eight characters of s are in the layout.
func (l *layout) fits(s string) bool {
	differences := binary.LittleEndian.Uint64(mem.Bytes(s)) ^ l.zeros
	return (differences|(differences+l.limits))&0x8080808080808080 == 0
}
