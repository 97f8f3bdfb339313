// Package bitmap finds the bytes that give a file its structure, 64 at a time,
// and looks up the cells of 64 rows at a time. Each routine has versions for AVX2 and NEON, and a plain twin.
package bitmap

import "encoding/binary"

// Span is how many bytes the bits of one word stand for. The lowest bit is the first byte.
const Span = 64

// matchPlain returns, for each of four wanted bytes, the places where it stands in a span.
func matchPlain(span []byte, a, b, c, d byte) (isA, isB, isC, isD uint64) {
	const (
		ones   = 0x0101010101010101
		low7   = 0x7f * ones
		gather = 0x0102040810204080 // brings the low bit of each byte into the top byte
	)
	equal := func(eight uint64, wanted byte) uint64 {
		x := eight ^ ones*uint64(wanted)
		return ^(x&low7 + low7 | x | low7) >> 7 * gather >> 56
	}
	span = span[:Span]
	for at := 0; at < Span; at += 8 {
		eight := binary.LittleEndian.Uint64(span[at:])
		isA |= equal(eight, a) << at
		isB |= equal(eight, b) << at
		isC |= equal(eight, c) << at
		isD |= equal(eight, d) << at
	}
	return isA, isB, isC, isD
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
