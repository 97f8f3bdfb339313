package sqlgen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// mapping is what the options say of the fields. Its keys are paths without their [*], such as items.price.
type mapping struct {
	// outer is the query that the clause stands in.
	outer       *table
	relations   map[string]*table
	expressions map[string]string
	columnTypes map[string]columnType
}

// table is the outer query, or the table of a relation.
type table struct {
	// prefix stands before the keys of its fields: "items." for items.price.
	prefix  string
	columns map[string][]identifier
	// isLimited says that columns is an allow-list.
	isLimited bool

	// These are set for a relation.
	name []identifier
	on   []joinedColumns
}

func parseMapping(e *engine, options Options) (m mapping, err error) {
	m.columnTypes, m.expressions = map[string]columnType{}, byPath(options.Expressions)
	for field, sql := range options.Expressions {
		switch {
		case strings.TrimSpace(sql) == "" || strings.Contains(sql, argMark):
			return m, fmt.Errorf("the expression of the field %s is empty, or has a NUL", words.Excerpt(field))
		case options.QuestionMarks && strings.Contains(sql, "?"):
			return m, fmt.Errorf("the expression of the field %s has a ?, which would be taken for a placeholder",
				words.Excerpt(field))
		}
	}
	if m.outer, err = m.addTable(e, "", options.Columns, options.Types); err != nil {
		return m, err
	}
	return m, m.addRelations(e, options.Relations)
}

// byPath returns the entries of an option with each path also in its usual spelling: user['id'] is user.id.
func byPath[T any](option map[string]T) map[string]T {
	entries := make(map[string]T, len(option))
	for _, field := range slices.Sorted(maps.Keys(option)) {
		entries[keyOf(field)] = option[field]
	}
	maps.Copy(entries, option)
	return entries
}

// keyOf returns a field of the options as the mapping has it. What is no path, such as Ship Mode, is one name.
func keyOf(field string) string {
	path, err := parser.ParsePath(field)
	if err != nil {
		return lang.QuoteName(field)
	}
	return slices.DeleteFunc(path, func(step lang.Step) bool { return step.Kind == lang.EachStep }).String()
}

func (m *mapping) addTable(e *engine, prefix string, columns, types map[string]string) (*table, error) {
	t := &table{prefix: prefix, columns: map[string][]identifier{}, isLimited: columns != nil}
	types = byPath(types)
	for field, name := range types {
		m.columnTypes[prefix+field] = e.typeNamed(name)
	}
	columns = byPath(columns)
	for _, field := range slices.Sorted(maps.Keys(columns)) {
		var ok bool
		if t.columns[field], ok = parseName(columns[field]); !ok {
			return nil, fmt.Errorf("the field %s is mapped to %s, which is not a column or table.column",
				words.Excerpt(prefix+field), lang.QuoteText(columns[field]))
		}
	}
	for field, column := range t.columns { // TypesOf knows a field only by the name of its column.
		name := column[len(column)-1].name
		if _, hasType := types[field]; !hasType && types[name] != "" && t.onlyColumnNamed(name, column) {
			m.columnTypes[prefix+field] = e.typeNamed(types[name])
		}
	}
	return t, nil
}

// onlyColumnNamed reports whether a name can mean nothing but that column: no other column, nor another's field.
func (t *table) onlyColumnNamed(name string, column []identifier) bool {
	for field, other := range t.columns {
		if (field == name || other[len(other)-1].name == name) && !slices.Equal(other, column) {
			return false
		}
	}
	return true
}

// tableRow is the row of the outer query, or the current row of a relation.
type tableRow struct {
	*table
	facts
	// related is nil for the outer query.
	related *subquery
}

// pathFrom returns the row that n starts from, and its steps from there. If n does more than that, the row is nil.
func (w *writer) pathFrom(n plan.Node) (*tableRow, lang.Path) {
	switch n := n.(type) {
	case *plan.Field:
		return w.outerRow, lang.Path{{Name: n.Name}}
	case *plan.Var:
		return w.variables[n.Variable].row, nil
	}
	if parent, step, ok := plan.LastStep(n); ok {
		row, path := w.pathFrom(parent)
		return row, path.With(step)
	}
	return nil, nil
}

// spellings returns the keys under which the options may have a path.
func (w *writer) spellings(path lang.Path) []string {
	if len(path) > 1 {
		return []string{path.String()}
	}
	name, header := path[0].Name, w.env.Row
	keys := []string{lang.QuoteName(name), name}
	if loose := words.LooseName(name); header.Find(name) != nil && slices.Equal(header.Find(loose), header.Find(name)) {
		keys = append(keys, loose) // origin_state names the CSV column Origin State here too.
	}
	return keys
}

func lookUp[T any](entries map[string]T, prefix string, keys []string) (entry T, ok bool) {
	for _, key := range keys {
		if entry, ok = entries[prefix+key]; ok {
			break
		}
	}
	return entry, ok
}

// field returns the term of a row's own field, or of a longer path that the options map. Any other node has none.
func (w *writer) field(n plan.Node) (_ term, ok bool) {
	row, path := w.pathFrom(n)
	if row == nil || path == nil {
		return term{}, false
	}
	keys, f := w.spellings(path), row.facts
	for _, step := range path {
		f = f.member(step.Name, n.Info().Type)
	}
	f.held, _ = lookUp(w.columnTypes, row.prefix, keys)
	f.key = row.prefix + keys[0]

	if relation, ok := lookUp(w.relations, row.prefix, keys); ok {
		return w.relationTerm(relation, row, f), true
	}
	if sql, ok := lookUp(w.expressions, row.prefix, keys); ok {
		f.isComputed = true
		return w.wholeColumn(atom("("+sql+")"), f), true
	}
	column, ok := lookUp(row.columns, "", keys)
	switch {
	case ok:
	case len(path) > 1:
		return term{}, false
	case row.isLimited || path[0].Kind != lang.NameStep:
		return standIn(w.noColumn(row, path[0].Name)), true
	default:
		column = []identifier{{name: path[0].Name}}
	}
	return w.wholeColumn(w.columnOf(row, column), f), true
}

func (w *writer) noColumn(row *tableRow, field string) fragment {
	message := "there is no column for the field " + words.Excerpt(row.prefix+lang.QuoteName(field))
	allowed := slices.Collect(maps.Keys(row.columns))
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(w.expressions)), maps.Keys(w.relations)) {
		if name, ok := strings.CutPrefix(key, row.prefix); ok {
			allowed = append(allowed, name)
		}
	}
	slices.Sort(allowed)
	if nearest := words.Nearest(field, allowed); nearest != "" {
		message += "; did you mean " + words.Excerpt(nearest) + "?"
	}
	return w.report(lang.CodeUnknownField, message, "")
}

// naming is how a dialect spells a name.
type naming struct {
	open, close string
	escapes     *strings.Replacer
	// maxBytes is the length beyond which the engine would cut the name, and might find another column.
	maxBytes int
	// upper says that a name created without quotes is kept in upper case.
	upper bool
	// hideMarks, if set, respells a quoted name so that it has no ? and no @.
	hideMarks func(quoted string) string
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
	namePart  = words.Regexp("`(?:[^`]|``)+`|[^.`]+")
	lowerName = words.Regexp(`^[a-z_][a-z0-9_]*$`)
)

// parseName reads a column or a table as the options give it.
func parseName(s string) (name []identifier, ok bool) {
	parts := namePart().FindAllString(s, -1)
	for _, part := range parts {
		exact := part[0] == '`'
		if exact {
			part = strings.ReplaceAll(part[1:len(part)-1], "``", "`")
		}
		name = append(name, identifier{part, exact})
	}
	return name, s != "" && strings.Join(parts, ".") == s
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
	case n.upper && !w.options.KeepCase && !id.exact && lowerName().MatchString(name):
		name = strings.ToUpper(name)
	}
	quoted := n.open + n.escapes.Replace(name) + n.close
	switch {
	case !placeholderLike().MatchString(name):
	case n.hideMarks != nil:
		quoted = n.hideMarks(quoted)
	case !w.options.Inline || w.options.QuestionMarks:
		return w.unsupported("a library could take the ? or @ in the column's name for a placeholder",
			"if yours leaves quoted names alone, write the name in Options.Expressions")
	}
	return atom(quoted)
}
