package absent

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/lang"
)

// maxReported is more than anyone reads. Finding what each may have meant takes a pass over the survey.
const maxReported = 10

// A Field is a field that no row has.
type Field struct {
	Field    string
	Nearest  string // a field that rows do have, or ""
	Within   string // the array whose elements have Field, if the rows may be those
	Inside   string // the way to Field from an element of Within, if that is not just Field
	Unquoted bool   // it stands where a text is usual, as JFK does in origin = JFK
	Early    bool   // not all of the input has been read
	OneRow   bool   // the whole input is one row, so Within is the likelier meaning
	Others   int    // how many more are absent, if this is the last that is reported
}

// Report returns the first fields not seen so far, of those that it has not returned before.
func (w *Watch) Report(early bool) (fields []Field) {
	w.mu.Lock()
	defer w.mu.Unlock()
	untold := slices.DeleteFunc(w.unseenFields(), func(f *field) bool { return f.told })
	if len(untold) == 0 {
		return nil
	}
	known, unquoted := newCatalog(w.survey), unquotedNames(w.condition)
	for _, f := range untold {
		f.told = true
		if len(fields) == maxReported {
			fields[maxReported-1].Others++
			continue
		}
		absent := Field{Field: f.path.String(), Unquoted: unquoted[f.path.String()], Early: early}
		nearest, array, inside := known.suggest(f.path)
		absent.Nearest = nearest
		if array != nil {
			absent.Within = array.String()
		}
		if len(inside) > len(f.path) {
			absent.Inside = inside.String()
		}
		fields = append(fields, absent)
	}
	return fields
}

// maxExamined bounds the work of [Watch.Mistaken] for a condition that a program has written.
const maxExamined = 100

// Mistaken lists the fields that no row has, but for which there is a likely meaning. If the
// condition names that too, as in coalesce(userId, user_id), its author knows of both spellings.
func (w *Watch) Mistaken() (fields []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	unseen := w.unseenFields()
	if len(unseen) == 0 {
		return nil
	}
	known, unquoted := newCatalog(w.survey), unquotedNames(w.condition)
	for _, f := range unseen[:min(len(unseen), maxExamined)] {
		nearest, _, _ := known.suggest(f.path)
		isNamedToo := slices.ContainsFunc(w.fields, func(other *field) bool { return other.path.String() == nearest })
		if nearest != "" && !isNamedToo || unquoted[f.path.String()] {
			fields = append(fields, f.path.String())
		}
	}
	return fields
}

func unquotedNames(source plan.Node) map[string]bool {
	names := map[string]bool{}
	for e := range lang.Walk(source.Info().Expr) {
		if operation, ok := e.(*lang.Operation); ok {
			for _, name := range operation.Unquoted() {
				names[name.Name] = true
			}
		}
	}
	return names
}

// Warning says that the field is absent, and what may have been meant.
func (f Field) Warning() *rowerr.Error {
	format, args := "no row has the field %s", []any{f.Field}
	if f.Early {
		format = "no row so far has the field %s"
	}
	if f.Nearest != "" {
		args = append(args, f.Nearest)
	}
	if f.Inside != "" {
		args = append(args, rowerr.Phrase("%s with %v", f.Inside, rowerr.RowsOption.With(f.Within)))
	} else if f.Within != "" {
		args = append(args, rowerr.RowsOption.With(f.Within))
	}
	if f.OneRow && f.Within != "" {
		args[1], args[2] = args[2], f.Nearest+" to test the whole input as one row"
	}
	if f.Unquoted {
		args = append(args, "the text "+lang.QuoteText(f.Field)+", in single quotes")
	}
	if len(args) > 1 {
		format += "; did you mean %v" + strings.Repeat(", or %v", len(args)-2) + "?"
	}
	if f.Others > 0 {
		format += "\n  nor " + words.Counted(f.Others, "other field")
	}
	return rowerr.New(rowerr.AbsentField, format, args...)
}

// InnerRows is for an input of one row that has all the fields. If the elements
// of an array in it have them too, it warns that those may be the rows meant. Else it returns nil.
func (w *Watch) InnerRows() *rowerr.Error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.fields) == 0 || w.IsWatching() {
		return nil
	}
	first, catalog := w.fields[0].path, newCatalog(w.survey)
	_, array, _ := catalog.suggest(first)
	if array == nil {
		return nil
	}
	each := array.With(lang.Step{Kind: lang.EachStep})
	for _, f := range w.fields {
		if catalog.known[each.With(f.path...).String()] == nil {
			return nil
		}
	}
	return rowerr.New(rowerr.RowsPath,
		"the input is one row, and the elements of its array %s have the field %s too; did you mean %v?",
		array, first, rowerr.RowsOption.With(array))
}
