package cpu

import (
	"slices"

	"gangway/internal/ir"
)

// CutBands deals out each product of matrices in bands of rows, in which its vectors can be jammed. Loops around the
// rows, as over a batch of products, are dealt out singly. The passes that follow then leave the nest alone.
func (l *Lowering) CutBands() {
	for _, f := range l.forks {
		plan := f.loop.Plan
		if plan.Shared || plan.Redundant != nil {
			continue
		}
		rows := l.codeOf(f.owner).BlockRows(f.loop)
		if rows < 0 {
			continue
		}
		free := len(freeNest(f.loop))
		f.free = nil
		plan.Collapse = max(min(rows, free), 1)
		plan.Tile = nil
		if free > rows+1 {
			plan.Collapse = rows + 2
			plan.Tile = slices.Repeat([]ir.Expr{ir.LongConst(1)}, rows)
			sizes := l.processor.Loops
			plan.Tile = append(plan.Tile, ir.LongConst(sizes.BandRows), ir.LongConst(sizes.BandColumns))
		}
	}
}
