package depend

import (
	"slices"

	"gangway/internal/ir"
)

// manyTrips is what "large enough" means, when a dependence shows only in loops that are.
const manyTrips = 1000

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
}

func (s *Scan) second(p poly) poly {
	return p.renamed(func(id rune) rune {
		if s.varies(id) {
			return id + 1
		}
		return id
	})
}

// subscripts gives the subscripts by which two accesses can be compared.
func subscripts(s *Scan, a, b *Access) (f, g []poly) {
	if !a.loose && !b.loose {
		n := min(len(a.dims), len(b.dims))
		return a.dims[:n], b.dims[:n]
	}
	// Scalars of one size are aligned alike, so they overlap only if they coincide.
	size, _ := s.integer(ir.Bytes(a.Place.Type())).constant()
	other, _ := s.integer(ir.Bytes(b.Place.Type())).constant()
	if a.Unbounded || b.Unbounded || a.Base.rows || size != other || size == 0 {
		return nil, nil
	}
	x, xRest := a.bytes.divide(constant(size))
	y, yRest := b.bytes.divide(constant(size))
	if !slices.Equal(xRest, yRest) || xRest.has(s.varies) {
		return nil, nil
	}
	return []poly{x}, []poly{y}
}

// plainlyApart settles the common cases without solving anything.
func (s *Scan) plainlyApart(f, g []poly, index rune) bool {
	for d := range f {
		if slices.Equal(f[d], g[d]) {
			coefficient, rest, _ := f[d].linearIn(index)
			if value, fixed := coefficient.constant(); fixed && value != 0 && !rest.has(s.varies) {
				return true
			}
		} else if _, fixed := f[d].minus(g[d]).constant(); fixed && !f[d].has(s.varies) {
			return true
		}
	}
	return false
}

func (s *Scan) newPair(a, b *Access, f, g []poly) *pair {
	p := &pair{Scan: s, a: a, b: b, facts: slices.Concat(boundFacts(a.loops), a.known.facts)}
	for _, fact := range slices.Concat(boundFacts(b.loops), b.known.facts) {
		p.facts = append(p.facts, s.second(fact))
	}
	for d := range f {
		p.equate(f[d], g[d], false)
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
					c = c.times(constant(-1))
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
	index := p.a.loops[0].index
	gap := p.second(index).minus(index)
	return [2]system{
		{equations, append(slices.Clip(p.facts), gap.shift(-1))},
		{equations, append(slices.Clip(p.facts), constant(-1).minus(gap))},
	}
}

func (p *pair) neverMeet(equations []poly) bool {
	ways := p.systems(equations)
	return ways[0].impossible() && ways[1].impossible()
}

// surelyMeet reports whether the accesses meet whenever their loops are long enough.
func (p *pair) surelyMeet() bool {
	var long []poly
	for _, a := range []*Access{p.a, p.b} {
		if a.known.vague || a.Unbounded || slices.ContainsFunc(a.loops, func(l *loop) bool { return !l.exact }) {
			return false
		}
		for _, l := range a.loops {
			if span := l.high.minus(l.low); !span.has(p.varies) && len(span) > 0 && span[len(span)-1].mono != "" {
				long = append(long, span.shift(-manyTrips))
				for _, extra := range l.extra {
					coefficient, rest, _ := extra.linearIn(l.index.lone())
					long = append(long, rest.plus(coefficient.times(constant(manyTrips))))
				}
			}
		}
	}
	// A product with an index is an unknown of its own, whose solutions prove nothing.
	inexact := func(t term) bool { return poly{t}.has(p.isWild) || t.mono.degree() > 1 && poly{t}.has(p.varies) }
	if slices.ContainsFunc(slices.Concat(p.finest, p.facts), func(q poly) bool { return slices.ContainsFunc(q, inexact) }) {
		return false
	}
	for _, way := range p.systems(p.finest) {
		rest, result := way.eliminate(p.varies)
		if result == solvable && !slices.ContainsFunc(rest, func(q poly) bool { return !implies(long, q) }) {
			return true
		}
	}
	return false
}
