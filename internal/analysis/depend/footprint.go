package depend

import (
	"slices"

	"gangway/internal/ir"
)

const maxCorners = 64

// extremes returns polynomials, free of the loops' indices, of which the least (for sign -1) or the
// greatest (for sign 1) bounds p. A polynomial that is linear in each index takes its extremes at the
// corners of the loops' ranges. It returns nil if there is no such bound.
func (s *Scan) extremes(p poly, sign int64, loops []*loop) []poly {
	corners := []poly{p}
	for _, l := range slices.Backward(loops) {
		var next []poly
		for _, corner := range corners {
			coefficient, rest, ok := corner.linearIn(l.index.lone())
			if !ok || !coefficient.tame() {
				return nil
			}
			slope := s.signOf(coefficient, loops)
			if slope*sign >= 0 {
				next = append(next, rest.plus(coefficient.times(l.high)))
			}
			if slope*sign <= 0 {
				next = append(next, rest.plus(coefficient.times(l.low)))
			}
		}
		if corners = outermost(next, sign); len(corners) > maxCorners {
			return nil
		}
	}
	if slices.ContainsFunc(corners, func(p poly) bool { return p.has(s.varies) }) {
		return nil
	}
	return corners
}

// signOf gives 1 or -1 for a coefficient that cannot have the other sign where the loops run, and
// otherwise 0.
func (s *Scan) signOf(coefficient poly, loops []*loop) int64 {
	if coefficient == nil {
		return 1
	}
	sign := coefficient[0].coef>>63 | 1
	mixed := slices.ContainsFunc(coefficient, func(t term) bool { return t.coef*sign < 0 })
	if mixed || coefficient.has(func(id rune) bool { return !s.symbol(id).natural && !implies(boundFacts(loops), symbolPoly(id)) }) {
		return 0
	}
	return sign
}

// outermost keeps, of the polynomials that differ only by a constant, the one furthest towards sign.
func outermost(all []poly, sign int64) []poly {
	var kept []poly
	index := map[string]int{}
	for _, p := range all {
		value, rest := p.split()
		if i, seen := index[rest.key()]; !seen {
			index[rest.key()], kept = len(kept), append(kept, p)
		} else if (value-kept[i].coefficient(""))*sign > 0 {
			kept[i] = p
		}
	}
	return kept
}

// narrowed gives the ranges of an access's loops, cut down by the conditions around it and by the
// need for inner loops to run. The facts that are left involve no index.
func (s *Scan) narrowed(a *Access) (loops []*loop, facts []poly) {
	facts, loops = slices.Clone(a.known.facts), make([]*loop, len(a.loops))
	for i, original := range slices.Backward(a.loops) {
		l := *original
		var others []poly
		for _, fact := range facts {
			coefficient, rest, _ := fact.linearIn(l.index.lone())
			switch sign, fixed := coefficient.constant(); {
			case fixed && sign == 1:
				l.low = s.tighter(ir.Max, l.low, rest.times(constant(-1)))
			case fixed && sign == -1:
				l.high = s.tighter(ir.Min, l.high, rest)
			default:
				others = append(others, fact)
			}
		}
		loops[i], facts = &l, append(others, l.high.minus(l.low))
	}
	return loops, slices.DeleteFunc(facts, func(p poly) bool { return p.has(s.varies) })
}

func (s *Scan) tighter(op ir.Op, bound, candidate poly) poly {
	gap, fixed := candidate.minus(bound).constant()
	switch {
	case fixed && (gap > 0) == (op == ir.Max):
		return candidate
	case fixed || bound.has(s.varies) || candidate.has(s.varies):
		return bound
	}
	return s.combine(op, bound, candidate, ir.Long)
}

func (s *Scan) fold(op ir.Op, all []poly) ir.Expr {
	e := s.expr(all[0])
	for _, p := range all[1:] {
		e = ir.Arith(op, e, s.expr(p))
	}
	return e
}

// reach is the candidates for the lowest byte, and for the end, of some accesses.
type reach struct{ lows, highs []poly }

func (r *reach) add(s *Scan, a *Access, loops []*loop) bool {
	if a.Unbounded || a.Base.rows || s.Irregular {
		return false
	}
	lows, highs := s.extremes(a.bytes, -1, loops), s.extremes(a.bytes.plus(s.integer(ir.Bytes(a.Place.Type()))), 1, loops)
	r.lows, r.highs = outermost(append(r.lows, lows...), -1), outermost(append(r.highs, highs...), 1)
	return lows != nil && highs != nil && len(r.lows)+len(r.highs) <= 4*maxCorners
}

// Footprint bounds the bytes of a base that the code touches, as tightly as its conditions allow. It
// returns nil if some access has no bound.
func (s *Scan) Footprint(b *Base) []ir.Span {
	if slices.Contains(s.Strays, b) {
		return nil
	}
	var order []string
	groups, conditions := map[string]*reach{}, map[string][]poly{}
	for _, a := range s.Accesses {
		if a.Base != b {
			continue
		}
		loops, facts := s.narrowed(a)
		key := ""
		for _, fact := range facts {
			key += fact.key() + ";"
		}
		if groups[key] == nil {
			order, groups[key], conditions[key] = append(order, key), &reach{}, facts
		}
		if !groups[key].add(s, a, loops) {
			return nil
		}
	}
	var spans []ir.Span
	for _, key := range order {
		spans = append(spans, ir.Span{When: s.allNatural(conditions[key]), Low: s.fold(ir.Min, groups[key].lows), High: s.fold(ir.Max, groups[key].highs)})
	}
	return spans
}

// Spelling writes a footprint as the section of a data clause, or gives "" if it is not a simple one.
func (s *Scan) Spelling(b *Base) string {
	var all reach
	for _, a := range s.Accesses {
		if loops, _ := s.narrowed(a); a.Base == b && !all.add(s, a, loops) {
			return ""
		}
	}
	if len(all.lows) != 1 || len(all.highs) != 1 || b.Start == nil {
		return ""
	}
	size := s.stride(b.Start.Type())
	if size == nil {
		return ""
	}
	first, _ := all.lows[0].divide(size)
	end, rest := all.highs[0].divide(size)
	if value, fixed := rest.constant(); value > 0 || !fixed {
		end = end.shift(1)
	}
	return "[" + ir.Format(s.expr(first)) + ":" + ir.Format(s.expr(end.minus(first))) + "]"
}

// allNatural gives the test that each polynomial is at least 0.
func (s *Scan) allNatural(all []poly) ir.Expr {
	test := ir.Number(1, ir.Int)
	for _, p := range outermost(all, -1) {
		var left, right poly
		for _, t := range p {
			if t.coef > 0 {
				left = append(left, t)
			} else {
				right = append(right, term{t.mono, -t.coef})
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

// addresses gives the range of addresses that the accesses to one base stay within, or nils.
func (s *Scan) addresses(accesses []*Access) (from, to ir.Expr) {
	b := accesses[0].Base
	if b.Start == nil {
		return nil, nil
	}
	var r reach
	switch {
	case !slices.ContainsFunc(accesses, func(a *Access) bool { return !r.add(s, a, a.loops) }):
		from, to = s.fold(ir.Min, r.lows), s.fold(ir.Max, r.highs)
	case b.Named && ir.IsSized(b.Root.Type):
		from, to = ir.LongConst(0), ir.Bytes(b.Root.Type)
	case !b.Named && !b.Loaded && s.Section != nil:
		from, to = s.Section(b.Root)
	}
	if from == nil {
		return nil, nil
	}
	start := ir.Cast(b.Start, ir.Long)
	return ir.Arith(ir.Add, start, from), ir.Arith(ir.Add, start, to)
}
