package cpu

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// Tile keeps or makes tiles just where an access crosses the rows of the innermost loop, as in a transpose. The
// user's tiles were chosen for a GPU, and elsewhere whole rows go through the CPU's memory faster.
//
//	for (i ...)                           for (i ...)  // tile(*, *)
//	    for (j ...)                           for (j ...)
//	        a[i][j] = b[j][i];                    a[i][j] = b[j][i];
func (l *Lowering) Tile() {
	for _, f := range l.forks {
		if len(f.free) > 1 && !ir.Has[*ir.For](f.free[len(f.free)-1].Body) {
			f.chooseTiles()
		}
	}
}

func (f *fork) chooseTiles() {
	plan := f.loop.Plan
	crossing := f.crossingPlace()
	switch {
	case crossing == nil && plan.Tile != nil:
		plan.Tile = nil
		f.remark(f.loop.Pos, "the loops are not tiled, since whole rows go through memory faster")
	case crossing != nil && plan.Tile == nil && len(f.free) == 2:
		plan.Collapse = 2
		plan.Tile = make([]ir.Expr, 2)
		f.remark(f.loop.Pos, "the loops are tiled for the cache, since '%s' crosses their rows", ir.Format(crossing))
	}
}

// crossingPlace gives a place that the innermost loop reaches in another cache line each time, and the loop around
// that in the same one; or nil.
func (f *fork) crossingPlace() ir.Expr {
	last := len(f.free) - 1
	line := f.processor.Memory.LineBytes
	body := access.NewSurvey(f.free[last].Body)
	inner := body.Along(f.free[last])
	outer := body.Along(f.free[last-1])
	for i, a := range body.Accesses {
		if !a.Own && inner[i].IsFar(line) && outer[i].IsNear(line) {
			return a.Place
		}
	}
	return nil
}

// Collapse chooses how many loops of each nest to number as one for the threads: enough to have many iterations,
// but not a short innermost one, which the C compiler can unroll only if its bounds stay constant.
func (l *Lowering) Collapse() {
	isLong := func(level *ir.For) bool {
		trips, fixed := ir.ConstOf(level.Trips())
		return !fixed || trips > l.processor.Loops.ShortTrips
	}
	for _, f := range l.forks {
		plan := f.loop.Plan
		if f.free == nil || plan.Tile != nil {
			continue
		}
		depth := plan.Collapse
		for depth > 1 && !isLong(f.free[depth-1]) && slices.ContainsFunc(f.free[:depth-1], isLong) {
			depth--
		}
		plan.Collapse = max(depth, len(f.free)-1)
	}
}
