package rawjson

import "strings"

// Field returns the value of key in a valid span, or "" if the span is not an
// object or lacks the key.
func Field(object, key string) string {
	var found string
	for k, v, pos := NextMember(object, 0); k != ""; k, v, pos = NextMember(object, pos) {
		// Escapes only ever make a key longer than its text.
		if len(k)-2 >= len(key) && Text(k) == key {
			found = v
		}
	}
	return found
}

// NextElement returns the element at pos in a valid span, and the pos of the
// one after it. The first pos is 0. The element is "" after the last one, or
// if the span is not an array.
func NextElement(array string, pos int) (element string, next int) {
	start, ok := nextItem(array, pos, '[')
	if !ok {
		return "", len(array)
	}
	end := valueEnd(array, start)
	return array[start:end], end
}

// NextMember is like [NextElement] for an object. The key is a span, with its
// quotes. Duplicate keys are all returned.
func NextMember(object string, pos int) (key, value string, next int) {
	start, ok := nextItem(object, pos, '{')
	if !ok {
		return "", "", len(object)
	}
	end := stringEnd(object, start)
	key = object[start:end]
	start = skipSpace(object, skipSpace(object, end)+1)
	end = valueEnd(object, start)
	return key, object[start:end], end
}

// nextItem steps over the opening bracket or the comma that follows pos.
func nextItem(span string, pos int, open byte) (start int, ok bool) {
	pos = skipSpace(span, pos)
	if pos >= len(span)-1 || span[0] != open {
		return 0, false
	}
	start = skipSpace(span, pos+1)
	return start, start < len(span)-1
}

// valueEnd returns the offset after the valid value that starts at i.
func valueEnd(text string, i int) int {
	switch text[i] {
	case '"':
		return stringEnd(text, i)
	case '{', '[':
		return containerEnd(text, i)
	}
	for i < len(text) && text[i] > ' ' && text[i] != ',' && text[i]|0x20 != '}' {
		i++
	}
	return i
}

func stringEnd(text string, i int) int {
	if i = skipPlain(text, i+1); i < len(text) && text[i] == '"' {
		return i + 1
	}
	for {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return len(text)
		}
		before := text[i : i+n]
		i += n + 1
		if backslashes := len(before) - len(strings.TrimRight(before, `\`)); backslashes%2 == 0 {
			return i
		}
	}
}

func containerEnd(text string, i int) int {
	for depth := 0; i < len(text); {
		switch text[i] {
		case '"':
			i = stringEnd(text, i)
			continue
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
		i++
	}
	return i
}
