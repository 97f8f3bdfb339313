//go:build !race

package rawjson

import "testing"

func TestNoAllocations(t *testing.T) {
	plan, slots := planFor("customer", "tags")
	s, row := plan.NewScanner(), []byte(order)
	allocations := testing.AllocsPerRun(100, func() {
		if err := s.Scan(row); err != nil {
			t.Fatal(err)
		}
		tag, _ := NextElement(s.Spans[slots[1]], 0)
		if Text(Field(s.Spans[slots[0]], "country")) != "NZ" || Text(tag) != "new" {
			t.Fatal("wrong values")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a row", allocations)
	}
}
