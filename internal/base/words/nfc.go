package words

import (
	"encoding/binary"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// NFC returns s with its accents composed (NFC).
func NFC(s string) string {
	if IsPlainlyNFC(s) {
		return s
	}
	return norm.NFC.String(s)
}

// IsPlainlyNFC reports whether NFC surely leaves s alone, as it does nearly all text in any script.
// It is several times as fast as the norm package, which it asks once about each character.
func IsPlainlyNFC(s string) bool {
	var before trait // of the character before i, or 0 if that has not been looked up
	for i := 0; i < len(s); {
		if rest := skipAlphabets(s, i); rest > i {
			i, before = rest, 0
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		t := traitOf(r)
		if t >= mark && before == 0 {
			last, _ := utf8.DecodeLastRuneInString(s[:i])
			before = traitOf(last)
		}
		if t == changing || t == joiner && before != inert || t == mark && before > base {
			return false
		}
		i, before = i+size, t
	}
	return true
}

// skipAlphabets passes over what lies below U+0300, and the Cyrillic from U+0400 to U+047F. Those
// characters are composed as they stand, and they are the ones with no byte from CC on but D0 and D1.
func skipAlphabets(s string, i int) int {
	if s[i] >= 0xcc && s[i]&^1 != 0xd0 {
		return i
	}
	const ones = 0x0101010101010101
	for ; i+8 <= len(s); i += 8 {
		eight := binary.LittleEndian.Uint64(mem.Bytes(s[i : i+8]))
		// Each sum carries into the top bit of the bytes that are so high, but for that bit.
		low := eight & (0x7f * ones)
		fromCC, fromD0, fromD2 := low+(0x100-0xcc)*ones, low+(0x100-0xd0)*ones, low+(0x100-0xd2)*ones
		if eight&(fromCC^fromD0^fromD2)&(0x80*ones) != 0 {
			break
		}
	}
	for i < len(s) && (s[i] < 0xcc || s[i]&^1 == 0xd0) {
		i++
	}
	return i
}

// A trait is how a character behaves under NFC.
type trait uint32

const (
	inert    trait = 1 + iota // Nothing joins it.
	base                      // It joins nothing before it, but a joiner after it may change it.
	composed                  // It is a base that ends in a mark of its own, as é does.
	mark                      // It joins nothing, but may change places with a mark before it.
	joiner                    // It may join the character before it.
	changing                  // NFC replaces it, even alone.
)

// traits has what is known of the first two planes, where all but rare ideographs lie.
var traits [2 << 16]atomic.Uint32

func traitOf(r rune) trait {
	if int(r) >= len(traits) {
		return findTrait(r)
	}
	t := trait(traits[r].Load())
	if t == 0 {
		t = findTrait(r)
		traits[r].Store(uint32(t))
	}
	return t
}

func findTrait(r rune) trait {
	text := string(r)
	properties := norm.NFC.PropertiesString(text)
	switch {
	case !norm.NFC.IsNormalString(text):
		return changing
	case properties.BoundaryBefore() && properties.TrailCCC() != 0:
		return composed
	case properties.BoundaryBefore() && properties.BoundaryAfter():
		return inert
	case properties.BoundaryBefore():
		return base
	case norm.NFC.QuickSpanString(text) == len(text):
		return mark
	}
	return joiner
}
