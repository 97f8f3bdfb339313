package fuzz_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
)

// Each claim that rowsift diff makes of two conditions, and that lint makes across rules, is held against rows.
func TestClaimsAcrossRulesHold(t *testing.T) {
	claims := map[string]int{}
	for seed := range uint64(200) {
		newRuleTrial(t, fuzz.New(seed), seed, claims).check()
	}
	for _, claim := range []string{
		"loses none", "gains none", "same", "gained", "lost", "duplicate-rule", "shadowed-rule",
	} {
		if claims[claim] < 10 {
			t.Errorf("there are only %d claims of %s to refute", claims[claim], claim)
		}
	}
}

func FuzzClaimsAcrossRulesHold(f *testing.F) {
	property(func(t *testing.T, g *fuzz.Generator, seed uint64) {
		newRuleTrial(t, g, seed, map[string]int{}).check()
	}).fuzz(f)
}

// ruleTrial is a few rules that are made of the same tests, so that one often implies another.
type ruleTrial struct {
	*lintTrial
	rules  []string
	claims map[string]int
}

// nestingTests are those of which one may take in another, with values on both sides of each.
var nestingTests = []struct{ tests, values []string }{
	{
		[]string{
			"in_cidr(a, '10.0.0.0/8')", "in_cidr(a, '10.1.0.0/16')", "in_cidr(a, ['10.1.2.3', '::/0'])",
			"in_cidr(a, ['10.1.0.0/17', '192.168.0.0/16'])", "in_cidr(a, '0.0.0.0/0')", "in_cidr(b, '10.0.0.0/9')",
		},
		[]string{"10.1.2.3", "10.1.200.1", "10.200.0.1", "192.168.1.1", "8.8.8.8", "::1", "::ffff:10.1.2.3"},
	},
	{
		[]string{
			"lower(a) contains 'bot'", "lower(a) contains 'robots'", "lower(a) ends with 'robot'", "a contains 'bot'",
			"a contains 'robot'", "a ends with 'bot'", "a ends with 'robot'", "lower(a) starts with 'bots'",
		},
		[]string{"bot", "Robot", "robot", "robots", "bots", "abbot", "cat"},
	},
	{
		[]string{"a > 2s", "a >= 2s", "a > 5s", "a < 2000ms", "a <= 5s", "1m > a"},
		[]string{"1s", "2s", "3s", "5s", "1h", "0:03", "1:23.4", "9:30 PM", "3"},
	},
	{
		[]string{"a > now() - 1h", "a >= now() - 60m", "a > now() - 2d", "a < now() + 1h", "a <= now() - 1h"},
		[]string{"-72h", "-48h", "-2h", "-1h", "-1m", "1h", "2h"}, // from now
	},
}

func newRuleTrial(t *testing.T, g *fuzz.Generator, seed uint64, claims map[string]int) *ruleTrial {
	random := rand.New(rand.NewPCG(seed, 3))
	tr := &ruleTrial{lintTrial: new(lintTrial), claims: claims}
	tr.drawRows(g, 60)
	tr.trial = newTrial(t, g, seed, "true")
	c := newCrowd(random, append(tr.literals, "1"))
	parts := []string{c.test(), c.test(), c.test(), c.condition(1), c.one("true", "false", c.test())}
	if kind := int(seed % 10); kind < len(nestingTests) {
		nesting := nestingTests[kind]
		parts = []string{c.one(nesting.tests...), c.one(nesting.tests...), c.one(nesting.tests...)}
		for _, v := range nesting.values {
			if offset, _ := time.ParseDuration(v); strings.Contains(parts[0], "now()") {
				v = tr.env.Now.Add(offset).Format(time.RFC3339Nano)
			}
			tr.rows = append(tr.rows, map[string]any{"a": v, "b": c.one(nesting.values...)},
				map[string]any{"a": []any{v}})
		}
	}
	for range 4 {
		shape := c.one("%s", "%s", "not (%s)", "(%s) and (%s)", "(%s) and (%s)", "(%s) or (%s)", "not ((%s) or (%s))",
			"(%s) and ((%s) or (%s))", "((%s) and (%s)) or (%s)")
		for strings.Contains(shape, "%s") {
			shape = strings.Replace(shape, "%s", strings.ReplaceAll(c.one(parts...), "%s", "%t"), 1)
		}
		tr.rules = append(tr.rules, shape)
	}
	return tr
}

func (tr *ruleTrial) check() {
	answers := make([][]lang.Truth, len(tr.rules))
	var rows []any
	for i, rule := range tr.rules {
		truths, tested := tr.answers(rule)
		if rows = tested; truths == nil || i > 0 && len(truths) != len(answers[0]) {
			return // It does not compile, or does not fit the header.
		}
		answers[i] = truths
	}
	holds := func(claim string, ofRow func(row int) bool) {
		tr.claims[claim]++
		for row := range rows {
			if !ofRow(row) {
				tr.Fatalf("%s is claimed of\n%s\nbut not for %#v", claim, strings.Join(tr.rules, "\n"), rows[row])
			}
		}
	}
	for i := 1; i < len(tr.rules); i++ {
		tr.checkChange(tr.rules[i-1], tr.rules[i], answers[i-1], answers[i], holds)
	}
	for _, firstMatch := range []bool{false, true} {
		tr.checkFindings(firstMatch, answers, holds)
	}
}

// A rowCheck fails the test unless a claim holds of every row.
type rowCheck func(claim string, ofRow func(row int) bool)

func (tr *ruleTrial) checkChange(before, after string, was, is []lang.Truth, holds rowCheck) {
	change, err := lint.Compare(before, after, lint.Options{Zone: tr.env.Zone})
	if err != nil {
		tr.Fatal(err)
	}
	if change.LosesNone {
		holds("loses none", func(row int) bool { return was[row] != lang.True || is[row] == lang.True })
	}
	if change.GainsNone {
		holds("gains none", func(row int) bool { return is[row] != lang.True || was[row] == lang.True })
	}
	if change.Same {
		holds("same", func(row int) bool { return (is[row] == lang.False) == (was[row] == lang.False) })
	}
	shows := func(claim string, row json.RawMessage, matching, other string) {
		if row == nil || strings.Contains(before+after, "now()") { // Such a row holds only for a moment.
			return
		}
		tr.claims[claim]++
		does, _ := rowsift.MustCompile(matching, rowsift.WithZone(tr.env.Zone)).MatchJSON(row)
		doesToo, err := rowsift.MustCompile(other, rowsift.WithZone(tr.env.Zone)).MatchJSON(row)
		if !does || doesToo || err != nil {
			tr.Fatalf("%s should match\n%s\nand not\n%s", row, matching, other)
		}
	}
	shows("gained", change.Gained, after, before)
	shows("lost", change.Lost, before, after)
}

var mentionedLine = regexp.MustCompile(`\(line (\d+)\)`)

// checkFindings writes each rule on a line of its own, so that a line's number leads back to the rule.
func (tr *ruleTrial) checkFindings(firstMatch bool, answers [][]lang.Truth, holds rowCheck) {
	var file strings.Builder
	for _, rule := range tr.rules {
		quoted, _ := json.Marshal(rule)
		fmt.Fprintf(&file, ",{\"filter\": %s}\n", quoted)
	}
	options := lint.Options{Zone: tr.env.Zone, FirstMatch: firstMatch}
	report, err := lint.File("rules.json", "["+file.String()[1:]+"]", nil, options)
	if err != nil {
		tr.Fatal(err)
	}
	for _, finding := range report.Findings {
		if finding.Code != lint.CodeDuplicateRule && finding.Code != lint.CodeShadowedRule {
			continue
		}
		holds(string(finding.Code), func(row int) bool {
			earlierMatches := false
			for _, mention := range mentionedLine.FindAllStringSubmatch(finding.Message, -1) {
				line, _ := strconv.Atoi(mention[1])
				earlierMatches = earlierMatches || line < finding.Line && answers[line-1][row] == lang.True
			}
			matches := answers[finding.Line-1][row] == lang.True
			return matches == earlierMatches || earlierMatches && firstMatch
		})
	}
}
