package random

import "slices"

// regionBody fills in a region's statements.
func (g *author) regionBody(r *Region, s scope) {
	g.region = r
	if r.Construct == Parallel && r.Gangs == nil {
		r.Body = []Stmt{g.parallelLoop(s, true)}
		r.Combined = g.chance(80)
		return
	}
	for range choice(g, 1, 1, 2, 2, 3) {
		switch {
		case r.Construct == Kernels && g.chance(30):
			r.Body = append(r.Body, g.parallelLoop(s, g.chance(30)))
		case r.Construct == Kernels && g.chance(35):
			// Nothing but its one statement can keep this loop sequential.
			loop, inside := g.longLoop(s)
			loop.Body = g.statements(inside, 1)
			r.Body = append(r.Body, loop)
		case r.Construct != Kernels && g.chance(12):
			r.Body = append(r.Body, g.parallelLoop(s, true))
		default:
			r.Body = append(r.Body, g.statements(s, 1)...)
		}
	}
}

func (g *author) longLoop(s scope) (*Loop, scope) {
	trips := choice(g, shortLength, rowCount-1, 24, argumentLimit)
	return g.newLoop(s, Constant(trips), trips)
}

// parallelLoop returns a loop whose iterations are independent, and which says so if it is claimed. Otherwise
// one more statement may spoil that.
func (g *author) parallelLoop(outside scope, claimed bool) *Loop {
	loop, free := g.longLoop(outside)
	loop.claimed = claimed
	inKernels := g.region.Construct == Kernels
	switch {
	case claimed && inKernels && g.fortran && g.chance(60):
		loop.Concurrent = true
	case claimed && inKernels:
		loop.Directive = &Directive{Schedule: Independent}
	case claimed:
		loop.Directive = &Directive{}
	}
	g.concurrent = loop.Concurrent

	s := g.pinOutputs(free)
	var totals []grant
	if !loop.Concurrent && g.chance(50) {
		s, totals = g.withdrawTotal(s)
	}
	if g.chance(25) {
		// The bound reads only what the loop does not write.
		bound := g.counter(scope{grants: s.granted(readOnly)})
		loop.Limit = plus(bound.Expr, int(loop.Limit.(Constant))-shortLength+1)
	}
	if g.chance(45) {
		s = g.addScratch(s, loop)
	}
	loop.Body = append(loop.Body, g.statements(s, g.between(1, 2))...)
	loop.Body = append(loop.Body, g.addTo(s, totals, loop)...)
	if !claimed && g.chance(50) {
		loop.Body = append(loop.Body, g.statements(free, 1)...)
	}
	g.concurrent = false
	return loop
}

// pinOutputs leaves each iteration one element or row of an array to write, under all the names that it has.
// The rest can only be read.
func (g *author) pinOutputs(s scope) scope {
	index := s.indices[len(s.indices)-1]
	const shift = 3 // as far as an alias can start from its array
	outputs := filter(grantsOf(g.program.Data...), func(a grant) bool {
		v := a.variable
		return len(v.Extents) == 2 && v.Extents[0] > index.high || len(v.Extents) == 1 && v.Extents[0] == longLength
	})
	output := choice(g, outputs...).variable

	var grants []grant
	pin := func(v *Variable, subscript Expr) {
		pinned := grant{variable: v, mode: writable, pins: map[int]Expr{0: subscript}}
		grants = append(grants, pinned, pinned)
	}
	for _, access := range s.grants {
		switch v := access.variable; {
		case v.owner() != output:
			grants = append(grants, grant{variable: v, mode: readOnly})
		case v == output && len(v.Extents) == 2:
			pin(v, index.Expr)
		case v == output:
			pin(v, plus(index.Expr, shift))
		case len(output.Extents) == 1 && v.Of.Length > 0 && v.Of.Stride == 1:
			pin(v, plus(index.Expr, shift-int(v.Of.First.Subscripts[0].(Constant))))
		}
	}
	s.grants = grants
	return s
}

// withdrawTotal takes all the names of one variable out of a scope, so that iterations may add to it.
func (g *author) withdrawTotal(s scope) (rest scope, total []grant) {
	values := filter(leafGrants(s, readOnly), func(a grant) bool { return !a.variable.Counter })
	scalars := filter(values, func(a grant) bool { return a.variable.owner().isScalar() })
	owner := choice(g, choice(g, values, scalars)...).variable.owner()
	total = filter(values, func(a grant) bool { return a.variable.owner() == owner })
	s.grants = filter(s.grants, func(a grant) bool { return a.variable.owner() != owner })
	return s, total
}

// addTo adds to a total, by a reduction or by atomic updates under any of its names.
func (g *author) addTo(s scope, total []grant, loop *Loop) []Stmt {
	if len(total) == 0 {
		return nil
	}
	owner := total[0].variable.owner()
	// In other regions the result would not be ready for the statements after the loop.
	mayReduce := g.region.Construct == Kernels || g.region.Construct == Parallel && g.region.Gangs == nil
	if owner.isScalar() && mayReduce && g.chance(75) {
		op := choice(g, Add, Add, Max)
		if loop.Directive != nil {
			loop.Directive.Reductions = []Reduction{{op, owner}}
		}
		return []Stmt{Update{Target: Element{Variable: owner}, Op: op, Value: g.mixture(s).Expr, Spelling: g.IntN(6)}}
	}
	var updates []Stmt
	for range 2 {
		updates = append(updates, g.atomicAddition(s, g.elementOf(s, choice(g, total...))))
	}
	return updates
}

// addScratch starts a loop's body by defining an array or a struct, which the rest may then use.
func (g *author) addScratch(s scope, loop *Loop) scope {
	scratch := g.newVariable("t", Plain, false, shortLength)
	if g.chance(40) {
		scratch = g.newVariable("t", Record, false)
	}
	// What the last iteration leaves in the program's own data must survive.
	kept := filter(s.granted(readOnly), func(a grant) bool {
		v := a.variable
		return !v.Counter && (v.Kind == Record || slices.Equal(v.Extents, []int{shortLength}))
	})
	switch {
	case !loop.claimed && len(kept) > 0 && g.chance(60):
		scratch = choice(g, kept...).variable
	case g.chance(20):
		loop.Body = []Stmt{Declare{scratch}}
	default:
		g.program.Scratch = append(g.program.Scratch, scratch)
		if loop.Directive != nil {
			loop.Directive.Private = []*Variable{scratch}
		}
	}

	if g.chance(30) {
		loop.Body = append(loop.Body, g.define(s, scratch)...)
	} else {
		argument := whole(scratch)
		if scratch.Kind != Record {
			argument = Section{Element{scratch, []Expr{Constant(0)}}, shortLength, 1}
		}
		loop.Body = append(loop.Body, Call{g.definer(scratch), []Expr{g.byValue(s), argument}})
	}

	output := choice(g, s.granted(writable)...)
	own := scope{grants: grantsOf(scratch), indices: s.indices}
	s.grants = slices.Concat(s.grants, own.grants, own.grants)
	loop.Body = append(loop.Body, g.statements(s, g.IntN(2))...)
	loop.Body = append(loop.Body, Assign{Target: g.elementOf(s, output), Value: g.valueFor(own, output.variable)})
	return s
}
