package rawjson

import (
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// unwanted stands for the slot of a value that the plan does not ask for.
const unwanted Slot = -1

// A parser reads JSON by recursive descent. Its methods take the offset at
// which a thing starts and return the offset after it, or failed.
type parser struct {
	text     string
	maxDepth int
	deepest  int // the nesting of the text so far
	plan     *Plan
	extents  []extent // at slot+1, so that unwanted values are written to index 0
	lists    []*list  // by slot, if the plan looks into any array
	heads    headTable
	vector   bool // whether to use vector code
	isUTF8   func([]byte) bool
	utf8     encoding
	tail     tail
	key      []byte // room to decode a key
	err      *SyntaxError

	tracksKeys, foundNewKey bool
	hasForgotten            bool // since the last text
}

// An extent is where a value lies in the text.
type extent struct{ start, end int }

const failed = -1

// An encoding is what is known of the bytes beyond ASCII in the rest of the text. The first such byte has them all
// checked. The vector code lowers each byte of a string to this value, and stops at one that is then beyond ASCII.
type encoding uint8

const (
	validUTF8   encoding = 0x7f
	invalidUTF8 encoding = 0xfe
	unchecked   encoding = 0xff
)

func (p *parser) start(text string) {
	p.text, p.deepest, p.utf8 = text, 0, unchecked
	p.foundNewKey, p.hasForgotten = p.hasForgotten, false
	p.heads.startRow()
	if p.vector {
		p.tail.fill(text)
	}
}

func (p *parser) document(text string, slot Slot) (string, error) {
	p.start(text)
	start := skipSpace(text, 0)
	end := p.value(start, slot, &p.heads.root, 0)
	if end == failed {
		return "", p.err
	}
	if i := skipSpace(p.text, end); i < len(p.text) {
		p.expected(i, "nothing after the end of the value")
		return "", p.err
	}
	return p.text[start:end], nil
}

// at returns the byte at i. Past the end it returns 0, which no JSON token contains.
func (p *parser) at(i int) byte {
	if uint(i) < uint(len(p.text)) {
		return p.text[i]
	}
	return 0
}

// value reads the value of owner, or an element somewhere inside it.
func (p *parser) value(i int, slot Slot, owner *head, depth int) int {
	switch c := p.at(i); c {
	case '"':
		return p.quoted(i)
	case '{', '[':
		if depth >= p.maxDepth {
			return p.tooDeep(i)
		}
		p.deepest = max(p.deepest, depth+1)
		if c == '[' {
			return p.array(i, p.listAt(slot), owner, depth+1)
		}
		if p.tracksKeys && slot == unwanted {
			slot = placeOf(owner, depth)
		}
		return p.object(i, slot, owner, depth+1)
	case 't':
		return p.word(i, "true")
	case 'f':
		return p.word(i, "false")
	case 'n':
		return p.word(i, "null")
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return p.number(i)
	}
	return p.expected(i, "a value")
}

func (p *parser) array(i int, l *list, owner *head, depth int) int {
	if l != nil {
		l.start()
	}
	i = skipSpace(p.text, i+1)
	if p.at(i) == ']' {
		return i + 1
	}
	for {
		if c := p.at(i); p.vector && (isDigit(c) || c == '-') {
			i = skipSpace(p.text, p.skipNumbers(i, l))
		}
		if l != nil && len(l.spans) <= maxListSpans {
			i = l.element(p, i, owner, depth)
		} else {
			i = p.value(i, unwanted, owner, depth)
		}
		if i == failed {
			return failed
		}
		i = skipSpace(p.text, i)
		switch p.at(i) {
		case ',':
			i = skipSpace(p.text, i+1)
		case ']':
			return i + 1
		default:
			return p.expected(i, "',' or ']'")
		}
	}
}

func (p *parser) word(i int, word string) int {
	rest := p.text[i:]
	switch {
	case len(rest) >= len(word) && rest[:len(word)] == word:
		return i + len(word)
	case len(rest) < len(word) && rest == word[:len(rest)]:
		return p.expected(len(p.text), "the rest of "+word)
	}
	return p.expected(i, "a value")
}

func (p *parser) number(i int) int {
	if p.at(i) == '-' {
		i++
	}
	if p.at(i) == '0' && isDigit(p.at(i+1)) {
		return p.fail(i, Malformed, "a number cannot have a leading zero")
	}
	i = p.digits(i)
	if p.at(i) == '.' {
		i = p.digits(i + 1)
	}
	if p.at(i)|0x20 == 'e' {
		i++
		if p.at(i) == '+' || p.at(i) == '-' {
			i++
		}
		i = p.digits(i)
	}
	return i
}

func (p *parser) digits(i int) int {
	if !isDigit(p.at(i)) {
		return p.expected(i, "a digit")
	}
	return skipDigits(p.text, i+1)
}

func (p *parser) quoted(i int) int {
	for i++; i != failed; {
		i = skipPlain(p.text, i)
		switch c := p.at(i); {
		case c == '"':
			return i + 1
		case c == '\\':
			if i = p.escape(i); p.vector && i != failed {
				i = p.skipText(i)
			}
		case c >= utf8.RuneSelf:
			i = p.characters(i)
		default:
			return p.control(i)
		}
	}
	return failed
}

func (p *parser) escape(i int) int {
	if unescaped[p.at(i+1)] != 0 {
		return i + 2
	}
	if p.at(i+1) != 'u' {
		return p.expected(i+1, `one of " \ / b f n r t u after the backslash`)
	}
	for j := i + 2; j < i+6; j++ {
		if !isHex(p.at(j)) {
			return p.expected(j, `four hexadecimal digits after \u`)
		}
	}
	return i + 6
}

// characters passes over some UTF-8 that starts with a byte beyond ASCII.
func (p *parser) characters(i int) int {
	if p.utf8 == unchecked {
		if p.utf8 = invalidUTF8; p.isUTF8(mem.Bytes(p.text[i:])) {
			p.utf8 = validUTF8
		}
	}
	if p.utf8 == validUTF8 && p.vector {
		return p.skipText(i + 1)
	}
	end := skipUnescaped(p.text, i)
	if p.utf8 == validUTF8 || utf8.ValidString(p.text[i:end]) {
		return end
	}
	for {
		r, size := utf8.DecodeRuneInString(p.text[i:])
		switch {
		case r != utf8.RuneError || size > 1:
			i += size
		case utf8.FullRuneInString(p.text[i:]):
			return p.notUTF8(i)
		default:
			return p.expected(len(p.text), "the rest of a character")
		}
	}
}
