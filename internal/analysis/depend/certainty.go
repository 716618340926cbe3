package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// certainty tells whether an access is sure to reach the ends of its narrowed domain, or even every byte between.
//
//	for (i = 0; i < n; i++) a[i] = 0;               filled
//	for (i = 0; i < n; i++) a[2*i] = 0;             certain
//	for (i = 0; i < n; i++) if (b[i]) a[i] = 0;     possible
func (s *Scan) certainty(a *Access, d domain) ir.Certainty {
	if s.Obstacle != "" || a.known.vague || !s.runsThroughout(a.loops) || slices.ContainsFunc(a.known.facts, s.couplesIndices) {
		return ir.Possible
	}
	size := s.integer(ir.Bytes(a.Place.Type()))
	lows, highs := s.extremes(d.bytes, -1, d.loops), s.extremes(d.bytes.Plus(size), 1, d.loops)
	if len(lows) != 1 || len(highs) != 1 {
		return ir.Certain
	}
	touched := size
	for _, l := range d.loops {
		if coefficient, _, _ := d.bytes.LinearIn(l.index.Lone()); coefficient != nil && touched.Tame() {
			touched = touched.Times(l.high.Minus(l.low).Shift(1))
		}
	}
	if touched.Tame() && highs[0].Minus(lows[0]).Minus(touched) == nil {
		return ir.Filled
	}
	return ir.Certain
}

// runsThroughout reports whether some loops reach every combination of the values in their ranges.
func (s *Scan) runsThroughout(loops []*loop) bool {
	return !slices.ContainsFunc(loops, func(l *loop) bool {
		return !l.exact || l.low.Has(s.varies) || l.high.Has(s.varies) || l.span.Has(s.varies)
	})
}

// couplesIndices reports whether a fact says more than a bound on one index, so that narrowing may lose some of it.
func (s *Scan) couplesIndices(fact poly.Poly) bool {
	varying := slices.DeleteFunc(slices.Clone(fact), func(t poly.Term) bool { return !t.Mono.Has(s.varies) })
	return len(varying) > 1 || len(varying) == 1 && varying[0].Mono.Degree() > 1
}
