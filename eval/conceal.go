package eval

import (
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// ConcealError takes the value out of an error, unless it is that of one of the shown fields.
func ConcealError(e *InvalidError, shown map[string]bool) {
	if !shown[e.Field] {
		e.Message, e.Hint, e.Value = e.redacted, e.redactedHint, ""
	}
}

// ConcealExplanation takes out of an explanation every value but those of the shown fields.
func ConcealExplanation(e *Explanation, shown map[string]bool) {
	for _, part := range e.All() {
		if part.Err != nil {
			ConcealError(part.Err, shown)
		}
		if strings.HasPrefix(part.Element, "['") { // It is the key of a map.
			part.Element = "[…]"
		}
		for i, seen := range part.Values {
			if !shown[seen.Of] && seen.Kind != lang.Null {
				part.Values[i].Value = "masked"
			}
		}
	}
}
