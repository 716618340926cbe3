package simd

import (
	"fmt"

	"gangway/internal/ir"
)

// jamRows is how many iterations run together around one vector loop.
const jamRows = 4

// jammable gives the one long loop in a nest's body, if that is a short sum along rows whose bounds all
// iterations share, as in the product of a matrix and a vector. Several rows at once then keep more
// loads in flight, and share the others.
func (n *nest) jammable() (found *ir.For) {
	for _, s := range n.loop.Body.Stmts {
		if !HasLongLoop(s) {
			continue
		}
		for {
			block, ok := s.(*ir.Block)
			if !ok || len(block.Stmts) != 1 {
				break
			}
			s = block.Stmts[0]
		}
		loop, ok := s.(*ir.For)
		if !ok || found != nil {
			return nil
		}
		found = loop
	}
	const mostCycles = 5
	if found == nil || len(n.reductions) > 0 || n.keepsLast || found.Plan == nil || !found.Plan.Independent || found.Plan.Condition != nil ||
		len(found.Plan.Reductions) == 0 || len(found.Plan.Reductions) > 2 || HasLongLoop(found.Body) || len(n.stores(found)) > 0 ||
		n.pricer(1, inOrder).block(found.Body) > mostCycles+missCost {
		return nil
	}
	return found
}

// jam gives the choice that runs several iterations of a nest around the vectors of its inner loop, or nil.
func (c *Chooser) jam(n *nest) *choice {
	inner := n.jammable()
	if inner == nil {
		return nil
	}
	along, why := prepare(inner)
	if why != "" || along.scattered.List != nil {
		return nil
	}
	adjacentOnly, lanes := true, along.lanes(&ir.VarSet{})
	eachAccess(along.loop.Body, func(place ir.Expr, _ bool) {
		adjacentOnly = adjacentOnly && (!along.varies(place) || along.layoutOf(place, lanes) == adjacent)
	})
	best := c.cheapest(inner, along, false)
	if best == nil || !adjacentOnly {
		return nil
	}
	best.parts = 1
	return &choice{form: jammed, nest: n, width: jamRows, inner: best, innerLoop: inner}
}

// jammed appends code for a span, whose count is a multiple of the rows. It uses up the nest.
func (c *choice) jammed(b *ir.Block, s span) {
	loop, row := c.nest.loop, ir.NewTemp("row", ir.Long)
	ir.Transform(loop.Body, func(s ir.Stmt) ir.Stmt {
		if s != ir.Stmt(c.innerLoop) {
			return nil
		}
		return c.inner.write(c.innerLoop, nil)
	})
	groups := b.Count("rows", ir.LongConst(0), s.count)
	groups.Origin, groups.Step = loop.Origin, ir.LongConst(jamRows)
	groups.Body.Add(&ir.Decl{Var: loop.Var, Init: s.at(ir.Arith(ir.Add, ir.Use(groups.Var), ir.Use(row)))}, loop.Body)
	interleave(groups.Body, row, jamRows, false)
}

func (c *choice) describeJam() string {
	return fmt.Sprintf("unrolled by %d and jammed, with %s across loop '%s'", jamRows, c.inner.describe(), c.innerLoop.Var.Name)
}
