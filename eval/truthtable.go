package eval

import (
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Reading a struct's field costs far less than a branch that the processor guesses wrongly, and on
// real rows it guesses wrongly about once for each and or or. So the simple tests of a struct are all
// run, without a branch. Each gives one bit, and a table has the answer for every combination of those.

// A truthTable answers a condition from simple tests of a struct's fields.
type truthTable struct {
	probes []probe
	// answers is undecided where the answer depends on a part that is no simple test.
	answers [2 * notANumber]lang.Truth
	// complete says that there is no such part.
	complete bool
}

const (
	// notANumber is the bit that a NaN sets, which leaves the row to the closures. The tests have the bits below it.
	notANumber = 1 << 7
	// maxProbes is about where running them all costs as much as the branches would.
	maxProbes = 12
)

// A probe is one test of one field. Several share a bit if any of them makes it true, as for in.
type probe struct {
	kind   probeKind
	bit    uint8
	offset uintptr

	// An integer holds if it is at most span above low, and a float if it is in the range.
	low, span uint64
	floats    *value.NumberRange
	// A text holds if it has this length, and starts and ends with these words.
	length      int
	first, last [8]byte
	// other is read in place of a text of another length, so that there is no need for a branch. It fails the test.
	other [maxProbedText]byte
}

type probeKind uint8

const (
	probeBool probeKind = iota
	probeInt32
	probeInt64
	probeFloat
	// A text is compared as two words, its start and its end, which may overlap. These go by the bytes in a word.
	probeText1
	probeText2
	probeText4
	probeText8
)

// place is where a field of a plain Go kind lies in a struct.
type place struct {
	kind   reflect.Kind
	offset uintptr
}

// truthTable returns the table of a condition, or nil if no part of it is a simple test.
func (c *compiler) truthTable(n plan.Node) *truthTable {
	if _, isStruct := c.binding.(structBinding); !isStruct || c.metered {
		return nil
	}
	b := tableBuilder{compiler: c, table: &truthTable{complete: true}, nextBit: 1}
	answer := b.formula(n)
	if len(b.table.probes) == 0 {
		return nil
	}
	for combination := range b.nextBit {
		b.table.answers[combination], b.table.answers[notANumber|combination] = answer(combination), undecided
	}
	return b.table
}

type tableBuilder struct {
	*compiler
	table   *truthTable
	nextBit uint8
}

// formula adds the probes of n, and returns its answer for a combination of their bits.
func (b *tableBuilder) formula(n plan.Node) func(uint8) lang.Truth {
	switch n := n.(type) {
	case *plan.Not:
		x := b.formula(n.X)
		return func(set uint8) lang.Truth { return bareAnswers[x(set)].Not().Truth }
	case *plan.Logic:
		joiner, parts := part{op: n.Op}, make([]func(uint8) lang.Truth, len(n.Parts))
		for i := range parts {
			parts[i] = b.formula(n.Parts[i])
		}
		return func(set uint8) lang.Truth {
			answer := joiner.start()
			for _, x := range parts {
				answer = joiner.join(answer, x(set))
			}
			return answer
		}
	}
	probes, bit := b.probesOf(n), b.nextBit
	if probes == nil || bit == notANumber || len(b.table.probes)+len(probes) > maxProbes {
		b.table.complete = false
		return func(uint8) lang.Truth { return undecided }
	}
	for _, p := range probes {
		p.bit = bit
		b.table.probes = append(b.table.probes, p)
	}
	b.nextBit <<= 1
	return func(set uint8) lang.Truth { return truth(set&bit != 0) }
}

// probesOf returns nil unless n is a simple test, which is true just if one of the probes is.
func (b *tableBuilder) probesOf(n plan.Node) (probes []probe) {
	subject, test := plan.TestOf(n)
	if flag, ok := n.(*plan.Truth); ok {
		subject, test = flag.X, value.Comparison{}.EqualTo(value.Bool(true))
	}
	if test == nil {
		return nil
	}
	field, _ := b.accessor(subject)
	p, numbers := probe{offset: field.place.offset}, test.Numbers()
	switch kind := field.place.kind; {
	case kind == reflect.String && test.IsExactFor(aString) && !test.Composed() && len(test.Texts) <= maxProbes:
		return textProbes(p, test.Texts)
	case kind == reflect.Bool && test.Of(value.Bool(true)) == lang.True && test.Of(value.Bool(false)) == lang.False:
		return []probe{p}
	case numbers == nil:
		return nil
	case kind == reflect.Int64, kind == reflect.Int && bits.UintSize == 64:
		p.kind = probeInt64
	case kind == reflect.Int32, kind == reflect.Int:
		p.kind = probeInt32
	case kind == reflect.Float64:
		p.kind = probeFloat
	default:
		return nil
	}
	low, high := numbers.Ints()
	if low > high && p.kind != probeFloat {
		return nil
	}
	p.low, p.span, p.floats = uint64(low), uint64(high-low), numbers
	return []probe{p}
}

// maxProbedText is two words.
const maxProbedText = 16

func textProbes(p probe, texts []string) (probes []probe) {
	for _, text := range texts {
		if text == "" || len(text) > maxProbedText {
			return nil
		}
		log := min(bits.Len(uint(len(text)))-1, 3) // of the bytes in a word
		p.kind, p.length, p.other[0] = probeText1+probeKind(log), len(text), ^text[0]
		copy(p.first[:], text)
		copy(p.last[:], text[len(text)-1<<log:])
		probes = append(probes, p)
	}
	return probes
}

type word interface {
	uint8 | uint16 | uint32 | uint64
}

// bytesOf returns the address of a text's bytes, if it has the length that the probe wants.
func (p *probe) bytesOf(row rowRef) mem.Pointer {
	text := fieldAt[string](row, p.offset)
	return [2]mem.Pointer{mem.Pointer(&p.other), mem.StringData(text)}[truth(len(text) == p.length)&1]
}

// differs returns zero just if the text at an address starts and ends with the probe's words.
func differs[W word](p *probe, at mem.Pointer) W {
	return (*(*W)(at) ^ *(*W)(mem.Pointer(&p.first))) | (mem.Last[W](at, p.length) ^ *(*W)(mem.Pointer(&p.last)))
}

// bitIf returns the probe's bit if its test holds.
func (p *probe) bitIf(holds lang.Truth) uint8 { return -uint8(holds) & p.bit }

func nanBit(f float64) uint8 { return uint8(truth(math.IsNaN(f))) * notANumber }

// test returns the closure for one row, which falls back on the closures of the parts for a NaN.
//
//go:noinline
func (t *truthTable) test(parts test) test {
	return func(row rowRef, s *scratch) value.Answer {
		var set uint8
		for i := range t.probes {
			var holds lang.Truth
			p := &t.probes[i]
			switch p.kind {
			case probeBool:
				holds = truth(fieldAt[bool](row, p.offset))
			case probeInt32:
				holds = truth(uint64(fieldAt[int32](row, p.offset))-p.low <= p.span)
			case probeInt64:
				holds = truth(fieldAt[uint64](row, p.offset)-p.low <= p.span)
			case probeFloat:
				f := fieldAt[float64](row, p.offset)
				holds, set = p.floats.HasFloat(f), set|nanBit(f)
			case probeText1:
				holds = truth(differs[uint8](p, p.bytesOf(row)) == 0)
			case probeText2:
				holds = truth(differs[uint16](p, p.bytesOf(row)) == 0)
			case probeText4:
				holds = truth(differs[uint32](p, p.bytesOf(row)) == 0)
			case probeText8:
				holds = truth(differs[uint64](p, p.bytesOf(row)) == 0)
			}
			set |= p.bitIf(holds)
		}
		if answer := t.answers[set]; answer != undecided {
			return value.Answer{Truth: answer}
		}
		return parts(row, s)
	}
}

// mark adds the probe's bit to the sets of rows that lie one after another, each of the given size.
func (p *probe) mark(sets []uint8, rows mem.Pointer, size uintptr) {
	c := column{mem.Add(rows, p.offset), size}
	switch p.kind {
	case probeBool:
		markInts[uint8](sets, c, p.bit, 1, 0)
	case probeInt32:
		markInts[int32](sets, c, p.bit, p.low, p.span)
	case probeInt64:
		markInts[int64](sets, c, p.bit, p.low, p.span)
	case probeFloat:
		markFloats(sets, c, p.bit, *p.floats)
	case probeText1:
		markTexts[uint8](sets, c, p)
	case probeText2:
		markTexts[uint16](sets, c, p)
	case probeText4:
		markTexts[uint32](sets, c, p)
	case probeText8:
		markTexts[uint64](sets, c, p)
	}
}

// A column is one field of the rows of a slice. The loops over it are apart, so that each has the registers to itself.
type column struct {
	first  mem.Pointer
	stride uintptr
}

//go:noinline
func markInts[T uint8 | int32 | int64](sets []uint8, c column, bit uint8, low, span uint64) {
	for i, at := 0, uintptr(0); i < len(sets); i, at = i+1, at+c.stride {
		sets[i] |= -uint8(truth(uint64(mem.Load[T](c.first, at))-low <= span)) & bit
	}
}

//go:noinline
func markFloats(sets []uint8, c column, bit uint8, r value.NumberRange) {
	for i, at := 0, uintptr(0); i < len(sets); i, at = i+1, at+c.stride {
		f := mem.Load[float64](c.first, at)
		sets[i] |= -uint8(r.HasFloat(f))&bit | nanBit(f)
	}
}

// markTexts has what is the same for all rows taken out of its loop.
//
//go:noinline
func markTexts[W word](sets []uint8, c column, p *probe) {
	first, last, length, bit := *(*W)(mem.Pointer(&p.first)), *(*W)(mem.Pointer(&p.last)), p.length, p.bit
	places := [2]mem.Pointer{mem.Pointer(&p.other)}
	for i, at := 0, uintptr(0); i < len(sets); i, at = i+1, at+c.stride {
		text := mem.Load[string](c.first, at)
		places[1] = mem.StringData(text)
		bytes := places[truth(len(text) == length)&1]
		sets[i] |= -uint8(truth((*(*W)(bytes)^first)|(mem.Last[W](bytes, length)^last) == 0)) & bit
	}
}

// appendTrue appends the indexes, from start on, of the sets that the table makes true. It
// stops at the first that the table leaves undecided, and returns how many it has taken.
func (t *truthTable) appendTrue(dst []int, sets []uint8, start int) (_ []int, taken int) {
	count := len(dst)
	dst = slices.Grow(dst, len(sets))[:count+len(sets)]
	for i, set := range sets {
		answer := t.answers[set]
		if answer == undecided {
			return dst[:count], i
		}
		dst[count] = start + i // Writing every index and keeping only some needs no branch.
		count += int(answer)
	}
	return dst[:count], len(sets)
}
