package depend

import (
	"slices"

	"gangway/internal/ir"
)

// domain is where an access happens: its offset, over ranges of indices, provided that facts hold.
type domain struct {
	bytes poly
	loops []*loop
	facts []poly // each >= 0
}

// narrowed cuts the ranges of an access's loops down by the conditions around it and by the need for
// inner loops to run. The facts that are left involve no index, and the outermost come first.
func (s *Scan) narrowed(a *Access) domain {
	d := domain{a.bytes, slices.Clone(a.loops), slices.Clone(a.known.facts)}
	var runs []poly
	for i := len(d.loops) - 1; i >= 0; i-- {
		l := *d.loops[i]
		d.loops[i] = &l
		if l.span.has(s.varies) {
			d.facts = append(d.facts, l.span)
		}
		s.rebase(&d, i)
		d.facts = slices.DeleteFunc(d.facts, func(fact poly) bool { return s.tighten(&l, fact, d.loops[:i]) })
		if span := l.high.minus(l.low); span.has(s.varies) {
			d.facts = append(d.facts, span)
		} else {
			runs = slices.Insert(runs, 0, span)
		}
		s.keepToSteps(&l, a.loops[i])
	}
	d.facts = slices.Concat(runs, slices.DeleteFunc(d.facts, func(p poly) bool { return p.has(s.varies) }))
	return d
}

// rebase serves a guard such as `if (k < n) a[k]`, where k = i*block + j. If the offset depends on some
// indices only through a sum that a fact bounds, the sum takes the place of the index of loop i.
func (s *Scan) rebase(d *domain, i int) {
	l, id := d.loops[i], d.loops[i].index.lone()
	for _, fact := range d.facts {
		coefficient, rest, _ := fact.linearIn(id)
		sign, fixed := coefficient.constant()
		others := slices.DeleteFunc(slices.Clone(rest), func(t term) bool { return !(poly{t}).has(s.varies) }).scaled(sign)
		if !fixed || sign*sign != 1 || len(others) == 0 || l.step != nil {
			continue
		}
		index := l.index.minus(others)
		bytes, ok := d.bytes.substituted(id, index)
		inOthers := func(x rune) bool { return s.varies(x) && others.has(func(y rune) bool { return x == y }) }
		lows, highs := s.extremes(l.low.plus(others), -1, d.loops[:i]), s.extremes(l.high.plus(others), 1, d.loops[:i])
		if !ok || bytes.has(inOthers) || lows == nil || highs == nil {
			continue
		}
		facts := []poly{l.high.minus(l.low)}
		for _, old := range d.facts {
			if changed, ok := old.substituted(id, index); ok {
				facts = append(facts, changed)
			}
		}
		d.bytes, d.facts, l.low, l.high = bytes, facts, s.extreme(ir.Min, lows), s.extreme(ir.Max, highs)
		return
	}
}

func (s *Scan) extreme(op ir.Op, candidates []poly) poly {
	result := candidates[0]
	for _, p := range candidates[1:] {
		result = s.tighter(op, result, p)
	}
	return result
}

// tighten narrows a loop's range by a fact, and reports whether that leaves nothing more to learn from it.
func (s *Scan) tighten(l *loop, fact poly, outer []*loop) bool {
	coefficient, rest, _ := fact.linearIn(l.index.lone())
	factor, fixed := coefficient.constant()
	if !fixed || factor == 0 {
		return false
	}
	bound, op, sign := &l.high, ir.Min, int64(-1)
	if factor > 0 {
		bound, op, sign = &l.low, ir.Max, 1
	}
	// The fact says that -sign*index is at most rest/|factor|.
	_, parallel := rest.scaled(-sign).minus(*bound).constant()
	complete := !rest.has(s.varies) && !bound.has(s.varies) || parallel && factor == sign
	if !complete {
		most := s.extremes(rest, 1, outer)
		if most == nil {
			return false
		}
		rest = s.extreme(ir.Max, most)
	}
	*bound = s.tighter(op, *bound, s.floor(rest, constant(factor*sign)).scaled(-sign))
	return complete
}

// floor divides by a positive divisor, rounding down.
func (s *Scan) floor(p, divisor poly) poly {
	if value, fixed := divisor.constant(); fixed && value == 1 {
		return p
	}
	remainder := s.combine(ir.Rem, s.combine(ir.Rem, p, divisor, ir.Long).plus(divisor), divisor, ir.Long)
	return s.combine(ir.Div, p.minus(remainder), divisor, ir.Long)
}

// keepToSteps moves the ends of a range in, to values that a step known only at run time reaches.
func (s *Scan) keepToSteps(l, whole *loop) {
	start := whole.low
	if l.descends {
		start = whole.high
	}
	if l.step == nil || slices.ContainsFunc([]poly{l.step, start, l.low, l.high}, func(p poly) bool { return p.has(s.varies) }) {
		return
	}
	step := s.tighter(ir.Max, l.step, constant(1))
	if !slices.Equal(l.low, start) {
		l.low = start.minus(s.floor(start.minus(l.low), step).times(step))
	}
	if !slices.Equal(l.high, start) {
		l.high = start.plus(s.floor(l.high.minus(start), step).times(step))
	}
}

// tighter gives the Min or Max of a bound and a candidate, or the bound if that cannot be computed.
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
