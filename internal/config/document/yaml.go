package document

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/internal/base/words"
)

// YAML returns the documents in a file. Its error is a [*SyntaxError].
func YAML(file string) ([]*Node, error) {
	file = hideByteOrderMark(file)
	r := yamlReader{file: file, line: 1, column: 1, nodes: map[*yaml.Node]*Node{}}
	var documents []*Node
	for decoder := yaml.NewDecoder(strings.NewReader(file)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, r.syntaxError(err)
		}
		for _, content := range root.Content {
			documents = append(documents, r.node(content, false, 0))
		}
	}
}

type yamlReader struct {
	file                 string
	line, column, offset int
	nodes                map[*yaml.Node]*Node // those with an anchor
}

func (r *yamlReader) syntaxError(err error) error {
	if loadErr, ok := errors.AsType[*yaml.LoadError](err); ok {
		at := loadErr.Mark
		return &SyntaxError{r.seek(at.Line, at.Column), "YAML", YAMLCause(r.file, at.Line, loadErr.Message)}
	}
	return &SyntaxError{0, "YAML", err.Error()}
}

// seek returns the offset of a line and column. Nodes come in order, so it goes on from the last one.
func (r *yamlReader) seek(line, column int) int {
	if line < r.line || line == r.line && column < r.column {
		r.line, r.column, r.offset = 1, 1, 0
	}
	for r.offset < len(r.file) && (r.line < line || r.line == line && r.column < column) {
		c, size := utf8.DecodeRuneInString(r.file[r.offset:])
		r.offset, r.column = r.offset+size, r.column+1
		isBreak := c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029'
		if isBreak || c == '\r' && !strings.HasPrefix(r.file[r.offset:], "\n") {
			r.line, r.column = r.line+1, 1
		}
	}
	return r.offset
}

func (r *yamlReader) node(y *yaml.Node, inFlow bool, indent int) *Node {
	if y.Kind == yaml.AliasNode {
		return r.nodes[y.Alias]
	}
	n := &Node{Start: r.seek(y.Line, y.Column), format: yamlFormat, inFlow: inFlow, indent: indent, yamlStyle: y.Style}
	inFlow = inFlow || y.Style&yaml.FlowStyle != 0
	n.Entry = n.Start
	if y.Anchor != "" {
		r.nodes[y] = n
	}
	switch y.Kind {
	case yaml.SequenceNode:
		n.Kind = List
		for _, item := range y.Content {
			n.Items = append(n.Items, r.node(item, inFlow, y.Column-1))
		}
	case yaml.MappingNode:
		n.Kind = Map
		n.Keys, n.Items = slices.Grow(n.Keys, len(y.Content)/2), slices.Grow(n.Items, len(y.Content)/2)
		for i := 0; i+1 < len(y.Content); i += 2 {
			key := r.node(y.Content[i], inFlow, indent)
			value := r.node(y.Content[i+1], inFlow, y.Content[i].Column-1)
			n.put(key, value)
			if y.Content[i+1].Kind != yaml.AliasNode {
				value.Entry = key.Start
			}
		}
	default:
		r.scalar(y, n)
	}
	return n
}

// property is an anchor or a tag, with the spaces and comments after it.
var property = words.Regexp(`^([&!][^\s,\]}]*)(?:\s|#.*)*`)

func (r *yamlReader) scalar(y *yaml.Node, n *Node) {
	n.Value, n.content = y.Value, n.Start
	for rest := r.file[n.content:]; rest != "" && (rest[0] == '&' || rest[0] == '!'); rest = r.file[n.content:] {
		match := property().FindStringSubmatch(rest)
		n.content += len(match[0])
		if rest[0] == '!' && !strings.HasPrefix(rest, "!!") {
			n.Tag = match[1]
		}
	}
	n.open = n.content
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.content, n.quote = n.content+1, `"`
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.content, n.quote = n.content+1, "'"
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.quote = blockQuote
		n.content += max(0, strings.IndexAny(r.file[n.content:], "\r\n"))
	}
	n.yamlTag = y.ShortTag()
	if n.yamlTag != "!!null" || n.Tag != "" {
		n.Kind = Scalar
	}
}
