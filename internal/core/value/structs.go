package value

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Struct is what the Go type of an object says of its fields. A missing key of a map is null, but a name that
// a struct lacks is most likely misspelt, and "user.baned is not true" would then let every user in.
type Struct struct {
	Names []string
	// Open says that the object may have other fields too, since the type marshals itself.
	Open bool

	// nearest remembers the names that have been missed, since finding the nearest one is slow.
	nearest    sync.Map
	remembered atomic.Int32
}

// maxRemembered is more names than a program's conditions miss, and bounds what a stranger's can add.
const maxRemembered = 1000

// Struct returns what the Go type of the object v says of its fields, or nil.
func (v Value) Struct() *Struct {
	if v.shape == nil {
		return nil
	}
	return v.shape.Struct
}

// Nearest returns the field that a name which the struct lacks was likely meant for, or "".
func (s *Struct) Nearest(name string) string {
	if known, ok := s.nearest.Load(name); ok {
		return known.(string)
	}
	nearest := ""
	if !slices.Contains(s.Names, name) { // A field may be known, and yet be missing from one value.
		nearest = words.Nearest(name, s.Names)
	}
	if s.remembered.Load() < maxRemembered {
		s.remembered.Add(1)
		s.nearest.Store(name, nearest)
	}
	return nearest
}

// Missing returns the value of a field that a condition names and the object v lacks.
// It is null, unless v is a struct with a field of nearly that name.
func (v Value) Missing(name string) Value {
	if v.Struct() == nil {
		return Value{}
	}
	nearest := v.Struct().Nearest(name)
	if nearest == "" {
		return Value{}
	}
	why := "names a field that the Go struct lacks; did you mean " + lang.QuoteName(nearest) + "?"
	return NewInvalid(
		lang.CodeUnknownField,
		Value{},
		why,
		"if only some rows have the field, test it with exists() first",
	)
}

// IsSpelled reports whether v is an object that also stands for a text.
func (v Value) IsSpelled() bool { return v.shape != nil && v.shape.Spelling != nil }

// Spelled returns the text that v stands for, if it is such an object, and otherwise v.
func (v Value) Spelled() Value {
	if v.IsSpelled() {
		return v.shape.Spelling(v)
	}
	return v
}
