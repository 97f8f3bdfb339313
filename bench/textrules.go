package main

import (
	"fmt"
	"log"
	"strconv"
	"testing"

	"github.com/expr-lang/expr/vm"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
)

// A textRule looks for a word in a message. The text is the same in rowsift and in expr.
type textRule struct {
	name, format string
}

var textRules = []textRule{
	{"`contains`", "message contains '%s'"},
	{"regular expressions", "message matches '(?i)%s[a-z]*[.,]'"},
}

// contenders count the rules that match a message: a Set, and a loop of expr, which has nothing like one.
func (t textRule) contenders(count int) []contender {
	random, rows := newRandom(), make([]map[string]any, 1024)
	for i := range rows {
		rows[i] = map[string]any{"message": latinWords().text(random, 10+random.IntN(30))}
	}
	filters, programs := map[string]*rowsift.Filter{}, []*vm.Program(nil)
	for i, word := range latinWords().rare(count) {
		source := fmt.Sprintf(t.format, word)
		filters[strconv.Itoa(i)], programs = rowsift.MustCompile(source), append(programs, compileExpr(rows[0], source))
	}
	set, machine := rowsift.NewSet(filters), new(vm.VM)
	var names []string
	return []contender{
		{name: "rowsift", run: func(i int) int {
			names = must(set.Match(names[:0], rows[i%len(rows)]))
			return len(names)
		}},
		{name: "expr, in a loop", run: func(i int) (matches int) {
			for _, program := range programs {
				matches += one(must(machine.Run(program, rows[i%len(rows)])).(bool))
			}
			return matches
		}},
	}
}

// agreeOnMessages checks that both find as many rules in each of the first messages, and that they find some.
func agreeOnMessages(contenders []contender, messages int) error {
	total := 0
	for i := range messages {
		ours, theirs := contenders[0].run(i), contenders[1].run(i)
		if ours != theirs {
			return fmt.Errorf("in message %d, rowsift finds %d rules and expr %d", i, ours, theirs)
		}
		total += ours
	}
	if total == 0 {
		return fmt.Errorf("no rule matches any of %d messages", messages)
	}
	return nil
}

func measureTextRules(c config) (results []result, err error) {
	const count = 10_000
	for _, rule := range textRules {
		r := result{name: fmt.Sprintf("%s rules, %s, on a map", words.Commas(count), rule.name)}
		if !c.only.MatchString("rules " + r.name) {
			continue
		}
		log.Print("rules: ", r.name)
		contenders := rule.contenders(count)
		if err := agreeOnMessages(contenders, 20); err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
		r.timings = timeByEvent(contenders, c.rounds*turnsPerRound)
		r.detail = fmt.Sprintf("%.0f", testing.AllocsPerRun(100, func() { contenders[0].run(0) }))
		results = append(results, r)
	}
	return results, nil
}
