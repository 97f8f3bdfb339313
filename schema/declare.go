package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// extension is the key under which a file declares parameters, functions and CSV columns. Other tools pass over it.
const extension = "x-rowsift"

func (r *reader) declarations(s *Schema, n *node) {
	if n == nil {
		return
	}
	r.onlyKeys(n, "columns", "parameters", "functions")
	if r.flag(n, "columns") {
		s.Row = asColumns(s.Row)
	}
	for _, param := range r.members(n, "parameters") {
		s.setParam(param.key, r.typeOf(r.ruleOf(param)))
	}
	for _, function := range r.members(n, "functions") {
		s.setFunc(r.function(function))
	}
}

// asColumns returns the type of CSV rows, whose cells are text whatever else they read as.
func asColumns(row *lang.Type) *lang.Type {
	header := *row
	header.Columns, header.Fields = true, slices.Clone(row.Fields)
	for i, field := range header.Fields {
		if !field.Type.Possible().Has(lang.Text) {
			cell := *field.Type
			cell.Kinds, cell.AsText = cell.Kinds|lang.Text, cell.Kinds == lang.Number || cell.Kinds == lang.Boolean
			header.Fields[i].Type = &cell
		}
	}
	return &header
}

func (r *reader) function(n *node) Func {
	r.onlyKeys(n, "description", "arguments", "variadic", "returns")
	if lang.QuoteName(n.key) != n.key {
		r.fail(n, words.Excerpt(lang.QuoteText(n.key))+" cannot be the name of a function")
	}
	f := Func{
		Name: n.key, Description: n.get("description").text(), Variadic: r.flag(n, "variadic"),
		Returns: r.typeOf(r.ruleOf(n.get("returns"))),
	}
	arguments := r.list(n, "arguments")
	if f.Variadic && arguments == nil {
		r.fail(n, "a variadic function needs an argument to repeat")
	}
	for i, argument := range arguments {
		name := cmp.Or(words.Printable(argument.get("title").text()), "arg"+strconv.Itoa(i+1))
		f.Arguments = append(f.Arguments, lang.Field{Name: name, Type: r.typeOf(r.ruleOf(argument))})
	}
	return f
}

func (r *reader) onlyKeys(n *node, known ...string) {
	if !n.isObject() {
		r.fail(n, words.Excerpt(n.key)+" must be an object, with the keys "+strings.Join(known, ", "))
	}
	for _, child := range n.all() {
		if !slices.Contains(known, child.key) {
			advice := cmp.Or(didYouMean(child.key, known), "; there are "+strings.Join(known, ", "))
			r.fail(child, "there is no key "+words.Excerpt(lang.QuoteText(child.key))+advice)
		}
	}
}

func (r *reader) flag(n *node, key string) bool {
	value := n.get(key)
	if value != nil && !value.isTrue() && !value.isFalse() {
		r.fail(value, key+" must be true or false")
	}
	return value.isTrue()
}
