package depend

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// A pure procedure in another file changes only its arguments. Besides those it reads only what that file can find by
// itself, such as a module's variables. So a loop that calls one, and writes nothing of that kind, can be proved
// independent by its own accesses.

// isPlainlyPure reports whether a call is of such a procedure, and passes nothing that leads to further memory.
func isPlainlyPure(call *ir.Call) bool {
	leadsOn := func(arg ir.Expr) bool {
		if !ir.IsPointer(arg.Type()) {
			return !ir.IsNumber(arg.Type())
		}
		own := ir.Unconverted(arg).Type()
		return !ir.IsPointer(own) || !ir.IsNumber(ir.Innermost(ir.ElemOf(own)))
	}
	return call.Func != nil && call.Func.Pure && !slices.ContainsFunc(call.Args, leadsOn)
}

// missesNoConflict reports whether what the scan could not see is sure to be apart from all that it saw written.
func (s *Scan) missesNoConflict() bool {
	isInReach := func(a *Access) bool {
		return a.Write && (a.Base.isUnknown() || storage.MayOverlap(a.Base.object, storage.Object{Outside: true}))
	}
	return s.Obstacle == "" || s.onlyPureCalls && !slices.ContainsFunc(s.Accesses, isInReach)
}
