package call

import (
	"errors"
	"strings"

	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// cachedPattern is a pattern that came from a row, kept because the next row may repeat it.
type cachedPattern struct {
	matcher *pattern.Matcher
	err     error
	steps   int64
	// paidIn is the last evaluation to pay for compiling. Each pays once, so
	// that an answer does not depend on the rows before it.
	paidIn uint64
}

// Bounds on the memory that known patterns hold.
const (
	maxCachedPatterns = 256
	maxCachedSteps    = 50_000
)

// Matcher compiles a pattern within the budget, or returns an invalid value that blames its text.
func (c *Context) Matcher(p pattern.Pattern) (*pattern.Matcher, value.Value) {
	known := c.patterns[p]
	if known == nil {
		known = c.compile(p)
	} else if known.paidIn != c.evaluation {
		known.paidIn = c.evaluation
		if !c.Spend(known.steps) {
			return nil, c.OutOfWork()
		}
	}
	switch {
	case errors.Is(known.err, pattern.ErrTooCostly):
		return nil, c.OutOfWork()
	case known.err != nil:
		invalid := &value.Invalid{
			Code:    lang.CodeBadPattern,
			Value:   value.Text(p.Text),
			Why:     "is not a pattern for " + p.Op.String(),
			Cause:   known.err,
			Operand: 1,
		}
		return nil, invalid.AsValue()
	}
	return known.matcher, value.Value{}
}

func (c *Context) compile(p pattern.Pattern) *cachedPattern {
	p.Text, p.Escape = strings.Clone(p.Text), strings.Clone(p.Escape)
	known, before := &cachedPattern{paidIn: c.evaluation}, c.workLeft()
	known.matcher, known.err = p.Compile(c.Spend)
	known.steps = before - c.workLeft()
	if known.steps <= maxCachedSteps && !errors.Is(known.err, pattern.ErrTooCostly) {
		if len(c.patterns) == 0 || len(c.patterns) >= maxCachedPatterns {
			c.patterns = map[pattern.Pattern]*cachedPattern{}
		}
		c.patterns[p] = known
	}
	return known
}
