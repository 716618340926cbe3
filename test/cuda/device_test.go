package cuda_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

// library copies one of the double's libraries, and the headers that it needs, into a folder.
func library(t *testing.T, folder, original, name string) (path string) {
	t.Helper()
	double := strings.TrimPrefix(cuda.Double(t)[0], "LD_LIBRARY_PATH=")
	headers, err := filepath.Glob(filepath.Join(double, "*.h"))
	check(t, err)
	check(t, os.MkdirAll(folder, 0o700))
	for _, header := range headers {
		check(t, os.WriteFile(filepath.Join(folder, filepath.Base(header)), []byte(read(t, header)), 0o600))
	}
	path = filepath.Join(folder, name)
	check(t, os.WriteFile(path, []byte(read(t, filepath.Join(double, original))), 0o600))
	return path
}

// driverAlone gives the setting under which there is a GPU, but no NVRTC beside it.
func driverAlone(t *testing.T) string {
	return "LD_LIBRARY_PATH=" + filepath.Dir(library(t, t.TempDir(), "libcuda.so.1", "libcuda.so.1"))
}

// toolkit gives a prefix with the double's NVRTC at this path.
func toolkit(t *testing.T, path string) string {
	prefix := t.TempDir()
	library(t, filepath.Join(prefix, filepath.Dir(path)), "libnvrtc.so.13", filepath.Base(path))
	return prefix
}

// A device is the program of C cases, and the settings under which it runs on the double.
type device struct {
	program  string
	settings []string
}

func (d device) with(settings ...string) []string { return slices.Concat(d.settings, settings) }

func TestTheDevice(t *testing.T) {
	t.Parallel()
	d := device{
		build(t, "core/runtime.c", "check.c", "sites.c", "gpu/programs.c", "cuda/driver.c", "cuda/transfers.c", "cuda/sharing.c", "cuda/launches.c"),
		append(withKernels(t), "ACC_DEVICE_TYPE=nvidia", "GANGWAY_CACHE="+t.TempDir()),
	}
	t.Run("cases", func(t *testing.T) { runCases(t, d.program, d.settings) })
	t.Run("choice of NVRTC", d.testChoiceOfNVRTC)
	t.Run("unusable", d.testUnusable)
	t.Run("absent", d.testAbsent)
	t.Run("real NVRTC", d.testRealNVRTC)
	t.Run("cache", d.testCache)
}

func (d device) testChoiceOfNVRTC(t *testing.T) {
	driver, twelve, thirteen := driverAlone(t), toolkit(t, "lib64/libnvrtc.so.12"), toolkit(t, "lib/libnvrtc.so.13")
	for _, test := range []struct {
		name     string
		settings []string
		options  string // only version 13 is given --no-cache
	}{
		{"CUDA_HOME", []string{driver, "CUDA_HOME=" + twelve, "CUDA_PATH=" + thirteen}, "sm_90 .*int128"},
		{"CUDA_PATH", []string{driver, "CUDA_PATH=" + thirteen, "CONDA_PREFIX=" + twelve}, "sm_90 .*--no-cache"},
		{"CONDA_PREFIX", []string{driver, "CONDA_PREFIX=" + twelve}, "sm_90 .*int128"},
		{"an old GPU", []string{"CUDA_DOUBLE_ARCHITECTURE=70", "CUDA_HOME=" + twelve}, "sm_70 .*int128"},
		{"an old driver", []string{"CUDA_DOUBLE_DRIVER=12040", "CUDA_HOME=" + twelve}, "sm_90 .*int128"},
		{"a new GPU", []string{"CUDA_DOUBLE_ARCHITECTURE=150"}, "compute_121 .*--no-cache"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if test.settings[0] == driver {
				skipIfInstalled(t)
			}
			settings := d.with(append(test.settings, "CUDA_DOUBLE_TRACE=1", "GANGWAY_CACHE="+t.TempDir())...)
			expect(t, 0, `(cu.*\n)*nvrtcCompileProgram --gpu-architecture=`+test.options+`\n(cu.*\n)*`, settings, d.program, "one_region")
			expect(t, 0, `(cu.*\n)*`, settings, d.program, "one_region") // from the cache
		})
	}
}

// Each is one line: an error if nvidia was asked for, and otherwise a warning.
func (d device) testUnusable(t *testing.T) {
	ancient := filepath.Join(t.TempDir(), "libcuda.so.1")
	harness.Run(t, nil, harness.Require(t, "gcc"), "-shared", "-fPIC", write(t, "old.c", "int cuInit(void) { return 0; }"), "-o", ancient)
	for _, test := range []struct{ name, setting, message string }{
		{"mismatch", "CUDA_DOUBLE_INIT_ERROR=803", "does not start: .*803; .*differ in version, so reboot"},
		{"compat", "CUDA_DOUBLE_INIT_ERROR=804", "does not start: .*compat directory"},
		{"fabric", "CUDA_DOUBLE_INIT_ERROR=802", "does not start: .*nvidia-fabricmanager"},
		{"visible devices", "CUDA_DOUBLE_INIT_ERROR=101", "does not start: .*correct CUDA_VISIBLE_DEVICES"},
		{"address space", "CUDA_DOUBLE_INIT_ERROR=2", "does not start: .*ulimit -v"},
		{"parent", "CUDA_DOUBLE_INIT_ERROR=3", "does not start: .*fork before"},
		{"permission", "CUDA_DOUBLE_INIT_ERROR=304", "does not start: .*access to /dev/nvidia"},
		{"unknown", "CUDA_DOUBLE_INIT_ERROR=999", "does not start: .*nvidia_uvm"},
		{"ancient driver", "LD_LIBRARY_PATH=" + filepath.Dir(ancient), "too old, since it lacks cuDriverGetVersion: install"},
		{"no NVRTC", driverAlone(t), "needs NVRTC, which was not found: install .* no later than 13.0"},
		{"old driver", "CUDA_DOUBLE_DRIVER=12040", "NVRTC 13.0 is too new for the NVIDIA driver, which supports CUDA 12.4: update"},
		{"old GPU", "CUDA_DOUBLE_ARCHITECTURE=70", `NVRTC 13.0 no longer supports this GPU \(sm_70\): .* CUDA 12`},
	} {
		t.Run(test.name, func(t *testing.T) {
			if strings.Contains(test.message, "NVRTC") {
				skipIfInstalled(t)
			}
			expect(t, 1, "gangway: .*error: .*"+test.message+".*\n", d.with(test.setting), d.program, "one_region")
			output := expect(t, 0, "gangway: warning: using .*"+test.message+".*\n", d.with(test.setting, "ACC_DEVICE_TYPE="), d.program, "default_device")
			if strings.HasPrefix(output.Stdout, "nvidia") {
				t.Error("nvidia is still the default")
			}
		})
	}
	for code, cure := range map[string]string{"2": "filled its memory", "46": "have it to itself", "999": "compute mode"} {
		expect(t, 1, "gangway: .*error: nvidia 0 does not start: .*"+cure+".*\n", d.with("CUDA_DOUBLE_CONTEXT_ERROR="+code), d.program, "one_region")
	}
}

func (d device) testAbsent(t *testing.T) {
	for setting, want := range map[string]string{
		"CUDA_DOUBLE_DEVICES=1":     `^nvidia\npresent\n`,
		"CUDA_DOUBLE_DEVICES=0":     `\nthe NVIDIA driver finds no GPU`,
		"CUDA_DOUBLE_INIT_ERROR=34": `\nlibcuda.so.1 is the toolkit's stub`,
	} {
		output := expect(t, 0, "", d.with(setting, "ACC_DEVICE_TYPE="), d.program, "default_device")
		if !regexp.MustCompile(want).MatchString(output.Stdout) {
			t.Errorf("with %s, want /%s/, got %q", setting, want, output.Stdout)
		}
	}
}

// The double cannot run a real cubin, so its refusal shows that the runtime made one.
func (d device) testRealNVRTC(t *testing.T) {
	skipIfInstalled(t)
	settings := d.with(driverAlone(t), "CUDA_HOME="+cuda.Toolkit(t))
	expect(t, 1, "gangway: user.c:10: error: the driver, .* refuses what NVRTC .* made of user.c: .*NO_BINARY_FOR_GPU.*\n", settings, d.program, "one_region")

	partial := t.TempDir()
	check(t, os.Mkdir(partial+"/lib", 0o700))
	check(t, os.Symlink(realFile(t, "libnvrtc.so.*"), partial+"/lib/libnvrtc.so"))
	expect(t, 1, "gangway: user.c:10: error: .* cannot load libnvrtc-builtins.so.*: put that beside it.*\n", append(settings, "CUDA_HOME="+partial), d.program, "one_region")
}

func (d device) testCache(t *testing.T) {
	cache := t.TempDir()
	settings := d.with("GANGWAY_CACHE=" + cache)
	var group sync.WaitGroup
	for range 12 {
		group.Go(func() {
			if _, err := harness.Try(t, settings, d.program, "one_region"); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if files, err := os.ReadDir(filepath.Join(cache, "kernels")); err != nil || len(files) != 1 {
		t.Errorf("want one cached binary, got %v, %v", files, err)
	}
	traced := append(slices.Clone(settings), "GANGWAY_TRACE=1")
	expect(t, 0, "(?s).*load the cached kernels.*", traced, d.program, "one_region")
	expect(t, 0, "(?s).*compile the kernels.*", append(traced, "CUDA_DOUBLE_ARCHITECTURE=80"), d.program, "one_region")
}
