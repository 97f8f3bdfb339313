package scan

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// maxBins fit a short terminal along with the bins at both ends.
const maxBins = 12

// Histogram is how many values lie between edges.
type Histogram struct {
	// Edges are as a condition writes them. Counts has one more: those below the
	// first edge, those from each edge up to the next, and those from the last on.
	Edges  []string
	Counts []int64
	// Others are the values that are not of the histogram's kind.
	Others      int64
	Least, Most value.Value
	kind        lang.Kind
	places      []float64
}

// place puts a number, time or duration on one scale.
func place(v value.Value) float64 {
	switch v.Kind() {
	case lang.Time:
		return float64(v.Time().Unix())
	case lang.Duration:
		return v.Duration().Seconds()
	}
	return v.Float()
}

// ByQuantity orders values of one kind from the least to the most.
func ByQuantity(a, b Frequency) int { return cmp.Compare(place(a.Quantity), place(b.Quantity)) }

// Histogram sorts the values into round bins. It returns nil unless nearly all
// are numbers, or nearly all times or durations.
func (v *Values) Histogram(ctx context.Context) (*Histogram, error) {
	kind, ordered := mainQuantities(v.Commonest)
	if len(ordered) < 2 {
		return nil, nil
	}
	zone := cmp.Or(v.source.Info().Source.Zone, time.UTC)
	h := &Histogram{kind: kind}
	if v.Complete {
		// A few outliers must not squeeze the rest into one bin.
		h.setEdges(percentile(ordered, 0.01), percentile(ordered, 0.99), zone)
		for _, f := range v.Commonest {
			h.add(f.Quantity, f.Count)
		}
		return h, nil
	}
	h.setEdges(0, 0, zone)
	ends, err := v.fill(ctx, h, zone)
	if err != nil || ends.Least.IsNull() {
		return nil, err
	}
	h.setEdges(place(ends.Least), place(ends.Most), zone)
	return v.fill(ctx, h, zone)
}

// fill returns a copy of an empty histogram with all the rows in it.
func (v *Values) fill(ctx context.Context, empty *Histogram, zone *time.Location) (*Histogram, error) {
	var shares []*Histogram
	_, err := v.data.eachValue(ctx, v.source, func() func(value.Value) {
		mine := empty.clone()
		shares = append(shares, mine)
		return func(value value.Value) {
			if !value.IsNull() && value.Kind() != lang.InvalidKind {
				mine.add(quantityOf(value, zone), 1)
			}
		}
	})
	all := empty.clone()
	for _, share := range shares {
		all.Others += share.Others
		all.add(share.Least, 0)
		all.add(share.Most, 0)
		for i, n := range share.Counts {
			all.Counts[i] += n
		}
	}
	return all, err
}

func (h *Histogram) clone() *Histogram {
	copied := *h
	copied.Counts = slices.Clone(h.Counts)
	return &copied
}

func (h *Histogram) add(v value.Value, count int64) {
	if v.Kind() != h.kind {
		h.Others += count
		return
	}
	at := place(v)
	h.Counts[sort.Search(len(h.places), func(i int) bool { return h.places[i] > at })] += count
	if h.Least.IsNull() || at < place(h.Least) {
		h.Least = v
	}
	if h.Most.IsNull() || at > place(h.Most) {
		h.Most = v
	}
}

// mainQuantities returns the kind of nine in ten of the values, and those values in order.
func mainQuantities(all []Frequency) (lang.Kind, []Frequency) {
	var total int64
	byKind := map[lang.Kind]int64{}
	for _, f := range all {
		total, byKind[f.Quantity.Kind()] = total+f.Count, byKind[f.Quantity.Kind()]+f.Count
	}
	for kind, count := range byKind {
		if kind != lang.Null && count*10 >= total*9 {
			ordered := slices.DeleteFunc(slices.Clone(all), func(f Frequency) bool { return f.Quantity.Kind() != kind })
			slices.SortFunc(ordered, ByQuantity)
			return kind, ordered
		}
	}
	return lang.Null, nil
}

func percentile(ordered []Frequency, share float64) float64 {
	var total, passed int64
	for _, f := range ordered {
		total += f.Count
	}
	i := slices.IndexFunc(ordered, func(f Frequency) bool {
		passed += f.Count
		return float64(passed) >= share*float64(total)
	})
	return place(ordered[i].Quantity)
}

// setEdges empties the histogram, and gives it round edges from at most low to above high.
func (h *Histogram) setEdges(low, high float64, zone *time.Location) {
	h.Edges, h.places = nil, nil
	if h.kind == lang.Time {
		h.timeEdges(time.Unix(int64(low), 0).In(zone), high)
	} else {
		h.numberEdges(low, high)
	}
	h.Counts = make([]int64, len(h.places)+1)
}

func (h *Histogram) numberEdges(low, high float64) {
	// The least step keeps edges apart, and within int64, when they are multiples of it.
	rough := max(high/(maxBins-1)-low/(maxBins-1), math.Abs(low)*1e-14, math.Abs(high)*1e-14)
	if rough < 1e-300 || low == high {
		rough = max(1, rough)
	}
	digit, exponent := roundStep(rough)
	step := float64(digit) * math.Pow10(exponent)
	for i := int64(math.Floor(low / step)); len(h.places) == 0 || h.places[len(h.places)-1] <= high; i++ {
		// Parsing the printed edge makes it exactly the number that a condition would compare with.
		edge, _ := strconv.ParseFloat(strconv.FormatInt(i*digit, 10)+"e"+strconv.Itoa(exponent), 64)
		label := value.Float(edge)
		if h.kind == lang.Duration {
			label = value.Duration(time.Duration(math.Round(edge * float64(time.Second))))
		}
		h.places, h.Edges = append(h.places, edge), append(h.Edges, label.String())
	}
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that reaches rough.
func roundStep(rough float64) (digit int64, exponent int) {
	exponent = int(math.Floor(math.Log10(rough)))
	for _, digit := range []int64{1, 2, 5} {
		if float64(digit)*math.Pow10(exponent) >= rough {
			return digit, exponent
		}
	}
	return 1, exponent + 1
}

// calendarSteps are the widths of bins for times, as months and minutes.
var calendarSteps = []struct{ months, minutes int }{
	{0, 1},
	{0, 5},
	{0, 15},
	{0, 60},
	{0, 180},
	{0, 360},
	{0, day},
	{0, 3 * day},
	{0, 7 * day},
	{1, 0},
	{3, 0},
	{12, 0},
	{24, 0},
	{60, 0},
	{120, 0},
	{600, 0},
	{1200, 0},
	{12000, 0},
}

const day = 24 * 60

func (h *Histogram) timeEdges(low time.Time, high float64) {
	for _, step := range calendarSteps {
		months, days, minutes, layout := low.Year()*12+int(low.Month())-1, low.Day(), 0, time.DateOnly
		if step.months > 0 {
			months, days = months-months%step.months, 1
		} else if step.minutes < day {
			minutes, layout = (low.Hour()*60+low.Minute())/step.minutes*step.minutes, "2006-01-02 15:04"
		}
		h.Edges, h.places = nil, nil
		for i := 0; i <= maxBins+1; i++ {
			month := time.Month(1 + months + i*step.months)
			edge := time.Date(0, month, days, 0, minutes+i*step.minutes, 0, 0, low.Location())
			h.places, h.Edges = append(h.places, float64(edge.Unix())), append(h.Edges, edge.Format(layout))
			if float64(edge.Unix()) > high {
				return
			}
		}
	}
}
