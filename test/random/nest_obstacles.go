package random

import "slices"

// branch is an if on data.
func (g *nester) branch(s *site) []Stmt {
	var body []Stmt
	arm := func() []Stmt { return g.statements(*s) }
	if g.chance(60) {
		var t Element
		t, body = g.assignable(s)
		arm = func() []Stmt { return []Stmt{g.change(*s, t)} }
	}
	choice := If{Condition: g.test(*s), Then: arm()}
	if g.chance(60) {
		choice.Else = arm()
	}
	return append(body, choice)
}

// whileLoop counts down from a number that differs between iterations.
func (g *nester) whileLoop(s *site) []Stmt {
	most := 7
	if g.tripsLeft(*s) < most {
		most = 1
	}
	t, body := g.assignable(s)
	left := g.scalar("w", Int32)
	body = append(slices.Concat(body, g.declare(*s, left.Variable)), Assign{Target: left, Value: mask(integer(g.load(*s)), most).Expr})
	inner := s.inside(newAxis(left.Variable, span{from: constant(0), limit: constant(most), step: 1}))
	next := Assign{Target: left, Value: pick(g.generator, Binary{Subtract, left, Constant(1)}, Binary{Divide, left, Constant(2)})}
	repeated := slices.Concat([]Stmt{next}, g.jump(inner, g.chance(70)), []Stmt{g.change(inner, t)})
	if g.chance(40) {
		repeated = append(repeated, g.statements(inner)...)
	}
	return append(body, While{Compare{"<", Constant(0), left}, repeated})
}

// privateArray fills a small array, and then runs over it.
func (g *nester) privateArray(s *site) []Stmt {
	v := &Variable{Name: g.name("p"), Type: g.anyType(), Extents: []int{g.between(2, 5)}, fixed: true}
	if g.chance(25) {
		v.Extents = append(v.Extents, g.between(2, 3))
	}
	var fill func(inner site, e Element) []Stmt
	fill = func(inner site, e Element) []Stmt {
		if len(e.Subscripts) == len(v.Extents) {
			return []Stmt{Assign{Target: e, Value: g.term(inner).Expr}}
		}
		return []Stmt{g.countedLoop(inner, constant(v.Extents[len(e.Subscripts)]), func(inner site) []Stmt {
			return fill(inner, Element{v, append(e.Subscripts, inner.axes[len(inner.axes)-1].index.Expr)})
		})}
	}
	body := slices.Concat(g.declare(*s, v), fill(*s, Element{Variable: v}))
	s.define(v, termLimit)
	array := s.locals[len(s.locals)-1]
	return append(body, g.reduceInto(s, func(outer site) Stmt {
		return g.countedLoop(outer, constant(v.Extents[0]), func(inner site) (uses []Stmt) {
			if g.chance(50) {
				uses = append(uses, g.change(inner, g.read(inner, array).Expr.(Element)))
			}
			for _, total := range inner.sinks {
				uses = append(uses, g.feed(inner, total, g.read(inner, array)))
			}
			return uses
		})
	})...)
}

// procedureCall passes the address of a local, or of an element of a shared array.
func (g *nester) procedureCall(s *site) []Stmt {
	call := func(t Element) Stmt {
		return Call{g.procedure(t.Variable.Type), []Expr{g.term(*s).Expr, g.term(*s).Expr, t}}
	}
	if g.chance(50) {
		t, body := g.assignable(s)
		return append(body, call(t))
	}
	to := g.output(*s, g.anyType())
	body := []Stmt{call(to.own())}
	to.bound, g.sources = termLimit, append(g.sources, to)
	return body
}

// histogram may be read once its nest has ended.
func (g *nester) histogram(s *site) []Stmt {
	bins, outermost := pick(g.generator, 1, 2, 4, 16, 256), s.parallelAxes()[0]
	counts := &source{variable: g.array(g.sumType(), 1), places: []place{g.place(*s, outermost)}, busy: outermost}
	t, weight := counts.variable.Type, constant(1)
	if g.chance(50) {
		weight = g.term(*s)
	}
	weight = g.narrow(weight, (capacity(t)-digit)/iterations(s.axes))
	counts.bound = digit + weight.magnitude()*iterations(s.axes)
	var body []Stmt
	at := mask(integer(g.term(*s)), bins-1)
	// A call in the subscript would keep Gangway from seeing that both sides name one element.
	if g.has[calls] || g.chance(50) {
		named := g.scalar("t", Int32)
		body, at.Expr = append(g.declare(*s, named.Variable), Assign{Target: named, Value: at.Expr}), named
	}
	bin := grow(counts.variable, at)
	g.sources = append(g.sources, counts)
	return append(body, Update{Target: bin, Op: Add, Value: convert(weight, t).Expr, Atomic: true, Spelling: g.IntN(12)})
}

// trap is a statement that would fault if it ran where its test fails.
func (g *nester) trap(s *site) []Stmt {
	a := pick(g.generator, s.axes...)
	if a.index.high > a.index.low && g.chance(35) {
		return []Stmt{g.shortened(*s, a)}
	}
	t, body := g.assignable(s)
	assign := func(e Expr) []Stmt { return []Stmt{Assign{Target: t, Value: e}} }
	var guard If
	switch g.IntN(6) {
	case 0, 1:
		divisor := integer(g.load(*s))
		if g.chance(25) {
			divisor = g.hidden(0)
		}
		guard = If{Condition: Compare{"!=", divisor.Expr, Constant(0)}, Then: assign(g.quotient(*s, divisor).Expr)}
	case 2:
		// Nothing may be hoisted out of a loop that does not run.
		beyond := Element{g.fenced(GuardAfter, 3), []Expr{g.hidden(3).Expr}}
		return append(body, g.countedLoop(*s, g.hidden(0), func(inner site) []Stmt {
			return assign(Binary{Add, beyond, g.quotient(inner, g.hidden(0)).Expr})
		}))
	case 3:
		at := pick(g.generator, g.table(*s), combine(Subtract, a.index, constant(g.between(1, 5))))
		guard = If{Condition: Compare{"<=", Constant(0), at.Expr}, Then: assign(Element{g.fenced(GuardBefore, max(at.high+1, 1)), []Expr{at.Expr}})}
	default:
		at := pick(g.generator, mask(g.table(*s), 15), a.index, g.hidden(5))
		length := max(1, at.high-g.IntN(5))
		guard = If{Condition: Compare{"<", at.Expr, g.size(length).Expr}, Then: assign(Element{g.fenced(GuardAfter, length), []Expr{at.Expr}})}
	}
	if g.chance(50) {
		guard.Else, guard.Terse = assign(g.term(*s).Expr), g.chance(60)
	}
	return append(body, guard)
}

func (g *nester) fenced(guard Guard, length int) *Variable {
	v := g.array(g.anyType(), 1)
	v.Storage, v.Guard, v.Extents[0] = Flat, guard, length
	return v
}

// shortened skips the last iterations of a loop. The arrays that it alone uses end where it does.
func (g *nester) shortened(s site, a *axis) Stmt {
	whole := a.index
	a.index.high = max(whole.low, whole.high-g.between(1, 5))
	guard := If{Condition: Compare{"<=", whole.Expr, g.size(a.index.high).Expr}, Then: g.statements(s)}
	a.index = whole
	return guard
}
