package value

import (
	"math"
	"time"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// AppendJSON appends a value as JSON. A time, in zone, and a duration become texts,
// and an infinity a number too large to be anything else.
func AppendJSON(dst []byte, v Value, zone *time.Location) []byte {
	switch v.Kind() {
	case lang.Text:
		return rawjson.AppendQuoted(dst, v.Text())
	case lang.Time, lang.Duration:
		return append(v.AppendText(append(dst, '"'), zone), '"')
	case lang.Boolean:
		return v.AppendText(dst, zone)
	case lang.Number:
		if v.IsEnum() {
			return AppendJSON(dst, v.Name(), zone)
		}
		if v.IsFloat() && math.IsInf(v.Float(), 0) {
			if v.Float() < 0 {
				dst = append(dst, '-')
			}
			return append(dst, "1e999"...)
		}
		return v.AppendText(dst, zone)
	case lang.List, lang.Object:
		return appendCollection(dst, v, zone)
	}
	return append(dst, "null"...)
}

// appendCollection stands apart because its loops move dst to the heap, which a scalar must not pay for.
func appendCollection(dst []byte, v Value, zone *time.Location) []byte {
	if raw, ok := RawJSON(v); ok {
		return rawjson.AppendCompact(dst, raw)
	}
	start := len(dst) + 1
	separated := func() []byte {
		if len(dst) > start {
			return append(dst, ',')
		}
		return dst
	}
	if v.Kind() == lang.List {
		dst = append(dst, '[')
		for element := range v.Elements() {
			dst = AppendJSON(separated(), element, zone)
		}
		return append(dst, ']')
	}
	dst = append(dst, '{')
	for key, member := range v.Members() {
		dst = AppendJSON(append(rawjson.AppendQuoted(separated(), key), ':'), member, zone)
	}
	return append(dst, '}')
}
