package prove

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// subject is a value that tests compare with constants on one scale: a field, or something computed.
type subject struct {
	cases
	scale scale
	// presence has the cases isNull and isPresent. The same value's subjects on other scales share it.
	presence *cases
	rules    value.Comparison
	tests    []*test
	kinds    lang.Kind
	// only, if set, lists the values besides null that it can have.
	only        []value.Value
	isConstant  bool
	nonNegative bool
	recase      func(rune) rune

	sampled bool
	samples []sample
}

// The cases of a subject's presence.
const (
	isNull = iota
	isPresent
)

// CaseFunc returns the function that leaves n in one letter case, as lower does in trim(lower(s)), or nil.
func CaseFunc(n plan.Node) *call.Func {
	c, ok := n.(*plan.Call)
	switch {
	case !ok || c.Func.Case == call.AnyCase:
		return nil
	case c.Func.Case == call.SameCase:
		return CaseFunc(c.Args[0])
	}
	return c.Func
}

// register makes t one of the tests of the subject n.
func (p *Prover) register(t *test, n plan.Node, scope *plan.Variable) {
	c, isConstant := n.(*plan.Const)
	switch info := n.Info(); {
	case isConstant && !c.Value.Kind().Has(lang.Scalar), info.Origin == value.ForcedVersion:
		return
	case !isConstant && info.Origin == value.Constant && info.Type.Possible().Has(lang.Text|lang.Time):
		return // a parameter or the clock, whose own value decides how it compares
	}
	k, ok := p.keyOf("", []plan.Node{n}, scope)
	if !ok {
		return
	}
	if p.subjects[k] == nil {
		p.subjects[k] = map[scale]*subject{nullScale: newSubject(n, nullScale, &cases{2})}
	}
	byScale := p.subjects[k]
	s, ok := t.scaleOf(n)
	if byScale[nullScale].only != nil {
		s, ok = nullScale, true // each of its values is a sample, and is put to every test
	}
	if !ok {
		return
	}
	if byScale[s] == nil {
		byScale[s] = newSubject(n, s, byScale[nullScale].presence)
	}
	t.subject = byScale[s]
	t.subject.tests = append(t.subject.tests, t)
}

func newSubject(n plan.Node, scale scale, presence *cases) *subject {
	info := n.Info()
	s := &subject{scale: scale, presence: presence, kinds: info.Type.Possible(), rules: rulesFor(n)}
	if f := CaseFunc(n); f != nil {
		s.recase = map[call.Case]func(rune) rune{
			call.LowerCase: unicode.ToLower, call.UpperCase: unicode.ToUpper,
		}[f.Case]
	}
	switch n := n.(type) {
	case *plan.Const:
		s.only, s.isConstant = []value.Value{n.Value}, true
	case *plan.Loop:
		s.nonNegative = n.Kind == plan.Count
	case *plan.Call:
		s.nonNegative = n.Func.NonNegative
		for i := n.Func.Range[0]; i <= n.Func.Range[1] && n.Func.Range != [2]int64{}; i++ {
			s.only = append(s.only, value.Int(i))
		}
	}
	if s.only == nil && info.Type != nil && len(info.Type.Enum) > 0 && s.kinds.Only(lang.Scalar) {
		s.only = value.OfLiterals(info.Type.Enum)
	}
	return s
}

// rulesFor returns the rules for comparing n with a literal.
func rulesFor(n plan.Node) value.Comparison {
	return plan.Comparison(n, &plan.Const{Meta: plan.Meta{Origin: value.Constant}})
}

// cannotHold reports whether the subject's letter case keeps text out of it.
func (s *subject) cannotHold(text string) bool {
	text = words.NFC(text)
	// A loose accent may have been taken off a letter that has no other case.
	return s.recase != nil && strings.Map(s.recase, text) != text && !strings.ContainsFunc(text, unicode.IsMark)
}

// admits reports whether the subject can be v. A number or a time may come as text, as it does in CSV.
func (s *subject) admits(v value.Value) bool {
	q := v.AsQuantity(s.rules.Zone)
	isNegative := q.Kind() == lang.Number && q.Float() < 0 || q.Kind() == lang.Duration && q.Duration() < 0
	switch {
	case s.nonNegative && isNegative:
		return false
	case v.Kind() == lang.List:
		return s.kinds.Has(lang.List | lang.Object)
	case s.kinds.Has(v.Kind()):
		return true
	case v.Kind() != lang.Text:
		return v.Kind() == lang.Number && s.kinds.Has(lang.Boolean) && v.Truth().Truth != lang.Invalid
	}
	return slices.ContainsFunc((s.kinds & lang.Scalar).Each(), func(kind lang.Kind) bool {
		_, reading := v.Read(kind, s.rules.Zone)
		return reading != value.Unreadable
	})
}

// NeverEquals reports whether the built-in function that gives n cannot give the constant c.
func (p *Prover) NeverEquals(n plan.Node, c value.Value) bool {
	if _, isCall := n.(*plan.Call); !isCall || isExternal(n) || !canSample(c) {
		return false
	}
	t := &test{node: new(plan.In), constants: []value.Value{c}, data: rulesFor(n).EqualTo(c)}
	s, ok := t.scaleOf(n)
	if !ok || n.Info().Origin == value.ForcedVersion {
		return false
	}
	t.subject = newSubject(n, s, &cases{2})
	t.subject.tests = []*test{t}
	return p.whereTest(t, True).None()
}
