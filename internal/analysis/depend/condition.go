package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// either evaluates a condition, then runs each arm with what that arm knows about the indices.
func (s *Scan) either(cond ir.Expr, then, otherwise func()) {
	whenTrue, whenFalse := s.condition(cond)
	s.assuming(whenTrue, then)
	s.assuming(whenFalse, otherwise)
}

func (s *Scan) assuming(more knowledge, run func()) {
	outer := s.known
	s.known = outer.and(more)
	run()
	s.known = outer
}

// knowledge is what holds where code runs.
type knowledge struct {
	facts []poly.Poly // each >= 0
	// conditional is set under any condition, and vague under one that the facts do not capture.
	conditional, vague bool
}

const maxFacts = 24

func (k knowledge) and(other knowledge) knowledge {
	if len(k.facts)+len(other.facts) > maxFacts {
		return knowledge{k.facts, true, true}
	}
	return knowledge{slices.Concat(k.facts, other.facts), true, k.vague || other.vague}
}

func (s *Scan) guarded() bool { return s.known.conditional || len(s.jumps) > 0 }

// mayNotRun reports whether the code can run without reaching this point.
func (s *Scan) mayNotRun() bool { return s.guarded() || len(s.loops) > 0 }

// condition evaluates a test, and gives what each outcome tells.
func (s *Scan) condition(e ir.Expr) (whenTrue, whenFalse knowledge) {
	if not, ok := e.(*ir.Unary); ok && not.Op == ir.Not {
		whenFalse, whenTrue = s.condition(not.X)
		return whenTrue, whenFalse
	}
	whenTrue, whenFalse = s.analyse(e)
	// A test that never changes is a value of its own, which is 0 or 1.
	if (whenTrue.vague || whenFalse.vague) && s.isStable(e) {
		outcome := s.unknownOf(ir.Truth(e))
		whenTrue = whenTrue.or(outcome.Shift(-1))
		whenFalse = whenFalse.or(outcome.Negated())
	}
	return whenTrue, whenFalse
}

// or adds a fact to knowledge that is vague.
func (k knowledge) or(fact poly.Poly) knowledge {
	if k.vague {
		k.facts = append(slices.Clip(k.facts), fact)
	}
	return k
}

func (s *Scan) analyse(e ir.Expr) (whenTrue, whenFalse knowledge) {
	vague := knowledge{vague: true}
	b, ok := e.(*ir.Binary)
	switch {
	case ok && b.Op == ir.And:
		xTrue, _ := s.condition(b.X)
		s.assuming(xTrue, func() { whenTrue, _ = s.condition(b.Y) })
		return xTrue.and(whenTrue), vague
	case ok && b.Op == ir.Or:
		_, xFalse := s.condition(b.X)
		s.assuming(xFalse, func() { _, whenFalse = s.condition(b.Y) })
		return vague, xFalse.and(whenFalse)
	case ok && b.Op.IsComparison() && ir.IsInteger(b.X.Type()):
		return s.compare(b.Op, s.integer(b.X), s.integer(b.Y), b.X.Type())
	case ir.IsInteger(e.Type()):
		return s.compare(ir.Ne, s.integer(e), nil, e.Type())
	}
	s.integer(e)
	return vague, vague
}

// compare gives what each outcome of `x op y` tells, where both have type t.
func (s *Scan) compare(op ir.Op, x, y poly.Poly, t ir.Type) (whenTrue, whenFalse knowledge) {
	vague, difference := knowledge{vague: true}, x.Minus(y)
	if difference.Has(s.isWild) || !ir.IsSigned(t) && (!s.isModest(x, t) || !s.isModest(y, t)) {
		return vague, vague
	}
	xPlain, yPlain := ir.IsSigned(t) || s.isNatural(x), ir.IsSigned(t) || s.isNatural(y)
	whenTrue, whenFalse = s.comparison(op, difference), s.comparison(op.Negated(), difference)
	if xPlain && yPlain {
		return whenTrue, whenFalse
	}
	// A negative number in unsigned disguise, as in `i - 1u < n`, is above every plain one.
	if !xPlain && !yPlain || op == ir.Eq || op == ir.Ne {
		return vague, vague
	}
	disguised := knowledge{facts: []poly.Poly{x}}
	if xPlain {
		op, disguised.facts[0] = op.Mirrored(), y
	}
	if op == ir.Lt || op == ir.Le {
		return whenTrue.and(disguised), vague
	}
	return vague, whenFalse.and(disguised)
}

// isModest reports whether p grows too slowly to wrap in the unsigned type t, as a hash would.
func (s *Scan) isModest(p poly.Poly, t ir.Type) bool {
	value, rest := p.Split()
	limit := int64(1) << 4
	if ir.SizeOf(t) > 4 {
		limit = 1 << 20
	}
	return (value >= 0 || rest != nil) && !slices.ContainsFunc(rest, func(x poly.Term) bool {
		return max(x.Coef, -x.Coef) > limit || x.Mono.Degree() > 1 && ir.SizeOf(t) <= 4 || poly.Poly{x}.Has(s.isHuge)
	})
}

// isHuge reports whether a symbol is a constant too large for a coefficient.
func (s *Scan) isHuge(id rune) bool {
	_, fixed := ir.ConstOf(s.symbol(id).expr)
	return fixed
}

// isNatural reports whether p cannot be negative here.
func (s *Scan) isNatural(p poly.Poly) bool {
	facts := slices.Concat(boundFacts(s.loops), s.known.facts)
	for _, q := range append(slices.Clip(facts), p) {
		for _, t := range q {
			if t.Mono != "" && !t.Mono.Has(func(id rune) bool { return !s.symbol(id).natural }) {
				facts = append(facts, poly.Poly{{Mono: t.Mono, Coef: 1}})
			}
		}
	}
	return implies(facts, p)
}

// comparison gives the facts of `difference op 0`.
func (s *Scan) comparison(op ir.Op, difference poly.Poly) knowledge {
	negated := difference.Negated()
	switch op {
	case ir.Ge:
		return knowledge{facts: []poly.Poly{difference}}
	case ir.Gt:
		return knowledge{facts: []poly.Poly{difference.Shift(-1)}}
	case ir.Le:
		return knowledge{facts: []poly.Poly{negated}}
	case ir.Lt:
		return knowledge{facts: []poly.Poly{negated.Shift(-1)}}
	case ir.Eq:
		return knowledge{facts: []poly.Poly{difference, negated}}
	}
	// What is not 0 and cannot be negative, such as an index's distance from its bound, is positive.
	for _, side := range []poly.Poly{difference, negated} {
		if slices.ContainsFunc(boundFacts(s.loops), func(fact poly.Poly) bool { return slices.Equal(fact, side) }) {
			return knowledge{facts: []poly.Poly{side.Shift(-1)}}
		}
	}
	return knowledge{vague: true}
}
