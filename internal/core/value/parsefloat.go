package value

import (
	"math"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// parseFloat returns the float64 nearest to a number's text, or ±Inf if that is out of range.
//
// strconv has a slow path of 20 to 40 µs for numbers such as 5e-324 and 1.8e308,
// which a loop could take at every turn. Those are divided out here instead.
func parseFloat(text string) float64 {
	const (
		harmless   = 40  // Below this power of ten, the slow path is quick too.
		fastDigits = 19  // With no more digits, a normal float64 never takes it.
		maxDigits  = 800 // No two float64s have a midpoint with more.
	)
	var buffer [40]byte
	var digits []byte
	var exponent int
	if len(text) > harmless || strings.ContainsAny(text, "eE") {
		digits, exponent = significantDigits(buffer[:0], text)
	}
	size := len(digits) + exponent
	if len(digits) == 0 || size > 310 || size < -330 ||
		max(size, -size) <= harmless || len(digits) <= fastDigits && -307 < size && size <= 308 {
		f, _ := strconv.ParseFloat(text, 64)
		return f
	}
	if len(digits) > maxDigits {
		digits = append(digits[:maxDigits], '1')
	}
	w := widePool.Get().(*wide)
	defer widePool.Put(w)
	leading := mem.String(digits[:min(len(digits), fastDigits)])
	if n, err := strconv.ParseUint(leading, 10, 64); err == nil && len(digits) <= fastDigits {
		w.x.SetUint64(n)
	} else {
		w.x.SetString(string(digits), 10)
	}
	w.y.SetInt64(1)
	w.addZeros(&w.x, size-len(digits))
	w.addZeros(&w.y, len(digits)-size)
	f := w.quotient()
	if text[0] == '-' {
		return math.Copysign(f, -1)
	}
	return f
}
