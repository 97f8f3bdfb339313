package parquet

import (
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// steps is a comparison with constants, as the ranges of keys in which it has one truth.
type steps struct {
	starts []int64 // in rising order, from the lowest key there is
	truths []lang.Truth
}

// maxCuts is where finding the steps, which takes a search for each, starts to cost more than they save.
const maxCuts = 64

// findSteps carries the cuts of the plan's test over to the leaf's keys. It searches for where each stretch ends, and
// asks the evaluator for the stretch's truth. So it needs to know no more of a type than that keys are in order.
func (t *columnTest) findSteps() *steps {
	test, leaf := t.testOf(t.node), t.leaf
	if test == nil || len(test.Cuts) > maxCuts || !isInOrderOn(test.Scale, leaf.meaning) {
		return nil
	}
	var scratch []byte
	stretchOf := func(key int64) int { return test.Stretch(leaf.valueOfKey(key, &scratch)) }
	s := new(steps)
	outside := undecided
	if leaf.isFloat() { // The keys beyond the infinities are those of NaN.
		outside = t.ofNull
	}
	if leaf.low > math.MinInt64 {
		s.add(math.MinInt64, outside)
	}
	for start := leaf.low; ; {
		stretch, last := stretchOf(start), start
		if stretch < 0 {
			return nil
		}
		s.add(start, t.of(leaf.valueOfKey(start, &scratch)))
		for high := leaf.high; last < high; {
			if middle := high - int64(uint64(high-last)/2); stretchOf(middle) == stretch {
				last = middle
			} else {
				high = middle - 1
			}
		}
		if last == leaf.high {
			break
		}
		start = last + 1
	}
	if leaf.high < math.MaxInt64 {
		s.add(leaf.high+1, outside)
	}
	return s
}

// testOf returns n as data, if it compares the leaf itself with constants.
func (t *columnTest) testOf(n plan.Node) *value.Test {
	subject, test := plan.TestOf(n)
	if path := t.pathOf(subject); path == nil || path[len(path)-1] != t.leaf {
		return nil
	}
	return test
}

// isInOrderOn reports whether the keys of a type are in order on a scale. Local times are not where clocks go back.
func isInOrderOn(scale value.Scale, of meaning) bool {
	switch of {
	case integer, double, number:
		return scale.Class == value.NumberClass
	case instant:
		return scale.Class == value.TimeClass
	case localTime:
		return scale.Class == value.TimeClass && (scale.Zone == nil || scale.Zone == time.UTC)
	case day:
		return scale.Class == value.TimeClass
	}
	return false
}

func (s *steps) add(start int64, truth lang.Truth) {
	if len(s.truths) == 0 || s.truths[len(s.truths)-1] != truth {
		s.starts, s.truths = append(s.starts, start), append(s.truths, truth)
	}
}

func (s *steps) index(key int64) int {
	i, isStart := slices.BinarySearch(s.starts, key)
	if isStart {
		return i
	}
	return i - 1
}

func (s *steps) at(key int64) lang.Truth { return s.truths[s.index(key)] }

// fill finds the truths of keys. With few steps, it counts those that a key has reached, which takes no branch.
func (s *steps) fill(truths []byte, keys []int64) {
	const few = 5 // A range of floats has so many, with NaN at either end.
	keys = keys[:len(truths)]
	if len(s.starts) > few {
		for i, key := range keys {
			truths[i] = byte(s.at(key))
		}
		return
	}
	var starts [few]int64
	var table [8]byte
	for i := range starts { // The last step fills the places that are left.
		step := min(i, len(s.starts)-1)
		starts[i], table[i] = s.starts[step], byte(s.truths[step])
	}
	a, b, c, d := starts[1], starts[2], starts[3], starts[4]
	if len(s.starts) <= 3 { // A range of integers has so many.
		for i, key := range keys {
			truths[i] = table[(one(key >= a)+one(key >= b))%8]
		}
		return
	}
	for i, key := range keys {
		truths[i] = table[(one(key >= a)+one(key >= b)+one(key >= c)+one(key >= d))%8]
	}
}

func one(holds bool) byte {
	if holds {
		return 1
	}
	return 0
}

// bounds are what a chunk or a page says of its values. They may be wider than the values, as when a text is cut short.
type bounds struct {
	min, max []byte // as plain values without a length; nil if they are unknown
	nulls    thrift.Null[int64]
	entries  int64
}

// ofBounds returns the truth that all the rows within some bounds have, or undecided. Nulls count
// as rows, so that skipping leaves every answer as it is, and the number of unknown rows too.
func (t *columnTest) ofBounds(b bounds) lang.Truth {
	if !b.nulls.Valid {
		return undecided
	}
	if b.nulls.V == b.entries && t.leaf.definition > 0 {
		return t.ofNull
	}
	truth := t.between(b.min, b.max)
	// Bounds leave NaN out, and nothing counts it, so any page of floats may hold a null.
	if mayHoldNull := b.nulls.V != 0 || t.leaf.isFloat(); mayHoldNull && truth != t.ofNull {
		return undecided
	}
	return truth
}

func (t *columnTest) between(low, high []byte) lang.Truth {
	if low == nil || high == nil {
		return undecided
	}
	if t.leaf.meaning == text {
		// Bytes that are not UTF-8 are spelled with escapes, which are in another order.
		isText := utf8.Valid(low) && utf8.Valid(high) && string(low) <= string(high)
		if isText && t.isFalseBetween(t.node, value.Text(mem.String(low)), value.Text(mem.String(high))) {
			return lang.False
		}
		return undecided
	}
	from, hasLow := t.keyOfBound(low)
	to, hasHigh := t.keyOfBound(high)
	var lowText, highText []byte
	switch {
	case !hasLow || !hasHigh || from > to || from < t.leaf.low || to > t.leaf.high:
	case t.steps != nil:
		if t.steps.index(from) == t.steps.index(to) {
			return t.steps.at(from)
		}
	case t.leaf.meaning == integer:
		if t.isFalseBetween(t.node, t.leaf.valueOfKey(from, &lowText), t.leaf.valueOfKey(to, &highText)) {
			return lang.False
		}
	}
	return undecided
}

func (t *columnTest) isFalseBetween(n plan.Node, low, high value.Value) bool {
	isFalse := func(part plan.Node) bool { return t.isFalseBetween(part, low, high) }
	if logic, ok := n.(*plan.Logic); ok && logic.Op == lang.OpAnd {
		return slices.ContainsFunc(logic.Parts, isFalse)
	} else if ok {
		return !slices.ContainsFunc(logic.Parts, func(part plan.Node) bool { return !isFalse(part) })
	}
	test := t.testOf(n)
	return test != nil && test.IsFalseBetween(low, high)
}

func (t *columnTest) keyOfBound(bound []byte) (key int64, ok bool) {
	switch leaf := t.leaf; {
	case leaf.physical == format.Int96: // Writers have ordered it in several ways.
		return 0, false
	case leaf.physical == format.FixedLenByteArray && len(bound) != leaf.width:
		return 0, false
	case leaf.keyOf != nil && leaf.isStoredAsBytes():
		return leaf.keyOf(mem.String(bound))
	case leaf.isStoredAsBytes(), leaf.physical == format.Boolean:
		return 0, false
	}
	one := vector{scalar: t.leaf.scalar}
	if one.decode(format.Plain, bound, 1) != nil || len(one.keys) != 1 {
		return 0, false
	}
	return one.keys[0], true
}

func (c *cursor) chunkBounds() bounds { return c.trusted(c.Pages.Statistics, c.Pages.Entries) }

// pageBounds come from the chunk's index of pages, or else from the page's header.
func (c *cursor) pageBounds() bounds {
	if c.index == nil {
		c.index = new(format.ColumnIndex)
		if c.IndexSize > 0 {
			if _, err := unmarshal(c.read(nil, c.IndexOffset, int64(c.IndexSize)), c.index); err != nil {
				c.index = new(format.ColumnIndex) // The rows can be read without it.
			}
		}
	}
	if i, index := c.pagesSeen-1, c.index; i < min(len(index.MinValues), len(index.MaxValues), len(index.NullCounts)) {
		indexed := statistics{Min: index.MinValues[i], Max: index.MaxValues[i], Nulls: thrift.New(index.NullCounts[i])}
		if i >= len(index.NullPages) || index.NullPages[i] {
			indexed.Min, indexed.Max = nil, nil
		}
		return c.trusted(indexed, int64(c.entries))
	}
	stated := &c.header.DataPageHeader.V.Statistics
	if c.header.Type == format.DataPageV2 {
		stated = &c.header.DataPageHeaderV2.V.Statistics
	}
	// A count of 0 here may be no count at all, unless the page has bounds and its writer counts the chunk's nulls.
	hasCount := c.Pages.Statistics.Nulls.Valid && (stated.NullCount > 0 || stated.MinValue != nil || stated.Min != nil)
	return c.trusted(statistics{
		OldMin: stated.Min, OldMax: stated.Max, Min: stated.MinValue, Max: stated.MaxValue,
		Nulls: thrift.Null[int64]{V: stated.NullCount, Valid: hasCount},
	}, int64(c.entries))
}

// trusted returns as much of some statistics as the format vouches for. Bounds are in the order
// of the leaf's type only if the file says so. That of signed numbers has never been in doubt.
func (c *cursor) trusted(s statistics, entries int64) bounds {
	b := bounds{nulls: s.Nulls, entries: entries}
	if c.leaf.definition == 0 {
		b.nulls = thrift.New[int64](0)
	}
	hasTypeOrder := false
	if c.leaf.chunk < len(c.ColumnOrders) {
		_, hasTypeOrder = c.ColumnOrders[c.leaf.chunk].Value.(*format.TypeDefinedOrder)
	}
	isSigned := !c.leaf.isStoredAsBytes() && !c.leaf.isUnsigned
	switch {
	case s.Min != nil && (hasTypeOrder || isSigned):
		b.min, b.max = s.Min, s.Max
	case isSigned:
		b.min, b.max = s.OldMin, s.OldMax
	}
	return b
}
