package rows

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
)

// examinedUnknowns is how many unknown rows a worker searches for their null
// fields: enough to name the usual ones, at no cost to a long run.
const examinedUnknowns = 100

// A sieve is one worker's part in a Filter.
type sieve struct {
	invert     bool
	kept, rest encoder // nil where rows go nowhere

	record *eval.RecordWorker
	used   []int

	json    *eval.JSONWorker
	fields  []lang.Path
	lookout *lookout

	revise revision // nil for nearly every source

	unknowns int
	nulls    []string
}

func (s *sieve) work(row *Row, out *Output) error {
	var answer lang.Answer
	if s.record != nil {
		s.record.Load(row.Cells)
		answer = s.record.Test(0)
	} else {
		if err := s.json.Load(row.Text); err != nil {
			return err
		}
		if s.lookout.isWatching() {
			s.lookout.watch(row.Text)
		}
		answer = s.json.Test(0)
	}
	if s.revise != nil {
		var err error
		if answer, err = s.revise(row, answer); err != nil {
			return err
		}
	}
	switch answer.Truth {
	case lang.Invalid:
		return eval.Err(answer)
	case lang.Unknown:
		out.CountUnknown()
		if s.unknowns++; s.unknowns <= examinedUnknowns {
			s.noteNulls(row)
		}
	}
	if (answer.Truth == lang.True) != s.invert {
		if s.kept != nil {
			out.Kept = s.kept(out.Kept, row)
		}
		out.Keep()
	} else if s.rest != nil {
		out.Rest = s.rest(out.Rest, row)
	}
	return nil
}

// A revision takes a second look at a row and its answer. It is safe for concurrent use.
type revision func(*Row, lang.Answer) (lang.Answer, error)

// underMarks answers for JSON whose texts are read as the input says.
func underMarks(in Input, source *eval.Source) revision {
	if !in.HasMarks() {
		return nil
	}
	program, _ := eval.Objects(source, nil) // with no fields known it finds no mistake
	value := in.JSONValues()
	return func(row *Row, _ lang.Answer) (lang.Answer, error) {
		return program.Test(value(strings.TrimSpace(mem.String(row.Text)))), nil
	}
}

// underEitherMark refuses a record whose answer would be another if 1.234 had a
// thousands mark, in the columns where that is as likely as a decimal point.
func underEitherMark(layout *Layout, used []int, source *eval.Source) revision {
	doubtful := slices.DeleteFunc(slices.Clone(layout.eitherMark), func(i int) bool { return !slices.Contains(used, i) })
	if len(doubtful) == 0 {
		return nil
	}
	columns := slices.Clone(layout.Columns)
	for _, i := range doubtful {
		columns[i].Notation.Decimal = lang.DecimalComma
	}
	program, _ := eval.Records(columns, source) // the names are the same
	return func(row *Row, answer lang.Answer) (lang.Answer, error) {
		at := slices.IndexFunc(doubtful, func(i int) bool { return fitsEitherMark(row.Cells[i]) })
		if at < 0 || answer.Truth == lang.Invalid {
			return answer, nil
		}
		if other := program.Test(0, row.Cells).Truth; other == answer.Truth || other == lang.Invalid {
			return answer, nil
		}
		return answer, fmt.Errorf("%s is %s, whose point could be the decimal mark or a thousands mark\n  hint: say which with --decimal point or --decimal comma",
			lang.QuoteName(columns[doubtful[at]].Name), quoted(row.Cells[doubtful[at]]))
	}
}

func (s *sieve) noteNulls(row *Row) {
	for _, i := range s.used {
		if column := &row.Layout.Columns[i]; column.Value(row.Cells[i]).IsNull() {
			s.nulls = append(s.nulls, lang.QuoteName(column.Name))
		}
	}
	for _, field := range s.fields {
		if value := follow(strings.TrimSpace(mem.String(row.Text)), field); !branches(field) && (value == "" || value == "null") {
			s.nulls = append(s.nulls, field.String())
		}
	}
	slices.Sort(s.nulls)
	s.nulls = slices.Compact(s.nulls)
}

func nullFields(sieves []*sieve) (names []string) {
	for _, s := range sieves {
		names = append(names, s.nulls...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
