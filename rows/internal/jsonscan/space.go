// Package jsonscan finds where the rows of a JSON input begin and end, in text
// that may stop anywhere.
package jsonscan

import (
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/nested/rawjson"
)

// IsSpace reports whether c is white space to JSON.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// AppendCompact appends a valid value without the space between its tokens.
func AppendCompact(dst, value []byte) []byte {
	for len(value) > 0 {
		n := 0
		for n < len(value) && !IsSpace(value[n]) {
			if value[n] == '"' {
				n = rawjson.ValueEnd(mem.String(value), n)
			} else {
				n++
			}
		}
		dst = append(dst, value[:n]...)
		for n < len(value) && IsSpace(value[n]) {
			n++
		}
		value = value[n:]
	}
	return dst
}
