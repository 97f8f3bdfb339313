package repl

import (
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/internal/screen"
	"github.com/rowsift/rowsift/rows/table"
)

// menuLines leave most of a short terminal to the results above.
const menuLines = 6

// menu is the candidates that Tab steps through. It lasts until the line changes.
type menu struct {
	line          string
	start, cursor int

	candidates []candidate
	// chosen is the candidate that stands in the line, or -1.
	chosen int
	note   string
}

func (m *menu) isFor(line []rune, cursor int) bool {
	return m != nil && m.cursor == cursor && m.line == string(line)
}

// step chooses the next or the previous candidate, and returns it.
func (m *menu) step(by int) string {
	if m.chosen < 0 && by < 0 {
		m.chosen = 0
	}
	m.chosen = (m.chosen + by + len(m.candidates)) % len(m.candidates)
	return m.candidates[m.chosen].text
}

// lines draws the page that has the chosen candidate, and a line of notes.
func (m *menu) lines(out *screen.Screen, width int) []string {
	const gap = 2
	cell := 0
	for _, c := range m.candidates {
		cell = min(max(cell, table.Width(strings.TrimSpace(c.text))+gap), width)
	}
	across := width / cell
	first := max(0, m.chosen) / (across * menuLines) * (across * menuLines)
	page := m.candidates[first:min(len(m.candidates), first+across*menuLines)]
	lines := make([]string, (len(page)+across-1)/across)
	for i, c := range page {
		text, style := table.Truncate(strings.TrimSpace(c.text), cell-gap), screen.Plain
		if first+i == m.chosen {
			style = screen.Chosen
		}
		lines[i/across] += out.Paint(style, text) + strings.Repeat(" ", cell-table.Width(text))
	}
	var notes []string
	if len(page) < len(m.candidates) {
		notes = append(notes, fmt.Sprintf("%d–%d of %d", first+1, first+len(page), len(m.candidates)))
	}
	if m.chosen >= 0 && m.candidates[m.chosen].note != "" {
		notes = append(notes, m.candidates[m.chosen].note)
	}
	if m.note != "" {
		notes = append(notes, m.note)
	}
	if notes != nil {
		lines = append(lines, out.Paint(screen.Dim, table.Truncate(strings.Join(notes, " · "), width)))
	}
	return lines
}
