package rawjson

import "github.com/rowsift/rowsift/internal/mem"

// A Scanner finds a plan's values in one row after another. It belongs to one
// goroutine.
type Scanner struct {
	// Spans holds, by slot, the values of the last row scanned. They share
	// that row's bytes, and mean nothing after an error.
	Spans []string

	plan *Plan
	key  []byte // room to decode a key with escapes
}

// NewScanner returns a scanner for the plan's keys.
func (p *Plan) NewScanner() *Scanner {
	return &Scanner{Spans: make([]string, len(p.members)), plan: p}
}

// Scan checks that row is one valid JSON object and fills s.Spans. Its error
// is a [*SyntaxError].
func (s *Scanner) Scan(row []byte) error {
	clear(s.Spans)
	p := parser{text: mem.String(row), maxDepth: s.plan.maxDepth, scanner: s}
	if i := skipSpace(p.text, 0); i < len(row) && row[i] != '{' {
		return notObject(p.text, i)
	}
	var err error
	s.Spans[Root], err = p.document(Root)
	return err
}

// Validate checks that text is one JSON value of any kind, and returns it
// without surrounding space. Its error is a [*SyntaxError].
func Validate(text string, maxDepth int) (trimmed string, err error) {
	p := parser{text: text, maxDepth: maxDepth}
	return p.document(unwanted)
}

// member returns the slot for a quoted key of the object at parent, emptied of
// whatever an earlier duplicate of the key left there.
func (s *Scanner) member(parent Slot, quoted string, escaped bool) Slot {
	key := quoted[1 : len(quoted)-1]
	if escaped {
		s.key = AppendText(s.key[:0], quoted)
		key = mem.String(s.key)
	}
	slot, ok := s.plan.members[parent][key]
	if !ok {
		return unwanted
	}
	s.forget(slot)
	return slot
}

func (s *Scanner) forget(slot Slot) {
	if s.Spans[slot] == "" {
		return
	}
	s.Spans[slot] = ""
	for _, child := range s.plan.members[slot] {
		s.forget(child)
	}
}
