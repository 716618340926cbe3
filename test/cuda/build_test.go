package cuda_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gangway/libgangway"
	"gangway/test/cuda"
	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// noToolkit hides the toolkits that the developer's environment names.
var noToolkit = []string{"LD_LIBRARY_PATH=", "CUDA_HOME=", "CUDA_PATH=", "CONDA_PREFIX="}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func write(t *testing.T, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// build links C sources, which are named from a folder that holds the runtime's, its tests' and ours.
func build(t *testing.T, sources ...string) (program string) {
	t.Helper()
	folder := t.TempDir()
	check(t, os.CopyFS(folder, libgangway.Files))
	check(t, os.CopyFS(folder, os.DirFS("../runtime/testdata")))
	check(t, os.CopyFS(filepath.Join(folder, "cuda"), os.DirFS("testdata")))
	program = filepath.Join(folder, "program")
	arguments := []string{
		"-std=gnu11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror", "-fPIC", "-fopenmp", "-fsanitize=undefined",
		"-fno-sanitize-recover=all", "-I" + folder, "-I" + filepath.Join(folder, "include"), "-o", program,
	}
	for _, source := range sources {
		arguments = append(arguments, filepath.Join(folder, source))
	}
	harness.Run(t, nil, harness.Require(t, "gcc"), append(arguments, "-ldl", "-lm")...)
	return program
}

// withKernels gives the double's settings, with testdata/kernels.cu compiled for it.
func withKernels(t *testing.T) []string {
	t.Helper()
	image := filepath.Join(t.TempDir(), "kernels.cubin")
	harness.Run(t, cuda.Double(t), build(t, "probe/cubin.c"), "90", "fast", "testdata/kernels.cu", image)
	return slices.Concat(noToolkit, cuda.Double(t), []string{"KERNELS=" + image})
}

// expect checks a program's exit status, and matches the whole of its standard error.
func expect(t *testing.T, status int, pattern string, settings []string, program string, args ...string) harness.Output {
	t.Helper()
	output, err := harness.Try(t, settings, program, args...)
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		check(t, err)
	}
	if got != status || !regexp.MustCompile(`\A(?:`+pattern+`)\z`).MatchString(output.Stderr) {
		t.Errorf("want status %d and standard error /%s/\ngot status %d and:\n%s", status, pattern, got, output.Stderr)
	}
	return output
}

// runCases runs each case of check.h that the program lists.
func runCases(t *testing.T, program string, settings []string) {
	listing := harness.Run(t, settings, program).Stdout
	if listing == "" {
		t.Fatal("the program lists no cases")
	}
	for line := range strings.Lines(listing) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		status, err := strconv.Atoi(fields[2])
		check(t, err)
		t.Run(fields[0], func(t *testing.T) {
			expect(t, status, fields[3], slices.Concat(settings, strings.Fields(fields[1])), program, fields[0])
		})
	}
}

// realFile finds a file of the real toolkit, in one of the folders where its packagings put that.
func realFile(t *testing.T, pattern string) string {
	t.Helper()
	for _, folder := range []string{"include", "lib64", "lib", "targets/*/include"} {
		if found, _ := filepath.Glob(filepath.Join(cuda.Toolkit(t), folder, pattern)); found != nil {
			return found[0]
		}
	}
	t.Fatalf("%s has no %s", cuda.Toolkit(t), pattern)
	return ""
}

// skipIfInstalled is for tests of what happens with no other NVRTC, which the search would find.
func skipIfInstalled(t *testing.T) {
	t.Helper()
	for _, pattern := range []string{"/usr/local/cuda*/lib*", "/opt/cuda/lib*", "/usr/lib*", "/usr/lib/*"} {
		if found, _ := filepath.Glob(pattern + "/libnvrtc.so*"); found != nil {
			t.Skipf("%s is installed, and cannot be hidden", found[0])
		}
	}
}
