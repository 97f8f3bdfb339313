package funcs

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"strconv"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

var aNumber = []call.Param{{Name: "number", Kinds: lang.Number}}

var numberFuncs = group("Number",
	&call.Func{
		Name: "abs", Params: []call.Param{{Name: "number", Kinds: lang.Number | lang.Duration}},
		Result: lang.Number | lang.Duration, KeepsKind: true, KeepsUnit: true, NonNegative: true,
		Estimate: value.Estimate.Abs,
		Doc:      "The number or duration without its sign.",
		Examples: []call.Example{{Source: "abs(-12.5)", Result: "12.5"}, {Source: "abs(1h - 90m)", Result: "30m0s"}},
		Call: func(_ *call.Context, args []value.Value) value.Value {
			if v := args[0]; v.Kind() == lang.Duration && v.Duration() < 0 || v.Kind() == lang.Number && v.Float() < 0 {
				return value.Negate(v, nil)
			}
			return args[0]
		},
	},
	&call.Func{
		Name: "floor", Params: aNumber, KeepsUnit: true, Result: lang.Number,
		Doc:      "The nearest whole number that is not greater.",
		Examples: []call.Example{{Source: "floor(-12.5)", Result: "-13"}},
		Call:     rounding(value.Down),
	},
	&call.Func{
		Name: "ceil", Params: aNumber, KeepsUnit: true, Result: lang.Number,
		Doc:      "The nearest whole number that is not less.",
		Examples: []call.Example{{Source: "ceil(-12.5)", Result: "-12"}},
		Call:     rounding(value.Up),
	},
	&call.Func{
		Name: "round", KeepsUnit: true, Result: lang.Number,
		Params: []call.Param{
			aNumber[0], {Name: "places", Kinds: lang.Number, Optional: true, Check: wholeFrom(math.MinInt64, "", "")},
		},
		Doc: "The number rounded as it is written in decimal, halves away from zero. " +
			"Negative places round to tens, hundreds and so on.",
		Examples: []call.Example{
			{Source: "round(2.5)", Result: "3"},
			{Source: "round(1.005, 2)", Result: "1.01"},
			{Source: "round(1250, -2)", Result: "1300"},
		},
		Call: rounding(value.HalfAwayFromZero),
	},
	&call.Func{
		Name: "bit_and", Result: lang.Number,
		Params: []call.Param{
			{Name: "a", Kinds: lang.Number, Check: checkBits}, {Name: "b", Kinds: lang.Number, Check: checkBits},
		},
		Doc:      "The bits that two whole numbers of up to 64 bits both have.",
		Examples: []call.Example{{Source: "bit_and(6, 4)", Result: "4"}},
		Call:     bitAnd,
	},
	&call.Func{
		Name: "bucket", Result: lang.Number, NonNegative: true,
		Params: []call.Param{
			text("value"), {Name: "n", Kinds: lang.Number, Check: wholeFrom(1, "is not a number of buckets", "")},
		},
		Doc: "A whole number from 0 to n - 1 that depends only on the value, " +
			"so that bucket(id, 100) < 5 is a lasting 5% of the ids. It is the first 8 bytes of the SHA-256 " +
			"of the value as UTF-8 text, as an unsigned big-endian number, modulo n.",
		Examples: []call.Example{{Source: "bucket('u-17', 100)", Result: "21"}},
		Call:     bucket,
	},
)

// wholeFrom returns the check for a whole number that is not below least.
func wholeFrom(least int64, why, hint string) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		n, whole := v.Whole()
		switch {
		case !whole:
			return value.NotWhole(v)
		case n < least:
			return value.NewInvalid(lang.CodeArguments, v, why, hint)
		}
		return value.Int(n)
	}
}

func rounding(way value.Rounding) body {
	return func(_ *call.Context, args []value.Value) value.Value {
		var places int64
		if len(args) > 1 {
			places = args[1].Int()
		}
		return value.Round(args[0], places, way)
	}
}

// bits returns a whole number as 64 bits, which a flag of an unsigned type may need all of.
func bits(v value.Value) (uint64, bool) {
	if v.IsBig() {
		n, err := strconv.ParseUint(v.Text(), 10, 64)
		return n, err == nil
	}
	n, whole := v.Whole()
	return uint64(n), whole
}

func checkBits(v value.Value) value.Value {
	if _, ok := bits(v); !ok {
		return value.NotWhole(v)
	}
	return v
}

func bitAnd(_ *call.Context, args []value.Value) value.Value {
	a, _ := bits(args[0])
	b, _ := bits(args[1])
	if args[0].Float() < 0 && args[1].Float() < 0 {
		return value.Int(int64(a & b))
	}
	return value.Uint(a & b)
}

// bucket must never change: stored roll-outs would move to other users.
func bucket(_ *call.Context, args []value.Value) value.Value {
	sum := sha256.Sum256(mem.Bytes(args[0].Text()))
	return value.Int(int64(binary.BigEndian.Uint64(sum[:]) % uint64(args[1].Int())))
}
