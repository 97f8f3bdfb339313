package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Many patterns for one text, as in "body contains 'a' or body ilike '%b%' or …", take one pass over it
// and not one each. So do those in "body not like '%a%' and body not like '%b%' and …".

// minJoinedPatterns is where the one pass begins to save more than it costs.
const minJoinedPatterns = 3

// joinedPattern returns the match in a part of n, if it can share a pass with others.
func joinedPattern(n *plan.Logic, part plan.Node) *plan.Match {
	if n.Op == lang.OpAnd {
		negation, ok := part.(*plan.Not)
		if !ok {
			return nil
		}
		part = negation.X
	}
	match, ok := part.(*plan.Match)
	if !ok || match.Matcher == nil || plan.Contains(match.Subject, mayVary) {
		return nil
	}
	if literals, _ := match.Matcher.Literals(); literals == nil {
		return nil
	}
	return match
}

// groupPatterns returns the parts of n, with the patterns for each text gathered in a part of their own.
// If that would be all of n, it returns their matches instead.
func groupPatterns(n *plan.Logic) (parts []plan.Node, matches []*plan.Match) {
	if len(n.Parts) < minJoinedPatterns || n.Source == nil {
		return n.Parts, nil
	}
	groups := map[string]*plan.Logic{}
	var order []*plan.Logic
	for _, part := range n.Parts {
		match := joinedPattern(n, part)
		if match == nil {
			parts = append(parts, part)
			continue
		}
		subject := lang.Print(match.Subject.Info().Expr)
		if groups[subject] == nil {
			groups[subject] = &plan.Logic{Meta: n.Meta, Op: n.Op}
			order = append(order, groups[subject])
		}
		groups[subject].Parts, matches = append(groups[subject].Parts, part), append(matches, match)
	}
	if len(order) == 1 && parts == nil {
		return n.Parts, matches
	}
	for _, group := range order {
		if len(group.Parts) < minJoinedPatterns {
			parts = append(parts, group.Parts...)
		} else {
			parts = append(parts, group)
		}
	}
	if !slices.ContainsFunc(order, func(group *plan.Logic) bool { return len(group.Parts) >= minJoinedPatterns }) {
		return n.Parts, nil
	}
	return parts, nil
}

// anyPattern compiles a node whose parts are all these matches. It leaves a subject that
// is not text, such as a list for contains, to the tests of the parts.
func (c *compiler) anyPattern(n *plan.Logic, matches []*plan.Match, tests []test) test {
	var matchers []*pattern.Matcher
	var free pattern.Matcher
	for _, match := range matches {
		matchers, free.Weight = append(matchers, match.Matcher), free.Weight+c.freeWeight(match)
	}
	joined, oneByOne, negated := pattern.Any(matchers), junction(n.Op, tests), n.Op == lang.OpAnd
	subject, at, isFree := c.operand(matches[0].Subject), c.site(n), joined.Weight <= free.Weight
	c.needsScratch = c.needsScratch || !isFree
	return func(row rowRef, s *scratch) value.Answer {
		v := subject(row, s)
		switch {
		case v.IsNull():
			return value.Answer{Truth: lang.Unknown}
		case v.Kind() != lang.Text:
			return oneByOne(row, s)
		case !isFree && !s.Spend(joined.Steps(len(v.Text()))-free.Steps(len(v.Text()))):
			return at.answer(s, s.OutOfWork().Truth())
		}
		return value.AnswerOf(joined.Match(v.Text()) != negated)
	}
}
