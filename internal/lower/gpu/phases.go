package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/target"
)

// These steps change which loops of a region get launches of their own.

// noteGangRoutines tells of the gang routines that control code still calls. Those that could be inlined have been,
// so that their loops get launches.
func (r *region) noteGangRoutines(code ir.Stmt) {
	if r.site.Directive == ir.Serial {
		return
	}
	ir.Walk(code, func(s ir.Stmt) bool {
		if call, ok := s.(*ir.Call); ok && r.levelsOf(call.Func, r.device)&ir.Gang != 0 {
			r.log.RemarkOn(r.label, call.Pos,
				"one gang runs '%s', since its loops cannot be launched from here; num_gangs would ask for more",
				call.Func.Name)
		}
		return !ir.IsSpread(s)
	})
}

// keepInOneGang takes back from the grid the small loops inside a sequential one. One gang then runs that
// whole loop, with a barrier where there would have been a launch.
func (r *region) keepInOneGang(code ir.Stmt, around ir.Stmt) {
	for _, block := range ir.Blocks(code) {
		for _, s := range block.Stmts {
			loop, isFor := s.(*ir.For)
			_, isWhile := s.(*ir.While)
			switch {
			case !ir.IsSpread(s) && (isFor || isWhile):
				r.keepInOneGang(s, s)
			case !ir.IsSpread(s):
				r.keepInOneGang(s, around)
			case r.isTinyAndUndirected(loop):
				loop.Plan.Spread = false
			case around != nil && isBrief(loop, around):
				loop.Plan.Spread = false
				r.log.RemarkOn(r.label, loop.Pos, "one gang runs this loop, "+
					"which looks too short to repay a launch each time; 'gang' would ask for more")
			}
		}
	}
}

// isTinyAndUndirected reports whether a loop of a parallel construct, such as 'v(1:3) = 0', is better left in the
// kernel of the code around it.
func (r *region) isTinyAndUndirected(loop *ir.For) bool {
	isUndirected := r.site.Directive == ir.Parallel && loop.Directive == nil
	_, isFixed := ir.ConstOf(loop.Trips())
	return isUndirected && isFixed && isBrief(loop, loop)
}

// isBrief reports whether a loop is an innermost one with few iterations: by its constant bounds, or
// because they come from a table, as those of a sparse row do.
func isBrief(loop *ir.For, around ir.Stmt) bool {
	mayBeLong := ir.HasLoop(loop.Body) || ir.Has[*ir.Call](loop.Body)
	if asked(loop).Levels&ir.Gang != 0 || loop.Plan.Redundant != nil || mayBeLong {
		return false
	} else if trips, fixed := ir.ConstOf(loop.Trips()); fixed {
		return trips < target.GPU.LeastThreads
	}
	changing := ir.Varying(around)
	return loop.BoundsContain(func(e ir.Expr) bool {
		element, ok := e.(*ir.Index)
		return ok && ir.Contains(element.I, func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) })
	})
}
