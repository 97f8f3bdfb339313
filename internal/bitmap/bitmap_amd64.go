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
		return placesAVX2(dst, masks)
	}
	return placesPlain(dst, masks)
}

func fewPlaces(dst []uint16, masks []uint64) int {
	if hasAVX2 {
		return fewPlacesBMI(dst, masks)
	}
	return placesPlain(dst, masks)
}

// placesInByte lists the bits that are set in each byte.
var placesInByte [256][8]uint16

func init() {
	for b := range placesInByte {
		placesPlain(placesInByte[b][:], []uint64{uint64(b)})
	}
}

//go:noescape
func matchAVX2(words []Word, data []byte, wanted *[4]byte)

//go:noescape
func placesAVX2(dst []uint16, masks []uint64) int

//go:noescape
func fewPlacesBMI(dst []uint16, masks []uint64) int
