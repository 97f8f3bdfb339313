// Package words handles the letters of a text, and the names, counts and excerpts in messages.
package words

import (
	"math"
	"regexp"
	"strconv"
	"sync"
)

// Commas writes a count with thousands marks.
func Commas(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Counted writes "1 row" or "1,200 rows".
func Counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Commas(int64(n)) + " " + noun + "s"
}

// Regexp returns a function that compiles a regular expression when it is first needed.
// Compiling those of every message before main would make the command slower to start.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// AppendFloat writes the shortest form of a float of 32 or 64 bits, with an
// exponent only where JSON encoders use one.
func AppendFloat(dst []byte, f float64, bits int) []byte {
	size := math.Abs(f)
	if size == 0 {
		return append(dst, '0')
	}
	if size >= 1e-6 && size < 1e21 {
		return strconv.AppendFloat(dst, f, 'f', -1, bits)
	}
	dst = strconv.AppendFloat(dst, f, 'e', -1, bits)
	if n := len(dst); dst[n-3] == '-' && dst[n-2] == '0' {
		dst = append(dst[:n-2], dst[n-1])
	}
	return dst
}
