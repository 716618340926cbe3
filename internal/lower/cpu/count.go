package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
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
	if plan.Condition != nil && !ir.Contains(plan.Condition, ir.IsRowTest) {
		plan.Condition = b.Hold("independent", ir.Logical(ir.And, iterations.total, plan.Condition))
		lower.CoverInnerLoops(loop, plan.Condition)
	}
	return iterations
}
