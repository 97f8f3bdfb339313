package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Column is one column of a CSV header, with how its cells are written.
type Column struct {
	Name     string
	Notation lang.Notation
	// NullWords makes NA and its kin null, and DumpNulls only NULL and \N. Nulls are further texts that are.
	NullWords, DumpNulls bool
	Nulls                []string
	// BareNA makes NA null unless it was written in quotes.
	BareNA bool
	// Shown is the part of the notation that the column's first cells make use of.
	Shown lang.Notation
	// Numbers says that the column holds nothing but numbers, which cannot be ordered against a word.
	Numbers bool
	// CompactDates says that it holds nothing but dates such as 20240131.
	CompactDates bool
}

// Value returns a cell of this column.
func (c *Column) Value(cell string) value.Value {
	if c.IsNull(cell) {
		return value.NullCell(cell)
	}
	if c.Numbers {
		return value.Cell(cell, c.Notation).InNumberColumn()
	}
	return value.Cell(cell, c.Notation)
}

// IsNull reports whether a cell of this column stands for no value.
func (c *Column) IsNull(cell string) bool {
	return cell == "" || c.NullWords && value.IsNullWord(cell) || c.DumpNulls && (cell == "NULL" || cell == `\N`) ||
		c.BareNA && words.IsBareNA(cell) || slices.Contains(c.Nulls, cell)
}

// HeaderType returns the type of the records under a header.
func HeaderType(columns []Column) *lang.Type {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return lang.HeaderOf(names)
}
