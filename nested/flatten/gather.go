package flatten

import (
	"math"
	"strconv"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/nested/rawjson"
)

func isNull(value string) bool { return value == "" || value[0] == 'n' }

// gatherItem stores the cells of one element, or of the row itself, and of all
// the arrays in it. It returns how many flat rows they give.
func (r *Reader) gatherItem(l *level, value string) (rows int, err error) {
	s := &r.stores[l.id]
	start := len(s.cells)
	for _, child := range l.children {
		r.stores[child.id].open, r.stores[child.id].rows = bounds{}, 0
	}
	for _, column := range l.positions {
		if err := r.keep(l, column, r.position(s.place)); err != nil {
			return 0, err
		}
	}
	if err := r.gatherScope(l, l.element, value); err != nil {
		return 0, err
	}
	rows = r.product(l)
	if r.tooMany = r.tooMany || rows > r.table.options.MaxRows; r.tooMany || rows == 0 {
		s.cells = s.cells[:start]
		return rows, nil
	}
	s.items = append(s.items, bounds{start, len(s.cells)})
	for _, child := range l.children {
		c := &r.stores[child.id]
		c.lists = append(c.lists, c.open)
	}
	return rows, nil
}

// product multiplies the rows of the arrays in the item just gathered.
func (r *Reader) product(l *level) int {
	rows := 1
	for _, child := range l.children {
		switch n := r.stores[child.id].rows; {
		case n == 0 && r.table.options.Inner:
			return 0
		case n > 1 && rows > 1 && rows > math.MaxInt/n:
			rows = math.MaxInt
		case n > 1:
			rows *= n
		}
	}
	return rows
}

func (r *Reader) gatherScope(l *level, in *scope, value string) error {
	if value == "" {
		return nil
	}
	if len(in.nodes) == 1 || value[0] != '{' {
		return r.gatherNode(l, in.nodes[0], value)
	}
	scanner := r.scanners[in.id]
	if in.id != 0 || !r.scanned {
		if err := scanner.Scan(mem.Bytes(value)); err != nil {
			return err
		}
	}
	for slot, value := range scanner.Spans {
		if value == "" {
			continue
		}
		if err := r.gatherNode(l, in.nodes[slot], value); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) gatherNode(l *level, n *node, value string) error {
	if r.found[n.id] = true; isNull(value) {
		return nil
	}
	for _, column := range n.columns {
		if err := r.keep(l, column, value); err != nil {
			return err
		}
	}
	if value[0] == '[' {
		if err := r.gatherPicks(l, n, value); err != nil {
			return err
		}
	}
	if n.each == nil {
		return nil
	}
	return r.gatherArray(n.each, value)
}

// gatherPicks takes the steps from an array that do not expand it.
func (r *Reader) gatherPicks(l *level, n *node, array string) error {
	if n.keyed && r.table.options.Cast != CastNull && elementAt(array, 0) != "" {
		return r.keyOnArray(l, n, array)
	}
	for _, p := range n.picks {
		if err := r.gatherScope(l, p.element, elementAt(array, p.index)); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) gatherArray(l *level, value string) error {
	s := &r.stores[l.id]
	start, length := len(s.items), 0
	for place, element := range elements(value, l.lone) {
		s.place = place
		omitted := r.omitted
		rows, err := r.gatherItem(l, element)
		if err != nil {
			return err
		}
		if rows == 0 {
			r.omitted = omitted + 1 // what was inside it counts no more
		}
		if length++; rows > r.table.options.MaxRows-s.rows {
			r.tooMany = true
		} else {
			s.rows += rows
		}
	}
	s.open, s.longest = bounds{start, len(s.items)}, max(s.longest, length)
	return nil
}

// keep stores a value as a cell of the item being gathered.
func (r *Reader) keep(l *level, column int, value string) error {
	converted, ok := r.convert(value, r.table.columns[column].Type)
	if !ok && !r.table.options.Cast.forgives(r.table.columns[column].Type) {
		return r.unreadable(l, column, value)
	}
	if converted != "" {
		s := &r.stores[l.id]
		s.cells = append(s.cells, cell{column, converted})
	}
	return nil
}

// position returns the cell for an element's index, or for its key in an object.
func (r *Reader) position(place step) string {
	if place.kind == byKey {
		return r.quoted(place.key)
	}
	return r.adopt(strconv.AppendInt(r.built, int64(place.index), 10))
}

// adopt takes r.built with something appended, and returns that something.
// Earlier cells stay good if the buffer has moved, since the old one is left as it was.
func (r *Reader) adopt(grown []byte) string {
	text := mem.String(grown[len(r.built):])
	r.built = grown
	return text
}

func (r *Reader) quoted(text string) string { return r.adopt(rawjson.AppendQuoted(r.built, text)) }

func (r *Reader) compact(value string) string {
	if value[0] != '{' && value[0] != '[' {
		return value
	}
	return r.adopt(rawjson.AppendCompact(r.built, value))
}
