package sqlgen

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// function is the SQL of one built-in function. It has one of the first two fields.
type function struct {
	// ofTerms gets arguments that are not all constants, and no null constant unless the function takes that.
	ofTerms func(w *writer, args []term) term
	// ofCall is for a function that loops over its argument, or decides whether to compute it.
	ofCall func(w *writer, n *plan.Call) term
	// stopsNulls says that a null among the arguments need not give null, or that an invalid one may fail the query.
	stopsNulls bool
}

// functions has the SQL of each built-in function that has any.
// The loops any, all, none and count are nodes of the plan.
var functions = map[*call.Func]function{}

func init() {
	reader := func(kind lang.Kind) function { return unary(func(w *writer, t term) term { return w.reader(t, kind) }) }
	part := func(name, strftime string) function {
		return unary(func(w *writer, t term) term { return w.timePart(t, name, strftime) })
	}
	clockPart := func(name, strftime string, unit time.Duration, perCycle int64) function {
		return unary(func(w *writer, t term) term {
			if t.kinds == lang.Duration {
				return w.partOfClock(t, unit, perCycle)
			}
			return w.timePart(t, name, strftime)
		})
	}
	byName := map[string]function{
		"abs":     unary((*writer).abs),
		"floor":   unary(func(w *writer, t term) term { return w.rounded("FLOOR({0})", t) }),
		"ceil":    unary(func(w *writer, t term) term { return w.rounded(cmp.Or(w.numbers.ceiling, "CEIL({0})"), t) }),
		"round":   of((*writer).round),
		"bit_and": of((*writer).bitAnd),
		"bucket":  of((*writer).bucket),

		"now":          of((*writer).now),
		"current_date": of((*writer).currentDate),
		"date":         unary((*writer).startOfDay),
		"year":         unary((*writer).year),
		"month":        part("MONTH", "%m"),
		"day":          part("DAY", "%d"),
		"hour":         clockPart("HOUR", "%H", time.Hour, 24),
		"minute":       clockPart("MINUTE", "%M", time.Minute, 60),
		"time":         unary((*writer).timeOfDay),
		"weekday":      unary((*writer).weekday),
		"from_unix":    unary(func(w *writer, t term) term { return w.fromUnix(t, time.Second) }),
		"from_unix_ms": unary(func(w *writer, t term) term { return w.fromUnix(t, time.Millisecond) }),
		"from_unix_us": unary(func(w *writer, t term) term { return w.fromUnix(t, time.Microsecond) }),
		"date_trunc":   of((*writer).dateTrunc),
		"add_months":   of((*writer).addMonths),

		"number":    reader(lang.Number),
		"timestamp": of((*writer).timestamp),
		"text":      reader(lang.Text),
		"hex":       unary((*writer).hex),
		"json":      {ofTerms: (*writer).parseJSON, stopsNulls: true},
		"in_cidr":   {ofTerms: (*writer).inCIDR, stopsNulls: true},
		"try":       {ofCall: (*writer).try},
		"coalesce":  {ofCall: (*writer).coalesce, stopsNulls: true},
		"version":   unary((*writer).version),
		"if":        {ofCall: (*writer).ifElse, stopsNulls: true},
		"exists":    {ofCall: (*writer).exists, stopsNulls: true},
		"least": {ofCall: func(w *writer, n *plan.Call) term {
			return w.extreme(ofList(n), false)
		}, stopsNulls: true},
		"greatest": {ofCall: func(w *writer, n *plan.Call) term {
			return w.extreme(ofList(n), true)
		}, stopsNulls: true},

		"keys": {ofTerms: (*writer).keys, stopsNulls: true},
		"sum":  {ofCall: (*writer).sum, stopsNulls: true},
		"min":  {ofCall: func(w *writer, n *plan.Call) term { return w.extreme(n, false) }, stopsNulls: true},
		"max":  {ofCall: func(w *writer, n *plan.Call) term { return w.extreme(n, true) }, stopsNulls: true},
	}
	maps.Copy(byName, textFunctions())
	for name, f := range byName {
		functions[funcs.Lookup(name)] = f
	}
}

func textFunctions() map[string]function {
	return map[string]function{
		"lower": textFunction(func(w *writer, args []term, u use) fragment {
			return w.recase(w.as(args[0], lang.Text), false, u.letters)
		}),
		"upper": textFunction(func(w *writer, args []term, u use) fragment {
			return w.recase(w.as(args[0], lang.Text), true, u.letters)
		}),
		"capitalize": textFunction(func(w *writer, args []term, u use) fragment {
			return w.recaseInitials(args[0], true, u.letters)
		}),
		"uncapitalize": textFunction(func(w *writer, args []term, u use) fragment {
			return w.recaseInitials(args[0], false, u.letters)
		}),
		"trim":      textFunction((*writer).trim),
		"substring": textFunction((*writer).substring),
		"left":      textFunction((*writer).left),
		"right":     textFunction((*writer).right),
		"unaccent":  textFunction((*writer).unaccent),
		"replace":   textFunction((*writer).replace),
		"concat":    {ofTerms: textFunction((*writer).concatPresent).ofTerms, stopsNulls: true},
		"extract":   textFunction((*writer).extract),
		"split":     of((*writer).split),
		"length":    unary((*writer).lengthTerm),
	}
}

func of(write func(*writer, []term) term) function { return function{ofTerms: write} }

func unary(write func(*writer, term) term) function {
	return of(func(w *writer, args []term) term { return write(w, args[0]) })
}

// ofList returns greatest(a, b) as if it were greatest([a, b]).
func ofList(n *plan.Call) *plan.Call {
	list := &plan.List{Meta: n.Meta, Items: n.Args}
	element := lang.TypeOf(lang.Null)
	for _, arg := range n.Args {
		element = lang.Either(element, arg.Info().Type)
	}
	list.Type = &lang.Type{Kinds: lang.List, Element: element}
	return &plan.Call{Meta: n.Meta, Func: n.Func, Args: []plan.Node{list}}
}

// textFunction is for a function whose SQL depends on which characters of its result will be told apart.
func textFunction(write func(w *writer, args []term, u use) fragment) function {
	return function{ofTerms: func(w *writer, args []term) term {
		return term{kinds: lang.Text, write: func(u use) fragment {
			u.kind = lang.Text
			return write(w, args, u)
		}}
	}}
}

func (w *writer) function(n *plan.Call) term {
	f := functions[n.Func]
	switch {
	case n.Func.External:
		return standIn(w.unsupported("the function belongs to the program, not to the engine", ""))
	case n.Func.Readings != nil:
		return standIn(w.unsupported("its tests may mean the same element of the list, or any two",
			"say which with any(list, x -> condition)"))
	case n.Func == call.AsList:
		return standIn(w.unsupported("it does not take an object for a list of one", "for a list, write [*]"))
	case n.Func == call.Scalars:
		return standIn(w.unsupported("it cannot search at every depth",
			"name the fields, and join their tests with or"))
	case f.ofCall != nil:
		return f.ofCall(w, n)
	case f.ofTerms == nil:
		return standIn(w.unsupported("", ""))
	}
	args := w.terms(n.Args)
	if !slices.ContainsFunc(args, func(t term) bool { return !t.constant }) && !n.Func.Varies {
		return w.applied(n.Func, args)
	}
	for i, arg := range args {
		if arg.isNull() && !n.Func.Param(i).TakesNull {
			return arg
		}
	}
	t := f.ofTerms(w, args)
	t.cell = n.Func.OfEmptyCell != nil && args[0].cell && t.kinds == lang.Text
	return t
}

// applied computes a call whose arguments are the constants of an unrolled loop.
func (w *writer) applied(f *call.Func, args []term) term {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		values[i] = arg.value
	}
	var context call.Context
	context.Reset(&w.env.Settings)
	v := f.Apply(&context, values)
	if v.Kind() == lang.InvalidKind {
		return standIn(w.unsupported("it is invalid in every row", ""))
	}
	return constantTerm(w.at, value.FromRow, v)
}

// reader writes number(), timestamp() and text(). Nobody reads a value as what
// it is already, so a column of an unknown kind is taken by way of its text.
func (w *writer) reader(t term, kind lang.Kind) term {
	if kind == lang.Time && t.column != nil && t.isUntyped() && w.times.textHidesZone {
		return termOf(kind, w.fill("CASE WHEN {0} THEN {1} ELSE {2} END",
			w.fill(w.times.isZoned, *t.column), w.fill(w.times.asInstant, *t.column), w.as(w.castToText(t), kind)))
	}
	if kind == lang.Time && t.column != nil && t.isUntyped() && w.times.asText != "" {
		t = termOf(lang.Text, w.fill(w.times.asText, *t.column))
	}
	t = w.castToText(t)
	return term{kinds: kind, write: func(u use) fragment {
		u.kind, u.withUnits = kind, true
		return w.write(t, u)
	}}
}

// castToText casts a column of an unknown kind to text, which suits texts and whole numbers.
func (w *writer) castToText(t term) term {
	if t.isUntyped() && t.document == nil {
		if t.column != nil && w.texts.column != "" {
			t.kinds = lang.Text
			return termOf(lang.Text, w.columnText(t))
		}
		return termOf(lang.Text, w.cast(w.write(t, asStored), w.types.text))
	}
	return t
}

func (w *writer) hex(t term) term {
	if !t.kinds.Has(lang.Text) || t.isEnum() {
		return standIn(w.unsupported("it is written only for texts", ""))
	}
	return termOf(lang.Text, w.hexOf(t))
}

func (w *writer) parseJSON(args []term) term {
	t := args[0]
	switch {
	case !t.kinds.Has(lang.Text):
		return t
	case w.json == nil:
		return standIn(w.unsupported("rowsift does not reach into its JSON", ""))
	case t.holdsBytes():
		return w.inside(w.fill(w.json.parse, w.fill(w.bytes.text, *t.column)), w.json, facts{})
	}
	return w.inside(w.fill(w.json.parse, w.as(w.castToText(t), lang.Text)), w.json, facts{})
}

func (w *writer) timestamp(args []term) term {
	if len(args) > 1 {
		return standIn(w.unsupported("engines read formats in their own ways", ""))
	}
	return w.reader(args[0], lang.Time)
}

func (w *writer) inCIDR(args []term) term {
	networks, isWritten := args[1:], true
	if args[1].kinds != lang.Text {
		networks, isWritten = w.itemsOf(args[1])
	}
	if !isWritten || slices.ContainsFunc(networks, func(t term) bool { return !t.constant }) {
		return standIn(w.unsupported("the networks must be constants", ""))
	}
	var prefixes []string
	for _, network := range slices.DeleteFunc(networks, term.isNull) {
		prefix, ok := parsePrefix(strings.TrimSpace(string(network.value.AppendText(nil, nil))))
		if !ok {
			return standIn(w.unsupported("a network must be a prefix such as 10.0.0.0/8, or an address", ""))
		}
		prefixes = append(prefixes, prefix.String())
		if prefix.Addr().Is4() { // An IPv4 address may also be spelled ::ffff:10.1.2.3.
			const mappedBits = 96
			prefixes = append(prefixes,
				netip.PrefixFrom(netip.AddrFrom16(prefix.Addr().As16()), prefix.Bits()+mappedBits).String())
		}
	}
	return termOf(lang.Boolean,
		w.fill(w.texts.inNetwork, w.as(w.castToText(args[0]), lang.Text), w.text("{"+strings.Join(prefixes, ",")+"}")))
}

func parsePrefix(s string) (netip.Prefix, bool) {
	prefix, err := netip.ParsePrefix(s)
	if address, addressErr := netip.ParseAddr(s); addressErr == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	return prefix, err == nil && !prefix.Addr().Is4In6()
}
