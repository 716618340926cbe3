package cuda_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

var (
	constant = regexp.MustCompile(`\b((?:CU|CUDA|NVRTC)_[A-Z_]+) = (\d+)`)
	// Our own types and constants, but not the struct tags, which must be NVIDIA's.
	declared = regexp.MustCompile(`\b(CU(?:result|device|deviceptr|context|stream|event|module|function)|nvrtc(?:Result|Program)|(?:CU|CUDA|NVRTC)_[A-Z_]+)\b`)
)

func realHeaders(t *testing.T) (flag string) { return "-I" + filepath.Dir(realFile(t, "cuda.h")) }

func assertConstants(t *testing.T, header string) string {
	var text strings.Builder
	for _, match := range constant.FindAllStringSubmatch(header, -1) {
		fmt.Fprintf(&text, "_Static_assert(%s == %s, %[1]q);\n", match[1], match[2])
	}
	if text.Len() == 0 {
		t.Fatal("no constants were found")
	}
	return "#include <cuda.h>\n#include <nvrtc.h>\n" + text.String()
}

// cuda.h renames a function by a macro, so expanding its name gives the symbol to use.
const compareFunctions = `
#include <stdio.h>
#include <string.h>
#define QUOTE(name) #name
#define SAME_TYPE(result, name, parameters) \
    _Static_assert(__builtin_types_compatible_p(__typeof__(&name), result (*) parameters), #name);
#define DRIVER(name, suffix, parameters) SAME_TYPE(our_CUresult, name, parameters) \
    if (strcmp(QUOTE(name), #name suffix) != 0) fprintf(stderr, "%s is %s\n", #name, QUOTE(name));
_Static_assert(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z == CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + 2, "block");
_Static_assert(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z == CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + 2, "grid");
int main(void) { our_CUDA_FUNCTIONS(DRIVER) our_NVRTC_FUNCTIONS(SAME_TYPE) }
`

func TestTheRuntimesDeclarations(t *testing.T) {
	t.Parallel()
	gcc := harness.Require(t, "gcc")
	ours := read(t, "../../libgangway/device/cuda_api.h") + read(t, "../../libgangway/device/cuda_nvrtc.h")
	complaints := func(t *testing.T, header string) string {
		source := write(t, "compare.c", assertConstants(t, header)+declared.ReplaceAllString(header, "our_$1")+compareFunctions)
		if output, err := harness.Try(t, nil, gcc, realHeaders(t), source, "-o", source+".exe"); err != nil {
			return output.Stderr
		}
		return harness.Run(t, nil, source+".exe").Stderr
	}
	if got := complaints(t, ours); got != "" {
		t.Fatal(got)
	}
	for _, slip := range []struct{ right, wrong, complaint string }{
		{"NOT_READY = 600", "NOT_READY = 601", "CUDA_ERROR_NOT_READY"},
		{`cuMemFree, "_v2"`, `cuMemFree, ""`, "cuMemFree is cuMemFree_v2"},
		{"(CUdeviceptr *, size_t)", "(CUdeviceptr *, unsigned)", "cuMemAlloc"},
		{"nvrtcGetPTXSize, (nvrtcProgram, size_t *)", "nvrtcGetPTXSize, (nvrtcProgram, int *)", "nvrtcGetPTXSize"},
	} {
		if got := complaints(t, strings.Replace(ours, slip.right, slip.wrong, 1)); !strings.Contains(got, slip.complaint) {
			t.Errorf("%s went unnoticed: %s", slip.wrong, got)
		}
	}
}

// A definition that differs from NVIDIA's declaration, or that has none, does not compile.
func TestTheDoublesDeclarations(t *testing.T) {
	t.Parallel()
	compiler := harness.Require(t, "g++")
	harness.Run(t, nil, compiler, "-xc", "-fsyntax-only", realHeaders(t), write(t, "constants.c", assertConstants(t, read(t, "double/api.h"))))
	sources, err := filepath.Glob("double/*.cc")
	check(t, err)
	// That file serves kernels, and holds nothing of the API.
	sources = slices.DeleteFunc(sources, func(name string) bool { return name == "double/accesses.cc" })
	harness.Run(t, nil, compiler, append(sources, "-std=c++17", "-fsyntax-only", "-Werror=missing-declarations",
		realHeaders(t), "-DREAL_HEADERS", `-DKERNEL_COMPILER=""`, "-DPOISONS_VARIABLES=0")...)
}
