package gpu

import (
	"fmt"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// A sync or a flush waits for threads of other gangs, and would wait for ever for one that has fewer
// iterations, takes another branch, or is a spare. So each thread makes up for the code that it skips by
// running that code's outline: its waits, and the loops and tests around them, with none of its work.

// pace gives the sync, flush and yield directives their code, and keeps spare threads from the work. The
// first statements of the body are for every thread.
func (p *platform) pace(f *function, body *ir.Block, first int) {
	if !p.Can().Pacing {
		lower.DropPacing(body)
	}
	if f.isKernel && p.Can().SpareThreads {
		work := ir.NewBlock(slices.Clone(body.Stmts[first:])...)
		body.Stmts = append(body.Stmts[:first], &ir.If{Cond: lower.Pure(prim.HasWork), Then: work, Else: ir.NewBlock()})
	}
	if !ir.Has[*ir.Pace](body) {
		return
	}
	pacer := &pacer{platform: p, f: f, changed: ir.Writable(body), jumps: jumpsIn(body)}
	if f.isKernel {
		pacer.uniform = map[*ir.Var]bool{f.Params[0]: true}
		pacer.block(body)
	} else {
		pacer.leaveOut(body, "it is in a routine, which only some threads may call")
	}
	ir.Transform(body, func(s ir.Stmt) ir.Stmt {
		pace, ok := s.(*ir.Pace)
		if !ok {
			return nil
		}
		call := lower.Call(pacePrimitives[pace.Action])
		call.Origin = pace.Origin
		if isWait(pace) {
			call.Args = []ir.Expr{intConst(pace.Level)}
		}
		return call
	})
}

var pacePrimitives = map[ir.Pacing]prim.ID{ir.Sync: prim.Sync, ir.Flush: prim.Flush, ir.Yield: prim.Yield}

func isWait(s ir.Stmt) bool {
	pace, ok := s.(*ir.Pace)
	return ok && pace.Action != ir.Yield
}

type pacer struct {
	*platform
	f *function
	// uniform holds the variables that have one value in all the threads of a launch.
	uniform map[*ir.Var]bool
	changed *ir.VarSet
	jumps   map[*ir.Label]int
}

func (p *pacer) isUniform(exprs ...ir.Expr) bool {
	differs := func(e ir.Expr) bool {
		if id := ir.IntrinsicOf(e); id != prim.None {
			return !id.Has(prim.Uniform)
		}
		return ir.MayTrap(e) || ir.VarOf(e) != nil && !p.uniform[ir.VarOf(e)]
	}
	return !slices.ContainsFunc(exprs, func(e ir.Expr) bool { return ir.Contains(e, differs) })
}

func (p *pacer) leaveOut(code ir.Stmt, why string) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		if !isWait(s) {
			return nil
		}
		text := fmt.Sprintf("this '%s' is left out, since it could wait for ever: %s", s.(*ir.Pace).Action, why)
		finding := diag.Finding{Devices: diag.On(p.Types()), Text: text}
		p.log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: s.Position(), Finding: finding})
		return []ir.Stmt{}
	})
}

func (p *pacer) mayStop(code ir.Stmt) bool {
	return anyStmt(code, func(s ir.Stmt) bool { return failsItself(s) || p.failureOfCall(s) != neverFails })
}

// block makes all the threads that run b pass the same waits, and returns its outline.
func (p *pacer) block(b *ir.Block) *ir.Block {
	const skipped = "some threads may jump past it, or stop before it"
	outline := ir.NewBlock()
	runs := runsOf(b.Stmts, p.jumps, p.mayStop)
	if slices.ContainsFunc(runs, func(r run) bool { return !r.closed }) {
		p.leaveOut(b, skipped)
		return outline
	}
	b.Stmts = nil
	for _, r := range runs {
		if len(r.Stmts) > 1 {
			p.leaveOut(r.Block, skipped)
		} else {
			p.statement(r.Block, outline)
		}
		b.Add(r.Stmts...)
	}
	for i, s := range slices.Backward(outline.Stmts) {
		if decl, ok := s.(*ir.Decl); ok && !ir.Free(ir.NewBlock(outline.Stmts[i+1:]...)).Has(decl.Var) {
			outline.Stmts = slices.Delete(outline.Stmts, i, i+1)
		}
	}
	return outline
}

// statement does the same for the only statement of a block, and appends to the outline.
func (p *pacer) statement(own, outline *ir.Block) {
	if decl, ok := own.Stmts[0].(*ir.Decl); ok {
		p.uniform[decl.Var] = decl.Init != nil && !p.changed.Has(decl.Var) && p.isUniform(decl.Init)
		if p.uniform[decl.Var] {
			outline.Add(decl)
		}
	}
	if !anyStmt(own, isWait) {
		return
	}
	switch s := own.Stmts[0].(type) {
	case *ir.Pace:
		outline.Add(s)
	case *ir.Block:
		outline.Add(p.block(s))
	case *ir.If:
		then := p.block(s.Then)
		otherwise := p.block(s.Else)
		if p.isUniform(s.Cond) {
			outline.Add(&ir.If{Cond: s.Cond, Then: then, Else: otherwise})
			return
		}
		s.Then = joined(s.Then, ir.Clone(otherwise))
		s.Else = joined(ir.Clone(then), s.Else)
		outline.Add(joined(then, otherwise))
	case *ir.For:
		p.loop(s, own, outline)
	default:
		p.leaveOut(own, unevenLoop)
	}
}

const unevenLoop = "threads may differ on the loop or switch around it"

func (p *pacer) loop(loop *ir.For, own, outline *ir.Block) {
	switch {
	case !p.isUniform(loop.Limit, loop.Step) || ir.Writable(loop.Body).Has(loop.Var):
		p.leaveOut(own, unevenLoop)
	case p.f.strides.Has(loop.Var):
		longest := *loop
		body := p.block(loop.Body)
		longest.Start = zero
		own.Count("missing", loop.Trips(), longest.Trips()).Body = ir.Clone(body)
		outline.Count("round", zero, longest.Trips()).Body = body
	case p.isUniform(loop.Start):
		p.uniform[loop.Var] = true
		outline.Add(&ir.For{
			Var: loop.Var, Declares: true, Start: loop.Start, Cmp: loop.Cmp, Limit: loop.Limit, Step: loop.Step,
			Body: p.block(loop.Body),
		})
		p.uniform[loop.Var] = false // the index may be used again after its loop
	default:
		p.leaveOut(own, unevenLoop)
	}
}

func joined(first, second *ir.Block) *ir.Block {
	if len(first.Stmts) == 0 {
		return second
	} else if len(second.Stmts) == 0 {
		return first
	}
	return ir.NewBlock(first, second)
}

// dropPacingOnHost removes the directives that stand between a launcher's kernels.
func (r *region) dropPacingOnHost(launcher *ir.Block) {
	ir.Each(launcher, func(s *ir.Pace) {
		for _, p := range r.targets.Platforms {
			if p.Can().Pacing && isWait(s) {
				const text = "this '%s' needs no code, since a kernel ends with a flush of the whole device"
				r.log.RemarkOn(diag.On(p.Types()), s.Pos, text, s.Action)
			}
		}
	})
	lower.DropPacing(launcher)
}
