package rawjson

import "slices"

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

// Elements returns the Spans of each element of the array at slot, one element
// after another. It returns none if that is not an array that [Plan.Each] asked
// for, or one too long to keep; [NextElement] goes through any array.
func (s *Scanner) Elements(slot Slot) []string {
	if l := s.parser.listAt(slot); l != nil && len(l.spans) <= maxListSpans && s.Spans[slot] != "" && s.Spans[slot][0] == '[' {
		return l.spans
	}
	return nil
}

// A list is what was found in the elements of one array.
type list struct {
	parser *parser
	spans  []string
	slots  int // of each element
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
