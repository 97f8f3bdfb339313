// Package screen shows results to a person: in colour if that is wanted, and
// within the width of the terminal.
package screen

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
)

const (
	// usualWidth is for output that goes to no terminal.
	usualWidth = 80
	// minWidth keeps the arithmetic of layouts positive.
	minWidth = 24
)

// Screen is where results go. Text from rows and conditions must be made
// printable before it is painted or printed.
type Screen struct {
	out io.Writer
	// Terminal says that a person is watching.
	Terminal bool
	Colours  bool
	// Columns, if positive, is the width when there is no terminal to ask.
	Columns int
	// Err is the first error in writing.
	Err error
}

// New returns the screen of a stream, honouring NO_COLOR and COLUMNS.
func New(out io.Writer) *Screen {
	s := &Screen{out: out}
	if file, ok := out.(*os.File); ok {
		s.Terminal = term.IsTerminal(int(file.Fd()))
	}
	s.Colours = s.Terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	s.Columns, _ = strconv.Atoi(os.Getenv("COLUMNS"))
	return s
}

// Width returns the columns that there are now.
func (s *Screen) Width() int {
	if file, ok := s.out.(*os.File); ok && s.Terminal {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return max(width, minWidth)
		}
	}
	if s.Columns > 0 {
		return max(s.Columns, minWidth)
	}
	return usualWidth
}

// Style is a way to paint text. Only the terminal's own palette is used, so it suits light and dark themes.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Chosen  Style = "7"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// TruthStyles are indexed by the answer.
var TruthStyles = [...]Style{lang.False: Dim, lang.True: Green, lang.Unknown: Yellow, lang.Invalid: Red}

// Paint returns text in a style.
func (s *Screen) Paint(style Style, text string) string {
	if !s.Colours || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Line prints the pieces as one line, as they are.
func (s *Screen) Line(pieces ...string) {
	if _, err := io.WriteString(s.out, strings.TrimRight(strings.Join(pieces, ""), " ")+"\n"); s.Err == nil {
		s.Err = err
	}
}

// Say prints a sentence, made printable and wrapped.
func (s *Screen) Say(style Style, format string, args ...any) {
	s.Hang("", style, fmt.Sprintf(format, args...))
}

// Hang prints text after a label, made printable and wrapped so that it stays to the label's right.
func (s *Screen) Hang(label string, style Style, text string) {
	indent := strings.Repeat(" ", table.Width(label))
	for _, line := range Wrap(words.Printable(text), s.Width()-len(indent)) {
		s.Line(s.Paint(Dim, label), s.Paint(style, line))
		label = indent
	}
}

// Phrase is text in a style.
type Phrase struct {
	Style Style
	Text  string
}

// Phrases prints phrases with a separator between them, and breaks lines there if it can.
func (s *Screen) Phrases(prefix, separator string, phrases []Phrase) {
	line, used, room := "", 0, s.Width()-table.Width(prefix)
	for _, p := range phrases {
		for i, text := range Wrap(p.Text, room) {
			if i > 0 || used > 0 && used+table.Width(separator+p.Text) > room {
				s.Line(s.Paint(Dim, prefix), line)
				line, used = "", 0
			}
			if used > 0 {
				line, used = line+s.Paint(Dim, separator), used+table.Width(separator)
			}
			line, used = line+s.Paint(p.Style, text), used+table.Width(text)
		}
	}
	s.Line(s.Paint(Dim, prefix), line)
}

// Wrap breaks printable text into lines, at spaces where it can.
func Wrap(text string, width int) []string {
	var lines []string
	for {
		used, fits, space := 0, 0, 0
		for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
			if graphemes.Str() == " " {
				space = fits
			}
			used += graphemes.Width()
			if used > width && fits > 0 {
				break
			}
			fits += len(graphemes.Str())
		}
		if fits == len(text) {
			return append(lines, text)
		}
		if space > 0 {
			fits = space
		}
		lines, text = append(lines, text[:fits]), strings.TrimLeft(text[fits:], " ")
	}
}

// Pad fills printable text with spaces to a width.
func Pad(text string, width int) string { return text + spaces(width-table.Width(text)) }

// PadLeft is Pad that aligns to the right.
func PadLeft(text string, width int) string { return spaces(width-table.Width(text)) + text }

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

// Percent writes a share. Only none is 0%, and only all is 100%.
func Percent(part, whole int64) string {
	if part == 0 {
		return "0%"
	}
	switch share := 100 * float64(part) / float64(whole); {
	case share < 0.1:
		return "<0.1%"
	case share < 9.95:
		return fmt.Sprintf("%.1f%%", share)
	case share > 99 && part < whole:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", share)
	}
}
