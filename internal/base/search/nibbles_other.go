//go:build !(amd64 || arm64) || purego

package search

func nextCandidates(*nibbleFilter, *byte, int, int) (at int, candidates uint32) {
	panic("search: there is no vector code for this processor")
}
