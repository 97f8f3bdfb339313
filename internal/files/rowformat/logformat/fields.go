package logformat

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// Fields is the format of logs that name their columns on a #Fields line, as those of IIS, CloudFront
// and Zeek do. A server writes that line again when it restarts, perhaps with other columns.
type Fields struct{}

// Recognizes reports whether a #Fields line is among the # lines that the text starts with.
func (Fields) Recognizes(r *rowformat.Reader) bool {
	if !strings.HasPrefix(firstLine(r), "#") {
		return false
	}
	var h header
	size, err := h.read(r)
	if err != nil || h.names == nil {
		return false
	}
	// A comment above a CSV file may list its fields too, but then rows do not fit it.
	next, err := r.LineAt(size)
	row := strings.TrimSpace(mem.String(r.Data[size:max(size, next)]))
	hasCommas := slices.ContainsFunc(h.names, func(name string) bool { return strings.Contains(name, ",") })
	return err == nil && !hasCommas && (row == "" || len(h.names) == 1 || strings.ContainsAny(row, h.separator+" \t"))
}

// Read reads each header in turn, and the rows below it.
func (Fields) Read(r *rowformat.Reader) error {
	var current, started header
	for {
		size, err := current.read(r)
		if err != nil {
			return err
		}
		if current.names == nil {
			return rowerr.At(r.Layout.Name, r.LineOf(size),
				rowerr.New(rowerr.Header, "no #Fields line names the columns"))
		}
		if !slices.Equal(current.names, started.names) || current.syntax != started.syntax {
			started = current
			c := newColumns(r, "fields", "a log with a #Fields line", current.names, current.cut)
			c.hasComments, c.layout.HeaderLine = true, current.line
			c.layout.Preamble = slices.Concat(c.layout.Preamble, r.Data[:size])
			if err := start(r, c.layout); err != nil {
				return err
			}
		}
		r.Pass(size)
		if len(r.Data) == 0 { // Reading the header looked for one more line.
			return nil
		}
		if err := current.emitRows(r); err != nil {
			return err
		}
	}
}

// emitRows emits the whole lines in the buffer, as far as the next header.
func (h header) emitRows(r *rowformat.Reader) error {
	end := len(r.Data)
	if !r.Ended {
		end = wholeLines(r.Data)
	}
	for pos := 1; pos < end; pos++ {
		next := bytes.IndexByte(r.Data[pos:end], '#')
		if next < 0 {
			break
		}
		pos += next
		if startsLine := r.Data[pos-1] == '\n' || r.Data[pos-1] == '\r'; !startsLine {
			continue
		}
		if line, _ := cutLine(r.Data[pos:end], true); h.note(strings.TrimSpace(mem.String(line))) {
			return r.Emit(pos, nil)
		}
	}
	return r.Emit(end, nil)
}

// A header is what the # lines have said so far.
type header struct {
	syntax
	names []string
	line  int // that named them
}

// syntax is what Zeek declares about its cells. Other logs declare nothing.
type syntax struct{ separator, unset, empty string }

// read takes in the # lines and blank lines at the start of the buffer, and returns their size.
func (h *header) read(r *rowformat.Reader) (size int, err error) {
	for line := r.Line; ; line++ {
		next, err := r.LineAt(size)
		if err != nil {
			return 0, err
		}
		text := strings.TrimSpace(mem.String(r.Data[size:next]))
		if next == size || text != "" && r.Data[size] != '#' {
			return size, nil
		}
		if h.note(text) {
			h.line = line
		}
		size = next
	}
}

// note takes in a # line, and reports whether it says how to read the rows.
func (h *header) note(line string) (matters bool) {
	end := strings.IndexAny(line, ": \t"+h.separator)
	if end < 0 {
		return false
	}
	argument := strings.Clone(strings.ToValidUTF8(strings.TrimSpace(line[end+1:]), "\ufffd"))
	switch strings.ToLower(line[:end]) {
	case "#separator":
		h.separator = unescape(argument)
	case "#unset_field":
		h.unset = argument
	case "#empty_field":
		h.empty = argument
	case "#fields":
		if h.names = strings.Fields(argument); h.separator != "" {
			h.names = strings.Split(argument, h.separator)
		}
		if argument == "" {
			h.names = nil
		}
	default:
		return false
	}
	return true
}

func (h header) cut(line string, cells []string) error {
	separator := h.separator
	if separator == "" { // CloudFront names its columns between spaces, and writes them between tabs.
		if separator = "\t"; !strings.Contains(line, "\t") {
			separator, line = " ", strings.TrimRight(line, " ")
		}
	}
	unset, count := cmp.Or(h.unset, "-"), 0
	for more := true; more; count++ {
		var cell string
		cell, line, more = cutCell(line, separator)
		switch {
		case count >= len(cells):
		case cell == unset, cell == h.empty:
			cells[count] = ""
		case h.separator != "":
			cells[count] = unescape(cell)
		default:
			cells[count] = cell
		}
	}
	if count != len(cells) {
		return rowerr.New(rowerr.Ragged, "the row has %s, but the #Fields line names %d",
			words.Counted(count, "cell"), len(cells))
	}
	return nil
}

// cutCell cuts off the first cell. Between spaces, one that holds spaces is in quotes.
func cutCell(line, separator string) (cell, rest string, more bool) {
	if separator == " " && strings.HasPrefix(line, `"`) {
		if cell, rest, more = strings.Cut(line[1:], `" `); more || strings.HasSuffix(cell, `"`) {
			if !more {
				cell = cell[:len(cell)-1]
			}
			return strings.ReplaceAll(cell, `""`, `"`), rest, more
		}
	}
	return strings.Cut(line, separator)
}
