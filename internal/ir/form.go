package ir

// Form is one way to run a loop of a CPU kernel on vectors. It lists the steps to take, which combine.
type Form struct {
	// Lanes is the width of a vector, and Parts how many vectors run together. They go across the loop itself, or
	// with Panels across the loop inside it. Lanes is 0 if an inner loop is left to choose its own.
	Lanes, Parts int64
	// Strip, if not 0, is how many iterations go together through each run of statements between inner loops.
	Strip int64
	// Rows, if not 0, is how many iterations are unrolled and jammed.
	Rows int64
	// Panels is set if what those iterations all read is first copied side by side.
	Panels bool
	// Promotes is set if inner loops keep in registers the elements that they update.
	Promotes bool
	// Cycles is the estimated time of one iteration. A form with no Lanes has none: it is the last resort.
	Cycles float64
}
