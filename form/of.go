package form

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Of returns a form that keeps the same rows as a condition. If there is none,
// its error is a [*lang.Error] that points at each part in the way.
//
// The platform may be "". With one, a value may be computed, as in due + 365.
func Of(tree *lang.Tree, platform string) (*Form, error) {
	w := &rowWriter{tree: tree}
	var known bool
	if w.platform, known = platforms[normal(platform)]; !known {
		var m mistakes
		m.unknown(place{}, "platform", platform, namesOf(platforms), namesOf(platforms))
		return nil, m.err()
	}
	f := &Form{Platform: normal(platform), Match: matchAll, Conditions: []Condition{}}
	if literal, ok := lang.Unparen(tree.Root).(*lang.Literal); ok && literal.Value.Any() == true {
		return f, nil
	}
	top := w.condition(tree.Root, false, 0)
	if w.obstacles != nil {
		return nil, lang.NewError(tree.Source, w.obstacles...)
	}
	f.Conditions = []Condition{top}
	if top.isGroup() {
		f.Match, f.Conditions = top.Match, top.Conditions
	}
	return f, nil
}

// A rowWriter makes the rows of a form from a syntax tree. It reads the tree and not the plan, since a form
// keeps what was written: parameters, the spelling of values, and fields and functions that nobody has declared.
type rowWriter struct {
	tree      *lang.Tree
	platform  platform
	obstacles []lang.Diagnostic
}

func (w *rowWriter) refuse(e lang.Expr, why, hint string) {
	span := e.Where()
	if span.End > len(w.tree.Source) {
		span = lang.Span{} // a tree joined from others has no text of its own
	}
	if len(w.obstacles) < maxMistakes {
		message := words.Excerpt(w.tree.Text(e)) + " has no form: " + why
		w.obstacles = append(w.obstacles, lang.Diagnostic{Code: CodeNoForm, Span: span, Message: message, Hint: hint})
	}
}

// condition returns e, or its negation. Groups have no not, so it moves down to the rows.
func (w *rowWriter) condition(e lang.Expr, not bool, depth int) Condition {
	e = lang.Unparen(e)
	operation, _ := e.(*lang.Operation)
	switch {
	case depth > maxGroupDepth:
		w.refuse(e, tooDeep, "")
	case operation == nil || operation.Op.IsArithmetic():
		return w.truth(e, not)
	case operation.Op == lang.OpNot:
		return w.condition(operation.Args[0], !not, depth)
	case operation.Op == lang.OpAnd || operation.Op == lang.OpOr:
		return w.group(operation, not, depth)
	case (operation.Op == lang.OpIsTrue || operation.Op == lang.OpIsFalse) && isCondition(operation.Args[0]):
		none := noneOf(w.condition(operation.Args[0], operation.Op == lang.OpIsFalse, depth+2))
		if operation.Negated == not {
			return noneOf(none)
		}
		return none
	default:
		return w.comparison(operation, not)
	}
	return Condition{}
}

func isCondition(e lang.Expr) bool {
	operation, ok := lang.Unparen(e).(*lang.Operation)
	return ok && !operation.Op.IsArithmetic()
}

func noneOf(c Condition) Condition {
	if c.Match == matchAny {
		return Condition{Match: matchNone, Conditions: c.Conditions}
	}
	return Condition{Match: matchNone, Conditions: []Condition{c}}
}

func (w *rowWriter) group(e *lang.Operation, not bool, depth int) Condition {
	group := Condition{Match: matchAny}
	if (e.Op == lang.OpAnd) != not {
		group.Match = matchAll
	}
	for _, arg := range e.Args {
		if c := w.condition(arg, not, depth+1); c.Match == group.Match {
			group.Conditions = append(group.Conditions, c.Conditions...)
		} else {
			group.Conditions = append(group.Conditions, c)
		}
	}
	return group
}

// truth returns the row for a field that stands alone as a condition.
func (w *rowWriter) truth(e lang.Expr, not bool) Condition {
	c, ok := subjectOf(e)
	if !ok {
		w.refuse(e, "a row compares one field with a value or another field", "")
	}
	c.Operator = (operator{op: lang.OpIsTrue}).name()
	if not && hasEach(e) {
		c.Not = true // some element is false is not the reverse of some element is true
	} else if not {
		c.Operator = operator{op: lang.OpIsFalse}.name()
	}
	return c
}

// subjectOf starts the row for a field, or for a function of one.
func subjectOf(e lang.Expr) (c Condition, ok bool) {
	if call, isCall := lang.Unparen(e).(*lang.Call); isCall && len(call.Args) == 1 {
		c.Function, e = strings.ToLower(call.Name), call.Args[0]
		if name, labelled := functionsByLabel[normal(c.Function)]; labelled && name != c.Function {
			return c, false // a caller's function whose name would be read as a label
		}
	}
	path, ok := lang.PathOf(e)
	if ok {
		c.Field = writeField(path)
	}
	return c, ok
}

func (w *rowWriter) comparison(e *lang.Operation, not bool) Condition {
	o, args := operator{e.Op, e.Negated}, e.Args
	c, ok := subjectOf(args[0])
	swappable := o.op == lang.OpEqual || o.op == lang.OpIsDistinct || o.op.IsOrdering()
	if swappable && (!ok || isPath(args[0]) && !isPath(args[1])) {
		if mirrored, found := subjectOf(args[1]); found {
			c, ok, o.op, args = mirrored, true, o.op.Mirror(), []lang.Expr{args[1], args[0]}
		}
	}
	switch {
	case operator{op: o.op}.name() == "":
		w.refuse(e, "no row has the operator "+o.op.String(), "")
	case !ok && o.op == lang.OpIn && isPath(args[1]):
		w.refuse(e, "a row starts with a field", "test a list with contains")
	case !ok:
		w.refuse(args[0], "a row starts with a field, or a function of one field", "")
	case len(args) == 3 && o.op != lang.OpBetween:
		w.refuse(e, "a row has no escape", "escape with a backslash, which needs no clause")
	default:
		w.fill(&c, o, args[1:])
	}
	// With [*], a not inside the comparison is another thing than one around it.
	c.Not = not
	if !hasEach(e) {
		c.Not, o.negated = false, o.negated != not
	}
	c.Operator = o.name()
	if c.Operator == "" {
		if hasEach(e) {
			w.refuse(e, "a negated operator with [*] has two readings",
				"for no element, put not before the whole comparison; a form cannot say it of some element")
		}
		c.Not, c.Operator = true, operator{op: o.op}.name()
	}
	return c
}

func isPath(e lang.Expr) bool {
	_, ok := lang.PathOf(e)
	return ok
}

// fill gives the row what stands after its operator.
func (w *rowWriter) fill(c *Condition, o operator, operands []lang.Expr) {
	takes := o.takes()
	if takes == NoValue {
		return
	}
	list, isList := operands[0].(*lang.Sequence)
	switch path, named := lang.PathOf(operands[0]); {
	case takes == TwoValues:
		c.Value = w.values(operands, o)
	case named:
		c.OtherField = writeField(path)
	case takes == OneValue:
		c.Value = w.value(operands[0], o)
	case isList:
		c.Value = w.values(list.Items, o)
	default:
		w.refuse(operands[0], "in takes a list of values or a field", "")
	}
}

func (w *rowWriter) values(items []lang.Expr, o operator) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = w.value(item, o)
	}
	return values
}

func (w *rowWriter) value(e lang.Expr, o operator) any {
	e = lang.Unparen(e)
	if param, ok := e.(*lang.Param); ok {
		return map[string]string{"parameter": param.Name}
	}
	if literal, sign := signedLiteral(e); literal != nil {
		if value := w.literal(literal, sign, o); value != nil {
			return value
		}
		w.refuse(e, "it is not a value that "+o.op.String()+" takes", "")
		return nil
	}
	// Any platform will do for telling whether one would help.
	switch spelled := max(w.platform, '"').spell(e); {
	case spelled == "" || !isComputed(e, spelled, o):
		w.refuse(e, "a row compares its field with a value or another field", "")
	case !w.platform.isSet():
		w.refuse(e, "a row compares its field with a value or another field",
			"in a form with a platform, a value may be computed")
	default:
		return spelled
	}
	return nil
}

func (w *rowWriter) literal(e *lang.Literal, sign string, o operator) any {
	v, spelling := value.OfLiteral(e.Value), sign+lang.Print(e)
	switch kind := v.Kind(); {
	case kind == lang.Number && (o.seeksText() || !jsonNumber().MatchString(spelling)):
		if sign != "" {
			v = value.Negate(v, nil)
		}
		again, _ := value.ReadNumber(v.String(), lang.Notation{})
		if (value.Comparison{}).Equal(v, again).Truth == lang.True {
			return json.Number(v.String())
		} else if !o.seeksText() {
			// Its digits alone would be an exact integer.
			return json.Number(strconv.FormatFloat(v.Float(), 'e', -1, 64))
		}
	case kind == lang.Number:
		return json.Number(spelling)
	case kind == lang.Duration:
		return map[string]string{"duration": spelling}
	case sign != "":
	case kind == lang.Time && !o.seeksText():
		return map[string]string{"time": spelling}
	case kind == lang.Boolean:
		return v.Bool()
	case kind == lang.Text && w.platform.isSet() && !isBareWord(v.Text()):
		return quoteSQL(v.Text())
	case kind == lang.Text:
		return v.Text()
	}
	return nil
}

// isBareWord reports whether a text needs no quotes on any platform.
func isBareWord(text string) bool {
	return lang.QuoteName(text) == text && !slices.Contains(namesOf(clockWords), strings.ToLower(text))
}
