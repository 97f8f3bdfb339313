//go:build !amd64 || purego

package bitmap

const hasAVX2 = false

// TakeCensus returns the census of data.
func TakeCensus(data []byte) Census { return censusPlain(data) }

const noVectors = "bitmap: there is no vector code for this processor"

func indexAVX2(*indexer, []byte) { panic(noVectors) }

func probeBMI(*Key, int, *byte, *uint16, int, uint64, *[Span]uint16) uint64 { panic(noVectors) }
