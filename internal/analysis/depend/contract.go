package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Contraction is a way to keep only as much of an array as one iteration of some fused axes touches.
type Contraction struct {
	// Dimensions are those that are left, outermost first.
	Dimensions []Dimension
	// KeepsRows is set if the array's last dimension is among them.
	KeepsRows bool
	// Subscripts gives, for each place in the array, its subscript in each of those dimensions.
	Subscripts map[ir.Expr][]ir.Expr
	Element    ir.Type
}

// Dimension is one of a contracted array.
type Dimension struct {
	// Length is a Long that can be evaluated ahead of the code. It may come out below 1 if nothing is touched.
	Length ir.Expr
	// First, if not nil, is another such, which must be taken from the subscripts.
	First ir.Expr
}

// Is reports whether a base is an array variable, or the target of a pointer variable.
func (q *Sequence) Is(b *Base, v *ir.Var) bool { return b == q.baseOf(v) }

// Contract studies an array, or a pointer's target. Each list of axes has a loop of every nest, and their iterations are
// to run together. It gives nil unless different iterations touch different elements.
func (q *Sequence) Contract(v *ir.Var, axes [][]Axis) *Contraction {
	b := q.baseOf(v)
	accesses := q.byBase[b]
	if accesses == nil || q.strayed[b] || q.gridOf(b) == nil {
		return nil
	}
	g := q.gridOf(b)
	c := &Contraction{Subscripts: map[ir.Expr][]ir.Expr{}, Element: accesses[0].Place.Type()}
	isOther := func(a *Access) bool {
		_, isElement := a.Place.(*ir.Index)
		return !isElement || a.Place.Type() != c.Element
	}
	if !ir.IsNumber(c.Element) || slices.ContainsFunc(accesses, isOther) {
		return nil
	}
	subscripts := map[*Access][]poly.Poly{}
	for _, a := range accesses {
		subscripts[a] = slices.Clone(g.subscripts[a])
	}
	shrunk := make([]bool, g.rank)
	for _, loops := range axes {
		d, ok := q.takeOutAxis(subscripts, accesses, loops)
		if !ok || shrunk[d] {
			return nil
		}
		shrunk[d] = true
	}
	each := make([][]ir.Expr, len(accesses))
	for d := range g.rank {
		dimension, spelt := q.declaredDimension(accesses, g.written[d])
		if spelt == nil || shrunk[d] {
			dimension, spelt = q.touchedDimension(accesses, subscripts, d)
		}
		if spelt == nil {
			return nil
		} else if ir.IsConst(dimension.Length, 1) {
			continue
		}
		c.Dimensions = append(c.Dimensions, dimension)
		c.KeepsRows = d == g.rank-1
		for i := range accesses {
			each[i] = append(each[i], spelt[i])
		}
	}
	for i, a := range accesses {
		// One expression may stand in several statements, whose variables have different values.
		if earlier, isShared := c.Subscripts[a.Place]; isShared && !slices.EqualFunc(earlier, each[i], ir.Equal) {
			return nil
		}
		c.Subscripts[a.Place] = each[i]
	}
	return c
}

// takeOutAxis removes the index of an axis from the subscripts of the one dimension that it moves through.
func (q *Sequence) takeOutAxis(subscripts map[*Access][]poly.Poly, accesses []*Access, axis []Axis) (dimension int, ok bool) {
	var all *slab
	for i, a := range accesses {
		at := slices.IndexFunc(axis, func(x Axis) bool { return slices.Contains(a.loops, q.counted[x.Loop]) })
		if at < 0 {
			return 0, false
		}
		l := q.counted[axis[at].Loop]
		own := q.slabOf(a, l)
		if own == nil {
			return 0, false
		}
		lag := -own.step * axis[at].Shift
		own.low, own.high = own.low.Shift(lag), own.high.Shift(lag)
		if i == 0 {
			all = own
		}
		if all = all.joined(own); all == nil {
			return 0, false
		}
		subscripts[a][own.dimension] = subscripts[a][own.dimension].PlusMultiple(l.index, -own.step).Shift(lag)
	}
	thickness, isFixed := all.high.Minus(all.low).Constant()
	return all.dimension, isFixed && thickness < all.step
}

// declaredDimension keeps one of the program's own subscripts, if its type tells its length. Otherwise it gives nil.
func (q *Sequence) declaredDimension(accesses []*Access, written int) (dimension Dimension, subscripts []ir.Expr) {
	if written < 0 {
		return Dimension{}, nil
	}
	for _, a := range accesses {
		element, _ := a.Place.(*ir.Index)
		for range len(a.dims) - 1 - written {
			if element != nil {
				element, _ = element.X.(*ir.Index)
			}
		}
		if element == nil || ir.RootOf(element) != a.Base.Root {
			return Dimension{}, nil
		}
		array, isArray := element.X.Type().(*ir.Array)
		if !isArray || array.Len < 0 && (array.Extent == nil || q.changing.Has(array.Extent)) {
			return Dimension{}, nil
		}
		dimension.Length = array.Length()
		subscripts = append(subscripts, element.I)
	}
	return dimension, subscripts
}

// touchedDimension gives a dimension that is just long enough, and its subscripts; or nil.
func (q *Sequence) touchedDimension(accesses []*Access, all map[*Access][]poly.Poly, d int) (Dimension, []ir.Expr) {
	subscripts := make([]poly.Poly, len(accesses))
	for i, a := range accesses {
		subscripts[i] = all[a][d]
		if subscripts[i].Has(func(id rune) bool { return q.spelling(id) == nil }) {
			return Dimension{}, nil
		}
	}
	lows, highs := q.hull(accesses, subscripts)
	if lows == nil {
		return Dimension{}, nil
	}
	var dimension Dimension
	var known poly.Poly
	if len(lows) == 1 {
		known = lows[0]
	} else {
		dimension.First = q.fold(ir.Min, lows)
	}
	for i := range highs {
		highs[i] = highs[i].Minus(known).Shift(1)
	}
	if dimension.Length = q.fold(ir.Max, highs); dimension.First != nil {
		dimension.Length = ir.Arith(ir.Sub, dimension.Length, dimension.First)
	}
	spelt := make([]ir.Expr, len(accesses))
	for i := range spelt {
		spelt[i] = q.expr(subscripts[i].Minus(known))
	}
	return dimension, spelt
}
