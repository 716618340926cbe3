package toolchain

import (
	"os"
	"path/filepath"
	"slices"

	"gangway/internal/driver/cache"
	"gangway/internal/emit/prelude"
	"gangway/libgangway"
)

var (
	runtimeFlags = []string{"-std=gnu11", "-O2", "-fPIC", "-fopenmp", "-pthread"}
	// RuntimeLibraries follow the runtime's object in a link. The exported symbol is where the copies
	// of the runtime in one process meet.
	RuntimeLibraries = []string{"-fopenmp", "-pthread", "-ldl", "-lm",
		"-Wl,--export-dynamic-symbol=__gangway_runtime_1"}
)

// preludesFile is added to the runtime's sources, to define the text that GPU kernels start with.
const preludesFile = "preludes.h"

// Runtime is the cache's copy of the embedded runtime.
type Runtime string

// Headers is the folder of openacc.h, and of the headers that generated code includes.
func (r Runtime) Headers() string { return r.path("include") }

func (r Runtime) path(name string) string { return filepath.Join(string(r), name) }

// Name is that of the cache entry, which holds a hash of the sources.
func (r Runtime) Name() string { return filepath.Base(filepath.Dir(string(r))) }

func (c *Compiler) unpackRuntime() (Runtime, error) {
	const name = "libgangway"
	sum, err := cache.Checksum(libgangway.Files)
	if err != nil {
		return "", err
	}
	root, err := c.cached(name, append(prelude.Symbols(), sum), func(folder string) error {
		if err := os.CopyFS(filepath.Join(folder, name), libgangway.Files); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name, preludesFile), prelude.Definitions(), 0o666)
	})
	return Runtime(root), err
}

// runtimeObject builds the runtime on its first use with this compiler.
func (c *Compiler) runtimeObject(checked bool) (string, error) {
	preludes := c.Runtime.path(preludesFile)
	if checked {
		return c.cachedProduct("checking.o", "build Gangway's checking runtime",
			"-include", preludes, "-c", c.Runtime.path("check/runtime.c"))
	}
	return c.cachedProduct("runtime.o", "build Gangway's runtime, which needs OpenMP",
		"-include", preludes, "-c", c.Runtime.path("core/runtime.c"))
}

// LinkableRuntime gives the runtime's object. The parts of libgomp.a that it needs define acc_ functions
// too, so for a static link they are joined to it beforehand with ours winning. Duplicates in the
// user's own code stay errors.
func (c *Compiler) LinkableRuntime(checked, static bool) (string, error) {
	object, err := c.runtimeObject(checked)
	if err != nil || c.Clang || !static {
		return object, err
	}
	const name = "static.o"
	return c.cached(name, append([]string{object}, c.identity...), func(folder string) error {
		_, err := c.OwnStep("-r", "-nostdlib", "-o", filepath.Join(folder, name), object).
			With("-Wl,--allow-multiple-definition", "-l:libgomp.a").Require("link OpenMP's static library")
		return err
	})
}

// ArithmeticObject gives what sets a program's floating-point environment from its start, as some macros of
// startup/arithmetic.c say.
func (c *Compiler) ArithmeticObject(definitions []string) (string, error) {
	return c.cachedProduct("arithmetic.o", "build the code that sets the floating-point environment",
		append(definitions, "-c", c.Runtime.path("startup/arithmetic.c"))...)
}

// DeviceProbe builds the program that lists the devices.
func (c *Compiler) DeviceProbe() (string, error) {
	object, err := c.runtimeObject(false)
	if err != nil {
		return "", err
	}
	return c.cachedProduct("devices", "build the program that lists devices",
		append([]string{object, c.Runtime.path("probe/devices.c")}, RuntimeLibraries...)...)
}

// CubinProbe builds the program that compiles CUDA kernels as the runtime would.
func (c *Compiler) CubinProbe() (string, error) {
	return c.cachedProduct("cubin", "build the program that compiles CUDA kernels",
		c.Runtime.path("probe/cubin.c"), "-ldl")
}

func (c *Compiler) cachedProduct(name, purpose string, args ...string) (string, error) {
	compile := c.OwnStep(runtimeFlags...).With("-w", "-I", c.Runtime.Headers()).With(args...)
	return c.cached(name, slices.Concat(c.identity, compile.args), func(folder string) error {
		_, err := compile.With("-o", filepath.Join(folder, name)).Require(purpose)
		return err
	})
}
