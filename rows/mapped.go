package rows

import (
	"cmp"
	"io"

	"github.com/rowsift/rowsift/internal/files/filemap"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// Blocks of a large file point into the file itself, mapped into memory, so that
// no goroutine copies its bytes. What has been written is unmapped as the run goes on.

// Map maps the rest of the source, which begins unread bytes before where reading has got to.
func (f *feed) Map(unread int) []byte {
	if f.snapshot == nil || f.readers > 1 {
		return nil
	}
	f.mapping = filemap.New(f.snapshot.file, f.snapshot.was)
	if f.mapping == nil {
		return nil
	}
	_, _ = f.snapshot.file.Seek(f.snapshot.left, io.SeekCurrent) // Standard input is left where reading would leave it.
	f.bytesRead.Add(int64(-unread))
	f.passed = len(f.mapping.Data) - int(f.snapshot.left) - unread
	return f.mapping.Data[f.passed:]
}

// Passed books the unmapping of n more bytes, for when their blocks have been written.
func (f *feed) Passed(n int) error {
	f.bytesRead.Add(int64(n))
	f.passed += n
	if f.mapping == nil || f.passed/filemap.Step == (f.passed-n)/filemap.Step {
		return nil
	}
	passed := f.passed
	return send(f.ctx, f.steps, func() error {
		f.mapping.Release(passed)
		return nil
	})
}

// guarded calls a read that may map the source, and unmaps it once no worker needs it.
func (f *feed) guarded(read func() error) (err error) {
	lost := filemap.Guard(&f.mapping, func() { err = read() })
	if f.mapping == nil {
		return err
	}
	if lost = cmp.Or(lost, f.mapping.Check()); lost != nil {
		err = rowerr.OnFile("read", f.source.Name, lost)
	}
	if f.inTurn(func() error { return nil }) != nil {
		f.running.Wait()
	}
	f.mapping.Release(len(f.mapping.Data))
	return err
}
