package govalue

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// These types hide or change something when they are marshaled.
type (
	masked      string
	maskedByPtr string
	yesNo       bool
	percent     float64
	cents       int64
	colour      uint8
	weekday     int
	dateOnly    time.Time
	sortedSet   map[string]bool
	joined      []string
	point       struct{ X, Y int8 }
	account     struct {
		Base
		Name, Password string
	}
	promoted struct {
		point
		Lost string
	}

	Base struct {
		ID   int    `json:"id"`
		Name string `json:"name"`
	}
	Other struct {
		ID    int `json:"id"`
		Name  string
		Extra *Base
	}
	clashing struct {
		Base
		*Other
		Name string `json:"Name"`
	}
)

func (masked) MarshalText() ([]byte, error)       { return []byte("***"), nil }
func (*maskedByPtr) MarshalJSON() ([]byte, error) { return []byte(`"hidden"`), nil }
func (b yesNo) MarshalText() ([]byte, error)      { return []byte(map[yesNo]string{true: "on"}[b]), nil }
func (p percent) MarshalJSON() ([]byte, error)    { return json.Marshal(float64(p) * 100) }
func (c cents) MarshalJSON() ([]byte, error)      { return json.Marshal(float64(c) / 100) }
func (c colour) MarshalText() ([]byte, error)     { return fmt.Appendf(nil, "colour-%c", 'a'+c%26), nil }
func (d weekday) String() string                  { return [...]string{"Mon", "Tue", "Wed"}[d] }
func (d dateOnly) MarshalJSON() ([]byte, error) {
	return json.Marshal(time.Time(d).Format(time.DateOnly))
}
func (s sortedSet) MarshalJSON() ([]byte, error) { return json.Marshal([]int{len(s)}) }
func (j joined) MarshalText() ([]byte, error)    { return []byte("<" + strings.Join(j, "|")), nil }
func (p point) MarshalText() ([]byte, error)     { return fmt.Appendf(nil, "%d,%d", p.X, p.Y), nil }
func (a account) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"id": a.ID, "name": a.Name})
}

func typesOf(examples ...any) (types []reflect.Type) {
	for _, x := range examples {
		types = append(types, reflect.TypeOf(x))
	}
	return types
}

var (
	leafTypes = typesOf(
		"",
		0,
		int8(0),
		uint16(0),
		uint64(0),
		0.0,
		float32(0),
		false,
		time.Time{},
		json.Number(""),
		json.RawMessage{},
		big.Int{},
		netip.Addr{},
		masked(""),
		maskedByPtr(""),
		yesNo(false),
		percent(0),
		cents(0),
		colour(0),
		weekday(0),
		dateOnly{},
		sortedSet{},
		joined{},
		point{},
		account{},
		promoted{},
		clashing{},
	)
	keyTypes = typesOf("", "", 0, uint8(0), masked(""), weekday(0), point{})
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) goType(depth int) reflect.Type {
	if depth == 0 {
		return pick(g, leafTypes...)
	}
	switch inner := g.goType(g.IntN(depth)); g.IntN(7) {
	case 0:
		return reflect.PointerTo(inner)
	case 1:
		return reflect.SliceOf(inner)
	case 2:
		return reflect.ArrayOf(g.IntN(3), inner)
	case 3:
		// encoding/json calls no pointer method on what it cannot address, and rowsift always does.
		return reflect.MapOf(pick(g, keyTypes...), reflect.PointerTo(inner))
	case 4:
		return reflect.TypeFor[any]()
	}
	return g.structType(depth)
}

func (g generator) structType(depth int) reflect.Type {
	var fields []reflect.StructField
	for _, i := range g.Perm(6)[:g.IntN(5)] {
		field := reflect.StructField{Name: fmt.Sprint("F", i), Type: g.goType(g.IntN(depth))}
		field.Tag = pick[reflect.StructTag](g, "", "", `json:"a"`, `json:"b,"`, `json:"F1"`, `json:"-"`, `json:"-,"`)
		if depth > 1 && g.IntN(3) == 0 {
			field.Type, field.Anonymous = g.structType(depth-1), true
			if len(fields) > 0 && g.IntN(2) == 0 {
				field.Type = reflect.PointerTo(field.Type)
			}
		}
		fields = append(fields, field)
	}
	return reflect.StructOf(fields)
}

func (g generator) fill(v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(g.Int64N(1<<32), g.Int64N(1e9)).UTC()
	case *json.Number:
		*p = pick[json.Number](g, "0", "-1.5", "123456789012345678901234")
	case *json.RawMessage:
		*p = pick(g, nil, []byte(`{"a": [1, null]}`), []byte(`"\u00e9"`))
	case *big.Int:
		p.Lsh(big.NewInt(g.Int64()), g.UintN(70))
	case *netip.Addr:
		*p = netip.AddrFrom4([4]byte{10, 0, 0, byte(g.Int())})
	case *any:
		if g.IntN(4) > 0 {
			held := reflect.New(g.goType(1))
			g.fill(held.Elem())
			*p = held.Interface()
		}
	default:
		g.fillByKind(v)
	}
}

func (g generator) fillByKind(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(pick(g, "", "a", "Zoë \"Z\"\n", "<7>"))
	case kind == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case v.CanInt():
		v.SetInt(pick(g, 0, 1, 2, -150, g.Int64()))
	case v.CanUint():
		v.SetUint(pick(g, 0, 1, g.Uint64()))
	case v.CanFloat():
		v.SetFloat(pick(g, 0, 0.1, -2.5, g.NormFloat64()))
	case kind == reflect.Struct:
		for field, x := range v.Fields() {
			if field.IsExported() {
				g.fill(x)
			}
		}
	case kind != reflect.Array && g.IntN(4) == 0: // nil
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		g.fill(v.Elem())
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range g.IntN(3) {
			key, x := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			g.fill(key)
			g.fill(x)
			v.SetMapIndex(key, x)
		}
	default:
		if kind == reflect.Slice {
			n := g.IntN(3)
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for _, element := range v.Seq2() {
			g.fill(element)
		}
	}
}

// difference returns the first place at which got is not what encoding/json wrote, or "".
func difference(got, want value.Value) string {
	switch {
	case want.IsNull() && got.CountsAsNull():
		return ""
	case got.IsEnum() && want.Kind() == lang.Text:
		got = got.Name()
	case got.Kind() == lang.Time:
		want = want.As(lang.Time, nil)
	}
	mismatch := fmt.Sprintf(" is %s, want %s", got, want)
	switch {
	case got.Kind() != want.Kind() || got.CountsAsNull() ||
		got.Kind().Has(lang.List|lang.Object) && got.Len() != want.Len():
		return mismatch
	case got.Kind() == lang.List:
		for i := range int64(got.Len()) {
			a, _ := got.Index(i)
			b, _ := want.Index(i)
			if d := difference(a, b); d != "" {
				return fmt.Sprintf("[%d]%s", i, d)
			}
		}
	case got.Kind() == lang.Object:
		for key, listed := range got.Members() {
			asked, found := got.Field(key)
			member, wanted := want.Field(key)
			if !found || !wanted {
				return mismatch
			}
			if d := difference(listed, member) + difference(asked, member); d != "" {
				return "." + key + d
			}
		}
	case (value.Comparison{}).Equal(got, want).Truth != lang.True:
		return mismatch
	}
	return ""
}

func TestValuesEqualTheirJSON(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range 2000 {
		row := reflect.New(g.structType(3))
		g.fill(row.Elem())
		encoded, err := json.Marshal(row.Interface())
		if err != nil {
			t.Fatal(err)
		}
		for _, got := range []value.Value{
			Of(row.Interface()), Of(row.Elem().Interface()),
			standard.Snapshot(row.Interface()),
		} {
			if d := difference(got, rawJSON(encoded)); d != "" {
				t.Fatalf("row%s\n%s\n%s", d, row.Type(), encoded)
			}
		}
	}
}
