package rows

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/rowsift/rowsift/nested/rawjson"
	"github.com/rowsift/rowsift/rows/internal/bitmap"
	"github.com/rowsift/rowsift/rows/internal/csvscan"
	"github.com/rowsift/rowsift/rows/internal/jsonscan"
)

// jsonRows works through a sequence of objects. Nearly always a line is a row,
// so that is tried first.
func (w *worker) jsonRows() {
	data := w.block.data
	for w.row.Line = w.block.line; len(data) > 0 && w.goesOn(); {
		if size := w.wholeLine(data); size > 0 {
			w.row.Line++
			data = data[size:]
		} else {
			data = w.untilNextLine(data)
		}
	}
}

// wholeLine deals with the first line of data if it is one valid object, and returns its size.
func (w *worker) wholeLine(data []byte) (size int) {
	end := bytes.IndexByte(data, '\n')
	if end < len("{}") {
		return 0
	}
	line, lineEnd := data[:end], "\n"
	if line[end-1] == '\r' {
		line, lineEnd = line[:end-1], "\r\n"
	}
	if len(line) > w.input.MaxRowBytes || line[len(line)-1] != '}' && !bytes.HasSuffix(bytes.TrimRight(line, " \t"), []byte("}")) {
		return 0
	}
	w.row.Text, w.row.lineEnd = line, lineEnd
	if err := w.tryObject(); err != nil {
		if w.objects.Scan(line) != nil {
			return 0
		}
		w.reject(w.row.Line, err)
	}
	return end + 1
}

// untilNextLine takes rows one value at a time until it has passed a line feed
// between two, and returns what is left of data.
func (w *worker) untilNextLine(data []byte) []byte {
	for len(data) > 0 && w.goesOn() {
		if lineEnd := csvscan.LineEnd(data); lineEnd != "" {
			w.row.Line++
			if data = data[len(lineEnd):]; lineEnd != "\r" {
				break
			}
			continue
		}
		if jsonscan.IsSpace(data[0]) {
			data = data[1:]
			continue
		}
		length := jsonscan.Next(data, true)
		w.row.Text, w.row.lineEnd, data = data[:length], "", data[length:]
		lines := bitmap.CountLines(w.row.Text)
		if lines == 0 {
			w.row.lineEnd = csvscan.LineEnd(data)
		}
		w.finishObject()
		w.row.Line += lines
	}
	return data
}

func (w *worker) arrayRows() {
	data, counted := w.block.data, 0
	w.row.Line, w.row.lineEnd = w.block.line, ""
	for _, element := range w.block.elements {
		if !w.goesOn() {
			return
		}
		w.row.Line += bitmap.CountLines(data[counted:element.start])
		w.row.Text, counted = data[element.start:element.end], element.start
		w.finishObject()
	}
}

func (w *worker) tryObject() error {
	if !w.stage.plan.Validates {
		if err := w.objects.Scan(w.row.Text); err != nil {
			return err
		}
	}
	return w.try()
}

// finishObject deals with w.row, whose extent is certain.
func (w *worker) finishObject() {
	err := w.tryObject()
	if err == nil {
		return
	}
	line := w.row.Line
	if fault, ok := errors.AsType[*rawjson.SyntaxError](w.objects.Scan(w.row.Text)); ok {
		line += bitmap.CountLines(w.row.Text[:fault.Offset])
		err = jsonFault(fault, line == w.row.Line)
	}
	w.reject(line, err)
}

func jsonFault(fault *rawjson.SyntaxError, onFirstLine bool) error {
	switch {
	case fault.Cause == rawjson.NotUTF8:
		return fmt.Errorf("%s\n  hint: %s", fault.Reason, encodingHint)
	case fault.Cause == rawjson.NotObject:
		return errors.New(fault.Reason)
	case !onFirstLine:
		return errors.New("bad JSON: " + fault.Reason)
	}
	return fault
}
