package depend

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// symbol is an integer that polynomials cannot look into.
type symbol struct {
	// expr computes it before the analysed code runs. It is nil for one that changes as that runs.
	expr ir.Expr
	loop *loop // of which it is the index
	// slack gives the range of one that is a slack.
	slack *loop
	// natural is set for a value that is never negative.
	natural bool
}

// Symbols are numbered from firstSymbol, which keeps them valid runes. A second iteration's copy of
// a symbol is the next number.
const firstSymbol = 0x10000

func (s *Scan) newSymbol(sym symbol) poly.Poly {
	if len(s.symbols) == maxSymbols {
		s.giveUp("it is too large to analyse")
		return poly.Symbol(firstSymbol)
	}
	s.symbols = append(s.symbols, sym)
	return poly.Symbol(firstSymbol + 2*rune(len(s.symbols)-1))
}

const maxSymbols = 1 << 18

func (s *Scan) symbol(id rune) symbol { return s.symbols[(id-firstSymbol)/2] }
func (s *Scan) varies(id rune) bool   { return s.symbol(id).expr == nil }
func (s *Scan) unknown() poly.Poly    { return s.newSymbol(symbol{}) }

// isWild reports whether a symbol varies in a way that no loop's bounds describe.
func (s *Scan) isWild(id rune) bool { return s.varies(id) && s.symbol(id).loop == nil }

// anyHas reports whether a symbol of some polynomials satisfies test.
func anyHas(polys []poly.Poly, test func(rune) bool) bool {
	return slices.ContainsFunc(polys, func(p poly.Poly) bool { return p.Has(test) })
}

// invariant names a value that is the same throughout the analysed code; equal keys share a symbol.
func (s *Scan) invariant(key any, e ir.Expr) poly.Poly {
	if s.invariants[key] == nil {
		s.invariants[key] = s.newSymbol(symbol{expr: ir.Cast(e, ir.Long), natural: !ir.IsSigned(e.Type())})
	}
	return s.invariants[key]
}

// expr turns a polynomial back into a Long. One that varies must be spellable, and is only good where it was found.
func (s *Scan) expr(p poly.Poly) ir.Expr {
	sum := ir.LongConst(0)
	for _, t := range slices.Backward(p) {
		op, product := ir.Add, ir.LongConst(t.Coef)
		if t.Coef < 0 && !ir.IsConst(sum, 0) {
			op, product = ir.Sub, ir.LongConst(-t.Coef)
		}
		for _, id := range t.Mono {
			product = ir.Arith(ir.Mul, product, s.spelling(id))
		}
		sum = ir.Arith(op, sum, product)
	}
	return sum
}

// spelling gives the value of a symbol, or nil if no expression has that.
func (s *Scan) spelling(id rune) ir.Expr {
	if l := s.symbol(id).loop; l != nil && l.variable != nil {
		return ir.Cast(ir.Use(l.variable), ir.Long)
	}
	return s.symbol(id).expr
}

// combine gives op applied to two values, when that is not a polynomial in them.
func (s *Scan) combine(op ir.Op, x, y poly.Poly, t ir.Type) poly.Poly {
	if result, ok := s.clamped(op, x, y); ok && ir.IsSigned(t) {
		return result
	}
	result := s.combined(op, x, y, t)
	s.noteCases(op, result, x, y)
	return result
}

func (s *Scan) combined(op ir.Op, x, y poly.Poly, t ir.Type) poly.Poly {
	varies := x.Has(s.varies) || y.Has(s.varies)
	if varies && s.Remembers {
		return s.remember(fmt.Sprint(op, t, x.Key(), " ", y.Key()))
	} else if varies {
		return s.unknown()
	}
	left, right := ir.Cast(s.expr(x), t), ir.Cast(s.expr(y), t)
	// The value is computed ahead of the code, perhaps when that would not have divided at all.
	if (op == ir.Div || op == ir.Rem) && s.mayNotRun() {
		right = ir.Choose(right, right, ir.Number(1, t))
	}
	e := ir.Arith(op, left, right)
	if value, ok := ir.ConstOf(e); ok && poly.Constant(value).Tame() {
		return poly.Constant(value)
	}
	return s.invariant(fmt.Sprint(op, t, x.Key(), " ", y.Key()), e)
}

// integer evaluates an expression, recording what it reads. The result means nothing unless the
// expression is an integer.
func (s *Scan) integer(e ir.Expr) poly.Poly {
	if ir.IsPointer(e.Type()) {
		s.numbered = append(s.numbered, s.pointer(e))
		return s.unknown()
	}
	if v := ir.VarOf(e); v != nil && s.InRegister(v) {
		return s.register(v).integer
	}
	switch e := e.(type) {
	case *ir.IntConst:
		if offset := int64(int32(e.Value)); e.T == ir.UInt && -1<<20 <= offset && offset < 0 { // really a negative offset
			return poly.Constant(offset)
		}
		if poly.Constant(e.Value).Tame() {
			return poly.Constant(e.Value)
		}
		return s.invariant(*e, e)
	case *ir.Ref, *ir.Index, *ir.Member, *ir.Part:
		if ir.IsPlace(e) {
			return s.loadInteger(e)
		}
	case *ir.Convert:
		x, from := s.integer(e.X), e.X.Type()
		areIntegers := ir.IsInteger(from) && ir.IsInteger(e.T)
		if areIntegers && (ir.SizeOf(e.T) >= 4 || access.Holds(e.T, from) || s.fits(x, e.T)) {
			return x
		}
		return s.unknownOf(e)
	case *ir.Unary:
		if x := s.integer(e.X); e.Op == ir.Neg {
			return x.Negated()
		}
		return s.unknownOf(e)
	case *ir.Binary:
		return s.binary(e)
	case *ir.Select:
		var then, otherwise poly.Poly
		s.either(e.Cond, func() { then = s.integer(e.Then) }, func() { otherwise = s.integer(e.Else) })
		if chosen, ok := s.eitherOf(then, otherwise); ok && ir.IsSigned(e.Type()) && ir.IsInteger(e.Type()) && !s.isStable(e) {
			return chosen
		}
		return s.unknownOf(e)
	}
	ir.Operands(e, func(e ir.Expr) { s.integer(e) })
	return s.unknownOf(e)
}

// fits reports whether a value that varies is sure to be in the range of a narrow integer type.
func (s *Scan) fits(x poly.Poly, t ir.Type) bool {
	if t == ir.Bool || !x.Has(s.varies) || x.Has(s.isWild) {
		return false
	}
	least, count := int64(0), int64(1)<<(8*ir.SizeOf(t))
	if ir.IsSigned(t) {
		least = -count / 2
	}
	return s.isNatural(x.Shift(-least)) && s.isNatural(x.Negated().Shift(least+count-1))
}

// isStable reports whether e can be computed ahead of the code, from variables that never change.
func (s *Scan) isStable(e ir.Expr) bool {
	return !ir.Contains(e, func(e ir.Expr) bool {
		switch e := e.(type) {
		case *ir.Ref:
			return !s.InRegister(e.Var) || s.changing.Has(e.Var)
		case *ir.Binary:
			divisor, _ := ir.ConstOf(e.Y)
			return (e.Op == ir.Div || e.Op == ir.Rem) && divisor <= 0 && s.mayNotRun()
		case *ir.Intrinsic:
			return ir.IsIntrinsic(e, prim.OnDevice)
		}
		return ir.IsPlace(e)
	})
}

// unknownOf is unknown, unless e is stable.
func (s *Scan) unknownOf(e ir.Expr) poly.Poly {
	if !ir.IsInteger(e.Type()) {
		return nil
	}
	if !s.isStable(e) {
		return s.unknown()
	}
	for _, known := range s.opaque {
		if ir.Equal(known, e) {
			return s.invariant(known, known)
		}
	}
	if len(s.opaque) < 64 {
		s.opaque = append(s.opaque, e)
	}
	return s.invariant(e, e)
}

func (s *Scan) binary(e *ir.Binary) poly.Poly {
	switch e.Op {
	case ir.And:
		s.either(e.X, func() { s.integer(e.Y) }, func() {})
		return s.unknown()
	case ir.Or:
		s.either(e.X, func() {}, func() { s.integer(e.Y) })
		return s.unknown()
	}
	x, y := s.integer(e.X), s.integer(e.Y)
	if !ir.IsInteger(e.T) {
		return nil
	}
	var result poly.Poly
	switch count, fixed := y.Constant(); {
	case e.Op.IsComparison():
		return s.unknown()
	case e.Op == ir.Add:
		result = x.Plus(y)
	case e.Op == ir.Sub:
		result = x.Minus(y)
	case e.Op == ir.Mul:
		result = x.Times(y)
	case e.Op == ir.Shl && fixed && 0 <= count && count < 30:
		result = x.Times(poly.Constant(1 << count))
	case (e.Op == ir.Div || e.Op == ir.Rem || e.Op == ir.Shr) && ir.SizeOf(e.T) > 8:
		return s.unknown()
	default:
		return s.combine(e.Op, x, y, e.T)
	}
	if !result.Tame() {
		return s.combine(e.Op, x, y, e.T)
	}
	return result
}

func (s *Scan) loadInteger(place ir.Expr) poly.Poly {
	at := s.touch(place, false)
	if !ir.IsInteger(place.Type()) {
		return nil
	}
	if again := s.reloadable(at, place); again != nil {
		return s.invariant(at.key(place), again)
	}
	if s.Remembers && !s.Unstable(at.base) && !at.base.rows && ir.QualsOf(place)&(ir.Volatile|ir.AtomicQual) == 0 {
		return s.remember(at.key(place))
	}
	return s.unknown()
}
