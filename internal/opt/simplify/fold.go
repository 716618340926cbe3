package simplify

import "gangway/internal/ir"

// fold puts the known values into an expression, and works out the parts that have become constant.
func (p *propagator) fold(e ir.Expr) ir.Expr {
	if v := ir.VarOf(e); v != nil {
		return p.valueOf(v, e)
	}
	changed := ir.Rebuild(e, p.fold)
	if changed == e {
		return e
	}
	switch e := changed.(type) {
	case *ir.Index:
		return p.foldElement(e)
	case *ir.Convert:
		if pointer, ok := e.T.(*ir.Pointer); !ok || !isVolatile(pointer.Quals) {
			return ir.Cast(e.X, e.T)
		}
	case *ir.Select:
		if test := asTest(e.Cond); isConstant(test) {
			return ir.Choose(test, e.Then, e.Else)
		}
	case *ir.Unary:
		return foldUnary(e)
	case *ir.Binary:
		return foldBinary(e)
	}
	return changed
}

func (p *propagator) valueOf(v *ir.Var, use ir.Expr) ir.Expr {
	if dense := p.views[v]; dense != nil {
		return &ir.Convert{X: p.valueOf(dense, ir.Use(dense)), T: v.Type}
	}
	if value := p.values[v]; value != nil {
		return value
	}
	return use
}

// foldElement turns `(*(double (*)[n by 1])p)[i]` into `p[i]`.
func (p *propagator) foldElement(e *ir.Index) ir.Expr {
	whole, ok := e.X.(*ir.Index)
	if !ok || !ir.IsConst(whole.I, 0) || !p.isDense(whole.Type()) {
		return e
	}
	if view, ok := whole.X.(*ir.Convert); ok && ir.SameShape(view.X.Type(), ir.PointerTo(e.Type())) {
		return ir.At(view.X, e.I)
	}
	return e
}

// asTest gives 1 for the address of a variable, as when Fortran asks whether an argument is present.
func asTest(e ir.Expr) ir.Expr {
	if isFixedAddress(e) && isAlwaysThere(ir.RootOf(e)) {
		return ir.Number(1, ir.Int)
	}
	return e
}

// isAlwaysThere rules out a variable that a region reaches by an address, which is null for one that is absent.
func isAlwaysThere(v *ir.Var) bool { return v.Storage == ir.Temporary }

// canFold reports whether package ir computes exactly with constants of a type.
func canFold(t ir.Type) bool { return (ir.IsInteger(t) || ir.IsPointer(t)) && ir.SizeOf(t) <= 8 }

func foldUnary(e *ir.Unary) ir.Expr {
	if isConstant(e.X) && canFold(e.X.Type()) {
		return ir.Cast(ir.Apply(e.Op, e.X), e.T)
	}
	return e
}

func foldBinary(e *ir.Binary) ir.Expr {
	switch {
	case !canFold(e.X.Type()):
		return e
	case e.Op == ir.And || e.Op == ir.Or:
		return ir.Cast(ir.Logical(e.Op, asTest(e.X), e.Y), e.T)
	case !canFold(e.Y.Type()):
		return e
	case e.Op.IsComparison():
		return ir.Cast(ir.Compare(e.Op, e.X, e.Y), e.T)
	case e.T == e.X.Type():
		return ir.Arith(e.Op, e.X, e.Y)
	}
	return e
}
