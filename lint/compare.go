package lint

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lint/internal/prove"
)

// Change is what [Compare] can show of two conditions. Each flag is set only where
// there is proof, so one that is not set says nothing.
type Change struct {
	// LosesNone says that the second matches every row that the first does, and GainsNone the reverse.
	LosesNone, GainsNone bool
	// Same says that both hold, and also that the two are false for the same rows.
	Same bool
	// Gained is a row that only the second matches, and Lost one that only the first does.
	// They are nil if none was found.
	Gained, Lost json.RawMessage
}

// Compare says how the rows that match differ from one condition to another. Its proofs hold for any row
// that fits the schema, for any values of the parameters, and for any functions that answer by their arguments alone.
// The error is the compiler's.
func Compare(before, after string, options Options) (Change, error) {
	env := options.comparingEnv(time.Now())
	a, err := checker(check.Condition).compile(before, env)
	if err != nil {
		return Change{}, err
	}
	b, err := checker(check.Condition).compile(after, env)
	if err != nil {
		return Change{}, err
	}
	c := Change{LosesNone: implies(a, b, prove.True), GainsNone: implies(b, a, prove.True)}
	c.Same = c.LosesNone && c.GainsNone && implies(a, b, prove.False) && implies(b, a, prove.False)
	if !c.GainsNone {
		c.Gained = asJSON(prove.Example(onlyFirst(b, a, prove.True)...))
	}
	if !c.LosesNone {
		c.Lost = asJSON(prove.Example(onlyFirst(a, b, prove.True)...))
	}
	return c, nil
}

// comparingEnv is env for conditions that are set side by side. Within one condition, lint allows
// that two calls of the program's function may answer differently. Here that would leave nothing to say.
// Its clock stands still, so that an example of "the last minute" stays one.
func (o Options) comparingEnv(now time.Time) plan.Env {
	env := o.env()
	env.Clock = func() time.Time { return now }
	for _, f := range env.Funcs { // These records are our own.
		f.External = false
	}
	return env
}

// onlyFirst returns the claims that a gives an answer and b does not.
func onlyFirst(a, b plan.Node, answer prove.Answers) []prove.Claim {
	return []prove.Claim{{Part: a, Gives: answer}, {Part: b, Gives: answer.Others()}}
}

// implies reports whether there is proof that b gives an answer wherever a does.
func implies(a, b plan.Node, answer prove.Answers) bool {
	return prove.Impossible(onlyFirst(a, b, answer)...)
}

func asJSON(row map[string]any) json.RawMessage {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if row == nil || encoder.Encode(row) != nil {
		return nil
	}
	return json.RawMessage(strings.TrimSpace(text.String()))
}
