//go:build !(amd64 || arm64) || purego

package rawjson

func scanMembers(*parser, *guesses, Slot, int) (last *head, next int, pending bool) {
	panic("rawjson: there is no vector code for this processor")
}
