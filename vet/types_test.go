package vet

import (
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/rowsift/rowsift/vet/testdata/kinds"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/schema"
)

// TestTypesAgreeWithReflection holds what the analyzer knows of a type to be true of what the compiler knows.
func TestTypesAgreeWithReflection(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, "./testdata/kinds")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal(err)
	}
	seen := map[*lang.Type]bool{}
	var compare func(path string, got, want *lang.Type)
	compare = func(path string, got, want *lang.Type) {
		if got.Possible() == lang.AnyKind || seen[got] {
			return
		}
		if got.Kinds != want.Possible() || got.Closed && !want.Closed {
			t.Errorf("%s is %v, and by reflection %v", path, got.Kinds, want.Possible())
			return
		}
		seen[got] = got.Closed
		compare(path+"[*]", got.Element, want.Element)
		compare(path+".*", got.Other, want.Other)
		for _, field := range want.Fields {
			if found := got.Find(field.Name); found != nil {
				compare(path+"."+field.Name, got.Fields[found[0]].Type, field.Type)
			} else {
				t.Errorf("%s lacks %s", path, field.Name)
			}
		}
	}
	row := rowType(loaded[0].Types.Scope().Lookup("Everything").Type(), false)
	compare("everything", row, schema.For[kinds.Everything]().Row)
	if len(seen) < 8 || row.Find("Hidden") != nil {
		t.Errorf("only %d types are known, with the fields %q", len(seen), row.Names())
	}
}
