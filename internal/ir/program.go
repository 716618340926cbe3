package ir

// Program is a unit lowered for one kind of processor: plain functions, with all parallelism spelt
// out as calls of the runtime. Of a loop's Plan, only Lanes is left.
type Program struct {
	Unit *Unit
	// Funcs are private to the program.
	Funcs []*Func
	// Entries are those of Funcs that the runtime or another file calls, under their Symbol.
	Entries []*Func
	Kernels map[*Kernel]*Func
	Chains  []*Chain
	// Builds says of some kernels that only one build has them, where a unit is built twice.
	Builds map[*Kernel]Builds
	// Footprints gives the function that computes an item's Footprint on the host.
	Footprints map[*Item]*Func
	// Reaches gives the function that evaluates an item's Reached on the host.
	Reaches map[*Item]*Func
	// VectorBytes is the size of the widest vectors that any function may use, or 0.
	VectorBytes int64
	// HasLargeTwins is set if the functions for the widest vectors may have a build of their own, and are worth one.
	HasLargeTwins bool
}

// Builds is the builds of a kernel unit that have a kernel: the plain one for any processor, and the wide one.
type Builds int

// The choices. A kernel that is WideOnly does nothing on other processors.
const (
	BothBuilds Builds = iota
	PlainOnly
	WideOnly
)

// Reached tells when a region comes to some data, in terms of what it is passed and does not change. Each of its
// loops is taken to run.
type Reached struct{ Possibly, Surely Expr }
