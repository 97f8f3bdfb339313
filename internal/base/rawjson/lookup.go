package rawjson

import (
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// A Lookup finds one path of keys in texts. It is safe for concurrent use.
type Lookup struct {
	scanners     sync.Pool
	parent, slot Slot
}

// NewLookup returns the Lookup of a path that has at least one key.
func NewLookup(keys []string, maxDepth int) *Lookup {
	l, plan := new(Lookup), NewPlan(maxDepth)
	for _, key := range keys {
		l.parent, l.slot = l.slot, plan.Key(l.slot, key)
	}
	l.scanners.New = func() any { return plan.NewScanner() }
	return l
}

// Find returns the span at the path, which is empty if the last key is absent.
// It reports false unless text is valid JSON in which every step starts at an object.
func (l *Lookup) Find(text string) (span string, ok bool) {
	s := l.scanners.Get().(*Scanner)
	ok = s.Scan(mem.Bytes(text)) == nil && strings.HasPrefix(s.Spans[l.parent], "{")
	span, s.parser.text = s.Spans[l.slot], ""
	clear(s.Spans)
	l.scanners.Put(s)
	return span, ok
}
