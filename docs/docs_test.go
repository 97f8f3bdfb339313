package docs_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// block is a fenced block of a page.
type block struct {
	line                  int
	language, title, text string
}

var fence = regexp.MustCompile("(?ms)^```(\\w*)(?: title=\"([^\"]+)\")?\n(.*?)^```$")

func pages(t *testing.T) []string {
	found, err := filepath.Glob("*.md")
	if err != nil || len(found) == 0 {
		t.Fatal("no pages", err)
	}
	outside, _ := filepath.Glob("../*.md")
	return append(found, outside...)
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func blocks(page string) []block {
	var all []block
	for _, m := range fence.FindAllStringSubmatchIndex(page, -1) {
		b := block{line: 1 + strings.Count(page[:m[0]], "\n"), language: page[m[2]:m[3]], text: page[m[6]:m[7]]}
		if m[4] >= 0 {
			b.title = page[m[4]:m[5]]
		}
		all = append(all, b)
	}
	return all
}

// TestConsole runs each "$ " line of a page in a copy of examples/, after
// writing the blocks that have a title to files of that name.
func TestConsole(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the examples need bash")
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin+"/", "../cmd/rowsift").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../examples")); err != nil {
				t.Fatal(err)
			}
			for _, b := range blocks(read(t, page)) {
				if b.title != "" {
					write(t, filepath.Join(dir, b.title), b.text)
				} else if b.language == "console" {
					runConsole(t, b, dir, bin)
				}
			}
		})
	}
}

func write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

var (
	commandLine   = regexp.MustCompile(`(?s)\A((?:[^\n]*\\\n)*[^\n]*)\n?(.*)`)
	trailingSpace = regexp.MustCompile(`(?m)[ \t]+$`)
)

func runConsole(t *testing.T, b block, dir, bin string) {
	examples := strings.Split("\n"+b.text, "\n$ ")
	if len(examples) == 1 || examples[0] != "" {
		t.Errorf("line %d: a console block starts with a command", b.line)
	}
	for _, example := range examples[1:] {
		parts := commandLine.FindStringSubmatch(example)
		cmd := exec.Command("bash", "-c", parts[1])
		searchPath := bin + string(os.PathListSeparator) + os.Getenv("PATH")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+searchPath, "HOME="+dir)
		out, _ := cmd.CombinedOutput() // pages show failures too
		got, want := tidy(string(out)), tidy(parts[2])
		pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+want), "\n\\.\\.\\.\n", "\n(?:.*\n)*")
		if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString("\n" + got) {
			t.Errorf("line %d: $ %s\ngot:\n%swant:\n%s", b.line, parts[1], got, want)
		}
	}
}

func tidy(output string) string {
	return strings.TrimRight(trailingSpace.ReplaceAllString(output, ""), "\n") + "\n"
}

// TestGo holds each Go block to be an excerpt of code that is compiled.
func TestGo(t *testing.T) {
	var code strings.Builder
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") {
			code.WriteString(squeezed(read(t, path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages(t) {
		for _, b := range blocks(read(t, page)) {
			if b.language == "go" && !strings.Contains(code.String(), squeezed(b.text)) {
				t.Errorf("%s:%d: this Go code is in no file", page, b.line)
			}
		}
	}
}

func squeezed(code string) string { return strings.Join(strings.Fields(code), " ") }

var (
	link    = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	inline  = regexp.MustCompile("`[^`\n]*`")
	notSlug = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinks(t *testing.T) {
	for _, page := range pages(t) {
		prose := inline.ReplaceAllString(fence.ReplaceAllString(read(t, page), ""), "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			if _, err := os.Stat(target); err != nil || m[2] != "" && !hasAnchor(read(t, target), m[2]) {
				t.Errorf("%s: the link to %s#%s leads nowhere", page, m[1], m[2])
			}
		}
	}
}

func hasAnchor(page, anchor string) bool {
	for _, m := range heading.FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(notSlug.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
