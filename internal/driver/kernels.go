package driver

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"gangway/internal/lower"
	"gangway/internal/translate"
)

// kernelFlags gives the flags of each build of the kernel unit. Without -march there are two, for any
// x86-64 and for one with AVX2, and the generated code chooses between them as it runs. Few processors
// still need the first, so it is built quickly.
func kernelFlags(inv *invocation, tools toolchain, hasKernels bool) [][]string {
	level := inv.last("-O*")
	flags := []string{"-std=gnu11", "-w", "-fPIC", "-fno-lto", "-fno-math-errno", "-fno-trapping-math"}
	if !tools.clang {
		// GCC 12 can distribute a loop across a dependence at -O3, and get a wrong answer.
		// The other two take much of its time on our long loops, and gain nothing there.
		flags = append(flags, "-fno-tree-loop-distribution", "-fno-predictive-commoning", "-fno-var-tracking-assignments")
	}
	if level == "-Ofast" {
		flags = append(flags, "-ffast-math")
	}
	// The vector functions are right only when rounding to nearest.
	if tools.amd64 && tools.glibc > 0 && !inv.ieee && !inv.enabled("rounding-math") {
		flags = append(flags, fmt.Sprint("-DGW_VECTOR_MATH=", tools.glibc))
		if tools.clang {
			flags = append(flags, "-fveclib=libmvec")
		}
	}
	if inv.gpu.managed {
		flags = append(flags, "-DGW_MANAGED")
	}
	if inv.gpu.synchronous {
		flags = append(flags, "-DGW_SYNCHRONOUS")
	}
	flags = append(flags, inv.flagsFor(codegen)...)
	if inv.ieee {
		flags = append(flags, "-ffp-contract=off")
	}
	switch {
	case level == "-O0" || level == "-Og":
		return [][]string{append(flags, level)}
	case inv.checked: // the checks take the time
		return [][]string{append(flags, "-O1")}
	case !hasKernels || !tools.amd64 || inv.has("-march=*", "-mno-avx*"):
		return [][]string{append(flags, "-O3")}
	}
	return [][]string{
		slices.Concat(flags, []string{"-O1", "-DGW_HAS_WIDE"}),
		slices.Concat(flags, []string{"-O3", "-march=x86-64-v3", "-DGW_WIDE"}),
	}
}

// disabledPasses gives the optimisations that the user switched off, and those that would not suit the
// build. Lanes that are off still compute, which traps and sanitizers would notice.
func (b *build) disabledPasses() lower.Passes {
	const rewrites = lower.Inline | lower.Fuse | lower.Interchange | lower.Tile | lower.Vector | lower.Jam | lower.Stream | lower.Crew
	switch level := b.last("-O*"); {
	case level == "-O0" || level == "-Og":
		return b.passesOff | rewrites
	case !b.toolchain.amd64 || b.has("-mno-avx*", "-fsanitize=*", "-ffpe-trap=*", "-ftrapv") || b.enabled("trapping-math"):
		return b.passesOff | lower.Vector | lower.Jam | lower.Stream
	}
	return b.passesOff
}

// startKernels starts the builds of the kernel unit, if there is one. The caller must call await.
func (b *build) startKernels(in *input, folder string, result *translate.Result) (await func() (outputs []string, messages []byte, err error), err error) {
	var builds [][]string
	source := filepath.Join(folder, in.stem()+".kernels.c")
	if result.CPU != nil {
		builds = kernelFlags(b.invocation, b.toolchain, result.HasKernels)
		if err := os.WriteFile(source, result.CPU, 0o600); err != nil {
			return nil, err
		}
		images, err := b.imageFlags(in, folder, result)
		if err != nil {
			return nil, err
		}
		builds[0] = append(builds[0], images...) // the wide build has no descriptors
	}
	// Debug information must not change with the names of the temporary folder and the cache.
	include := b.runtime.path("include")
	common := []string{
		"-I", include, "-fdebug-prefix-map=" + folder + "=.", "-fdebug-prefix-map=" + include + "=gangway",
		b.partStage().flag(), source,
	}
	if in.language.isFortran() {
		common = append(common, b.fortranKernelFlags()...)
	}
	if result.Wraps {
		common = append(common, "-fwrapv")
	}
	if result.MixesTypes {
		common = append(common, "-fno-strict-aliasing")
	}
	if b.stage == toAssembly {
		common = append(common, "-g0") // one assembly file has room for one unit's line table
	}
	outputs, messages, failures := make([]string, len(builds)), make([][]byte, len(builds)), make([]error, len(builds))
	var running sync.WaitGroup
	for i, flags := range builds {
		outputs[i] = filepath.Join(folder, fmt.Sprintf("kernels%d.o", i))
		running.Go(func() {
			_, messages[i], failures[i] = b.ownCompiler(flags...).with(common...).with("-o", outputs[i]).unlessDry().capture()
		})
	}
	return func() ([]string, []byte, error) {
		running.Wait()
		return outputs, bytes.Join(messages, nil), cmp.Or(failures...)
	}, nil
}
