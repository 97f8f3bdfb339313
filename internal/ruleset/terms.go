package ruleset

import (
	"math"
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// test returns the terms of a test with constants, of which one must hold. If
// there are none and ok is set, it demands nothing, but its column says when it is valid.
func (f *keyFinder) test(n plan.Node) (terms []term, ok bool) {
	switch n := n.(type) {
	case *plan.Truth:
		if fn, ok := n.X.(*plan.Call); ok && fn.Func.Networks != nil {
			return f.networks(fn)
		}
		return f.equal(n.X, false, value.Bool(true))
	case *plan.In:
		if n.Rest == nil && len(n.Constants) > 0 {
			return f.equal(n.Subject, false, n.Constants...)
		}
	case *plan.Search:
		v, ok := plan.ConstantOf(n.Subject)
		if _, collected := n.List.(*plan.Loop); ok && collected { // as in 'pen' in items[*].sku
			element := &plan.Var{Meta: n.Meta, Variable: new(plan.Variable)}
			f.paths.Enter(&plan.Loop{List: n.List, Variable: element.Variable})
			return f.equal(element, false, v)
		} else if ok {
			return f.equal(n.List, true, v)
		}
	case *plan.Compare:
		if v, ok := plan.ConstantOf(n.Bounds[0].Operand); ok && n.Bounds[0].Op == lang.OpEqual {
			return f.equal(n.Subject, false, v)
		}
		return f.within(n)
	case *plan.Match:
		return f.match(n)
	}
	return nil, false
}

// column notes that the rule tests a value, or each element of a list. It returns nil if the index cannot read that.
func (f *keyFinder) column(n plan.Node, by keying, elements bool) *column {
	c := column{by: by}
	if fn, ok := n.(*plan.Call); ok && !elements && (fn.Func.Case == call.LowerCase || fn.Func.Case == call.UpperCase) {
		n, c.recase = fn.Args[0], fn.Func.Name
	}
	path := f.paths.Of(n)
	expands := slices.ContainsFunc(path, lang.Step.Expands)
	if path == nil || elements && expands {
		return nil
	}
	c.path, c.many = path.String(), expands || elements
	e := syntaxOf(path)
	if c.recase != "" {
		e = &lang.Call{Name: c.recase, Args: []lang.Expr{e}}
	}
	if by == byDay || by == byInstant {
		c.zone = n.Info().Source.Zone
	}
	f.subjects[c.subject] = e
	if !slices.Contains(f.tested, c) {
		f.tested = append(f.tested, c)
	}
	return &c
}

func syntaxOf(path lang.Path) lang.Expr {
	if len(path) == 0 {
		return &lang.Row{}
	}
	var e lang.Expr = &lang.Name{Name: path[0].Name}
	for _, step := range path[1:] {
		switch step.Kind {
		case lang.NameStep:
			e = &lang.Member{X: e, Name: step.Name}
		case lang.IndexStep:
			e = &lang.Index{X: e, Key: &lang.Literal{Value: lang.ValueOf(step.Index)}}
		default:
			e = &lang.Each{X: e}
		}
	}
	return e
}

func (f *keyFinder) equal(n plan.Node, elements bool, constants ...value.Value) (terms []term, ok bool) {
	var c *column
	for _, v := range constants {
		by, ok := keyingOf(v, n.Info().Source.Env)
		if ok && (c == nil || c.by != by) {
			c = f.column(n, by, elements)
		}
		if !ok || c == nil {
			return nil, false
		}
		key, plain := c.key(v)
		if !plain {
			return nil, false
		}
		terms = append(terms, term{column: *c, key: key})
		f.opaque = f.opaque || by == byDay // A plain time later on that day is invalid.
	}
	return terms, true
}

// keyingOf returns the keying for equality with a constant.
func keyingOf(v value.Value, env plan.Env) (keying, bool) {
	constant := value.Side{Kinds: v.Kind(), Origin: value.Constant, Value: v}
	switch value.RuleOf(value.Side{Kinds: lang.AnyKind}, constant, false, env.Zone) {
	case value.AsText:
		if _, isNumber := plainNumber(v); isNumber {
			return byDigits, true
		}
		if _, reading := v.Read(lang.Number, nil); reading != value.Readable && !value.HasDigit(v.Text()) {
			return byWord, true
		}
		return byCode, true
	case value.AsTime, value.AsTextOrTime:
		if v.As(lang.Time, env.Zone).IsDay() {
			return byDay, true
		}
		return byInstant, true
	case value.AsNumber:
		return byNumber, true
	case value.AsDuration:
		return byDuration, true
	case value.AsBoolean:
		return byBoolean, true
	}
	return 0, false
}

var rangeKeyings = map[value.Rule]keying{value.AsNumber: byNumber, value.AsTime: byInstant, value.AsDuration: byDuration}

func (f *keyFinder) within(n *plan.Compare) ([]term, bool) {
	by, ok := rangeKeyings[n.Bounds[0].Rule]
	if !ok {
		return nil, false
	}
	c := f.column(n.Subject, by, false)
	if c == nil {
		return nil, false
	}
	t := term{column: *c, isRange: true, span: everything}
	for _, bound := range n.Bounds {
		v, constant := plan.ConstantOf(bound.Operand)
		if !constant || !bound.Op.IsOrdering() || bound.Rule != n.Bounds[0].Rule {
			return nil, false
		}
		key, plain := c.key(v)
		switch end := math.Float64frombits(key); {
		case !plain:
			return nil, false
		case bound.Op.Holds(1):
			t.span.low = end
		case v.IsDay() && bound.Op.Holds(0):
			const longestDay = 48 * 60 * 60
			t.span.high, f.opaque = end+longestDay, true
		default:
			t.span.high = end
		}
	}
	return []term{t}, true
}

// maxAffix bounds the lengths of prefixes and suffixes, each of which costs a row one lookup.
const maxAffix = 64

// match keys a pattern by the longer of the fixed texts at its two ends.
func (f *keyFinder) match(n *plan.Match) ([]term, bool) {
	if n.Matcher == nil {
		return nil, false
	}
	var prefix, suffix string
	text := string(n.Pattern.(*plan.Const).Value.AppendText(nil, nil))
	if n.Escape == nil && slices.Contains([]lang.Op{lang.OpStartsWith, lang.OpEndsWith, lang.OpLike, lang.OpGlob}, n.Op) {
		pieces, _ := pattern.Pattern{Op: n.Op, Text: words.NFC(text), Escape: pattern.DefaultEscape}.Pieces() // It has compiled.
		if len(pieces) > 0 {
			prefix, suffix = literalText(pieces[0]), literalText(pieces[len(pieces)-1])
		}
	}
	by := byPrefix
	if len(suffix) > len(prefix) {
		by = bySuffix
	}
	if !words.IsASCII(text) {
		by += byNFCPrefix - byPrefix
	}
	c := f.column(n.Subject, by, false)
	if c == nil || prefix+suffix == "" {
		return nil, c != nil
	}
	if len(suffix) > len(prefix) {
		prefix = suffix
	}
	c.length = min(len(prefix), maxAffix)
	key, _ := c.textKey(prefix)
	return []term{{column: *c, key: key}}, true
}

func literalText(piece pattern.Piece) string {
	if piece.Kind != pattern.Literal {
		return ""
	}
	return piece.Text
}

// networks returns the terms of a call that tests an address against constant networks.
func (f *keyFinder) networks(n *plan.Call) (terms []term, ok bool) {
	networks, constant := plan.ConstantOf(n.Args[1])
	c := f.column(n.Args[0], byNetwork, false)
	if !constant || networks.IsNull() || c == nil {
		return nil, false
	}
	for _, network := range n.Func.Networks(networks) {
		c.length = network.Bits()
		terms = append(terms, term{column: *c, key: networkKey(network)})
	}
	return terms, true
}
