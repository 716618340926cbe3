package cpu

import (
	"slices"

	"gangway/internal/analysis/plan"
	"gangway/internal/ir"
)

// OwnIndices gives the tightly nested loops of each spread nest indices of their own, where nothing needs their
// values afterwards. Only such loops can be tiled or collapsed.
//
//	int i, j;
//	for (i = 0; ...)  // private(j)        for (int i = 0; ...)
//	    for (j = 0; ...)                       for (int j = 0; ...)
func (l *Lowering) OwnIndices() {
	for _, f := range l.Program.Funcs {
		if l.regionOf(f) == nil {
			continue
		}
		ir.Each(f.Body, func(loop *ir.For) {
			if ir.IsSpread(loop) && loop.Plan.Last == nil {
				ownIndices(loop.Nest(plan.DeepestNest))
			}
		})
	}
}

func ownIndices(nest []*ir.For) {
	for i, level := range nest {
		old := level.Var
		isPrivate := i == 0 || slices.Contains(nest[0].Plan.Private, old)
		endsWithLoop := level.Plan != nil && level.Plan.Last == nil
		if level.Declares || !isPrivate || !endsWithLoop || ir.Mentions(level.Start, old) {
			continue
		}
		for _, outer := range nest[:i] {
			if outer.Plan != nil {
				outer.Plan.Private = slices.DeleteFunc(outer.Plan.Private, func(v *ir.Var) bool { return v == old })
			}
		}
		ir.Rename(level, old, old.Twin())
		level.Declares = true
	}
}
