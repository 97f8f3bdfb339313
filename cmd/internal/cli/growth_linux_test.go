package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/cmd/internal/cli"
)

// A growthCase is a command whose input can be made larger.
type growthCase struct {
	name   string
	size   int
	status int
	// prepare writes the files for size n in the current folder, and returns the arguments.
	prepare func(b *testing.B, n int) []string
}

func growthCases() []growthCase {
	oversized := func(args ...string) func(*testing.B, int) []string {
		return func(b *testing.B, megabytes int) []string {
			put(b, "in.csv", "a\n1\n")
			if err := os.Truncate(put(b, "huge", ""), int64(megabytes)<<20); err != nil {
				b.Fatal(err)
			}
			return append(args, "in.csv")
		}
	}
	keys := func(n int, row string) string { return strings.Repeat("{"+numbered(row, ",", n)+"}\n", 50) }
	return []growthCase{
		{"files", 2000, 0, func(b *testing.B, n int) []string {
			args := []string{"-c", "qty > 1"}
			for i := range n {
				args = append(args, put(b, strconv.Itoa(i)+".csv", "id,qty\n1,5\n2,\n"))
			}
			return args
		}},
		{"condition MB", 200, 2, oversized("-f", "huge")},
		{"form MB", 200, 2, oversized("--form", "huge")},
		{"spec MB", 200, 2, oversized("flatten", "--spec", "huge")},
		{"list MB", 200, 2, oversized("a in $list", "-p", "list=@huge")},
		{"fields named", 800, 0, func(b *testing.B, n int) []string {
			condition := put(b, "c", numbered("k%d = 1", " or ", n))
			return []string{"-c", "-f", condition, put(b, "in.jsonl", keys(n, `"k%d":null`))}
		}},
		{"fields absent", 800, 0, func(b *testing.B, n int) []string {
			condition := put(b, "c", numbered("x%d = 1", " or ", n))
			return []string{"-c", "-f", condition, put(b, "in.jsonl", keys(n, `"k%d":2`))}
		}},
		{"blank lines above the header", 100_000, 0, func(b *testing.B, n int) []string {
			return []string{"-c", "a > 0", put(b, "in.csv", strings.Repeat("\n,\n", n/2)+"a,b\n1,2\n")}
		}},
	}
}

// BenchmarkGrowth gives the time and the peak memory of a whole process, at one and at ten times a size.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range growthCases() {
		for _, n := range []int{c.size, 10 * c.size} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				b.Chdir(b.TempDir())
				args, peak := c.prepare(b, n), 0
				for b.Loop() {
					cmd := exec.Command("rowsift-measured", args...)
					printed, _ := cmd.CombinedOutput() // the status is checked
					found := peakMemory.FindSubmatch(printed)
					if cmd.ProcessState.ExitCode() != c.status || found == nil {
						b.Fatalf("status %d: %.500s", cmd.ProcessState.ExitCode(), printed)
					}
					kilobytes, _ := strconv.Atoi(string(found[1]))
					peak = max(peak, kilobytes)
				}
				b.ReportMetric(float64(peak)/1024, "peak-MiB")
			})
		}
	}
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func init() {
	// What wait reports of a child's memory includes its parent's, so the child tells its own.
	programs["rowsift-measured"] = func() {
		status := cli.Main(os.Args[1:])
		own, _ := os.ReadFile("/proc/self/status")
		fmt.Printf("%s\n", bytes.TrimSpace(peakMemory.Find(own)))
		os.Exit(status)
	}
}

func put(b *testing.B, name, text string) string {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return name
}

// numbered joins a format's texts for the numbers below n.
func numbered(format, separator string, n int) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}
