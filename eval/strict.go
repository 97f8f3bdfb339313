package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// strictly turns an unknown answer of the whole condition into an invalid one.
// Closures keep no track of where a null came from, so it explains the row to find that out.
func (c *compiler) strictly(t test) test {
	var parts *part
	if _, slotted := c.binding.(slotBinding); !slotted { // A set tests an invalid rule again, alone.
		parts = partCompiler{newCompiler(c.root, c.binding)}.part(c.root, 0)
		parts.settings = &c.Settings
	}
	tree := c.Tree
	return func(row rowRef, s *scratch) value.Answer {
		if answer := t(row, s); answer.Truth != lang.Unknown {
			return answer
		}
		invalid := &value.Invalid{
			Code: lang.CodeUnknownAnswer, Why: "is unknown", Tree: tree,
			Hint: "say what a missing value means, with coalesce(), is null or is true",
		}
		if parts != nil {
			blameNull(invalid, parts, row, s)
		}
		return invalid.AsAnswer()
	}
}

// blameNull places an unknown answer at the null that caused it, or else at the innermost part that is unknown.
func blameNull(invalid *value.Invalid, parts *part, row rowRef, s *scratch) {
	if s == nil {
		s = borrow(parts.settings)
		defer scratches.Put(s)
	}
	unknown := (&tracer{row: row, scratch: s, elementsLeft: maxElements}).part(parts)
	for {
		i := slices.IndexFunc(unknown.Parts, func(inner *Explanation) bool { return inner.Truth == lang.Unknown })
		if i < 0 {
			break
		}
		unknown = unknown.Parts[i]
	}
	invalid.Expr = unknown.expr
	if i := slices.IndexFunc(unknown.Values, func(seen Seen) bool { return seen.Kind == lang.Null }); i >= 0 {
		invalid.Expr, invalid.Why = unknown.Values[i].expr, "is null, so the answer is unknown"
	}
}
