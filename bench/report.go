package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

type report struct {
	library, rules, commands, shapes []result
	// scaling pairs a case with the same on ten times the input.
	scaling [][2]result
	// engines are names with versions.
	engines []string
}

func (r report) markdown(c config) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Measured on %s, %d cores, %s/%s, with %s.\n",
		processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH,
		strings.Join(append(versions(), r.engines...), ", "))
	writeTable(&b, "Files of many shapes", "Peak memory", r.shapes)
	if len(r.shapes) > 0 {
		mean, best, worst := summary(r.shapes)
		fmt.Fprintf(&b, "\nThe geometric mean is **%s**. The best is %s (%s), and the worst %s (%s).\n",
			times(mean), times(best.lead()), best.name, times(worst.lead()), worst.name)
	}
	writeTable(&b, "Files", "Peak memory", r.commands)
	if len(r.commands) > 0 {
		fmt.Fprintf(&b, "\nData: %s flights, %s earthquakes, %s prizes.\n",
			originOf(c.flights), originOf(c.quakes), originOf(c.prizes))
	}
	writeTable(&b, "Library, per row", "Allocations", r.library)
	writeTable(&b, "Sets of rules, per event", "Allocations; memory", r.rules)
	if len(r.scaling) > 0 {
		b.WriteString("\n### Ten times the input\n\n" +
			"| Case | Time | Against the first table | Peak memory |\n|---|--:|--:|--:|\n")
	}
	for _, pair := range r.scaling {
		before, after := pair[0].timings[0].seconds, pair[1].timings[0].seconds
		fmt.Fprintf(&b, "| %s | %s | %s | %s |\n",
			pair[1].title(), duration(after), times(after/before), pair[1].detail)
	}
	return b.String()
}

// summary returns the geometric mean of the leads, and the results at either end.
func summary(results []result) (mean float64, best, worst result) {
	for _, r := range results {
		mean += math.Log(r.lead()) / float64(len(results))
	}
	byLead := func(a, b result) int { return cmp.Compare(a.lead(), b.lead()) }
	return math.Exp(mean), slices.MaxFunc(results, byLead), slices.MinFunc(results, byLead)
}

// lead returns how many times faster rowsift is than the fastest peer.
func (r result) lead() float64 { return r.ratio(r.peers()[0]) }

func (r result) title() string {
	if r.megabytes == 0 {
		return r.name
	}
	return fmt.Sprintf("%s (%d MB)", r.name, r.megabytes)
}

func writeTable(b *strings.Builder, title, detail string, results []result) {
	if len(results) == 0 {
		return
	}
	fmt.Fprintf(b, "\n### %s\n\n| Case | Speed | Fastest peer | rowsift | %s | Other peers |\n"+
		"|---|--:|---|--:|--:|---|\n", title, detail)
	for _, r := range results {
		peers := r.peers()
		var others []string
		for _, peer := range peers[1:] {
			others = append(others, fmt.Sprintf("%s %s", peer.name, times(r.ratio(peer))))
		}
		fmt.Fprintf(b, "| %s | %s | %s, %s | %s | %s | %s |\n",
			r.title(), r.speed(), peers[0].name, duration(peers[0].seconds),
			duration(r.timings[0].seconds), r.detail, strings.Join(others, "; "))
	}
}

// speed returns the ratio against the fastest peer.
func (r result) speed() string {
	ratio := r.lead()
	if ratio < 1 {
		return "**" + times(ratio) + ", slower**"
	}
	return "**" + times(ratio) + "**"
}

// headlines returns the README's table: the summary of the shapes, the chosen cases, and every other loss.
func (r report) headlines() string {
	var b strings.Builder
	b.WriteString("| Case | Speed | Against the fastest peer |\n|---|--:|---|\n")
	if len(r.shapes) > 0 {
		mean, best, worst := summary(r.shapes)
		fmt.Fprintf(&b, "| Command: %d shapes of file, geometric mean | **%s** | %s or %s |\n",
			len(r.shapes), times(mean), polars, duckDB)
		fmt.Fprintf(&b, "| The best shape: %s | %s | %s |\n", best.name, best.speed(), best.peers()[0].name)
		fmt.Fprintf(&b, "| The worst shape: %s | %s | %s |\n", worst.name, worst.speed(), worst.peers()[0].name)
	}
	for i, result := range slices.Concat(r.commands, r.library, r.rules) {
		part := "Command"
		if i >= len(r.commands) {
			part = "Library"
		}
		if fastest := result.peers()[0]; result.headline || result.ratio(fastest) < 1 {
			fmt.Fprintf(&b, "| %s: %s | %s | %s |\n", part, result.name, result.speed(), fastest.name)
		}
	}
	return b.String()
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
			name := filepath.Base(module.Path)
			isPeer := slices.Contains([]string{"expr", "cel-go", "gjson", "quamina", "sonic"}, name)
			if isPeer && module.Path != "cel.dev/expr" {
				found = append(found, name+" "+module.Version)
			}
		}
	}
	for _, program := range []string{"jq", "mlr", "qsv"} {
		if out, err := exec.Command(program, "--version").Output(); err == nil {
			version := string(regexp.MustCompile(`\d+(\.\d+)+`).Find(out))
			found = append(found, program+" "+cmp.Or(version, "of unknown version"))
		}
	}
	return found
}

// save rewrites the results in the manual and the README, and draws the chart.
func (r report) save(c config) error {
	return errors.Join(
		replaceResults(filepath.Join(c.docs, "performance.md"), r.markdown(c)),
		replaceResults(filepath.Join(c.docs, "..", "README.md"), r.headlines()),
		os.WriteFile(filepath.Join(c.docs, "performance.svg"), []byte(r.chart()), 0o644))
}

// replaceResults replaces what stands between a page's two marks.
func replaceResults(path, results string) error {
	const start, end = "<!-- results -->\n", "<!-- end of results -->"
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), start)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return errors.New(path + " has no marks for the results")
	}
	return os.WriteFile(path, []byte(before+start+results+end+after), 0o644)
}
