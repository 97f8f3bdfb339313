package govalue

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Snapshot returns the value of a parameter, which later changes to x do not touch.
// A nil slice or map is empty and not null, so that "$ids is null or id in $ids"
// lets nothing through for a list that nothing was added to.
func (ts *Types) Snapshot(x any) value.Value {
	v := ts.Of(x)
	if v.IsNull() {
		return value.Value{}
	}
	return (&cloner{room: maxCloned, widens: true}).clone(NotNil(v), 0)
}

// Clone returns a deep copy of v. It is invalid if any part of v is.
func Clone(v value.Value) value.Value {
	return (&cloner{room: maxCloned}).clone(v, 0)
}

// maxCloned is more values than fit a condition's budget. A cycle ends at the limit on depth.
const maxCloned = 50_000_000

type cloner struct {
	room int
	// widens turns a float32 into the number that it prints as, which is what a literal would be.
	widens bool
}

func (c *cloner) clone(v value.Value, depth int) value.Value {
	c.room--
	if c.room < 0 || depth > rawjson.DefaultDepth {
		return tooLarge()
	}
	v = v.Listed()
	switch v.Kind() {
	case lang.List:
		elements := make([]value.Value, 0, v.Len())
		for element := range v.Elements() {
			element = c.clone(element, depth+1)
			if element.Kind() == lang.InvalidKind {
				return element
			}
			elements = append(elements, element)
		}
		return nilIf(v.CountsAsNull(), value.List(elements))
	case lang.Object:
		members := map[string]value.Value{}
		for key, member := range v.Members() {
			member = c.clone(member, depth+1)
			if member.Kind() == lang.InvalidKind {
				return member
			}
			members[strings.Clone(key)] = member
		}
		return nilIf(v.CountsAsNull(), ObjectLike(v, members))
	case lang.Number:
		if !v.IsInt() && !v.IsFloat() && (c.widens || !v.IsFloat32()) &&
			!v.IsEnum() { // its digits may lie in the caller's buffer
			return numberOf(v.String())
		}
	}
	return v.Clone()
}

func tooLarge() value.Value {
	return (&value.Invalid{
		Code: lang.CodeWorkLimit,
		Why:  "has a value that is too large to copy, or contains itself", Fatal: true,
	}).AsValue()
}
