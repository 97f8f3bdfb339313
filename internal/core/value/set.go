package value

import (
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A Profile is all that the table can tell of a scalar besides its size, its unit and its spelling. Values
// with one profile are treated alike: by the checker, and by a comparison with something that neither is near.
type Profile struct {
	class Class
	// readings has how a text reads as each of readableKinds. A number may read as a date or a boolean.
	readings                 [len(readableKinds)]Reading
	digit, blank, ascii      bool
	day, month, code, isCell bool
}

var readableKinds = [...]lang.Kind{lang.Boolean, lang.Number, lang.Time, lang.Duration}

// Profile returns the profile of v. That of a list or an object tells only its class.
func (v Value) Profile(zone *time.Location) Profile {
	p := Profile{class: v.class(), day: v.IsDay(), isCell: v.IsCell()}
	if p.class != Word && p.class != NumberClass {
		return p
	}
	if p.class == Word {
		s, m := v.Text(), v.Classify(zone)
		p.class, p.day, p.code = m.Class, m.Value.IsDay(), m.Code || m.Class.Has(mayBeDate) && MayBeCode(s)
		p.digit, p.blank, p.ascii, p.month = HasDigit(s), trim(s) == "", words.IsASCII(s), IsMonth(s)
	}
	for i, kind := range readableKinds {
		_, p.readings[i] = v.readAs(kind, zone)
	}
	return p
}

// AppendProfiles appends the profile of a scalar, or that of a list and the different ones of its elements.
// It reports false for any other value, and for an [Argument], of which the checker also reads the characters.
func (v Value) AppendProfiles(profiles []Profile) (_ []Profile, ok bool) {
	isPlain := func(v Value) bool { return v.Kind()&^lang.Scalar == 0 && !v.IsArgument() && !v.IsEnum() }
	profiles = append(profiles, v.Profile(nil))
	if v.Kind() != lang.List {
		return profiles, isPlain(v)
	}
	first := len(profiles)
	for element, cursor := v.Next(0); cursor >= 0; element, cursor = v.Next(cursor) {
		if !isPlain(element) {
			return profiles, false
		}
		if p := element.Profile(nil); !slices.Contains(profiles[first:], p) {
			profiles = append(profiles, p)
		}
	}
	return append(profiles, Profile{}), true // This ends the list.
}

// readAs returns the value of another kind that v may be compared as. An amount gives its number, whatever its unit.
func (v Value) readAs(kind lang.Kind, zone *time.Location) (Value, Reading) {
	switch {
	case v.Kind() == lang.Text && kind == lang.Number:
		amount, reading := ReadAmount(v.Text(), v.Notation())
		if !amount.isNumber() {
			reading = Unreadable
		}
		return amount.Number, reading
	case v.Kind() == lang.Text:
		return v.Read(kind, zone)
	case v.Kind() == lang.Number && kind == lang.Time:
		return v.ReadDate(zone)
	case v.Kind() == lang.Number && kind == lang.Boolean:
		if n, whole := v.Whole(); whole && (n == 0 || n == 1) {
			return Bool(n == 1), Readable
		}
	}
	return Value{}, Unreadable
}

// A Set answers x in (constants) for any x, without comparing x with each.
//
// A constant is filed under the key of each value that it can be read as. x is looked
// up under its own keys, and compared with what is found there. What any other
// constant answers (false, unknown or invalid) depends only on its [Profile], so one of
// each profile is compared too. [Comparison.Equal] has the last word throughout.
type Set struct {
	rules   Comparison
	values  []Value
	index   func() *setIndex
	singles func() map[float32]bool
}

type setIndex struct {
	byKey map[key][]member
	// kinds are those that a row's value must be read as.
	kinds lang.Kind
	// hasDays says that a time must also be looked up under its day.
	hasDays  bool
	examples []Value
}

type member struct {
	value   Value
	profile Profile
	unit    string
}

// key is the same for two values of one kind just if they are equal, or a text and its accents are.
type key struct {
	kind     lang.Kind
	fraction int32
	word     int64
	text     string
}

func keyOf(v Value) key {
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

// Among returns the set of constants on the right. It builds its index at first need, since a [Test] answers most rows.
func (c Comparison) Among(values []Value) *Set {
	s := &Set{rules: c, values: values}
	s.index, s.singles = sync.OnceValue(s.buildIndex), sync.OnceValue(s.buildSingles)
	return s
}

// buildIndex returns nil if some constant has no one key, as a version or a value of an enum has not.
func (s *Set) buildIndex() *setIndex {
	hasNoKey := func(v Value) bool {
		return v.IsFloat32() || v.class().Has(VersionClass|EnumClass|ListClass|objects)
	}
	if slices.ContainsFunc(s.values, hasNoKey) {
		return nil
	}
	index, seen := &setIndex{byKey: make(map[key][]member, len(s.values))}, map[Profile]bool{}
	for _, v := range s.values {
		m := member{value: v, profile: v.Profile(s.rules.Zone)}
		if m.profile.class == WithUnit {
			m.unit = v.Classify(s.rules.Zone).Unit
		}
		index.add(v, m)
		for _, kind := range readableKinds {
			as, _ := v.readAs(kind, s.rules.Zone)
			index.add(as, m)
		}
		// A date such as 01/02/2024 has no one key, so each is compared.
		if !seen[m.profile] || m.profile.class == DateInDoubt && !m.profile.code {
			seen[m.profile], index.examples = true, append(index.examples, v)
		}
	}
	return index
}

// add files a constant under one of its readings, unless one that would answer alike is there already.
func (index *setIndex) add(as Value, m member) {
	if !as.Kind().Has(lang.Scalar) {
		return
	}
	index.kinds, index.hasDays = index.kinds|as.Kind(), index.hasDays || as.IsDay()
	k := keyOf(as)
	answersAlike := func(other member) bool {
		if k.kind == lang.Text {
			return other.value.Text() == m.value.Text()
		}
		// A cell's TRUE equals 'true' and not 'yes', though both read as true.
		return other.profile == m.profile && other.unit == m.unit && (as.Kind() != lang.Boolean ||
			other.value.Kind() != lang.Text || strings.EqualFold(other.value.Text(), m.value.Text()))
	}
	if !slices.ContainsFunc(index.byKey[k], answersAlike) {
		index.byKey[k] = append(index.byKey[k], m)
	}
}

// buildSingles serves float32 fields, which equal whatever rounds to them.
func (s *Set) buildSingles() map[float32]bool {
	singles := map[float32]bool{}
	for _, v := range s.values {
		if n := v.As(lang.Number, nil); n.Kind() == lang.Number {
			singles[float32(n.Float())] = true
		}
	}
	return singles
}

// Has answers whether v equals one of the constants.
func (s *Set) Has(v Value) Answer {
	// A constant on the left, as in current_date() in (…), decides how those on the right are read.
	if len(s.values) <= 2 || v.class().Has(VersionClass|EnumClass|SpelledClass) || s.rules.Left.isFixed() {
		return s.equalsAny(v, s.values)
	}
	index := s.index()
	if index == nil {
		return s.equalsAny(v, s.values)
	}
	if v.IsFloat32() && s.singles()[float32(v.Float())] {
		return AnswerOf(true)
	}
	answer := s.under(index, v, v)
	if v.IsEmptyCell() {
		answer = answer.Or(s.under(index, v, Text("")))
	}
	for _, kind := range readableKinds {
		if answer.Truth != lang.True && index.kinds.Has(kind) {
			as, _ := v.readAs(kind, s.rules.Zone)
			answer = answer.Or(s.under(index, v, as))
		}
	}
	if answer.Truth == lang.True {
		return answer
	}
	return answer.Or(s.equalsAny(v, index.examples))
}

// under compares v with the constants that are filed under the key of as.
func (s *Set) under(index *setIndex, v, as Value) Answer {
	answer := AnswerOf(false)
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

func (s *Set) equalsAny(v Value, constants []Value) Answer {
	answer := AnswerOf(false)
	for i := 0; i < len(constants) && answer.Truth != lang.True; i++ {
		answer = answer.Or(s.rules.Equal(v, constants[i]))
	}
	return answer
}
