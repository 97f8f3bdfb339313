package rowformat

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/absent"
	"github.com/rowsift/rowsift/lang"
)

// A Query is a condition or an expression, and how it is to be run.
type Query struct {
	Plan plan.Node
	// Invert says that the rows which do not match are the selected ones.
	Invert bool
	// SelectsNothing says that the plan only computes a value, even if that is true or false.
	SelectsNothing bool
	// Watch, if set, is shown the rows that name their own fields.
	Watch *absent.Watch
}

// A Program is a query compiled for one layout. It is safe for concurrent use.
type Program struct {
	eval.Program
	Plan  plan.Node
	Cells []int // the columns that it reads
	// NewLoader returns the loader for one of the program's workers.
	NewLoader func(w eval.Worker) Loader
	// Batches, if set, compiles a condition for batches of rows once, when it is first called.
	Batches func() (newTest func(*eval.Batch) func() eval.Answers)
	// NullFields lists the program's fields that are null in a row.
	NullFields func(text []byte, cells []string) []string
}

// A Counting says that a job's work needs to see only the first rows with each answer to a condition, and any
// that are invalid. The others may be tested in batches and only counted: the true ones as kept.
type Counting struct {
	Condition *Program
	// First is how many rows with each answer each worker must see.
	First int
}

// A CountingHandle is embedded in rows.Plan, so that the command can give that a Counting.
type CountingHandle struct{ behind Counting }

func (h *CountingHandle) counting() *Counting { return &h.behind }

// CountingOf returns the Counting of a *rows.Plan.
func CountingOf(plan interface{ counting() *Counting }) *Counting { return plan.counting() }

// A Loader gives a worker its next row. An error makes the row a bad one.
type Loader func(text []byte, cells []string) error

// Paths lists the fields that a plan reads, in rows that name their own.
func Paths(n plan.Node) (paths []lang.Path) {
	for _, field := range plan.Fields(n) {
		if _, isRow := field.Node.(*plan.Row); !isRow {
			paths = append(paths, field.Path)
		}
	}
	return paths
}

// KeyOf returns the key of a flat row that the names at the start of a path spell, such as http.status.
func KeyOf(path lang.Path) string {
	var names []string
	for i := 0; i < len(path) && path[i].Kind == lang.NameStep; i++ {
		names = append(names, path[i].Name)
	}
	return strings.Join(names, ".")
}

// Expects returns what a job that runs a plan is going to look for: its
// columns, and those of its texts that could be taken for null, such as 'NA'.
func Expects(n plan.Node) (columns, texts []string) {
	for _, path := range Paths(n) {
		names := make([]string, len(path))
		for i, step := range path {
			names[i] = step.Name
		}
		columns = append(columns, strings.Join(names, ".")) // http.code is one name in a header
	}
	plan.Walk(n, func(n plan.Node) bool {
		if constant, ok := n.(*plan.Const); ok {
			texts = appendNullWords(texts, constant.Value)
		}
		return true
	})
	return columns, texts
}

func appendNullWords(texts []string, v value.Value) []string {
	switch {
	case v.Kind() == lang.List:
		for element := range v.Elements() {
			texts = appendNullWords(texts, element)
		}
	case v.Kind() == lang.Text && v.Text() != "" && value.IsNullWord(v.Text()) && !slices.Contains(texts, v.Text()):
		texts = append(texts, v.Text())
	}
	return texts
}
