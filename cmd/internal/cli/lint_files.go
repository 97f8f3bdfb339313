package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/alecthomas/kong"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/rows"
)

// conditionFiles are the arguments with which lint and fmt find conditions.
type conditionFiles struct {
	Files         []string       `arg:"" optional:"" name:"file" help:"Files and folders. - is standard input."`
	Condition     givenCondition `short:"e" placeholder:"CONDITION" help:"Take this condition, and no files."`
	StdinFilename string         `placeholder:"FILE" help:"Read standard input as if it were this file."`
	keyFlag

	projects project.Finder
}

// standardInput stands for it among the names of files.
const standardInput = "-"

// settle checks the arguments, and takes a lone one that is no file's name for a condition.
func (c *conditionFiles) settle() error {
	c.projects = project.Finder{}
	if !c.Condition.given && len(c.Files) == 1 && looksLikeCondition(c.Files[0]) {
		c.Condition, c.Files = givenCondition{c.Files[0], true}, nil
	}
	switch {
	case c.Condition.given && (len(c.Files) > 0 || c.StdinFilename != ""):
		return errors.New("give either -e or files, not both")
	case c.StdinFilename != "" && len(c.Files) > 0 && !slices.Contains(c.Files, standardInput):
		return errors.New("--stdin-filename names standard input; give - among the files, or no files")
	case len(c.Files) == 0 && (c.Condition.given || c.StdinFilename != ""):
		c.Files = []string{standardInput}
	}
	return nil
}

// takes reports whether a file in a folder holds conditions.
// Other tools use the default keys too, so those are not enough.
func (c *conditionFiles) takes(name string, entries []project.Entry) bool {
	hasKey := config.HasKeys(name) && len(c.Key) > 0 && !config.IsTest(name)
	return hasKey || config.IsCondition(name) || config.Supports(name) && len(entries) > 0
}

// A conditionFile is the text of a file, of standard input or of -e.
type conditionFile struct {
	name    string // "" for one condition that is in no file
	text    string
	onDisk  bool
	entries []project.Entry // at least one
}

func (c *conditionFiles) read(con *console, name string) (f conditionFile, err error) {
	f = conditionFile{name: name, text: c.Condition.source, onDisk: name != standardInput}
	if !c.Condition.given {
		if f.text, err = readFileOrInput(con, name, document.ConfigLimit); err != nil {
			return f, err
		}
	}
	if !f.onDisk {
		f.name = c.StdinFilename
	}
	f.entries, err = c.projects.EntriesFor(f.name, c.Key)
	return f, err
}

// printDiff shows how the file would change.
func (f conditionFile) printDiff(con *console, changed string) error {
	name, before := filepath.ToSlash(cmp.Or(f.name, "condition")), f.text
	if f.name == "" { // spare the reader diff's remark on a missing line end
		before, changed = strings.TrimSuffix(before, "\n")+"\n", strings.TrimSuffix(changed, "\n")+"\n"
	}
	return printText(con, string(diff.Diff(name, []byte(before), name, []byte(changed))))
}

// replace gives the file a new text, whole or not at all, in the encoding that it has.
func (f conditionFile) replace(ctx context.Context, text string) error {
	data, err := document.Reencode(f.name, f.text, text)
	if err != nil {
		return err
	}
	file, err := rows.Create(ctx, f.name)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return rows.Commit(file)
}

// printText writes a file's text to standard output, with its control codes made visible on a terminal.
func printText(con *console, text string) error {
	if isTerminal(con.stdout) {
		lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
		for i, line := range lines {
			lines[i] = words.Printable(strings.ReplaceAll(line, "\t", "    "))
		}
		text = strings.Join(lines, "\n")
	}
	_, err := io.WriteString(con.stdout, text)
	return err
}

// readFileOrInput is document.ReadFile, for which - is standard input.
func readFileOrInput(con *console, name string, limit document.Limit) (string, error) {
	if name == standardInput {
		return document.Read(con.stdin, "standard input", limit)
	}
	return document.ReadFile(name, limit)
}

// givenCondition is the value of -e, which may be empty, or start with the dashes of a comment.
type givenCondition struct {
	source string
	given  bool
}

// Decode implements [kong.MapperValue].
func (c *givenCondition) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("a condition must follow it")
	}
	c.source, c.given = fmt.Sprint(token.Value), true
	return nil
}

// looksLikeCondition reports whether an argument that should name a file is more likely a condition.
func looksLikeCondition(arg string) bool {
	_, err := os.Stat(arg)
	return err != nil && !config.Supports(arg) && strings.ContainsAny(arg, " =<>(")
}
