package gpu

import "gangway/internal/ir"

// A thread that fails logs why, and the host ends the program when it reads that. Until then the thread
// does as little as it can, but still reaches every barrier at which others wait for it.

const (
	// halt marks where a thread should stop, and abandon where it must.
	halt    = "gw_halt"
	abandon = "gw_abandon"
	// Labels of these names end a thread's own iterations, and the code that a leader runs alone.
	iterationsEnd = "gw_iterations_end"
	soloEnd       = "gw_solo_end"
)

func (p *platform) lowerHalts(f *placed) {
	if !calls(f.body, halt) && !calls(f.body, abandon) {
		return
	}
	waits := f.f.at > threadLevel || calls(f.body, teamPrefix) || anyStmt(f.body, func(s ir.Stmt) bool {
		call, ok := s.(*ir.Call)
		return ok && p.functions[call.Func] != nil && p.functions[call.Func].at > threadLevel
	})
	if waits {
		ir.Each(f.body, func(s ir.Stmt) {
			for _, b := range ir.Blocks(s) {
				rejoinTeam(b)
			}
		})
		replaceCalls(f.body, halt, func() ir.Stmt { return ir.NewBlock() })
	}
	// A whole team abandons what is left, so its threads leave together.
	for _, mark := range []string{halt, abandon} {
		replaceCalls(f.body, mark, func() ir.Stmt { return leave(f.f.Func) })
	}
}

// rejoinTeam makes a thread that fails in a block of its own go to the end of that. A leader goes on if it
// can, since its team is about to use what it computes.
func rejoinTeam(b *ir.Block) {
	if len(b.Stmts) == 0 {
		return
	}
	end, ok := b.Stmts[len(b.Stmts)-1].(*ir.Label)
	if !ok || end.Name != iterationsEnd && end.Name != soloEnd {
		return
	}
	jump := func() ir.Stmt { return &ir.Goto{Target: end} }
	if replaceCalls(b, abandon, jump); end.Name == iterationsEnd {
		replaceCalls(b, halt, jump)
	}
}

func replaceCalls(code *ir.Block, name string, by func() ir.Stmt) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		if call, ok := s.(*ir.Call); ok && call.Func != nil && call.Func.Builtin && call.Func.Name == name {
			return by()
		}
		return nil
	})
}

// leave returns from a function that has failed.
func leave(f *ir.Func) ir.Stmt {
	if f.Type.Result == ir.Void {
		return &ir.Return{}
	}
	nothing := ir.NewTemp("nothing", f.Type.Result)
	if ir.IsScalar(nothing.Type) {
		return &ir.Return{Value: simplified(ir.Number(0, nothing.Type))}
	}
	return ir.NewBlock(&ir.Decl{Var: nothing}, &ir.Return{Value: ir.Use(nothing)})
}
