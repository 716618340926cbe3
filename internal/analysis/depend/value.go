package depend

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
)

// symbol is an integer that polynomials cannot look into.
type symbol struct {
	// expr computes it before the analysed code runs. It is nil for one that changes as that runs.
	expr ir.Expr
	loop *loop // of which it is the index
	// natural is set for the extent of an array, which is never negative.
	natural bool
}

// Symbols are numbered from firstSymbol, which keeps them valid runes. A second iteration's copy of
// a symbol is the next number.
const firstSymbol = 0x10000

func (s *Scan) newSymbol(sym symbol) poly {
	if len(s.symbols) == maxSymbols {
		s.giveUp("it is too large to analyse")
		return symbolPoly(firstSymbol)
	}
	s.symbols = append(s.symbols, sym)
	return symbolPoly(firstSymbol + 2*rune(len(s.symbols)-1))
}

const maxSymbols = 1 << 18

func (s *Scan) symbol(id rune) symbol { return s.symbols[(id-firstSymbol)/2] }
func (s *Scan) varies(id rune) bool   { return s.symbol(id).expr == nil }
func (s *Scan) unknown() poly         { return s.newSymbol(symbol{}) }

// isWild reports whether a symbol varies in a way that no loop's bounds describe.
func (s *Scan) isWild(id rune) bool { return s.varies(id) && s.symbol(id).loop == nil }

// invariant names a value that is the same throughout the analysed code; equal keys share a symbol.
func (s *Scan) invariant(key any, e ir.Expr) poly {
	if s.invariants[key] == nil {
		s.invariants[key] = s.newSymbol(symbol{expr: ir.Cast(e, ir.Long)})
	}
	return s.invariants[key]
}

// expr turns an invariant polynomial back into a Long.
func (s *Scan) expr(p poly) ir.Expr {
	sum := ir.LongConst(0)
	for _, t := range slices.Backward(p) {
		op, product := ir.Add, ir.LongConst(t.coef)
		if t.coef < 0 && !ir.IsConst(sum, 0) {
			op, product = ir.Sub, ir.LongConst(-t.coef)
		}
		for _, id := range t.mono {
			product = ir.Arith(ir.Mul, product, s.symbol(id).expr)
		}
		sum = ir.Arith(op, sum, product)
	}
	return sum
}

// combine gives op applied to two values, when that is not a polynomial in them.
func (s *Scan) combine(op ir.Op, x, y poly, t ir.Type) poly {
	_, constantDivisor := y.constant()
	risky := (op == ir.Div || op == ir.Rem) && (!constantDivisor || y == nil) && s.guarded()
	if x.has(s.varies) || y.has(s.varies) || risky {
		return s.unknown()
	}
	e := ir.Arith(op, ir.Cast(s.expr(x), t), ir.Cast(s.expr(y), t))
	if value, ok := ir.ConstOf(e); ok && constant(value).tame() {
		return constant(value)
	}
	return s.invariant(fmt.Sprint(op, t, x.key(), " ", y.key()), e)
}

// integer evaluates an expression, recording what it reads. The result means nothing unless the
// expression is an integer.
func (s *Scan) integer(e ir.Expr) poly {
	if ir.IsPointer(e.Type()) {
		s.pointer(e)
		return s.unknown()
	}
	if v := ir.VarOf(e); v != nil && s.InRegister(v) {
		return s.register(v).integer
	}
	switch e := e.(type) {
	case *ir.IntConst:
		if value, _ := ir.ConstOf(ir.Cast(e, signedOf(e.T))); constant(value).tame() {
			return constant(value)
		}
		return s.invariant(*e, e)
	case *ir.Ref, *ir.Index, *ir.Member, *ir.Part:
		if ir.IsPlace(e) {
			return s.loadInteger(e)
		}
	case *ir.Convert:
		x, from := s.integer(e.X), e.X.Type()
		if ir.IsInteger(from) && ir.IsInteger(e.T) && (ir.SizeOf(e.T) >= 4 || ir.SizeOf(from) < ir.SizeOf(e.T)) {
			return x
		}
		return s.unknownOf(e)
	case *ir.Unary:
		if x := s.integer(e.X); e.Op == ir.Neg {
			return x.times(constant(-1))
		}
		return s.unknownOf(e)
	case *ir.Binary:
		return s.binary(e)
	case *ir.Select:
		s.either(e.Cond, func() { s.integer(e.Then) }, func() { s.integer(e.Else) })
		return s.unknownOf(e)
	}
	ir.Operands(e, func(e ir.Expr) { s.integer(e) })
	return s.unknownOf(e)
}

// signedOf lets an unsigned constant that is really a negative offset be read as one.
func signedOf(t ir.Type) ir.Type {
	if t == ir.UInt {
		return ir.Int
	}
	return t
}

// unknownOf is unknown, unless e is computed from nothing but variables that never change.
func (s *Scan) unknownOf(e ir.Expr) poly {
	if !ir.IsInteger(e.Type()) {
		return nil
	}
	if ir.Contains(e, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		b, isBinary := e.(*ir.Binary)
		return ir.IsPlace(e) && (v == nil || !s.InRegister(v) || s.changing.Has(v)) || isBinary && (b.Op == ir.Div || b.Op == ir.Rem) && s.guarded()
	}) {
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

func (s *Scan) binary(e *ir.Binary) poly {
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
	var result poly
	switch count, fixed := y.constant(); {
	case e.Op.IsComparison():
		return s.unknown()
	case e.Op == ir.Add:
		result = x.plus(y)
	case e.Op == ir.Sub:
		result = x.minus(y)
	case e.Op == ir.Mul:
		result = x.times(y)
	case e.Op == ir.Shl && fixed && 0 <= count && count < 30:
		result = x.times(constant(1 << count))
	default:
		return s.combine(e.Op, x, y, e.T)
	}
	if !result.tame() {
		return s.combine(e.Op, x, y, e.T)
	}
	return result
}

func (s *Scan) loadInteger(place ir.Expr) poly {
	at := s.touch(place, false)
	if !ir.IsInteger(place.Type()) {
		return nil
	}
	if again := s.reloadable(at, place); again != nil {
		return s.invariant(at.key(place), again)
	}
	return s.unknown()
}

// either evaluates a condition, then runs each arm with what that arm knows about the indices.
func (s *Scan) either(cond ir.Expr, then, otherwise func()) {
	whenTrue, whenFalse := s.condition(cond)
	outer := s.known
	s.known = outer.and(whenTrue)
	then()
	s.known = outer.and(whenFalse)
	otherwise()
	s.known = outer
}

// knowledge is what holds where code runs.
type knowledge struct {
	facts []poly // each >= 0
	// conditional is set under any condition, and vague under one that the facts do not capture.
	conditional, vague bool
}

const maxFacts = 24

func (k knowledge) and(other knowledge) knowledge {
	if len(k.facts)+len(other.facts) > maxFacts {
		return knowledge{k.facts, true, true}
	}
	return knowledge{slices.Concat(k.facts, other.facts), true, k.vague || other.vague}
}

func (s *Scan) guarded() bool { return s.known.conditional || len(s.jumps) > 0 }

func (s *Scan) condition(e ir.Expr) (whenTrue, whenFalse knowledge) {
	vague := knowledge{vague: true}
	if not, ok := e.(*ir.Unary); ok && not.Op == ir.Not {
		whenFalse, whenTrue = s.condition(not.X)
		return whenTrue, whenFalse
	}
	b, ok := e.(*ir.Binary)
	switch {
	case ok && (b.Op == ir.And || b.Op == ir.Or):
		outer := s.known
		xTrue, xFalse := s.condition(b.X)
		if s.known = outer.and(xTrue); b.Op == ir.Or {
			s.known = outer.and(xFalse)
		}
		yTrue, yFalse := s.condition(b.Y)
		if s.known = outer; b.Op == ir.Or {
			return vague, xFalse.and(yFalse)
		}
		return xTrue.and(yTrue), vague
	case ok && b.Op.IsComparison() && ir.IsInteger(b.X.Type()) && !mayWrap(b.X) && !mayWrap(b.Y):
		if difference := s.integer(b.X).minus(s.integer(b.Y)); !difference.has(s.isWild) {
			return s.comparison(b.Op, difference), s.comparison(b.Op.Negated(), difference)
		}
		return vague, vague
	}
	s.integer(e)
	return vague, vague
}

// mayWrap reports whether e may be a negative number in unsigned disguise, as in `i - 1u < n`.
func mayWrap(e ir.Expr) bool {
	if c, ok := e.(*ir.Convert); ok && !ir.IsSigned(c.T) && ir.IsSigned(c.X.Type()) {
		return true
	}
	b, ok := ir.Unconverted(e).(*ir.Binary)
	return ok && !ir.IsSigned(b.T) && (b.Op == ir.Sub || mayWrap(b.X) || mayWrap(b.Y))
}

// comparison gives the facts of `difference op 0`.
func (s *Scan) comparison(op ir.Op, difference poly) knowledge {
	negated := difference.times(constant(-1))
	switch op {
	case ir.Ge:
		return knowledge{facts: []poly{difference}}
	case ir.Gt:
		return knowledge{facts: []poly{difference.shift(-1)}}
	case ir.Le:
		return knowledge{facts: []poly{negated}}
	case ir.Lt:
		return knowledge{facts: []poly{negated.shift(-1)}}
	case ir.Eq:
		return knowledge{facts: []poly{difference, negated}}
	}
	// What is not 0 and cannot be negative, such as an index's distance from its bound, is positive.
	for _, side := range []poly{difference, negated} {
		if slices.ContainsFunc(boundFacts(s.loops), func(fact poly) bool { return slices.Equal(fact, side) }) {
			return knowledge{facts: []poly{side.shift(-1)}}
		}
	}
	return knowledge{vague: true}
}
