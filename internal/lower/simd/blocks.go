package simd

import (
	"math"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// A block is blockRows iterations of one loop by blockParts vectors of the loop inside it. Its
// accumulators and operands just fill the sixteen registers.
const (
	blockRows  = 4
	blockParts = 3
	// BandRows is how many rows share one copy of what they all read.
	BandRows = 192
	// maxStagedTrips bounds the size of that copy.
	maxStagedTrips = 1 << 20
	maxBlockCost   = 12
)

// block is two independent loops around a long one, in which every row reads the same values for a
// column, as in a product of matrices. Those values are staged: copied once, side by side.
type block struct {
	rows    *ir.For
	columns *nest
	depth   *ir.For
	staged  []ir.Expr
	// assumesApart is set if the block is right only where different bases do not overlap.
	assumesApart bool
}

// findBlock gives the block that a nest is, or nil.
func findBlock(outer *nest, mayAssume bool) *block {
	rows, inner := outer.counted, outer.counted.Nested()
	if inner == nil || inner.Plan == nil || !inner.Plan.Independent || inner.Plan.Reductions != nil || inner.Plan.Last != nil ||
		len(outer.reductions) > 0 || outer.keepsLast || !ir.IsConst(inner.Step, 1) || inner.Cmp > ir.Le || inner.Cmp < ir.Lt ||
		!ir.IsSigned(inner.Limit.Type()) || !ir.IsSigned(inner.Var.Type) || !isLong(inner) || !isLong(rows) {
		return nil
	}
	columns, why := prepare(inner)
	conditional := inner.Plan.Condition != nil
	if why != "" || conditional && (!mayAssume || !inner.Plan.OverlapOnly) {
		return nil
	}
	b := &block{rows: rows, columns: columns, assumesApart: mayAssume && columns.promote() || conditional}
	if b.findDepth(columns.loop.Body); b.depth == nil || HasLongLoop(b.depth.Body) || len(columns.stores(b.depth)) > 0 ||
		columns.pricer(1, inOrder).block(b.depth.Body) > maxBlockCost+2*missCost {
		return nil
	}
	storedFirst := len(columns.stores(columns.loop.Body)) > 0 && b.storesBeforeDepth()
	for _, s := range b.depth.Body.Stmts {
		if store, ok := s.(*ir.Assign); ok {
			eachCertainRead(store.Value, func(place ir.Expr) {
				if b.isShared(place) && (!storedFirst || mayAssume && !b.mayBeStored(place)) {
					b.staged, b.assumesApart = append(b.staged, place), b.assumesApart || storedFirst
				}
			})
		}
	}
	if b.staged == nil {
		return nil
	}
	return b
}

// isFixed reports whether e is the same throughout the block, apart from the given indices.
func (b *block) isFixed(e ir.Expr, indices ...*ir.Var) bool {
	return !ir.Contains(e, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return !slices.Contains(indices, v) && (v == b.rows.Var || v == b.columns.loop.Var || b.columns.own.Has(v))
	})
}

// findDepth finds the first long loop, if every iteration runs it alike.
func (b *block) findDepth(code *ir.Block) {
	i := slices.IndexFunc(code.Stmts, HasLongLoop)
	if i < 0 {
		return
	}
	switch s := code.Stmts[i].(type) {
	case *ir.Block:
		b.findDepth(s)
	case *ir.If: // as promotion leaves it
		for _, inner := range s.Then.Stmts {
			if loop, ok := inner.(*ir.For); ok && ir.Equal(s.Cond, entersTest(loop)) {
				b.findDepth(s.Then)
			}
		}
	case *ir.For:
		if isLong(s) && b.isFixed(s.Start) && b.isFixed(s.Limit) && ir.IsConst(s.Step, 1) && !mayTrap(s.Start) && !mayTrap(s.Limit) && s.Cmp != ir.Ne && ir.IsInteger(s.Var.Type) {
			b.depth = s
		}
	}
}

func entersTest(loop *ir.For) ir.Expr {
	return ir.Compare(loop.Cmp, ir.Cast(loop.Start, loop.Limit.Type()), loop.Limit)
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

func (b *block) mayBeStored(place ir.Expr) bool {
	return slices.ContainsFunc(b.columns.stores(b.columns.loop.Body), func(target ir.Expr) bool { return b.columns.mayMeet(place, target) })
}

func (b *block) isShared(place ir.Expr) bool {
	column := b.columns.loop.Var
	return ir.VarOf(place) == nil && ir.Mentions(place, column) && ir.Mentions(place, b.depth.Var) && b.isFixed(place, column, b.depth.Var)
}

// eachCertainRead calls visit with the outermost reads that e makes whatever its conditions.
func eachCertainRead(e ir.Expr, visit func(ir.Expr)) {
	switch x := e.(type) {
	case *ir.AddressOf:
	case *ir.Select:
		eachCertainRead(x.Cond, visit)
	case *ir.Index, *ir.Member:
		visit(e)
	case *ir.Binary:
		if eachCertainRead(x.X, visit); x.Op != ir.And && x.Op != ir.Or {
			eachCertainRead(x.Y, visit)
		}
	default:
		ir.Operands(e, func(e ir.Expr) { eachCertainRead(e, visit) })
	}
}

// fits tests that the staged copy is of a reasonable size.
func (b *block) fits() ir.Expr {
	return ir.Compare(ir.Le, b.depth.Trips(), ir.LongConst(maxStagedTrips))
}

// write appends code for a span of rows. Each band of rows goes through the columns a block's width at a
// time: it lists the rows that have some of those columns, stages what they share, and then runs them.
func (b *block) write(out *ir.Block, rows span, w width, dense *ir.VarSet) {
	zero, columns := ir.LongConst(0), b.columns.loop
	depth := out.Let("depth", b.depth.Trips())
	panels := map[ir.Expr]*ir.Var{}
	for _, place := range b.staged {
		row := &ir.Array{Elem: w.holding(place.Type()), Len: blockParts}
		panels[place] = ir.NewTemp(ir.RootOf(place).Name+"_panel", &ir.Array{Elem: row, Len: -1, Extent: depth})
		out.Add(&ir.Decl{Var: panels[place]})
	}
	bands := out.Count("band", zero, rows.count)
	bands.Origin, bands.Step = b.rows.Origin, ir.LongConst(BandRows)
	band := bands.Body
	table := func(name string, t ir.Type) func(ir.Expr) ir.Expr {
		array := ir.NewTemp(name, &ir.Array{Elem: t, Len: BandRows})
		band.Add(&ir.Decl{Var: array})
		return func(i ir.Expr) ir.Expr { return ir.At(ir.Use(array), i) }
	}
	starts, ends, listed := table("starts", ir.Long), table("ends", ir.Long), table("listed", ir.Long)
	height := band.Hold("height", ir.Arith(ir.Min, ir.Arith(ir.Sub, rows.count, ir.Use(bands.Var)), bands.Step))
	declareRow := func(code *ir.Block, row ir.Expr) {
		code.Add(&ir.Decl{Var: b.rows.Var, Init: rows.at(ir.Arith(ir.Add, ir.Use(bands.Var), row))})
	}
	low, high := ir.Use(band.Let("low", ir.LongConst(math.MaxInt64))), ir.Use(band.Let("high", ir.LongConst(math.MinInt64)))
	each := band.Count("row", zero, height)
	row := ir.Use(each.Var)
	declareRow(each.Body, row)
	each.Body.Set(starts(row), columns.Start)
	each.Body.Set(ends(row), ir.Arith(ir.Add, starts(row), columns.Trips()))
	some := each.Body.When(ir.Compare(ir.Lt, starts(row), ends(row)))
	some.Set(low, ir.Arith(ir.Min, low, starts(row)))
	some.Set(high, ir.Arith(ir.Max, high, ends(row)))

	strips := band.Count("column", low, high)
	strips.Step = ir.LongConst(int64(w) * blockParts)
	strip, part := strips.Body, ir.NewTemp("part", ir.Long)
	first := strip.Hold("first", ir.Arith(ir.Add, ir.Use(strips.Var), ir.Arith(ir.Mul, ir.Use(part), ir.LongConst(int64(w)))))
	strip.Add(&ir.Decl{Var: columns.Var, Init: ir.Cast(first, columns.Var.Type)})
	maskOf := func(row ir.Expr) ir.Expr {
		return ir.Invoke(prim.Between, w.maskType(), ir.Arith(ir.Sub, starts(row), first), ir.Arith(ir.Sub, ends(row), first))
	}
	count, wanted := ir.Use(strip.Let("count", zero)), ir.Use(strip.Let("wanted", splat(zero, w.maskType())))
	each = strip.Count("row", zero, height)
	mask := each.Body.Hold("on", maskOf(ir.Use(each.Var)))
	each.Body.Set(wanted, ir.Arith(ir.BitOr, wanted, mask))
	some = each.Body.When(isAny(mask))
	some.Set(listed(count), ir.Use(each.Var))
	some.Set(count, ir.Arith(ir.Add, count, ir.LongConst(1)))

	busy := strip.When(count)
	element := func(place ir.Expr) ir.Expr {
		return ir.At(ir.At(ir.Use(panels[place]), ir.Arith(ir.Sub, ir.Cast(ir.Use(b.depth.Var), ir.Long), ir.Cast(b.depth.Start, ir.Long))), ir.Use(part))
	}
	v, staging := newVectorizer(b.columns, w, dense), *b.depth
	v.mask, staging.Plan, staging.Body = wanted, nil, ir.NewBlock()
	v.into(staging.Body, func() {
		for _, place := range b.staged {
			v.out.Set(element(place), v.vector(place))
		}
	})
	busy.Add(&staging)

	// A last block that is short repeats its last row, with every lane off.
	blocks, slot := busy.Count("block", zero, count), ir.NewTemp("slot", ir.Long)
	blocks.Step = ir.LongConst(blockRows)
	at := blocks.Body.Hold("at", ir.Arith(ir.Add, ir.Use(blocks.Var), ir.Use(slot)))
	row = blocks.Body.Hold("row", listed(ir.Arith(ir.Min, at, ir.Arith(ir.Sub, count, ir.LongConst(1)))))
	declareRow(blocks.Body, row)
	v = newVectorizer(b.columns, w, dense)
	v.mask = blocks.Body.Hold("on", both(maskOf(row), splat(ir.Apply(ir.Neg, ir.Compare(ir.Lt, at, count)), w.maskType())))
	for _, place := range b.staged {
		v.given[place] = element(place)
	}
	v.into(blocks.Body, func() { v.block(columns.Body) })
	interleave(blocks.Body, slot, blockRows, false)
	interleave(strip, part, blockParts, true)
}
