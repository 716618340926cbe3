package prim

// This file lists what launchers get from gangway_launcher.h, and kernels from the preludes in internal/emit.

// What a launcher does on the host.
var (
	// PlanLaunch takes a kernel's number, three trip counts, the gangs, workers and lanes asked for, and the bytes of
	// scratch memory for each thread, worker and gang.
	PlanLaunch = define("gw_plan", Context, Context, Integer,
		Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer)
	Teams      = pure("gw_teams", Long, Context, Integer)
	Launch     = procedure("gw_launch", Context, Context, Any)
	Fetch      = procedure("__gangway_fetch", Context, Pointer, Integer, Integer)
	Scratch    = define("__gangway_scratch", Long, Context, Integer, Integer)
	MappedEdge = pure("gw_mapped_edge", Long, Context, Integer, Integer)

	// ExpectStack tells how many bytes of stack each thread of the next launch is likely to need. Peek reads an
	// integer of some size from the device, or gives 0.
	ExpectStack = procedure("__gangway_expect_stack", Context, Integer)
	Peek        = pure("__gangway_peek", Long, Context, Integer, Integer).with(Loads)

	RowsDistinctOnDevice = define("gw_rows_distinct_on_device", Int, Context, Long, Long, Long, Long)
	RowsApartOnDevice    = define("gw_rows_apart_on_device", Int, Context,
		Long, Long, Long, Long, Long, Long, Long, Long)
)

// Where a thread is in its launch.
var (
	Enter   = pure("gw_enter", Context, Context)
	Lane    = pure("gw_lane", Long)
	Lanes   = pure("gw_lanes", Long).with(Uniform)
	Worker  = pure("gw_worker", Long)
	Workers = pure("gw_workers", Long).with(Uniform)
	Thread  = pure("gw_thread", Long)
	Threads = pure("gw_threads", Long).with(Uniform)
	Block   = pure("gw_block", Long)
	Blocks  = pure("gw_blocks", Long).with(Uniform)
	// GridFirst and GridStride give a thread's first iteration and its step, along one dimension.
	GridFirst  = pure("gw_first", Long, Integer)
	GridStride = pure("gw_stride", Long, Integer).with(Uniform)
	HasWork    = pure("gw_has_work", Long)
	// TableEntry reads an address from the unit's part of gw_header.table.
	TableEntry = pure("gw_table", Long, Context, Integer).affixed(UnitName)
)

// What the threads of a worker or a gang do together. A reduction takes the thread's value, a variable for another
// thread's, and the two combined.
var (
	WorkerBarrier   = procedure("gw_team_wait_worker").with(Collective)
	GangBarrier     = procedure("gw_team_wait_gang").with(Collective)
	WorkerReduce    = procedure("gw_team_reduce_worker", Context, TypeName, Any, Any, Any).with(Collective)
	GangReduce      = procedure("gw_team_reduce_gang", Context, TypeName, Any, Any, Any).with(Collective)
	WorkerBroadcast = procedure("gw_team_broadcast_worker", Context, TypeName, Any).with(Collective)
	GangBroadcast   = procedure("gw_team_broadcast_gang", Context, TypeName, Any).with(Collective)
)

// DirectJumps starts an OpenCL function that has both jumps and barriers.
var DirectJumps = procedure("gw_direct_jumps")

// The sync, flush and yield directives.
var (
	Sync  = procedure("gw_sync", Integer)
	Flush = procedure("gw_flush", Integer)
	Yield = procedure("gw_yield")
)

// Memory.
var (
	ReadOnly       = pure("gw_read_only", ScalarT, PointerToT).with(Loads)
	StackTop       = pure("gw_stack_top", Long, Context, Integer)
	Push           = pure("gw_push", Context, Context, Integer)
	StackUsed      = pure("gw_stack_used", Long, Context)
	StackOverflows = pure("gw_stack_overflows", Long, Context)
)

// Atomic operations on a word, which give its earlier value.
var (
	WordLoad    = onWord("gw_atomic_load")
	WordSwap    = onWord("gw_atomic_swap", ScalarT)
	WordReplace = onWord("gw_atomic_replace", ScalarT, ScalarT)
	WordAdd     = onWord("gw_atomic_add", ScalarT)
	WordSub     = onWord("gw_atomic_sub", ScalarT)
	WordAnd     = onWord("gw_atomic_and", ScalarT)
	WordOr      = onWord("gw_atomic_or", ScalarT)
	WordXor     = onWord("gw_atomic_xor", ScalarT)
	WordAddReal = onWord("gw_atomic_add_real", RealT)
)

func onWord(name string, operands ...Kind) ID {
	return define(name, ScalarT, append([]Kind{PointerToT}, operands...)...).affixed(Bits).with(Atomic)
}

// The device's lock.
var (
	TryLock     = define("gw_try_lock", Int, Context)
	ReleaseLock = procedure("gw_unlock", Context, Integer)
	// Hidden gives its argument, in a way that no compiler sees through.
	Hidden = pure("gw_hidden", Long, Integer)
)

// The device's heap. HeapRoom gives the bytes at an address that HeapTake gave.
var (
	HeapTake = define("gw_heap_take", Long, Context, Long)
	HeapRoom = define("gw_heap_room", Long, Context, Long)
	HeapGive = procedure("gw_heap_give", Context, Long)
)

// The log, and threads that fail.
var (
	LogOpen        = define("gw_log_open", Long, Context, Integer, Integer)
	LogTicket      = define("gw_log_ticket", Long, Context)
	LogWord        = procedure("gw_log_word", Integer, Integer)
	LogLiteral     = procedure("gw_log_literal", Integer, Text)
	WatchFailure   = procedure("gw_watch_failure", Context)
	NoteFailure    = procedure("gw_note_failure", Context)
	HasFailed      = pure("gw_has_failed", Long, Context).with(Loads)
	ImportsMayFail = pure("gw_imports_may_fail", Long)
	// Halt marks where a thread stops, and Rejoin where a team of the given level is together again. Neither reaches
	// generated code.
	Halt   = procedure("gw_halt")
	Rejoin = procedure("gw_rejoin", Int)
)

// Arithmetic that the GPUs' languages lack, or differ on.
var (
	Min          = pure("gw_min", ScalarT, ScalarT, ScalarT).affixed(ScalarName)
	Max          = pure("gw_max", ScalarT, ScalarT, ScalarT).affixed(ScalarName)
	FloatInf     = pure("gw_inf", Real)
	FloatNaN     = pure("gw_nan", Real)
	BitsOfFloat  = pure("gw_bits_of_float", Integer, Real)
	BitsOfDouble = pure("gw_bits_of_double", Integer, Real)
	FloatOfBits  = pure("gw_float_of_bits", Real, Integer)
	DoubleOfBits = pure("gw_double_of_bits", Real, Integer)
)

// The functions of an integer's bits, which take it in 64 of them, and its own width.
var (
	WideByteSwap      = wide("gw_bswap")
	WideFirstSet      = wide("gw_ffs")
	WideLeadingZeros  = wide("gw_clz")
	WideTrailingZeros = wide("gw_ctz")
	WideLeadingSigns  = wide("gw_clrsb")
	WideParity        = wide("gw_parity")
	WidePopCount      = wide("gw_popcount")
)

func wide(name string) ID { return pure(name, UnsignedT, UnsignedT, Int) }

// The operators of complex numbers. ComplexScale and ComplexShrink multiply and divide by a real.
var (
	ComplexConvert  = operator("gw_complex_convert", ComplexT, Complex)
	ComplexNegate   = operator("gw_complex_negate", ComplexT, ComplexT)
	ComplexEqual    = operator("gw_complex_equal", Int, ComplexT, ComplexT)
	ComplexAdd      = operator("gw_complex_add", ComplexT, ComplexT, ComplexT)
	ComplexSubtract = operator("gw_complex_subtract", ComplexT, ComplexT, ComplexT)
	ComplexMultiply = operator("gw_complex_multiply", ComplexT, ComplexT, ComplexT)
	ComplexDivide   = operator("gw_complex_divide", ComplexT, ComplexT, ComplexT)
	ComplexScale    = operator("gw_complex_scale", ComplexT, ComplexT, Real)
	ComplexShrink   = operator("gw_complex_shrink", ComplexT, ComplexT, Real)
	// The quick forms take no care over infinities, as Fortran allows.
	QuickMultiply = operator("gw_complex_quick_multiply", ComplexT, ComplexT, ComplexT)
	QuickDivide   = operator("gw_complex_quick_divide", ComplexT, ComplexT, ComplexT)
)

func operator(name string, result Kind, params ...Kind) ID {
	return pure(name, result, params...).affixed(Precision).with(OnComplex)
}
