package parquet

import (
	"encoding/binary"
	"errors"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/bitpack"
	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
)

var errShort = errors.New("it holds fewer values than its header says")

// A vector is the values of a page or of a dictionary, as keys or as bytes. Its memory serves one page after another.
type vector struct {
	*scalar
	count int
	keys  []int64
	// Value i is data[edges[i]+gap : edges[i+1]]. The gap lets values stay between the lengths that precede them.
	data  []byte
	edges []uint32
	gap   uint32

	// These hold values on their way to being keys or data.
	decoded []byte
	int32s  []int32
	floats  []float32
	doubles []float64
}

func (v *vector) bytes(i int) string { return mem.String(v.data[v.edges[i]+v.gap : v.edges[i+1]]) }

// appendJSON appends value i. The index after the last stands for null.
func (v *vector) appendJSON(dst []byte, i int) []byte {
	switch {
	case i == v.count:
		return append(dst, "null"...)
	case v.isStoredAsBytes():
		return v.appendBytes(dst, v.bytes(i))
	}
	return v.appendKey(dst, v.keys[i])
}

// value returns what the JSON of value i reads as. It may lie in the scratch memory.
func (v *vector) value(i int, scratch *[]byte) value.Value {
	switch {
	case i == v.count:
		return value.Value{}
	case !v.isStoredAsBytes():
		return v.valueOfKey(v.keys[i], scratch)
	case v.isText() && utf8.ValidString(v.bytes(i)):
		return value.Text(v.bytes(i))
	}
	*scratch = v.appendJSON((*scratch)[:0], i)
	return value.FromJSON(mem.String(*scratch))
}

func (s *scalar) valueOfKey(key int64, scratch *[]byte) value.Value {
	switch s.meaning {
	case integer:
		return value.Int(key)
	case double:
		return value.Float(floatOfKey(key))
	}
	*scratch = s.appendKey((*scratch)[:0], key)
	return value.FromJSON(mem.String(*scratch))
}

// decode fills the vector with so many values. It may keep pointing into src.
func (v *vector) decode(encoding format.Encoding, src []byte, count int) (err error) {
	if v.count = count; count == 0 {
		return nil
	}
	if err := checkDeltaCount(encoding, src, count); err != nil {
		return err
	}
	if v.isStoredAsBytes() {
		return v.decodeBytes(encoding, src)
	}
	if v.physical == format.Double && encoding == format.Plain && len(src)/8 >= count { // This saves a pass.
		v.keys = resized(v.keys, count)
		for i, keys := 0, v.keys; i < len(keys); i++ {
			keys[i] = floatKey(int64(binary.LittleEndian.Uint64(src[8*i : 8*i+8])))
		}
		return nil
	}
	switch decoder := pq.LookupEncoding(encoding); v.physical {
	case format.Boolean:
		err = v.decodeBooleans(encoding, src)
	case format.Int32:
		if encoding == format.DeltaBinaryPacked { // DuckDB writes the differences of 32-bit numbers with more bits.
			v.keys, err = decoder.DecodeInt64(v.keys[:0], src)
			v.int32s = v.int32s[:0]
			for _, n := range v.keys {
				v.int32s = append(v.int32s, int32(n))
			}
		} else {
			v.int32s, err = decoder.DecodeInt32(v.int32s[:0], src)
		}
		mask := int64(-1)
		if v.isUnsigned {
			mask = math.MaxUint32
		}
		v.keys = keysOf(v.keys, v.int32s, func(n int32) int64 { return int64(n) & mask })
	case format.Int64:
		if v.keys, err = decoder.DecodeInt64(v.keys[:0], src); v.isUnsigned {
			v.keys = keysOf(v.keys[:0], v.keys, unsignedKey)
		}
	case format.Float:
		v.floats, err = decoder.DecodeFloat(v.floats[:0], src)
		v.keys = keysOf(v.keys, v.floats, func(f float32) int64 { return keyOfFloat(float64(f)) })
	case format.Double:
		v.doubles, err = decoder.DecodeDouble(v.doubles[:0], src)
		v.keys = keysOf(v.keys, v.doubles, keyOfFloat)
	}
	if err == nil && len(v.keys) < count {
		return errShort
	}
	return err
}

func keysOf[T any](keys []int64, values []T, keyOf func(T) int64) []int64 {
	keys = resized(keys, len(values))
	for i, v := range values {
		keys[i] = keyOf(v)
	}
	return keys
}

// checkDeltaCount looks at the third number of a delta encoding, for which the decoder would make room unseen.
func checkDeltaCount(encoding format.Encoding, src []byte, count int) error {
	switch encoding {
	case format.DeltaBinaryPacked, format.DeltaLengthByteArray, format.DeltaByteArray:
	default:
		return nil
	}
	var stated uint64
	for range 3 {
		n, size := binary.Uvarint(src)
		stated, src = n, src[max(size, 0):]
	}
	if stated != uint64(count) {
		return errors.New("it holds another number of values than its header says")
	}
	return nil
}

func (v *vector) decodeBooleans(encoding format.Encoding, src []byte) (err error) {
	v.int32s = resized(v.int32s, v.count)
	switch {
	case encoding == format.RLE && len(src) >= 4:
		err = decodeRuns(v.int32s, src[4:], 1)
	case encoding == format.Plain && 8*len(src) >= v.count:
		bitpack.Unpack(v.int32s, src[:cap(src)], 1)
	default:
		err = errShort
	}
	v.keys = keysOf(v.keys, v.int32s, func(n int32) int64 { return int64(n) })
	return err
}

func (v *vector) decodeBytes(encoding format.Encoding, src []byte) (err error) {
	v.data, v.gap = src, 0
	switch decoder := pq.LookupEncoding(encoding); {
	case v.physical == format.ByteArray && encoding == format.Plain:
		return v.findLengths()
	case v.physical == format.ByteArray:
		v.decoded, v.edges, err = decoder.DecodeByteArray(v.decoded[:0], src, v.edges[:0])
		if v.data = v.decoded; err == nil && len(v.edges) <= v.count {
			return errShort
		}
		return err
	case encoding != format.Plain:
		if v.decoded, err = decoder.DecodeFixedLenByteArray(v.decoded[:0], src, v.width); err != nil {
			return err
		}
		v.data = v.decoded
	}
	if len(v.data)/v.width < v.count {
		return errShort
	}
	v.edges = resized(v.edges, v.count+1)
	for i := range v.edges {
		v.edges[i] = uint32(i * v.width)
	}
	return nil
}

// findLengths finds the edges of values that each follow their length.
func (v *vector) findLengths() error {
	const lengthSize = 4
	if len(v.data)/lengthSize < v.count {
		return errShort
	}
	v.edges, v.gap = resized(v.edges, v.count+1), lengthSize
	data, edges, end := v.data, v.edges, uint64(0)
	for i := range v.count {
		if end+lengthSize > uint64(len(data)) {
			return errShort
		}
		edges[i] = uint32(end)
		end += lengthSize + uint64(binary.LittleEndian.Uint32(data[end:]))
	}
	if end > uint64(len(data)) {
		return errShort
	}
	edges[v.count] = uint32(end)
	return nil
}

// decodeRuns fills dst from runs of one number and runs of packed ones, as levels and dictionary indexes are
// stored. Unlike parquet-go's decoder it stops when dst is full, so a damaged length cannot exhaust memory.
func decodeRuns(dst []int32, src []byte, width uint) error {
	if width > 32 {
		return errors.New("its numbers are wider than 32 bits")
	}
	for len(dst) > 0 {
		header, size := binary.Uvarint(src)
		if size <= 0 || header > math.MaxUint32 {
			return errShort
		}
		src = src[size:]
		length, size := header>>1, bitpack.ByteCount(width)
		isPacked := header&1 == 1
		if isPacked {
			length *= 8
		}
		run := dst[:min(length, uint64(len(dst)))]
		if isPacked {
			size = int((uint64(len(run))*uint64(width) + 7) / 8)
		}
		if size > len(src) {
			return errShort
		}
		if isPacked && width > 0 {
			bitpack.Unpack(run, src[:cap(src)], width)
		} else {
			var number [4]byte
			copy(number[:], src[:size])
			fill(run, int32(binary.LittleEndian.Uint32(number[:])))
		}
		dst, src = dst[len(run):], src[size:]
	}
	return nil
}

// isOneRun reports whether src starts with a run of at least so many of a level. Most pages have no nulls, and so do.
func isOneRun(src []byte, count int, level int32) bool {
	header, size := binary.Uvarint(src)
	return size > 0 && size < len(src) && header&1 == 0 && header>>1 >= uint64(count) && int32(src[size]) == level
}

// fill doubles what it has filled, which is quicker for a long run than a loop is.
func fill[T any](s []T, v T) {
	const short = 16
	for i := range s[:min(len(s), short)] {
		s[i] = v
	}
	for done := short; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}

// zstdDecoder serves all goroutines, and never writes past the room that it is given.
var zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true)}
	decoder, _ := zstd.NewReader(nil, options...) // The options are valid.
	return decoder
})

// decompress fills dst, which is as long as the page's header says that the result is.
func decompress(codec format.CompressionCodec, dst, src []byte) (err error) {
	var result []byte
	switch codec {
	case format.Snappy:
		if size, _ := snappy.DecodedLen(src); size == len(dst) {
			result, err = snappy.Decode(dst, src)
		}
	case format.Zstd:
		result, err = zstdDecoder().DecodeAll(src, dst[:0])
	case format.Lz4, format.Lz4Raw:
		if codec == format.Lz4 && decompressHadoop(dst, src) {
			return nil
		}
		var size int
		size, err = lz4.UncompressBlock(src, dst)
		result = dst[:size]
	default:
		result, err = pq.LookupCompressionCodec(codec).Decode(dst[:0], src)
		copy(dst, result)
	}
	if err == nil && len(result) != len(dst) {
		return errors.New("it unpacks to another size than its header says")
	}
	return err
}

// decompressHadoop reads LZ4 blocks that each follow their two sizes.
// Other writers put a bare block under the same name.
func decompressHadoop(dst, src []byte) (fits bool) {
	for len(src) >= 8 {
		unpacked, packed := uint64(binary.BigEndian.Uint32(src)), uint64(binary.BigEndian.Uint32(src[4:]))
		if src = src[8:]; unpacked > uint64(len(dst)) || packed > uint64(len(src)) {
			return false
		}
		if size, err := lz4.UncompressBlock(src[:packed], dst[:unpacked]); err != nil || uint64(size) != unpacked {
			return false
		}
		dst, src = dst[unpacked:], src[packed:]
	}
	return len(dst) == 0 && len(src) == 0
}
