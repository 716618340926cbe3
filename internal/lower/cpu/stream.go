package cpu

import (
	"math"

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
	if simd.HasLongLoop(inner.Body, f.processor) {
		return
	}
	bytes := access.NewBytes(f.free)
	if bytes == 0 {
		return
	}
	total := ir.Number(bytes, ir.Double)
	most := float64(bytes)
	for _, level := range f.free {
		if _, fixed := ir.ConstOf(level.Step); !fixed {
			return
		}
		total = ir.Arith(ir.Mul, total, ir.Cast(level.Trips(), ir.Double))
		if trips, fixed := ir.ConstOf(level.Trips()); fixed {
			most *= float64(trips)
		} else {
			most = math.Inf(1)
		}
	}
	ownCache := f.processor.Memory.OwnCacheBytes
	if most >= float64(ownCache) {
		f.ahead(func(b *ir.Block) {
			traffic := lower.Pure(prim.Traffic, ir.Use(f.context), total, ir.LongConst(ownCache), inner.Trips())
			inner.Plan.Traffic = b.Hold("traffic", traffic)
		})
	}
}
