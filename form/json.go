package form

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// jsonNode reads JSON as the nodes that YAML has. The YAML parser itself refuses
// some valid JSON, such as the pair of escapes that stands for an emoji.
func jsonNode(text []byte) (_ *yaml.Node, isJSON bool) {
	if !utf8.Valid(text) || !json.Valid(text) {
		return nil, false
	}
	r := &jsonReader{text: text, decoder: json.NewDecoder(bytes.NewReader(text)), position: position{1, 1}}
	r.decoder.UseNumber()
	return r.node(), true
}

type jsonReader struct {
	text    []byte
	decoder *json.Decoder
	offset  int
	position
}

// node reads the next value, which has been validated.
func (r *jsonReader) node() *yaml.Node {
	start := len(r.text) - len(bytes.TrimLeft(r.text[r.decoder.InputOffset():], " \t\r\n,:"))
	for _, c := range string(r.text[r.offset:start]) {
		if r.column++; c == '\n' {
			r.line, r.column = r.line+1, 1
		}
	}
	r.offset = start
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: r.line, Column: r.column}
	token, _ := r.decoder.Token()
	switch token := token.(type) {
	case string:
		n.Tag, n.Value = "!!str", token
	case json.Number:
		n.Tag, n.Value = "!!float", string(token)
	case bool:
		n.Tag, n.Value = "!!bool", string(r.text[start:r.decoder.InputOffset()])
	case json.Delim:
		if n.Kind, n.Tag = yaml.SequenceNode, ""; token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			n.Content = append(n.Content, r.node())
		}
		_, _ = r.decoder.Token()
	}
	return n
}

func forgetPositions(n *yaml.Node) {
	n.Line, n.Column = 0, 0
	for _, child := range n.Content {
		forgetPositions(child)
	}
}
