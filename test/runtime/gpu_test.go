package runtime_test

import (
	"os"
	"slices"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

const openCLHeader = "/usr/include/CL/cl.h"

// gpuSuite is the cases that hold on every GPU.
var gpuSuite = []string{
	"testdata/check.c", "testdata/sites.c", "testdata/gpu/programs.c", "testdata/gpu/launches.c",
	"testdata/gpu/refusals.c", "testdata/gpu/logs.c", "testdata/gpu/memory.c", "testdata/strided.c",
}

// pocl returns the settings under which PoCL, with two devices, is the only OpenCL driver.
func pocl(t *testing.T) []string {
	t.Helper()
	const driver = "/etc/OpenCL/vendors/pocl.icd"
	requireFile(t, driver)
	return []string{"OCL_ICD_VENDORS=" + driver, "POCL_DEVICES=pthread pthread", "POCL_CACHE_DIR=" + t.TempDir()}
}

func requireFile(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func TestGPUs(t *testing.T) {
	t.Parallel()
	b := newBuild(t, harness.Require(t, "gcc"), "-O0", "-g", "-fopenmp", "-fsanitize=undefined", "-fno-sanitize-recover=all")
	runtime := b.runtime(t)
	program := b.compile(t, "opencl", append(slices.Clone(gpuSuite), "testdata/gpu/opencl.c"), runtime...)
	cache := "GANGWAY_CACHE=" + t.TempDir()

	t.Run("pocl", func(t *testing.T) {
		settings := append(pocl(t), cache)
		runCommandCases(t, []string{program}, append(slices.Clone(settings), "ACC_DEVICE_TYPE=opencl")...)

		requireFile(t, openCLHeader)
		sources := []string{"testdata/check.c", "testdata/sites.c", "testdata/gpu/programs.c", "testdata/gpu/disguise.c"}
		link := slices.Concat(runtime, []string{"-rdynamic", "-Wl,--no-as-needed", "-l:libOpenCL.so.1"})
		runCommandCases(t, []string{b.compile(t, "disguise", sources, link...)}, settings...)
	})
	t.Run("nvidia", func(t *testing.T) {
		program := b.compile(t, "nvidia", append(slices.Clone(gpuSuite), "testdata/gpu/nvidia.c"), runtime...)
		runCommandCases(t, []string{program}, slices.Concat(cuda.Double(t), []string{"ACC_DEVICE_TYPE=nvidia", cache})...)
	})
	// Oclgrind has no SVM. It reports on the standard error, which each case matches.
	t.Run("oclgrind", func(t *testing.T) {
		command := []string{harness.Require(t, "oclgrind"), "--data-races", "--uniform-writes", program}
		runCommandCases(t, command, "ACC_DEVICE_TYPE=opencl", cache)
	})
}

func TestOpenCLDeclarations(t *testing.T) {
	t.Parallel()
	requireFile(t, openCLHeader)
	newBuild(t, harness.Require(t, "gcc")).compile(t, "declarations.o", []string{"testdata/gpu/declarations.c"}, "-c")
}
