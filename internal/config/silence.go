package config

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// ignoreWord starts a comment that silences findings. Codes may follow it, and a reason may follow those.
const ignoreWord = "rowsift:ignore"

var (
	ignoreComment = words.Regexp(`(--|#|//)\s*(` + ignoreWord + `)(?:\s+(.*))?$`)
	codeList      = words.Regexp(`^[^\s,]+(\s*,\s*[a-z-]+)*`)
	codeInList    = words.Regexp(`[^\s,:;.]+`)
)

// An Ignore is one code that a comment silences.
type Ignore struct {
	// Code is "" for a comment that names none, and so silences everything.
	Code lang.Code
	Span lang.Span
	// Used is set once it has silenced something.
	Used bool
}

// Silence is what comments ask not to be told of one condition.
type Silence []*Ignore

// SilenceIn reads the -- comments of a condition. Its spans are within the source.
func SilenceIn(source string) (s Silence) {
	if !strings.Contains(source, ignoreWord) {
		return nil
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil
	}
	for _, comment := range tree.Comments {
		s = append(s, silenceOf("--", comment.Text, comment.Start)...)
	}
	return s
}

// silenceOf reads a comment that starts with marker, at the end of the line that starts at an offset.
func silenceOf(marker, line string, offset int) (s Silence) {
	line = strings.TrimRight(line, " \t\r\n")
	match := ignoreComment().FindStringSubmatchIndex(line)
	if match == nil || line[match[2]:match[3]] != marker {
		return nil
	}
	// Only the bare word silences everything, so that a mistyped code cannot.
	rest := match[6]
	if rest < 0 {
		return Silence{{Span: lang.Span{Start: offset + match[4], End: offset + match[5]}}}
	}
	codes := codeList().FindString(line[rest:])
	for _, at := range codeInList().FindAllStringIndex(codes, -1) {
		span := lang.Span{Start: offset + rest + at[0], End: offset + rest + at[1]}
		s = append(s, &Ignore{Code: lang.Code(codes[at[0]:at[1]]), Span: span})
	}
	return s
}

// With returns what either silences.
func (s Silence) With(other Silence) Silence { return slices.Concat(s, other) }

// Covers reports whether findings with this code are silenced, and marks what silences them as used.
func (s Silence) Covers(code lang.Code) (covers bool) {
	for _, ignore := range s {
		if ignore.Code == code || ignore.Code == "" {
			ignore.Used, covers = true, true
		}
	}
	return covers
}

func (s Silence) coversAll() bool { return s.Covers("") }

// silencedLines are the lines of a file that a comment silences, in order.
// The comment stands on such a line, or just above it.
type silencedLines []silencedLine

type silencedLine struct {
	lang.Span
	Silence
}

// readComments finds the file's own comments that silence findings. They start with marker.
func (f *File) readComments(marker string) {
	if !strings.Contains(f.Text, ignoreWord) {
		return
	}
	var pending Silence
	var span lang.Span
	for line := range strings.Lines(f.Text) {
		span = lang.Span{Start: span.End, End: span.End + len(line)}
		if strings.Contains(line, ignoreWord) {
			own := silenceOf(marker, line, span.Start)
			pending, f.Ignores = append(pending, own...), append(f.Ignores, own...)
		}
		if isComment := strings.HasPrefix(strings.TrimLeft(line, " \t\ufeff"), marker); !isComment && pending != nil {
			f.silenced, pending = append(f.silenced, silencedLine{span, pending}), nil
		}
	}
}

// SilenceAt returns what comments silence on the line of an offset.
func (f *File) SilenceAt(offset int) Silence {
	lines := f.silenced
	i, _ := slices.BinarySearchFunc(lines, offset+1, func(line silencedLine, past int) int { return line.End - past })
	if i < len(lines) && lines[i].Start <= offset {
		return lines[i].Silence
	}
	return nil
}
