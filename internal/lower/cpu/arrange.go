package cpu

import (
	"cmp"
	"slices"
	"strings"

	"gangway/internal/ir"
	"gangway/internal/lower/simd"
)

// Interchange orders loops.
func (l *Lowering) Interchange() {
	for _, f := range l.forks {
		if len(f.free) > 1 {
			l.interchange(f.free, f.accesses)
		}
	}
}

// interchange puts innermost the loop that goes through memory in the smallest steps.
func (l *lowering) interchange(nest []*ir.For, accesses []simd.Access) {
	misses, order := make([]int64, len(nest)), make([]int, len(nest))
	for level, loop := range nest {
		order[level] = level
		for _, a := range accesses {
			weight := int64(2)
			if a.Writes {
				weight = 3
			}
			if a.IsFar(level) {
				misses[level] += 4 * weight
			} else if a.Bytes[level] < 0 {
				misses[level] += 2 * weight
			}
		}
		if trips, fixed := ir.ConstOf(loop.Trips()); fixed && trips <= l.processor.Loops.ShortTrips {
			return // it will be unrolled, or lies outside for a reason
		}
	}
	last := len(nest) - 1
	best := slices.MinFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(misses[a], misses[b]), b-a) })
	if 4*misses[best] >= 3*misses[last] || !slices.ContainsFunc(accesses, func(a simd.Access) bool { return a.IsNear(best) }) {
		return
	}
	order = append(slices.Delete(order, best, best+1), best)
	heads, names := make([]ir.For, len(nest)), make([]string, len(nest))
	for i, from := range order {
		heads[i], names[i] = *nest[from], "'"+nest[from].Var.Name+"'"
	}
	l.remark(nest[0].Pos, "the loops are interchanged, to run in the order %s", strings.Join(names, ", "))
	for i, level := range nest {
		// The outermost test covers every pair of iterations.
		heads[i].Body, heads[i].Plan = level.Body, level.Plan
		if i > 0 && level.Plan.Condition != nil {
			level.Plan.Condition = nest[0].Plan.Condition
		}
		*level = heads[i]
	}
	for _, a := range accesses {
		copy(a.Bytes[best:], append(slices.Clone(a.Bytes[best+1:]), a.Bytes[best]))
	}
}
