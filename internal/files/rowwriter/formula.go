package rowwriter

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/lang"
)

// guardMark stands for the ' before a formula from Append until Write, which
// counts them: workers encode rows that are never written. No UTF-8 holds this byte.
const guardMark = "\xff"

// isFormula reports whether a spreadsheet would run text rather than show it.
func isFormula(text string) bool {
	if text != "" && text[0] <= ' ' {
		text = strings.TrimLeft(text, " \t\r\n")
	}
	switch {
	case len(text) < 2:
		return false
	case text[0] == '+' || text[0] == '-':
		_, reading := value.ReadNumber(text, lang.Notation{})
		return reading != value.Readable && !callsNothing(text[1:])
	}
	return text[0] == '=' || text[0] == '@'
}

// callsNothing reports whether what follows a sign is an amount or a phone
// number, such as $5.00, 12%, 5 kg or 1 (555) 010-0000. Letters may only end it:
// a function has a bracket after them, a cell has digits, and a link has | or !.
func callsNothing(text string) bool {
	figures := strings.TrimRightFunc(text, unicode.IsLetter)
	if len(figures) < len(text) && !strings.ContainsAny(figures, "0123456789") {
		return false // a word may be the name of a range
	}
	return !strings.ContainsFunc(figures, func(c rune) bool {
		return !strings.ContainsRune("0123456789.,'’:()/%-°", c) && !unicode.In(c, unicode.Zs, unicode.Sc)
	})
}

// settleGuards returns encoded rows with a ' for each guardMark.
func (w *Writer) settleGuards(encoded []byte) []byte {
	count := bytes.Count(encoded, []byte(guardMark))
	if count == 0 {
		return encoded
	}
	w.formulas += count
	return bytes.ReplaceAll(encoded, []byte(guardMark), []byte("'"))
}

// Warning says how many cells have been written with a ' in front. It is nil if none has.
func (w *Writer) Warning() *rowerr.Error {
	if w.formulas == 0 {
		return nil
	}
	return rowerr.New(rowerr.Formula,
		"%s that a spreadsheet would run as a formula got a ' in front; %v leaves such text as it is",
		words.Counted(w.formulas, "cell"), rowerr.RawCellsOption)
}
