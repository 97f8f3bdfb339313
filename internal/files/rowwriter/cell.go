package rowwriter

import (
	"encoding/binary"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
)

// A Cell is one value of an output row.
type Cell struct {
	Text string
	// JSON says that Text is a valid JSON value as it was written, or "" for
	// null. A number so keeps its digits.
	JSON bool
}

// String returns the cell as plain text: a JSON string's content, nothing for
// null, and a list or object on one line.
func (c Cell) String() string {
	if !c.JSON || c.Text == "" {
		return c.Text
	}
	switch c.Text[0] {
	case '"':
		return rawjson.Text(c.Text)
	case 'n':
		return ""
	case '{', '[':
		return mem.String(rawjson.AppendCompact(make([]byte, 0, len(c.Text)), c.Text))
	}
	return c.Text
}

func (c Cell) appendJSON(dst []byte) []byte {
	switch {
	case !c.JSON:
		return bulk.AppendQuoted(dst, c.Text)
	case c.Text == "":
		return append(dst, "null"...)
	case c.Text[0] == '{' || c.Text[0] == '[':
		return rawjson.AppendCompact(dst, c.Text)
	}
	return append(dst, c.Text...)
}

// isLiteral reports whether c is a JSON number or boolean, which no format needs to quote.
func (c Cell) isLiteral() bool {
	return c.JSON && c.Text != "" && (c.Text[0]-'0' <= 9 || c.Text[0] == '-' || c.Text[0] == 't' || c.Text[0] == 'f')
}

// appendDelimited appends text as a cell of CSV or TSV, quoted if it must be.
func appendDelimited(dst []byte, text string, delimiter byte, guardFormulas bool) []byte {
	if text == "" {
		return dst
	}
	guard := guardFormulas && text[0] <= '@' && text[0]-'0' > 9 && isFormula(text)
	plain := text[0] > ' ' && text[len(text)-1] > ' '
	for i := plainStart(text, delimiter); plain && i < len(text); i++ {
		c := text[i]
		plain = c != delimiter && (c > '"' || c != '"' && c != '\n' && c != '\r')
	}
	if !plain {
		dst = append(dst, '"')
	}
	if guard {
		dst = append(dst, guardMark...)
	}
	if plain {
		return append(dst, text...)
	}
	for {
		before, after, found := strings.Cut(text, `"`)
		dst = append(append(dst, before...), '"')
		if !found {
			return dst
		}
		dst, text = append(dst, '"'), after
	}
}

// plainStart returns the length of a start of text that has no delimiter, and no
// byte as low as a quote. It looks at eight at a time, and so passes most cells whole.
func plainStart(text string, delimiter byte) int {
	const ones = 0x0101010101010101
	isPlain := func(eight uint64) bool {
		others := eight ^ ones*uint64(delimiter)
		return ((eight-('"'+1)*ones)&^eight|(others-ones)&^others)&(0x80*ones) == 0
	}
	b, size := mem.Bytes(text), len(text)
	switch {
	case size < 4:
		return 0
	case size < 8:
		if isPlain(uint64(binary.LittleEndian.Uint32(b))<<32 | uint64(binary.LittleEndian.Uint32(b[size-4:]))) {
			return size
		}
		return 0
	}
	at := 0
	for ; at < size-8; at += 8 {
		if !isPlain(binary.LittleEndian.Uint64(b[at:])) {
			return at
		}
	}
	if isPlain(binary.LittleEndian.Uint64(b[size-8:])) {
		return size
	}
	return at
}
