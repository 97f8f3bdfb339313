package govalue

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

type (
	// money marshals as the decimal types of other modules do.
	money       struct{ digits string }
	NullDecimal struct{ digits string }
	token       string
	traceID     uint64
	failing     struct{}
)

func (money) Sign() int                            { return 1 }
func (m money) MarshalJSON() ([]byte, error)       { return []byte(`"` + m.digits + `"`), nil }
func (d NullDecimal) MarshalText() ([]byte, error) { return []byte(d.digits), nil }
func (token) LogValue() slog.Value                 { return slog.StringValue("redacted") }
func (id traceID) MarshalText() ([]byte, error)    { return fmt.Appendf(nil, "t%x", uint64(id)), nil }
func (failing) MarshalJSON() ([]byte, error)       { return nil, (*net.AddrError)(nil) }

func describe(v value.Value) string {
	if invalid := v.Invalid(); invalid != nil {
		return invalid.Sentence("it", true)
	}
	return v.Kind().String() + " " + v.String()
}

func TestDifferencesFromJSON(t *testing.T) {
	tests := []struct {
		x    any
		want string
	}{
		{1500 * time.Millisecond, "duration 1.5s"},
		{[]byte("abc"), "text 'abc'"},
		{math.NaN(), "null null"},
		{[]int(nil), "list []"},
		{map[int]int(nil), "object {}"},
		{sql.Null[int]{V: 3, Valid: true}, "number 3"},
		{errors.New("boom"), "text 'boom'"},
		{money{"1.5"}, "number 1.5"},
		{money{"***"}, "text '***'"},
		{NullDecimal{"0.25"}, "number 0.25"},
		{NullDecimal{}, "null null"},
		{big.NewRat(3, 8), "number 0.375"},
		{big.NewFloat(2.5), "number 2.5"},
		{slog.LevelError, "number ERROR"},
		{weekday(9), "number 9"},
		{traceID(math.MaxUint64), "number tffffffffffffffff"},
		{maskedByPtr("secret"), "text 'hidden'"},
		{slog.DurationValue(time.Second), "duration 1s"},
		{slog.AnyValue(token("secret")), "text 'redacted'"},
		{
			slog.GroupValue(slog.Int("a", 1), slog.Group("", "b", []int{2}), slog.Group("c", "d", true)),
			"object {'a': 1, 'b': [2], 'c': {'d': true}}",
		},
		{failing{}, "it failed: it returned a nil *net.AddrError as its error; return a plain nil for success"},
	}
	for _, test := range tests {
		if got := describe(Of(test.x)); got != test.want {
			t.Errorf("%T: got %s, want %s", test.x, got, test.want)
		}
	}
}

// counter writes to itself whenever it is read.
type counter struct{ reads int }

func (c *counter) MarshalText() ([]byte, error) {
	c.reads++
	return fmt.Append(nil, c.reads), nil
}

func TestBoxedValuesAreCopiedForPointerMethods(t *testing.T) {
	type outer struct{ C [1]counter }
	for _, x := range []any{counter{7}, outer{[1]counter{{7}}}, map[string]counter{"a": {7}}, []any{counter{7}}} {
		if first, second := Of(x).String(), Of(x).String(); first != second {
			t.Errorf("%T changed from %s to %s", x, first, second)
		}
	}
	own := &counter{7}
	if Of(own); own.reads != 8 {
		t.Error("a value that was passed by pointer was copied")
	}
}

func TestEnums(t *testing.T) {
	tests := []struct {
		enum  any
		op    lang.Op
		other any
		want  lang.Truth
	}{
		{slog.LevelError, lang.OpEqual, "ERROR", lang.True},
		{slog.LevelError, lang.OpEqual, "WARN", lang.False},
		{slog.LevelError, lang.OpEqual, 8, lang.True},
		{slog.LevelError, lang.OpEqual, "8", lang.True},
		{slog.LevelError, lang.OpGreater, "WARN", lang.True},
		{slog.LevelError, lang.OpGreater, "warn", lang.True},
		{slog.LevelError, lang.OpGreater, "SEVERE", lang.Invalid},
		{weekday(1), lang.OpLess, "Wed", lang.True},
		{weekday(1), lang.OpLess, "Mon", lang.False},
		{colour(1), lang.OpLess, "colour-c", lang.Invalid}, // ten numbers have that name
		{cents(150), lang.OpEqual, 1.5, lang.True},
	}
	for _, test := range tests {
		a, b := Of(test.enum), Of(test.other)
		got, mirrored := value.Comparison{}.Answer(test.op, a, b), value.Comparison{}.Answer(test.op.Mirror(), b, a)
		if got.Truth != test.want || mirrored.Truth != test.want {
			t.Errorf("%s %s %s is %s, and mirrored %s; want %s", a, test.op, b, got.Truth, mirrored.Truth, test.want)
		}
	}
	for _, m := range []any{map[slog.Level]int{8: 1}, map[time.Month]int{8: 1}} {
		for _, key := range []value.Value{value.Int(8), Of(reflect.ValueOf(m).MapKeys()[0].Interface()).Name()} {
			if _, found := Of(m).At(key); !found {
				t.Errorf("%T has no key %s", m, key)
			}
		}
	}
}

func with[T any](t *testing.T, ts *Types, convert func(T) any) *Types {
	custom, err := Conversion(convert)
	if err != nil {
		t.Fatal(err)
	}
	return ts.With(custom)
}

func TestConversions(t *testing.T) {
	type node struct {
		id       int
		children []*node
	}
	ts := with(t, nil, func(n *node) any { return map[string]any{"id": n.id, "children": n.children} })
	ts = with(t, ts, func(at time.Time) any { return at.AddDate(1, 0, 0) })
	ts = with(t, ts, func(v slog.LogValuer) any { return v.LogValue() })
	ts = with(t, ts, func(masked) any { panic("no") })
	tests := []struct {
		x    any
		want string
	}{
		{node{1, []*node{{id: 2}, nil}}, "object {'children': [{'children': [], 'id': 2}, null], 'id': 1}"},
		{[]any{time.Unix(0, 0), sql.NullTime{Valid: true}}, "list [1971-01-01T00:00:00Z, 0002-01-01T00:00:00Z]"},
		{map[string]token{"a": "secret"}, "object {'a': 'redacted'}"},
		{masked(""), "it failed: panic: no"},
	}
	for _, test := range tests {
		if got := describe(ts.Of(test.x)); got != test.want {
			t.Errorf("%T: got %s, want %s", test.x, got, test.want)
		}
	}
	if got := describe(Of(token("secret"))); got != "text 'secret'" {
		t.Errorf("the standard reading became %s", got)
	}
	if _, err := Conversion(func(string) any { return nil }); err == nil {
		t.Error("a conversion of string was taken")
	}
}

func TestCopy(t *testing.T) {
	type private struct {
		Name string
		note string
	}
	tests := []struct{ from, want any }{
		{"10.0.0.0/8", netip.MustParsePrefix("10.0.0.0/8")},
		{[]any{"::1"}, []netip.Addr{netip.IPv6Loopback()}},
		{"WARN", slog.LevelWarn},
		{4, slog.LevelWarn},
		{slog.LevelWarn, "WARN"},
		{&private{"a", "b"}, private{"a", "b"}},
		{
			map[string]any{"Extra": map[string]any{"id": 2}, "name": "a", "Name": nil},
			clashing{Base: Base{Name: "a"}, Other: &Other{Extra: &Base{ID: 2}}},
		},
	}
	for _, test := range tests {
		got, invalid := (&Copier{Room: 100}).Copy(Of(test.from), reflect.TypeOf(test.want))
		if invalid != nil || !reflect.DeepEqual(got.Interface(), test.want) {
			t.Errorf("%v: got %v, %v; want %v", test.from, got, invalid, test.want)
		}
	}
	for from, to := range map[any]any{"10.0.0": netip.Addr{}, "LOUD": slog.LevelInfo, 300: uint8(0), "text": Base{}} {
		if _, invalid := (&Copier{Room: 100}).Copy(Of(from), reflect.TypeOf(to)); invalid == nil {
			t.Errorf("%v was copied to a %T", from, to)
		}
	}
}

// These are laid out, and have the methods, of the decimals of shopspring, govalues and cockroachdb.
type (
	bigDecimal struct {
		value *big.Int
		exp   int32
	}
	NullBigDecimal struct {
		Decimal bigDecimal
		Valid   bool
	}
	textDecimal   struct{ digits string }
	formatDecimal struct{ digits string }
	maskedDecimal struct{ textDecimal }
)

func (d bigDecimal) Sign() int             { return d.value.Sign() }
func (d bigDecimal) Coefficient() *big.Int { return new(big.Int).Set(d.value) }
func (d bigDecimal) Exponent() int32       { return d.exp }
func (d bigDecimal) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `"%de%d"`, d.value, d.exp), nil
}
func (NullBigDecimal) Value() (driver.Value, error)         { return nil, errors.ErrUnsupported }
func (d NullBigDecimal) MarshalJSON() ([]byte, error)       { return d.Decimal.MarshalJSON() }
func (textDecimal) Sign() int                               { return 1 }
func (d textDecimal) AppendText(dst []byte) ([]byte, error) { return append(dst, d.digits...), nil }
func (d textDecimal) MarshalText() ([]byte, error)          { return []byte(d.digits), nil }
func (formatDecimal) Sign() int                             { return 1 }
func (d formatDecimal) Append(dst []byte, _ byte) []byte    { return append(dst, d.digits...) }
func (d formatDecimal) MarshalText() ([]byte, error)        { return []byte(d.digits), nil }
func (maskedDecimal) MarshalJSON() ([]byte, error)          { return []byte(`"***"`), nil }

func TestDecimalsReadAsTheirDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		digits := new(big.Int).Lsh(big.NewInt(random.Int64()>>random.IntN(64)-3), uint(random.IntN(8)/7*30))
		exponent := 3 - random.IntN(30)
		text := fmt.Sprintf("%de%d", digits, exponent)
		ratio, _ := new(big.Rat).SetString(text)
		decimals := []any{bigDecimal{digits, int32(exponent)}, textDecimal{text}, formatDecimal{text}, ratio}
		var values []value.Value
		for _, x := range decimals {
			values = append(values, Of(x))
		}
		for i, v := range values {
			if got, _ := new(big.Rat).SetString(v.String()); v.Kind() != lang.Number || got.Cmp(ratio) != 0 {
				t.Fatalf("%s in a %T is %s", text, decimals[i], describe(v))
			}
		}
	}
	for x, want := range map[any]string{
		NullBigDecimal{}: "null null",
		NullBigDecimal{bigDecimal{big.NewInt(15), -1}, true}: "number 1.5",
		maskedDecimal{textDecimal{"5"}}:                      "text '***'",
	} {
		if got := describe(Of(x)); got != want {
			t.Errorf("%T is %s, want %s", x, got, want)
		}
	}
}
