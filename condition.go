package rowsift

import "github.com/rowsift/rowsift/parser"

// Condition is a condition as a field of a configuration, or as a flag. Reading
// one parses it, so that a syntax error stops the load; names are checked by Compile.
type Condition struct{ text string }

// UnmarshalText parses the text. An empty text gives the zero Condition.
func (c *Condition) UnmarshalText(text []byte) error {
	if len(text) > 0 {
		if _, err := parser.Parse(string(text)); err != nil {
			return err
		}
	}
	c.text = string(text)
	return nil
}

// MarshalText returns the condition as it was written, comments included.
func (c Condition) MarshalText() ([]byte, error) { return []byte(c.text), nil }

// String returns the condition as it was written.
func (c Condition) String() string { return c.text }

// IsZero reports whether no condition was given.
func (c Condition) IsZero() bool { return c.text == "" }

// Compile compiles the condition. The zero Condition is an error, not a filter that lets everything through.
func (c Condition) Compile(options ...Option) (*Filter, error) { return Compile(c.text, options...) }
