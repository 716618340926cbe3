package cuda_test

import (
	"path/filepath"
	"slices"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

func TestTheDouble(t *testing.T) {
	t.Parallel()
	runCases(t, build(t, "check.c", "cuda/driver.c", "cuda/double.c"), withKernels(t))
}

func TestTheDoubleAcceptsWhatNVRTCDoes(t *testing.T) {
	t.Parallel()
	cubin := build(t, "probe/cubin.c")
	kernel := func(body string) string {
		return `extern "C" __global__ void k(char *c, short *s, long *l, long long *q, float *f, double *d, bool *b) {` + body + `;}`
	}
	for _, test := range []struct {
		name, source string
		valid        bool
	}{
		{"the tests' kernels", read(t, "testdata/kernels.cu"), true},
		{"the whole library", read(t, "testdata/library.cu"), true},
		{"a header", "#include <math.h>\n", false},
		{"atomicAdd of long long", kernel("atomicAdd(q, 1)"), false},
		{"atomicAdd of unsigned long", kernel("atomicAdd((unsigned long *)l, 1)"), false},
		{"atomicSub of 64 bits", kernel("atomicSub((unsigned long long *)q, 1)"), false},
		{"atomicExch of double", kernel("atomicExch(d, 1)"), false},
		{"atomicMax of float", kernel("atomicMax(f, 1)"), false},
		{"atomicCAS of char", kernel("atomicCAS(c, 0, 1)"), false},
		{"atomicCAS of short", kernel("atomicCAS(s, 0, 1)"), false},
		{"atomicOr through volatile", kernel("atomicOr((volatile int *)l, 1)"), false},
		{"__ldg of bool", kernel("*c = __ldg(b)"), false},
		{"__ldg of a pointer", kernel("*c = *__ldg((char **)q)"), false},
		{"a shuffle of a pointer", kernel("*__shfl_sync(1, c, 0) = 0"), false},
		{"too many parameters", `struct A { char c[40000]; }; extern "C" __global__ void k(A a) {}`, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			source := write(t, "source.cu", test.source)
			for name, settings := range map[string][]string{"the double": cuda.Double(t), "NVRTC": {"CUDA_HOME=" + cuda.Toolkit(t)}} {
				_, err := harness.Try(t, slices.Concat(noToolkit, settings), cubin, "90", "fast", source, filepath.Join(t.TempDir(), "out"))
				if (err == nil) != test.valid {
					t.Errorf("%s: want valid = %t, got %v", name, test.valid, err)
				}
			}
		})
	}
}
