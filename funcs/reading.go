package funcs

import (
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

var readingFuncs = group("Reading",
	&call.Func{
		Name: "number", Params: []call.Param{{Name: "value", Kinds: lang.TextLike}}, Result: lang.Number,
		Doc: "The value as a number. It drops a currency, and reads a percentage as a fraction. " +
			"A word for null such as NA gives null; true and false give 1 and 0.",
		Examples: []call.Example{
			{Source: "number(' 04100 ')", Result: "4100"},
			{Source: "number('($1,200.50)')", Result: "-1200.5"},
			{Source: "number('12%')", Result: "0.12"},
			{Source: "number('NA')", Result: "null"},
		},
		Call: func(_ *call.Context, args []value.Value) value.Value { return args[0].Number() },
	},
	&call.Func{
		Name: "text", Params: []call.Param{{Name: "value", Kinds: lang.Scalar}},
		Result: lang.Text, OfEmptyCell: stillEmpty, ForcesText: true,
		Doc:      "The value as text. As one side of a comparison of texts, it makes only the characters count.",
		Examples: []call.Example{{Source: "text(2.50)", Result: "'2.5'"}, {Source: "text('16') < '9'", Result: "true"}},
		Call: func(c *call.Context, args []value.Value) value.Value {
			if args[0].IsVersion() {
				return value.Text(args[0].Text())
			}
			return c.Text(args[0])
		},
	},
	&call.Func{
		Name: "version", Params: []call.Param{{Name: "value", Kinds: lang.Text | lang.Number}},
		Result: lang.Text, ForcesVersion: true,
		Doc: "The value as a version. As one side of a comparison, it makes both sides versions, which are ordered " +
			"as in SemVer 2.0, with any number of parts.",
		Examples: []call.Example{
			{Source: "version('v1.9') < '1.10.0'", Result: "true"},
			{Source: "version('2.0.0-rc.1') < '2'", Result: "true"},
		},
		Call: func(_ *call.Context, args []value.Value) value.Value { return args[0].AsVersion() },
	},
	&call.Func{
		Name: "quantity", Params: []call.Param{{Name: "value", Kinds: lang.Text | lang.Number}}, Result: lang.Number,
		ReadsBothSides: true,
		Doc: "A Kubernetes quantity or a size in bytes, as a number. k, M and MB count in thousands, " +
			"and Ki, Mi and MiB in 1024s. As one side of a comparison, it reads the other side too.",
		Examples: []call.Example{
			{Source: "quantity('500m')", Result: "0.5"}, {Source: "quantity('1Gi') > '1.05 GB'", Result: "true"},
		},
		Call: quantity,
	},
	&call.Func{
		Name: "timestamp", Result: lang.Time,
		Params: []call.Param{
			{Name: "value", Kinds: lang.Time | lang.Text | lang.Number}, {
				Name: "format", Kinds: lang.Text, Optional: true, Check: checkFormat,
			},
		},
		Doc: "The value as a time. A format has the codes of strftime, such as %Y %y %m %b %B %d %j %a %H %I %p " +
			"%M %S %f %z and %s, and needs a year.",
		Examples: []call.Example{
			{Source: "timestamp('Jan 31, 2024 4:05 PM')", Result: "2024-01-31T16:05:00Z"},
			{Source: "timestamp('22.02.18', '%d.%m.%y')", Result: "2018-02-22T00:00:00Z"},
		},
		Call: timestamp, Prepare: prepareTimestamp,
	},
	&call.Func{
		Name: "time", Params: aClock, Result: lang.Duration,
		Doc: "The time of day, as a duration since midnight.",
		Examples: []call.Example{
			{Source: "time(2024-01-31 16:05)", Result: "16h5m0s"},
			{Source: "time('2024-01-31 08:00') < '9:30'", Result: "true"},
		},
		Call: inChosenZone(timeOfDay),
	},
	&call.Func{
		Name: "date", Params: aTime, Result: lang.Time, WholeDays: true,
		Doc:      "The start of the time's day.",
		Examples: []call.Example{{Source: "date('2024-01-31 16:05')", Result: "2024-01-31T00:00:00Z"}},
		Call:     inChosenZone(func(c *call.Context, args []value.Value) value.Value { return startOfDay(c, args[0]) }),
	},
	&call.Func{
		Name: "hex", Params: []call.Param{{Name: "value", Kinds: lang.Text | lang.Number}},
		Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The bytes of a text or binary field, or a whole number, in lower-case hexadecimal.",
		Examples: []call.Example{{Source: "hex('Az')", Result: "'417a'"}, {Source: "hex(255)", Result: "'ff'"}},
		Call:     hexadecimal,
	},
	&call.Func{
		Name: "json", Params: []call.Param{{Name: "text", Kinds: lang.AnyKind}}, Result: lang.AnyKind,
		OpensJSON: true,
		Doc:       "The JSON held in a text, opened. An empty text gives null, and a value that is not text is itself.",
		Examples:  []call.Example{{Source: `json('{"k": [4]}').k[0]`, Result: "4"}},
		Call: func(c *call.Context, args []value.Value) value.Value {
			if args[0].Kind() != lang.Text {
				return args[0]
			}
			if strings.TrimSpace(args[0].Text()) == "" {
				return value.Value{}
			}
			return value.ParseJSON(args[0], c.Limits.JSONDepth)
		},
	},
	&call.Func{
		Name: "try", Params: []call.Param{{Name: "value", Kinds: lang.AnyKind}},
		Result: lang.AnyKind, Form: call.Try, Picks: true,
		Doc:      "The value, or null where it would be invalid.",
		Examples: []call.Example{{Source: "try(number('20 kg'))", Result: "null"}},
	},
)

var rivals = []call.Param{{Name: "value", Kinds: lang.Scalar, TakesNull: true}}

var otherFuncs = group("Other",

	&call.Func{
		Name: "if", Result: lang.AnyKind, Form: call.If, Picks: true,
		Params: []call.Param{
			{Name: "condition", Kinds: lang.Boolean},
			{Name: "a", Kinds: lang.AnyKind},
			{Name: "b", Kinds: lang.AnyKind},
		},
		Doc:      "a if the condition is true, and b if it is false or unknown. The other is not computed.",
		Examples: []call.Example{{Source: "if(2 > 1, 'yes', 'no')", Result: "'yes'"}},
	},
	&call.Func{
		Name: "coalesce", Params: []call.Param{{Name: "value", Kinds: lang.AnyKind}}, Variadic: true,
		Result: lang.AnyKind, Form: call.Coalesce, Picks: true,
		Doc:      "The first value that is not null. The rest are not computed.",
		Examples: []call.Example{{Source: "coalesce(null, 0, 1)", Result: "0"}},
	},
	&call.Func{
		Name: "greatest", Params: rivals, Variadic: true, Picks: true, Result: lang.Scalar &^ lang.Boolean,
		Doc:      "The greatest of the values that are not null, read as for min.",
		Examples: []call.Example{{Source: "greatest(3, 12, null)", Result: "12"}},
		Call:     extremeArgument(lang.OpGreater),
	},
	&call.Func{
		Name: "least", Params: rivals, Variadic: true, Picks: true, Result: lang.Scalar &^ lang.Boolean,
		Doc:      "The least of the values that are not null, read as for min.",
		Examples: []call.Example{{Source: "least(3, 12, null)", Result: "3"}},
		Call:     extremeArgument(lang.OpLess),
	},
	&call.Func{
		Name: "exists", Params: []call.Param{{Name: "path", Kinds: lang.AnyKind}},
		Result: lang.Boolean, Form: call.Exists,
		Doc:      "Whether the path leads to anything, even to null.",
		Examples: []call.Example{{Source: `exists(json('{"a": null}').a)`, Result: "true"}},
	},
	&call.Func{
		Name: "in_cidr", Params: []call.Param{
			text("address"), {Name: "networks", Kinds: lang.Text | lang.List, Check: checkNetworks},
		},
		Result: lang.Boolean,
		Doc: "Whether an IPv4 or IPv6 address lies in a network, or in one of a list of them. " +
			"A bare address is a network of one.",
		Examples: []call.Example{
			{Source: "in_cidr('10.1.2.3', '10.0.0.0/8')", Result: "true"},
			{Source: "in_cidr('10.1.2.3', ['192.168.0.0/16', '10.1.2.3'])", Result: "true"},
		},
		Call: inCIDR, Prepare: prepareInCIDR, Networks: readNetworks,
	},
	&call.Func{
		Name: "given", Result: lang.AnyKind, Form: call.Given,
		Params: []call.Param{{Name: "value", Kinds: lang.AnyKind}, {Name: "name", Kinds: lang.Text, Optional: true}},
		Doc: "The value, compared as if a field held it. Go's Filter.Given prints a known value so " +
			"where a literal would mean more. With a name, the number is a value of an enum.",
		Examples: []call.Example{{Source: "given('20240131') = given('2024-01-31')", Result: "false"}},
	})

func hexadecimal(c *call.Context, args []value.Value) value.Value {
	v := args[0]
	built, ok := c.Buffer(2*int64(v.ScanSize()) + 17)
	if !ok {
		return c.OutOfText()
	}
	if v.Kind() == lang.Text {
		return value.Text(c.Keep(hex.AppendEncode(built, mem.Bytes(v.Text()))))
	}
	n, whole := v.Whole()
	if !whole {
		return value.NotWhole(v)
	}
	return value.Text(c.Keep(strconv.AppendInt(built, n, 16)))
}
