package repl

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
)

// historySearch is Ctrl-R: while it lasts, the line is a text to find in earlier inputs.
type historySearch struct {
	past   *history
	query  string
	chosen int
}

// matches lists the inputs that hold the query, whatever its case, the latest first.
func (h *historySearch) matches(query string) (found []string) {
	if query != h.query {
		h.query, h.chosen = query, 0
	}
	seen := map[string]bool{}
	for _, input := range slices.Backward(h.past.inputs) {
		if !seen[input] && (query == "" || containsFold(input, query)) {
			seen[input], found = true, append(found, input)
		}
	}
	if len(found) > 0 {
		h.chosen %= len(found)
	}
	return found
}

// choice returns the chosen input, or the query itself if none has it.
func (h *historySearch) choice(query string) string {
	if found := h.matches(query); len(found) > 0 {
		return found[h.chosen]
	}
	return query
}

func (h *historySearch) lines(out *screen.Screen, query string, width int) (lines []string) {
	found, note := h.matches(query), "history: Ctrl-R older, Enter takes it"
	if len(found) == 0 {
		return []string{out.Paint(screen.Dim, "history: nothing has this")}
	}
	first := h.chosen / menuLines * menuLines
	for i, input := range found[first:min(len(found), first+menuLines)] {
		text := table.Truncate(words.Printable(strings.Join(strings.Fields(input), " ")), width-2)
		if first+i == h.chosen {
			lines = append(lines, "→ "+out.Paint(screen.Chosen, text))
		} else {
			lines = append(lines, "  "+out.Highlight(text))
		}
	}
	return append(lines, out.Paint(screen.Dim, table.Truncate(note, width)))
}
