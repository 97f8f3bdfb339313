package ruleset

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// A rule that names a field which a struct lacks is an error for every row of
// that struct, whatever its keys. So the first row of each Go type looks for such rules.

// meet returns a snapshot that knows the rules which may not compile for a type.
func (s *Set) meet(t *lang.Type) *snapshot {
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
	misfits := map[*lang.Type]uint64{t: hash}
	maps.Copy(misfits, s.next.misfits)
	s.next.misfits = misfits
	s.publish()
	return s.current.Load()
}

// fits reports whether the rule compiles for a type, and means the same there. Its columns
// usually tell, and then they tell for its whole group, which fitting remembers.
func (r *rule) fits(t *lang.Type, fitting map[*group]bool) bool {
	if r.goesByType {
		return false
	}
	g := r.places[0].group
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
	return t == nil || t.Meant().Has(c.kinds()) && t.Enum == nil
}

func doubleQuoted(root plan.Node) (texts []string) {
	for e := range lang.Walk(root.Info().Expr) {
		if literal, ok := e.(*lang.Literal); ok && literal.DoubleQuoted {
			texts = append(texts, literal.Value.Text())
		}
	}
	return texts
}
