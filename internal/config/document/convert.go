package document

import "go.yaml.in/yaml/v4"

// AsYAML presents a node of any format as a YAML node, for readers that take those.
// position is asked once for each node, in the order of the file.
func (n *Node) AsYAML(position func(*Node) (line, column int)) *yaml.Node {
	return n.asYAML(position, map[*Node]*yaml.Node{})
}

func (n *Node) asYAML(position func(*Node) (line, column int), converted map[*Node]*yaml.Node) *yaml.Node {
	if y := converted[n]; y != nil {
		return y
	}
	y := &yaml.Node{Kind: yaml.ScalarNode, Tag: n.yamlTag, Style: n.yamlStyle, Value: n.Value}
	y.Line, y.Column = position(n)
	if n.format == yamlFormat { // only YAML has aliases
		converted[n] = y
	}
	switch {
	case n.Kind == List:
		y.Kind = yaml.SequenceNode
	case n.Kind == Map:
		y.Kind = yaml.MappingNode
	case n.Kind == Null && n.format == jsonFormat:
		y.Value = "" // only YAML lets a reader take null for the word
	}
	for i, item := range n.Items {
		if n.Kind == Map {
			y.Content = append(y.Content, n.Keys[i].asYAML(position, converted))
		}
		y.Content = append(y.Content, item.asYAML(position, converted))
	}
	return y
}
