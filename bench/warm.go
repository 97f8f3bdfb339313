package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// An engine is a process that stays up and times its own queries, so that it
// pays neither for starting nor for guessing the columns' types.
type engine struct {
	name, version string
	// settings are the ways it has to run a query, of which a case takes the fastest.
	settings []string

	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

// A query is one job for an engine.
type query struct {
	// SQL selects from a table called input, which is Files in the Layout "csv", "jsonl", "array" or "parquet".
	SQL    string
	Files  []string
	Layout string
	// The columns have the types that the engine finds, before it is timed, in the file TypesFrom.
	TypesFrom, TypesLayout string
	notation
	// Output is "count", "jsonl", "parquet" or else CSV, and is written to the file Destination.
	Output, Destination string
	Setting             string
}

// A notation is what the engines are told of a file, and rowsift finds out for itself.
type notation struct {
	// Types replaces those of some columns, with INTEGER, VARCHAR, TIMESTAMP or DECIMAL(p,s).
	Types map[string]string
	// Delimiter is a comma if it is empty.
	Delimiter    string
	DecimalComma bool
}

type reply struct{ Seconds float64 }

const (
	polars = "Polars"
	duckDB = "DuckDB"
)

func startEngines() ([]*engine, error) {
	engines := []*engine{
		{
			name: polars, settings: []string{"streaming", "in-memory"},
			process: exec.Command("python3", "warm/polars_peer.py"),
		},
		{name: duckDB, settings: []string{""}, process: exec.Command("node", "warm/duckdb_peer.cjs")},
	}
	for _, e := range engines {
		if err := e.start(); err != nil {
			return nil, fmt.Errorf("starting %s, which docs/performance.md says how to install: %w", e.name, err)
		}
	}
	return engines, nil
}

func (e *engine) start() error {
	e.process.Stderr = os.Stderr
	e.in, e.out = must(e.process.StdinPipe()), bufio.NewReader(must(e.process.StdoutPipe()))
	if err := e.process.Start(); err != nil {
		return err
	}
	version, err := e.out.ReadString('\n')
	e.version = strings.TrimSpace(version)
	return err
}

func (e *engine) stop() {
	e.in.Close()
	_ = e.process.Wait() // A failure has already ended a query.
}

func (e *engine) run(q query) (seconds float64, err error) {
	if err := json.NewEncoder(e.in).Encode(q); err != nil {
		return 0, err
	}
	line, err := e.out.ReadBytes('\n')
	if err != nil {
		return 0, fmt.Errorf("it ended on %s: %w", q.SQL, err)
	}
	var r reply
	err = json.Unmarshal(line, &r)
	return r.Seconds, err
}
