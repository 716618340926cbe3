package gpu

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/target"
)

const (
	// An access counts tripsGuess times more for each loop around it, up to heaviestAccess.
	tripsGuess     = 8
	heaviestAccess = 1 << 30
)

// scatter weighs the accesses by which neighbouring lanes would reach distant memory.
type scatter struct {
	whole int64
	// inLoop holds the weight of each loop in the body, as if it ran once.
	inLoop map[*ir.For]int64
}

// scatterOf gives the scatter of a body if the iterations of a loop, around it or in it, were the lanes.
func scatterOf(body *access.Survey, lanes *ir.For) scatter {
	sums := scatter{inLoop: map[*ir.For]int64{}}
	for i, stride := range body.Along(lanes) {
		a := body.Accesses[i]
		isClose := stride.Kind != access.Scattered && stride.Distance() <= target.GPU.SectorBytes
		isInThread := a.Own && !ir.IsRunTimeSized(ir.Outermost(a.Place).Type())
		if isClose || isInThread {
			continue
		}
		weight := int64(1)
		for _, loop := range slices.Backward(a.Loops) {
			weight = min(weight*tripsGuess, heaviestAccess)
			sums.inLoop[loop] += weight
		}
		sums.whole += weight
	}
	return sums
}
