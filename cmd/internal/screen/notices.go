package screen

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// CountNotices says why the first invalid row is so, and then the other notices.
func (s *Screen) CountNotices(count *scan.Count, condition plan.Node) {
	if invalid := count.First(lang.Invalid); len(invalid) > 0 {
		row := invalid[0]
		if cause := row.Invalid(condition); cause != nil {
			s.Invalid(fmt.Sprintf("%s:%d: ", row.Layout.Name, row.Line), cause)
		}
	}
	s.Notices(count.Notices)
}

// Invalid says why a value is invalid, after its place, and the way out.
func (s *Screen) Invalid(place string, cause *eval.InvalidError) {
	s.Say(Red, "%s%s", place, cause.Message)
	if cause.Hint != "" {
		s.Hang("hint: ", Plain, cause.Hint)
	}
	for _, flag := range ReadingFlags(cause) {
		s.Hang("      ", Plain, flag)
	}
}

// ReadingFlags name the flags that could make an invalid value readable.
// nullMarks are the texts that stand for null in its file, as far as that is known.
func ReadingFlags(invalid *eval.InvalidError, nullMarks ...string) []string {
	switch invalid.Code {
	case lang.CodeAmbiguousDate:
		return []string{"--date-order dmy, mdy or ymd says which comes first"}
	case lang.CodeShortYear:
		return []string{"--first-year 1930 reads them as 1930 to 2029"}
	case lang.CodeDecimalMark:
		return []string{"--decimal point or comma names the decimal mark"}
	case lang.CodeUnreadable:
		if !value.HasDigit(invalid.Value) { // 20 kg is a value, and to name it null would lose its row.
			return []string{nullFlags(invalid.Value, nullMarks)}
		}
	}
	return nil
}

// shortText matches a text in quotes that could be a mark for null, and in which nothing is escaped.
var shortText = words.Regexp(`^'([^'\\]{1,30})'$`)

// nullFlags repeats the marks that are null now, since --null replaces the usual ones.
func nullFlags(literal string, marks []string) string {
	flags := "--null TEXT"
	if match := shortText().FindStringSubmatch(literal); match != nil {
		flags = "--null " + ShellWord(match[1])
	}
	for _, mark := range marks {
		flags += " --null " + ShellWord(mark)
	}
	return flags + " if that means null (then only what --null names is null, in every column)"
}

// ShellWord returns a text as it is typed in a shell, with quotes if it needs them.
func ShellWord(text string) string {
	isPlain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_./", r) }
	if text != "" && strings.TrimFunc(text, isPlain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Notices tells of rows that could not be read, and of fields that no row has.
func (s *Screen) Notices(notices scan.Notices) {
	for _, field := range notices.Absent {
		s.Say(Yellow, "%s", Message(field.Warning()))
	}
	if notices.Malformed > 0 {
		s.Say(Red, "%s left out; the first:", words.Counted(notices.Malformed, "malformed row"))
		s.Error(notices.FirstMalformed)
	}
}

// Error prints an error, of which the lines after the first are hints.
func (s *Screen) Error(err error) {
	style := Red
	for line := range strings.Lines(Message(err)) {
		if hint, ok := strings.CutPrefix(strings.TrimSpace(line), "hint: "); ok {
			s.Hang("hint: ", Plain, hint)
		} else {
			s.Say(style, "%s", strings.TrimSuffix(line, "\n"))
		}
		style = Plain
	}
}
