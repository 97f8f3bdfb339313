package rawjson

// A scanner learns each key once and then only recognizes it. So it can tell,
// at next to no cost, the few rows that have a key where no earlier row had it.

// TrackKeys starts or stops keeping what [Scanner.FoundNewKey] needs. The first row after a start counts as new.
func (s *Scanner) TrackKeys(on bool) {
	s.parser.tracksKeys = on
	for _, l := range s.parser.lists {
		if l != nil {
			l.parser.tracksKeys = on
		}
	}
	if on {
		s.parser.forgetKeys()
	}
}

// FoundNewKey reports whether the last row may have a path of keys that no valid row had before it.
// While keys are tracked it misses none. It may report one twice, and reports a very long key every time.
func (s *Scanner) FoundNewKey() bool { return s.parser.foundNewKey }

// forgetKeys makes every key new again.
func (p *parser) forgetKeys() {
	p.heads.forget()
	p.hasForgotten = true
	for _, l := range p.lists {
		if l != nil {
			l.parser.forgetKeys()
		}
	}
}

// placeOf stands in for the slot of an unwanted object. Such objects usually share their heads,
// so that the id of a.id would pass for that of b.id. The depth tells a.id from a[0].id.
func placeOf(owner *head, depth int) Slot { return ^Slot((uint(owner.hash) + uint(depth)<<1) >> 1) }
