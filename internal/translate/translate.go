// Package translate takes one preprocessed source through the passes, to host and kernel source.
//
// [C] and [Fortran] differ only in their front ends. Neither starts a process or writes a file.
package translate

import (
	"regexp"

	"gangway/internal/check"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/emit"
	"gangway/internal/front/c"
	"gangway/internal/ir"
)

var directiveLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma[ \t]+acc\b`)

// HasDirectives reports whether preprocessed C holds any OpenACC directive.
func HasDirectives(preprocessed []byte) bool { return directiveLine.Match(preprocessed) }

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
		tree = dumpSource(unit)
	}
	if options.FrontEndOnly {
		return &Result{IR: tree}
	}
	unit.MixesTypes = unit.MixesTypes || options.MixesTypes
	unit.Wraps = options.Wraps
	j := &job{unit: unit, options: options, log: log}
	if !j.run(passes, "parse") {
		return nil
	}
	host := splice(options.Readable)
	if log.Errors() > 0 {
		return nil
	}
	result := j.emit()
	result.IR = tree
	result.Host = host
	result.Stored = j.stored()
	return result
}

// emit prints the kernel unit of a job that has been through the passes.
func (j *job) emit() *Result {
	result := &Result{HasKernels: len(j.cpu.Program.Entries) > 0, MixesTypes: j.unit.MixesTypes, Wraps: j.unit.Wraps}
	result.HasLargeTwins = j.cpu.Program.HasLargeTwins
	awaitGPUs := func() []*emit.GPUSource { return nil }
	if j.offloads != nil && result.HasKernels {
		result.GPU = map[device.Platform][]byte{}
		awaitGPUs = emit.StartGPUs(j.unit, j.offloads, !j.options.Readable)
	}
	if len(j.unit.Sites) > 0 || result.HasKernels {
		result.CPU = emit.CPU(j.cpu.Program, j.offloads, awaitGPUs, !j.options.Readable)
		if j.options.Checked {
			result.CPU = check.Complete(result.CPU, j.unit)
		}
	}
	for i, source := range awaitGPUs() {
		program := j.offloads.Programs[i]
		result.GPU[program.Platform] = source.Whole()
		result.CallsOtherFiles = result.CallsOtherFiles || program.Imports != nil
	}
	return result
}
