package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// chart draws each case's speed against its fastest peer as a bar, on a scale
// of doublings. Bars start at 1×, so a loss points left.
func (r report) chart() string {
	const (
		width, parity, doubling = 960, 520, 44 // parity is the x of 1×
		minDoublings            = -2
		maxDoublings            = 5
		lineHeight, margin      = 18, 20
	)
	var b strings.Builder
	text := func(x, y int, style, s string) {
		plain := html.EscapeString(strings.ReplaceAll(s, "`", ""))
		fmt.Fprintf(&b, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, y, style, plain)
	}
	y := margin
	for i, results := range [][]result{r.shapes, r.commands, r.library, r.rules} {
		y += margin
		title := []string{"Files of many shapes", "Files", "Library", "Sets of rules"}[i]
		text(margin, y, `font-size="15" font-weight="bold"`, title+", against the fastest peer")
		for n := minDoublings; n <= maxDoublings; n++ {
			x := parity + n*doubling
			text(x, y, `text-anchor="middle" fill="#59636e"`, fmt.Sprintf("%g×", math.Exp2(float64(n))))
			fmt.Fprintf(&b, `<path d="M%d %dv%d" stroke="#e4e8ec"/>`+"\n", x, y+5, len(results)*lineHeight)
		}
		for _, result := range results {
			y += lineHeight
			peer := result.peers()[0]
			doublings := min(max(math.Log2(result.ratio(peer)), minDoublings), maxDoublings)
			length, color := int(doubling*doublings), "#0b7a63"
			if length < 0 {
				color = "#c2410c"
			}
			text(margin, y, "", result.name)
			fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%d" height="12" fill="%s"/>`+"\n",
				parity+min(length, 0), y-10, max(length, -length, 1), color)
			text(parity+max(length, 0)+6, y, "", times(result.ratio(peer))+" "+peer.name)
		}
		y += margin
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" `+
		`font-family="sans-serif" font-size="12" fill="#1f2328">`+"\n"+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n", width, y, b.String())
}
