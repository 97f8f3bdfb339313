package ruleset

import (
	"hash/maphash"
	"math"
	"net/netip"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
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
	zone   *time.Location
}

// subject is what a column reads: dest, lower(user.name) or items[*].price.
type subject struct {
	path string
	// recase is the function around the path, if there is one.
	recase string
}

// keying is how a column makes its keys.
type keying uint8

const (
	byWord   keying = iota // The constant has no digits, so no number equals it, and an enum goes by its name.
	byDigits               // The constant is a plain number in quotes, such as '04100', which a number may equal.
	byCode                 // The constant is a text such as '+5' or '20 kg', against which a number is in doubt.
	byPrefix               // The pattern is in ASCII.
	bySuffix
	byNFCPrefix // The pattern has accents, so texts are brought to NFC first.
	byNFCSuffix
	byNetwork
	byBoolean
	byDay    // A day is the key, since at = 2024-01-31 is invalid later on that day.
	byNumber // These three keys are the bits of a float64, so they also serve ranges.
	byInstant
	byDuration
	byBeingValid // There is no key. Whatever is not invalid is plain, as it is for is null.
)

// keyingKinds are the kinds of Go field that a test of each keying suits, whatever its constant.
var keyingKinds = [...]lang.Kind{
	byWord: lang.Text, byDigits: lang.Text, byCode: lang.Text, byPrefix: lang.Text, bySuffix: lang.Text, byNFCPrefix: lang.Text, byNFCSuffix: lang.Text,
	byNetwork: lang.Text, byBoolean: lang.Boolean, byDay: lang.Time | lang.Text, byNumber: lang.Number | lang.Text,
	byInstant: lang.Time | lang.Text, byDuration: lang.Duration | lang.Text, byBeingValid: lang.AnyKind,
}

// seed differs from run to run, so that nobody can prepare rules whose keys collide.
var seed = maphash.MakeSeed()

// key returns the key of a value that is not null, if it is plain.
func (c *column) key(v value.Value) (key uint64, plain bool) {
	switch c.by {
	case byWord:
		if v.IsEnum() {
			v = v.Name()
		} else if v.IsInt() || v.IsFloat() {
			return 0, true
		}
	case byDigits, byNumber:
		n, ok := plainNumber(v)
		if c.by == byNumber || ok && !v.IsEnum() {
			return math.Float64bits(n), ok
		}
	case byBoolean:
		truth := v.Truth().Truth
		return uint64(truth), truth <= lang.True && !v.IsEnum()
	case byDay, byInstant:
		return c.timeKey(v)
	case byDuration:
		if v.Kind() == lang.Text {
			v, _ = value.ReadDuration(v.Text())
		}
		return math.Float64bits(float64(v.Duration())), v.Kind() == lang.Duration
	case byBeingValid:
		return 0, v.Kind() != lang.InvalidKind
	}
	if v.Kind() != lang.Text || v.IsVersion() {
		return 0, false
	}
	return c.textKey(v.Text())
}

func plainNumber(v value.Value) (float64, bool) {
	if v.Kind() == lang.Text {
		v, _ = value.ShortNumber(v.Text())
	}
	switch {
	case !v.IsInt() && !v.IsFloat():
		return 0, false
	case v.Float() == 0: // Zero has two signs, and must have one key.
		return 0, true
	}
	return v.Float(), true
}

func (c *column) textKey(s string) (key uint64, plain bool) {
	switch c.by {
	case byWord, byDigits, byCode:
		s = words.NFC(s)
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

func (c *column) timeKey(v value.Value) (key uint64, plain bool) {
	if v.Kind() == lang.Text {
		v, _ = v.Read(lang.Time, c.zone)
	}
	if v.Kind() != lang.Time {
		return 0, false
	}
	if c.by == byDay {
		v = v.Day(c.zone)
	}
	return math.Float64bits(float64(v.Time().Unix())), true
}
