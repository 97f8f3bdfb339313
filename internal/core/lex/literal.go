package lex

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// LiteralValue returns the value of a literal token, which the scanner has checked.
func LiteralValue(text string) value.Value {
	switch text[0] {
	case '\'':
		return value.OwnedText(Unquote(text))
	case '"':
		var s string
		_ = json.Unmarshal([]byte(words.Printable(text)), &s)
		return value.OwnedText(s)
	}
	v, reading := value.ReadNumber(text, lang.Notation{})
	if reading != value.Readable && strings.HasPrefix(strings.ToLower(text), "0x") {
		v, reading = value.Text(text).Read(lang.Number, nil)
	}
	if reading != value.Readable {
		v, reading = value.ReadDuration(text)
	}
	if reading != value.Readable {
		v, _ = value.ReadTime(text, lang.Notation{}, nil)
	}
	return v
}

// Unquote returns the content of a text in single quotes or a name in backticks.
func Unquote(quoted string) string {
	quote := quoted[:1]
	return strings.ReplaceAll(quoted[1:len(quoted)-1], quote+quote, quote)
}

// QuotedLength returns the length of the text or name that starts source, in
// which two quotes stand for one, or -1 if it is not closed.
func QuotedLength(source string) int {
	for end := 1; ; end++ {
		i := strings.IndexByte(source[end:], source[0])
		if i < 0 {
			return -1
		}
		end += i + 1
		if end == len(source) || source[end] != source[0] {
			return end
		}
	}
}

// quoted measures a text in single quotes, or a name in backticks.
func (s *Scanner) quoted(rest, what string) int {
	if length := QuotedLength(rest); length >= 0 {
		return length
	}
	return s.unclosed(rest, what)
}

// moreThanAText finds what shows that the closing quote of 'open and n > 1 belongs before the end.
var moreThanAText = words.Regexp(`(?i)[=<>)\n]|&&|\|\||\s(and|or|is|in|like|contains|--)\s`)

func (s *Scanner) unclosed(rest, what string) int {
	s.Mistake = MistakeAt(lang.CodeUnfinished, s.ahead(len(rest)), "this %s has no closing %s", what, rest[:1])
	text := strings.TrimRight(strings.TrimSpace(rest[1:]), "'\"’”")
	wouldEscapeQuote := rest[0] == '"' && strings.HasSuffix(text, `\`)
	if rest[0] == '\'' && s.afterOperand() {
		s.Mistake.WithHint("a quote inside a text is written twice: 'o''clock'")
	} else if !moreThanAText().MatchString(text) && !wouldEscapeQuote {
		s.Mistake.WithFix(s.ahead(len(rest)), rest[:1]+text+rest[:1])
	} else if strings.HasSuffix(rest, `\"`) && rest[0] == '"' {
		s.Mistake.WithHint(`in double quotes \" is a quote; in single quotes a backslash is an ordinary character`)
	}
	return len(rest)
}

// escaped measures a text in double quotes.
func (s *Scanner) escaped(rest string) int {
	bad := 0
	for i := 1; i < len(rest); i++ {
		if rest[i] == '"' {
			if bad > 0 {
				s.badEscape(rest[:i+1], bad)
			}
			return i + 1
		}
		if rest[i] == '\\' {
			if bad == 0 && !isEscape(rest[i+1:]) {
				bad = i
			}
			i++
		}
	}
	return s.unclosed(rest, "text")
}

func isEscape(s string) bool {
	if len(s) >= 5 && s[0] == 'u' {
		return strings.Trim(s[1:5], "0123456789abcdefABCDEF") == ""
	}
	return s != "" && strings.Contains(`"\/bfnrt`, s[:1])
}

func (s *Scanner) badEscape(quoted string, at int) {
	escape := `\` + string([]rune(quoted[at+1:])[0])
	span := lang.Span{Start: s.offset + at, End: s.offset + min(at+len(escape), len(quoted))}
	s.Mistake = MistakeAt(lang.CodeBadLiteral, span, "%s is not an escape", escape).
		WithHint("in single quotes a backslash is an ordinary character")
	inside, whole := quoted[1:len(quoted)-1], s.ahead(len(quoted))
	raw := strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `\'`, `'`).Replace(inside)
	if !strings.Contains(inside, `\\`) {
		s.Mistake.WithFix(whole, lang.QuoteText(raw))
		return
	}
	s.Mistake.WithChoice(whole, lang.QuoteText(strings.ReplaceAll(raw, `\\`, `\`)), `\\ is one backslash`).
		WithChoice(whole, lang.QuoteText(raw), `\\ is two`)
}

// quantity measures a number, time or duration.
func (s *Scanner) quantity(rest string) int {
	if len(rest) > 4 && rest[4] == '-' {
		if match := timeSyntax().date.FindStringSubmatch(rest); match != nil {
			return s.time(rest, match)
		}
	}
	if length := s.otherDate(rest); length > 0 {
		return length
	}
	length := 0
	for length < len(rest) {
		length += nameLength(rest[length:])
		next := rest[length:min(length+1, len(rest))]
		exponent := (next == "+" || next == "-") && rest[length-1]|0x20 == 'e'
		if next != "." && !exponent || !isDigit(rest, length+1) {
			break
		}
		length++
	}
	text := rest[:length]
	switch v := LiteralValue(text); {
	case v.Kind() == lang.Number && v.IsFloat() && math.IsInf(v.Float(), 0):
		s.fail(lang.CodeBadLiteral, length, "%s is too large")
	case !v.Kind().Has(lang.Number | lang.Duration):
		s.fail(lang.CodeBadLiteral, length, "%s is not a number or a duration").
			WithHint("numbers are decimal; durations use d h m s ms and reach 292 years; " +
				"a text goes in quotes, and a name that starts with a digit in backticks")
		namesBase := len(text) > 2 && text[0] == '0' && !isDigit(text, 1) && text[1] != '_' // as 0b101 does
		if n, err := strconv.ParseUint(text, 0, 64); err == nil && namesBase {
			s.Mistake.WithHint("numbers are decimal or hexadecimal").WithFix(s.ahead(length), strconv.FormatUint(n, 10))
		}
	}
	return length
}

// otherDate refuses 01/31/2024 and 2024/01/31, which would pass as arithmetic, and returns their length.
func (s *Scanner) otherDate(rest string) int {
	length := 0
	for length < len(rest) && length <= len("2024/01/31") && strings.IndexByte("0123456789/.-", rest[length]) >= 0 {
		length++
	}
	text := rest[:length]
	separators := strings.Count(text, "/") + strings.Count(text, ".") + strings.Count(text, "-")
	if length < len("1/1/2024") || separators != 2 || nameLength(rest[length:]) > 0 {
		return 0
	}
	const firstYear, lastYear = 1900, 2199 // 1000/10/2 is a quotient
	var readings []string
	for _, order := range []lang.DateOrder{lang.MonthFirst, lang.DayFirst} {
		v, reading := value.ReadTime(rest[:length], lang.Notation{Dates: order}, nil)
		t := v.Time()
		hasYear := strings.Contains(text, t.Format("2006")) && t.Year() >= firstYear && t.Year() <= lastYear
		if reading == value.Readable && hasYear {
			readings = append(readings, t.Format(time.DateOnly))
		}
	}
	if readings == nil {
		return 0
	}
	m := s.fail(lang.CodeBadLiteral, length, "%s is not how a date is written").
		WithHint("write it as year-month-day; for arithmetic, put spaces around the operators")
	for _, date := range slices.Compact(readings) {
		m.WithFix(m.Span, date)
	}
	return length
}

type timePatterns struct{ date, clock, zone *regexp.Regexp }

var timeSyntax = sync.OnceValue(func() timePatterns {
	return timePatterns{
		date:  regexp.MustCompile(`^(\d{4})-(\d+)-(\d+)`),
		clock: regexp.MustCompile(`^[ Tt]\d+:\d+(:\d+(\.\d+)?)?`),
		zone:  regexp.MustCompile(`^([Zz]| ?[+-]\d\d:\d\d|[+-]\d{4}|[+-]\d\d)`),
	}
})

func (s *Scanner) time(rest string, date []string) int {
	length := len(date[0])
	if clock := timeSyntax().clock.FindString(rest[length:]); clock != "" {
		length += len(clock)
		zone := timeSyntax().zone.FindString(rest[length:])
		// In 08:30+10d the plus adds a duration.
		if after := rest[length+len(zone):]; nameLength(after) == 0 && !strings.HasPrefix(after, ".") {
			length += len(zone)
		}
	}
	length += nameLength(rest[length:])
	_, reading := value.ReadTime(rest[:length], lang.Notation{}, nil)
	if reading != value.Readable {
		s.fail(lang.CodeBadLiteral, length, "%s is not a real date or time").
			WithHint("a time is written 2024-01-31 or 2024-01-31 08:30:00; to subtract, put spaces around each minus")
	} else if len(date[0]) != len("2024-01-31") {
		s.fail(lang.CodeBadLiteral, len(date[0]), "%s needs two digits for its month and day").
			WithFix(s.ahead(len(date[0])), fmt.Sprintf("%s-%02s-%02s", date[1], date[2], date[3]))
	}
	return length
}
