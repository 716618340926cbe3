package ir

// NeedsLock reports whether an atomic operation on a scalar of type t takes the runtime's lock on the host's
// processor. Host code and kernels must agree, or they would not exclude each other.
func NeedsLock(t Type) bool { return SizeOf(t) > 8 || IsComplex(t) }
