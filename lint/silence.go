package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// ignoreComment is "rowsift:ignore", perhaps with codes, and then perhaps a reason.
var ignoreComment = regexp.MustCompile(`(?:--|#)[ \t]*rowsift:[ \t]?ignore(?:$|[ \t]+([a-z-]+(?:[ \t]*,[ \t]*[a-z-]+)*)?)`)

// silence is what comments ask not to be told of one condition.
type silence struct {
	all   bool
	codes []lang.Code
}

func silenceOf(comments ...string) (s silence) {
	for _, comment := range comments {
		match := ignoreComment.FindStringSubmatch(strings.TrimSpace(comment))
		if match == nil {
			continue
		}
		// Only the bare word silences everything, so that a mistyped code cannot.
		s.all = s.all || strings.HasSuffix(strings.TrimSpace(comment), match[0]) && match[1] == ""
		for code := range strings.SplitSeq(match[1], ",") {
			s.codes = append(s.codes, lang.Code(strings.TrimSpace(code)))
		}
	}
	return s
}

func (s silence) covers(code lang.Code) bool { return s.all || slices.Contains(s.codes, code) }

func (s silence) apply(found []Finding) []Finding {
	return slices.DeleteFunc(found, func(f Finding) bool { return s.covers(f.Code) })
}
