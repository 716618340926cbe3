package cpu

import (
	"strings"

	"gangway/internal/ir"
)

// unknownWork makes a loop fork whenever it has two iterations: a fork costs microseconds, and not
// forking could cost hours.
var unknownWork ir.Expr = &ir.RealConst{Digits: "1e18", T: ir.Double}

// Costs are in simple operations.
const (
	divisionCost = 4
	mathCost     = 20
	atomicCost   = 100
)

// estimator works out, before a loop runs, roughly how many operations it will take.
type estimator struct {
	changing *ir.VarSet
	// outerTrips stands in for the trip count of a loop whose bounds follow an outer index.
	outerTrips      ir.Expr
	indices         ir.VarSet
	unknown, uneven bool
	calls           int
}

// estimate gives the work in a whole nest, as a Double, and whether its iterations differ much.
func estimate(s space) (work ir.Expr, uneven bool) {
	body := s.axes[len(s.axes)-1].loop.Body
	e := &estimator{changing: ir.Assigned(body), outerTrips: ir.Cast(s.axes[0].trips, ir.Double)}
	e.changing.Add(ir.Declared(body).List...)
	for _, a := range s.axes {
		e.changing.Add(a.loop.Var)
		e.indices.Add(a.loop.Var)
	}
	if work = ir.Arith(ir.Mul, ir.Cast(s.total, ir.Double), e.block(body)); e.unknown {
		work = unknownWork
	}
	return work, e.uneven
}

func operations(e ir.Expr) (cost int64) {
	ir.Inspect(e, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Index, *ir.Unary, *ir.Select:
			cost++
		case *ir.Binary:
			if cost++; e.Op == ir.Div || e.Op == ir.Rem {
				cost += divisionCost
			}
		case *ir.Intrinsic:
			switch strings.TrimRight(e.Name, "fl") {
			case "fabs", "abs", "fmin", "fmax", "fma", "floor", "cei", "gw_square":
				cost++
			case "sqrt":
				cost += divisionCost
			default:
				cost += mathCost
			}
		}
	})
	return cost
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
			cost := ir.Arith(ir.Mul, e.trips(s), e.block(s.Body))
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

func (e *estimator) trips(loop *ir.For) ir.Expr {
	varies, onlyByIndex := false, true
	for _, bound := range []ir.Expr{loop.Start, loop.Limit, loop.Step} {
		ir.Inspect(bound, func(x ir.Expr) {
			if v := ir.VarOf(x); e.changing.Has(v) {
				varies, onlyByIndex = true, onlyByIndex && e.indices.Has(v)
			}
			e.unknown = e.unknown || mayTrap(x)
		})
	}
	e.indices.Add(loop.Var)
	if _, fixedStep := ir.ConstOf(loop.Step); !varies && fixedStep {
		return ir.Cast(loop.Trips(), ir.Double)
	}
	e.uneven = e.uneven || varies
	// A bound such as i + n may be far beyond the outer loop's own.
	free := ir.Free(&ir.For{Var: loop.Var, Declares: true, Start: loop.Start, Limit: loop.Limit, Step: loop.Step, Body: ir.NewBlock()})
	e.unknown = e.unknown || !onlyByIndex || !varies || len(free.List) > 1
	return e.outerTrips
}
