package simd

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// pair is the real and the imaginary part of a complex value.
type pair struct{ re, im ir.Expr }

func partsOf(e ir.Expr) pair { return pair{&ir.Part{X: e}, &ir.Part{X: e, Imag: true}} }

func (p pair) joined(t ir.Type) ir.Expr { return ir.Invoke(prim.MakeComplex, t, p.re, p.im) }

func (p pair) each(f func(ir.Expr) ir.Expr) pair { return pair{f(p.re), f(p.im)} }

// splitter writes complex expressions as pairs of real ones.
type splitter struct {
	quick bool
	// pairs gives the variables that stand in for complex ones.
	pairs map[*ir.Var]pair
	// out receives the values that are needed twice. It is nil where they cannot be computed ahead, and are repeated.
	out *ir.Block
	// failed is set once something has no form in reals. The results then mean nothing.
	failed bool
}

// hold gives a value in a form that is cheap to use twice.
func (s *splitter) hold(e ir.Expr) ir.Expr {
	const mostRepeated = 60
	_, isNumber := e.(*ir.RealConst)
	switch {
	case isNumber || ir.VarOf(e) != nil:
	case s.out != nil:
		return s.out.Hold("part", e)
	case size(e) > mostRepeated:
		s.failed = true
		return ir.Number(0, e.Type())
	}
	return e
}

// guarded runs split for an operand that may not be evaluated.
func guarded[T any](s *splitter, split func(ir.Expr) T, e ir.Expr) T {
	out := s.out
	s.out = nil
	defer func() { s.out = out }()
	return split(e)
}

// plain rewrites an expression whose own type is not complex.
func (s *splitter) plain(e ir.Expr) ir.Expr {
	s.failed = s.failed || ir.IsComplex(e.Type())
	switch e := e.(type) {
	case *ir.Part:
		if e.Imag {
			return s.value(e.X).im
		}
		return s.value(e.X).re
	case *ir.Convert:
		if ir.IsComplex(e.X.Type()) && e.T != ir.Bool {
			return ir.Cast(s.value(e.X).re, e.T)
		}
	case *ir.AddressOf:
		_, isSplit := s.pairs[ir.VarOf(ir.Outermost(e.X))]
		s.failed = s.failed || isSplit
		return &ir.AddressOf{X: withSubscripts(e.X, s.plain), T: e.T}
	case *ir.Select:
		return &ir.Select{Cond: s.plain(e.Cond), Then: guarded(s, s.plain, e.Then), Else: guarded(s, s.plain, e.Else)}
	case *ir.Binary:
		if e.Op == ir.And || e.Op == ir.Or {
			return &ir.Binary{Op: e.Op, X: s.plain(e.X), Y: guarded(s, s.plain, e.Y), T: e.T}
		} else if e.Op.IsComparison() && (ir.IsComplex(e.X.Type()) || ir.IsComplex(e.Y.Type())) {
			return ir.Cast(s.compare(e), e.T)
		}
	case *ir.Intrinsic:
		if ir.IsIntrinsic(e, prim.CAbs) {
			z := s.value(e.Args[0])
			return ir.Invoke(prim.Hypot, e.Type(), z.re, z.im)
		}
	}
	return ir.Rebuild(e, s.plain)
}

func (s *splitter) compare(e *ir.Binary) ir.Expr {
	x, y, both := s.value(e.X), s.value(e.Y), ir.And
	if e.Op == ir.Ne {
		both = ir.Or
	}
	return ir.Logical(both, ir.Compare(e.Op, x.re, y.re), ir.Compare(e.Op, x.im, y.im))
}

// value gives the parts of a complex or a real number.
func (s *splitter) value(e ir.Expr) pair {
	if !ir.IsComplex(e.Type()) {
		return pair{s.plain(e), ir.Number(0, e.Type())}
	} else if parts, isSplit := s.pairs[ir.VarOf(e)]; isSplit {
		return parts
	} else if ir.IsPlace(e) {
		return partsOf(withSubscripts(e, s.plain))
	}
	switch e := e.(type) {
	case *ir.Convert:
		return s.value(e.X).each(func(x ir.Expr) ir.Expr { return ir.Cast(x, e.T.(*ir.Basic).Part) })
	case *ir.Unary:
		if e.Op == ir.Neg {
			return s.value(e.X).each(negated)
		}
		return conjugate(s.value(e.X))
	case *ir.Binary:
		return s.binary(e)
	case *ir.Select:
		cond, x, y := s.hold(s.plain(e.Cond)), guarded(s, s.value, e.Then), guarded(s, s.value, e.Else)
		return pair{ir.Choose(cond, x.re, y.re), ir.Choose(cond, x.im, y.im)}
	case *ir.Intrinsic:
		switch ir.IntrinsicOf(e) {
		case prim.MakeComplex:
			return pair{s.plain(e.Args[0]), s.plain(e.Args[1])}
		case prim.Conj:
			return conjugate(s.value(e.Args[0]))
		case prim.CExp:
			return s.exponential(s.value(e.Args[0]).each(s.hold))
		}
	}
	s.failed = true
	return partsOf(e)
}

func negated(x ir.Expr) ir.Expr  { return ir.Apply(ir.Neg, x) }
func plus(x, y ir.Expr) ir.Expr  { return ir.Arith(ir.Add, x, y) }
func minus(x, y ir.Expr) ir.Expr { return ir.Arith(ir.Sub, x, y) }
func times(x, y ir.Expr) ir.Expr { return ir.Arith(ir.Mul, x, y) }

func conjugate(z pair) pair { return pair{z.re, negated(z.im)} }

// binary leaves out the zero of a real operand, as C does: with it an infinity would become a NaN.
func (s *splitter) binary(e *ir.Binary) pair {
	x, y := s.value(e.X), s.value(e.Y)
	xIsReal, yIsReal, adds := !ir.IsComplex(e.X.Type()), !ir.IsComplex(e.Y.Type()), e.Op == ir.Add || e.Op == ir.Sub
	switch {
	case adds && yIsReal:
		return pair{ir.Arith(e.Op, x.re, y.re), x.im}
	case e.Op == ir.Add && xIsReal:
		return pair{plus(x.re, y.re), y.im}
	case e.Op == ir.Sub && xIsReal:
		return pair{minus(x.re, y.re), negated(y.im)}
	case adds:
		return pair{ir.Arith(e.Op, x.re, y.re), ir.Arith(e.Op, x.im, y.im)}
	case yIsReal:
		by := s.hold(y.re)
		return x.each(func(part ir.Expr) ir.Expr { return ir.Arith(e.Op, part, by) })
	case e.Op == ir.Mul && xIsReal:
		by := s.hold(x.re)
		return y.each(func(part ir.Expr) ir.Expr { return times(by, part) })
	}
	s.failed = s.failed || !s.quick
	x, y = x.each(s.hold), y.each(s.hold)
	if e.Op == ir.Div {
		return s.quotient(x, y)
	}
	return pair{minus(times(x.re, y.re), times(x.im, y.im)), plus(times(x.re, y.im), times(x.im, y.re))}
}

// quotient uses Smith's method, as gfortran does. It divides by the divisor's larger part, so that no square overflows.
func (s *splitter) quotient(x, y pair) pair {
	magnitude := y.each(func(part ir.Expr) ir.Expr { return ir.Invoke(prim.FAbs, part.Type(), part) })
	isSteep := ir.Compare(ir.Lt, magnitude.re, magnitude.im)
	larger, smaller := s.hold(ir.Choose(isSteep, y.im, y.re)), s.hold(ir.Choose(isSteep, y.re, y.im))
	ratio := s.hold(ir.Arith(ir.Div, smaller, larger))
	divisor := s.hold(plus(times(smaller, ratio), larger))
	scaled := pair{
		ir.Choose(isSteep, plus(times(x.re, ratio), x.im), plus(times(x.im, ratio), x.re)),
		ir.Choose(isSteep, minus(times(x.im, ratio), x.re), minus(x.im, times(x.re, ratio))),
	}
	return scaled.each(func(part ir.Expr) ir.Expr { return ir.Arith(ir.Div, part, divisor) })
}

// exponential scales by exp(re / 2) twice where exp(re) may overflow, since the result need not. The result for a real
// number stays real, even if it is infinite.
func (s *splitter) exponential(z pair) pair {
	t := z.re.Type()
	turn := pair{ir.Invoke(prim.Cos, t, z.im), ir.Invoke(prim.Sin, t, z.im)}
	if value, isFixed := ir.RealOf(z.re); isFixed && value == 0 {
		return turn
	}
	largestExponent := map[ir.Type]int64{ir.Float: 88, ir.Double: 709}[t]
	isLarge := ir.Compare(ir.Gt, z.re, ir.Number(largestExponent, t))
	scale := s.hold(ir.Invoke(prim.Exp, t, ir.Choose(isLarge, ir.Arith(ir.Div, z.re, ir.Number(2, t)), z.re)))
	again := s.hold(ir.Choose(isLarge, scale, ir.Number(1, t)))
	result := turn.each(func(part ir.Expr) ir.Expr { return times(times(scale, part), again) })
	return pair{result.re, ir.Choose(ir.Compare(ir.Eq, z.im, ir.Number(0, t)), z.im, result.im)}
}
