package fuzz_test

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func FuzzReading(f *testing.F) {
	for _, text := range []string{
		"-12.5", " 1e3", "123456789012345678901", "0.000000000000001", "N/A", "yes", "1d12h",
		"1.100000000014d", "0.99999999999999999999d", "-1.5h30ms", "2024-02-29", "13/1/2024 4:05 PM",
		"2024-03-31T02:30:00.25", "2024-05-01 01:00:00 +02:00",
		"Tue, 30 Apr 2024 23:00:00 GMT", "Jan 31, 2024", "31.01.2024 23:59",
		"3/14/24", "22.02.18", "31-JAN-24 02.30.00 PM", "20060426",
		"0000-00-00", "Sun Dec 04 04:47:44 2005", "04/Dec/2005:04:47:44 +0000",
		"9:30", "17:41:44,5", "4 p.m.", "36:10:00", "1:23.45", "2 days, 3:04:05",
	} {
		f.Add(text, uint8(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, zone uint8) { checkReading(t, text, zones[int(zone)%len(zones)]) })
}

func FuzzAmounts(f *testing.F) {
	for _, text := range []string{
		"$1,200.50", "(45.00)", "45.00-", "950 €", "-R$ 5", "EUR 12", "7.5%",
		"512Mi", "1 234,5 kr.", "100,-", "$ -", "₹1,23,456.5", "1e3 km/h",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, _ := value.ReadAmount(text, lang.Notation{})
		number, unit := reference.ReadAmount(text)
		got, want := reference.Describe(forReference(amount.Number)), reference.Describe(number)
		if got != want || amount.Unit != unit {
			t.Fatalf("%q is %s %q, want %s %q", text, got, amount.Unit, want, unit)
		}
		// A column's decimal comma reads what the decimal point reads once the two marks are swapped.
		byPoint, _ := value.ReadAmount(text, lang.Notation{Decimal: lang.DecimalPoint})
		swapped := strings.NewReplacer(".", ",", ",", ".").Replace(text)
		byComma, _ := value.ReadAmount(swapped, lang.Notation{Decimal: lang.DecimalComma})
		if !byPoint.Number.IsNull() && !byComma.Number.IsNull() && byPoint.Number.String() != byComma.Number.String() {
			t.Fatalf("%q is %v by the point, and swapped %v by the comma", text, byPoint, byComma)
		}
		value.Text(text).Classify(nil) // It must not panic.
	})
}

func FuzzVersions(f *testing.F) {
	f.Add("v1.10", "1.10.0+build.5")
	f.Add("2.0.0-rc.1", "2.0.0-beta.11")
	f.Add("10.0.19041.1", "010.0-0.a")
	f.Fuzz(func(t *testing.T, a, b string) {
		order, answer := value.Comparison{}.Order(value.Text(a).AsVersion(), value.Text(b))
		x, okA := reference.ReadVersion(a).(reference.Version)
		y, okB := reference.ReadVersion(b).(reference.Version)
		if (answer.Truth == lang.True) != (okA && okB) || okA && okB && cmp.Compare(order, 0) != x.Compare(y) {
			t.Fatalf("%q against %q is %d and %v; the reference reads %q and %q", a, b, order, answer.Truth, x, y)
		}
	})
}

func TestReadingTimes(t *testing.T) {
	layouts := []string{
		time.RFC3339Nano, time.DateTime, time.DateOnly, time.RFC1123Z,
		"1/2/2006 3:04 PM", "02.01.2006 15:04", "January 2, 2006",
	}
	random := rand.New(rand.NewPCG(*firstSeed, 0))
	for range 10 * *seedCount {
		zone := zones[random.IntN(len(zones))]
		when := time.Unix(random.Int64N(8e9)-4e9, random.Int64N(1e9)).In(zone)
		if _, change := when.ZoneBounds(); random.IntN(2) == 0 && !change.IsZero() {
			when = change.Add(time.Duration(random.IntN(600)-300) * time.Minute).UTC()
		}
		text := when.Format(layouts[random.IntN(len(layouts))])
		if _, reading := value.ReadTime(text, lang.Notation{}, zone); reading == value.Unreadable {
			t.Fatalf("%q is not read as a time", text)
		}
		checkReading(t, text, zone)
	}
}

func checkReading(t *testing.T, text string, zone *time.Location) {
	for _, kind := range []lang.Kind{lang.Boolean, lang.Number, lang.Duration, lang.Time} {
		got := reference.Describe(forReference(value.Text(text).As(kind, zone)))
		want := reference.Describe(reference.Read(kind, text, zone))
		// The product knows more spellings of a time than the reference, which has those that the manual promises.
		if got != want && (kind != lang.Time || want != "invalid") {
			t.Fatalf("%q as %s in %v is %s, want %s", text, kind.Phrase(), zone, got, want)
		}
	}
}

// Cells in their column's own notation give the answers of the plain ones, shortcut or not.
func TestNotations(t *testing.T) {
	cells := []struct {
		plain, local string
		notation     lang.Notation
	}{
		{"4100", "4.100", lang.Notation{Decimal: lang.DecimalComma}},
		{"2.5", "2,50", lang.Notation{Decimal: lang.DecimalComma}},
		{"16777217", "16,777,217", lang.Notation{Decimal: lang.DecimalPoint}},
		{"2024-02-01", "01/02/2024", lang.Notation{Dates: lang.DayFirst}},
		{"2024-05-01", "5/1/2024", lang.Notation{Dates: lang.MonthFirst}},
	}
	for _, source := range strings.Split("a = 4100; a > 2.5; a <= '4100'; a in (2.5, 4100, 16777217); "+
		"a between 4 and 5; trim(a) + 1 > 4; "+
		"a = 2024-02-01; a = '2024-05-01'; a < '2024-03-01'; a in (2024-02-01, 2024-01-05); month(a) = 2", "; ") {
		tr := newTrial(t, fuzz.New(0), 1, source)
		for _, cell := range cells {
			program, err := eval.Records([]eval.Column{{Name: "a", Notation: cell.notation}}, plan.Of(tr.filter()))
			if err != nil {
				t.Fatal(err)
			}
			answer := program.TestRecord([]string{cell.local})
			plainRow := map[string]any{"a": reference.Cell(cell.plain)}
			tr.expectTruth(cell.local, tr.truthFor(plainRow))(answer.Truth, eval.Err(answer))
		}
	}
}

func TestClockChanges(t *testing.T) {
	for _, c := range []struct{ zone, wall, want string }{
		{"Europe/Berlin", "2024-10-27 02:30", "2024-10-27T00:30:00Z"},
		{"America/New_York", "2024-11-03 01:30", "2024-11-03T05:30:00Z"},
		{"Europe/Berlin", "2024-03-31 02:30", "2024-03-31T01:30:00Z"},
		{"America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00:00Z"},
	} {
		zone, err := time.LoadLocation(c.zone)
		if got := value.Text(c.wall).As(lang.Time, zone).String(); err != nil || got != c.want {
			t.Errorf("%s in %s is %s (%v), want %s", c.wall, c.zone, got, err, c.want)
		}
	}
}
