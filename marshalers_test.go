package rowsift_test

import (
	"encoding/json"
	"log/slog"
	"testing"
	"time"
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
		answers(t, named{"p": &row}, "true p.strikes = 0 and not exists(p.is_admin) and keys(p) not contains 'is_admin'")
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
