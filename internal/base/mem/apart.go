package mem

// Workers are made one after another, so their small objects tend to lie side
// by side. If two cores write to one cache line for every row, each keeps
// stalling the other. These two functions leave a line's distance.

const cacheLine = 64

// Apart returns a new copy of v that shares no cache line with anything else.
func Apart[T any](v T) *T {
	padded := &struct {
		_ [cacheLine]byte
		v T
		_ [cacheLine]byte
	}{v: v}
	return &padded.v
}

// SliceApart is [Apart] for n zero elements, each of a word or more.
func SliceApart[T any](n int) []T {
	const margin = cacheLine / 8
	return make([]T, margin+n+margin)[margin : margin+n : margin+n]
}
