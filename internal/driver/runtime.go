package driver

import (
	"os"
	"path/filepath"
	"slices"

	"gangway/libgangway"
)

var (
	runtimeFlags = []string{"-std=gnu11", "-O2", "-fPIC", "-fopenmp", "-pthread"}
	// runtimeLibraries follow the runtime's object in a link. The exported symbol is where the copies
	// of the runtime in one process meet.
	runtimeLibraries = []string{"-fopenmp", "-pthread", "-ldl", "-lm", "-Wl,--export-dynamic-symbol=__gangway_runtime_1"}
)

// runtimeSources is the cache's copy of the embedded runtime.
type runtimeSources string

func (r runtimeSources) path(name string) string { return filepath.Join(string(r), name) }

// name is that of the cache entry, which holds a hash of the sources.
func (r runtimeSources) name() string { return filepath.Base(filepath.Dir(string(r))) }

func (b *build) unpackRuntime() (runtimeSources, error) {
	const name = "libgangway"
	sum, err := checksum(libgangway.Files)
	if err != nil {
		return "", err
	}
	root, err := b.cache.file(b.ctx, name, []string{sum}, func(folder string) error {
		return os.CopyFS(filepath.Join(folder, name), libgangway.Files)
	})
	return runtimeSources(root), err
}

// runtimeObject builds the runtime on its first use with this toolchain.
func (b *build) runtimeObject() (string, error) {
	if b.checked {
		return b.cachedProduct("checking.o", "build Gangway's checking runtime", "-c", b.runtime.path("check/runtime.c"))
	}
	return b.cachedProduct("runtime.o", "build Gangway's runtime, which needs OpenMP",
		"-c", b.runtime.path("core/runtime.c"))
}

// deviceProbe builds the program that lists the devices.
func (b *build) deviceProbe() (string, error) {
	object, err := b.runtimeObject()
	if err != nil {
		return "", err
	}
	return b.cachedProduct("devices", "build the program that lists devices",
		append([]string{object, b.runtime.path("probe/devices.c")}, runtimeLibraries...)...)
}

// cubinProbe builds the program that compiles CUDA kernels as the runtime would.
func (b *build) cubinProbe() (string, error) {
	return b.cachedProduct("cubin", "build the program that compiles CUDA kernels", b.runtime.path("probe/cubin.c"), "-ldl")
}

func (b *build) cachedProduct(name, purpose string, args ...string) (string, error) {
	compile := b.ownCompiler(runtimeFlags...).with("-w", "-I", b.runtime.path("include")).with(args...)
	return b.cache.file(b.ctx, name, slices.Concat(b.toolchain.identity, compile.args), func(folder string) error {
		_, err := compile.with("-o", filepath.Join(folder, name)).require(purpose)
		return err
	})
}
