package parquet

import (
	"math/bits"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A condition is divided at its ands, ors and nots, and each part is answered for a batch of rows in the
// cheapest way that is sure: from the bounds of a chunk or a page, from one test of each word of a dictionary,
// from the ranges of keys in which it holds, or else value by value. A part that reads a list, a map or a
// whole struct is left undecided, as is a row for which it is invalid. Those rows are then tested as JSON.

// undecided is the truth of a row that must be tested by itself.
const undecided = lang.Invalid

// maxParts is where an and or an or is better run as one closure, than with a table for each of its parts.
const maxParts = 32

// A batch is the rows that are being tested. It belongs to one goroutine.
type batch struct {
	leaves *cursors
	// first is the row of the lowest bit. A part lowers count if its page ends sooner, so no cursor has to go back.
	first, count int
}

// seek returns a leaf's cursor, at the first row of the batch.
func (b *batch) seek(leaf *node) *cursor {
	c := b.leaves.of(leaf)
	c.seek(b.first)
	b.count = min(b.count, c.entries-c.at)
	return c
}

// An input is a flat leaf that a part reads, and its value in the row that is being tested.
type input struct {
	leaf    *node
	value   value.Value
	scratch []byte
}

// A part is a part of a condition, as the evaluator runs it on the values of its inputs.
type part struct {
	*batch
	node   plan.Node
	inputs []*input
	worker eval.Worker
	row    value.Value // an object that has just the inputs
	truths [eval.BatchRows]byte
}

// compile returns the test of a part, or nil if it is better divided or cannot be tested in batches.
func (b *batch) compile(n plan.Node) func(rows uint64) eval.Answers {
	p, top := &part{batch: b, node: n}, newObject()
	if !p.findInputs(n, top) {
		return nil
	}
	// A text costs so much to fetch and search that it is worth testing just once.
	isOfOneText := len(p.inputs) == 1 && p.inputs[0].leaf.isText()
	switch n := n.(type) {
	case *plan.Logic:
		if !isOfOneText && len(n.Parts) <= maxParts {
			return nil
		}
	case *plan.Not:
		return nil
	}
	program, err := eval.Objects(nil, n)
	if err != nil {
		return nil // Testing a row by itself will tell what is wrong.
	}
	p.worker, p.row = program.NewWorker(), top.value()
	switch len(p.inputs) {
	case 0:
		truth := p.evaluate()
		return func(rows uint64) eval.Answers { return all(rows, truth) }
	case 1:
		return newColumnTest(p).test
	}
	test := eval.TestByEstimates(n, p.estimator, p.testEachRow)
	return func(rows uint64) eval.Answers {
		for _, in := range p.inputs {
			p.seek(in.leaf).load()
		}
		return test(rows & (1<<p.count - 1))
	}
}

// findInputs puts the flat leaves that n reads in their places in an object. It reports false if n reads more.
func (p *part) findInputs(n plan.Node, top object) (areFlat bool) {
	areFlat = true
	plan.Walk(n, func(n plan.Node) bool {
		// Inputs do not tell a null field from one in a struct that is null.
		if function, ok := n.(*plan.Call); ok && function.Func.Form == call.Exists {
			areFlat = false
		}
		path := p.pathOf(n)
		if path == nil {
			return areFlat
		}
		if areFlat = areFlat && path[len(path)-1].isFlat(); areFlat {
			p.addInput(top, path)
		}
		return false
	})
	return areFlat
}

// pathOf returns the nodes on the way to a column or to a field of a struct, or nil if n is neither.
func (p *part) pathOf(n plan.Node) []*node {
	switch n := n.(type) {
	case *plan.Field:
		return []*node{p.leaves.columns[n.Column]}
	case *plan.Member:
		if path := p.pathOf(n.X); path != nil && path[len(path)-1].form == structForm {
			fields := path[len(path)-1].children
			if i := slices.IndexFunc(fields, func(field *node) bool { return field.name == n.Name }); i >= 0 {
				return append(path, fields[i])
			}
		}
	}
	return nil
}

func (p *part) addInput(in object, path []*node) {
	n := path[0]
	field, isKnown := in.field(n.name)
	switch {
	case n.form == structForm:
		if !isKnown {
			field.inside = newObject()
			field.value = field.inside.value()
		}
		p.addInput(field.inside, path[1:])
	case n.form == pathForm:
		field.value = value.FromJSON(n.inPath.JSON)
	case !isKnown:
		field.leaf, p.inputs = n, append(p.inputs, &field.input)
	}
}

// An object shows the evaluator the few fields that a part reads.
type object struct{ fields *[]*objectField }

type objectField struct {
	name string
	input
	inside object
}

func newObject() object { return object{new([]*objectField)} }

// field returns the field of that name, which it adds if there is none.
func (o object) field(name string) (_ *objectField, wasKnown bool) {
	for _, field := range *o.fields {
		if field.name == name {
			return field, true
		}
	}
	field := &objectField{name: name}
	*o.fields = append(*o.fields, field)
	return field, false
}

func (o object) value() value.Value {
	shape := &value.Shape{Opaque: true, Field: func(_ value.Value, name string) (value.Value, bool) {
		field, _ := o.field(name)
		return field.value, true
	}}
	return shape.Object(nil, 0)
}

func (p *part) evaluate() lang.Truth {
	p.worker.LoadObject(p.row)
	return p.worker.Test(0).Truth
}

func all(rows uint64, truth lang.Truth) (answers eval.Answers) {
	switch truth {
	case lang.True:
		answers.True = rows
	case lang.False:
		answers.False = rows
	case lang.Unknown:
		answers.Unknown = rows
	}
	return answers
}

// estimator returns nil unless n is a leaf of numbers. Its page must be loaded, as for testEachRow.
func (p *part) estimator(n plan.Node) func(rows uint64, out *[eval.BatchRows]value.Estimate) {
	path := p.pathOf(n)
	if path == nil {
		return nil
	}
	leaf := path[len(path)-1]
	if leaf.form == pathForm || leaf.meaning != integer && leaf.meaning != double && leaf.meaning != number {
		return nil
	}
	var scratch []byte
	return func(rows uint64, out *[eval.BatchRows]value.Estimate) {
		c := p.leaves.byLeaf[leaf.chunk]
		for ; rows != 0; rows &= rows - 1 {
			row := bits.TrailingZeros64(rows)
			if i := c.place(c.at + row); leaf.meaning == integer && i < c.values.count {
				out[row] = value.EstimateInt(c.values.keys[i])
			} else {
				out[row] = c.values.value(i, &scratch).Estimate()
			}
		}
	}
}

func (p *part) testEachRow(rows uint64) eval.Answers {
	for left := rows; left != 0; left &= left - 1 {
		row := bits.TrailingZeros64(left)
		for _, in := range p.inputs {
			c := p.leaves.byLeaf[in.leaf.chunk]
			in.value = c.values.value(c.place(c.at+row), &in.scratch)
		}
		p.truths[row] = byte(p.evaluate())
	}
	return eval.AnswersOf(&p.truths, rows)
}

// A columnTest is a part that reads one leaf.
type columnTest struct {
	*part
	leaf   *node
	ofNull lang.Truth
	steps  *steps // nil unless the part compares keys with constants

	// These are what is known of the chunk and of the page that the last batch was in.
	group, page     int
	ofChunk, ofPage lang.Truth // the truth of all their rows, or undecided
	ofWords         []byte     // for each word of the dictionary and then for null; empty until it is needed
	ofEntries       []byte     // for each row of the page, or nil if they are tested as they are asked for

	ofKeys, gathered []byte // in which ofEntries lies
}

func newColumnTest(p *part) *columnTest {
	t := &columnTest{part: p, leaf: p.inputs[0].leaf, group: -1}
	t.ofNull = t.of(value.Value{})
	t.steps = t.findSteps()
	return t
}

func (t *columnTest) of(v value.Value) lang.Truth {
	t.inputs[0].value = v
	return t.evaluate()
}

func (t *columnTest) test(rows uint64) eval.Answers {
	if t.group != t.leaves.group {
		t.group, t.page, t.ofWords = t.leaves.group, 0, t.ofWords[:0]
		t.ofChunk = t.ofBounds(t.leaves.of(t.leaf).chunkBounds())
	}
	if t.ofChunk != undecided {
		return all(rows, t.ofChunk)
	}
	c := t.seek(t.leaf)
	if t.page != c.pagesSeen {
		t.page, t.ofPage, t.ofEntries = c.pagesSeen, t.ofBounds(c.pageBounds()), nil
		if t.ofPage == undecided {
			t.testPage(c)
		}
	}
	switch {
	case t.ofPage != undecided:
		return all(rows, t.ofPage)
	case t.ofEntries != nil:
		return eval.AnswersOf((*[eval.BatchRows]byte)(t.ofEntries[c.at:][:eval.BatchRows]), rows) // It has padding.
	}
	for left := rows & (1<<t.count - 1); left != 0; left &= left - 1 {
		row := bits.TrailingZeros64(left)
		t.truths[row] = byte(t.ofValue(c.values, c.place(c.at+row)))
	}
	return eval.AnswersOf(&t.truths, rows)
}

// testPage loads a page, and tests all its entries at once if that costs no more than loading it did.
func (t *columnTest) testPage(c *cursor) {
	c.load()
	var ofValues []byte // and then of null
	switch values := c.values; {
	case values == &c.dictionary:
		for i := len(t.ofWords); i <= values.count; i++ {
			t.ofWords = append(t.ofWords, byte(t.ofValue(values, i)))
		}
		ofValues = t.ofWords
	case t.steps != nil && !t.leaf.isStoredAsBytes():
		t.ofKeys = resized(t.ofKeys, values.count)
		t.steps.fill(t.ofKeys, values.keys)
		ofValues = append(t.ofKeys, byte(t.ofNull))
	default:
		return
	}
	if t.ofEntries = ofValues; len(c.places) > 0 {
		t.gathered = resized(t.gathered, len(c.places))
		if t.ofEntries = t.gathered; !gather(t.gathered, ofValues, c.places) {
			c.failOutside()
		}
	}
}

// gather looks up each place in a table, and reports whether all lie within it.
func gather(dst, table []byte, places []int32) (ok bool) {
	const step = 4
	for size := uint(len(table)); len(places) >= step && len(dst) >= step; dst, places = dst[step:], places[step:] {
		a, b, c, d := uint(places[0]), uint(places[1]), uint(places[2]), uint(places[3])
		if a >= size || b >= size || c >= size || d >= size {
			return false
		}
		dst[0], dst[1], dst[2], dst[3] = table[a], table[b], table[c], table[d]
	}
	for i, place := range places {
		if uint(place) >= uint(len(table)) {
			return false
		}
		dst[i] = table[place]
	}
	return true
}

func (t *columnTest) ofValue(values *vector, i int) lang.Truth {
	switch {
	case i == values.count:
		return t.ofNull
	case t.steps == nil:
	case !t.leaf.isStoredAsBytes():
		return t.steps.at(values.keys[i])
	default:
		if key, ok := t.leaf.keyOf(values.bytes(i)); ok {
			return t.steps.at(key)
		}
	}
	return t.of(values.value(i, &t.inputs[0].scratch))
}
