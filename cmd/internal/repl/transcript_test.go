package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/rows"
)

// A player types the inputs of a transcript, and writes down what a terminal would show.
// "$ rowsift repl [FILE]" starts a session, and "> " an input.
type player struct {
	t       *testing.T
	width   int
	colours bool
	shown   strings.Builder
	session *Session
}

func openArgs(args []string) (rows.Input, error) {
	in := rows.Files(args[0])
	if len(args) == 3 && args[1] == "--rows" {
		in.RowsPath = args[2]
	}
	return in, nil
}

func (p *player) start(args []string) {
	out := screen.New(&p.shown)
	out.Columns, out.Colours = p.width, p.colours
	p.session = New(Config{Out: out, Errors: out, Open: openArgs})
	in := Sample()
	if len(args) > 0 {
		in, _ = openArgs(args)
	}
	if err := p.session.Load(p.t.Context(), in); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) play(transcript string) string {
	p.shown.Reset()
	lines := strings.Split(transcript, "\n")
	for i := 0; i < len(lines); i++ {
		if args, ok := strings.CutPrefix(lines[i], "$ rowsift repl"); ok {
			p.shown.WriteString(lines[i] + "\n")
			p.start(strings.Fields(args))
			p.session.greet()
		} else if input, ok := strings.CutPrefix(lines[i], prompt); ok && input[0] != ' ' { // not the help on >
			for unfinished(input) {
				i++
				input += "\n" + strings.TrimPrefix(lines[i], morePrompt)
			}
			p.shown.WriteString(prompt + strings.ReplaceAll(input, "\n", "\n"+morePrompt) + "\n")
			p.session.respond(p.t.Context(), input, len(prompt))
		}
	}
	return strings.TrimRight(p.shown.String(), "\n") + "\n"
}

// inScratch moves the test to a folder that has the examples and the given files.
func inScratch(t *testing.T, files []txtar.File) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../../examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	for _, file := range files {
		if err := os.WriteFile(file.Name, file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// compare checks a file against what it should be. With UPDATE=1 it rewrites the file.
func compare(t *testing.T, file, want, got string) {
	if got == want {
		return
	}
	if os.Getenv("UPDATE") == "" {
		t.Errorf("%s differs; rerun with UPDATE=1 and read the change. It should be:\n%s", file, got)
	} else if err := os.WriteFile(file, []byte(got), 0o600); err != nil {
		t.Fatal(err)
	}
}

func eachTranscript(t *testing.T, test func(t *testing.T, file string, archive *txtar.Archive)) {
	folder, _ := filepath.Abs("testdata")
	files, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
	if len(files) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			inScratch(t, archive.Files)
			test(t, file, archive)
		})
	}
}

func TestTranscripts(t *testing.T) {
	eachTranscript(t, func(t *testing.T, file string, archive *txtar.Archive) {
		p, want := &player{t: t, width: 80}, txtar.Format(archive)
		if strings.Contains(file, "narrow") {
			p.width = 40
		}
		archive.Comment = []byte(p.play(string(archive.Comment)))
		compare(t, file, string(want), string(txtar.Format(archive)))
	})
}

var colourCodes = regexp.MustCompile("\x1b\\[[0-9]+m")

// Whatever is asked, nothing is wider than the terminal, and nothing but a colour is a control code.
func TestOutputFitsAnyTerminal(t *testing.T) {
	for _, width := range []int{30, 40, 57, 200} {
		eachTranscript(t, func(t *testing.T, _ string, archive *txtar.Archive) {
			shown := (&player{t: t, width: width, colours: true}).play(string(archive.Comment))
			input := ""
			for line := range strings.SplitSeq(colourCodes.ReplaceAllString(shown, ""), "\n") {
				typed := strings.HasPrefix(line, prompt) || strings.HasPrefix(line, "$ ") || unfinished(input)
				if unfinished(input) {
					input += "\n" + line
				} else if typed {
					input = line[len(prompt):]
				}
				// What was typed is not ours to wrap, nor is source that someone will copy.
				mayBeWide := typed || strings.HasPrefix(input, ":sql") || strings.HasPrefix(input, ":fmt")
				if table.Width(line) > width && !mayBeWide || line != words.Printable(line) {
					t.Errorf("at %d columns: %q", width, line)
				}
			}
		})
	}
}

var transcriptBlock = regexp.MustCompile("(?s)```text\n((?:> |\\$ rowsift repl).*?)```")

func TestTranscriptsInTheManual(t *testing.T) {
	for _, name := range []string{"docs/repl.md", "README.md"} {
		t.Run(name, func(t *testing.T) {
			file, _ := filepath.Abs("../../../" + name)
			page, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			inScratch(t, nil)
			p := &player{t: t, width: 80}
			p.start(nil)
			text := string(page)
			compare(t, file, text, transcriptBlock.ReplaceAllStringFunc(text, func(block string) string {
				return "```text\n" + p.play(transcriptBlock.FindStringSubmatch(block)[1]) + "```"
			}))
		})
	}
}

func TestFieldsArePagedOnATerminal(t *testing.T) {
	var members []string
	for i := range 45 {
		members = append(members, fmt.Sprintf(`"f%02d": 1`, i))
	}
	p := player{t: t, width: 80}
	p.start(nil)
	p.session.Out.Terminal = true
	for _, step := range []struct{ input, has, lacks string }{
		{":row {" + strings.Join(members, ",") + "}", "45 fields", "f19"},
		{":fields", "25 fields left", "f20"},
		{":more", "f39", "f40"},
		{":more", "f44", "left"},
		{":fields", "f19", "f20"},
		{"f00 = 1", "1 of 1", "left"},
		{":more", "no more matches", "f20"},
	} {
		p.shown.Reset()
		err := p.session.execute(t.Context(), step.input)
		got := p.shown.String()
		if err != nil || !strings.Contains(got, step.has) || strings.Contains(got, step.lacks) {
			t.Errorf("%s gives %v and shows\n%s", step.input, err, got)
		}
	}
}
