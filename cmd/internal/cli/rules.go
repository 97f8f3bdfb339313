package cli

import (
	"context"
	"fmt"

	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/rulefile"
	"github.com/rowsift/rowsift/internal/core/plan"
)

// keyFlag says where the conditions of a file stand.
type keyFlag struct {
	Key []string `placeholder:"KEY" sep:"none" help:"The key of the conditions: when, or routes[*].when. Repeats."`
}

// nowFlag fixes the time, so that an old event gets the answer that it got then.
type nowFlag struct {
	Now string `placeholder:"TIME" help:"The time that now() gives, such as 2024-01-31T12:00:00Z."`
}

// rulesEnv returns what the flags say. Without --tz, the zone is that of the rules, which may be nil.
func rulesEnv(flags *conditionFlags, now nowFlag, rules *rulefile.File) (env plan.Env, err error) {
	if env, err = flags.env(); err != nil {
		return env, err
	}
	zone := env.Zone
	if rules != nil && flags.TZ == "" {
		env.Zone = nil // Each rule has its own.
		if len(rules.Rules) > 0 {
			zone = rules.Rules[0].Zone
		}
	}
	if now.Now == "" {
		return env, nil
	}
	if env.Clock, err = rulefile.Clock(now.Now, zone); err != nil {
		return env, fmt.Errorf("--now: %w", err)
	}
	return env, nil
}

// exploringFlags are those with which explain and the REPL take a condition as its program would.
type exploringFlags struct {
	conditionFlags
	nowFlag
	Schema string `placeholder:"FILE" help:"A JSON Schema, or a data file to infer one from."`
	Rules  string `placeholder:"FILE" help:"A file of rules, with its definitions."`
	keyFlag
}

// explore returns the environment for rules, and the rules if the flags name any.
func (f *exploringFlags) explore(
	ctx context.Context, con *console, reading *inputFlags,
) (plan.Env, *rulefile.File, error) {
	var rules *rulefile.File
	var err error
	if f.Rules != "" {
		if rules, err = rulefile.Load(f.Rules, f.Key); err != nil {
			return plan.Env{}, nil, err
		}
	}
	env, err := rulesEnv(&f.conditionFlags, f.nowFlag, rules)
	if err != nil {
		return env, nil, err
	}
	known, err := loadSchema(ctx, con, f.Schema, reading)
	if known != nil {
		declared := config.Env(known)
		env.Row, env.Restricted = declared.Row, declared.Restricted
	}
	if rules != nil { // A rule that calls a function of its program is invalid here, and the others still answer.
		env.Funcs = config.Env(rulefile.OpenSchema(known, rules)).Funcs
	}
	return env, rules, err
}
