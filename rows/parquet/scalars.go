package parquet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/lang"
)

// A scalar is the type of a leaf: how its values are stored, and what they mean.
//
// A value means what its JSON does, so a file answers as it would once converted to JSON Lines.
// Booleans, numbers and times are held as keys: integers that are in the order of the values.
// One loop over keys then serves every such type, and so does one test of a page's bounds.
type scalar struct {
	physical   format.Type
	width      int // of a value that is a fixed number of bytes
	isUnsigned bool
	meaning    meaning
	typ        *lang.Type

	// appendKey appends the JSON of a key. The keys from low to high are in the order of their values.
	appendKey func(dst []byte, key int64) []byte
	low, high int64

	// appendBytes appends the JSON of a value that is stored as bytes. Of some types, keyOf gives most values a key.
	appendBytes func(dst []byte, stored string) []byte
	keyOf       func(stored string) (key int64, ok bool)
}

// A meaning is as much of a type as the shortcuts for testing it need to know.
type meaning uint8

const (
	other meaning = iota
	integer
	double
	number    // any other
	instant   // a time in UTC
	localTime // a time that is in whichever zone the condition is
	day
	text
	untypedBytes // which are text if they are UTF-8
)

var wholeNumber = &lang.Type{Kinds: lang.Number, Whole: true}

func (s *scalar) isStoredAsBytes() bool {
	return s.physical == format.ByteArray || s.physical == format.FixedLenByteArray || s.physical == format.Int96
}

func (s *scalar) isText() bool { return s.meaning == text || s.meaning == untypedBytes }

func (s *scalar) isFloat() bool { return s.physical == format.Float || s.physical == format.Double }

// floatKey turns the bits of a float64 into a key, and back: the negative ones are in reverse order.
func floatKey(bits int64) int64 { return bits ^ int64(uint64(bits>>63)>>1) }

func keyOfFloat(f float64) int64 { return floatKey(int64(math.Float64bits(f))) }

func floatOfKey(key int64) float64 { return math.Float64frombits(uint64(floatKey(key))) }

// unsignedKey turns the bits of a uint64 into a key, and back.
func unsignedKey(bits int64) int64 { return bits ^ math.MinInt64 }

func scalarOf(g group) *scalar {
	s := &scalar{physical: g.Type.V, width: int(g.TypeLength.V), low: math.MinInt64, high: math.MaxInt64}
	if !g.Type.Valid || s.physical == format.FixedLenByteArray && s.width <= 0 {
		damaged("the column %s has no type", g.Name)
	}
	logical := logicalTypeOf(g)
	switch decimal, isDecimal := logical.(*format.DecimalType); {
	case s.physical == format.Boolean:
		s.typ = lang.TypeOf(lang.Boolean)
		s.appendKey = func(dst []byte, key int64) []byte { return strconv.AppendBool(dst, key != 0) }
	case s.isFloat():
		s.setFloat()
	case s.physical == format.Int96:
		s.setInt96()
	case isDecimal:
		s.setDecimal(int(decimal.Scale))
	case s.physical == format.Int32, s.physical == format.Int64:
		s.setInteger(logical)
	case s.isStoredAsBytes():
		s.setBytes(logical, g.isConverted(deprecated.Interval))
	default:
		unsupported("the column %s has the physical type %d", g.Name, s.physical)
	}
	if _, isAlwaysNull := logical.(*format.NullType); isAlwaysNull {
		s.typ = nil
	}
	return s
}

// logicalTypeOf also knows the converted types, which are all that older files have.
func logicalTypeOf(g group) format.LogicalTypeValue {
	millis, micros := format.TimeUnit{Value: &format.MilliSeconds{}}, format.TimeUnit{Value: &format.MicroSeconds{}}
	switch {
	case g.LogicalType.Value != nil:
		return g.LogicalType.Value
	case g.isConverted(deprecated.UTF8, deprecated.Enum):
		return &format.StringType{}
	case g.isConverted(deprecated.Json):
		return &format.JsonType{}
	case g.isConverted(deprecated.Decimal):
		return &format.DecimalType{Scale: g.Scale.V}
	case g.isConverted(deprecated.Date):
		return &format.DateType{}
	case g.isConverted(deprecated.TimeMillis):
		return &format.TimeType{Unit: millis}
	case g.isConverted(deprecated.TimeMicros):
		return &format.TimeType{Unit: micros}
	case g.isConverted(deprecated.TimestampMillis):
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: millis}
	case g.isConverted(deprecated.TimestampMicros):
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: micros}
	case g.isConverted(deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64):
		return &format.IntType{IsSigned: false}
	}
	return nil
}

func (s *scalar) setFloat() {
	size := 32
	s.meaning, s.typ = number, lang.TypeOf(lang.Number)
	if s.physical == format.Double {
		s.meaning, size = double, 64
	}
	s.low, s.high = keyOfFloat(math.Inf(-1)), keyOfFloat(math.Inf(1))
	s.appendKey = func(dst []byte, key int64) []byte { return appendFloat(dst, floatOfKey(key), size) }
}

// appendFloat writes the fewest digits that tell a float of that size from its neighbours, so a float32 0.1 is 0.1.
func appendFloat(dst []byte, f float64, size int) []byte {
	if size == 32 {
		f = float64(float32(f))
	}
	switch magnitude := math.Abs(f); {
	case math.IsNaN(f):
		return append(dst, "null"...)
	case math.IsInf(f, 1):
		return append(dst, "1e999"...)
	case math.IsInf(f, -1):
		return append(dst, "-1e999"...)
	case magnitude >= 1e15, magnitude < 1e-6 && f != 0:
		return strconv.AppendFloat(dst, f, 'e', -1, size)
	}
	start := len(dst)
	if dst = strconv.AppendFloat(dst, f, 'f', -1, size); bytes.IndexByte(dst[start:], '.') < 0 {
		return append(dst, ".0"...)
	}
	return dst
}

func (s *scalar) setInteger(logical format.LogicalTypeValue) {
	s.meaning, s.typ = integer, wholeNumber
	s.appendKey = func(dst []byte, key int64) []byte { return strconv.AppendInt(dst, key, 10) }
	switch logical := logical.(type) {
	case *format.IntType:
		if s.isUnsigned = !logical.IsSigned; s.isUnsigned && s.physical == format.Int64 {
			s.meaning = number
			s.appendKey = func(dst []byte, key int64) []byte {
				return strconv.AppendUint(dst, uint64(unsignedKey(key)), 10)
			}
		}
	case *format.DateType:
		s.meaning, s.typ = day, &lang.Type{Kinds: lang.Text | lang.Time, AsText: true, Whole: true}
		s.low, s.high = firstSecond/daySeconds, lastSecond/daySeconds
		s.appendKey = func(dst []byte, days int64) []byte {
			return append(time.Unix(days*daySeconds, 0).UTC().AppendFormat(append(dst, '"'), time.DateOnly), '"')
		}
	case *format.TimeType:
		perSecond := ticksPerSecond(logical.Unit)
		s.meaning, s.typ = other, lang.TypeOf(lang.Text)
		s.appendKey = func(dst []byte, ticks int64) []byte {
			seconds := ticks / perSecond
			fraction := time.Unix(0, ticks%perSecond*(1e9/perSecond)).UTC().Format(".999999999")
			return fmt.Appendf(dst, `"%02d:%02d:%02d%s"`, seconds/3600, seconds/60%60, seconds%60, fraction)
		}
	case *format.TimestampType:
		s.setTimestamp(ticksPerSecond(logical.Unit), logical.IsAdjustedToUTC)
	}
}

// Times are in order from the year 1000 to 9999, in which they are written with four digits and read again.
const (
	daySeconds              = 24 * 60 * 60
	firstSecond, lastSecond = -30_610_224_000, 253_402_300_799
)

func ticksPerSecond(unit format.TimeUnit) int64 {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return 1e3
	case *format.MicroSeconds:
		return 1e6
	case *format.NanoSeconds:
		return 1e9
	}
	unsupported("a column of times has an unknown unit")
	return 0
}

func (s *scalar) setTimestamp(perSecond int64, isUTC bool) {
	s.meaning, s.typ = localTime, &lang.Type{Kinds: lang.Text | lang.Time, AsText: true}
	if isUTC {
		s.meaning = instant
	}
	if perSecond < 1e9 { // Nanoseconds do not reach so far.
		s.low, s.high = firstSecond*perSecond, lastSecond*perSecond
	}
	s.appendKey = func(dst []byte, ticks int64) []byte {
		return appendTime(dst, time.Unix(ticks/perSecond, ticks%perSecond*(1e9/perSecond)), isUTC)
	}
}

func appendTime(dst []byte, t time.Time, isUTC bool) []byte {
	dst = t.UTC().AppendFormat(append(dst, '"'), time.RFC3339Nano)
	if !isUTC {
		dst = dst[:len(dst)-len("Z")]
	}
	return append(dst, '"')
}

// setInt96 is for the times of Spark, Hive and Impala: nanoseconds in a day, and then the Julian day.
func (s *scalar) setInt96() {
	const julianDayOf1970 = 2_440_588
	parts := func(stored string) (days, nanos int64) {
		data := mem.Bytes(stored)
		julianDay := int32(binary.LittleEndian.Uint32(data[8:]))
		return int64(julianDay) - julianDayOf1970, int64(binary.LittleEndian.Uint64(data))
	}
	s.width = 12
	s.setTimestamp(1e6, true)
	s.appendBytes = func(dst []byte, stored string) []byte {
		days, nanos := parts(stored)
		// Spark reckons in microseconds that wrap around for far years, and so they come right again.
		micros := days*daySeconds*1e6 + nanos/1000
		return appendTime(dst, time.UnixMicro(micros).Add(time.Duration(nanos%1000)), true)
	}
	s.keyOf = func(stored string) (micros int64, ok bool) {
		days, nanos := parts(stored)
		return days*daySeconds*1e6 + nanos/1000, nanos%1000 == 0 && max(days, -days) <= lastSecond/daySeconds
	}
}

func (s *scalar) setDecimal(scale int) {
	const maxScale = 1000 // No writer has more than 76.
	if scale < 0 || scale > maxScale {
		unsupported("a column of decimals has the scale %d", scale)
	}
	s.meaning, s.typ = number, &lang.Type{Kinds: lang.Number, Whole: scale == 0}
	s.appendKey = func(dst []byte, key int64) []byte {
		var room [len("-9223372036854775808")]byte
		return appendScaled(dst, strconv.AppendInt(room[:0], key, 10), scale)
	}
	s.keyOf = smallInteger
	s.appendBytes = func(dst []byte, stored string) []byte {
		if key, ok := smallInteger(stored); ok {
			return s.appendKey(dst, key)
		}
		n := new(big.Int).SetBytes(mem.Bytes(stored))
		if stored[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored))))
		}
		return appendScaled(dst, n.Append(nil, 10), scale)
	}
}

// smallInteger reads a number in two's complement with its highest byte first, if it fits an int64.
func smallInteger(stored string) (n int64, fits bool) {
	if stored != "" && stored[0] >= 0x80 {
		n = -1
	}
	for i := range len(stored) {
		if n<<8>>8 != n {
			return 0, false
		}
		n = n<<8 | int64(stored[i])
	}
	return n, true
}

// appendScaled appends an integer with a point before so many of its digits.
func appendScaled(dst, digits []byte, scale int) []byte {
	if digits[0] == '-' {
		dst, digits = append(dst, '-'), digits[1:]
	}
	if scale == 0 {
		return append(dst, digits...)
	}
	if whole := len(digits) - scale; whole > 0 {
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
	dst = append(dst, "0."...)
	for range scale - len(digits) {
		dst = append(dst, '0')
	}
	return append(dst, digits...)
}

func (s *scalar) setBytes(logical format.LogicalTypeValue, isInterval bool) {
	hasWidth := func(width int) bool { return s.physical == format.FixedLenByteArray && s.width == width }
	s.meaning, s.typ, s.appendBytes = untypedBytes, lang.TypeOf(lang.Text), appendText
	switch logical.(type) {
	case *format.StringType, *format.EnumType:
		s.meaning = text
	case *format.JsonType:
		s.meaning, s.typ, s.appendBytes = other, nil, appendDocument
	case *format.UUIDType:
		if hasWidth(16) {
			s.meaning, s.appendBytes = other, appendUUID
		}
	case *format.Float16Type:
		if hasWidth(2) {
			s.meaning, s.typ, s.appendBytes = other, lang.TypeOf(lang.Number), appendFloat16
		}
	case nil:
		if isInterval && hasWidth(12) {
			s.meaning, s.appendBytes = other, appendInterval
		}
	}
}

// appendText appends UTF-8 as it is. In other bytes, each that is not printable ASCII is spelled as \x9F is.
func appendText(dst []byte, stored string) []byte {
	if utf8.ValidString(stored) {
		return bulk.AppendQuoted(dst, stored)
	}
	dst = append(dst, '"')
	for _, c := range []byte(stored) {
		if c < ' ' || c > '~' || c == '"' || c == '\'' || c == '\\' {
			dst = fmt.Appendf(dst, `\\x%02X`, c)
		} else {
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}

func appendDocument(dst []byte, stored string) []byte {
	if json, err := rawjson.Validate(stored, rawjson.DefaultDepth-maxDepth-1); err == nil {
		return rawjson.AppendCompact(dst, json)
	}
	return appendText(dst, stored)
}

func appendUUID(dst []byte, id string) []byte {
	return fmt.Appendf(dst, `"%x-%x-%x-%x-%x"`, id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

// appendFloat16 reads a sign, five bits of exponent and ten of fraction.
func appendFloat16(dst []byte, stored string) []byte {
	bits := binary.LittleEndian.Uint16(mem.Bytes(stored))
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)
	f := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		f = math.Ldexp(fraction, -24)
	case exponent == 0x1f && fraction == 0:
		f = math.Inf(1)
	case exponent == 0x1f:
		f = math.NaN()
	}
	if bits>>15 == 1 {
		f = -f
	}
	return appendFloat(dst, f, 32)
}

// appendInterval spells months, days and milliseconds as ISO 8601 does.
func appendInterval(dst []byte, stored string) []byte {
	part := func(i int) uint32 { return binary.LittleEndian.Uint32(mem.Bytes(stored)[4*i:]) }
	dst = append(dst, `"P`...)
	if months := part(0); months > 0 {
		dst = fmt.Appendf(dst, "%dM", months)
	}
	return fmt.Appendf(dst, `%dDT%sS"`, part(1), strconv.FormatFloat(float64(part(2))/1000, 'f', -1, 64))
}
