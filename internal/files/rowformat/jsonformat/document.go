package jsonformat

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/jsonscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// maxSuggestions bounds the names that are remembered for a "did you mean".
const maxSuggestions = 200

// A walker streams through JSON documents of any size. It leaves the elements
// of the array of rows to the workers, and validates everything else itself.
type walker struct {
	*rowformat.Reader
	pos      int
	elements []rowformat.Span // before pos, and not yet handed over

	path   lang.Path
	found  bool
	trail  lang.Path // where the walker is
	arrays []string  // paths that could have been meant
}

// documents walks one document after another. With no path, objects after the arrays are rows too.
func (w *walker) documents() (err error) {
	for err == nil {
		var next byte
		switch next, err = w.peek(); {
		case err != nil:
		case len(w.path) == 0 && (next != '[' || w.atTag()):
			if err = w.handOver(); err == nil {
				return readSequence(w.Reader)
			}
		default:
			if err = w.value(true); errors.Is(err, io.EOF) {
				err = w.fault(0, "the file ends in the middle of the document")
			}
		}
	}
	if handOverErr := w.handOver(); handOverErr != nil || !errors.Is(err, io.EOF) {
		return cmp.Or(handOverErr, err)
	}
	if !w.found {
		return w.noRows("there is no " + w.path.String())
	}
	return nil
}

// atTag reports whether the bracket at pos starts a line of a log, such as
// "[INFO] ready", rather than an array.
func (w *walker) atTag() bool {
	for {
		inside := mem.String(bytes.TrimLeft(w.Data[w.pos+1:], " \t\r\n"))
		if inside != "" && strings.Contains(`{["]`, inside[:1]) {
			return false
		}
		if end := strings.IndexAny(inside, ",] \t\r\n"); end >= 0 {
			_, err := rawjson.Validate(inside[:end], 0)
			return err != nil
		}
		if w.readOn() != nil { // the walk will meet it again
			return false
		}
	}
}

// handOver empties the buffer up to pos.
func (w *walker) handOver() error {
	n, elements := w.pos, w.elements
	if n > 0 && w.Data[n-1] == '\r' {
		n-- // or CRLF might count as two lines
	}
	w.pos, w.elements = w.pos-n, nil
	if len(elements) == 0 {
		w.Pass(n)
		return nil
	}
	w.elements = make([]rowformat.Span, 0, len(elements)+len(elements)/8)
	return w.Emit(n, elements)
}

func (w *walker) readOn() error {
	if w.Ended {
		return io.EOF
	}
	if err := w.handOver(); err != nil {
		return err
	}
	return w.More(w.pos)
}

// peek moves to the next byte that is not space, and returns it.
func (w *walker) peek() (byte, error) {
	for {
		for ; w.pos < len(w.Data); w.pos++ {
			if c := w.Data[w.pos]; !jsonscan.IsSpace(c) {
				return c, nil
			}
		}
		if err := w.readOn(); err != nil {
			return 0, err
		}
	}
}

// extent reads until the whole value at pos is in the buffer, and returns its length.
func (w *walker) extent() (int, error) {
	for {
		// A number that reaches the buffer's end may go on.
		end := rawjson.ValueEnd(mem.String(w.Data), w.pos)
		if end >= 0 && (end < len(w.Data) || w.Data[end-1] == '}') {
			return max(1, end-w.pos), nil
		}
		if err := w.readOn(); err != nil {
			return 0, err
		}
	}
}

// value walks the next value, which is on the way to the rows or is not.
func (w *walker) value(onPath bool) error {
	next, err := w.peek()
	if err != nil {
		return err
	}
	if len(w.trail) >= rawjson.DefaultDepth {
		return w.fault(0, fmt.Sprintf("lists and objects are nested more than %d deep", rawjson.DefaultDepth))
	}
	if onPath && len(w.trail) == len(w.path) {
		if next != '[' && next != 'n' { // null is how many programs write an empty list
			return cmp.Or(w.value(false), w.noRows(w.path.String()+" is not an array"))
		}
		w.found = true
		if next == '[' {
			return w.items(']', w.row)
		}
	}
	switch next {
	case '{':
		return w.object(onPath)
	case '[':
		return w.array(onPath)
	}
	_, err = w.scalar()
	return err
}

func (w *walker) row() error {
	if next := w.Data[w.pos]; next == ',' || next == ']' || next == '}' {
		return w.fault(0, fmt.Sprintf("expected a row, found '%c'", next))
	}
	length, err := w.extent()
	if err == nil {
		w.elements = append(w.elements, rowformat.Span{Start: w.pos, End: w.pos + length})
		w.pos += length
	}
	return err
}

func (w *walker) object(onPath bool) error {
	seen := false
	return w.items('}', func() error {
		if w.Data[w.pos] != '"' {
			return w.unexpected("a key in double quotes")
		}
		key, err := w.scalar()
		if err != nil {
			return err
		}
		member := lang.Step{Name: strings.Clone(rawjson.Text(key))}
		leads := onPath && w.leads(member)
		if leads && seen && !w.path[len(w.trail)].Expands() {
			return w.fault(0, "the key "+rowerr.Quoted(member.Name)+
				" is there twice, and the first one's rows have been read")
		}
		seen = seen || leads
		if next, err := w.peek(); err != nil {
			return err
		} else if next != ':' {
			return w.unexpected("':'")
		}
		w.pos++
		return w.descend(member, leads)
	})
}

func (w *walker) array(onPath bool) error {
	if !w.found && len(w.arrays) < maxSuggestions && len(w.trail) > 0 {
		w.noteArray()
	}
	item := lang.Step{Kind: lang.IndexStep, Index: -1}
	return w.items(']', func() error {
		item.Index++
		return w.descend(item, onPath && w.leads(item))
	})
}

// leads reports whether a step from where the walker is goes on toward the rows.
func (w *walker) leads(step lang.Step) bool {
	wanted := w.path[len(w.trail)]
	return step == wanted || wanted.Expands()
}

// noteArray remembers the path of the array at hand, in the form that reaches it in every element of those around it.
func (w *walker) noteArray() {
	const noted = 10 // Later elements are much like the first few.
	if slices.ContainsFunc(w.trail, func(s lang.Step) bool { return s.Index >= noted }) {
		return
	}
	path := slices.Clone(w.trail)
	for i, step := range path {
		if step.Kind == lang.IndexStep {
			path[i] = lang.Step{Kind: lang.EachStep}
		}
	}
	if here := path.String(); !slices.Contains(w.arrays, here) {
		w.arrays = append(w.arrays, here)
	}
}

func (w *walker) descend(next lang.Step, onPath bool) error {
	w.trail = append(w.trail, next)
	err := w.value(onPath)
	w.trail = w.trail[:len(w.trail)-1]
	return err
}

// items calls item at the start of each member or element of the container at pos.
func (w *walker) items(closer byte, item func() error) error {
	w.pos++
	next, err := w.peek()
	for more := next != closer; more && err == nil; {
		if err = item(); err == nil {
			next, err = w.peek()
		}
		more = next == ','
		if more && err == nil {
			w.pos++
			_, err = w.peek()
		}
	}
	if err != nil {
		return err
	}
	if next != closer {
		return w.unexpected(fmt.Sprintf("',' or '%c'", closer))
	}
	w.pos++
	return nil
}

// scalar validates and passes the value at pos. The text is good until the walker moves on.
func (w *walker) scalar() (string, error) {
	length, err := w.extent()
	if err != nil {
		return "", err
	}
	text := mem.String(w.Data[w.pos : w.pos+length])
	if c := text[length-1]; c == 'N' || c == 'y' {
		text = jsonscan.MaskNonFinite(text)
	}
	text, err = rawjson.Validate(text, 1)
	if fault, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		return "", w.fault(fault.Offset, fault.Reason)
	}
	w.pos += length
	return text, nil
}

func (w *walker) unexpected(want string) error {
	return w.fault(0, fmt.Sprintf("expected %s, found %s", want, rowerr.Quoted(string(w.Data[w.pos:w.pos+1]))))
}

func (w *walker) fault(offset int, reason string) error {
	return rowerr.At(w.Layout.Name, w.LineOf(w.pos+offset), rowerr.New(rowerr.JSON, "bad JSON: %s", reason))
}

func (w *walker) noRows(why string) error {
	if nearest := words.Nearest(w.path.String(), w.arrays); nearest != "" {
		why += "; did you mean " + nearest + "?"
	} else if len(w.arrays) > 0 {
		why += "; there are arrays at " + strings.Join(w.arrays[:min(len(w.arrays), 5)], ", ")
	}
	return rowerr.New(rowerr.RowsPath, "%s: %v: %s", w.Layout.Name, rowerr.RowsOption, why)
}
