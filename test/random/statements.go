package random

import (
	"math"
	"slices"
)

var levels = []string{"gang", "worker", "vector"}

// loop returns a nest of the given depth.
func (g *generator) loop(s scope, depth int) *Loop {
	if s.redundant && g.region.Gangs == nil && depth > 1 && g.chance(15) {
		steps, index := g.header(&s, 3, nil)
		s.indices = append(slices.Clone(s.indices), index)
		steps.Body = []Stmt{g.loop(s, depth-1)}
		return steps
	}

	directive, claimed := g.directive(&s)
	associated := 1
	if directive != nil && depth > 1 && g.chance(35) {
		associated = g.between(2, depth)
	}
	g.associate(directive, associated)

	// The bounds of associated loops may use only the indices outside all of them.
	loops, indices := make([]*Loop, associated), make([]value, associated)
	for at := range loops {
		loops[at], indices[at] = g.header(&s, g.extent(s.budget, depth-at), s.indices)
		loops[at].claimed = claimed
		if at > 0 {
			loops[at-1].Body = []Stmt{loops[at]}
		}
	}
	s.indices = slices.Concat(s.indices, indices)
	if claimed {
		s = g.claim(s, indices)
	}
	if directive != nil {
		s = g.addReductions(s, directive)
	}
	loops[0].Directive = directive
	loops[associated-1].Body = g.body(s, directive, depth-associated)
	return loops[0]
}

// directive chooses a loop's directive, if any, and reports whether it claims independence.
func (g *generator) directive(s *scope) (d *Directive, claimed bool) {
	inKernels := g.region.Construct == Kernels
	d = &Directive{}
	switch {
	case s.redundant || !s.unclaimed && g.chance(45) && (!inKernels || g.chance(50)):
		claimed = true
		if inKernels || g.chance(20) {
			d.Schedule = Independent
		}
	case s.unclaimed && len(s.indices) == 0 || g.chance(30):
		if !inKernels || g.chance(30) {
			d.Schedule = Auto
		}
	case g.chance(20):
		return &Directive{Schedule: Seq}, false
	default:
		return nil, false
	}
	for level := s.level; level < len(levels); level++ {
		if !s.unclaimed && g.chance(35) {
			d.Levels, s.level = append(d.Levels, levels[level]), level+1
		}
	}
	if claimed {
		// The outermost independent loop is the gang loop, whether or not it says so.
		s.level, s.redundant = max(s.level, 1), false
	}
	return d, claimed
}

func (g *generator) associate(d *Directive, loops int) {
	if d != nil && d.Schedule != Seq && loops <= 3 && g.chance(10+25*min(loops-1, 1)) {
		for range loops {
			d.Tile = append(d.Tile, pick(g, 0, 1, 2, 3, 4, 8, 32))
		}
	} else if loops > 1 {
		d.Collapse = loops
	}
}

// extent shares a budget of iterations among the loops that remain in a nest.
func (g *generator) extent(budget, loops int) int {
	fair := int(math.Pow(float64(budget), 1/float64(loops)))
	switch choice := g.IntN(40); {
	case choice == 0:
		return 0
	case choice < 5:
		return min(budget, g.between(1, 3))
	default:
		return min(budget, 700, g.between((fair+1)/2, fair*3/2))
	}
}

// header returns a loop with no body whose index stays below extent, and spends the scope's budget.
// Its bounds may use the outer indices.
func (g *generator) header(s *scope, extent int, outer []value) (*Loop, value) {
	low, end := constant(pick(g, 0, 0, 0, 0, 1, 1, 2)), g.size(extent)
	if extent < 3 && g.chance(80) {
		low = constant(0)
	}
	followsOuter := len(outer) > 0 && g.chance(20)
	if followsOuter {
		if index := pick(g, outer...); g.chance(50) {
			low = index
		} else if index.high < s.budget {
			end = combine(Add, index, constant(g.IntN(2)))
		}
	}
	s.budget /= max(1, end.high)

	loop := &Loop{
		Index:         &Variable{Name: g.name("i"), Type: pick(g, Int32, Int32, Int32, Int64, Int16)},
		DeclaresIndex: g.chance(70),
		From:          low.Expr,
		Limit:         end.Expr,
		Step:          Constant(1),
	}
	// An outer index might not fit in a narrower one, so no compiler could infer where that starts.
	if followsOuter && loop.Index.Type == Int16 {
		loop.Index.Type = Int32
	}
	if !loop.DeclaresIndex {
		g.program.Scratch = append(g.program.Scratch, loop.Index)
	}
	if g.chance(20) {
		loop.Step = g.size(g.between(1, 3)).Expr
	}
	last := combine(Subtract, end, constant(1))
	if g.chance(20) {
		loop.From, loop.Limit, loop.Down, loop.Inclusive = last.Expr, low.Expr, true, true
	} else if g.chance(15) {
		loop.Limit, loop.Inclusive = last.Expr, true
	}
	return loop, value{Element{Variable: loop.Index}, loop.Index.Type, low.low, max(low.low, last.high)}
}

// addReductions gives a directive the clause for each reduction that spans its loop.
func (g *generator) addReductions(s scope, d *Directive) scope {
	s.grants = slices.Clone(s.grants)
	for at, access := range s.grants {
		if access.mode == awaitingReduction || access.mode == reducing {
			s.grants[at].mode = reducing
			d.Reductions = append(d.Reductions, Reduction{access.op, access.variable})
			g.target(access.variable)
			access.variable.irregular, access.variable.reduced = true, true
		}
	}
	return s
}

func (g *generator) body(s scope, d *Directive, depth int) []Stmt {
	var body []Stmt
	for range pick(g, 0, 0, 1, 1, 2) {
		var setup []Stmt
		s, setup = g.private(s, d)
		body = append(body, setup...)
	}
	if depth == 0 {
		for range g.between(1, 3) {
			body = append(body, g.statement(s)...)
		}
		return body
	}
	if g.chance(20) {
		body = append(body, g.statement(s)...)
	}
	if inner := g.loop(s, depth); g.chance(10) {
		body = append(body, If{Condition: g.condition(s), Then: []Stmt{inner}})
	} else {
		body = append(body, inner)
	}
	if g.chance(10) {
		body = append(body, g.loop(s, 1))
	}
	if len(body) > 1 || g.chance(20) {
		body = append(body, g.statement(s)...)
	}
	return body
}

// private adds a variable that each iteration sets before it reads. It is declared in the body, or
// named by the directive, or left for the compiler to find private.
func (g *generator) private(s scope, d *Directive) (scope, []Stmt) {
	v := g.variable("t", pick(g, 0, 0, 0, 1))
	var setup []Stmt
	switch {
	case d != nil && g.chance(40):
		d.Private = append(d.Private, v)
		g.program.Scratch = append(g.program.Scratch, v)
	case len(v.Extents) == 0 && g.chance(50):
		g.program.Scratch = append(g.program.Scratch, v)
	default:
		setup = append(setup, Declare{v})
	}

	initial := g.shrink(g.expression(s, 1))
	if len(v.Extents) == 0 {
		setup = append(setup, Assign{Target: Element{Variable: v}, Value: initial.Expr})
	} else {
		v.Extents[0], v.fixed = pick(g, 2, 5, 8, 24), true
		index := &Variable{Name: g.name("i"), Type: Int32}
		at := value{Element{Variable: index}, Int32, 0, v.Extents[0]}
		fill := Assign{Target: Element{v, []Expr{at.Expr}}, Value: g.shrink(combine(Add, initial, at)).Expr}
		setup = append(setup, &Loop{Index: index, DeclaresIndex: true,
			From: Constant(0), Limit: Constant(v.Extents[0]), Step: Constant(1), Body: []Stmt{fill}})
	}
	return s.with(grant{variable: v, mode: writable, reducible: true}), setup
}

// statement returns one statement, or none where nothing may be written.
func (g *generator) statement(s scope) []Stmt {
	targets := s.granted(writable, reducing, atomicOnly)
	if len(targets) == 0 {
		return nil
	}
	if g.chance(15) {
		conditional := If{Condition: g.condition(s), Then: g.statement(s)}
		if g.chance(40) {
			conditional.Else = g.statement(s)
		}
		return []Stmt{conditional}
	}

	// The earlier of two draws favours the program's data over private variables.
	access := targets[min(g.IntN(len(targets)), g.IntN(len(targets)+2))]
	v := access.variable
	g.target(v)
	target, operand := g.element(s, access), g.shrink(g.expression(s, g.IntN(3)))
	if access.mode == writable {
		if g.chance(55) {
			byCall := g.chance(8)
			v.irregular = v.irregular || byCall
			return []Stmt{Assign{target, operand.Expr, byCall}}
		}
		access.op = g.updateOp(v)
	}
	if access.op == Multiply {
		operand = value{Select{g.condition(s), Constant(-1), Constant(1)}, Int32, -1, 1}
	} else if v.Type != Float64 {
		// A sum in Float32 would round, and the bitwise operators take only integers.
		operand = integer(operand)
	}
	return []Stmt{Update{Target: target, Op: access.op, Value: operand.Expr, Atomic: access.mode == atomicOnly, Spelling: g.IntN(6)}}
}

func (g *generator) target(v *Variable) { v.written, g.used[v], g.changed[v] = true, true, true }

// updateOp chooses an associative operator that keeps a variable within its range.
func (g *generator) updateOp(v *Variable) Op {
	switch {
	case v.wide && g.chance(75):
		return Add
	case v.Type.isInteger() && g.chance(50):
		return pick(g, And, Or, Xor, Xor)
	case (v.wide || !v.Type.isInteger()) && g.chance(25):
		return Multiply // by 1 or -1; mixed with bitwise operators, that would let a small value grow
	default:
		return pick(g, Max, Min)
	}
}
