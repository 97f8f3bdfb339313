package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/outfile"
	"github.com/rowsift/rowsift/rows"
)

// outputFlags say where and how rows are written. A command embeds them under
// the tag `group:"Writing:"`.
type outputFlags struct {
	Output   fileName   `short:"o" placeholder:"FILE" about:"output"`
	To       formatName `placeholder:"FORMAT" help:"Write csv, tsv, jsonl, json or table."`
	RawCells bool       `help:"Do not put ' before text that a spreadsheet would run as a formula."`
}

// A fileName cannot be given empty, as it is by a shell variable that is not set.
type fileName string

func (n *fileName) UnmarshalText(text []byte) error {
	if *n = fileName(text); *n == "" {
		return errors.New("it needs the name of a file")
	}
	return nil
}

func (f *outputFlags) writeOptions(con *console) rows.WriteOptions {
	options := rows.WriteOptions{Format: rows.Format(f.To), RawCells: f.RawCells}
	if f.Output == "" {
		options.Width = terminalWidth(con.stdout)
	}
	return options
}

// outputs are the files that one run writes. They appear together or not at all.
type outputs struct {
	con      *console
	input    rows.Input
	alsoRead []string // the files that flags name
	// mustFinish says that the run matters even when nobody reads its rows.
	mustFinish bool
	// asParquet lists the outputs that may be Parquet files.
	asParquet []string

	names []string // of all that are open, with "-" for standard output
	files []*rows.File
	left  int // how many are pipes whose readers have left
}

// open returns where to write for a flag's value: standard output for "" or "-".
// It refuses a file that is being read, or is already being written.
func (o *outputs) open(ctx context.Context, name string) (io.Writer, error) {
	if slices.Contains([]string{"", "-", "/dev/stdout", "/dev/fd/1"}, name) {
		if slices.Contains(o.names, "-") {
			return nil, errors.New("two kinds of rows would be mixed on standard output; " +
				"send one to a file, or use -q to drop the selected rows")
		}
		o.names = append(o.names, "-")
		return o.stream(o.con.stdout), o.refuseInput("standard output", statOf(o.con.stdout))
	}
	info, _ := os.Stat(name)
	if err := cmp.Or(o.refuseInput(name, info), o.refuseName(name)); err != nil {
		return nil, err
	}
	o.names = append(o.names, name)
	for _, stream := range []io.Writer{o.con.stderr, o.con.stdout} {
		switch {
		case !os.SameFile(info, statOf(stream)):
		case isRegular(info) && !strings.HasPrefix(name, "/dev/"):
			return nil, fmt.Errorf("%s is named for rows, and the shell's > sends other output there too; "+
				"each needs a file of its own", name)
		default: // Replacing the file behind /dev/stderr would cut it off from the shell.
			return o.stream(stream), nil
		}
	}
	file, err := rows.Create(ctx, name)
	if err != nil {
		return nil, err
	}
	isStream := func(s rows.Source) bool { return !isRegular(statSource(s)) }
	file.WriteThrough = slices.ContainsFunc(o.input.Sources, isStream)
	o.files = append(o.files, file)
	if info != nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return o.stream(file), nil
	}
	return file, nil
}

func (o *outputs) refuseName(name string) error {
	if slices.ContainsFunc(o.names, func(other string) bool { return other != "-" && outfile.SamePlace(name, other) }) {
		return fmt.Errorf("%s is named for two outputs; each needs a file of its own", name)
	}
	if rows.FormatOf(name) == rows.Parquet && !slices.Contains(o.asParquet, name) {
		return fmt.Errorf("cannot write %s: only the filter's -o and --rest write Parquet, and not with --to", name)
	}
	ext := strings.ToLower(filepath.Ext(name))
	if slices.Contains([]string{".xlsx", ".xls", ".ods", ".zip", ".xz", ".bz2"}, ext) {
		return fmt.Errorf("cannot write %s: the name promises a format that rowsift does not write; "+
			"use .csv, .tsv, .jsonl or .json, then .gz or .zst to compress", name)
	}
	return nil
}

func (o *outputs) refuseInput(name string, info fs.FileInfo) error {
	for _, source := range slices.Concat(o.input.Sources, rows.Files(o.alsoRead...).Sources) {
		if isRegular(info) && os.SameFile(info, statSource(source)) {
			return fmt.Errorf("%s is also an input, and would be destroyed; write to another file", name)
		}
	}
	return nil
}

func isRegular(info fs.FileInfo) bool { return info != nil && info.Mode().IsRegular() }

// statSource describes the file behind a source. It returns nil if there is none.
func statSource(source rows.Source) fs.FileInfo {
	if source.Reader != nil {
		return statOf(source.Reader)
	}
	info, _ := os.Stat(source.Name)
	return info
}

func statOf(stream any) (info fs.FileInfo) {
	if file, ok := stream.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

func (o *outputs) commit() error { return rows.Commit(o.files...) }

// discard is for deferring: after commit it does nothing.
func (o *outputs) discard() {
	for _, file := range o.files {
		file.Discard()
		if partial := file.Partial(); partial != "" {
			o.con.warn("the old file is untouched, and the rows so far are in %s", partial)
		}
	}
}

// An outputStream lets a run go on after "| head" has left, if it has other outputs to finish.
type outputStream struct {
	*outputs
	dst    io.Writer
	closed bool
}

func (o *outputs) stream(dst io.Writer) io.Writer {
	if isTerminal(dst) {
		dst = spelledOut{dst}
	}
	return &outputStream{outputs: o, dst: dst}
}

func (s *outputStream) Write(data []byte) (int, error) {
	if s.closed {
		return len(data), nil
	}
	n, err := s.dst.Write(data)
	if isClosedPipe(err) && (s.mustFinish || s.left+1 < len(s.names)) {
		s.left, s.closed = s.left+1, true
		return len(data), nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot write the output: %w", pathErr.Err)
	}
	return n, err
}

// spelledOut shows whole rows on a terminal, with the control codes in them made visible.
type spelledOut struct{ terminal io.Writer }

// A carriage return ends a line of CSV too, but on a terminal the next line would overwrite it.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (s spelledOut) Write(data []byte) (int, error) {
	var shown []byte
	for text := lineEnds.Replace(string(data)); text != ""; {
		end := strings.IndexAny(text, "\t\n")
		if end < 0 {
			shown = append(shown, words.Printable(text)...)
			break
		}
		shown = append(append(shown, words.Printable(text[:end])...), text[end])
		text = text[end+1:]
	}
	if _, err := s.terminal.Write(shown); err != nil {
		return 0, err
	}
	return len(data), nil
}
