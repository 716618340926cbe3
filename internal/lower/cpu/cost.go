package cpu

import (
	"fmt"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// unknownWork makes a loop fork whenever it has two iterations: a fork costs microseconds, and not
// forking could cost hours.
var unknownWork ir.Expr = &ir.RealConst{Digits: "1e18", T: ir.Double}

// Costs are in simple operations.
const (
	divisionCost = 12
	mathCost     = 60
	// laneGain is how much cheaper an iteration is as a lane.
	laneGain = 3
	// missFactor is how much dearer one is when it jumps about in memory.
	missFactor = 5
	atomicCost = 100
)

// estimator works out, before a loop runs, roughly how many operations it will take.
type estimator struct {
	changing *ir.VarSet
	same     map[*ir.Var]ir.Expr
	// typical holds the middle value of each enclosing loop's index, which stands in for it in bounds.
	typical         map[*ir.Var]ir.Expr
	outerTrips      ir.Expr
	unknown, uneven bool
	calls           int
}

// estimate gives the work in a whole nest, as a Double, and whether its iterations differ much.
func estimate(s space) (work ir.Expr, uneven bool) {
	body := s.axes[len(s.axes)-1].Loop.Body
	e := &estimator{
		changing: ir.Varying(body),
		typical:  map[*ir.Var]ir.Expr{}, outerTrips: s.axes[0].Trips,
	}
	for _, a := range s.axes {
		e.changing.Add(a.Loop.Var)
		e.typical[a.Loop.Var] = a.At(ir.Arith(ir.Div, a.Trips, ir.LongConst(2)))
	}
	e.same = sameEachTime(body, e.changing)
	if work = ir.Arith(ir.Mul, ir.Cast(s.total, ir.Double), e.iteration(s.axes[len(s.axes)-1].Loop)); e.unknown {
		work = unknownWork
	}
	return work, e.uneven
}

// operations leaves out the sums and products of integers, which are mostly subscripts, and so free.
func operations(e ir.Expr) (cost int64) {
	ir.Inspect(e, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Index:
			if !ir.IsArray(e.Type()) {
				cost++
			}
		case *ir.Unary, *ir.Select:
			cost++
		case *ir.Binary:
			if e.Op == ir.Div || e.Op == ir.Rem {
				cost += divisionCost
			}
			if e.Op > ir.Mul || !ir.IsInteger(e.T) {
				cost++
			}
		case *ir.Intrinsic:
			switch ir.IntrinsicOf(e).Info().Cost {
			case prim.InstructionCost:
				cost++
			case prim.RootCost:
				cost += 2 * divisionCost
			default:
				cost += mathCost
			}
		}
	})
	return cost
}

func (e *estimator) iteration(loop *ir.For) ir.Expr {
	cost := e.block(loop.Body)
	switch {
	case loop.Plan == nil || !loop.Plan.Lanes:
		return cost
	case isScattered(loop):
		return ir.Arith(ir.Mul, cost, ir.Number(missFactor, ir.Double))
	}
	return ir.Arith(ir.Mul, cost, &ir.RealConst{Digits: fmt.Sprintf("%.2f", 1.0/laneGain), T: ir.Double})
}

func (e *estimator) block(b *ir.Block) ir.Expr {
	fixed, loops := int64(1), ir.Expr(nil)
	var visit func(ir.Stmt) bool
	visit = func(s ir.Stmt) bool {
		ir.Slots(s, func(slot *ir.Expr) { fixed += operations(*slot) })
		switch s := s.(type) {
		case *ir.Atomic:
			fixed += atomicCost
		case *ir.While:
			e.unknown, e.uneven = true, true
		case *ir.Call:
			// A callee's loops have bounds in its own terms.
			if e.calls++; s.Func == nil || s.Func.Body == nil || e.calls > 32 || ir.Has[*ir.For](s.Func.Body) {
				e.unknown = true
			} else {
				ir.Walk(s.Func.Body, visit)
			}
		case *ir.For:
			cost := ir.Arith(ir.Mul, e.trips(s), e.iteration(s))
			delete(e.typical, s.Var)
			if loops != nil {
				cost = ir.Arith(ir.Add, loops, cost)
			}
			loops = cost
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
		e.unknown = e.unknown || nodes(*bound) > maxEstimateSize || e.changes(*bound) || ir.Contains(*bound, lower.MayTrap)
	}
	if e.unknown {
		return unknownWork
	}
	// A step known only at run time might be 0 in a loop that never runs.
	if _, fixed := ir.ConstOf(typical.Step); !fixed {
		typical.Step = ir.Choose(typical.Step, typical.Step, ir.LongConst(1))
	}
	trips := typical.Trips()
	e.typical[loop.Var] = lower.Axis{Start: typical.Start, Step: typical.Step}.At(ir.Arith(ir.Div, trips, ir.LongConst(2)))
	// A loop that is empty in the middle of a triangle still runs at one end.
	if varies {
		trips = ir.Choose(trips, trips, e.outerTrips)
	}
	return ir.Cast(trips, ir.Double)
}
