package random

import (
	"math/rand/v2"
	"slices"
)

// A Sweeps program is nests over one grid that hand arrays to each other, in one region or in many: what the CPU fuses,
// shifts and contracts, and much that it must not. Every value is a small whole number.
type Sweeps struct {
	seed  uint64
	sizes []int // of the grid, along each axis
	// fields are the arrays. The first few are the procedure's arguments, and the others its workspaces.
	fields  []*field
	regions []*sweepRegion
	// steps is how often the regions run, after the one that is ahead of them if there is one.
	steps int
	ahead *sweepRegion
	// isAliased is set if C passes overlapping arrays. No loop is then called independent.
	isAliased bool
}

// margin is how far every array extends past the grid.
const margin = 3

// A field is an array over the grid.
type field struct {
	name string
	// order lists the axes, the one with the largest steps first. There are components outside them all, if above 1.
	order      []int
	components int
	isFlat     bool // C computes its subscripts
	isOwn      bool // the procedure declares it, and it has no values at first
	isOnHeap   bool
	isSummed   bool // host code reads it in the end
	// defined is the part that has values, or nil.
	defined []reach
}

// A reach is the indices from low to size - 1 + high.
type reach struct{ low, high int }

// A sweepRegion is a compute construct.
type sweepRegion struct {
	isKernels bool
	nests     []*sweepNest
	// isBroken is set if host code calls a function ahead of it.
	isBroken bool
}

// What is special about a nest's axis.
type nestKind int

const (
	plainNest    nestKind = iota
	forwardNest           // each element needs the one before it
	backwardNest          // or the one after it
	edgeNest              // it keeps to the index that host code puts in a variable
	sumNest               // it stores nothing, and adds to a total
)

type sweepNest struct {
	kind   nestKind
	axis   int
	order  []int // of its loops
	ranges []reach
	target *field
	terms  []term
	// isOnHost is set if its sequential loop is around the region.
	isOnHost bool
	// flag is 1 or 2 if it runs only under a condition, which is true or false; or else 0.
	flag int
	// usesTotal is set if it reads what the sums have come to.
	usesTotal bool
	// isSpeltOtherwise gives it bounds by other names, or in Fortran makes it an array statement where it can be.
	isSpeltOtherwise bool
	// isComplex has it compute by way of complex numbers, and rounds is how often it then updates what it has stored.
	isComplex bool
	rounds    int
}

// How a term's subscript is made from the index of one axis.
type subscriptKind int

const (
	shifted subscriptKind = iota
	chosen                // the index or the next, by the sign of some data
	clamped               // the next, up to the last
	wrapped               // the next, or the first after the last
	mirrored
)

// A term is an element that a nest reads.
type term struct {
	field   *field
	offsets []int
	kind    subscriptKind
	axis    int
}

type sweepMaker struct {
	*generator
	*Sweeps
	// shifts gives the chance that a term has an offset along each axis, and oddity that of anything unusual.
	shifts []int
	oddity int
}

// GenerateSweeps returns the program for a seed, the same one every time.
func GenerateSweeps(seed uint64) *Sweeps {
	g := &sweepMaker{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 2))}, Sweeps: &Sweeps{seed: seed}}
	rank := pick(g.generator, 1, 2, 2, 2, 3, 3)
	for range rank {
		size := pick(g.generator, g.between(3, 9), g.between(10, 45), g.between(30, 70))
		if rank == 1 {
			size = pick(g.generator, size, 50*size, 100*size)
		}
		g.sizes = append(g.sizes, size)
		g.shifts = append(g.shifts, pick(g.generator, 0, 0, 40))
	}
	g.oddity, g.steps, g.isAliased = pick(g.generator, 0, 0, 10, 30), pick(g.generator, 1, 1, 2), g.chance(12)
	g.addFields()
	if own := g.fields[len(g.fields)-1]; own.isOwn && g.chance(20) {
		g.ahead = &sweepRegion{isKernels: true, nests: []*sweepNest{g.filling(own)}}
	}
	for range g.between(2, 7) {
		g.addNest(g.nest())
	}
	return g.Sweeps
}

func (g *sweepMaker) axes(shuffling int) []int {
	if g.chance(shuffling) {
		return g.Perm(len(g.sizes))
	}
	return slices.Sorted(slices.Values(g.Perm(len(g.sizes))))
}

func (g *sweepMaker) addFields() {
	arguments, isFlat, components := g.between(2, 3), g.chance(40), pick(g.generator, 1, 1, 1, 2)
	for i := range arguments + g.between(0, 3) {
		f := &field{name: string(rune('a' + i)), isOwn: i >= arguments, isFlat: isFlat, components: components}
		if f.isOwn {
			f.order, f.isOnHeap, f.isSummed = g.axes(30), g.chance(50), g.chance(8)
		} else {
			f.order, f.defined = g.axes(g.oddity), g.everywhere(margin)
		}
		g.fields = append(g.fields, f)
	}
}

func (g *sweepMaker) everywhere(beyond int) []reach {
	return slices.Repeat([]reach{{-beyond, beyond}}, len(g.sizes))
}

// filling gives a nest that gives a workspace values in all of its margins too.
func (g *sweepMaker) filling(own *field) *sweepNest {
	own.defined = g.everywhere(margin)
	source := term{field: g.fields[0], offsets: make([]int, len(g.sizes))}
	return &sweepNest{order: g.axes(30), ranges: g.everywhere(margin), target: own, terms: []term{source}}
}

func (g *sweepMaker) nest() *sweepNest {
	n := &sweepNest{axis: g.IntN(len(g.sizes)), order: g.axes(25), target: pick(g.generator, g.fields...)}
	if at := slices.IndexFunc(g.fields, func(f *field) bool { return f.defined == nil }); at >= 0 && g.chance(60) {
		n.target = g.fields[at]
	}
	for _, chance := range g.shifts {
		r := reach{}
		if chance > 0 && n.target.defined == nil || g.chance(g.oddity) {
			r = reach{g.between(-1, 0), g.between(-1, 1)}
		}
		n.ranges = append(n.ranges, r)
	}
	n.isSpeltOtherwise, n.usesTotal = g.chance(20), g.chance(g.oddity)
	n.isComplex = g.chance(10)
	if g.chance(6) { // so large that the compiler keeps its elements in variables
		n.rounds = 20
	}
	if n.target.defined != nil {
		n.kind = pick(g.generator, plainNest, plainNest, plainNest, plainNest, forwardNest, backwardNest, edgeNest, sumNest)
		if len(g.sizes) == 1 && n.kind != sumNest {
			n.kind = plainNest
		}
		g.keepToDefined(n)
		if g.chance(15) {
			n.flag = g.between(1, 2)
		}
	}
	for len(n.terms) == 0 || len(n.terms) < 3 && g.chance(65) {
		if t, ok := g.term(n); ok {
			n.terms = append(n.terms, t)
		}
	}
	if n.target.defined == nil {
		n.target.defined = n.ranges
	} else if n.kind != sumNest && g.chance(60) {
		n.terms = append(n.terms, term{field: n.target, offsets: make([]int, len(g.sizes))})
	}
	return n
}

// keepToDefined narrows a nest to where its target has values, and so has the neighbour that it needs.
func (g *sweepMaker) keepToDefined(n *sweepNest) {
	for axis, has := range n.target.defined {
		if axis == n.axis && n.kind == forwardNest {
			has.low++
		} else if axis == n.axis && n.kind == backwardNest {
			has.high--
		}
		n.ranges[axis] = reach{max(n.ranges[axis].low, has.low), min(n.ranges[axis].high, has.high)}
	}
}

func (g *sweepMaker) term(n *sweepNest) (t term, ok bool) {
	t = term{field: pick(g.generator, g.fields...), axis: g.IntN(len(g.sizes))}
	if own := g.fields[len(g.fields)-1]; g.chance(30) {
		t.field = own
	}
	if t.field.defined == nil || t.field == n.target && n.kind != sumNest {
		return t, false
	}
	for axis, chance := range g.shifts {
		offset, has := 0, t.field.defined[axis]
		if g.chance(chance) {
			offset = g.between(-2, 1)
		}
		if n.ranges[axis].low+offset < has.low || n.ranges[axis].high+offset > has.high {
			return t, false
		}
		t.offsets = append(t.offsets, offset)
	}
	has, own := t.field.defined[t.axis], n.ranges[t.axis]
	hasRoom := t.offsets[t.axis] == 0 && has.low <= min(own.low, -own.high, 0) && has.high >= max(own.high+1, -own.low, 0)
	if hasRoom && g.chance(g.oddity+g.shifts[t.axis]) {
		t.kind = pick(g.generator, chosen, chosen, clamped, clamped, wrapped, mirrored)
	}
	return t, true
}

// addNest puts a nest in the last region, or in a new one.
func (g *sweepMaker) addNest(n *sweepNest) {
	isSequential := n.kind == forwardNest || n.kind == backwardNest
	n.isOnHost = isSequential && n.flag == 0 && g.chance(40)
	if last := len(g.regions) - 1; last >= 0 && g.regions[last].isKernels && g.chance(50) {
		if !n.isOnHost && !g.regions[last].nests[0].isOnHost {
			g.regions[last].nests = append(g.regions[last].nests, n)
			return
		}
	}
	r := &sweepRegion{nests: []*sweepNest{n}, isBroken: g.chance(g.oddity)}
	r.isKernels = g.isAliased || n.flag != 0 || g.chance(50)
	if !r.isKernels && isSequential && !n.isOnHost && n.order[0] == n.axis {
		n.order[0], n.order[1] = n.order[1], n.order[0]
	}
	g.regions = append(g.regions, r)
}
