package driver_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

// cubins gives the machine code of each CUDA ELF file that lies inside a file.
func (s sandbox) cubins(name string) (listings []string) {
	s.t.Helper()
	const machineOffset, cudaMachine = 18, 190
	data, err := os.ReadFile(s.path(name))
	s.check(err)
	tools := filepath.Join(cuda.Toolkit(s.t), "bin")
	for at := range len(data) - machineOffset - 2 {
		if !bytes.HasPrefix(data[at:], []byte("\x7fELF")) || binary.LittleEndian.Uint16(data[at+machineOffset:]) != cudaMachine {
			continue
		}
		s.check(os.WriteFile(s.path("found.cubin"), data[at:], 0o666))
		dump := s.command(filepath.Join(tools, "cuobjdump"), "--dump-sass", "found.cubin")
		dump.Env = append(dump.Env, "NVDISASM_PATH="+tools, "PATH="+tools)
		listing, err := dump.CombinedOutput()
		if err != nil {
			s.t.Fatalf("cuobjdump: %v\n%s", err, listing)
		}
		listings = append(listings, string(listing))
	}
	return listings
}

func (s sandbox) expectCubins(name string, architectures ...int) {
	s.t.Helper()
	listings := s.cubins(name)
	if len(listings) != len(architectures) {
		s.t.Fatalf("%s has %d cubins, want those for %v", name, len(listings), architectures)
	}
	for _, architecture := range architectures {
		if !strings.Contains(strings.Join(listings, ""), fmt.Sprintf("code for sm_%d\n", architecture)) {
			s.t.Errorf("%s has no code for sm_%d", name, architecture)
		}
	}
}

func TestNamedArchitecturesAreCompiledAtBuildTime(t *testing.T) {
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		s := newSandbox(t, compiler)
		s.env = append(s.env, harness.NVRTC(t))
		s.expect("", "gangcc", "-c", "sum.c")
		s.expectCubins("sum.o")
		s.expect("", "gangcc", "-gpu=cc80,cc90", "--device=Ampere", "main.c", "sum.c")
		s.expectCubins("a.out", 80, 90)
		s.expect("sum 499500\n", "./a.out")

		s.expect("", "gangcc", "-S", "--device=Turing", "sum.c")
		s.expect("", "gangcc", "main.c", "sum.s")
		s.expectCubins("a.out", 75)
		s.expect("sum 499500\n", "./a.out")

		s.expect("gangcc: note: NVRTC does not support cc35, so kernels will be compiled when the program runs, for the GPU that it finds\n",
			"gangcc", "-c", "-ta=tesla:cc35,cc86", "sum.c", "sum.c")
		s.expectCubins("sum.o", 86)
		s.expect("", "gangcc", "-c", "-gpu=cc80", "--platform=OpenCL", "sum.c")
		s.expectCubins("sum.o")
	})
}

func TestOptionsReachTheCubin(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, harness.Require(t, harness.GPUCompiler))
	s.env = append(s.env, harness.NVRTC(t))
	const name, source = `it's "ödd".c`, `#pragma acc routine seq
double elsewhere(double);
void axpy(int n, double a, const double *x, double *y) {
#pragma acc parallel loop copyin(x[0:n]) copy(y[0:n])
    for (int i = 0; i < n; i++) y[i] += a * CALL(x[i]);
}
`
	s.check(os.WriteFile(s.path(name), []byte(source), 0o666))
	for flag, fused := range map[string]bool{"-gpu=fma": true, "-gpu=nofma": false, "-Kieee": false} {
		s.expect("", "gangcc", "-c", "-DCALL=", "-gpu=cc80", flag, name, "-o", "axpy.o")
		if listings := s.cubins("axpy.o"); len(listings) != 1 || strings.Contains(listings[0], "DFMA") != fused {
			t.Errorf("%s: want one cubin, with fused multiply-add %v, got %v", flag, fused, listings)
		}
	}
	s.expect("", "gangcc", "-c", "-DCALL=", "-gpu=ccall-major", name, "-o", "axpy.o")
	s.expectCubins("axpy.o", 75, 80, 90, 100, 110, 120)
	s.expect("", "gangcc", "-c", "-DCALL=elsewhere", "-gpu=cc80", name, "-o", "axpy.o")
	s.expectCubins("axpy.o")
}
