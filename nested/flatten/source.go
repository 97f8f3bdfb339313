package flatten

import (
	"errors"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/lang"
)

// A source takes a row apart into the nested data and the input columns.
type source struct {
	from     string
	fromSlot rawjson.Slot
	inputs   []rawjson.Slot
	scanner  *rawjson.Scanner
	text     []byte // room to decode JSON that is held in a text
}

func newSource(from string, inputs []string) source {
	s := source{from: from}
	plan := rawjson.NewPlan(rawjson.DefaultDepth)
	if from != "" {
		s.fromSlot = plan.Key(rawjson.Root, from)
	}
	for _, input := range inputs {
		s.inputs = append(s.inputs, plan.Key(rawjson.Root, input))
	}
	s.scanner = plan.NewScanner().CheckUTF8With(bulk.ValidUTF8)
	return s
}

// open validates a row and returns the value that paths start at.
func (s *source) open(object []byte) (string, error) {
	if err := s.scanner.Scan(object); err != nil {
		return "", err
	}
	value := s.scanner.Spans[s.fromSlot]
	if value == "" || value[0] != '"' {
		return value, nil
	}
	s.text = bulk.AppendText(s.text[:0], value)
	return s.openText(mem.String(s.text))
}

// openText validates the JSON in a text. A mark such as NA is no JSON at all.
func (s *source) openText(text string) (string, error) {
	if value.IsNullWord(text) {
		return "", nil
	}
	value, err := rawjson.Validate(text, rawjson.DefaultDepth)
	if syntax, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		return "", invalid(lang.CodeUnreadable, lang.Path{{Name: s.from}},
			words.Excerpt(lang.QuoteText(text)), "holds "+syntax.Error())
	}
	return value, nil
}
