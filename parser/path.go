package parser

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// ParsePath parses a path that stands alone, as in a flag or a flatten spec.
//
// Any path that a condition can hold means the same here. Since there are no
// operators around it, more is allowed: a name needs backticks only if it has one
// of . [ ] ` in it, so content-type and Ship Mode are names. As in jq, a dot may
// come first, a name may be in quotes, and a lone dot is the empty path.
func ParsePath(text string) (lang.Path, error) {
	path, err := parsePath(text)
	if err != nil {
		return nil, fmt.Errorf("path %s: %w", lang.QuoteText(text), err)
	}
	return path, nil
}

func parsePath(text string) (path lang.Path, err error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("it is not UTF-8")
	}
	rest := strings.TrimSpace(text)
	if rest == "." {
		return nil, nil
	}
	for len(path) == 0 || rest != "" {
		var step lang.Step
		afterDot, dotted := strings.CutPrefix(rest, ".")
		switch {
		case len(path) > 0 && path[len(path)-1].Kind == lang.PositionStep:
			err = errors.New("[#] is an element's index, so nothing can follow it; use [*] to go on")
		case strings.HasPrefix(afterDot, "["):
			step, rest, err = cutBrackets(afterDot[1:])
		case dotted || len(path) == 0:
			step.Name, rest, err = cutName(afterDot)
		default:
			err = fmt.Errorf("%s cannot stand here; a name that has one of . [ ] goes in backticks",
				lang.QuoteText(rest))
		}
		if err != nil {
			return nil, err
		}
		path, rest = append(path, step), strings.TrimSpace(rest)
	}
	return path, nil
}

// cutName reads a name: in backticks, in quotes or bare.
func cutName(text string) (name, rest string, err error) {
	text = strings.TrimSpace(text)
	if strings.IndexAny(text, "`'\"") == 0 {
		name, rest, err = cutQuoted(text)
		// A bare name may start with a quote, as 'tis and "A" side do.
		if text[0] == '`' || err == nil && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return name, rest, err
		}
	}
	end := strings.IndexAny(text, ".[]`")
	if end < 0 {
		end = len(text)
	}
	if end == 0 {
		return "", "", errors.New("a name is missing")
	}
	return strings.TrimSpace(text[:end]), text[end:], nil
}

// cutQuoted reads what is between the quote that starts text and its closing twin.
func cutQuoted(text string) (content, rest string, err error) {
	quote := text[:1]
	if quote == `"` {
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.Decode(&content) != nil {
			return "", "", errors.New("a key in double quotes must be written as in JSON")
		}
		return content, text[decoder.InputOffset():], nil
	}
	length := lex.QuotedLength(text)
	if length < 0 {
		return "", "", fmt.Errorf("a closing %s is missing", quote)
	}
	return lex.Unquote(text[:length]), text[length:], nil
}

var bracketSteps = map[string]lang.StepKind{"*": lang.EachStep, "": lang.ElementsStep, "#": lang.PositionStep}

// cutBrackets reads what follows an opening bracket, and the closing one.
func cutBrackets(text string) (step lang.Step, rest string, err error) {
	text = strings.TrimSpace(text)
	if strings.IndexAny(text, `'"`) == 0 {
		step.Name, rest, err = cutQuoted(text)
	} else {
		inside, _, _ := strings.Cut(text, "]")
		step, err = bracketStep(strings.TrimSpace(inside))
		rest = text[len(inside):]
	}
	rest, closed := strings.CutPrefix(strings.TrimSpace(rest), "]")
	if err == nil && !closed {
		err = errors.New("a closing ] is missing")
	}
	return step, rest, err
}

func bracketStep(inside string) (lang.Step, error) {
	if kind, ok := bracketSteps[inside]; ok {
		return lang.Step{Kind: kind}, nil
	}
	index, err := strconv.ParseInt(inside, 10, 64)
	if err != nil {
		return lang.Step{}, fmt.Errorf("brackets hold *, #, a number or a quoted key, not %s", lang.QuoteText(inside))
	}
	return lang.Step{Kind: lang.IndexStep, Index: index}, nil
}
