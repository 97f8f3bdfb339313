package eval

import (
	"math"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// set answers x in (constants) without comparing x with each.
//
// A constant is filed under the key of each value that it can be read as. x is looked
// up under its own keys, and compared with what is found there. What any other
// constant answers (false, unknown or invalid) depends only on its sort, so one of
// each sort is compared too. [value.Comparison.Equal] has the last word throughout.
type set struct {
	rules   value.Comparison
	values  []value.Value
	index   func() *setIndex
	singles func() map[float32]bool
}

type setIndex struct {
	byKey map[key][]member
	// kinds are those that a row's value must be read as.
	kinds lang.Kind
	// hasDays says that a time must also be looked up under its day, and hasAmounts that a text must under its amount.
	hasDays, hasAmounts bool
	examples            []value.Value
}

type member struct {
	value value.Value
	sort  sort
	unit  string
}

// sort is all that comparing with a constant can depend on, besides its value and its unit.
type sort struct {
	kind                     lang.Kind
	readings                 [len(readableKinds)]value.Reading
	digit, empty, ascii      bool
	day, month, clock, code  bool
	hasUnit, equalsAsANumber bool
}

var readableKinds = [...]lang.Kind{lang.Boolean, lang.Number, lang.Time, lang.Duration}

// key is the same for two values of one kind just if they are equal, or a text and its accents are.
type key struct {
	kind     lang.Kind
	fraction int32
	word     int64
	text     string
}

func keyOf(v value.Value) key {
	k := key{kind: v.Kind()}
	switch {
	case k.kind == lang.Text || v.IsEmptyCell(): // The null of a cell such as NA equals that text.
		k.kind, k.text = lang.Text, words.NFC(v.Text())
	case k.kind == lang.Time:
		k.word, k.fraction = v.Time().Unix(), int32(v.Time().Nanosecond())
	case k.kind == lang.Boolean: // True equals 1.
		k.kind, k.word = lang.Number, v.Int()
	case k.kind == lang.Duration:
		k.word = int64(v.Duration())
	case k.kind == lang.Number:
		if n, whole := v.Whole(); whole {
			k.word = n
		} else if f := v.Float(); v.IsBig() || v.IsLong() || math.Abs(f) >= 1<<63 {
			k.text = string(v.AppendDigits(nil))
		} else {
			k.word, k.fraction = int64(math.Float64bits(f)), 1
		}
	}
	return k
}

// newSet builds its index at first need: a fast path answers for most rows.
func newSet(rules value.Comparison, values []value.Value) *set {
	s := &set{rules: rules, values: values}
	s.index, s.singles = sync.OnceValue(s.buildIndex), sync.OnceValue(s.buildSingles)
	return s
}

// buildIndex returns nil if some constant is a version or a value of an enum, as those have no one key.
func (s *set) buildIndex() *setIndex {
	if slices.ContainsFunc(s.values, value.Value.IsVersion) || slices.ContainsFunc(s.values, value.Value.IsEnum) {
		return nil
	}
	index, seen := &setIndex{byKey: make(map[key][]member, len(s.values))}, map[sort]bool{}
	for _, v := range s.values {
		m, readings := s.memberOf(v)
		for _, as := range readings {
			index.add(as, m)
		}
		index.add(v, m)
		// Among texts, only a time or a clock time equals other spellings.
		index.kinds |= v.Kind() | readings[asTime].Kind()
		if m.sort.clock {
			index.kinds |= lang.Duration
		}
		index.hasDays = index.hasDays || m.sort.day
		index.hasAmounts = index.hasAmounts || m.sort.equalsAsANumber
		// A date such as 01/02/2024 has no one key, so each is compared.
		if !seen[m.sort] || m.sort.readings[asTime] == value.Ambiguous && !m.sort.code {
			seen[m.sort], index.examples = true, append(index.examples, v)
		}
	}
	return index
}

// These are places in readableKinds.
const asNumber, asTime = 1, 2

// memberOf describes a constant, and returns what it reads as in each of readableKinds.
func (s *set) memberOf(v value.Value) (m member, read [len(readableKinds)]value.Value) {
	m = member{value: v, sort: sort{kind: v.Kind()}}
	switch v.Kind() {
	case lang.Number: // 20060426 equals that date.
		read[asTime], m.sort.readings[asTime] = v.ReadDate(s.rules.Zone)
	case lang.Text:
		text := v.Text()
		m.sort.digit, m.sort.empty, m.sort.ascii = value.HasDigit(text), text == "", words.IsASCII(text)
		for i, kind := range readableKinds {
			read[i], m.sort.readings[i] = v.Read(kind, s.rules.Zone)
		}
		amount, _ := value.ReadAmount(text, v.Notation())
		_, m.sort.clock = value.ReadClock(text)
		m.sort.code, m.sort.month, m.sort.hasUnit = value.MayBeCode(text), value.IsMonth(text), amount.Unit != ""
		if v.EqualsByAmount() {
			read[asNumber], m.unit, m.sort.equalsAsANumber = amount.Number, amount.Unit, true
		}
	}
	m.sort.day = v.IsDay() || read[asTime].IsDay()
	return m, read
}

func (index *setIndex) add(as value.Value, m member) {
	if !as.Kind().Has(lang.Scalar) {
		return
	}
	k := keyOf(as)
	for _, other := range index.byKey[k] {
		if other.sort == m.sort && other.unit == m.unit {
			return
		}
	}
	index.byKey[k] = append(index.byKey[k], m)
}

// buildSingles serves float32 fields, which equal whatever rounds to them.
func (s *set) buildSingles() map[float32]bool {
	singles := map[float32]bool{}
	for _, v := range s.values {
		if n := v.As(lang.Number, nil); n.Kind() == lang.Number {
			singles[float32(n.Float())] = true
		}
	}
	return singles
}

func (s *set) has(v value.Value) value.Answer {
	index := s.index()
	// A constant on the left, as in current_date() in (…), decides how those on the right are read.
	if index == nil || v.IsVersion() || s.rules.Left == value.Constant {
		return s.equalsAny(v, s.values)
	}
	if v.IsFloat32() && s.singles()[float32(v.Float())] {
		return value.AnswerOf(true)
	}
	answer := s.under(index, v, v)
	if v.IsEnum() {
		answer = answer.Or(s.under(index, v, v.Name())).Or(s.under(index, v, v.Name().QuantityOrText(s.rules.Zone)))
	}
	for _, kind := range readableKinds {
		if answer.Truth == lang.True {
			return answer
		}
		if index.kinds.Has(kind) || kind == lang.Number && index.hasAmounts {
			answer = answer.Or(s.under(index, v, s.readAs(kind, v)))
		}
	}
	if answer.Truth == lang.True {
		return answer
	}
	return answer.Or(s.equalsAny(v, index.examples))
}

// readAs returns the value of another kind that v may be compared as, or null.
func (s *set) readAs(kind lang.Kind, v value.Value) (read value.Value) {
	switch {
	case v.Kind() == lang.Text && kind == lang.Number:
		amount, _ := value.ReadAmount(v.Text(), v.Notation())
		read = amount.Number
	case v.Kind() == lang.Text:
		read, _ = v.Read(kind, s.rules.Zone)
	case v.Kind() == lang.Number && kind == lang.Time:
		read, _ = v.ReadDate(s.rules.Zone)
	}
	return read
}

// under compares v with the constants that are filed under the key of as.
func (s *set) under(index *setIndex, v, as value.Value) value.Answer {
	answer := value.AnswerOf(false)
	if !as.Kind().Has(lang.Scalar) && !as.IsEmptyCell() {
		return answer
	}
	found := [2][]member{index.byKey[keyOf(as)]}
	if as.Kind() == lang.Time && index.hasDays && !as.IsDay() { // Against its own day, a time is invalid.
		found[1] = index.byKey[keyOf(as.Day(s.rules.Zone))]
	}
	for _, members := range found {
		for i := 0; i < len(members) && answer.Truth != lang.True; i++ {
			answer = answer.Or(s.rules.Equal(v, members[i].value))
		}
	}
	return answer
}

func (s *set) equalsAny(v value.Value, constants []value.Value) value.Answer {
	answer := value.AnswerOf(false)
	for i := 0; i < len(constants) && answer.Truth != lang.True; i++ {
		answer = answer.Or(s.rules.Equal(v, constants[i]))
	}
	return answer
}
