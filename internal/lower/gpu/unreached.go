package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// A call that no GPU can make stops only the run that reaches it:
//
//	if (x < 0)                        if (x < 0)
//	    report(x);                        stop("a.c:2", "'report' has no body here and no 'routine' directive ...");
//
// One that every run of a region would reach stays, and the region is refused.

// dropHostBranches removes the code that acc_on_device keeps to the CPU.
func dropHostBranches(code *ir.Block) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		choice, ok := s.(*ir.If)
		if !ok || !holdsOnlyOnCPU(choice.Cond) || ir.Has[*ir.Label](choice.Then) {
			return nil
		}
		dropHostBranches(choice.Else)
		return []ir.Stmt{choice.Else}
	})
}

func holdsOnlyOnCPU(cond ir.Expr) bool {
	switch e := ir.Unconverted(cond).(type) {
	case *ir.Binary:
		x := holdsOnlyOnCPU(e.X)
		y := holdsOnlyOnCPU(e.Y)
		return e.Op == ir.Or && x && y || e.Op == ir.And && (x || y) || e.Op == ir.Ne && x && ir.IsConst(e.Y, 0)
	case *ir.Intrinsic:
		if e.ID != prim.OnDevice {
			return false
		}
		t, _ := ir.ConstOf(e.Args[0])
		return slices.Contains(device.CPUTypes(), device.Type(t))
	}
	return false
}

// stopAtUncallable replaces those calls in prepared code that a run may not reach. It reports whether the code after
// the block may be skipped.
func (l *lowering) stopAtUncallable(b *ir.Block, mayBeSkipped bool) bool {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		switch s := s.(type) {
		case *ir.Call:
			if why := whyNeverCalled(s); why != "" && (mayBeSkipped || isHostStatement(s)) {
				l.stopInPlaceOf(b, s, why)
				continue
			}
		case *ir.If, *ir.Switch:
			for _, inner := range ir.Blocks(s) {
				l.stopAtUncallable(inner, true)
			}
			mayBeSkipped = mayBeSkipped || ir.Escape(s) != nil
		default:
			for _, inner := range ir.Blocks(s) {
				mayBeSkipped = l.stopAtUncallable(inner, mayBeSkipped)
			}
		}
		b.Add(s)
	}
	return mayBeSkipped
}

func isHostStatement(call *ir.Call) bool { return call.Func != nil && call.Func.IsStatement }

// whyNeverCalled is whyUncallable for a call that is not yet bound to its routine.
func whyNeverCalled(call *ir.Call) string {
	if f := call.Func; f != nil && (f.Body != nil || f.Routine != nil && !f.Type.Variadic) {
		return ""
	}
	return whyUncallable(call)
}

func (l *lowering) stopInPlaceOf(b *ir.Block, call *ir.Call, why string) {
	severity := diag.Remark
	if l.targets.Required || isHostStatement(call) {
		severity = diag.Warning
	}
	l.log.Add(diag.Diagnostic{Severity: severity, Pos: call.Pos, Message: why + "; a run there stops if it gets here"})
	if call.Result != nil {
		b.Add(&ir.Decl{Var: call.Result})
	}
	b.Add(l.expandLibrary(ir.Stop(call.Pos, why))...)
}
