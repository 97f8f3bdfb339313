package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// translateSimilar rewrites a pattern of similar to as a regular expression.
func translateSimilar(rest, escape string) (string, error) {
	var b strings.Builder
	open := 0
	for rest != "" {
		var char string
		switch char, rest = cutChar(rest); char {
		case escape:
			switch char, rest = cutChar(rest); {
			case char == "":
				return "", errLastEscape
			case char != escape && isShorthand(char):
				b.WriteString(`\` + char)
			case char != escape && char[0] <= unicode.MaxASCII && strings.ContainsFunc(char, isAlphanumeric):
				return "", fmt.Errorf("%s%s is not an escape; double the %[1]s to match it", escape, char)
			default:
				b.WriteString(regexp.QuoteMeta(char))
			}
		case "[":
			class, after, err := cutClass(rest, escape, "^")
			if err != nil {
				return "", err
			}
			b.WriteString(class)
			rest = after
		case "(":
			open++
			b.WriteString("(?:")
		case ")":
			if open--; open < 0 {
				return "", errors.New("a ) closes nothing")
			}
			b.WriteString(")")
		case "%":
			b.WriteString(".*")
		case "_":
			b.WriteString(".")
		case ".", "^", "$", `\`:
			b.WriteString(`\` + char)
		default:
			b.WriteString(char)
		}
	}
	return b.String(), nil
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
