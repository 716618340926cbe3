package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// A thread that fails logs why, and the host ends the program when it reads that, which it does before it
// launches another kernel. Until then nothing may run that the failure was meant to guard, yet a thread must
// still reach each barrier at which others wait for it. So it notes that it has failed, and jumps to the end
// of what it was running apart from its team. There the team finds out, and leaves together in the same way:
//
//	if (leader) {                       if (leader) {
//	    if (row >= n) halt();               if (row >= n) { failed = 1; goto end; }
//	    start = starts[row];                start = starts[row];
//	end: }                              end: }
//	rejoin();                           if (any thread has failed) { failed = 1; goto iterations_end; }
//	a[start + lane] = 0;                a[start + lane] = 0;
//
// A routine that fails returns, and its caller looks at the note.

// failure says whether some code can fail.
type failure int

const (
	neverFails    failure = iota
	failsIfLinked         // only by a routine in another file, which the runtime knows more about
	mayFail
)

func rejoinMark(at level) ir.Stmt { return lower.Call(prim.Rejoin, intConst(int(at))) }

// failsItself reports whether a statement can fail, apart from what it calls. The stack has room for all the
// variables of a fixed size.
func failsItself(s ir.Stmt) bool {
	decl, isDecl := s.(*ir.Decl)
	return ir.PrimitiveOf(s) == prim.Halt || isDecl && ir.IsRunTimeSized(decl.Var.Type)
}

// failureOf says whether a function, or anything that it calls, can fail.
func (l *lowering) failureOf(f *function) failure {
	if known, ok := l.failures[f]; ok {
		return known
	}
	worst := neverFails
	for _, reached := range l.reachOf(f).functions {
		if reached.Body == nil {
			worst = max(worst, failsIfLinked)
		} else if anyStmt(reached.Body, failsItself) {
			worst = mayFail
		}
	}
	l.failures[f] = worst
	return worst
}

// failureOfCall is failureOf for the routine that s calls, if any.
func (l *lowering) failureOfCall(s ir.Stmt) failure {
	if call, ok := s.(*ir.Call); ok && l.functions[call.Func] != nil {
		return l.failureOf(l.functions[call.Func])
	}
	return neverFails
}

// halter replaces the marks in one function.
type halter struct {
	*platform
	f *function
	// left says how threads may have left the block that last ended, which their team has yet to learn.
	left failure
}

// exit is where a thread that fails goes: to a label, or without one out of the function.
type exit struct {
	label *ir.Label
	taken failure
}

func (p *platform) lowerHalts(f *placed) {
	h := &halter{platform: p, f: f.f}
	h.block(f.body, &exit{})
	if f.f.isKernel && p.failureOf(f.f) != neverFails {
		// The first statement makes the context.
		f.body.Stmts = slices.Insert(f.body.Stmts, 1, ir.Stmt(lower.Call(prim.WatchFailure, ir.Use(p.context))))
	}
}

// endOf gives the label at which the threads that run a block apart from their team are done, or nil.
func endOf(b *ir.Block) *ir.Label {
	if len(b.Stmts) == 0 {
		return nil
	}
	end, ok := b.Stmts[len(b.Stmts)-1].(*ir.Label)
	if !ok || !end.Rejoins {
		return nil
	}
	return end
}

func (h *halter) block(b *ir.Block, out *exit) {
	if end := endOf(b); end != nil {
		out = &exit{label: end}
		defer func() { h.left = max(h.left, out.taken) }()
	}
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		switch callee := h.failureOfCall(s); {
		case ir.PrimitiveOf(s) == prim.Halt:
			h.fail(b, out, mayFail)
		case ir.PrimitiveOf(s) == prim.Rejoin:
			at, _ := ir.ConstOf(s.(*ir.Call).Args[0])
			h.rejoin(b, level(at), out)
		case callee != neverFails:
			b.Add(s)
			h.leave(onlyIf(callee, b).When(h.hasFailed()), out, callee)
		default:
			for _, inner := range ir.Blocks(s) {
				h.block(inner, out)
			}
			if inner, ok := s.(*ir.Block); !ok || len(inner.Stmts) > 0 {
				b.Add(s)
			}
		}
	}
}

// onlyIf gives the place for code that is needed only if something can fail.
func onlyIf(how failure, b *ir.Block) *ir.Block {
	if how == failsIfLinked {
		return b.When(lower.Pure(prim.ImportsMayFail))
	}
	return b
}

func (h *halter) hasFailed() ir.Expr { return lower.Pure(prim.HasFailed, ir.Use(h.context)) }

func (h *halter) fail(b *ir.Block, out *exit, how failure) {
	// Otherwise there is no note. Only a stack that another function has filled brings a thread here then.
	if h.failureOf(h.f) != neverFails {
		b.Add(lower.Call(prim.NoteFailure, ir.Use(h.context)))
	}
	h.leave(b, out, how)
}

func (h *halter) leave(b *ir.Block, out *exit, how failure) {
	out.taken = max(out.taken, how)
	if out.label != nil {
		b.Add(&ir.Goto{Target: out.label})
	} else {
		b.Add(returnFrom(h.f.Func))
	}
}

// rejoin has a whole team fail if any of its threads has.
func (h *halter) rejoin(b *ir.Block, at level, out *exit) {
	how := h.left
	if how == neverFails {
		return
	}
	h.left = neverFails
	check := ir.NewBlock()
	anyFailed := check.Let("any_failed", ir.Cast(h.hasFailed(), ir.Int))
	h.reduce(check, at, anyFailed, func(total, partial ir.Expr) ir.Expr { return ir.Arith(ir.BitOr, total, partial) })
	h.fail(check.When(ir.Use(anyFailed)), out, how)
	onlyIf(how, b).Add(check)
}

// returnFrom returns from a function that has no result to give.
func returnFrom(f *ir.Func) ir.Stmt {
	if f.Type.Result == ir.Void {
		return &ir.Return{}
	}
	nothing := ir.NewTemp("nothing", f.Type.Result)
	if ir.IsScalar(nothing.Type) {
		return &ir.Return{Value: simplified(ir.Number(0, nothing.Type))}
	}
	return ir.NewBlock(&ir.Decl{Var: nothing}, &ir.Return{Value: ir.Use(nothing)})
}
