package funcs

import (
	"encoding/hex"
	"net/netip"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

var readingFuncs = group("Reading",
	&Func{
		Name: "number", Params: []Param{{Name: "value", Kinds: lang.TextLike}}, Result: lang.Number,
		Doc:      "The value as a number. A missing mark such as NA gives null; true and false give 1 and 0.",
		Examples: []Example{{"number(' 04100 ')", "4100"}, {"number('NA')", "null"}},
		Call: func(_ *Context, args []lang.Value) lang.Value {
			if args[0].Kind() == lang.Boolean {
				return lang.IntValue(args[0].Int())
			}
			return args[0].As(lang.Number, nil)
		},
	},
	&Func{
		Name: "text", Params: []Param{{Name: "value", Kinds: lang.Scalar}}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The value as text. As one side of a comparison of texts, it makes only the characters count.",
		Examples: []Example{{"text(2.50)", "'2.5'"}, {"text('16') < '9'", "true"}},
		Call:     func(c *Context, args []lang.Value) lang.Value { return c.Text(args[0]) },
	},
	&Func{
		Name: "timestamp", Params: aTime, Result: lang.Time,
		Doc:      "The value as a time.",
		Examples: []Example{{"timestamp('Jan 31, 2024 4:05 PM')", "2024-01-31T16:05:00Z"}},
		Call:     func(_ *Context, args []lang.Value) lang.Value { return args[0] },
	},
	&Func{
		Name: "date", Params: aTime, Result: lang.Time,
		Doc:      "The start of the time's day.",
		Examples: []Example{{"date('2024-01-31 16:05')", "2024-01-31T00:00:00Z"}},
		Call:     func(c *Context, args []lang.Value) lang.Value { return startOfDay(c, args[0]) },
	},
	&Func{
		Name: "hex", Params: []Param{{Name: "value", Kinds: lang.Text | lang.Number}}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The bytes of a text or binary field, or a whole number, in lower-case hexadecimal.",
		Examples: []Example{{"hex('Az')", "'417a'"}, {"hex(255)", "'ff'"}},
		Call:     hexadecimal,
	},
	&Func{
		Name: "json", Params: []Param{{Name: "text", Kinds: lang.AnyKind}}, Result: lang.AnyKind,
		Doc:      "The JSON held in a text, opened. An empty text gives null, and a value that is not text is itself.",
		Examples: []Example{{`json('{"k": [4]}').k[0]`, "4"}},
		Call: func(c *Context, args []lang.Value) lang.Value {
			if args[0].Kind() != lang.Text {
				return args[0]
			}
			if strings.TrimSpace(args[0].Text()) == "" {
				return lang.Value{}
			}
			return nested.ParseJSON(args[0], c.Limits.JSONDepth)
		},
	},
	&Func{
		Name: "try", Params: []Param{{Name: "value", Kinds: lang.AnyKind}}, Result: lang.AnyKind, Form: Try,
		Doc:      "The value, or null where it would be invalid.",
		Examples: []Example{{"try(number('20 kg'))", "null"}},
	},
)

var otherFuncs = group("Other",
	&Func{
		Name: "coalesce", Params: []Param{{Name: "value", Kinds: lang.AnyKind}}, Variadic: true, Result: lang.AnyKind, Form: Coalesce,
		Doc:      "The first value that is not null. The rest are not computed.",
		Examples: []Example{{"coalesce(null, 0, 1)", "0"}},
	},
	&Func{
		Name: "exists", Params: []Param{{Name: "path", Kinds: lang.AnyKind}}, Result: lang.Boolean, Form: Exists,
		Doc:      "Whether the path leads to anything, even to null.",
		Examples: []Example{{`exists(json('{"a": null}').a)`, "true"}},
	},
	&Func{
		Name: "in_cidr", Params: []Param{text("address"), {Name: "network", Kinds: lang.Text, Check: checkNetwork}}, Result: lang.Boolean,
		Doc:      "Whether an IPv4 or IPv6 address lies in a network.",
		Examples: []Example{{"in_cidr('10.1.2.3', '10.0.0.0/8')", "true"}},
		Call:     inCIDR,
	},
)

func hexadecimal(c *Context, args []lang.Value) lang.Value {
	v := args[0]
	built, ok := c.room(2*int64(v.Bulk()) + 17)
	if !ok {
		return c.outOfText()
	}
	if v.Kind() == lang.Text {
		return lang.TextValue(c.keep(hex.AppendEncode(built, mem.Bytes(v.Text()))))
	}
	n, whole := v.Whole()
	if !whole {
		return lang.NotWhole(v)
	}
	return lang.TextValue(c.keep(strconv.AppendInt(built, n, 16)))
}

func checkNetwork(v lang.Value) lang.Value {
	if _, err := netip.ParsePrefix(strings.TrimSpace(v.Text())); err != nil {
		return lang.Fail(lang.CodeUnreadable, v, "is not a network", "write one as 10.0.0.0/8 or 2001:db8::/32")
	}
	return v
}

func inCIDR(_ *Context, args []lang.Value) lang.Value {
	if lang.IsMissingMark(args[0].Text()) {
		return lang.Value{}
	}
	// The zone is cut first: netip would keep it, and this text may not last.
	bare, _, _ := strings.Cut(strings.TrimSpace(args[0].Text()), "%")
	address, err := netip.ParseAddr(bare)
	if err != nil {
		return lang.Fail(lang.CodeUnreadable, args[0], "is not an IP address", "guard against such values, or make them null with try()")
	}
	network, _ := netip.ParsePrefix(strings.TrimSpace(args[1].Text()))
	return lang.BoolValue(network.Contains(address) || network.Contains(address.Unmap()))
}
