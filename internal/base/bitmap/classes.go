package bitmap

import "github.com/rowsift/rowsift/internal/base/mem"

// Classes are up to eight sets of bytes, whose places in a span are found together. Vector code looks up each
// half of a byte in a table of sixteen, so a class must hold every pairing of its high and its low halves:
// "0123456789" and "[{" do, and ",:" does not.
type Classes struct {
	// Each class has a bit in these. The vector code knows the fields.
	low, high [16]byte
	count     int
}

// Marks has, for each class, a bit for each place in a span.
type Marks [8]uint64

// NewClasses returns the classes that hold these bytes.
func NewClasses(members ...string) *Classes {
	c := &Classes{count: len(members)}
	for class, bytes := range members {
		for _, b := range []byte(bytes) {
			c.low[b&15] |= 1 << class
			c.high[b>>4] |= 1 << class
		}
		size := 0
		for b := range 256 {
			size += int(c.of(byte(b)) >> class & 1)
		}
		if size != len(bytes) {
			panic("bitmap: the halves of these bytes also make others: " + bytes)
		}
	}
	return c
}

// Range returns the bytes from first to last.
func Range(first, last byte) string {
	var bytes []byte
	for b := int(first); b <= int(last); b++ {
		bytes = append(bytes, byte(b))
	}
	return string(bytes)
}

func (c *Classes) of(b byte) byte { return c.low[b&15] & c.high[b>>4] }

// Mark finds the classes in the span of text that starts at one of its bytes. Places past the end are in none.
func (c *Classes) Mark(text string, at int, marks *Marks) {
	from := min(at, len(text)-Span)
	switch {
	case !HasVectors:
		c.markPlain(text[at:], marks)
	case from >= 0:
		markVector(c, (*[Span]byte)(mem.Bytes(text[from:])), marks, at-from)
	default:
		var padded [Span]byte
		rest := text[at:]
		copy(padded[Span-len(rest):], rest)
		markVector(c, &padded, marks, Span-len(rest))
	}
}

func (c *Classes) markPlain(text string, marks *Marks) {
	*marks = Marks{}
	for place := range min(len(text), Span) {
		for class := range c.count {
			marks[class] |= uint64(c.of(text[place])>>class&1) << place
		}
	}
}
