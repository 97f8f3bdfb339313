package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func measureCommands(config config, dir string, r *report) error {
	cases := slices.DeleteFunc(commandCases(), func(c commandCase) bool { return !config.only.MatchString("command " + c.name) })
	if len(cases) == 0 {
		return nil
	}
	if out, err := exec.Command("go", "build", "-C", "..", "-o", dir+"/", "./cmd/rowsift").CombinedOutput(); err != nil {
		return fmt.Errorf("building rowsift: %w\n%s", err, out)
	}
	if err := os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		return err
	}
	files, err := inputs(config)
	if err != nil {
		return err
	}
	for _, c := range cases {
		log.Print("command: ", c.name)
		measured, err := c.measure(files[c.file], filepath.Join(dir, c.file), 1, config.rounds)
		if err != nil {
			return err
		}
		r.commands = append(r.commands, measured)
		if c.scales {
			c.tools = c.tools[:1]
			tenfold, err := c.measure(files[c.file], filepath.Join(dir, c.file), 10, config.rounds)
			if err != nil {
				return err
			}
			r.scaling = append(r.scaling, [2]result{measured, tenfold})
		}
	}
	return nil
}

func (c commandCase) measure(in input, path string, scale, rounds int) (result, error) {
	if err := in.write(path, scale); err != nil {
		return result{}, err
	}
	defer os.Remove(path)
	if err := c.agree(path); err != nil {
		return result{}, err
	}
	samples := make([][]float64, len(c.tools))
	for range rounds {
		for i, t := range c.tools {
			start := time.Now()
			if err := t.command(path).Run(); err != nil {
				return result{}, fmt.Errorf("%s: %w", t.name, err)
			}
			samples[i] = append(samples[i], time.Since(start).Seconds())
		}
	}
	size := must(os.Stat(path)).Size()
	r := result{name: fmt.Sprintf("%s (%d MB)", c.name, size/1e6), target: c.target, detail: peakMemory(c.tools[0].command(path))}
	for i, t := range c.tools {
		r.timings = append(r.timings, timing{t.name, median(samples[i])})
	}
	return r, nil
}

// command writes to the null device, unless the caller says otherwise.
func (t tool) command(path string) *exec.Cmd {
	args := slices.Clone(t.args)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "{}", path)
	}
	return exec.Command(args[0], args[1:]...)
}

// agree checks that the tools write the same rows in the same order. It also warms the cache.
func (c commandCase) agree(path string) error {
	var want string
	for i, t := range c.tools {
		out, err := t.command(path).Output()
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			err = fmt.Errorf("%w: %s", err, failed.Stderr)
		}
		var got string
		if err == nil {
			got, err = c.digest(out)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s: %s: %w", c.name, t.name, err)
		case i == 0:
			want = got
		case got != want:
			return fmt.Errorf("%s: %s gives %s, and rowsift %s", c.name, t.name, got, want)
		}
	}
	return nil
}

// digest sums up an output, whatever its quoting and spacing.
func (c commandCase) digest(out []byte) (string, error) {
	if c.output == "count" {
		return strings.TrimSpace(string(out)) + " rows", nil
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
