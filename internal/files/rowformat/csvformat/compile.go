package csvformat

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

func (d *dialect) Select(fields []rowformat.Field) (*rowformat.Selection, error) {
	return d.layout.SelectColumns(fields)
}

func (d *dialect) Compile(query rowformat.Query) (*rowformat.Program, error) {
	program, err := d.layout.CompileColumns(query.Plan)
	if err != nil {
		return nil, d.misfit(query.Plan, err)
	}
	if err := misread(query.Plan, d.layout.Columns, program.Cells); err != nil {
		return nil, fmt.Errorf("%s: %w", d.layout.Name, err)
	}
	if check := d.decimalCheck(query.Plan, program.Cells); check != nil {
		afterLoading(program, func(_ eval.Worker, _ []byte, cells []string) error { return check(cells) })
	}
	switch {
	case !plan.IsCondition(query.Plan):
	case d.totalRows == 0:
		program.Batches = sync.OnceValue(program.Program.Batches)
	case !query.SelectsNothing:
		afterLoading(program, func(w eval.Worker, text []byte, _ []string) error {
			switch truth := w.Test(0).Truth; {
			case truth == lang.Invalid:
				return d.totalsError(text, "the condition cannot read it")
			case (truth == lang.True) != query.Invert:
				return d.totalsError(text, "it would be selected")
			}
			return nil
		})
	}
	return program, nil
}

// afterLoading makes a program check each row that it has loaded.
func afterLoading(program *rowformat.Program, check func(w eval.Worker, text []byte, cells []string) error) {
	newLoader := program.NewLoader
	program.NewLoader = func(w eval.Worker) rowformat.Loader {
		load := newLoader(w)
		return func(text []byte, cells []string) error {
			if err := load(text, cells); err != nil {
				return err
			}
			return check(w, text, cells)
		}
	}
}

// misfit words the mistakes that a condition has under this header. They may
// come from reading the header wrongly, so it also says how that was read.
func (d *dialect) misfit(n plan.Node, err error) error {
	l, hint := d.layout, rowerr.Phrase("")
	mistakes, _ := errors.AsType[*lang.Error](err)
	if mistakes == nil {
		return l.Misfit(n, err)
	}
	first := mistakes.Diagnostics[0]
	isUnknown := first.Code == lang.CodeUnknownField
	switch {
	case isUnknown && d.noHeader && placeOf(mistakes.Source[first.Span.Start:first.Span.End]) > len(l.Columns):
		hint = rowerr.Phrase("\n  if later rows have more cells than the first, say %v", rowerr.RaggedOption)
	case d.noHeader:
	case first.Code == lang.CodeAmbiguousField:
		hint = rowerr.Phrase("\n  with %v %v the columns are c1, c2, … by their places",
			rowerr.NoHeaderOption, rowerr.SkipOption.With(l.HeaderLine))
	case isUnknown && (first.Nearest == "" || len(l.Columns) == 1), slices.ContainsFunc(l.Names(), isQuantity):
		hint = rowerr.Phrase("\n  line %d was taken for the header and split at %s; "+
			"if that is wrong, see %v, %v, %v and %v",
			l.HeaderLine, delimiterName(l.Delimiter),
			rowerr.SkipOption, rowerr.NoHeaderOption, rowerr.DelimiterOption, rowerr.FormatOption)
	}
	return rowerr.New(rowerr.Columns, "%v%v", l.Misfit(n, err), hint)
}

// results compiles a plan that is known to fit the columns' names, for these ways
// of reading them. The function spells its result, and is safe for concurrent use.
func results(programs *rowformat.Programs, columns []eval.Column, n plan.Node) func(cells []string) string {
	records, _ := programs.Records(columns, n)
	if plan.IsCondition(n) {
		return func(cells []string) string { return records.TestRecord(cells).Truth.String() }
	}
	return func(cells []string) string {
		w := records.NewWorker()
		w.LoadRecord(cells)
		return w.Value(0).String()
	}
}

// invalid is how results spells an invalid answer or value.
const invalid = "invalid"

// decimalCheck returns a check that refuses a row whose result would be another if
// 1.234 had a thousands mark, in the columns where that is as likely as a decimal
// point. It returns nil if the plan uses no such column.
func (d *dialect) decimalCheck(n plan.Node, used []int) func(cells []string) error {
	ambiguous := slices.DeleteFunc(slices.Clone(used), func(i int) bool { return !d.isAmbiguous(i) })
	if len(ambiguous) == 0 {
		return nil
	}
	columns := slices.Clone(d.layout.Columns)
	for _, i := range ambiguous {
		columns[i].Notation.Decimal = lang.DecimalComma
	}
	byPoint, byComma := results(d.layout.Programs, d.layout.Columns, n), results(d.layout.Programs, columns, n)
	return func(cells []string) error {
		at := slices.IndexFunc(ambiguous, func(i int) bool { return fitsEitherMark(cells[i]) })
		if at < 0 {
			return nil
		}
		if a, b := byPoint(cells), byComma(cells); a == b || a == invalid || b == invalid {
			return nil
		}
		return rowerr.New(rowerr.DecimalMark,
			"%s is %s, whose point could be the decimal mark or a thousands mark\n"+
				"  hint: say which with %v or %v",
			lang.QuoteName(columns[ambiguous[at]].Name), rowerr.Quoted(cells[ambiguous[at]]),
			rowerr.DecimalOption.With("point"), rowerr.DecimalOption.With("comma"))
	}
}

func (d *dialect) isAmbiguous(column int) bool {
	_, found := slices.BinarySearch(d.ambiguous, column)
	return found
}
