package eval

import (
	"fmt"
	"iter"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Explanation is a condition, or a part of one, with its answer for one row.
type Explanation struct {
	// Text is the part on one line, and Span its place in the source.
	Text  string     `json:"text"`
	Span  lang.Span  `json:"span"`
	Truth lang.Truth `json:"truth"`
	// Definition is set on a part that is a whole definition, and is its name without the $.
	// The Span of every part of a definition is the place of its $name in the condition.
	Definition string `json:"definition,omitempty"`
	// Err is set on the innermost parts that are invalid.
	Err *InvalidError `json:"error,omitempty"`
	// Values are the fields and parameters that the part saw, and what it computed from them.
	Values []Seen `json:"values,omitempty"`

	// Parts are the operands of and, or and not. Under any, all, none, count
	// and [*] they are the condition on some elements of the list.
	Parts []*Explanation `json:"parts,omitempty"`
	// Element is the step to the element that this part is about, such as [2].
	Element string `json:"element,omitempty"`
	// Omitted is the number of elements that are not among Parts.
	Omitted int `json:"omitted,omitempty"`

	expr lang.Expr
}

// Seen is one value that a part saw.
type Seen struct {
	// Of is the path, parameter or expression as it was written.
	Of   string    `json:"of"`
	Kind lang.Kind `json:"-"`
	// Value is as a condition would write it. A long list or object is cut
	// short, and one that a schema may hide fields of is only named by its kind.
	// One that may hold what its Go type masks is "masked".
	Value string `json:"value"`

	expr lang.Expr
}

func (s Seen) String() string { return words.Excerpt(s.Of) + " is " + words.Excerpt(s.Value) }

// All yields e and the parts below it, each before its own parts, with the
// lines that draw its place in the tree: "", "├─ ", "│  └─ ".
func (e *Explanation) All() iter.Seq2[string, *Explanation] {
	return func(yield func(string, *Explanation) bool) {
		branches(e, "", "", func(e *Explanation) []*Explanation { return e.Parts }, yield)
	}
}

func branches[T any](node T, branch, indent string, below func(T) []T, yield func(string, T) bool) bool {
	if !yield(branch, node) {
		return false
	}
	children := below(node)
	for i, child := range children {
		fork, stem := "├─ ", "│  "
		if i == len(children)-1 {
			fork, stem = "└─ ", "   "
		}
		if !branches(child, indent+fork, indent+stem, below, yield) {
			return false
		}
	}
	return true
}

// Notes says in short phrases what this part saw, and why it is invalid.
func (e *Explanation) Notes() []string {
	var notes []string
	for _, seen := range e.Values {
		if e.Err == nil || seen.Of != e.Err.Field || seen.Value != e.Err.Value {
			notes = append(notes, seen.String())
		}
	}
	if e.Err != nil {
		notes = append(notes, e.Err.Message)
	}
	if e.Omitted == 1 {
		notes = append(notes, "1 element not shown")
	} else if e.Omitted > 1 {
		notes = append(notes, fmt.Sprintf("%d elements not shown", e.Omitted))
	}
	return notes
}

// String draws the tree, a part to a line.
func (e *Explanation) String() string {
	var lines []string
	for branch, part := range e.All() {
		text := words.Excerpt(part.Text)
		if part.Definition != "" {
			text = "$" + part.Definition + ": " + text
		}
		text = strings.TrimSpace(words.Excerpt(part.Element) + " " + text)
		if notes := part.Notes(); notes != nil {
			text += "  -- " + strings.Join(notes, "; ")
		}
		lines = append(lines, fmt.Sprintf("%-7s  %s%s", part.Truth, branch, text))
	}
	return strings.Join(lines, "\n")
}
