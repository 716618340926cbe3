package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// simplify leaves only the C that CUDA and OpenCL have too.
func (l *lowering) simplify(code *ir.Block) {
	lower.AskContext(code, l.context)
	jumps := jumpsIn(code)
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		if store, ok := s.(*ir.Assign); ok && bitField(store.Target) != nil && ir.IsPlace(store.Target) {
			return []ir.Stmt{storeBits(store)}
		}
		return nil
	})
	ir.Each(code, func(s *ir.Switch) { // a range of cases becomes its first
		x := s.X
		for i, c := range s.Cases {
			if low, high := ir.Number(c.Low, x.Type()), ir.Number(c.High, x.Type()); c.High != c.Low {
				s.X = ir.Choose(ir.Logical(ir.And, ir.Compare(ir.Ge, x, low), ir.Compare(ir.Le, x, high)), low, s.X)
				s.Cases[i].High = c.Low
			}
		}
	})
	ir.Each(code, func(s ir.Stmt) {
		ir.Slots(s, func(slot *ir.Expr) { *slot = simplified(*slot) })
		mapOwnLoads(s, keepVolatile)
		switch s := s.(type) {
		case *ir.Assign:
			s.Target = keepVolatile(s.Target)
		case *ir.If:
			s.Cond = asTest(s.Cond)
		case *ir.While:
			s.Cond = asTest(s.Cond)
		}
	})
	if len(jumps) == 0 {
		return
	}
	// C++ lets no jump into a loop pass the declaration of its index.
	ir.Each(code, func(s ir.Stmt) {
		for _, block := range ir.Blocks(s) {
			for i, inner := range block.Stmts {
				if loop, ok := inner.(*ir.For); ok && loop.Declares && isEntered(loop.Body, jumps) {
					loop.Declares = false
					block.Stmts[i] = ir.NewBlock(&ir.Decl{Var: loop.Var}, loop)
				}
			}
		}
	})
}

// keepVolatile casts the address of a volatile place in memory, since no other qualifier reaches a GPU's source.
func keepVolatile(place ir.Expr) ir.Expr {
	t := place.Type()
	isPlain := ir.QualsOf(place)&(ir.Volatile|ir.AtomicQual) == 0
	isVariable := ir.VarOf(ir.Outermost(place)) != nil
	if isPlain || !ir.IsScalar(t) || ir.IsComplex(t) || isVariable || !isPlainlyAligned(place) {
		return place
	}
	return ir.Deref(&ir.Convert{X: ir.Address(place), T: &ir.Pointer{Elem: t, Quals: ir.Volatile}})
}

func isEntered(code *ir.Block, jumps map[*ir.Label]int) bool {
	own := jumpsIn(code)
	return anyStmt(code, func(s ir.Stmt) bool { label, ok := s.(*ir.Label); return ok && own[label] != jumps[label] })
}

// asTest makes a scalar fit to be a condition, which in OpenCL must not be real.
func asTest(e ir.Expr) ir.Expr {
	switch t := e.Type(); {
	case ir.IsComplex(t):
		return ir.Apply(ir.Not, ir.Invoke(prim.ComplexEqual, ir.Int, e, simplified(ir.Number(0, t))))
	case ir.IsReal(t):
		return ir.Truth(e)
	}
	return e
}

func simplified(e ir.Expr) ir.Expr {
	if folded := narrowedConstant(e); folded != nil {
		return folded
	}
	switch e := ir.Rebuild(e, simplified).(type) {
	case *ir.Member:
		if e.Field.BitField && ir.IsPlace(e) {
			return loadBits(e)
		} else if ir.SizeOf(e.Type()) == 0 && ir.IsPlace(e) { // a flexible array, which the printed struct lacks
			start := ir.Offset(ir.Cast(ir.Address(e.X), bytePointer), ir.LongConst(e.Field.Offset))
			return ir.Deref(&ir.Convert{X: start, T: ir.PointerTo(e.Type())})
		}
		return e
	case *ir.Index:
		// Every index of an array with no length is out of range.
		if array, ok := e.X.Type().(*ir.Array); ok && !ir.IsRunTimeSized(array) && array.Len <= 0 {
			return &ir.Index{X: ir.Cast(ir.Address(e.X), ir.PointerTo(array.Elem)), I: e.I}
		}
		return e
	case *ir.Select:
		return &ir.Select{Cond: asTest(e.Cond), Then: e.Then, Else: e.Else}
	case *ir.Convert:
		return simplifyConversion(e)
	case *ir.Unary:
		if e.Op == ir.Not {
			return ir.Apply(ir.Not, asTest(e.X))
		} else if ir.IsComplex(e.T) {
			return ir.Invoke(complexOperators[e.Op], e.T, e.X)
		}
		return e
	case *ir.Binary:
		return simplifyBinary(e)
	case *ir.Intrinsic:
		return simplifyIntrinsic(e)
	default:
		return e
	}
}

// narrowedConstant folds the conversion of a constant that is wider than double, as float.h has them.
func narrowedConstant(e ir.Expr) ir.Expr {
	conversion, ok := e.(*ir.Convert)
	if !ok || !ir.IsReal(conversion.T) || isForeign(conversion.T) || !isForeign(conversion.X.Type()) {
		return nil
	}
	switch x := conversion.X.(type) {
	case *ir.RealConst:
		return &ir.RealConst{Digits: x.Digits, T: conversion.T.(*ir.Basic)}
	case *ir.Unary:
		if inner := narrowedConstant(&ir.Convert{X: x.X, T: conversion.T}); inner != nil && x.Op == ir.Neg {
			return ir.Apply(ir.Neg, inner)
		}
	}
	return nil
}

func simplifyConversion(e *ir.Convert) ir.Expr {
	from := e.X.Type()
	switch {
	case e.T == ir.Bool:
		return &ir.Convert{X: ir.Truth(asTest(e.X)), T: ir.Bool}
	case ir.IsPointer(from) && ir.SizeOf(e.T) < 8: // which C++ refuses in one step
		return &ir.Convert{X: &ir.Convert{X: e.X, T: ir.Long}, T: e.T}
	case ir.IsComplex(from) && ir.IsComplex(e.T):
		return ir.Invoke(prim.ComplexConvert, e.T, e.X)
	case ir.IsComplex(from):
		return ir.Cast(&ir.Part{X: e.X}, e.T)
	case ir.IsComplex(e.T):
		part := e.T.(*ir.Basic).Part
		return ir.Invoke(prim.MakeComplex, e.T, ir.Cast(e.X, part), ir.Number(0, part))
	}
	return e
}

// complexOperators gives the prelude's function for each operator that gives a complex number.
var complexOperators = map[ir.Op]prim.ID{
	ir.Add: prim.ComplexAdd, ir.Sub: prim.ComplexSubtract, ir.Mul: prim.ComplexMultiply, ir.Div: prim.ComplexDivide,
	ir.Neg: prim.ComplexNegate, ir.BitNot: prim.Conj,
}

func simplifyBinary(e *ir.Binary) ir.Expr {
	x := e.X
	y := e.Y
	switch t := x.Type(); {
	case e.Op == ir.And || e.Op == ir.Or:
		return &ir.Binary{Op: e.Op, X: asTest(x), Y: asTest(y), T: e.T}
	case ir.IsComplex(t) || ir.IsComplex(y.Type()):
		return complexBinary(e.Op, x, y)
	case e.Op != ir.Min && e.Op != ir.Max:
		return e
	case ir.IsPointer(t):
		if e.Op == ir.Min {
			return ir.Choose(ir.Compare(ir.Lt, x, y), x, y)
		}
		return ir.Choose(ir.Compare(ir.Gt, x, y), x, y)
	}
	wide := e.T
	switch {
	case ir.IsReal(wide) || isForeign(wide):
	case ir.SizeOf(wide) < 4 || wide == ir.Int:
		wide = ir.Int
	case ir.SizeOf(wide) == 4 || ir.IsSigned(wide):
		wide = ir.Long
	default:
		wide = ir.ULong
	}
	extreme := prim.Min
	if e.Op == ir.Max {
		extreme = prim.Max
	}
	return ir.Cast(ir.Invoke(extreme, wide, ir.Cast(x, wide), ir.Cast(y, wide)), e.T)
}

func complexBinary(op ir.Op, x, y ir.Expr) ir.Expr {
	if op == ir.Mul && !ir.IsComplex(x.Type()) {
		x, y = y, x
	}
	t := x.Type()
	if !ir.IsComplex(t) {
		t = y.Type()
	}
	// A real factor stays real, which keeps an infinite part out of the other.
	if !ir.IsComplex(y.Type()) && op == ir.Mul {
		return ir.Invoke(prim.ComplexScale, t, x, y)
	}
	if !ir.IsComplex(y.Type()) && op == ir.Div {
		return ir.Invoke(prim.ComplexShrink, t, x, y)
	}
	widen := func(e ir.Expr) ir.Expr {
		if e.Type() == t {
			return e
		}
		return simplifyConversion(&ir.Convert{X: e, T: t})
	}
	x = widen(x)
	y = widen(y)
	switch op {
	case ir.Eq:
		return ir.Invoke(prim.ComplexEqual, ir.Int, x, y)
	case ir.Ne:
		return ir.Apply(ir.Not, ir.Invoke(prim.ComplexEqual, ir.Int, x, y))
	}
	return ir.Invoke(complexOperators[op], t, x, y)
}
