package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// A grid gives all the accesses to a base subscripts of one kind. Those that the program has linearised, as in
// a[(k*m + j)*n + i], are split again.
type grid struct {
	rank       int
	subscripts map[*Access][]poly.Poly
	// written gives, for each dimension, the one of the program's own subscripts that it is; or -1 if it is only a part.
	written []int
	// margins must each be at least 0 for subscripts to keep to their rows.
	margins []poly.Poly
}

// leastRow is the least constant stride that is taken for the length of a row.
const leastRow = 16

// gridOf gives nil if a base's accesses cannot be compared.
func (q *Sequence) gridOf(b *Base) *grid {
	if _, isKnown := q.grids[b]; !isKnown {
		q.grids[b] = q.newGrid(b)
	}
	return q.grids[b]
}

func (q *Sequence) newGrid(b *Base) *grid {
	accesses := q.byBase[b]
	if b.rows || b.isUnknown() || slices.ContainsFunc(accesses, func(a *Access) bool { return a.Unbounded || a.roams }) {
		return nil
	}
	g := &grid{subscripts: map[*Access][]poly.Poly{}}
	rank := len(accesses[0].dims)
	if slices.ContainsFunc(accesses, func(a *Access) bool { return a.loose || a.sealed || len(a.dims) != rank }) {
		elements := elementNumbers(accesses)
		if elements == nil {
			return nil
		}
		q.addDimensions(g, accesses, elements, -1)
		return g
	}
	for d := range rank {
		subscripts := make([]poly.Poly, len(accesses))
		for i, a := range accesses {
			subscripts[i] = a.dims[d]
		}
		q.addDimensions(g, accesses, subscripts, d)
	}
	return g
}

// elementNumbers counts each access's place in elements, if all are whole elements of one type; or else gives nil.
func elementNumbers(accesses []*Access) []poly.Poly {
	t := accesses[0].Place.Type()
	numbers := make([]poly.Poly, len(accesses))
	for i, a := range accesses {
		if a.Place.Type() != t || !ir.IsNumber(t) || isBitField(a.Place) {
			return nil
		}
		number, rest := a.bytes.Divide(poly.Constant(ir.SizeOf(t)))
		if rest != nil {
			return nil
		}
		numbers[i] = number
	}
	return numbers
}

// addDimensions splits one subscript of each access at every stride that stays clear of the smaller ones.
func (q *Sequence) addDimensions(g *grid, accesses []*Access, subscripts []poly.Poly, written int) {
	add := func(each []poly.Poly) {
		for i, a := range accesses {
			g.subscripts[a] = append(g.subscripts[a], each[i])
		}
		g.rank++
		g.written = append(g.written, written)
	}
	for _, stride := range q.rowLengths(subscripts) {
		rows, columns := make([]poly.Poly, len(accesses)), make([]poly.Poly, len(accesses))
		for i, subscript := range subscripts {
			rows[i], columns[i] = subscript.Divide(stride)
			if q.isNegative(columns[i], accesses[i].loops) { // it counts back from the end of its row
				rows[i], columns[i] = rows[i].Shift(-1), columns[i].Plus(stride)
			}
		}
		if margins, ok := q.marginsWithin(stride, accesses, columns); ok {
			written = -1
			add(rows)
			g.margins = append(g.margins, margins...)
			subscripts = columns
		}
	}
	add(subscripts)
}

func (q *Sequence) isNegative(p poly.Poly, loops []*loop) bool {
	highs := q.extremes(p, 1, loops)
	return highs != nil && !slices.ContainsFunc(highs, func(high poly.Poly) bool {
		value, isFixed := high.Constant()
		return !isFixed || value >= 0
	})
}

// rowLengths lists the factors of loops' indices in some subscripts that may be lengths of rows, the largest first.
func (q *Sequence) rowLengths(subscripts []poly.Poly) (lengths []poly.Poly) {
	for _, subscript := range subscripts {
		subscript.Has(func(id rune) bool {
			if q.symbol(id).loop == nil {
				return false
			}
			factor, _, _ := subscript.LinearIn(id)
			value, isFixed := factor.Constant()
			if factor == nil || factor.Has(q.varies) || isFixed && value < leastRow {
				return false
			}
			if !isFixed { // a step of two rows is no longer row
				var common int64
				for _, t := range factor {
					common = gcd(common, t.Coef)
				}
				factor, _ = magnitude(factor).Divide(poly.Constant(common))
			}
			if !slices.ContainsFunc(lengths, func(known poly.Poly) bool { return slices.Equal(known, factor) }) {
				lengths = append(lengths, factor)
			}
			return false
		})
	}
	slices.SortStableFunc(lengths, func(a, b poly.Poly) int {
		switch {
		case exceeds(a, b):
			return -1
		case exceeds(b, a):
			return 1
		}
		return 0
	})
	return lengths
}

// hull gives the candidates for the least and the greatest of some subscripts, one for each access; or nils.
func (q *Sequence) hull(accesses []*Access, subscripts []poly.Poly) (lows, highs []poly.Poly) {
	for i, a := range accesses {
		least, greatest := q.extremes(subscripts[i], -1, a.loops), q.extremes(subscripts[i], 1, a.loops)
		lows, highs = outermost(append(lows, least...), -1), outermost(append(highs, greatest...), 1)
		if least == nil || greatest == nil || len(lows)*len(highs) > maxCorners {
			return nil, nil
		}
	}
	return lows, highs
}

// marginsWithin gives what must be at least 0 for all columns to differ by less than a stride.
func (q *Sequence) marginsWithin(stride poly.Poly, accesses []*Access, columns []poly.Poly) (margins []poly.Poly, ok bool) {
	lows, highs := q.hull(accesses, columns)
	for _, high := range highs {
		for _, low := range lows {
			margin := stride.Minus(high.Minus(low)).Shift(-1)
			value, isFixed := margin.Constant()
			if isFixed && value < 0 {
				return nil, false
			} else if !isFixed {
				margins = append(margins, margin)
			}
		}
	}
	return margins, lows != nil
}
