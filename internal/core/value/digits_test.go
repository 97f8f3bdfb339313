package value

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rowsift/rowsift/lang"
)

func TestReadDigitsAgreesWithItsLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 8))
	for range 200_000 {
		text, mark := make([]byte, random.IntN(20)), ".,"[random.IntN(2)]
		for i := range text {
			text[i] = "01234567890123456789.,"[random.IntN(22)]
			if random.IntN(20) == 0 {
				text[i] = byte(random.Uint32())
			}
		}
		n, places, ok := readDigits(string(text), mark)
		wantN, wantPlaces, wantOK := readDigitsByLoop(string(text), mark)
		if ok != wantOK || ok && (n != wantN || places != wantPlaces) {
			t.Fatalf("%q with %c gave %d, %d, %v; want %d, %d, %v",
				text, mark, n, places, ok, wantN, wantPlaces, wantOK)
		}
	}
}

// readDigitsByLoop is the obvious way to do what readDigits does.
func readDigitsByLoop(s string, mark byte) (n int64, places int, ok bool) {
	if s == "" || len(s) > maxPlainDigits {
		return 0, 0, false
	}
	for i := range len(s) {
		if digit := s[i] - '0'; digit <= 9 {
			n = n*10 + int64(digit)
		} else if s[i] == mark && places == 0 && i < len(s)-1 {
			places = len(s) - 1 - i
		} else {
			return 0, 0, false
		}
	}
	return n, places, true
}

// mutations yields texts that differ from the examples in a few characters.
func mutations(alphabet string, examples ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		random, letters := rand.New(rand.NewPCG(5, 5)), []rune(alphabet)
		for i := range 100_000 {
			text := []rune(examples[i%len(examples)])
			for range random.IntN(3) {
				at := random.IntN(len(text))
				inserted := []rune{letters[random.IntN(len(letters))]}[:random.IntN(2)]
				text = slices.Replace(text, at, at+random.IntN(2)*min(1, len(text)-1), inserted...)
			}
			if !yield(string(text)) {
				return
			}
		}
	}
}

func TestShortAmountsAreReadAsLongOnes(t *testing.T) {
	read := 0
	for text := range mutations("0019.,$€- ", "$7,958.78", "-1.234,56 €", "12.500", "£0.99", "1,234,567", "950€") {
		for _, mark := range []lang.DecimalMark{lang.PlainDecimal, lang.DecimalPoint, lang.DecimalComma} {
			var got Amount
			if got.Number, got.Digits, got.Unit = shortAmount(text, mark); got.Number.IsNull() {
				continue
			}
			read++
			want, _ := ReadAmount(" "+text, lang.Notation{Decimal: mark}) // The space keeps it off the short path.
			if got != want {
				t.Fatalf("%q under mark %d is %+v, want %+v", text, mark, got, want)
			}
		}
	}
	if read < 50_000 {
		t.Errorf("only %d texts were short", read)
	}
}

func TestUsualTimesAreReadAsOthers(t *testing.T) {
	examples := []string{
		"2024-02-29", "2024-07-07 19:50:02", "2023-12-31T23:59:59.125Z", "2024-01-31T08:00:00+01:00",
		"05/22/2022", "12/11/2022 11:00:00", "31.01.2024",
	}
	for text := range mutations("01239-/.: TZ+PM", examples...) {
		for order := lang.AnyOrder; order <= lang.YearFirst; order++ {
			got, reading := ReadTime(text, lang.Notation{Dates: order}, nil)
			want, wantReading := ReadTime(" "+text, lang.Notation{Dates: order}, nil) // The space is unusual.
			if got != want || reading != wantReading {
				t.Fatalf("%q in order %d is %v, want %v", text, order, got, want)
			}
		}
	}
}

func TestLongNumbersAreDecidedAsTheyCompare(t *testing.T) {
	bound := Float(0.7425662043880877)
	test := Comparison{}.Within(Bound{Op: lang.OpGreater, Value: bound, Origin: Constant})
	for text := range mutations("0789.e-", "0.7425662043880877", "0.74256620438808770001", "-3.1115025255914937") {
		want := Comparison{}.Answer(lang.OpGreater, Text(text), bound).Truth
		if got := test.OfText(Text(text)); got != want && got != Undecided {
			t.Fatalf("%s > %v is %v, want %v", text, bound, got, want)
		}
	}
}
