package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"quamina.net/go/quamina"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
)

// flight is one row of the flights, as JSON values by name.
type flight map[string]string

// rule is one rule in both languages: the operands of an and, and the members of a pattern.
type rule struct{ tests, members []string }

func (r rule) with(test, field, values string) rule {
	return rule{append(r.tests, test), append(r.members, fmt.Sprintf("%q: [%s]", field, values))}
}

func (r rule) equal(f flight, fields ...string) rule {
	for _, field := range fields {
		r = r.with(field+" = "+strings.ReplaceAll(f[field], `"`, "'"), field, f[field])
	}
	return r
}

// ruleKinds each make a rule that the given flight matches.
var ruleKinds = []struct {
	name string
	rule func(r *rand.Rand, f flight) rule
}{
	{"one account each", func(_ *rand.Rand, f flight) rule { return rule{}.equal(f, "account", "dest") }},
	{"two or three fields equal", func(r *rand.Rand, f flight) rule {
		fields := []string{"tailnum", "dest", "carrier", "flight", "day", "origin", "month"}
		r.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
		return rule{}.equal(f, fields[:2+r.IntN(2)]...)
	}},
	{"a prefix and two fields", func(_ *rand.Rand, f flight) rule {
		prefix := f["tailnum"][1:4]
		return rule{}.with("tailnum starts with '"+prefix+"'", "tailnum", `{"prefix": "`+prefix+`"}`).
			equal(f, "dest", "month")
	}},
	{"two fields and a range", func(_ *rand.Rand, f flight) rule {
		low := must(strconv.Atoi(f["dep_delay"])) - 2
		five := fmt.Sprintf("%d, %d, %d, %d, %d", low, low+1, low+2, low+3, low+4) // quamina has no ranges.
		return rule{}.equal(f, "dest", "day").
			with(fmt.Sprintf("dep_delay between %d and %d", low, low+4), "dep_delay", five)
	}},
}

// ruleSet is the same rules for both contenders, and events to match.
type ruleSet struct {
	set     *rowsift.Set
	quamina *quamina.Quamina
	events  [][]byte
	// taken is how many of the rules quamina was given in the time allowed.
	taken        int
	bytesPerRule int
}

func newRuleSet(
	records [][]string, count int, makeRule func(*rand.Rand, flight) rule, buildTime time.Duration,
) *ruleSet {
	random, header := newRandom(), append(slices.Clone(records[0]), "account")
	draw := func(account int) (flight, []byte) {
		record := append(slices.Clone(records[1+random.IntN(len(records)-1)]), fmt.Sprintf("a%06d", account))
		f, event := flight{}, strings.TrimSpace(jsonLines([][]string{header, record}, func(int, func(i, j int)) {}))
		for member := range strings.SplitSeq(strings.Trim(event, "{}"), ",") {
			name, value, _ := strings.Cut(member, ":")
			f[strings.Trim(name, `"`)] = value
		}
		return f, []byte(event)
	}
	s, rules := &ruleSet{quamina: must(quamina.New())}, make([]rule, 0, count)
	for len(rules) < count {
		f, event := draw(len(rules))
		if f["tailnum"] == "null" || f["dep_delay"] == "null" {
			continue
		}
		rules = append(rules, makeRule(random, f))
		if len(rules)%max(1, 8*count/rowCount) == 0 { // Some events are sure to match.
			s.events = append(s.events, event)
		}
	}
	for len(s.events) < rowCount {
		_, event := draw(random.IntN(count))
		s.events = append(s.events, event)
	}
	random.Shuffle(rowCount, func(i, j int) { s.events[i], s.events[j] = s.events[j], s.events[i] })

	before, filters := heapInUse(), map[string]*rowsift.Filter{}
	for i, r := range rules {
		filters[strconv.Itoa(i)] = rowsift.MustCompile(strings.Join(r.tests, " and "))
	}
	s.set = rowsift.NewSet(filters)
	s.bytesPerRule = (heapInUse() - before) / count
	for start := time.Now(); s.taken < count && time.Since(start) < buildTime; s.taken++ {
		must(0, s.quamina.AddPattern(s.taken, "{"+strings.Join(rules[s.taken].members, ", ")+"}"))
	}
	return s
}

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // A sync.Pool lets go at the second.
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// agree checks that both find the same rules for some events, among the rules that both have.
func (s *ruleSet) agree(events int) error {
	matches := 0
	for _, event := range s.events[:events] {
		var ours, theirs []int
		for _, name := range must(s.set.MatchJSON(nil, event)) {
			if i := must(strconv.Atoi(name)); i < s.taken {
				ours = append(ours, i)
			}
		}
		for _, x := range must(s.quamina.MatchesForEvent(event)) {
			theirs = append(theirs, x.(int))
		}
		slices.Sort(ours)
		slices.Sort(theirs)
		if !slices.Equal(ours, theirs) {
			return fmt.Errorf("in %s, rowsift finds %v and quamina %v", event, ours, theirs)
		}
		matches += len(ours)
	}
	if matches == 0 {
		return fmt.Errorf("no rule matches any of %d events", events)
	}
	return nil
}

func (s *ruleSet) contenders() []contender {
	var names []string
	return []contender{
		{"rowsift", func(i int) int {
			names = must(s.set.MatchJSON(names[:0], s.events[i]))
			return len(names)
		}},
		{"quamina", func(i int) int { return len(must(s.quamina.MatchesForEvent(s.events[i]))) }},
	}
}

// timeByEvent takes turns as the library's cases do, but ends a turn
// between events, since one may take a peer milliseconds.
func timeByEvent(contenders []contender, turns int) (timings []timing) {
	spent, done := make([]time.Duration, len(contenders)), make([]int, len(contenders))
	for range turns {
		for i, c := range contenders {
			start := time.Now()
			for batch := 1; time.Since(start) < turnLength; batch = min(2*batch, 64) {
				for range batch {
					c.run(done[i] % rowCount)
					done[i]++
				}
			}
			spent[i] += time.Since(start)
		}
	}
	for i, c := range contenders {
		timings = append(timings, timing{c.name, spent[i].Seconds() / float64(done[i])})
	}
	return timings
}

// maxBuildTime ends the building of quamina's automaton. With fewer rules it is only faster.
const maxBuildTime = 4 * time.Second

func measureRuleSets(c config) (results []result, err error) {
	var records [][]string
	for _, count := range []int{100, 100_000} {
		for i, kind := range ruleKinds {
			r := result{name: fmt.Sprintf("%s rules, %s", words.Commas(int64(count)), kind.name)}
			if !c.only.MatchString("rules " + r.name) {
				continue
			}
			log.Print("rules: ", r.name)
			if records == nil {
				if records, err = loadFlights(c.flights); err != nil {
					return nil, err
				}
			}
			s := newRuleSet(records, count, kind.rule, maxBuildTime)
			if err := s.agree(100); err != nil {
				return nil, fmt.Errorf("%s: %w", r.name, err)
			}
			r.headline = count > 100 && i == 0
			if s.taken < count {
				r.name += fmt.Sprintf(" (quamina took %s in %v)", words.Commas(int64(s.taken)), maxBuildTime)
			}
			runtime.GC()
			r.timings = timeByEvent(s.contenders(), c.rounds*turnsPerRound)
			r.detail = fmt.Sprintf("%.0f; %d bytes a rule", s.contenders()[0].allocations(rowCount), s.bytesPerRule)
			results = append(results, r)
		}
	}
	texts, err := measureTextRules(c)
	return append(results, texts...), err
}
