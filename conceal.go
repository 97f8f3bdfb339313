package rowsift

import (
	"encoding/json"
	"errors"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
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
		if isShown := shownOf(n, row); isShown != nil {
			eval.ConcealError(invalid, isShown)
		}
	}
	return err
}

// concealedExplanation is [concealed] for an explanation.
func concealedExplanation(e *Explanation, n plan.Node, row any) *Explanation {
	if e != nil && govalue.MayMask() {
		if isShown := shownOf(n, row); isShown != nil {
			eval.ConcealExplanation(e, isShown)
		}
	}
	return e
}

// shownOf returns the texts of the paths whose values may be printed, or nil if the plan reads nothing that is masked.
func shownOf(n plan.Node, row any) map[string]bool {
	if _, isJSON := row.(json.RawMessage); isJSON {
		row = nil
	}
	shown, readsMasked := map[string]bool{}, false
	for _, root := range plan.Roots(n) {
		source := root.Info().Source
		readsWholeRow := plan.Contains(root, func(n plan.Node) bool { _, isRow := n.(*plan.Row); return isRow })
		readsMasked = readsMasked || source.Masked || readsWholeRow && source.Types.Masks(row, nil)
		for _, field := range plan.Fields(root) {
			masked := source.Types.Masks(row, field.Path)
			shown[field.Path.String()], readsMasked = !masked, readsMasked || masked
		}
	}
	if !readsMasked {
		return nil
	}
	return shown
}
