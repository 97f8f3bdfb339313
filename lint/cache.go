package lint

import "maps"

// A Cache remembers the findings in the conditions of one file, so that after an edit [File] checks
// only the conditions that changed. Its zero value is ready. It serves one file and one set of
// options, and is not safe for concurrent use.
type Cache struct {
	found    recent[cacheKey, []Finding]
	meanings recent[string, *meaning]
	serials  int32
	// definitions are those that all of it was worked out under.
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
	c.found.age()
	c.meanings.age()
}

// findings returns what check returns, or returned before. The caller must not change the result.
func (c *Cache) findings(key cacheKey, check func() []Finding) []Finding {
	if c == nil {
		return check()
	}
	return c.found.get(key, check)
}

func (c *Cache) meaning(source string, workOut func() *meaning) *meaning {
	if c == nil {
		return workOut()
	}
	return c.meanings.get(source, func() *meaning {
		m := workOut()
		if m != nil {
			c.serials++
			m.serial, m.hiddenBy = c.serials, map[string]bool{}
		}
		return m
	})
}

// recent holds the results of the last two checks of a file. What the last did
// not meet again is dropped, so a long session does not grow the cache.
type recent[K comparable, V any] struct{ previous, current map[K]V }

func (r *recent[K, V]) age() {
	if r.current == nil || len(r.current) > 0 { // While a file does not parse, its conditions are kept.
		r.previous, r.current = r.current, make(map[K]V, len(r.current))
	}
}

func (r *recent[K, V]) get(key K, compute func() V) V {
	result, ok := r.current[key]
	if !ok {
		result, ok = r.previous[key]
	}
	if !ok {
		result = compute()
	}
	r.current[key] = result
	return result
}
