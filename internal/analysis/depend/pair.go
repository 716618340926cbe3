package depend

import "slices"

// A dependence that shows within fewTrips iterations is taken to exist. One that needs up to manyTrips
// may be absent from a program that keeps its loops short.
const (
	fewTrips  = 16
	manyTrips = 1000
)

// pair is two accesses to one base, made by different iterations of the outermost loop.
type pair struct {
	*Scan
	a, b *Access
	// facts hold of both; the second iteration's symbols are the copies.
	facts []poly
	// sure are equations that hold when the accesses meet, and assumed those that do if conditions do.
	sure, assumed, conditions []poly
	// finest are the equations that were not split further.
	finest []poly
	// exact is set when the accesses overlap wherever the equations hold.
	exact bool
	// anyOrder is set when the accesses need not be in one loop, nor in different iterations.
	anyOrder bool
}

func (s *Scan) second(p poly) poly {
	return p.renamed(func(id rune) rune {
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
func (p *pair) stride(subscripts ...poly) (largest poly) {
	for _, f := range subscripts {
		for _, t := range f {
			for _, id := range t.mono {
				c, _, _ := f.linearIn(id)
				if !p.varies(id) || c == nil || c.has(p.varies) {
					continue
				}
				if c[len(c)-1].coef < 0 {
					c = c.negated()
				}
				if largest == nil || exceeds(c, largest) {
					largest = c
				}
			}
		}
	}
	return largest
}

func exceeds(a, b poly) bool {
	x, y := a[len(a)-1], b[len(b)-1]
	return x.mono.degree() > y.mono.degree() || x.mono.degree() == y.mono.degree() && x.coef > y.coef
}

// equate adds the equation f = g. Where both are row*stride + column, it also adds one for the rows
// and one for the columns, which is valid if the columns differ by less than the stride.
func (p *pair) equate(f, g poly, conditional bool) {
	equation := f.minus(p.second(g))
	if conditional {
		p.assumed = append(p.assumed, equation)
	} else {
		p.sure = append(p.sure, equation)
	}
	stride := p.stride(f, g)
	if value, fixed := stride.constant(); (!fixed || value > 1) && len(p.sure)+len(p.assumed) < 24 {
		fRow, fColumn := f.divide(stride)
		gRow, gColumn := g.divide(stride)
		for _, carry := range []int64{0, 1, -1} {
			column := fColumn.plus(stride.times(constant(carry)))
			if needed, ok := p.within(column, gColumn, stride); ok {
				p.conditions, conditional = append(p.conditions, needed...), conditional || needed != nil
				p.equate(fRow.shift(-carry), gRow, conditional)
				p.equate(column, gColumn, conditional)
				return
			}
		}
	}
	p.finest = append(p.finest, equation)
}

// within returns what must still be tested, each >= 0, for |f - g| < stride. It fails if that cannot
// be tested, or cannot hold for loops of any length.
func (p *pair) within(f, g, stride poly) (needed []poly, ok bool) {
	for _, sign := range []int64{1, -1} {
		fs, gs := p.extremes(f, sign, p.a.loops), p.extremes(g, -sign, p.b.loops)
		if fs == nil || gs == nil {
			return nil, false
		}
		for _, x := range fs {
			for _, y := range gs {
				margin := stride.minus(x.minus(y).times(constant(sign))).shift(-1)
				if p.natural(margin) {
					continue
				}
				if implies(slices.Concat(p.facts, []poly{stride.shift(-4)}), constant(-1).minus(margin)) {
					return nil, false
				}
				needed = append(needed, margin)
			}
		}
	}
	return needed, true
}

// natural proves that an invariant polynomial is at least 0, where both accesses happen.
func (p *pair) natural(q poly) bool {
	if implies(p.facts, q) {
		return true
	}
	// With symbols that are each at least 1, put 1 + x for each and look for a negative coefficient.
	var done []rune
	for _, t := range q {
		for _, id := range t.mono {
			if slices.Contains(done, id) {
				continue
			}
			if done = append(done, id); !implies(p.facts, symbolPoly(id).shift(-1)) {
				return false
			}
		}
	}
	var shifted poly
	for _, t := range q {
		product := constant(t.coef)
		for _, id := range t.mono {
			product = product.times(symbolPoly(id).shift(1))
		}
		shifted = shifted.plus(product)
	}
	return !slices.ContainsFunc(shifted, func(t term) bool { return t.coef < 0 })
}

// systems gives the two ways in which different iterations can meet: either may come first.
func (p *pair) systems(equations []poly) [2]system {
	if p.anyOrder {
		only := system{zeros: equations, naturals: p.facts}
		return [2]system{only, only}
	}
	index := p.a.loops[0].index
	gap := p.second(index).minus(index)
	return [2]system{
		{zeros: equations, naturals: append(slices.Clip(p.facts), gap.shift(-1))},
		{zeros: equations, naturals: append(slices.Clip(p.facts), constant(-1).minus(gap))},
	}
}

func (p *pair) neverMeet(equations []poly) bool {
	ways := p.systems(equations)
	return ways[0].impossible() && ways[1].impossible()
}

// meetings gives the cases in which the accesses are sure to meet. Each is a list of invariants that
// must all be at least 0.
func (p *pair) meetings() (cases [][]poly) {
	for _, a := range []*Access{p.a, p.b} {
		if !p.exact || a.known.vague || a.Unbounded || slices.ContainsFunc(a.loops, func(l *loop) bool { return !l.exact }) {
			return nil
		}
	}
	// A product with an index is an unknown of its own, whose solutions prove nothing.
	inexact := func(t term) bool { return poly{t}.has(p.isWild) || t.mono.degree() > 1 && poly{t}.has(p.varies) }
	if slices.ContainsFunc(slices.Concat(p.finest, p.facts), func(q poly) bool { return slices.ContainsFunc(q, inexact) }) {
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
func (p *pair) holdsFrom(trips int64, cases [][]poly) bool {
	if cases == nil {
		return false
	}
	var long []poly
	for _, l := range slices.Concat(p.a.loops, p.b.loops) {
		span := l.high.minus(l.low)
		if _, fixed := span.constant(); fixed || span.has(p.varies) {
			continue
		}
		long = append(long, span.shift(-trips))
		for _, extra := range l.extra {
			reached, _ := extra.substituted(l.index.lone(), constant(trips))
			long = append(long, reached)
		}
	}
	if (system{naturals: long}).impossible() {
		long = nil
	}
	return slices.ContainsFunc(cases, func(needed []poly) bool {
		return !slices.ContainsFunc(needed, func(q poly) bool { return !implies(long, q) })
	})
}
