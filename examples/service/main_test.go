package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/rowsift/rowsift/ruletest"
)

func TestRoutesOrders(t *testing.T) {
	orders, err := os.Open("orders.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer orders.Close()
	var out strings.Builder
	err = serve("routes.yaml", orders, &out)
	if want := "\"A-1\" review\n\"A-2\" samples\n\"A-3\" standard\n"; err != nil || out.String() != want {
		t.Errorf("got %v\n%swant\n%s", err, out.String(), want)
	}
}

func TestRules(t *testing.T) { ruletest.Run(t, "*.test.yaml", options...) }

// editor is a stream of orders. Before each, it rewrites the routes and asks for a reload.
type editor struct {
	path     string
	versions []string
}

func (e *editor) Read(buffer []byte) (int, error) {
	if len(e.versions) == 0 {
		return 0, io.EOF
	}
	err := os.WriteFile(e.path, []byte(e.versions[0]), 0o600)
	e.versions = e.versions[1:]
	reloads <- syscall.SIGHUP
	return copy(buffer, `{"id": "A"}`), err
}

func TestReloadsOnlySoundRoutes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "routes.yaml")
	if err := os.WriteFile(path, []byte("routes: [{name: first, filter: true}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	versions := []string{"routes: [{name: wrong, filter: totl = 0}]", "routes: [{name: mended, filter: total = 0}]"}
	if err := serve(path, &editor{path, versions}, &out); err != nil || out.String() != "\"A\" first\n\"A\" mended\n" {
		t.Errorf("got %v\n%s", err, out.String())
	}
}

func TestRefusesToStart(t *testing.T) {
	for config, wants := range map[string][]string{
		`routes:
  - {name: a, filter: totl > 5}
  - {name: b, filter: "Card starts with '4'"}
  - {name: c, filter: {conditions: [{field: contry, operator: equals, value: SE}]}}
  - {name: d}`: {
			"route a: 1:1: there is no field totl; did you mean total?",
			"route b: 1:1: there is no field Card",
			"route c: 4:45: there is no field contry; did you mean country?",
			"route d: 1:1: the condition is empty",
		},
		"routes: [{name: a, filter: total >}]":                     {"[unfinished]"},
		"routes: [{name: a, filter: {conditions: [{feild: id}]}}]": {"1:43: there is no key 'feild'"},
	} {
		path := filepath.Join(t.TempDir(), "routes.yaml")
		if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := loadRoutes(path)
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v\nwant %s", err, want)
			}
		}
	}
}

func TestSchemaFileIsCurrent(t *testing.T) {
	var current strings.Builder
	if err := writeSchema(&current); err != nil {
		t.Fatal(err)
	}
	if stored, err := os.ReadFile("order.schema.json"); err != nil || string(stored) != current.String() {
		t.Errorf("run: go run . -schema > order.schema.json (%v)", err)
	}
}
