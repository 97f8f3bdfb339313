package bitmap

import (
	"bytes"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
)

// A Census is what one pass over a text finds. It saves later passes that would find nothing.
type Census struct {
	// Lines is the number of line ends: LF, CRLF or CR.
	Lines                        int
	HasLoneCR, HasQuote, IsASCII bool
}

// TakeCensus returns the census of data.
func TakeCensus(data []byte) Census {
	if !HasVectors || len(data) <= Span {
		return censusPlain(data)
	}
	whole := (len(data) - 1) / Span * Span
	lines, loneCRs, quotes, highBits := censusVector(data[:whole+1])
	rest := censusPlain(data[whole:])
	return Census{
		Lines: lines + rest.Lines, HasLoneCR: loneCRs != 0 || rest.HasLoneCR,
		HasQuote: quotes != 0 || rest.HasQuote, IsASCII: highBits == 0 && rest.IsASCII,
	}
}

// CountLines returns the number of line ends in data.
func CountLines(data []byte) int {
	if bytes.IndexByte(data, '\r') < 0 {
		return bytes.Count(data, []byte("\n"))
	}
	return TakeCensus(data).Lines
}

func censusPlain(data []byte) Census {
	loneCRs := 0
	if bytes.IndexByte(data, '\r') >= 0 {
		loneCRs = bytes.Count(data, []byte("\r")) - bytes.Count(data, []byte("\r\n"))
	}
	return Census{
		Lines: bytes.Count(data, []byte("\n")) + loneCRs, HasLoneCR: loneCRs > 0,
		HasQuote: bytes.IndexByte(data, '"') >= 0, IsASCII: words.IsASCII(mem.String(data)),
	}
}
