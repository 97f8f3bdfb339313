package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
)

type report struct {
	library, commands []result
	// scaling pairs a case with the same on ten times the input.
	scaling [][2]result
}

func (r report) markdown(c config) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Measured on %s, %d cores, %s/%s, with %s.\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, strings.Join(versions(), ", "))
	writeTable(&b, "Library, per row", "Allocations", r.library)
	writeTable(&b, "Command, whole process", "Peak memory", r.commands)
	if len(r.commands) > 0 {
		origin := func(path string) string { return map[bool]string{true: "generated", false: "public"}[path == ""] }
		fmt.Fprintf(&b, "\nData: %s flights, %s earthquakes, %s prizes.\n", origin(c.flights), origin(c.quakes), origin(c.prizes))
	}
	if len(r.scaling) > 0 {
		b.WriteString("\n### Ten times the input\n\n| Case | Time | Against the table above | Peak memory |\n|---|--:|--:|--:|\n")
	}
	for _, pair := range r.scaling {
		before, after := pair[0].timings[0].seconds, pair[1].timings[0].seconds
		fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", pair[1].name, duration(after), times(after/before), pair[1].detail)
	}
	return b.String()
}

func writeTable(b *strings.Builder, title, detail string, results []result) {
	if len(results) == 0 {
		return
	}
	fmt.Fprintf(b, "\n### %s\n\n| Case | rowsift | %s | Peer | Its time | Its time ÷ rowsift's | Target |\n|---|--:|--:|---|--:|--:|---|\n", title, detail)
	for _, r := range results {
		ours := r.timings[0].seconds
		start := fmt.Sprintf("| %s | %s | %s ", r.name, duration(ours), r.detail)
		for _, peer := range r.timings[1:] {
			ratio, verdict := peer.seconds/ours, ""
			if target, ok := r.target[peer.name]; ok {
				if verdict = fmt.Sprintf("%.2g×", target); ratio < target {
					verdict += ", **missed**"
				}
			}
			fmt.Fprintf(b, "%s| %s | %s | %s | %s |\n", start, peer.name, duration(peer.seconds), times(ratio), verdict)
			start = "| | | "
		}
	}
}

func duration(seconds float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 1 {
			return fmt.Sprintf("%.3g %s", seconds, unit)
		}
		seconds *= 1000
	}
	return fmt.Sprintf("%.3g ns", seconds)
}

func times(ratio float64) string {
	if ratio < 1 {
		return fmt.Sprintf("%.2f×", ratio)
	}
	return fmt.Sprintf("%.1f×", ratio)
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if m := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); m != nil {
		return string(m[1])
	}
	return "an unnamed processor"
}

func versions() []string {
	found := []string{runtime.Version()}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if name := filepath.Base(module.Path); name == "expr" && module.Path != "cel.dev/expr" || name == "cel-go" || name == "gjson" || name == "sonic" {
				found = append(found, name+" "+module.Version)
			}
		}
	}
	for _, program := range []string{"duckdb", "jq", "mlr", "qsv"} {
		if out, err := exec.Command(program, "--version").Output(); err == nil {
			found = append(found, program+" "+cmp.Or(string(regexp.MustCompile(`\d+(\.\d+)+`).Find(out)), "of unknown version"))
		}
	}
	return found
}

// save replaces what stands between the page's two marks, and draws the chart.
func (r report) save(c config) error {
	const start, end = "<!-- results -->\n", "<!-- end of results -->"
	path := filepath.Join(c.docs, "performance.md")
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), start)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return errors.New(path + " has no marks for the results")
	}
	return errors.Join(
		os.WriteFile(path, []byte(before+start+r.markdown(c)+end+after), 0o644),
		os.WriteFile(filepath.Join(c.docs, "performance.svg"), []byte(r.chart()), 0o644))
}
