package rawjson

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// maxListSpans bounds the spans kept for one array, at 256 KiB. Each element
// takes a span for every slot, which could add up to far more than the row.
const maxListSpans = 16 << 10

// initialListSpans is room for the usual array.
const initialListSpans = 64

// Each makes scanners look for another plan's keys in each element of the array
// at slot, in the same pass. It works one level deep: element's own Each is ignored.
func (p *Plan) Each(slot Slot, element *Plan) {
	if p.elements == nil {
		p.elements = map[Slot]*Plan{}
	}
	p.elements[slot] = element
}

// Element is the other way to look into an array. It returns the slot in which [Scanner.Enter] puts one element after
// another. The keys to look for in each are asked for with [Plan.Key] at that slot, as if they were the row's own.
func (p *Plan) Element(array Slot) Slot {
	if p.entered == nil {
		p.entered = map[Slot]Slot{}
	}
	if _, ok := p.entered[array]; !ok {
		p.entered[array] = p.add(array)
	}
	return p.entered[array]
}

// below returns the keys at and below a slot as a plan of their own, and for each of its slots the one in p.
func (p *Plan) below(top Slot) (part *Plan, slots []Slot) {
	part, slots = NewPlan(p.maxDepth), []Slot{top}
	for parent := Root; int(parent) < len(slots); parent++ {
		for key, slot := range p.members[slots[parent]] {
			part.Key(parent, key)
			slots = append(slots, slot)
		}
	}
	return part, slots
}

// HasElements reports whether the scan has kept the elements of the array at slot. It has not if
// that is no array, or one that the plan does not look into, or one too long to keep.
func (s *Scanner) HasElements(slot Slot) bool {
	l := s.parser.listAt(slot)
	return l != nil && len(l.spans) <= maxListSpans && strings.HasPrefix(s.Spans[slot], "[")
}

// Enter puts in s.Spans what was found in an element of an array that [Scanner.HasElements]. The cursor of
// the first element is 0. It returns that of the next, or a negative number if there was no element.
func (s *Scanner) Enter(array Slot, cursor int) (next int) {
	l := s.parser.lists[array]
	if cursor == len(l.spans) {
		return -1
	}
	for i, slot := range l.entered {
		s.Spans[slot] = l.spans[cursor+i]
	}
	return cursor + l.slots
}

// Elements returns the Spans of each element of the array at slot, one element
// after another. It returns none unless [Scanner.HasElements]; [NextElement] goes through any array.
func (s *Scanner) Elements(slot Slot) []string {
	if !s.HasElements(slot) {
		return nil
	}
	return s.parser.lists[slot].spans
}

// A list is what was found in the elements of one array.
type list struct {
	parser *parser
	spans  []string
	slots  int // of each element
	// entered has, for each of those, its slot among the row's.
	entered []Slot
}

func newList(element *Plan, entered []Slot) *list {
	spans := mem.SliceApart[string](initialListSpans)[:0]
	return mem.Apart(list{parser: element.newParser(), spans: spans, slots: len(element.parents), entered: entered})
}

func (p *parser) listAt(slot Slot) *list {
	if uint(slot) < uint(len(p.lists)) {
		return p.lists[slot]
	}
	return nil
}

func (l *list) start() {
	l.spans = l.spans[:0]
	l.parser.text = "" // until an element needs it
}

// element is like parser.value, and keeps what it finds.
func (l *list) element(outer *parser, i int, owner *head, depth int) int {
	if l.slots == 1 || outer.at(i) != '{' {
		end := outer.value(i, unwanted, owner, depth)
		if end != failed {
			l.addScalar(outer.text[i:end])
		}
		return end
	}
	p := l.parser
	if p.text == "" {
		p.maxDepth, p.vector, p.isUTF8 = outer.maxDepth, outer.vector, outer.isUTF8
		p.start(outer.text)
	}
	clear(p.extents)
	p.utf8 = outer.utf8
	end := p.value(i, Root, &p.heads.root, depth)
	outer.foundNewKey = outer.foundNewKey || p.foundNewKey
	if end == failed {
		outer.err = p.err
		return failed
	}
	outer.deepest, outer.utf8 = max(outer.deepest, p.deepest), p.utf8
	first := len(l.spans)
	l.spans = slices.Grow(l.spans, l.slots)[:first+l.slots]
	l.spans[first] = p.text[i:end]
	p.collect(l.spans[first:])
	return end
}

// addScalar keeps an element in which no key is found.
func (l *list) addScalar(span string) {
	l.spans = append(l.spans, span)
	for range l.slots - 1 {
		l.spans = append(l.spans, "")
	}
}
