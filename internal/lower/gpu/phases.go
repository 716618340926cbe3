package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
)

// These steps change which loops of a region get launches of their own.

// inlineGangRoutines puts into control code the bodies of the routines that spread loops of their own,
// so that those get launches too. Active lists the routines that the code is in.
func (r *region) inlineGangRoutines(code ir.Stmt, active []*ir.Func) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		if isSpread(s) {
			return []ir.Stmt{s}
		}
		call, ok := s.(*ir.Call)
		if !ok || r.levelsOf(call.Func, r.device)&ir.Gang == 0 {
			return nil
		} else if call.Func.Body == nil || slices.Contains(active, call.Func) || len(call.Args) != len(call.Func.Params) {
			r.log.RemarkOn(r.label, call.Pos,
				"one gang runs '%s', since its loops cannot be launched from here; num_gangs would ask for more",
				call.Func.Name)
			return nil
		}
		whole, inlined, end := ir.NewBlock(), ir.NewBlock(), &ir.Label{Name: "returned"}
		for i, param := range call.Func.Params {
			inlined.Add(&ir.Decl{Origin: call.Origin, Var: param, Init: ir.Cast(call.Args[i], param.Type)})
		}
		if call.Result != nil {
			whole.Add(&ir.Decl{Var: call.Result})
		}
		body := ir.Clone(call.Func.Bodies[r.device])
		ir.Each(body, func(loop *ir.For) {
			if loop.Plan != nil {
				loop.Plan.Shared = false
			}
		})
		r.inlineGangRoutines(body, append(active, call.Func))
		ir.Transform(body, func(s ir.Stmt) ir.Stmt {
			leave, ok := s.(*ir.Return)
			if !ok {
				return nil
			}
			jump := &ir.Block{Origin: leave.Origin}
			if leave.Value != nil && call.Result != nil {
				jump.Set(ir.Use(call.Result), leave.Value)
			}
			jump.Add(&ir.Goto{Target: end})
			return jump
		})
		inlined.Add(body, end)
		return append(whole.Stmts, inlined)
	})
}

// keepInOneGang takes back from the grid the small loops inside a sequential one. One gang then runs that
// whole loop, with a barrier where there would have been a launch.
func (r *region) keepInOneGang(code ir.Stmt, around ir.Stmt) {
	for _, block := range ir.Blocks(code) {
		for _, s := range block.Stmts {
			loop, isFor := s.(*ir.For)
			if _, isWhile := s.(*ir.While); !isSpread(s) && (isFor || isWhile) {
				r.keepInOneGang(s, s)
			} else if !isSpread(s) {
				r.keepInOneGang(s, around)
			} else if around != nil && isBrief(loop, around) {
				loop.Plan.Spread = false
				r.log.RemarkOn(r.label, loop.Pos, "one gang runs this loop, "+
					"which looks too short to repay a launch each time; 'gang' would ask for more")
			}
		}
	}
}

// isBrief reports whether a loop is an innermost one with few iterations: by its constant bounds, or
// because they come from a table, as those of a sparse row do.
func isBrief(loop *ir.For, around ir.Stmt) bool {
	if asked(loop).Levels&ir.Gang != 0 || loop.Plan.Redundant != nil || ir.Has[*ir.For](loop.Body) || ir.Has[*ir.While](loop.Body) || ir.Has[*ir.Call](loop.Body) {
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
