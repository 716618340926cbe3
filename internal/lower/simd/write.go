package simd

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// Available is true where the code for vectors can be compiled. It may only be the whole test of an If.
var Available = ir.Invoke(prim.HasVectors, ir.Int)

// leastListTrips is how long a list of unforeseeable length must be to repay a second loop for its rest.
const leastListTrips = 32

// writer takes the steps of a form, on the nest that was prepared for a loop.
type writer struct {
	*Code
	source      *ir.For
	nest        *nest
	form        ir.Form
	mayPrefetch bool

	// tests holds what must be true for the vectors to run, and dense the strides that must also be 1.
	tests   []ir.Expr
	dense   ir.VarSet
	outcome outcome
}

// write gives the vectors, followed by the loop itself for the iterations that are left over. Those are all of them if
// a test fails, or where there are no vectors.
//
//	for i = 0; i < n                    rest = 0
//	    body(i)                         if (vectors && tests)
//	                                        for i = 0; i < n - n % 4; i += 4
//	                                            body(i + {0, 1, 2, 3})
//	                                        rest = n - n % 4
//	                                    for i = rest; i < n
//	                                        body(i)
func (w *writer) write() ir.Stmt {
	loop := w.source
	whole := &ir.Block{Origin: loop.Origin}
	isList := readsMemory(loop.Start)
	loop.Start = whole.Hold(loop.Var.Name+"_start", loop.Start)
	rest := ir.Use(whole.Let(loop.Var.Name+"_rest", loop.Start))
	fast := ir.NewBlock()
	choice := &ir.If{Cond: Available, Then: fast, Else: ir.NewBlock()}
	whole.Add(choice)
	if isList && w.mayPrefetch && w.form.Lanes > 0 {
		w.nest.prefetchList(fast, loop.Start)
	}

	s := span{loop.Start, loop.Step, fast.Hold("count", w.count())}
	enough := ir.Compare(ir.Gt, s.count, ir.LongConst(0))
	if isList && w.form.Cycles < 2 {
		enough = ir.Compare(ir.Ge, s.count, ir.LongConst(leastListTrips))
	}
	w.tests = []ir.Expr{loop.Plan.Condition}
	code := ir.NewBlock()
	w.takeSteps(code, s)
	code.Set(rest, s.at(s.count))
	fast.When(w.allTests(enough)).Stmts = code.Stmts
	dropPlans(fast)

	w.keepScalar(loop)
	switch {
	case isList || !w.leavesNothing(enough):
		loop.Start = rest
		whole.Add(loop)
	case !w.IsWidest:
		choice.Else.Add(loop)
	}
	return whole
}

// leavesNothing reports whether the vectors run every iteration, given the test that there are enough for them.
func (w *writer) leavesNothing(enough ir.Expr) bool {
	runsAll := w.form.Lanes > 0 && (w.form.Panels || w.masksTail())
	return runsAll && !w.nest.keepsLast && w.allTests(enough) == enough
}

// count gives how many iterations the vectors run.
func (w *writer) count() ir.Expr {
	count := w.source.Trips()
	if w.nest.keepsLast {
		count = ir.Arith(ir.Sub, count, ir.LongConst(1))
	}
	switch {
	case w.form.Lanes == 0:
		return roundedDown(count, w.form.Rows)
	case w.form.Panels || w.masksTail():
		return count
	}
	return roundedDown(count, w.form.Lanes)
}

// masksTail reports whether the last few iterations get a vector with some lanes off. That pays around long loops.
func (w *writer) masksTail() bool {
	return w.cpu().hasLongLoop(w.nest.loop.Body) && w.nest.isSmall() || w.nest.masksLastVector()
}

// masksLastVector reports whether it pays even without those.
func (n *nest) masksLastVector() bool {
	return n.cpu.Vectors.CheapMasks && n.readsAdjacently() || !n.isSmall() && n.isMostlyPrivate()
}

// isMostlyPrivate reports whether few of a nest's accesses go to memory that would need a mask.
func (n *nest) isMostlyPrivate() bool {
	lead := 0
	eachAccess(n.loop.Body, func(place ir.Expr, _ bool) {
		if n.own.Has(ir.VarOf(ir.Outermost(place))) {
			lead++
		} else if n.varies(place) {
			lead -= 3
		}
	})
	return lead > 0
}

func (w *writer) takeSteps(code *ir.Block, s span) {
	w.outcome.form = w.form
	switch {
	case w.form.Panels:
		w.inBlocks(code, s)
	case w.form.Rows > 0:
		w.aroundRowSum(code, s)
	case w.form.Strip > 0:
		w.inStrips(code, s)
	default:
		w.inRegisters(code, s)
	}
}

func (w *writer) inBlocks(code *ir.Block, s span) {
	b := findBlock(w.nest, w.form.Promotes)
	if b.assumesApart {
		w.tests = append(w.tests, w.apartTest(w.source))
	}
	w.tests = append(w.tests, b.fits())
	w.outcome.across = b.columns.loop.Var
	w.outcome.shared = b.shared[0]
	b.write(code, s, w.form, &w.dense)
}

// aroundRowSum gives vectors to the loop along the rows, and then jams the rows.
func (w *writer) aroundRowSum(code *ir.Block, s span) {
	rows, sum := w.nest.loop, w.nest.rowSum()
	along, _ := w.cpu().prepare(sum)
	form, _ := cheapest(along.forms())
	form.Parts = 1 // the rows hide the latency
	inner := &writer{Code: w.Code, source: sum, nest: along, form: form}
	ir.Transform(rows.Body, func(s ir.Stmt) ir.Stmt {
		if s != ir.Stmt(sum) {
			return nil
		}
		return inner.write()
	})
	w.outcome.form.Lanes = form.Lanes
	w.outcome.form.Parts = form.Parts
	w.outcome.across = sum.Var
	unrollAndJam(code, rows.Origin, rows.Var, s, rows.Body, w.form.Rows)
}

func (w *writer) inStrips(code *ir.Block, s span) {
	lanes := w.cpu().width(w.form.Lanes)
	whole, tail := s, ir.NewBlock()
	if w.masksTail() {
		isWide := ir.Compare(ir.Ge, s.count, ir.LongConst(leastStripLanes))
		whole.count = code.Hold("whole", ir.Choose(isWide, roundedDown(s.count, w.form.Lanes), ir.LongConst(0)))
		left := code.Hold("left", ir.Arith(ir.Sub, s.count, whole.count))
		w.nest.inRegisters(tail.When(left), span{s.at(whole.count), s.step, left}, lanes, 1, true, &w.dense)
	}
	w.nest.inStrips(code, whole, lanes, w.form.Strip, &w.dense)
	code.Add(tail.Stmts...)
}

func (w *writer) inRegisters(code *ir.Block, s span) {
	n, masksTail := w.nest, w.masksTail()
	if w.form.Promotes {
		w.tests = append(w.tests, w.apartTest(w.source))
		n.promote()
	}
	n.prefetches = w.mayPrefetch
	w.outcome.promoted = n.promoted
	w.outcome.isOuter = w.cpu().hasLongLoop(n.loop.Body)
	w.outcome.streams = n.traffic != nil
	n.inRegisters(code, s, w.cpu().width(w.form.Lanes), w.form.Parts, masksTail, &w.dense)
}

func (w *writer) allTests(first ir.Expr) ir.Expr {
	all := first
	for _, test := range w.tests {
		if test != nil && !ir.IsConst(test, 1) {
			all = ir.Logical(ir.And, all, test)
		}
	}
	return andDense(all, &w.dense)
}

// andDense adds to a test that some strides are 1.
func andDense(test ir.Expr, strides *ir.VarSet) ir.Expr {
	for _, stride := range strides.List {
		test = ir.Logical(ir.And, test, ir.Compare(ir.Eq, ir.Use(stride), ir.LongConst(1)))
	}
	return test
}

// keepScalar stops the C compiler from spending time on vectors for a loop that only runs what is left over.
func (w *writer) keepScalar(loop *ir.For) {
	dropPlans(loop)
	ir.Each(loop, func(s *ir.For) {
		if w.cpu().isLong(s) && !w.cpu().hasLongLoop(s.Body) {
			s.Body.Stmts = slices.Insert(s.Body.Stmts, 0, ir.Stmt(lower.Call(prim.LeftOver)))
		}
	})
}

func dropPlans(code ir.Stmt) {
	ir.Each(code, func(s *ir.For) {
		s.Plan = nil
		s.Directive = nil
	})
}
