package reduction

import (
	"slices"

	"gangway/internal/ir"
)

// StandIn appends to setup the statements that size new storage for a datum, and makes code use that
// storage instead. It returns the storage, still to be declared, and the datum as a place of its type.
func StandIn(setup *ir.Block, d ir.Datum, code ir.Stmt) (storage *ir.Var, original ir.Expr) {
	name := "private"
	if root := ir.RootOf(d.Place); root != nil {
		name = root.Name
	}
	if d.Count == nil {
		storage = &ir.Var{Name: name, Type: d.Place.Type(), Pos: d.Pos}
		if v := ir.VarOf(d.Place); v != nil {
			storage = v.Twin()
		}
		ir.Rewrite(code, func(e ir.Expr) ir.Expr {
			if ir.Equal(e, d.Place) {
				return ir.Use(storage)
			}
			return nil
		})
		return storage, d.Place
	}
	first := d.Place.(*ir.Index)
	array := &ir.Array{Elem: first.Type(), Len: -1}
	if length, ok := ir.ConstOf(d.Count); ok {
		array.Len = max(length, 0)
	} else {
		array.Extent = setup.Let("length", ir.Arith(ir.Max, d.Count, ir.LongConst(0)))
	}
	storage = &ir.Var{Name: name, Type: array, Pos: d.Pos}
	lower := setup.Hold("lower", ir.Cast(first.I, ir.Long))
	var redirect ir.Replacer
	redirect = func(e ir.Expr) ir.Expr {
		if element, ok := e.(*ir.Index); ok && ir.Equal(element.X, first.X) {
			return ir.At(ir.Use(storage), ir.Arith(ir.Sub, ir.Cast(ir.Replace(element.I, redirect), ir.Long), lower))
		}
		if ir.IsPointer(e.Type()) && ir.Equal(e, first.X) {
			return ir.Offset(ir.Use(storage), ir.Apply(ir.Neg, lower))
		}
		return nil
	}
	ir.Rewrite(code, redirect)
	return storage, ir.Deref(&ir.Convert{X: ir.Offset(first.X, lower), T: ir.PointerTo(array)})
}

// Into gives code a copy of a reduction's datum, which starts as the identity. It appends that to
// before, and the final merge to after, and returns the same reduction on the copy.
func Into(before, after *ir.Block, r ir.Reduction, code ir.Stmt) ir.Reduction {
	storage, original := StandIn(before, r.Datum, code)
	before.Add(&ir.Decl{Var: storage})
	r.Clear(before, ir.Use(storage))
	r.Merge(after, original, ir.Use(storage))
	r.Place, r.Count = ir.Use(storage), nil
	return r
}

// ReplaceElements replaces each reduction on an element or a member by one on a scalar, where the loop
// spells it in only one way.
func ReplaceElements(body *ir.Block) {
	ir.EachDirective(body, func(loop *ir.For) ir.Stmt {
		before, after := ir.NewBlock(), ir.NewBlock()
		d := loop.Directive
		d.Reductions = slices.DeleteFunc(d.Reductions, func(r ir.Reduction) bool { // on members that the loop leaves alone
			_, isMember := r.Place.(*ir.Member)
			return isMember && !ir.Free(loop.Body).Has(ir.RootOf(r.Place))
		})
		for i := range d.Reductions {
			r := &d.Reductions[i]
			if ir.VarOf(r.Place) != nil || r.Count != nil {
				continue
			}
			same, other := spellings(loop.Body, r.Place)
			if _, isElement := r.Place.(*ir.Index); !same && isElement {
				r.Count = ir.LongConst(1)
			} else if !other && !ir.Mentions(r.Place, loop.Var) {
				storage, original := StandIn(before, r.Datum, loop)
				before.Add(&ir.Decl{Var: storage})
				before.Set(ir.Use(storage), original)
				after.Set(original, ir.Use(storage))
			}
		}
		// What is left cannot be given a copy, so the loop is parallel only if that can be proved.
		all := slices.Clone(d.Reductions)
		d.Reductions = slices.DeleteFunc(d.Reductions, func(r ir.Reduction) bool {
			rivals := 0
			for _, other := range all {
				if ir.VarOf(r.Place) == nil && ir.VarOf(other.Place) == nil && ir.Equal(ir.Container(r.Place), ir.Container(other.Place)) && ir.RootOf(r.Place) == ir.RootOf(other.Place) {
					rivals++
				}
			}
			return ir.VarOf(r.Place) == nil && (r.Count == nil || rivals > 1)
		})
		if len(d.Reductions) < len(all) && loop.Asked().Mode == ir.Independent {
			d.Schedules.Default.Mode = ir.Auto
		}
		return ir.Around(before, loop, after)
	})
}

// spellings reports whether code names a place just so, and whether it may reach it in another way.
func spellings(code ir.Stmt, place ir.Expr) (same, other bool) {
	element, isElement := place.(*ir.Index)
	ir.EachExpr(code, func(e ir.Expr) {
		rival, ok := e.(*ir.Index)
		if ir.Equal(e, place) {
			same = true
		} else if ok && isElement && ir.Equal(rival.X, element.X) {
			_, fixed := ir.ConstOf(rival.I)
			_, alsoFixed := ir.ConstOf(element.I)
			other = other || !fixed || !alsoFixed
		}
	})
	return same, other
}
