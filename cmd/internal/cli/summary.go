package cli

import (
	"fmt"
	"strings"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/rows"
)

// describe returns the last line that a person at a terminal sees.
func (c *filterCommand) describe(s rows.Summary) string {
	matched := s.Kept
	if c.Invert {
		matched = s.Read - s.Bad - s.Kept
	}
	line := fmt.Sprintf("%s read, %s matched", words.Counted(s.Read, "row"), words.Commas(matched))
	if s.Unknown > 0 {
		line += fmt.Sprintf(", %s unknown", words.Commas(s.Unknown))
		if len(s.NullFields) > 0 {
			line += fmt.Sprintf(" (%s is null)", words.Excerpt(strings.Join(s.NullFields, " or ")))
		}
	}
	if s.Bad > 0 {
		line += fmt.Sprintf(", %s bad", words.Commas(s.Bad))
	}
	if c.Invert {
		line += fmt.Sprintf("; -v selected %s", words.Commas(s.Kept))
	}
	if s.Titled != nil {
		line += fmt.Sprintf("; the header of %s is on line %d", words.Printable(s.Titled.Name), s.Titled.HeaderLine)
	}
	return line
}

// absentField is the code by which a comment in the condition allows fields that no row has.
const absentField = "absent-field"

// checkFields keeps a misspelled key from deciding the answer. Without a likely meaning, that is an error only
// under --require. A run that -n has ended has met --require any, and may not have come to the field.
func (c *filterCommand) checkFields(filter *rowsift.Filter, s rows.Summary) error {
	const undecided = "--require cannot be decided: %s\n" +
		"  hint: if the field is spelled right and may be missing, write (CONDITION) is true"
	switch {
	case c.mayLackFields:
	case len(s.MistakenFields) > 0:
		return fmt.Errorf("the answer cannot be trusted, since %s is most likely a slip\n"+
			"  hint: if it is right as it is, end the condition with the comment -- rowsift:ignore %s",
			s.MistakenFields[0], absentField)
	case c.Require == "" || c.Limit != nil && s.Kept == *c.Limit:
	case len(s.AbsentFields) > 0:
		return fmt.Errorf(undecided, "no row has the field "+s.AbsentFields[0]+", and the answer depends on it")
	case s.Unknown > 0 && s.Unknown == s.Read && plan.Contains(plan.Of(filter), opensJSON):
		// No one watches the keys inside a text.
		return fmt.Errorf(undecided, "the answer is unknown for every row, as if json() found no such field")
	}
	return nil
}

// warn prints the warnings of a run, less those that the condition silences.
func (c *filterCommand) warn(con *console, warnings ...rows.Error) {
	for _, warning := range warnings {
		if !c.mayLackFields || warning.Code() != absentField {
			con.warn("%s", screen.Message(warning))
		}
	}
}

func opensJSON(n plan.Node) bool {
	call, ok := n.(*plan.Call)
	return ok && call.Func.Name == "json"
}

// checkRequirement applies --require. Even under -q it names the first row that is to blame.
func (c *filterCommand) checkRequirement(con *console, s rows.Summary) error {
	met, culprit, which := true, rows.Place{}, ""
	switch c.Require {
	case "all":
		met, culprit, which = s.Kept == s.Read && s.Read > 0, s.FirstRest, "is not"
	case "any":
		met = s.Kept > 0
	case "none":
		met, culprit, which = s.Kept == 0 && s.Bad == 0, s.FirstKept, "is"
	}
	if met {
		return nil
	}
	message := fmt.Sprintf("--require %s is not met: %s of %s selected",
		c.Require, words.Commas(s.Kept), words.Counted(s.Read, "row"))
	if s.Bad > 0 {
		message += fmt.Sprintf(", and %s could not be tested", words.Counted(s.Bad, "bad row"))
	}
	if culprit.Line > 0 {
		con.warn("%s\n  %s:%d: the first row that %s selected", message, culprit.Source, culprit.Line, which)
	} else if !c.Quiet {
		con.warn("%s", message)
	}
	return exitUnmet
}
