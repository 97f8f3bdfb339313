package eval

import (
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Measurements and times seldom repeat, so a cache is no help with them. These loops read
// such a column's usual cells directly, and leave the others to the closure for a row.

// A cellLoop computes the usual cells among some rows of a batch, and returns the rows that it has left.
type cellLoop[T any] func(b *Batch, rows uint64, out *vector[T]) (left uint64)

// plainColumn returns the column that n is, unless that has nulls of its own, which may look like values.
func (c *batchCompiler) plainColumn(n plan.Node) (index int, column *Column) {
	field, ok := n.(*plan.Field)
	if !ok || len(c.binding.columns[field.Column].Nulls) > 0 {
		return 0, nil
	}
	return field.Column, &c.binding.columns[field.Column]
}

// cellReader returns the [value.Test.CellReader] of a condition on one column, if all its parts have one.
func (c *batchCompiler) cellReader(n plan.Node) func(cell string) lang.Truth {
	switch n := n.(type) {
	case *plan.Not:
		return c.joinedReaders([]plan.Node{n.X}, lang.True, lang.False)
	case *plan.Logic:
		decisive := truth(n.Op == lang.OpOr)
		return c.joinedReaders(n.Parts, decisive, decisive)
	}
	subject, test := plan.TestOf(n)
	if _, column := c.plainColumn(subject); test != nil && column != nil {
		return test.CellReader(column.Notation)
	}
	return nil
}

// joinedReaders gives the answer if some part is decisive, and its opposite if none is.
func (c *batchCompiler) joinedReaders(parts []plan.Node, decisive, answer lang.Truth) func(string) lang.Truth {
	readers := make([]func(string) lang.Truth, len(parts))
	for i, part := range parts {
		if readers[i] = c.cellReader(part); readers[i] == nil {
			return nil
		}
	}
	return func(cell string) lang.Truth {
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

// plainTests returns the loop for a condition that compares one column with numbers or times, or else nil.
func (c *batchCompiler) plainTests(n plan.Node) cellLoop[byte] {
	read := c.cellReader(n)
	if read == nil || c.compilers[n.Info().Source].metered {
		return nil
	}
	index := columnsOf(n)[0]
	return func(b *Batch, rows uint64, out *vector[byte]) (left uint64) {
		cells := b.cells(index)
		for ; rows != 0; rows &= rows - 1 {
			row := firstRow(rows)
			t := read(b.unquoted(index, cells.at(row)))
			out[row], left = byte(t), left|uint64(truth(t == undecided))<<row
		}
		return left
	}
}

// plainNumbers returns the loop that reads the plain numbers of a column, or nil if n is no such column.
func (c *batchCompiler) plainNumbers(n plan.Node) cellLoop[value.Estimate] {
	index, column := c.plainColumn(n)
	if column == nil {
		return nil
	}
	point := decimalMarkOf(column)
	return func(b *Batch, rows uint64, out *vector[value.Estimate]) uint64 {
		return rows & value.EstimateCells(out[:b.Count], b.Text, b.Edges[b.Places[index]:], b.Stride, point)
	}
}

// plainTimes returns the loop that reads the times of a column in seconds, or nil if n is no such column.
func (c *batchCompiler) plainTimes(n plan.Node) cellLoop[value.Estimate] {
	index, column := c.plainColumn(n)
	if column == nil {
		return nil
	}
	zone := c.compilers[n.Info().Source].Zone
	return func(b *Batch, rows uint64, out *vector[value.Estimate]) (left uint64) {
		cells := b.cells(index)
		for ; rows != 0; rows &= rows - 1 {
			row := firstRow(rows)
			at, _ := value.Cell(b.unquoted(index, cells.at(row)), column.Notation).ReadQuantity(zone)
			if out[row] = secondsOfTime(at); at.IsNull() {
				left |= 1 << row
			}
		}
		return left
	}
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
