// Package kernels compiles a kernel unit: the C file that the translator writes for one source, with the CPU's
// kernels and the text of those for GPUs.
//
// [Start] needs only a host compiler, the unit, and the settings that the command line gave, so a unit can be
// compiled again later in the same way. It first has the vendors' compilers make images for the GPUs that were
// named, which go into the unit as data. Then it starts the host compiler, up to three times side by side, and [Build.Wait] gives
// the objects.
package kernels

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// A Unit is a kernel unit to compile.
type Unit struct {
	Source   string            // the path of the user's file, for messages and for the unit's own name
	Code     *translate.Result // if it has no CPU text, nothing is compiled
	Settings flags.KernelSettings
	Folder   string // a temporary folder that no other unit uses
	Assembly bool   // give assembly rather than objects
	// IsOptional is set if the program can do without the unit. A failure is then returned, and not reported.
	IsOptional bool
}

// A Build is a unit's compilation in progress.
type Build struct {
	unit      Unit
	compiler  *toolchain.Compiler
	workspace *toolchain.Workspace
	running   sync.WaitGroup
	variants  []variant
}

// A variant is one run of the host compiler on the unit.
type variant struct {
	output   string
	messages []byte
	failure  error
}

// Start begins to compile a unit with a prepared compiler. Unless it fails, the caller must call Wait or Abandon.
func Start(compiler *toolchain.Compiler, unit Unit) (*Build, error) {
	b := &Build{unit: unit, compiler: compiler, workspace: compiler.Workspace}
	if unit.Code.CPU == nil {
		return b, nil
	}
	name := filepath.Base(unit.Source)
	source := filepath.Join(unit.Folder, strings.TrimSuffix(name, filepath.Ext(name))+".kernels.c")
	if err := os.WriteFile(source, unit.Code.CPU, 0o600); err != nil {
		return nil, err
	}
	images, err := b.imageFlags()
	if err != nil {
		return nil, err
	}
	builds := variantFlags(unit.Settings, compiler.Facts, unit.Code.HasKernels)
	if unit.Code.HasLargeTwins && !unit.Assembly {
		builds = withTwinsApart(builds)
	}
	builds[0] = append(builds[0], images...) // the wide build has no descriptors
	b.variants = make([]variant, len(builds))
	for i, options := range builds {
		v := &b.variants[i]
		v.output = filepath.Join(unit.Folder, fmt.Sprintf("kernels%d.o", i))
		step := compiler.OwnStep(options...).With(b.commonFlags(source)...).With("-o", v.output).UnlessDry()
		b.running.Go(func() { _, v.messages, v.failure = step.Capture() })
	}
	return b, nil
}

// withTwinsApart adds a build for the functions that use the widest vectors, and takes them out of the last one.
func withTwinsApart(builds [][]string) [][]string {
	last := len(builds) - 1
	return append(builds[:last:last],
		slices.Concat(builds[last], []string{"-DGW_HAS_TWINS"}),
		slices.Concat(builds[last], []string{"-DGW_WIDE", "-DGW_TWINS"}))
}

// Wait gives the files that were made. A failure is reported as one of the user's source.
func (b *Build) Wait() ([]string, error) {
	b.running.Wait()
	var outputs []string
	var messages []byte
	var failure error
	for _, v := range b.variants {
		outputs = append(outputs, v.output)
		messages = append(messages, v.messages...)
		failure = cmp.Or(failure, v.failure)
	}
	if process.Debugging() {
		process.Show(messages)
	}
	if failure != nil {
		ours := process.InternalError("the host compiler failed on the kernels: " + failure.Error())
		return nil, b.reject("%v", cmp.Or(b.workspace.Exhaustion(messages), ours))
	}
	return outputs, nil
}

// Abandon waits for the compilers to end, and says nothing of what they made.
func (b *Build) Abandon() { b.running.Wait() }

func (b *Build) reject(format string, args ...any) error {
	if b.unit.IsOptional {
		return fmt.Errorf(format, args...)
	}
	return b.workspace.Reject(b.unit.Source, format, args...)
}

// commonFlags gives the flags that every variant has, with the source.
func (b *Build) commonFlags(source string) []string {
	stage := flags.ToObject
	if b.unit.Assembly {
		stage = flags.ToAssembly
	}
	// Debug information must not change with the names of the temporary folder and the cache.
	headers := b.compiler.Runtime.Headers()
	common := []string{
		"-I", headers, "-fdebug-prefix-map=" + b.unit.Folder + "=.", "-fdebug-prefix-map=" + headers + "=gangway",
		stage.Flag(), source,
	}
	common = append(common, b.unit.Settings.Language...)
	if b.unit.Code.Wraps {
		common = append(common, "-fwrapv")
	}
	if b.unit.Code.MixesTypes {
		common = append(common, "-fno-strict-aliasing")
	}
	if b.unit.Assembly {
		common = append(common, "-g0") // one assembly file has room for one unit's line table
	}
	return common
}

// variantFlags gives the flags of each build of the kernel unit. Without -march there are two, for any
// x86-64 and for one with AVX2, and the generated code chooses between them as it runs. Few processors
// still need the first, so it is built quickly.
func variantFlags(settings flags.KernelSettings, tools toolchain.Facts, hasKernels bool) [][]string {
	level := settings.Level
	options := []string{"-std=gnu11", "-w", "-fPIC", "-fno-lto", "-fno-math-errno", "-fno-trapping-math"}
	if !tools.Clang {
		// GCC 12 can distribute a loop across a dependence at -O3, and get a wrong answer.
		// The other two take much of its time on our long loops, and gain nothing there.
		options = append(options,
			"-fno-tree-loop-distribution", "-fno-predictive-commoning", "-fno-var-tracking-assignments")
	}
	if level == "-Ofast" {
		options = append(options, "-ffast-math")
	}
	// The vector functions are right only when rounding to nearest.
	if tools.AMD64 && tools.Glibc > 0 && !settings.IEEE && !settings.RoundingMath {
		options = append(options, fmt.Sprint("-DGW_VECTOR_MATH=", tools.Glibc))
		if tools.Clang {
			options = append(options, "-fveclib=libmvec")
		}
	}
	if settings.Managed {
		options = append(options, "-DGW_MANAGED")
	}
	if settings.Synchronous {
		options = append(options, "-DGW_SYNCHRONOUS")
	}
	options = append(options, settings.Codegen...)
	if settings.IEEE {
		options = append(options, "-ffp-contract=off")
	}
	switch {
	case level == "-O0" || level == "-Og":
		return [][]string{append(options, level)}
	case settings.Checked: // the checks take the time
		return [][]string{append(options, "-O1")}
	case !hasKernels || !tools.AMD64 || settings.FixedProcessor:
		return [][]string{append(options, "-O3")}
	}
	return [][]string{
		slices.Concat(options, []string{"-O1", "-DGW_HAS_WIDE"}),
		slices.Concat(options, []string{"-O3", "-march=x86-64-v3", "-DGW_WIDE"}),
	}
}
