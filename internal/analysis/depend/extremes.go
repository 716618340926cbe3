package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
)

const maxCorners = 64

// extremes returns polynomials, free of the loops' indices, of which the least (for sign -1) or the
// greatest (for sign 1) bounds p. A polynomial that is linear in each index takes its extremes at the
// corners of the loops' ranges. It returns nil if there is no such bound.
func (s *Scan) extremes(p poly.Poly, sign int64, loops []*loop) []poly.Poly {
	corners := []poly.Poly{p}
	for _, l := range slices.Backward(slices.Concat(loops, s.slacksIn(p))) {
		var next []poly.Poly
		for _, corner := range corners {
			coefficient, rest, ok := corner.LinearIn(l.index.Lone())
			if !ok || !coefficient.Tame() {
				return nil
			}
			slope := s.signOf(coefficient, loops)
			if slope*sign >= 0 {
				next = append(next, rest.Plus(coefficient.Times(l.high)))
			}
			if slope*sign <= 0 {
				next = append(next, rest.Plus(coefficient.Times(l.low)))
			}
		}
		if corners = outermost(next, sign); len(corners) > maxCorners {
			return nil
		}
	}
	if slices.ContainsFunc(corners, func(p poly.Poly) bool { return p.Has(s.varies) }) {
		return nil
	}
	return corners
}

// signOf gives 1 or -1 for a coefficient that cannot have the other sign where the loops run, and
// otherwise 0.
func (s *Scan) signOf(coefficient poly.Poly, loops []*loop) int64 {
	if coefficient == nil {
		return 1
	}
	sign := coefficient[0].Coef>>63 | 1
	mixed := slices.ContainsFunc(coefficient, func(t poly.Term) bool { return t.Coef*sign < 0 })
	if mixed || coefficient.Has(func(id rune) bool { return !s.staysNatural(id, loops) }) {
		return 0
	}
	return sign
}

// staysNatural reports whether a symbol is at least 0 wherever all the loops run.
func (s *Scan) staysNatural(id rune, loops []*loop) bool {
	if s.symbol(id).natural || len(loops) == 0 {
		return s.symbol(id).natural
	}
	key := symbolIn{id, loops[len(loops)-1]}
	if _, known := s.naturals[key]; !known {
		s.naturals[key] = implies(boundFacts(loops), poly.Symbol(id))
	}
	return s.naturals[key]
}

// symbolIn is a symbol as seen within a loop.
type symbolIn struct {
	id   rune
	loop *loop
}

// outermost keeps, of the polynomials that differ only by a constant, the one furthest towards sign.
func outermost(all []poly.Poly, sign int64) []poly.Poly {
	var kept []poly.Poly
	for _, p := range all {
		value, rest := p.Split()
		i := slices.IndexFunc(kept, func(q poly.Poly) bool { _, other := q.Split(); return slices.Equal(rest, other) })
		if i < 0 {
			kept = append(kept, p)
		} else if (value-kept[i].Coefficient(""))*sign > 0 {
			kept[i] = p
		}
	}
	return kept
}
