package rows

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// A keySet is written JSON Lines, and collects their keys in order of appearance.
type keySet struct {
	names  []string
	places map[string]int
}

func newKeySet() *keySet { return &keySet{places: map[string]int{}} }

func (k *keySet) Write(lines []byte) (int, error) {
	for row := range strings.Lines(mem.String(lines)) {
		row, expected := strings.TrimSpace(row), 0
		for key, _, pos := rawjson.NextMember(row, 0); key != ""; key, _, pos = rawjson.NextMember(row, pos) {
			if name := rawjson.Text(key); expected >= len(k.names) || k.names[expected] != name {
				expected = k.place(name)
			}
			expected++
		}
	}
	if len(k.names) > maxDiscovered {
		return 0, rowerr.New(rowerr.Output, "the rows have more than %d different keys, too many to be columns; name some with %v, or use %v",
			maxDiscovered, rowerr.SelectOption, rowerr.ToOption.With(JSONLines))
	}
	return len(lines), nil
}

// maxDiscovered is the most columns that a spreadsheet opens. Keys beyond it are
// data, such as ids, and would make the output grow with the square of the input.
const maxDiscovered = 16_384

func (k *keySet) place(name string) int {
	place, known := k.places[name]
	if !known {
		name, place = strings.Clone(name), len(k.names)
		k.names, k.places[name] = append(k.names, name), place
	}
	return place
}

// selection selects every key.
func (k *keySet) selection() []selected {
	selection := make([]selected, len(k.names))
	for i, name := range k.names {
		selection[i].Field = rowformat.Field{Name: name, Path: lang.Path{{Name: name}}}
	}
	return selection
}
