package rows

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
)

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
