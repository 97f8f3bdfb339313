package repl

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func reopen(t *testing.T, file string) *history {
	t.Helper()
	h, err := openHistory(file)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestHistoryIsKeptAndPrivate(t *testing.T) {
	file := filepath.Join(t.TempDir(), "state", "history")
	h := reopen(t, file)
	for _, input := range []string{"a = 1 and\nb = 'é'", " token = 'secret'", ":fields"} {
		if _, err := h.Write(input); err != nil {
			t.Fatal(err)
		}
	}
	if got := reopen(t, file).inputs; !slices.Equal(got, []string{"a = 1 and\nb = 'é'", ":fields"}) {
		t.Errorf("got %q", got)
	}
	for _, name := range []string{file, filepath.Dir(file)} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}

func TestLongHistoryLosesItsOldestLines(t *testing.T) {
	file := filepath.Join(t.TempDir(), "history")
	if err := os.WriteFile(file, []byte(strings.Repeat("\"old\"\n", 3*historyLength)+"\"new\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	inputs := reopen(t, file).inputs
	text, _ := os.ReadFile(file)
	lines := strings.Count(string(text), "\n")
	if lines > historyLength || lines != len(inputs) || inputs[lines-1] != "new" {
		t.Errorf("%d lines and %d inputs", lines, len(inputs))
	}
}

func TestAnotherFileIsNotTakenForAHistory(t *testing.T) {
	file := filepath.Join(t.TempDir(), "notes")
	if err := os.WriteFile(file, []byte("my notes\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	h, err := openHistory(file)
	_, _ = h.Write("a = 1")
	if text, _ := os.ReadFile(file); err == nil || string(text) != "my notes\n" {
		t.Errorf("got %v and %q", err, text)
	}
}
