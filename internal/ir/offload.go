package ir

import (
	"gangway/internal/device"
	"gangway/internal/diag"
)

// Offloads is a unit lowered for GPUs. gangway_offload.h gives the meaning of its parts at run time.
type Offloads struct {
	Targets   device.Targets
	Launchers map[*Kernel]*Launcher
	Programs  []*GPUProgram
}

// Launcher is the host code of a region. Its kernels have the same indices in every program.
type Launcher struct {
	Func                     *Func
	FirstKernel, KernelCount int
}

// GPUProgram is a unit's device code for one platform.
type GPUProgram struct {
	Platform device.Platform
	// Routines are the functions that other files' programs need too, and Funcs the rest.
	Routines, Funcs []*Func
	Kernels         []GPUKernel
	// Refusals says why a region cannot run on the platform.
	Refusals map[*Kernel]*Refusal
	Exports  []Export
	Imports  []*Func
	// Statics holds the static variables, which Initializer sets. Either may be nil.
	Statics     *Struct
	Initializer *Func
}

// Refusal is something that a device cannot do.
type Refusal struct {
	Pos    diag.Pos
	Reason string
}

// Layout is how a kernel's iterations lie on threads, as enum gw_layout spells it.
type Layout string

// The layouts.
const (
	OneThread          Layout = "GW_ONE_THREAD"
	PerThread          Layout = "GW_PER_THREAD"
	PerGang            Layout = "GW_PER_GANG"
	PerGangWithWorkers Layout = "GW_PER_GANG_WITH_WORKERS"
	PerWorker          Layout = "GW_PER_WORKER"
)

// GPUKernel is one phase of a region.
type GPUKernel struct {
	Func     *Func // nil if its region is refused
	Schedule string
	Layout   Layout
	Reduces  bool
	Needs    Needs
}

// Needs is what a kernel or routine needs of the runtime.
type Needs struct {
	Table, Log, Lock, Heap, OpenStack, Recurses, OneBlock, MayFail bool
	Stack, SlotBytes                                               int64
	Imports                                                        []int
	// ArgumentInMemory is set for a kernel that takes only a header, and the address of its whole argument.
	ArgumentInMemory bool
}

// Export is a routine that other files can call, at one level.
type Export struct {
	Symbol  string
	Refusal *Refusal
	Needs   Needs
	Globals []int
}

// Space is a kind of GPU memory.
type Space int

// The spaces.
const (
	GlobalSpace  Space = iota
	SharedSpace        // a gang's
	PrivateSpace       // a thread's
)

// Memory says where the data of a GPU function is. A pointer that is itself in memory always points
// at GlobalSpace.
type Memory struct {
	// IsKernel is set for a function that the runtime launches.
	IsKernel bool
	// Shared lists the variables that a kernel has in SharedSpace.
	Shared VarSet
	// Targets gives what each pointer variable points at, and Result does the same for the result.
	Targets map[*Var]Space
	Result  Space
}

// SpaceOf gives the space that a pointer points into.
func (m *Memory) SpaceOf(pointer Expr) Space {
	switch e := pointer.(type) {
	case *Ref:
		return m.Targets[e.Var]
	case *Convert:
		if IsPointer(e.X.Type()) {
			return m.SpaceOf(e.X)
		}
	case *Select:
		return max(m.SpaceOf(e.Then), m.SpaceOf(e.Else)) // one may be null
	case *AddressOf:
		whole := Outermost(e.X)
		if element, ok := whole.(*Index); ok {
			return m.SpaceOf(element.X)
		} else if m.Shared.Has(VarOf(whole)) {
			return SharedSpace
		}
		return PrivateSpace
	}
	return GlobalSpace
}
