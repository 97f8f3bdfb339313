package rows

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/files/filemap"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// maxBadRows is how many bad rows a worker collects before handing them over,
// as each takes far more memory than its text.
const maxBadRows = 1000

// A worker has blocks split into rows, and does the Work on each. It is the
// splitter's [rowformat.Sink].
type worker struct {
	*pipeline
	stage    *stage
	work     Work
	splitter rowformat.Splitter
	examined byAnswer // the rows that Take has left to this stage's Work
	met      [2]bool  // the Work has met a row of this stage on each side of a Filter

	// handOver takes each output in turn.
	handOver func(*Output)

	block    *block
	row      Row
	out      Output
	rowStart checkpoint
}

func newWorker(p *pipeline) *worker {
	w := mem.Apart(worker{pipeline: p})
	w.out.worker = w
	return w
}

func (w *worker) run() {
	w.handOver = func(out *Output) { _ = send(w.ctx, w.block.outputs, out) } // It fails only if the run is over.
	for {
		b, _ := receive(w.ctx, w.blocks)
		if b == nil {
			return
		}
		if !w.split(b) {
			w.flush()
		}
		if w.ctx.Err() == nil { // A block cut short by the end of the run must not look finished.
			close(b.outputs)
		}
	}
}

// split works on a block. If the run ends in it, it hands over the output and reports true.
func (w *worker) split(b *block) (ended bool) {
	w.block = b
	if b.stage != w.stage {
		w.enter(b.stage)
	}
	if len(b.Data) > rowformat.HugeBytes {
		if spare := reuse(w.hugeOutput); spare != nil && len(w.out.Kept)+len(w.out.Rest) == 0 {
			w.out.Kept, w.out.Rest = spare.Kept[:0], spare.Rest[:0]
		}
	}
	var err error
	if lost := filemap.Guard(&b.mapping, func() { err = w.splitter.Split(b.Block, w) }); lost != nil {
		w.discard(lost)
		w.flush()
		w.stage = nil // The splitter and the Work may have been cut off at any point, so the next block gets new ones.
		return true
	}
	if err == nil {
		return false
	}
	if !errors.Is(err, rowformat.ErrStop) {
		w.out.fatal = err
	}
	w.flush()
	return true
}

// discard ends the run without the output in hand, as the file no longer holds what that was made from.
func (w *worker) discard(cause error) {
	w.out = Output{fatal: rowerr.OnFile("read", w.stage.layout.Name, cause), worker: w}
}

func (w *worker) enter(s *stage) {
	w.splitter = rowformat.Of(s.layout).NewSplitter(s.needs)
	w.stage, w.row = s, Row{Layout: s.layout, Cells: w.splitter.Cells(), splitter: w.splitter}
	w.examined, w.met = byAnswer{}, [2]bool{}
	w.newWork.Lock()
	defer w.newWork.Unlock()
	w.work = s.newWork()
}

func (w *worker) Try(line int, text []byte, lineEnd string) error {
	if len(text) > w.input.MaxRowBytes {
		w.out.fatal = rowformat.Of(w.stage.layout).TooLong(line, text, w.input.MaxRowBytes)
		return rowformat.ErrStop
	}
	if w.stopped.Load() {
		return rowformat.ErrStop
	}
	w.row.Line, w.row.Text, w.row.lineEnd = line, text, lineEnd
	out, before := &w.out, &w.rowStart // field by field, as copying a whole checkpoint stalls the processor
	before.kept, before.rest = len(out.Kept), len(out.Rest)
	before.counts.Kept, before.counts.Unknown = out.counts.Kept, out.counts.Unknown
	if err := w.work(&w.row, out); err != nil {
		out.Kept, out.Rest = out.Kept[:before.kept], out.Rest[:before.rest]
		out.counts.Kept, out.counts.Unknown = before.counts.Kept, before.counts.Unknown
		out.keeps = out.keeps[:min(len(out.keeps), int(out.counts.Kept))]
		return err
	}
	out.counts.Read++
	if len(out.Kept)+len(out.Rest) > maxOutputBytes {
		w.flush()
	}
	return nil
}

func (w *worker) TryMatching(line int, text []byte, lineEnd string) error {
	w.row.matches = true
	err := w.Try(line, text, lineEnd)
	w.row.matches = false
	return err
}

func (w *worker) TryRewritten(line int, text, original []byte, lineEnd string) error {
	w.row.original = original
	defer func() { w.row.original = nil }()
	return w.Try(line, text, lineEnd)
}

func (w *worker) Reject(line int, text []byte, lineEnd string, reason error) error {
	if w.out.fatal != nil || w.stopped.Load() {
		return rowformat.ErrStop
	}
	layout := w.stage.layout
	text = slices.Concat(text, []byte(cmp.Or(lineEnd, rowformat.Of(layout).LineEnd)))
	w.out.bad = append(w.out.bad, badRow{w.out.checkpoint(), &RowError{layout, line, text, reason}})
	w.out.counts.Read++
	w.out.counts.Bad++
	if w.job.OnBadRow == nil {
		return rowformat.ErrStop
	}
	if len(w.out.bad) == maxBadRows {
		w.flush()
	}
	return nil
}

// flush hands over the output so far, and goes on with empty buffers.
func (w *worker) flush() {
	if w.block != nil && w.block.mapping != nil {
		if lost := w.block.mapping.Check(); lost != nil {
			w.discard(lost)
		}
	}
	full := reuse(w.spareOutput)
	if full == nil {
		full = new(Output)
	}
	*full, w.out = w.out, Output{Kept: full.Kept[:0], Rest: full.Rest[:0], keeps: full.keeps[:0], worker: w}
	w.rowStart = checkpoint{}
	if w.ctx.Err() == nil {
		w.handOver(full)
	}
}
