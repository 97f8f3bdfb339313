package flatten

import (
	"strconv"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/lang"
)

func isNull(value string) bool { return value == "" || value[0] == 'n' }

// gatherItem stores the cells of one element, or of the row itself, and of all
// the arrays in it. It returns how many flat rows they give. Spans are nil if
// the value has yet to be scanned.
func (r *Reader) gatherItem(l *level, value string, spans []string) (rows int, err error) {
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
	if spans != nil {
		err = r.gatherSpans(l, l.element, spans, nil)
	} else {
		err = r.gatherScope(l, l.element, value)
	}
	if err != nil {
		return 0, err
	}
	rows = r.product(l)
	r.tooMany = r.tooMany || rows > r.table.options.MaxRows
	if r.tooMany || rows == 0 {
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
	rows, long := 1, 0
	for _, child := range l.children {
		switch n := r.stores[child.id].rows; {
		case n == 0 && r.table.options.Inner:
			return 0
		case n > 1:
			rows, long = multiply(rows, n), long+1
		}
	}
	if long > 1 {
		for _, child := range l.children {
			s := &r.stores[child.id]
			s.multiplies = s.multiplies || s.rows > 1
		}
	}
	return rows
}

// gatherScope scans a value for the keys that paths go on with.
func (r *Reader) gatherScope(l *level, in *scope, value string) error {
	if len(in.nodes) == 1 || value == "" || value[0] != '{' {
		return r.gatherSpans(l, in, []string{value}, nil)
	}
	scanner := r.scanners[in.id]
	if in.id != 0 || !r.scanned {
		if err := scanner.Scan(mem.Bytes(value)); err != nil {
			return err
		}
	}
	return r.gatherSpans(l, in, scanner.Spans, scanner)
}

// gatherSpans takes a scope's values by slot, and the scanner that holds them, if one does.
func (r *Reader) gatherSpans(l *level, in *scope, spans []string, scanner *rawjson.Scanner) error {
	s := &r.stores[l.id]
	for slot, value := range spans {
		if value == "" {
			continue
		}
		n := in.nodes[slot]
		if !r.found[n.id] { // a write for every row could contend with a neighbouring reader
			r.found[n.id] = true
		}
		if isNull(value) {
			continue
		}
		isScalar := value[0] != '{' && value[0] != '['
		for _, column := range n.columns {
			if isScalar && r.table.columns[column].Type == Untyped {
				s.cells = append(s.cells, cell{column, value})
			} else if err := r.keep(l, column, value); err != nil {
				return err
			}
		}
		if value[0] == '[' && (n.keyed || n.picks != nil) {
			if err := r.gatherPicks(l, n, value); err != nil {
				return err
			}
		}
		if n.each == nil {
			continue
		}
		var listed []string
		if scanner != nil {
			listed = scanner.Elements(rawjson.Slot(slot))
		}
		if err := r.gatherArray(n.each, value, listed); err != nil {
			return err
		}
	}
	return nil
}

// gatherPicks takes the steps from an array that do not expand it.
func (r *Reader) gatherPicks(l *level, n *node, array string) error {
	if n.keyed && !r.table.options.Lenient && element(array, 0) != "" {
		return r.keyOnArray(l, n)
	}
	for _, p := range n.picks {
		if err := r.gatherScope(l, p.element, element(array, p.index)); err != nil {
			return err
		}
	}
	return nil
}

// gatherArray goes through an array's elements, whose spans are listed if the
// scan that found the array has found them too.
func (r *Reader) gatherArray(l *level, array string, listed []string) error {
	s := &r.stores[l.id]
	s.open, s.length = bounds{len(s.items), len(s.items)}, 0
	limit := r.table.options.MaxRows
	everyElementGivesARow := !r.table.options.Inner || len(l.children) == 0
	if everyElementGivesARow && hasMoreElements(array, l.lone, limit) {
		r.tooMany, s.rows, s.longest = true, limit, limit+1 // known without storing any
		return nil
	}
	if len(listed) == 0 {
		for place, element := range elements(array, l.lone) {
			if r.tooMany && s.length > limit {
				break // the rest could not change the error
			}
			if err := r.gatherElement(l, place, element, nil); err != nil {
				return err
			}
		}
	}
	for slots := len(l.element.nodes); len(listed) > 0; listed = listed[slots:] {
		step := lang.Step{Kind: lang.IndexStep, Index: int64(s.length)}
		if err := r.gatherElement(l, step, listed[0], listed[:slots]); err != nil {
			return err
		}
	}
	s.open.end, s.longest = len(s.items), max(s.longest, s.length)
	return nil
}

func (r *Reader) gatherElement(l *level, place lang.Step, element string, spans []string) error {
	s, omitted := &r.stores[l.id], r.omitted
	s.place = place
	s.length++
	rows, err := r.gatherItem(l, element, spans)
	switch {
	case rows == 0:
		r.omitted = omitted + 1 // an omitted element counts once, whatever was omitted inside it
	case rows > r.table.options.MaxRows-s.rows:
		r.tooMany = true
	default:
		s.rows += rows
	}
	return err
}

// keep stores a value as a cell of the item being gathered.
func (r *Reader) keep(l *level, column int, value string) error {
	converted, ok := r.convert(value, r.table.columns[column].Type)
	if !ok && !r.table.options.forgives(r.table.columns[column].Type) {
		return r.unreadable(l, column, value)
	}
	if converted != "" {
		s := &r.stores[l.id]
		s.cells = append(s.cells, cell{column, converted})
	}
	return nil
}

// position returns the cell for an element's index, or for its key in an object.
func (r *Reader) position(place lang.Step) string {
	if place.Kind == lang.NameStep {
		return r.quoted(place.Name)
	}
	return r.adopt(strconv.AppendInt(r.built, place.Index, 10))
}

// adopt takes r.built with something appended, and returns that something.
// Earlier cells stay good if the buffer has moved, since the old one is left as it was.
func (r *Reader) adopt(grown []byte) string {
	text := mem.String(grown[len(r.built):])
	r.built = grown
	return text
}

func (r *Reader) quoted(text string) string { return r.adopt(bulk.AppendQuoted(r.built, text)) }

func (r *Reader) compact(value string) string {
	if value[0] != '{' && value[0] != '[' {
		return value
	}
	return r.adopt(rawjson.AppendCompact(r.built, value))
}
