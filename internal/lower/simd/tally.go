package simd

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// laneTallies has the only calls that lanes can make, each with its form for a whole vector. Each applies an amount,
// its last argument, to the element that the one before numbers. Their order does not matter.
var laneTallies = map[prim.ID]prim.ID{
	prim.TallyAdd: prim.TallyAddLanes,
	prim.TallyOr:  prim.TallyOrLanes,
	prim.TallyXor: prim.TallyXorLanes,
}

func isTally(s ir.Stmt) bool { return laneTallies[ir.PrimitiveOf(s)] != prim.None }

// tally computes every lane's element and amount, and then lets the lanes update in turn.
func (v *vectorizer) tally(s *ir.Call) {
	last := len(s.Args) - 1
	slot := s.Args[last-1]
	if widened, ok := slot.(*ir.Convert); ok && ir.IsInteger(widened.X.Type()) && widened.X.Type() != ir.Bool {
		slot = widened.X
	}
	amount := s.Args[last]
	hasVectorOfSlots := v.varies(slot) && slot.Type() == ir.Int && ir.SizeOf(ir.Unconverted(slot).Type()) > 1
	bytes := ir.SizeOf(amount.Type())
	if hasVectorOfSlots && bytes >= 4 && bytes*v.width.count <= v.registerBytes {
		own := []ir.Expr{v.vector(slot), v.vector(amount)}
		for i, lanes := range own { // a lane that is off adds nothing
			if t := lanes.Type().(*ir.Basic); v.mask != nil {
				own[i] = v.blend(v.mask, lanes, splat(ir.Number(0, t.Part), t))
			}
		}
		whole := ir.Prelude(laneTallies[ir.PrimitiveOf(s)], ir.Void)
		v.out.Add(&ir.Call{Origin: s.Origin, Func: whole, Args: slices.Concat(s.Args[:last-1], own)})
		return
	}
	slots, amounts := v.inLanes("slot", slot), v.inLanes("amount", s.Args[last])
	v.eachActive(func(b *ir.Block, lane int64) {
		own := []ir.Expr{ir.Cast(slots(lane), ir.Long), amounts(lane)}
		b.Add(&ir.Call{Origin: s.Origin, Func: s.Func, Args: slices.Concat(s.Args[:last-1], own)})
	})
}

// inLanes evaluates e now, and returns a function that gives its value in each lane.
func (v *vectorizer) inLanes(name string, e ir.Expr) func(lane int64) ir.Expr {
	if !v.varies(e) {
		value := v.out.Hold(name, v.uniform(e))
		return func(int64) ir.Expr { return value }
	}
	value := v.let(name, v.vector(e))
	return func(lane int64) ir.Expr { return ir.Cast(laneAt(value, lane), e.Type()) }
}

func (p *pricer) tally(s *ir.Call) (cycles float64) {
	for _, arg := range s.Args[len(s.Args)-2:] {
		cycles += p.expr(arg)
	}
	if p.order == inOrder {
		p.tallies++
		if p.tallies == 1 {
			cycles += p.cpu.Cycles.Stall
		}
		return cycles + p.cpu.Cycles.Load + p.cpu.Cycles.Store
	}
	return cycles + p.width*p.cpu.Cycles.LaneUpdate
}
