package ruleset

import (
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
		return f.onScale(n.X, false, value.Comparison{}.EqualTo(value.Bool(true)))
	case *plan.In, *plan.Compare:
		if subject, test := plan.TestOf(n); test != nil {
			return f.onScale(subject, false, test)
		}
	case *plan.Search:
		sought, ok := n.Subject.(*plan.Const)
		if !ok {
			break
		}
		test := plan.Comparison(n.List, sought).EqualTo(sought.Value)
		if _, collected := n.List.(*plan.Loop); !collected {
			return f.onScale(n.List, true, test)
		}
		// In 'pen' in items[*].sku, the column is that of the loop's elements.
		element := &plan.Var{Meta: n.Meta, Variable: new(plan.Variable)}
		f.paths.Enter(&plan.Loop{List: n.List, Variable: element.Variable})
		return f.onScale(element, false, test)
	case *plan.Match:
		return f.match(n)
	}
	return nil, false
}

// column completes c, and notes that the rule tests a value, or each element of a list.
// It returns nil if the index cannot read that.
func (f *keyFinder) column(n plan.Node, c column, elements bool) *column {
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

// onScale returns a term for each text and each stretch of its scale in which a test is not false.
func (f *keyFinder) onScale(subject plan.Node, elements bool, test *value.Test) (terms []term, ok bool) {
	ordersTexts := test.Kind() == lang.Text && len(test.Texts) == 0
	if test.Kind() == lang.Null || ordersTexts {
		return nil, false
	}
	c := f.column(subject, column{by: byScale, scale: test.Scale}, elements)
	if c == nil {
		return nil, false
	}
	f.texts[*c] = append(f.texts[*c], test.Texts...)
	for _, text := range test.Texts {
		if place, plain := test.Read(value.Text(text)); plain && place.Kind() == lang.Text {
			terms = append(terms, term{column: *c, key: keyOfPlace(place)})
		}
	}
	for _, interval := range test.Intervals(lang.True, lang.Invalid) {
		if interval.IsPoint() {
			terms = append(terms, term{column: *c, key: keyOfPlace(interval.Low)})
			continue
		}
		t := term{column: *c, isRange: true, span: everything}
		if !interval.Low.IsNull() {
			t.span.low = pointOf(interval.Low)
		}
		if high := interval.High; interval.HighOpen && high.Kind() == lang.Time { // This keeps one day off the next.
			t.span.high = pointOf(value.Time(high.Time().Add(-1)))
		} else if !high.IsNull() {
			t.span.high = pointOf(high)
		}
		terms = append(terms, t)
	}
	f.opaque = f.opaque || test.Intervals(lang.Invalid) != nil // Even a plain value may be invalid.
	return terms, true
}

// maxAffix bounds the lengths of prefixes and suffixes, each of which costs a row one lookup.
const maxAffix = 64

// match keys a pattern by the longer of the fixed texts at its two ends, or else by the words that it requires.
func (f *keyFinder) match(n *plan.Match) ([]term, bool) {
	if n.Matcher == nil {
		return nil, false
	}
	var prefix, suffix string
	text := string(n.Pattern.(*plan.Const).Value.AppendText(nil, nil))
	composes := !n.Exact && !words.IsASCII(text)
	if composes {
		text = words.NFC(text)
	}
	anchoredOps := []lang.Op{lang.OpStartsWith, lang.OpEndsWith, lang.OpLike, lang.OpGlob}
	if n.Escape == nil && slices.Contains(anchoredOps, n.Op) {
		pieces, _ := pattern.Pattern{Op: n.Op, Text: text, Escape: pattern.DefaultEscape}.Pieces() // It has compiled.
		if len(pieces) > 0 {
			prefix, suffix = literalText(pieces[0]), literalText(pieces[len(pieces)-1])
		}
	}
	isLonger := func(word string) bool { return len(word) > max(len(prefix), len(suffix)) }
	if literals, reading := n.Matcher.Literals(); slices.ContainsFunc(literals, isLonger) {
		return f.words(n.Subject, literals, reading)
	}
	by := byPrefix
	if len(suffix) > len(prefix) {
		by = bySuffix
	}
	if composes {
		by += byNFCPrefix - byPrefix
	}
	c := f.column(n.Subject, column{by: by}, false)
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

func (f *keyFinder) words(subject plan.Node, literals []string, reading pattern.Reading) (terms []term, ok bool) {
	c := f.column(subject, column{by: byWords, reading: reading}, false)
	if c == nil {
		return nil, false
	}
	for _, word := range literals {
		terms = append(terms, term{column: *c, key: keyOfWord(word), word: word})
	}
	return terms, true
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
	c := f.column(n.Args[0], column{by: byNetwork}, false)
	if !constant || networks.IsNull() || c == nil {
		return nil, false
	}
	for _, network := range n.Func.Networks(networks) {
		c.length = network.Bits()
		terms = append(terms, term{column: *c, key: networkKey(network)})
	}
	return terms, true
}
