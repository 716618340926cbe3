package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// sinkScalars makes a nest tight, by moving the scalars that are computed ahead of an inner loop into that loop. It
// stops short of a loop with no free loop in it, since there is nothing to interchange there.
//
//	for k                               for k
//	    t = a[i][k]                         for j
//	    for j                                   t = a[i][k]
//	        c[i][j] += t * b[k][j]              c[i][j] += t * b[k][j]
//
// The result is right only where different bases do not overlap.
func (c *Code) sinkScalars(loop *ir.For) {
	stmts := loop.Body.Stmts
	if len(stmts) < 2 {
		return
	}
	inner, ok := stmts[len(stmts)-1].(*ir.For)
	if !ok || !holdsFreeLoop(inner) {
		return
	}
	ahead := ir.NewBlock(stmts[:len(stmts)-1]...)
	scalars, changed := ir.Declared(ahead), ir.Assigned(inner)
	isScalar := func(e ir.Expr) bool { return scalars.Has(ir.VarOf(e)) }
	if inner.BoundsContain(isScalar) || slices.ContainsFunc(scalars.List, changed.Has) {
		return
	}
	memory := &nest{own: ir.Declared(loop)}
	for _, s := range ahead.Stmts {
		switch s := s.(type) {
		case *ir.Decl:
		case *ir.Assign:
			keepsValue := true
			eachRead(s.Value, func(place ir.Expr) {
				if v := ir.VarOf(place); v != nil {
					keepsValue = keepsValue && !changed.Has(v)
				} else {
					keepsValue = keepsValue && !memory.mayStore(inner, place)
				}
			})
			if !isScalar(s.Target) || !keepsValue {
				return
			}
		default:
			return
		}
	}
	inner.Body.Stmts = slices.Concat(ahead.Stmts, inner.Body.Stmts)
	loop.Body.Stmts = []ir.Stmt{inner}
}

func holdsFreeLoop(code ir.Stmt) (found bool) {
	ir.Each(code, func(loop *ir.For) { found = found || isFree(loop) })
	return found
}

// interchange makes a loop change places with the free loop that is its whole body, and reports whether
// their bounds allowed it. That is right if the loop which comes out is still free, which the caller must prove.
//
//	for k                               for j
//	    for j                               for k
//	        c[i][j] += ...                      c[i][j] += ...
//
// The loops swap their heads, so outer is still the outer one. It has the first plan, which says where threads fan out.
func (c *Code) interchange(outer, inner *ir.For) bool {
	varying := ir.Varying(outer)
	varies := func(e ir.Expr) bool { return varying.Has(ir.VarOf(e)) }
	if outer.BoundsContain(varies) || inner.BoundsContain(varies) {
		return false
	}
	if c.hasUnsteadyBounds(outer) || c.hasUnsteadyBounds(inner) {
		return false
	}
	*outer, *inner = *inner, *outer
	outer.Body, inner.Body = inner.Body, outer.Body
	if inner.Plan != nil {
		outer.Plan, inner.Plan = inner.Plan, outer.Plan
	}
	outer.Plan.Lanes = false
	return true
}

// storesAlongOuter reports whether the outer of two loops is the one that goes along the rows which they write.
func (c *Code) storesAlongOuter(outer, inner *ir.For) bool {
	storesAlong := func(loop *ir.For) (count int) {
		index := access.Motion{Loop: loop, Moving: &ir.VarSet{}, Overflow: c.Overflow, Dense: &ir.VarSet{}}
		index.Moving.Add(loop.Var)
		eachAccess(inner.Body, func(place ir.Expr, writes bool) {
			if writes && index.Place(place).Is(ir.SizeOf(place.Type())) {
				count++
			}
		})
		return count
	}
	return storesAlong(outer) > storesAlong(inner)
}

// hasUnsteadyBounds reports whether a loop's bounds might fault, or have changed, if evaluated at another time.
func (c *Code) hasUnsteadyBounds(loop *ir.For) bool {
	return loop.BoundsContain(c.isUnsteady)
}

func (c *Code) isUnsteady(e ir.Expr) bool {
	if v := ir.VarOf(e); v != nil {
		return !c.Dependences().InRegister(v)
	}
	return ir.IsPlace(e) || ir.MayTrap(e)
}
