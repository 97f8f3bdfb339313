package rawjson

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
	end := ValueEnd(array, start)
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
	end = ValueEnd(object, start)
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

// A Member is a decoded key and the span of its value.
type Member struct{ Key, Value string }

// Members lists the keys of a valid object in order, each once and with its last value.
func Members(object string) []Member {
	var members []Member
	at := map[string]int{}
	for quoted, value, pos := NextMember(object, 0); quoted != ""; quoted, value, pos = NextMember(object, pos) {
		key := Text(quoted)
		if i, seen := at[key]; seen {
			members[i].Value = value
		} else {
			at[key], members = len(members), append(members, Member{key, value})
		}
	}
	return members
}
