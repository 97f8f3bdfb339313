package value

import (
	"strconv"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// AppendText writes a scalar as text: a number in its shortest form, a time as
// RFC 3339 in zone. Any other value writes nothing.
func (v Value) AppendText(dst []byte, zone *time.Location) []byte {
	switch v.Kind() {
	case lang.Text:
		return append(dst, v.Text()...)
	case lang.Number:
		if v.IsEnum() {
			return append(dst, v.Name().Text()...)
		}
		return v.appendNumber(dst)
	case lang.Boolean:
		return strconv.AppendBool(dst, v.Bool())
	case lang.Duration:
		return append(dst, v.Duration().String()...)
	case lang.Time:
		if zone == nil {
			zone = time.UTC
		}
		return v.Time().In(zone).AppendFormat(dst, time.RFC3339Nano)
	}
	return dst
}

// String spells a scalar or list as a condition would. It is for people:
// a very large or cyclic collection is cut short.
func (v Value) String() string { return string(v.AppendSpelling(nil)) }

// maxSpelling is more than a screen, and ends the walk of a cyclic value.
const maxSpelling = 4096

// AppendSpelling appends what String returns.
func (v Value) AppendSpelling(dst []byte) []byte { return v.appendSpelling(dst, len(dst)+maxSpelling) }

func (v Value) appendSpelling(dst []byte, limit int) []byte {
	start := len(dst) + 1
	separate := func() bool {
		if len(dst) > start {
			dst = append(dst, ", "...)
		}
		if len(dst) > limit {
			dst = append(dst, "…"...)
			return false
		}
		return true
	}
	switch v.Kind() {
	case lang.Null, lang.InvalidKind:
		return append(dst, v.Kind().String()...)
	case lang.Text:
		if s := v.Text(); words.IsASCII(s) && words.IsName(s) { // It needs no escape, and so no copy.
			return append(append(append(dst, '\''), s...), '\'')
		}
		return append(dst, lang.QuoteText(v.Text())...)
	case lang.List:
		dst = append(dst, '[')
		for element := range v.Elements() {
			if !separate() {
				break
			}
			dst = element.appendSpelling(dst, limit)
		}
		return append(dst, ']')
	case lang.Object:
		dst = append(dst, '{')
		for key, member := range v.Members() {
			if !separate() {
				break
			}
			dst = member.appendSpelling(append(append(dst, lang.QuoteText(key)...), ": "...), limit)
		}
		return append(dst, '}')
	}
	return v.AppendText(dst, nil)
}
