package cpu

import (
	"math"
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/simd"
	"gangway/internal/target/prim"
)

// Stream tells the innermost loop of each nest how much data the whole nest goes through. If that outgrows the
// caches, the loop's vectors prefetch what they read, and write past the caches.
//
//	for (i = 0; i < n; i++)        long traffic = gw_traffic(context, 16.0 * n, own_cache, n);
//	    a[i] = b[i];               for (i = 0; i < n; i++)  // traffic(traffic)
//	                                   a[i] = b[i];
func (l *Lowering) Stream() {
	for _, f := range l.forks {
		if f.free != nil && f.loop.Plan.Tile == nil {
			f.measureTraffic()
		}
	}
}

func (f *fork) measureTraffic() {
	inner := f.free[len(f.free)-1]
	rows, rowTrips := []*ir.For{inner}, inner.Trips()
	var total ir.Expr
	var most float64
	if !simd.HasLongLoop(inner.Body, f.processor) {
		total, most = bytesOf(f.free)
	} else {
		// What one of several rows writes, the next may read. With no trips to speak of, none writes past the caches.
		rows, rowTrips, total = f.rowsIn(inner), ir.LongConst(0), ir.Number(0, ir.Double)
		for _, row := range rows {
			if bytes, bound := bytesOf(append(slices.Clone(f.free), row)); bound > 0 {
				total, most = ir.Arith(ir.Add, total, bytes), most+bound
			}
		}
	}
	ownCache := f.processor.Memory.OwnCacheBytes
	if most < float64(ownCache) {
		return
	}
	f.ahead(func(b *ir.Block) {
		traffic := b.Hold("traffic", lower.Pure(prim.Traffic, ir.Use(f.context), total, ir.LongConst(ownCache), rowTrips))
		for _, row := range rows {
			row.Plan.Traffic = traffic
		}
	})
}

// rowsIn gives the innermost loops that lie directly in a loop, as those of a sweep do, and whose lengths are known
// ahead of the fork. It leaves out those that have their own way to prefetch.
func (f *fork) rowsIn(inner *ir.For) (rows []*ir.For) {
	changing := ir.Varying(f.free[0])
	changes := func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) || ir.MayTrap(e) }
	ir.Walk(inner.Body, func(s ir.Stmt) bool {
		row, isLoop := s.(*ir.For)
		if isLoop && row.Plan != nil && row.Plan.Lanes && row.Plan.Upcoming == nil && !ir.Contains(row.Trips(), changes) {
			rows = append(rows, row)
		}
		return !isLoop
	})
	return rows
}

// bytesOf gives the data that a nest goes through, and the most that this can be, which is 0 if nothing is known.
func bytesOf(nest []*ir.For) (total ir.Expr, most float64) {
	bytes := access.NewBytes(nest)
	if bytes == 0 {
		return nil, 0
	}
	total, most = ir.Number(bytes, ir.Double), float64(bytes)
	for _, level := range nest {
		if _, fixed := ir.ConstOf(level.Step); !fixed {
			return nil, 0
		}
		total = ir.Arith(ir.Mul, total, ir.Cast(level.Trips(), ir.Double))
		if trips, fixed := ir.ConstOf(level.Trips()); fixed {
			most *= float64(trips)
		} else {
			most = math.Inf(1)
		}
	}
	return total, most
}
