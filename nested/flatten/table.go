package flatten

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// DefaultMaxRows is the most flat rows that one nested row may give. Three
// arrays of a thousand give a billion, which is nearly always a mistake; a
// million takes under a second to write.
const DefaultMaxRows = 1_000_000

// Options say how rows are flattened. The zero value is ready to use.
type Options struct {
	// From is the key of the row that holds the nested data, as a value or as
	// JSON inside a text. Paths start there. If it is empty they start at the row.
	From string
	// Inputs are keys of the row that are copied, as the first columns.
	Inputs      []string
	InputPrefix string

	// Inner omits what cannot expand, because an array is empty, null or
	// missing. Otherwise it is kept once, with nulls.
	Inner bool
	// MaxRows is DefaultMaxRows if it is zero.
	MaxRows int

	// ArrayPrefix and a number tell arrays of one name apart. It is "f" if empty.
	ArrayPrefix string
	// Rename, if set, changes every name before names are compared, as strings.ToLower would.
	Rename func(name string) string

	// Lenient makes an invalid value null instead of an error. LenientTimes does
	// so only in date and timestamp columns.
	Lenient, LenientTimes bool
	// Notation says how numbers and dates in texts are read.
	Notation lang.Notation
	// Nulls are the texts that are null in a typed column, in place of the usual ones such as NA.
	Nulls []string
	// Zone is that of times that name none, and of the times written. Nil is UTC.
	Zone *time.Location
	// AsksForZone says that nobody has chosen Zone. A time with an offset other than 0 then has no date.
	AsksForZone bool
}

func (o Options) withDefaults() Options {
	o.MaxRows = cmp.Or(o.MaxRows, DefaultMaxRows)
	o.ArrayPrefix = cmp.Or(o.ArrayPrefix, "f")
	o.Zone = cmp.Or(o.Zone, time.UTC)
	if o.Rename == nil {
		o.Rename = func(name string) string { return name }
	}
	return o
}

// A Table is the layout of flat rows. It never changes, and goroutines may share it.
type Table struct {
	options Options
	columns []Column    // inputs first
	paths   []lang.Path // by column
	ends    []*node     // by column: where its path leads; nil for an input
	levels  []*level    // each before those nested in it
	scopes  []*scope
	nodes   int
}

// A level is the row itself, or an array that expands.
type level struct {
	id        int
	parent    *level
	children  []*level
	array     lang.Path
	element   *scope
	lone      bool  // an object is one element, not a list of its values
	positions []int // the columns of an element's index
}

// A scope is a row or an element. One scan of it finds every value that is reached by keys alone.
type scope struct {
	id    int
	plan  *rawjson.Plan
	nodes []*node // by slot
}

// A node is a place that some path passes through.
type node struct {
	id      int
	path    lang.Path
	columns []int
	key     string // one of the keys that paths go on with
	keyed   bool
	picks   []pick
	each    *level
}

// A pick is one element of an array, chosen by its index.
type pick struct {
	index   int64
	element *scope
}

// New returns the table of the given columns. If two would have one name, its
// error is an [*Error].
func New(columns []Column, o Options) (*Table, error) {
	names, err := nameColumns(columns, o)
	if err != nil {
		return nil, err
	}
	t := &Table{options: o.withDefaults()}
	for i, input := range o.Inputs {
		p := lang.Path{{Name: input}}
		t.columns = append(t.columns, Column{Name: names[i], Path: p.String()})
		t.paths, t.ends = append(t.paths, p), append(t.ends, nil)
	}
	root := &level{element: t.newScope(nil)}
	for _, c := range columns {
		p, err := parser.ParsePath(c.Path)
		if err != nil {
			return nil, err
		}
		if c.Type, err = parseType(string(c.Type)); err != nil {
			return nil, fmt.Errorf("column %s: %w", p, err)
		}
		c.Name = names[len(t.columns)]
		t.ends = append(t.ends, t.route(root, p, len(t.columns)))
		t.columns, t.paths = append(t.columns, c), append(t.paths, p)
	}
	t.number(root)
	return t, nil
}

// Columns returns the columns with their final names, inputs first.
func (t *Table) Columns() []Column { return slices.Clone(t.columns) }

// route follows a column's path, adding what no earlier path has needed, and
// returns the node at its end.
func (t *Table) route(l *level, p lang.Path, column int) *node {
	in, slot := l.element, rawjson.Root
	for i, s := range p {
		n := in.nodes[slot]
		switch s.Kind {
		case lang.NameStep:
			n.key, n.keyed = s.Name, true
			slot = in.plan.Key(slot, s.Name)
			if int(slot) == len(in.nodes) {
				in.nodes = append(in.nodes, t.newNode(p[:i+1]))
			}
		case lang.IndexStep:
			at := slices.IndexFunc(n.picks, func(p pick) bool { return p.index == s.Index })
			if at < 0 {
				at, n.picks = len(n.picks), append(n.picks, pick{s.Index, t.newScope(p[:i+1])})
			}
			in, slot = n.picks[at].element, rawjson.Root
		default:
			if n.each == nil {
				n.each = &level{parent: l, array: p[:i], element: t.newScope(p[:i].With(each))}
				l.children = append(l.children, n.each)
				in.plan.Each(slot, n.each.element.plan)
			}
			l, in, slot = n.each, n.each.element, rawjson.Root
			l.lone = l.lone || s.Kind == lang.ElementsStep
			if s.Kind == lang.PositionStep {
				l.positions = append(l.positions, column)
				return n
			}
		}
	}
	n := in.nodes[slot]
	n.columns = append(n.columns, column)
	return n
}

func (t *Table) newScope(p lang.Path) *scope {
	s := &scope{id: len(t.scopes), plan: rawjson.NewPlan(rawjson.DefaultDepth), nodes: []*node{t.newNode(p)}}
	t.scopes = append(t.scopes, s)
	return s
}

func (t *Table) newNode(p lang.Path) *node {
	t.nodes++
	return &node{id: t.nodes - 1, path: p}
}

func (t *Table) number(l *level) {
	l.id = len(t.levels)
	t.levels = append(t.levels, l)
	for _, child := range l.children {
		t.number(child)
	}
}
