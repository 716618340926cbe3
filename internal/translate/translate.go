// Package translate takes one preprocessed source through the passes, to host and kernel source.
//
// [C] and [Fortran] differ only in their front ends. Neither starts a process or writes a file.
package translate

import (
	"fmt"
	"regexp"

	"gangway/internal/analysis"
	"gangway/internal/check"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/emit"
	"gangway/internal/front/c"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/cpu"
	"gangway/internal/lower/gpu"
)

var directiveLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma[ \t]+acc\b`)

// HasDirectives reports whether preprocessed C holds any OpenACC directive.
func HasDirectives(preprocessed []byte) bool { return directiveLine.Match(preprocessed) }

// job is one source on its way through the passes.
type job struct {
	log      *diag.Log
	unit     *ir.Unit
	program  *ir.Program
	targets  device.Targets
	passes   lower.Passes
	checked  bool
	offloads *ir.Offloads
}

// A pass is followed by a check of the IR, so that a fault names the pass that made it.
var passes = []struct {
	name   string
	run    func(*job)
	verify func(*job) error
}{
	{"the front end", func(*job) {}, verifySource},
	{"analysis", func(j *job) { analysis.Analyze(j.unit, append(device.CPUTypes(), j.targets.Types()...), j.log) }, verifyKernels},
	{"spelling byte strides", func(j *job) { lower.SpellByteStrides(j.unit) }, func(*job) error { return nil }},
	{"lowering for GPUs", lowerForGPUs, verifyOffloads},
	{"dropping what only GPUs obey", func(j *job) { cpu.DropPacing(j.unit) }, func(*job) error { return nil }},
	{"adding checks", addChecks, func(*job) error { return nil }},
	{"lowering for the CPU", func(j *job) { j.program = cpu.Lower(j.unit, j.passes, j.log) }, verifyProgram},
}

// lowerForGPUs comes first, since lowering for the CPU uses up the planned code.
func lowerForGPUs(j *job) {
	if len(j.targets.Platforms) > 0 {
		j.offloads = gpu.Lower(j.unit, j.targets, j.log)
	}
}

// addChecks leaves no room for optimisations, which would move accesses away from their checks. What it
// makes is verified once it is lowered.
func addChecks(j *job) {
	if j.checked {
		check.Instrument(j.unit, j.log)
		j.passes = 0
	}
}

// C translates preprocessed C. It returns nil if it logged an error.
func C(preprocessed []byte, options Options, log *diag.Log) *Result {
	options = withOptionsInText(preprocessed, options)
	file := c.Parse(preprocessed, c.Options{
		UnsignedChar: options.UnsignedChar, ShortEnums: options.ShortEnums, OpenMP: options.OpenMP, Standard: options.Standard,
		Wraps: options.Wraps, FloatConstants: options.FloatConstants, ZeroLocals: options.ZeroLocals,
	}, log)
	if log.Errors() > 0 {
		return nil
	}
	return finish(file.Unit, file.Splice, options, log)
}

var (
	wrapsInText = regexp.MustCompile(`optimize[^;{\n]*(?:[",]|-f)(?:wrapv|no-strict-overflow)`)
	mixesInText = regexp.MustCompile(`optimize[^;{\n]*no-strict-aliasing`)
)

// withOptionsInText adds the flags that GCC's optimize attribute or pragma gives to some functions. They only
// define what was undefined, so it is right to give them to all.
func withOptionsInText(preprocessed []byte, options Options) Options {
	if wrapsInText.Match(preprocessed) {
		options.Wraps = true
		options.GPU.WrapsIntegers = true
	}
	options.MixesTypes = options.MixesTypes || mixesInText.Match(preprocessed)
	return options
}

// finish takes a unit from a front end through the passes. It calls splice once analysis is done.
func finish(unit *ir.Unit, splice func(readable bool) []byte, options Options, log *diag.Log) *Result {
	var tree []byte
	if options.DumpsIR {
		tree = dump(unit)
	}
	if options.FrontEndOnly {
		return &Result{IR: tree}
	}
	unit.MixesTypes = unit.MixesTypes || options.MixesTypes
	unit.Wraps = options.Wraps
	j := &job{log: log, unit: unit, targets: options.GPU, passes: lower.AllPasses &^ options.Disabled, checked: options.Checked}
	for _, pass := range passes {
		if pass.run(j); log.Errors() > 0 {
			return nil
		}
		if err := pass.verify(j); err != nil {
			// The front end leaves some of the language's rules to the host compiler.
			log.Add(diag.Diagnostic{Severity: diag.Error, InLanguage: true, Message: fmt.Sprintf("internal error in Gangway, after %s: %v", pass.name, err)})
			return nil
		}
	}
	result := &Result{IR: tree, Host: splice(options.Readable), HasKernels: len(j.program.Entries) > 0, MixesTypes: unit.MixesTypes}
	result.Wraps = options.Wraps
	if log.Errors() > 0 {
		return nil
	}
	awaitGPUs := func() []*emit.GPUSource { return nil }
	if j.offloads != nil && result.HasKernels {
		result.GPU = map[device.Platform][]byte{}
		awaitGPUs = emit.StartGPUs(j.unit, j.offloads, !options.Readable)
	}
	if len(j.unit.Sites) > 0 || result.HasKernels {
		result.CPU = emit.CPU(j.program, j.offloads, awaitGPUs, !options.Readable)
		if j.checked {
			result.CPU = check.Complete(result.CPU, unit, log)
		}
	}
	for i, source := range awaitGPUs() {
		program := j.offloads.Programs[i]
		result.GPU[program.Platform] = source.Whole()
		result.CallsOtherFiles = result.CallsOtherFiles || program.Imports != nil
	}
	return result
}
