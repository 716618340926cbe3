package cuda_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gangway/test/cuda"
)

func TestCubin(t *testing.T) {
	t.Parallel()
	cubin := build(t, "probe/cubin.c")
	source := write(t, "source.cu", `extern "C" __global__ void k(double *p) { int unused; p[0] = p[1] * p[2] + p[3]; }`)
	home, output := t.TempDir(), t.TempDir()
	settings := slices.Concat(noToolkit, []string{"CUDA_HOME=" + cuda.Toolkit(t), "HOME=" + home, "TMPDIR=" + home, "CUDA_CACHE_PATH=" + home})

	t.Run("cubin", func(t *testing.T) {
		expect(t, 0, "", settings, cubin, "90", "fast", source, output+"/k.cubin")
		if !strings.HasPrefix(read(t, output+"/k.cubin"), "\x7fELF") {
			t.Error("the output is not a cubin")
		}
	})
	t.Run("contraction", func(t *testing.T) {
		for mode, fused := range map[string]bool{"fast": true, "exact": false} {
			expect(t, 0, "", settings, cubin, "80", mode, source, output+"/k.ptx")
			ptx := read(t, output+"/k.ptx")
			if strings.Contains(ptx, "fma.rn.f64") != fused || !strings.Contains(ptx, ".target sm_80") || strings.Contains(ptx, "\x00") {
				t.Errorf("%s gave:\n%s", mode, ptx)
			}
		}
	})
	// Left to itself, NVRTC starts the driver to share its cache.
	t.Run("no driver and no stray files", func(t *testing.T) {
		driver := filepath.Dir(library(t, t.TempDir(), "libcuda.so.1", "libcuda.so.1"))
		output := expect(t, 0, "(?s).*", append(slices.Clone(settings), "LD_LIBRARY_PATH="+driver, "LD_DEBUG=files"), cubin, "90", "fast", source, output+"/k.cubin")
		if !strings.Contains(output.Stderr, "libnvrtc-builtins") || strings.Contains(output.Stderr, "libcuda.so") {
			t.Errorf("the wrong libraries were loaded:\n%s", output.Stderr)
		}
		if left, err := os.ReadDir(home); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
	t.Run("failures", func(t *testing.T) {
		expect(t, 4, `.*NVRTC \d+\.\d does not support sm_21\n`, settings, cubin, "21", "fast", source, output+"/none")
		expect(t, 4, `.*does not support sm_999\n`, settings, cubin, "999", "fast", source, output+"/none")
		expect(t, 1, `(?s).*NVRTC_ERROR_COMPILATION.*nonsense.*`, settings, cubin, "90", "fast", write(t, "bad.cu", "nonsense"), output+"/none")
		expect(t, 1, `.*absent.cu: No such file or directory\n`, settings, cubin, "90", "fast", output+"/absent.cu", output+"/none")
		expect(t, 1, `.*/dev/full: No space left on device\n`, settings, cubin, "90", "fast", source, "/dev/full")
		expect(t, 1, `.*usage: .*\n`, settings, cubin, "90x", "fast", source, output+"/none")
		if _, err := os.Stat(output + "/none"); err == nil {
			t.Error("a failure left an output")
		}
	})
	t.Run("no NVRTC", func(t *testing.T) {
		skipIfInstalled(t)
		expect(t, 3, `.*NVRTC was not found\n`, noToolkit, cubin, "90", "fast", source, output+"/none")
	})
}
