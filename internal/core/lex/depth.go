package lex

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/lang"
)

// depthGuard tells from the tokens alone how deep a tree is at least, so that a
// source past the limit is refused before the grammar recurses or stores it.
type depthGuard struct {
	chains chains
	// outer are the chains that the open brackets interrupt.
	outer      []chains
	prefixes   int
	afterValue bool
}

// chains counts, for each precedence, the operators since the last looser one.
type chains [lang.PrecOperand + 1]int

func (c *chains) extend(p lang.Precedence) int {
	clear(c[p+1:])
	c[p]++
	return c[p]
}

// depthAt takes the next token, and returns a depth that it proves.
func (g *depthGuard) depthAt(token *lexer.Token) (depth int) {
	text, isOperator, prefixes := token.Value, g.afterValue, g.prefixes
	g.afterValue, g.prefixes = token.Type != Symbol || IsClosing(token), 0
	switch {
	case text == "(" || text == "[":
		if text == "[" && isOperator {
			depth = g.chains.extend(lang.PrecOperand)
		}
		g.outer, g.chains = append(g.outer, g.chains), chains{}
		return max(depth, len(g.outer))
	case IsClosing(token):
		if last := len(g.outer) - 1; last >= 0 {
			g.outer, g.chains = g.outer[:last], g.outer[last]
		}
	case text == ".":
		return g.chains.extend(lang.PrecOperand)
	case !isOperator && (text == "!" || text == "-" || strings.EqualFold(text, "not")):
		g.afterValue, g.prefixes = false, prefixes+1
		return g.prefixes
	case isOperator:
		if p := chained(token); p > lang.PrecAnd {
			return g.chains.extend(p)
		}
		g.chains = chains{} // a comma, a flat and or or, or a word that only the grammar can read
	}
	return 0
}

// chained returns the precedence of an infix symbol, else the loosest.
func chained(token *lexer.Token) lang.Precedence {
	if token.Type == Symbol {
		for _, p := range Phrases[token.Value] {
			if p.Fixity == lang.Infix {
				return p.Precedence
			}
		}
	}
	return lang.PrecLambda
}
