package repl

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
)

// shownRow returns the row whose number in the last table is given to a command, and says where it is from.
func (s *Session) shownRow(command, number string) (*scan.Row, error) {
	n, err := strconv.Atoi(strings.TrimPrefix(number, "#"))
	first, last := s.skipped+1, s.skipped+len(s.shown)
	switch {
	case len(s.shown) == 0:
		return nil, errors.New("no rows are shown; :rest shows some that do not match")
	case err != nil || n < first || n > last:
		return nil, fmt.Errorf(":%s takes a number from the # column of the last table, %d to %d", command, first, last)
	}
	row := s.shown[n-first]
	s.Out.Say(screen.Dim, "line %d of %s", row.Line, row.Layout.Name)
	return row, nil
}

// row shows a row of the last table with nothing cut off, or loads one given as JSON.
func (s *Session) row(ctx context.Context, argument string) error {
	if strings.Trim(argument, "#0123456789") != "" {
		return s.loadRow(ctx, argument)
	}
	row, err := s.shownRow("row", argument)
	if err != nil {
		return err
	}
	if row.Layout.Columns != nil {
		var cells []entry
		for i, name := range row.Layout.Columns {
			label := table.Truncate(words.Printable(name), s.Out.Width()-2)
			cells = append(cells, entry{label, words.Printable(row.Cells[i])})
		}
		s.glossary(cells)
		return nil
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(row.JSON()), "", "  "); err != nil {
		return err
	}
	for line := range strings.SplitSeq(indented.String(), "\n") {
		text := strings.TrimLeft(line, " ")
		s.Out.Hang(line[:min(len(line)-len(text), s.Out.Width()/2)], screen.Plain, text)
	}
	return nil
}

func (s *Session) loadRow(ctx context.Context, argument string) error {
	if _, err := rawjson.Validate(argument, rawjson.DefaultDepth); err != nil || argument[0] != '{' {
		return errors.Join(err, errors.New(`a row is one JSON object, as in :row {"price": 12}`))
	}
	if err := s.Load(ctx, jsonInput("the row", argument)); err != nil {
		return err
	}
	s.describe()
	// Someone who gives a row after a condition wants to know its answer.
	if s.condition == nil && s.Rules != nil {
		return s.rules(ctx, "")
	} else if s.condition == nil {
		return nil
	}
	return s.explain(ctx, "")
}
