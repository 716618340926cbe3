package simd

import (
	"slices"

	"gangway/internal/ir"
)

// Reorder brings a nest to the order in which it can run in blocks, if small steps lead there: rows, columns, and
// innermost the loop along which each element is updated. The steps are [distribute], [sinkScalars] and
// [interchange]. None changes the order of the updates of any one element, so none changes a result.
//
//	for k                                   if (vectors && the arrays are apart)
//	    for i                                   for i
//	        t = a[i][k]                             for j
//	        for j                                       for k
//	            c[i][j] += t * b[k][j]                      t = a[i][k]
//	                                                        c[i][j] += t * b[k][j]
//	                                        else
//	                                            the nest as it was
//
// The new order is a slow one for scalar code, so only a processor with vectors takes it.
func (c *Code) Reorder() { c.reorderIn(c.Body) }

func (c *Code) reorderIn(code *ir.Block) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok {
			return nil
		}
		if both := c.reordered(loop); both != nil {
			return both
		}
		if loop.Plan == nil {
			return nil
		}
		// The loops that run as one must stay tightly nested.
		collapsed := loop.Nest(max(loop.Plan.Collapse, 1))
		c.reorderIn(collapsed[len(collapsed)-1].Body)
		return loop
	})
}

// reordered gives the code that chooses between a nest and its new order, or nil if it has none.
func (c *Code) reordered(source *ir.For) ir.Stmt {
	if !c.mayReorder(source) {
		return nil
	}
	plain := c.plainNest(source)
	if plain == nil || c.BlockRows(plain) >= 0 {
		return nil
	}
	proof := &proof{Code: c, root: source}
	pieces := c.piecesOf(plain, proof)
	if pieces == nil {
		return nil
	}
	test := proof.test()
	if test == nil {
		c.remark(source, "not reordered to run in blocks, since its iterations may then meet in another order")
		return nil
	}
	test = c.withUnitStrides(test, pieces)
	c.remarkOnOrder(source, pieces, test)
	return versions(source, test, pieces)
}

// withUnitStrides also tests that the arrays of blocks are dense, since the vectors of a strided one would not run.
func (c *Code) withUnitStrides(test ir.Expr, pieces []piece) ir.Expr {
	strides := &ir.VarSet{}
	for _, piece := range pieces {
		if !piece.isBlock {
			continue
		}
		for _, level := range freeLevels(piece.loop) {
			motion := c.cpu().motionOf(level)
			motion.Dense = strides
			eachAccess(level.Body, func(place ir.Expr, _ bool) { motion.Place(place) })
		}
	}
	return andDense(test, strides)
}

// versions runs the pieces where there are vectors and a test holds, and otherwise the source.
func versions(source *ir.For, test ir.Expr, pieces []piece) ir.Stmt {
	both := &ir.Block{Origin: source.Origin}
	chosen := ir.Use(both.Let("reordered", ir.Number(0, ir.Int)))
	both.When(Available).Set(chosen, ir.Logical(ir.And, source.Trips(), test))
	branch := &ir.If{Origin: source.Origin, Cond: chosen, Then: ir.NewBlock(), Else: ir.NewBlock(source)}
	for _, piece := range pieces {
		branch.Then.Add(piece.loop)
	}
	if source.Plan == nil && !source.Declares { // nothing says that the index is not read later
		branch.Then.Set(ir.Use(source.Var), ir.Advance(source.Start, ir.Arith(ir.Mul, source.Trips(), source.Step)))
	}
	both.Add(branch)
	ir.Each(source, func(loop *ir.For) { loop.Origin = ir.Origin{} }) // so that remarks speak of the usual case
	return both
}

// maxReorderedStatements bounds a nest that is worth a second version. A block's own code is short.
const maxReorderedStatements = 64

// mayReorder makes the cheap tests: that a nest is small, has three long loops of which one carries something from
// each iteration to the next, and leaves nothing behind but what it stores in memory.
func (c *Code) mayReorder(source *ir.For) bool {
	statements, longLoops := 0, 0
	carries, isMovable := false, true
	ir.Walk(source, func(s ir.Stmt) bool {
		statements++
		if loop, ok := s.(*ir.For); ok {
			if c.cpu().isLong(loop) {
				longLoops++
				carries = carries || !isFree(loop)
			}
			isMovable = isMovable && (loop.Plan == nil || isLocal(loop.Plan))
		}
		return statements <= maxReorderedStatements
	})
	if statements > maxReorderedStatements || longLoops < 3 || !carries || !isMovable {
		return false
	}
	return source.Plan == nil || isFree(source)
}

// isLocal reports whether a plan says only how its own loop runs, and keeps no value for the code after it.
func isLocal(plan *ir.Plan) bool {
	keepsValues := len(plan.Last) > 0 || len(plan.FirstPrivate) > 0
	return plan.Independent && !keepsValues && !plan.Shared && plan.Redundant == nil
}

// isFree reports whether a loop's iterations have nothing to do with one another.
func isFree(loop *ir.For) bool {
	return loop.Plan != nil && loop.Plan.Independent && len(loop.Plan.Reductions) == 0
}

// freeLevels lists the free loops with which a tight nest begins.
func freeLevels(loop *ir.For) []*ir.For {
	levels := loop.Nest(maxDepth)
	if end := slices.IndexFunc(levels, func(level *ir.For) bool { return !isFree(level) }); end >= 0 {
		return levels[:end]
	}
	return levels
}

// plainNest gives a copy of a nest in plain form, in which each scalar is declared where it is needed; or nil.
func (c *Code) plainNest(source *ir.For) *ir.For {
	loop := *source
	if source.Plan == nil {
		// A sequential loop owns what the independent loop in it keeps private.
		loop.Body = inAnyOrder(source.Body)
		inner, _ := lastOf(loop.Body).(*ir.For)
		if inner == nil || !isFree(inner) || ir.Escape(loop.Body) != nil || ir.Assigned(loop.Body).Has(loop.Var) {
			return nil
		}
		private := &ir.VarSet{}
		private.Add(inner.Plan.Private...)
		if !inner.Declares {
			private.Add(inner.Var)
		}
		loop.Plan = &ir.Plan{Private: private.List}
	}
	if obstacle(&loop) != "" || !c.Dependences().InRegister(source.Var) {
		return nil
	}
	plain, ok := plainForm(&loop)
	if !ok || slices.ContainsFunc(ir.Declared(plain).List, isTiedToItsBlock) {
		return nil
	}
	plain.Directive = nil
	plain.Plan.Private = nil
	if source.Plan == nil {
		plain.Plan = nil
	}
	flatten(plain.Body)
	return plain
}

// inAnyOrder gives the first version of a body that only chooses between two orders of one nest, or else the body.
// Since the loops of that version must all be proved independent to move, their order does not matter.
func inAnyOrder(body *ir.Block) *ir.Block {
	if len(body.Stmts) != 1 {
		return body
	}
	switch only := body.Stmts[0].(type) {
	case *ir.Block:
		return inAnyOrder(only)
	case *ir.If:
		other, isLoop := lastOf(only.Else).(*ir.For)
		if isLoop && other.Directive != nil && other.Directive.IsFallback {
			return only.Then
		}
	}
	return body
}

// isTiedToItsBlock reports whether a variable is an aggregate, or a pointer with a promise that ends with its block.
func isTiedToItsBlock(v *ir.Var) bool {
	return !ir.IsScalar(v.Type) || ir.IsPointer(v.Type) && (v.Quals&ir.Restrict != 0 || v.Identity != nil)
}

// flatten puts the statements of inner blocks in place of those blocks. The code must have no labels.
func flatten(b *ir.Block) {
	var stmts []ir.Stmt
	for _, s := range b.Stmts {
		for _, inner := range ir.Blocks(s) {
			flatten(inner)
		}
		if inner, ok := s.(*ir.Block); ok {
			stmts = append(stmts, inner.Stmts...)
		} else {
			stmts = append(stmts, s)
		}
	}
	b.Stmts = stmts
}

// A piece is one of the nests that take the place of a reordered one.
type piece struct {
	loop    *ir.For
	isBlock bool
}

// piecesOf gives the nests that do the work of one, or nil if none of them is a block. It notes what they rest on.
func (c *Code) piecesOf(plain *ir.For, proof *proof) (pieces []piece) {
	heads := freeLevels(plain)
	if len(heads) == 0 {
		if ordered := c.inBlockOrder(plain, proof); ordered != nil {
			return []piece{{ordered, true}}
		}
		return nil
	}
	if len(heads) < plain.Plan.Collapse || slices.ContainsFunc(heads, c.hasUnsteadyBounds) {
		return nil
	}
	for _, head := range heads {
		proof.needIfConditional(head)
	}
	// What lies between the blocks stays together, so as to go through memory once.
	var between []ir.Stmt
	endRun := func() {
		if between != nil {
			loop := distribute(heads, between)
			ir.Each(loop, proof.needIfConditional)
			pieces = append(pieces, piece{loop: loop})
			between = nil
		}
	}
	for _, group := range separableGroups(heads[len(heads)-1].Body) {
		if ordered := c.inBlockOrder(distribute(heads, group), proof); ordered != nil {
			endRun()
			pieces = append(pieces, piece{ordered, true})
		} else {
			between = append(between, group...)
		}
	}
	if pieces != nil {
		endRun()
	}
	return pieces
}

// inBlockOrder moves the sequential loop of a nest inside the free ones. It gives the result if that is a block, and
// otherwise nil. It uses up the nest.
func (c *Code) inBlockOrder(loop *ir.For, proof *proof) *ir.For {
	for level := loop; level != nil; level = level.Nested() {
		c.sinkScalars(level)
	}
	levels := loop.Nest(maxDepth)
	var moved []*ir.For
	for at := len(freeLevels(loop)); at+1 < len(levels) && levels[at].Plan == nil && isFree(levels[at+1]); at++ {
		if !c.interchange(levels[at], levels[at+1]) {
			return nil
		}
		moved = append(moved, levels[at])
	}
	free := freeLevels(loop)
	if len(free) < 2 {
		return nil
	}
	rows, columns := free[len(free)-2], free[len(free)-1]
	if c.storesAlongOuter(rows, columns) && c.interchange(rows, columns) {
		moved = append(moved, rows, columns)
	}
	if !c.isBlockIfProved(rows) {
		return nil
	}
	loop.Plan.Collapse = min(loop.Plan.Collapse, len(free))
	loop.Plan.Tile = nil
	proof.need(moved...)
	ir.Each(loop, proof.needIfConditional)
	return loop
}

// isBlockIfProved reports whether a nest is a block once the conditions of its loops are known to hold.
func (c *Code) isBlockIfProved(rows *ir.For) bool {
	proved := cloneLoop(rows)
	ir.Each(proved, func(loop *ir.For) {
		if loop.Plan != nil {
			loop.Plan.Condition = nil
		}
	})
	return c.runsInBlocks(proved)
}
