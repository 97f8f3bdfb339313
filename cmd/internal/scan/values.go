package scan

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

const (
	// MaxDistinct values are told apart by one worker, in about 10 MB.
	MaxDistinct = 50_000
	// maxValueBytes is more of a value than a line shows.
	maxValueBytes = 200
)

// Frequency is a value and how often it occurs.
type Frequency struct {
	// Text is the value as a table shows it, and is Cut short if it is very long.
	Text  string
	Cut   bool
	Kind  lang.Kind
	Count int64
	// Quantity is the number, time or duration that the value is or reads as, else null.
	Quantity value.Value
}

// Literal returns the value as a condition writes it.
func (f Frequency) Literal() string {
	if f.Kind == lang.Text {
		return lang.QuoteText(f.Text)
	}
	return words.Printable(f.Text)
}

// valueKey tells values apart. rest is a hash of what was cut off a long one.
type valueKey struct {
	text string
	kind lang.Kind
	rest uint64
}

var seed = maphash.MakeSeed()

func keyOf(v value.Value, zone *time.Location) valueKey {
	key := valueKey{text: Show(v, zone), kind: v.Kind()}
	if len(key.text) > maxValueBytes {
		key.text, key.rest = strings.ToValidUTF8(key.text[:maxValueBytes], "")+"…", maphash.String(seed, key.text)
	}
	return key
}

// Show returns a value as a table shows it: text bare, null as nothing, lists and objects on one line.
func Show(v value.Value, zone *time.Location) string {
	switch raw, isJSON := value.RawJSON(v); {
	case v.Kind() == lang.Text:
		return v.Text()
	case v.IsInt():
		return strconv.FormatInt(v.Int(), 10)
	case isJSON:
		return rowwriter.Cell{Text: raw, JSON: true}.String()
	case v.Kind().Has(lang.List | lang.Object | lang.InvalidKind):
		return v.String()
	}
	return string(v.AppendText(nil, zone))
}

// quantityOf returns the number, time or duration that v is or reads as, else null.
func quantityOf(v value.Value, zone *time.Location) value.Value {
	if v.Kind() == lang.Text {
		v, _ = v.ReadQuantity(zone)
	}
	switch {
	case v.IsBig():
		return value.Float(v.Float()) // its digits belong to the row
	case v.Kind() == lang.Number && math.IsInf(v.Float(), 0), !v.Kind().Has(lang.Number | lang.Time | lang.Duration):
		return value.Value{}
	}
	return v
}

// counter counts values in bounded memory. When it is full it takes one off
// every count, so that what is common survives (Misra and Gries, 1982).
type counter struct {
	counts     map[valueKey]*Frequency
	most       int
	overflowed bool
}

func newCounter(most int) *counter { return &counter{counts: map[valueKey]*Frequency{}, most: most} }

func (c *counter) add(v value.Value, zone *time.Location) {
	key := keyOf(v, zone)
	if f := c.counts[key]; f != nil {
		f.Count++
	} else if len(c.counts) < c.most {
		key.text = strings.Clone(key.text)
		c.counts[key] = &Frequency{
			Text: key.text, Cut: key.rest != 0, Kind: key.kind, Count: 1, Quantity: quantityOf(v, zone),
		}
	} else {
		c.overflowed = true
		maps.DeleteFunc(c.counts, func(_ valueKey, f *Frequency) bool {
			f.Count--
			return f.Count == 0
		})
	}
}

func (c *counter) merge(other *counter) {
	c.overflowed = c.overflowed || other.overflowed
	for key, f := range other.counts {
		if mine := c.counts[key]; mine != nil {
			mine.Count += f.Count
		} else {
			c.counts[key] = f
		}
	}
}

// commonest lists the values, the commonest first.
func (c *counter) commonest() []Frequency {
	all := make([]Frequency, 0, len(c.counts))
	for _, f := range c.counts {
		all = append(all, *f)
	}
	slices.SortFunc(all, func(a, b Frequency) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return cmp.Or(strings.Compare(a.Text, b.Text), cmp.Compare(a.Kind, b.Kind))
	})
	return all
}

// Values is what an expression comes to over all the rows. Of a list, each element counts.
type Values struct {
	// Total counts all of them, null and invalid ones too.
	Total, Nulls, Invalid int64
	// Commonest lists every value if Complete, else only some of the commonest. The counts are exact.
	Commonest []Frequency
	Complete  bool
	Notices   Notices

	data   Data
	source plan.Node
}

// Values counts the values of an expression. If keep is set, it lists only the texts that keep accepts.
func (d Data) Values(ctx context.Context, source plan.Node, keep func(text string) bool) (*Values, error) {
	values, err := d.values(ctx, source, func(v value.Value) bool {
		return keep == nil || v.Kind() == lang.Text && keep(v.Text())
	})
	if err != nil || values.Complete {
		return values, err
	}
	// What survived is a fair guess at the commonest, but its counts are too low.
	const recounted = 1000
	zone, guesses := source.Info().Source.Zone, map[string]bool{}
	for _, f := range values.Commonest[:min(recounted, len(values.Commonest))] {
		guesses[f.Text] = true
	}
	isGuessed := func(v value.Value) bool { return guesses[keyOf(v, zone).text] }
	if values, err = d.values(ctx, source, isGuessed); err == nil {
		values.Complete = false
	}
	return values, err
}

func (d Data) values(ctx context.Context, source plan.Node, wanted func(value.Value) bool) (*Values, error) {
	type share struct {
		Values
		*counter
	}
	var shares []*share
	zone := source.Info().Source.Zone
	notices, err := d.eachValue(ctx, source, func() func(value.Value) {
		mine := &share{counter: newCounter(MaxDistinct)}
		shares = append(shares, mine)
		return func(v value.Value) {
			switch mine.Total++; {
			case v.IsNull():
				mine.Nulls++
			case v.Kind() == lang.InvalidKind:
				mine.Invalid++
			case wanted(v):
				mine.add(v, zone)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	all, counted := &Values{Notices: notices, data: d, source: source}, newCounter(0)
	for _, share := range shares {
		all.Total, all.Nulls, all.Invalid = all.Total+share.Total, all.Nulls+share.Nulls, all.Invalid+share.Invalid
		counted.merge(share.counter)
	}
	all.Commonest, all.Complete = counted.commonest(), !counted.overflowed
	return all, nil
}

// eachValue hands the value in each row, or the elements of a list, to a function of each worker's own.
func (d Data) eachValue(ctx context.Context, source plan.Node, newTake func() func(value.Value)) (Notices, error) {
	return d.run(ctx, rows.Job{}, source, plain, func(_ eval.Program, w eval.Worker) visit {
		take := newTake()
		return func(*rows.Row, *rows.Output) {
			if v := w.Value(0); v.Kind() == lang.List {
				for element := range v.Elements() {
					take(element)
				}
			} else {
				take(v)
			}
		}
	})
}
