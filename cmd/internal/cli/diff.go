package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/report"
	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/internal/config/rulefile"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
)

var diffSubcommand = subcommand{
	name:    "diff",
	summary: "Say how each rule has changed between two files, and which rows that gains or loses.",
	examples: `
rowsift diff old.yaml alerts.yaml
rowsift diff <(git show main:alerts.yaml) alerts.yaml events.jsonl`,
	new: func() command { return new(diffCommand) },
}

type diffCommand struct {
	Old    string   `arg:"" help:"The rules as they were."`
	New    string   `arg:"" help:"The rules as they are."`
	Data   []string `arg:"" optional:"" help:"Files of rows to count. - is standard input."`
	Output string   `placeholder:"FORMAT" enum:"text,json" default:"text" help:"Write text or json."`

	keyFlag
	inputFlags     `group:"Reading:"`
	conditionFlags `group:"The conditions:"`
	nowFlag        `group:"The conditions:"`
}

// A changedRule is what the command says of one rule.
type changedRule struct {
	ruleAt
	Verdict   rulefile.Verdict   `json:"verdict"`
	Old       string             `json:"old,omitempty"`
	New       string             `json:"new,omitempty"`
	Gains     json.RawMessage    `json:"now_matches,omitempty"`
	Loses     json.RawMessage    `json:"no_longer_matches,omitempty"`
	Note      string             `json:"note,omitempty"`
	Overtakes []rulefile.Overlap `json:"moved_ahead_of,omitempty"`
	Data      *changedRows       `json:"data,omitempty"`
}

// changedRows count the rows of the data that fare otherwise.
// A row that is invalid in either version is neither gained nor lost.
type changedRows struct {
	Gained  int64 `json:"gained"`
	Lost    int64 `json:"lost"`
	Invalid int64 `json:"invalid"`

	heaps []scan.Heap
}

// The heaps of one rule, and what a row on each is called.
const (
	gainedHeap = iota
	lostHeap
	invalidHeap
	heapsPerRule
)

var heapNames = [heapsPerRule]string{"gained", "lost", "invalid"}

func (c *diffCommand) run(ctx context.Context, con *console) error {
	before, after, err := c.read()
	if err != nil {
		return err
	}
	differences, err := rulefile.Diff(before, after)
	if err != nil {
		return err
	}
	rules := make([]changedRule, len(differences))
	for i, d := range differences {
		rules[i] = describeChange(d, before, after)
	}
	if len(c.Data) > 0 {
		heaps, err := c.count(ctx, con, differences, before, after)
		if err != nil {
			return err
		}
		for i := range rules {
			own := heaps[i*heapsPerRule:][:heapsPerRule]
			rules[i].Data = &changedRows{own[gainedHeap].Rows, own[lostHeap].Rows, own[invalidHeap].Rows, own}
		}
	}
	if c.Output == "json" {
		err = report.JSON(con.stdout, map[string]any{"rules": rules})
	} else {
		err = printChanges(screen.New(con.stdout), rules)
	}
	// A reader that left early, as head does, must not turn a change into a pass.
	if err != nil && !isClosedPipe(err) {
		return err
	}
	if slices.ContainsFunc(differences, rulefile.Difference.MayMatter) {
		return exitUnmet
	}
	return nil
}

// read takes both files as the project describes the new one. The old one is often a copy, or a pipe from git.
func (c *diffCommand) read() (before, after *rulefile.File, err error) {
	known := c.New
	if listed, _, _ := (project.Finder{}).Entries(c.New); len(listed) == 0 {
		if listed, _, _ := (project.Finder{}).Entries(c.Old); len(listed) > 0 || !config.Supports(c.New) {
			known = c.Old
		}
	}
	entries, err := project.Finder{}.EntriesFor(known, c.Key)
	if err != nil {
		return nil, nil, err
	}
	read := func(name string) (*rulefile.File, error) {
		if config.HasKeys(name) {
			return rulefile.Read(name, name, entries)
		}
		return rulefile.Read(name, known, entries)
	}
	if before, err = read(c.Old); err != nil {
		return nil, nil, err
	}
	if after, err = read(c.New); err != nil {
		return nil, nil, err
	}
	if len(before.Rules)+len(after.Rules) == 0 {
		return nil, nil, rulefile.NoRules(c.Old+" or "+c.New, entries)
	}
	if c.TZ != "" {
		zone, err := loadZone(c.TZ)
		before.SetZone(zone)
		after.SetZone(zone)
		return before, after, err
	}
	return before, after, nil
}

func describeChange(d rulefile.Difference, before, after *rulefile.File) changedRule {
	var rule rulefile.Rule
	if d.New >= 0 {
		rule = after.Rules[d.New]
	} else {
		rule = before.Rules[d.Old]
	}
	described := changedRule{
		ruleAt: ruleAt{rule.File, rule.Line, rule.Name}, Verdict: d.Verdict, Old: d.Before, New: d.After,
		Gains: d.Gained, Loses: d.Lost, Overtakes: d.Overtakes,
	}
	switch {
	case d.Verdict != rulefile.Changed:
	case d.LosesNone && d.GainsNone:
		described.Note = "it matches the same rows, but may answer otherwise for a missing or unreadable value"
	case d.LosesNone:
		described.Note = "it matches every row that it did, and perhaps more"
	case d.GainsNone:
		described.Note = "it matches no row that it did not, and perhaps fewer"
	case d.Gained == nil && d.Lost == nil:
		described.Note = "no row was found that tells the two apart, nor proof that there is none"
	}
	return described
}

// count runs both versions of every rule on the data, each within its own queue.
func (c *diffCommand) count(
	ctx context.Context, con *console, differences []rulefile.Difference, before, after *rulefile.File,
) ([]scan.Heap, error) {
	env, err := rulesEnv(&c.conditionFlags, c.nowFlag, after)
	if err != nil {
		return nil, err
	}
	env.Funcs = config.Env(rulefile.OpenSchema(nil, before, after)).Funcs // Their calls are invalid.
	olds, oldErr := before.Plans(env)
	news, newErr := after.Plans(env)
	in, inputErr := c.input(con, c.Data)
	if err := cmp.Or(newErr, oldErr, inputErr); err != nil {
		return nil, err
	}
	sorter := func(answers []lang.Truth, put func(heap int)) {
		was, is := answers[:len(olds)], answers[len(olds):]
		before.Settle(was)
		after.Settle(is)
		for i := range differences {
			switch was, is := answerAt(was, differences[i].Old), answerAt(is, differences[i].New); {
			case was == lang.Invalid || is == lang.Invalid:
				put(i*heapsPerRule + invalidHeap)
			case was != lang.True && is == lang.True:
				put(i*heapsPerRule + gainedHeap)
			case was == lang.True && is != lang.True:
				put(i*heapsPerRule + lostHeap)
			}
		}
	}
	const shownRows = 3
	bar := newProgressBar(con)
	data := scan.Data{Input: in, Progress: bar.show}
	heaps, notices, err := data.Sort(ctx, slices.Concat(olds, news), len(differences)*heapsPerRule, shownRows, sorter)
	bar.clear()
	screen.New(con.stderr).Notices(notices)
	return heaps, withWaysOut(err)
}

// answerAt takes a rule that a version lacks for one that matches nothing.
func answerAt(answers []lang.Truth, i int) lang.Truth {
	if i < 0 {
		return lang.False
	}
	return answers[i]
}

func printChanges(out *screen.Screen, rules []changedRule) error {
	var counted []string
	counts := map[string]int{}
	for _, rule := range rules {
		verdict := string(rule.Verdict)
		if rule.Overtakes != nil && rule.Verdict == rulefile.Unchanged {
			verdict = "moved"
		}
		if counts[verdict]++; counts[verdict] == 1 {
			counted = append(counted, verdict)
		}
		// Another rule of its queue may have taken rows from one that is itself unchanged.
		if verdict != string(rulefile.Unchanged) || rule.Data != nil && rule.Data.Gained+rule.Data.Lost > 0 {
			printChange(out, rule, verdict)
		}
	}
	for i, verdict := range counted {
		counted[i] = fmt.Sprint(counts[verdict], " ", verdict)
	}
	out.Line("compared ", words.Counted(len(rules), "rule"), ": ", strings.Join(counted, ", "))
	return out.Err
}

func printChange(out *screen.Screen, rule changedRule, verdict string) {
	line := func(style screen.Style, label, text string) {
		if text != "" {
			out.Line("  ", out.Paint(style, label), words.Printable(text))
		}
	}
	place := words.Printable(fmt.Sprintf("%s:%d: %s", rule.File, rule.Line, rule.Rule))
	out.Line(out.Paint(screen.Bold, place), ": ", verdict)
	if rule.Verdict != rulefile.Unchanged {
		line(screen.Red, "- ", rule.Old)
		line(screen.Green, "+ ", rule.New)
	}
	line(screen.Dim, "now matches: ", string(rule.Gains))
	line(screen.Dim, "no longer matches: ", string(rule.Loses))
	line(screen.Dim, "", rule.Note)
	for _, other := range rule.Overtakes {
		if other.Row != nil {
			line(screen.Dim, "now comes before ", other.Rule+", and takes from it: "+string(other.Row))
		} else {
			line(screen.Dim, "now comes before ", other.Rule+", and may take rows from it")
		}
	}
	if rule.Data == nil {
		return
	}
	counts := words.Commas(rule.Data.Gained) + " gained, " + words.Commas(rule.Data.Lost) + " lost"
	if rule.Data.Invalid > 0 {
		counts += ", " + words.Commas(rule.Data.Invalid) + " invalid"
	}
	line(screen.Dim, "in the data: ", counts)
	for kind, heap := range rule.Data.heaps {
		for _, row := range heap.First {
			const maxShown = 160
			text := fmt.Sprintf("%s:%d: %s", row.Layout.Name, row.Line, row.JSON())
			line(screen.Dim, "  "+heapNames[kind]+" ", table.Truncate(words.Printable(text), maxShown))
		}
	}
}
