package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// domain is where an access happens: its offset, over ranges of indices, provided that facts hold.
type domain struct {
	bytes poly.Poly
	loops []*loop
	facts []poly.Poly // each >= 0
}

// narrowed cuts the ranges of an access's loops down by the conditions around it and by the need for
// inner loops to run. The facts that are left involve no index, and the outermost come first.
func (s *Scan) narrowed(a *Access) domain {
	d := domain{a.bytes, slices.Clone(a.loops), slices.Clone(a.known.facts)}
	var runs []poly.Poly
	for i := len(d.loops) - 1; i >= 0; i-- {
		l := *d.loops[i]
		d.loops[i] = &l
		if l.span.Has(s.varies) {
			d.facts = append(d.facts, l.span)
		}
		s.rebase(&d, i)
		d.facts = slices.DeleteFunc(d.facts, func(fact poly.Poly) bool { return s.tighten(&l, fact, d.loops[:i]) })
		if span := l.high.Minus(l.low); span.Has(s.varies) {
			d.facts = append(d.facts, span)
		} else {
			runs = slices.Insert(runs, 0, span)
		}
		s.keepToSteps(&l, a.loops[i])
	}
	d.facts = slices.Concat(runs, slices.DeleteFunc(d.facts, func(p poly.Poly) bool { return p.Has(s.varies) }))
	return d
}

// rebase serves a guard such as `if (k < n) a[k]`, where k = i*block + j. If the offset depends on some
// indices only through a sum that a fact bounds, the sum takes the place of the index of loop i.
func (s *Scan) rebase(d *domain, i int) {
	l, id := d.loops[i], d.loops[i].index.Lone()
	for _, fact := range d.facts {
		coefficient, rest, _ := fact.LinearIn(id)
		sign, fixed := coefficient.Constant()
		isInvariant := func(t poly.Term) bool { return !t.Mono.Has(s.varies) }
		others := slices.DeleteFunc(rest.Scaled(sign), isInvariant)
		if !fixed || sign*sign != 1 || len(others) == 0 || l.step != nil {
			continue
		}
		index := l.index.Minus(others)
		bytes, ok := d.bytes.Substituted(id, index)
		inOthers := func(x rune) bool { return s.varies(x) && others.Has(func(y rune) bool { return x == y }) }
		lows, highs := s.extremes(l.low.Plus(others), -1, d.loops[:i]), s.extremes(l.high.Plus(others), 1, d.loops[:i])
		if !ok || bytes.Has(inOthers) || lows == nil || highs == nil {
			continue
		}
		facts := []poly.Poly{l.high.Minus(l.low)}
		for _, old := range d.facts {
			if changed, ok := old.Substituted(id, index); ok {
				facts = append(facts, changed)
			}
		}
		d.bytes, d.facts, l.low, l.high = bytes, facts, s.extreme(ir.Min, lows), s.extreme(ir.Max, highs)
		return
	}
}

func (s *Scan) extreme(op ir.Op, candidates []poly.Poly) poly.Poly {
	result := candidates[0]
	for _, p := range candidates[1:] {
		result = s.tighter(op, result, p)
	}
	return result
}

// tighten narrows a loop's range by a fact, and reports whether that leaves nothing more to learn from it.
func (s *Scan) tighten(l *loop, fact poly.Poly, outer []*loop) bool {
	coefficient, rest, _ := fact.LinearIn(l.index.Lone())
	factor, fixed := coefficient.Constant()
	if !fixed || factor == 0 {
		return false
	}
	bound, op, sign := &l.high, ir.Min, int64(-1)
	if factor > 0 {
		bound, op, sign = &l.low, ir.Max, 1
	}
	// The fact says that -sign*index is at most rest/|factor|.
	_, parallel := rest.Scaled(-sign).Minus(*bound).Constant()
	complete := !rest.Has(s.varies) && !bound.Has(s.varies) || parallel && factor == sign
	if !complete {
		most := s.extremes(rest, 1, outer)
		if most == nil {
			return false
		}
		rest = s.extreme(ir.Max, most)
	}
	*bound = s.tighter(op, *bound, s.floor(rest, poly.Constant(factor*sign)).Scaled(-sign))
	return complete
}

// floor divides by a positive divisor, rounding down.
func (s *Scan) floor(p, divisor poly.Poly) poly.Poly {
	if value, fixed := divisor.Constant(); fixed && value == 1 {
		return p
	}
	remainder := s.combine(ir.Rem, s.combine(ir.Rem, p, divisor, ir.Long).Plus(divisor), divisor, ir.Long)
	return s.combine(ir.Div, p.Minus(remainder), divisor, ir.Long)
}

// keepToSteps moves the ends of a range in, to values that a step known only at run time reaches.
func (s *Scan) keepToSteps(l, whole *loop) {
	start := whole.low
	if l.descends {
		start = whole.high
	}
	if l.step == nil || anyHas([]poly.Poly{l.step, start, l.low, l.high}, s.varies) {
		return
	}
	step := s.tighter(ir.Max, l.step, poly.Constant(1))
	if !slices.Equal(l.low, start) {
		l.low = start.Minus(s.floor(start.Minus(l.low), step).Times(step))
	}
	if !slices.Equal(l.high, start) {
		l.high = start.Plus(s.floor(l.high.Minus(start), step).Times(step))
	}
}

// tighter gives the Min or Max of a bound and a candidate, or the bound if that cannot be computed.
func (s *Scan) tighter(op ir.Op, bound, candidate poly.Poly) poly.Poly {
	gap, fixed := candidate.Minus(bound).Constant()
	switch {
	case fixed && (gap > 0) == (op == ir.Max):
		return candidate
	case fixed || bound.Has(s.varies) || candidate.Has(s.varies):
		return bound
	}
	return s.combine(op, bound, candidate, ir.Long)
}
