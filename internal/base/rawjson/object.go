package rawjson

// object reads the object that is owner's value and lies in the slot parent.
func (p *parser) object(i int, parent Slot, owner *head, depth int) int {
	expect := &owner.first
	for i++; ; i++ {
		var h *head
		pending := true // h's value has yet to be read
		if p.vector {
			h, i, pending = scanMembers(p, expect, parent, i)
		}
		if h == nil {
			if end := skipSpace(p.text, i); p.at(end) == '}' && p.text[i-1] == '{' {
				return end + 1
			}
			h, i = p.head(i, expect, parent, owner)
			if i == failed {
				return failed
			}
		}
		if h != &p.heads.spare {
			expect = &h.next
		}
		if pending {
			slot, start := h.slot, skipSpace(p.text, i)
			i = p.value(start, slot, h, depth)
			if i == failed {
				return failed
			}
			p.extents[slot+1] = extent{start, i}
		}
		i = skipSpace(p.text, i)
		switch p.at(i) {
		case ',':
		case '}':
			return i + 1
		default:
			return p.expected(i, "',' or '}'")
		}
	}
}

// head reads a member's head, and improves the guesses if they missed it.
func (p *parser) head(start int, expect *guesses, parent Slot, owner *head) (*head, int) {
	if h := expect.match(p.text[start:], parent); h != nil {
		return h, start + h.size
	}
	i := skipSpace(p.text, start)
	if p.at(i) != '"' {
		return nil, p.expected(i, "a key in double quotes")
	}
	end := p.quoted(i)
	if end == failed {
		return nil, failed
	}
	key := p.text[i:end]
	i = skipSpace(p.text, end)
	if p.at(i) != ':' {
		return nil, p.expected(i, "':' after the key")
	}
	i = skipSpace(p.text, i+1)
	h, known := p.heads.find(owner, parent, p.text[start:i])
	if !known {
		h.slot, p.foundNewKey = p.slot(parent, key), true
	}
	if h != &p.heads.spare {
		expect.add(h)
		p.heads.named(h).add(h)
	}
	return h, i
}

func (p *parser) slot(parent Slot, quoted string) Slot {
	if parent <= unwanted {
		return unwanted
	}
	p.key = AppendText(p.key[:0], quoted)
	return p.plan.slot(parent, p.key)
}

// A tail is the end of the text followed by zeros, so that the vector code can
// load whole vectors there without reading past the text.
type tail [2 * tailSize]byte

// tailSize covers one step of scanMembers: a vector of head and a vector of value.
const tailSize = 64

func (t *tail) fill(text string) {
	n := min(len(text), tailSize)
	copy(t[tailSize-n:], text[len(text)-n:])
}
