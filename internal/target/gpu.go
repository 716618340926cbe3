package target

// GPUSizes gives the sizes at which code for a GPU is better written in another way.
type GPUSizes struct {
	// LeastLanes is the fewest iterations that repay a team's barriers.
	LeastLanes int64
	// LeastThreads is the fewest iterations that keep a GPU busy with one thread each.
	LeastThreads int64
	// SectorBytes is the least that one request fetches from memory. Lanes that are further apart share nothing.
	SectorBytes int64
	// PrivateBytes bounds a function's arrays in a thread's own memory, which a GPU reserves for every thread
	// that it could hold. Those of up to RegisterBytes are not counted, since registers may take them.
	PrivateBytes, RegisterBytes int64
	// SharedBytes bounds a gang's own memory.
	SharedBytes int64
}

// GPU serves every model, since the kernels are written before the program knows which it will meet. Its
// SharedBytes is half of the least that OpenCL promises.
var GPU = GPUSizes{
	LeastLanes: 32, LeastThreads: 2048, SectorBytes: 32,
	PrivateBytes: 4 << 10, RegisterBytes: 256, SharedBytes: 16 << 10,
}
