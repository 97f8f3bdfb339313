package rowsift_test

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
)

// answers checks each "answer condition" line against a row.
func answers(t *testing.T, row any, lines string, options ...rowsift.Option) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		want, condition, _ := strings.Cut(strings.TrimSpace(line), " ")
		got, err := answerOf(row, condition, options)
		if got != want {
			t.Errorf("%T: want %s, got %s (%v): %s", row, want, got, err, condition)
		}
	}
}

func answerOf(row any, condition string, options []rowsift.Option) (string, error) {
	f, err := rowsift.Compile(condition, options...)
	truth := rowsift.Invalid
	if err == nil {
		truth, err = f.Test(row)
	}
	if isMistake(err) {
		return "error", err
	}
	return truth.String(), err
}

type (
	level   uint8
	code    string
	instant time.Time

	audit struct {
		By    string `json:"by"`
		Shade string
	}
	Extra struct {
		Note  string
		Shade string
	}
	everything struct {
		audit
		*Extra
		Name     code `json:"name,omitempty"`
		Level    level
		Big      uint64
		Ratio    float32
		Nothing  float64
		Count    *int
		Absent   *int
		At       time.Time
		Also     instant
		Took     time.Duration
		Digits   json.Number
		Raw      json.RawMessage
		Text     sql.NullString
		Whole    sql.NullInt64
		When     sql.Null[time.Time]
		Bytes    []byte
		ID       [2]byte
		Pair     [2]int
		None     []string
		Labels   map[string]string
		ByNumber map[int]code
		Inner    struct{ Depth int16 }
		Next     *everything
		Any      any
		Address  netip.Addr
		IP       net.IP
		Huge     *big.Int
		Secret   string `json:"-"`
		Dash     string `json:"-,"` //nolint:staticcheck // the name - is meant
		hidden   string
		Callback func()
	}
)

func (everything) Method() bool { return true }

func TestStructsWorkAsTheyAre(t *testing.T) {
	three, at := 3, time.Date(2024, 5, 1, 1, 0, 0, 0, time.FixedZone("", 7200))
	row := everything{
		audit: audit{
			By: "ann",
		},
		Name:    "x1",
		Level:   200,
		Big:     math.MaxUint64,
		Ratio:   0.1,
		Nothing: math.NaN(),
		Count:   &three,
		At:      at,
		Also:    instant(at),
		Took:    1500 * time.Millisecond,
		Digits:  "12345678901234567890123",
		Raw:     []byte(` {"a": [1, 2]}`),
		Text: sql.NullString{
			String: "a",
			Valid:  true,
		},
		Whole:    sql.NullInt64{Int64: 9},
		When:     sql.Null[time.Time]{V: at, Valid: true},
		Bytes:    []byte("abc"),
		ID:       [2]byte{0xab, 1},
		Pair:     [2]int{4, 5},
		Labels:   map[string]string{"app/name": "api"},
		ByNumber: map[int]code{7: "seven"},
		Next:     &everything{Extra: &Extra{Note: "n"}},
		Any:      []int32{1, 2},
		Address: netip.MustParseAddr(
			"10.1.2.3",
		),
		IP:     net.ParseIP("10.1.2.3"),
		Huge:   new(big.Int).Lsh(big.NewInt(1), 70),
		Dash:   "d",
		hidden: "h",
	}
	row.Inner.Depth = -2
	const lines = `
		true    by = 'ann' and name = 'x1' and Level = 200 and Inner.Depth < -1 and ` + "`-`" + ` = 'd'
		true    Note is null and not exists(Note) and Next.Note = 'n' and Next.Next.Next.name is null
		true    Big = 18446744073709551615 and Big > 9223372036854775807 and Huge = 1180591620717411303424
		true    Ratio = 0.1 and Ratio <= 0.1 and Ratio in (0.1, 7.5) and Ratio * 2 = 0.2 and Ratio like '0.1'
		unknown Nothing > 0
		true    Count = 3 and Absent is null and exists(Absent)
		true    At = 2024-04-30 23:00 and Also = At and When = At and At > '2024-04-30' and Took between 1s and 2s
		true    Digits = 12345678901234567890123 and Raw.a[1] = 2
		true    Text = 'a' and Whole is null
		true    Bytes like 'a%' and hex(ID) = 'ab01' and sum(Pair) = 9 and Any contains 2
		true    None is null and None is null or empty
		true    Labels['app/name'] = 'api' and Labels.other is null and ByNumber[7] = 'seven' and '7' in keys(ByNumber)
		true    in_cidr(Address, '10.0.0.0/8') and IP = '10.1.2.3'
		false   keys(Next) contains 'Secret' or keys(Next) contains 'hidden' or Next contains 'Shade'
		error   Name = 'x1'
		error   Secret = ''
		error   hidden = 'h'
		error   Shade = ''
		error   Method
		error   Callback is null`
	answers(t, row, lines)
	answers(t, &row, lines)
}

type (
	wrapped   struct{ sql.NullString }
	deletedAt sql.NullTime
	interval  struct {
		Days, Months int
		Valid        bool
	}
)

func (deletedAt) Value() (driver.Value, error) { return nil, errors.ErrUnsupported }
func (interval) Value() (driver.Value, error)  { return nil, errors.ErrUnsupported }

func TestValuesOfDatabasesAndLogs(t *testing.T) {
	type verdict struct {
		Reason string
		Valid  bool
	}
	type record struct {
		Nick      wrapped
		Deleted   deletedAt
		Term      interval
		Check     verdict
		IP        net.IP
		Err, Path error
	}
	answers(t, record{}, `
		true  Nick is null and Deleted is null and Term is null and IP is null and Err is null
		false Check.Valid`)
	answers(t, record{
		Nick: wrapped{
			sql.NullString{String: "bo", Valid: true},
		},
		Deleted: deletedAt{Time: time.Unix(0, 0), Valid: true},
		Term:    interval{Days: 2, Valid: true},
		Err:     errors.New("timed out"),
		Path:    &fs.PathError{Op: "open"},
	}, "true Nick = 'bo' and Deleted = 1970-01-01 and Term.Days = 2 and Err contains 'timed' and Path.Op = 'open'")
}

func TestNilParametersAreEmpty(t *testing.T) {
	params := rowsift.WithParams(
		map[string]any{"list": []string(nil), "set": map[string]bool(nil), "bytes": []byte(nil), "nothing": nil},
	)
	answers(
		t,
		named{"a": "x"},
		"true a not in $list and $set not contains a and $bytes is null and $nothing is null",
		params,
	)
}

func TestNullElementsAreNotPassedAsZero(t *testing.T) {
	answers(t, named{"l": []any{4, nil}}, "invalid plain(l) = 2\ntrue pointers(l) = 2",
		rowsift.WithFunc("plain", func(l []int) int { return len(l) }),
		rowsift.WithFunc("pointers", func(l []*int) int { return len(l) }))
}

type named map[string]any

func TestOtherRows(t *testing.T) {
	one := 1
	for _, row := range []any{
		named{"a": 1},
		&map[string]any{"a": 1},
		map[string]int{"a": 1},
		map[code]uint8{"a": 1},
		map[string]string{"a": "1"},
		map[string]*int{"a": &one},
		map[any]any{"a": 1.0},
		json.RawMessage(`{"a": 1}`),
		ownRow{"a": one},
		struct {
			A *int `json:"a"`
		}{&one},
	} {
		answers(t, row, "true a = 1 and a in (1, 2) and exists(a)\nfalse a > 1")
	}
	answers(t, map[string]any(nil), "unknown a = 1")
	answers(t, named(nil), "unknown a = 1")
	answers(
		t,
		map[string]any{"o": ownRow{"a": 1}},
		"true o.a = 1 and o contains 'a'\ninvalid length(o) = 0\ninvalid o[*] = 1\ninvalid o is empty",
	)
}

func TestWhatIsNotARow(t *testing.T) {
	f := rowsift.MustCompile("origin is null")
	for _, row := range []any{
		nil, 5, "text", []byte(`{}`),
		[]string{"a"},
		(*order)(nil), new(*order), time.Now(),
		func() {},
	} {
		if ok, err := f.Match(row); ok || err == nil {
			t.Errorf("%T: got %v, %v", row, ok, err)
		}
	}
	typed, _ := rowsift.For[order](f)
	if ok, err := typed.Match(nil); ok || err == nil {
		t.Errorf("nil: got %v, %v", ok, err)
	}
}

type (
	loop       *loop
	tree       []tree
	panicking  struct{}
	badSpelled struct{}
)

func (panicking) Field(string) (any, bool)      { panic("no fields") }
func (badSpelled) MarshalText() ([]byte, error) { panic("no text") }

func TestCyclesAndPanics(t *testing.T) {
	var self any
	var pointer loop
	self, pointer = &self, &pointer
	list, branches := []any{nil}, tree{nil}
	list[0], branches[0] = list, branches
	row := map[string]any{
		"self":    self,
		"pointer": pointer,
		"list":    list,
		"tree":    branches,
		"own":     panicking{},
		"text":    badSpelled{},
		"c":       make(chan int),
		"n":       1,
	}
	row["row"] = row
	answers(t, row, `
		true    row.row.row.n = 1 and length(list[0][0]) = 1 and length(tree[0][0]) = 1
		invalid self = 1
		invalid pointer is null
		invalid list = 1
		invalid own.a = 1
		invalid text = 'a'
		invalid c = 1
		invalid take(row)
		invalid take(list)
		invalid explode(n)
		invalid try(explode(n))`,
		rowsift.WithFunc("take", func(any) bool { return true }),
		rowsift.WithFunc("explode", func(int) bool { panic("boom") }))
	answers(
		t,
		row,
		"invalid now() > 2024-01-01\ninvalid current_date() > 2024-01-01",
		rowsift.WithClock(func() time.Time { panic("no time") }),
	)
	answers(t, panicking{}, "invalid a = 1\ninvalid exists(a)")
	answers(t, row, "invalid exists(own.a)\ninvalid own contains 'a'")
	answers(
		t,
		row,
		"true coalesce(c, 1) = 1 and concat(text, 'a') = 'a' and c is not distinct from null",
		rowsift.WithInvalidAsNull(),
	)
	if _, err := rowsift.Compile("$p.n = 1", rowsift.WithParams(map[string]any{"p": row})); err == nil {
		t.Error("a cyclic parameter was taken")
	}
}

func TestNilSlicesAndMapsAreEmptyAndNull(t *testing.T) {
	const lines = `
		true 'banned' not in groups and groups not contains 'banned' and all(groups, g -> g = 'x')
		true length(groups) = 0
		true groups is null and groups is empty and groups is null or empty and coalesce(groups, ['a'])[0] = 'a'
		true labels not contains 'k' and labels is null and labels is empty and labels.k is null
		true blob = '' and blob is null and filled is not null`
	answers(
		t,
		named{"groups": []string(nil), "labels": map[string]int(nil), "blob": []byte(nil), "filled": []int{}},
		lines,
	)
	answers(
		t,
		map[string]any{"groups": []any(nil), "labels": map[string]any(nil), "blob": []byte(nil), "filled": []any{}},
		lines,
	)
}

func TestWithType(t *testing.T) {
	type money struct{ cents int }
	type cart struct {
		Total money
		Lines []*money
		Extra any
	}
	dollars := rowsift.WithType(func(m money) any { return float64(m.cents) / 100 })
	others := []rowsift.Option{
		params("min", money{100}),
		rowsift.WithFunc("fee", func() money { return money{50} }),
		dollars,
	}
	row := cart{money{250}, []*money{{125}, nil}, map[string]money{"tip": {75}}}
	const lines = "true Total = 2.5 and Total > $min and sum(Lines) = 1.25 and Lines[1] is null and Extra.tip > fee()"
	answers(t, row, lines, others...)
	answers(t, map[string]any{"Total": row.Total, "Lines": row.Lines, "Extra": row.Extra}, lines, others...)
	answers(t, money{5}, "true cents = 5", rowsift.WithType(func(m *money) any { return named{"cents": m.cents} }))

	cents := rowsift.WithType(func(m money) any { return m.cents })
	both, err := rowsift.For[cart](
		rowsift.And(rowsift.MustCompile("Total = 2.5", dollars), rowsift.MustCompile("Total = 250", cents)),
	)
	if err != nil {
		t.Fatal(err)
	}
	ok, err := both.Match(&row)
	if e, _ := both.Explain(row); !ok || e.Parts[1].Truth != rowsift.True {
		t.Errorf("each part keeps its own types: got %v, %v\n%v", ok, err, e)
	}
	if _, err := rowsift.Compile("true", rowsift.WithType(func(string) any { return nil })); err == nil {
		t.Error("WithType took string")
	}
}

func TestAFieldThatTwoEmbeddedStructsShare(t *testing.T) {
	type outer struct{ Inner everything }
	_, top := rowsift.CompileFor[everything]("Shade = ''")
	_, inner := rowsift.CompileFor[outer]("Inner.Shade = ''")
	for _, err := range []error{top, inner} {
		if !isMistake(err) || !strings.Contains(err.Error(), "audit.Shade and Extra.Shade share this name") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAMisspeltFieldOfAStructIsNeverNull(t *testing.T) {
	type team struct {
		Name string `json:"name"`
	}
	type user struct {
		Banned bool   `json:"banned"`
		Teams  []team `json:"teams"`
	}
	ann := user{true, []team{{"a"}}}
	for _, rest := range []string{".baned is not true", "['baned']", ".colour is null", ".teams[0].nmae is null"} {
		_, asParam := rowsift.Compile("$user"+rest, params("user", ann))
		_, asKnown := rowsift.MustCompile("user" + rest).Given(named{"user": &ann})
		if !isMistake(asParam) || !isMistake(asKnown) || !strings.Contains(asKnown.Error(), "has no field") {
			t.Errorf("user%s gives %v and %v", rest, asParam, asKnown)
		}
	}
	if _, err := rowsift.MustCompile("$user.baned", params("user", named{})).
		Rebind(named{"user": ann}); !isMistake(
		err,
	) {
		t.Errorf("Rebind gives %v", err)
	}
	rest, _ := rowsift.MustCompile("none(user.teams, t -> t.nmae = 'a')").Given(named{"user": ann})
	if ok, err := rest.Match(named{}); ok || err == nil || !strings.Contains(err.Error(), "did you mean name?") {
		t.Errorf("inside a loop: %v, %v", ok, err)
	}
	for _, row := range []any{map[string]any{"user": ann}, struct {
		User any `json:"user"`
	}{&ann}} {
		answers(t, row, `
			invalid user.baned is not true
			invalid user.Banned
			invalid none(user.teams, t -> t.nmae = 'a')
			invalid none($users, u -> u.baned)
			true    user.colour is null and not exists(user.baned) and $plain.baned is null`,
			params("users", []user{ann}, "plain", named{"banned": true}))
	}
}

func TestErrorsAndAddressesAreTheirText(t *testing.T) {
	_, missing := os.Open(filepath.Join(t.TempDir(), "absent"))
	mac, _ := net.ParseMAC("00:1a:2b:3c:4d:5e")
	_, network, _ := net.ParseCIDR("10.0.0.0/8")
	site, _ := url.Parse("https://ann:hunter2@example.com/a?b=1")
	row := struct {
		Err, Errno, None error
		Path             *fs.PathError
		MAC              net.HardwareAddr
		Network          *net.IPNet
		Peer             net.TCPAddr
		URL              *url.URL
	}{
		missing, syscall.EINVAL, nil, &fs.PathError{Op: "open", Path: "a", Err: fs.ErrNotExist},
		mac, network,
		net.TCPAddr{IP: net.IPv4(10, 1, 2, 3), Port: 80},
		site,
	}
	const lines = `
		true  Err contains 'absent' and Err starts with 'open ' and Err.Op = 'open' and 'Op' in Err and None is null
		true  Path = 'open a: file does not exist' and Path in ('a', 'b', 'open a: file does not exist')
		true  Path = $same
		true  lower(Path) like '%not exist' and length(Path) = 27 and text(Path) > 'o' and Errno = 'invalid argument'
		false Path contains 'Op' or Path = 'other' or Errno = 'other' or URL contains 'hunter2'
		true  MAC = '00:1a:2b:3c:4d:5e' and Network = '10.0.0.0/8' and in_cidr(Peer.IP, Network)
		true  Peer = '10.1.2.3:80'
		true  URL ends with '@example.com/a?b=1' and URL.Host = 'example.com'`
	inMap := named{}
	for field, v := range reflect.ValueOf(row).Fields() {
		inMap[field.Name] = v.Interface()
	}
	answers(t, row, lines, params("same", row.Path))
	answers(t, inMap, lines, params("same", row.Path))
}

func TestMarshaledTextIsNoPlainString(t *testing.T) {
	row := struct{ Price quotedPrice }{10}
	answers(t, row, "true Price > $least", params("least", "9"))
}

type quotedPrice float64

func (p quotedPrice) MarshalText() ([]byte, error) { return fmt.Append(nil, float64(p)), nil }
