package sqlgen

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// Relation says that the elements of a list field are the rows of another table.
type Relation struct {
	// Table is the related table, or schema.table.
	Table string
	// On maps columns of Table to those of the outer query that they must equal, as "order_id" to "orders.id".
	// For a relation inside another, the outer columns are those of the other's table.
	On map[string]string
	// Columns maps the elements' fields to columns of Table. If it or the Columns
	// around it is not nil, a field that it leaves out is an error.
	Columns map[string]string
	// Types is [Options.Types] for the elements' fields.
	Types map[string]string
}

// joinedColumns are a column of a related table, and the outer one that it equals.
type joinedColumns struct{ inner, outer []identifier }

func (m *mapping) addRelations(e *engine, relations map[string]Relation) error {
	m.relations = map[string]*table{}
	for _, field := range slices.Sorted(maps.Keys(relations)) {
		relation, key := relations[field], keyOf(field)
		t, err := m.addTable(e, key+".", relation.Columns, relation.Types)
		if err != nil {
			return err
		}
		if !t.parseJoin(relation) {
			return fmt.Errorf("the relation %s needs a Table, and an On that maps its columns to outer ones",
				words.Excerpt(field))
		}
		m.relations[key] = t
	}
	for _, t := range m.relations { // An allow-list that stopped at a relation would be no allow-list.
		t.isLimited = t.isLimited || m.outer.isLimited
		for _, around := range m.relations {
			t.isLimited = t.isLimited || around.isLimited && strings.HasPrefix(t.prefix, around.prefix)
		}
	}
	return nil
}

func (t *table) parseJoin(relation Relation) (ok bool) {
	t.name, ok = parseName(relation.Table)
	for _, column := range slices.Sorted(maps.Keys(relation.On)) {
		inner, isInner := parseName(column)
		outer, isOuter := parseName(relation.On[column])
		t.on, ok = append(t.on, joinedColumns{inner, outer}), ok && isInner && isOuter
	}
	return ok && t.on != nil
}

// relatedRows is the value of a list field that is a relation: the rows of table that belong to owner.
type relatedRows struct {
	*table
	owner *tableRow
}

func (w *writer) relationTerm(relation *table, owner *tableRow, f facts) term {
	return term{
		kinds: lang.List, facts: f, rows: &relatedRows{relation, owner}, isAbsent: w.never,
		write: func(use) fragment {
			return w.unsupported("the rows of a relation have no order, and can only be counted or looped over",
				"to test for none, write is blank")
		},
	}
}

// subquery is one use of a related table.
//
// Inside it, a bare name such as "id" means the related table's column if there is one, even where the outer
// query's was meant. So if it has bare names of the outer query, it sees the table's columns only under new names.
type subquery struct {
	alias   fragment
	renames bool
	// renamed lists the columns that have been given new names.
	renamed []string
}

// columnOf writes a column of a row.
func (w *writer) columnOf(row *tableRow, column []identifier) fragment {
	q := row.related
	if q == nil {
		return w.qualified(column)
	}
	name := w.name(column[len(column)-1]).text
	if q.renames {
		if !slices.Contains(q.renamed, name) {
			q.renamed = append(q.renamed, name)
		}
		name = q.newName(slices.Index(q.renamed, name))
	}
	return atom(q.alias.text + "." + name)
}

func (q *subquery) newName(i int) string { return q.alias.text + "_" + strconv.Itoa(i+1) }

// currentRow returns the element of a loop over a relation.
func (w *writer) currentRow(list term) term {
	rows := list.rows
	joinsBareName := rows.owner.related == nil && slices.ContainsFunc(rows.on, func(pair joinedColumns) bool {
		return len(pair.outer) == 1
	})
	q := &subquery{alias: w.variable(), renames: w.mixesBareNames || joinsBareName}
	return term{
		node: list.node, kinds: lang.Object, row: &tableRow{rows.table, list.element(list.declared.Elements()), q},
		write: func(use) fragment { return w.unsupported("of a related row, only the fields can be tested", "") },
	}
}

// overRows writes a loop over a relation.
func (w *writer) overRows(list term, f aggregate, body func(element term) fragment) fragment {
	element := w.currentRow(list)
	row, owner := element.row, list.rows.owner
	var tests []fragment
	for _, pair := range row.on {
		outer := w.qualified(pair.outer)
		if qualifier := pair.outer[:len(pair.outer)-1]; len(qualifier) == 0 || owner.isNamed(qualifier) {
			outer = w.columnOf(owner, pair.outer)
		}
		tests = append(tests, w.compared(w.columnOf(row, pair.inner), "=", outer))
	}
	selected := body(element)
	if !f.ofRows.has(2) {
		tests = append(tests, selected)
	}
	return w.fill(f.ofRows, w.from(row), atom(w.and(tests...).text), selected).having(selected.number &^ wide)
}

func (t *table) isNamed(qualifier []identifier) bool {
	return t.name != nil && qualifier[len(qualifier)-1].name == t.name[len(t.name)-1].name
}

// from writes what a subquery selects from. Only after its body is it known which columns that needs.
func (w *writer) from(row *tableRow) fragment {
	q := row.related
	source := w.qualified(row.name).text + " AS " + q.alias.text
	if !q.renames {
		return atom(source)
	}
	columns := make([]string, len(q.renamed))
	for i, name := range q.renamed {
		columns[i] = q.alias.text + "." + name + " AS " + q.newName(i)
	}
	return atom("(SELECT " + strings.Join(columns, ", ") + " FROM " + source + ") AS " + q.alias.text)
}

// hasRelationBesideBareName reports whether one of the tests in n could put a bare name inside a subquery.
func (w *writer) hasRelationBesideBareName(n plan.Node) bool {
	switch n.(type) {
	case *plan.Logic, *plan.Not:
		return slices.ContainsFunc(plan.Children(n), w.hasRelationBesideBareName)
	}
	var hasRelation, hasBareName bool
	plan.Walk(n, func(part plan.Node) bool {
		path := plan.PathOf(part)
		if path == nil {
			return true
		}
		keys := w.spellings(path)
		_, isRelation := lookUp(w.relations, "", keys)
		_, isExpression := lookUp(w.expressions, "", keys)
		column, isMapped := lookUp(w.outer.columns, "", keys)
		isColumn := !isRelation && (isExpression || isMapped || len(path) == 1)
		hasRelation = hasRelation || isRelation
		hasBareName = hasBareName || isColumn && (isExpression || len(column) < 2)
		return !isRelation && !isColumn
	})
	return hasRelation && hasBareName
}

// checkNames reports each field in n that has no column, and each parameter that has no value, without writing n.
// If n gives the rows of a relation, or one such row, it returns the term for that.
func (w *writer) checkNames(n plan.Node) term {
	defer w.pointAt(n)()
	w.muted = false
	if t, ok := w.field(n); ok {
		return t
	}
	switch n := n.(type) {
	case *plan.Param:
		return w.term(n)
	case *plan.Var:
		return w.variables[n.Variable]
	case *plan.Loop:
		return w.checkLoop(n)
	}
	call, isCall := n.(*plan.Call)
	_, isIs := n.(*plan.Is)
	seesNoFields := isIs || isCall && !call.Func.External && call.Func.Name == "length"
	for _, child := range plan.Children(n) {
		if t := w.checkNames(child); !seesNoFields {
			w.checkWholeUse(t)
		}
	}
	return term{}
}

func (w *writer) checkLoop(n *plan.Loop) term {
	list := w.checkNames(n.List)
	w.variables[n.Variable] = term{}
	if list.rows != nil {
		w.variables[n.Variable] = w.currentRow(list)
	} else {
		w.checkWholeUse(list)
	}
	body := w.checkNames(n.Body)
	if body.row != nil { // items[*] is the rows again.
		return w.relationTerm(body.row.table, body.row, list.facts)
	}
	return body
}

// checkWholeUse reports related rows that are used whole, which would show the fields that their allow-list leaves out.
func (w *writer) checkWholeUse(t term) {
	if t.rows != nil && t.rows.isLimited || t.row != nil && t.row.isLimited {
		w.muted = false
		w.report(lang.CodeUnknownField, w.quoted(w.at)+" takes related rows whole, and only some fields have columns",
			"name a field of each row, as in items[*].price")
	}
}
