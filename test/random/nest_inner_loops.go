package random

import "slices"

// reassignment carries a local through a sequential loop.
func (g *nester) reassignment(s *site) []Stmt {
	t, body := g.assignable(s)
	return append(body, g.sequentialLoop(*s, g.anySpan(*s, g.tripsLeft(*s)), func(inner site) []Stmt {
		if g.chance(50) {
			return []Stmt{g.change(inner, t)}
		}
		return append([]Stmt{g.change(inner, t)}, g.statements(inner)...)
	}))
}

// search finds the first element along an axis that passes a test.
func (g *nester) search(s *site) []Stmt {
	found := g.scalar("t", Int32)
	body := append(g.declare(*s, found.Variable), Assign{Target: found, Value: Constant(-1)})
	l, along := g.loop(*s, g.anySpan(*s, g.cellsLeft(*s)))
	inner := s.inside(along)
	row := g.newSource(inner, g.anyType(), append(s.parallelAxes(), along), false)
	g.sources = append(g.sources, row)
	test := Compare{"==", row.own(), Constant(g.between(0, digit))}
	l.Body = []Stmt{If{Condition: test, Then: []Stmt{Assign{Target: found, Value: g.narrow(along.index, termLimit).Expr}, Jump{true}}}}
	if g.chance(40) { // then no iteration may be passed over
		l.Body = append(l.Body, Assign{Target: found, Value: g.narrow(along.index, termLimit).Expr})
	}
	s.define(found.Variable, termLimit)
	return append(body, l)
}

// accumulation is a sequential loop that sums into a scalar, or in place.
func (g *nester) accumulation(s *site) []Stmt {
	inside := pick(g.generator, g.statements, g.products, g.products)
	loop := func(inner site) Stmt { return g.sequentialLoop(inner, g.anySpan(inner, g.tripsLeft(inner)), inside) }
	if g.chance(55) {
		return g.reduceInto(s, loop)
	}
	to := g.output(*s, g.sumType())
	total := g.newSink(to.own(), iterations(s.parallelAxes()))
	var body []Stmt
	if g.chance(60) {
		body = append(body, Assign{Target: total.target, Value: Constant(g.start(total))})
	}
	inner := *s
	inner.sinks = []*sink{total}
	body = append(body, loop(inner))
	to.bound, g.sources = total.bound, append(g.sources, to)
	return body
}

// products is the body of a matrix multiplication: each factor is shared along a different parallel loop.
func (g *nester) products(s site) (body []Stmt) {
	parallel := s.parallelAxes()
	factor := func(shared *axis) value {
		axes := slices.DeleteFunc(slices.Clone(s.axes), func(a *axis) bool { return a == shared })
		for len(axes) > 1 && iterations(axes) > cellBudget {
			axes = axes[1:]
		}
		from := g.overlap(g.newSource(s, g.anyType(), axes, false))
		g.sources = append(g.sources, from)
		return value{from.own(), from.variable.Type, -digit, digit}
	}
	var before *axis
	if len(parallel) > 1 {
		before = parallel[len(parallel)-2]
	}
	for _, total := range s.sinks {
		body = append(body, g.feed(s, total, combine(Multiply, factor(parallel[len(parallel)-1]), factor(before))))
	}
	return body
}

// reduceInto defines one or two locals by a loop that accumulates into them.
func (g *nester) reduceInto(s *site, loop func(site) Stmt) (body []Stmt) {
	inner := *s
	inner.sinks = nil
	for range pick(g.generator, 1, 1, 1, 2) {
		total := g.newSink(g.scalar("t", g.sumType()), iterations(s.axes))
		body = append(slices.Concat(body, g.declare(*s, total.target.Variable)), Assign{Target: total.target, Value: Constant(g.start(total))})
		inner.sinks = append(inner.sinks, total)
	}
	body = append(body, loop(inner))
	for _, total := range inner.sinks {
		s.define(total.target.Variable, total.bound)
	}
	return body
}

// innerNests are parallel loops beside other statements, or inside a sequential loop.
func (g *nester) innerNests(s *site) []Stmt {
	nest := func(inner site) Stmt { return g.parallelNest(inner, 1, g.nestBody) }
	switch g.IntN(4) {
	case 0:
		return g.reduceInto(s, nest)
	case 1:
		return []Stmt{g.sequentialLoop(*s, g.anySpan(*s, g.tripsLeft(*s)/8), func(inner site) []Stmt { return []Stmt{nest(inner)} })}
	case 2:
		return []Stmt{nest(*s), nest(*s)}
	default:
		return []Stmt{nest(*s)}
	}
}

// recurrence runs down or up a column of each iteration's own, and often back again.
func (g *nester) recurrence(s *site) []Stmt {
	r := g.anySpan(*s, g.cellsLeft(*s))
	r.down = g.chance(35)
	var column *source
	var along *axis
	there := g.sequentialLoop(*s, r, func(inner site) []Stmt {
		along = inner.axes[len(inner.axes)-1]
		column = g.output(inner, g.sumType(), along)
		return []Stmt{g.advance(inner, column, along, r.down, nil)}
	})
	body := []Stmt{there}
	if g.chance(50) {
		r.down = !r.down
		body = append(body, g.sequentialLoop(*s, r, func(inner site) []Stmt {
			back := inner.axes[len(inner.axes)-1]
			column.places[slices.IndexFunc(column.places, func(p place) bool { return p.axis == along })].axis = back
			return []Stmt{g.advance(inner, column, back, r.down, nil)}
		}))
	}
	g.sources = append(g.sources, column)
	return body
}

// wavefront computes each row in parallel from its neighbours in the row before, so the two loops
// may not change places.
func (g *nester) wavefront(s *site) []Stmt {
	r := g.uniformSpan(*s, min(33, g.cellsLeft(*s)/300))
	r.down = g.chance(35)
	l, along := g.loop(*s, r)
	rows := s.inside(along)
	rows.sinks = nil
	l.Body = []Stmt{g.parallelNest(rows, 1, func(inner site, across []*axis) []Stmt {
		return []Stmt{g.advance(inner, g.output(inner, g.sumType(), along), along, r.down, across[0])}
	})}
	return []Stmt{l}
}

// advance assigns the next element along an axis from the one before it, which may lie aside on another.
func (g *nester) advance(s site, column *source, along *axis, down bool, aside *axis) Stmt {
	t := column.variable.Type
	steps := iterations(s.axes) / iterations(s.parallelAxes())
	added := convert(g.narrow(g.term(s), min(termLimit, (capacity(t)-column.bound)/steps/2)), t)
	column.bound += added.magnitude() * steps
	to, from := map[*axis]int{along: 1}, map[*axis]int{aside: g.IntN(3)}
	if down {
		to[along], from[along] = 0, 1
	}
	if aside != nil {
		to[aside] = 1
	}
	return Assign{Target: column.shifted(to), Value: Binary{pick(g.generator, Add, Subtract), added.Expr, column.shifted(from)}}
}
