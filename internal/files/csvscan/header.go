package csvscan

import (
	"slices"
	"strings"
)

// A header recognizes the header when it comes again among the rows, as cat
// leaves it between the files that it joins.
type header struct {
	names  []string // in the file's order, without the empty ones at the end
	sorted []string // in lower case
	// lengths has, for each first byte of a name, a bit for its length. Looking up
	// a row's first cell there is all that nearly every row costs.
	lengths [256]uint64
	unnamed bool // some column has no name
}

func (h *header) init(names []string) {
	if len(names) < 2 { // in a file of one column it could as well be a value
		return
	}
	h.names, h.sorted = normalNames(names), normalNames(names)
	slices.Sort(h.sorted)
	for _, name := range names {
		if name == "" {
			h.unnamed = true
			continue
		}
		quoted := strings.ReplaceAll(name, `"`, `""`)
		for _, spelling := range []string{name, strings.ToLower(name), strings.ToUpper(name), quoted} {
			h.lengths[spelling[0]] |= 1 << (len(spelling) % 64)
		}
	}
	for _, c := range []byte(" \t\"\xef") { // space, an empty quote or a byte order mark may hide the name
		h.lengths[c] = ^uint64(0)
	}
}

// mayStart reports whether a cell, with any quotes and spaces, might be a name.
func (h *header) mayStart(cell string) bool {
	if len(cell) > 2 && cell[0] == '"' {
		cell = cell[1 : len(cell)-1]
	}
	if cell == "" {
		return h.unnamed
	}
	return h.lengths[cell[0]]>>(len(cell)%64)&1 != 0 || cell[len(cell)-1] <= ' '
}

// holds is a slower and surer mayStart.
func (h *header) holds(cell string) bool {
	cell = strings.Trim(strings.TrimPrefix(cell, byteOrderMark), " \t\"")
	return h.names != nil && (cell == "" || strings.Contains(cell, `"`) ||
		slices.ContainsFunc(h.names, func(name string) bool { return strings.EqualFold(name, cell) }))
}

// compare reports whether cells are the header's names, and whether in its order.
func (h *header) compare(cells []string) (same, inOrder bool) {
	if len(cells) < len(h.names) || !h.holds(cells[0]) || !h.holds(cells[len(cells)/2]) {
		return false, false
	}
	names := normalNames(cells)
	if slices.Equal(names, h.names) {
		return true, true
	}
	slices.Sort(names)
	return slices.Equal(names, h.sorted), false
}

const byteOrderMark = "\ufeff"

func normalNames(cells []string) (names []string) {
	for _, cell := range cells {
		if rest, marked := strings.CutPrefix(cell, byteOrderMark); marked {
			cell = strings.Trim(rest, `"`) // after the mark, a quote opened no cell
		}
		names = append(names, strings.ToLower(trim(cell)))
	}
	for len(names) > 0 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	return names
}
