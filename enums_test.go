package rowsift_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
)

func TestEnumsAndLogValues(t *testing.T) {
	type event struct {
		Level  slog.Level
		Colour colour
		Attrs  map[string]slog.Value
		Seen   []slog.Level
		Floor  string
	}
	row := event{
		slog.LevelError,
		1,
		map[string]slog.Value{"took": slog.DurationValue(time.Second), "user": slog.GroupValue(slog.Int("id", 7))},
		[]slog.Level{4},
		"ERROR",
	}
	const lines = `
		true    Level = 'ERROR' and Level = 8 and Level != 'WARN' and Level >= 'WARN' and Level > 4
		true    Level between 'INFO' and 'ERROR'
		true    Level in ('WARN', 'ERROR') and Level in (4, 8) and Level not in ('WARN', 0)
		true    'WARN' in Seen and Seen contains 4
		true    lower(Level) = 'error' and Level like 'ERR%' and concat(Colour, '!') = 'green!'
		true    text(Level + 0) = '8' and Level = Floor
		true    Colour = 'green' and Colour > 'red' and Colour < 'blue'
		true    Level = $level and Floor = $level and Floor in $levels and Level in $levels and Floor >= $level
		true    Attrs.took = 1s and Attrs.user.id = 7`
	values := rowsift.WithParams(
		named{"level": slog.LevelError, "levels": []slog.Level{slog.LevelWarn, slog.LevelError}},
	)
	answers(t, row, lines, values)
	answers(
		t,
		map[string]any{
			"Level":  row.Level,
			"Colour": row.Colour,
			"Attrs":  row.Attrs,
			"Seen":   row.Seen,
			"Floor":  row.Floor,
		},
		lines,
		values,
	)
}

type (
	payment int
	// outcome has the MarshalJSON that generators write, and codes that lie far apart.
	outcome uint32
	access  int
)

func (p payment) String() string {
	if names := [...]string{"pending", "paid", "refunded"}; p >= 0 && int(p) < len(names) {
		return names[p]
	}
	return fmt.Sprintf("payment(%d)", int(p))
}

func (o outcome) MarshalJSON() ([]byte, error) {
	return json.Marshal(cmp.Or(map[outcome]string{1: "ok", 2: "denied", 40001: "over_quota"}[o], "unknown"))
}

// String makes up a name for every number, so the names cannot be listed.
func (a access) String() string { return fmt.Sprintf("r%x|w%x", int(a)&0xf, int(a)>>4) }

type charge struct {
	Status  payment
	History []payment
	Outcome outcome
	Level   slog.Level
	Access  access
}

var aCharge = charge{1, []payment{0, 1}, 40001, slog.LevelWarn, 0x12345}

func TestAMisspeltNameIsNeverJustUnequal(t *testing.T) {
	inMap := named{}
	for field, v := range reflect.ValueOf(aCharge).Fields() {
		inMap[field.Name] = v.Interface()
	}
	misspelt := params("name", "payed", "names", []string{"refunded", "payed"})
	for _, condition := range []string{
		"Status != 'payed'", "'PAID' = Status", "Status != $name", "Status > 'payed'", "Status not in $names",
		"Status not in ('pending', 'refunded', 'payed', 'pending')", "'payed' not in History",
		"History not contains 'payed'",
		"any(History, s -> s = 'payed')", "Outcome != 'deneid'", "Level != 'WARM'", "Level != 'warn'",
	} {
		answers(t, aCharge, "error "+condition, misspelt)
		answers(t, inMap, "invalid "+condition, misspelt)
		set := rowsift.NewOrderedSet(rule("sound", "Status = 'pending'"), rule("misspelt", condition, misspelt))
		for _, row := range []any{aCharge, inMap} {
			if _, _, err := set.First(row); err == nil {
				t.Errorf("%s passes in a set, on a %T", condition, row)
			}
		}
	}
	for _, row := range []any{aCharge, inMap} {
		answers(t, row, `
			true Status = 'paid' and Status != 'refunded' and Status != 'payment(7)' and Status != '' and Status = '1'
			true text(Status) != 'payed' and lower(Status) != 'payed' and Status not like 'payed'
			true Outcome = 'over_quota' and Outcome != 'unknown' and Outcome > 'denied'
			true Level != 'WARN+2' and Level >= 'warn' and Access != 'r0|wfffff' and Access != 'any'`)
	}
	_, err := rowsift.CompileFor[charge]("Status != 'refundd'")
	if err == nil || !strings.Contains(err.Error(), "fix:  Status != 'refunded'") {
		t.Errorf("got %v", err)
	}
	typed, _ := rowsift.CompileFor[charge]("Outcome != $name", params("name", "ok"))
	for name, sound := range map[string]bool{"denied": true, "deneid": false} {
		if _, err := typed.Rebind(named{"name": name}); (err == nil) != sound {
			t.Errorf("rebinding to %s gives %v", name, err)
		}
	}
}

func TestASchemaListsAnEnumsNames(t *testing.T) {
	s := schema.For[charge]()
	for field, want := range map[string]string{
		"Status":  "['pending' 0 'paid' 1 'refunded' 2]",
		"Outcome": "['unknown' 'ok' 1 'denied' 2 'over_quota' 40001]",
		"Level":   "[]",
	} {
		if got := s.Row.At(lang.Path{{Name: field}}); fmt.Sprint(got.Enum) != want || !got.Whole {
			t.Errorf("%s is %+v", field, got)
		}
	}
	read, err := schema.Parse(s.JSON())
	if err != nil {
		t.Fatal(err)
	}
	for condition, findings := range map[string]int{"Status = 'payed'": 1, "Status = 'paid' or Status = 2": 0} {
		if got := lint.Condition(condition, lint.Options{Schema: read}); len(got) != findings {
			t.Errorf("%s has the findings %v", condition, got)
		}
	}
}
