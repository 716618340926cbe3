package target

// Kind names a row of the table of processors. It is what a build's options hold.
type Kind int

const (
	// AVX2 is the default on x86-64. Its kernels also run on older processors, without the vectors.
	AVX2 Kind = iota
	// X8664 is x86-64 when a flag forbids AVX.
	X8664
	// AArch64 also serves any architecture that has no row.
	AArch64
)

// Processor gives the facts, which the caller must not change.
func (k Kind) Processor() *Processor { return &processors[k] }

func (k Kind) String() string { return k.Processor().Name }

var processors = [...]Processor{
	AVX2:    avx2(),
	X8664:   narrow("x86-64", 16),
	AArch64: narrow("AArch64", 32),
}

// narrow describes a processor whose vectors have 16 bytes, and no masks or mathematical functions of their own.
func narrow(name string, registers int64) Processor {
	p := withUsualCosts(name, Vectors{
		Bytes: 16, Registers: registers, AccumulatorBytes: 128, BlockRows: registers / 4, BlockVectors: 3,
	})
	p.Cycles.MaskedLoad = 2
	p.Cycles.VectorMath = 0
	return p
}

var avx2Vectors = Vectors{
	Bytes: 32, Registers: 16, AccumulatorBytes: 128, BlockRows: 4, BlockVectors: 3,
}

func avx2() Processor {
	p := withUsualCosts("x86-64 with AVX2", avx2Vectors)
	widest := withUsualCosts("x86-64 with AVX-512", Vectors{
		CheapMasks: true, CheapShuffles: true,
		Bytes: 64, Registers: 32, AccumulatorBytes: 256, BlockRows: 8, BlockVectors: 3,
	})
	// A vector is now a whole line of the cache, and so almost always lies across two.
	widest.Cycles.Load *= 2
	widest.Cycles.Store *= 2
	widest.Cycles.Miss *= 2
	widest.Cycles.MaskedLoad = widest.Cycles.Load
	widest.Cycles.MaskedStore = widest.Cycles.Store
	p.Widest = &widest
	return p
}

// withUsualCosts describes a processor that starts two vector operations and two loads in each cycle.
// The costs were tuned with AVX2, and the other rows borrow them.
func withUsualCosts(name string, vectors Vectors) Processor {
	return Processor{
		Name:    name,
		Vectors: vectors,
		Memory:  Memory{LineBytes: 64, PageBytes: 4 << 10, OwnCacheBytes: 1 << 20},
		Cycles: Cycles{
			Simple: 0.4, Division: 4.5, Branch: 3,
			Load: 0.5, Store: 1, MaskedLoad: 0.5, MaskedStore: 4,
			ScalarMath: 20, VectorMath: 28,
			Miss: 3, Stream: 0.5,
			LoopStart: 6, Fold: 10,
			Stall: 5, LaneUpdate: 4.5,
		},
		Latencies:  Latencies{Integer: 1, Real: 4, Division: 13, Math: 15, Forwarding: 5, Test: 8},
		Operations: Operations{Division: 12, Math: 60, Atomic: 100, LaneGain: 3, MissFactor: 5},
		Loops: Loops{
			UnrolledTrips: 8, ShortTrips: 16, TileTrips: 32, StripTrips: 256, BandRows: 192, BandColumns: 96,
		},
	}
}
