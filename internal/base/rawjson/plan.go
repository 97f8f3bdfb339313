// Package rawjson validates JSON and finds values in it without decoding it.
//
// A value is handed around as a span: a string that holds the value's raw text
// and shares its bytes with the row it came from. The empty span means absent.
//
// Answers equal those of encoding/json: of duplicate keys the last wins, keys
// match whatever their escapes, and a lone surrogate reads as U+FFFD. The one
// difference is that bytes that are not UTF-8 are an error.
package rawjson

// DefaultDepth is how deep lists and objects may nest. Real data stays far
// below it, and code that recurses this deep needs only a small stack.
const DefaultDepth = 1000

// A Slot is the place of one key path's value in [Scanner.Spans].
type Slot int

// Root is the slot of the whole row, without surrounding space.
const Root Slot = 0

// A Plan is the tree of key paths that scanners look for.
type Plan struct {
	maxDepth int
	members  []map[string]Slot // by slot: the wanted keys of the object there
	parents  []Slot            // by slot; a parent is always lower than its children
	// These are by the slot of an array, from Each and from Element.
	elements map[Slot]*Plan
	entered  map[Slot]Slot
}

// NewPlan returns a plan that wants no key yet, and refuses rows nested more
// than maxDepth deep. The row itself is the first level.
func NewPlan(maxDepth int) *Plan {
	return &Plan{maxDepth: maxDepth, members: make([]map[string]Slot, 1), parents: []Slot{Root}}
}

// Key returns the slot of key in the object at parent; the same arguments give
// the same slot. It must not be called once the plan has scanners.
func (p *Plan) Key(parent Slot, key string) Slot {
	if slot, ok := p.members[parent][key]; ok {
		return slot
	}
	if p.members[parent] == nil {
		p.members[parent] = map[string]Slot{}
	}
	slot := p.add(parent)
	p.members[parent][key] = slot
	return slot
}

func (p *Plan) add(parent Slot) Slot {
	p.members, p.parents = append(p.members, nil), append(p.parents, parent)
	return Slot(len(p.parents) - 1)
}

// slot is like Key, but answers unwanted for a key that nobody asked for.
func (p *Plan) slot(parent Slot, key []byte) Slot {
	if slot, ok := p.members[parent][string(key)]; ok {
		return slot
	}
	return unwanted
}
