package ruleset

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// A view is one way to read Go values, which WithType and protorow.WithMessages change.
// The rules of one view share the fields of a row.
type view struct {
	types *govalue.Types
	// mixed is for a rule that joins filters with different ways. It is always tested alone.
	mixed bool
}

// maxViews bounds how often a row is read. A program that makes a new WithType for each rule has a view for each.
const maxViews = 4

// viewsOf returns the views to index, given those that have rules, and keeps as many of the old ones as it can.
func viewsOf(groups map[view]int, old []view) (views []view) {
	for _, v := range old {
		if groups[v] > 0 {
			views = append(views, v)
		}
	}
	if groups[view{}] > 0 && !slices.Contains(views, view{}) {
		views = append(views, view{})
	}
	for v := range groups {
		if len(views) >= maxViews {
			break
		}
		if !v.mixed && !slices.Contains(views, v) {
			views = append(views, v)
		}
	}
	if views == nil {
		return []view{{}}
	}
	return views
}

// rowType is the type of a row as one view has it. row is nil if the type says nothing of the fields.
type rowType struct {
	view view
	row  *lang.Type
}

func (v view) typeOf(row any) rowType {
	if _, isMap := row.(map[string]any); isMap {
		return rowType{}
	}
	return rowType{v, v.types.Reader(reflect.TypeOf(row)).Type}
}

// A rule that names a field which a struct lacks is an error for every row of
// that struct, whatever its keys. So the first row of each Go type looks for such rules.

// meet returns a snapshot that knows the rules which may not compile for a type.
func (s *Set) meet(t rowType) *snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, met := s.next.misfits[t]; met {
		return s.current.Load()
	}
	hash, fitting := rand.Uint64(), map[*group]bool{}
	for name, r := range s.byName {
		if name == r.names[0] && !r.fits(t, fitting) {
			s.next.index = s.next.index.with(entry{hash, everything, r.rule})
		}
	}
	misfits := map[rowType]uint64{t: hash}
	maps.Copy(misfits, s.next.misfits)
	s.next.misfits = misfits
	s.publish()
	return s.current.Load()
}

// fits reports whether the rule compiles for a type, and means the same there. Its columns
// usually tell, and then they tell for its whole group, which fitting remembers.
func (r *rule) fits(row rowType, fitting map[*group]bool) bool {
	g, t := r.places[0].group, row.row
	if g.view != row.view {
		return true // Its own view has a type for the row too.
	}
	if r.goesByType {
		return false
	}
	fits, known := fitting[g]
	if !known {
		fits = !g.opaque && !slices.ContainsFunc(g.tested, func(c *reader) bool { return !c.fits(t) })
		fitting[g] = fits
	}
	if fits && !slices.ContainsFunc(r.quoted, func(text string) bool { return t.Find(text) != nil }) {
		return true
	}
	_, err := check.ForRows(plan.Of(r.filters[0]), t)
	plan.Release(r.filters[0])
	return err == nil
}

func (c *reader) fits(row *lang.Type) bool {
	n, err := check.Expression(&lang.Tree{Root: c.syntax}, plan.Env{Row: row})
	if err != nil {
		return false
	}
	t := n.Info().Type
	if c.many && t != nil {
		if t.Kinds != lang.List {
			return false
		}
		t = t.Element
	}
	return t == nil || t.Meant().Has(c.kinds()) && t.Enum == nil && t.Go == nil
}

func doubleQuoted(root plan.Node) (texts []string) {
	for e := range lang.Walk(root.Info().Expr) {
		if literal, ok := e.(*lang.Literal); ok && literal.DoubleQuoted {
			texts = append(texts, literal.Value.Text())
		}
	}
	return texts
}
