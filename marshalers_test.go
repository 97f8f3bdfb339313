package rowsift_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
)

type (
	record struct {
		Strikes int `json:"strikes,omitempty"`
	}
	// player has the usual MarshalJSON, which adds a field, hides another, and leaves the rest to encoding/json.
	player struct {
		record
		Name    string            `json:"name,omitempty"`
		Joined  time.Time         `json:"joined,omitzero"`
		Groups  []string          `json:"groups,omitempty"`
		Seasons []record          `json:"seasons"`
		Leagues map[string]record `json:"leagues"`
		Coach   *record           `json:"coach,omitempty"`
		IsAdmin bool              `json:"is_admin,omitempty"`
	}
)

func (p player) MarshalJSON() ([]byte, error) {
	type alias player
	p.IsAdmin = false
	return json.Marshal(struct {
		alias
		Kind string `json:"kind"`
	}{alias(p), "player"})
}

func TestAZeroFieldIsThereThoughMarshalJSONOmitsIt(t *testing.T) {
	for _, isAdmin := range []bool{false, true} {
		row := player{Seasons: []record{{2}, {0}}, Leagues: map[string]record{"east": {}}, IsAdmin: isAdmin}
		const lines = `
			true    strikes < 3 and name = '' and joined < 1900-01-01 and 'banned' not in groups and kind = 'player'
			true    all(seasons, s -> s.strikes < 3) and leagues.east.strikes = 0 and coach is null
			true    keys(leagues.east)[0] = 'strikes' and length(seasons[1]) = 1
			unknown is_admin
			invalid strkes < 3`
		answers(t, row, lines)
		answers(t, &row, lines)
		answers(
			t,
			named{"p": &row},
			"true p.strikes = 0 and not exists(p.is_admin) and keys(p) not contains 'is_admin'",
		)
		if row.Strikes != 0 || row.Seasons[1].Strikes != 0 || row.Leagues["east"].Strikes != 0 {
			t.Errorf("the row has changed to %+v", row)
		}
	}
}

func TestALogRecordIsARow(t *testing.T) {
	r := slog.NewRecord(time.Date(2024, 1, 31, 9, 0, 0, 0, time.UTC), slog.LevelError, "payment failed", 0)
	r.Add("status", 200, "took", 3*time.Second, "status", 503, "level", "DEBUG", "token", apiToken("hunter2"))
	r.AddAttrs(slog.Group("user", "id", 7), slog.Group("", "inline", true))
	const lines = `
		true    level >= 'WARN' and msg contains 'failed' and time > 2024-01-01 and Message = msg
		true    status = 503 and took > 2s and user.id = 7 and inline and token = 'REDACTED'
		unknown region = 'eu'`
	answers(t, r, lines)
	answers(t, &r, lines)
	answers(t, named{"r": r}, "true length(r) = 8 and keys(r)[0] = 'inline'")
}

type apiToken string

func (apiToken) LogValue() slog.Value { return slog.StringValue("REDACTED") }

// These write to their receivers.
type (
	serial  struct{ n int }
	lazyRow struct{ reads int }
)

func (s *serial) MarshalText() ([]byte, error) {
	s.n++
	return fmt.Append(nil, s.n), nil
}

func (r *lazyRow) Field(string) (any, bool) {
	r.reads++
	return r.reads, true
}

func TestMethodsGetACopyOfABoxedValue(t *testing.T) {
	type ticket struct{ ID serial }
	for range 2 { // Constants like these lie in read-only memory.
		answers(t, ticket{serial{7}}, "true ID = 8")
		answers(t, lazyRow{7}, "true a = 8")
		answers(t, named{"o": lazyRow{7}, "s": []any{serial{7}}}, "true o.a = 8 and s[0] = 8")
		if e, err := rowsift.MustCompile("ID > 7").Explain(ticket{serial{7}}); err != nil || e.Truth != rowsift.True {
			t.Errorf("Explain gives %v, %v", e, err)
		}
	}
}

type (
	password string
	member   struct{ Name, Token string }
	pin      int
	colour   int
)

func (password) MarshalText() ([]byte, error) { return []byte("***"), nil }
func (m member) MarshalJSON() ([]byte, error) { return json.Marshal(named{"name": m.Name}) }
func (pin) MarshalText() ([]byte, error)      { return []byte("####"), nil }
func (c colour) String() string               { return [...]string{"red", "green", "blue"}[c] }

func TestAConditionSeesWhatAValueMarshalsTo(t *testing.T) {
	row := struct {
		Password password
		Member   member
		PIN      pin
	}{"hunter2", member{"ann", "hunter2"}, 1234}
	answers(t, row, `
		true    Password = '***' and Member.name = 'ann' and PIN = '####' and PIN = 1234
		false   Password = 'hunter2' or Password like 'h%' or keys(Member) contains 'Token'
		unknown Member.Token = 'hunter2'`)
	answers(t, row.Member, "true name = 'ann' and Token is null")
	f := rowsift.MustCompile("Password > 5 or Member > 5")
	_, err := f.Match(&row)
	if explanation, _ := f.Explain(row); err == nil || strings.Contains(fmt.Sprint(err, explanation), "hunter2") {
		t.Errorf("got %v\n%v", err, explanation)
	}
}
