//go:build go1.28

package mem

const isKnownGo = false
