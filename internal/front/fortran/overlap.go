package fortran

import (
	"slices"

	"gangway/internal/ir"
)

// mayOverlap reports whether one iteration of some loops may read what another has stored.
func (p *parser) mayOverlap(loops *ir.Block) bool {
	own, overlaps := ir.Declared(loops), false
	varies := func(e ir.Expr) bool { return own.Has(ir.VarOf(e)) }
	ir.Each(loops, func(store *ir.Assign) {
		if own.Has(ir.RootOf(store.Target)) {
			return
		}
		ir.Each(loops, func(s ir.Stmt) {
			call, isCall := s.(*ir.Call)
			overlaps = overlaps || isCall && call.Func.Body == nil && ir.RootOf(store.Target).Storage == ir.Global || isCall && p.usesGlobal(call.Func, ir.RootOf(store.Target))
			ir.Slots(s, func(slot *ir.Expr) {
				eachPlace(*slot, func(place ir.Expr) {
					overlaps = overlaps || !own.Has(ir.RootOf(place)) && p.conflicts(store.Target, place, varies)
				})
			})
		})
	})
	return overlaps
}

func (p *parser) usesGlobal(f *ir.Func, v *ir.Var) bool {
	return v.Storage == ir.Global && f.Body != nil && (ir.Free(f.Body).Has(v) || ir.Has[*ir.Call](f.Body))
}

// eachPlace visits the places in an expression, but not the arrays and structs that only hold them.
func eachPlace(e ir.Expr, visit func(ir.Expr)) {
	if !ir.IsPlace(e) {
		ir.Operands(e, func(e ir.Expr) { eachPlace(e, visit) })
		return
	}
	visit(e)
	for _, step := range pathTo(e) {
		if element, ok := step.(*ir.Index); ok {
			eachPlace(element.I, visit)
		}
	}
}

// pathTo lists the steps from a variable to a place, through pointers too.
func pathTo(place ir.Expr) []ir.Expr {
	var path []ir.Expr
	for e := place; e != nil; {
		path = append(path, e)
		switch step := e.(type) {
		case *ir.Index:
			e = step.X
		case *ir.Member, *ir.Part:
			e = ir.Container(step)
		default:
			e = nil
		}
	}
	slices.Reverse(path)
	return path
}

// conflicts reports whether a place may be, in one iteration, what the target is in another.
func (p *parser) conflicts(target, place ir.Expr, varies func(ir.Expr) bool) bool {
	a, b := pathTo(target), pathTo(place)
	x, y := ir.VarOf(a[0]), ir.VarOf(b[0])
	switch {
	case ir.Equal(target, place) || y != nil && len(b) == 1 && ir.IsScalar(y.Type) || ir.RootOf(place) == nil:
		return false
	case x != y && ir.RootOf(target) == ir.RootOf(place): // one is a substring
		return true
	case x != y || x == nil:
		// A path that starts at no variable goes through a pointer component.
		mayPoint := func(v *ir.Var) bool { return v == nil || p.pointers.Has(v) }
		isTarget := func(v *ir.Var) bool { return mayPoint(v) || p.targets.Has(v) }
		return ir.SameType(target.Type(), place.Type()) && (mayPoint(x) && isTarget(y) || mayPoint(y) && isTarget(x))
	}
	conflict := len(a) != len(b)
	for i := 1; i < min(len(a), len(b)); i++ {
		switch step := a[i].(type) {
		case *ir.Member:
			if other, ok := b[i].(*ir.Member); ok && other.Field != step.Field {
				return false
			}
		case *ir.Index:
			other, ok := b[i].(*ir.Index)
			if !ok {
				return true
			} else if _, fixed := ir.ConstOf(step.I); fixed && !hasVariables(other.I) && !ir.Equal(step.I, other.I) {
				return false
			}
			// Subscripts that stay put either part the two for good, or leave it to the others.
			conflict = conflict || (ir.Contains(step.I, varies) || ir.Contains(other.I, varies)) && !ir.Equal(step.I, other.I)
		}
	}
	return conflict
}
