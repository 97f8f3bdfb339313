package sqlgen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// naming is how a dialect spells a name.
type naming struct {
	open, close string
	escapes     *strings.Replacer
	// maxBytes is in bytes; beyond it the engine would cut the name, and might find another column.
	maxBytes int
	// upper says that a name created without quotes is kept in upper case.
	upper bool
}

var (
	doubledQuotes    = strings.NewReplacer(`"`, `""`)
	doubledBackticks = strings.NewReplacer("`", "``")
)

// identifier is one part of table.column.
type identifier struct {
	name string
	// exact says that it was given in backticks, so its case is kept in any dialect.
	exact bool
}

var (
	columnPart = regexp.MustCompile("`(?:[^`]|``)+`|[^.`]+")
	lowerName  = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
)

func parseColumns(mapping map[string]string) (map[string][]identifier, error) {
	if mapping == nil {
		return nil, nil
	}
	columns := make(map[string][]identifier, len(mapping))
	for _, field := range slices.Sorted(maps.Keys(mapping)) {
		column := mapping[field]
		parts := columnPart.FindAllString(column, -1)
		if column == "" || strings.Join(parts, ".") != column {
			return nil, fmt.Errorf("the field %s is mapped to %s, which is not a column or table.column", words.Excerpt(field), lang.QuoteText(column))
		}
		var names []identifier
		for _, part := range parts {
			exact := part[0] == '`'
			if exact {
				part = strings.ReplaceAll(part[1:len(part)-1], "``", "`")
			}
			names = append(names, identifier{part, exact})
		}
		columns[field] = names
		if path, err := parser.ParsePath(field); err == nil && len(path) > 1 && mapping[path.String()] == "" {
			columns[path.String()] = names // user['id'] is user.id
		}
	}
	return columns, nil
}

// column writes the column of one of the row's own fields.
func (w *writer) column(field string) fragment {
	if w.columns == nil {
		return w.name(identifier{name: field})
	}
	keys := []string{field, lang.QuoteName(field)}
	if row, loose := w.env.Row, words.LooseName(field); slices.Equal(row.Find(loose), row.Find(field)) && row.Find(field) != nil {
		keys = append(keys, loose) // origin_state names the CSV column Origin State here too
	}
	for _, key := range keys {
		if parts, ok := w.columns[key]; ok {
			return w.qualified(parts)
		}
	}
	message := "there is no column for the field " + words.Excerpt(lang.QuoteName(field))
	if nearest := words.Nearest(field, slices.Sorted(maps.Keys(w.columns))); nearest != "" {
		message += "; did you mean " + words.Excerpt(nearest) + "?"
	}
	return w.report(lang.CodeUnknownField, message, "")
}

// mappedPath returns the column that a path of several steps is mapped to.
func (w *writer) mappedPath(n plan.Node) (fragment, bool) {
	path := plan.PathOf(n)
	if path == nil || w.columns[path.String()] == nil {
		return fragment{}, false
	}
	return w.qualified(w.columns[path.String()]), true
}

func (w *writer) qualified(parts []identifier) fragment {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = w.name(part).text
	}
	return atom(strings.Join(names, "."))
}

// name quotes a name. It is the only way by which one enters a clause.
func (w *writer) name(id identifier) fragment {
	n, name := w.naming, id.name
	switch {
	case name == "" || words.Printable(name) != name:
		return w.unsupported("a column's name must be printable text", "")
	case n.maxBytes > 0 && len(name) > n.maxBytes:
		return w.unsupported(fmt.Sprintf("its names have at most %d bytes", n.maxBytes), "")
	case w.quoting.hasVariables && strings.Contains(name, "${"):
		return w.unsupported("it would take ${ in a name for a variable", "")
	case n.upper && !w.keepCase && !id.exact && lowerName.MatchString(name):
		name = strings.ToUpper(name)
	}
	return atom(n.open + n.escapes.Replace(name) + n.close)
}
