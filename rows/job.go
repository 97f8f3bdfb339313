package rows

import (
	"io"
	"time"

	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// A Job says what [Run] does with the rows. Start, OnBadRow and Progress are
// called, and Kept and Rest written to, on the goroutine that called Run.
type Job struct {
	// Start is called before the rows of each source that is not empty, when
	// all earlier rows are written and no Work is running. On a stream it is
	// called again whenever the first rows settle something about a column.
	Start func(*Layout) (Plan, error)

	// Kept and Rest receive the Output's buffers in input order. They may be nil.
	Kept, Rest io.Writer

	// Limit, if positive, ends the run at that many calls of Output.Keep.
	// NoRows ends it after the first Start.
	Limit int64

	// OnBadRow is told of each bad row, in order, and the run goes on unless it
	// returns an error. If it is nil the first bad row is the run's error.
	OnBadRow func(*RowError) error

	// Progress, if set, is called ten times a second.
	Progress func(Progress)

	// Expects are columns that the job is going to look for. They help to tell
	// a header from a title, and let a stream start as soon as they are seen.
	Expects []string
	// ExpectsTexts are texts that it is going to compare cells with. If one is
	// such as NA, a column that shows nothing else is not taken for nulls.
	ExpectsTexts []string

	// MixedColumns lets a source have other columns than the first. Otherwise that is an error.
	MixedColumns bool

	// firsts, if set, receives the places of the first row on each side of a Filter.
	firsts *[2]Place
	// findRows, if set, is that of [rowformat.Options].
	findRows func(document string) lang.Path
	// programs, if set, lets sources that are written alike share what is compiled for them.
	programs *rowformat.Programs

	// planAhead, if set, gives the plan that Start would, but has no other effect. It may
	// be called on any goroutine, at any time after the first Start.
	planAhead func(*Layout) (Plan, error)
}

// NoRows is the Limit of a job that wants only the header.
const NoRows = -1

// A Plan is how to work on the rows of one source.
type Plan struct {
	// NewWork is called once for each worker that gets rows, one call at a time.
	NewWork func() Work

	// Cells are the columns that the Work reads, unless it reads AllCells.
	Cells    []int
	AllCells bool

	// Validates promises that the Work refuses, before it has any other effect,
	// a row that is not one valid JSON object. That saves a second scan.
	Validates bool

	// Only Filter has these.
	program  *rowformat.Program
	computes bool
	routes   *routes

	planCounting //nolint:unused // CountingOf calls its method.
}

// planCounting lets the command have rows counted in batches, with [rowformat.CountingOf].
type planCounting = rowformat.CountingHandle //nolint:unused // Plan embeds it.

// Work turns one row into output. An error makes it a bad row and takes back
// what it wrote. Each Work belongs to one goroutine, and sees its share of the
// rows in order. It may see rows beyond the one that ends the run.
type Work func(row *Row, out *Output) error

// Counts are how many rows came to each end.
type Counts struct {
	Read    int64 // all of them, good or bad
	Kept    int64 // calls of Output.Keep
	Unknown int64 // for which the condition of a Filter was unknown
	Bad     int64
}

func (c *Counts) add(more Counts) {
	c.Read += more.Read
	c.Kept += more.Kept
	c.Unknown += more.Unknown
	c.Bad += more.Bad
}

// A Place is where a row starts. It is the zero value where there is no such row.
type Place struct {
	Source string
	Line   int
}

// Progress is how far a run has come.
type Progress struct {
	Counts
	Bytes, TotalBytes int64 // TotalBytes is 0 for streams
	Elapsed           time.Duration
}

// An Output collects what a worker makes of its rows.
type Output struct {
	// Kept and Rest are appended to, a whole number of output rows at a time.
	Kept, Rest []byte

	counts Counts
	bad    []badRow
	keeps  []checkpoint // after each Keep, if the job has a limit
	firsts [2]Place     // of the first row on each side of a Filter that the worker has met in this source
	fatal  error        // what ends the run after these rows
	worker *worker
}

// A checkpoint is a moment in the life of an Output.
type checkpoint struct {
	kept, rest int
	counts     Counts
}

type badRow struct {
	before checkpoint
	err    *RowError
}

// Keep counts one result, after it has been appended to Kept. A row may have
// many: they are passed on as they pile up, and can then not be taken back.
func (o *Output) Keep() {
	o.counts.Kept++
	if o.worker.job.Limit > 0 {
		after := o.checkpoint()
		after.counts.Read++ // this row
		o.keeps = append(o.keeps, after)
	}
	if len(o.Kept) > maxOutputBytes {
		o.worker.flush()
	}
}

func (o *Output) checkpoint() checkpoint { return checkpoint{len(o.Kept), len(o.Rest), o.counts} }
