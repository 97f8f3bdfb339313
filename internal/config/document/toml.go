package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML returns the one table that a file is. Its error is a [*SyntaxError].
func TOML(file string) ([]*Node, error) {
	file = hideByteOrderMark(file)
	r := tomlReader{file: file, children: map[child]*Node{}}
	r.parser.Reset([]byte(file))
	root := &Node{Kind: Map}
	for table := root; r.parser.NextExpression(); {
		switch e := r.parser.Expression(); e.Kind {
		case unstable.KeyValue:
			r.assign(table, e)
		case unstable.Table:
			table = r.child(r.parent(root, e))
		case unstable.ArrayTable:
			parent, key := r.parent(root, e)
			list := r.child(parent, key)
			table = &Node{Kind: Map, Start: key.Start, Entry: key.Start}
			list.Kind, list.Items, list.Keys = List, append(list.Items, table), nil
		}
	}
	if syntaxErr, ok := errors.AsType[*unstable.ParserError](r.parser.Error()); ok {
		return nil, &SyntaxError{int(r.parser.Range(syntaxErr.Highlight).Offset), "TOML", syntaxErr.Message}
	}
	if r.syntaxErr != nil {
		return nil, r.syntaxErr
	}
	return []*Node{root}, nil
}

// maxKeyParts is far beyond what people write. Each part is a level, and the parser bounds only those of brackets.
const maxKeyParts = 100

type tomlReader struct {
	file      string
	parser    unstable.Parser
	children  map[child]*Node
	syntaxErr error
}

type child struct {
	table *Node
	name  string
}

// parent follows a dotted key, and returns its last part with the table that holds it.
func (r *tomlReader) parent(table *Node, e *unstable.Node) (_, key *Node) {
	for count, parts := 0, e.Key(); parts.Next(); count++ {
		if count == maxKeyParts {
			r.syntaxErr = &SyntaxError{key.Start, "TOML", fmt.Sprintf("a key has more than %d parts", maxKeyParts)}
			break
		}
		if key != nil {
			table = r.child(table, key)
			if table.Kind == List {
				table = table.Items[len(table.Items)-1]
			}
		}
		key = r.scalar(parts.Node())
	}
	return table, key
}

func (r *tomlReader) child(table, key *Node) *Node {
	found := r.children[child{table, key.Value}]
	if found == nil {
		found = &Node{Kind: Map, Start: key.Start, Entry: key.Start}
		r.children[child{table, key.Value}] = found
		table.put(key, found)
	}
	return found
}

func (r *tomlReader) assign(table *Node, e *unstable.Node) {
	table, key := r.parent(table, e)
	value := r.value(e.Value(), key.Start)
	value.Entry = key.Start
	table.put(key, value)
}

// value reads a value that stands at or after the offset near.
func (r *tomlReader) value(e *unstable.Node, near int) *Node {
	near = max(near, int(e.Raw.Offset))
	n := &Node{Kind: List, Start: near, Entry: near}
	switch items := e.Children(); e.Kind {
	case unstable.Array:
		for items.Next() {
			n.Items = append(n.Items, r.value(items.Node(), near))
		}
	case unstable.InlineTable:
		n.Kind = Map
		for items.Next() {
			r.assign(n, items.Node())
		}
	default:
		return r.scalar(e)
	}
	return n
}

func (r *tomlReader) scalar(e *unstable.Node) *Node {
	start := int(e.Raw.Offset)
	n := &Node{
		Kind: Scalar, Value: string(e.Data), Start: start, Entry: start,
		format: tomlFormat, open: start, content: start,
	}
	switch e.Kind {
	case unstable.Bool:
		n.yamlTag = "!!bool"
	case unstable.Integer, unstable.Float:
		n.yamlTag, n.Value = "!!float", strings.ReplaceAll(n.Value, "_", "")
	case unstable.LocalDate, unstable.LocalDateTime, unstable.DateTime:
		n.yamlTag = "!!timestamp"
	default:
		n.yamlTag = "!!str"
	}
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(r.file[start:], quote) {
			n.content, n.quote = start+len(quote), quote
			break
		}
	}
	return n
}
