package driver

import (
	"maps"
	"slices"
	"strings"
)

// nvidiaFlags are those of NVIDIA's options that take values, or need more than a new spelling.
var nvidiaFlags = []ownFlag{
	{
		name: "-mp", syntax: "[=OPTION,...]", keywords: strings.Fields("multicore gpu align noalign allcores bind numa nonuma autopar noautopar"),
		apply: (*invocation).applyMp, help: "-fopenmp. With gpu, warns that target regions are left to the host compiler.",
	},
	{
		name: "-tp", syntax: "=PROCESSOR", separable: true, apply: (*invocation).applyProcessor,
		help: "-march or -mcpu. With px or several processors, the program runs on any.",
	},
	{
		name: "-module", syntax: "=FOLDER", separable: true, apply: (*invocation).applyModule,
		help: "-J, for Fortran",
	},
	{
		name: "-Ktrap", syntax: "=fp|inv|divz|ovf|unf|inexact|none,...", keywords: slices.Sorted(maps.Keys(trapSets)), apply: (*invocation).applyTraps,
		help: "Stop at these floating-point exceptions on the host's processor. For a C program, give it to the link too.",
	},
	{
		name: "-Kieee", help: "In regions, use no vector maths and no fused multiply-add.",
		apply: func(inv *invocation, _ []string) error { inv.ieee = true; return nil },
	},
	{
		name: "-Knoieee", help: "Undo -Kieee.",
		apply: func(inv *invocation, _ []string) error { inv.ieee = false; return nil },
	},
	{
		name: "-Mflushz", help: "On the host's processor, subnormal results become zero. Give it to the link too.",
		apply: func(inv *invocation, _ []string) error { inv.subnormals.flushResults = true; return nil },
	},
	{
		name: "-Mnoflushz", help: "Undo -Mflushz.",
		apply: func(inv *invocation, _ []string) error { inv.subnormals.flushResults = false; return nil },
	},
	{
		name: "-Mdaz", help: "On the host's processor, subnormal operands count as zero. Give it to the link too.",
		apply: func(inv *invocation, _ []string) error { inv.subnormals.flushOperands = true; return nil },
	},
	{
		name: "-Mnodaz", help: "Undo -Mdaz.",
		apply: func(inv *invocation, _ []string) error { inv.subnormals.flushOperands = false; return nil },
	},
}

func (inv *invocation) applyMp(options []string) error {
	inv.addOption("-fopenmp")
	for _, option := range options {
		if option == "gpu" {
			inv.warn("'gpu' in -mp is not supported: omp target regions are left to the host compiler")
		} else if option != "multicore" {
			inv.ignore("-mp=" + option)
		}
	}
	return nil
}

// processors gives an option that every supported host compiler has, and that asks for no more than the
// processor can do.
var processors = map[string]string{
	"px": "", "host": "-march=native", "native": "-march=native",
	"x86-64-v2": "-march=x86-64-v2", "x86-64-v3": "-march=x86-64-v3", "x86-64-v4": "-march=x86-64-v4",
	"core2": "-march=core2", "penryn": "-march=core2", "nehalem": "-march=nehalem", "sandybridge": "-march=sandybridge",
	"ivybridge": "-march=ivybridge", "haswell": "-march=haswell", "knl": "-march=haswell", "skylake": "-march=skylake-avx512",
	"cascadelake": "-march=cascadelake", "icelake": "-march=icelake-server", "sapphirerapids": "-march=sapphirerapids",
	"k8": "-march=k8", "barcelona": "-march=barcelona", "istanbul": "-march=barcelona", "bulldozer": "-march=bdver1",
	"piledriver": "-march=bdver2", "zen": "-march=znver1", "zen2": "-march=znver2", "zen3": "-march=znver3",
	"zen4": "-march=x86-64-v4", "zen5": "-march=x86-64-v4",
	"neoverse-n1": "-mcpu=neoverse-n1", "neoverse-v1": "-mcpu=neoverse-v1", "neoverse-v2": "-march=armv9-a", "grace": "-march=armv9-a",
}

func (inv *invocation) applyProcessor(names []string) error {
	for _, name := range names {
		option, known := processors[strings.TrimSuffix(name, "-64")]
		if !known {
			return notAValue(name, "-tp", slices.Sorted(maps.Keys(processors)))
		}
		if len(names) > 1 {
			option = ""
		}
		inv.processor = option
	}
	return nil
}

// applyModule takes a folder once, since gfortran refuses a second -J and makefiles repeat their flags.
func (inv *invocation) applyModule(parts []string) error {
	if folder := strings.Join(parts, ","); !slices.Contains(inv.values("-J"), folder) {
		inv.addFortranOption("-J", folder)
	}
	return nil
}

// An exception has one name in fenv.h and another in gfortran.
type exception struct{ c, fortran string }

var (
	invalid, byZero, overflow = exception{"FE_INVALID", "invalid"}, exception{"FE_DIVBYZERO", "zero"}, exception{"FE_OVERFLOW", "overflow"}

	trapSets = map[string][]exception{
		"fp": {invalid, byZero, overflow}, "inv": {invalid}, "divz": {byZero}, "ovf": {overflow},
		"unf": {{"FE_UNDERFLOW", "underflow"}}, "inexact": {{"FE_INEXACT", "inexact"}}, "none": nil,
	}
)

func (inv *invocation) applyTraps(names []string) error {
	for _, name := range names {
		if inv.traps = append(inv.traps, trapSets[name]...); name == "none" {
			inv.traps = nil
		}
	}
	return nil
}

// settleNvidiaFlags adds the options that a later flag could have taken back.
func (inv *invocation) settleNvidiaFlags() {
	inv.settleBoundsChecks()
	if inv.gpu.managed && inv.targets.Platforms != nil {
		inv.warn("managed memory is not supported on a GPU, where data moves only as clauses and their defaults say; on host it needs nothing")
	}
	if inv.processor != "" && !inv.has("-march=*", "-mcpu=*") {
		inv.addOption(inv.processor)
	}
	if inv.traps != nil {
		var names []string
		for _, trap := range inv.traps {
			names = append(names, trap.fortran)
		}
		inv.addOption("-ftrapping-math")
		inv.addFortranOption("-ffpe-trap=" + strings.Join(names, ","))
	}
}

// subnormals says which subnormal numbers the host's processor takes for zero.
type subnormals struct{ flushResults, flushOperands bool }

// arithmeticMacros gives the options for startup/arithmetic.c, or nil if the usual arithmetic will do.
func (inv *invocation) arithmeticMacros() []string {
	var macros, names []string
	for _, trap := range inv.traps {
		names = append(names, trap.c)
	}
	if names != nil {
		macros = append(macros, "-DGW_TRAPS="+strings.Join(names, "|"))
	}
	if inv.subnormals.flushResults {
		macros = append(macros, "-DGW_FLUSH_RESULTS")
	}
	if inv.subnormals.flushOperands {
		macros = append(macros, "-DGW_FLUSH_OPERANDS")
	}
	return macros
}

// arithmeticObjects gives what sets a program's arithmetic from its start. A library leaves that to its program.
func (b *build) arithmeticObjects() ([]string, error) {
	macros := b.arithmeticMacros()
	if macros == nil || b.has("-shared") {
		return nil, nil
	}
	object, err := b.cachedProduct("arithmetic.o", "build the code that sets the floating-point environment",
		append(macros, "-c", b.runtime.path("startup/arithmetic.c"))...)
	return []string{object}, err
}
