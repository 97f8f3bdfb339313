package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rowsift/rowsift"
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

// checkFieldsOfRequirement keeps a misspelled key from deciding --require. A run
// that -n has ended has met --require any, and may not have come to the field.
func (c *filterCommand) checkFieldsOfRequirement(filter *rowsift.Filter, s rows.Summary) error {
	const hint = "\n  hint: if the field is spelled right and may be missing, write (CONDITION) is true"
	switch {
	case c.Require == "" || c.Limit != nil && s.Kept == *c.Limit:
	case len(s.AbsentFields) > 0:
		return fmt.Errorf("--require cannot be decided: no row has the field %s, and the answer depends on it"+hint, s.AbsentFields[0])
	case s.Unknown > 0 && s.Unknown == s.Read && plan.Contains(plan.Of(filter), opensJSON): // No one watches the keys inside a text.
		return errors.New("--require cannot be decided: the answer is unknown for every row, as if json() found no such field" + hint)
	}
	return nil
}

func opensJSON(n plan.Node) bool {
	call, ok := n.(*plan.Call)
	return ok && call.Func.Name == "json"
}

// checkRequirement applies --require.
func (c *filterCommand) checkRequirement(con *console, counts rows.Counts) error {
	met := map[string]bool{
		"":     true,
		"all":  counts.Kept == counts.Read && counts.Read > 0,
		"any":  counts.Kept > 0,
		"none": counts.Kept == 0 && counts.Bad == 0,
	}[c.Require]
	if met {
		return nil
	}
	if !c.Quiet {
		untested := ""
		if counts.Bad > 0 {
			untested = fmt.Sprintf(", and %s could not be tested", words.Counted(counts.Bad, "bad row"))
		}
		con.warn("--require %s is not met: %s of %s selected%s", c.Require, words.Commas(counts.Kept), words.Counted(counts.Read, "row"), untested)
	}
	return exitUnmet
}
