package eval

import (
	"iter"
	"slices"
	"strconv"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

const (
	// firstElements of a list are always explained; so is the first to give each answer.
	firstElements = 3
	// maxElements is several screens, and keeps nested lists from multiplying.
	maxElements = 200
)

func (p *program) WithParts() Program {
	p.parts = compileParts(p.plans[0], p.binding)
	return p
}

// Explain tells how a worker's first plan came to its answer, by running the closures
// of its parts one by one. The result outlives the row.
func Explain(w Worker) *Explanation {
	explanation, _ := w.(*worker).explain()
	return explanation
}

func (w *worker) explain() (*Explanation, value.Answer) {
	w.scratch.Reset(defaultSettings)
	answer := w.Test(0)
	err := invalidError(answer)
	t := tracer{row: w.row, scratch: &w.scratch, elementsLeft: maxElements}
	t.reserve(w.program.parts.room())
	explanation := t.part(w.program.parts)
	// The parts can differ from the whole only by running into a limit.
	if explanation.Truth != answer.Truth {
		explanation.Truth, explanation.Err = answer.Truth, err
	}
	return explanation, answer
}

func invalidError(a value.Answer) *InvalidError {
	if a.Invalid == nil || a.Invalid.Code == "" {
		return nil
	}
	return NewInvalidError(a.Invalid)
}

// tracer runs the parts on one row.
type tracer struct {
	row          rowRef
	scratch      *scratch
	elementsLeft int

	// The explanation is cut from these, so that it takes a few allocations and not a few for each part.
	nodes    []Explanation
	pointers []*Explanation
	seen     []Seen
	spelled  []byte
}

// room returns how many parts and values an explanation of p has, apart from the elements of lists.
func (p *part) room() (parts, values int) {
	parts, values = 1, len(p.watched)
	for _, inner := range p.parts {
		innerParts, innerValues := inner.room()
		parts, values = parts+innerParts, values+innerValues
	}
	return parts, values
}

func (t *tracer) reserve(parts, values int) {
	const usualSpelling = 8
	t.nodes, t.pointers = make([]Explanation, parts), make([]*Explanation, parts-1)
	t.seen, t.spelled = make([]Seen, values), make([]byte, 0, usualSpelling*values)
}

// take cuts room for n items off what has been reserved, or makes new room if that has run out.
func take[T any](reserved *[]T, n int) []T {
	if n > len(*reserved) {
		return make([]T, 0, n)
	}
	room := (*reserved)[:0:n]
	*reserved = (*reserved)[n:]
	return room
}

func (t *tracer) part(p *part) *Explanation {
	if p.settings != nil {
		t.scratch.Enter(p.settings)
	}
	e := &take(&t.nodes, 1)[:1][0]
	e.Text, e.Span, e.Definition, e.expr = p.text, p.span, p.definition, p.expr
	if p.open != nil {
		row, invalid := p.open(t.row, t.scratch)
		if invalid != nil {
			e.Truth, e.Err = lang.Invalid, invalidError(invalid.AsAnswer())
			return e
		}
		defer func(outer rowRef) { t.row = outer }(t.row)
		t.row = row
	}
	if p.test != nil {
		answer := p.test(t.row, t.scratch)
		e.Truth, e.Err = answer.Truth, invalidError(answer)
	} else {
		e.Truth = p.start()
	}
	if len(p.parts) > 0 {
		e.Parts = take(&t.pointers, len(p.parts))
	}
	for _, inner := range p.parts {
		shown := t.part(inner)
		if shown.Truth != lang.True || plan.Guard(inner.node) == nil {
			e.Parts = append(e.Parts, shown)
		}
		if p.test == nil {
			e.Truth = p.join(e.Truth, shown.Truth)
		}
		if p.inOrder && e.Truth != p.start() {
			break
		}
	}
	for _, list := range p.lists {
		t.elements(list, e)
	}
	for _, w := range p.watched {
		if len(e.Parts) == 0 || !w.isList {
			t.see(w, e)
		}
	}
	if slices.ContainsFunc(e.Parts, func(inner *Explanation) bool { return inner.Truth == lang.Invalid }) {
		e.Err = nil // it is told where it arose
	}
	return e
}

func (t *tracer) see(w watched, e *Explanation) {
	v := w.get(t.row, t.scratch)
	seen := Seen{Of: w.text, Kind: v.Kind(), expr: w.expr}
	switch {
	case v.Kind() == lang.InvalidKind:
		return
	case v.Kind().Has(lang.List|lang.Object) && w.restricted, v.Listed().Kind() == lang.InvalidKind:
		seen.Value = v.Kind().Phrase()
	case v.Kind() == lang.Time:
		seen.Value = string(v.AppendText(nil, t.scratch.Zone))
	default:
		start := len(t.spelled)
		t.spelled = v.AppendSpelling(t.spelled)
		seen.Value = mem.String(t.spelled[start:])
	}
	if e.Values == nil {
		e.Values = take(&t.seen, 1)
	}
	e.Values = append(e.Values, seen)
}

// elements explains the first elements of a list, and those that tell something new.
func (t *tracer) elements(list *openList, e *Explanation) {
	collection := list.loop.list(t.row, t.scratch).Listed()
	if !collection.Kind().Has(lang.List | lang.Object) {
		return
	}
	t.scratch.open(list.loop.slot)
	var met [lang.Invalid + 1]bool
	shown, settled := 0, false
	for label, element := range labelled(collection) {
		if t.elementsLeft == 0 || settled && shown >= firstElements || !list.loop.enter(element, t.scratch) {
			break
		}
		truth := list.body(t.row, t.scratch).Truth
		if shown < firstElements || !met[truth] {
			shown, t.elementsLeft = shown+1, t.elementsLeft-1
			inner := t.part(list.part)
			inner.Element, e.Parts = label(), append(e.Parts, inner)
		}
		met[truth], settled = true, settled || list.settles[truth]
	}
	e.Omitted += collection.Len() - shown
}

// labelled yields the elements of a list or the values of an object, each with
// a function that spells the step to it.
func labelled(collection value.Value) iter.Seq2[func() string, value.Value] {
	return func(yield func(func() string, value.Value) bool) {
		if collection.Kind() == lang.Object {
			for key, member := range collection.Members() {
				if !yield(func() string { return "[" + lang.QuoteText(key) + "]" }, member) {
					return
				}
			}
			return
		}
		i := 0
		label := func() string { return "[" + strconv.Itoa(i) + "]" }
		for element := range collection.Elements() {
			if !yield(label, element) {
				return
			}
			i++
		}
	}
}
