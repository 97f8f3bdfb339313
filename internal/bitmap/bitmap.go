// Package bitmap finds the bytes that give a file its structure, 64 at a time.
// Each routine has a vector version for AVX2 and a plain twin.
package bitmap

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Span is how many bytes one Word describes.
const Span = 64

// A Word holds, for each of four wanted bytes, a bit for every place where it
// stands in a span. The lowest bit is the first byte.
type Word [4]uint64

// Match describes data in words, which must have room for it, and returns the
// words used.
func Match(words []Word, data []byte, wanted [4]byte) []Word {
	whole := len(data) / Span
	match(words[:whole], data, wanted)
	rest := len(data) % Span
	if rest == 0 {
		return words[:whole]
	}
	var padded [Span]byte
	copy(padded[:], data[whole*Span:])
	match(words[whole:whole+1], padded[:], wanted)
	for i := range words[whole] {
		words[whole][i] &= 1<<rest - 1
	}
	return words[:whole+1]
}

func matchPlain(words []Word, data []byte, wanted [4]byte) {
	const (
		ones   = 0x0101010101010101
		low7   = 0x7f * ones
		gather = 0x0102040810204080 // brings the low bit of each byte into the top byte
	)
	equal := func(eight uint64, b byte) uint64 {
		x := eight ^ ones*uint64(b)
		return ^(x&low7 + low7 | x | low7) >> 7 * gather >> 56
	}
	for i := range words {
		var a, b, c, d uint64
		span := data[i*Span:][:Span]
		for at := 0; at < Span; at += 8 {
			eight := binary.LittleEndian.Uint64(span[at:])
			a |= equal(eight, wanted[0]) << at
			b |= equal(eight, wanted[1]) << at
			c |= equal(eight, wanted[2]) << at
			d |= equal(eight, wanted[3]) << at
		}
		words[i] = Word{a, b, c, d}
	}
}

// Places lists the bits that are set in masks, counting from the first bit of
// the first mask. There must be room in dst for every bit of masks.
func Places(dst []uint16, masks []uint64) []uint16 {
	return dst[:places(dst[:len(masks)*Span], masks)]
}

// FewPlaces is Places, quicker for masks with a bit or two.
func FewPlaces(dst []uint16, masks []uint64) []uint16 {
	return dst[:fewPlaces(dst[:len(masks)*Span], masks)]
}

func placesPlain(dst []uint16, masks []uint64) int {
	n := 0
	for i, mask := range masks {
		for ; mask != 0; mask &= mask - 1 {
			dst[n] = uint16(i*Span + bits.TrailingZeros64(mask))
			n++
		}
	}
	return n
}

// Between sets the bits from each odd set bit of quotes up to, but without, the next.
func Between(quotes uint64) uint64 {
	quotes ^= quotes << 1
	quotes ^= quotes << 2
	quotes ^= quotes << 4
	quotes ^= quotes << 8
	quotes ^= quotes << 16
	return quotes ^ quotes<<32
}

// CountLines returns the number of line ends in data: LF, CRLF or CR.
func CountLines(data []byte) int {
	if bytes.IndexByte(data, '\r') < 0 {
		return bytes.Count(data, []byte{'\n'})
	}
	var (
		words   [16]Word
		lines   int
		afterCR uint64
	)
	for len(data) > 0 {
		n := min(len(data), len(words)*Span)
		for _, word := range Match(words[:], data[:n], [4]byte{'\r', '\n'}) {
			cr, lf := word[0], word[1]
			lines += bits.OnesCount64(cr | lf&^(cr<<1|afterCR))
			afterCR = cr >> 63
		}
		data = data[n:]
	}
	return lines
}
