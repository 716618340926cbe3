package depend

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gangway/internal/ir"
)

// nest is a random loop nest over the pointers a and b, with the invariants n and m.
type nest struct {
	*rapid.T
	loop       *ir.For
	a, b, n, m *ir.Var
	// symbolic lets the nest use n and m, and plain keeps it rectangular and free of conditions.
	symbolic, plain bool
}

func drawNest(t *rapid.T, symbolic, plain bool) *nest {
	pointer := ir.PointerTo(ir.Int)
	g := &nest{
		T: t, symbolic: symbolic, plain: plain,
		a: &ir.Var{Name: "a", Type: pointer}, b: &ir.Var{Name: "b", Type: pointer}, n: &ir.Var{Name: "n", Type: ir.Long}, m: &ir.Var{Name: "m", Type: ir.Long},
	}
	g.loop = g.drawLoop(nil)
	t.Log(ir.Dump(g.loop))
	return g
}

func (g *nest) pick(values ...int64) int64 { return rapid.SampledFrom(values).Draw(g.T, "choice") }

func (g *nest) invariant(constants ...int64) ir.Expr {
	if g.symbolic && g.pick(0, 1) == 1 {
		return ir.Use([]*ir.Var{g.n, g.m}[g.pick(0, 1)])
	}
	return ir.LongConst(g.pick(constants...))
}

func (g *nest) affine(indices []*ir.Var, factors ...int64) ir.Expr {
	sum := ir.LongConst(g.pick(0, 1, -1, 2, 5))
	for _, index := range indices {
		factor := ir.LongConst(g.pick(factors...))
		if g.symbolic && g.pick(0, 0, 1) == 1 {
			factor = g.invariant(4)
		}
		sum = ir.Arith(ir.Add, sum, ir.Arith(ir.Mul, factor, ir.Use(index)))
	}
	return sum
}

func (g *nest) drawLoop(outer []*ir.Var) *ir.For {
	low, high := ir.LongConst(g.pick(0, 1, -2)), g.invariant(2, 3, 5, 8)
	if !g.plain && outer != nil {
		switch index := ir.Use(outer[len(outer)-1]); g.pick(0, 0, 1, 2) {
		case 1:
			low = index
		case 2:
			high = index
		}
	}
	loop := ir.NewBlock().Count(string(rune('i'+len(outer))), low, high)
	if loop.Step = ir.LongConst(g.pick(1, 1, 2, 3)); g.symbolic && g.pick(0, 0, 0, 1) == 1 {
		loop.Step = ir.Arith(ir.Max, ir.Use(g.m), ir.LongConst(1))
	}
	if g.pick(0, 0, 1) == 1 {
		loop.Start, loop.Cmp, loop.Limit, loop.Step = high, ir.Ge, low, ir.Apply(ir.Neg, loop.Step)
	}
	for range g.pick(1, 1, 2) {
		g.drawStatement(loop.Body, append(slices.Clip(outer), loop.Var))
	}
	return loop
}

func (g *nest) drawStatement(b *ir.Block, indices []*ir.Var) {
	if !g.plain && g.pick(0, 0, 1) == 1 {
		branch := &ir.If{Cond: ir.Compare(ir.Eq+ir.Op(g.pick(0, 1, 2, 3, 4, 5)), g.affine(indices, 1, 0, -1, 2), g.invariant(0, 3)), Then: ir.NewBlock(), Else: ir.NewBlock()}
		b.Add(branch)
		b = ir.Blocks(branch)[g.pick(0, 1)]
	}
	if len(indices) < 3 && g.pick(0, 1) == 1 {
		b.Add(g.drawLoop(indices))
		return
	}
	target, value := g.element(g.a, indices), ir.Use(indices[0])
	switch g.pick(0, 1, 2) {
	case 1:
		value = g.element(g.a, indices)
	case 2:
		value = g.element(g.b, indices)
	}
	b.Set(target, value)
}

func (g *nest) element(base *ir.Var, indices []*ir.Var) ir.Expr {
	pointer := ir.Use(base)
	if g.pick(0, 0, 0, 0, 1) == 1 {
		pointer = ir.Cast(pointer, ir.PointerTo(ir.Short))
	}
	return ir.At(pointer, g.affine(indices, 1, 8, 0, 2, -1, 3, 40))
}

func (g *nest) scan() *Scan {
	return NewScan(g.loop, Context{InRegister: func(*ir.Var) bool { return true }})
}

// machine runs a nest, and keeps a record of each byte that it touches.
type machine struct {
	values    map[*ir.Var]int64
	iteration int64
	touches   map[int64][]touch
	// low and high bound the addresses reached through each pointer.
	low, high map[*ir.Var]int64
}

type touch struct {
	iteration int64
	write     bool
}

// run runs the nest with a at address 0, and b at the given one.
func (g *nest) run(b int64) *machine {
	m := &machine{touches: map[int64][]touch{}, low: map[*ir.Var]int64{}, high: map[*ir.Var]int64{}}
	m.values = map[*ir.Var]int64{g.a: 0, g.b: b, g.n: g.pick(4, 0, 1, 2, 7, 9), g.m: g.pick(4, 0, 1, 2, 3, 7, -1)}
	m.exec(g.loop, g.loop)
	return m
}

func (m *machine) exec(s ir.Stmt, outermost *ir.For) {
	switch s := s.(type) {
	case *ir.Block:
		for _, inner := range s.Stmts {
			m.exec(inner, outermost)
		}
	case *ir.If:
		m.exec(ir.Blocks(s)[1-m.eval(s.Cond)], outermost)
	case *ir.For:
		for m.values[s.Var] = m.eval(s.Start); m.eval(ir.Compare(s.Cmp, ir.Use(s.Var), s.Limit)) != 0; m.values[s.Var] += m.eval(s.Step) {
			m.iteration = m.values[outermost.Var]
			m.exec(s.Body, outermost)
		}
	case *ir.Assign:
		m.eval(s.Value)
		m.touch(s.Target.(*ir.Index), true)
	}
}

func (m *machine) touch(e *ir.Index, write bool) {
	size, root := ir.SizeOf(e.Type()), ir.RootOf(e)
	address := m.eval(e.X) + m.eval(e.I)*size
	if _, seen := m.low[root]; !seen {
		m.low[root], m.high[root] = address, address
	}
	m.low[root], m.high[root] = min(m.low[root], address), max(m.high[root], address+size)
	for at := address; at < address+size; at++ {
		m.touches[at] = append(m.touches[at], touch{m.iteration, write})
	}
}

// eval computes by letting the IR's builders fold constants.
func (m *machine) eval(e ir.Expr) int64 {
	constant := func(e ir.Expr) ir.Expr { return ir.LongConst(m.eval(e)) }
	switch e := e.(type) {
	case *ir.IntConst:
		return e.Value
	case *ir.Ref:
		return m.values[e.Var]
	case *ir.Convert:
		return m.eval(e.X)
	case *ir.Index:
		m.touch(e, false)
		return 0
	case *ir.Unary:
		return m.eval(ir.Apply(e.Op, constant(e.X)))
	case *ir.Select:
		return m.eval(ir.Choose(constant(e.Cond), e.Then, e.Else))
	case *ir.Binary:
		if e.Op == ir.And || e.Op == ir.Or {
			return m.eval(ir.Logical(e.Op, constant(e.X), constant(e.Y)))
		} else if e.Op.IsComparison() {
			return m.eval(ir.Compare(e.Op, constant(e.X), constant(e.Y)))
		} else if value, ok := ir.ConstOf(ir.Arith(e.Op, constant(e.X), constant(e.Y))); ok {
			return value
		}
	}
	panic(fmt.Sprintf("cannot compute %s", ir.Format(e)))
}

func (m *machine) hasDependence() bool {
	for _, touches := range m.touches {
		written := slices.ContainsFunc(touches, func(t touch) bool { return t.write })
		if written && slices.ContainsFunc(touches, func(t touch) bool { return t.iteration != touches[0].iteration }) {
			return true
		}
	}
	return false
}

// extent gives the bytes that a footprint covers; low is above high if there are none.
func (m *machine) extent(spans []ir.Span) (low, high int64) {
	low, high = math.MaxInt64, math.MinInt64
	for _, span := range spans {
		if m.eval(span.When) != 0 && m.eval(span.Low) < m.eval(span.High) {
			low, high = min(low, m.eval(span.Low)), max(high, m.eval(span.High))
		}
	}
	return low, high
}

const farAway = 1 << 20

func all(*Access) bool { return true }

func TestProvenLoopsHaveNoDependence(t *testing.T) {
	proven, conditional := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		g := drawNest(t, rapid.Bool().Draw(t, "symbolic"), false)
		v := g.scan().Prove(all)
		if v.Doubt != "" {
			return
		}
		for range 4 {
			m := g.run(g.pick(farAway, 0, 4, -8, 40))
			if v.Condition != nil && m.eval(v.Condition) == 0 {
				continue
			}
			if proven++; v.OnSubscripts {
				conditional++
			}
			if m.hasDependence() {
				t.Fatalf("there is a dependence, though %q holds", v.Proviso)
			}
		}
	})
	if proven < 500 || conditional < 10 {
		t.Errorf("only %d runs were proved independent, %d of them by a test of their subscripts", proven, conditional)
	}
}

func TestDisprovenLoopsHaveADependence(t *testing.T) {
	dependent, found := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		g := drawNest(t, false, false)
		v, real := g.scan().Disprove(all), g.run(farAway).hasDependence()
		if v.Certain && !real {
			t.Fatalf("it is not true that %s", v.Doubt)
		}
		if real {
			dependent++
		}
		if v.Certain {
			found++
		}
	})
	if found < dependent/2 {
		t.Errorf("only %d of %d dependences were found", found, dependent)
	}
}

func TestFootprintsCoverWhatIsTouched(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawNest(t, rapid.Bool().Draw(t, "symbolic"), rapid.Bool().Draw(t, "plain"))
		scan, m := g.scan(), g.run(farAway)
		base := scan.Accesses[slices.IndexFunc(scan.Accesses, isWrite)].Base
		spans := scan.Footprint(base)
		if spans == nil {
			t.Fatal("there is no footprint")
		}
		low, high := m.extent(spans)
		wantLow, touched := m.low[g.a]
		if touched && (low > wantLow || high < m.high[g.a]) {
			t.Fatalf("the footprint, %d to %d, misses some of %d to %d", low, high, wantLow, m.high[g.a])
		}
		if g.plain && low < high && (!touched || low != wantLow || high != m.high[g.a]) {
			t.Fatalf("the footprint, %d to %d, is wider than %d to %d", low, high, wantLow, m.high[g.a])
		}
	})
}
