package main

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
)

// chart draws each case's times as bars, scaled to the slowest in the case.
func (r report) chart() string {
	const (
		columnWidth, labelWidth, barWidth = 450, 110, 260
		lineHeight, margin                = 17, 20
	)
	var b strings.Builder
	height := 0
	text := func(x, y int, style, s string) {
		fmt.Fprintf(&b, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, y, style, html.EscapeString(s))
	}
	for column, results := range [][]result{r.library, r.commands} {
		x, y := margin+column*columnWidth, 2*margin
		text(x, y, `font-size="15" font-weight="bold"`, []string{"Library: time per row", "Command: whole process"}[column]+" (shorter is faster)")
		for _, result := range results {
			y += lineHeight + 9
			text(x, y, `font-weight="bold"`, result.name)
			slowest := slices.MaxFunc(result.timings, func(a, b timing) int { return cmp.Compare(a.seconds, b.seconds) }).seconds
			for i, t := range result.timings {
				y += lineHeight
				width, color := max(1, int(barWidth*t.seconds/slowest)), "#b4bcc6"
				if i == 0 {
					color = "#0b7a63"
				}
				text(x, y, "", t.name)
				fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%d" height="12" fill="%s"/>`+"\n", x+labelWidth, y-10, width, color)
				text(x+labelWidth+width+6, y, "", duration(t.seconds))
			}
		}
		height = max(height, y+margin)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#1f2328">`+"\n"+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n", 2*columnWidth+margin, height, b.String())
}
