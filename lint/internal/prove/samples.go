package prove

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// sample stands for all the values that a subject's tests cannot tell from it.
type sample struct {
	value value.Value
	// exact says that it stands for one spelling. Otherwise its own spelling means
	// nothing, and characters says where in code point order the spellings lie.
	exact      bool
	characters string
	// wild stands for values of which no example could be made.
	wild bool
}

// costOfSample is the steps of the budget that making one sample takes.
const costOfSample = 8

// sample chooses the subject's samples, and reports whether the budget allowed it.
func (p *Prover) sample(s *subject) bool {
	if s.sampled {
		return s.count > 0
	}
	s.sampled = true
	constants, places := s.cuts()
	const maxPerConstant = 18
	if !p.affordEach(len(s.only)+(len(constants)+4)*maxPerConstant*len(places), costOfSample) {
		return false
	}
	b := sampler{subject: s, places: places, named: map[string]bool{}}
	if !s.isConstant {
		s.samples = []sample{
			{}, {value: value.Cell("", lang.Notation{})}, {value: value.WrongKind(value.Int(0), lang.Text)},
		}
	}
	for _, v := range s.only {
		s.samples = append(s.samples, sample{value: v, exact: true})
	}
	for _, v := range s.only {
		if v.Kind() == lang.Text && !s.isConstant && value.IsNullWord(v.Text()) {
			s.samples = append(s.samples, sample{value: value.NullCell(v.Text())})
		}
	}
	if s.only == nil {
		b.addAll(constants)
	}
	s.count = len(s.samples)
	return true
}

// cuts returns the constants that the subject is compared with, and the least
// text of each stretch into which its tests cut code point order.
func (s *subject) cuts() (constants []value.Value, places []string) {
	places = []string{""}
	seen := map[string]bool{}
	for _, t := range s.tests {
		if prefix := t.pattern.prefix; t.pattern.isPrefix && prefix != "" {
			last := len(prefix) - 1
			places = append(places, prefix, prefix[:last]+string([]byte{prefix[last] + 1}))
		}
		if t.data == nil {
			continue
		}
		// The cuts add the end of each day to the constants.
		ends := slices.Clone(t.constants)
		for _, cut := range t.data.Cuts {
			if cut.Value.Kind() == lang.Time {
				ends = append(ends, cut.Value)
			}
		}
		for _, c := range ends {
			if len(t.data.Texts) == 0 && s.scale == textScale {
				places = append(places, c.Text(), c.Text()+"\x00")
			}
			if s.scale.unit != "" && c.Kind() == lang.Text {
				c = c.Classify(nil).Value
			}
			if spelling := spellingOf(c); !seen[spelling] {
				seen[spelling], constants = true, append(constants, c)
			}
		}
	}
	slices.Sort(places)
	return constants, slices.Compact(places)
}

type sampler struct {
	*subject
	places []string
	named  map[string]bool
	// decimals is the most digits that a constant has after its point.
	decimals int
}

// otherTexts has one text for each way to read that no constant brings: as a
// boolean, as only one of a number and a boolean or duration, as missing, as
// nothing with and without a digit, and as an ambiguous date.
var otherTexts = []string{"yes", "no", "1.0", "0.0", "-0", "NA", "?", "?1", "01/02/2024"}

func (b *sampler) addAll(constants []value.Value) {
	quantities := []value.Value{value.Int(0), value.Int(1), value.Duration(0), value.Time(time.Unix(0, 0))}
	b.addNamed("")
	for _, c := range constants {
		if c.Kind() == lang.Text {
			b.addNamed(c.Text())
		}
		for _, kind := range []lang.Kind{lang.Number, lang.Time, lang.Duration} {
			if q := c.As(kind, b.rules.Zone); q.Kind() == kind {
				quantities = append(quantities, q)
			}
		}
	}
	for _, q := range quantities {
		if q.Kind() == lang.Number {
			_, fraction, _ := strings.Cut(string(q.AppendDigits(nil)), ".")
			b.decimals = max(b.decimals, len(fraction))
		}
	}
	b.addQuantity(value.Int(1900_01_01)) // the first and the last number that is also a date
	b.addQuantity(value.Int(2199_12_31))
	b.addQuantity(value.Float(math.Inf(-1)))
	b.add(sample{value: value.Float32(float32(math.Inf(-1)))})
	for _, q := range quantities {
		b.addAround(q)
	}
	for _, text := range otherTexts {
		b.add(sample{value: b.unnamed(text)})
	}
	b.add(sample{value: value.Bool(true), exact: true})
	b.add(sample{value: value.Bool(false), exact: true})
	b.add(sample{value: value.List(nil), exact: true})
}

func (b *sampler) add(x sample) {
	switch {
	case !b.admits(x.value):
	case x.exact:
		b.samples = append(b.samples, x)
	default:
		for _, x.characters = range b.places {
			b.samples = append(b.samples, x)
		}
	}
}

// addNamed adds a text that the condition spells out.
func (b *sampler) addNamed(text string) {
	if b.named[text] {
		return
	}
	b.named[text] = true
	b.addCells(text)
	if value.HasDigit(text) { // 16:05 equals '4:05 PM' too, even after lower()
		b.add(sample{value: b.unnamed(text)})
	}
	if b.cannotHold(text) {
		return
	}
	b.add(sample{value: value.Text(text), exact: words.IsASCII(text)}) // any other equals its decomposed forms too
	if value.IsNullWord(text) {
		b.samples = append(b.samples, sample{value: value.NullCell(text)})
	}
}

// addCells adds the cells that equal a text, or leave that in doubt, where strings with their characters do not.
func (b *sampler) addCells(text string) {
	if b.rules.EqualTo(value.Text(text)).Respelled != value.InCells {
		return
	}
	if !b.cannotHold(text) {
		b.add(sample{value: value.Cell(text, lang.Notation{}), exact: true})
	}
	other := b.unnamed(text).Text()
	if !value.HasDigit(text) { // It is true or false, which takes no space before it, but any case.
		other = strings.ToLower(text[:2]) + strings.ToUpper(text[2:])
	}
	b.add(sample{value: value.Cell(other, lang.Notation{})})
}

// unnamed returns a text that reads as the given one does, and is none of the constants.
func (b *sampler) unnamed(text string) value.Value {
	for text = " " + text; b.named[text]; {
		text = " " + text
	}
	return value.Text(text)
}

// addAround adds q and its nearest neighbours, which lie in the stretches on either side of it.
func (b *sampler) addAround(q value.Value) {
	b.addQuantity(q.Instant())
	switch q.Kind() {
	case lang.Time:
		b.addQuantity(value.Time(q.Time().Add(-1)))
		b.addQuantity(value.Time(q.Time().Add(1)))
		for days := -1; days <= 1; days++ { // the numbers that spell the days around it
			year, month, day := q.Time().In(cmp.Or(b.rules.Zone, time.UTC)).Date()
			year, month, day = time.Date(year, month, day+days, 0, 0, 0, 0, time.UTC).Date()
			b.addQuantity(value.Int(int64(year*1_00_00 + int(month)*1_00 + day)))
		}
	case lang.Duration:
		b.addQuantity(value.Duration(q.Duration() - 1))
		b.addQuantity(value.Duration(q.Duration() + 1))
	default:
		b.addQuantity(b.justAbove(q))
		single := float32(q.Float()) // a float32 field equals every constant that rounds to it
		b.add(sample{value: value.Float32(single)})
		b.add(sample{value: value.Float32(math.Nextafter32(single, float32(math.Inf(1))))})
	}
}

// addQuantity adds a number, time or duration, and the texts that read as it.
func (b *sampler) addQuantity(q value.Value) {
	text := b.unnamed(spellingOf(q))
	b.add(sample{value: q})
	if b.rules.Equal(text, q).Truth == lang.True {
		b.add(sample{value: text})
	} else {
		b.samples = append(b.samples, sample{wild: true}) // a time beyond the year 9999
	}
}

// spellingOf writes v so that it reads back as just that value.
func spellingOf(v value.Value) string {
	switch {
	case v.Kind() != lang.Number:
		return v.String()
	case v.IsFloat() && math.IsInf(v.Float(), -1):
		return "-1e999"
	}
	return string(v.AppendDigits(nil))
}

// justAbove returns a number between n and every greater constant.
// Numbers are compared exactly at any length, so there is always one.
func (b *sampler) justAbove(n value.Value) value.Value {
	sum, _ := new(big.Rat).SetString(string(n.AppendDigits(nil)))
	step, _ := new(big.Rat).SetString("1e-" + strconv.Itoa(b.decimals+1))
	above, _ := value.ReadNumber(sum.Add(sum, step).FloatString(b.decimals+1), lang.Notation{})
	return above
}
