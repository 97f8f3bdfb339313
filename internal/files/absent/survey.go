package absent

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/lang"
)

// Data with more places than these has keys that are values, and nobody types a deeper path.
const (
	surveyedPlaces = 100_000
	surveyedDepth  = 8
)

// newSurvey returns a survey that also looks inside texts that hold JSON. Its note says that a place had one.
func newSurvey() *survey.Survey[bool] {
	s := &survey.Survey[bool]{Skims: true, MaxPlaces: surveyedPlaces, MaxDepth: surveyedDepth}
	s.Note = func(place *survey.Place[bool], json string) bool {
		if !strings.HasPrefix(json, `"{`) && !strings.HasPrefix(json, `"[`) {
			return false
		}
		inner, err := rawjson.Validate(rawjson.Text(json), rawjson.DefaultDepth)
		if err != nil {
			return false
		}
		isFirst := !place.Notes
		place.Notes = true
		return s.Add(place, inner) || isFirst
	}
	return s
}

// mayHoldJSON reports whether some text in a row may hold JSON with keys, whose quotes would be escaped.
func mayHoldJSON(row string) bool {
	return strings.IndexByte(row, '\\') >= 0 && (startsText(row, '{') || startsText(row, '['))
}

// startsText reports whether a bracket follows a quote. Brackets are far rarer than quotes, so it looks for those.
func startsText(row string, bracket byte) bool {
	for {
		i := strings.IndexByte(row[1:], bracket)
		if i < 0 || row[i] == '"' {
			return i >= 0
		}
		row = row[i+1:]
	}
}

// A catalog lists the fields that rows do have.
type catalog struct {
	// known has their paths by how a condition reaches them: a.b, or json(a).b inside a text.
	known map[string]lang.Path
	names []string        // the keys of known, in order
	texts map[string]bool // the paths of texts that hold JSON
}

func newCatalog(s *survey.Survey[bool]) *catalog {
	c := &catalog{known: map[string]lang.Path{}, texts: map[string]bool{}}
	c.add(&s.Root, "")
	c.names = slices.Sorted(maps.Keys(c.known))
	return c
}

// add lists what lies inside a place, which is reached as written.
func (c *catalog) add(place *survey.Place[bool], written string) {
	if place.Notes {
		c.texts[place.Path.String()], written = true, "json("+written+")"
	}
	for _, field := range place.Fields {
		name := written + after(field.Path, len(place.Path))
		c.known[name] = field.Path
		c.add(field, name)
	}
	if element := place.Element; element != nil {
		c.add(element, written+after(element.Path, len(place.Path)))
	}
}

// after returns how a path is written after its first steps.
func after(path lang.Path, steps int) string {
	if steps == 0 {
		return path.String()
	}
	return strings.TrimPrefix(path.String(), path[:steps].String())
}

// suggest returns a field that may have been meant. If that is in the elements of
// an array that could hold the rows, it also returns the array, and the field's
// path from an element.
func (c *catalog) suggest(path lang.Path) (nearest string, array, inside lang.Path) {
	for i := 1; i < len(path); i++ {
		if text := path[:i].String(); c.texts[text] {
			return "json(" + text + ")" + after(path, i), nil, nil
		}
	}
	var found lang.Path // the shortest that ends in the path
	var start int       // of the path in it
	for _, name := range c.names {
		other := c.known[name]
		at, endsInPath := suffixStart(other, path)
		if endsInPath && len(other) > len(path) && (found == nil || len(other) < len(found)) {
			nearest, found, start = name, other, at
		}
	}
	if found == nil {
		isFar := func(name string) bool { return !EndsAlike(path, c.known[name]) }
		return words.Nearest(path.String(), slices.DeleteFunc(slices.Clone(c.names), isFar)), nil, nil
	}
	for each := start - 1; each > 0 && nearest == found.String(); each-- {
		if found[each].Expands() {
			return nearest, found[:each], found[each+1:]
		}
	}
	return nearest, nil, nil
}

// suffixStart returns where the suffix starts in a path that ends in it. The suffix may have left out [*] between
// its steps, as laureates.surname has in prizes[*].laureates[*].surname.
func suffixStart(path, suffix lang.Path) (start int, found bool) {
	start = len(path)
	for i, step := range slices.Backward(suffix) {
		isLast := i == len(suffix)-1
		for !isLast && start > 0 && path[start-1] != step && path[start-1].Expands() {
			start--
		}
		if start == 0 || path[start-1] != step {
			return 0, false
		}
		start--
	}
	return start, true
}

// EndsAlike reports whether two paths are near each other from where they part.
// A long start in common would make any two look alike.
func EndsAlike(a, b lang.Path) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return len(a) > 0 && len(b) > 0 && words.Nearest(a.String(), []string{b.String()}) != ""
}
