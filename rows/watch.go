package rows

import "github.com/rowsift/rowsift/eval"

// A FieldWatch does for a [Job] what FilterOptions.OnAbsent does for [Filter]:
// it finds the fields of a condition or expression that no JSON row has.
type FieldWatch struct{ lookout *lookout }

// WatchFields returns a watch that has seen no row.
func WatchFields(source *eval.Source) FieldWatch { return FieldWatch{newLookout(fieldsOf(source))} }

// See looks at a row that is valid JSON. It is safe for concurrent use.
func (w FieldWatch) See(row *Row) {
	if w.lookout.isWatching() {
		w.lookout.watch(row.Text)
	}
}

// Absent returns the fields that were never seen. Call it once, after the run.
func (w FieldWatch) Absent() (absent []AbsentField) {
	w.lookout.report(func(field AbsentField) { absent = append(absent, field) }, false)
	return absent
}
