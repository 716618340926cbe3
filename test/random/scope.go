package random

import "slices"

// A scope says what the statements at one place may do without making a directive untrue. Scopes are
// values: a nested body changes a copy.
type scope struct {
	grants  []grant
	indices []value // of the enclosing loops, outermost first
	budget  int     // iterations left for the loops inside
	level   int     // how many of gang, worker and vector are spent

	redundant bool // every gang runs this code, so it may hold only a gang loop
	unclaimed bool // no loop may claim independence, since it would make the code around it redundant
}

type mode int

const (
	readOnly mode = iota
	writable
	awaitingReduction // untouchable until a loop has the reduction clause
	reducing          // only updated, by the grant's op
	atomicOnly        // only updated atomically, by the grant's op
)

// A grant is the right to use a variable.
type grant struct {
	variable *Variable
	mode     mode
	op       Op
	// Every access uses these subscripts, by dimension. Each follows the index of one independent loop,
	// which keeps that loop's iterations apart.
	pins      map[int]Expr
	aliased   bool
	reducible bool // a reduction's result is ready when its loop ends
}

func (a grant) canReduce() bool {
	return !a.aliased && len(a.pins) == 0 && len(a.variable.Extents) <= 1
}

func (s scope) with(access grant) scope {
	s.grants = append(slices.Clone(s.grants), access)
	return s
}

func (s scope) granted(modes ...mode) []grant {
	return slices.DeleteFunc(slices.Clone(s.grants), func(a grant) bool { return !slices.Contains(modes, a.mode) })
}

// claim restricts a scope so that the iterations over the given indices are independent.
func (g *generator) claim(s scope, indices []value) scope {
	s.grants = slices.Clone(s.grants)
	for at := range s.grants {
		access := &s.grants[at]
		switch {
		case access.mode != writable:
		case access.aliased:
			access.mode = readOnly
		case (at == 0 || g.chance(50)) && g.pin(access, indices):
		case access.reducible && access.canReduce() && g.chance(60):
			access.mode, access.op = awaitingReduction, g.updateOp(access.variable)
		case access.variable.wide && g.chance(25):
			access.mode, access.op = atomicOnly, Add
			if access.variable.Type.isInteger() {
				access.op = pick(g, Add, Add, And, Or, Xor)
			}
		default:
			access.mode = readOnly
		}
	}
	return s
}

// pin ties a free dimension to each index, and reports whether the array had room for that.
func (g *generator) pin(access *grant, indices []value) bool {
	pins := map[int]Expr{}
	var free []int
	for dimension := range access.variable.Extents {
		if subscript, pinned := access.pins[dimension]; pinned {
			pins[dimension] = subscript
		} else {
			free = append(free, dimension)
		}
	}
	if len(free) < len(indices) {
		return false
	}
	if g.chance(20) {
		slices.Reverse(free)
	}
	for at, index := range indices {
		subscript := g.nonNegative(scale(index, constant(pick(g, 1, 1, 1, 1, 1, -1, 2))))
		if !makeRoom(access.variable, free[at], subscript) {
			return false
		}
		pins[free[at]] = subscript.Expr
	}
	access.pins = pins
	return true
}

// makeRoom grows an array to hold a subscript, if it can.
func makeRoom(v *Variable, dimension int, subscript value) bool {
	needed := subscript.high + 1
	if needed <= v.Extents[dimension] {
		return true
	}
	if v.fixed || v.Length()/v.Extents[dimension]*needed > lengthLimit {
		return false
	}
	v.Extents[dimension] = needed
	return true
}

// element picks an element that the grant covers.
func (g *generator) element(s scope, access grant) Element {
	v := access.variable
	g.used[v] = true
	e := Element{Variable: v}
	for dimension := range v.Extents {
		subscript, pinned := access.pins[dimension]
		if !pinned {
			subscript = g.subscript(s, v, dimension)
		}
		e.Subscripts = append(e.Subscripts, subscript)
	}
	return e
}

// subscript mostly follows the loop that matches the dimension, as real programs do, which leaves
// many loops for the compiler to prove independent and many that only just are not.
func (g *generator) subscript(s scope, v *Variable, dimension int) Expr {
	subscript := constant(0)
	if len(s.indices) > 0 {
		subscript = s.indices[max(0, len(s.indices)-len(v.Extents)+dimension)]
		switch g.IntN(20) {
		case 0:
			subscript = constant(0)
		case 1, 2:
			subscript = pick(g, s.indices...)
		case 3:
			subscript = scale(subscript, constant(pick(g, -1, 2, 3)))
		case 4:
			subscript = combine(Add, scale(pick(g, s.indices...), g.size(g.IntN(9))), subscript)
		case 5:
			subscript = combine(pick(g, Add, Subtract), subscript, pick(g, s.indices...))
		case 6:
			subscript = combine(Add, subscript, g.size(g.IntN(3)))
		case 7:
			subscript, v.irregular = mask(integer(g.expression(s, 0)), 15), true
		}
	}
	subscript = g.nonNegative(subscript)
	if !makeRoom(v, dimension, subscript) {
		subscript, v.irregular = combine(Remainder, subscript, constant(v.Extents[dimension])), true
	}
	return subscript.Expr
}

// nonNegative shifts a subscript to start at zero or just above.
func (g *generator) nonNegative(subscript value) value {
	shift := max(0, -subscript.low)
	if g.chance(25) {
		shift = g.IntN(3) - subscript.low
	}
	return combine(Add, subscript, constant(shift))
}
