package value

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A Test is a comparison of one subject with constants, as data. It serves =, in, the orderings and between.
//
// The constants cut a scale into stretches, each with one answer. So at <= 2024-01-31
// is true up to that midnight, invalid until the next one, and false from there on:
//
//	Below: true    Cuts: {2024-01-31, At: true, After: invalid}, {2024-02-01, At: false, After: false}
//
// Closures search the cuts, an index takes them as keys, the prover samples around
// them, SQL writes them as ranges, and a reader of files skips by them.
type Test struct {
	Scale
	// Below is the answer before the first cut.
	Below lang.Truth
	// Cuts are in rising order.
	Cuts []Cut

	// Texts are those constants of = or in that are texts. A text that is one of them is true.
	// Any other is false, unless Respelled says that it may be another spelling of one. Then it is
	// false only if the cuts say so too. The cuts alone decide a subject that is no text.
	Texts     []string
	Respelled Respelled

	// Ranked is set for an ordering against ranked words, which has no scale. It has the answer for each
	// lower-case word of their rankings, so level >= 'WARN' is lower(level) in (the words that are true).
	Ranked map[string]bool

	lookup
	names NameCheck
}

// Read is [Scale.Read], except that an enum is not plain if a constant is an alias, or is no name of its type.
func (t *Test) Read(v Value) (_ Value, plain bool) {
	if v.IsEnum() && !t.names.Passes(v.Enum(), t.Texts) {
		return v, false
	}
	return t.Scale.Read(v)
}

// A Cut is a place on a scale, with the answer there and the answer from there to the next cut.
type Cut struct {
	Value     Value
	At, After lang.Truth
}

// Respelled says where a constant also equals texts with other characters.
type Respelled uint8

// The places, from the fewest to the most.
const (
	Nowhere  Respelled = iota // 'Ann', and any string that the program hands over
	InCells                   // 'true' equals the cell TRUE, and '10.5' is invalid against the cell 10.50
	Anywhere                  // '2024-01-31' equals '31 Jan 2024'
)

// Composed reports whether Texts, and the texts among the cuts, are in NFC and match other forms too.
func (t *Test) Composed() bool { return t.composed }

// EqualTo returns the test of whether the left side equals one of the constants.
func (c Comparison) EqualTo(constants ...Value) *Test {
	t := &Test{Cuts: make([]Cut, 0, len(constants))}
	var days []Value
	// A subject that depends on no row has its own say in how the constants are read.
	hasScale := !c.Left.isFixed() && len(constants) > 0
	allTexts, allWords := true, true
	for _, v := range constants {
		place := v
		scale := scaleOf(v, c.Zone)
		if v.class() == Word {
			place, scale = t.addText(c, v)
		} else {
			allTexts = false
		}
		if scale.Class == Characters { // It reads as nothing, and so fits beside any other constant.
			allWords = allWords && scale.strangers.Has(NumberClass)
			continue
		}
		if len(t.Cuts) == 0 {
			t.Class, t.Unit, t.Zone = scale.Class, scale.Unit, scale.Zone
		}
		hasScale = hasScale && scale.Class != 0 && scale.Class == t.Class && scale.Unit == t.Unit
		t.Cuts = append(t.Cuts, Cut{Value: place.Instant(), At: lang.True})
		if place.IsDay() && c.Right.isFixed() {
			days = append(days, place)
		}
	}
	t.quoted = len(t.Texts) > 0
	if c.Left.isFixed() {
		t.Texts = nil
	}
	switch {
	case !allTexts:
		t.Respelled = Anywhere
	case len(t.Cuts) == 0 && allWords:
		t.Class, t.strangers = Characters, anyText|numbers
	case len(t.Cuts) == 0:
		t.Class, t.strangers = Characters, anyText
	case t.Respelled == Anywhere:
		t.strangers = NullWord | Word | NumberLike
	default:
		t.strangers = anyText
	}
	if !hasScale {
		t.Scale, t.Cuts = Scale{composed: t.composed}, nil
	}
	t.sortCuts(days)
	return t.prepared()
}

// addText adds a constant text to a test of equality. It returns what a subject that is no text
// would read it as, with the scale of that. The scale is Characters if that is nothing at all.
func (t *Test) addText(c Comparison, v Value) (Value, Scale) {
	text, m := v.Text(), v.Classify(c.Zone)
	isLoose := c.readsSpellings(Value{}, v)
	if isLoose && !words.IsASCII(text) {
		text, t.composed = words.NFC(text), true
	}
	t.Texts = append(t.Texts, text)

	isDateToo := m.Class == Numeral && v.isCompactTime()
	if isLoose {
		t.Respelled, t.dates = max(t.Respelled, respelled(v, m, isDateToo)), t.dates || isDateToo
	}
	switch {
	case m.Class == DateInDoubt, m.Class == Period && isLoose && IsMonth(text):
	case m.Class == NullWord && !c.Right.isFixed(): // A field's NA is null against a number.
	case isDateToo && len(text) > len("20240131"):
	case m.Class == WithUnit:
		return m.Value, Scale{Class: NumberClass, Unit: m.Unit}
	case m.Class.Has(Numeral | TimeText | DurationText):
		return m.Value, scaleOf(m.Value, c.Zone)
	case m.Class == Word || m.Class == NullWord:
		return wordAsValue(v)
	default:
		return v, Scale{Class: Characters}
	}
	return v, Scale{}
}

// isCompactTime reports whether a numeral is also a date such as 20240131, perhaps with a time of day.
func (v Value) isCompactTime() bool {
	if len(v.Text()) < len("20240131") {
		return false
	}
	_, reading := v.Read(lang.Time, nil)
	return reading == Readable
}

// respelled returns where a typed text equals other spellings.
func respelled(v Value, m Meaning, isDateToo bool) Respelled {
	switch {
	case isDateToo:
		return Anywhere
	case m.Class == Word && isTruthWord(v.Text()), m.Class == Numeral && !m.Code:
		if v.IsArgument() {
			return Anywhere
		}
		return InCells
	case m.Code, m.Class.Has(NullWord | Word | NumberLike), m.Class == Period && !IsMonth(v.Text()):
		return Nowhere
	}
	return Anywhere
}

// wordAsValue knows the few words that a boolean or a number equals, such as yes and Inf.
func wordAsValue(word Value) (Value, Scale) {
	if truth, reading := ReadBool(word.Text()); reading == Readable {
		return truth, Scale{Class: BooleanClass}
	}
	if amount, reading := ReadAmount(word.Text(), word.Notation()); reading == Readable {
		return amount.Number, Scale{Class: NumberClass, Unit: amount.Unit}
	}
	return word, Scale{Class: Characters, strangers: NumberClass}
}

// sortCuts puts the points of an equality in order, and makes the rest of each of the days invalid.
func (t *Test) sortCuts(days []Value) {
	if t.Cuts == nil {
		return
	}
	for _, day := range days {
		t.Cuts = append(t.Cuts, Cut{Value: day.NextDay(t.Zone)})
	}
	// Of two cuts at one place, the true one comes first, and stays.
	slices.SortFunc(t.Cuts, func(a, b Cut) int {
		if order := compareAlike(a.Value, b.Value); order != 0 {
			return order
		}
		return int(b.At) - int(a.At)
	})
	t.Cuts = slices.CompactFunc(t.Cuts, func(a, b Cut) bool { return compareAlike(a.Value, b.Value) == 0 })
	for _, day := range days {
		first, _ := t.find(day)
		last, _ := t.find(day.NextDay(t.Zone))
		for i := first; i < last; i++ {
			t.Cuts[i].After = lang.Invalid
		}
	}
}

// A Bound is one ordering against a constant.
type Bound struct {
	Op     lang.Op
	Value  Value
	Origin Origin
}

// Within returns the test of whether the left side meets every bound: two for between, else one.
// Each bound has its own origin, which takes the place of c.Right.
func (c Comparison) Within(bounds ...Bound) *Test {
	if ranked := c.ranked(bounds); ranked != nil {
		return &Test{Ranked: ranked}
	}
	t := c.meeting(bounds[0])
	for _, b := range bounds[1:] {
		t = t.and(c.meeting(b))
	}
	if t.Class == 0 || c.Left.isFixed() {
		return new(Test).prepared()
	}
	return t.prepared()
}

func (c Comparison) meeting(b Bound) *Test {
	c.Right = b.Origin
	v, truth := b.Value, func(order int) lang.Truth { return AnswerOf(b.Op.Holds(order)).Truth }
	t := &Test{Scale: scaleOf(v, c.Zone), Below: truth(-1)}
	if v.class() == Word {
		v, t.Scale = c.placeOfBound(v)
	}
	if orderings.at(v.class(), v.class()).method == incomparable {
		return new(Test)
	}
	t.Cuts = []Cut{{Value: v.Instant(), At: truth(0), After: truth(1)}}
	var end Value // of the day or the period that v starts
	switch {
	case b.Op != lang.OpLessOrEqual || !c.Right.isFixed():
		return t
	case v.IsDay():
		end = v.NextDay(c.Zone)
	case t.Class == Period: // It ends with a digit, and the next character comes after all texts that start with it.
		last := len(v.Text()) - 1
		end = OwnedText(v.Text()[:last] + string(v.Text()[last]+1))
	default:
		return t
	}
	t.Cuts[0].After = lang.Invalid
	t.Cuts = append(t.Cuts, Cut{Value: end})
	return t
}

// placeOfBound returns the place and the scale of a constant text in an ordering.
func (c Comparison) placeOfBound(v Value) (Value, Scale) {
	m := c.AsBound(v)
	switch {
	case m.Class == Characters:
		return v, Scale{Class: Characters, quoted: true}
	case !c.Right.isFixed(): // A known field's text has no more say than the subject has.
	case m.Class == WordBound && !HasOwnOrder(v.Text()):
		composed := !words.IsASCII(v.Text())
		return OwnedText(words.NFC(v.Text())), Scale{Class: WordBound, quoted: true, composed: composed}
	case m.Class == Period:
		period := strings.TrimSpace(v.Text())
		return OwnedText(period), Scale{Class: Period, Unit: shapeOf(period), quoted: true}
	case m.Class == WithUnit:
		return m.Value, Scale{Class: NumberClass, Unit: m.Unit, quoted: true}
	case !m.Class.Has(anyText):
		scale := scaleOf(m.Value, c.Zone)
		scale.quoted = true
		return m.Value, scale
	}
	return v, Scale{}
}

// and returns the test that both orderings hold.
func (t *Test) and(other *Test) *Test {
	if t.Class == 0 || t.Class != other.Class || t.Unit != other.Unit {
		return new(Test)
	}
	// A stretch is invalid in at most one of the two, so the greater truth serves where neither is false.
	and := func(a, b lang.Truth) lang.Truth {
		if a == lang.False || b == lang.False {
			return lang.False
		}
		return max(a, b)
	}
	both := &Test{Scale: t.Scale, Below: and(t.Below, other.Below)}
	both.quoted, both.composed = t.quoted || other.quoted, t.composed || other.composed
	cuts := slices.Concat(t.Cuts, other.Cuts)
	slices.SortFunc(cuts, func(a, b Cut) int { return compareAlike(a.Value, b.Value) })
	before := both.Below
	for i, cut := range cuts {
		a, b := t.cutAt(cut.Value), other.cutAt(cut.Value)
		cut.At, cut.After = and(a.At, b.At), and(a.After, b.After)
		isRepeat := i > 0 && compareAlike(cut.Value, cuts[i-1].Value) == 0
		if !isRepeat && (cut.At != before || cut.After != before) {
			both.Cuts, before = append(both.Cuts, cut), cut.After
		}
	}
	return both
}

// cutAt returns the answers at a place and just after it, whether or not the test has a cut there.
func (t *Test) cutAt(place Value) Cut {
	i, found := t.find(place)
	switch {
	case found:
		return t.Cuts[i]
	case i == 0:
		return Cut{place, t.Below, t.Below}
	}
	return Cut{place, t.Cuts[i-1].After, t.Cuts[i-1].After}
}

// An Interval is a stretch of a scale. A null end stands for no end, and an open one is left out.
type Interval struct {
	Low, High         Value
	LowOpen, HighOpen bool
}

// IsPoint reports whether the interval holds one value.
func (i Interval) IsPoint() bool {
	return !i.Low.IsNull() && !i.High.IsNull() && compareAlike(i.Low, i.High) == 0
}

// Intervals returns, in order, the stretches in which the test gives one of the answers.
func (t *Test) Intervals(answers ...lang.Truth) (intervals []Interval) {
	inside := slices.Contains(answers, t.Below)
	var current Interval
	// cross steps over an edge, which lies just before a cut or just after it.
	cross := func(at Value, isAfter bool, next lang.Truth) {
		switch entered := slices.Contains(answers, next); {
		case entered && !inside:
			current, inside = Interval{Low: at, LowOpen: isAfter}, true
		case inside && !entered:
			current.High, current.HighOpen = at, !isAfter
			intervals, inside = append(intervals, current), false
		}
	}
	for _, cut := range t.Cuts {
		cross(cut.Value, false, cut.At)
		cross(cut.Value, true, cut.After)
	}
	if inside {
		intervals = append(intervals, current)
	}
	return intervals
}
