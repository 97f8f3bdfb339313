package repl

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
)

// flatten shows the rows of the latest table, or else the first ones, with their lists expanded.
func (s *Session) flatten(ctx context.Context, argument string) error {
	nested, err := s.shownOrFirst(ctx)
	if err != nil {
		return err
	}
	if len(nested) == 0 || nested[0].Layout.Columns != nil {
		return errors.New("there are no nested rows to flatten; for JSON inside a column, see rowsift flatten --from")
	}
	columns, err := flatColumns(argument, nested)
	if err != nil {
		return err
	}
	flat, err := flatten.New(columns, flatten.Options{Zone: s.settings().Zone})
	if err != nil {
		return err
	}
	header := []string{"#"}
	for _, c := range flat.Columns() {
		header = append(header, c.Name)
	}
	var lines [][]string
	var total int64
	reader := flat.NewReader()
	for i, row := range nested {
		for cells, err := range reader.Rows(row.Row.JSON()) {
			if err != nil {
				return fmt.Errorf("%s:%d: %w", row.Layout.Name, row.Line, err)
			}
			total++
			if total <= 2*shownRows {
				lines = append(lines, flatLine(s.skipped+i+1, cells))
			}
		}
	}
	s.shown = nested
	s.Out.Table(header, lines)
	s.Out.Say(screen.Dim, "%s from %s; rowsift flatten does the whole file",
		words.Counted(total, "flat row"), words.Counted(int64(len(nested)), "row"))
	for i, found := range reader.Stats().Found {
		if !found {
			s.Out.Say(screen.Yellow, "none of these rows has %s", columns[i].Path)
		}
	}
	return nil
}

func (s *Session) shownOrFirst(ctx context.Context) (first []*scan.Row, err error) {
	if len(s.shown) > 0 {
		return s.shown, nil
	}
	s.skipped = 0
	first, _, _, err = scan.Data{Input: s.input}.First(ctx, plan.Join(lang.OpAnd), shownRows)
	return first, err
}

var columnPattern = words.Regexp("(`[^`]*`|'[^']*'|[^\\s,])+")

// flatColumns reads columns between spaces or commas. With none, it finds them in the rows.
func flatColumns(argument string, nested []*scan.Row) (columns []flatten.Column, err error) {
	for _, text := range columnPattern().FindAllString(argument, -1) {
		c, err := flatten.ParseColumn(text)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	if columns != nil {
		return columns, nil
	}
	finder := flatten.NewFinder("")
	for _, row := range nested {
		if _, err := finder.Add(row.Row.JSON()); err != nil {
			return nil, err
		}
	}
	return finder.Columns(), nil
}

func flatLine(number int, cells []string) []string {
	line := []string{strconv.Itoa(number)}
	for _, cell := range cells {
		line = append(line, strings.Clone(rowwriter.Cell{Text: cell, JSON: true}.String()))
	}
	return line
}
