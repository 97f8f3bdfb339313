package parquet

import (
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// maxDepth is far beyond real schemas, and keeps a level within a byte.
const maxDepth = 100

// A form is what a node of the schema stands for.
type form uint8

const (
	leafForm form = iota
	structForm
	listForm
	mapForm
	pathForm    // a column that the file's path gives, as in year=2024
	variantForm // which cannot be read
)

// A node is a column, or a part of one.
//
// Only leaves have pages. Each entry of a page has two levels, which say where in the
// tree it belongs. Its definition level counts the optional and repeated nodes on its path
// that are there, and its repetition level says in which list it starts a new element.
type node struct {
	form form
	name string
	key  string // the name as JSON, with a colon after it
	// children are the fields of a struct, the element of a list, or the key and any value of a map.
	children []*node
	// leaves are those at or below the node.
	leaves []*node

	// definition is the level from which the node is not null. A list or a map has an element from one more.
	definition int32
	// repetition is the level of a list's or a map's further elements, and the greatest level of a leaf.
	repetition int32

	*scalar     // of a leaf
	chunk   int // the index of a leaf's chunk in each row group

	inPath   rowformat.PathColumn
	elements []format.SchemaElement // of a column, as the file has them
}

// isFlat reports whether n has one scalar or null for each row.
func (n *node) isFlat() bool { return n.form == leafForm && n.repetition == 0 || n.form == pathForm }

// A group is an element of the schema with those inside it.
type group struct {
	format.SchemaElement
	inside []group
	size   int // of them all
}

// nest returns the tree that the elements list, each before its children.
func nest(elements []format.SchemaElement, depth int) group {
	if len(elements) == 0 || depth > maxDepth {
		damaged("its schema is not a tree of at most %d levels", maxDepth)
	}
	g := group{SchemaElement: elements[0], size: 1}
	for range g.NumChildren.V {
		child := nest(elements[g.size:], depth+1)
		g.inside, g.size = append(g.inside, child), g.size+child.size
	}
	return g
}

func (g group) isRepeated() bool { return g.RepetitionType.V == format.Repeated }

func (g group) isConverted(to ...deprecated.ConvertedType) bool {
	return g.ConvertedType.Valid && slices.Contains(to, g.ConvertedType.V)
}

func (f *file) readSchema(inPath []rowformat.PathColumn) {
	next := 1
	for _, g := range nest(f.Schema, 0).inside {
		column := f.field(g, 0, 0)
		column.elements, next = f.Schema[next:next+g.size], next+g.size
		f.columns = append(f.columns, column)
	}
	for _, column := range inPath {
		// Some writers also keep the column in the file.
		if !slices.ContainsFunc(f.columns, func(n *node) bool { return strings.EqualFold(n.name, column.Name) }) {
			n := newNode(pathForm, column.Name, 1, 0)
			n.inPath, f.columns = column, append(f.columns, n)
		}
	}
}

func newNode(form form, name string, definition, repetition int32, children ...*node) *node {
	name = strings.ToValidUTF8(name, "\ufffd")
	n := &node{form: form, name: name, children: children, definition: definition, repetition: repetition}
	n.key = string(rawjson.AppendQuoted(nil, name)) + ":"
	for _, child := range children {
		n.leaves = append(n.leaves, child.leaves...)
	}
	return n
}

// field returns the node of a field whose parent has these levels. One that is repeated is a list by itself.
func (f *file) field(g group, definition, repetition int32) *node {
	switch {
	case g.isRepeated():
		return newNode(listForm, g.Name, definition, repetition+1, f.content(g, definition+1, repetition+1))
	case g.RepetitionType.V == format.Optional:
		definition++
	}
	return f.content(g, definition, repetition)
}

// content returns the node of what an element holds, given the element's own levels.
func (f *file) content(g group, definition, repetition int32) *node {
	if g.inside == nil {
		leaf := newNode(leafForm, g.Name, definition, repetition)
		leaf.scalar, leaf.chunk, leaf.leaves = scalarOf(g), len(f.leaves), []*node{leaf}
		f.leaves = append(f.leaves, leaf)
		return leaf
	}
	fields := func(g group, definition, repetition int32) (nodes []*node) {
		for _, inner := range g.inside {
			nodes = append(nodes, f.field(inner, definition, repetition))
		}
		return nodes
	}
	_, isList := g.LogicalType.Value.(*format.ListType)
	_, isMap := g.LogicalType.Value.(*format.MapType)
	_, isVariant := g.LogicalType.Value.(*format.VariantType)
	isList = isList || g.isConverted(deprecated.List)
	isMap = isMap || g.isConverted(deprecated.Map, deprecated.MapKeyValue)

	switch repeated := g.inside[0]; {
	case isVariant:
		return newNode(variantForm, g.Name, definition, repetition, fields(g, definition, repetition)...)
	case len(g.inside) > 1 || !repeated.isRepeated():
	case isMap && (len(repeated.inside) == 1 || len(repeated.inside) == 2):
		return newNode(mapForm, g.Name, definition, repetition+1, fields(repeated, definition+1, repetition+1)...)
	case isList && isElementItself(repeated, g.Name):
		return newNode(listForm, g.Name, definition, repetition+1, f.content(repeated, definition+1, repetition+1))
	case isList:
		return newNode(listForm, g.Name, definition, repetition+1, fields(repeated, definition+1, repetition+1)...)
	}
	return newNode(structForm, g.Name, definition, repetition, fields(g, definition, repetition)...)
}

// isElementItself reports whether the repeated field of a list is its element, as old writers
// have it, and not a wrapper around that. These are the format's rules for telling.
func isElementItself(repeated group, list string) bool {
	return len(repeated.inside) != 1 || repeated.inside[0].isRepeated() ||
		repeated.Name == "array" || repeated.Name == list+"_tuple"
}

// rowType returns the type of the rows. The names of its columns match as loosely as those of a CSV header do.
func (f *file) rowType() *lang.Type {
	names := make([]string, len(f.columns))
	for i, column := range f.columns {
		names[i] = column.name
	}
	row := lang.HeaderOf(names)
	for i, column := range f.columns {
		row.Fields[i].Type = column.langType()
	}
	return row
}

func (n *node) langType() *lang.Type {
	switch n.form {
	case leafForm:
		return n.typ
	case pathForm:
		if n.inPath.IsNumber {
			return wholeNumber
		}
		return lang.TypeOf(lang.Text)
	case listForm:
		return &lang.Type{Kinds: lang.List, Element: n.children[0].langType()}
	case mapForm:
		t := &lang.Type{Kinds: lang.Object}
		if len(n.children) == 2 {
			t.Other = n.children[1].langType()
		}
		return t
	case structForm:
		t := &lang.Type{Kinds: lang.Object, Closed: true}
		for _, child := range n.children {
			t.Fields = append(t.Fields, lang.Field{Name: child.name, Type: child.langType()})
		}
		return t
	}
	return nil
}
