package eval

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// JSON compiles plans for raw JSON objects, each of which is scanned once for all
// of them. Each keeps its own limit on depth. Its error is a [*lang.Error].
func JSON(read JSONReading, plans ...plan.Node) (Program, error) {
	depth := 0
	for _, n := range plans {
		for _, root := range plan.Roots(n) {
			depth = max(depth, root.Info().Source.Limits.JSONDepth)
		}
	}
	depth = cmp.Or(depth, lang.DefaultJSONDepth)
	return newProgram(jsonBinding{rawjson.NewPlan(depth), read, depth}, plans)
}

func (w *worker) LoadJSON(row []byte) error {
	if len(w.json.buffer) > 0 {
		w.json.forget()
	}
	w.load(scannedRow(&w.json))
	return w.scanner.Scan(row)
}

func (w *worker) Scanner() *rawjson.Scanner { return w.scanner }

// jsonRow is a scanned row. Its values stay spans of the input until they are compared.
type jsonRow struct {
	scanner *rawjson.Scanner
	spans   []string
	// unescaped holds, by slot, the texts that had escapes and have been asked for.
	unescaped []unescapedText
	buffer    []byte
}

// An unescapedText remembers where in the row it was written, since a loop puts one text after another in a slot.
type unescapedText struct {
	text    string
	written *byte
}

// text returns the content of the string in a slot.
func (r *jsonRow) text(slot rawjson.Slot) string {
	quoted := r.spans[slot]
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	if written := &mem.Bytes(quoted)[0]; r.unescaped[slot].written != written {
		start := len(r.buffer)
		r.buffer = rawjson.AppendText(r.buffer, quoted)
		r.unescaped[slot] = unescapedText{mem.String(r.buffer[start:]), written}
	}
	return r.unescaped[slot].text
}

func (r *jsonRow) forget() {
	const roomKept = 1 << 20 // so that one huge row does not hold memory for good
	if clear(r.unescaped); cap(r.buffer) > roomKept {
		r.buffer = nil
	}
	r.buffer = r.buffer[:0]
}

// jsonBinding reads the fields of a jsonRow by their slots.
type jsonBinding struct {
	keys *rawjson.Plan
	read JSONReading
	// maxDepth is the scanner's limit, and the laxest of the sources'.
	maxDepth int
}

// opener enforces a limit on depth that is stricter than the scanner's.
func (b jsonBinding) opener(c *compiler) opener {
	limit, at := c.Limits.JSONDepth, c.site(c.root)
	if limit >= b.maxDepth {
		return nil
	}
	why := fmt.Sprintf("cannot be tested on a row whose lists and objects are nested more than %d deep", limit)
	return func(row rowRef, s *scratch) (rowRef, *value.Invalid) {
		if row.asJSON().scanner.Depth() <= limit {
			return row, nil
		}
		return row, at.value(s, (&value.Invalid{Code: lang.CodeDepthLimit, Why: why, Fatal: true}).AsValue()).Invalid()
	}
}

func (jsonBinding) rowType() *lang.Type { return nil }

func (b jsonBinding) whole(*plan.Row) getter {
	read := b.read
	if read == nil {
		read = value.FromJSON
	}
	return func(row rowRef, _ *scratch) value.Value { return read(row.asJSON().spans[rawjson.Root]) }
}

func (b jsonBinding) field(field *plan.Field) accessor {
	p := b.accessor(rawjson.Root, field.Name, nil)
	if b.read == nil {
		return p
	}
	slot := b.keys.Key(rawjson.Root, field.Name)
	return accessor{exists: p.exists, get: func(row rowRef, _ *scratch) value.Value {
		return b.read(row.asJSON().spans[slot])
	}}
}

// accessor reaches a key of the object in the parent slot. If that holds no
// object, slow tells a missing field from a step into a list.
func (b jsonBinding) accessor(parent rawjson.Slot, key string, slow getter) accessor {
	return b.at(b.keys.Key(parent, key), parent, slow)
}

func (b jsonBinding) at(slot, parent rawjson.Slot, slow getter) accessor {
	return accessor{
		get: func(row rowRef, s *scratch) value.Value {
			r := row.asJSON()
			switch span := r.spans[slot]; {
			case span == "" && !strings.HasPrefix(r.spans[parent], "{"):
				return slow(row, s)
			case span != "" && span[0] == '"':
				return value.Text(r.text(slot))
			default:
				return value.FromJSON(span)
			}
		},
		exists:     func(row rowRef) (value.Value, bool) { return value.Value{}, row.asJSON().spans[slot] != "" },
		member:     func(name string, slow getter) (accessor, bool) { return b.accessor(slot, name, slow), true },
		specialize: func(fast *fastCompare) test { return specializeJSON(slot, parent, fast) },
		estimate: func(row rowRef, _ *scratch) value.Estimate {
			span := row.asJSON().spans[slot]
			if len(span) > 1 && span[0] == '"' {
				span = span[1 : len(span)-1]
			}
			return value.EstimateText(span, '.')
		},
	}
}

//go:noinline
func specializeJSON(slot, parent rawjson.Slot, fast *fastCompare) test {
	general, flip := specializeSpan(slot, parent, fast), fast.flip
	if text, ok := fast.onlyText(aString); ok && !strings.ContainsAny(text, `\"`) {
		want := text + `"`
		return func(row rowRef, s *scratch) value.Answer {
			// Escapes only make a text longer, so a string that is no longer is equal just if its bytes are.
			if span := row.asJSON().spans[slot]; span != "" && len(span) <= len(want)+1 && span[0] == '"' {
				return value.Answer{Truth: truth(value.SameText(span[1:], want)) ^ flip}
			}
			return general(row, s)
		}
	}
	if numbers := fast.numbers(); numbers != nil {
		return func(row rowRef, s *scratch) value.Answer {
			if t := numbers.HasJSON(row.asJSON().spans[slot]); t != undecided {
				return value.Answer{Truth: t ^ flip}
			}
			return general(row, s)
		}
	}
	return general
}

//go:noinline
func specializeSpan(slot, parent rawjson.Slot, fast *fastCompare) test {
	ofText, ofNull := fast.textReader(aString), lang.Unknown
	if fast.isDirect() {
		ofNull = fast.of(value.Value{})
	}
	return func(row rowRef, s *scratch) value.Answer {
		r, t := row.asJSON(), undecided
		switch span := r.spans[slot]; {
		case span == "" && !strings.HasPrefix(r.spans[parent], "{"): // It may be a step into a list.
		case span == "" || span[0] == 'n':
			t = ofNull
		case span[0] == '"':
			t = ofText(r.text(slot))
		default:
			t = fast.of(value.FromJSON(span))
		}
		return fast.answer(t, row, s)
	}
}
