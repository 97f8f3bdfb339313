//go:build (amd64 || arm64) && !purego

package search

// nextCandidates tests a step of places from one offset on, and further steps until one has candidates or starts
// at last, beyond which none starts. It returns where that step starts, and a bit for each of its candidates.
//
//go:noescape
func nextCandidates(f *nibbleFilter, text *byte, from, last int) (at int, candidates uint32)
