package rows

import (
	"context"
	"errors"
	"io"
	"time"
)

const (
	pipeChunk = 64 << 10 // what a pipe holds

	// hugeBytes is far more than any block of ordinary rows. A buffer that has
	// grown past it stays with the reader, for the next huge row.
	hugeBytes = 16 << 20

	// linger is how long to wait for more of a long row before looking for its end again.
	linger = 20 * time.Millisecond
)

// A buffer holds the text that has been read and not yet handed to a worker.
type buffer struct {
	data  []byte
	ended bool

	source  io.Reader
	arrived <-chan arrival // in place of source, for a stream
	failure error          // reported once the text before it has been used
	spare   chan []byte
}

type arrival struct {
	data []byte
	err  error
}

// readAhead reads a stream in a goroutine of its own, so that fill can take
// whatever has arrived and wait for nothing more.
func (b *buffer) readAhead(ctx context.Context) {
	const ahead = 4
	arrived := make(chan arrival, ahead)
	b.arrived = arrived
	go func() {
		// Besides those in the channel, one is being read into and one copied from.
		chunks := make([][pipeChunk]byte, ahead+2)
		for i := 0; ; i++ {
			chunk := chunks[i%len(chunks)][:]
			n, err := b.source.Read(chunk)
			select {
			case arrived <- arrival{chunk[:n], err}:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
}

func (b *buffer) isStream() bool { return b.arrived != nil }

// fill reads about n more bytes, or from a stream at least one, unless the text ends.
func (b *buffer) fill(ctx context.Context, n, most int) error {
	if b.failure != nil {
		return b.failure
	}
	goal := len(b.data) + n
	if room := goal + pipeChunk; cap(b.data) < goal || b.isStream() && cap(b.data) < room {
		b.data = append(make([]byte, 0, max(room, min(2*room, most+2*pipeChunk))), b.data...)
	}
	var err error
	if b.isStream() {
		err = b.receive(ctx, goal)
	}
	for !b.isStream() && err == nil && len(b.data) < goal {
		n, err = b.source.Read(b.data[len(b.data):goal])
		b.data = b.data[:len(b.data)+n]
	}
	if b.ended = errors.Is(err, io.EOF); !b.ended {
		b.failure = err
	}
	return nil
}

func (b *buffer) receive(ctx context.Context, goal int) error {
	var patience <-chan time.Time
	for {
		select {
		case next := <-b.arrived:
			if b.data = append(b.data, next.data...); next.err != nil || len(b.data) >= goal {
				return next.err
			}
		case <-patience:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
		if len(b.data) > defaultBlockBytes {
			patience = time.After(linger)
		} else if len(b.arrived) == 0 {
			return nil
		}
	}
}

// take gives away the first n bytes, usually with the memory they lie in.
func (b *buffer) take(n int) (taken []byte) {
	spare := reuse(b.spare)
	if cap(b.data) > hugeBytes {
		taken = append(spare[:0], b.data[:n]...)
		b.drop(n)
		return taken
	}
	taken, b.data = b.data[:n], append(spare[:0], b.data[n:]...)
	return taken
}

// drop forgets the first n bytes.
func (b *buffer) drop(n int) { b.data = b.data[:copy(b.data, b.data[n:])] }
