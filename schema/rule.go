package schema

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A rule is the keywords of one schema, or several rules of which all or some hold.
//
// A schema may contain itself, so types cannot be merged bottom up. Instead each
// step into a rule gives another rule, and equal rules share one type.
type rule struct {
	id    int
	node  *node
	parts []*rule
	some  bool // one part holds, not all

	doc         string
	deprecated  bool
	kinds       lang.Kind
	enum        []value.Value
	limits      limits
	format      format // of the value, if it is text
	fractions   bool   // the value, if it is a number, need not be whole
	listsFields bool   // the value, if it is an object, has its fields described
	sealed      bool   // and has no others, whatever another part allows
	never       bool   // the schema false
}

// limits narrow the numbers or the texts that a rule allows. They may allow more than the schema does, never less.
type limits struct {
	minimum, maximum *float64
	pattern          string
}

// A format is what a text spells.
type format uint8

const (
	plain format = iota
	date
	dateTime
	duration
)

// durationFormat is 1h30m. The standard's own "duration" is PT1H30M, which is only text here.
const durationFormat = "go-duration"

var formatsByName = map[string]format{"date": date, "date-time": dateTime, durationFormat: duration}

// maxWork is a hundred times what a schema of 10,000 fields takes, and runs out in about a second.
const maxWork = 5_000_000

func (r *reader) spend(work int) bool {
	r.work += work
	if r.work > maxWork {
		r.fail(r.root, "the schema has too many combinations of anyOf, oneOf and allOf to work out")
	}
	return r.err == nil
}

func (r *reader) newRule(x rule) *rule {
	r.made++
	x.id = r.made
	return &x
}

// both returns the rule that all the parts hold. Like either, it passes over nil parts.
func (r *reader) both(parts ...*rule) *rule { return r.join(false, parts) }

// either returns the rule that one of the parts holds.
func (r *reader) either(parts ...*rule) *rule { return r.join(true, parts) }

func (r *reader) join(some bool, parts []*rule) *rule {
	var flat []*rule
	seen := map[*rule]bool{nil: true}
	for _, part := range parts {
		inner := []*rule{part}
		if part != nil && part.parts != nil && part.some == some {
			inner = part.parts
		}
		for _, x := range inner {
			if !seen[x] {
				seen[x], flat = true, append(flat, x)
			}
		}
	}
	switch {
	case len(flat) == 0:
		return nil
	case len(flat) == 1 || !r.spend(len(flat)):
		return flat[0]
	}
	key := keyOf(some, flat)
	if r.joined[key] == nil && some {
		r.joined[key] = r.newRule(union(flat))
	} else if r.joined[key] == nil {
		r.joined[key] = r.newRule(intersection(flat))
	}
	return r.joined[key]
}

func keyOf(some bool, parts []*rule) string {
	key := strconv.AppendBool(nil, some)
	for _, part := range slices.SortedFunc(slices.Values(parts), func(a, b *rule) int { return a.id - b.id }) {
		key = strconv.AppendInt(append(key, ' '), int64(part.id), 10)
	}
	return string(key)
}

func intersection(parts []*rule) rule {
	all := rule{parts: parts, kinds: jsonKinds, fractions: true}
	for _, part := range parts {
		all.doc = cmp.Or(all.doc, part.doc)
		all.deprecated = all.deprecated || part.deprecated
		all.kinds &= part.kinds
		all.fractions = all.fractions && part.fractions
		all.limits = limits{
			cmp.Or(all.limits.minimum, part.limits.minimum), cmp.Or(all.limits.maximum, part.limits.maximum),
			cmp.Or(all.limits.pattern, part.limits.pattern),
		}
		all.format = max(all.format, part.format)
		all.listsFields = all.listsFields || part.listsFields
		all.sealed = all.sealed || part.sealed
		all.never = all.never || part.never
		if part.enum != nil && (all.enum == nil || len(part.enum) < len(all.enum)) {
			all.enum = part.enum
		}
	}
	return all
}

func union(parts []*rule) rule {
	some := rule{parts: parts, some: true, listsFields: true, sealed: true, never: true, deprecated: true}
	unlimited, seen := false, map[string]bool{}
	for _, part := range parts {
		if part.kinds.Has(lang.Text) && !some.kinds.Has(lang.Text) {
			some.format, some.limits.pattern = part.format, part.limits.pattern
		} else if part.kinds.Has(lang.Text) {
			some.format, some.limits.pattern = some.format.or(part.format), ""
		}
		// Limits are kept only where a single alternative has values of their kind, as when the other is null.
		if part.kinds.Has(lang.Number) && !some.kinds.Has(lang.Number) {
			some.limits.minimum, some.limits.maximum = part.limits.minimum, part.limits.maximum
		} else if part.kinds.Has(lang.Number) {
			some.limits.minimum, some.limits.maximum = nil, nil
		}
		some.kinds |= part.kinds
		some.fractions = some.fractions || part.fractions && part.kinds.Has(lang.Number)
		some.listsFields = some.listsFields && (part.listsFields || !part.kinds.Has(lang.Object))
		some.sealed = some.sealed && (part.sealed || !part.kinds.Has(lang.Object))
		some.deprecated = some.deprecated && (part.deprecated || part.kinds == lang.Null)
		some.never = some.never && part.never
		unlimited = unlimited || part.enum == nil && part.kinds != lang.Null
		for _, v := range part.enum {
			if spelling := v.String(); !seen[spelling] {
				seen[spelling], some.enum = true, append(some.enum, v)
			}
		}
	}
	if unlimited {
		some.enum = nil
	}
	return some
}

// or returns the format of a text that has one of two formats.
func (f format) or(other format) format {
	switch {
	case f == other:
		return f
	case min(f, other) == date && max(f, other) == dateTime:
		return dateTime
	}
	return plain
}

// step returns the rule for something inside a value of the given kind, or nil if
// nothing is said of it. inside gives that rule for one schema's own keywords.
// always is false if some alternative says nothing.
func (r *reader) step(x *rule, kind lang.Kind, inside func(*node) *rule) (_ *rule, always bool) {
	if !r.spend(1) {
		return nil, false
	}
	if x.parts == nil {
		found := inside(x.node)
		return found, found != nil
	}
	var certain, possible []*rule
	for _, part := range x.parts {
		if !part.kinds.Has(kind) {
			continue
		}
		if found, always := r.step(part, kind, inside); always {
			certain = append(certain, found)
		} else {
			possible = append(possible, found)
		}
	}
	if x.some || certain == nil {
		return r.either(append(certain, possible...)...), possible == nil
	}
	if extra := r.either(possible...); extra != nil {
		certain = append(certain, r.either(extra, r.anything))
	}
	return r.both(certain...), true
}
