package flags

import (
	"slices"

	"gangway/internal/target"
	"gangway/internal/translate"
)

// TranslationOptions gives the translator's options that the command line decides for a source in some language.
// amd64 says whether the target is x86-64.
func (c *Command) TranslationOptions(of Language, amd64 bool) translate.Options {
	options := translate.Options{
		Wraps:        c.meaning().WrapsIntegers,
		GPU:          c.Targets,
		Disabled:     c.disabledPasses(),
		Processor:    c.chooseProcessor(amd64),
		Trace:        c.Trace,
		Checked:      c.Checked,
		DumpsIR:      c.KeepsAll,
		FrontEndOnly: c.Stop == AfterFrontEnd,
	}
	if of.IsFortran() {
		options.OpenMP = c.enabled("openmp")
		return options
	}
	options.ShortEnums = c.enabled("short-enums")
	options.MixesTypes = c.disabled("strict-aliasing")
	options.FloatConstants = c.enabled("single-precision-constant")
	options.ZeroLocals = c.last("-ftrivial-auto-var-init=*") == "-ftrivial-auto-var-init=zero"
	return options
}

// CompilesAtLink reports whether a link is to compile again the regions that call into other objects. The options
// with which they were compiled decide the rest.
func (c *Command) CompilesAtLink() bool {
	return !slices.Contains(c.passesOff, "link") && !slices.Contains(c.passesOff, translate.All)
}

// chooseProcessor gives the processor whose facts the kernels are written for.
func (c *Command) chooseProcessor(amd64 bool) target.Kind {
	switch {
	case !amd64:
		return target.AArch64
	case c.has("-mno-avx*"):
		return target.X8664
	}
	return target.AVX2
}

// disabledPasses gives the optimisations that the user switched off, and those that would not suit the
// build. Lanes that are off still compute, which traps and sanitizers would notice.
func (c *Command) disabledPasses() []string {
	mayTrap := c.has("-fsanitize=*", "-ffpe-trap=*", "-ftrapv") || c.enabled("trapping-math")
	var unsuited []string
	switch level := c.last("-O*"); {
	case level == "-O0" || level == "-Og":
		unsuited = []string{
			"link", "inline", "simplify", "fuse", "sweep", "interchange", "tile", "vector", "jam", "stream", "crew",
		}
	case mayTrap:
		unsuited = []string{"vector", "jam", "stream"}
	}
	return slices.Concat(c.passesOff, unsuited)
}
