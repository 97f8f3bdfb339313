package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A tool does one case's job, writes its output to a file, and says how long that took.
type tool struct {
	name string
	run  func(destination string) (seconds float64, err error)
}

// A harness is what the command cases share.
type harness struct {
	config
	// dir is removed after the run.
	dir     string
	engines []*engine
}

func measureCommands(config config, r *report) error {
	cases := slices.DeleteFunc(commandCases(), func(c commandCase) bool {
		return !config.only.MatchString(c.part() + " " + c.name)
	})
	if len(cases) == 0 {
		return nil
	}
	dir, err := os.MkdirTemp("", "rowsift-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if config.command == "" {
		config.command = filepath.Join(dir, "rowsift")
		build := exec.Command("go", "build", "-C", "..", "-o", config.command, "./cmd/rowsift")
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building rowsift: %w\n%s", err, out)
		}
	}
	h := harness{config: config, dir: dir}
	if h.engines, err = startEngines(); err != nil {
		return err
	}
	for _, e := range h.engines {
		defer e.stop()
		r.engines = append(r.engines, e.name+" "+e.version)
	}
	for _, c := range cases {
		log.Print(c.part(), ": ", c.name)
		if err := h.add(r, c); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// part returns the word by which -only picks the cases like this one.
func (c commandCase) part() string {
	if c.isShape {
		return "shape"
	}
	return "command"
}

func (h harness) add(r *report, c commandCase) error {
	files, err := h.files(c, cmp.Or(h.data, h.dir), 1)
	if err != nil {
		return err
	}
	if c.list != "" {
		path, err := dataFile(h.config, cmp.Or(h.data, h.dir), c.list, 1)
		if err != nil {
			return err
		}
		for i, arg := range c.args {
			c.args[i] = strings.ReplaceAll(arg, listFile, path)
		}
		for name, sql := range c.sql {
			c.sql[name] = strings.ReplaceAll(sql, listFile, path)
		}
	}
	measured, err := h.measure(c, files)
	if err != nil {
		return err
	}
	if c.isShape {
		r.shapes = append(r.shapes, measured)
		return nil
	}
	r.commands = append(r.commands, measured)
	if !c.scales {
		return nil
	}
	if files, err = h.files(c, h.dir, 10); err != nil {
		return err
	}
	defer os.Remove(files[0])
	c.sql, c.programs = nil, nil
	tenfold, err := h.measure(c, files)
	r.scaling = append(r.scaling, [2]result{measured, tenfold})
	return err
}

func (h harness) files(c commandCase, dir string, scale int) ([]string, error) {
	if layoutOf(c.file) == "parquet" {
		path, err := h.parquetFile(dir, c.file)
		return []string{path}, err
	}
	if c.parts > 0 {
		return smallFiles(dir, c.file, c.parts)
	}
	path, err := dataFile(h.config, dir, c.file, scale)
	return slices.Repeat([]string{path}, max(c.copies, 1)), err
}

// A tool's turns end once it has had maxToolSeconds. They end at once if it is farBehind
// times slower than another peer, since the ratio then does not depend on it.
const (
	maxToolSeconds = 0.6
	farBehind      = 1.5
)

func (h harness) measure(c commandCase, files []string) (result, error) {
	rowsift := slices.Concat([]string{h.command}, c.args, files)
	peers, err := h.peers(c, files)
	if err != nil {
		return result{}, err
	}
	tools := append([]tool{program("rowsift", rowsift)}, peers...)
	firsts, err := c.agree(tools, filepath.Join(h.dir, "output"))
	if err != nil {
		return result{}, err
	}
	samples, err := takeTurns(tools, firsts, h.rounds)
	if err != nil {
		return result{}, err
	}
	var size int64
	for _, path := range files {
		size += must(os.Stat(path)).Size()
	}
	r := result{
		name: c.name, headline: c.headline,
		megabytes: size / 1e6, detail: peakMemory(exec.Command(rowsift[0], rowsift[1:]...)),
	}
	for i, t := range tools {
		seconds := median(samples[i])
		if last := len(r.timings) - 1; last >= 0 && r.timings[last].name == t.name { // another setting of one engine
			r.timings[last].seconds = min(r.timings[last].seconds, seconds)
		} else {
			r.timings = append(r.timings, timing{t.name, seconds})
		}
	}
	if len(peers) > 0 {
		log.Printf("  %s, %s %s", duration(r.timings[0].seconds), times(r.lead()), r.peers()[0].name)
	}
	return r, nil
}

// takeTurns returns the times of each tool, of which the first is rowsift. It is given those of their
// first runs, which were not yet warm. They stand only for a peer that is very slow and far behind.
func takeTurns(tools []tool, firsts []float64, rounds int) ([][]float64, error) {
	samples, spent := make([][]float64, len(tools)), make([]float64, len(tools))
	for i := 1; i < len(tools); i++ {
		if firsts[i] > max(maxToolSeconds, 2*farBehind*slices.Min(firsts[1:])) {
			samples[i], spent[i] = []float64{firsts[i]}, firsts[i]
		}
	}
	bestPeer := math.Inf(1)
	for range rounds {
		for i, t := range tools {
			if spent[i] > maxToolSeconds || i > 0 && samples[i] != nil && slices.Min(samples[i]) > farBehind*bestPeer {
				continue
			}
			seconds, err := t.run(os.DevNull)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
			samples[i], spent[i] = append(samples[i], seconds), spent[i]+seconds
			if i > 0 {
				bestPeer = min(bestPeer, seconds)
			}
		}
	}
	return samples, nil
}

func (h harness) peers(c commandCase, files []string) (peers []tool, err error) {
	layout := layoutOf(c.file)
	q := query{Files: files, Layout: layout, TypesFrom: files[0], TypesLayout: layout, notation: c.notation}
	q.Output = c.output
	if c.example != "" {
		name := fmt.Sprintf("%x.example", sha256.Sum256([]byte(c.example))) // The engines remember types by it.
		q.TypesFrom, q.TypesLayout = filepath.Join(h.dir, name), "jsonl"
		if err := os.WriteFile(q.TypesFrom, []byte(c.example), 0o644); err != nil {
			return nil, err
		}
	}
	for _, e := range h.engines {
		if q.SQL = c.sql[e.name]; q.SQL == "" {
			continue
		}
		for _, setting := range e.settings {
			q := q
			peers = append(peers, tool{e.name, func(destination string) (float64, error) {
				q.Setting, q.Destination = setting, destination
				return e.run(q)
			}})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.programs)) {
		peers = append(peers, program(name, slices.Concat(c.programs[name], files)))
	}
	return peers, nil
}

// program returns the tool that times a whole process.
func program(name string, commandLine []string) tool {
	return tool{name, func(destination string) (float64, error) {
		out, err := os.Create(destination)
		if err != nil {
			return 0, err
		}
		defer out.Close()
		var messages bytes.Buffer
		cmd := exec.Command(commandLine[0], commandLine[1:]...)
		cmd.Stdout, cmd.Stderr = out, &messages
		start := time.Now()
		if err := cmd.Run(); err != nil {
			return 0, fmt.Errorf("%w: %s", err, &messages)
		}
		return time.Since(start).Seconds(), nil
	}}
}

// agree checks that the tools write the same rows in the same order. It also warms them
// and the cache, and returns how long each took.
func (c commandCase) agree(tools []tool, scratchFile string) (firsts []float64, _ error) {
	defer os.Remove(scratchFile)
	var want string
	for i, t := range tools {
		var got string
		seconds, err := t.run(scratchFile)
		firsts = append(firsts, seconds)
		if err == nil {
			got, err = c.digest(must(os.ReadFile(scratchFile)))
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", t.name, err)
		case i == 0:
			want = got
		case got != want:
			return nil, fmt.Errorf("%s gives %s, and rowsift %s", t.name, got, want)
		}
	}
	return firsts, nil
}

// digest sums up an output, whatever its quoting and spacing.
func (c commandCase) digest(out []byte) (string, error) {
	if c.output == "count" {
		return strings.TrimSpace(string(out)) + " rows", nil
	}
	if c.output == "sum" { // The last digit of a quotient depends on the order of the steps.
		lines, sum := strings.Fields(string(out)), 0.0
		for _, line := range lines {
			number, _ := strconv.ParseFloat(line, 64) // The header and nulls add nothing.
			sum += number
		}
		return fmt.Sprintf("the sum %.10g", sum), nil
	}
	next, decoder := csv.NewReader(bytes.NewReader(out)).Read, json.NewDecoder(bytes.NewReader(out))
	if c.output == "jsonl" {
		next = func() (cells []string, err error) {
			var row map[string]json.RawMessage
			err = decoder.Decode(&row)
			for _, key := range c.keys {
				cells = append(cells, string(row[key]))
			}
			return cells, err
		}
	}
	hash := sha256.New()
	for rows := 0; ; rows++ {
		cells, err := next()
		if errors.Is(err, io.EOF) && rows > 1 {
			return fmt.Sprintf("%d rows with the checksum %.4x", rows, hash.Sum(nil)), nil
		} else if err != nil {
			return "", fmt.Errorf("after %d rows: %w", rows, err)
		}
		fmt.Fprintln(hash, strings.Join(cells, "\x00"))
	}
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory watches Linux's high-water mark of the process. The figure that
// waiting for a child returns would include this program's own memory.
func peakMemory(cmd *exec.Cmd) string {
	if cmd.Start() != nil {
		return ""
	}
	done, peak := make(chan error), ""
	go func() { done <- cmd.Wait() }()
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		if m := highWaterMark.FindSubmatch(status); m != nil {
			peak = fmt.Sprintf("%d MiB", (must(strconv.Atoi(string(m[1])))+1023)/1024)
		}
		select {
		case err := <-done:
			return must(peak, err) // the same command has just been timed
		case <-time.After(time.Millisecond):
		}
	}
}
