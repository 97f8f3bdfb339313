package value

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Undecided is what a [Test] gives for a value that is not plain, or whose answer is invalid.
// The caller then asks a [Comparison], which also words what is wrong.
const Undecided = lang.Invalid

// lookup holds a test's cuts and texts once more, in the forms that are quickest to search.
type lookup struct {
	// numbers is set if the test is true in just one range of bare numbers.
	numbers *NumberRange
	// points has two bits for each of many numbers, between which the test is false. It is a Bloom filter:
	// small enough to stay in the processor's cache, and it turns away all but a few of the other numbers.
	points []uint64
	texts  map[string]struct{}
}

// maxScanned is where hashing a number or a short text starts to beat comparing it with each.
const maxScanned = 6

func (t *Test) prepared() *Test {
	if len(t.Texts) > maxScanned {
		t.texts = make(map[string]struct{}, len(t.Texts))
		for _, text := range t.Texts {
			t.texts[text] = struct{}{}
		}
	}
	switch {
	case t.Class != NumberClass:
	case len(t.Cuts) > maxScanned: // Only in has so many, and its cuts are points.
		t.points = make([]uint64, 1<<bits.Len(uint(len(t.Cuts)/4)))
		for _, cut := range t.Cuts {
			word, mask := t.pointOf(cut.Value)
			*word |= mask
		}
	case len(t.Texts) == 0 && unitsAgree("", t.Unit):
		if intervals := t.Intervals(lang.True); len(intervals) == 1 {
			t.numbers = rangeOf(intervals[0])
		}
	}
	return t
}

// pointOf returns where the bits of a number are among the points. Equal numbers have the same nearest float64.
func (t *Test) pointOf(number Value) (word *uint64, mask uint64) {
	const odd = 0x9e3779b97f4a7c15                                   // 2⁶⁴ divided by the golden ratio
	high, low := bits.Mul64(math.Float64bits(number.Float()+0), odd) // Adding zero gives -0 the bits of 0.
	high, low = bits.Mul64(high^low, odd)
	hash := high ^ low
	return &t.points[hash>>12&uint64(len(t.points)-1)], 1<<(hash%64) | 1<<(hash>>6%64)
}

// Of returns the test's answer for a value, or [Undecided].
func (t *Test) Of(v Value) lang.Truth {
	switch v.class() {
	case Word:
		return t.OfText(v)
	case NullClass:
		// The null of a cell also equals the empty text, and its own NA.
		mayEqual := v.IsEmptyCell() && (t.has("") || t.HasText(v.Text()) != lang.False)
		if mayEqual || !v.IsNull() || t.Class == 0 && len(t.Texts) == 0 {
			return Undecided
		}
		return lang.Unknown
	}
	place, plain := t.Read(v)
	switch {
	case !plain:
		return Undecided
	case place.Kind() == lang.Text && len(t.Texts) > 0: // It is the name of an enum.
		return t.OfText(place)
	}
	return t.at(place)
}

// OfText is [Test.Of] for a text that is no version.
func (t *Test) OfText(v Value) lang.Truth {
	if len(t.Texts) > 0 {
		return t.amongTexts(v)
	}
	if t.numbers != nil {
		if truth := t.inRange(v); truth != Undecided {
			return truth
		}
	}
	if t.Class == TimeClass && t.Zone != nil && t.Zone != time.UTC {
		if truth := t.inAnyZone(v); truth != Undecided {
			return truth
		}
	}
	if t.Ranked != nil {
		return t.ofRanked(v.Text())
	}
	place, plain := t.readText(v)
	if !plain {
		return Undecided
	}
	return t.at(place)
}

// inRange decides the usual number or amount by the test's one range.
func (t *Test) inRange(text Value) lang.Truth {
	s := text.Text()
	if len(s) > floatDigits {
		return t.numbers.HasText(s, text.decimalMark())
	}
	number, _, unit := shortAmount(s, text.Notation().Decimal)
	switch {
	case unit != t.Unit && unit != "" && t.Unit != "":
	case number.IsFloat():
		return t.numbers.HasFloat(number.Float())
	case number.IsInt():
		return t.numbers.HasInt(number.Int())
	}
	return Undecided
}

// inAnyZone decides a time that is so far from every cut that its zone, which is slow to apply, cannot matter.
func (t *Test) inAnyZone(text Value) lang.Truth {
	const furthestOffset = 24 * 60 * 60 // in seconds
	at, reading := ReadTime(text.Text(), text.Notation(), nil)
	if reading != Readable {
		return Undecided
	}
	next, _ := t.find(unixValue(at.Int()-furthestOffset, 0))
	switch {
	case next < len(t.Cuts) && t.Cuts[next].Value.Int() <= at.Int()+furthestOffset:
		return Undecided
	case next == 0:
		return t.Below
	}
	return t.Cuts[next-1].After
}

func (t *Test) amongTexts(v Value) lang.Truth {
	if v.IsArgument() {
		return Undecided
	}
	if t.IsExactFor(v) {
		return t.HasText(v.Text())
	}
	// A list of ids is mostly missed, and its numbers tell that without a second lookup.
	if n, ok := WholeNumber(v.Text()); ok && t.points != nil && t.Unit == "" && !t.dates {
		if word, mask := t.pointOf(Int(n)); *word&mask != mask {
			return lang.False
		}
	}
	if truth := t.HasText(v.Text()); truth != lang.False {
		return truth
	}
	if place, plain := t.readText(v); plain && (place.Kind() == lang.Text || t.at(place) == lang.False) {
		return lang.False
	}
	return Undecided
}

// IsExactFor reports whether [Test.HasText] alone decides the texts of the same sort as v.
func (t *Test) IsExactFor(v Value) bool {
	return len(t.Texts) > 0 && (t.Respelled == Nowhere || t.Respelled == InCells && !v.IsCell())
}

// HasText reports whether s is one of Texts. It gives [Undecided] if s may be one in another Unicode form.
func (t *Test) HasText(s string) lang.Truth {
	switch {
	case t.has(s):
		return lang.True
	case t.composed && !words.IsPlainlyNFC(s):
		return Undecided
	}
	return lang.False
}

func (t *Test) has(s string) bool {
	if t.texts != nil {
		_, found := t.texts[s]
		return found
	}
	for _, text := range t.Texts {
		if SameText(s, text) {
			return true
		}
	}
	return false
}

// SameText is a == b. It saves a call for most unequal texts, which differ in length or first byte.
func SameText(a, b string) bool {
	return len(a) == len(b) && (len(a) == 0 || a[0] == b[0]) && a == b
}

// at returns the answer at a place on the scale.
func (t *Test) at(place Value) lang.Truth {
	if t.points != nil {
		if word, mask := t.pointOf(place); *word&mask != mask {
			return lang.False
		}
	}
	switch i, found := t.find(place); {
	case found:
		return t.Cuts[i].At
	case i == 0:
		return t.Below
	default:
		return t.Cuts[i-1].After
	}
}

// find returns the index of the first cut that is not below a place, and whether it is at that place.
func (t *Test) find(place Value) (int, bool) {
	low, high := 0, len(t.Cuts)
	for low < high {
		middle := int(uint(low+high) / 2)
		switch order := compareAlike(t.Cuts[middle].Value, place); {
		case order == 0:
			return middle, true
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low, false
}

// Stretch numbers the stretches and the cuts in rising order, and returns the number of the one that v lies in.
// It returns -1 if v has no place on the scale.
func (t *Test) Stretch(v Value) int {
	place, plain := t.Read(v)
	if !plain || place.Kind() != t.Kind() {
		return -1
	}
	i, isAtCut := t.find(place)
	if isAtCut {
		return 2*i + 1
	}
	return 2 * i
}

// IsFalseBetween reports whether every value from low to high is plain and gives false. A reader of
// files can then skip rows of which it knows only those bounds. Texts are taken in the order of their bytes.
func (t *Test) IsFalseBetween(low, high Value) bool {
	if low.class() == Word && high.class() == Word && len(t.Texts) > 0 {
		isWithin := func(s string) bool { return low.Text() <= s && s <= high.Text() }
		return t.IsExactFor(low) && !t.composed && !slices.ContainsFunc(t.Texts, isWithin)
	}
	from, plain := t.Read(low)
	to, plainToo := t.Read(high)
	keepsOrder := low.class() != Word || t.Class == Characters
	if !plain || !plainToo || !keepsOrder || low.class() != high.class() || low.IsEnum() {
		return false
	}
	first, atFirst := t.find(from)
	last, atLast := t.find(to)
	switch {
	case first == last && (!atLast || atFirst):
		return t.at(from) == lang.False
	case first+1 == last && atFirst && !atLast:
		return t.Cuts[first].At == lang.False && t.Cuts[first].After == lang.False
	case first == last:
		return t.at(from) == lang.False && t.Cuts[last].At == lang.False
	}
	return false // Some cut lies between them, and no cut has false all round it.
}

// Numbers returns the one range of bare numbers in which the test is true, or nil if it is not of that kind.
func (t *Test) Numbers() *NumberRange { return t.numbers }

// A NumberRange is the numbers between two ends, as integers and as floats.
type NumberRange struct {
	lowInt, highInt     int64
	lowFloat, highFloat float64
}

// rangeOf works for ends that are exact both as a float64 and, rounded, as an int64. For others it returns nil.
func rangeOf(interval Interval) *NumberRange {
	isExact := func(end Value) bool {
		return end.IsNull() || (end.IsInt() || end.IsFloat()) && math.Abs(end.Float()) < maxExactFloat
	}
	if !isExact(interval.Low) || !isExact(interval.High) {
		return nil
	}
	r := &NumberRange{math.MinInt64, math.MaxInt64, math.Inf(-1), math.Inf(1)}
	if !interval.Low.IsNull() {
		if r.lowFloat = interval.Low.Float(); interval.LowOpen {
			r.lowFloat = math.Nextafter(r.lowFloat, math.Inf(1))
		}
		r.lowInt = int64(math.Ceil(r.lowFloat))
	}
	if !interval.High.IsNull() {
		if r.highFloat = interval.High.Float(); interval.HighOpen {
			r.highFloat = math.Nextafter(r.highFloat, math.Inf(-1))
		}
		r.highInt = int64(math.Floor(r.highFloat))
	}
	return r
}

// Ints returns the least and the greatest integer in the range. If it has none, the first is the greater.
func (r NumberRange) Ints() (low, high int64) { return r.lowInt, r.highInt }

// HasInt reports, without a branch, whether the range holds n.
func (r NumberRange) HasInt(n int64) lang.Truth {
	return AnswerOf(n >= r.lowInt).Truth & AnswerOf(n <= r.highInt).Truth
}

// HasFloat reports, without a branch, whether the range holds f, which is not NaN.
func (r NumberRange) HasFloat(f float64) lang.Truth {
	return AnswerOf(f >= r.lowFloat).Truth & AnswerOf(f <= r.highFloat).Truth
}

// HasText decides a text such as -12 or 3.25, of any length, unless it lies too near an end to
// tell without all its digits. That, and any other text, is [Undecided].
func (r NumberRange) HasText(s string, mark byte) lang.Truth {
	if len(s) > len("-1234.567") {
		if truth := r.HasEstimate(estimateByStart(s, mark)); truth != Undecided {
			return truth
		}
	}
	if len(s) <= floatDigits {
		v, ok := shortNumber(s, mark)
		switch {
		case !ok:
			return r.HasEstimate(EstimateText(s, mark))
		case v.IsFloat():
			return r.HasFloat(v.Float())
		}
		return r.HasInt(v.Int())
	}
	return r.HasEstimate(EstimateText(s, mark))
}

// HasEstimate leaves a number near an end [Undecided]. It has no branch that depends on the side that one lies on.
func (r NumberRange) HasEstimate(e Estimate) lang.Truth {
	low, high := e.value-e.slack, e.value+e.slack
	inside := AnswerOf(low > r.lowFloat).Truth & AnswerOf(high < r.highFloat).Truth
	outside := AnswerOf(high < r.lowFloat).Truth | AnswerOf(low > r.highFloat).Truth
	if inside|outside == lang.True {
		return inside
	}
	return Undecided
}

// estimateByStart estimates a fraction of ten characters or more by its first eight, which
// mostly tell enough. Of the others it only makes sure that they are digits.
func estimateByStart(s string, mark byte) Estimate {
	isNegative := int(AnswerOf(s[0] == '-').Truth)
	s = s[isNegative:]
	n, places, ok := readWord(binary.LittleEndian.Uint64(mem.Bytes(s)), 8, mark)
	if !ok || places == 0 || s[0] == mark {
		return noEstimate()
	}
	for at := 8; at < len(s); at += 8 {
		// The last word overlaps the one before, whose bytes are shifted out.
		overlap := max(0, at+8-len(s))
		word := (binary.LittleEndian.Uint64(mem.Bytes(s[at-overlap:])) ^ digitsLayout.zeros) >> (8 * overlap)
		if (word|(word+digitsLayout.limits))&0x8080808080808080 != 0 {
			return noEstimate()
		}
	}
	return rounded(float64(n*int64(1-2*isNegative))*steps[places], steps[places], 0)
}

var digitsLayout = layoutOf("00000000")
