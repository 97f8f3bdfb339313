package funcs

import (
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// factors has the suffixes of Kubernetes' quantities, and those of sizes in bytes.
var factors = func() map[string]value.Value {
	one := value.Int(1)
	bySuffix := map[string]value.Value{
		"n": value.Float(1e-9), "u": value.Float(1e-6), "m": value.Float(1e-3),
		"": one, "B": one, "byte": one, "bytes": one, "k": value.Int(1e3), "kB": value.Int(1e3),
	}
	decimal, binary := int64(1), int64(1)
	for _, prefix := range strings.Fields("K M G T P E") {
		decimal, binary = decimal*1000, binary*1024
		for _, suffix := range []string{prefix, prefix + "B", strings.ToLower(prefix) + "b"} { // Mb would be bits.
			bySuffix[suffix] = value.Int(decimal)
		}
		bySuffix[prefix+"i"], bySuffix[prefix+"iB"] = value.Int(binary), value.Int(binary)
	}
	return bySuffix
}()

func quantity(_ *call.Context, args []value.Value) value.Value {
	v := args[0]
	if v.Kind() == lang.Number {
		return v
	}
	if value.IsNullWord(v.Text()) {
		return value.Value{}
	}
	s := strings.TrimSpace(v.Text())
	digits := strings.TrimRightFunc(s, unicode.IsLetter)
	factor, known := factors[s[len(digits):]]
	n, reading := value.ReadNumber(digits, v.Notation())
	if !known || reading != value.Readable {
		return value.NewInvalid(lang.CodeUnreadable, v, "is not a quantity",
			"a quantity is written '500m', '2Gi' or '1.5 MB'")
	}
	if product := value.Arithmetic(lang.OpMultiply, n, factor, nil); product.Kind() == lang.Number {
		return product
	}
	return value.Arithmetic(lang.OpMultiply, n, value.Float(factor.Float()), nil) // Whole numbers overflow at 8Ei.
}
