package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// A piece is some bytes of a base: size of them from start on, for each value of its free symbols that meets
// its conditions. The free symbols are the copies of loops' indices, so that they differ from the indices themselves.
type piece struct {
	start, size poly.Poly
	free        []rune      // outermost first
	conditions  []poly.Poly // each >= 0
}

func isCopy(id rune) bool { return id%2 == 1 }

func (p *piece) has(test func(rune) bool) bool {
	return p.start.Has(test) || p.size.Has(test) || anyHas(p.conditions, test)
}

func (p *piece) renamed(rename func(rune) rune) *piece {
	q := &piece{start: p.start.Renamed(rename), size: p.size.Renamed(rename), free: p.free}
	for _, c := range p.conditions {
		q.conditions = append(q.conditions, c.Renamed(rename))
	}
	return q
}

func (p *piece) provided(conditions []poly.Poly) *piece {
	q := *p
	q.conditions = slices.Concat(p.conditions, conditions)
	return &q
}

// asUse gives a piece in the form of something to be covered, which has no copies.
func (p *piece) asUse() *piece { return p.renamed(func(id rune) rune { return id &^ 1 }) }

// over gives what a loop's iterations make of a piece, as far as the one whose index is last.
func (p *piece) over(l *loop, last poly.Poly, extra []poly.Poly) *piece {
	index := l.index.Lone()
	stride, rest, _ := p.start.LinearIn(index)
	isIndex := func(id rune) bool { return id == index }
	others := piece{size: p.size, conditions: p.conditions}
	bytes, fixed := stride.Constant()
	areNeighbours := fixed && bytes > 0 && slices.Equal(stride, p.size)
	if areNeighbours && extra == nil && !others.has(isIndex) {
		q := *p
		q.start = rest.Plus(stride.Times(l.low))
		q.size = stride.Times(last.Minus(l.low).Shift(1))
		return &q
	}
	q := p.provided(extra).renamed(func(id rune) rune {
		if id == index {
			return id + 1
		}
		return id
	})
	own := poly.Symbol(index + 1)
	q.free = slices.Concat([]rune{index + 1}, p.free)
	q.conditions = append(q.conditions, own.Minus(l.low), last.Minus(own))
	return q
}

// sizeOf gives the bytes of a type, if they lie side by side and are the same throughout the code.
func (s *Scan) sizeOf(t ir.Type) (size poly.Poly, known bool) {
	for array, ok := t.(*ir.Array); ok; array, ok = array.Elem.(*ir.Array) {
		if array.Stride != nil || s.changing.Has(array.Extent) {
			return nil, false
		}
	}
	if !ir.IsSized(t) {
		return nil, false
	}
	return s.integer(ir.Bytes(t)), true
}

// maxPieces bounds the scalars into which a struct is split.
const maxPieces = 64

// pieces splits an object into its scalars, with a new symbol for each subscript. It gives nil if it cannot.
func (s *Scan) pieces(start poly.Poly, t ir.Type, conditions []poly.Poly) []*piece {
	switch t := t.(type) {
	case *ir.Array:
		if t.Len < 0 && t.Extent == nil || slices.ContainsFunc(ir.ShapeVars(t), s.changing.Has) {
			return nil
		}
		index := s.newSymbol(symbol{loop: &loop{}})
		within := []poly.Poly{index, s.integer(t.Length()).Shift(-1).Minus(index)}
		return s.pieces(start.Plus(s.scaled(index, t)), t.Elem, slices.Concat(conditions, within))
	case *ir.Struct:
		var all []*piece
		for _, field := range t.Fields {
			parts := s.pieces(start.Shift(field.Offset), field.Type, conditions)
			if parts == nil || field.BitField || len(all) > maxPieces {
				return []*piece{{start: start, size: poly.Constant(ir.SizeOf(t)), conditions: conditions}}
			}
			all = append(all, parts...)
		}
		return all
	}
	if ir.IsComplex(t) {
		part := t.(*ir.Basic).Part
		return slices.Concat(s.pieces(start, part, conditions), s.pieces(start.Shift(part.Bytes), part, conditions))
	}
	return []*piece{{start: start, size: poly.Constant(ir.SizeOf(t)), conditions: conditions}}
}

// maxCases bounds the systems that are solved to cover one use.
const maxCases = 300

// coversAll reports whether each of some uses lies within the stored pieces, where some facts hold.
func (s *Scan) coversAll(stored, uses []*piece, facts []poly.Poly) bool {
	return uses != nil && !slices.ContainsFunc(uses, func(use *piece) bool {
		var ways [][]poly.Poly
		for _, p := range slices.Backward(stored) {
			ways = append(ways, p.waysToCover(use)...)
		}
		budget := maxCases
		known := slices.Concat(facts, use.conditions, []poly.Poly{use.size.Shift(-1)})
		return !s.someWayHolds(ways, known, nil, &budget)
	})
}

// waysToCover guesses values of a piece's free symbols for which it holds a use. It gives, for each guess, what
// must be at least 0 for that to be so. A bad guess only fails.
func (p *piece) waysToCover(use *piece) (ways [][]poly.Poly) {
	if len(p.free) == 0 {
		offset := use.start.Minus(p.start)
		way := append([]poly.Poly{offset, p.size.Minus(offset).Minus(use.size)}, p.conditions...)
		fails := func(q poly.Poly) bool { value, fixed := q.Constant(); return fixed && value < 0 || !q.Tame() }
		if slices.ContainsFunc(way, fails) {
			return nil
		}
		return [][]poly.Poly{way}
	}
	// The symbol that moves furthest is settled first.
	var widest poly.Poly
	id := p.free[0]
	for _, candidate := range p.free {
		stride, _, _ := p.start.LinearIn(candidate)
		if stride != nil && (widest == nil || exceeds(magnitude(stride), magnitude(widest))) {
			widest, id = stride, candidate
		}
	}
	for _, guess := range p.guesses(id, widest, use) {
		if q := p.at(id, guess); q != nil {
			ways = append(ways, q.waysToCover(use)...)
		}
	}
	return ways
}

func magnitude(p poly.Poly) poly.Poly {
	if p[len(p)-1].Coef < 0 {
		return p.Negated()
	}
	return p
}

func (p *piece) guesses(id rune, stride poly.Poly, use *piece) []poly.Poly {
	if stride == nil { // the first iteration or the last
		var ends []poly.Poly
		for _, c := range p.conditions {
			factor, rest, _ := c.LinearIn(id)
			if sign, fixed := factor.Constant(); fixed && sign*sign == 1 && !rest.Has(isCopy) {
				ends = append(ends, rest.Scaled(-sign))
			}
		}
		return ends[max(len(ends)-2, 0):]
	}
	fixed := slices.DeleteFunc(slices.Clone(p.start), func(t poly.Term) bool { return poly.Poly{t}.Has(isCopy) })
	guess, rest := use.start.Minus(fixed).Divide(stride)
	if rest == nil && len(p.free) == 1 {
		return []poly.Poly{guess}
	}
	return []poly.Poly{guess, guess.Shift(-1), guess.Shift(1)}
}

// at gives a piece for one value of a free symbol, or nil.
func (p *piece) at(id rune, value poly.Poly) *piece {
	linear := value.Tame()
	put := func(q poly.Poly) poly.Poly {
		q, ok := q.Substituted(id, value)
		linear = linear && ok && q.Tame()
		return q
	}
	q := &piece{start: put(p.start), size: put(p.size)}
	q.free = slices.DeleteFunc(slices.Clone(p.free), func(other rune) bool { return other == id })
	for _, c := range p.conditions {
		q.conditions = append(q.conditions, put(c))
	}
	if !linear {
		return nil
	}
	return q
}

// someWayHolds proves that, where some facts hold, so do all the conditions of at least one way. It is given the
// minima and maxima whose two cases are among the facts already.
func (s *Scan) someWayHolds(ways [][]poly.Poly, facts []poly.Poly, settled []rune, budget *int) bool {
	if *budget--; *budget < 0 {
		return false
	}
	if (system{naturals: facts}).impossible() {
		return true
	}
	if slices.ContainsFunc(ways, func(way []poly.Poly) bool {
		return !slices.ContainsFunc(way, func(c poly.Poly) bool { return !implies(facts, c) })
	}) {
		return true
	}
	if id, cases := s.casesIn(slices.Concat(facts, slices.Concat(ways...)), settled); cases != nil {
		settled = append(slices.Clip(settled), id)
		return s.someWayHolds(ways, slices.Concat(facts, cases[0]), settled, budget) &&
			s.someWayHolds(ways, slices.Concat(facts, cases[1]), settled, budget)
	}
	for len(ways) > 0 && (system{naturals: slices.Concat(facts, ways[0])}).impossible() {
		ways = ways[1:]
	}
	if len(ways) < 2 {
		return false
	}
	// Wherever the first way fails, another must hold.
	for _, c := range ways[0] {
		fails := append(slices.Clip(facts), poly.Constant(-1).Minus(c))
		if !implies(facts, c) && !s.someWayHolds(ways[1:], fails, settled, budget) {
			return false
		}
		facts = append(slices.Clip(facts), c)
	}
	return true
}

// casesIn finds a symbol that is the minimum or maximum of two values, and gives the facts of each case.
func (s *Scan) casesIn(all []poly.Poly, settled []rune) (found rune, cases [][]poly.Poly) {
	for _, p := range all {
		p.Has(func(id rune) bool {
			if cases == nil && !slices.Contains(settled, id) {
				found, cases = id, s.cases[id]
			}
			return false
		})
	}
	return found, cases
}

// remember gives one symbol to the values that have one key.
func (s *Scan) remember(key string) poly.Poly {
	if s.remembered[key] == nil {
		s.remembered[key] = s.unknown()
	}
	return s.remembered[key]
}

// noteCases records what it means that a symbol is the minimum or maximum of two values.
func (s *Scan) noteCases(op ir.Op, result, x, y poly.Poly) {
	if _, fixed := result.Constant(); fixed || !s.Remembers || op != ir.Min && op != ir.Max {
		return
	}
	ahead := x.Minus(y)
	if op == ir.Min {
		ahead = ahead.Negated()
	}
	s.cases[result.Lone()] = [][]poly.Poly{
		{result.Minus(x), x.Minus(result), ahead},
		{result.Minus(y), y.Minus(result), ahead.Negated().Shift(-1)},
	}
}
