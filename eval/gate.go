package eval

import "github.com/rowsift/rowsift/lang"

// A Gate turns CSV rows away by one cell. Since and is false if any operand is,
// a reader that has no use for false rows need not cut or test the rest of them.
type Gate struct {
	Column int
	// Rejects reports that the condition is false for any row with this cell, which is not empty.
	Rejects func(cell string) bool
}

// mostGates bounds the work that is done twice for a row that passes them all.
const mostGates = 8

// Gates returns those of a condition for which [Records] has found no mistake.
func Gates(columns []Column, source *Source) (gates []Gate) {
	if source.Op == lang.OpAnd && source.Info == nil {
		for _, part := range source.Parts {
			gates = append(gates, Gates(columns, part)...)
		}
		return gates[:min(len(gates), mostGates)]
	}
	if source.Info == nil {
		return nil
	}
	info, _ := source.infoFor(HeaderType(columns))
	if c := newCompiler(source, info, nil); !c.metered { // a gate pays nothing towards the limit on work
		gates = c.gates(columns, info.Tree.Root)
	}
	return gates[:min(len(gates), mostGates)]
}

func (c *compiler) gates(columns []Column, e lang.Expr) (gates []Gate) {
	operation, ok := lang.Unparen(e).(*lang.Operation)
	switch {
	case !ok || c.Of(operation).Constant:
	case operation.Op == lang.OpAnd:
		for _, operand := range operation.Args {
			gates = append(gates, c.gates(columns, operand)...)
		}
	case operation.Op.IsComparison():
		path, quick := c.shortcut(operation)
		if quick == nil || quick.text == nil || !c.Of(path).IsField {
			break
		}
		if i := c.Of(path).Column; columns[i].suitsShortcuts() {
			return []Gate{{i, rejecting(&columns[i], quick)}}
		}
	}
	return gates
}

//go:noinline
func rejecting(column *Column, quick *shortcut) func(cell string) bool {
	switch {
	case column.hasMarksFor(quick):
		return func(cell string) bool { return !column.isNull(cell) && quick.ofText(cell) == quick.flip }
	case quick.isEqual:
		return func(cell string) bool { return sameText(cell, quick.equal) == quick.flip }
	case quick.isRange:
		return func(cell string) bool {
			if n, ok := fewDigits(cell); ok {
				return quick.numbers.hasInt(n) == quick.flip
			}
			return quick.text(cell) == quick.flip
		}
	}
	return func(cell string) bool { return quick.text(cell) == quick.flip }
}
