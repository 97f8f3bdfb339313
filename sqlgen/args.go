package sqlgen

import (
	"database/sql"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// argMark stands on both sides of an argument's index until the clause is
// finished. Only then is it known how often, and in what order, each is used.
const argMark = "\x00"

func (w *writer) bind(arg any) fragment {
	i, known := w.argAt[arg]
	if !known {
		i, w.args = len(w.args), append(w.args, arg)
		w.argAt[arg] = i
	}
	return atom(argMark + strconv.Itoa(i) + argMark)
}

// countArgs returns how many arguments a fragment needs.
func (w *writer) countArgs(c fragment) int {
	if !w.reusesArgs {
		return strings.Count(c.text, argMark) / 2
	}
	distinct := map[string]bool{}
	for i, part := range strings.Split(c.text, argMark) {
		if i%2 == 1 {
			distinct[part] = true
		}
	}
	return len(distinct)
}

// maxListArgs is the longest list whose items are bound one by one, where a dialect can bind it whole.
const maxListArgs = 100

// asOneArgument binds a long list of texts, or of numbers that are all whole or all not.
func (w *writer) asOneArgument(constants []term, kind lang.Kind) (_ fragment, ok bool) {
	if w.options.Inline || w.lists.contains == "" || len(constants) <= maxListArgs {
		return fragment{}, false
	}
	items, sqlType := make([]string, len(constants)), w.types.integer
	for i, constant := range constants {
		v := w.comparable(constant.value, kind)
		items[i] = string(v.AppendText(nil, w.env.Zone))
		switch {
		case kind == lang.Text && w.isText(items[i]):
			items[i] = w.lists.quote(items[i])
		case v.Kind() != lang.Number || v.IsBig() || v.IsFloat32() || math.IsInf(v.Float(), 0):
			return fragment{}, false
		case !v.IsInt():
			sqlType = w.types.decimal
		}
	}
	list := w.bind(w.lists.open + strings.Join(items, ",") + w.lists.close)
	if kind == lang.Number && w.lists.numbers != "" {
		list = w.fill(w.lists.numbers, list, atom(sqlType))
	}
	return list, true
}

// hasRoomForArgs reports whether the engine takes that many arguments after the caller's own.
func (w *writer) hasRoomForArgs(count int) bool {
	return w.maxArgs == 0 || count == 0 || w.options.FirstPlaceholder-1+count <= w.maxArgs
}

// checkArgs reports a clause that has more arguments than the engine takes.
func (w *writer) checkArgs(condition fragment) {
	if count := w.countArgs(condition); !w.hasRoomForArgs(count) {
		w.muted = false
		w.report(CodeClauseLimit,
			fmt.Sprintf("the clause needs %d arguments, and %s takes at most %d in a query", count, w.title, w.maxArgs),
			"write the values into the clause with Options.Inline, or let Split leave the long list to Go")
	}
}

// finish adds the parentheses, and turns the marks into placeholders.
func (w *writer) finish(condition fragment) Clause {
	text := condition.text
	if w.readsAlias && condition.precedence == lang.PrecOperand && !strings.HasSuffix(text, ")") {
		text += " IS TRUE"
	}
	var clause Clause
	parts := strings.Split("("+text+")", argMark)
	placeholders := map[int]string{}
	for i := 1; i < len(parts); i += 2 {
		index, _ := strconv.Atoi(parts[i])
		if w.reusesArgs && placeholders[index] != "" {
			parts[i] = placeholders[index]
			continue
		}
		parts[i] = w.placeholder
		if w.placeholder != "?" {
			parts[i] += strconv.Itoa(w.options.FirstPlaceholder + len(clause.Args))
		}
		placeholders[index] = parts[i]
		arg := w.args[index]
		if w.namesArgs {
			arg = sql.Named(parts[i][1:], arg)
		}
		clause.Args = append(clause.Args, arg)
	}
	clause.SQL = strings.Join(parts, "")
	return clause
}
