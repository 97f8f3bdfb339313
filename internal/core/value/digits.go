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
		return readDigitsByLoop(s, mark)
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

func readDigitsByLoop(s string, mark byte) (n int64, places int, ok bool) {
	if s == "" || len(s) > maxPlainDigits {
		return 0, 0, false
	}
	for i := range len(s) {
		if digit := s[i] - '0'; digit <= 9 {
			n = n*10 + int64(digit)
		} else if s[i] == mark && places == 0 && i < len(s)-1 {
			places = len(s) - 1 - i
		} else {
			return 0, 0, false
		}
	}
	return n, places, true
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
