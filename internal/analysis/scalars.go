package analysis

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
)

// classifyScalars sorts the outer scalars that a loop assigns into private ones, reductions, and those
// that carry a value from one iteration to the next.
func (p *planner) classifyScalars(loop *ir.For, at position, trusted bool, f *facts) {
	scalars := slices.DeleteFunc(outerAssigned(loop.Body), func(v *ir.Var) bool { return !p.inRegister(v) })
	exposed, always := liveAtEntry(loop.Body, scalars), alwaysAssigned(loop.Body, scalars)
	after := func(v *ir.Var) bool { return p.live.has(p.live.after[loop], v) }
	if !loop.Declares && after(loop.Var) {
		f.plan.Last = append(f.plan.Last, ir.LastValue{Var: loop.Var, Always: true})
	}
	for _, v := range scalars {
		own := findReduction(declaredReductions(loop), ir.Use(v))
		switch {
		case own == nil && !exposed(v):
			f.plan.Private = append(f.plan.Private, v)
		case p.addReduction(loop, v, own, findReduction(at.reductions, ir.Use(v)), trusted, f):
			continue
		case trusted && own == nil && !readFirst(loop.Body, v):
			f.plan.FirstPrivate = append(f.plan.FirstPrivate, v)
		default:
			f.obstacle, f.carried = fmt.Sprintf("'%s' carries a value from one iteration to the next", v.Name), v
			if p.ownedByGang(v) && own == nil {
				f.gangState = v
			}
			return
		}
		if after(v) {
			f.plan.Last = append(f.plan.Last, ir.LastValue{Var: v, Always: always(v)})
		}
	}
}

func (p *planner) addReduction(loop *ir.For, v *ir.Var, own, inherited *ir.Reduction, trusted bool, f *facts) bool {
	evident, declared := recognize(loop.Body, v), own
	if declared == nil {
		declared = inherited
	}
	switch {
	case evident != nil && declared != nil && evident.Op == declared.Op:
		evident.Logical = declared.Logical
	case declared != nil && (trusted || own != nil) && !leaks(loop.Body, v):
		evident = declared
	// Adding reals in another order changes the result, so that needs the user's leave.
	case evident != nil && (loop.Directive != nil || p.automatic || ir.IsInteger(v.Type) || evident.Op == ir.Min || evident.Op == ir.Max):
		evident.Inferred = true
		f.implied = append(f.implied, *evident)
	default:
		return false
	}
	f.plan.Reductions = append(f.plan.Reductions, *evident)
	return true
}

// readFirst reports whether the first thing that code does with v, in source order, is to read it.
func readFirst(code ir.Stmt, v *ir.Var) bool {
	read, written := false, false
	ir.Walk(code, func(s ir.Stmt) bool {
		if read || written {
			return false
		}
		store, isStore := s.(*ir.Assign)
		if loop, ok := s.(*ir.For); ok && loop.Var == v {
			read, written = ir.Mentions(loop.Start, v), true
		} else if isStore && ir.VarOf(store.Target) == v {
			read, written = ir.Mentions(store.Value, v), true
		} else {
			ir.Slots(s, func(slot *ir.Expr) { read = read || ir.Mentions(*slot, v) })
		}
		return true
	})
	return read
}
