package reference

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// Version is a text that version() has read.
type Version string

var versionParts = regexp.MustCompile(`^[vV]?(\d+(?:\.\d+)*)(?:-([0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*))?` +
	`(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?$`)

// ReadVersion returns v as a [Version], or else nil or [Invalid].
func ReadVersion(v any) any {
	spelling, _ := textOf(v)
	switch spelling = strings.TrimSpace(spelling); {
	case isNull(v), kindOf(v) == text && isNullWord(spelling):
		return nil
	case kindOf(v) == text && versionParts.MatchString(spelling):
		return Version(spelling)
	case kindOf(v) == number:
		if n, ok := whole(v); ok && n >= 0 {
			return Version(fmt.Sprint(n))
		}
	}
	return Invalid{}
}

// Compare orders two versions.
func (v Version) Compare(other Version) int {
	a, b := versionParts.FindStringSubmatch(string(v)), versionParts.FindStringSubmatch(string(other))
	x, y := strings.Split(a[1], "."), strings.Split(b[1], ".")
	zeros := slices.Repeat([]string{"0"}, len(x)+len(y))
	x, y = append(x, zeros[len(x):]...), append(y, zeros[len(y):]...)
	switch release := slices.CompareFunc(x, y, compareIdentifiers); {
	case release != 0, a[2] == b[2]:
		return release
	case a[2] == "":
		return 1
	case b[2] == "":
		return -1
	}
	return slices.CompareFunc(strings.Split(a[2], "."), strings.Split(b[2], "."), compareIdentifiers)
}

func compareIdentifiers(a, b string) int {
	x, numberA := new(big.Int).SetString(a, 10)
	y, numberB := new(big.Int).SetString(b, 10)
	switch numberA, numberB = numberA && a[0] != '-', numberB && b[0] != '-'; {
	case numberA && numberB:
		return x.Cmp(y)
	case numberA:
		return -1
	case numberB:
		return 1
	}
	return cmp.Compare(a, b)
}
