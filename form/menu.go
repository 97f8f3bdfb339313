package form

import (
	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/lang"
)

// Operator is an entry of a menu of operators.
type Operator struct {
	// Name goes in a [Condition]; Label is for people.
	Name  string `json:"name"`
	Label string `json:"label"`
	// Takes says what the operator compares its field with: [NoValue], [OneValue], [TwoValues] or [ManyValues].
	Takes string `json:"takes"`
}

// What operators take.
const (
	NoValue    = "nothing"
	OneValue   = "value"
	TwoValues  = "range" // a list of the two ends
	ManyValues = "list"
)

// Operators lists the operators that suit a field of the given type. A nil type suits them all.
func Operators(field *lang.Type) []Operator {
	var menu []Operator
	for _, entry := range operatorNames {
		if field.Possible() == lang.Null || entry.op.Operator().Suits.Has(field.Possible()) {
			menu = append(menu, Operator{entry.name, entry.label, entry.takes()})
		}
	}
	return menu
}

// Function is an entry of a menu of functions.
type Function struct {
	// Name goes in a [Condition]; Label is for people.
	Name  string `json:"name"`
	Label string `json:"label"`
	// Result is the type to give to [Operators] once the function is chosen.
	Result *lang.Type `json:"-"`
}

// Functions lists the functions that suit a field of the given type. A nil type suits them all.
func Functions(field *lang.Type) []Function {
	var menu []Function
	for _, entry := range functionLabels {
		kinds := field.Possible()
		lacksNumbers := entry.suits == lang.List && !field.Elements().Possible().Has(lang.Number|lang.Duration)
		if lacksNumbers || !kinds.Has(entry.suits) {
			continue
		}
		f := funcs.Lookup(entry.name)
		result := f.Result
		if f.KeepsKind {
			result &= kinds
		}
		menu = append(menu, Function{entry.name, entry.label, lang.TypeOf(result)})
	}
	return menu
}
