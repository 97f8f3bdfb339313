package form

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// operands returns what stands after the row's operator.
func (b *builder) operands(r row, o operator) []lang.Expr {
	values, isList := elementsOf(r.Value)
	name, takes := quote(r.Operator), o.takes()
	unfilled := r.Value == nil || r.Value == any("") // as tools save a box left empty
	switch {
	case takes == NoValue && r.OtherField != "":
		b.add(r.at("other_field"), name+" takes no other_field", "")
	case takes == NoValue && !unfilled:
		b.add(r.at("value"), name+" takes no value", "")
	case takes == NoValue:
	case takes == TwoValues && (len(values) != 2 || r.OtherField != ""):
		b.add(r.at("value"), name+" takes a list of two values", "write value: [1, 9]")
	case r.OtherField != "" && !unfilled:
		b.add(r.at("other_field"), "a row takes a value or an other_field, not both", "")
	case r.OtherField != "":
		return []lang.Expr{b.otherField(r)}
	case r.Value == nil:
		b.add(r.at("value"), name+" needs a value or an other_field",
			`to test for null, use the operator is null; the empty text is ""`)
	case takes == ManyValues && !isList:
		b.add(r.at("value"), name+" takes a list of values", "write value: [a, b]")
	case takes == OneValue && isList:
		b.add(r.at("value"), name+" takes one value, not a list", listHint(o)+"; a text with brackets goes in quotes")
	case takes == OneValue:
		return []lang.Expr{b.value(r.Value, o, r.at("value"))}
	default:
		items := make([]lang.Expr, len(values))
		for i, value := range values {
			items[i] = b.value(value, o, r.at(elementKey(i)))
		}
		if takes == TwoValues {
			return items
		}
		return []lang.Expr{b.placed(&lang.Sequence{Items: items, Round: len(items) > 0}, r.at("value"))}
	}
	return nil
}

func listHint(o operator) string {
	if o.op == lang.OpEqual {
		return "the operator " + operator{lang.OpIn, o.negated}.name() + " takes a list"
	}
	return "give each value a row of its own"
}

// otherField takes a lone name to be in the row's own table.
func (b *builder) otherField(r row) lang.Expr {
	path := readField(r.OtherField)
	if len(path) == 1 {
		path = append(readTable(r.Table), path...)
	}
	return b.placed(pathExpr(path), r.at("other_field"))
}

func elementsOf(value any) (elements []any, isList bool) {
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return nil, false
	}
	for i := range list.Len() {
		elements = append(elements, list.Index(i).Interface())
	}
	return elements, true
}

// The values that JSON has no way to write. A [Condition] holds each as a map with one key.
type (
	timeValue      string // as a condition writes it: 2024-01-31 08:30
	durationValue  string // 7d, 1h30m
	parameterValue string // the name, without the $
)

// plainValue returns a Go value as a string, a bool, a json.Number or one of those three types, or else nil.
func plainValue(value any) any {
	switch value := value.(type) {
	case string, bool, json.Number:
		return value
	case map[string]string:
		for key, text := range value {
			if len(value) == 1 {
				return map[string]any{
					"time": timeValue(text), "duration": durationValue(text),
					"parameter": parameterValue(strings.TrimPrefix(text, "$")),
				}[key]
			}
		}
	case time.Time:
		return timeValue(value.Format(time.RFC3339Nano))
	}
	switch v := govalue.Of(value); v.Kind() {
	case lang.Text:
		return v.Text()
	case lang.Boolean:
		return v.Bool()
	case lang.Number:
		return json.Number(v.Unnamed().String())
	case lang.Time:
		return timeValue(v.String())
	case lang.Duration:
		return durationValue(v.String())
	}
	return nil
}

func (b *builder) value(val any, o operator, at place) lang.Expr {
	var e lang.Expr
	switch plain := plainValue(val).(type) {
	case string:
		e = text(plain)
		if b.platform.isSet() {
			e = b.valueColumn(plain, o, at)
		}
	case bool:
		e = &lang.Literal{Value: lang.ValueOf(plain)}
	case json.Number:
		e = b.quantity(string(plain), lang.Number, at)
		if v, _ := value.ReadNumber(string(plain), lang.Notation{}); o.seeksText() && v.String() != string(plain) {
			e = text(string(plain)) // 1.10 must not be sought as 1.1
		}
	case timeValue:
		e = text(string(plain))
		if !o.seeksText() {
			e = b.quantity(string(plain), lang.Time, at)
		}
	case durationValue:
		e = b.quantity(string(plain), lang.Duration, at)
	case parameterValue:
		e = (&lang.Param{Name: string(plain)})
		if !isParam(string(plain)) {
			b.add(at, quote(string(plain))+" cannot be the name of a parameter", "")
		}
	default:
		e = text("")
		if val == nil {
			b.add(at, "nothing equals null",
				"to keep nulls too, group this row under match: any with a row that has operator: is null")
		} else {
			b.add(at, notValue, "")
		}
	}
	if b.platform.isSet() && o.mayMeanWholeDay() {
		e = atMidnight(e)
	}
	return b.placed(e, at)
}

func text(s string) lang.Expr { return &lang.Literal{Value: lang.ValueOf(s)} }

func isParam(name string) bool {
	tree, err := parser.Parse("$" + name)
	if err != nil {
		return false
	}
	param, ok := tree.Root.(*lang.Param)
	return ok && param.Name == name
}

func (b *builder) quantity(spelling string, kind lang.Kind, at place) lang.Expr {
	if e := readQuantity(spelling, kind); e != nil {
		return e
	}
	example := map[lang.Kind]string{
		lang.Number: "-12.5", lang.Time: "2024-01-31 or 2024-01-31 08:30:00", lang.Duration: "7d or 1h30m",
	}[kind]
	b.add(at, quote(spelling)+" is not "+kind.Phrase(), kind.Phrase()+" is written as "+example)
	return text(spelling)
}

// readQuantity returns the literal of one of the kinds that is spelled exactly so, or nil.
func readQuantity(spelling string, kinds lang.Kind) lang.Expr {
	if kinds.Has(lang.Number) && jsonNumber().MatchString(spelling) && !strings.ContainsAny(spelling, "eE") {
		v, _ := value.ReadNumber(spelling, lang.Notation{})
		return &lang.Literal{Value: v.Literal(), Spelling: spelling} // spares long lists the parser
	}
	tree, err := parser.Parse(spelling)
	if err != nil {
		return nil
	}
	if literal, sign := signedLiteral(tree.Root); literal == nil || !literal.Value.Kind().Has(kinds) ||
		sign+literal.Spelling != spelling || strings.HasPrefix(spelling, "-") && literal.Value.Kind() == lang.Time {
		return nil
	}
	return tree.Root
}

// signedLiteral returns the literal that e is, perhaps after a minus, or nil.
func signedLiteral(e lang.Expr) (_ *lang.Literal, sign string) {
	if minus, ok := e.(*lang.Operation); ok && minus.Op == lang.OpNegate {
		e, sign = minus.Args[0], "-"
	}
	literal, _ := e.(*lang.Literal)
	return literal, sign
}
