package form

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// An operator is a comparison of the language, or its negation.
type operator struct {
	op      lang.Op
	negated bool
}

// operatorNames are a form's operators in the order of a menu. Each can also be
// named by its label, and by any of its spellings in a condition.
var operatorNames = []struct {
	operator
	name, label string
	others      []string
}{
	{operator{lang.OpEqual, false}, "equals", "Equals", []string{"equal to"}},
	{operator{lang.OpEqual, true}, "not equals", "Does not equal", []string{"not equal to"}},
	{operator{lang.OpLess, false}, "less than", "Less than", nil},
	{
		operator{lang.OpLessOrEqual, false},
		"less than or equal to", "Less than or equal to",
		[]string{"less than or equals"},
	},
	{operator{lang.OpGreater, false}, "greater than", "Greater than", nil},
	{
		operator{lang.OpGreaterOrEqual, false},
		"greater than or equal to", "Greater than or equal to",
		[]string{"greater than or equals"},
	},
	{operator{lang.OpBetween, false}, "between", "Between", nil},
	{operator{lang.OpIn, false}, "in", "Is one of", nil},
	{operator{lang.OpIn, true}, "not in", "Is not one of", nil},
	{operator{lang.OpContains, false}, "contains", "Contains", nil},
	{operator{lang.OpContains, true}, "does not contain", "Does not contain", nil},
	{operator{lang.OpStartsWith, false}, "starts with", "Starts with", nil},
	{operator{lang.OpEndsWith, false}, "ends with", "Ends with", nil},
	{operator{lang.OpLike, false}, "like", "Like", nil},
	{operator{lang.OpILike, false}, "ilike", "Like, in any case", nil},
	{operator{lang.OpSimilarTo, false}, "similar to", "Similar to", nil},
	{operator{lang.OpGlob, false}, "matches wildcard", "Matches wildcard", nil},
	{operator{lang.OpGlob, true}, "does not match wildcard", "Does not match wildcard", nil},
	{operator{lang.OpMatches, false}, "matches regex", "Matches regex", nil},
	{operator{lang.OpMatches, true}, "does not match regex", "Does not match regex", nil},
	{operator{lang.OpIsTrue, false}, "is true", "Is true", nil},
	{operator{lang.OpIsFalse, false}, "is false", "Is false", nil},
	{operator{lang.OpIsDistinct, false}, "is distinct from", "Differs from, counting null", nil},
	{operator{lang.OpIsNull, false}, "is null", "Is null", []string{"null"}},
	{operator{lang.OpIsNull, true}, "is not null", "Is not null", nil},
	{operator{lang.OpIsBlank, false}, "is empty", "Is empty", []string{"blank"}},
	{operator{lang.OpIsBlank, true}, "is not empty", "Is not empty", nil},
	{operator{lang.OpIsNullOrBlank, false}, "is null or empty", "Is null or empty", []string{"null or blank"}},
}

var operatorsByName = func() map[string]operator {
	index := map[string]operator{}
	for _, entry := range operatorNames {
		spellings := entry.op.Operator()
		for _, name := range append([]string{entry.name, entry.label}, entry.others...) {
			index[normal(name)] = entry.operator
		}
		for _, name := range spellings.Spellings {
			index[name] = operator{entry.op, false}
		}
		for _, name := range spellings.Negations {
			index[name] = operator{entry.op, true}
		}
	}
	return index
}()

// name returns what a form calls the operator, or "" if it needs the not key.
func (o operator) name() string {
	for _, entry := range operatorNames {
		if entry.operator == o {
			return entry.name
		}
	}
	return ""
}

func (o operator) takes() string {
	switch {
	case o.op.Operator().Fixity == lang.Postfix:
		return NoValue
	case o.op == lang.OpBetween:
		return TwoValues
	case o.op == lang.OpIn:
		return ManyValues
	}
	return OneValue
}

// mayMeanWholeDay reports whether the answer for a time depends on whether a date stands for its midnight or
// for its whole day.
func (o operator) mayMeanWholeDay() bool {
	return slices.Contains([]lang.Op{lang.OpEqual, lang.OpIsDistinct, lang.OpIn, lang.OpLessOrEqual, lang.OpBetween},
		o.op)
}

// seeksText reports whether the value is looked for letter by letter.
func (o operator) seeksText() bool { return o.op.IsPattern() || o.op == lang.OpContains }

// functionLabels are the functions of a menu, each for the kinds that it is meant for.
// The first six labels are Talend's.
var functionLabels = []struct {
	name, label string
	suits       lang.Kind
}{
	{"lower", "To lower case", lang.Text},
	{"upper", "To upper case", lang.Text},
	{"uncapitalize", "First character to lower case", lang.Text},
	{"capitalize", "First character to upper case", lang.Text},
	{"length", "Length", lang.Text | lang.Number | lang.List | lang.Object},
	{"abs", "To absolute value", lang.Number | lang.Duration},
	{"trim", "Without surrounding spaces", lang.Text},
	{"round", "Rounded", lang.Number},
	{"floor", "Rounded down", lang.Number},
	{"ceil", "Rounded up", lang.Number},
	{"date", "Date", lang.Time},
	{"year", "Year", lang.Time},
	{"month", "Month", lang.Time},
	{"day", "Day of the month", lang.Time},
	{"weekday", "Day of the week", lang.Time},
	{"hour", "Hour", lang.Time},
	{"minute", "Minute", lang.Time},
	{"sum", "Sum", lang.List},
	{"min", "Smallest", lang.List},
	{"max", "Largest", lang.List},
}

// functionsByLabel gives "" for no function.
var functionsByLabel = func() map[string]string {
	index := map[string]string{"": "", "none": "", "to lower": "lower", "count": "length"} // Talend has these too
	for _, entry := range functionLabels {
		index[normal(entry.label)] = entry.name
	}
	return index
}()

// The matches.
const (
	matchAll  = "all"
	matchAny  = "any"
	matchNone = "none"
)

var matchesByName = map[string]string{
	"": matchAll, matchAll: matchAll, "and": matchAll, matchAny: matchAny, "or": matchAny, matchNone: matchNone,
}

// normal returns a name in lower case, with single spaces between its words.
func normal(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(name, "_", " "))), " ")
}

func namesOf[V any](index map[string]V) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(index)), func(name string) bool { return name == "" })
}
