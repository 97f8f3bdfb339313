package lint

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint/internal/prove"
)

// This file sets the rules of one list against each other.
//
// A proof for each pair would be too slow. So each rule gets one example of a row that it matches, and
// an earlier rule that does not match that row can neither be its duplicate nor hide it alone.

// A meaning is what is worked out once of a rule's source.
type meaning struct {
	root   plan.Node
	filter *rowsift.Filter // nil if it needs its program to run
	fields []string
	// printed is its canonical text, with its definitions written out.
	printed string
	example map[string]any

	// The rest spares an editor the pairs of rules that a keystroke has not changed.
	// serial tells the meanings of a [Cache] apart. It is 0 without one.
	serial int32
	// suspected has, at the remainder of an earlier rule's serial, that serial if
	// the rule is one of its [file.suspects], and its negative if not.
	suspected *[maxPeers]int32
	// hiddenBy has the outcome of each proof, by the serials of the other rules.
	hiddenBy map[string]bool
}

type rule struct {
	*config.Rule
	*meaning
}

// These bound the work for a file of very many rules. Past them, findings may be missed.
const (
	maxPeers  = 1000 // how far back a rule is compared
	maxProofs = 2000 // in one file
	maxHiders = 30   // the rules that may hide one together
)

// anyInstant is the time for which examples are made. They are never shown, and no proof depends on it.
var anyInstant = time.Date(2024, time.January, 31, 12, 0, 0, 0, time.UTC)

// acrossRules reports the rules that repeat an earlier one, or that earlier ones hide.
func (f *file) acrossRules() {
	rules := f.Rules()
	if len(rules) < 2 {
		return
	}
	f.proofs, f.lineOf = maxProofs, document.Lines(f.Text)
	type groupAndName struct {
		group int
		name  string
	}
	peers, named := map[int][]rule{}, make(map[groupAndName]*config.Rule, len(rules))
	for _, found := range rules {
		if found.IsIgnored || found.IsDocument && !f.options.FirstMatch {
			continue
		}
		// Where the first match decides, a name may be the outcome, as allow and deny are.
		if first, taken := named[groupAndName{found.Group, found.Name}]; !taken {
			named[groupAndName{found.Group, found.Name}] = &found
		} else if !f.options.FirstMatch {
			message := "this rule has the same name as " + f.mention(first)
			f.addAtRule(&found, CodeDuplicateRule, message, "rename one of them")
		}
		r := rule{&found, f.meaningOf(found)}
		if r.meaning == nil {
			continue
		}
		earlier := peers[r.Group]
		earlier = earlier[max(0, len(earlier)-maxPeers):]
		if f.options.FirstMatch {
			f.seekHiders(earlier, r)
		} else {
			f.seekDuplicate(earlier, r)
		}
		peers[r.Group] = append(earlier, r)
	}
}

// meaningOf returns nil for a rule that does not compile, or that is switched off as one at 0% is.
func (f *file) meaningOf(r config.Rule) *meaning {
	source, err := r.Source()
	if err != nil {
		return nil
	}
	isTemplate := r.Condition != nil && r.Condition.HasUnknownTexts || r.Form != nil && r.Form.HasUnknownTexts
	source = f.hide(source, isTemplate)
	return f.options.Cache.meaning(source, func() *meaning {
		root, err := checker(check.Condition).compile(source, f.options.comparingEnv(anyInstant))
		if err != nil {
			return nil
		}
		matches := prove.Claim{Part: root, Gives: prove.True}
		m := &meaning{root: root, printed: lang.Print(lang.Unparen(root.Info().Expr)), example: prove.Example(matches)}
		if m.example == nil && prove.Impossible(matches) {
			return nil
		}
		if prove.CanRun(root) {
			m.filter = plan.Hold[rowsift.Filter](root)
		}
		for _, field := range plan.Fields(root) {
			m.fields = append(m.fields, field.Path.String())
		}
		return m
	})
}

// mayCover reports whether it is worth seeking proof that m matches every row that other does.
func (m *meaning) mayCover(other *meaning) bool {
	if m.filter == nil || other.example == nil {
		return m.isAbout(other)
	}
	matches, _ := m.filter.Match(other.example)
	return matches
}

// suspects yields the earlier rules that may hide r or, unless the first match decides, that may be its duplicates.
// An editor comes through here half a million times for each keystroke in 1,000 rules. So all that is
// remembered of a pair is kept with the later rule, where this loop reads it in order.
func (f *file) suspects(earlier []rule, r rule) iter.Seq[rule] {
	isSuspect := func(e rule) bool {
		// Running one filter on many examples is the quicker way round, so it comes first.
		return (f.options.FirstMatch || r.mayCover(e.meaning)) && e.mayCover(r.meaning)
	}
	if r.serial != 0 && r.suspected == nil {
		r.suspected = new([maxPeers]int32)
	}
	return func(yield func(rule) bool) {
		known := r.suspected
		for _, e := range earlier {
			var suspect bool
			switch slot := uint32(e.serial) % maxPeers; {
			case known == nil:
				suspect = isSuspect(e)
			case known[slot] == -e.serial:
			case known[slot] == e.serial, isSuspect(e):
				known[slot], suspect = e.serial, true
			default:
				known[slot] = -e.serial
			}
			if suspect && !yield(e) {
				return
			}
		}
	}
}

// isAbout reports whether m reads no field that other does not.
func (m *meaning) isAbout(other *meaning) bool {
	return !slices.ContainsFunc(m.fields, func(field string) bool { return !slices.Contains(other.fields, field) })
}

func (f *file) seekDuplicate(earlier []rule, r rule) {
	for e := range f.suspects(earlier, r) {
		if !isShared(e, r) && f.covers(e, r) && f.covers(r, e) {
			f.addAtRule(r.Rule, CodeDuplicateRule, "this rule matches the same rows as "+f.mention(e.Rule),
				"if that is meant, write the condition once, as a definition or under a YAML anchor")
			return
		}
	}
}

func (f *file) seekHiders(earlier []rule, r rule) {
	isSuspect := false
	for e := range f.suspects(earlier, r) {
		if f.covers(e, r) {
			f.shadowed(r, e)
			return
		}
		isSuspect = true
	}
	if isSuspect {
		f.shadowedTogether(earlier, r)
	}
}

// isShared reports whether two rules have one condition on purpose: by an alias, as one definition, or as a plain true.
func isShared(a, b rule) bool {
	if a.Condition == b.Condition && a.Form == b.Form || len(b.fields) == 0 {
		return true
	}
	return b.Condition != nil && onlyParam().MatchString(b.Condition.Source)
}

var onlyParam = words.Regexp(`^\s*(?:not\s+)?\$[\pL\pN_]+\s*$`)

// covers reports whether there is proof that wide matches every row that narrow does.
func (f *file) covers(wide, narrow rule) bool {
	return wide.printed == narrow.printed || f.hides([]rule{wide}, narrow)
}

// hides reports whether there is proof that one of some rules matches each row that r does.
func (f *file) hides(rules []rule, r rule) bool {
	claims := []prove.Claim{{Part: r.root, Gives: prove.True}}
	var serials []byte
	for _, other := range rules {
		claims = append(claims, prove.Claim{Part: other.root, Gives: prove.True.Others()})
		serials = binary.AppendVarint(serials, int64(other.serial))
	}
	if f.proofs -= len(rules); f.proofs < 0 {
		return false
	}
	proved, known := r.hiddenBy[string(serials)]
	if !known {
		proved = prove.Impossible(claims...)
	}
	if r.hiddenBy != nil {
		r.hiddenBy[string(serials)] = proved
	}
	return proved
}

// shadowedTogether reports a rule whose rows several earlier ones divide between them.
func (f *file) shadowedTogether(earlier []rule, r rule) {
	hiders := slices.DeleteFunc(slices.Clone(earlier), func(e rule) bool { return !e.isAbout(r.meaning) })
	hiders = hiders[max(0, len(hiders)-maxHiders):]
	if len(hiders) < 2 || !f.hides(hiders, r) {
		return
	}
	for i := len(hiders) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(hiders), i, i+1); f.hides(fewer, r) {
			hiders = fewer
		}
	}
	f.shadowed(r, hiders...)
}

func (f *file) shadowed(r rule, by ...rule) {
	var names []string
	for _, e := range by {
		names = append(names, f.mention(e.Rule))
	}
	message := "no row reaches this rule, since each that it matches stops at " + strings.Join(names, " or ")
	hint := "move it further up, or remove it"
	if len(by) == 1 && f.covers(r, by[0]) {
		hint = "the two match the same rows; change or remove one of them"
	}
	f.addAtRule(r.Rule, CodeShadowedRule, message, hint)
}

func (f *file) mention(r *config.Rule) string {
	return fmt.Sprintf("%s (line %d)", words.Excerpt(r.Name), f.lineOf(r.Offset))
}

func (f *file) addAtRule(r *config.Rule, code lang.Code, message, hint string) {
	at := site{span: lang.Span{Start: r.Offset, End: r.Offset + len(r.Key)}, silence: f.SilenceAt(r.Offset)}
	switch c := r.Condition; {
	case c != nil && c.Node.Entry == r.Offset:
		at = site{span: c.FileSpan(lang.Span{End: len(c.Source)}), silence: c.Silence}
	case !strings.HasPrefix(f.Text[r.Offset:], r.Key): // The key is in quotes, or this is an item of its list.
		at.span.End = r.Offset
	}
	f.add(finding(Warning, code, message, hint), at)
}
