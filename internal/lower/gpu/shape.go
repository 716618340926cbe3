package gpu

import (
	"cmp"
	"slices"

	"gangway/internal/ir"
)

// askFor records the sizes that the loops give. The construct's own clauses take precedence.
func (r *region) askFor(k *kernel, workers, lanes int64) {
	launch := r.site.Region.Launches.On(r.device)
	size := func(clause *ir.Var, own int64) ir.Expr {
		if clause != nil {
			return ir.Cast(ir.Use(clause), ir.Long)
		}
		return ir.LongConst(own)
	}
	k.workers = size(launch.Workers, workers)
	k.lanes = size(launch.VectorLength, lanes)
}

// shapeThreads finds the block that the user asks for, for a nest with a thread per iteration. Sizes on
// two vector loops, or those of a tile, are its first two dimensions.
func (r *region) shapeThreads(k *kernel, nest []*ir.For, order []int) {
	sizeOf := func(n int) int64 {
		if n >= len(order) {
			return 0
		}
		i := order[len(order)-1-n]
		if tile := nest[0].Plan.Tile; i < len(tile) && len(tile) > 1 {
			size, _ := ir.ConstOf(tile[i])
			return size
		}
		return asked(nest[i]).Lanes
	}
	var workers int64
	for _, loop := range nest {
		workers = cmp.Or(workers, asked(loop).Workers)
	}
	if lanes := sizeOf(0); lanes > 0 {
		r.askFor(k, cmp.Or(workers, sizeOf(1)), lanes)
	} else {
		r.askFor(k, workers, asked(nest[0]).Lanes)
	}
}

// shapeTeams does the same for a kernel whose teams share inner loops, and tells how long those are.
func (r *region) shapeTeams(k *kernel, nest []*ir.For, part level) {
	switch {
	case part == workerLevel:
		k.layout = ir.PerWorker
	case k.usesWorkers:
		k.layout = ir.PerGangWithWorkers
	default:
		k.layout = ir.PerGang
	}
	var workers, lanes int64
	for _, loop := range slices.Concat(nest, slices.Concat(k.team.sharedNests...)) {
		workers = cmp.Or(asked(loop).Workers, workers)
		lanes = cmp.Or(asked(loop).Lanes, lanes)
	}
	r.askFor(k, workers, lanes)

	k.trips[1] = ir.LongConst(-1)
	longest := zero
	for _, nest := range k.team.sharedNests {
		total := r.invariant(k.Body, tripsOf(nest))
		if total == nil {
			return
		}
		longest = ir.Arith(ir.Max, longest, total)
	}
	if !k.team.callsTeams {
		k.trips[1] = longest
	}
}
