package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// block is a part of a one-line text whose gaps break together.
type block struct {
	start  int // offset in the text
	next   int // index of the first gap after the block
	broken bool
	indent int // of the line on which it starts
}

// gap is a place at which a line may break. Comments stand only at gaps.
type gap struct {
	at     int
	block  *block
	indent int // beyond the block's
	// fills breaks only if the text up to the next gap would not fit.
	fills bool
	// closes says that a closing bracket follows, so comments are indented like what it closes.
	closes  bool
	remarks []remark
	// opens are the blocks that start between this gap and the next.
	opens []*block
}

// remark is a comment, with how it stood among the lines of its source.
type remark struct {
	text                  string
	afterCode, afterBlank bool
}

func remarkOf(source string, c Comment) remark {
	code := strings.TrimRightFunc(source[:c.Start], func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
	space := source[len(code):c.Start]
	return remark{
		text:       strings.TrimRightFunc(c.Text, unicode.IsSpace),
		afterCode:  code != "" && !strings.ContainsAny(space, "\r\n"),
		afterBlank: strings.Count(space, "\n") > 1,
	}
}

// page is the text being wrapped.
type page struct {
	strings.Builder
	width, column, indent int
}

// wrap breaks text at its gaps, of which the first and the last are at its ends.
func wrap(text string, gaps []gap, width int) string {
	p := page{width: width}
	for i, g := range gaps[:len(gaps)-1] {
		from, to := g.at, gaps[i+1].at
		if p.remarks(g); g.remarks != nil || g.block.broken && (!g.fills || !p.fits(text[from:to])) {
			p.newLine(g.block.indent + g.indent)
			from = to - len(strings.TrimPrefix(text[from:to], " "))
		}
		for _, b := range g.opens {
			b.indent, b.broken = p.indent, b.broken || !p.fits(text[from:gaps[b.next].at])
		}
		p.WriteString(text[from:to])
		p.column += columns(text[from:to])
	}
	p.remarks(gaps[len(gaps)-1])
	return p.String()
}

func (p *page) fits(text string) bool {
	room := p.width - p.column
	return len(text) <= room || len(text)/utf8.UTFMax <= room && columns(text) <= room
}

func (p *page) remarks(g gap) {
	indent := g.block.indent + g.indent
	if g.closes {
		indent++
	}
	for i, r := range g.remarks {
		if i == 0 && r.afterCode && p.Len() > 0 {
			p.WriteString(" " + r.text)
			continue
		}
		if r.afterBlank {
			p.newLine(0)
		}
		p.newLine(indent)
		p.WriteString(r.text)
	}
}

func (p *page) newLine(indent int) {
	if p.Len() > 0 {
		p.WriteString("\n" + strings.Repeat("  ", indent))
	}
	p.indent, p.column = indent, 2*indent
}
