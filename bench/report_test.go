package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestThePagesLeadWithTheFastestPeerAndShowLosses(t *testing.T) {
	r := report{commands: []result{
		{name: "win", headline: true, timings: []timing{{"rowsift", 1}, {duckDB, 9}, {polars, 3}}},
		{name: "minor win", timings: []timing{{"rowsift", 1}, {byHand, 0.5}, {duckDB, 2}}},
		{name: "loss", timings: []timing{{"rowsift", 2}, {duckDB, 3}, {polars, 1}}},
	}, shapes: []result{
		{name: "good", timings: []timing{{"rowsift", 1}, {duckDB, 8}, {polars, 9}}},
		{name: "bad", timings: []timing{{"rowsift", 2}, {duckDB, 3}, {polars, 1}}},
	}}
	root := t.TempDir()
	must(0, os.Mkdir(filepath.Join(root, "docs"), 0o755))
	for _, page := range []string{"README.md", "docs/performance.md"} {
		must(0, os.WriteFile(filepath.Join(root, page), must(os.ReadFile(filepath.Join("..", page))), 0o644))
	}
	if err := r.save(config{docs: filepath.Join(root, "docs")}); err != nil {
		t.Fatal(err)
	}
	for page, want := range map[string]string{
		"README.md": "geometric mean | **2.0×** | Polars or DuckDB |\n| The best shape: good | **8.0×** | DuckDB |\n" +
			"| The worst shape: bad | **0.50×, slower** | Polars |\n" +
			"| Command: win | **3.0×** | Polars |\n| Command: loss | **0.50×, slower** | Polars |\n<!-- end",
		"docs/performance.md": "| win | **3.0×** | Polars, 3 s | 1 s |  | DuckDB 9.0× |\n" +
			"| minor win | **2.0×** | DuckDB, 2 s |",
		"docs/performance.svg": "0.50× Polars",
	} {
		if got := string(must(os.ReadFile(filepath.Join(root, page)))); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", page, want)
		}
	}
}
