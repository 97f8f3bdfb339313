package parquet

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A footer is the part of format.FileMetaData that is needed here. Unlike
// that, it can tell a count of no nulls from no count, which skipping depends on.
type footer struct {
	Schema       []format.SchemaElement `thrift:"2,required"`
	Groups       []rowGroup             `thrift:"4,required"`
	Properties   []format.KeyValue      `thrift:"5,optional"`
	ColumnOrders []format.ColumnOrder   `thrift:"7,optional"`
}

type rowGroup struct {
	Chunks []chunk `thrift:"1,required"`
	Rows   int64   `thrift:"3,required"`
}

// A chunk is the pages of one column in one row group.
type chunk struct {
	OtherFile string `thrift:"1,optional"`
	Pages     struct {
		Codec            format.CompressionCodec `thrift:"4,required"`
		Entries          int64                   `thrift:"5,required"`
		Size             int64                   `thrift:"7,required"`
		DataOffset       int64                   `thrift:"9,required"`
		DictionaryOffset int64                   `thrift:"11,optional"`
		Statistics       statistics              `thrift:"12,optional"`
	} `thrift:"3,optional"`
	IndexOffset int64                       `thrift:"6,optional"`
	IndexSize   int32                       `thrift:"7,optional"`
	Encryption  format.ColumnCryptoMetaData `thrift:"8,optional"`
}

// statistics bound the values of a chunk or a page. The old bounds were found by signed comparison, whatever the type.
type statistics struct {
	OldMax []byte             `thrift:"1,optional"`
	OldMin []byte             `thrift:"2,optional"`
	Nulls  thrift.Null[int64] `thrift:"3,optional"`
	Max    []byte             `thrift:"5,optional"`
	Min    []byte             `thrift:"6,optional"`
}

// A file is an open Parquet file. It is safe for concurrent use.
type file struct {
	*io.SectionReader
	footer
	ctx  context.Context
	name string

	columns   []*node // at the top of the schema, and then those of the path
	leaves    []*node // that have pages, in the order of a row group's chunks
	firstRows []int   // of each row group, from 0, and then the number of rows
}

func open(ctx context.Context, name string, data *io.SectionReader, inPath []rowformat.PathColumn) (*file, error) {
	f := &file{SectionReader: data, ctx: ctx, name: name, firstRows: []int{0}}
	err := catch(func() {
		f.readFooter()
		f.readSchema(inPath)
		for _, group := range f.Groups {
			before := f.firstRows[len(f.firstRows)-1]
			if len(group.Chunks) != len(f.leaves) || group.Rows < 0 || group.Rows >= int64(math.MaxInt-before) {
				damaged("a row group does not fit the schema")
			}
			for i, leaf := range f.leaves { // A count of rows may read no page, and has only this to go by.
				entries, isReadable := group.Chunks[i].Pages.Entries, group.Chunks[i].Encryption.Value == nil
				if isReadable && (entries < group.Rows || entries > group.Rows && leaf.repetition == 0) {
					damaged("the length of the column %s does not fit its row group", leaf.name)
				}
			}
			f.firstRows = append(f.firstRows, before+int(group.Rows))
		}
	})
	return f, rowerr.OnFile("read", name, err)
}

// readFooter reads the end of the file: the footer, its length in four bytes, and PAR1.
func (f *file) readFooter() {
	const tailSize = 8
	start, tail := f.read(nil, 0, min(4, f.Size())), f.read(nil, max(0, f.Size()-tailSize), min(tailSize, f.Size()))
	switch {
	case string(start) == "PARE":
		unsupported("it is encrypted")
	case string(start) != "PAR1":
		fail(rowerr.New(rowerr.Parquet, "it is not a Parquet file; if it is text, say how to read it, as in %v",
			rowerr.FormatOption.With("csv")))
	case len(tail) < tailSize || string(tail[4:]) != "PAR1":
		fail(rowerr.New(rowerr.Parquet, "the Parquet file has no footer: it is cut short, or still being written"))
	}
	size := int64(binary.LittleEndian.Uint32(tail))
	if _, err := unmarshal(f.read(nil, f.Size()-tailSize-size, size), &f.footer); err != nil {
		damaged("its footer cannot be read")
	}
}

// padding is the room after a buffer that vector code may read.
const padding = 64

// read returns a part of the file, in the buffer if that has room.
func (f *file) read(buffer []byte, offset, size int64) []byte {
	if offset < 0 || size < 0 || size > min(f.Size()-offset, math.MaxInt32-padding) {
		damaged("it points past its own end")
	}
	buffer = resized(buffer, int(size))
	if n, err := f.ReadAt(buffer, offset); n < len(buffer) {
		fail(err)
	}
	return buffer
}

// resized returns a slice of that length with any content, and with padding after it.
func resized[T any](s []T, length int) []T {
	if cap(s) < length+padding {
		return make([]T, length, length+length/8+padding)
	}
	return s[:length]
}

// unmarshal decodes a Thrift structure from the start of data, and returns its size.
func unmarshal(data []byte, structure any) (size int, err error) {
	reader := boundedReader{new(thrift.CompactProtocol).NewReaderFromBytes(data).(skippingReader), len(data)}
	err = guard(func() error { return thrift.NewDecoder(reader).Decode(structure) })
	return reader.BytesRead(), err
}

// A boundedReader keeps a damaged length from making the decoder ask for more memory than there is.
type boundedReader struct {
	skippingReader
	size int
}

// A skippingReader has the method by which the decoder passes over a text.
type skippingReader interface {
	thrift.BytesReader
	Discard(n int) (int, error)
}

func (r boundedReader) ReadList() (thrift.List, error) {
	list, err := r.skippingReader.ReadList()
	if int(list.Size) > r.size-r.BytesRead() {
		return list, io.ErrUnexpectedEOF
	}
	return list, err
}

// Damage can show at any value of any page. So that the loops over values need not pass
// errors up, they panic with a failure, which catch turns into an error at the package's border.
type failure struct{ error }

func fail(err error) { panic(failure{err}) }

func damaged(format string, args ...any) {
	fail(rowerr.New(rowerr.Parquet, "the Parquet file is damaged: %s", words.Printable(fmt.Sprintf(format, args...))))
}

func unsupported(format string, args ...any) {
	fail(rowerr.New(rowerr.Parquet, "%s, which is not supported", words.Printable(fmt.Sprintf(format, args...))))
}

func catch(work func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case failure:
			err = thrown.error
		default:
			panic(thrown)
		}
	}()
	work()
	return nil
}

// guard calls into a library, some of whose decoders panic on damaged input.
func guard(call func() error) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	return call()
}
