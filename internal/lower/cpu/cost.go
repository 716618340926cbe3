package cpu

import (
	"fmt"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/cost"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/opt/simplify"
	"gangway/internal/target"
)

// unknownWork makes a loop fork whenever it has two iterations: a fork costs microseconds, and not
// forking could cost hours.
var unknownWork ir.Expr = &ir.RealConst{Digits: "1e18", T: ir.Double}

// mostCalls bounds the calls whose callees an estimate looks into.
const mostCalls = 32

// estimator works out, before a loop runs, roughly how many operations it will take.
type estimator struct {
	processor *target.Processor
	changing  *ir.VarSet
	same      map[*ir.Var]ir.Expr
	// typical holds the middle value of each enclosing loop's index, which stands in for it in bounds.
	typical         map[*ir.Var]ir.Expr
	outerTrips      ir.Expr
	unknown, uneven bool
	calls           int
}

// estimate gives the work in a whole nest, as a Double, and whether its iterations differ much.
func estimate(s space, processor *target.Processor) (work ir.Expr, uneven bool) {
	body := s.axes[len(s.axes)-1].Loop.Body
	e := &estimator{
		processor: processor,
		changing:  ir.Varying(body),
		typical:   map[*ir.Var]ir.Expr{}, outerTrips: s.axes[0].Trips,
	}
	for _, a := range s.axes {
		e.changing.Add(a.Loop.Var)
		e.typical[a.Loop.Var] = a.At(ir.Arith(ir.Div, a.Trips, ir.LongConst(2)))
	}
	e.same = simplify.SameEachTime(body, e.changing)
	work = ir.Arith(ir.Mul, ir.Cast(s.total, ir.Double), e.iteration(s.axes[len(s.axes)-1].Loop))
	if e.unknown {
		work = unknownWork
	}
	return work, e.uneven
}

// estimateCode is estimate for any code.
func estimateCode(code *ir.Block, processor *target.Processor) (work ir.Expr, uneven bool) {
	e := &estimator{processor: processor, changing: ir.Varying(code), typical: map[*ir.Var]ir.Expr{}}
	e.outerTrips = ir.LongConst(1)
	e.same = simplify.SameEachTime(code, e.changing)
	if work = e.block(code); e.unknown {
		work = unknownWork
	}
	return work, e.uneven
}

func (e *estimator) iteration(loop *ir.For) ir.Expr {
	work := e.block(loop.Body)
	costs := e.processor.Operations
	if loop.Plan == nil || !loop.Plan.Lanes {
		return work
	}
	switch patternOf(loop, e.processor) {
	case inOrder:
		share := &ir.RealConst{Digits: fmt.Sprintf("%.2f", 1/float64(costs.LaneGain)), T: ir.Double}
		return ir.Arith(ir.Mul, work, share)
	case jumping:
		return ir.Arith(ir.Mul, work, ir.Number(costs.MissFactor, ir.Double))
	}
	return work
}

// pattern is how an innermost loop goes through memory.
type pattern int

const (
	inOrder  pattern = iota // element by element, so that loads fill vectors
	withGaps                // within cache lines, as a[2*i] and a[i%n] do
	jumping                 // to another line each time
)

// patternOf gives the worst pattern among a loop's accesses. A loop that computes much hides any of them.
func patternOf(loop *ir.For, processor *target.Processor) (worst pattern) {
	if cost.Of(loop.Body, processor) >= processor.Operations.Math {
		return inOrder
	}
	body := access.NewSurvey(loop.Body)
	for i, stride := range body.Along(loop) {
		switch {
		case stride.Kind == access.Scattered || stride.IsFar(processor.Memory.LineBytes):
			return jumping
		case !stride.IsRegular() || stride.Distance() > ir.SizeOf(body.Accesses[i].Place.Type()):
			worst = withGaps
		}
	}
	return worst
}

func (e *estimator) block(b *ir.Block) ir.Expr {
	fixed, loops := int64(1), ir.Expr(nil)
	var visit func(ir.Stmt) bool
	visit = func(s ir.Stmt) bool {
		fixed += cost.OfOwn(s, e.processor)
		switch s := s.(type) {
		case *ir.Atomic:
			fixed += e.processor.Operations.Atomic
		case *ir.While:
			e.unknown, e.uneven = true, true
		case *ir.Call:
			// A callee's loops have bounds in its own terms.
			e.calls++
			if s.Func == nil || s.Func.Body == nil || e.calls > mostCalls || ir.Has[*ir.For](s.Func.Body) {
				e.unknown = true
			} else {
				ir.Walk(s.Func.Body, visit)
			}
		case *ir.For:
			work := ir.Arith(ir.Mul, e.trips(s), e.iteration(s))
			delete(e.typical, s.Var)
			if loops != nil {
				work = ir.Arith(ir.Add, loops, work)
			}
			loops = work
			return false
		}
		return true
	}
	ir.Walk(b, visit)
	if loops == nil {
		return ir.Number(fixed, ir.Double)
	}
	return ir.Arith(ir.Add, ir.Number(fixed, ir.Double), loops)
}

// maxEstimateSize stops the formula for a deep triangular nest from growing without bound.
const maxEstimateSize = 100

func nodes(e ir.Expr) (count int) {
	ir.Inspect(e, func(ir.Expr) { count++ })
	return count
}

func (e *estimator) changes(x ir.Expr) bool {
	return ir.Contains(x, func(x ir.Expr) bool { return e.changing.Has(ir.VarOf(x)) })
}

func (e *estimator) trips(loop *ir.For) ir.Expr {
	typical, varies := *loop, false
	for _, bound := range []*ir.Expr{&typical.Start, &typical.Limit, &typical.Step} {
		*bound = ir.Replace(*bound, ir.Substitute(e.same))
		if e.changes(*bound) {
			e.uneven, varies, *bound = true, true, ir.Replace(*bound, ir.Substitute(e.typical))
		}
		e.unknown = e.unknown || nodes(*bound) > maxEstimateSize || e.changes(*bound) || ir.Contains(*bound, ir.MayTrap)
	}
	if e.unknown {
		return unknownWork
	}
	// A step known only at run time might be 0 in a loop that never runs.
	if _, fixed := ir.ConstOf(typical.Step); !fixed {
		typical.Step = ir.Choose(typical.Step, typical.Step, ir.LongConst(1))
	}
	trips := typical.Trips()
	middle := ir.Arith(ir.Div, trips, ir.LongConst(2))
	e.typical[loop.Var] = lower.Axis{Start: typical.Start, Step: typical.Step}.At(middle)
	// A loop that is empty in the middle of a triangle still runs at one end.
	if varies {
		trips = ir.Choose(trips, trips, e.outerTrips)
	}
	return ir.Cast(trips, ir.Double)
}
