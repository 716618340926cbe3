package prim

// This file lists the CPU's operations on vectors, from gangway_vectors.h. A mask is a vector of integers, with all bits
// set in the lanes that are on. The functions of reals that have a vector form are in library.go.

// HasVectors is true in a build for a processor that has the prelude's vectors. It is only ever the whole condition
// of an If.
var HasVectors = pure("GW_SIMD", Int)

// RunsWidest is true, given the context, on a processor that has the vectors of gangway_simd512.h too.
var RunsWidest = pure("gw_runs_widest", Int, Pointer)

func ofVector(name string, result Kind, params ...Kind) ID {
	return pure(name, result, params...).affixed(VectorName)
}

// Making vectors, and taking them apart.
var (
	Splat      = ofVector("gw_splat", VectorT, PartOfT)
	MakeVector = pure("gw_make", VectorT, TypeName, PartOfT).with(Variadic)
	Extract    = pure("gw_lane", PartOfT, VectorT, Integer)
	Insert     = ofVector("gw_insert", VectorT, VectorT, Integer, Number)
	// Shuffle picks lanes by constant numbers, in which the second vector's follow the first's.
	Shuffle = pure("__builtin_shufflevector", VectorT, VectorT, VectorT, Int).with(Variadic)
	// ConvertLanes changes the type of each lane, as C would.
	ConvertLanes = pure("gw_convert", VectorT, TypeName, Vector)
	// ResizeLanes does the same, for the pairs of types that the prelude has a better way for.
	ResizeLanes = pure("of", VectorT, Vector).affixed(VectorNames)
)

// Arithmetic that C's operators lack.
var (
	VectorMin = ofVector("gw_min", VectorT, VectorT, VectorT)
	VectorMax = ofVector("gw_max", VectorT, VectorT, VectorT)
	// LeastLane and GreatestLane take a scalar until its loop has vectors.
	LeastLane    = pure("gw_least", Int, Any)
	GreatestLane = pure("gw_greatest", Int, Any)
	// Steps tests that each lane exceeds the one before by a given step.
	Steps = ofVector("gw_steps", Int, VectorT, Integer)
)

// Masks.
var (
	// Mask wraps a comparison of vectors.
	Mask = ofVector("gw_mask", VectorT, VectorT)
	// Between has the lanes on whose numbers are at least one integer, and below another.
	Between = ofVector("gw_between", VectorT, Integer, Integer)
	AnyLane = ofVector("gw_any", Int, VectorT)
	Blend   = ofVector("gw_blend", VectorT, Vector, VectorT, VectorT)
)

// Memory.
var (
	LoadIf  = ofVector("gw_load_if", VectorT, Pointer, Vector).with(Loads)
	StoreIf = procedure("gw_store_if", Pointer, Vector, VectorT).affixed(VectorName)
	// OrZeros gives an address, or for a lane that is off, the address of some zeros.
	OrZeros    = pure("gw_or_zeros", Pointer, Integer, Pointer)
	Stream     = procedure("gw_stream", Pointer, VectorT, Integer).affixed(VectorName)
	EndStreams = procedure("gw_end_streams")
	Prefetch   = procedure("gw_prefetch", Pointer, Integer)
)

// The updates of a privatised histogram, for a vector of elements and one of amounts.
var (
	TallyAddLanes = tally("gw_tally_add_lanes", Vector, Vector)
	TallyOrLanes  = tally("gw_tally_or_lanes", Vector, Vector)
	TallyXorLanes = tally("gw_tally_xor_lanes", Vector, Vector)
)

// LeftOver keeps the C compiler from vectorising a loop that runs only the iterations that vectors left over.
var LeftOver = procedure("gw_left_over")
