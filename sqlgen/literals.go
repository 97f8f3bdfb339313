package sqlgen

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// quoting is how a dialect spells a text.
type quoting struct {
	// prefix stands before every text, escaping before one with a backslash
	// escape, and beyondASCII before one that is not ASCII.
	prefix, escaping, beyondASCII string
	// quote and backslash are how those characters are written. If one is empty, char gives it.
	quote, backslash string
	// char gives the character of code point {0}, whose UTF-8 is {1} in hexadecimal.
	// Without it, \u gives one that does not print.
	char template
	// hasVariables says that the engine fills in ${name}, even between quotes.
	hasVariables bool
	// hexArg, if set, reads an argument in hexadecimal.
	// It is for an engine that pastes arguments into the query as literals.
	hexArg template
}

// quote writes a text as a literal. It is the only way by which one enters a clause.
func (w *writer) quote(s string) fragment {
	if !w.isText(s) {
		return atom("NULL")
	}
	q := w.quoting
	var parts []fragment
	var b strings.Builder
	flush := func() {
		parts = append(parts, atom(q.prefixOf(b.String())+"'"+b.String()+"'"))
		b.Reset()
	}
	for i, r := range s {
		spelling := q.spell(r)
		if startsPlaceholder := startsLikePlaceholder(s[i:]); startsPlaceholder && q.char == "" {
			spelling = escaped(r)
		} else if startsPlaceholder && r == '@' { // 'ann@' || 'example.com' is easier to read than a code.
			b.WriteRune(r)
			flush()
			continue
		} else if startsPlaceholder {
			spelling = ""
		}
		if spelling != "" && (!q.hasVariables || !strings.HasPrefix(s[i:], "${")) {
			b.WriteString(spelling)
			continue
		}
		if b.Len() > 0 {
			flush()
		}
		parts = append(parts, atom(w.fill(q.char, integer(int64(r)), atom(hex.EncodeToString([]byte(string(r))))).text))
	}
	if b.Len() > 0 || len(parts) == 0 {
		flush()
	}
	return atom(w.concat(parts...).within(lang.PrecOperand))
}

// spell returns a character as it stands between quotes, or "" if it cannot stand there.
func (q quoting) spell(r rune) string {
	switch {
	case r == '\'':
		return q.quote
	case r == '\\':
		return q.backslash
	case unicode.IsPrint(r) || r > math.MaxUint16:
		return string(r)
	case q.char == "":
		return escaped(r)
	}
	return ""
}

func escaped(r rune) string { return fmt.Sprintf(`\u%04x`, r) }

// placeholderLike matches what libraries such as GORM take for a placeholder, even between quotes.
var placeholderLike = words.Regexp(`\?|@[\pL\pN_]`)

func startsLikePlaceholder(s string) bool {
	return s[0] == '?' || s[0] == '@' && placeholderLike().MatchString(s[:min(len(s), 1+utf8.UTFMax)])
}

func (q quoting) prefixOf(body string) string {
	switch {
	case q.escaping != "" && strings.Contains(body, `\`):
		return q.escaping
	case q.beyondASCII != "" && !words.IsASCII(body):
		return q.beyondASCII
	}
	return q.prefix
}

// isText refuses what engines cut short or mend, each in its own way.
func (w *writer) isText(s string) bool {
	if !utf8.ValidString(s) || strings.Contains(s, argMark) {
		w.unsupported("SQL text is UTF-8 without NUL characters", "")
		return false
	}
	return true
}

// text writes a text that the condition gives: as a literal, or as a placeholder.
func (w *writer) text(s string) fragment {
	if w.options.Inline || !w.isText(s) {
		return w.quote(s)
	}
	if w.quoting.hexArg != "" && (strings.ContainsAny(s, `'\`) || strings.Contains(s, "${")) {
		return w.fill(w.quoting.hexArg, w.bind(hex.EncodeToString([]byte(s))))
	}
	return w.bind(s)
}

// typeOf returns the type that holds any number, or any time.
func (w *writer) typeOf(kind lang.Kind) string {
	if kind == lang.Time {
		return w.types.time
	}
	return w.types.double
}

func (w *writer) null(kind lang.Kind) fragment {
	switch kind {
	case lang.Boolean:
		return w.cast(atom("NULL"), w.types.boolean)
	case lang.Text:
		return w.cast(atom("NULL"), w.types.text)
	case lang.Time:
		return w.cast(atom("NULL"), w.types.time)
	}
	return w.cast(atom("NULL"), w.types.integer).having(whole | wide)
}

// scalar writes a constant.
func (w *writer) scalar(v value.Value, u use) fragment {
	switch v.Kind() {
	case lang.Text:
		return w.text(v.Text())
	case lang.Number:
		return w.numberConstant(v, u)
	case lang.Boolean:
		return w.boolean(v.Bool())
	case lang.Duration:
		if v.Duration()%w.times.tick != 0 {
			return w.tooFine()
		}
		return w.wholeConstant(v.Duration().Microseconds())
	}
	return w.timeConstant(v.Time())
}

// boolean writes true or false as a value.
func (w *writer) boolean(b bool) fragment {
	if w.noBooleans {
		return integer(value.Bool(b).Int())
	}
	return w.truth(b)
}

func (w *writer) tooFine() fragment {
	return w.unsupported("its times are counted in steps of "+w.times.tick.String(), "")
}

const (
	wallLayout    = "2006-01-02 15:04:05.999999"
	instantLayout = wallLayout + "-07:00"
)

func (w *writer) timeConstant(t time.Time) fragment {
	if w.times.noOffsets {
		return w.fill(w.times.constant, w.timeText(t.UTC(), wallLayout))
	}
	return w.fill(w.times.constant, w.timeText(t.UTC(), instantLayout))
}

func (w *writer) timeText(t time.Time, layout string) fragment {
	switch _, offset := t.Zone(); {
	case time.Duration(t.Nanosecond())%w.times.tick != 0:
		return w.tooFine()
	case !isInCalendar(t):
		return w.unsupported("its years run from 1 to 9999", "")
	case layout == instantLayout && offset%60 != 0: // as in most zones before 1900
		layout += ":00"
	}
	return w.text(t.Format(layout))
}

func isInCalendar(t time.Time) bool { return t.Year() >= 1 && t.Year() <= 9999 }

func (w *writer) wholeConstant(n int64) fragment {
	switch {
	case w.options.Inline:
		return integer(n)
	case w.castsArgs:
		return w.cast(w.bind(n), w.types.integer).having(whole | wide)
	}
	return w.bind(n).having(whole)
}

func (w *writer) numberConstant(v value.Value, u use) fragment {
	const maxDigits = 38 // of a DECIMAL
	switch {
	case v.IsInt():
		return w.wholeConstant(v.Int())
	case v.IsBig() && w.types.decimal != "" && len(strings.TrimPrefix(v.Text(), "-")) <= maxDigits:
		return w.cast(w.text(v.Text()), w.types.decimal).having(whole | wide)
	case v.IsBig() || math.IsInf(v.Float(), 0):
		return w.unsupported("the number is too large", "")
	case v.IsFloat32():
		return w.unsupported("it has single precision", "pass the parameter as a float64")
	}
	return w.fraction(v, u)
}

// takesBare reports whether a number needs no cast beside a column of that type.
func (w *writer) takesBare(column columnType, v value.Value) bool {
	isFraction := v.IsFloat() && !math.IsInf(v.Float(), 0) && column.is(decimalClass, doubleClass)
	return w.infersArgs && !w.options.Inline && (isFraction || v.IsInt() && column.holdsInteger(v.Int()))
}

// bareNumber binds a fraction as its digits, which no driver rounds.
func (w *writer) bareNumber(v value.Value) fragment {
	if v.IsInt() {
		return w.bind(v.Int())
	}
	return w.bind(string(v.AppendDigits(nil)))
}
