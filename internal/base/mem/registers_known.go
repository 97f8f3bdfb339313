//go:build !go1.28

package mem

// isKnownGo says that the tests have been run on this version of Go, whose rules for calls are not promised to stay.
const isKnownGo = true
