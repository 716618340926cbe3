package random

import "slices"

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// leafGrants leaves out whole records, which can only be passed.
func leafGrants(s scope, modes ...mode) []grant {
	return filter(s.granted(modes...), func(a grant) bool { return a.variable.Kind != Record })
}

// counter returns the value of a counter, or a constant if the scope has none.
func (g *author) counter(s scope) value {
	counters := filter(leafGrants(s, readOnly, writable), func(a grant) bool { return a.variable.Counter })
	if len(counters) == 0 {
		return constant(g.IntN(shortLength))
	}
	return value{g.elementOf(scope{indices: s.indices}, choice(g, counters...)), Int32, 0, shortLength - 1}
}

// position returns a number from 0 to below a limit, mostly one that follows the innermost loop.
func (g *author) position(s scope, limit int) Expr {
	var at value
	switch {
	case limit == 1:
		return Constant(0)
	case len(s.indices) > 0 && g.chance(75):
		at = s.indices[len(s.indices)-1]
	case len(s.grants) > 0 && g.chance(50):
		at = g.counter(s)
	default:
		return Constant(g.IntN(min(limit, 4)))
	}
	if at.high >= limit {
		return combine(Remainder, at, constant(limit)).Expr
	}
	return combine(Add, at, constant(min(choice(g, 0, 0, 1, 2), limit-1-at.high))).Expr
}

// elementOf picks an element that the grant covers.
func (g *author) elementOf(s scope, access grant) Element {
	return g.section(s, access, 0, 1).First
}

// section picks a section that fits in a row.
func (g *author) section(s scope, access grant, length, stride int) Section {
	v := access.variable
	first := Element{Variable: v}
	for dimension, extent := range v.Extents {
		span := 0
		if dimension == len(v.Extents)-1 && length > 0 {
			span = (length - 1) * max(stride, -stride)
		}
		subscript, pinned := access.pins[dimension]
		if !pinned {
			subscript = g.position(s, extent-span)
		}
		if stride < 0 {
			subscript = plus(subscript, span)
		}
		first.Subscripts = append(first.Subscripts, subscript)
	}
	return Section{first, length, stride}
}

// load reads a variable, whose value may be large.
func (g *author) load(s scope) value {
	readable := leafGrants(s, readOnly, writable)
	if len(readable) == 0 {
		return g.term(s)
	}
	access := choice(g, readable...)
	return value{Expr: g.elementOf(s, access), typ: access.variable.Type}
}

// term returns a small integer that depends on no values, only on counters and indices.
func (g *author) term(s scope) value {
	switch {
	case len(s.indices) > 0 && g.chance(50):
		return choice(g, s.indices...)
	case g.chance(30):
		return g.counter(s)
	default:
		return constant(g.between(1, 9))
	}
}

// mixture returns an integer below the modulus, and has no side effects.
func (g *author) mixture(s scope) value {
	other := g.load(s)
	if call, found := g.call(s, (*Function).onlyReads); found && g.chance(40) {
		other = value{Expr: call, typ: Int32}
	} else if g.chance(40) {
		other = g.term(s)
	}
	sum := combine(Add, scale(g.load(s), constant(g.between(1, 3))), other)
	return combine(Remainder, integer(sum), constant(modulus))
}

// valueFor returns something that a variable may hold.
func (g *author) valueFor(s scope, v *Variable) Expr {
	switch {
	case v.Counter && g.chance(30):
		return Constant(g.IntN(shortLength))
	case v.Counter:
		return mask(integer(combine(Add, g.load(s), g.term(s))), shortLength-1).Expr
	case g.chance(50):
		return combine(Add, g.load(s), g.term(s)).Expr
	default:
		return g.mixture(s).Expr
	}
}

func (g *author) test(s scope) Compare {
	remainder := combine(Remainder, integer(g.load(s)), constant(g.between(2, 3)))
	return Compare{choice(g, "==", "!="), remainder.Expr, Constant(0)}
}
