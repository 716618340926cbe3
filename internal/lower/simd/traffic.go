package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

const maxPrefetches = 12

// prefetchBytes gives how far ahead a loop asks for its data: past the page end, where the processor stops.
func (cpu machine) prefetchBytes() int64 { return cpu.Memory.PageBytes / 2 }

// prefetch appends requests for what the loop will need soon, if its data does not fit the nearest caches.
func (v *vectorizer) prefetch() {
	streams := access.NewStreams()
	streamed := map[ir.Expr]bool{}
	v.eachCertainAccess(func(place ir.Expr, writes bool) {
		streams.Add(place)
		streamed[place] = writes && v.isWriteOnly(place) && v.layoutOf(place, v.motion) == adjacent
	})
	if len(streams.Leaders) == 0 || len(streams.Leaders) > maxPrefetches {
		return
	}
	far := v.out.When(v.traffic)
	for _, leader := range streams.Leaders {
		into := far
		if streamed[leader] {
			into = far.When(ir.Apply(ir.Not, v.streams()))
		}
		into.Add(lower.Call(prim.Prefetch, ir.Address(leader), ir.LongConst(v.cpu.prefetchBytes())))
	}
}

// prefetchList appends requests for the lists that follow the one at start. Lists usually lie in order,
// and the processor loses its way at the end of each.
func (n *nest) prefetchList(b *ir.Block, start ir.Expr) {
	first := ir.Substitute(map[*ir.Var]ir.Expr{n.loop.Var: start})
	line := n.cpu.Memory.LineBytes
	newVectorizer(n, n.widthOf(), &ir.VarSet{}).eachCertainAccess(func(place ir.Expr, _ bool) {
		listBytes := ir.SizeOf(place.Type()) * listTrips
		for ahead := int64(0); ahead < listBytes-line/2 && len(b.Stmts) < maxPrefetches; ahead += line {
			address := ir.Address(ir.Replace(place, first))
			b.Add(lower.Call(prim.Prefetch, address, ir.LongConst(n.cpu.prefetchBytes()+ahead)))
		}
	})
}

// sweep is an inner loop, with the rows that it already prefetches.
type sweep struct {
	motion        access.Motion
	prefetched    *access.Streams
	isOfLargeNest bool
}

// prefetchColumns asks, in a loop that goes down columns, for the same row of the columns that come next. A large nest
// would have lost those again by then, so it asks for the rows that come next instead.
func (v *vectorizer) prefetchColumns(place, address ir.Expr, writes bool) {
	const linesAhead, rowsAhead = 4, 3
	if v.sweep == nil {
		return
	}
	down, loop := v.sweep.motion.Place(place), v.sweep.motion.Loop
	goesByRows := v.sweep.isOfLargeNest && loop != nil && down.IsRegular() && !mayTrap(address)
	if down.IsRegular() && !v.cpu.isFar(down) || writes && !goesByRows || !v.sweep.prefetched.Add(place) {
		return
	}
	if goesByRows {
		later := ir.Arith(ir.Add, ir.Use(loop.Var), ir.Cast(ir.Arith(ir.Mul, loop.Step, ir.LongConst(rowsAhead)), loop.Var.Type))
		row := v.let("row", ir.Replace(address, ir.Substitute(map[*ir.Var]ir.Expr{loop.Var: later})))
		v.out.Add(lower.Call(prim.Prefetch, row, ir.LongConst(0)))
		v.out.Add(lower.Call(prim.Prefetch, row, ir.LongConst(ir.SizeOf(ir.ElemOf(row.Type()))-1)))
	} else if len(v.sweep.prefetched.Leaders) <= maxPrefetches {
		v.out.Add(lower.Call(prim.Prefetch, address, ir.LongConst(linesAhead*v.cpu.Memory.LineBytes)))
	}
}

// streams tests that the data fits no cache, so that what the loop writes need not be read first.
func (n *nest) streams() ir.Expr { return ir.Compare(ir.Gt, n.traffic, ir.LongConst(1)) }

// eachCertainAccess calls visit with the accesses that go through memory in order, and whose
// addresses can be computed at the top of the body.
func (v *vectorizer) eachCertainAccess(visit func(place ir.Expr, writes bool)) {
	eachAccess(v.loop.Body, func(place ir.Expr, writes bool) {
		if ir.Contains(place, func(e ir.Expr) bool { return v.own.Has(ir.VarOf(e)) }) || mayTrap(ir.Address(place)) {
			return
		}
		stride := v.motion.Place(place)
		if stride.Kind == access.Constant && stride.Size > 0 && !v.cpu.isFar(stride) {
			visit(place, writes)
		}
	})
}

// isWriteOnly reports whether a place is the loop's only use of its array.
func (n *nest) isWriteOnly(target ir.Expr) bool {
	if n.places == nil {
		n.places = map[*ir.Var][]ir.Expr{}
		eachAccess(n.loop.Body, func(place ir.Expr, _ bool) {
			n.places[ir.RootOf(place)] = append(n.places[ir.RootOf(place)], place)
		})
	}
	meets := func(place ir.Expr) bool { return place != target && n.mayMeet(place, target) }
	return !slices.ContainsFunc(n.places[ir.RootOf(target)], meets)
}
