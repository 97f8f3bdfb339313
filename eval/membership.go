package eval

import (
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *compiler) in(n *plan.In) test {
	subject, constants, at := c.operand(n.Subject), n.Rules.Among(n.Constants), c.site(n, n.Subject, n.List)
	_, test := plan.TestOf(n)
	candidates := make([]bound, len(n.Rest))
	for i, item := range n.Rest {
		candidates[i] = c.bound(n, n.Subject, lang.OpEqual, item)
	}
	metered, skipsNulls := c.metered, n.SkipsNulls
	return func(row rowRef, s *scratch) value.Answer {
		v := subject(row, s)
		if v.Kind() == lang.InvalidKind {
			return at.answer(s, v.Invalid().AsAnswer())
		}
		if metered && !s.Spend(call.ScanCost(v)*int64(len(candidates))) {
			return at.answer(s, s.OutOfWork().Truth())
		}
		if test != nil {
			if t := test.Of(v); t != undecided {
				return value.Answer{Truth: t}
			}
		}
		answer := at.answer(s, constants.Has(v))
		for i := 0; i < len(candidates) && answer.Truth != lang.True; i++ {
			if item := candidates[i].operand(row, s); !skipsNulls || !item.IsNull() {
				answer = answer.Or(candidates[i].answer(s, v, item))
			}
		}
		return answer
	}
}

func (c *compiler) search(n *plan.Search) test {
	subject, list, at := c.operand(n.Subject), c.operand(n.List), c.site(n, n.Subject, n.List)
	search, zone := c.elementSearch(n, n.List, n.Subject), c.Zone
	return func(row rowRef, s *scratch) value.Answer {
		v, elements := subject(row, s), list(row, s)
		switch {
		case elements.Kind() == lang.List && v.Kind() != lang.InvalidKind:
			return search(elements, v, s)
		case elements.Kind() == lang.Object && v.Kind().Has(lang.TextLike):
			return at.hasKey(s, zone, elements, v)
		case elements.Kind() == lang.Object && v.IsNull():
			return value.Answer{Truth: lang.Unknown}
		case elements.Kind() == lang.Object && v.Kind() != lang.InvalidKind:
			return at.answer(s, value.WrongKind(v, lang.Text).Truth())
		case elements.IsNull() || (v.Kind() | elements.Kind()).Has(lang.InvalidKind):
			return at.answer(s, value.FirstInvalid(v, elements).Truth())
		}
		return at.answer(s, notList(elements).From(1).Truth())
	}
}

// elementSearch compiles the test of whether some element of a list equals a value.
func (c *compiler) elementSearch(n, list, sought plan.Node) func(list, sought value.Value, s *scratch) value.Answer {
	rules, at := plan.Comparison(list, sought), c.site(n, list, sought)
	// One short constant against each element is work in step with the row.
	constant, isConstant := sought.(*plan.Const)
	metered := c.metered || !isConstant || constant.Value.ScanSize() > words.ShortText
	c.needsScratch = c.needsScratch || metered
	accents := metered && c.hasAccents()
	test := new(value.Test) // which decides nothing
	if isConstant && !metered {
		test = rules.EqualTo(constant.Value)
	}
	return func(list, sought value.Value, s *scratch) value.Answer {
		answer := value.AnswerOf(false)
		for element, cursor := list.Next(0); cursor >= 0; element, cursor = list.Next(cursor) {
			isPaid := !metered || s.Visit(element) && s.Spend(call.ScanCost(sought))
			if !isPaid || accents && (!s.SpendOnNFC(element) || !s.SpendOnNFC(sought)) {
				return at.answer(s, s.OutOfWork().Truth())
			}
			switch t := test.Of(element); {
			case element.IsNull() || t == lang.False:
				continue
			case t == lang.True:
				return value.AnswerOf(true)
			}
			if a := rules.Equal(element, sought); a.Truth == lang.True {
				return a
			} else if a.Truth != lang.False {
				if a.Invalid != nil && a.Invalid.Expr == nil {
					a.Invalid.Element = a.Invalid.Operand == 0
				}
				answer = answer.Or(at.answer(s, a))
			}
		}
		return answer
	}
}

func (c *compiler) contains(n *plan.Match) test {
	whole, part, at := c.operand(n.Subject), c.operand(n.Pattern), c.site(n, n.Subject, n.Pattern)
	search, substring, zone := c.elementSearch(n, n.Subject, n.Pattern), c.textTest(n), c.Zone
	return func(row rowRef, s *scratch) value.Answer {
		a, b := whole(row, s).Spelled(), part(row, s)
		switch {
		case a.Kind() == lang.List && b.Kind() != lang.InvalidKind:
			return search(a, b, s)
		case a.Kind() == lang.Object && b.Kind().Has(lang.TextLike):
			return at.hasKey(s, zone, a, b)
		case a.Kind() == lang.Object:
			a = value.Text("") // so that b alone is to blame
		}
		return at.answer(s, substring(a, b, defaultEscape, s))
	}
}

// hasKey answers whether an object has a field with the text of a scalar for its name.
func (at *site) hasKey(s *scratch, zone *time.Location, object, key value.Value) value.Answer {
	if key.Kind() != lang.Text {
		key = value.Text(string(key.AppendText(nil, zone)))
	}
	v, found := object.At(key)
	return at.existence(s, v, found).Truth()
}

// notList is what a value after in comes to if it is no list. Python's 'a' in name has a way out of its own.
func notList(v value.Value) value.Value {
	invalid := value.WrongKind(v, lang.List)
	if v.Kind() == lang.Text {
		invalid.Invalid().Hint = "look for part of a text with contains, or cut it up with split()"
	}
	return invalid
}
