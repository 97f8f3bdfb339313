//go:build !purego

package rawjson

import (
	"golang.org/x/sys/cpu"

	"github.com/rowsift/rowsift/internal/base/mem"
)

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// scanMembersAVX2 does the work of parser.object from offset i, for as long as
// heads are as guessed and values are simple: true, false, null, a number with
// no exponent, or ASCII text with no \u escape. It leaves errors to the parser.
//
// It returns the last head it matched, or nil. If pending, next is after that
// head; if not, after its value.
//
//go:noescape
func scanMembersAVX2(p *parser, expect *guesses, parent Slot, i int) (last *head, next int, pending bool)

//go:noescape
func classifyBlock(block *[blockSize]byte) (quotes, backslashes, opens, closes uint64)

// classify marks the bytes that delimit values in the block at offset i.
func classify(text string, i int) (quotes, backslashes, opens, closes uint64) {
	if len(text)-i >= blockSize {
		return classifyBlock((*[blockSize]byte)(mem.Bytes(text[i:])))
	}
	var block [blockSize]byte
	copy(block[:], text[i:])
	return classifyBlock(&block)
}
