package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// An integer that is chosen among neighbours, as the subscript of an upwind cell is, can be written as the least of them
// plus a slack: a symbol of which only its range from 0 up is known. Scans do that if their context asks.

// widestSlack bounds that range.
const widestSlack = 4

// withSlack gives a value from low to low + width.
func (s *Scan) withSlack(low poly.Poly, width int64) poly.Poly {
	if width == 0 {
		return low
	}
	slack := &loop{high: poly.Constant(width)}
	slack.index = s.newSymbol(symbol{slack: slack})
	return low.Plus(slack.index)
}

// slacksIn lists the slacks of a polynomial, as if they were loops.
func (s *Scan) slacksIn(p poly.Poly) (slacks []*loop) {
	p.Has(func(id rune) bool {
		if slack := s.symbol(id).slack; slack != nil && !slices.Contains(slacks, slack) {
			slacks = append(slacks, slack)
		}
		return false
	})
	return slacks
}

// bracket gives the least value that p has for any slacks, and how much more it may be.
func (s *Scan) bracket(p poly.Poly) (low poly.Poly, width int64, ok bool) {
	for _, slack := range s.slacksIn(p) {
		factor, rest, isLinear := p.LinearIn(slack.index.Lone())
		if step, isFixed := factor.Constant(); !isLinear || !isFixed || step != 1 {
			return nil, 0, false
		}
		most, _ := slack.high.Constant()
		p, width = rest, width+most
	}
	return p, width, !p.Has(s.isWild)
}

// eitherOf gives a value that is one of two, if they are close.
func (s *Scan) eitherOf(x, y poly.Poly) (poly.Poly, bool) {
	if !s.HasSlack {
		return nil, false
	}
	xLow, xWidth, xIsKnown := s.bracket(x)
	yLow, yWidth, yIsKnown := s.bracket(y)
	gap, isFixed := yLow.Minus(xLow).Constant()
	from, to := min(gap, 0), max(xWidth, gap+yWidth)
	if !xIsKnown || !yIsKnown || !isFixed || to-from > widestSlack {
		return nil, false
	}
	return s.withSlack(xLow.Shift(from), to-from), true
}

// clamped gives the minimum or maximum of a value that varies and a bound that it passes by little, if at all.
func (s *Scan) clamped(op ir.Op, x, bound poly.Poly) (poly.Poly, bool) {
	if bound.Has(s.varies) {
		x, bound = bound, x
	}
	if !s.HasSlack || op != ir.Min && op != ir.Max || bound.Has(s.varies) || !x.Has(s.varies) || x.Has(s.isWild) {
		return nil, false
	}
	for excess := range int64(widestSlack) {
		if op == ir.Min && s.isNatural(bound.Minus(x).Shift(excess)) {
			return s.withSlack(x.Shift(-excess), excess), true
		} else if op == ir.Max && s.isNatural(x.Minus(bound).Shift(excess)) {
			return s.withSlack(x, excess), true
		}
	}
	return nil, false
}

// integersSince gives the present values of the integers that have been assigned since a point in the history.
func (s *Scan) integersSince(mark int) map[*ir.Var]poly.Poly {
	if !s.HasSlack {
		return nil
	}
	values := map[*ir.Var]poly.Poly{}
	for _, v := range s.changedSince(mark) {
		if ir.IsInteger(v.Type) && s.InRegister(v) {
			values[v] = s.values[v].integer
		}
	}
	return values
}

// joinArms follows a branch, given what its first arm has left in the integers that it assigns.
func (s *Scan) joinArms(mark int, then map[*ir.Var]poly.Poly) {
	for _, v := range s.changedSince(mark) {
		if first, isAssigned := then[v]; isAssigned && len(s.jumps) == 0 {
			if joined, ok := s.eitherOf(first, s.values[v].integer); ok {
				s.set(v, value{integer: joined})
				continue
			}
		}
		s.forget(v)
	}
}
