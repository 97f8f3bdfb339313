package rawjson

import (
	"math"
	"sync"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
)

// A Scanner finds a plan's values in one row after another. It belongs to one
// goroutine, and is worth keeping: it gets faster as it learns the rows' keys.
type Scanner struct {
	// Spans holds, by slot, the values of the last row scanned. They share
	// that row's bytes, and mean nothing after an error.
	Spans []string

	parser *parser
}

// NewScanner returns a scanner for the plan's keys.
func (p *Plan) NewScanner() *Scanner {
	s := &Scanner{Spans: mem.SliceApart[string](len(p.parents)), parser: p.newParser()}
	if p.elements != nil || p.entered != nil {
		s.parser.lists = make([]*list, len(p.parents))
	}
	for array, element := range p.elements {
		s.parser.lists[array] = newList(element, nil)
	}
	for array, element := range p.entered {
		s.parser.lists[array] = newList(p.below(element))
	}
	return s
}

func (p *Plan) newParser() *parser {
	fresh := &parser{
		plan: p, maxDepth: p.maxDepth, extents: mem.SliceApart[extent](1 + len(p.parents)),
		vector: bitmap.HasVectors, isUTF8: utf8.Valid,
	}
	fresh.heads.resize(minHeads)
	return fresh
}

// CheckUTF8With replaces utf8.Valid as the check of text beyond ASCII, and returns s.
// The packages that read whole files pass sonic's, which this one must not link.
func (s *Scanner) CheckUTF8With(valid func([]byte) bool) *Scanner {
	s.parser.isUTF8 = valid
	return s
}

// Scan checks that row is one valid JSON object and fills s.Spans. Its error
// is a [*SyntaxError].
func (s *Scanner) Scan(row []byte) error {
	text := mem.String(row)
	if i := skipSpace(text, 0); i < len(text) && text[i] != '{' {
		return notObject(text, i)
	}
	clear(s.parser.extents)
	var err error
	if s.Spans[Root], err = s.parser.document(text, Root); err != nil {
		if s.parser.tracksKeys && s.parser.foundNewKey { // Those keys are yet to be found in a valid row.
			s.parser.forgetKeys()
		}
		return err
	}
	s.parser.collect(s.Spans)
	return nil
}

// Depth returns how deep the last row nests. A row without lists or objects in it has depth 1.
func (s *Scanner) Depth() int { return s.parser.deepest }

// collect turns extents into spans. A value that starts before its parent was
// inside an earlier duplicate of the parent's key, and does not count.
func (p *parser) collect(spans []string) {
	text, extents, parents := p.text, p.extents[1:][:len(spans)], p.plan.parents[:len(spans)]
	for slot := 1; slot < len(spans); slot++ {
		if e := &extents[slot]; e.start > extents[parents[slot]].start {
			spans[slot] = text[e.start:e.end]
		} else {
			spans[slot], e.start = "", math.MaxInt
		}
	}
}

var validators = sync.Pool{New: func() any { return NewPlan(DefaultDepth).NewScanner() }}

// Validate checks that text is one JSON value of any kind, and returns it
// without surrounding space. Its error is a [*SyntaxError].
func Validate(text string, maxDepth int) (trimmed string, err error) {
	s := validators.Get().(*Scanner)
	s.parser.maxDepth = maxDepth
	trimmed, err = s.parser.document(text, unwanted)
	s.parser.text = ""
	validators.Put(s)
	return trimmed, err
}
