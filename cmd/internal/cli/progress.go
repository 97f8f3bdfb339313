package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/rows"
)

// progressDelay keeps the bar from flashing by on work that is over at once.
const progressDelay = 500 * time.Millisecond

// A progressBar shows long work on a terminal's standard error. Elsewhere it does nothing.
type progressBar struct {
	terminal io.Writer
	started  time.Time
	shown    bool
}

func newProgressBar(con *console) *progressBar {
	if !isTerminal(con.stderr) {
		return &progressBar{}
	}
	return &progressBar{terminal: con.stderr, started: time.Now()}
}

// show is a job's Progress.
func (b *progressBar) show(p rows.Progress) {
	if b.terminal == nil || time.Since(b.started) < progressDelay {
		return
	}
	line := words.Counted(p.Read, "row")
	if p.TotalBytes > 0 {
		const length = 20
		share := min(1, float64(p.Bytes)/float64(p.TotalBytes))
		done := int(share * length)
		bar := strings.Repeat("█", done) + strings.Repeat("░", length-done)
		line = fmt.Sprintf("%s %3.0f%%  %s", bar, share*100, line)
	}
	if width := terminalWidth(b.terminal); width > 0 {
		line = table.Truncate(line, width-1)
	}
	fmt.Fprintf(b.terminal, "\r%s\x1b[K", line)
	b.shown = true
}

// clear takes the bar off the screen. Call it before printing anything else.
func (b *progressBar) clear() {
	if b.shown {
		fmt.Fprint(b.terminal, "\r\x1b[K")
		b.shown = false
	}
}

// above returns a writer that clears the bar before it writes to w.
func (b *progressBar) above(w io.Writer) io.Writer {
	if _, isFile := w.(*rows.File); isFile {
		return w
	}
	return writerFunc(func(data []byte) (int, error) {
		b.clear()
		return w.Write(data)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
