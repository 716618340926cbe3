package simd

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// Available is true where the code for vectors can be compiled. It may only be the whole test of an If.
var Available = ir.Invoke(prim.HasVectors, ir.Int)

// Chooser decides which loops get lanes, and how.
type Chooser struct {
	Passes lower.Passes
	// Apart gives a test, to be made before a loop, that its different bases do not overlap; or nil.
	Apart func(*ir.For) ir.Expr
}

// choice is a form for a nest, with its price for one iteration.
type choice struct {
	form
	nest   *nest
	block  *block
	width  width
	parts  int64
	cycles float64
	// assumesApart is set if it is right only where different bases do not overlap.
	assumesApart bool
	// streams is set if it may prefetch.
	streams bool
	// inner is the choice for the loop around which a nest is jammed.
	inner     *choice
	innerLoop *ir.For
}

const (
	// startCost is for setting a vector loop up, and foldCost for merging the lanes of a reduction.
	startCost = 6
	foldCost  = 10
	// leastGain is the margin by which vectors must win, since estimates are rough and code is not free.
	leastGain = 1.15
	// A loop over a list of unforeseeable length must be this long to repay a second loop for its rest.
	leastListTrips = 32
)

// Vectorize returns code that runs an independent loop on vectors, with a remark that says how. If the
// loop is better left as it is, the code is nil, and the remark may say why.
func (c *Chooser) Vectorize(loop *ir.For) (code ir.Stmt, remark string) {
	n, why := prepare(loop)
	if why != "" {
		return nil, "not in Gangway's own vectors, because " + why
	}
	plain := n.pricer(1, inOrder)
	plain.choices = c.innerPrice
	cycles := plain.iteration(n.loop, func() float64 { return plain.block(n.counted.Body) })
	var apart ir.Expr
	if HasLongLoop(n.loop.Body) {
		apart = c.Apart(loop)
	}
	best := c.cheapest(loop, n, apart != nil)
	if best == nil || best.cycles*leastGain > cycles {
		if best = nil; c.Passes.Has(lower.Jam) {
			best = c.jam(n)
		}
	}
	if best == nil {
		return nil, ""
	}
	if !best.assumesApart {
		apart = nil
	}
	best.streams = c.Passes.Has(lower.Stream)
	best.nest.prefetches = best.streams && best.form == inRegisters
	return best.write(loop, apart), best.describe()
}

// innerPrice gives the cycles of a whole inner loop, were it to have the lanes.
func (c *Chooser) innerPrice(loop *ir.For) (float64, bool) {
	if loop.Plan == nil || !loop.Plan.Independent {
		return 0, false
	}
	n, why := prepare(loop)
	if why != "" {
		return 0, false
	}
	best := c.cheapest(loop, n, true)
	if best == nil {
		return 0, false
	}
	return tripsOf(loop)*best.cycles + startCost + foldCost*float64(len(n.reductions)), true
}

// cheapest gives the best form with lanes, or nil if there is none.
func (c *Chooser) cheapest(source *ir.For, n *nest, mayAssume bool) (best *choice) {
	w, hasLoops := n.widthOf(), HasLongLoop(n.loop.Body)
	trips, fixed := ir.ConstOf(n.loop.Trips())
	if fixed && trips < int64(w) || hasLoops && !c.Passes.Has(lower.Outer) || n.suitsCompiler() {
		return nil
	}
	consider := func(other *choice) {
		if fixed && other.form != inBlocks {
			rest := float64(trips % int64(w))
			other.cycles += other.cycles * float64(w-1) * rest / float64(trips)
		}
		if best == nil || other.cycles < best.cycles {
			best = other
		}
	}
	mayAssume = mayAssume && c.Passes.Has(lower.Promote)
	if hasLoops && c.Passes.Has(lower.Jam) {
		if b := findBlock(n, mayAssume); b != nil {
			chosen := b.columns.price(b.columns.widthOf(), inBlocks, b.staged)
			chosen.block, chosen.assumesApart, chosen.cycles = b, b.assumesApart, chosen.cycles*tripsOf(b.columns.loop)
			consider(chosen)
		}
	}
	if (ir.IsConst(n.loop.Step, 1) || ir.IsConst(n.loop.Step, -1)) && n.suitsStrips() {
		consider(n.price(w, inStrips, nil))
	}
	promoted := false
	if hasLoops && mayAssume {
		n, _ = prepare(source)
		promoted = n.promote()
	}
	chosen := n.price(w, inRegisters, nil)
	chosen.assumesApart = promoted
	consider(chosen)
	return best
}

func (n *nest) price(w width, f form, staged []ir.Expr) *choice {
	p := n.pricer(w, f)
	p.staged = staged
	if f == inBlocks {
		p.parts = blockRows * blockParts
	}
	cycles := p.iteration(n.loop, func() float64 { return p.block(n.loop.Body) })
	if f == inRegisters && !n.isSmall() {
		p.parts = 1 // one slow chain is little of so much code
	}
	return &choice{form: f, nest: n, width: w, parts: p.parts, cycles: cycles / float64(w)}
}

// suitsCompiler reports whether a loop is of the simple kind, on short integers or interleaved data, for
// which the C compiler has wider vectors or shuffles.
func (n *nest) suitsCompiler() bool {
	if len(n.reductions) > 0 || ir.Has[*ir.If](n.loop.Body) || ir.Has[*ir.Call](n.loop.Body) || HasLongLoop(n.loop.Body) {
		return false
	}
	lanes, special, plain := n.lanes(&ir.VarSet{}), false, true
	eachAccess(n.loop.Body, func(place ir.Expr, _ bool) {
		own, bytes := lanes.place(place), ir.SizeOf(place.Type())
		if !own.isZero() && !n.own.Has(ir.RootOf(place)) {
			special, plain = special || bytes < 4 || !own.is(bytes), plain && !own.guessed && !own.irregular && own.distance() <= 4*bytes
		}
	})
	ir.EachExpr(n.loop.Body, func(e ir.Expr) {
		if isLibraryMaths(e) {
			plain = false
		}
	})
	return special && plain
}

// write gives the chosen form, followed by the loop itself for the iterations that are left over. Those
// are all of them if a test fails, or where there are no vectors.
func (c *choice) write(loop *ir.For, apart ir.Expr) ir.Stmt {
	whole, fast, dense := &ir.Block{Origin: loop.Origin}, ir.NewBlock(), &ir.VarSet{}
	isList := readsMemory(loop.Start)
	loop.Start = whole.Hold(loop.Var.Name+"_start", loop.Start)
	rest := ir.Use(whole.Let(loop.Var.Name+"_rest", loop.Start))
	whole.Add(&ir.If{Cond: Available, Then: fast, Else: ir.NewBlock()})

	if isList && c.streams {
		c.nest.prefetchList(fast, loop.Start)
	}
	count := loop.Trips()
	if len(loop.Plan.Last) > 0 {
		count = ir.Arith(ir.Sub, count, ir.LongConst(1))
	}
	// Around long loops, even a few iterations are worth a vector with some lanes off.
	masksTail := c.form != jammed && HasLongLoop(c.nest.loop.Body) && c.nest.isSmall()
	if c.form != inBlocks && !masksTail {
		count = ir.Arith(ir.BitAnd, count, ir.LongConst(-int64(c.width)))
	}
	s := span{loop.Start, loop.Step, fast.Hold("count", count)}
	code, tests := ir.NewBlock(), []ir.Expr{loop.Plan.Condition, apart}
	switch c.form {
	case inBlocks:
		c.block.write(code, s, c.width, dense)
		tests = append(tests, c.block.fits())
	case jammed:
		c.jammed(code, s)
	case inStrips:
		whole, tail := s, ir.NewBlock()
		if masksTail {
			wide := ir.Compare(ir.Ge, s.count, ir.LongConst(leastStripLanes))
			whole.count = code.Hold("whole", ir.Choose(wide, ir.Arith(ir.BitAnd, s.count, ir.LongConst(-int64(c.width))), ir.LongConst(0)))
			left := code.Hold("left", ir.Arith(ir.Sub, s.count, whole.count))
			c.nest.inRegisters(tail.When(left), span{s.at(whole.count), s.step, left}, c.width, 1, true, dense)
		}
		c.nest.inStrips(code, whole, c.width, dense)
		code.Add(tail.Stmts...)
	default:
		c.nest.inRegisters(code, s, c.width, c.parts, masksTail, dense)
	}
	code.Set(rest, s.at(s.count))
	test := ir.Compare(ir.Gt, s.count, ir.LongConst(0))
	if isList && c.cycles < 2 {
		test = ir.Compare(ir.Ge, s.count, ir.LongConst(leastListTrips))
	}
	for _, stride := range dense.List {
		tests = append(tests, ir.Compare(ir.Eq, ir.Use(stride), ir.LongConst(1)))
	}
	for _, more := range tests {
		if more != nil && !ir.IsConst(more, 1) {
			test = ir.Logical(ir.And, test, more)
		}
	}
	fast.When(test).Stmts = code.Stmts
	dropPlans(fast)

	dropPlans(loop)
	ir.Each(loop, func(s *ir.For) {
		if isLong(s) && !HasLongLoop(s.Body) {
			s.Body.Stmts = slices.Insert(s.Body.Stmts, 0, ir.Stmt(lower.Call(prim.LeftOver)))
		}
	})
	loop.Start = rest
	whole.Add(loop)
	return whole
}

func dropPlans(code ir.Stmt) {
	ir.Each(code, func(s *ir.For) { s.Plan, s.Directive = nil, nil })
}

func (c *choice) describe() string {
	text := fmt.Sprintf("vectors of %d lanes", c.width)
	switch {
	case c.form == jammed:
		return c.describeJam()
	case c.form == inBlocks:
		text = fmt.Sprintf("unrolled by %d and jammed, with %d %s across loop '%s', and '%s' copied into panels",
			blockRows, blockParts, text, c.nest.loop.Var.Name, ir.Format(c.block.staged[0]))
	case c.form == inStrips:
		return text + fmt.Sprintf(", moved inside its inner loops in strips of %d", stripLanes)
	case c.parts > 1:
		text += fmt.Sprintf(", %d at a time", c.parts)
	}
	if c.form == inRegisters && HasLongLoop(c.nest.loop.Body) {
		text += ", around its inner loops"
	}
	if c.nest.promoted != nil {
		text += ", keeping '" + ir.Format(c.nest.promoted) + "' in a register"
	}
	if c.nest.traffic != nil {
		text += ", prefetching and streaming if its data outgrows the cache"
	}
	return text
}

// isSmall reports whether another copy of the nest would take little time to compile.
func (n *nest) isSmall() bool {
	const mostNodes = 1200
	nodes := 0
	ir.EachExpr(n.loop.Body, func(ir.Expr) { nodes++ })
	return nodes <= mostNodes
}
