package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rowsift/rowsift/rows"
)

// outputFlags say where and how rows are written. A command embeds them under
// the tag `group:"Writing:"`.
type outputFlags struct {
	Output   string      `short:"o" placeholder:"FILE" help:"Write to FILE, which appears whole or not at all."`
	To       rows.Format `placeholder:"FORMAT" help:"Write csv, tsv, jsonl, json or table."`
	RawCells bool        `help:"Do not put ' before text that a spreadsheet would run as a formula."`
}

func (f *outputFlags) writeOptions(con *console) rows.WriteOptions {
	options := rows.WriteOptions{Format: f.To, RawCells: f.RawCells}
	if f.Output == "" {
		options.Width = terminalWidth(con.stdout)
	}
	return options
}

// outputs are the files that one run writes. They appear together or not at all.
type outputs struct {
	con   *console
	input rows.Input
	// mustFinish says that the run matters even when nobody reads its rows.
	mustFinish bool

	names []string
	files []*rows.File
}

// open returns where to write for a flag's value: standard output for "" or "-".
// It refuses a file that is being read, or is already being written.
func (o *outputs) open(ctx context.Context, name string) (io.Writer, error) {
	if name == "" || name == "-" {
		return standardOutput{o}, o.refuseInput("standard output", statOf(o.con.stdout))
	}
	info, _ := os.Stat(name)
	if err := o.refuseInput(name, info); err != nil {
		return nil, err
	}
	// Replacing the file behind /dev/stdout would cut it off from the shell.
	for _, stream := range []io.Writer{o.con.stdout, o.con.stderr} {
		if os.SameFile(info, statOf(stream)) {
			return stream, nil
		}
	}
	for _, other := range o.names {
		if rows.SamePlace(name, other) {
			return nil, fmt.Errorf("%s is named for two outputs; each needs a file of its own", name)
		}
	}
	file, err := rows.Create(ctx, name)
	if err != nil {
		return nil, err
	}
	file.WriteThrough = o.input.HasStream()
	o.names, o.files = append(o.names, name), append(o.files, file)
	return file, nil
}

func (o *outputs) refuseInput(name string, info fs.FileInfo) error {
	for _, source := range o.input.Sources {
		if info != nil && info.Mode().IsRegular() && os.SameFile(info, source.Stat()) {
			return fmt.Errorf("%s is also an input, and would lose rows; write to another file", name)
		}
	}
	return nil
}

func statOf(stream io.Writer) (info fs.FileInfo) {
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
	}
}

// standardOutput lets a run go on after "| head" has left, if it has files to finish.
type standardOutput struct{ *outputs }

func (s standardOutput) Write(data []byte) (int, error) {
	n, err := s.con.stdout.Write(data)
	if isClosedPipe(err) && (s.mustFinish || len(s.files) > 0) {
		return len(data), nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot write the output: %w", failure.Err)
	}
	return n, err
}
