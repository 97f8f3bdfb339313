//go:build !amd64 || purego

package bitmap

func match(words []Word, data []byte, wanted [4]byte) { matchPlain(words, data, wanted) }

func places(dst []uint16, masks []uint64) int { return placesPlain(dst, masks) }

func fewPlaces(dst []uint16, masks []uint64) int { return placesPlain(dst, masks) }
