package ruleset

import "cmp"

// index finds rules by a hash and a point. It never changes: with and without
// return a new index that shares nearly all its memory with the old one, so
// that readers need no lock.
//
// The low 16 bits of a hash choose a bucket through four levels of 16. A bucket is a
// treap, a search tree that stays balanced by keeping random priorities in heap order.
type index struct {
	root *level[level[level[level[node]]]]
}

type level[T any] [16]*T

func (l *level[T]) at(i uint64) *T {
	if l == nil {
		return nil
	}
	return l[i%16]
}

func (l *level[T]) changed(i uint64, change func(*T) *T) *level[T] {
	var copied level[T]
	if l != nil {
		copied = *l
	}
	copied[i%16] = change(copied[i%16])
	if copied == (level[T]{}) {
		return nil
	}
	return &copied
}

func (x index) changed(hash uint64, change func(*node) *node) index {
	return index{x.root.changed(hash, func(l *level[level[level[node]]]) *level[level[level[node]]] {
		return l.changed(hash>>4, func(l *level[level[node]]) *level[level[node]] {
			return l.changed(hash>>8, func(l *level[node]) *level[node] { return l.changed(hash>>12, change) })
		})
	})}
}

// entry says that a rule is to be found under a hash, at the points of a span.
type entry struct {
	hash uint64
	span
	rule *rule
}

func (e *entry) compare(other *entry) int {
	return cmp.Or(cmp.Compare(e.hash, other.hash), cmp.Compare(e.low, other.low),
		cmp.Compare(e.rule.id, other.rule.id), cmp.Compare(e.high, other.high))
}

type node struct {
	entry
	// highest is the greatest high of this node and those below it.
	highest     float64
	left, right *node
}

func (n *node) priority() uint64 { return mix(n.hash, n.rule.id) }

// mix combines two hashes.
func mix(a, b uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ divided by the golden ratio
	a = (a ^ b ^ b>>32) * odd
	a = (a ^ a>>29) * odd
	return a ^ a>>32
}

func (x index) with(e entry) index {
	return x.changed(e.hash, func(bucket *node) *node {
		before, after := bucket.split(&e)
		return join(join(before, newNode(e, nil, nil)), after)
	})
}

func (x index) without(e entry) index {
	return x.changed(e.hash, func(bucket *node) *node { return join(bucket.split(&e)) })
}

func newNode(e entry, left, right *node) *node {
	n := &node{e, e.high, left, right}
	for _, child := range [...]*node{left, right} {
		if child != nil {
			n.highest = max(n.highest, child.highest)
		}
	}
	return n
}

// split returns the entries before e and those after it.
func (n *node) split(e *entry) (before, after *node) {
	if n == nil {
		return nil, nil
	}
	switch e.compare(&n.entry) {
	case -1:
		before, after = n.left.split(e)
		return before, newNode(n.entry, after, n.right)
	case 1:
		before, after = n.right.split(e)
		return newNode(n.entry, n.left, before), after
	}
	return n.left, n.right
}

// join takes two treaps, of which the first holds the lesser entries.
func join(a, b *node) *node {
	switch {
	case a == nil || b == nil:
		return cmp.Or(a, b)
	case a.priority() > b.priority():
		return newNode(a.entry, a.left, join(a.right, b))
	}
	return newNode(b.entry, join(a, b.left), b.right)
}

// find appends the rules under a hash whose spans hold a point.
func (x index) find(found []*rule, hash uint64, point float64) []*rule {
	return x.root.at(hash).at(hash>>4).at(hash>>8).at(hash>>12).find(found, hash, point)
}

func (n *node) find(found []*rule, hash uint64, point float64) []*rule {
	for n != nil && n.highest >= point {
		switch {
		case n.hash < hash:
			n = n.right
		case n.hash > hash || n.low > point:
			n = n.left
		default:
			if n.left != nil {
				found = n.left.find(found, hash, point)
			}
			if n.high >= point {
				found = append(found, n.rule)
			}
			n = n.right
		}
	}
	return found
}
