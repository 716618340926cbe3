package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// CountIterations evaluates the bounds of each fork's nest, and its test of independence, once and ahead of it.
func (l *Lowering) CountIterations() {
	for _, f := range l.forks {
		f.ahead(func(b *ir.Block) { f.iterations = count(b, f.loop) })
	}
}

// count appends to b what CountIterations computes for one nest.
func count(b *ir.Block, loop *ir.For) space {
	plan := loop.Plan
	iterations := measure(b, loop.Nest(plan.Collapse))
	// A test of the rows of a table is slow, so that stays where it is needed.
	if plan.Condition != nil && !ir.Contains(plan.Condition, isRowTest) {
		plan.Condition = b.Hold("independent", ir.Logical(ir.And, iterations.total, plan.Condition))
		coverInnerLoops(loop, plan.Condition)
	}
	return iterations
}

// coverInnerLoops puts the outcome of a loop's test in place of the tests of inner loops that it implies. The
// outcome is nil where the test is known to have passed.
func coverInnerLoops(loop *ir.For, outcome ir.Expr) {
	if !loop.Plan.Apart {
		return
	}
	ir.Each(loop.Body, func(inner *ir.For) {
		if inner.Plan != nil && inner.Plan.Condition != nil && inner.Plan.OverlapOnly {
			inner.Plan.Condition = outcome
		}
	})
}

func isRowTest(e ir.Expr) bool {
	return ir.IsIntrinsic(e, prim.RowsDistinct, prim.RowsApart)
}
