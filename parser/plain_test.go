package parser_test

import (
	"reflect"
	"testing"

	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/parser"
)

func TestShortcutAgreesWithGrammar(t *testing.T) {
	for seed := range uint64(1500) {
		g := fuzz.New(seed)
		for _, source := range []string{g.Condition(), g.Mistake()} {
			tree, err := parser.Parse(source)
			if err != nil { // Then the shortcut has left it to the grammar.
				continue
			}
			if want, err := parser.ByGrammar(source); err != nil || !reflect.DeepEqual(tree.Root, want) {
				t.Fatalf("the grammar reads %q otherwise: %v", source, err)
			}
		}
	}
}
