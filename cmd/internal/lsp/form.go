package lsp

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/assist"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// A formEntry is one key of a row or group in a filter form.
type formEntry struct {
	row *document.Node
	key string
}

// formEntryAt returns the entry whose value a cursor is in, and that value, or nils.
func formEntryAt(file *config.File, at int) (*formEntry, *config.Condition) {
	type place struct {
		node  *document.Node
		entry formEntry
	}
	var pending []place
	for _, f := range file.Forms {
		pending = append(pending, place{node: f.Node})
	}
	// An alias can lead to one node many times.
	for seen := map[*document.Node]bool{}; len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		if seen[p.node] {
			continue
		}
		seen[p.node] = true
		for i, item := range p.node.Items {
			if p.node.IsMap() {
				p.entry = formEntry{p.node, p.node.Keys[i].Value}
			}
			pending = append(pending, place{item, p.entry})
		}
		if (p.node.Kind == document.Scalar || p.node.Kind == document.Null) && p.node.Literal(file.Text).Holds(at) {
			return &p.entry, config.NewCondition(file.Text, p.node)
		}
	}
	return nil, nil
}

func (e *formEntry) isField() bool { return e.key == "field" || e.key == "other_field" }

func (e *formEntry) complete(c *cursor) assist.Completions {
	if e.isField() {
		found := assist.Complete(c.source, c.offset, c.schema)
		isNoField := func(item assist.Item) bool { return item.Kind != assist.FieldItem }
		found.Items = slices.DeleteFunc(found.Items, isNoField)
		return found
	}
	found := assist.Completions{Span: lang.Span{End: len(c.source)}}
	offer := func(kind assist.ItemKind, text string) {
		if strings.HasPrefix(strings.ToLower(text), strings.ToLower(c.source[:c.offset])) {
			found.Items = append(found.Items, assist.Item{Kind: kind, Text: text})
		}
	}
	field := e.fieldType(c.schema)
	switch e.key {
	case "match":
		for _, name := range []string{"all", "any", "none"} {
			offer(assist.OperatorItem, name)
		}
	case "function":
		for _, function := range form.Functions(field) {
			offer(assist.FunctionItem, function.Name)
		}
	case "operator":
		for _, function := range form.Functions(field) {
			if strings.EqualFold(function.Name, e.row.Get("function").Text()) {
				field = function.Result
			}
		}
		for _, operator := range form.Operators(field) {
			offer(assist.OperatorItem, operator.Name)
		}
	case "value":
		for i := 0; field != nil && i < len(field.Enum); i++ {
			if v := field.Enum[i]; v.Kind() == lang.Text {
				offer(assist.ValueItem, v.Text())
			}
		}
	}
	return found
}

// fieldType returns the type of the row's field, or nil if that is not known.
func (e *formEntry) fieldType(s *schema.Schema) *lang.Type {
	path, err := parser.ParsePath(e.row.Get("table").Text() + "." + e.row.Get("field").Text())
	if err != nil || s == nil {
		return nil
	}
	return s.Row.At(path)
}
