package device

// Meaning is what flags change about a program's operations. The host compiler is told by the
// flags themselves, but a GPU's compiler takes none of them, so its source must spell them out.
type Meaning struct {
	// WrapsIntegers and WrapsPointers are set when signed and pointer arithmetic wrap around: -fwrapv and its kin.
	WrapsIntegers, WrapsPointers bool
	// TrapsOverflow is set by -ftrapv.
	TrapsOverflow bool
	// QuickComplex is set when a complex product or quotient that comes out as NaN may stay so.
	QuickComplex bool
}
