package flatten

import (
	"iter"
	"math"
	"math/bits"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

var each = lang.Step{Kind: lang.EachStep}

// elements yields what [*] ranges over, each with the step that leads to it: an
// array's elements, or an object's values unless lone is set. Any other value
// is its own only element, so that expanding never loses it.
func elements(value string, lone bool) iter.Seq2[lang.Step, string] {
	return func(yield func(lang.Step, string) bool) {
		if value[0] == '[' || value[0] == '{' && !lone {
			nested.Children(value)(yield)
		} else {
			yield(lang.Step{Kind: lang.IndexStep}, value)
		}
	}
}

// element returns an array's element, or "". A negative index counts from the end.
func element(array string, index int64) string {
	return nested.Find(array, lang.Path{{Kind: lang.IndexStep, Index: index}})
}

// countElements returns the length of an array, or limit if that is less.
func countElements(array string, limit int) (n int) {
	for e, pos := rawjson.NextElement(array, 0); e != "" && n < limit; e, pos = rawjson.NextElement(array, pos) {
		n++
	}
	return n
}

// multiply returns the product of two counts, or the greatest int if that overflows.
func multiply(a, b int) int {
	if high, low := bits.Mul(uint(a), uint(b)); high == 0 && low <= math.MaxInt {
		return int(low)
	}
	return math.MaxInt
}

// hasMoreElements reports whether [elements] would yield more than n, without holding more than that.
func hasMoreElements(value string, lone bool, n int) bool {
	switch {
	case len(value)/len("0,") <= n:
		return false
	case value[0] != '{' || lone:
		return countElements(value, n+1) > n
	}
	keys := map[string]struct{}{}
	key, _, pos := rawjson.NextMember(value, 0)
	for ; key != "" && len(keys) <= n; key, _, pos = rawjson.NextMember(value, pos) {
		keys[rawjson.Text(key)] = struct{}{}
	}
	return len(keys) > n
}
