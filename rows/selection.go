package rows

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// A selected is one of FilterOptions.Select: a field of the row, or else an expression.
type selected struct {
	rowformat.Field
	expression plan.Node
	label      string // the NAME of NAME=EXPRESSION
}

// parseSelection compiles expressions with the parameters, functions and settings of the condition.
func parseSelection(items []string, condition plan.Node) (selection []selected, err error) {
	var env plan.Env
	if roots := plan.Roots(condition); len(roots) > 0 {
		env = roots[0].Info().Source.Env
	}
	selection = make([]selected, len(items))
	for i, item := range items {
		name, source, computed := cutLabel(strings.TrimSpace(item))
		switch {
		case name == "":
			return nil, rowerr.New(rowerr.Select, "%v: field %d has no name", rowerr.SelectOption, i+1)
		case computed:
			if selection[i], err = parseExpression(fieldNamed(name).Name, source, env); err != nil {
				return nil, inSelected(name, err)
			}
		default:
			selection[i].Field = fieldNamed(name)
		}
	}
	return selection, nil
}

// cutLabel cuts NAME=EXPRESSION at the first = that is outside backticks and brackets.
func cutLabel(item string) (name, expression string, found bool) {
	for i := 0; i < len(item); i++ {
		switch item[i] {
		case '=':
			return strings.TrimSpace(item[:i]), item[i+1:], true
		case '`', '"':
			i += 1 + strings.IndexByte(item[i+1:], item[i])
		case '[':
			i += 1 + strings.IndexByte(item[i+1:], ']')
		}
	}
	return item, "", false
}

// fieldNamed reads a path. What is no path may still be the name of a column or a key.
func fieldNamed(name string) rowformat.Field {
	path, err := parser.ParsePath(name)
	if err != nil || len(path) == 0 || path[0].Kind != lang.NameStep {
		path = lang.Path{{Name: name}}
	} else if len(path) == 1 {
		name = path[0].Name
	}
	return rowformat.Field{Name: name, Path: path}
}

func parseExpression(label, source string, env plan.Env) (selected, error) {
	tree, err := parser.ParseWithin(source, env.Limits)
	if err != nil {
		return selected{}, err
	}
	expression, err := check.Expression(tree, env)
	if err != nil {
		return selected{}, err
	}
	if path := plan.PathOf(expression); path != nil { // it is only renamed, and so keeps its digits
		return selected{Field: fieldNamed(path.String()), label: label}, nil
	}
	return selected{expression: expression, label: label}, nil
}

func inSelected(label string, err error) error {
	return rowerr.New(rowerr.Select, "%v %s: %v", rowerr.SelectOption, label, err)
}

// A projection is a selection that has been found in one layout.
type projection struct {
	selection []selected
	names     []string
	cells     []int // the columns that it reads
	fields    *rowformat.Selection
	programs  []*rowformat.Program // by place in the selection; nil for a field
}

func project(layout *rowformat.Layout, selection []selected) (p *projection, err error) {
	p = &projection{selection: selection, programs: make([]*rowformat.Program, len(selection))}
	var fields []rowformat.Field
	for i, s := range selection {
		if s.expression == nil {
			fields = append(fields, s.Field)
			continue
		}
		if p.programs[i], err = layout.Compile(rowformat.Query{Plan: s.expression, SelectsNothing: true}); err != nil {
			return nil, inSelected(s.label, err)
		}
		p.cells = append(p.cells, p.programs[i].Cells...)
	}
	if len(selection) > 0 && fields == nil {
		pickNothing := func([]byte, []string) []rowwriter.Cell { return nil }
		p.fields = &rowformat.Selection{NewPicker: func() rowformat.Picker { return pickNothing }}
	} else if p.fields, err = layout.Select(fields); err != nil {
		return nil, err
	}
	p.cells, p.names = append(p.cells, p.fields.Cells...), slices.Clone(p.fields.Names)
	for i, s := range selection {
		if s.expression != nil {
			p.names = slices.Insert(p.names, i, s.label)
		}
		p.names[i] = cmp.Or(s.label, p.names[i])
	}
	return p, nil
}

// newEncoder returns an encoder for one worker.
func (p *projection) newEncoder(writer *rowwriter.Writer, decimalComma bool) encoder {
	pick := p.fields.NewPicker()
	if len(p.fields.Names) == len(p.names) {
		return func(dst []byte, row *Row) ([]byte, error) { return writer.Append(dst, pick(row.Text, row.Cells)), nil }
	}
	cells, workers := mem.SliceApart[rowwriter.Cell](len(p.programs)), make([]eval.Worker, len(p.programs))
	loaders := make([]rowformat.Loader, len(p.programs))
	for i, program := range p.programs {
		if program != nil {
			workers[i] = program.NewWorker()
			loaders[i] = program.NewLoader(workers[i])
		}
	}
	var texts []byte // of the row's computed values
	return func(dst []byte, row *Row) ([]byte, error) {
		picked := pick(row.Text, row.Cells)
		texts = texts[:0]
		for i, w := range workers {
			if w == nil {
				cells[i], picked = picked[0], picked[1:]
				continue
			}
			if err := loaders[i](row.Text, row.Cells); err != nil {
				return dst, err
			}
			v := w.Value(0)
			if v.Invalid() != nil {
				return dst, inSelected(p.names[i], eval.NewInvalidError(v.Invalid()))
			}
			texts, cells[i] = appendComputed(texts, v, p.selection[i].expression, decimalComma)
		}
		return writer.Append(dst, cells), nil
	}
}

// appendComputed appends the value of an expression to texts, and returns it as a cell too.
func appendComputed(texts []byte, v value.Value, expression plan.Node, decimalComma bool) ([]byte, rowwriter.Cell) {
	start, zone := len(texts), cmp.Or(expression.Info().Source.Zone, time.UTC)
	call, isCall := expression.(*plan.Call)
	if v.Kind() == lang.Time && (v.IsDay() || isCall && call.Func.WholeDays) {
		texts = v.Time().In(zone).AppendFormat(texts, time.DateOnly)
		return texts, rowwriter.Cell{Text: mem.String(texts[start:])}
	}
	texts = value.AppendJSON(texts, v, zone)
	point := bytes.IndexByte(texts[start:], '.')
	needsComma := decimalComma && v.Kind() == lang.Number && point >= 0
	if needsComma {
		texts[start+point] = ','
	}
	return texts, rowwriter.Cell{Text: mem.String(texts[start:]), JSON: !needsComma}
}
