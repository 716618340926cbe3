package flags

import (
	"maps"
	"slices"
	"strings"
)

// nvidiaFlags are those of NVIDIA's options that take values, or need more than a new spelling.
var nvidiaFlags = []ownFlag{
	{
		name: "-mp", syntax: "[=OPTION,...]",
		keywords: strings.Fields("multicore gpu align noalign allcores bind numa nonuma autopar noautopar"),
		apply:    (*Command).applyMp,
		help:     "-fopenmp. With gpu, warns that target regions are left to the host compiler.",
	},
	{
		name: "-tp", syntax: "=PROCESSOR", separable: true, apply: (*Command).applyProcessor,
		help: "-march or -mcpu. With px or several processors, the program runs on any.",
	},
	{
		name: "-module", syntax: "=FOLDER", separable: true, apply: (*Command).applyModule,
		help: "-J, for Fortran",
	},
	{
		name: "-Ktrap", syntax: "=fp|inv|divz|ovf|unf|inexact|none,...", keywords: slices.Sorted(maps.Keys(trapSets)),
		apply: (*Command).applyTraps,
		help: "Stop at these floating-point exceptions on the host's processor. For a C program, " +
			"give it to the link too.",
	},
	{
		name: "-pc", syntax: "=32|64|80", separable: true, keywords: []string{"32", "64", "80"},
		help: "Ignored, with a note: it sets the precision of the x87 unit.",
		apply: func(c *Command, bits []string) error {
			c.ignore("-pc=" + bits[0])
			return nil
		},
	},
	{
		name: "-Mextract", syntax: "[=lib:FOLDER,...]", apply: (*Command).applyExtract,
		help: "Check the sources, and make the folder, which stays empty: a link inlines between files unasked.",
	},
	{
		name: "-Kieee", help: "In regions, use no vector maths and no fused multiply-add.",
		apply: func(c *Command, _ []string) error {
			c.ieee = true
			return nil
		},
	},
	{
		name: "-Knoieee", help: "Undo -Kieee.",
		apply: func(c *Command, _ []string) error {
			c.ieee = false
			return nil
		},
	},
	{
		name: "-Mflushz", help: "On the host's processor, subnormal results become zero. Give it to the link too.",
		apply: func(c *Command, _ []string) error {
			c.subnormals.flushResults = true
			return nil
		},
	},
	{
		name: "-Mnoflushz", help: "Undo -Mflushz.",
		apply: func(c *Command, _ []string) error {
			c.subnormals.flushResults = false
			return nil
		},
	},
	{
		name: "-Mdaz", help: "On the host's processor, subnormal operands count as zero. Give it to the link too.",
		apply: func(c *Command, _ []string) error {
			c.subnormals.flushOperands = true
			return nil
		},
	},
	{
		name: "-Mnodaz", help: "Undo -Mdaz.",
		apply: func(c *Command, _ []string) error {
			c.subnormals.flushOperands = false
			return nil
		},
	},
}

// isNvidias reports whether one of our flags has its name from NVIDIA's compilers.
func isNvidias(name string) bool {
	return matches(name, "-acc", "-gpu", "-ta", "-Minfo") ||
		slices.ContainsFunc(nvidiaFlags, func(flag ownFlag) bool { return flag.name == name })
}

// nvidiaDialect has gfortran take what NVIDIA's compiler takes unasked. None changes the meaning of a standard program.
var nvidiaDialect = []string{"-fallow-argument-mismatch", "-fallow-invalid-boz", "-fcray-pointer", "-fdec-format-defaults"}

func (c *Command) applyExtract(options []string) error {
	for _, option := range options {
		if folder, ok := strings.CutPrefix(option, "lib:"); ok {
			c.InlineLibrary = folder
		}
	}
	c.Stage = max(c.Stage, ToDiagnostics)
	return nil
}

func (c *Command) applyMp(options []string) error {
	c.addOption("-fopenmp")
	for _, option := range options {
		if option == "gpu" {
			c.warn("'gpu' in -mp is not supported: omp target regions are left to the host compiler")
		} else if option != "multicore" {
			c.ignore("-mp=" + option)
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
	"ivybridge": "-march=ivybridge", "haswell": "-march=haswell", "knl": "-march=haswell",
	"skylake":     "-march=skylake-avx512",
	"cascadelake": "-march=cascadelake", "icelake": "-march=icelake-server", "sapphirerapids": "-march=sapphirerapids",
	"k8": "-march=k8", "barcelona": "-march=barcelona", "istanbul": "-march=barcelona", "bulldozer": "-march=bdver1",
	"piledriver": "-march=bdver2", "zen": "-march=znver1", "zen2": "-march=znver2", "zen3": "-march=znver3",
	"zen4": "-march=x86-64-v4", "zen5": "-march=x86-64-v4",
	"neoverse-n1": "-mcpu=neoverse-n1", "neoverse-v1": "-mcpu=neoverse-v1", "neoverse-v2": "-march=armv9-a",
	"grace": "-march=armv9-a",
}

func (c *Command) applyProcessor(names []string) error {
	for _, name := range names {
		option, known := processors[strings.TrimSuffix(name, "-64")]
		if generation, isZen := strings.CutPrefix(name, "znver"); isZen {
			option, known = processors["zen"+strings.TrimPrefix(generation, "1")]
		}
		if !known {
			return notAValue(name, "-tp", slices.Sorted(maps.Keys(processors)))
		}
		if len(names) > 1 {
			option = ""
		}
		c.processor = option
	}
	return nil
}

// applyModule takes a folder once, since gfortran refuses a second -J and makefiles repeat their flags.
func (c *Command) applyModule(parts []string) error {
	if folder := strings.Join(parts, ","); !slices.Contains(c.values("-J"), folder) {
		c.addFortranOption("-J", folder)
	}
	return nil
}

// An exception has one name in fenv.h and another in gfortran.
type exception struct{ c, fortran string }

var (
	invalid  = exception{"FE_INVALID", "invalid"}
	byZero   = exception{"FE_DIVBYZERO", "zero"}
	overflow = exception{"FE_OVERFLOW", "overflow"}

	trapSets = map[string][]exception{
		"fp": {invalid, byZero, overflow}, "inv": {invalid}, "divz": {byZero}, "ovf": {overflow},
		"unf": {{"FE_UNDERFLOW", "underflow"}}, "inexact": {{"FE_INEXACT", "inexact"}}, "none": nil,
	}
)

func (c *Command) applyTraps(names []string) error {
	for _, name := range names {
		c.traps = append(c.traps, trapSets[name]...)
		if name == "none" {
			c.traps = nil
		}
	}
	return nil
}

// settleNvidiaFlags adds the options that a later flag could have taken back.
func (c *Command) settleNvidiaFlags() {
	c.settleBoundsChecks()
	for _, option := range nvidiaDialect {
		if c.forNvidia && c.HasFortran() && !c.has(option, "-fno-"+strings.TrimPrefix(option, "-f")) {
			c.arguments = append(c.arguments, argument{words: []string{option}, roles: FortranOnly})
		}
	}
	if c.gpu.managed && c.Targets.Platforms != nil {
		c.warn("managed memory is not supported on a GPU, where data moves only as clauses and their defaults say; " +
			"on host it needs nothing")
	}
	if c.processor != "" && !c.has("-march=*", "-mcpu=*") {
		c.addOption(c.processor)
	}
	if c.traps != nil {
		var names []string
		for _, trap := range c.traps {
			names = append(names, trap.fortran)
		}
		c.addOption("-ftrapping-math")
		c.addFortranOption("-ffpe-trap=" + strings.Join(names, ","))
	}
}

// subnormals says which subnormal numbers the host's processor takes for zero.
type subnormals struct{ flushResults, flushOperands bool }

// arithmeticMacros gives the options for startup/arithmetic.c, or nil if the usual arithmetic will do.
func (c *Command) arithmeticMacros() []string {
	var macros, names []string
	for _, trap := range c.traps {
		names = append(names, trap.c)
	}
	if names != nil {
		macros = append(macros, "-DGW_TRAPS="+strings.Join(names, "|"))
	}
	if c.subnormals.flushResults {
		macros = append(macros, "-DGW_FLUSH_RESULTS")
	}
	if c.subnormals.flushOperands {
		macros = append(macros, "-DGW_FLUSH_OPERANDS")
	}
	return macros
}
