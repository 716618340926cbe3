package simd

import "gangway/internal/ir"

// span is some iterations of a loop: count of them, from the one whose index is first.
type span struct {
	first, step, count ir.Expr
}

// at gives the index in the span's iteration k.
func (s span) at(k ir.Expr) ir.Expr {
	return ir.Advance(s.first, ir.Arith(ir.Mul, k, s.step))
}

// roundedDown gives the greatest multiple of size that is within a count.
func roundedDown(count ir.Expr, size int64) ir.Expr {
	if size&(size-1) == 0 {
		return ir.Arith(ir.BitAnd, count, ir.LongConst(-size))
	}
	return ir.Arith(ir.Sub, count, ir.Arith(ir.Rem, count, ir.LongConst(size)))
}

// stripMine cuts a span of a loop into strips. It appends the loop over those, and returns its body and each strip.
//
//	for i = 0; i < n                    for strip = 0; strip < n; strip += size
//	    body(i)                             for i = strip; i < min(strip + size, n)     left to the caller
//	                                            body(i)
func stripMine(b *ir.Block, loop *ir.For, whole span, size int64) (body *ir.Block, each span) {
	strips := b.Count("strip", ir.LongConst(0), whole.count)
	strips.Origin = loop.Origin
	strips.Step = ir.LongConst(size)
	done := ir.Use(strips.Var)
	first := strips.Body.Hold(loop.Var.Name+"_first", whole.at(done))
	count := strips.Body.Hold("lanes", ir.Arith(ir.Min, ir.Arith(ir.Sub, whole.count, done), strips.Step))
	return strips.Body, span{first, whole.step, count}
}
