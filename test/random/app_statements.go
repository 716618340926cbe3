package random

// nestingLimit bounds a scope's level, which in an application counts the blocks around a statement.
const nestingLimit = 2

// statements returns some statements that run in order. The scope must have a writable grant.
func (g *author) statements(s scope, count int) []Stmt {
	var body []Stmt
	for len(body) < count {
		body = append(body, g.anyStatement(s)...)
	}
	return body
}

// anyStatement returns nothing if the kind of statement that it draws does not suit the scope.
func (g *author) anyStatement(s scope) []Stmt {
	nests := s.level < nestingLimit
	switch draw := g.IntN(100); {
	case draw < 30:
		return g.assignment(s)
	case draw < 40:
		return g.accumulation(s)
	case draw < 62:
		return g.callStatement(s)
	case draw < 74 && g.fortran:
		return g.arrayStatement(s)
	case draw < 82 && nests:
		return g.bind(s)
	case draw < 86 && nests:
		s.level++
		return []Stmt{If{Condition: g.test(s), Then: g.statements(s, 1)}}
	case nests && s.budget >= shortLength:
		return []Stmt{g.sequentialLoop(s)}
	}
	return nil
}

func (g *author) assignment(s scope) []Stmt {
	access := choice(g, leafGrants(s, writable)...)
	return []Stmt{Assign{Target: g.elementOf(s, access), Value: g.valueFor(s, access.variable)}}
}

// accumulation looks like a reduction or is atomic, whatever else may use its target.
func (g *author) accumulation(s scope) []Stmt {
	access := choice(g, leafGrants(s, writable)...)
	if access.variable.Counter {
		return nil
	}
	target := g.elementOf(s, access)
	if !g.concurrent && g.chance(30) {
		return []Stmt{g.atomicAddition(s, target)}
	}
	return []Stmt{Update{Target: target, Op: choice(g, Add, Add, Max), Value: g.mixture(s).Expr, Spelling: g.IntN(6)}}
}

// atomicAddition adds a term, which cannot read the target.
func (g *author) atomicAddition(s scope, target Element) Update {
	return Update{Target: target, Op: Add, Value: g.term(s).Expr, Atomic: true, Spelling: g.IntN(6)}
}

// callStatement calls a subroutine, or takes a subscript from a function that may have side effects.
func (g *author) callStatement(s scope) []Stmt {
	call, found := g.call(s, func(*Function) bool { return true })
	if !found {
		return nil
	}
	if call.Function.Result == nil {
		return []Stmt{call}
	}
	// Neither language says whether the rest of the statement is evaluated before the call.
	called := effectsOf(call)
	arrays := filter(leafGrants(s, writable), func(a grant) bool {
		v := a.variable
		touched := filter(called.owners, func(owner *Variable) bool { return g.mayOverlap(owner, v) })
		return a.pins == nil && len(v.Extents) == 1 && v.Extents[0] >= shortLength && len(touched) == 0
	})
	if len(arrays) == 0 {
		return nil
	}
	target := Element{choice(g, arrays...).variable, []Expr{call}}
	return []Stmt{Assign{Target: target, Value: Constant(g.IntN(shortLength))}}
}

// newLoop returns a loop with no body whose index stays below limit, and the scope inside it.
func (g *author) newLoop(s scope, end Expr, limit int) (*Loop, scope) {
	index := &Variable{Name: g.name("i"), Type: Int32}
	loop := &Loop{Index: index, DeclaresIndex: !g.fortran, From: Constant(0), Limit: end, Step: Constant(1)}
	switch {
	case loop.DeclaresIndex:
	case g.caller != nil:
		g.caller.Locals = append(g.caller.Locals, index)
	default:
		g.program.Scratch = append(g.program.Scratch, index)
	}
	s.indices = append(s.indices[:len(s.indices):len(s.indices)], value{Element{Variable: index}, Int32, 0, limit - 1})
	s.budget /= limit
	s.level++
	return loop, s
}

// sequentialLoop has no directive, and its body may change its bound. That changes the trip count in C, but
// not in Fortran.
func (g *author) sequentialLoop(s scope) *Loop {
	end := g.counter(s).Expr
	everyTrip := s
	everyTrip.budget /= shortLength
	if call, found := g.call(everyTrip, (*Function).hasResult); found && g.chance(30) {
		end = call
	}
	loop, inside := g.newLoop(s, end, shortLength)
	loop.Inclusive = g.chance(60)
	loop.Body = g.statements(inside, g.between(1, 2))
	if bound, isVariable := end.(Element); isVariable {
		changes := func(f *Function) bool { return !f.hasResult() && f.effects.written[bound.Variable.owner()] }
		if call, found := g.call(inside, changes); found {
			loop.Body[0] = call
		}
	}
	return loop
}
