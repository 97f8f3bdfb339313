package flatten

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/rawjson"
)

// A path leads from a row to its values. The empty path is the row itself.
type path []step

type step struct {
	kind  stepKind
	key   string
	index int
}

type stepKind int

const (
	byKey    stepKind = iota // .key
	byIndex                  // [2]
	each                     // [*]
	eachLone                 // []: like [*], but an object is one element
	position                 // [#]
)

var bracketSteps = map[string]stepKind{"*": each, "": eachLone, "#": position}

func (s step) expands() bool { return s.kind >= each }

// with returns a longer path and leaves p as it is.
func (p path) with(s step) path { return append(slices.Clip(p), s) }

func (p path) String() string {
	if len(p) == 0 {
		return "."
	}
	var b strings.Builder
	for i, s := range p {
		switch {
		case s.kind == byIndex:
			fmt.Fprintf(&b, "[%d]", s.index)
		case s.kind == each:
			b.WriteString("[*]")
		case s.kind == eachLone:
			b.WriteString("[]")
		case s.kind == position:
			b.WriteString("[#]")
		case s.key == "" || lang.Printable(s.key) != s.key:
			b.WriteString("[" + lang.QuoteText(s.key) + "]")
		case i > 0:
			b.WriteString("." + lang.QuoteName(s.key))
		default:
			b.WriteString(lang.QuoteName(s.key))
		}
	}
	return b.String()
}

func parsePath(text string) (path, error) {
	p, rest, err := cutPath(text)
	if err == nil && rest != "" {
		err = unexpected(rest)
	}
	if err != nil {
		return nil, fmt.Errorf("path %s: %w", lang.QuoteText(text), err)
	}
	return p, nil
}

// cutPath reads a path up to the first character that cannot continue it.
func cutPath(text string) (p path, rest string, err error) {
	if !utf8.ValidString(text) {
		return nil, "", errors.New("it is not UTF-8")
	}
	rest = strings.TrimSpace(text)
	if after, ok := strings.CutPrefix(rest, "."); ok {
		if rest = after; rest == "" || rest[0] == ':' {
			return nil, rest, nil
		}
	}
	for {
		var s step
		switch {
		case strings.HasPrefix(rest, "["):
			s, rest, err = cutBrackets(rest[1:])
		case len(p) == 0:
			s.key, rest, err = cutKey(rest)
		case strings.HasPrefix(rest, "."):
			s.key, rest, err = cutKey(rest[1:])
		default:
			return p, strings.TrimSpace(rest), nil
		}
		if err != nil {
			return nil, "", err
		}
		if len(p) > 0 && p[len(p)-1].kind == position {
			return nil, "", errors.New("[#] is an element's index, so nothing can follow it; use [*] to go on")
		}
		p = append(p, s)
	}
}

// cutKey reads a name in backticks, or a bare one. A path has no operators, so
// a bare name may hold hyphens and spaces.
func cutKey(text string) (key, rest string, err error) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "`") {
		return cutQuoted(text)
	}
	end := strings.IndexAny(text, ".[]:=,`")
	if end < 0 {
		end = len(text)
	}
	if key = strings.TrimSpace(text[:end]); key == "" {
		return "", "", errors.New("a name is missing")
	}
	return key, text[end:], nil
}

// cutQuoted reads up to the twin of text's first character, which stands for
// itself when doubled.
func cutQuoted(text string) (content, rest string, err error) {
	quote := text[:1]
	for i := 1; i < len(text); i++ {
		if strings.HasPrefix(text[i:], quote+quote) {
			i++
		} else if text[i] == quote[0] {
			return strings.ReplaceAll(text[1:i], quote+quote, quote), text[i+1:], nil
		}
	}
	return "", "", fmt.Errorf("a closing %s is missing", quote)
}

// cutBrackets reads what follows an opening bracket, and the closing one.
func cutBrackets(text string) (s step, rest string, err error) {
	switch text = strings.TrimSpace(text); {
	case strings.HasPrefix(text, "'"):
		s.key, rest, err = cutQuoted(text)
	case strings.HasPrefix(text, `"`):
		quoted := text[:max(rawjson.ValueEnd(text, 0), 0)]
		if _, err := rawjson.Validate(quoted, 0); err != nil {
			return s, "", errors.New("a key in double quotes must be written as in JSON")
		}
		s.key, rest = rawjson.Text(quoted), text[len(quoted):]
	default:
		inside, _, _ := strings.Cut(text, "]")
		s, err = bracketStep(strings.TrimSpace(inside))
		rest = text[len(inside):]
	}
	rest, closed := strings.CutPrefix(strings.TrimSpace(rest), "]")
	if err == nil && !closed {
		err = errors.New("a closing ] is missing")
	}
	return s, rest, err
}

func bracketStep(inside string) (step, error) {
	if kind, ok := bracketSteps[inside]; ok {
		return step{kind: kind}, nil
	}
	index, err := strconv.Atoi(inside)
	if err != nil {
		return step{}, fmt.Errorf("brackets hold *, #, a number or a quoted key, not %s", lang.QuoteText(inside))
	}
	return step{kind: byIndex, index: index}, nil
}

func unexpected(rest string) error {
	if rest[0] == ',' {
		return errors.New("give one column at a time, or put a name that has a comma in backticks")
	}
	return fmt.Errorf("%s cannot stand here; a name that has one of . [ ] : = , goes in backticks", lang.QuoteText(rest))
}
