package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
)

// The effort of building a DFA is counted in instructions visited, of some 10 ns each. Its limit grows with the
// instructions up to maxEffort, and beyond that only with the bytes that were written. So a list of words is
// built whole however long it is, while a short expression with endless states wastes little.
const (
	baseEffort           = 40_000
	effortPerInstruction = 2_000
	maxEffort            = 4_000_000
	effortPerByte        = 600

	// A table may always have baseEntries, and more only in step with the effort allowed.
	baseEntries      = 1 << 16
	effortPerSurplus = 16

	effortPerEntry = 8 // to look up the state for one entry of the table
	effortPerTest  = 3 // to ask whether a character is in a set
	effortPerStep  = 2 // in one step of a row's budget
)

// subset is what a state stands for: the instructions that wait to be followed,
// and a stand-in for the character just read, which \b and ^ look back at.
type subset struct {
	pcs      []uint32
	previous rune
}

// edgeOfText stands for the character before the first, or after the last.
const edgeOfText rune = -1

// builder makes a DFA from a program by the subset construction, breadth first.
type builder struct {
	alphabet
	next []state
	prog *syntax.Prog
	// anchored says that a match can begin only at the start of the text.
	anchored bool
	// effort is what has been used, out of allowed.
	effort, allowed int
	complete        bool

	// classes lists, by instruction, the classes that it accepts.
	classes [][]int
	// standIns gives, by class, a newline, a word character or a space.
	standIns []rune

	states map[string]state
	queue  []subset

	// These are reused from one state to the next.
	visited        []int
	visit          int
	stack, waiting []uint32
	targets        [][]uint32
	key            []byte
}

func buildDFA(prog *syntax.Prog, allowed int) *builder {
	b := &builder{
		prog: prog, allowed: allowed, complete: true, anchored: prog.StartCond()&syntax.EmptyBeginText != 0,
		states: map[string]state{}, visited: make([]int, len(prog.Inst)),
	}
	if !b.chooseAlphabet() {
		// One class, and one state from which every text is unfinished.
		b.alphabet, b.complete = alphabet{size: 1, ranges: []classRange{{}}}, false
		b.next = slices.Repeat([]state{unfinished}, int(start)+b.size+1)
		return b
	}
	b.next, b.targets = make([]state, start), make([][]uint32, b.size)
	b.queue = []subset{{[]uint32{uint32(prog.Start)}, edgeOfText}}
	standIns := slices.Compact(slices.Sorted(slices.Values(b.standIns)))
	for i := 0; i < len(b.queue); i++ {
		row := len(b.next)
		b.next = append(b.next, slices.Repeat([]state{unfinished}, b.size+1)...)
		if b.effort > allowed {
			b.complete = false
			continue
		}
		for _, standIn := range standIns {
			b.fill(b.next[row:], b.queue[i], standIn)
		}
		b.next[row+b.size] = noMatch
		if b.follow(b.queue[i], edgeOfText) {
			b.next[row+b.size] = match
		}
	}
	return b
}

var (
	newline       = &syntax.Inst{Rune: []rune{'\n'}}
	wordCharacter = &syntax.Inst{Rune: []rune{'0', '9', 'A', 'Z', '_', '_', 'a', 'z'}}
)

// chooseAlphabet reports false if that alone would take more effort than is allowed.
func (b *builder) chooseAlphabet() bool {
	// The copies that a repeat makes of a set share its slice of characters.
	type identity struct {
		first *rune
		flags uint32
	}
	var sets []*syntax.Inst
	var assertions syntax.EmptyOp
	users := map[identity][]int{}
	for pc := range b.prog.Inst {
		switch inst := &b.prog.Inst[pc]; {
		case inst.Op == syntax.InstEmptyWidth:
			assertions |= syntax.EmptyOp(inst.Arg)
		case len(inst.Rune) > 0:
			id := identity{&inst.Rune[0], inst.Arg}
			if len(inst.Rune) == 1 {
				id = identity{nil, uint32(inst.Rune[0])<<1 | inst.Arg&uint32(syntax.FoldCase)}
			}
			if users[id] == nil {
				sets = append(sets, inst)
			}
			users[id] = append(users[id], pc)
		}
	}
	seesLines := assertions&(syntax.EmptyBeginLine|syntax.EmptyEndLine) != 0
	seesWords := assertions&(syntax.EmptyWordBoundary|syntax.EmptyNoWordBoundary) != 0
	if seesLines || seesWords {
		sets = append(sets, newline, wordCharacter)
	}
	firsts := boundaries(sets)
	if len(firsts) > b.allowed/(effortPerTest*len(sets)+1) {
		return false
	}
	b.effort += effortPerTest * len(sets) * len(firsts)

	var examples []rune
	b.alphabet, examples = newAlphabet(sets, firsts)
	b.classes, b.standIns = make([][]int, len(b.prog.Inst)), make([]rune, b.size)
	for _, pcs := range users {
		var classes []int
		for class, example := range examples {
			if b.prog.Inst[pcs[0]].MatchRune(example) {
				classes = append(classes, class)
			}
		}
		for _, pc := range pcs {
			b.classes[pc] = classes
		}
	}
	for class, example := range examples {
		switch {
		case seesLines && example == '\n':
			b.standIns[class] = '\n'
		case seesWords && syntax.IsWordChar(example):
			b.standIns[class] = 'a'
		default:
			b.standIns[class] = ' '
		}
	}
	return true
}

// fill writes the entries of a state's row for the classes that have this stand-in.
func (b *builder) fill(row []state, from subset, standIn rune) {
	matched := b.follow(from, standIn)
	for class := range b.targets {
		b.targets[class] = b.targets[class][:0]
	}
	for _, pc := range b.waiting {
		if b.effort > b.allowed {
			b.complete = false
			return
		}
		b.effort += len(b.classes[pc])
		for _, class := range b.classes[pc] {
			b.targets[class] = append(b.targets[class], b.prog.Inst[pc].Out)
		}
	}
	for class, pcs := range b.targets {
		switch {
		case b.standIns[class] != standIn:
		case matched:
			row[class] = match
		default:
			row[class] = b.stateOf(pcs, standIn)
		}
	}
}

// follow runs the instructions that read nothing, given the character that comes
// next. It reports whether one is a match, and else leaves in waiting those that read.
func (b *builder) follow(from subset, next rune) (matched bool) {
	context := syntax.EmptyOpContext(from.previous, next)
	b.visit++
	b.stack, b.waiting = append(b.stack[:0], from.pcs...), b.waiting[:0]
	if !b.anchored {
		b.stack = append(b.stack, uint32(b.prog.Start))
	}
	for len(b.stack) > 0 {
		pc := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		if b.visited[pc] == b.visit {
			continue
		}
		b.visited[pc] = b.visit
		b.effort++
		switch inst := &b.prog.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			b.waiting = b.waiting[:0]
			return true
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			b.stack = append(b.stack, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			b.stack = append(b.stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				b.stack = append(b.stack, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			b.waiting = append(b.waiting, pc)
		default:
			panic("rowsift: regexp/syntax has a new instruction: " + inst.String())
		}
	}
	return false
}

// stateOf returns the state of a subset, and queues the subset if it is new.
func (b *builder) stateOf(pcs []uint32, previous rune) state {
	b.effort += effortPerEntry + 2*len(pcs)
	if len(pcs) == 0 && b.anchored {
		return noMatch
	}
	slices.Sort(pcs)
	pcs = slices.Compact(pcs)
	b.key = append(b.key[:0], byte(previous))
	for _, pc := range pcs {
		b.key = binary.AppendUvarint(b.key, uint64(pc))
	}
	if known, ok := b.states[string(b.key)]; ok {
		return known
	}
	row := int(start) + len(b.queue)*(b.size+1)
	if row+b.size > max(baseEntries, b.allowed/effortPerSurplus) {
		b.complete = false
		return unfinished
	}
	b.effort += 3*effortPerEntry + b.size // Its row takes memory even if it is never filled.
	b.states[string(b.key)] = state(row)
	b.queue = append(b.queue, subset{slices.Clone(pcs), previous})
	return state(row)
}
