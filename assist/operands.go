package assist

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/lang"
)

// values returns the values that the field being compared can have: those that
// start as typed, or else those that have the typed text anywhere.
func (c *cursor) values() []Item {
	subject, listed := c.subject()
	t := c.typeOf(subject, c.scope)
	if t.Possible() == lang.List {
		t = t.Element
	}
	if t == nil {
		return nil
	}
	values := t.Enum
	if len(values) == 0 && t.Meant() == lang.Boolean {
		values = []lang.Value{lang.ValueOf(true), lang.ValueOf(false)}
	}
	plain := func(literal string) string {
		return strings.ToLower(strings.ReplaceAll(strings.Trim(literal, `'"`), "''", "'"))
	}
	var started, containing []Item
	for _, v := range values {
		item := Item{Kind: ValueItem, Text: v.String()}
		switch text, typed := plain(item.Text), plain(c.typed()); {
		case listed[item.Text] || v.Kind() == lang.Null:
		case strings.HasPrefix(text, typed):
			started = append(started, item)
		case strings.Contains(text, typed) && isQuoted(c.typed()):
			containing = append(containing, item)
		}
	}
	if len(started) == 0 {
		return containing
	}
	return started
}

// subject returns what the operand at the cursor is compared with, or nil, and
// after in the values that are listed already.
func (c *cursor) subject() (subject lang.Expr, listed map[string]bool) {
	listed = map[string]bool{}
	inList := false
	for _, e := range slices.Backward(c.around) {
		if list, ok := e.(*lang.Sequence); ok && !inList {
			inList = true
			for _, item := range list.Items {
				listed[lang.Print(item)] = true
			}
			continue
		}
		operation, ok := e.(*lang.Operation)
		if ok && operation.Op.IsComparison() && inList == (operation.Op == lang.OpIn) {
			return operation.Args[0], listed
		}
		break
	}
	return nil, nil
}

// operands returns the variables, fields and functions that start as typed, or
// else the fields at any depth that have the typed text anywhere in their names.
func (c *cursor) operands() []Item {
	var variables []Item
	for i, lambda := range slices.Backward(c.scope.lambdas) {
		if c.scope.variable(lambda.Var) == i {
			item := c.fieldItem(lang.QuoteName(lambda.Var), c.typeOf(&lang.Name{Name: lambda.Var}, c.scope))
			item.Kind = VariableItem
			variables = append(variables, item)
		}
	}
	fields := slices.DeleteFunc(c.fieldsIn(c.Row, ""), func(field Item) bool {
		return slices.ContainsFunc(variables, func(variable Item) bool { return variable.Text == field.Text })
	})
	started := append(starting(variables, c.typed()), fields...)
	if c.typed() == "" { // all the functions would bury the fields
		return started
	}
	others := []Item{{Kind: OperatorItem, Text: "not", Then: " ", Doc: lang.OpNot.Operator().Doc}}
	for _, fn := range c.functions() {
		others = append(others, functionItem(fn))
	}
	started = append(started, starting(others, c.typed())...)
	if len(started) == 0 {
		return c.fieldsContaining(words.LooseName(c.typed()))
	}
	return started
}

func functionItem(fn *call.Func) Item {
	return Item{Kind: FunctionItem, Text: fn.Name + "(", Detail: fn.Signature(), Doc: fn.Doc}
}

// fieldsContaining searches breadth first, and gives up on a type that refers to itself or is very large.
func (c *cursor) fieldsContaining(piece string) (found []Item) {
	const maxVisited, maxDepth = 5000, 8
	type place struct {
		path lang.Path
		typ  *lang.Type
	}
	queue := []place{{nil, c.Row}}
	for i := 0; i < min(len(queue), maxVisited) && piece != ""; i++ {
		at := queue[i]
		if at.typ == nil || len(at.path) == maxDepth {
			continue
		}
		if at.typ.Element != nil {
			queue = append(queue, place{at.path.With(each), at.typ.Element})
		}
		for _, field := range at.typ.Fields {
			path := at.path.With(lang.Step{Name: field.Name})
			if len(queue) < maxVisited {
				queue = append(queue, place{path, field.Type})
			}
			if strings.Contains(words.LooseName(field.Name), piece) {
				found = append(found, c.fieldItem(path.String(), field.Type))
			}
		}
	}
	return found
}

// innerFields completes after a dot. After a list, it puts in the [*] that is missing.
func (c *cursor) innerFields() []Item {
	dot := c.tokens[len(c.tokens)-1]
	if c.here.X == nil || strings.TrimSpace(c.source[c.here.X.Where().End:dot.Start]) != "" {
		return nil
	}
	switch parent := c.typeOf(c.here.X, c.scope); {
	case c.Row != nil && c.Row.Columns: // it may be the start of a column's name, as in http.code
		c.word.Start = c.here.Start
		return c.fieldsIn(c.Row, "")
	case parent.Possible() == lang.List:
		items := c.fieldsIn(parent.Element, "[*].")
		c.word.Start = dot.Start
		return items
	default:
		return c.fieldsIn(parent, "")
	}
}

// fieldsIn returns the fields of a type whose names start as typed, whatever their case and punctuation.
func (c *cursor) fieldsIn(t *lang.Type, lead string) (all []Item) {
	typed := words.LooseName(c.typed())
	for i, name := range t.Names() {
		if strings.HasPrefix(words.LooseName(name), typed) {
			all = append(all, c.fieldItem(lead+lang.QuoteName(name), t.Fields[i].Type))
		}
	}
	return all
}

func (c *cursor) fieldItem(text string, t *lang.Type) Item {
	item := Item{FieldItem, text, " ", typeName(t), typeDoc(t)}
	inCall := slices.ContainsFunc(c.around, func(e lang.Expr) bool {
		_, ok := e.(*lang.Call)
		return ok
	})
	switch kinds := t.Possible(); {
	case kinds == lang.Object:
		item.Then = "."
	case kinds == lang.List && text == c.typed():
		item.Then = "[*]"
	case kinds == lang.List || inCall:
		item.Then = ""
	}
	return item
}
