package assist

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// operators returns the rest of each operator that the last few words may have
// begun, and after an operand the operators that suit it.
func (c *cursor) operators() (all []Item) {
	const maxWords = 5 // is not null or blank
	for first := max(1, len(c.tokens)-maxWords+1); first <= len(c.tokens); first++ {
		if !c.tokens[first-1].EndsOperand {
			continue
		}
		begun := ""
		for i := first; i < len(c.tokens); i++ {
			begun += strings.ToLower(c.text(i)) + " "
		}
		rests := c.operatorsAfter(begun)
		all = append(all, rests...)
		// "starts" and "similar" could be names, but not right after another.
		if len(rests) > 0 && begun != "" && c.tokens[len(c.tokens)-1].Kind != lex.OperatorToken {
			break
		}
	}
	return starting(append(c.caseKeywords(), all...), c.typed())
}

// afterKeyword lists, for each keyword of a case, those that may come after its operand.
var afterKeyword = map[string][]string{
	"case": {"when"}, "when": {"then"}, "then": {"when", "else", "end"}, "else": {"end"},
}

// caseKeywords returns how the innermost case that is still open may go on.
func (c *cursor) caseKeywords() (all []Item) {
	var open []string // the last keyword of each
	for i, token := range c.tokens {
		switch word := strings.ToLower(c.text(i)); {
		case token.Kind != lex.OperatorToken:
		case word == "case":
			open = append(open, word)
		case len(open) > 0 && word == "end":
			open = open[:len(open)-1]
		case len(open) > 0 && afterKeyword[word] != nil:
			open[len(open)-1] = word
		}
	}
	if len(open) == 0 || !c.tokens[len(c.tokens)-1].EndsOperand {
		return nil
	}
	for _, word := range afterKeyword[open[len(open)-1]] {
		all = append(all, Item{Kind: OperatorItem, Text: word, Then: " "})
	}
	return all
}

// operatorsAfter lists how operators go on after the words that have begun them.
func (c *cursor) operatorsAfter(begun string) []Item {
	kinds, compared := lang.Boolean, true
	if c.here.X != nil {
		kinds, compared = kindsOf(c.typeOf(c.here.X, c.scope)), c.comparison() != nil
	}
	var usual, others []Item
	for _, operator := range lang.Operators() {
		suits := operator.Suits.Has(kinds)
		if compared { // total > 5 can only be joined to more, or have its 5 computed with
			suits = operator.Op.IsLogic() || operator.Op.IsArithmetic() && suits
		}
		if operator.Fixity == lang.Prefix || !suits && begun == "" {
			continue
		}
		canonical := slices.Concat(operator.Spellings[:1], operator.Negations[:min(1, len(operator.Negations))])
		for _, spelling := range canonical {
			rest, ok := strings.CutPrefix(spelling, begun)
			item := Item{Kind: OperatorItem, Text: rest, Then: " ", Doc: operator.Doc}
			if spelling != operator.Spellings[0] {
				item.Doc = negatedDoc(operator.Op)
			}
			if operator.Op == lang.OpIn {
				item.Then = " ("
			}
			if ok && operator.Precedence == lang.PrecCompare && !strings.HasPrefix(rest, "not ") {
				usual = append(usual, item)
			} else if ok {
				others = append(others, item)
			}
		}
	}
	return append(usual, others...)
}

// negatedDoc describes an operator such as != by the one that it negates.
func negatedDoc(op lang.Op) string {
	doc := op.Operator().Doc
	return "The opposite of " + op.String() + ", which says: " + strings.ToLower(doc[:1]) + doc[1:]
}

// comparison returns the comparison on whose right the cursor stands, perhaps within a sum, or nil.
func (c *cursor) comparison() *lang.Operation {
	for _, e := range slices.Backward(c.around) {
		operation, ok := e.(*lang.Operation)
		if ok && operation.Op.IsComparison() {
			return operation
		}
		if !ok || !operation.Op.IsArithmetic() {
			break
		}
	}
	return nil
}
