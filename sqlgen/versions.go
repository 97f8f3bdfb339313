package sqlgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/lang"
)

// No engine orders versions. But those above a given release are the texts that a regular expression matches.

const (
	versionStart = `^\s*[vV]?`
	versionTag   = `[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*`
	versionShape = versionStart + `\d+(\.\d+)*(-` + versionTag + `)?(\+` + versionTag + `)?\s*$`
)

var releaseText = words.Regexp(`^[vV]?(\d+(?:\.\d+)*)(?:\+.*)?$`)

func (w *writer) version(t term) term {
	return term{kinds: lang.Text, versionOf: &t, write: func(use) fragment {
		return w.unsupported("a version can only be compared with a constant", "")
	}}
}

// comparedVersions writes = or an ordering. It is null if a is not a version.
func (w *writer) comparedVersions(op lang.Op, a, b term) fragment {
	var release []string
	if v := b.value.AsVersion(); b.constant && v.Kind() == lang.Text {
		release = releaseText().FindStringSubmatch(v.Text())
	}
	if release == nil {
		return w.unsupported("a version can only be compared with a constant that is not a pre-release", "")
	}
	if a.versionOf != nil {
		a = *a.versionOf
	}
	if a.document != nil {
		a.kinds = lang.Text
	}
	same, above := versionPatterns(strings.Split(release[1], "."))
	wanted := above
	switch op {
	case lang.OpEqual:
		wanted = same
	case lang.OpGreaterOrEqual, lang.OpLess:
		wanted += "|" + same
	}
	text := w.as(w.castToText(a), lang.Text)
	matches := func(source string) fragment {
		return w.foundTrusted(text, pattern.Pattern{Op: lang.OpMatches, Text: source})
	}
	return w.fill("CASE WHEN {0} THEN {1} END", matches(versionShape),
		w.notIf(op == lang.OpLess || op == lang.OpLessOrEqual, matches(versionStart+"("+wanted+")")))
}

// versionPatterns returns expressions for the start of the versions that equal a release, and of those above it.
func versionPatterns(parts []string) (same, above string) {
	for len(parts) > 1 && strings.Trim(parts[len(parts)-1], "0") == "" {
		parts = parts[:len(parts)-1]
	}
	// From the last part backwards: a version is above if this part is, or if this is equal and the rest is above.
	same, above = `(\.0+)*(\+|\s*$)`, `(\.0+)*\.0*[1-9]`
	for i, part := range slices.Backward(parts) {
		digits, dot := strings.TrimLeft(part, "0"), `\.`
		if i == 0 {
			dot = ""
		}
		equal := "0*" + cmp.Or(digits, "0")
		same, above = dot+equal+same, dot+"(0*("+numeralsAbove(digits)+")|"+equal+above+")"
	}
	return same, above
}

// numeralsAbove returns an expression for the start of the greater numerals:
// for 25 that is [1-9]\d{2}|[3-9]\d{1}|2[6-9]\d{0}.
func numeralsAbove(digits string) string {
	choices := fmt.Sprintf(`[1-9]\d{%d}`, len(digits))
	for i, digit := range digits {
		if digit < '9' {
			choices += fmt.Sprintf(`|%s[%c-9]\d{%d}`, digits[:i], digit+1, len(digits)-i-1)
		}
	}
	return choices
}
