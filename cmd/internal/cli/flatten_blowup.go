package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/rows"
)

// blowups are the rows whose separate arrays would multiply out of all proportion. It is safe for concurrent use.
type blowups struct {
	mu              sync.Mutex
	count, flatRows int // of all of them
	worst           flatten.Blowup
	place           rows.Place // of the worst
}

func (b *blowups) add(row *rows.Row, blowup flatten.Blowup) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count++
	b.flatRows += min(blowup.Rows, math.MaxInt-b.flatRows)
	isEarlier := row.Layout.Name == b.place.Source && row.Line < b.place.Line
	if blowup.Rows > b.worst.Rows || blowup.Rows == b.worst.Rows && isEarlier {
		b.worst, b.place = blowup, rows.Place{Source: row.Layout.Name, Line: row.Line}
	}
}

// refuse returns the error, with flags for the columns that were found which do not multiply.
func (b *blowups) refuse(found []flatten.Column) error {
	const shownFlags = 12
	counted := func(rows int) string {
		if rows == math.MaxInt {
			return "more than " + words.Counted(rows, "row")
		}
		return words.Counted(rows, "row")
	}
	message := fmt.Sprintf("%s:%d: the row's separate arrays have %s, and would give %s, one for each combination",
		b.place.Source, b.place.Line, words.Counted(b.worst.Elements, "element"), counted(b.worst.Rows))
	if b.count > 1 {
		message += fmt.Sprintf("; %s like it would give %s in all", words.Counted(b.count, "row"), counted(b.flatRows))
	}
	paths := withOneChain(found)
	message += "\n  hint: to expand one array and keep the others whole, name the columns:\n   "
	for _, path := range paths[:min(len(paths), shownFlags)] {
		message += " --column " + screen.ShellWord(path)
	}
	if more := len(paths) - shownFlags; more > 0 {
		message += fmt.Sprintf("\n  that leaves out %s; --print-spec lists them all",
			words.Counted(more, "more column"))
	}
	return errors.New(message + "\n  to have every combination, say how many one row may give with --max-rows N")
}

// withOneChain returns the columns' paths, with only the first array expanded, the first
// inside that, and so on. A path through any other ends at it, and so keeps it as one cell.
func withOneChain(columns []flatten.Column) (paths []string) {
	var chain lang.Path // to the elements of the innermost array that expands
	for _, column := range columns {
		path, _ := parser.ParsePath(column.Path) // The finder has written it.
		for i, step := range path {
			if !step.Expands() || startsWith(chain, path[:i+1]) {
				continue
			}
			if !startsWith(path, chain) {
				path = path[:i]
				break
			}
			chain = path[:i+1]
		}
		if text := path.String(); !slices.Contains(paths, text) {
			paths = append(paths, text)
		}
	}
	return paths
}

func startsWith(path, start lang.Path) bool {
	return len(start) <= len(path) && slices.Equal(path[:len(start)], start)
}
