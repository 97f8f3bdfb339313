package rows

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowsift/rowsift/internal/files/filemap"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

const (
	// blocksPerWorker keeps workers busy while the reader or the writer has the core.
	blocksPerWorker = 4
	// maxOutputBytes is where a worker hands over its output without finishing its block.
	maxOutputBytes   = 1 << 20
	progressInterval = 100 * time.Millisecond
)

var errLimitReached = errors.New("the limit is reached")

// A block is a run of whole rows on its way through a worker.
type block struct {
	rowformat.Block
	stage   *stage
	outputs chan *Output     // closed after the last
	mapping *filemap.Mapping // that the rows lie in, if any
}

// A stage is a source, or the part of a stream until its layout changes.
type stage struct {
	layout  *Layout
	needs   rowformat.Needs
	newWork func() Work
	routes  *routes
}

// A pipeline joins the readers, the workers, and the goroutine that called Run.
type pipeline struct {
	ctx     context.Context
	input   Input
	job     Job
	running sync.WaitGroup // of the goroutines that do the job's Work

	pathColumns map[string][]rowformat.PathColumn // by the name of a source

	readers  int
	choosing sync.Mutex
	unread   []Source // that have no feed yet

	feeds  chan *feed    // from the readers to the caller's goroutine, in input order
	blocks chan *block   // from a reader to any worker
	room   chan struct{} // a token for each block's worth of text under way
	held   chan struct{} // a token for each output that waits for its source's turn

	starting        sync.Once
	started         chan struct{} // closed once the job has been started, and firstHasColumns set
	firstHasColumns bool
	first           atomic.Pointer[rowformat.Layout] // the first that had columns

	spareText   chan []byte
	spareOutput chan *Output
	hugeOutput  chan *Output // the one large spare, for the next huge row
	newWork     sync.Mutex
	stopped     atomic.Bool
	reading     atomic.Int32 // how many reads of sources are under way
	bytesRead   atomic.Int64
	counts      Counts
}

// Run does a job on every row of the input, on all cores and in bounded memory.
// When it returns no Work is running, and no new read of a source starts. One read
// of a stream may still be waiting for its bytes.
func Run(ctx context.Context, in Input, job Job) (Counts, error) {
	if _, known := quotings[in.Quote]; !known {
		return Counts{}, rowerr.New(rowerr.Quote, "%v: %q is not double, backslash or none",
			rowerr.QuoteOption, in.Quote)
	}
	sizes := make([]int64, len(in.Sources))
	for i, source := range in.Sources {
		var err error
		if sizes[i], err = source.check(); errors.Is(err, errFolder) {
			if in, err = in.ExpandFolders(); err == nil {
				return Run(ctx, in, job)
			}
		}
		if err != nil {
			return Counts{}, err
		}
	}
	in.MaxRowBytes = cmp.Or(max(0, in.MaxRowBytes), DefaultMaxRowBytes)
	in.BlockBytes = cmp.Or(max(0, in.BlockBytes), rowformat.DefaultBlockBytes)
	ctx, cancel := context.WithCancel(ctx)
	workers, readers := runtime.GOMAXPROCS(0), countReaders(in, sizes, job)
	depth := workers * blocksPerWorker
	p := &pipeline{
		ctx: ctx, input: in, job: job,
		readers: readers, unread: in.Sources, pathColumns: pathColumns(in.Sources),
		feeds:       make(chan *feed, max(depth, maxFeedsAhead)),
		blocks:      make(chan *block, depth),
		held:        make(chan struct{}, maxHeldOutputs),
		started:     make(chan struct{}),
		room:        make(chan struct{}, depth),
		spareText:   make(chan []byte, depth),
		spareOutput: make(chan *Output, depth),
		hugeOutput:  make(chan *Output, 1),
	}
	context.AfterFunc(ctx, func() { p.stopped.Store(true) })
	defer p.running.Wait()
	defer p.awaitReads()
	defer cancel()
	for range workers {
		p.running.Go(func() { newWorker(p).run() })
	}
	if p.readers == 1 {
		go p.read() // which may wait on a stream for ever
	} else {
		for range p.readers {
			p.running.Go(p.read)
		}
	}

	if err := p.followSteps(totalSize(sizes)); !errors.Is(err, errLimitReached) {
		return p.counts, err
	}
	return p.counts, nil
}

func (p *pipeline) followSteps(total int64) error {
	var ticks <-chan time.Time
	began := time.Now()
	if p.job.Progress != nil {
		ticks = time.Tick(progressInterval)
	}
	// One of these is nil: the steps of one feed are followed to their end, and then the next feed is taken.
	feeds, steps := p.feeds, chan func() error(nil)
	for left := len(p.input.Sources); left > 0 && p.ctx.Err() == nil; {
		select {
		case f := <-feeds:
			close(f.turn)
			feeds, steps = nil, f.steps
		case step, more := <-steps:
			if !more {
				feeds, steps = p.feeds, nil
				left--
			} else if err := step(); err != nil {
				return err
			}
		case <-ticks:
			p.job.Progress(Progress{p.counts, p.bytesRead.Load(), total, time.Since(began)})
		case <-p.ctx.Done():
		}
	}
	return p.ctx.Err()
}

func (p *pipeline) collect(b *block) error {
	for {
		out, err := receive(p.ctx, b.outputs)
		if out == nil {
			return err
		}
		if err := p.commitAndReuse(out); err != nil {
			return err
		}
	}
}

func (p *pipeline) commitAndReuse(out *Output) error {
	if err := p.commit(out); err != nil {
		return err
	}
	if cap(out.Kept)+cap(out.Rest) < 4*maxOutputBytes {
		offer(p.spareOutput, out)
	} else {
		offer(p.hugeOutput, out)
	}
	return nil
}

// commit writes an output as far as the row that ends the run, if it has one.
func (p *pipeline) commit(out *Output) error {
	end, stop := out.checkpoint(), out.fatal
	if wanted := p.job.Limit - p.counts.Kept; p.job.Limit > 0 && out.counts.Kept >= wanted {
		end, stop = out.keeps[wanted-1], errLimitReached
	}
	for _, bad := range out.bad[:end.counts.Bad] {
		var err error = bad.err
		if p.job.OnBadRow != nil {
			err = p.job.OnBadRow(bad.err)
		}
		if err != nil {
			end, stop = bad.before, err
			break
		}
	}
	p.counts.add(end.counts)
	if firsts := p.job.firsts; firsts != nil {
		*firsts = [2]Place{cmp.Or(firsts[0], out.firsts[0]), cmp.Or(firsts[1], out.firsts[1])}
	}
	return cmp.Or(write(p.job.Kept, out.Kept[:end.kept]), write(p.job.Rest, out.Rest[:end.rest]), stop)
}

func write(w io.Writer, data []byte) error {
	if w == nil || len(data) == 0 {
		return nil
	}
	_, err := w.Write(data)
	return err
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// reuse returns one of the spares, or the zero value if there is none.
func reuse[T any](spares <-chan T) (value T) {
	select {
	case value = <-spares:
	default:
	}
	return value
}

// offer puts a value among the spares if there is a place for it.
func offer[T any](spares chan<- T, value T) {
	select {
	case spares <- value:
	default:
	}
}
