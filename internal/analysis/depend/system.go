package depend

import (
	"slices"
	"strings"
)

const maxRows = 256

// system is a set of constraints over the integers, in which each monomial is one unknown. That
// forgets how products relate, which can only add solutions.
type system struct {
	zeros    []poly // each = 0
	naturals []poly // each >= 0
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
func tightened(p poly) (result poly, exact bool) {
	value, rest := p.split()
	var common int64
	for _, t := range rest {
		common = gcd(common, t.coef)
	}
	if common <= 1 {
		return p, true
	}
	for _, t := range rest {
		result = append(result, term{t.mono, t.coef / common})
	}
	floor := value / common
	if value%common < 0 {
		floor--
	}
	return result.shift(floor), value%common == 0
}

func (p poly) coefficient(m monomial) int64 {
	for _, t := range p {
		if t.mono == m {
			return t.coef
		}
	}
	return 0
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
func (s system) eliminate(bound func(rune) bool) ([]poly, outcome) {
	isBound := func(t term) bool { return strings.ContainsFunc(string(t.mono), bound) }
	zeros, rows := slices.Clone(s.zeros), slices.Clone(s.naturals)
	for i := range zeros {
		zero, exact := tightened(zeros[i])
		if !exact {
			return nil, unsolvable
		}
		pivot := slices.IndexFunc(zero, func(t term) bool { return isBound(t) && t.coef*t.coef == 1 })
		if pivot < 0 {
			rows = append(rows, zero, zero.negated())
			continue
		}
		for _, list := range [][]poly{zeros[i+1:], rows} {
			for j, row := range list {
				if c := row.coefficient(zero[pivot].mono); c != 0 {
					if !row.tame() || !zero.tame() {
						return nil, undecided
					}
					list[j] = row.minus(zero.times(constant(c * zero[pivot].coef)))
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
func simplified(rows []poly) ([]poly, outcome) {
	var kept []poly
	index := map[string]int{}
	for _, row := range rows {
		row, _ = tightened(row)
		value, rest := row.split()
		if len(rest) == 0 && value < 0 {
			return nil, unsolvable
		}
		if len(rest) == 0 {
			continue
		}
		if i, seen := index[rest.key()]; !seen {
			index[rest.key()], kept = len(kept), append(kept, row)
		} else if value < kept[i].coefficient("") {
			kept[i] = row
		}
	}
	if len(kept) > maxRows || slices.ContainsFunc(kept, func(row poly) bool { return !row.tame() }) {
		return nil, undecided
	}
	return kept, solvable
}

// cheapestUnknown picks the unknown whose elimination makes the fewest rows.
func cheapestUnknown(rows []poly, isBound func(term) bool) (best monomial, found bool) {
	signs := map[monomial][2]int{}
	for _, row := range rows {
		for _, t := range row {
			if count := signs[t.mono]; isBound(t) {
				count[uint64(t.coef)>>63]++
				signs[t.mono] = count
			}
		}
	}
	cost := func(m monomial) int { return signs[m][0] * signs[m][1] }
	for m := range signs {
		if !found || cost(m) < cost(best) || cost(m) == cost(best) && m < best {
			best, found = m, true
		}
	}
	return best, found
}

func (s system) projected(rows []poly, unknown monomial) []poly {
	var result []poly
	for _, lower := range rows {
		a := lower.coefficient(unknown)
		if a == 0 {
			result = append(result, lower)
		}
		for _, upper := range rows {
			if b := upper.coefficient(unknown); a > 0 && b < 0 {
				row := lower.scaled(-b).plus(upper.scaled(a))
				if s.cautious { // the bounds must be far enough apart to hold a whole number
					row = row.shift((a - 1) * (b + 1))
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
func implies(facts []poly, p poly) bool {
	if value, ok := p.constant(); ok {
		return value >= 0
	}
	return system{naturals: append(slices.Clip(facts), constant(-1).minus(p))}.impossible()
}
