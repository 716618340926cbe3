package reorder

import (
	"math"
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/target"
)

// cost says how well one loop of a nest would do as the innermost.
type cost struct {
	// misses weighs the accesses that would reach another cache line in each iteration.
	misses float64
	// walksRows is set if some access would go from one element to a neighbour.
	walksRows bool
	// isShort is set for a loop that will be unrolled, or that lies outside for a reason.
	isShort bool
}

// costs has one for each loop of a tight nest, outermost first.
type costs []cost

const (
	// A store that misses must fetch its line, and later write it back.
	storeWeight = 1.5
	// A scattered access may or may not miss.
	scatterWeight = 0.5
	// innerTrips weighs an access by each loop that lies between the nest and it.
	innerTrips = 8
	// Estimates are rough, so a new order must leave less than this share of the misses.
	mostMissesLeft = 0.75
)

func weigh(nest []*ir.For, processor *target.Processor) costs {
	survey := access.NewSurvey(nest[len(nest)-1].Body)
	all := make(costs, len(nest))
	for level, loop := range nest {
		c := &all[level]
		trips, fixed := ir.ConstOf(loop.Trips())
		c.isShort = fixed && trips <= processor.Loops.ShortTrips
		for i, stride := range survey.Along(loop) {
			a := survey.Accesses[i]
			switch {
			case a.Own:
			case stride.Kind == access.Scattered:
				c.misses += scatterWeight * weightOf(a)
			case stride.IsFar(processor.Memory.LineBytes):
				c.misses += weightOf(a)
			case stride.IsNear(processor.Memory.LineBytes):
				c.walksRows = true
			}
		}
	}
	return all
}

func weightOf(a access.Access) float64 {
	weight := math.Pow(innerTrips, float64(len(a.Loops)))
	if a.Writes {
		return storeWeight * weight
	}
	return weight
}

// mayGain reports whether a new order would be better, for any number of the outer loops.
func (all costs) mayGain() bool {
	for depth := range len(all) + 1 {
		if all[:depth].bestInnermost() >= 0 {
			return true
		}
	}
	return false
}

// bestInnermost gives the loop that should move inside all the others, or -1 if they are best left alone.
func (all costs) bestInnermost() int {
	if len(all) < 2 || slices.ContainsFunc(all, func(c cost) bool { return c.isShort }) {
		return -1
	}
	last := len(all) - 1
	best := last
	for level, c := range slices.Backward(all) {
		if c.misses < all[best].misses {
			best = level
		}
	}
	if !all[best].walksRows || all[best].misses >= mostMissesLeft*all[last].misses {
		return -1
	}
	return best
}
