package cli_test

import (
	"io"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/cmd/internal/cli"
)

// endless is a text with no end, which counts how much of it is read.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return copy(p, strings.Repeat("a", len(p))), nil
}

func TestAnOversizedTextIsRefusedAtItsLimit(t *testing.T) {
	for flag, c := range map[string]struct {
		limit int
		says  string
	}{
		"--file": {1 << 20, "1 MiB, the limit for a condition"},
		"--form": {8 << 20, "8 MiB, the limit for a form"},
	} {
		var stdin endless
		var stderr strings.Builder
		status := cli.Run(t.Context(), []string{flag, "-", "in.csv"}, &stdin, io.Discard, &stderr)
		if status != 2 || !strings.Contains(stderr.String(), c.says) || stdin.read > c.limit+64<<10 {
			t.Errorf("%s: status %d after %d bytes: %s", flag, status, stdin.read, &stderr)
		}
	}
}

// These inputs are too large for the files of cases.
func TestLargeInputs(t *testing.T) {
	manyValues := "x: [" + strings.Repeat("1,", 500_000) + "]\n"
	one, many := "1\n", "2000\n"
	for name, c := range map[string]commandCase{
		"a file of conditions with too many values": {
			Args: []string{"lint", "r.yaml"}, Files: map[string]string{"r.yaml": "filter: a = 1\n" + manyValues},
			Status: 2, Says: []string{"r.yaml", "the limit is 500,000"},
		},
		"as many values where no condition can be": {
			Args:  []string{"lint", "r.yaml", "data.yaml"},
			Files: map[string]string{"r.yaml": "filter: a = 1\n", "data.yaml": manyValues},
		},
		"a form with too many values": {
			Args: []string{"--form", "f.yaml"}, Files: map[string]string{"f.yaml": manyValues},
			Status: 2, Says: []string{"the limit is 500,000"},
		},
		"a list with too many values": {
			Args:   []string{"a in $l", "-p", "l=@l.txt"},
			Files:  map[string]string{"l.txt": strings.Repeat("a\n", 4_000_001)},
			Status: 2, Says: []string{"l.txt", "the limit for a list is 4,000,000"},
		},
		"a ragged row past the limit on columns": {
			Args: []string{"--ragged", "true", "--to", "jsonl"}, Stdin: "a,b\n" + strings.Repeat("1,", 100_000) + "1\n",
			Status: 2, Says: []string{"stdin:2", "the limit on columns is 100,000"},
		},
		"the key that was meant comes late": {
			Args:   []string{"-q", "--require", "none", "errorcode is not null"},
			Stdin:  strings.Repeat(`{"n":1}`+"\n", 5000) + `{"errorCode":"Denied"}`,
			Status: 2, Says: []string{"is most likely a slip", "errorCode"},
		},
		"the row that fails a gate comes late": {
			Args:   []string{"-q", "--require", "all", "n > 0"},
			Stdin:  "n,m\n" + strings.Repeat("1,1\n", 200_000) + strings.Repeat("0,1\n", 100_000),
			Status: 1, Says: []string{"stdin:200002:"},
		},
		"a header below many notes": {
			Args:   []string{"-c", "depth > 5"},
			Stdin:  strings.Repeat("Gauge,Oslo\nchecked,by,hand\n", 150) + "day,depth,wind,rain\n1,4,2,0\n2,9,3,0\n",
			Stdout: &one,
		},
		"NA with and without quotes, after the first rows": {
			Args:   []string{"-c", "code is null"},
			Stdin:  "n,code\n" + strings.Repeat(`1,"IL"`+"\n", 1500) + strings.Repeat(`2,"NA"`+"\n3,NA\n", 2000),
			Stdout: &many,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if differences, printed := c.run(t); differences != nil {
				t.Errorf("%s\nit printed:\n%.500s", strings.Join(differences, "\n"), printed)
			}
		})
	}
}
