//go:build !amd64 || purego

package rawjson

// Without vectors the parser and containerEndPlain do all the work, and the
// functions below are never called.
const hasVectors = false

func scanMembersAVX2(_ *parser, _ *guesses, _ Slot, i int) (last *head, next int, pending bool) {
	return nil, i, true
}

func classify(string, int) (quotes, backslashes, opens, closes uint64) { return 0, 0, 0, 0 }
