package rulefile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// A Verdict says what has become of a rule's condition.
type Verdict string

// The verdicts. Each but Changed is proved.
const (
	Unchanged Verdict = "unchanged"
	Reworded  Verdict = "reworded"
	Widened   Verdict = "widened"
	Narrowed  Verdict = "narrowed"
	Changed   Verdict = "changed"
	Added     Verdict = "added"
	Removed   Verdict = "removed"
)

// A Difference is one rule in two versions of a file.
type Difference struct {
	// Old and New are its indexes among the rules of each, or -1.
	Old, New int
	Verdict  Verdict
	// Before and After are its conditions on one line. If only a definition has changed, they have it written out.
	Before, After string
	lint.Change
	// Overtakes are the rules of its queue that it has moved ahead of, and that may match a row of its own.
	Overtakes []Overlap
}

// An Overlap is another rule, with a row that both match if one was found.
type Overlap struct {
	Rule string          `json:"rule"`
	Row  json.RawMessage `json:"row,omitempty"`
}

// MayMatter reports whether some row may now fare otherwise.
func (d Difference) MayMatter() bool {
	return d.Verdict != Unchanged && d.Verdict != Reworded || d.Overtakes != nil
}

// A version is a rule, made ready to be compared.
type version struct {
	Rule
	// written is its canonical text. whole has its definitions written out too, and is "" if it does not compile.
	written, whole string
}

// Diff pairs the rules of two versions of a file, in the order of the new one and then the removed ones.
// It is an error for a new rule not to compile. An old one that does not is changed, since the change may mend it.
func Diff(before, after *File) ([]Difference, error) {
	open := OpenSchema(nil, before, after)
	olds, _ := versionsOf(before, open)
	news, err := versionsOf(after, open)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	partners := pair(olds, news)
	for i, v := range news {
		d := Difference{Old: partners[i], New: i, Verdict: Added, After: v.written}
		options := lint.Options{Schema: open, Zone: v.Zone}
		if d.Old >= 0 {
			d.compare(olds[d.Old], v, options)
		} else {
			d.Change, _ = lint.Compare("false", v.whole, options) // Both compile.
		}
		differences = append(differences, d)
	}
	noteMoves(differences, news, open)
	for i, v := range olds {
		if !slices.Contains(partners, i) {
			change, _ := lint.Compare(v.whole, "false", lint.Options{Schema: open, Zone: v.Zone})
			removed := Difference{Old: i, New: -1, Verdict: Removed, Before: v.written, Change: change}
			differences = append(differences, removed)
		}
	}
	return differences, nil
}

// OpenSchema returns a copy of s, which may be nil, that also declares
// every parameter and function that the rules expect of their program.
func OpenSchema(s *schema.Schema, files ...*File) *schema.Schema {
	var all lang.Sequence
	seen := map[string]bool{}
	add := func(source string) {
		if !seen[source] {
			tree, _ := parser.ParsePartial(source, lang.Limits{}) // Compiling it reports the error.
			seen[source], all.Items = true, append(all.Items, tree.Root)
		}
	}
	for _, f := range files {
		for _, rule := range f.Rules {
			add(rule.Source)
			for _, source := range rule.Definitions {
				add(source)
			}
		}
	}
	tree := &lang.Tree{Root: &all}
	return config.WithAnyFuncs(config.WithAnyParams(s, tree), tree)
}

// versionsOf also returns the first error of the compiler's.
func versionsOf(f *File, open *schema.Schema) (versions []version, firstErr error) {
	declared := plan.NewOption[rowsift.Option](func(env *plan.Env) error {
		*env = config.Env(open)
		return nil
	})
	for _, rule := range f.Rules {
		v := version{Rule: rule, written: strings.Join(strings.Fields(rule.Source), " ")}
		filter, err := rule.Compile(declared)
		if firstErr = cmp.Or(firstErr, err); err == nil {
			tree, _ := check.Parse(rule.Source, plan.Env{}) // It has compiled.
			v.written, v.whole = lang.Print(tree.Root), lang.Print(filter.AST().Root)
		}
		versions = append(versions, v)
	}
	return versions, firstErr
}

// pair returns for each new rule the index of the old one, or -1. It goes by their names. Where
// several have one name, or a name is only a place in a list, those that have not changed pair up first.
func pair(olds, news []version) []int {
	partners, taken := slices.Repeat([]int{-1}, len(news)), make([]bool, len(olds))
	for _, keyOf := range []func(version) string{
		func(v version) string { return withoutIndex(v.Name) + "\n" + v.written },
		func(v version) string { return v.Name },
	} {
		waiting := map[string][]int{}
		for i, v := range olds {
			if !taken[i] {
				waiting[keyOf(v)] = append(waiting[keyOf(v)], i)
			}
		}
		for i, v := range news {
			if queue := waiting[keyOf(v)]; partners[i] < 0 && len(queue) > 0 {
				partners[i], taken[queue[0]], waiting[keyOf(v)] = queue[0], true, queue[1:]
			}
		}
	}
	return partners
}

func withoutIndex(name string) string {
	if open := strings.LastIndexByte(name, '['); open >= 0 && strings.HasSuffix(name, "]") {
		return name[:open]
	}
	return name
}

func (d *Difference) compare(before, after version, options lint.Options) {
	d.Before, d.After = before.written, after.written
	if d.Before == d.After {
		d.Before, d.After = before.whole, after.whole
	}
	if d.Before == d.After {
		d.Verdict, d.Before, d.After = Unchanged, before.written, after.written
		return
	}
	d.Change, _ = lint.Compare(before.whole, after.whole, options) // Nothing is known if the old one does not compile.
	switch {
	case d.Same:
		d.Verdict = Reworded
	case d.LosesNone && !d.GainsNone:
		d.Verdict = ifShown(d.Gained, Widened)
	case d.GainsNone && !d.LosesNone:
		d.Verdict = ifShown(d.Lost, Narrowed)
	default:
		d.Verdict = Changed
	}
}

// ifShown returns a verdict only if a row shows it. Without one, the two versions may yet match the same rows.
func ifShown(row json.RawMessage, verdict Verdict) Verdict {
	if row == nil {
		return Changed
	}
	return verdict
}

// noteMoves finds the rules of a queue that have changed places. That matters unless no row matches both.
func noteMoves(differences []Difference, news []version, open *schema.Schema) {
	proofs := 500 // Past these, a move is taken to matter.
	for i := range differences {
		d, v := &differences[i], news[i]
		if v.Queue == 0 || d.Old < 0 {
			continue
		}
		for _, later := range differences[i+1:] {
			other := news[later.New]
			if other.Queue != v.Queue || later.Old < 0 || later.Old > d.Old || other.Name == v.Name {
				continue
			}
			var both lint.Change
			if proofs--; proofs >= 0 {
				source := "(" + v.whole + ") and (" + other.whole + ")"
				both, _ = lint.Compare("false", source, lint.Options{Schema: open, Zone: v.Zone})
			}
			if !both.GainsNone {
				d.Overtakes = append(d.Overtakes, Overlap{other.Name, both.Gained})
			}
		}
	}
}
