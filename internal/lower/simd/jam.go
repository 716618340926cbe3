package simd

import (
	"slices"

	"gangway/internal/ir"
)

// unrollAndJam appends a loop that runs several independent iterations of body at once. They share the inner loops that
// are the same for all, and so their loads. The span's count must be a multiple of rows. It uses up the body.
//
//	for i                               for i, two at a time
//	    s = 0                               s0 = 0; s1 = 0
//	    for j                               for j
//	        s += a[i][j] * x[j]                 s0 += a[i][j] * x[j]
//	    y[i] = s                                s1 += a[i + 1][j] * x[j]
//	                                        y[i] = s0; y[i + 1] = s1
func unrollAndJam(b *ir.Block, origin ir.Origin, index *ir.Var, s span, body *ir.Block, rows int64) {
	row := ir.NewTemp("row", ir.Long)
	groups := b.Count("rows", ir.LongConst(0), s.count)
	groups.Origin = origin
	groups.Step = ir.LongConst(rows)
	groups.Body.Add(&ir.Decl{Var: index, Init: s.at(ir.Arith(ir.Add, ir.Use(groups.Var), ir.Use(row)))}, body)
	interleave(groups.Body, row, rows, false)
}

// unrollAndJamAll is unrollAndJam for any count. The iterations that are left over run one at a time.
func unrollAndJamAll(b *ir.Block, origin ir.Origin, index *ir.Var, s span, body *ir.Block, rows int64) {
	alone := ir.Clone(body)
	jammed := b.Hold("jammed", roundedDown(s.count, rows))
	unrollAndJam(b, origin, index, span{s.first, s.step, jammed}, body, rows)
	rest := b.Count("row", jammed, s.count)
	rest.Origin = origin
	own := index.Twin()
	ir.Rename(alone, index, own)
	rest.Body.Add(&ir.Decl{Var: own, Init: s.at(ir.Use(rest.Var))}, alone)
}

// OfferJams offers to unroll and jam the loops whose iterations would then share loads: the rows of a block, and rows
// that are each summed.
func (c *Code) OfferJams() {
	c.eachOuterLoop(func(loop *ir.For) {
		if !c.cpu().mayJam(loop) {
			return
		}
		n, why := c.cpu().prepare(loop)
		if why != "" {
			return
		}
		if b := findBlock(n, loop.Plan.Promotes); b != nil && (!b.assumesApart || c.apartTest(loop) != nil) {
			offer(loop, b.form())
		}
		if n.rowSum() != nil {
			offer(loop, ir.Form{Rows: c.Processor.Vectors.BlockRows})
		}
	})
}

// mayJam makes the cheap test: that the body holds a long independent loop, around another or with a reduction.
func (cpu machine) mayJam(loop *ir.For) (found bool) {
	ir.Each(loop.Body, func(inner *ir.For) {
		if !found && inner.Plan != nil && cpu.isLong(inner) {
			found = len(inner.Plan.Reductions) > 0 || cpu.hasLongLoop(inner.Body)
		}
	})
	return found && isFree(loop)
}

// form prices a block, for one of its rows.
func (b *block) form() ir.Form {
	cpu, w := b.columns.cpu, b.columns.widthOf()
	p := b.columns.pricer(w, inRegisters)
	p.shared = b.shared
	p.parts = cpu.Vectors.BlockRows * cpu.Vectors.BlockVectors
	return ir.Form{
		Lanes: w.count, Parts: cpu.Vectors.BlockVectors, Rows: cpu.Vectors.BlockRows, Panels: true,
		Promotes: b.columns.promoted != nil, Cycles: p.perIteration() * tripsOf(b.columns.loop),
	}
}

// maxRowSumCycles is the most arithmetic, in one trip along a row, for which loads still matter.
const maxRowSumCycles = 5

// rowSum gives the one long loop in a nest's body, if that is a short sum along a row whose bounds all iterations
// share, as in the product of a matrix and a vector; or nil. Several rows at once keep more loads in flight.
func (n *nest) rowSum() *ir.For {
	loop := n.soleLongLoop(n.loop.Body)
	if loop == nil || len(n.reductions) > 0 || n.keepsLast {
		return nil
	}
	plan := loop.Plan
	if plan == nil || !plan.Independent || plan.Condition != nil {
		return nil
	}
	if sums := len(plan.Reductions); sums == 0 || sums > 2 {
		return nil
	}
	if n.cpu.hasLongLoop(loop.Body) || len(n.stores(loop)) > 0 {
		return nil
	}
	if n.pricer(n.cpu.scalar(), inOrder).block(loop.Body) > maxRowSumCycles+n.cpu.Cycles.Miss {
		return nil
	}
	along, why := n.cpu.prepare(loop)
	if why != "" || !along.readsAdjacently() || along.forms() == nil {
		return nil
	}
	return loop
}

// soleLongLoop gives the counted loop that is the only long one in a block, or nil.
func (n *nest) soleLongLoop(b *ir.Block) *ir.For {
	first := slices.IndexFunc(b.Stmts, n.cpu.hasLongLoop)
	if first < 0 || slices.ContainsFunc(b.Stmts[first+1:], n.cpu.hasLongLoop) {
		return nil
	}
	holder := ir.For{Body: ir.NewBlock(b.Stmts[first])}
	return holder.Nested()
}

func (n *nest) readsAdjacently() bool {
	adjacentOnly := n.scattered.List == nil
	lanes := n.lanes(&ir.VarSet{})
	eachAccess(n.loop.Body, func(place ir.Expr, _ bool) {
		isInRegisters := n.own.Has(ir.VarOf(ir.Outermost(place))) && !n.hasVaryingSubscript(place)
		adjacentOnly = adjacentOnly && (!n.varies(place) || isInRegisters || n.layoutOf(place, lanes) == adjacent)
	})
	return adjacentOnly
}
