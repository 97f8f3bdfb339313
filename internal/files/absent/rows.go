package absent

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/lang"
)

// RowsWithin shows a new watch one valid document. If that leaves some field mistaken, the document has none of the
// paths, and the elements of just one list in it have them all, it returns that list. Else it returns nil.
func (w *Watch) RowsWithin(document string, paths []lang.Path) (list lang.Path) {
	w.walk(&w.root, document)
	isSeen := func(path lang.Path) bool { return w.root.gap(upToLastName(path)) == nil }
	if len(paths) == 0 || slices.ContainsFunc(paths, isSeen) {
		return nil
	}
	if w.addToSurveys(newSurvey(), document); len(w.Mistaken()) == 0 {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	lists := listsWith(&w.survey.Root, paths)
	if len(lists) != 1 || isCutShort(w.survey) {
		return nil
	}
	return lists[0]
}

// listsWith returns the lists at or below a place whose elements have all the paths.
func listsWith(place *survey.Place[bool], paths []lang.Path) (lists []lang.Path) {
	if holdsJSONText := place.Notes; holdsJSONText {
		return nil
	}
	if element := place.Element; element != nil {
		lacks := func(path lang.Path) bool { return !has(element, upToLastName(path)) }
		if !element.Notes && !slices.ContainsFunc(paths, lacks) {
			lists = append(lists, place.Path)
		}
		lists = append(lists, listsWith(element, paths)...)
	}
	for _, field := range place.Fields {
		lists = append(lists, listsWith(field, paths)...)
	}
	return lists
}

func has(place *survey.Place[bool], path lang.Path) bool {
	for _, step := range path {
		if step.Kind == lang.NameStep {
			place = place.Field(step.Name)
		} else {
			place = place.Element
		}
		if place == nil {
			return false
		}
	}
	return true
}

// isCutShort reports whether a survey ran out of room for places, and so may have missed a list.
func isCutShort(s *survey.Survey[bool]) bool {
	for place := range s.Root.Inside() {
		if place.Partial && len(place.Path) < surveyedDepth {
			return true
		}
	}
	return s.Root.Partial
}
