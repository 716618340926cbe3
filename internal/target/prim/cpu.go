package prim

// This file lists the preludes of code for the host's processor, in libgangway/include, apart from vectors.

// What the preludes of the CPU and of GPUs both have.
var (
	// TypeOf stands for the type of its argument, for a macro.
	TypeOf = pure("type of", Any, Any)
	Square = pure("gw_square", RealT, RealT).costs(InstructionCost).onGPU("gw_square")
	// ContextIs tests a context's device type.
	ContextIs  = pure("gw_on_device", Int, Context, Integer)
	GangNumber = pure("gw_gang_number", Long, Context, Integer)
	GangCount  = pure("gw_gang_count", Long, Context, Integer)
	// Gang makes the context of one gang, from its number and the three sizes of the grid.
	Gang  = pure("gw_gang", Context, Context, Integer, Integer, Integer, Integer)
	Chunk = pure("gw_chunk", Long, Context, Integer, Integer, Integer)
)

// Tests of tables of pointers. A table is four Longs: the addresses at which it starts and ends, and the offsets
// between which each row is used.
var (
	// RowsDistinct tests that no two rows overlap.
	RowsDistinct = pure("gw_rows_distinct", Int, Long, Long, Long, Long).with(Loads)
	// RowsApart tests that no row of one table overlaps a row of another. A second table that starts
	// at 0 stands for one row at address 0.
	RowsApart = pure("gw_rows_apart", Int, Long, Long, Long, Long, Long, Long, Long, Long).with(Loads)
)

// Threads and their memory, from gangway_cpu.h.
var (
	Gangs    = pure("gw_gangs", Long, Context, Integer, Integer)
	Parts    = pure("gw_parts", Long, Context, Integer, Number, Integer, Integer)
	Split    = pure("gw_split", Long, Integer, Integer, Integer, Integer)
	Traffic  = pure("gw_traffic", Long, Context, Number, Long, Long)
	Run      = procedure("gw_run", Context, Pointer, Pointer, Integer)
	Phases   = procedure("gw_phases", Context, Pointer, Pointer)
	Reserve  = define("gw_reserve", Pointer, Context, Pointer, Integer)
	Allocate = define("__gangway_allocate", Pointer, Context, Integer)
	Release  = procedure("__gangway_release", Pointer)
	Fill     = procedure("__builtin_memset", Pointer, Integer, Integer)
	Global   = define("gw_global", Pointer, Context, Pointer, Text, Integer)
)

// Atomic operations on the CPU.
var (
	Lock          = procedure("__gangway_lock")
	Unlock        = procedure("__gangway_unlock")
	AtomicLoad    = define("gw_atomic_load", ScalarT, PointerToT).with(Atomic)
	AtomicStore   = procedure("gw_atomic_store", PointerToT, ScalarT).with(Atomic)
	AtomicReplace = define("gw_atomic_replace", Int, PointerToT, PointerToT, ScalarT).with(Atomic)
	FetchAdd      = fetch("gw_atomic_fetch_add")
	FetchSub      = fetch("gw_atomic_fetch_sub")
	FetchAnd      = fetch("gw_atomic_fetch_and")
	FetchOr       = fetch("gw_atomic_fetch_or")
	FetchXor      = fetch("gw_atomic_fetch_xor")
)

func fetch(name string) ID { return define(name, ScalarT, PointerToT, ScalarT).with(Atomic) }

// Privatised histograms. An update takes the array, the thread's window on it, the window's size, the number of an
// element, and an amount. The order of updates does not matter.
var (
	TallyAdd = tally("gw_tally_add", Integer, Number)
	TallyOr  = tally("gw_tally_or", Integer, Number)
	TallyXor = tally("gw_tally_xor", Integer, Number)
	// TallyUsed tells how much of a window has been updated.
	TallyUsed = define("gw_used", Long, Pointer, Integer, Integer)
)

func tally(name string, element, amount Kind) ID {
	return procedure(name, Pointer, Any, Integer, element, amount)
}

// Finding the sections that a region touches, from gangway_launcher.h.
var (
	Reaches  = procedure("gw_reaches", Context, Integer, Integer, Integer)
	Unsigned = pure("gw_unsigned", Long, Context, Integer, Integer)
	Current  = pure("gw_current", Pointer, Context, Pointer).with(Loads)
)

// The checks of -fsanitize=acc, from gangway_check.h.
var (
	CheckRead      = procedure("gw_check_read", placed([]Kind{Pointer, Integer}, Integer)...).with(Variadic)
	CheckWrite     = procedure("gw_check_write", placed([]Kind{Pointer, Integer}, Integer)...).with(Variadic)
	CheckLoop      = procedure("gw_check_loop", placed([]Kind{Integer})...)
	CheckForgiven  = procedure("gw_check_forgiven", placed(nil)...)
	CheckLost      = procedure("gw_check_lost", placed(nil)...)
	CheckIteration = procedure("gw_check_iteration")
	CheckLoopEnd   = procedure("gw_check_loop_end")
	CheckPrivate   = procedure("gw_check_private", Pointer, Integer)
	CheckOwn       = procedure("gw_check_own", Pointer, Integer)
	CheckShape     = procedure("gw_check_shape", Pointer, Text, Integer).with(Variadic)
)

// placed puts the parameters that describe a place between others: a file, a line, flags and two texts.
func placed(before []Kind, after ...Kind) []Kind {
	return append(append(before, Text, Int, Int, Text, Text), after...)
}
