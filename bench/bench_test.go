package main

import (
	"math"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func testWorkshop(t *testing.T) workshop {
	t.Helper()
	harness.Require(t, "gcc")
	env := harness.Environ("ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0")
	w, err := newWorkshop(t.TempDir(), harness.Tool(t, "gangcc"), env)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAnswersAgree(t *testing.T) {
	names, err := selectKernels(nil)
	if err != nil || len(names) == 0 {
		t.Fatalf("no kernels: %v", err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := testWorkshop(t).measure(name, "tiny", 1); err != nil {
				t.Error(err)
			}
		})
	}
}

// The object holds no runtime, and its host code is built without -march, so only a kernel can match.
func TestSimpleLoopsUseAVX2(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("AVX2 exists only on x86-64")
	}
	objdump := harness.Require(t, "objdump")
	packed := regexp.MustCompile(`\bv(add|sub|mul|fn?m(add|sub)\d+)pd\s.*%ymm`)
	for _, name := range []string{"triad", "dot", "jacobi", "stencil3d", "matvec", "wave"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			object, err := testWorkshop(t).compile(name, gangway, "-c")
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
	if answers := []float64{-3, -3 + 1e-13, -3}; !agree(answers) {
		t.Errorf("%v should agree", answers)
	}
	for _, answers := range [][]float64{{1, 1, 1.000001}, {1, -1}, {1, math.NaN()}, {math.Inf(1), math.Inf(1)}} {
		if agree(answers) {
			t.Errorf("%v should not agree", answers)
		}
	}
}

func TestTable(t *testing.T) {
	got := table([]row{{"a", [...]float64{0.001, 0.002, 0.0005}}, {"b", [...]float64{0.01, 0.08, 0.02}}})
	want := "| `a` | 1.00 | 2.00 | 0.50 | 2.00× | 0.50× |\n" +
		"| `b` | 10.00 | 80.00 | 20.00 | 8.00× | 2.00× |\n" +
		"| **Geometric mean** | | | | **4.00×** | **1.00×** |\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant it to end with\n%s", got, want)
	}
}

func TestUnknownKernelListsTheKnownOnes(t *testing.T) {
	if _, err := selectKernels([]string{"dot", "tirad"}); err == nil || !strings.Contains(err.Error(), "triad") {
		t.Errorf("got %v", err)
	}
}
