package flags

import "gangway/internal/device"

// KernelSettings are all that a command line says about compiling one source's kernel unit. They are plain data,
// so that they can be stored, and the unit compiled again without the command line.
type KernelSettings struct {
	Level          string   // the last -O option, or ""
	Codegen        []string // the user's options that reach the kernels, such as -g and -march
	Language       []string // options that give C's arithmetic the meaning of the source's language
	FixedProcessor bool     // Codegen says which vector instructions there are
	IEEE           bool     // by -Kieee
	RoundingMath   bool     // the program may change the rounding mode
	Checked        bool     // by -fsanitize=acc
	Managed        bool     // the program expects all its memory to be shared
	Synchronous    bool     // by -acc=sync

	// The rest is for GPU kernels that are compiled with the program.
	Architectures []device.Architecture // those of NVIDIA's to compile for
	Named         []device.Architecture // those of them whose absence is worth a note
	PEZY          bool
	NoContraction bool // no fused multiply-add
}

// KernelSettings gives those of a source in some language.
func (c *Command) KernelSettings(of Language) KernelSettings {
	settings := KernelSettings{
		Level:          c.last("-O*"),
		Codegen:        c.FlagsFor(codegen),
		FixedProcessor: c.has("-march=*", "-mno-avx*"),
		IEEE:           c.ieee,
		RoundingMath:   c.enabled("rounding-math"),
		Checked:        c.Checked,
		Managed:        c.gpu.managed,
		Synchronous:    c.gpu.synchronous,
		Architectures:  c.gpu.architectures(),
		Named:          c.gpu.named,
		PEZY:           c.gpu.pezy,
		NoContraction:  c.Targets.NoContraction,
	}
	if of.IsFortran() {
		settings.Language = c.fortranKernelFlags()
	}
	return settings
}

// fortranKernelFlags gives C's arithmetic the meaning of Fortran's. C has no parentheses that a compiler must
// respect, so to keep those nothing may be regrouped.
func (c *Command) fortranKernelFlags() []string {
	if c.reassociates() && c.protectsParentheses() {
		return []string{"-fcx-fortran-rules", "-fno-associative-math"}
	}
	return []string{"-fcx-fortran-rules"}
}
