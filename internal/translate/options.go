package translate

// Options are the facts about the build that change a translation.
type Options struct {
	// UnsignedChar is set when plain char is unsigned, by the target's ABI or by -funsigned-char.
	UnsignedChar bool
	// ShortEnums is set by -fshort-enums.
	ShortEnums bool
	// Standard is the year of the C standard in force: 1989, 1999, 2011, 2017 or 2023.
	Standard int
	// OpenMP is set when the user's own omp directives are on.
	OpenMP bool
	// Readable leaves out line markers and system headers, for people to read.
	Readable bool
}

// Result is the translation of one source file.
type Result struct {
	// Host is the preprocessed source, with its directives replaced by calls to the runtime.
	Host []byte
	// CPU is the kernel unit: C that includes gangway_abi.h and gangway_cpu.h and nothing else. It is
	// nil when Host needs none.
	CPU []byte
	// HasKernels is set when CPU holds code worth building a second time for wider vectors.
	HasKernels bool
}
