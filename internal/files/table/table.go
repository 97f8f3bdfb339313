package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

const (
	gap = "  "

	// narrowest is how far a column shrinks before later columns are left out:
	// enough for a timestamp to the minute and the ellipsis.
	narrowest = 17

	// widestPadded is more than a screen shows. A longer cell pushes its
	// neighbours aside, or one huge cell would make every row as long.
	widestPadded = 500
)

// A Layout is the width and alignment of a table's columns.
type Layout struct {
	header  []string
	widths  []int
	numeric []bool
	fitted  bool
}

// Measure lays out columns to hold the header and rows. If width is positive
// the table fits in it: long cells are cut short, then the last columns left out.
func Measure(header []string, rows [][]string, width int) *Layout {
	l := &Layout{header: header, widths: make([]int, len(header)), numeric: make([]bool, len(header))}
	for i, name := range header {
		l.widths[i] = max(1, Width(words.Printable(name)))
		numbers, others := 0, 0
		for _, row := range rows {
			l.widths[i] = max(l.widths[i], Width(words.Printable(row[i])))
			if isNumeral(row[i]) {
				numbers++
			} else if row[i] != "" {
				others++
			}
		}
		l.widths[i], l.numeric[i] = min(l.widths[i], max(widestPadded, width)), numbers > others
	}
	if width > 0 && len(header) > 0 {
		l.fit(width)
	}
	return l
}

func isNumeral(cell string) bool {
	digits := strings.TrimPrefix(cell, "-")
	return digits != "" && strings.Trim(digits, "0123456789.,") == ""
}

func (l *Layout) fit(width int) {
	l.fitted = true
	needs := func(widest int) int {
		total := -len(gap)
		for _, w := range l.widths {
			total += min(w, widest) + len(gap)
		}
		return total
	}
	for len(l.widths) > 1 && needs(narrowest) > width {
		l.widths = l.widths[:len(l.widths)-1]
	}
	widest := min(slices.Max(l.widths), width)
	for needs(widest) > width {
		widest--
	}
	for i, w := range l.widths {
		l.widths[i] = min(w, widest)
	}
}

// AppendHeader appends the column names and a rule under them.
func (l *Layout) AppendHeader(dst []byte) []byte {
	rule := make([]string, len(l.widths))
	for i, w := range l.widths {
		rule[i] = strings.Repeat("─", w)
	}
	return l.AppendRow(l.AppendRow(dst, l.header), rule)
}

// AppendRow appends one line of the table.
func (l *Layout) AppendRow(dst []byte, row []string) []byte {
	owed := 0 // spaces, written only if something follows them
	for i, width := range l.widths {
		cell := words.Printable(row[i])
		if l.fitted {
			cell = Truncate(cell, width)
		}
		padding := max(0, width-Width(cell))
		if l.numeric[i] {
			owed, padding = owed+padding, 0
		}
		if cell != "" {
			dst = append(append(dst, strings.Repeat(" ", owed)...), cell...)
			owed = 0
		}
		owed += padding + len(gap)
	}
	return append(dst, '\n')
}

// AppendFooter appends a line that names the columns left out, if there are any.
func (l *Layout) AppendFooter(dst []byte, width int) []byte {
	hidden := l.header[len(l.widths):]
	if len(hidden) == 0 {
		return dst
	}
	note := fmt.Sprintf("+ %d more: %s", len(hidden), words.Printable(strings.Join(hidden, ", ")))
	return append(append(dst, Truncate(note, width)...), '\n')
}

// Render returns the whole table. Every row has as many cells as the header.
func Render(header []string, rows [][]string, width int) string {
	l := Measure(header, rows, width)
	out := l.AppendHeader(nil)
	for _, row := range rows {
		out = l.AppendRow(out, row)
	}
	return string(l.AppendFooter(out, width))
}
