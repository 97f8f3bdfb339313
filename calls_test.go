package rowsift_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
)

type sku string

// scalarFuncs have parameters and results of every scalar kind, in several orders.
var scalarFuncs = []rowsift.Option{
	rowsift.WithFunc("is_short", func(s string) bool { return len(s) < 4 }),
	rowsift.WithFunc("has_prefix", strings.HasPrefix),
	rowsift.WithFunc("is_longer", func(s sku, n int) (bool, error) { return len(s) > n, nil }),
	rowsift.WithFunc("scale", func(a float32, by int8, b float64, add bool) float32 {
		if add {
			return a*float32(by) + float32(b)
		}
		return a * float32(by)
	}),
	rowsift.WithFunc("negated", func(n int16) int8 { return int8(-n) }),
	rowsift.WithFunc("halved", func(n uint64) uint32 { return uint32(n >> 40) }),
	rowsift.WithFunc("after", func(ctx context.Context, t time.Time, d time.Duration) (time.Time, error) {
		return t.Add(d), ctx.Err()
	}),
	rowsift.WithFunc("twice", func(d time.Duration) time.Duration { return 2 * d }),
	rowsift.WithFunc("raised", func(l slog.Level) slog.Level { return l + 4 }),
	rowsift.WithFunc("pick", func(first bool, a, b string) (sku, error) {
		if first {
			return sku(a), nil
		}
		return sku(b), nil
	}),
	rowsift.WithFunc("answer", func() float64 { return 4.5 }),
}

type parcel struct {
	Code   string
	Count  int
	Weight float64
	Sent   time.Time
	Level  slog.Level
}

var scalarCalls = []string{
	"is_short(Code)",
	"has_prefix(Code, 'A')",
	"is_longer(Code, Count - 1) and not is_longer(Code, Count)",
	"scale(Weight, -2, 0.25, true) = -2.75 and scale(Weight, Count, 9, false) = 4.5",
	"negated(Count) = -3 and halved(1099511627776 * Count) = 3 and answer() = 4.5",
	"after(Sent, 2h) = Sent + twice(1h)",
	"raised(Level) = 8 and pick(Count > 2, Code, 'none') = 'AB1'",
}

var aParcel = &parcel{"AB1", 3, 1.5, time.Date(2024, 1, 31, 9, 0, 0, 5, time.UTC), slog.LevelWarn}

func TestFunctionsTakeAndGiveEveryScalar(t *testing.T) {
	raw, _ := json.Marshal(aParcel)
	for _, row := range []any{aParcel, json.RawMessage(raw)} {
		answers(t, row, "true "+strings.Join(scalarCalls, "\ntrue ")+`
			true    raised(Level) = 'ERROR' and raised('INFO') = 'WARN' and halved(18446744073709551615) = 16777215
			invalid negated(Count * 20000) = 0
			invalid negated(Weight) = 0
			invalid halved(-Count) = 0
			invalid raised(Code) = 0`, scalarFuncs...)
	}
}

// A function may grow its stack, run the collector and keep its arguments.
func TestAFunctionOwnsItsArguments(t *testing.T) {
	var kept []string
	var descend func(depth int) int
	descend = func(depth int) int {
		if depth == 0 {
			runtime.GC()
			return 0
		}
		return descend(depth-1) + 1
	}
	keep := rowsift.WithFunc("keep", func(a string, x float64, b string, depth int) (string, error) {
		depth = descend(depth)
		kept = append(kept, a, b)
		return fmt.Sprint(a, x, b, depth), nil
	})
	many := rowsift.WithFunc("many", func(a, b, c, d, e string) string { return a + b + c + d + e })
	f := rowsift.MustCompile("keep(a, 0.5, upper(b), 5000) = 'x0.5Y5000' and many(a, b, a, b, a) = 'xyxyx'", keep, many)
	row := []byte(`{"a": "x", "b": "y"}`)
	ok, err := f.MatchJSON(row)
	clear(row)
	if !ok || fmt.Sprint(kept) != "[x Y]" {
		t.Errorf("got %v, %v, and it kept %q", ok, err, kept)
	}
}

func TestAFailingFunctionIsNeverNull(t *testing.T) {
	outage := errors.New("the directory is down")
	options := []rowsift.Option{
		rowsift.WithFunc("fails", func(string) (bool, error) { return false, outage }),
		rowsift.WithFunc("panics", func([]string) bool { panic(outage) }),
		rowsift.WithFunc("root", math.Sqrt),
	}
	for _, options := range [][]rowsift.Option{options, append(options, rowsift.WithInvalidAsNull())} {
		answers(t, named{"user": "ann"}, `
			invalid try(fails(user)) is not true
			invalid coalesce(try(panics([user])), false)
			invalid try(user > 5 or fails(user))
			unknown try(root(user)) > 1`, options...)
		_, err := rowsift.MustCompile("try(fails(user))", options...).Match(named{"user": "ann"})
		if invalid, ok := errors.AsType[*rowsift.InvalidError](err); !ok || invalid.Limit || !errors.Is(err, outage) {
			t.Errorf("got %#v", err)
		}
	}
}

func BenchmarkCall(b *testing.B) {
	for _, condition := range scalarCalls[:3] {
		f, err := rowsift.CompileFor[parcel](condition, scalarFuncs...)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(condition[:9], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = f.Match(aParcel)
			}
		})
	}
}

func TestATypedNilErrorIsExplained(t *testing.T) {
	typedNil := rowsift.WithFunc("check", func(int) (bool, error) { return true, (*fs.PathError)(nil) })
	_, err := rowsift.MustCompile("check(n)", typedNil).Match(named{"n": 1})
	if err == nil || errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), "nil *fs.PathError") {
		t.Errorf("a typed nil error gives %v", err)
	}
}

func TestFunctionsTakeStructsAndAddresses(t *testing.T) {
	type place struct {
		City string `json:"city"`
		Zip  int    `json:"zip"`
	}
	options := []rowsift.Option{
		rowsift.WithFunc("label", func(p place) string { return fmt.Sprint(p.Zip, " ", p.City) }),
		rowsift.WithFunc("within", func(a netip.Addr, p netip.Prefix) bool { return p.Contains(a) }),
	}
	const lines = "true label(to) = '4000 Porto' and within(ip, '10.0.0.0/8')\ninvalid within(to.city, '10.0.0.0/8')"
	answers(t, named{"to": &place{"Porto", 4000}, "ip": netip.MustParseAddr("10.1.2.3")}, lines, options...)
	answers(t, json.RawMessage(`{"to": {"city": "Porto", "zip": 4000}, "ip": "10.1.2.3"}`), lines, options...)
}

func TestAConstantMustFitItsParameter(t *testing.T) {
	options := append(slices.Clip(scalarFuncs),
		rowsift.WithFunc("within", func(a netip.Addr, p netip.Prefix) bool { return p.Contains(a) }),
		rowsift.WithFunc("among", func(n int, choices []int8) bool { return slices.Contains(choices, int8(n)) }),
		params("network", "10.0.0.0/8"))
	answers(t, named{"n": 1, "ip": "10.1.2.3"}, `
		error   negated(1.5) = n
		error   negated(40000) = n
		error   halved(-1) = n
		error   raised('WARM') = n
		error   within(ip, '10.0.0.0/33')
		error   among(n, [1, 256])
		error   among(n, [1, null])
		true    negated('-1') = n and within(ip, $network) and among(n, [1, 127])
		unknown negated(null) = n or try(negated(1.5)) = n`, options...)
	f := rowsift.MustCompile("within(ip, $network)", options...)
	for _, network := range []string{"10.0.0.0/16", "10.0.0.0/99"} {
		if _, err := f.Rebind(named{"network": network}); isMistake(err) != strings.HasSuffix(network, "99") {
			t.Errorf("rebinding to %s gives %v", network, err)
		}
	}
}
