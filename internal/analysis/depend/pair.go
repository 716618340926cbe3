package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
)

// A dependence that shows within certainTrips iterations is taken to exist. One that needs up to
// possibleTrips may be absent from a program that keeps its loops short.
const (
	certainTrips  = 16
	possibleTrips = 1000
)

// pair is two accesses to one base, made by different iterations of the outermost loop.
type pair struct {
	*Scan
	a, b *Access
	// facts hold of both; the second iteration's symbols are the copies.
	facts []poly.Poly
	// sure are equations that hold when the accesses meet, and assumed those that do if conditions do.
	sure, assumed, conditions []poly.Poly
	// finest are the equations that were not split further.
	finest []poly.Poly
	// exact is set when the accesses overlap wherever the equations hold.
	exact bool
	// anyOrder is set when the accesses need not be in one loop, nor in different iterations.
	anyOrder bool
}

func (s *Scan) second(p poly.Poly) poly.Poly {
	return p.Renamed(func(id rune) rune {
		if s.varies(id) {
			return id + 1
		}
		return id
	})
}

func (s *Scan) newPair(a, b *Access, both subscripts) *pair {
	p := &pair{Scan: s, a: a, b: b, exact: both.exact, facts: slices.Concat(boundFacts(a.loops), a.known.facts)}
	for _, fact := range slices.Concat(boundFacts(b.loops), b.known.facts) {
		p.facts = append(p.facts, s.second(fact))
	}
	for d := range both.f {
		p.equate(both.f[d], both.g[d], false)
	}
	return p
}

// stride picks the largest multiplier of a varying symbol, which is the likely length of a row.
func (p *pair) stride(subscripts ...poly.Poly) (largest poly.Poly) {
	for _, f := range subscripts {
		for _, t := range f {
			for _, id := range t.Mono {
				c, _, _ := f.LinearIn(id)
				if !p.varies(id) || c == nil || c.Has(p.varies) {
					continue
				}
				if c[len(c)-1].Coef < 0 {
					c = c.Negated()
				}
				if largest == nil || exceeds(c, largest) {
					largest = c
				}
			}
		}
	}
	return largest
}

func exceeds(a, b poly.Poly) bool {
	x, y := a[len(a)-1], b[len(b)-1]
	return x.Mono.Degree() > y.Mono.Degree() || x.Mono.Degree() == y.Mono.Degree() && x.Coef > y.Coef
}

// equate adds the equation f = g. Where both are row*stride + column, it also adds one for the rows
// and one for the columns, which is valid if the columns differ by less than the stride.
func (p *pair) equate(f, g poly.Poly, conditional bool) {
	equation := f.Minus(p.second(g))
	if conditional {
		p.assumed = append(p.assumed, equation)
	} else {
		p.sure = append(p.sure, equation)
	}
	stride := p.stride(f, g)
	if value, fixed := stride.Constant(); (!fixed || value > 1) && len(p.sure)+len(p.assumed) < 24 {
		fRow, fColumn := f.Divide(stride)
		gRow, gColumn := g.Divide(stride)
		for _, carry := range []int64{0, 1, -1} {
			column := fColumn.Plus(stride.Times(poly.Constant(carry)))
			if needed, ok := p.within(column, gColumn, stride); ok {
				p.conditions, conditional = append(p.conditions, needed...), conditional || needed != nil
				p.equate(fRow.Shift(-carry), gRow, conditional)
				p.equate(column, gColumn, conditional)
				return
			}
		}
	}
	p.finest = append(p.finest, equation)
}

// within returns what must still be tested, each >= 0, for |f - g| < stride. It fails if that cannot
// be tested, or cannot hold for loops of any length.
func (p *pair) within(f, g, stride poly.Poly) (needed []poly.Poly, ok bool) {
	for _, sign := range []int64{1, -1} {
		fs, gs := p.extremes(f, sign, p.a.loops), p.extremes(g, -sign, p.b.loops)
		if fs == nil || gs == nil {
			return nil, false
		}
		for _, x := range fs {
			for _, y := range gs {
				margin := stride.Minus(x.Minus(y).Times(poly.Constant(sign))).Shift(-1)
				if p.natural(margin) {
					continue
				}
				if implies(slices.Concat(p.facts, []poly.Poly{stride.Shift(-4)}), poly.Constant(-1).Minus(margin)) {
					return nil, false
				}
				needed = append(needed, margin)
			}
		}
	}
	return needed, true
}

// natural proves that an invariant polynomial is at least 0, where both accesses happen.
func (p *pair) natural(q poly.Poly) bool {
	if implies(p.facts, q) {
		return true
	}
	// With symbols that are each at least 1, put 1 + x for each and look for a negative coefficient.
	var done []rune
	for _, t := range q {
		for _, id := range t.Mono {
			if slices.Contains(done, id) {
				continue
			}
			if done = append(done, id); !implies(p.facts, poly.Symbol(id).Shift(-1)) {
				return false
			}
		}
	}
	var shifted poly.Poly
	for _, t := range q {
		product := poly.Constant(t.Coef)
		for _, id := range t.Mono {
			product = product.Times(poly.Symbol(id).Shift(1))
		}
		shifted = shifted.Plus(product)
	}
	return !slices.ContainsFunc(shifted, func(t poly.Term) bool { return t.Coef < 0 })
}

// systems gives the two ways in which different iterations can meet: either may come first.
func (p *pair) systems(equations []poly.Poly) [2]system {
	if p.anyOrder {
		only := system{zeros: equations, naturals: p.facts}
		return [2]system{only, only}
	}
	index := p.a.loops[0].index
	gap := p.second(index).Minus(index)
	return [2]system{
		{zeros: equations, naturals: append(slices.Clip(p.facts), gap.Shift(-1))},
		{zeros: equations, naturals: append(slices.Clip(p.facts), poly.Constant(-1).Minus(gap))},
	}
}

func (p *pair) neverMeet(equations []poly.Poly) bool {
	ways := p.systems(equations)
	return ways[0].impossible() && ways[1].impossible()
}

// meetings gives the cases in which the accesses are sure to meet. Each is a list of invariants that
// must all be at least 0.
func (p *pair) meetings() (cases [][]poly.Poly) {
	for _, a := range []*Access{p.a, p.b} {
		if !p.exact || a.known.vague || a.Unbounded || slices.ContainsFunc(a.loops, func(l *loop) bool { return !l.exact }) {
			return nil
		}
	}
	// A product with an index is an unknown of its own, whose solutions prove nothing.
	inexact := func(t poly.Term) bool {
		return poly.Poly{t}.Has(p.isWild) || t.Mono.Degree() > 1 && poly.Poly{t}.Has(p.varies)
	}
	hasInexact := func(q poly.Poly) bool { return slices.ContainsFunc(q, inexact) }
	if slices.ContainsFunc(p.finest, hasInexact) || slices.ContainsFunc(p.facts, hasInexact) {
		return nil
	}
	for _, way := range p.systems(p.finest) {
		way.cautious = true
		if rest, result := way.eliminate(p.varies); result == solvable {
			cases = append(cases, rest)
		}
	}
	return cases
}

// holdsFrom reports whether some case holds once the loops of unknown length have so many iterations.
func (p *pair) holdsFrom(trips int64, cases [][]poly.Poly) bool {
	if cases == nil {
		return false
	}
	var long []poly.Poly
	for _, l := range slices.Concat(p.a.loops, p.b.loops) {
		span := l.high.Minus(l.low)
		if _, fixed := span.Constant(); fixed || span.Has(p.varies) {
			continue
		}
		long = append(long, span.Shift(-trips))
		for _, extra := range l.extra {
			reached, _ := extra.Substituted(l.index.Lone(), poly.Constant(trips))
			long = append(long, reached)
		}
	}
	if (system{naturals: long}).impossible() {
		long = nil
	}
	return slices.ContainsFunc(cases, func(needed []poly.Poly) bool {
		return !slices.ContainsFunc(needed, func(q poly.Poly) bool { return !implies(long, q) })
	})
}
