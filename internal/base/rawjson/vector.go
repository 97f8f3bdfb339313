//go:build (amd64 || arm64) && !purego

package rawjson

// scanMembers does the work of parser.object from offset i, for as long as heads are as guessed and values are
// simple: true, false, null, a number with no exponent, or a text with no \u escape that is ASCII or known to be
// UTF-8. It leaves errors to the parser.
//
// It returns the last head it matched, or nil. If pending, next is after that head; if not, after its value.
//
//go:noescape
func scanMembers(p *parser, expect *guesses, parent Slot, i int) (last *head, next int, pending bool)
