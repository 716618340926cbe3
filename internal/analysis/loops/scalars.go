package loops

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/analysis/reduction"
	"gangway/internal/ir"
)

// classifyScalars sorts the outer scalars that a loop assigns into private ones, reductions, and those
// that carry a value from one iteration to the next.
func (p *Survey) classifyScalars(loop *ir.For, at Place, trusted bool, f *Facts) {
	scalars := slices.DeleteFunc(ir.OuterAssigned(loop.Body), func(v *ir.Var) bool { return !p.InRegister(v) })
	exposed, always := live.AtEntry(loop.Body, scalars), live.AlwaysAssigned(loop.Body, scalars)
	after := func(v *ir.Var) bool { return p.Live.After(loop, v) }
	if !loop.Declares && after(loop.Var) {
		f.Plan.Last = append(f.Plan.Last, ir.LastValue{Var: loop.Var, Always: true})
	}
	for _, v := range scalars {
		own := reduction.Find(loop.AskedReductions(), ir.Use(v))
		switch {
		// What each iteration sets and then uses is no total, even if a clause lists it as one.
		case !exposed(v) && (own == nil || reduction.Leaks(loop.Body, v)):
			f.Plan.Private = append(f.Plan.Private, v)
		case p.addReduction(loop, v, at, trusted, f):
			continue
		case trusted && own == nil && !ReadFirst(loop.Body, v):
			f.Plan.FirstPrivate = append(f.Plan.FirstPrivate, v)
		default:
			f.Obstacle, f.Carried = fmt.Sprintf("'%s' carries a value from one iteration to the next", v.Name), v
			if p.OwnedByGang(v) && own == nil {
				f.GangState = v
			}
			return
		}
		if after(v) {
			f.Plan.Last = append(f.Plan.Last, ir.LastValue{Var: v, Always: always(v)})
		}
	}
}

func (p *Survey) addReduction(loop *ir.For, v *ir.Var, at Place, trusted bool, f *Facts) bool {
	evident := reduction.Recognize(loop.Body, v)
	own := reduction.Find(loop.AskedReductions(), ir.Use(v))
	declared := cmp.Or(own, reduction.Find(at.Reductions, ir.Use(v)))
	mayReorder := loop.Directive != nil || p.NeedsNoDirective(loop, at)
	switch {
	case evident != nil && declared != nil && evident.Op == declared.Op:
		evident.Logical = declared.Logical
	case declared != nil && (trusted || own != nil) && !reduction.Leaks(loop.Body, v):
		evident = declared
	// Adding reals in another order changes the result, so that needs the user's leave.
	case evident != nil && (mayReorder || ir.IsInteger(v.Type) || evident.Op == ir.Min || evident.Op == ir.Max):
		evident.Inferred = true
		f.Implied = append(f.Implied, *evident)
	default:
		return false
	}
	f.Plan.Reductions = append(f.Plan.Reductions, *evident)
	return true
}

// ReadFirst reports whether the first thing that code does with v, in source order, is to read it.
func ReadFirst(code ir.Stmt, v *ir.Var) bool {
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
