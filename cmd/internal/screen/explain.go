package screen

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
)

// Truths are the answers in the order in which they are shown.
var Truths = []lang.Truth{lang.True, lang.False, lang.Unknown, lang.Invalid}

// truthMarks tell the answers apart in a bar that has no colours.
var truthMarks = [...]string{lang.True: "█", lang.False: "·", lang.Unknown: "░", lang.Invalid: "×"}

const (
	partBarWidth = 10
	// minLabelWidth is the room for a part's text below which its counts go on a line of their own.
	minLabelWidth = 26
	// maxLabelLines keeps a long in list from filling the screen.
	maxLabelLines = 3
)

// stem returns what continues the lines of a branch below it.
func stem(branch string, hasParts bool) string {
	below := strings.NewReplacer("├─", "│ ", "└─", "  ").Replace(branch)
	if hasParts {
		return below + "│  "
	}
	return below + "  "
}

// label lays out a part's text after its branch, in lines of exactly width columns.
// A part that has parts takes one line, since they repeat its text.
func (s *Screen) label(branch, text string, hasParts bool, width int) []string {
	branch = shallow(branch, width/2)
	room, most := width-table.Width(branch), maxLabelLines
	if hasParts {
		most = 1
	}
	text = table.Truncate(words.Printable(text), room*most)
	pieces := []string{text}
	if table.Width(text) > room {
		pieces = Wrap(text, room-2)
		if len(pieces) > most {
			pieces = append(pieces[:most-1], table.Truncate(strings.Join(pieces[most-1:], " "), room-2))
		}
	}
	for i, piece := range pieces {
		prefix := branch
		if i > 0 {
			prefix = stem(branch, false)
		}
		pieces[i] = s.Paint(Dim, prefix) + s.Highlight(piece) + spaces(width-table.Width(prefix+piece))
	}
	return pieces
}

// shallow cuts the outer levels off a branch that would leave its text no room.
func shallow(branch string, width int) string {
	if runes := []rune(branch); len(runes) > width {
		return "…" + string(runes[len(runes)-width+1:])
	}
	return branch
}

// Explanation prints a condition as a tree, with each part's answer for one row and the values it saw.
func (s *Screen) Explanation(root *eval.Explanation) {
	truthWidth, labelWidth := 0, 0
	for branch, part := range root.All() {
		truthWidth = max(truthWidth, len(part.Truth.String())+2)
		if part.Notes() != nil {
			labelWidth = max(labelWidth, table.Width(branch+partText(part)))
		}
	}
	width := s.Width() - truthWidth
	for branch, part := range root.All() {
		hasParts, notes := len(part.Parts) > 0, strings.Join(part.Notes(), "; ")
		noteStyle := Dim
		if part.Err != nil {
			noteStyle = Red
		}
		lead := s.Paint(TruthStyles[part.Truth], Pad(part.Truth.String(), truthWidth))
		if notes != "" && labelWidth+2+table.Width(notes) <= width && table.Width(branch) <= labelWidth/2 {
			s.Line(lead, s.label(branch, partText(part), hasParts, labelWidth)[0], "  ", s.Paint(noteStyle, notes))
			continue
		}
		for _, line := range s.label(branch, partText(part), hasParts, width) {
			s.Line(lead, line)
			lead = spaces(truthWidth)
		}
		below := stem(shallow(branch, width/2), hasParts)
		for _, note := range part.Notes() {
			for _, line := range Wrap(note, width-table.Width(below)) {
				s.Line(lead, s.Paint(Dim, below), s.Paint(noteStyle, line))
			}
		}
	}
}

func partText(part *eval.Explanation) string {
	text := part.Text
	if part.Definition != "" {
		text = "$" + part.Definition + ": " + text
	}
	return words.Printable(strings.TrimSpace(part.Element + " " + text))
}

// Parts prints how many rows gave each answer for each part of a condition, with bars.
func (s *Screen) Parts(parts eval.Tally) {
	var widths [len(truthMarks)]int
	header, labelWidth, rest := "", 0, 2+partBarWidth
	for _, truth := range Truths {
		widths[truth] = 2 + len(truth.String())
		for _, part := range parts {
			widths[truth] = max(widths[truth], 2+len(words.Commas(part.Rows[truth])))
			label := part.Branch + words.Printable(part.Text)
			labelWidth = max(labelWidth, table.Width(label), 2*table.Width(part.Branch))
		}
		header, rest = header+s.Paint(TruthStyles[truth], PadLeft(truth.String(), widths[truth])), rest+widths[truth]
	}
	if s.Width()-rest < min(labelWidth, minLabelWidth) {
		s.narrowParts(parts)
		return
	}
	labelWidth = min(labelWidth, s.Width()-rest)
	s.Line(spaces(labelWidth), header)
	for i, part := range parts {
		lines := s.label(part.Branch, part.Text, hasParts(parts, i), labelWidth)
		for _, truth := range Truths {
			style := Plain
			if part.Rows[truth] == 0 {
				style = Dim
			}
			lines[0] += s.Paint(style, PadLeft(words.Commas(part.Rows[truth]), widths[truth]))
		}
		lines[0] += "  " + s.answerBar(part.Rows)
		for _, line := range lines {
			s.Line(line)
		}
	}
}

func hasParts(parts eval.Tally, i int) bool {
	return i+1 < len(parts) && table.Width(parts[i+1].Branch) > table.Width(parts[i].Branch)
}

func (s *Screen) narrowParts(parts eval.Tally) {
	width := s.Width() - 1 - partBarWidth
	for i, part := range parts {
		lines := s.label(part.Branch, part.Text, hasParts(parts, i), width)
		lines[0] += " " + s.answerBar(part.Rows)
		for _, line := range lines {
			s.Line(line)
		}
		var counts []Phrase
		for _, truth := range Truths {
			if part.Rows[truth] > 0 || truth == lang.True {
				count := words.Commas(part.Rows[truth]) + " " + truth.String()
				counts = append(counts, Phrase{TruthStyles[truth], count})
			}
		}
		s.Phrases(stem(shallow(part.Branch, width/2), hasParts(parts, i)), " · ", counts)
	}
}

// answerBar shares a bar among the answers. One that occurs gets at least a column.
func (s *Screen) answerBar(answers scan.Answers) string {
	total := scan.Total(answers)
	if total == 0 {
		return ""
	}
	var columns [len(answers)]int
	left := partBarWidth
	for truth, n := range answers {
		if n > 0 {
			columns[truth] = max(1, int((2*n*partBarWidth+total)/(2*total)))
			left -= columns[truth]
		}
	}
	columns[slices.Index(answers[:], slices.Max(answers[:]))] += left
	bar := ""
	for _, truth := range Truths {
		bar += s.Paint(TruthStyles[truth], strings.Repeat(truthMarks[truth], columns[truth]))
	}
	return bar
}
