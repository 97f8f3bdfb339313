package value

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/lang"
)

// IsVersion reports whether v is a text that compares as a version.
func (v Value) IsVersion() bool { return v.tag&flagVersion != 0 }

// AsVersion returns v as a version: a text, or a whole number, that makes whatever
// it is compared with a version too. The result is that, null or invalid.
func (v Value) AsVersion() Value {
	switch v.Kind() {
	case lang.Null, lang.InvalidKind:
		return v
	case lang.Number:
		n, whole := v.Whole()
		if !whole || n < 0 {
			return NewInvalid(lang.CodeUnreadable, v, "is a number, and so cannot tell version 1.1 from 1.10",
				"write a version as text, in quotes")
		}
		return view(uint64(lang.Text)|flagVersion|flagOwned, strconv.FormatInt(n, 10))
	case lang.Text:
		if _, ok := readVersion(v.Text()); ok {
			return view(uint64(lang.Text)|flagVersion|v.tag&flagOwned, trim(v.Text()))
		}
		if IsNullWord(v.Text()) {
			return Value{}
		}
	}
	return NewInvalid(lang.CodeUnreadable, v, "is not a version",
		`a version is written 1.10.0, v2 or 2.0.0-rc.1; `+
			`take one out of a longer text with extract({x}, '\d+(?:\.\d+)+')`)
}

// version holds the parts of 1.10.0-rc.1+build that have an order: 1.10.0 and rc.1.
type version struct{ release, preRelease string }

func readVersion(s string) (version, bool) {
	s = trim(s)
	if s != "" && s[0]|0x20 == 'v' {
		s = s[1:]
	}
	s, build, hasBuild := strings.Cut(s, "+")
	release, preRelease, hasPreRelease := strings.Cut(s, "-")
	ok := isDotted(release, isDigit) &&
		(!hasPreRelease || isDotted(preRelease, isTagByte)) && (!hasBuild || isDotted(build, isTagByte))
	return version{release, preRelease}, ok
}

func isTagByte(c byte) bool { return isDigit(c) || isLetter(c) || c == '-' }

// isDotted reports whether s is runs of allowed bytes with one point between each two.
func isDotted(s string, allowed func(byte) bool) bool {
	last := byte('.')
	for _, c := range mem.Bytes(s) {
		if !allowed(c) && (c != '.' || last == '.') {
			return false
		}
		last = c
	}
	return last != '.'
}

// compareVersions orders two versions as SemVer 2.0 does, with any number of parts, and zero for a missing one.
func compareVersions(a, b string) int {
	x, _ := readVersion(a)
	y, _ := readVersion(b)
	for x.release != "" || y.release != "" {
		if order := compareNumerals(cutPart(&x.release), cutPart(&y.release)); order != 0 {
			return order
		}
	}
	if x.preRelease == "" || y.preRelease == "" {
		return cmp.Compare(len(y.preRelease), len(x.preRelease)) // A release follows its pre-releases.
	}
	for x.preRelease != "" && y.preRelease != "" {
		if order := compareIdentifiers(cutPart(&x.preRelease), cutPart(&y.preRelease)); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(x.preRelease), len(y.preRelease))
}

func cutPart(dotted *string) (part string) {
	part, *dotted, _ = strings.Cut(*dotted, ".")
	return part
}

// compareNumerals orders digits of any length by their number.
func compareNumerals(a, b string) int {
	return compareDigits(strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0"))
}

// compareIdentifiers puts numbers first, by their size, and then words, by their characters.
func compareIdentifiers(a, b string) int {
	switch numeralA, numeralB := isDotted(a, isDigit), isDotted(b, isDigit); {
	case numeralA && numeralB:
		return compareNumerals(a, b)
	case numeralA:
		return -1
	case numeralB:
		return 1
	}
	return strings.Compare(a, b)
}
