package screen

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
)

// Table prints rows under a header. The columns that do not fit are named below it.
func (s *Screen) Table(header []string, rows [][]string) {
	i := 0
	for line := range strings.Lines(table.Render(header, rows, s.Width())) {
		style := Plain
		if i == 0 {
			style = Bold
		} else if i == 1 || i >= len(rows)+2 {
			style = Dim
		}
		s.Line(s.Paint(style, strings.TrimSuffix(line, "\n")))
		i++
	}
}

// Bar is one line of a chart.
type Bar struct {
	Label string
	Count int64
	// Aside marks what is not a value: nulls, or all the others. It has no bar if that would be the longest.
	Aside bool
}

// Chart prints each count, its share of the total and a bar.
func (s *Screen) Chart(bars []Bar, total int64) {
	const shareWidth, shortestBar, maxBarWidth = len("<0.1%"), 6, 40
	labelWidth, most, scale := 0, int64(1), int64(1)
	for _, bar := range bars {
		labelWidth, most = max(labelWidth, table.Width(words.Printable(bar.Label))), max(most, bar.Count)
		if !bar.Aside {
			scale = max(scale, bar.Count) // or a long tail would flatten the values
		}
	}
	countWidth := len(words.Commas(most))
	room := s.Width() - countWidth - shareWidth - len("  "+" "+" ")
	labelWidth = min(labelWidth, max(room-shortestBar, room/2))
	for _, bar := range bars {
		labelStyle, barStyle := Plain, Cyan
		if bar.Aside {
			labelStyle, barStyle = Dim, Dim
		}
		drawn := ""
		if bar.Count <= scale {
			drawn = drawBar(bar.Count, scale, min(maxBarWidth, room-labelWidth))
		}
		s.Line(s.Paint(labelStyle, Pad(table.Truncate(words.Printable(bar.Label), labelWidth), labelWidth)),
			"  ", PadLeft(words.Commas(bar.Count), countWidth), " ",
			s.Paint(Dim, PadLeft(Percent(bar.Count, total), shareWidth)),
			" ", s.Paint(barStyle, drawn))
	}
}

// drawBar draws to an eighth of a column, and never hides a count that is not zero.
func drawBar(count, most int64, width int) string {
	if count == 0 || width <= 0 {
		return ""
	}
	eighths := max(1, int(float64(count)/float64(most)*float64(8*width)))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
