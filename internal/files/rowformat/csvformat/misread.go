package csvformat

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/lang"
)

// This file refuses a condition that is sound by itself, but most likely means something else for these columns.

// misread returns the error for the first such part of a plan that uses the columns at those places, or nil.
func misread(root plan.Node, columns []eval.Column, used []int) (err error) {
	hasCommas := slices.ContainsFunc(used, func(i int) bool { return columns[i].Notation.Decimal == lang.DecimalComma })
	plan.Walk(root, func(n plan.Node) bool {
		if err == nil && hasCommas {
			err = numberInFileNotation(n)
		}
		if err == nil {
			err = countsWithDates(n, columns)
		}
		return err == nil
	})
	return err
}

// roundThousands matches 1.000 and 12.500. Few people type a fraction with a zero at its end.
var roundThousands = words.Regexp(`^-?[1-9]\d{0,2}\.\d\d0$`)

// numberInFileNotation refuses a number that was typed as a file with decimal commas would write it.
func numberInFileNotation(n plan.Node) error {
	constant, ok := n.(*plan.Const)
	if !ok || constant.Source == nil {
		return nil
	}
	typed := constant.Text()
	if given := constant.Source.Params[strings.TrimPrefix(typed, "$")]; given.IsArgument() {
		typed = given.Text()
		fitsOnlyComma := isAmountIn(typed, lang.DecimalComma) && !isAmountIn(typed, lang.DecimalPoint)
		if fitsOnlyComma && strings.Contains(typed, ",") {
			return rowerr.New(rowerr.DecimalMark,
				"%s is %s, but a parameter takes a decimal point, whatever the columns have\n  hint: write %s",
				constant.Text(), rowerr.Quoted(typed),
				rowerr.Quoted(strings.NewReplacer(".", "", ",", ".").Replace(typed)))
		}
	} else if constant.Value.Kind() == lang.Number {
		typed = strings.Trim(typed, `'"`)
	}
	if !roundThousands().MatchString(typed) {
		return nil
	}
	return rowerr.New(rowerr.DecimalMark,
		"the columns have decimal commas, but in a condition the point of %s is a decimal point\n"+
			"  hint: write %s for thousands, or %s for a fraction",
		typed, strings.Replace(typed, ".", "", 1), strings.TrimSuffix(typed, "0"))
}

// countsWithDates refuses end - start and start + 7 on a column of dates such as 20240131,
// where the next day may be 70 more.
func countsWithDates(n plan.Node, columns []eval.Column) error {
	sum, ok := n.(*plan.Arithmetic)
	if !ok || sum.Op != lang.OpAdd && sum.Op != lang.OpSubtract || len(sum.Args) != 2 {
		return nil
	}
	holdsDates := func(n plan.Node) bool {
		field, ok := n.(*plan.Field)
		isCompact := func(i int) bool { return columns[i].CompactDates }
		return ok && slices.ContainsFunc(eval.HeaderType(columns).Find(field.Name), isCompact)
	}
	step, _ := plan.ConstantOf(sum.Args[1])
	if step.Kind() != lang.Number && !holdsDates(sum.Args[1]) || !holdsDates(sum.Args[0]) {
		return nil
	}
	return rowerr.New(rowerr.Columns, "%s would count with the digits of dates such as 20240131, and not in days\n"+
		"  hint: put each such column in timestamp() for its date, or in number() for its digits",
		rowerr.Quoted(sum.Text()))
}
