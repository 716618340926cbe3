package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

func (s *Scan) fold(op ir.Op, all []poly.Poly) ir.Expr {
	e := s.expr(all[0])
	for _, p := range all[1:] {
		e = ir.Arith(op, e, s.expr(p))
	}
	return e
}

// reach is the candidates for the lowest byte, and for the end, of some accesses.
type reach struct{ lows, highs []poly.Poly }

func (r *reach) add(s *Scan, a *Access, d domain) bool {
	if a.Unbounded || a.Base.rows || s.Irregular {
		return false
	}
	lows := s.extremes(d.bytes, -1, d.loops)
	highs := s.extremes(d.bytes.Plus(s.integer(ir.Bytes(a.Place.Type()))), 1, d.loops)
	r.lows, r.highs = outermost(append(r.lows, lows...), -1), outermost(append(r.highs, highs...), 1)
	return lows != nil && highs != nil && len(r.lows)+len(r.highs) <= 4*maxCorners
}

// spanKey tells which accesses can share a span.
type spanKey struct {
	facts     string
	certainty ir.Certainty
	// bytes keeps apart accesses that each fill their range, since a gap may lie between them.
	bytes string
}

// Footprint bounds the bytes of a base that the code touches, as tightly as its conditions allow. It
// returns nil if some access has no bound.
func (s *Scan) Footprint(b *Base) []ir.Span {
	if s.strayed[b] {
		return nil
	}
	// Only a copy back needs to know what is filled.
	isWritten := slices.ContainsFunc(s.byBase[b], func(a *Access) bool { return a.Write })
	var order []spanKey
	groups, conditions := map[spanKey]*reach{}, map[spanKey][]poly.Poly{}
	for _, a := range s.byBase[b] {
		d := s.narrowed(a)
		key := spanKey{certainty: s.certainty(a, d)}
		if key.certainty == ir.Filled && isWritten {
			key.bytes = d.bytes.Key()
		} else {
			key.certainty = min(key.certainty, ir.Certain)
		}
		for _, fact := range d.facts {
			key.facts += fact.Key() + ";"
		}
		if groups[key] == nil {
			order = append(order, key)
			groups[key] = &reach{}
			conditions[key] = d.facts
		}
		if !groups[key].add(s, a, d) {
			return nil
		}
	}
	if len(order) == 1 {
		s.whole[b] = groups[order[0]]
	}
	var spans []ir.Span
	for _, key := range order {
		spans = append(spans, ir.Span{
			When: s.allNatural(conditions[key]), Certainty: key.certainty,
			Low: s.fold(ir.Min, groups[key].lows), High: s.fold(ir.Max, groups[key].highs),
		})
	}
	return spans
}

// FollowsUnseen reports whether a routine that the code calls may go through pointers that it reads from memory.
func (s *Scan) FollowsUnseen() bool {
	return s.Obstacle != "" || slices.ContainsFunc(s.Accesses, func(a *Access) bool { return a.Base.Root == nil && !a.Base.Named })
}

// Spelling writes a footprint as the section of a data clause, or gives "" if it is not a simple one.
//
// An array with lower bounds of its own gets a section, as (first:last), only if it has one dimension.
func (s *Scan) Spelling(b *Base, lowers []ir.Expr) string {
	all := s.whole[b]
	if all == nil {
		all = &reach{}
		if slices.ContainsFunc(s.byBase[b], func(a *Access) bool { return !all.add(s, a, s.narrowed(a)) }) {
			return ""
		}
	}
	if len(all.lows) != 1 || len(all.highs) != 1 || b.Start == nil && len(lowers) != 1 || len(lowers) > 1 {
		return ""
	}
	start := b.Root.Type
	if len(lowers) == 0 {
		start = b.Start.Type()
	}
	size := s.stride(start)
	if size == nil {
		return ""
	}
	first, _ := all.lows[0].Divide(size)
	end, rest := all.highs[0].Divide(size)
	if value, fixed := rest.Constant(); value > 0 || !fixed {
		end = end.Shift(1)
	}
	if len(lowers) == 1 {
		lower, fixed := ir.ConstOf(lowers[0])
		if !fixed {
			return ""
		}
		return "(" + ir.Format(s.expr(first.Shift(lower))) + ":" + ir.Format(s.expr(end.Shift(lower-1))) + ")"
	}
	return "[" + ir.Format(s.expr(first)) + ":" + ir.Format(s.expr(end.Minus(first))) + "]"
}

// allNatural gives the test that each polynomial is at least 0.
func (s *Scan) allNatural(all []poly.Poly) ir.Expr {
	test := ir.Number(1, ir.Int)
	for _, p := range outermost(all, -1) {
		var left, right poly.Poly
		for _, t := range p {
			if t.Coef > 0 {
				left = append(left, t)
			} else {
				right = append(right, poly.Term{Mono: t.Mono, Coef: -t.Coef})
			}
		}
		test = both(test, ir.Compare(ir.Ge, s.expr(left), s.expr(right)))
	}
	return test
}

func both(x, y ir.Expr) ir.Expr {
	if ir.IsConst(y, 1) {
		return x
	}
	return ir.Logical(ir.And, x, y)
}
