package simd

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

const (
	// prefetchBytes is how far ahead a loop asks for its data: past the page end, where the processor stops.
	prefetchBytes = 2048
	maxPrefetches = 12
)

// row is the accesses to one array that differ only by constant offsets, as in a stencil. Only the one
// that is furthest ahead meets new data.
type row struct {
	shape, leader ir.Expr
	lead          float64
}

// prefetch appends requests for what the loop will need soon, if its data does not fit the nearest caches.
func (v *vectorizer) prefetch() {
	var rows []*row
	streamed := map[ir.Expr]bool{}
	v.eachCertainAccess(func(place ir.Expr, writes bool) {
		shape, lead := withoutOffsets(place, v.motion)
		streamed[place] = writes && v.isWriteOnly(place) && v.layoutOf(place, v.motion) == adjacent
		if i := slices.IndexFunc(rows, func(r *row) bool { return ir.Equal(r.shape, shape) }); i < 0 {
			rows = append(rows, &row{shape, place, lead})
		} else if lead > rows[i].lead {
			rows[i].leader, rows[i].lead = place, lead
		}
	})
	if len(rows) == 0 || len(rows) > maxPrefetches {
		return
	}
	far := v.out.When(v.traffic)
	for _, r := range rows {
		into := far
		if streamed[r.leader] {
			into = far.When(ir.Apply(ir.Not, v.streams()))
		}
		into.Add(lower.Call(prim.Prefetch, ir.Address(r.leader), ir.LongConst(prefetchBytes)))
	}
}

// prefetchList appends requests for the lists that follow the one at start. Lists usually lie in order,
// and the processor loses its way at the end of each.
func (n *nest) prefetchList(b *ir.Block, start ir.Expr) {
	first := ir.Substitute(map[*ir.Var]ir.Expr{n.loop.Var: start})
	newVectorizer(n, n.widthOf(), &ir.VarSet{}).eachCertainAccess(func(place ir.Expr, _ bool) {
		for ahead := int64(0); ahead < ir.SizeOf(place.Type())*listTrips-cacheLine/2 && len(b.Stmts) < maxPrefetches; ahead += cacheLine {
			b.Add(lower.Call(prim.Prefetch, ir.Address(ir.Replace(place, first)), ir.LongConst(prefetchBytes+ahead)))
		}
	})
}

// sweep is an inner loop, with the rows that it already prefetches.
type sweep struct {
	motion
	shapes []ir.Expr
}

// prefetchColumns asks, in a loop that goes down columns, for the same row of the columns that come next.
func (v *vectorizer) prefetchColumns(place, address ir.Expr) {
	const ahead = 4 * cacheLine
	if v.sweep == nil {
		return
	}
	shape, _ := withoutOffsets(place, v.motion)
	if down := v.sweep.place(place); (down.isFar() || down.irregular) && !slices.ContainsFunc(v.sweep.shapes, func(e ir.Expr) bool { return ir.Equal(e, shape) }) {
		if v.sweep.shapes = append(v.sweep.shapes, shape); len(v.sweep.shapes) <= maxPrefetches {
			v.out.Add(lower.Call(prim.Prefetch, address, ir.LongConst(ahead)))
		}
	}
}

// streams tests that the data fits no cache, so that what the loop writes need not be read first.
func (n *nest) streams() ir.Expr { return ir.Compare(ir.Gt, n.traffic, ir.LongConst(1)) }

// eachCertainAccess calls visit with the accesses that go through memory in order, and whose
// addresses can be computed at the top of the body.
func (v *vectorizer) eachCertainAccess(visit func(place ir.Expr, writes bool)) {
	eachAccess(v.nest.loop.Body, func(place ir.Expr, writes bool) {
		if !ir.Contains(place, func(e ir.Expr) bool { return v.own.Has(ir.VarOf(e)) }) && !mayTrap(ir.Address(place)) && v.place(place).isShort() {
			visit(place, writes)
		}
	})
}

// withoutOffsets drops the constants that are added to the subscripts of a place, and weighs them.
func withoutOffsets(place ir.Expr, m motion) (shape ir.Expr, lead float64) {
	var strip func(e ir.Expr, scale float64) ir.Expr
	strip = func(e ir.Expr, scale float64) ir.Expr {
		sum, ok := ir.Unconverted(e).(*ir.Binary)
		if !ok {
			return e
		}
		offset, fixed := ir.ConstOf(sum.Y)
		sign := map[ir.Op]float64{ir.Add: 1, ir.Sub: -1}[sum.Op]
		switch {
		case sign != 0 && fixed:
			lead += sign * scale * float64(offset)
			return strip(sum.X, scale)
		case sign != 0:
			return &ir.Binary{Op: sum.Op, X: ir.Unconverted(strip(sum.X, scale)), Y: ir.Unconverted(strip(sum.Y, sign*scale)), T: ir.Long}
		case sum.Op == ir.Mul:
			return &ir.Binary{Op: sum.Op, X: ir.Unconverted(strip(sum.X, scale*typicalSize)), Y: ir.Unconverted(strip(sum.Y, scale*typicalSize)), T: ir.Long}
		}
		return e
	}
	units := map[ir.Expr]float64{}
	m.terms(place, func(term ir.Expr, _, unit stride) { units[term] = float64(unit.size) })
	shape = withSubscripts(place, func(term ir.Expr) ir.Expr {
		if ir.IsPointer(term.Type()) {
			return term
		}
		return ir.Unconverted(strip(term, units[term]))
	})
	return shape, lead
}

// isWriteOnly reports whether a place is the loop's only use of its array.
func (n *nest) isWriteOnly(target ir.Expr) bool {
	alone := true
	eachAccess(n.loop.Body, func(place ir.Expr, _ bool) {
		alone = alone && (place == target || ir.RootOf(place) != ir.RootOf(target) || !n.mayMeet(place, target))
	})
	return alone
}

// BytesPerIteration gives roughly how much new data each iteration of a tight nest touches.
func BytesPerIteration(accesses []Access) (bytes int64) {
	var shapes []ir.Expr
	for _, a := range accesses {
		shape, _ := withoutOffsets(a.Place, motion{moving: &ir.VarSet{}})
		if !slices.Contains(a.Bytes, 0) && !slices.ContainsFunc(shapes, func(other ir.Expr) bool { return ir.Equal(other, shape) }) {
			shapes, bytes = append(shapes, shape), bytes+ir.SizeOf(a.Place.Type())
		}
	}
	return bytes
}
