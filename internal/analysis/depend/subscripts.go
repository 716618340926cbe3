package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// subscripts are two lists that are equal wherever two accesses overlap.
type subscripts struct {
	f, g []poly.Poly
	// exact is set when the reverse holds too.
	exact bool
}

func (s *Scan) subscripts(a, b *Access) subscripts {
	f, g := a.sureSubscripts(b), b.sureSubscripts(a)
	n := min(len(f), len(g))
	both := subscripts{slices.Clip(f[:n]), slices.Clip(g[:n]), !a.loose && !b.loose && !a.sealed && !b.sealed}
	if both.exact || a.Unbounded || b.Unbounded || a.Base.rows || isBitField(a.Place) || isBitField(b.Place) {
		return both
	}
	return s.withBytes(both, a, b)
}

// withBytes adds subscripts that count in units of the larger access, if each stays within one unit.
func (s *Scan) withBytes(both subscripts, a, b *Access) subscripts {
	aSize, aFixed := ir.ConstOf(ir.Bytes(a.Place.Type()))
	bSize, bFixed := ir.ConstOf(ir.Bytes(b.Place.Type()))
	if !aFixed || !bFixed || aSize <= 0 || bSize <= 0 {
		return both
	}
	unit := max(aSize, bSize)
	x, xRest := a.bytes.Divide(poly.Constant(unit))
	y, yRest := b.bytes.Divide(poly.Constant(unit))
	if aSize != bSize || !slices.Equal(xRest, yRest) || xRest.Has(s.varies) {
		aFrom, aFixed := xRest.Constant()
		bFrom, bFixed := yRest.Constant()
		if !aFixed || !bFixed || min(aFrom, bFrom) < 0 || max(aFrom+aSize, bFrom+bSize) > unit {
			return both
		}
		if aFrom+aSize <= bFrom || bFrom+bSize <= aFrom {
			x, y = poly.Constant(aFrom), poly.Constant(bFrom)
		}
	}
	return subscripts{append(both.f, x), append(both.g, y), true}
}

// plainlyApart settles the common cases without solving anything.
func (s *Scan) plainlyApart(both subscripts, index rune) bool {
	for d := range both.f {
		x, terms := both.f[d].Split()
		y, others := both.g[d].Split()
		if !slices.Equal(terms, others) {
			continue
		}
		// The terms that vary can differ only by a multiple of their common factor.
		var common int64
		varying, byIndex := 0, false
		for _, t := range terms {
			if t.Mono.Has(s.varies) {
				common, varying, byIndex = gcd(common, t.Coef), varying+1, t.Mono == poly.Monomial(index)
			}
		}
		if x == y && varying == 1 && byIndex || x != y && (common == 0 || (x-y)%common != 0) {
			return true
		}
	}
	return false
}
