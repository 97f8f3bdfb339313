package lint

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint/internal/prove"
)

// conflicts reports each run of operands of an and that are never all true, or of an or that are never all false.
func (l *linter) conflicts(e *plan.Logic) (found bool) {
	all := passing(e)
	var rows prove.Rows
	var run []plan.Node
	for _, part := range e.Parts {
		if l.never(part, all) {
			found = true // and reported by itself
			continue
		}
		run = append(run, part)
		l.prover.Narrow(&rows, l.prover.Where(part, all))
		if rows.None() {
			l.conflict(e, l.culprits(run, all))
			found, rows, run = true, prove.Rows{}, nil
		}
	}
	return found
}

// passing returns the answer with which an operand of e leaves the decision to the others.
func passing(e *plan.Logic) prove.Answers {
	if e.Op == lang.OpAnd {
		return prove.True
	}
	return prove.False
}

// culprits narrows a run of parts that cannot all give one answer to its shortest tail that cannot either.
// If the first and the last of those conflict by themselves, it returns just these two.
func (l *linter) culprits(run []plan.Node, all prove.Answers) []plan.Node {
	var rows prove.Rows
	for i, part := range slices.Backward(run) {
		l.prover.Narrow(&rows, l.prover.Where(part, all))
		if rows.None() {
			run = run[i:]
			break
		}
	}
	if ends := []plan.Node{run[0], run[len(run)-1]}; l.impossible(ends[:1], all, ends[1], all) {
		return ends
	}
	return run
}

// impossible reports whether no row gives all of parts one answer, and other another.
func (l *linter) impossible(parts []plan.Node, give prove.Answers, other plan.Node, gives prove.Answers) bool {
	var rows prove.Rows
	l.prover.Narrow(&rows, l.prover.Where(other, gives))
	for _, part := range parts {
		l.prover.Narrow(&rows, l.prover.Where(part, give))
	}
	return rows.None()
}

const (
	joinWithOr  = "to match rows for which either is true, join them with or"
	joinWithAnd = "to match rows for which both are true, join them with and"
)

func (l *linter) conflict(e *plan.Logic, parts []plan.Node) {
	first, last := parts[0], parts[len(parts)-1]
	span := spanOf(first).To(spanOf(last))
	together, either := quote(first)+" and "+quote(last)+" are never both true", quote(first)+" or "+quote(last)
	if len(parts) > 2 {
		run := "the parts from " + quote(first) + " to " + quote(last)
		together, either = run+" are never all true", "one of "+run
	}
	if e.Op == lang.OpAnd {
		l.report(Error, CodeNeverTrue, span, together).Hint = joinWithOr
	} else {
		l.report(Warning, CodeAlwaysTrue, span, either+" is true for any value").Hint = joinWithAnd
	}
}

// maxCompared bounds the chains that are searched for redundant parts, since each part is set against all the others.
const maxCompared = 100

// redundantParts reports the operands that can go without changing where e is
// true or where it is false. So a guard against nulls or unreadable values is not one.
func (l *linter) redundantParts(e *plan.Logic) {
	if len(e.Parts) > maxCompared {
		return
	}
	kept := slices.Clone(e.Parts)
	for i, part := range slices.Backward(e.Parts) {
		others := slices.Delete(slices.Clone(kept), i, i+1)
		isSettled := l.never(part, prove.True) || l.never(part, prove.False)
		if len(others) == 0 || isSettled || !l.covers(others, part, passing(e)) {
			continue
		}
		kept = others
		by := "the other parts"
		coversAlone := func(other plan.Node) bool { return l.covers([]plan.Node{other}, part, passing(e)) }
		if j := slices.IndexFunc(others, coversAlone); j >= 0 {
			by = quote(others[j])
		}
		l.report(Warning, CodeRedundant, spanOf(part), quote(part)+" adds nothing to "+by)
	}
}

// covers reports whether part passes wherever all the others do, and decides only where one of them does too.
func (l *linter) covers(others []plan.Node, part plan.Node, passes prove.Answers) bool {
	decides := passes.Not()
	return l.impossible(others, passes, part, passes.Others()) && l.impossible(others, decides.Others(), part, decides)
}
