package runtime_test

import (
	"embed"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gangway/libgangway"
	"gangway/test/harness"
)

// The C sources are embedded so that Go's test cache notices when they change.
//
//go:embed testdata
var testdata embed.FS

const exportRuntime = "-Wl,--export-dynamic-symbol=__gangway_runtime_1"

// A build is a directory that holds the runtime's sources and the tests', and one way to compile them.
type build struct {
	dir      string
	compiler string
	flags    []string
}

func newBuild(t testing.TB, compiler string, flags ...string) build {
	t.Helper()
	dir := t.TempDir()
	for _, files := range []embed.FS{libgangway.Files, testdata} {
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
	}
	common := []string{
		"-std=gnu11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror", "-fPIC", "-pthread",
		"-I" + dir, "-I" + filepath.Join(dir, "include"), "-I" + filepath.Join(dir, "testdata"),
	}
	return build{dir, compiler, slices.Concat(common, flags)}
}

// sources expands patterns that are relative to the build's directory.
func (b build) sources(t testing.TB, patterns ...string) []string {
	t.Helper()
	var paths []string
	for _, pattern := range patterns {
		matches, err := filepath.Glob(filepath.Join(b.dir, pattern))
		if err != nil || matches == nil {
			t.Fatalf("no source matches %s: %v", pattern, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

// compile makes the file name from the sources that the patterns match, and returns its path.
func (b build) compile(t testing.TB, name string, patterns []string, more ...string) string {
	t.Helper()
	output := filepath.Join(b.dir, name)
	harness.Run(t, nil, b.compiler, slices.Concat(b.flags, b.sources(t, patterns...), more, []string{"-o", output})...)
	return output
}

// runtime compiles the runtime, and returns the arguments that link it.
func (b build) runtime(t testing.TB) []string {
	t.Helper()
	return []string{b.compile(t, "runtime.o", []string{"core/runtime.c"}, "-c"), "-ldl", "-lm", exportRuntime}
}
