package rowsift_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/schema"
	"github.com/rowsift/rowsift/sqlgen"
)

type principal struct {
	ID      int               `json:"id"`
	Role    string            `json:"role"`
	Teams   []string          `json:"teams"`
	Grants  map[string]string `json:"grants"`
	Boss    *principal        `json:"boss"`
	Since   time.Time         `json:"since"`
	Level   slog.Level        `json:"level"`
	Session any               `json:"session"`
}

func ann() *principal {
	user := &principal{
		ID: 7, Role: "clerk", Teams: []string{"a", "b"}, Grants: map[string]string{"doc": "rw"},
		Since: time.Unix(0, 0), Session: make(chan int),
	}
	user.Boss = user
	return user
}

func TestGiven(t *testing.T) {
	for condition, want := range map[string]string{
		"user.role = 'admin' or owner = user.id":                  "owner = 7",
		"user.role = 'clerk' or owner = user.id":                  "true",
		"not (user.id = 7 or open) or user.level > 'INFO'":        "false",
		"(user.id = 7 and (a or b)) and not (c or user.id = 8)":   "(a or b) and not c",
		"team in user.teams and at > user.boss.boss.since":        "team in ['a', 'b'] and at > 1970-01-01T00:00:00Z",
		"user.teams[*] = 'b' and exists(user.id) and size > $min": "size > $min",
		"none(items, i -> user.id = 8 or i.owner = user.id)":      "none(items, i -> i.owner = 7)",
		"any(items, user -> user.id = 1)":                         "any(items, user -> user.id = 1)",
		"user.grants[kind] = 'rw'":                                `given(json('{"doc":"rw"}'))[kind] = 'rw'`,
		"level >= user.level":                                     "level >= given(0, 'INFO')",
		"owner = user.grants.absent or open":                      "owner = given(null) or open",
		"user.role > 5 or open":                                   "given('clerk') > 5 or open",
	} {
		rest, err := rowsift.MustCompile(condition, params("min", 1)).Given(named{"user": ann(), "unused": func() {}})
		if err != nil || rest.String() != want {
			t.Errorf("%s: got %v, %v; want %s", condition, rest, err, want)
		}
	}
}

func TestGivenFieldsAreNotReadFromTheRow(t *testing.T) {
	user := ann()
	rest, err := rowsift.MustCompile("user.role = 'admin' or owner = user.id").Given(named{"user": user})
	if err != nil {
		t.Fatal(err)
	}
	user.ID = 8
	forged, _ := rest.Match(named{"owner": 8, "user": named{"role": "admin", "id": 8}})
	own, err := rest.Match(struct {
		Owner int `json:"owner"`
	}{7})
	if fields := fmt.Sprint(rest.Fields()); forged || !own || fields != "[owner]" {
		t.Errorf("forged %v, own %v, %v, fields %s", forged, own, err, fields)
	}
	bound, err := rest.BindCSV([]string{"owner", "user.id"})
	if err != nil {
		t.Fatal(err)
	}
	if ok, err := bound.Match([]string{"7", "8"}); !ok {
		t.Errorf("a record: %v", err)
	}
	_, err = rowsift.MustCompile("user.session = 1").Given(named{"user": user})
	if err == nil || !strings.Contains(err.Error(), "known field user") {
		t.Errorf("a channel gives %v", err)
	}
	_, err = rowsift.MustCompile("user.role = 'admin'").Given(named{"user.role": "clerk"})
	if err == nil || !strings.Contains(err.Error(), "is a path") {
		t.Errorf("a path as the key gives %v", err)
	}
}

func TestGivenGoesToSQL(t *testing.T) {
	for condition, same := range map[string]string{
		"user.role = 'admin' or user.id = owner":   "owner = 7",
		"user.role = 'clerk' or owner = user.id":   "true",
		"team in user.teams and at > user.since":   "team in ('a', 'b') and at > 1970-01-01 00:00",
		"any(user.teams, t -> path starts with t)": "any(['a', 'b'], t -> path starts with t)",
		"lower(name) = lower(user.role)":           "lower(name) = 'clerk'",
	} {
		rest, err := rowsift.MustCompile(condition).Given(named{"user": ann()})
		if err != nil {
			t.Fatal(err)
		}
		want, _ := sqlgen.Where(rowsift.MustCompile(same), sqlgen.Postgres, sqlgen.Options{})
		got, err := sqlgen.Where(rest, sqlgen.Postgres, sqlgen.Options{})
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, %v; want %v", condition, got, err, want)
		}
	}
}

func TestRebindAfterGiven(t *testing.T) {
	filter := rowsift.MustCompile("user.role = $role or owner = user.id", params("role", "clerk"))
	rest, err := filter.Given(named{"user": ann()})
	if err != nil {
		t.Fatal(err)
	}
	rebound, err := rest.Rebind(named{"role": "admin"})
	if err != nil || fmt.Sprint(rest, "; ", rebound) != "true; owner = 7" {
		t.Errorf("got %v; %v, %v", rest, rebound, err)
	}
}

func TestGivenPrintsNoHiddenValue(t *testing.T) {
	type shown struct {
		Owner int `json:"owner"`
		Users []struct {
			ID int `json:"id"`
		} `json:"users"`
	}
	f := rowsift.MustCompile("any(users, u -> u.id = owner)", rowsift.WithSchema(schema.For[shown]().Row))
	rest, err := f.Given(named{"users": []named{{"id": 7, "token": "secret"}}})
	if want := `any(given([json('{"id":7}')]), u -> u.id = owner)`; err != nil || rest.String() != want {
		t.Errorf("got %v, %v; want %s", rest, err, want)
	}
}
