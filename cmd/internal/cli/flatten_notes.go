package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/absent"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/parser"
)

// A flattenTally is what workers have learned besides the rows.
type flattenTally struct {
	flatten.Stats
	paths      map[string]bool
	multiplied map[string]bool
	keys       map[string]bool
	hasSlip    bool // a note says that no row has a path, but that they have one like it
}

func (j *flattenJob) tallyWorkers() {
	t := &j.tally
	for _, w := range j.workers {
		stats := w.reader.Stats()
		t.OmittedRows += stats.OmittedRows
		t.OmittedElements += stats.OmittedElements
		for i, found := range stats.Found {
			t.Found[i] = t.Found[i] || found
		}
		for _, array := range stats.Multiplied {
			t.multiplied[array] = true
		}
		for _, column := range w.sample.Columns() {
			t.paths[column.Path] = true
		}
		for _, key := range w.sample.Keys() {
			t.keys[key] = true
		}
	}
	j.workers = nil
}

func (t *flattenTally) notes(j *flattenJob) (notes []string) {
	if j.options.Inner {
		note := "--inner omitted " + words.Counted(t.OmittedRows, "input row")
		if t.OmittedElements > 0 {
			note += ", and " + words.Counted(t.OmittedElements, "element") + " of other rows,"
		}
		notes = append(notes, note+" with nothing to expand")
	}
	if arrays := slices.Sorted(maps.Keys(t.multiplied)); len(arrays) > 0 {
		last := len(arrays) - 1
		notes = append(notes, fmt.Sprintf("%s and %s are separate arrays, "+
			"so there is a row for each combination of their elements, and values repeat\n  hint: %s",
			strings.Join(arrays[:last], ", "), arrays[last], keepWholeHint(arrays[last])))
	}
	isAllEmpty := !slices.Contains(t.Found[len(j.options.Inputs):], true)
	if from := j.options.From; len(t.keys) > 0 && !t.keys[from] && isAllEmpty {
		nearest := nearestOf(from, slices.Sorted(maps.Keys(t.keys)))
		t.hasSlip = nearest != ""
		return append(notes, "--from: no row has the key "+lang.QuoteText(from)+nearest)
	}
	for _, column := range j.table.Columns() {
		delete(t.paths, column.Path) // Whoever names both spellings has made no slip.
	}
	for i, column := range j.table.Columns() {
		if !t.Found[i] && j.given {
			isFar := func(path string) bool { return !endsAlike(column.Path, path) }
			nearest := nearestOf(column.Path, slices.DeleteFunc(slices.Sorted(maps.Keys(t.paths)), isFar))
			t.hasSlip = t.hasSlip || nearest != ""
			notes = append(notes,
				fmt.Sprintf("no row has %s, so the column %s is empty%s", column.Path, column.Name, nearest))
		}
	}
	return notes
}

func endsAlike(a, b string) bool {
	pathA, _ := parser.ParsePath(a) // The table has parsed one, and the finder has written the other.
	pathB, _ := parser.ParsePath(b)
	return absent.EndsAlike(pathA, pathB)
}

func (j *flattenJob) report(con *console) {
	j.bad.report(con)
	for _, note := range j.notes {
		con.warn("%s", note)
	}
}
