package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// ignoreWord starts a comment that silences findings. Codes may follow it, and a reason may follow those.
const ignoreWord = "rowsift:ignore"

var (
	ignoreComment = regexp.MustCompile(`(--|#)\s*` + ignoreWord + `(\s.*)?$`)
	codeList      = regexp.MustCompile(`^[a-z-]+(\s*,\s*[a-z-]+)*`)
)

// silence is what comments ask not to be told of one condition.
type silence struct {
	all   bool
	codes []lang.Code
}

// silenceOf reads the comments that start with marker at the ends of some lines.
func silenceOf(marker string, lines ...string) (s silence) {
	for _, line := range lines {
		match := ignoreComment.FindStringSubmatch(line)
		if match == nil || match[1] != marker {
			continue
		}
		// Only the bare word silences everything, so that a mistyped code cannot.
		rest := strings.TrimSpace(match[2])
		s.all = s.all || rest == ""
		for code := range strings.SplitSeq(codeList.FindString(rest), ",") {
			s.codes = append(s.codes, lang.Code(strings.TrimSpace(code)))
		}
	}
	return s
}

func (s silence) with(other silence) silence {
	return silence{s.all || other.all, slices.Concat(s.codes, other.codes)}
}

func (s silence) covers(code lang.Code) bool { return s.all || slices.Contains(s.codes, code) }

func (s silence) apply(found []Finding) []Finding {
	return slices.DeleteFunc(found, func(f Finding) bool { return s.covers(f.Code) })
}

// silencedLines are the lines of a file that a # comment speaks of, in order: it stands on them, or just above.
type silencedLines []silencedLine

type silencedLine struct {
	lang.Span
	silence
}

func silencedLinesOf(text string) (lines silencedLines) {
	var pending silence
	end := 0
	for line := range strings.Lines(text) {
		if end += len(line); strings.Contains(line, ignoreWord) {
			own := silenceOf("#", strings.TrimSpace(line))
			pending = silence{pending.all || own.all, append(pending.codes, own.codes...)}
		}
		if !strings.HasPrefix(strings.TrimSpace(line), "#") && (pending.all || pending.codes != nil) {
			lines, pending = append(lines, silencedLine{lang.Span{Start: end - len(line), End: end}, pending}), silence{}
		}
	}
	return lines
}

func (lines silencedLines) at(offset int) silence {
	i, _ := slices.BinarySearchFunc(lines, offset+1, func(line silencedLine, past int) int { return line.End - past })
	if i < len(lines) && lines[i].Start <= offset {
		return lines[i].silence
	}
	return silence{}
}
