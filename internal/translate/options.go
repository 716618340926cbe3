package translate

import (
	"gangway/internal/device"
	"gangway/internal/target"
)

// Options are the facts about the build that change a translation.
type Options struct {
	// UnsignedChar is set when plain char is unsigned, by the target's ABI or by -funsigned-char.
	UnsignedChar bool
	// ShortEnums is set by -fshort-enums.
	ShortEnums bool
	// MixesTypes is set by -fno-strict-aliasing.
	MixesTypes bool
	// Wraps is set by -fwrapv, FloatConstants by -fsingle-precision-constant, and ZeroLocals by
	// -ftrivial-auto-var-init=zero.
	Wraps, FloatConstants, ZeroLocals bool
	// Standard is the year of the C standard in force: 1989, 1999, 2011, 2017 or 2023.
	Standard int
	// OpenMP is set when the user's own omp directives are on.
	OpenMP bool
	// Readable leaves out line markers and system headers, for people to read.
	Readable bool
	// GPU says which GPUs to generate code for, and how.
	GPU device.Targets
	// Processor is the kind of host processor that the kernels are tuned for.
	Processor target.Kind
	// Disabled names the optimisations that are switched off. It may hold All.
	Disabled []string
	// Checked is set by -fsanitize=acc.
	Checked bool
	// Trace is set by --dump-ir and --time-passes.
	Trace Trace `stored:"-"`
	// DumpsIR asks for Result.IR, and FrontEndOnly for no code.
	DumpsIR, FrontEndOnly bool
}

// Result is the translation of one source file.
type Result struct {
	// IR is what the front end made of the source, for people to read.
	IR []byte
	// Host is the preprocessed source, with its directives replaced by calls to the runtime. It is nil
	// for Fortran that needs no change.
	Host []byte
	// CPU is the kernel unit: C that includes only our own headers. It is
	// nil when Host needs none.
	CPU []byte
	// HasKernels is set when CPU holds code worth building a second time for wider vectors.
	HasKernels bool
	// HasLargeTwins is set when its code for the widest vectors is worth a build of its own, beside the others.
	HasLargeTwins bool
	// MixesTypes and Wraps are set when CPU must be compiled with -fno-strict-aliasing, and with -fwrapv.
	MixesTypes, Wraps bool
	// SideFiles has, for each module that a Fortran source defines, what to keep beside its module file;
	// nil means that there must be no such file.
	SideFiles map[string][]byte
	// Waits is set when a Fortran source, or a module that it uses, may wait for a queue.
	Waits bool
	// GPU holds the whole device source for each platform that has any. CPU holds it too, as strings.
	// If a macro such as GW_CUDA_IMAGES is defined there, it is the initializer of an array of gw_image.
	GPU map[device.Platform][]byte
	// CallsOtherFiles is set when device code calls routines that only the linked program will have.
	CallsOtherFiles bool
	// Stored, if not nil, is what the object is to carry for the link.
	Stored *Stored
}
