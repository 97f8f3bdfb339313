package words

import (
	"math"
	"strconv"
)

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
