package survey

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func outline(s *Survey[int]) string {
	var places []string
	for place := range s.Root.Inside() {
		places = append(places, fmt.Sprintf("%s:%d", place.Path, place.Notes))
	}
	return strings.Join(places, " ")
}

func TestPlacesAndLimits(t *testing.T) {
	rows := []string{`{"a":1,"b":{"x":[1,2]}}`, `{"c":null,"a":{"gone":1},"a":2}`}
	for want, s := range map[string]*Survey[int]{
		"a:2 b:1 b.x:1 b.x[*]:2 c:0": {},
		"a:2 b:1 b.x:1 b.x[*]:1 c:0": {Skims: true},
		"a:2 b:1 c:0":                {MaxDepth: 1},
		"a:2 b:1 b.x:1":              {MaxPlaces: 3},
		"a:2":                        {MaxFields: 1},
	} {
		s.Note = func(place *Place[int], _ string) bool {
			place.Notes++
			return false
		}
		for _, row := range rows {
			s.Add(&s.Root, row)
		}
		isLimited := s.MaxDepth+s.MaxPlaces+s.MaxFields > 0
		if got := outline(s); got != want || s.Partial != isLimited {
			t.Errorf("got %s (partial: %v), want %s", got, s.Partial, want)
		}
	}
}

func TestOnlyNewShapesAreChanges(t *testing.T) {
	var s Survey[int]
	var changes []bool
	for _, row := range []string{`{"a":1}`, `{"a":2}`, `{"a":"x"}`, `{"a":null}`, `{}`, `{"a":[]}`, `{"a":[1]}`} {
		changes = append(changes, s.Add(&s.Root, row))
	}
	if want := []bool{true, false, true, true, false, true, true}; !slices.Equal(changes, want) {
		t.Errorf("got %v, want %v", changes, want)
	}
}
