package rows

import (
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/absent"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// A person who pipes rows in is told of an absent field, and shown the start of
// a table, after so many rows or so long a time.
const (
	streamPatienceRows = 1000
	streamPatience     = time.Second
)

// FilterOptions say what [Filter] does with the rows. With none it only counts.
type FilterOptions struct {
	// Kept receives the rows that match, and Rest those whose answer is false or
	// unknown. Invert swaps them.
	Kept, Rest io.Writer
	Invert     bool

	// Rows pass through as they were, unless fields are selected, a format is
	// given, or the name of a [File] promises another format than the input's.
	// Each of Select is a column, a path such as user.name, or NAME=EXPRESSION.
	Select []string
	Write  WriteOptions

	// Limit and OnBadRow are those of a [Job].
	Limit    int64
	OnBadRow func(*RowError) error

	// Progress, if set, is called ten times a second.
	Progress func(Progress)

	// OnWarning, if set, is told of what may be a mistake but does not stop a
	// stream, as soon as that is likely: a field that no JSON row has had so far.
	// What it is told is left out of Summary.Warnings.
	OnWarning func(Error)

	// OnRowsFound, if set, lets the rows be found in an input that is one JSON document and has no RowsPath. If its
	// top level has none of the condition's fields, and the elements of just one list have them all, those are the
	// rows. OnRowsFound is then told the list's path, before any of them is written.
	OnRowsFound func(path string)
}

// A Summary is what a run of [Filter] found.
type Summary struct {
	Counts
	// NullFields are those that were null in some of the rows whose answer was unknown.
	NullFields []string
	// AbsentFields are those that no JSON row has, and that may have decided the answers.
	// One that the condition only asks about, as in "error is not null", is not listed.
	AbsentFields []string
	// MistakenFields are those that no JSON row has, though rows have what was likely
	// meant: another spelling, a key with a dot, or the same key in a deeper place.
	MistakenFields []string
	// FirstKept and FirstRest are the places of the first row that is selected, and of the first that is not.
	FirstKept, FirstRest Place
	// Titled is the first source in which lines above the header were taken for a title, if any.
	Titled *Layout
	// Warnings tell of what may be a mistake, such as a field that no JSON row has.
	Warnings []Error
}

// Filter tests every row of the input, on all cores, and writes them in input order.
func Filter(ctx context.Context, in Input, filter *rowsift.Filter, options FilterOptions) (Summary, error) {
	if plan.Of(filter) == nil {
		return Summary{}, plan.ErrNilFilter
	}
	selection, err := parseSelection(options.Select, plan.Of(filter))
	if err != nil {
		return Summary{}, err
	}
	f := &filterRun{
		ctx: ctx, input: in, filter: filter, condition: plan.Of(filter), options: options, selection: selection,
	}
	for i, dst := range []io.Writer{options.Kept, options.Rest} {
		if dst != nil {
			f.destinations[i] = newDestination(dst, options.Write, selection)
		}
	}
	defer f.releaseSpools()
	if slices.ContainsFunc(f.destinations[:], (*destination).mayFindColumns) {
		if in, err = in.ExpandFolders(); err != nil {
			return Summary{}, err
		}
		f.input = in.pin()
		if in.Ragged {
			var release func()
			expects, _ := rowformat.Expects(f.condition)
			f.input, release, err = f.input.Widen(ctx, expects...)
			if err != nil {
				return Summary{}, err
			}
			defer release()
		}
	}
	return f.run()
}

// A filterRun is one run of Filter.
type filterRun struct {
	ctx          context.Context
	input        Input
	filter       *rowsift.Filter
	condition    plan.Node
	options      FilterOptions
	selection    []selected
	destinations [2]*destination // for Kept and Rest; nil if the rows go nowhere

	started bool
	spools  []*spool
	watch   *absent.Watch
	nulls   nameSet
	summary Summary
}

func (f *filterRun) run() (_ Summary, err error) {
	job := Job{
		Start: f.start, planAhead: f.planAhead, MixedColumns: true, firsts: new([2]Place),
		programs: new(rowformat.Programs),
		Limit:    f.options.Limit, OnBadRow: f.options.OnBadRow, Progress: f.progress,
	}
	if slices.ContainsFunc(f.destinations[:], (*destination).isCopied) {
		job.planAhead = nil // A copier reads one source at a time.
	}
	job.Expects, job.ExpectsTexts = rowformat.Expects(f.condition)
	if f.destinations[0] != nil {
		job.Kept = f.destinations[0]
	}
	if f.destinations[1] != nil {
		job.Rest = f.destinations[1]
	}
	watched := rowformat.Paths(f.condition)
	for _, s := range f.selection {
		columns, paths := []string{s.Name}, []lang.Path{s.Path}
		if s.expression != nil {
			columns, _ = rowformat.Expects(s.expression)
			paths = rowformat.Paths(s.expression)
		}
		job.Expects, watched = append(job.Expects, columns...), append(watched, paths...)
	}
	f.watch, f.nulls.names = absent.NewWatch(f.condition, watched), map[string]bool{}
	if f.options.OnRowsFound != nil && len(f.input.Sources) == 1 {
		job.findRows = func(document string) lang.Path { return f.findRows(document, watched) }
	}

	if f.summary.Counts, err = Run(f.ctx, f.input, job); err != nil {
		return f.summary, err
	}
	if err := f.finish(); err != nil {
		return f.summary, err
	}
	f.summary.FirstKept, f.summary.FirstRest = job.firsts[keptSide], job.firsts[restSide]
	endedEarly := f.options.Limit > 0 && f.summary.Kept == f.options.Limit
	for _, field := range f.watch.Report(endedEarly) {
		field.OneRow = f.summary.Read == 1 && !endedEarly && f.input.RowsPath == ""
		f.summary.Warnings = append(f.summary.Warnings, field.Warning())
	}
	if !endedEarly {
		f.summary.MistakenFields = f.watch.Mistaken()
	}
	if c := f.summary.Counts; c.Read == 1 && (c.Kept == 1) == f.options.Invert && f.input.RowsPath == "" {
		if warning := f.watch.InnerRows(); warning != nil {
			f.summary.Warnings = append(f.summary.Warnings, warning)
		}
	}
	f.summary.AbsentFields = f.watch.Deciding(f.summary.Unknown > 0)
	f.summary.NullFields = slices.Sorted(maps.Keys(f.nulls.names))
	return f.summary, nil
}

// findRows looks for the rows only in a document that, taken for one row, would have mistaken fields.
func (f *filterRun) findRows(document string, watched []lang.Path) lang.Path {
	if f.options.Limit == 1 { // A run that ends at its limit calls no field mistaken.
		if matches, _ := f.filter.MatchJSON(mem.Bytes(document)); matches != f.options.Invert {
			return nil
		}
	}
	return absent.NewWatch(f.condition, watched).RowsWithin(document, rowformat.Paths(f.condition))
}

func (f *filterRun) finish() error {
	for _, s := range f.spools {
		warnings, err := s.drain(f.ctx, f.input)
		if err != nil {
			return err
		}
		f.summary.Warnings = append(f.summary.Warnings, warnings...)
	}
	for _, d := range f.destinations {
		if d == nil {
			continue
		}
		if err := d.close(); err != nil {
			return err
		}
		f.summary.Warnings = append(f.summary.Warnings, d.warnings()...)
	}
	return nil
}

func (f *filterRun) start(public *Layout) (Plan, error) {
	// The condition is compiled first, so that a mistake in it comes before any output.
	layout := rowformat.Of(public)
	program, err := f.compile(layout)
	if err != nil {
		return Plan{}, err
	}
	if layout.Titled && f.summary.Titled == nil {
		f.summary.Titled = public
	}
	if layout.FoundRows != nil {
		f.input.RowsPath = layout.FoundRows.String()
		f.options.OnRowsFound(f.input.RowsPath)
	}
	if !f.started {
		f.started = true
		if err := f.discoverColumns(layout); err != nil {
			return Plan{}, err
		}
	}
	p, err := f.plan(layout, program)
	for _, d := range f.destinations {
		if d != nil && err == nil {
			err = d.admitNotations(layout)
		}
	}
	return p, err
}

func (f *filterRun) compile(layout *rowformat.Layout) (*rowformat.Program, error) {
	return layout.Compile(rowformat.Query{Plan: f.condition, Invert: f.options.Invert, Watch: f.watch})
}

func (f *filterRun) planAhead(public *Layout) (Plan, error) {
	program, err := f.compile(rowformat.Of(public))
	if err != nil {
		return Plan{}, err
	}
	return f.plan(rowformat.Of(public), program)
}

// plan changes the destinations only when it is first called.
func (f *filterRun) plan(layout *rowformat.Layout, program *rowformat.Program) (_ Plan, err error) {
	p := Plan{Cells: slices.Clone(program.Cells), Validates: true, program: program}
	p.computes = slices.ContainsFunc(f.selection, func(s selected) bool { return s.expression != nil })
	var ways [2]way
	for side, d := range f.destinations {
		if ways[side], err = d.start(layout); err != nil {
			return Plan{}, err
		}
		p.Cells = append(p.Cells, ways[side].cells...)
	}
	// The Work notes the line of the first row on each side.
	examined := byAnswer{lang.False: 1, lang.True: 1, lang.Unknown: examinedUnknowns}
	p.routes = &routes{ways[keptSide].route, ways[restSide].route, f.options.Invert, examined}
	if f.options.Limit > 0 { // Output.Keep notes where each kept row ends.
		p.routes.kept = viaWork
	}
	p.NewWork = func() Work {
		condition := program.NewWorker()
		return mem.Apart(filterWorker{
			program: program, condition: condition, load: program.NewLoader(condition),
			invert: f.options.Invert, kept: ways[keptSide].newEncoder(), rest: ways[restSide].newEncoder(),
			nulls: &f.nulls,
		}).work
	}
	return p, nil
}

// progress also keeps a slow stream from holding back what a person is waiting for.
func (f *filterRun) progress(p Progress) {
	if f.options.Progress != nil {
		f.options.Progress(p)
	}
	if p.TotalBytes > 0 || p.Read == 0 {
		return
	}
	if f.options.OnWarning != nil && (p.Read >= streamPatienceRows || p.Elapsed >= streamPatience) {
		for _, field := range f.watch.Report(true) {
			f.options.OnWarning(field.Warning())
		}
	}
	for _, d := range f.destinations {
		if d != nil && d.writer != nil && p.Elapsed >= streamPatience {
			_ = d.writer.Flush() // the next write fails as well
		}
	}
}
