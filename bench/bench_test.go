package main

import (
	"encoding/json"
	"testing"
)

func TestContendersAgreeAndRowsiftDoesNotAllocate(t *testing.T) {
	for _, c := range libraryCases() {
		if err := c.agree(); err != nil {
			t.Error(err)
		}
		if n := c.contenders[0].allocations(c.rowCount()); !c.compiles && !c.allocates && n != 0 {
			t.Errorf("%s: %v allocations a row", c.name, n)
		}
	}
}

func TestDisagreementIsCaught(t *testing.T) {
	c := mapCase()
	c.contenders = append(c.contenders, rowsiftOn(bookingMaps(), headline+" and Value != 150"))
	if c.agree() == nil {
		t.Error("a contender that selects other rows passed")
	}
	rows := commandCase{output: "csv"}
	plain := must(rows.digest([]byte("a,b\n1,2\n")))
	quoted := must(rows.digest([]byte("a,b\n\"1\",2\n")))
	other := must(rows.digest([]byte("a,b\n1,3\n")))
	if plain != quoted || plain == other {
		t.Error(plain, quoted, other)
	}
}

func TestGeneratedRowsAreJSON(t *testing.T) {
	for i := range 50 {
		for _, row := range []string{randomQuake(i), randomPrize(i)} {
			if !json.Valid([]byte(row)) {
				t.Fatal(row)
			}
		}
	}
}

// BenchmarkLibrary is the library's cases again, for profiling.
func BenchmarkLibrary(b *testing.B) {
	for _, c := range libraryCases() {
		for _, contender := range c.contenders {
			b.Run(c.name+"/"+contender.name, func(b *testing.B) {
				b.ReportAllocs()
				last := c.rowCount() - 1 // It is a power of two.
				for i := 0; b.Loop(); i++ {
					contender.run(i & last)
				}
			})
		}
	}
}

func TestRuleSetsAgreeAndRowsiftDoesNotAllocate(t *testing.T) {
	records := randomFlights()
	for _, kind := range ruleKinds {
		s := newRuleSet(records, 200, kind.rule, maxBuildTime)
		if err := s.agree(rowCount); err != nil {
			t.Errorf("%s: %v", kind.name, err)
		}
		if n := s.contenders()[0].allocations(rowCount); n != 0 {
			t.Errorf("%s: %v allocations an event", kind.name, n)
		}
	}
}
