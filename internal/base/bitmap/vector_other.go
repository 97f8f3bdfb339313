//go:build !(amd64 || arm64) || purego

package bitmap

// HasVectors says whether the processor can run the project's assembly code.
const HasVectors = false

const noVectors = "bitmap: there is no vector code for this processor"

func censusVector([]byte) (int, uint32, uint32, uint32) { panic(noVectors) }

func indexVector(*indexer, []byte) { panic(noVectors) }

func markVector(*Classes, *[Span]byte, *Marks, int) { panic(noVectors) }

func probeRows(*Key, int, *byte, *uint16, int, uint64, *[Span]uint16) uint64 { panic(noVectors) }
