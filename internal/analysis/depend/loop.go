package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

func (s *Scan) forLoop(stmt *ir.For) {
	v := stmt.Var
	s.assign(ir.Use(v), stmt.Start)
	start := s.register(v)
	s.repeat(stmt.Body, func() {
		regular := s.InRegister(v) && !ir.Assigned(stmt.Body).Has(v) && !ir.Mentions(stmt.Limit, v) && !ir.Mentions(stmt.Step, v)
		var limit poly.Poly
		if regular && ir.IsPointer(v.Type) {
			limit, regular = s.distance(start.target, stmt.Limit)
		} else {
			limit = s.integer(stmt.Limit)
		}
		step := s.integer(stmt.Step)
		if !regular {
			if s.forget(v); s.code == ir.Stmt(stmt) {
				s.giveUp("its range is not known")
			}
			s.vaguely(stmt.Body)
			return
		}
		l, index := s.newLoop(stmt, start.integer, limit, step)
		s.counted[stmt] = l
		if l.span == nil && !ir.IsPointer(v.Type) {
			l.variable = v
		}
		if ir.IsPointer(v.Type) {
			s.set(v, value{target: s.moved(start.target, index, v.Type)})
		} else {
			s.set(v, value{integer: index})
		}
		outer := s.loops
		s.loops = append(slices.Clip(outer), l)
		// The bounds are read again in every iteration, so a write to them is a dependence.
		s.integer(stmt.Limit)
		s.integer(stmt.Step)
		s.block(stmt.Body)
		s.loops = outer
	})
	if s.InRegister(v) {
		s.set(v, value{s.unknown(), anywhere(nil)})
	}
}

// distance gives the number of elements from a location to where the pointer `to` points.
func (s *Scan) distance(from location, to ir.Expr) (poly.Poly, bool) {
	end := s.pointer(to)
	size := s.stride(to.Type())
	if _, fixed := size.Constant(); !fixed || size == nil {
		return nil, false
	}
	bytes := end.bytes.Minus(from.bytes)
	if end.base != from.base {
		if end.base.Start == nil || from.base.Start == nil {
			return s.unknown(), true
		}
		gap := ir.Arith(ir.Sub, ir.Cast(end.base.Start, ir.Long), ir.Cast(from.base.Start, ir.Long))
		bytes = bytes.Plus(s.invariant([2]*Base{from.base, end.base}, gap))
	}
	if elements, rest := bytes.Divide(size); rest == nil {
		return elements, true
	}
	return s.combine(ir.Div, bytes, size, ir.Long), true
}

// newLoop describes a loop's range, and returns the value of its index in terms of a new symbol.
func (s *Scan) newLoop(stmt *ir.For, start, limit, step poly.Poly) (*loop, poly.Poly) {
	l := &loop{exact: ir.Escape(stmt.Body) == nil}
	l.index = s.newSymbol(symbol{loop: l})
	direction := int64(-1)
	if stmt.Ascends() {
		direction = 1
	}
	if stmt.Cmp != ir.Le && stmt.Cmp != ir.Ge {
		limit = limit.Shift(-direction)
	}
	if mayWrap(stmt, start) {
		l.low, l.high, l.exact = s.unknown(), s.unknown(), false
		return l, l.index
	}
	size, fixed := step.Constant()
	hasNoGaps := size == direction || size == 0
	isTriangular := start.Has(s.varies) && !start.Has(s.isWild) && limit.Minus(start).Has(s.varies)
	if !fixed || hasNoGaps || isTriangular {
		if l.low, l.high = start, limit; direction < 0 {
			l.low, l.high = limit, start
		}
		if !fixed || size != direction {
			l.exact, l.step, l.descends = false, step.Scaled(direction), direction < 0
		}
		return l, l.index
	}
	// The symbol counts iterations, so that the gaps between the index's values are not forgotten.
	span, stride := limit.Minus(start).Scaled(direction), poly.Constant(size*direction)
	l.extra, l.span = []poly.Poly{span.Minus(l.index.Times(stride))}, span
	if longest := s.extremes(span, 1, s.loops); longest != nil {
		span = s.extreme(ir.Max, longest)
	}
	l.high = s.combine(ir.Div, span.Plus(stride), stride, ir.Long).Shift(-1)
	return l, start.Plus(l.index.Times(step))
}

// mayWrap reports whether an index may reach the end of its loop only by wrapping round.
func mayWrap(stmt *ir.For, start poly.Poly) bool {
	t := stmt.Var.Type
	if step, fixed := ir.ConstOf(stmt.Step); fixed && step != 0 && step > 0 != stmt.Ascends() {
		return true
	}
	if limit, fixed := ir.ConstOf(stmt.Limit); fixed && !ir.IsSigned(stmt.Limit.Type()) && (limit < 0 || limit >= 1<<31 && ir.SizeOf(stmt.Limit.Type()) == 4) {
		return true
	}
	if stmt.Cmp != ir.Ne || ir.IsPointer(t) {
		return false
	}
	if stmt.Ascends() {
		return ir.SizeOf(t) < 4 && (start != nil || ir.IsSigned(t))
	}
	return ir.SizeOf(t) < 4 || !ir.IsSigned(t) && !ir.IsConst(stmt.Limit, 0)
}

// moved gives the location i elements on from where a pointer of type t points.
func (s *Scan) moved(at location, i poly.Poly, t ir.Type) location {
	if i == nil {
		return at
	}
	at.bytes = at.bytes.Plus(s.scaled(i, t))
	if len(at.dims) != 1 && !at.base.rows || at.sealed {
		at.loose = true
		return at
	}
	last := len(at.dims) - 1
	at.dims = append(slices.Clone(at.dims[:last]), at.dims[last].Plus(i))
	return at
}
