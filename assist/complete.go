package assist

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// Completions are what may stand at a cursor.
type Completions struct {
	// Span is what an item replaces: the word or text that the cursor is in, if any.
	Span lang.Span
	// Items are those that suit what has been typed, the likeliest first.
	Items []Item
	// Call is the function whose arguments the cursor is among. Its Text is "" if there is none.
	Call Item
}

// An Item is one completion.
type Item struct {
	Kind ItemKind
	// Text is source, with any quotes or backticks that it needs.
	Text string
	// Then is what usually follows it: a space, a dot or a bracket.
	Then string
	// Detail is a type or a signature, and Doc a description. Either may be empty.
	Detail, Doc string
}

// ItemKind is what an item is.
type ItemKind uint8

// The kinds of item.
const (
	FieldItem ItemKind = iota
	VariableItem
	ValueItem // one of a field's enum
	ParamItem
	FunctionItem
	OperatorItem
)

// Complete returns the completions at a byte offset of a source, which need not
// parse. Fields, their values and parameters come from s, which may be nil.
func Complete(source string, offset int, s *schema.Schema) Completions {
	c := newCursor(source, min(max(offset, 0), len(source)), known{config.Env(s)})
	items := c.items()
	found := Completions{Span: c.word, Items: items}
	for _, e := range c.around {
		if call, ok := e.(*lang.Call); ok && c.function(call.Name) != nil {
			found.Call = functionItem(c.function(call.Name))
		}
	}
	return found
}

// A cursor is a place in a source, and what the text before it shows.
type cursor struct {
	known
	source string
	offset int
	// word is the span to replace, and tokens are those before it.
	word   lang.Span
	tokens []lex.Token

	// here is the node that the word will be part of, and around are those above it, outermost first.
	here   *lang.Bad
	around []lang.Expr
	scope  scope
}

func newCursor(source string, offset int, k known) *cursor {
	c := &cursor{known: k, source: source, offset: offset, word: lang.Span{Start: offset, End: offset}}
	for _, t := range lex.Tokens(source[:offset]) {
		isSymbol := t.Kind == lex.OperatorToken && !words.StartsName(rune(source[t.Start]))
		isWord := t.Kind != lex.PunctuationToken && !isSymbol
		if t.End == offset && isWord {
			c.word = lang.Span{Start: t.Start, End: wordEnd(source, t.Start, offset)}
		} else if t.Kind != lex.CommentToken {
			c.tokens = append(c.tokens, t)
		}
	}
	// A character with no meaning takes the word's place, so the tree ends in a Bad node.
	tree, _ := parser.ParsePartial(source[:c.word.Start]+"?", lang.Limits{})
	for e := tree.Root; c.here == nil; {
		children := lang.Children(e)
		if bad, ok := e.(*lang.Bad); ok {
			c.here = bad
		} else if len(children) == 0 { // the cursor follows a comment's dashes
			c.here = &lang.Bad{}
		} else {
			last := children[len(children)-1]
			c.around, c.scope, e = append(c.around, e), c.scope.enter(e, last), last
		}
	}
	return c
}

// wordEnd returns the end of the token at start, which the cursor is in or just after.
func wordEnd(source string, start, offset int) int {
	rest := source[offset:]
	quote := source[start : start+1]
	if !strings.Contains("'\"`", quote) {
		return len(source) - len(strings.TrimLeftFunc(rest, words.ContinuesName))
	}
	// The next quote closes this one only if that leaves none open in the source.
	isOpen := strings.Count(source[start:offset], quote)%2 == 1
	if end := strings.Index(rest, quote); isOpen && strings.Count(rest, quote)%2 == 1 {
		return offset + end + 1
	}
	return offset
}

func (c *cursor) typed() string { return c.source[c.word.Start:c.offset] }

// text returns the ith token, or "" if there is none.
func (c *cursor) text(i int) string {
	if i < 0 {
		return ""
	}
	return c.source[c.tokens[i].Start:c.tokens[i].End]
}

func (c *cursor) items() []Item {
	switch typed := c.typed(); {
	case strings.HasPrefix(typed, "--"):
		return nil
	case strings.HasPrefix(typed, "$"):
		return starting(c.params(), typed)
	case c.text(len(c.tokens)-1) == ".":
		return c.innerFields()
	case c.here.X != nil || c.here.Start != c.word.Start:
		return c.spaced(c.operators())
	}
	if values := c.values(); len(values) > 0 || isQuoted(c.typed()) {
		return c.spaced(values)
	}
	return append(c.operators(), c.operands()...) // after "is null or", blank may follow as well as a field
}

func isQuoted(text string) bool { return strings.IndexAny(text, `'"`) == 0 }

// spaced keeps the items from running into the token before them.
func (c *cursor) spaced(items []Item) []Item {
	last := len(c.tokens) - 1
	if c.typed() == "" && last >= 0 && c.tokens[last].End == c.offset && c.text(last) != "(" && c.text(last) != "[" {
		for i := range items {
			items[i].Text = " " + items[i].Text
		}
	}
	return items
}

func (c *cursor) params() (all []Item) {
	for _, name := range slices.Sorted(maps.Keys(c.Declared)) {
		all = append(all, Item{ParamItem, "$" + name, " ", typeName(c.Declared[name]), typeDoc(c.Declared[name])})
	}
	return all
}

// starting keeps the items that start with typed, whatever its case.
func starting(all []Item, typed string) []Item {
	typed = strings.ToLower(typed)
	return slices.DeleteFunc(all, func(item Item) bool { return !strings.HasPrefix(strings.ToLower(item.Text), typed) })
}
