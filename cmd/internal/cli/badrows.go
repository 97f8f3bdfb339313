package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// shownReasons is enough to see a pattern, and few enough to read.
const shownReasons = 3

// badRowFlags say what becomes of malformed and invalid rows. A command embeds
// them under the tag `group:"Bad rows:"`.
type badRowFlags struct {
	BadRows fileName `placeholder:"FILE" help:"Send malformed and invalid rows to FILE, as they were, and go on."`
	SkipBad bool     `help:"Count malformed and invalid rows, and go on."`
}

// badRows receives the bad rows of one run.
type badRows struct {
	tolerated bool
	name      string
	file      io.Writer
	header    []byte // that was last written
	count     int64
	reasons   []string
}

func (f *badRowFlags) open(ctx context.Context, out *outputs) (bad *badRows, err error) {
	bad = &badRows{tolerated: f.SkipBad || f.BadRows != "", name: string(f.BadRows)}
	if f.BadRows != "" {
		bad.file, err = out.open(ctx, bad.name)
	}
	return bad, err
}

// handler returns a job's OnBadRow.
func (b *badRows) handler() func(*rows.RowError) error {
	if !b.tolerated {
		return nil
	}
	return b.take
}

func (b *badRows) take(row *rows.RowError) error {
	b.count++
	if b.count <= shownReasons {
		reason, _, _ := strings.Cut(screen.Message(row), "\n")
		b.reasons = append(b.reasons, reason)
	}
	if b.file == nil {
		return nil
	}
	text := row.Text
	// Under its own header, a row can be mended and read again.
	if header := row.Layout.Preamble; b.count == 1 || len(row.Layout.Columns) > 1 && !bytes.Equal(header, b.header) {
		text, b.header = slices.Concat(header, text), header
	}
	_, err := b.file.Write(text)
	return err
}

// report tells what became of bad rows, if there were any.
func (b *badRows) report(con *console) {
	if b.count == 0 {
		return
	}
	fate := "skipped"
	if b.file != nil {
		fate = "written to " + b.name
	}
	if more := b.count - shownReasons; more > 0 {
		b.reasons = append(b.reasons, "and "+words.Commas(more)+" more")
	}
	con.warn("%s %s:\n  %s", words.Counted(b.count, "bad row"), fate, strings.Join(b.reasons, "\n  "))
}

// withWaysOut adds to the error of a bad row the flags that would let the run go on.
func withWaysOut(err error) error {
	row, ok := errors.AsType[*rows.RowError](err)
	if !ok {
		return err
	}
	goOn := "--bad-rows FILE sets such rows aside, --skip-bad only counts them"
	if invalid, ok := errors.AsType[*rowsift.InvalidError](err); ok && !invalid.Limit {
		flags := screen.ReadingFlags(invalid, row.Layout.NullMarks...)
		isBelowHeader := row.Layout.Delimiter != 0 && row.Line == row.Layout.HeaderLine+1
		if isBelowHeader && invalid.Code == lang.CodeUnreadable && flags != nil {
			flags = append(flags, "if the line holds units or more names, --header-rows 2")
		}
		if flags != nil {
			err = fmt.Errorf("%w\n  to read it: %s", err, strings.Join(flags, "; "))
		}
		if invalid.Code == lang.CodeWholeDay || invalid.Code == lang.CodeNoZone {
			return err // Each of the flags below would leave out the very rows that were meant.
		}
		goOn += ", --on-invalid null takes such values for null"
	}
	return fmt.Errorf("%w\n  to go on: %s", err, goOn)
}
