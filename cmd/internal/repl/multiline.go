package repl

import (
	"errors"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// unfinished reports whether input goes on in the next line. An empty line ends it all the same.
func unfinished(input string) bool {
	if strings.TrimSpace(input[strings.LastIndexByte(input, '\n')+1:]) == "" {
		return false
	}
	name, argument, isCommand := cutCommand(input)
	switch {
	case !isCommand:
		// A quote left open is nearly always a slip, and would swallow the lines after it.
		_, err := parser.Parse(input)
		return hasCode(err, lang.CodeUnfinished) && !endsInQuotes(input)
	case name == "row" && argument != "":
		_, err := rawjson.Validate(argument, rawjson.DefaultDepth)
		syntax, ok := errors.AsType[*rawjson.SyntaxError](err)
		return ok && syntax.Cause == rawjson.Truncated
	}
	return false
}

func endsInQuotes(source string) bool {
	tokens := lex.Tokens(source + " ")
	last := tokens[len(tokens)-1]
	return last.End > len(source) && last.Kind != lex.CommentToken
}

// A multiline collects the lines of one input. To parse them all again after
// each would take quadratic time, so it first looks at the new line alone.
type multiline struct {
	text  strings.Builder
	lines int
	// depth counts the open brackets, and afterOperand says that the last token could end the input.
	depth        int
	afterOperand bool
}

// add appends a line, and reports whether the input goes on in the next.
func (m *multiline) add(line string) (goesOn bool) {
	if m.lines > 0 {
		m.text.WriteByte('\n')
	}
	m.lines++
	m.text.WriteString(line)
	if m.lines == 1 && !unfinished(line) || strings.TrimSpace(line) == "" {
		return false
	}
	if m.afterOperand {
		line = "x " + line // so that a word such as contains is read as an operator
	}
	tokens := lex.Tokens(line + " ")
	for _, token := range tokens {
		switch {
		case token.Kind == lex.CommentToken:
			continue
		case token.End > len(line): // a quote is left open
			return false
		}
		switch line[token.Start:token.End] {
		case "(", "[", "{":
			m.depth++
		case ")", "]", "}":
			m.depth--
		}
		m.afterOperand = token.EndsOperand
	}
	return m.depth > 0 || m.depth == 0 && !m.afterOperand || unfinished(m.text.String())
}
