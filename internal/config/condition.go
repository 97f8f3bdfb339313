package config

import (
	"strings"

	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// Condition is one condition in a file.
type Condition struct {
	// Source is the condition as its program gets it, with the file's escapes and folds undone.
	Source string
	// Span is where it stands in the file, with its quotes.
	Span lang.Span
	// Node is its value in the document. Its Kind is Null under a key that has no value.
	Node *document.Node
	// Silence is what the file's comments ask not to be told of it.
	Silence Silence
	// HasOptions says that Go code compiles it with options, which may give it any parameter or function.
	HasOptions bool
	// HasUnknownTexts says that a template may fill in some of its quoted texts. [UnknownTexts] finds them.
	HasUnknownTexts bool
	// Defines is the name by which others use it, if it is a definition. It may then give any value.
	Defines string

	file   string
	pieces []piece
}

// A piece is one of the strings that Go code joins with +. Any other condition is a single piece.
type piece struct {
	*document.Literal
	start int // in Source
}

// NewCondition returns the condition that some scalars of a file make together.
func NewCondition(file string, scalars ...*document.Node) *Condition {
	c := &Condition{Node: scalars[0], file: file}
	var source strings.Builder
	for _, n := range scalars {
		c.pieces = append(c.pieces, piece{n.Literal(file), source.Len()})
		if n.Kind == document.Scalar {
			source.WriteString(n.Value)
		}
	}
	c.Source, c.Span = source.String(), c.pieces[0].Span
	c.Span.End = max(c.Span.End, c.pieces[len(c.pieces)-1].Span.End)
	return c
}

// pieceOf returns the piece that holds the byte at an offset of the source, or the last piece.
func (c *Condition) pieceOf(offset int) piece {
	for _, p := range c.pieces {
		if offset < p.start+len(p.Value) {
			return p
		}
	}
	return c.pieces[len(c.pieces)-1]
}

// pieceAt returns the index of the piece that a cursor in the file is in, or -1.
func (c *Condition) pieceAt(fileOffset int) int {
	for i, p := range c.pieces {
		if p.Holds(fileOffset) {
			return i
		}
	}
	return -1
}

// within returns the part of a span of the source that lies in the piece, counted from the piece's start.
func (p piece) within(span lang.Span) lang.Span {
	return lang.Span{Start: max(0, span.Start-p.start), End: min(len(p.Value), span.End-p.start)}
}

// FileSpan returns where a span of the source stands in the file.
func (c *Condition) FileSpan(span lang.Span) lang.Span {
	first, last := c.pieceOf(span.Start), c.pieceOf(max(span.Start, span.End-1))
	start, end := first.FileSpan(first.within(span)), last.FileSpan(last.within(span))
	if end.End < start.Start {
		return start // the pieces are constants, declared in another order
	}
	return start.To(end)
}

// Cursor returns the source and the offset in it of a cursor in the file. The source
// gains a space if the cursor follows one that YAML drops, as in "filter: a and ".
func (c *Condition) Cursor(fileOffset int) (source string, offset int) {
	p := c.pieces[max(0, c.pieceAt(fileOffset))]
	offset = min(p.start+p.Cursor(fileOffset), len(c.Source)+1)
	if offset > len(c.Source) {
		return c.Source + " ", offset
	}
	return c.Source, offset
}

// Escape returns text as it is written inside the condition's quotes.
func (c *Condition) Escape(text string) string { return c.pieces[0].Escape(text) }

// Edit turns a fix of the source into a change of the file. It fails if the file cannot hold the result in that place.
func (c *Condition) Edit(fix lang.Fix) (_ lang.Fix, ok bool) {
	fix = narrowed(c.Source, fix)
	p := c.pieceOf(min(fix.Span.Start, max(0, fix.Span.End-1)))
	if fix.Span.End > p.start+len(p.Value) {
		return lang.Fix{}, false
	}
	fix.Span = p.within(fix.Span)
	if len(c.pieces) > 1 && !keepsEnds(p.Value, fix.Apply(p.Value)) {
		return lang.Fix{}, false
	}
	edit, ok := p.Edit(fix)
	return edit, ok && (!c.HasUnknownTexts || keepsPlaceholders(c.file, edit))
}

// keepsEnds reports whether two texts have the same spaces at their ends. An edit leaves those
// as they are, which matters only where another piece follows.
func keepsEnds(a, b string) bool {
	return strings.Replace(a, strings.TrimSpace(a), "x", 1) == strings.Replace(b, strings.TrimSpace(b), "x", 1)
}

// narrowed drops the words at either end of a fix that it leaves as they
// are, so that the file keeps its line breaks there.
func narrowed(source string, fix lang.Fix) lang.Fix {
	for {
		word, _, found := strings.Cut(fix.Text, " ")
		if !found || !strings.HasPrefix(source[fix.Span.Start:fix.Span.End], word+" ") {
			break
		}
		fix.Span.Start, fix.Text = fix.Span.Start+len(word)+1, fix.Text[len(word)+1:]
	}
	for {
		space := strings.LastIndexByte(fix.Text, ' ')
		if space < 0 || !strings.HasSuffix(source[fix.Span.Start:fix.Span.End], fix.Text[space:]) {
			return fix
		}
		fix.Span.End, fix.Text = fix.Span.End-(len(fix.Text)-space), fix.Text[:space]
	}
}

// YAMLComment returns the # comment that ends a condition without quotes, with the spaces before it, or "".
func (c *Condition) YAMLComment() string { return c.pieces[0].Comment() }

// HiddenBy returns the first line that a -- comment takes in because the format has joined the lines, or "".
func (c *Condition) HiddenBy(comment lang.Span) string {
	written := c.FileSpan(comment)
	for _, line := range strings.Split(c.file[written.Start:written.End], "\n")[1:] {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "--") {
			return line
		}
	}
	return ""
}

// Format returns the edits that give each condition its canonical form, wrapped at width unless that is 0.
// It passes over a condition that does not parse, that is shared, or that its place cannot hold once formatted.
func (f *File) Format(width int) (edits []lang.Fix) {
	for _, c := range f.Conditions {
		tree, err := parser.Parse(c.Source)
		if err != nil || f.IsShared(c.Node) {
			continue
		}
		edit, ok := lang.Fix{Span: lang.Span{Start: c.Node.Start, End: len(f.Text)}}, true
		if f.name == "" || IsCondition(f.name) {
			edit.Text = withLineEndsOf(tree, lang.Format(tree, width)+"\n")
		} else {
			edit, ok = c.format(tree, width)
		}
		if c.HasUnknownTexts && !keepsPlaceholders(f.Text, edit) {
			continue
		}
		if ok && edit.Text != f.Text[edit.Span.Start:edit.Span.End] {
			edits = append(edits, edit)
		}
	}
	return edits
}

func (c *Condition) format(tree *lang.Tree, width int) (_ lang.Fix, ok bool) {
	if len(c.pieces) > 1 || c.Node.Tag != "" {
		return lang.Fix{}, false
	}
	for _, comment := range tree.Comments {
		if c.HiddenBy(comment.Span) != "" {
			return lang.Fix{}, false // joining the lines for good would hide the mistake from lint
		}
	}
	canonical := lang.Format(tree, 0)
	asWritten := *tree
	asWritten.Source = c.pieces[0].Unfolded()
	return c.pieces[0].Rewrite(width,
		func(width int) string { return lang.Format(&asWritten, width) },
		func(source string) bool {
			again, err := parser.Parse(source)
			return err == nil && lang.Format(again, 0) == canonical
		})
}

// withLineEndsOf keeps the line ends of Windows, unless a name holds a line end that must stay as it is.
func withLineEndsOf(tree *lang.Tree, text string) string {
	if strings.Contains(tree.Source, "\r\n") && !strings.Contains(lang.Print(tree.Root), "\n") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}
