package flatten

import (
	"iter"

	"github.com/rowsift/rowsift/nested/rawjson"
)

// elements yields what [*] ranges over, each with the step that leads to it: an
// array's elements, or an object's values unless lone is set. Any other value
// is its own only element, so that expanding never loses it.
func elements(value string, lone bool) iter.Seq2[step, string] {
	return func(yield func(step, string) bool) {
		switch {
		case value[0] == '[':
			for i, pos := 0, 0; ; i++ {
				var element string
				if element, pos = rawjson.NextElement(value, pos); element == "" || !yield(step{kind: byIndex, index: i}, element) {
					return
				}
			}
		case value[0] == '{' && !lone:
			for _, m := range members(value) {
				if !yield(step{key: m.key}, m.value) {
					return
				}
			}
		default:
			yield(step{kind: byIndex}, value)
		}
	}
}

type member struct{ key, value string }

// members lists an object's keys, each once and with its last value.
func members(object string) []member {
	var list []member
	at := map[string]int{}
	for quoted, value, pos := rawjson.NextMember(object, 0); quoted != ""; quoted, value, pos = rawjson.NextMember(object, pos) {
		key := rawjson.Text(quoted)
		if i, seen := at[key]; seen {
			list[i].value = value
		} else {
			at[key], list = len(list), append(list, member{key, value})
		}
	}
	return list
}

// hasMoreElements reports whether value is an array of more than n elements.
func hasMoreElements(value string, n int) bool {
	return len(value)/len("0,") > n && value[0] == '[' && elementAt(value, n) != ""
}

// elementAt returns an array's element, counted from the end if index is
// negative, or "" if there is none.
func elementAt(array string, index int) string {
	if index < 0 {
		for range elements(array, false) {
			index++
		}
	}
	for place, element := range elements(array, false) {
		if place.index == index {
			return element
		}
	}
	return ""
}
