package absent

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// Suggestions come from the start of the input: a key that is meant is rarely rare.
const (
	surveyedRows   = 200
	surveyedValues = 100_000
	surveyedDepth  = 8
)

// A survey lists the fields that rows do have.
type survey struct {
	// known has their paths by how a condition reaches them: a.b, or json(a).b inside a text.
	known  map[string]lang.Path
	texts  map[string]bool // the paths of texts that hold JSON
	values int
}

// add notes what lies inside a value, which is at a path and is reached as written.
func (s *survey) add(at lang.Path, written, json string) {
	if s.known == nil {
		s.known, s.texts = map[string]lang.Path{}, map[string]bool{}
	}
	if strings.HasPrefix(json, `"{`) || strings.HasPrefix(json, `"[`) {
		if inner, err := rawjson.Validate(rawjson.Text(json), rawjson.DefaultDepth); err == nil {
			s.texts[at.String()], written, json = true, "json("+written+")", inner
		}
	}
	for step, child := range nested.Children(json) {
		s.values++
		if s.values > surveyedValues || len(at) == surveyedDepth {
			return
		}
		if step.Kind == lang.IndexStep {
			step = lang.Step{Kind: lang.EachStep}
		}
		step.Name = strings.Clone(step.Name)
		here := at.With(step)
		name := written + after(here, len(at))
		if !step.Expands() {
			s.known[name] = here
		}
		s.add(here, name, child)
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
// path from an element. known is s.known's keys, in order.
func (s *survey) suggest(path lang.Path, known []string) (nearest string, array, inside lang.Path) {
	for i := 1; i < len(path); i++ {
		if text := path[:i].String(); s.texts[text] {
			return "json(" + text + ")" + after(path, i), nil, nil
		}
	}
	var found lang.Path // the shortest that ends in the path
	for _, name := range known {
		other := s.known[name]
		if len(other) > len(path) && slices.Equal(other[len(other)-len(path):], path) && (found == nil || len(other) < len(found)) {
			nearest, found = name, other
		}
	}
	if found == nil {
		isFar := func(name string) bool { return !endsAlike(path, s.known[name]) }
		return words.Nearest(path.String(), slices.DeleteFunc(slices.Clone(known), isFar)), nil, nil
	}
	if each := slices.IndexFunc(found[:len(found)-len(path)], lang.Step.Expands); each > 0 && nearest == found.String() {
		return nearest, found[:each], found[each+1:]
	}
	return nearest, nil, nil
}

// endsAlike reports whether two paths are near each other from where they part.
// A long start in common would make any two look alike.
func endsAlike(a, b lang.Path) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return len(a) > 0 && len(b) > 0 && words.Nearest(a.String(), []string{b.String()}) != ""
}
