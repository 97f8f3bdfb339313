package prove

import (
	"maps"
	"slices"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// maxTries bounds the values that are tried for one example, to some tens of milliseconds.
const maxTries = 20_000

// Example returns a row that bears out all the claims, and in which none of their tests is invalid.
// It returns nil if it finds none, which proves nothing.
//
// It gives one field after another a value that the tests of that field suggest, runs those tests,
// and goes back as soon as a claim cannot hold. So a row that it returns has been put to the real engine.
func Example(claims ...Claim) map[string]any {
	e := exampleSearch{claims: claims, trials: map[plan.Node]*trial{}, named: map[string]*unknown{}, tries: maxTries}
	for _, c := range claims {
		if !CanRun(c.Part) {
			return nil
		}
		e.collect(c)
	}
	for _, t := range e.trials {
		if len(t.reads) == 0 && !t.run(map[string]any{}) {
			return nil
		}
	}
	if !e.assign(0) {
		return nil
	}
	// A later field may have replaced an earlier one, as a.b does a.
	row := e.row(len(e.unknowns))
	for _, c := range claims {
		if whole := newTrial(c.Part); !whole.run(row) || whole.answer&c.Gives == 0 {
			return nil
		}
	}
	return row
}

// CanRun reports whether n needs nothing of its program: no parameter's value, and no function.
func CanRun(n plan.Node) bool {
	return !plan.Contains(n, func(n plan.Node) bool {
		_, isParam := n.(*plan.Param)
		call, isCall := n.(*plan.Call)
		return isParam || isCall && (call.Func.External || call.Func.Varies && len(call.Args) > 0)
	})
}

type exampleSearch struct {
	claims   []Claim
	trials   map[plan.Node]*trial
	unknowns []*unknown
	named    map[string]*unknown
	tries    int
}

// An unknown is a field, with the values to try for it.
type unknown struct {
	path       lang.Path
	rank       int
	candidates []any
	value      any
	// completes are the trials for which this is the last field to get a value.
	completes []*trial
	// feedsLater says that some trial also reads a later field.
	feedsLater bool
}

// A trial is a test that is run on rows.
type trial struct {
	filter *rowsift.Filter
	reads  []*unknown
	// answer is anything until all its fields have values.
	answer Answers
}

func newTrial(n plan.Node) *trial {
	return &trial{filter: plan.Hold[rowsift.Filter](n), answer: anything}
}

// run notes the answer for a row, and reports whether that is valid.
func (t *trial) run(row map[string]any) bool {
	truth, err := t.filter.Test(row)
	if t.answer = Neither; truth == lang.True || truth == lang.False {
		t.answer = answerOf(truth == lang.True)
	}
	return err == nil
}

func (e *exampleSearch) collect(c Claim) {
	if operands, _, ok := c.split(); ok {
		for _, operand := range operands {
			e.collect(operand)
		}
		return
	}
	if e.trials[c.Part] != nil {
		return
	}
	t, candidates := newTrial(c.Part), candidatesFor(c.Part)
	e.trials[c.Part] = t
	for _, field := range plan.Fields(c.Part) {
		u := e.named[field.Path.String()]
		if u == nil {
			u = &unknown{path: field.Path, rank: len(e.unknowns)}
			e.named[field.Path.String()], e.unknowns = u, append(e.unknowns, u)
		}
		u.candidates, t.reads = append(u.candidates, candidates...), append(t.reads, u)
	}
	slices.SortFunc(t.reads, func(a, b *unknown) int { return a.rank - b.rank })
	for i, u := range t.reads {
		if i == len(t.reads)-1 {
			u.completes = append(u.completes, t)
		} else {
			u.feedsLater = true
		}
	}
}

// assign gives values to the unknowns from the i-th on, and reports whether the claims then hold.
func (e *exampleSearch) assign(i int) bool {
	if slices.ContainsFunc(e.claims, e.fails) {
		return false
	}
	if i == len(e.unknowns) {
		return true
	}
	u, tried := e.unknowns[i], map[string]bool{}
	for _, u.value = range slices.Concat(u.candidates, lastResorts) {
		if e.tries -= 1 + len(u.completes)/8; e.tries < 0 {
			break
		}
		// Of the values for which every test answers alike, one is as good as another.
		answers, valid := u.runTrials(e.row(i + 1))
		if !valid || tried[answers] && !u.feedsLater {
			continue
		}
		if tried[answers] = true; e.assign(i + 1) {
			return true
		}
	}
	for _, t := range u.completes {
		t.answer = anything
	}
	return false
}

func (u *unknown) runTrials(row map[string]any) (answers string, valid bool) {
	all := make([]byte, len(u.completes))
	for i, t := range u.completes {
		if !t.run(row) {
			return "", false
		}
		all[i] = byte(t.answer)
	}
	return string(all), true
}

// fails reports whether the trials so far rule a claim out.
func (e *exampleSearch) fails(c Claim) bool {
	operands, oneIsEnough, ok := c.split()
	switch {
	case !ok:
		return e.trials[c.Part].answer&c.Gives == 0
	case oneIsEnough:
		return !slices.ContainsFunc(operands, func(operand Claim) bool { return !e.fails(operand) })
	}
	return slices.ContainsFunc(operands, e.fails)
}

// row returns the row that the first n unknowns make.
func (e *exampleSearch) row(n int) map[string]any {
	row := map[string]any{}
	for _, u := range e.unknowns[:n] {
		switch {
		case u.value == nil:
		case len(u.path) > 0 && u.path[0].Kind == lang.NameStep:
			row[u.path[0].Name] = withValue(row[u.path[0].Name], u.path[1:], u.value)
		default: // The test searches the whole row.
			row["note"] = u.value
		}
	}
	return row
}

// withValue returns a copy of a container, which may be nil, with a value at the end of a path into it.
func withValue(container any, path lang.Path, v any) any {
	if len(path) == 0 {
		return v
	}
	if name := path[0].Name; path[0].Kind == lang.NameStep {
		object := map[string]any{}
		old, _ := container.(map[string]any)
		maps.Copy(object, old)
		object[name] = withValue(object[name], path[1:], v)
		return object
	}
	const maxIndex = 20
	list, _ := container.([]any)
	index := int(min(max(path[0].Index, 0), maxIndex))
	list = append(slices.Clone(list), make([]any, max(0, index+1-len(list)))...)
	list[index] = withValue(list[index], path[1:], v)
	return list
}
