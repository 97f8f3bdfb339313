package lint

import "maps"

// A Cache remembers the findings in the conditions of one file, so that after an edit [File] checks
// only the conditions that changed. Its zero value is ready. It serves one file and one set of
// options, and is not safe for concurrent use.
type Cache struct {
	// What the last check did not meet again is dropped, so a long session does not grow the cache.
	previous, current map[cacheKey][]Finding
	// definitions are those that the findings were made under.
	definitions map[string]string
}

type cacheKey struct {
	source, defines    string
	isForm, hasOptions bool
}

func (c *Cache) nextFile(definitions map[string]string) {
	if c == nil {
		return
	}
	if !maps.Equal(c.definitions, definitions) {
		*c = Cache{definitions: definitions}
	}
	if c.current == nil || len(c.current) > 0 { // while a file does not parse, its conditions are kept
		c.previous, c.current = c.current, make(map[cacheKey][]Finding, len(c.current))
	}
}

// findings returns what check returns, or returned before. The caller must not change the result.
func (c *Cache) findings(key cacheKey, check func() []Finding) []Finding {
	if c == nil {
		return check()
	}
	found, ok := c.current[key]
	if !ok {
		found, ok = c.previous[key]
	}
	if !ok {
		found = check()
	}
	c.current[key] = found
	return found
}
