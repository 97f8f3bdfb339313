package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRoutesOrders(t *testing.T) {
	routes, err := loadRoutes("routes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	orders, err := os.Open("orders.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer orders.Close()
	var out strings.Builder
	if err := serve(routes, orders, &out); err != nil {
		t.Fatal(err)
	}
	if want := "\"A-1\" [review nordic]\n\"A-2\" [samples]\n\"A-3\" []\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestRefusesToStart(t *testing.T) {
	for config, wants := range map[string][]string{
		`routes:
  - {queue: a, filter: totl > 5}
  - {queue: b, filter: "Card starts with '4'"}
  - {queue: c, where: {conditions: [{field: contry, operator: equals, value: SE}]}}
  - {queue: d}`: {
			"route a: 1:1: there is no field totl; did you mean total?",
			"route b: 1:1: there is no field Card",
			"route c: 4:45: there is no field contry; did you mean country?",
			"route d: 1:1: the condition is empty",
		},
		"routes: [{queue: a, filter: total >}]":                    {"[unfinished]"},
		"routes: [{queue: a, where: {conditions: [{feild: id}]}}]": {"1:43: there is no key 'feild'"},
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
