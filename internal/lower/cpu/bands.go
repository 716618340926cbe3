package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower/simd"
)

// blockColumns is the width of a tile whose rows are jammed: a multiple of every block's.
const blockColumns = 96

// CutBands deals out each product of matrices in bands of rows, in which its vectors can be jammed. The passes
// that follow then leave the nest alone.
func (l *Lowering) CutBands() {
	for _, f := range l.forks {
		plan := f.loop.Plan
		if plan.Shared || plan.Redundant != nil || f.loop.Nested() == nil || !simd.IsBlock(f.loop) {
			continue
		}
		f.free = nil
		plan.Collapse = 1
		plan.Tile = nil
		if len(freeNest(f.loop)) > 1 {
			plan.Collapse = 2
			plan.Tile = []ir.Expr{ir.LongConst(simd.BandRows), ir.LongConst(blockColumns)}
		}
	}
}
