package sqlgen

import (
	"errors"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// maxBuiltBytes bounds the bytes of all the fragments of one clause together. SQL
// must often repeat an operand, so nesting can double the text at each level.
// This is room for the longest in list, and is used up within a second.
const maxBuiltBytes = 64 << 20

// nodeCost is what visiting a node counts against maxBuiltBytes, so that loops over written lists end too.
const nodeCost = 64

// writer holds what is known while one clause is written.
type writer struct {
	*engine
	mapping
	options Options
	args    []any
	argAt   map[any]int
	built   int

	outerRow *tableRow
	// mixesBareNames says that a subquery of the condition at hand may hold a column that has no table before it.
	mixesBareNames bool

	env       *plan.Env               // of the condition at hand, where several are joined
	constant  map[plan.Node]bool      // nodes that are the same in every row and at any time
	rowFree   map[plan.Node]bool      // those, and nodes that depend only on the engine's clock
	variables map[*plan.Variable]term // the current element of each loop
	taken     map[string]bool         // lower-case names that a variable must not hide
	declared  int
	trying    bool // the node at hand is inside try()

	at       plan.Node // what a mistake points at
	mistakes []lang.Diagnostic
	reported map[lang.Expr]bool
	muted    bool // the comparison at hand has a mistake already
}

func newWriter(dialect Dialect, options Options) (*writer, error) {
	dialect, err := Lookup(string(dialect))
	if err != nil {
		return nil, err
	}
	if options.FirstPlaceholder < 0 {
		return nil, errors.New("the first placeholder cannot be negative")
	}
	options.FirstPlaceholder = max(options.FirstPlaceholder, 1)
	w := &writer{
		engine: engineOf(dialect), options: options, argAt: map[any]int{}, variables: map[*plan.Variable]term{},
	}
	if options.QuestionMarks {
		marking := *w.engine
		marking.placeholder, marking.reusesArgs, marking.namesArgs = "?", false, false
		w.engine = &marking
	}
	w.mapping, err = parseMapping(w.engine, options)
	return w, err
}

// joined writes a filter's plan. It stops at the first of the joined conditions
// that has mistakes, since an error shows one source text.
func (w *writer) joined(n plan.Node) (fragment, error) {
	joined := plan.Joined(n)
	if joined == nil {
		w.begin(n)
		return w.condition(n, onlyTruth), w.err()
	}
	parts := make([]fragment, len(joined.Parts))
	for i, part := range joined.Parts {
		var err error
		if parts[i], err = w.joined(part); err != nil {
			return fragment{}, err
		}
	}
	return w.junction(joined.Op, parts), w.err()
}

// begin prepares for one condition, or for a part of one that lies outside all loops.
func (w *writer) begin(root plan.Node) {
	w.env, w.at = &root.Info().Source.Env, root
	w.constant, w.reported, w.taken = map[plan.Node]bool{}, map[lang.Expr]bool{}, map[string]bool{}
	w.rowFree = map[plan.Node]bool{}
	for _, column := range w.outer.columns {
		w.taken[strings.ToLower(column[0].name)] = true
	}
	for _, relation := range w.relations {
		for _, pair := range relation.on {
			w.taken[strings.ToLower(pair.outer[0].name)] = true
		}
	}
	w.outerRow = &tableRow{table: w.outer}
	if w.env.Row != nil {
		w.outerRow.layout = w.env.Types.LayoutOf(w.env.Row.Go)
	}
	w.mixesBareNames = len(w.relations) > 0 && w.hasRelationBesideBareName(root)
	w.survey(root)
}

func (w *writer) err() error {
	if len(w.mistakes) == 0 {
		return nil
	}
	return w.at.Info().Source.Tree.Error(w.mistakes...)
}

// survey notes the names in use, and what each node depends on. The checker has
// folded most constants, but not now(), which is one if the filter has its own clock.
func (w *writer) survey(n plan.Node) {
	constant, rowFree := true, true
	for _, child := range plan.Children(n) {
		w.survey(child)
		constant, rowFree = constant && w.constant[child], rowFree && w.rowFree[child]
	}
	switch n := n.(type) {
	case *plan.Field:
		w.taken[strings.ToLower(n.Name)], rowFree = true, false
	case *plan.Var, *plan.Param, *plan.Row:
		rowFree = false
	case *plan.Call:
		rowFree, constant = rowFree && !n.Func.External, constant && (!n.Func.Varies || w.env.Clock != nil)
	}
	w.constant[n], w.rowFree[n] = constant && rowFree, rowFree
}

// evaluate computes a constant node, as the filter would.
func (w *writer) evaluate(n plan.Node) value.Value {
	if c, ok := n.(*plan.Const); ok {
		return c.Value
	}
	v := eval.Constant(n)
	if v.Kind() == lang.InvalidKind {
		w.report(CodeNotInDialect, w.quoted(n)+" is invalid in every row", "")
		return value.Value{}
	}
	return v
}

// variable returns a new name for the element of a loop.
func (w *writer) variable() fragment {
	for {
		w.declared++
		if name := "e" + strconv.Itoa(w.declared); !w.taken[name] {
			return atom(name)
		}
	}
}

// pointAt makes n what mistakes point at, until the function it returns is called.
func (w *writer) pointAt(n plan.Node) func() {
	outer := w.at
	w.at = n
	return func() { w.at = outer }
}

// unsupported reports that the node at hand cannot be written, and returns a stand-in.
func (w *writer) unsupported(why, hint string) fragment {
	message := w.quoted(w.at) + " cannot be written for " + w.title
	if why != "" {
		message += ": " + why
	}
	return w.report(CodeNotInDialect, message, hint)
}

func (w *writer) report(kind lang.Code, message, hint string) fragment {
	const maxMistakes = 20 // more than anyone reads
	e := w.at.Info().Expr
	if !w.muted && !w.reported[e] && len(w.mistakes) < maxMistakes {
		w.reported[e] = true
		w.mistakes = append(w.mistakes, lang.Diagnostic{Code: kind, Span: e.Where(), Message: message, Hint: hint})
	}
	w.muted = true
	return atom("NULL")
}

func (w *writer) quoted(n plan.Node) string { return words.Excerpt(n.Info().Text()) }

// spend reports whether there is room for that many more bytes.
func (w *writer) spend(bytes int) bool {
	if w.built > maxBuiltBytes {
		return false
	}
	w.built += bytes
	if w.built > maxBuiltBytes && len(w.mistakes) == 0 {
		w.muted = false
		w.report(CodeClauseLimit, "the SQL for "+w.quoted(w.at)+" grows too long",
			"nest fewer functions and lists inside each other")
	}
	return w.built <= maxBuiltBytes
}
