//go:build !(amd64 || arm64) || go1.28 || purego

package bulk

import (
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/rawjson"
)

// ValidUTF8 reports whether data is all UTF-8.
func ValidUTF8(data []byte) bool { return utf8.Valid(data) }

// AppendText appends the content of a valid JSON string to dst.
func AppendText(dst []byte, quoted string) []byte { return rawjson.AppendText(dst, quoted) }

// AppendQuoted appends text to dst as a JSON string.
func AppendQuoted(dst []byte, text string) []byte { return rawjson.AppendQuoted(dst, text) }
