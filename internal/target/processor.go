// Package target holds the facts about the machines that generated code runs on.
//
// A build chooses one [Processor], from its host compiler and flags, and hands it to every pass that
// weighs costs or sizes vectors. No other package keeps such a number of its own, so a new processor
// is a new row of the table in processors.go.
package target

// Processor describes a family of host processors.
type Processor struct {
	Name       string
	Vectors    Vectors
	Memory     Memory
	Cycles     Cycles
	Latencies  Latencies
	Operations Operations
	Loops      Loops
	// Widest, unless it is nil, describes those of the family that have wider vectors too.
	Widest *Processor
}

// Vectors describes the vector registers, and how to fill them.
type Vectors struct {
	// CheapMasks is set if loads and stores take no longer under a mask.
	CheapMasks bool
	// CheapShuffles is set if one instruction picks any lanes from two vectors.
	CheapShuffles bool
	// Bytes is the size of one register, and Registers is how many there are.
	Bytes, Registers int64
	// AccumulatorBytes is the size of enough independent sums to hide the latency of an addition.
	AccumulatorBytes int64
	// A block of a matrix product is BlockRows rows by BlockVectors vectors. Its accumulators and
	// operands just fill the registers.
	BlockRows, BlockVectors int64
}

// Lanes gives how many values of a size one register holds.
func (v Vectors) Lanes(valueBytes int64) int64 { return v.Bytes / valueBytes }

// Memory describes the caches.
type Memory struct {
	// LineBytes is the size of a cache line.
	LineBytes int64
	// PageBytes is the size of a page, at whose end the processor stops fetching ahead.
	PageBytes int64
	// OwnCacheBytes is the size of the largest cache that a core has to itself. The size of the shared
	// cache varies too much to tabulate, so the runtime asks the system.
	OwnCacheBytes int64
}

// Cycles gives the time that each operation takes out of a loop that keeps the processor busy. It
// decides which form of vectors a loop gets. An operation costs the same on a scalar and on a vector.
type Cycles struct {
	Simple, Division, Branch             float64
	Load, Store, MaskedLoad, MaskedStore float64
	// ScalarMath and VectorMath are for one call of a library function, such as exp. VectorMath is 0 if the library
	// has no such functions.
	ScalarMath, VectorMath float64
	// Miss is for an access that reaches another cache line in each iteration of the innermost loop.
	Miss float64
	// Stream is for a lane that needs a stream of its own from memory.
	Stream float64
	// LoopStart is for setting a vector loop up, and Fold for merging the lanes of a reduction.
	LoopStart, Fold float64
	// Stall is what scalar code loses when its next loads wait to learn where a store goes.
	Stall float64
	// LaneUpdate is for taking a subscript and an amount out of two vectors, and applying them to memory.
	LaneUpdate float64
}

// Latencies gives the cycles until the result of an operation can be used.
type Latencies struct {
	Integer, Real, Division, Math float64
	// Forwarding is from a store to a load of the same place.
	Forwarding float64
	// Test is from a comparison of vectors to the branch that depends on it.
	Test float64
}

// Operations gives costs as multiples of a simple operation. They add up to the work in a loop, which
// the runtime holds against the cost of a fork: GANGWAY_FORK_THRESHOLD, in the same unit.
type Operations struct {
	Division, Math, Atomic int64
	// LaneGain is how many times cheaper an iteration is as a lane of a vector.
	LaneGain int64
	// MissFactor is how many times dearer one is when it jumps about in memory.
	MissFactor int64
}

// Loops gives the lengths at which a loop is better run in another way.
type Loops struct {
	// UnrolledTrips is the most iterations of a loop that the C compiler will unroll whole.
	UnrolledTrips int64
	// ShortTrips is too few iterations to share among threads, or to be worth an innermost loop.
	ShortTrips int64
	// TileTrips is the side of a tile that stays in the nearest cache.
	TileTrips int64
	// StripTrips is long enough for the processor to fetch ahead along each row of a strip, and short
	// enough for the rows of one sweep to be still in the cache when the next comes back to them.
	StripTrips int64
	// A product of matrices goes to the threads in tiles of BandRows by BandColumns. The rows of a tile share one
	// copy of what they all read, and its columns are a whole number of blocks of any type.
	BandRows, BandColumns int64
}

// TripsToFill is the fewest iterations that keep any device of many cores busy. A plan serves several
// devices, so this is no one processor's.
const TripsToFill = 64
