package random

import "slices"

// cellBudget bounds the parallel iterations of a nest, and so the arrays that it writes.
const cellBudget = 90_000

// tripCounts leave remainders after most vector lengths and tiles, or else none.
var tripCounts = []int{1, 3, 7, 9, 17, 33, 70, 130, 300, 3, 7, 9, 17, 33, 70, 130, 300, 2, 8, 16, 64}

// A span is the numbers from one up to, but not including, another.
type span struct {
	from, limit value
	step        int
	down        bool
}

func (r span) trips() int { return max(1, (r.limit.high-r.from.low+r.step-1)/r.step) }

// uniformSpan often repeats the one before it at the same depth, so that their loops might be fused.
func (g *nester) uniformSpan(s site, most int) span {
	if last, exists := g.spans[len(s.axes)]; exists && last.trips() <= most && g.chance(75) {
		return last
	}
	trips := pick(g.generator, slices.DeleteFunc(slices.Clone(tripCounts), func(n int) bool { return n > max(most, 1) })...)
	if g.chance(3) {
		trips = -g.IntN(2)
	}
	from, r := pick(g.generator, 0, 0, 0, 1, 2), span{step: 1}
	if g.has[oddSteps] {
		r.step, r.down = pick(g.generator, 1, 1, 2, 3), g.chance(40)
	}
	r.from, r.limit = constant(from), g.size(from+trips*r.step)
	g.spans[len(s.axes)] = r
	return r
}

// anySpan may also be triangular, or come from data.
func (g *nester) anySpan(s site, most int) span {
	if len(s.axes) == 0 || !g.sometimes(raggedBounds, 60) {
		return g.uniformSpan(s, most)
	}
	outer := pick(g.generator, s.axes...).index
	r := pick(g.generator,
		span{from: constant(0), limit: combine(Add, outer, constant(g.IntN(2)))},
		span{from: combine(Add, outer, constant(g.IntN(2))), limit: g.size(outer.high + 1)})
	if g.chance(40) {
		r.from, r.limit = constant(0), mask(g.table(s), pick(g.generator, 3, 7, 31))
		if g.chance(50) {
			r.from = mask(g.table(s), 7)
		}
	}
	r.step, r.down = 1, g.chance(20)
	if r.trips() > most {
		return g.uniformSpan(s, most)
	}
	return r
}

// loop returns one with no body yet.
func (g *nester) loop(s site, r span) (*Loop, *axis) {
	index := &Variable{Name: g.name("i"), Type: Int32}
	l := &Loop{Index: index, DeclaresIndex: s.pure || g.chance(70), From: r.from.Expr, Limit: r.limit.Expr, Step: Constant(r.step)}
	if r.down {
		l.From, l.Limit, l.Down, l.Inclusive = plus(l.Limit, -1), l.From, true, true
	}
	if !l.DeclaresIndex {
		g.program.Scratch = append(g.program.Scratch, index)
	}
	return l, newAxis(index, r)
}

func newAxis(index *Variable, r span) *axis {
	highest := max(r.from.low, r.limit.high-1)
	return &axis{index: value{Element{Variable: index}, Int32, r.from.low, highest}, highest: highest, trips: r.trips()}
}

func (g *nester) countedLoop(s site, limit value, body func(site) []Stmt) *Loop {
	l, a := g.loop(s, span{from: constant(0), limit: limit, step: 1})
	l.Body = body(s.inside(a))
	return l
}

func (g *nester) tripsLeft(s site) int { return g.budget / iterations(s.axes) }

func (g *nester) cellsLeft(s site) int {
	return min(g.tripsLeft(s), cellBudget/iterations(s.parallelAxes()))
}

// sequentialLoop runs in order, and its body may end it early.
func (g *nester) sequentialLoop(s site, r span, body func(site) []Stmt) *Loop {
	l, a := g.loop(s, r)
	if g.chance(25) {
		l.Directive = &Directive{Schedule: Seq, Reductions: reductions(s)}
	}
	inner := s.inside(a)
	l.Body = slices.Concat(g.jump(inner, l.Directive == nil && g.chance(60)), body(inner))
	return l
}

func (g *nester) jump(s site, leaves bool) []Stmt {
	if !g.sometimes(jumps, 50) {
		return nil
	}
	return []Stmt{If{Condition: Compare{"<", Constant(g.between(3, 8)), g.load(s).Expr}, Then: []Stmt{Jump{leaves}}}}
}

func reductions(s site) (clauses []Reduction) {
	for _, total := range s.sinks {
		if len(total.target.Subscripts) == 0 {
			clauses = append(clauses, Reduction{total.op, total.target.Variable})
		}
	}
	return clauses
}

// parallelNest returns tightly nested loops. body is also given their axes.
func (g *nester) parallelNest(s site, depth int, body func(site, []*axis) []Stmt) *Loop {
	s.sinks = slices.DeleteFunc(slices.Clone(s.sinks), func(total *sink) bool { return len(total.target.Subscripts) > 0 })
	joined := depth > 1 && g.chance(35)
	var loops []*Loop
	var d *Directive
	claimed := false
	for at := range depth {
		choose := g.anySpan
		if joined {
			choose = g.uniformSpan
		}
		l, a := g.loop(s, choose(s, g.cellsLeft(s)))
		if at == 0 || !joined {
			d, claimed = g.directive(&s, joined || at == depth-1)
			l.Directive = d
		}
		l.claimed, a.parallel, a.claimed, a.directive = claimed, true, claimed, d
		if at > 0 {
			loops[at-1].Body = []Stmt{l}
		}
		loops, s = append(loops, l), s.inside(a)
	}
	if joined && claimed && g.chance(25) {
		for range depth {
			d.Tile = append(d.Tile, pick(g.generator, 0, 0, 4, 32))
		}
	} else if joined && d != nil {
		d.Collapse = depth
	}
	loops[depth-1].Body = body(s, s.axes[len(s.axes)-depth:])
	return loops[0]
}

// directive names levels as a program tuned for a GPU would, or leaves the compiler to find the parallelism.
func (g *nester) directive(s *site, last bool) (d *Directive, claimed bool) {
	outermost := len(s.parallelAxes()) == 0
	d = &Directive{Reductions: reductions(*s)}
	if g.region.Construct == Kernels && g.chance(35) || !outermost && g.chance(10) {
		s.level = max(s.level, 1)
		d.Schedule = Auto
		return pick(g.generator, d, nil, nil), false
	}
	if g.region.Construct == Kernels || g.chance(20) {
		d.Schedule = Independent
	}
	switch named := g.chance(60); {
	case named && outermost && last && g.chance(50):
		d.Levels, s.level = []string{"gang", "vector"}, 3
	case named && outermost:
		d.Levels = []string{"gang"}
	case named && s.level < 2 && g.chance(30):
		d.Levels, s.level = []string{"worker"}, 2
	case named && s.level < 3:
		d.Levels, s.level = []string{"vector"}, 3
	}
	s.level = max(s.level, 1)
	return d, true
}

// nestBody sometimes replaces an array that earlier loops have used.
func (g *nester) nestBody(s site, axes []*axis) []Stmt {
	reused := g.reuse(s, axes)
	if reused == nil {
		return append(g.jump(s, false), g.statements(s)...)
	}
	target, bound := reused.own(), reused.bound
	if len(s.axes) > len(s.parallelAxes()) {
		bound = digit // the next sequential iteration may add to it
	}
	return append(g.statements(s), Assign{Target: target, Value: g.narrow(g.term(s), bound).Expr})
}
