package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// testSuite has GNU's compilers as the only peers.
func testSuite(t *testing.T, needed ...language) suite {
	t.Helper()
	w, err := newWorkshop(t.TempDir(), harness.Environ("ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0", "OMP_WAIT_POLICY=passive"))
	if err != nil {
		t.Fatal(err)
	}
	s := suite{workshop: w, tools: filepath.Dir(harness.Tool(t, "gangcc")), quick: true, size: "tiny", rounds: 1}
	for _, l := range append(needed, c) {
		peer, err := identify(harness.Require(t, languages[l].gnu))
		if err != nil {
			t.Fatal(err)
		}
		s.peers[l] = []compiler{peer}
	}
	return s
}

func testKernels(t *testing.T, names ...string) []kernel {
	t.Helper()
	kernels, err := selectKernels(names)
	if err != nil {
		t.Fatal(err)
	}
	return kernels
}

func TestEachShapeHasTwoKernelsInCAndOneInFortran(t *testing.T) {
	for _, shape := range shapes {
		var counts [languageCount]int
		for _, k := range testKernels(t, shape) {
			counts[k.language]++
		}
		if counts != [languageCount]int{c: 2, fortran: 1} {
			t.Errorf("%s has %v", shape, counts)
		}
	}
}

func TestAnswersAgree(t *testing.T) {
	for _, k := range testKernels(t) {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			s := testSuite(t, k.language)
			r, err := s.measure(k, s.builds(k.language)...)
			if err != nil {
				t.Fatal(err)
			}
			if memoryBound := k.shape == "streams" || k.shape == "sparse"; memoryBound != (r.bytes > 0) || (k.shape == "dense") != (r.flops > 0) {
				t.Errorf("a kernel of the shape %s declares %+v", k.shape, r.facts)
			}
		})
	}
}

func TestProbesDeclareTheirWork(t *testing.T) {
	t.Parallel()
	s := testSuite(t, fortran)
	for l, name := range regionProbes {
		l := language(l)
		if r, err := s.measure(kernel{name: name, language: l}, s.gangway(l), s.gnu(l, plain)); err != nil || r.regions != 5 {
			t.Errorf("%s: got %v regions, and %v", name, r.regions, err)
		}
	}
	if most, err := s.limits(); err != nil || !(most.bytes > 0 && most.flops > 0) {
		t.Errorf("got %+v, and %v", most, err)
	}
}

func edit(t *testing.T, file, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("no %q in %s: %v", old, file, err)
	}
	if err := os.WriteFile(file, []byte(strings.Replace(string(text), old, replacement, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWrongAnswerFails(t *testing.T) {
	t.Parallel()
	s, k := testSuite(t), testKernels(t, "dot")[0]
	edit(t, filepath.Join(s.dir, k.path()), "    return sum;", "#ifdef _OPENMP\n    sum += 1e-6;\n#endif\n    return sum;")
	if _, err := s.measure(k, s.gnu(c, plain), s.gnu(c, openMP)); err == nil || !strings.Contains(err.Error(), "the answer is") {
		t.Errorf("got %v", err)
	}
}

func TestPeerIsRebuiltOnlyAfterAChange(t *testing.T) {
	t.Parallel()
	s, k := testSuite(t), testKernels(t, "dot")[0]
	expect := func(when string, r role, want bool) {
		t.Helper()
		if _, took, err := s.compile(k, s.gnu(c, r), "-c"); err != nil || (took > 0) != want {
			t.Errorf("%s: built is %v, want %v; the error is %v", when, took > 0, want, err)
		}
	}
	expect("at first", openMP, true)
	expect("with no change", openMP, false)
	expect("with other flags", fastMath, true)
	edit(t, filepath.Join(s.dir, k.path()), "1003", "1004")
	expect("with another source", openMP, true)
	edit(t, filepath.Join(s.dir, "kernels/bench.h"), "251", "241")
	expect("with another header", openMP, true)
}

func TestNewestClangIsFound(t *testing.T) {
	dir := t.TempDir()
	for name, version := range map[string]string{"clang": "14.0.6", "clang-9": "9.0.1", "clang-19": "19.1.7", "clang-tidy-20": "20.1.0"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho "+version+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	if got, found := newestOnPath(languages[c].llvm); !found || got.String() != "clang 19" {
		t.Errorf("got %v", got)
	}
	if got, found := newestOnPath(languages[fortran].llvm); found {
		t.Errorf("got %v, where there is no flang", got)
	}
}

// The object holds no runtime, and its host code is built without -march, so only a kernel can match.
func TestSimpleLoopsUseAVX2(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("AVX2 exists only on x86-64")
	}
	objdump := harness.Require(t, "objdump")
	packed := regexp.MustCompile(`\bv(add|sub|mul|fn?m(add|sub)\d+)p[sd]\s.*%ymm`)
	for _, k := range testKernels(t, "triad", "dot", "jacobi", "seismic", "matvec", "wave", "shallow_water") {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			s := testSuite(t, k.language)
			object, _, err := s.compile(k, s.gangway(k.language), "-c")
			if err != nil {
				t.Fatal(err)
			}
			if !packed.MatchString(harness.Run(t, nil, objdump, "-d", object).Stdout) {
				t.Error("the disassembly has no packed arithmetic on ymm registers")
			}
		})
	}
}

func TestAgree(t *testing.T) {
	if !agree(-3, -3+1e-13, 1e-10) || !agree(1, 1.000001, 1e-5) {
		t.Error("answers within the tolerance should agree")
	}
	for _, pair := range [][2]float64{{1, 1.000001}, {1, -1}, {0, 0}, {1, math.NaN()}, {math.Inf(1), math.Inf(1)}} {
		if agree(pair[0], pair[1], 1e-10) {
			t.Errorf("%v should not agree", pair)
		}
	}
}

func TestUnknownKernelListsTheKnownOnes(t *testing.T) {
	if _, err := selectKernels([]string{"dot", "tirad"}); err == nil || !strings.Contains(err.Error(), "triad") {
		t.Errorf("got %v", err)
	}
}
