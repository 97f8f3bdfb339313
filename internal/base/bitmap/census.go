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
	return Census{bytes.Count(data, []byte("\n")) + loneCRs, loneCRs > 0, bytes.IndexByte(data, '"') >= 0, words.IsASCII(mem.String(data))}
}
