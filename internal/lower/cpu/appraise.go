package cpu

import (
	"gangway/internal/analysis/cost"
	"gangway/internal/ir"
	"gangway/internal/lower/simd"
	"gangway/internal/target"
)

// An Appraiser tells the optimisations that come before planning what a processor would make of some code.
type Appraiser struct{ Processor *target.Processor }

// mostOperations keeps a loop within the registers, and the streams that the processor can fetch ahead.
const mostOperations = 48

// IsSmall reports whether a loop's body is a few operations, with no loop that will stay one.
func (a Appraiser) IsSmall(body *ir.Block) bool {
	return cost.Of(body, a.Processor) <= mostOperations && !simd.HasLongLoop(body, a.Processor)
}

// AllowsVectors reports whether Gangway could write vector code for a loop, if it had a plan.
func (a Appraiser) AllowsVectors(loop *ir.For, plan *ir.Plan) bool {
	planned := *loop
	planned.Plan = plan
	return simd.CanHaveLanes(&planned, a.Processor)
}
