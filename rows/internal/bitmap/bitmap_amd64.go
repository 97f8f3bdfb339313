//go:build !purego

package bitmap

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

func match(words []Word, data []byte, wanted [4]byte) {
	if hasAVX2 {
		matchAVX2(words, data[:len(words)*Span], &wanted)
	} else {
		matchPlain(words, data, wanted)
	}
}

func places(dst []uint16, masks []uint64) int {
	if hasAVX2 {
		return placesBMI(dst, masks)
	}
	return placesPlain(dst, masks)
}

//go:noescape
func matchAVX2(words []Word, data []byte, wanted *[4]byte)

//go:noescape
func placesBMI(dst []uint16, masks []uint64) int
