package lex

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// typed measures a literal that names its type, as date '2024-01-31' and interval 30 day do.
// It returns 0 if the word that starts rest is only a name.
func (s *Scanner) typed(word, rest string) int {
	after := strings.TrimLeftFunc(rest[len(word):], unicode.IsSpace)
	length, isQuoted := len(rest)-len(after), strings.IndexAny(after, `'"`) == 0
	switch {
	case isQuoted && QuotedLength(after) > 0:
		length += QuotedLength(after)
	case word == "interval" && !isQuoted && intervalSyntax().count.MatchString(after):
		length += len(intervalSyntax().count.FindString(after))
	default:
		return 0
	}
	if word != "interval" {
		return length
	}
	unit := intervalSyntax().unit.FindStringSubmatch(rest[length:])
	if unit != nil && intervalUnit(unit[1]) != (Interval{}) {
		length += len(unit[0])
	} else if !isQuoted {
		return 0 // In "interval -1 > 0" it is a field.
	}
	if _, content := CutType(rest[:length]); !isInterval(content) {
		s.fail(lang.CodeBadLiteral, length, "%s is not a length of time").
			WithHint("write numbers with units from year to microsecond, as in interval '1 day 6 hours'; " +
				"months are whole")
	}
	return length
}

// CutType returns the first word of a [Typed] token in lower case, and what follows without its quotes.
func CutType(token string) (word, content string) {
	length := len(token) - len(strings.TrimLeftFunc(token, unicode.IsLetter))
	word, content = strings.ToLower(token[:length]), strings.TrimSpace(token[length:])
	if strings.IndexAny(content, `'"`) == 0 {
		end := QuotedLength(content)
		content = Unquote(content[:end]) + content[end:]
	}
	return word, content
}

// Interval is a length of time as SQL writes it. Months have no fixed length, so they are kept apart.
type Interval struct {
	Months int64
	Rest   time.Duration
}

var intervalUnits = map[string]Interval{
	"year": {Months: 12}, "yr": {Months: 12}, "quarter": {Months: 3}, "month": {Months: 1}, "mon": {Months: 1},
	"week": {Rest: 7 * 24 * time.Hour}, "day": {Rest: 24 * time.Hour},
	"hour": {Rest: time.Hour}, "hr": {Rest: time.Hour}, "minute": {Rest: time.Minute}, "min": {Rest: time.Minute},
	"second": {Rest: time.Second}, "sec": {Rest: time.Second},
	"millisecond": {Rest: time.Millisecond}, "microsecond": {Rest: time.Microsecond},
}

// intervalUnit returns the length of a unit, or zero if the word is none.
func intervalUnit(word string) Interval {
	return intervalUnits[strings.TrimSuffix(strings.ToLower(word), "s")]
}

type intervalPatterns struct{ count, unit, term *regexp.Regexp }

var intervalSyntax = sync.OnceValue(func() intervalPatterns {
	const count, unit = `^(-?\d+(?:\.\d+)?)`, `\s*([\pL_][\pL\pN_]*)`
	return intervalPatterns{regexp.MustCompile(count), regexp.MustCompile(`^` + unit), regexp.MustCompile(count + unit)}
})

func isInterval(content string) bool {
	_, ok := ReadInterval(content)
	return ok
}

// ReadInterval reads counts with their units, such as "1 year 2 days". The last may be any duration, such as 01:30:00.
func ReadInterval(content string) (total Interval, ok bool) {
	const monthsInCalendar = 12 * 10000
	rest := value.Duration(0)
	for content = strings.TrimSpace(content); content != ""; content = strings.TrimSpace(content) {
		term := intervalSyntax().term.FindStringSubmatch(content)
		if term == nil || intervalUnit(term[2]) == (Interval{}) {
			// Engines read '1:30' as hours and minutes, as rowsift does, and '90' in different ways.
			last, _ := value.Text(content).Read(lang.Duration, nil)
			rest, ok = value.Arithmetic(lang.OpAdd, rest, last, nil), true
			break
		}
		if unit := intervalUnit(term[2]); unit.Months == 0 {
			part := value.Arithmetic(lang.OpMultiply, value.Text(term[1]), value.Duration(unit.Rest), nil)
			rest = value.Arithmetic(lang.OpAdd, rest, part, nil)
		} else if count, err := strconv.ParseInt(term[1], 10, 32); err == nil {
			total.Months += count * unit.Months
		} else {
			return total, false
		}
		content, ok = content[len(term[0]):], true
	}
	total.Rest = rest.Duration()
	return total, ok && rest.Kind() == lang.Duration && max(total.Months, -total.Months) <= monthsInCalendar
}

// IsTimeLiteral reports whether a text could stand in a condition as a time, without quotes.
func IsTimeLiteral(text string) bool {
	if !timeSyntax().date.MatchString(text) {
		return false
	}
	token, err := NewScanner(text, lang.DefaultNesting).Next()
	return err == nil && token.Value == text
}
