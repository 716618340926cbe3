package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gangway/test/cuda"
)

var (
	// Devices lists the device types that run the host compiler's kernels.
	Devices = []string{"host", "discrete"}
	// GPUs lists the others: opencl, which runs on PoCL, and nvidia and pezy, which run on test doubles.
	GPUs = []string{"opencl", "nvidia", "pezy"}
)

// GPUCompiler is the one host compiler with which programs run on GPUs. Their kernels are slow to
// build, and the same under any other.
const GPUCompiler = "gcc"

// GPUFortranCompiler is the same for Fortran.
const GPUFortranCompiler = "gfortran"

// GPUCompilerFor gives whichever of the two is for a source, and requires it.
func GPUCompilerFor(t testing.TB, source string) string {
	t.Helper()
	if IsFortran(source) {
		return Require(t, GPUFortranCompiler)
	}
	return Require(t, GPUCompiler)
}

// DevicesFor lists the device types on which a program from a host compiler must give the same answers.
func DevicesFor(compiler string) []string {
	if compiler == GPUCompiler || compiler == GPUFortranCompiler {
		return slices.Concat(Devices, GPUs)
	}
	return Devices
}

// Full reports whether GANGWAY_TEST_FULL asks for the slow forms of the GPU tests.
func Full() bool { return os.Getenv("GANGWAY_TEST_FULL") != "" }

// A Way is settings under which a program runs on a device.
type Way struct {
	Name     string
	Settings []string
}

// Ways gives each way in which a program must give the same answers on a device type.
func Ways(t testing.TB, device string) []Way {
	t.Helper()
	way := func(name string, settings ...string) Way {
		return Way{name, append([]string{"ACC_DEVICE_TYPE=" + device}, settings...)}
	}
	switch device {
	case "opencl":
		RequireFile(t, "/etc/OpenCL/vendors/pocl.icd")
		// Otherwise PoCL builds each kernel again for every size of block.
		settings := []string{"OCL_ICD_VENDORS=pocl.icd", "POCL_WORK_GROUP_SPECIALIZATION=0"}
		if !Full() {
			// Optimising is most of PoCL's time, and Oclgrind and NVRTC optimise the same kernels.
			settings = append(settings, "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable")
		}
		return []Way{way("pocl", settings...)}
	case "nvidia":
		// A missing barrier shows in at least one of the two orders.
		double := cuda.Double(t)
		return []Way{way("forward", double...), way("reverse", append(slices.Clone(double), "CUDA_DOUBLE_ORDER=reverse")...)}
	case "pezy":
		// A chip of the real size takes the double long, and a small one gives each thread more iterations.
		sdk := cuda.PZSDK(t)
		ways := []Way{way("reverse", append(slices.Clone(sdk), "CUDA_DOUBLE_ORDER=reverse", "PZCL_DOUBLE_THREADS=256")...)}
		if Full() {
			ways = append(ways, way("forward", sdk...))
		}
		return ways
	}
	// Three threads leave a remainder in most loops, and a threshold of zero sends even the shortest
	// loops to the threads. On a processor with AVX-512, only a limit brings out the code for AVX2.
	return []Way{
		way("one", "ACC_NUM_CORES=1", "GANGWAY_VECTOR_BITS=256"),
		way("three", "ACC_NUM_CORES=3"),
		way("eager", "ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0"),
	}
}

// Oclgrind runs a program on the opencl device of that simulator, and gives its log of races, bad
// accesses and misuse of the API. The simulator's exit status tells nothing of those.
func Oclgrind(t testing.TB, settings []string, program string) (output Output, log string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "oclgrind.log")
	output = Run(t, append([]string{"ACC_DEVICE_TYPE=opencl"}, settings...),
		Require(t, "oclgrind"), "--data-races", "--check-api", "--max-errors", "5", "--log", path, program)
	text, err := os.ReadFile(path)
	// There is no log if every region stayed on the host.
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return output, string(text)
}

// NVRTC gives the setting under which the real NVRTC is found.
func NVRTC(t testing.TB) string {
	t.Helper()
	return "CUDA_HOME=" + cuda.Toolkit(t)
}
