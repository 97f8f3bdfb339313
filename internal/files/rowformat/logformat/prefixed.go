package logformat

import (
	"bytes"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/jsonformat"
)

// Prefixed is the format of JSON objects that some text stands in front of:
//
//	web-1  | {"level":"error"}
//
// A row is read as its object, with the text as one more field, _prefix.
type Prefixed struct{}

var (
	// jsonStart is how JSON starts, which may have no line end to wait for. [2024-01-31] and [web] do not.
	jsonStart = words.Regexp(`^(\{|\[\s*([\[\]{"]|$))`)
	// composeStart is how docker compose starts its output, whose first lines are often not JSON.
	composeStart = words.Regexp(`^(Attaching to [\w.-]+(, [\w.-]+)*$|[\w.-]+[-_]\d+ +\| )`)
)

// Recognizes reports whether the first line ends in an object, or is one that docker compose wrote.
func (Prefixed) Recognizes(r *rowformat.Reader) bool {
	if head := r.Head(); jsonStart().Match(head[:min(len(head), 100)]) {
		return false
	}
	line := firstLine(r)
	if composeStart().MatchString(line) {
		return true
	}
	start := objectStart(line)
	if start <= 0 || line[start-1] == '=' { // That is a value of logfmt.
		return false
	}
	_, err := rawjson.Validate(line[start:], rawjson.DefaultDepth)
	return err == nil
}

// Read reads all the lines.
func (Prefixed) Read(r *rowformat.Reader) error {
	layout := r.Layout
	layout.Dialect = prefixed{jsonformat.NewDialect(r.Options)}
	layout.Format, layout.ConvertsTo, layout.Form = "prefixed", "jsonl", "JSON after a prefix"
	return readLines(r, &layout)
}

// objectStart returns the place of the first brace that opens an object, or -1. One as in {main} does not.
func objectStart(line string) int {
	for pos := 0; ; pos++ {
		next := strings.IndexByte(line[pos:], '{')
		if next < 0 {
			return -1
		}
		pos += next
		if inside := strings.TrimLeft(line[pos+1:], " \t"); strings.HasPrefix(inside, `"`) || inside == "}" {
			return pos
		}
	}
}

// prefixed is the dialect of JSON, once a splitter has moved each prefix into its object.
type prefixed struct{ rowformat.Dialect }

func (prefixed) WhyLong([]byte) error { return nil }

func (prefixed) NewSplitter(needs rowformat.Needs) rowformat.Splitter {
	validator := rawjson.NewPlan(rawjson.DefaultDepth).NewScanner().CheckUTF8With(bulk.ValidUTF8)
	return mem.Apart(prefixSplitter{validator: validator, workValidates: needs.Validates})
}

type prefixSplitter struct {
	validator     *rawjson.Scanner
	workValidates bool
	object        []byte
}

func (*prefixSplitter) Cells() []string { return nil }

func (*prefixSplitter) JSON(text []byte) []byte { return text }

func (s *prefixSplitter) Split(block rowformat.Block, sink rowformat.Sink) error {
	return splitLines(block, sink, false, s.try)
}

func (s *prefixSplitter) try(sink rowformat.Sink, line int, text []byte, lineEnd string) (err error) {
	start := objectStart(mem.String(text))
	if start < 0 {
		return rowerr.New(rowerr.JSON, "the line holds no JSON object: %s", rowerr.Quoted(mem.String(text)))
	}
	prefix, members := bytes.TrimSpace(text[:start]), bytes.TrimSpace(text[start+1:])
	s.object = bulk.AppendQuoted(append(s.object[:0], `{"_prefix":`...), mem.String(prefix))
	if members[0] != '}' {
		s.object = append(s.object, ',')
	}
	s.object = append(s.object, members...)
	if !s.workValidates {
		err = s.validator.Scan(s.object)
	}
	if err == nil {
		err = sink.TryRewritten(line, s.object, text, lineEnd)
	}
	if err == nil {
		return nil
	}
	if fault := s.validator.Scan(text[start:]); fault != nil { // Its places are those of the object as it was written.
		return rowerr.New(rowerr.JSON, "after the prefix, %v", fault)
	}
	return err
}
