package device

// Platform is a language for kernels, with the library that runs them.
type Platform int

// The platforms. Each but the first is one more than its value in enum gw_platform.
const (
	NoPlatform Platform = iota
	CUDA
	OpenCLC
	PZCL
)

// Capabilities are what a platform's kernels can do.
type Capabilities struct {
	Name string
	// GenericPointers is set when one pointer can reach every kind of memory.
	GenericPointers bool
	Recursion       bool
	// ReadOnlyCache is set when loads can say that a kernel does not write what they read.
	ReadOnlyCache bool
	// RealAtomics is set when one operation adds to a real number.
	RealAtomics bool
	// SharedMemory is set when a gang has a memory of its own. Otherwise its variables are in global memory.
	SharedMemory bool
	// PrivateBytes, if not 0, bounds all of a function's arrays and structs in a thread's own memory.
	PrivateBytes int64
	// SpareThreads is set when a launch can have more threads than its shape, which must do no work.
	SpareThreads bool
	// SeparateAtomics is set when atomics and plain accesses do not see each other, unless one gang makes both.
	SeparateAtomics bool
	// ClosesWaits is set when a path with a barrier must also end with one, before it joins a path that has none.
	ClosesWaits bool
	// Pacing is set when the sync, flush and yield directives have an effect.
	Pacing bool
	// Lanes, if not 0, is the only vector length.
	Lanes int
	// ArgumentBytes is the size of the argument that every device accepts for a kernel.
	ArgumentBytes int64
}

var capabilities = [...]Capabilities{
	CUDA:    {Name: "CUDA", GenericPointers: true, Recursion: true, ReadOnlyCache: true, RealAtomics: true, SharedMemory: true, ArgumentBytes: 4096},
	OpenCLC: {Name: "OpenCL", SharedMemory: true, ClosesWaits: true, ArgumentBytes: 1024},
	// A thread's whole stack is 2 KiB, which leaves no room for recursion.
	PZCL: {Name: "PZCL", PrivateBytes: 256, SpareThreads: true, SeparateAtomics: true, Pacing: true, Lanes: pezyLanes, ArgumentBytes: 1024},
}

// Platforms lists every platform.
func Platforms() []Platform { return []Platform{CUDA, OpenCLC, PZCL} }

// Can gives the platform's capabilities.
func (p Platform) Can() Capabilities { return capabilities[p] }

func (p Platform) String() string { return p.Can().Name }

// Types lists the device types that a platform serves.
func (p Platform) Types() []Type {
	var types []Type
	for _, facts := range Table {
		if facts.Platform == p {
			types = append(types, facts.Type)
		}
	}
	return types
}

// Targets says which GPUs a build is for. The zero value is none.
type Targets struct {
	Platforms []Platform
	// Required is set when a flag asked for a GPU. A region that some of Platforms cannot run then gets a warning.
	Required bool
	// Named lists the devices that flags name, whose limits the sizes in clauses are held against.
	Named []Model
	// Lanes is the default vector length.
	Lanes int
	// ReadOnlyCache allows loads through the read-only cache, where the platform has one.
	ReadOnlyCache bool
	// NoContraction forbids fused multiply-add.
	NoContraction bool
	Meaning
}

// Types lists the device types that the platforms serve.
func (t Targets) Types() []Type {
	var types []Type
	for _, p := range t.Platforms {
		types = append(types, p.Types()...)
	}
	return types
}

// DefaultTargets gives the targets of a build with no flags.
func DefaultTargets() Targets {
	return Targets{Platforms: Platforms(), Lanes: 256, ReadOnlyCache: true}
}

// A Model is a device that the command line can name.
type Model struct {
	Name string
	Type Type
	Limits
}
