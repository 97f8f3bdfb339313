package rows

import (
	"runtime"
	"slices"

	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// Unpacking one file takes one core, and most of a run's time. So does opening a small file and learning how it
// is written. So when the sources are compressed or small files, several are read at once. A feed that is
// ahead of its turn does the work on its own rows, and holds back only their output.

const (
	// maxReaders bounds the memory of the decoders.
	maxReaders = 8
	// maxHeldOutputs is how many outputs, each about as large as a block, may wait for their source's turn.
	maxHeldOutputs = 16
	// maxFeedsAhead lets readers of small files go on while the goroutine that writes waits for a core.
	maxFeedsAhead = maxHeldOutputs
	// A file of up to smallFileBytes is too few blocks to share among workers.
	smallFileBytes = 4 * rowformat.DefaultBlockBytes
)

// countReaders returns how many sources may be read at once.
func countReaders(in Input, sizes []int64, job Job) int {
	if job.planAhead == nil || job.Limit != 0 {
		return 1
	}
	for i, source := range in.Sources {
		isLarge := sizes[i] > smallFileBytes && rowformat.CompressionOf(source.Name) == ""
		if isLarge || source.Reader != nil || sizes[i] < 0 {
			return 1
		}
	}
	readers := min(runtime.GOMAXPROCS(0), maxReaders, len(in.Sources))
	if readers < 2 || slices.ContainsFunc(in.Sources, Source.hasLongWindow) {
		return 1
	}
	return readers
}

func (s Source) hasLongWindow() bool {
	if rowformat.CompressionOf(s.Name) != "zstd" {
		return false
	}
	file, err := s.open()
	if err != nil {
		return false // Reading it will report that.
	}
	defer file.Close()
	return rowformat.HasLongWindow(file)
}

// hasTurn reports whether all earlier sources have been written.
func (f *feed) hasTurn() bool { return isClosed(f.turn) }

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// staysAhead reports whether the feed should do its own work. Once it has its
// turn that is left to the workers, unless there is too little to be worth handing over.
func (f *feed) staysAhead() bool {
	return !f.hasTurn() || f.snapshot != nil && f.snapshot.was.Size() <= rowformat.DefaultBlockBytes
}

// hasStarted reports whether the job has been started on some layout.
func (p *pipeline) hasStarted() bool { return isClosed(p.started) }

// waitForFirst waits until the job has been started on some layout, or this source has its turn.
func (f *feed) waitForFirst() {
	select {
	case <-f.started:
	case <-f.turn:
	case <-f.ctx.Done():
	}
}

// startAhead begins work on a layout before its turn, and reports whether it could.
func (f *feed) startAhead(next *stage) bool {
	if f.readers == 1 || f.stage != nil {
		return false
	}
	f.waitForFirst()
	// Where only one of two layouts has columns, the later may be the one to name those of the output.
	if !f.hasStarted() || rowformat.Of(next.layout).HasColumns() != f.firstHasColumns {
		return false
	}
	if !f.staysAhead() || f.ctx.Err() != nil {
		return false
	}
	plan, err := f.job.planAhead(next.layout)
	if err != nil {
		return false // Job.Start gives it again, in its turn.
	}
	next.follow(plan)
	f.ahead = newWorker(f.pipeline)
	f.ahead.handOver = f.hold
	f.steps <- func() error { // There is room for the first step.
		_, err := f.job.Start(next.layout)
		return err
	}
	return true
}

// workAhead does a block at once. Outputs pile up over blocks, so that a file with few matches needs only one.
func (f *feed) workAhead(b *block) {
	if w := f.ahead; !w.split(b) && len(w.out.Kept)+len(w.out.Rest) > rowformat.DefaultBlockBytes*3/4 {
		w.flush()
	}
}

// hold keeps an output until it is its source's turn. If too many are held already, it waits.
func (f *feed) hold(out *Output) {
	held := false
	select {
	case f.held <- struct{}{}:
		held = true
	case <-f.turn:
	case <-f.ctx.Done():
	}
	_ = send(f.ctx, f.steps, func() error { // It fails only if the run is over.
		if held {
			<-f.held
		}
		return f.commitAndReuse(out)
	})
}

// catchUp hands over what was done ahead. Further blocks go to the usual workers.
func (f *feed) catchUp() {
	if f.ahead != nil {
		f.ahead.flush()
		f.ahead = nil
	}
}
