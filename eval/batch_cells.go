package eval

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Measurements and times seldom repeat, so a cache is no help with them. These loops read
// such a column's usual cells directly, and leave the others to the closure for a row.

// A cellLoop computes the usual cells among some rows of a batch.
type cellLoop[T any] struct {
	// run returns the rows that it has left. It is nil if there is no loop.
	run func(b *Batch, rows uint64, out *vector[T]) (left uint64)
	// isQuick says that it is nearly as quick as a cache that holds every cell.
	isQuick bool
}

// plainColumn returns the column that n is, unless that has a null of its own with a digit, such as -999,
// which a loop would take for a value.
func (c *batchCompiler) plainColumn(n plan.Node) (index int, column *Column) {
	field, ok := n.(*plan.Field)
	hasDigit := func(null string) bool { return strings.ContainsAny(null, "0123456789") }
	if !ok || slices.ContainsFunc(c.binding.columns[field.Column].Nulls, hasDigit) {
		return 0, nil
	}
	return field.Column, &c.binding.columns[field.Column]
}

// A reader answers a condition from one form of a cell, or leaves it undecided.
type reader[T any] = func(T) lang.Truth

// readerOf returns the reader of a condition on one column, if leaf has one for each of its tests.
func readerOf[T any](c *batchCompiler, n plan.Node, leaf func(*value.Test, *Column) reader[T]) reader[T] {
	var decisive, answer lang.Truth // The answer is given if some part is decisive, and its opposite if none is.
	switch n := n.(type) {
	case *plan.Not:
		decisive, answer = lang.True, lang.False
	case *plan.Logic:
		decisive = truth(n.Op == lang.OpOr)
		answer = decisive
	default:
		subject, test := plan.TestOf(n)
		if _, column := c.plainColumn(subject); test != nil && column != nil {
			return leaf(test, column)
		}
		return nil
	}
	var readers []reader[T]
	for _, part := range plan.Children(n) {
		read := readerOf(c, part, leaf)
		if read == nil {
			return nil
		}
		readers = append(readers, read)
	}
	return func(cell T) lang.Truth {
		for _, read := range readers {
			switch read(cell) {
			case decisive:
				return answer
			case undecided:
				return undecided
			}
		}
		return answer ^ lang.True
	}
}

func textReader(test *value.Test, column *Column) reader[string] {
	return test.CellReader(column.Notation)
}

func estimateReader(test *value.Test, _ *Column) reader[*value.Estimate] {
	numbers := test.Numbers()
	if numbers == nil {
		return nil
	}
	return func(e *value.Estimate) lang.Truth { return numbers.HasEstimate(*e) }
}

// plainTests returns the loop for a condition that compares one column with numbers or times.
func (c *batchCompiler) plainTests(n plan.Node) cellLoop[byte] {
	read := readerOf(c, n, textReader)
	if read == nil || c.compilers[n.Info().Source].metered {
		return cellLoop[byte]{}
	}
	index := columnsOf(n)[0]
	byText := func(b *Batch, rows uint64, out *vector[byte]) (left uint64) {
		cells := b.cells(index)
		for ; rows != 0; rows &= rows - 1 {
			row := firstRow(rows)
			t := read(b.unquoted(index, cells.at(row)))
			out[row], left = byte(t), left|uint64(truth(t == undecided))<<row
		}
		return left
	}
	decide, mark := readerOf(c, n, estimateReader), decimalMarkOf(&c.binding.columns[index])
	if decide == nil {
		return cellLoop[byte]{run: byText}
	}
	return cellLoop[byte]{isQuick: true, run: func(b *Batch, rows uint64, out *vector[byte]) uint64 {
		left := b.estimate(index, mark, rows, &b.estimates)
		for rows &^= left; rows != 0; rows &= rows - 1 {
			row := firstRow(rows)
			t := decide(&b.estimates[row])
			if out[row] = byte(t); t == undecided {
				left |= 1 << row
			}
		}
		return byText(b, left, out)
	}}
}

// plainNumbers returns the loop that reads the plain numbers of a column, if n is such a column.
func (c *batchCompiler) plainNumbers(n plan.Node) cellLoop[value.Estimate] {
	index, column := c.plainColumn(n)
	if column == nil {
		return cellLoop[value.Estimate]{}
	}
	mark := decimalMarkOf(column)
	run := func(b *Batch, rows uint64, out *vector[value.Estimate]) uint64 {
		return b.estimate(index, mark, rows, out)
	}
	return cellLoop[value.Estimate]{run: run, isQuick: true}
}

// estimate estimates the usual numbers of a column, and returns the rows that it has left.
func (b *Batch) estimate(column int, mark byte, rows uint64, out *vector[value.Estimate]) (left uint64) {
	edges := b.Edges[b.Places[column]:]
	cells := value.Cells{Text: b.Text, Edges: edges, Stride: b.Stride, Mark: mark, Quoting: b.Quoting}
	return cells.Estimate(rows, out)
}

// plainTimes returns the loop that reads the times of a column in seconds, if n is such a column.
func (c *batchCompiler) plainTimes(n plan.Node) cellLoop[value.Estimate] {
	index, column := c.plainColumn(n)
	if column == nil {
		return cellLoop[value.Estimate]{}
	}
	zone := c.compilers[n.Info().Source].Zone
	return cellLoop[value.Estimate]{run: func(b *Batch, rows uint64, out *vector[value.Estimate]) (left uint64) {
		cells := b.cells(index)
		for ; rows != 0; rows &= rows - 1 {
			row := firstRow(rows)
			at, _ := value.Cell(b.unquoted(index, cells.at(row)), column.Notation).ReadQuantity(zone)
			if out[row] = secondsOfTime(at); at.IsNull() {
				left |= 1 << row
			}
		}
		return left
	}}
}

// columnCells are the cells of one column of a batch, as they are written.
type columnCells struct {
	text   string
	edges  []uint16
	stride int
}

func (b *Batch) cells(column int) columnCells {
	return columnCells{mem.String(b.Text), b.Edges[b.Places[column]:], b.Stride}
}

func (c *columnCells) at(row int) string {
	return c.text[c.edges[row*c.stride]+1 : c.edges[row*c.stride+1]]
}

// unquoted returns a cell of a column that is not among Checked. It may leave space at the end.
func (b *Batch) unquoted(column int, cell string) string {
	if cell != "" && cell[0] <= '"' {
		cell, _ = b.Cell(column, cell)
	}
	return cell
}
