package value

import (
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A Scale is what a [Test] reads its subject as. Tests on equal scales can share one reading, as an index does.
//
// A scale takes only plain values, whose answer follows from their place on it. It leaves the rest, such as a
// float32 or a date in doubt, to a [Comparison]. So the finer points of the language are stated only there.
type Scale struct {
	// Class is BooleanClass, NumberClass, TimeClass, DurationClass, VersionClass, Period, WordBound
	// or Characters. It is zero if the constants have no one reading, and then no value is plain.
	Class Class
	// Unit is the unit of a number, or the shape of a period with zeros for its digits.
	Unit string
	// Zone is that of a time which names none.
	Zone *time.Location

	// strangers are the classes of value that are plain though they do not read as Class.
	// Such a value equals no constant, unless it has the same characters.
	strangers Class
	// quoted says that some constant is a text, against which an enum goes by its name.
	quoted bool
	// composed says that a text must be in NFC, as some constant has accents.
	composed bool
	// dates says that some constant is a date too, as '20240131' is.
	dates bool
}

// Read returns the place of v on the scale, and whether v is plain. A stranger comes back
// as it is, and so is of another kind than the scale. An enum may come back as its name.
func (s *Scale) Read(v Value) (_ Value, plain bool) {
	switch class := v.class(); {
	case class == Word:
		return s.readText(v)
	case class == EnumClass && s.strangers.Has(EnumClass):
		return s.readText(v.Name())
	case class == NumberClass && s.Class == BooleanClass && !s.quoted:
		truth, reading := v.readAs(lang.Boolean, nil)
		return truth, reading == Readable
	case class == EnumClass && !s.quoted, class == NumberClass:
		isPlain := s.Class == NumberClass && unitsAgree("", s.Unit) && !v.IsFloat32()
		return v, isPlain || s.strangers.Has(NumberClass)
	default:
		return v, class == s.Class && v.tag&flagStopwatch == 0
	}
}

func (s *Scale) readText(v Value) (_ Value, plain bool) {
	text := v.Text()
	if s.composed && !words.IsPlainlyNFC(text) {
		return v, false
	}
	var read Value
	switch s.Class {
	case 0, VersionClass:
		return v, false
	case Characters:
		return v, true
	case WordBound:
		return v, IsPlainWord(text)
	case Period:
		return v, startsWithYear(text) && startsInShapeOf(text, s.Unit) && text == trim(text)
	case NumberClass:
		amount, _ := ReadAmount(text, v.Notation())
		if s.dates && len(text) >= len("20240131000000") {
			return v, false
		}
		if unitsAgree(amount.Unit, s.Unit) {
			read = amount.Number
		}
	case TimeClass:
		read, _ = ReadTime(text, v.Notation(), s.Zone)
	case DurationClass:
		read, _ = v.Read(lang.Duration, nil)
	case BooleanClass:
		read, _ = ReadBool(text)
	}
	if !read.IsNull() {
		return read, read.tag&flagStopwatch == 0
	}
	return v, s.strangers.Has(anyText) && (s.strangers&anyText == anyText || s.strangers.Has(v.Classify(s.Zone).Class))
}

// IsQuoted reports whether some constant is a text.
func (s *Scale) IsQuoted() bool { return s.quoted }

// Kind returns the kind of the places on the scale, or Null if it has none.
func (s *Scale) Kind() lang.Kind {
	for _, kind := range [...]lang.Kind{lang.Boolean, lang.Number, lang.Time, lang.Duration} {
		if kindClasses[kind] == s.Class {
			return kind
		}
	}
	if s.Class == 0 {
		return lang.Null
	}
	return lang.Text
}

// scaleOf returns the scale on which a value of the language lies.
func scaleOf(v Value, zone *time.Location) Scale {
	switch class := v.class(); {
	case v.IsFloat32() || v.tag&flagStopwatch != 0:
	case class == TimeClass:
		return Scale{Class: class, Zone: zone}
	case class.Has(BooleanClass | NumberClass | DurationClass | VersionClass):
		return Scale{Class: class}
	}
	return Scale{}
}

// shapeOf returns a period with zeros for its digits.
func shapeOf(period string) string {
	shape := []byte(period)
	for i, c := range shape {
		if isDigit(c) {
			shape[i] = '0'
		}
	}
	return string(shape)
}
