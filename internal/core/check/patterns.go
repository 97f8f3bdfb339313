package check

import (
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *checker) pattern(e *lang.Operation, f *fact) {
	for _, arg := range e.Args {
		c.expect(arg, f, lang.TextLike, lang.Text)
	}
	if !f.broken {
		c.constantPattern(e, f)
	}
}

func (c *checker) constantPattern(e *lang.Operation, f *fact) {
	args, constant := c.constants(e.Args[1:])
	if !constant || args[0].IsNull() || args[len(args)-1].IsNull() {
		return
	}
	p := pattern.Pattern{Op: e.Op, Text: string(args[0].AppendText(nil, nil)), Escape: pattern.DefaultEscape}
	if len(args) > 1 {
		p.Escape = string(args[1].AppendText(nil, nil))
	} else if e.Op.Operator().Escapes && c.strayEscape(e.Args[1], p, f) {
		return
	}
	var invalid value.Value
	f.Matcher, invalid = c.context.Matcher(p)
	if f.Matcher == nil {
		c.reportInvalid(e, f, invalid.Invalid())
	}
}

// strayEscape reports like 'C:\data%', whose backslash would match nothing.
func (c *checker) strayEscape(e lang.Expr, p pattern.Pattern, f *fact) bool {
	doubled := p.WithStrayEscapesDoubled()
	if doubled == p.Text {
		return false
	}
	d := c.report(f, lang.CodeBadPattern, e.Where(), "in a pattern of "+p.Op.String()+`, a backslash escapes only %, _ and \`)
	d.Hint = "double it to match a backslash, or add escape '' to turn escaping off"
	if _, ok := e.(*lang.Literal); ok {
		fix(d, e.Where(), lang.QuoteText(doubled), "")
	}
	return true
}
