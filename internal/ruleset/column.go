package ruleset

import (
	"hash/maphash"
	"math"
	"net/netip"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A column is one way to turn a value of the row into a key.
//
// It takes only plain values. For those, a test of the column is false
// unless the value has the key of the test's constant. Any other
// value is in doubt, and every rule that could depend on it is run. So the
// finer points of the language need no second statement here.
type column struct {
	subject
	// many says that the subject is a list, and that each element gives a key.
	many bool
	by   keying
	// length is that of a prefix or a suffix in bytes, or of a network in bits.
	length int
	// scale is that of the tests, for byScale.
	scale value.Scale
	// reading is that of the patterns, for byWords.
	reading pattern.Reading
}

// hasManyKeys reports whether one row may give the column several keys.
func (c *column) hasManyKeys() bool { return c.many || c.by == byWords }

// subject is what a column reads: dest, lower(user.name) or items[*].price.
type subject struct {
	path string
	// recase is the function around the path, if there is one.
	recase string
}

// keying is how a column makes its keys.
type keying uint8

const (
	byScale  keying = iota // The key is the place on a scale: for a quantity a float64, which also serves ranges.
	byPrefix               // The pattern is in ASCII.
	bySuffix
	byNFCPrefix // The pattern has accents, so texts are brought to NFC first.
	byNFCSuffix
	byWords // The keys are those of the words in a text: see words.go.
	byNetwork
	byBeingValid // There is no key. Whatever is not invalid is plain, as it is for is null.
)

// kinds returns the kinds of Go field that any test of the column suits, whatever its constant.
func (c *column) kinds() lang.Kind {
	switch {
	case c.by == byBeingValid:
		return lang.AnyKind
	case c.by == byScale && !c.scale.IsQuoted():
		return lang.Text | c.scale.Kind()
	}
	return lang.Text
}

// seed differs from run to run, so that nobody can prepare rules whose keys collide.
var seed = maphash.MakeSeed()

// key returns the key of a value that is not null, if it is plain.
func (c *column) key(v value.Value) (key uint64, plain bool) {
	switch {
	case c.by == byScale:
		place, plain := c.scale.Read(v)
		return keyOfPlace(place), plain
	case c.by == byBeingValid:
		return 0, v.Kind() != lang.InvalidKind
	case !isPlainText(v):
		return 0, false
	}
	return c.textKey(v.Text())
}

func isPlainText(v value.Value) bool { return v.Kind() == lang.Text && !v.IsVersion() }

func keyOfPlace(place value.Value) uint64 {
	if place.Kind() == lang.Text {
		return maphash.String(seed, place.Text())
	}
	return math.Float64bits(pointOf(place))
}

// pointOf rounds a quantity to a float64. That may make two places one, but never turns their order round.
func pointOf(place value.Value) float64 {
	switch place.Kind() {
	case lang.Number:
		return place.Float() + 0 // Zero has two signs, and must have one key.
	case lang.Time:
		return float64(place.Time().Unix())
	case lang.Boolean, lang.Duration:
		return float64(place.Int())
	}
	return 0
}

func (c *column) textKey(s string) (key uint64, plain bool) {
	switch c.by {
	case byNFCPrefix, byNFCSuffix:
		s = words.NFC(s)
		fallthrough
	case byPrefix, bySuffix:
		if n := min(len(s), c.length); c.by == byPrefix || c.by == byNFCPrefix {
			s = s[:n]
		} else {
			s = s[len(s)-n:]
		}
	case byNetwork:
		if strings.Contains(s, "%") { // netip would keep the zone, and this text may not last.
			return 0, false
		}
		address, err := netip.ParseAddr(s)
		network, _ := address.Prefix(min(c.length, address.BitLen()))
		return networkKey(network), err == nil && !address.Is4In6()
	default:
		panic(plan.Unknown(c.by))
	}
	return maphash.String(seed, s), true
}

func networkKey(network netip.Prefix) uint64 { return maphash.Comparable(seed, network.Addr().As16()) }
