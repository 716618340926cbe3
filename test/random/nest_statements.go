package random

import "slices"

// A sink is the target of a reduction or of a sequential accumulation. Nothing reads it meanwhile.
type sink struct {
	target Element
	op     Op
	bound  int // on its magnitude, after all the updates generated so far
	starts int // how many times it is started afresh
}

func (g *nester) newSink(target Element, starts int) *sink {
	op := pick(g.generator, Add, Add, Add, Add, Add, Max, Min, Multiply)
	if g.chance(10) || g.sometimes(nans, 60) {
		op = pick(g.generator, Max, Min)
	}
	return &sink{target: target, op: op, bound: digit, starts: starts}
}

// start is a first value that does not hide the updates.
func (g *nester) start(total *sink) int {
	return map[Op]int{Add: g.IntN(3), Multiply: g.between(1, 3), Max: -digit, Min: digit}[total.op]
}

// feed updates a sink with a value, or with something that depends on it.
func (g *nester) feed(s site, total *sink, v value) Stmt {
	t, repeats := total.target.Variable.Type, iterations(s.axes)/total.starts
	u := Update{Target: total.target, Op: total.op, Spelling: g.IntN(12)}
	switch total.op {
	case Add:
		v = g.narrow(v, min(termLimit, (capacity(t)-total.bound)/repeats/2))
		total.bound += v.magnitude() * repeats
	case Multiply:
		factor := Expr(Select{Compare{"<", v.Expr, Constant(g.IntN(3))}, Constant(-1), Constant(1)})
		last := s.axes[len(s.axes)-1]
		if doublings := repeats / last.trips; doublings < 10 && total.bound<<doublings <= capacity(t) {
			factor = Select{Compare{"==", last.index.Expr, Constant(g.between(last.index.low, last.index.high))}, Constant(2), factor}
			total.bound <<= doublings
		}
		v = value{Expr: factor, typ: Int32}
	default:
		// With an index in it, the extreme is in few places, and so missing one shows.
		v = combine(pick(g.generator, Add, Subtract), g.narrow(v, termLimit), pick(g.generator, s.axes...).index)
		if u.SkipsNaN = !t.isInteger() && g.sometimes(nans, 80); u.SkipsNaN {
			v = combine(Add, convert(v, t), value{g.holey(s, t), t, -digit, digit})
		}
		total.bound = max(total.bound, v.magnitude())
	}
	if v.typ > t {
		v = convert(v, t)
	}
	if u.Value = v.Expr; g.sometimes(branches, 30) {
		return If{Condition: g.test(s), Then: []Stmt{u}}
	}
	return u
}

// statements returns a body, in which whatever is computed has an effect on the program's answer.
func (g *nester) statements(s site) (body []Stmt) {
	inherited, count := len(s.locals), 0
	if s.room > 0 {
		count = pick(g.generator, 0, 1, 1, 1, 2, s.room)
		s.room = max(0, s.room-max(count, 1))
	} else if len(g.obstacles) > 0 && g.chance(25) {
		count = 1
	}
	for range count {
		body = append(body, g.statementMaker(s)(&s)...)
	}
	var results []value
	for _, l := range s.locals[inherited:] {
		results = append(results, g.read(s, l))
	}
	if len(results) == 0 && (len(body) == 0 || len(s.sinks) > 0) {
		results = append(results, g.term(s))
	}
	for _, total := range s.sinks {
		if len(results) == 0 {
			results = append(results, g.term(s))
		}
		body, results = append(body, g.feed(s, total, results[0])), results[1:]
	}
	for _, result := range results {
		body = append(body, g.store(s, result))
	}
	return body
}

// statementMaker chooses a kind of statement. A maker adds to the site the locals that it defines.
func (g *nester) statementMaker(s site) func(*site) []Stmt {
	makers := []func(*site) []Stmt{g.temporary, g.reassignment, g.recurrence, g.recurrence, g.accumulation, g.accumulation, g.accumulation, g.accumulation}
	if len(s.parallelAxes()) < 3 {
		makers = append(makers, g.innerNests, pick(g.generator, g.innerNests, g.innerNests, g.wavefront))
	}
	if len(g.obstacles) > 0 && g.chance(55) {
		makers = g.obstacles
	}
	return pick(g.generator, makers...)
}

// store keeps a value in a new array. Where sequential loops would overwrite it, it is added instead.
func (g *nester) store(s site, v value) Stmt {
	kept := s.parallelAxes()
	for _, a := range s.axes {
		if !a.parallel && iterations(kept)*a.trips <= cellBudget && len(kept) < 4 && g.chance(50) {
			kept = append(kept, a)
		}
	}
	to, repeats := g.output(s, g.sumType(), kept...), iterations(s.axes)/iterations(kept)
	t := to.variable.Type
	v = g.narrow(v, (capacity(t)-digit)/repeats)
	to.bound += v.magnitude() * repeats
	g.sources = append(g.sources, to)
	if repeats == 1 && g.chance(80) {
		return Assign{Target: to.own(), Value: v.Expr}
	}
	return Update{Target: to.own(), Op: Add, Value: convert(v, t).Expr, Spelling: g.IntN(12)}
}

// declare makes a variable private: by its scope, by a clause, or, for a scalar, by writing it first.
func (g *nester) declare(s site, v *Variable) []Stmt {
	parallel := s.parallelAxes()
	d := parallel[len(parallel)-1].directive
	switch {
	case d != nil && g.chance(40):
		d.Private = append(d.Private, v)
	case len(v.Extents) > 0 || g.chance(60):
		return []Stmt{Declare{v}}
	}
	g.program.Scratch = append(g.program.Scratch, v)
	return nil
}

func (s *site) define(v *Variable, bound int) {
	s.locals = append(slices.Clip(s.locals), &local{v, bound, len(s.parallelAxes())})
}

func (g *nester) temporary(s *site) []Stmt {
	t := g.scalar("t", g.anyType())
	body := append(g.declare(*s, t.Variable), Assign{Target: t, Value: g.term(*s).Expr})
	s.define(t.Variable, termLimit)
	return body
}

// assignable gives a local that may take any term, after the statements that define it if it is new.
func (g *nester) assignable(s *site) (Element, []Stmt) {
	owners := len(s.parallelAxes())
	mine := slices.DeleteFunc(slices.Clone(s.locals), func(l *local) bool { return l.owners != owners || l.bound != termLimit })
	if len(mine) > 0 {
		return g.read(*s, pick(g.generator, mine...)).Expr.(Element), nil
	}
	body := g.temporary(s)
	return Element{Variable: s.locals[len(s.locals)-1].variable}, body
}

// change gives a local a value that depends on its old one.
func (g *nester) change(s site, t Element) Stmt {
	old := value{t, t.Variable.Type, -termLimit, termLimit}
	return Assign{Target: t, Value: g.narrow(combine(Subtract, g.term(s), old), termLimit).Expr}
}
