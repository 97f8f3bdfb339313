package schema

import (
	"regexp"

	"github.com/rowsift/rowsift/lang"
)

// typeOf returns the type of the values that a rule allows.
func (r *reader) typeOf(x *rule) *lang.Type {
	if x == nil || r.err != nil {
		return nil
	}
	if saysNothing := x.kinds == jsonKinds && !x.listsFields && x.format == plain; saysNothing && x.deprecated {
		return &lang.Type{Kinds: lang.AnyKind, Doc: x.doc, Deprecated: true}
	} else if saysNothing {
		return nil
	}
	if t, ok := r.types[x]; ok {
		return t
	}
	t := &lang.Type{Doc: x.doc, Deprecated: x.deprecated, Kinds: x.kinds}
	t.Whole = x.kinds == lang.Number && !x.fractions || x.kinds == lang.Text && x.format == date
	t.Minimum, t.Maximum, t.Pattern = x.limits.minimum, x.limits.maximum, x.limits.pattern
	for _, v := range x.enum {
		t.Enum = append(t.Enum, v.Literal())
	}
	r.types[x] = t
	if x.kinds.Has(lang.Text) {
		t.Kinds |= [...]lang.Kind{date: lang.Time, dateTime: lang.Time, duration: lang.Duration}[x.format]
		t.AsText = x.kinds == lang.Text && x.format != plain
	}
	if x.kinds == lang.Number && x.format == date { // such as 20060426
		t.Kinds |= lang.Time
	}
	if x.kinds.Has(lang.List) {
		if element, always := r.step(x, lang.List, r.elementRule); always {
			t.Element = r.typeOf(element)
		}
	}
	if x.kinds.Has(lang.Object) {
		r.fillObject(t, x)
	}
	return t
}

func (r *reader) fillObject(t *lang.Type, x *rule) {
	other, _ := r.step(x, lang.Object, r.otherRule)
	t.Closed = x.sealed || x.listsFields && other == nil
	if x.listsFields && !t.Closed {
		t.Other = r.typeOf(other)
		r.fillPatterns(t, x)
	}
	for _, name := range r.namesUnder(x, "properties") {
		field, always := r.step(x, lang.Object, func(n *node) *rule {
			if property := n.get("properties").get(name); property != nil {
				return r.ruleOf(property)
			}
			return r.otherRule(n)
		})
		if !always && !x.listsFields {
			field = nil // some alternative is an object of any shape
		}
		if field == nil || !field.never || !t.Closed {
			t.Fields = append(t.Fields, lang.Field{Name: name, Type: r.typeOf(field)})
		}
	}
}

// fillPatterns adds what patternProperties says of the names that do fit a pattern.
func (r *reader) fillPatterns(t *lang.Type, x *rule) {
	for _, pattern := range r.namesUnder(x, "patternProperties") {
		names, err := regexp.Compile(pattern)
		if err != nil {
			continue // It uses a feature of JavaScript's that Go lacks, and Other still covers its fields.
		}
		field, _ := r.step(x, lang.Object, func(n *node) *rule {
			if property := n.get("patternProperties").get(pattern); property != nil {
				return r.ruleOf(property)
			}
			return r.otherRule(n)
		})
		t.Patterns = append(t.Patterns, lang.PatternField{Names: names, Type: r.typeOf(field)})
	}
}

// namesUnder returns the keys that any part of a rule has under a keyword.
func (r *reader) namesUnder(x *rule, keyword string) (names []string) {
	seen := map[string]bool{}
	r.step(x, lang.Object, func(n *node) *rule {
		for _, property := range n.get(keyword).all() {
			if !seen[property.key] {
				seen[property.key], names = true, append(names, property.key)
			}
		}
		return nil
	})
	return names
}

// otherRule returns the rule for the fields that a schema allows without naming them.
func (r *reader) otherRule(n *node) *rule {
	var rules []*rule
	if n.get("x-kubernetes-preserve-unknown-fields").isTrue() {
		rules = append(rules, r.anything)
	}
	additional, unevaluated := n.get("additionalProperties"), n.get("unevaluatedProperties")
	for _, other := range append([]*node{additional, unevaluated}, r.members(n, "patternProperties")...) {
		if other != nil && !other.isFalse() {
			rules = append(rules, r.ruleOf(other))
		}
	}
	// A name that fits no pattern may have any value. Allowing any object would reach what a pattern's schema hides.
	if rules != nil && additional == nil && unevaluated == nil {
		rules = append(rules, r.anyScalar)
	}
	return r.either(rules...)
}

// elementRule returns the rule that every element of a list keeps, wherever it stands.
func (r *reader) elementRule(n *node) *rule {
	leading, rest := r.list(n, "prefixItems"), n.get("items")
	if rest.isList() { // as it was written before 2020
		leading, rest = rest.all(), n.get("additionalItems")
	}
	switch {
	case leading != nil || rest != nil:
	case n.get("type") == nil && n.get("properties") != nil:
		// Without a type the value may be a list.
		// Holding its elements to the same fields keeps x[0].secret out of reach.
		return r.ruleOf(n)
	default:
		return nil
	}
	return r.either(append(r.rulesOf(leading), r.ruleOf(rest))...)
}
