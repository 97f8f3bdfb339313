package rows

import (
	"cmp"
	"io"
	"time"

	"github.com/rowsift/rowsift/internal/files/filemap"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A feed is the reading end of a pipeline, for one source. It belongs to one goroutine.
type feed struct {
	*pipeline
	source Source
	steps  chan func() error // to the caller's goroutine, in order; closed after the last
	turn   chan struct{}     // closed once all earlier sources are written
	stage  *stage            // that blocks belong to now
	ahead  *worker           // that works on them until the turn comes, if any

	snapshot *snapshot // nil unless the source is a regular file
	mapping  *filemap.Mapping
	passed   int // how much of the mapping the reader has gone past
}

// read feeds the pipeline with one source after another. An error takes its turn
// after the rows that came before it.
func (p *pipeline) read() {
	var unpacker rowformat.Unpacker
	for f := p.nextFeed(); f != nil; f = p.nextFeed() {
		err := f.readSource(&unpacker)
		f.catchUp()
		if err != nil {
			_ = send(p.ctx, f.steps, func() error { return err }) // It fails only if the run is over.
			return
		}
		close(f.steps)
	}
}

// nextFeed returns the feed of the first source that has none yet, or nil.
func (p *pipeline) nextFeed() *feed {
	p.choosing.Lock()
	defer p.choosing.Unlock()
	if len(p.unread) == 0 {
		return nil
	}
	f := &feed{pipeline: p, source: p.unread[0], turn: make(chan struct{})}
	f.steps = make(chan func() error, cap(p.room)+cap(p.held))
	p.unread = p.unread[1:]
	if send(p.ctx, p.feeds, f) != nil {
		return nil
	}
	return f
}

func (f *feed) options() *rowformat.Options {
	in := f.input
	return &rowformat.Options{
		Format: string(in.Format), Encoding: in.Encoding, RowsPath: in.RowsPath, Sheet: in.Sheet, Pattern: in.Pattern,
		Delimiter: in.Delimiter, Quoting: quotings[in.Quote],
		Skip: in.Skip, Footer: in.Footer, NoHeader: in.NoHeader, Ragged: in.Ragged,
		HeaderRows: in.HeaderRows, Width: in.width, MixedColumns: f.job.MixedColumns,
		PathColumns: f.pathColumns[f.source.Name], Nulls: in.Nulls, Notation: in.Notation,
		MaxRowBytes: in.MaxRowBytes, BlockBytes: in.BlockBytes,
		Expects: f.job.Expects, ExpectsTexts: f.job.ExpectsTexts, Programs: f.job.programs, FindRows: f.job.findRows,
	}
}

func (f *feed) readSource(unpacker *rowformat.Unpacker) error {
	file, err := f.source.open()
	if err != nil {
		return err
	}
	defer file.Close()
	f.snapshot, _ = file.Reader.(*snapshot)
	named, whole := FormatOf(f.source.Name), file.whole()
	r := &rowformat.Reader{Pipeline: f, Options: f.options(), Named: string(named)}
	r.Layout = rowformat.Layout{Name: f.source.Name, Programs: f.job.programs}
	defer func() {
		if f.mapping == nil && cap(r.Data) <= rowformat.HugeBytes { // the next source starts with it
			offer(f.spareText, r.Data)
		}
	}()
	return f.guarded(func() error {
		in, wasPacked, err := r.Unpack(&meter{Reader: file, pipeline: f.pipeline}, unpacker)
		if err != nil {
			return err
		}
		name := cmp.Or(f.input.Format, named)
		if f.input.Pattern != "" {
			name = pattern
		}
		if binary := binaryFormat(name, in); binary != Auto {
			if wasPacked {
				whole = nil
			}
			return f.readBinary(binary, r, whole, in)
		}
		head, err := r.Open(f.ctx, in, f.snapshot == nil && f.source.size() < 0)
		if len(head) == 0 {
			return err
		}
		format, err := textFormat(name, r)
		if err != nil {
			return err
		}
		return format.Read(r)
	})
}

// readBinary reads a source that is not text. Unless the whole of it is at hand, it is first copied from the stream.
func (f *feed) readBinary(name Format, r *rowformat.Reader, whole *io.SectionReader, stream io.Reader) error {
	format := rowformat.Linked[string(name)]
	if format == nil {
		return rowerr.New(rowerr.Format, "cannot read %s: a program reads %s only if it imports %q",
			f.source.Name, name, "github.com/rowsift/rowsift/rows/"+name)
	}
	if whole == nil {
		file, err := privateFile()
		if err != nil {
			return err
		}
		defer removePrivate(file)
		size, err := io.Copy(file, stream)
		if err != nil {
			return rowerr.OnFile("read", f.source.Name, err)
		}
		whole = io.NewSectionReader(file, 0, size)
	}
	err := format.ReadFile(f.ctx, r, whole)
	f.catchUp()
	err = cmp.Or(err, f.inTurn(func() error { return nil })) // Workers read the file until their blocks are written.
	if f.snapshot != nil && f.ctx.Err() == nil {
		return cmp.Or(rowerr.OnFile("read", f.source.Name, f.snapshot.was.Check(f.snapshot.file)), err)
	}
	return err
}

// First waits, if it must, until it is known which layout was the first to have columns.
func (f *feed) First() *rowformat.Layout {
	f.waitForFirst()
	if f.first.Load() == nil {
		_, _ = receive(f.ctx, f.turn) // If the run is over, Start will say so.
	}
	return f.first.Load()
}

// Start runs the job's Start in its turn, and waits for the plan.
func (f *feed) Start(layout *rowformat.Layout) (rowformat.Needs, error) {
	f.catchUp()
	next := &stage{layout: publicLayout(layout)}
	if !f.startAhead(next) {
		if err := f.inTurn(func() error { return f.start(next) }); err != nil {
			return rowformat.Needs{}, err
		}
	}
	f.stage = next
	return next.needs, nil
}

func (p *pipeline) start(next *stage) error {
	plan, err := p.job.Start(next.layout)
	if err != nil {
		return err
	}
	if p.job.Limit == NoRows {
		return errLimitReached
	}
	next.follow(plan)
	layout := rowformat.Of(next.layout)
	if layout.HasColumns() {
		p.first.CompareAndSwap(nil, layout)
	}
	p.starting.Do(func() {
		p.firstHasColumns = layout.HasColumns()
		close(p.started)
	})
	return nil
}

func (s *stage) follow(plan Plan) {
	if plan.AllCells {
		plan.Cells = rowformat.Of(s.layout).AllCells()
	}
	if counting := rowformat.CountingOf(&plan); counting.Condition != nil {
		first := byAnswer{counting.First, counting.First, counting.First}
		plan.program, plan.routes = counting.Condition, &routes{kept: onlyCounted, rest: onlyCounted, examined: first}
	}
	s.newWork, s.routes = plan.NewWork, plan.routes
	s.needs = rowformat.Needs{
		Cells: plan.Cells, Validates: plan.Validates,
		Program: plan.program, Computes: plan.computes, Batches: plan.routes != nil,
	}
}

// inTurn runs a step on the caller's goroutine once all the blocks so far are
// written, and waits for it. If the step fails, the run ends.
func (f *feed) inTurn(step func() error) error {
	done := make(chan struct{})
	err := send(f.ctx, f.steps, func() error {
		err := step()
		if err == nil {
			close(done)
		}
		return err
	})
	if err == nil {
		_, err = receive(f.ctx, done)
	}
	return err
}

// Submit hands a block to the workers, and books its turn to be written.
func (f *feed) Submit(rows rowformat.Block) error {
	b := &block{Block: rows, stage: f.stage, mapping: f.mapping}
	tokens := min(1+len(b.Data)/(2*rowformat.DefaultBlockBytes), cap(f.room))
	// The memory of a large block is not worth keeping, or is only lent.
	isLarge := tokens == cap(f.room) || len(b.Data) > rowformat.HugeBytes
	reusable := b.Count == 0 && b.mapping == nil && !isLarge
	if f.ahead != nil && f.staysAhead() {
		f.workAhead(b)
		if reusable {
			offer(f.spareText, b.Data)
		}
		return f.ctx.Err()
	}
	f.catchUp()
	b.outputs = make(chan *Output, 1)
	if b.Count > 0 { // Its rows make many outputs, and its worker should not have to wait for its turn after the first.
		b.outputs, tokens = make(chan *Output, maxHeldOutputs), blocksPerWorker/2
	}
	for range tokens {
		if err := send(f.ctx, f.room, struct{}{}); err != nil {
			return err
		}
	}
	f.blocks <- b // there is room, as it has a token
	return send(f.ctx, f.steps, func() error {
		if err := f.collect(b); err != nil {
			return err
		}
		if reusable {
			offer(f.spareText, b.Data)
		}
		for range tokens {
			<-f.room
		}
		return nil
	})
}

func (f *feed) Lend(rows rowformat.Block) error {
	return cmp.Or(f.Submit(rows), f.inTurn(func() error { return nil }))
}

func (f *feed) Spare() []byte { return reuse(f.spareText) }

// A meter counts the bytes read, and starts no read once the run is over. It repeats
// its first error, which a bufio.Reader that met it while peeking would forget.
type meter struct {
	io.Reader
	*pipeline
	err error
}

func (m *meter) Read(p []byte) (n int, err error) {
	m.reading.Add(1)
	defer m.reading.Add(-1)
	if m.err = cmp.Or(m.err, m.ctx.Err()); m.err == nil {
		n, m.err = m.Reader.Read(p)
		m.bytesRead.Add(int64(n))
	}
	return n, m.err
}

// awaitReads is for when the run has been cancelled. A meter that had not seen that yet may
// be about to read, so this waits for its read to end or, as a stream may never answer, to be well under way.
func (p *pipeline) awaitReads() {
	const patience, pause = 50 * time.Millisecond, 100 * time.Microsecond
	for began := time.Now(); p.reading.Load() > 0 && time.Since(began) < patience; {
		time.Sleep(pause)
	}
}
