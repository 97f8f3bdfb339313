package parquet

import (
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
)

// A renderer puts rows together from their leaves, as JSON. It takes the rows in order.
type renderer struct {
	*cursors
	// nested has the JSON of each column that is not flat. Cursors do not go back, and a row may be asked for twice.
	nested []rendered
}

type rendered struct {
	line int // the row, from 1
	json []byte
}

// appendRow appends an object of the columns at those indexes.
func (r *renderer) appendRow(dst []byte, row int, columns []int) []byte {
	dst = append(dst, '{')
	for i, index := range columns {
		if i > 0 {
			dst = append(dst, ',')
		}
		column := r.columns[index]
		dst = append(dst, column.key...)
		switch {
		case column.form == pathForm:
			dst = append(dst, column.inPath.JSON...)
		case column.isFlat():
			c := r.of(column)
			c.seek(row)
			c.load()
			dst = c.values.appendJSON(dst, c.place(c.at))
		default:
			dst = append(dst, r.nestedJSON(index, row)...)
		}
	}
	return append(dst, '}')
}

func (r *renderer) nestedJSON(index, row int) []byte {
	column, last := r.columns[index], &r.nested[index]
	if last.line != row+1 {
		for _, leaf := range column.leaves {
			r.of(leaf).seek(row)
		}
		last.line, last.json = row+1, r.appendNode(last.json[:0], column)
	}
	return last.json
}

// appendNode appends the value that the cursors of a node's leaves are at, and moves them past it.
// Every leaf has at least one entry for it, even if it is null or empty, so the first leaf can speak for all.
func (r *renderer) appendNode(dst []byte, n *node) []byte {
	first := r.of(n.leaves[0])
	level := first.definition()
	switch {
	case level < n.definition:
		return r.appendNothing(dst, n, "null")
	case n.form == leafForm:
		dst = first.values.appendJSON(dst, first.place(first.at))
		first.advance()
		return dst
	case n.form == variantForm:
		unsupported("the column %s is a VARIANT", n.name)
	case n.form == structForm:
		separator := byte('{')
		for _, field := range n.children {
			dst, separator = r.appendNode(append(append(dst, separator), field.key...), field), ','
		}
		return append(dst, '}')
	}
	brackets := "[]"
	if n.form == mapForm {
		brackets = "{}"
	}
	if level == n.definition {
		return r.appendNothing(dst, n, brackets)
	}
	for separator := brackets[0]; separator != ',' || first.repetition() >= n.repetition; separator = ',' {
		if len(dst) > maxPageBytes {
			unsupported("a row of the column %s takes more than 1 GiB", n.name)
		}
		dst = r.appendElement(append(dst, separator), n)
	}
	return append(dst, brackets[1])
}

func (r *renderer) appendNothing(dst []byte, n *node, json string) []byte {
	for _, leaf := range n.leaves {
		r.of(leaf).advance()
	}
	return append(dst, json...)
}

// appendElement appends an element of a list, or a key of a map with its value.
func (r *renderer) appendElement(dst []byte, n *node) []byte {
	start := len(dst)
	dst = r.appendNode(dst, n.children[0])
	if n.form == listForm {
		return dst
	}
	if dst[start] != '"' { // JSON has only texts for keys.
		quoted := rawjson.AppendQuoted(dst, mem.String(dst[start:]))
		dst = append(quoted[:start], quoted[len(dst):]...)
	}
	if len(n.children) == 1 {
		return append(dst, ":null"...)
	}
	return r.appendNode(append(dst, ':'), n.children[1])
}
