package rowsift

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A value that its type masks, by LogValue for one, can be tested but must not be printed, and neither must
// anything computed from it. Matching keeps no track of where a value came from. So if a condition reads
// any masked value, its errors and explanations show only the fields that are known not to be masked.

// concealed returns the error that a plan gave for a row, without any value that may be masked.
func concealed(err error, n plan.Node, row any) error {
	if !govalue.MayMask() {
		return err
	}
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		if isShown := shownOf(readsOf(n), row); isShown != nil {
			eval.ConcealError(invalid, isShown)
		}
	}
	return err
}

// concealed is the function of that name for an explanation. The filter keeps its reads, since it may explain many
// rows.
func (f *Filter) concealed(e *Explanation, row any) *Explanation {
	if e == nil || !govalue.MayMask() {
		return e
	}
	if f.reads.Load() == nil {
		f.reads.Store(new(readsOf(plan.Of(f))))
	}
	if isShown := shownOf(*f.reads.Load(), row); isShown != nil {
		eval.ConcealExplanation(e, isShown)
	}
	return e
}

// A read is a path that one source reads. A nil path stands for the whole row.
type read struct {
	source *plan.Source
	path   lang.Path
}

func readsOf(n plan.Node) (reads []read) {
	for _, root := range plan.Roots(n) {
		source := root.Info().Source
		readsWholeRow := plan.Contains(root, func(n plan.Node) bool { _, isRow := n.(*plan.Row); return isRow })
		if readsWholeRow || source.Masked {
			reads = append(reads, read{source, nil})
		}
		for _, field := range plan.Fields(root) {
			reads = append(reads, read{source, field.Path})
		}
	}
	return reads
}

// shownOf returns the texts of the paths whose values may be printed, or nil if nothing that is read is masked.
func shownOf(reads []read, row any) map[string]bool {
	if _, isJSON := row.(json.RawMessage); isJSON {
		row = nil
	}
	if !slices.ContainsFunc(reads, func(r read) bool { return r.source.Masked || r.source.Types.Masks(row, r.path) }) {
		return nil
	}
	shown := map[string]bool{}
	for _, r := range reads {
		if r.path != nil {
			shown[r.path.String()] = !r.source.Types.Masks(row, r.path)
		}
	}
	return shown
}

// errorOf words the invalid answer that the filter gave for a row, which is nil if it is no Go value.
func (f *Filter) errorOf(a value.Answer, row any) error {
	if !govalue.MayMask() {
		return eval.Err(a) // This spares a rule of a set from being compiled again.
	}
	return concealed(eval.Err(a), plan.Of(f), row)
}
