package repl

import (
	"context"
	"errors"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
)

// rules counts the rows of each rule, or explains every rule for one row of the last table.
func (s *Session) rules(ctx context.Context, argument string) error {
	if s.Rules == nil {
		return errors.New("there are no rules; start the REPL with --rules FILE")
	}
	env := s.settings()
	env.Zone = s.Env.Zone
	plans, err := s.Rules.Plans(env)
	if err != nil {
		return err
	}
	if argument != "" {
		row, err := s.shownRow("rules", argument)
		if err != nil {
			return err
		}
		return s.Out.RulesForRow(s.Rules, plans, row)
	}
	var counts screen.RuleCounts
	if _, err := s.scanning(func(data scan.Data) (err error) {
		counts, err = screen.CountRules(ctx, data, s.Rules, plans)
		return err
	}); err != nil {
		return err
	}
	return s.Out.Rules(s.Rules, plans, counts)
}
