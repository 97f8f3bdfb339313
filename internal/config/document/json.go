package document

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

// JSON returns the one value in a file. Its error is a [*SyntaxError].
func JSON(file string) ([]*Node, error) {
	file = hideByteOrderMark(file)
	// Validating first places errors better than reading tokens does, and bounds the depth.
	if err := json.Unmarshal([]byte(file), new(json.RawMessage)); err != nil {
		syntaxErr := &SyntaxError{0, "JSON", err.Error()}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			syntaxErr.Offset = max(0, int(syntax.Offset)-1)
			syntaxErr.Reason = jsonCause(file, syntaxErr.Offset, syntaxErr.Reason)
		}
		return nil, syntaxErr
	}
	decoder := json.NewDecoder(strings.NewReader(file))
	decoder.UseNumber()
	return []*Node{jsonNode(decoder, file)}, nil
}

var (
	stringOrComment       = words.Regexp(`"(?:[^"\\\n]|\\.)*"|//[^\r\n]*|/\*(?s:.*?)\*/`)
	stringOrTrailingComma = words.Regexp(`"(?:[^"\\\n]|\\.)*"|,\s*[\]}]`)
)

// JSONC is [JSON] for the dialect of editors' settings, which allows comments and a comma after the last item.
func JSONC(file string) ([]*Node, error) {
	return JSON(stringOrTrailingComma().ReplaceAllStringFunc(hideComments(file), func(match string) string {
		if match[0] == ',' {
			return " " + match[1:]
		}
		return match
	}))
}

// JSONOrJSONC reads a file as [JSONC] if it has a comment.
// Otherwise it is held to plain JSON, as the program that reads it would hold it.
func JSONOrJSONC(file string) ([]*Node, error) {
	documents, err := JSON(file)
	if err != nil && hideComments(file) != file {
		return JSONC(file)
	}
	return documents, err
}

// hideComments replaces comments by spaces, so that offsets stay true.
func hideComments(file string) string {
	return stringOrComment().ReplaceAllStringFunc(file, func(match string) string {
		if match[0] == '/' {
			return strings.Repeat(" ", len(match))
		}
		return match
	})
}

func jsonNode(decoder *json.Decoder, file string) *Node {
	start := len(file) - len(strings.TrimLeft(file[decoder.InputOffset():], " \t\r\n,:"))
	n := &Node{Start: start, Entry: start, format: jsonFormat, open: start, content: start}
	token, _ := decoder.Token() // the file is valid
	switch token := token.(type) {
	case nil:
		n.yamlTag, n.Value = "!!null", "null"
	case bool:
		n.Kind, n.yamlTag, n.Value = Scalar, "!!bool", strconv.FormatBool(token)
	case json.Number:
		n.Kind, n.yamlTag, n.Value = Scalar, "!!float", string(token)
	case string:
		n.Kind, n.yamlTag, n.Value = Scalar, "!!str", token
		n.content, n.quote = start+1, `"`
	case json.Delim:
		n.Kind = List
		if token == '{' {
			n.Kind = Map
		}
		for decoder.More() {
			item := jsonNode(decoder, file)
			if n.Kind == List {
				n.Items = append(n.Items, item)
			} else {
				value := jsonNode(decoder, file)
				value.Entry = item.Start
				n.put(item, value)
			}
		}
		_, _ = decoder.Token()
	}
	return n
}
