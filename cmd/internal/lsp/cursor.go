package lsp

import (
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/assist"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// A cursor is a place in a condition, or in a value of a form.
type cursor struct {
	*config.Condition
	schema *schema.Schema
	// definitions are those of the file.
	definitions map[string]*config.Condition
	// inFile is the cursor's offset in the document, and offset that in source.
	inFile, offset int
	source         string
	// entry is nil in a condition.
	entry *formEntry
	// closed says that a closing quote had to be supplied, which the document lacks.
	closed bool
}

// cursorAt returns nil if a position is in no condition or form.
func (d *openFile) cursorAt(p position) *cursor {
	at := d.offset(p)
	lineEnd := d.offset(position{p.Line, len(d.content)})
	for _, r := range d.entries {
		// While a string is being typed, its file may not parse for want of the closing quote.
		for _, quote := range []string{"", `"`, "'", "`"} {
			file, err := config.Read(d.name, d.content[:lineEnd]+quote+d.content[lineEnd:], r.ConfigKeys())
			if err != nil {
				break
			}
			c := &cursor{Condition: file.At(at), definitions: file.Definitions, inFile: at, closed: quote != ""}
			c.schema = withDefinitions(r.Options.Schema, file.DefinedSources())
			if c.Condition == nil {
				c.entry, c.Condition = formEntryAt(file, at)
			}
			if c.Condition != nil {
				c.source, c.offset = c.Cursor(at)
				return c
			}
			if file.Syntax == nil {
				break
			}
		}
	}
	return nil
}

// withDefinitions declares each definition as a parameter that its source describes, so that it is completed and shown.
func withDefinitions(s *schema.Schema, sources map[string]string) *schema.Schema {
	if len(sources) == 0 {
		return s
	}
	s = config.WithParams(s)
	for name, source := range sources {
		s.Params[name] = &lang.Type{Kinds: lang.AnyKind, Doc: strings.TrimSpace(source)}
	}
	return s
}

// definition leads from a $name to where the file defines it.
func (d *openFile) definition(p *params) (any, error) {
	c := d.cursorAt(p.Position)
	if c == nil || c.entry != nil {
		return nil, nil
	}
	tree, _ := parser.ParsePartial(c.source, lang.Limits{}) // The rest may be unfinished.
	for e := range lang.Walk(tree.Root) {
		param, ok := e.(*lang.Param)
		if ok && param.Start <= c.offset && c.offset <= param.End && c.definitions[param.Name] != nil {
			defined := c.definitions[param.Name]
			return location{d.uri, d.rangeOf(lang.Span{Start: defined.Node.Entry, End: defined.Span.End})}, nil
		}
	}
	return nil, nil
}

// itemKinds are the protocol's numbers for them.
var itemKinds = map[assist.ItemKind]int{
	assist.FunctionItem: 3, assist.FieldItem: 5, assist.VariableItem: 6,
	assist.ValueItem: 20, assist.ParamItem: 21, assist.OperatorItem: 24,
}

func (d *openFile) complete(p *params) (any, error) {
	c := d.cursorAt(p.Position)
	if c == nil {
		return nil, nil
	}
	var found assist.Completions
	if c.entry != nil {
		found = c.entry.complete(c)
	} else {
		found = assist.Complete(c.source, c.offset, c.schema)
	}
	// The items match loosely, as ship does `Ship Mode`. So the editor is told that
	// each is what has been typed, and to ask again rather than narrow them down.
	list := completionList{IsIncomplete: true, Items: []completionItem{}}
	for i, item := range found.Items {
		edit := c.edit(d.content, lang.Fix{Span: found.Span, Text: item.Text})
		list.Items = append(list.Items, completionItem{
			Label: strings.TrimSuffix(strings.TrimSpace(item.Text), "("), Kind: itemKinds[item.Kind],
			Detail: item.Detail, Documentation: item.Doc, SortText: fmt.Sprintf("%05d", i),
			FilterText: d.content[edit.Span.Start:c.inFile], TextEdit: d.edit(edit),
		})
	}
	return list, nil
}

// edit turns a completion into a change of the file. The protocol wants that on one line, and around the cursor.
func (c *cursor) edit(content string, fix lang.Fix) lang.Fix {
	fits := func(span lang.Span) bool {
		return span.Start <= c.inFile && c.inFile <= span.End && span.End <= len(content) &&
			!strings.ContainsAny(content[span.Start:span.End], "\r\n")
	}
	// Some texts need other quotes around the whole condition: in YAML without any, one that starts with a backtick.
	if !c.closed && !words.IsName(fix.Text) {
		if edit, ok := c.requoted(fix); ok && fits(edit.Span) {
			return edit
		}
	}
	span := c.FileSpan(fix.Span)
	span.End = max(span.End, c.inFile)
	if fix.Span.Start == fix.Span.End || !fits(span) {
		span = lang.Span{Start: c.inFile, End: c.inFile}
	}
	return lang.Fix{Span: span, Text: c.Escape(fix.Text)}
}

// requoted returns the change of the file for a completion, if that starts where the condition and its quotes do.
func (c *cursor) requoted(fix lang.Fix) (_ lang.Fix, ok bool) {
	end := len(c.Source)
	if fix.Span.Start > end { // the cursor is after a space that the format drops
		fix.Text = " " + fix.Text
	}
	fix.Span = lang.Span{Start: min(fix.Span.Start, end), End: min(fix.Span.End, end)}
	edit, ok := c.Edit(fix)
	ok = ok && edit.Span.Start == c.Span.Start
	if c.Node.Kind == document.Null && c.Span.Start == c.Span.End { // a key with no value yet
		edit.Span.Start = c.inFile
	}
	edit.Span.End = max(edit.Span.End, c.inFile)
	return edit, ok
}

func (d *openFile) signatureHelp(p *params) (any, error) {
	if c := d.cursorAt(p.Position); c != nil && c.entry == nil {
		if call := assist.Complete(c.source, c.offset, c.schema).Call; call.Text != "" {
			return signatureHelp{[]signature{{call.Detail, call.Doc}}}, nil
		}
	}
	return nil, nil
}

func (d *openFile) hover(p *params) (any, error) {
	c := d.cursorAt(p.Position)
	if c == nil || c.entry != nil && !c.entry.isField() {
		return nil, nil
	}
	span, title, doc := assist.Describe(c.source, c.offset, c.schema)
	if title == "" {
		return nil, nil
	}
	// As plain text, a schema's description cannot make the editor fetch an image.
	return hover{markup{"plaintext", strings.TrimSpace(title + "\n\n" + doc)}, d.rangeOf(c.FileSpan(span))}, nil
}
