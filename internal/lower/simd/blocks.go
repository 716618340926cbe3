package simd

import (
	"slices"

	"gangway/internal/ir"
)

// A block is two free loops around a long one, in which every row reads the same values for a column, as in a
// product of matrices.
//
//	for i                   the rows
//	    for j               the columns
//	        for k           the depth
//	            s += a[i][k] * b[k][j]      b[k][j] is shared
//
// It runs a few rows by a few vectors of columns at a time, with all their sums in registers.
type block struct {
	rows    *ir.For
	columns *nest
	depth   *ir.For
	shared  []ir.Expr
	// assumesApart is set if the block is right only where different bases do not overlap.
	assumesApart bool
}

const (
	// maxPanelTrips bounds the depth, and so the size of a panel.
	maxPanelTrips = 1 << 20
	// maxBlockCycles is the most arithmetic, in one trip of the depth, for which loads still matter.
	maxBlockCycles = 12
)

// write appends code for a span of rows. It uses up the block.
func (b *block) write(out *ir.Block, rows span, form ir.Form, dense *ir.VarSet) {
	cpu := b.columns.cpu
	w := cpu.width(form.Lanes)
	part := ir.NewTemp("part", ir.Long)

	bands := ir.NewBlock()
	band, bandRows := stripMine(bands, b.rows, rows, cpu.Loops.BandRows)
	s := cpu.stripColumns(band, b.rows.Var, bandRows, b.columns.loop, form.Lanes*form.Parts)
	panels, copying := s.pack(out, b.depth, b.shared)
	cpu.vectorizeStrip(copying, w, part, panels, dense)
	cpu.vectorizeStrip(s.row, w, part, panels, dense)
	s.code.Add(copying)
	unrollAndJamAll(s.code, b.rows.Origin, s.rowIndex, s.rows, s.row, form.Rows)
	interleave(s.code, part, form.Parts, true)
	out.Add(bands.Stmts...)
}

// fits tests that the panels are of a reasonable size.
func (b *block) fits() ir.Expr {
	return ir.Compare(ir.Le, b.depth.Trips(), ir.LongConst(maxPanelTrips))
}

// BlockRows gives the level, in a tight nest of independent loops, of the loop over the rows of a block; or -1.
func (c *Code) BlockRows(loop *ir.For) int {
	free := freeLevels(loop)
	for level := len(free) - 2; level >= 0; level-- {
		if c.cpu().hasLongLoop(free[level+1].Body) && c.runsInBlocks(free[level]) {
			return level
		}
	}
	return -1
}

// runsInBlocks reports whether a loop would be a block with its elements promoted, and has no better form.
func (c *Code) runsInBlocks(rows *ir.For) bool {
	n, why := c.cpu().prepare(rows)
	if why != "" {
		return false
	}
	b := findBlock(n, true)
	if b == nil {
		return false
	}
	cycles := b.form().Cycles
	if own, ok := cheapest(n.forms()); ok && own.Cycles <= cycles {
		return false
	}
	inner, ok := cheapest(b.columns.forms())
	return !ok || cycles*leastGain <= inner.Cycles*tripsOf(b.columns.loop)
}

// findBlock gives the block that a nest is, or nil.
func findBlock(outer *nest, mayPromote bool) *block {
	cpu, rows := outer.cpu, outer.counted
	if len(outer.reductions) > 0 || outer.keepsLast || !cpu.isLong(rows) || !cpu.suitsColumns(rows.Nested(), rows.Var) {
		return nil
	}
	columns, why := cpu.prepare(rows.Nested())
	if why != "" {
		return nil
	}
	promoted := mayPromote && columns.promote()
	b := &block{rows: rows, columns: columns, assumesApart: promoted || columns.loop.Plan.Condition != nil}
	b.depth = b.findDepth(columns.loop.Body)
	if b.depth == nil || cpu.hasLongLoop(b.depth.Body) || len(columns.stores(b.depth)) > 0 {
		return nil
	}
	columns.holdRepeatedReads(b.depth)
	if columns.pricer(cpu.scalar(), inOrder).block(b.depth.Body) > maxBlockCycles+2*cpu.Cycles.Miss {
		return nil
	}
	b.findShared()
	if b.shared == nil {
		return nil
	}
	return b
}

// suitsColumns reports whether a loop, which may be nil, is free and long, and counts up by ones.
func (cpu machine) suitsColumns(loop *ir.For, row *ir.Var) bool {
	if loop == nil || !isFree(loop) || loop.Plan.Last != nil || !cpu.isLong(loop) {
		return false
	}
	if loop.Plan.Condition != nil && !loop.Plan.OverlapOnly {
		return false
	}
	countsUp := ir.IsConst(loop.Step, 1) && (loop.Cmp == ir.Lt || loop.Cmp == ir.Le)
	isSigned := ir.IsSigned(loop.Var.Type) && ir.IsSigned(loop.Limit.Type())
	// The ends of ragged rows are compared as Longs.
	start, isFixed := ir.ConstOf(loop.Start)
	isSize := ir.SizeOf(loop.Var.Type) == 8 && (!isRagged(loop, row) || isFixed && start >= 0)
	return countsUp && (isSigned || isSize)
}

// isFixed reports whether e is the same throughout the block, apart from the given indices.
func (b *block) isFixed(e ir.Expr, indices ...*ir.Var) bool {
	return !ir.Contains(e, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		changes := v == b.rows.Var || v == b.columns.loop.Var || b.columns.own.Has(v)
		return changes && !slices.Contains(indices, v)
	})
}

// findDepth gives the first long loop, if every iteration runs it alike; or nil.
func (b *block) findDepth(code *ir.Block) *ir.For {
	cpu := b.columns.cpu
	first := slices.IndexFunc(code.Stmts, cpu.hasLongLoop)
	if first < 0 {
		return nil
	}
	switch s := code.Stmts[first].(type) {
	case *ir.Block:
		return b.findDepth(s)
	case *ir.If: // as promotion leaves it
		for _, inner := range s.Then.Stmts {
			if loop, ok := inner.(*ir.For); ok && ir.Equal(s.Cond, entersTest(loop)) {
				return b.findDepth(s.Then)
			}
		}
	case *ir.For:
		isKnownAhead := func(bound ir.Expr) bool { return b.isFixed(bound) && !mayTrap(bound) }
		countsUp := ir.IsConst(s.Step, 1) && s.Cmp != ir.Ne && ir.IsInteger(s.Var.Type)
		if cpu.isLong(s) && countsUp && isKnownAhead(s.Start) && isKnownAhead(s.Limit) {
			return s
		}
	}
	return nil
}

// findShared lists the reads that can come from a panel.
func (b *block) findShared() {
	storesFirst := b.storesBeforeDepth()
	eachCertainReadIn(b.depth.Body, func(place ir.Expr) {
		isStale := storesFirst && b.columns.mayStore(b.columns.loop.Body, place)
		if b.isShared(place) && !isStale && !containsEqual(b.shared, place) {
			b.shared = append(b.shared, place)
			b.assumesApart = b.assumesApart || storesFirst
		}
	})
}

func (b *block) storesBeforeDepth() (found bool) {
	reached := false
	ir.Each(b.columns.loop.Body, func(s ir.Stmt) {
		_, isStore := s.(*ir.Assign)
		reached = reached || s == ir.Stmt(b.depth)
		found = found || !reached && isStore && len(b.columns.stores(s)) > 0
	})
	return found
}

// isShared reports whether a read moves with the column and the depth, and with nothing else.
func (b *block) isShared(place ir.Expr) bool {
	columns := b.columns.loop
	movesWithBoth := ir.Mentions(place, columns.Var) && ir.Mentions(place, b.depth.Var)
	if !movesWithBoth || !b.isFixed(place, columns.Var, b.depth.Var) {
		return false
	}
	// If both ends of the rows move, a panel may span columns that no row has. Those must lie between the others.
	mayHaveGaps := ir.Mentions(columns.Start, b.rows.Var) && ir.Mentions(columns.Limit, b.rows.Var)
	return !mayHaveGaps || b.columns.lanes(&ir.VarSet{}).Place(place).IsRegular()
}
