package parser

import (
	"errors"

	"github.com/rowsift/rowsift/lang"
)

// IdiomPatterns lets the test of idioms see that each has an example.
var IdiomPatterns = idiomPatterns

// ByGrammar parses a source that has no mistake as if there were no plainSource.
func ByGrammar(source string) (lang.Expr, error) {
	flat, err := grammar().ParseString("", source)
	if err != nil {
		return nil, err
	}
	root, mistake := (&folder{nesting: lang.DefaultNesting}).fold(flat)
	if mistake != nil {
		return nil, errors.New(mistake.Message)
	}
	return root, nil
}
