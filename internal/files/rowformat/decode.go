package rowformat

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// ByteOrderMark is what Windows programs put at the start of a text.
const ByteOrderMark = "\ufeff"

// foreignFiles are what people take for CSV, by their first bytes.
var foreignFiles = []struct{ magic, advice string }{
	{"SQLite format 3\x00", "a SQLite database; 'rowsift sql --dialect sqlite' writes the condition for it"},
	{"\xfd7zXZ\x00", "compressed with xz; pipe it through xz -dc"},
	{"BZh91AY&SY", "compressed with bzip2; pipe it through bzip2 -dc"},
}

// decode undoes the encoding, to give UTF-8 text with no byte order mark.
func decode(in *bufio.Reader, encodingName string) (text io.Reader, hadBOM bool, err error) {
	for _, foreign := range foreignFiles {
		if StartsWith(in, foreign.magic) {
			return nil, false, rowerr.New(rowerr.Format, "it is %s", foreign.advice)
		}
	}
	named, err := htmlindex.Get(cmp.Or(encodingName, "utf-8"))
	switch {
	case err != nil:
		return nil, false, rowerr.New(rowerr.Encoding,
			"there is no encoding %q; try windows-1252, latin1, utf-16le or shift_jis", encodingName)
	case StartsWith(in, ByteOrderMark):
		_, err = in.Discard(len(ByteOrderMark))
		return in, true, err
	case StartsWith(in, "\xff\xfe"), StartsWith(in, "\xfe\xff"):
		return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), true, nil
	case named == unicode.UTF8: // its decoder would hide the bad bytes that workers look for
		return in, false, nil
	}
	return transform.NewReader(in, named.NewDecoder()), false, nil
}

const gzipMagic, zstdMagic = "\x1f\x8b", "\x28\xb5\x2f\xfd"

// maxZstdWindow is that of zstd --long=31, or what a 32-bit program can address.
// A decoder takes only as much memory as the file's own window.
const maxZstdWindow = min(1<<31, math.MaxInt/4+1)

// An Unpacker decompresses one source after another. It keeps
// its zstd window, which may be gigabytes, for the next.
type Unpacker struct{ zstd *zstd.Decoder }

func (u *Unpacker) readZstd(in io.Reader) (_ io.Reader, err error) {
	if u.zstd != nil {
		return u.zstd, u.zstd.Reset(in)
	}
	// With a concurrency of 1 it starts no goroutine that would have to be stopped.
	u.zstd, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	return u.zstd, err
}

// HasLongWindow reports whether a source is zstd data of the kind that
// --long writes, which takes much memory to unpack.
func HasLongWindow(source io.Reader) bool {
	const usualWindow = 8 << 20 // That is the most that zstd uses without --long or --ultra.
	head := make([]byte, zstd.HeaderMaxSize)
	n, _ := io.ReadFull(source, head)
	var frame zstd.Header
	if frame.Decode(head[:n]) != nil {
		return false
	}
	return frame.WindowSize > usualWindow || frame.SingleSegment && frame.FrameContentSize > usualWindow
}

// decompress goes by the first bytes. The method that the file's name promises
// only helps to know a file that was cut short before those.
func (u *Unpacker) decompress(in *bufio.Reader, promised string) (*bufio.Reader, error) {
	unpacked := &decompressor{}
	var err error
	switch {
	case StartsWith(in, gzipMagic), isCutFrom(in, gzipMagic, promised == "gzip"):
		members := &gzipMembers{in: in}
		unpacked.method, unpacked.Reader, err = "gzip", members, members.next()
	case StartsWith(in, zstdMagic), StartsWith(in, "\x50\x2a\x4d\x18"):
		unpacked.method = "zstd"
		unpacked.Reader, err = u.readZstd(in)
	case isCutFrom(in, zstdMagic, promised == "zstd"):
		unpacked.method, err = "zstd", io.ErrUnexpectedEOF
	default:
		return in, nil
	}
	return bufio.NewReader(unpacked), unpacked.explain(err)
}

// isCutFrom reports whether all of the input is the start of magic. Nothing at
// all, or zstd's "(", may also be a text, unless the name promises otherwise.
func isCutFrom(in *bufio.Reader, magic string, promised bool) bool {
	for n := range len(magic) {
		head, err := in.Peek(n + 1)
		if err != nil {
			return errors.Is(err, io.EOF) && (promised || n > 0 && string(head) != "(")
		}
		if head[n] != magic[n] {
			break
		}
	}
	return false
}

// gzipMembers reads one gzip member after another, and passes over the zeros
// with which tape, dd and some object stores pad them.
type gzipMembers struct {
	in     *bufio.Reader
	member gzip.Reader
}

func (g *gzipMembers) next() error {
	err := g.member.Reset(g.in)
	g.member.Multistream(false)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	n, err := g.member.Read(p)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	for n == 0 { // else the text so far goes out before we wait for more
		c, err := g.in.ReadByte()
		if err != nil {
			return 0, err
		}
		if c != 0 {
			return 0, cmp.Or(g.in.UnreadByte(), g.next())
		}
	}
	return n, nil
}

// StartsWith looks ahead, and waits for no more of a stream than it must.
func StartsWith(in *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if head, _ := in.Peek(n); string(head) != prefix[:n] {
			return false
		}
	}
	return true
}

// A decompressor puts the errors of gzip and zstd in plain words.
type decompressor struct {
	io.Reader
	method string
}

func (d *decompressor) Read(p []byte) (int, error) {
	n, err := d.Reader.Read(p)
	return n, d.explain(err)
}

func (d *decompressor) explain(err error) error {
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return err
	case errors.Is(err, zstd.ErrWindowSizeExceeded):
		return rowerr.New(rowerr.Compression, "the zstd data needs a window of more than %d MiB", maxZstdWindow>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return rowerr.New(rowerr.Compression, "the %s data is cut short", d.method)
	}
	return rowerr.New(rowerr.Compression, "the %s data is damaged (%v)", d.method, err)
}

// CompressionOf returns "gzip" or "zstd" if a file's name promises one, else "".
func CompressionOf(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gz":
		return "gzip"
	case ".zst", ".zstd":
		return "zstd"
	}
	return ""
}
