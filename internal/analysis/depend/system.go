package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
)

const maxRows = 256

// system is a set of constraints over the integers, in which each monomial is one unknown. That
// forgets how products relate, which can only add solutions.
type system struct {
	zeros    []poly.Poly // each = 0
	naturals []poly.Poly // each >= 0
	// cautious asks for only those solutions that are sure to be whole numbers. Otherwise elimination
	// may add some that are not.
	cautious bool
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// tightened divides p >= 0 by the common factor of its unknowns, rounding as integers allow.
func tightened(p poly.Poly) (result poly.Poly, exact bool) {
	value, rest := p.Split()
	var common int64
	for _, t := range rest {
		common = gcd(common, t.Coef)
	}
	if common <= 1 {
		return p, true
	}
	for _, t := range rest {
		result = append(result, poly.Term{Mono: t.Mono, Coef: t.Coef / common})
	}
	floor := value / common
	if value%common < 0 {
		floor--
	}
	return result.Shift(floor), value%common == 0
}

// outcome is what elimination found.
type outcome int

const (
	unsolvable outcome = iota
	solvable           // for the values of the remaining unknowns that meet the remaining constraints
	undecided
)

// eliminate removes the unknowns that have a symbol for which bound is true, and returns the
// constraints, each >= 0, that are left on the others.
func (s system) eliminate(bound func(rune) bool) ([]poly.Poly, outcome) {
	isBound := func(t poly.Term) bool { return t.Mono.Has(bound) }
	zeros, rows := slices.Clone(s.zeros), slices.Clone(s.naturals)
	for i := range zeros {
		zero, exact := tightened(zeros[i])
		if !exact {
			return nil, unsolvable
		}
		pivot := slices.IndexFunc(zero, func(t poly.Term) bool { return isBound(t) && t.Coef*t.Coef == 1 })
		if pivot < 0 {
			rows = append(rows, zero, zero.Negated())
			continue
		}
		for _, list := range [][]poly.Poly{zeros[i+1:], rows} {
			for j, row := range list {
				if c := row.Coefficient(zero[pivot].Mono); c != 0 {
					if !row.Tame() || !zero.Tame() {
						return nil, undecided
					}
					list[j] = row.Minus(zero.Times(poly.Constant(c * zero[pivot].Coef)))
				}
			}
		}
	}
	for {
		var result outcome
		if rows, result = simplified(rows); result != solvable {
			return nil, result
		}
		next, found := cheapestUnknown(rows, isBound)
		if !found {
			return rows, solvable
		}
		rows = s.projected(rows, next)
	}
}

// simplified tightens the rows, and keeps the strongest of those that differ only by a constant.
func simplified(rows []poly.Poly) ([]poly.Poly, outcome) {
	var kept []poly.Poly
	index := map[string]int{}
	for _, row := range rows {
		row, _ = tightened(row)
		value, rest := row.Split()
		if len(rest) == 0 && value < 0 {
			return nil, unsolvable
		}
		if len(rest) == 0 {
			continue
		}
		if i, seen := index[rest.Key()]; !seen {
			index[rest.Key()], kept = len(kept), append(kept, row)
		} else if value < kept[i].Coefficient("") {
			kept[i] = row
		}
	}
	if len(kept) > maxRows || slices.ContainsFunc(kept, func(row poly.Poly) bool { return !row.Tame() }) {
		return nil, undecided
	}
	return kept, solvable
}

// cheapestUnknown picks the unknown whose elimination makes the fewest rows.
func cheapestUnknown(rows []poly.Poly, isBound func(poly.Term) bool) (best poly.Monomial, found bool) {
	signs := map[poly.Monomial][2]int{}
	for _, row := range rows {
		for _, t := range row {
			if count := signs[t.Mono]; isBound(t) {
				count[uint64(t.Coef)>>63]++
				signs[t.Mono] = count
			}
		}
	}
	cost := func(m poly.Monomial) int { return signs[m][0] * signs[m][1] }
	for m := range signs {
		if !found || cost(m) < cost(best) || cost(m) == cost(best) && m < best {
			best, found = m, true
		}
	}
	return best, found
}

func (s system) projected(rows []poly.Poly, unknown poly.Monomial) []poly.Poly {
	var result []poly.Poly
	for _, lower := range rows {
		a := lower.Coefficient(unknown)
		if a == 0 {
			result = append(result, lower)
		}
		for _, upper := range rows {
			if b := upper.Coefficient(unknown); a > 0 && b < 0 {
				row := lower.Scaled(-b).Plus(upper.Scaled(a))
				if s.cautious { // the bounds must be far enough apart to hold a whole number
					row = row.Shift((a - 1) * (b + 1))
				}
				result = append(result, row)
			}
		}
	}
	return result
}

func (s system) impossible() bool {
	_, result := s.eliminate(func(rune) bool { return true })
	return result == unsolvable
}

// implies reports whether facts, each >= 0, prove that p >= 0.
func implies(facts []poly.Poly, p poly.Poly) bool {
	if value, ok := p.Constant(); ok {
		return value >= 0
	}
	return system{naturals: append(slices.Clip(facts), poly.Constant(-1).Minus(p))}.impossible()
}
