package lang

import "cmp"

// Limits bound what a condition and a row may cost. A zero field takes its default.
type Limits struct {
	// Source is the length of a condition in bytes.
	Source int
	// Nesting is the depth of a condition. Chains of and or or, and lists, are flat.
	Nesting int
	// JSONDepth is the depth of a JSON row.
	JSONDepth int
	// Work is the steps that one row may take. A step is about one comparison.
	Work int
	// Text is the bytes of text and lists that one row may build.
	Text int
}

// The default limits.
const (
	// DefaultSource holds an in list of 100,000 values.
	DefaultSource = 1 << 20
	// DefaultNesting is far beyond what people write, and shallow for any stack.
	DefaultNesting = 200
	// DefaultJSONDepth is far beyond real data, and shallow for any stack.
	DefaultJSONDepth = 1000
	// DefaultWork visits a list of millions, and runs out in under a second.
	DefaultWork = 16_000_000
	// DefaultText lets a few functions run over a cell of 20 MB.
	DefaultText = 64 << 20
)

// OrDefault returns l with the defaults filled in.
func (l Limits) OrDefault() Limits {
	return Limits{
		Source:    cmp.Or(l.Source, DefaultSource),
		Nesting:   cmp.Or(l.Nesting, DefaultNesting),
		JSONDepth: cmp.Or(l.JSONDepth, DefaultJSONDepth),
		Work:      cmp.Or(l.Work, DefaultWork),
		Text:      cmp.Or(l.Text, DefaultText),
	}
}
