package csvformat

import (
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A form is a plain sort of cell, of which the second in a column teaches the sample nothing that the first did not.
// Most cells have one, and telling it is far quicker than trying every notation. That counts when files are
// many and small, since a small file is all sample.
type form uint8

// The forms are bits, so that a column can note those it has met.
const (
	smallWhole form = 1 << iota // 1 to 999, which rules out three decimals in every cell
	largeWhole
	zero
	decimal // with a point that cannot be a thousands mark
	isoTime
	code // letters and digits, in a column that is known to hold text
)

// formOf returns the form of a cell that is not empty, or 0.
func formOf(cell string, isText bool) form {
	start := 0
	if cell[0] == '-' {
		start = 1
	}
	end := digitsEnd(cell, start)
	switch digits := end - start; {
	case digits == 0 && isText && isAlphanumeric(cell) && !value.IsNullWord(cell):
		return code
	case digits == 0:
	case end == len(cell):
		return wholeForm(cell, digits)
	case cell[end] == '.' && digitsEnd(cell, end+1) == len(cell):
		if places := len(cell) - end - 1; places > 0 && places != 3 && digits < len("20240131") {
			return decimal
		}
	case cell[end] == '-' && end == len("2024") && start == 0 && len(cell) >= len("2024-01-31") && cell[7] == '-':
		if _, reading := value.ReadTime(cell, lang.Notation{}, nil); reading == value.Readable {
			return isoTime
		}
	}
	return 0
}

func wholeForm(cell string, digits int) form {
	switch first := cell[len(cell)-digits]; {
	case cell == "0":
		return zero
	case first == '0', digits == len("20240131"): // It may be a code, or a date.
		return 0
	case digits <= 3:
		return smallWhole
	}
	return largeWhole
}

func digitsEnd(cell string, i int) int {
	for i < len(cell) && cell[i]-'0' <= 9 {
		i++
	}
	return i
}

func isAlphanumeric(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c|0x20-'a' >= 26 && c-'0' > 9 {
			return false
		}
	}
	return true
}
