package fuzz

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
)

// Header names the fields that usually hold a scalar. Nested rows also have
// list, o (an object) and items (a list of objects); no row has gone.
var Header = []string{"a", "b", "c", "Ship Mode"}

// Row returns a row that JSON can hold. Any field may be missing, null or of an unexpected kind.
func (g *Generator) Row() map[string]any { return g.row(func() any { return portable(g.scalar()) }) }

// GoRow is Row with times, durations, float32, []byte, NaN, infinity and values that cannot be read.
func (g *Generator) GoRow() map[string]any {
	return g.row(func() any {
		if g.oneIn(50) {
			return json.Number("?")
		}
		return g.scalar()
	})
}

// Record returns the cells under [Header].
func (g *Generator) Record() []string {
	return several(g, len(Header), len(Header), func() string { return spelled(g.scalar()) })
}

// Params returns values for the parameters that conditions use.
func (g *Generator) Params() map[string]any {
	return map[string]any{"one": pick(g, g.palette...), "many": several(g, 0, 12, g.scalar)}
}

func (g *Generator) row(scalar func() any) map[string]any {
	type makers = map[string]func() any
	list := func() any { return several(g, 0, 4, scalar) }
	object := func(fields makers) map[string]any {
		made := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			switch g.random.IntN(24) {
			case 0:
			case 1:
				made[name] = pick(g, scalar(), list(), any([]any{list(), list()}),
					any(map[string]any{}), any(map[string]any{"a": scalar()}))
			default:
				made[name] = fields[name]()
			}
		}
		return made
	}
	inner := func() any { return object(makers{"a": scalar, "b": scalar, "list": list}) }
	items := func() any { return several(g, 0, 3, inner) }
	return object(makers{
		"a": scalar, "b": scalar, "c": scalar, "Ship Mode": scalar, "list": list, "o": inner, "items": items,
	})
}

// JSON writes a value from [Generator.Row] with odd spacing, needless escapes,
// keys in any order, and keys that a later duplicate overrides.
func (g *Generator) JSON(value any) string {
	space := func() string { return pick(g, "", "", "", "", " ", "\t", " \r\n ") }
	var parts []string
	switch v := value.(type) {
	case nil:
		return space() + "null" + space()
	case string:
		return space() + g.jsonText(v) + space()
	case []any:
		for _, element := range v {
			parts = append(parts, g.JSON(element))
		}
		return space() + "[" + strings.Join(parts, ",") + space() + "]" + space()
	case map[string]any:
		keys := slices.Sorted(maps.Keys(v))
		g.random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		for _, key := range keys {
			if g.oneIn(8) {
				overridden := pick(g, g.JSON(portable(g.scalar())), `{"a":1,"b":"}","list":[1]}`, `[{"a":1}]`)
				parts = slices.Insert(parts, g.random.IntN(len(parts)+1), g.JSON(key)+":"+overridden)
			}
			parts = append(parts, g.JSON(key)+":"+g.JSON(v[key]))
		}
		return space() + "{" + strings.Join(parts, ",") + space() + "}" + space()
	}
	return space() + spelled(value) + space()
}

func (g *Generator) jsonText(text string) string {
	if !g.oneIn(5) {
		return marshal(text)
	}
	var b strings.Builder
	for _, r := range text {
		if r >= ' ' && r != '"' && r != '\\' && g.oneIn(2) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, pick(g, `\u%04x`, `\u%04X`), unit)
		}
	}
	return `"` + b.String() + `"`
}
