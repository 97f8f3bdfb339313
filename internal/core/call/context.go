package call

import (
	"context"
	"fmt"
	"time"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Settings are the caller's choices that functions depend on.
type Settings struct {
	// Zone is for times that name none, and for the parts of a time. Nil is UTC.
	Zone *time.Location
	// AsksForZone says that Zone is only a default. The parts of a time that was written with
	// an offset are then invalid, since its reader expects the day that stands in the text.
	AsksForZone bool
	// Clock is what now() asks. Nil is the system's.
	Clock  func() time.Time
	Limits lang.Limits
	// Types says how Go values are read. Nil is the standard way.
	Types *govalue.Types
}

// Inputs are what the caller hands to one evaluation besides its row.
type Inputs struct {
	// Ctx goes to the caller's functions, and ends the evaluation when it is done. It may be nil.
	Ctx context.Context
	// Params are the values of parameters that the plan has left open.
	Params []Binding
}

// Binding is a parameter with its value.
type Binding struct {
	Name  string
	Value value.Value
}

// Context is what one evaluation needs besides its row: the settings, its
// instant, its budget, and room for what it builds. One goroutine reuses it
// from row to row, so a built value is good only until the next Reset.
type Context struct {
	*Settings
	// Inputs stay until they are replaced.
	Inputs

	now value.Value
	// work and size are what is left of the budget. With a Ctx, all the work is
	// in withheld instead, so that every Spend takes the path that looks at it.
	work, withheld, size int64
	text                 []byte
	values               []value.Value
	patterns             map[pattern.Pattern]*cachedPattern
	evaluation           uint64
}

// valueSize is what an element of a built list counts against the limit on text.
const valueSize = 32

// Reset starts an evaluation. The limits in settings must have their defaults filled in.
func (c *Context) Reset(settings *Settings) {
	const roomKept = 1 << 20 // so that one huge row does not hold memory for good
	if cap(c.text)+cap(c.values)*valueSize > roomKept {
		c.text, c.values = nil, nil
	}
	c.now, c.text, c.values = value.Value{}, c.text[:0], c.values[:0]
	c.Enter(settings)
}

// Enter starts a part of the evaluation that has its own settings and budget.
func (c *Context) Enter(settings *Settings) {
	if c.Settings != settings {
		if settings.Clock != nil || c.Settings != nil && c.Clock != nil {
			c.now = value.Value{}
		}
		c.Settings = settings
	}
	c.work, c.withheld, c.size = int64(settings.Limits.Work), 0, int64(settings.Limits.Text)
	if c.Ctx != nil {
		c.work, c.withheld = 0, c.work
	}
	c.evaluation++
}

// Now returns the evaluation's one instant, or the invalid value from the caller's clock.
func (c *Context) Now() value.Value {
	if c.now.IsNull() {
		if c.Clock != nil {
			c.now = c.askClock()
		} else {
			c.now = value.Time(time.Now())
		}
	}
	return c.now
}

func (c *Context) askClock() (now value.Value) {
	defer value.Recover(&now)
	return value.Time(c.Clock())
}

// Spend takes steps from the budget, and reports whether it had them.
func (c *Context) Spend(steps int64) bool {
	c.work -= steps
	return c.work >= 0 || c.canGoOn()
}

//go:noinline
func (c *Context) canGoOn() bool { return c.workLeft() >= 0 && c.Ctx.Err() == nil }

func (c *Context) workLeft() int64 { return c.work + c.withheld }

// IsOverBudget reports whether the evaluation has run out of work or of text.
func (c *Context) IsOverBudget() bool { return c.workLeft() < 0 || c.size < 0 }

// OutOfWork returns the invalid value for when Spend has returned false.
func (c *Context) OutOfWork() value.Value {
	return overLimit(
		lang.CodeWorkLimit,
		fmt.Sprintf("takes more than the %d steps of work allowed for one row", c.Limits.Work),
	)
}

// reserve takes bytes from the budget of built text, and reports whether it had them.
func (c *Context) reserve(bytes int64) bool {
	c.size -= bytes
	return c.size >= 0
}

// OutOfText returns the invalid value for when Buffer has returned false.
func (c *Context) OutOfText() value.Value {
	const stepsToWord = 100 // a loop goes on after an invalid turn, and may fail at every turn
	c.Spend(stepsToWord)
	return overLimit(
		lang.CodeTextLimit,
		fmt.Sprintf("builds more than the %d bytes allowed for one row", c.Limits.Text),
	)
}

func overLimit(code lang.Code, why string) value.Value {
	return (&value.Invalid{
		Code: code, Why: why, Hint: "simplify the condition, or raise the limit",
		Fatal: true,
	}).AsValue()
}

// Buffer returns an empty buffer for a text of about this size, or false if that is over the limit.
// Pass what was appended to it to Keep.
func (c *Context) Buffer(size int64) ([]byte, bool) {
	if !c.reserve(size) {
		return nil, false
	}
	if int(size) > cap(c.text)-len(c.text) {
		// Earlier texts keep the old array, so there is nothing to copy.
		c.text = make([]byte, 0, max(int(size), min(2*cap(c.text), 1<<19), 256))
	}
	return c.text[len(c.text):], true
}

// Keep returns as a text what was built in a buffer, and keeps later buffers from overwriting it.
func (c *Context) Keep(built []byte) string {
	if len(built) <= cap(c.text)-len(c.text) { // else append has moved it elsewhere
		c.text = c.text[:len(c.text)+len(built)]
	}
	return mem.String(built)
}

// Text returns the scalar v as text.
func (c *Context) Text(v value.Value) value.Value {
	if v.Kind() == lang.Text {
		return v
	}
	const stepsToSpell = 8
	c.Spend(stepsToSpell)
	const longestScalar = len("2006-01-02T15:04:05.999999999+07:00")
	buffer, ok := c.Buffer(int64(longestScalar + v.ScanSize()))
	if !ok {
		return c.OutOfText()
	}
	return value.Text(c.Keep(v.AppendText(buffer, c.Zone)))
}

// List returns a list that holds a copy of the elements.
func (c *Context) List(elements []value.Value) value.Value {
	if !c.reserve(int64(len(elements)) * valueSize) {
		return c.OutOfText()
	}
	start := len(c.values)
	c.values = append(c.values, elements...)
	return value.List(c.values[start:])
}

// Holds reports whether a list of n elements is within what the row may still build.
func (c *Context) Holds(n int) bool { return int64(n)*valueSize <= c.size }

// Location returns the zone, which is never nil.
func (c *Context) Location() *time.Location {
	if c.Zone == nil {
		return time.UTC
	}
	return c.Zone
}

// SameAccents composes the accents of both texts if the one sought may have any. It fails if the budget does.
func (c *Context) SameAccents(s, sought value.Value) (_, _ string, ok bool) {
	if words.IsASCII(sought.Text()) {
		return s.Text(), sought.Text(), true
	}
	if !c.SpendOnNFC(s) || !c.SpendOnNFC(sought) {
		return "", "", false
	}
	return words.NFC(s.Text()), words.NFC(sought.Text()), true
}
