package builds_test

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gangway/test/harness"
)

// oneMachine keeps Open MPI to shared memory and the loopback interface, as any user and on any number of cores.
var oneMachine = []string{
	"OMPI_MCA_plm=isolated", "OMPI_MCA_ras=^slurm,tm,gridengine", "OMPI_MCA_oob_tcp_if_include=lo", "OMPI_MCA_pml=ob1",
	"OMPI_MCA_btl=self,vader", "OMPI_MCA_btl_vader_single_copy_mechanism=none", "OMPI_MCA_rmaps_base_oversubscribe=1",
	"OMPI_MCA_mpi_yield_when_idle=1", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
}

func mpirun(t *testing.T, settings []string, ranks int, args ...string) harness.Output {
	t.Helper()
	// Launchers that start together race to make the folder for their sessions.
	own := []string{"OMPI_MCA_orte_tmpdir_base=" + t.TempDir()}
	return harness.Run(t, slices.Concat(oneMachine, own, settings), harness.Require(t, "mpirun"), append([]string{"-n", strconv.Itoa(ranks)}, args...)...)
}

func buildHalo(t *testing.T, wrapper, source string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "halo")
	output := harness.Run(t, append(onPath(t), "OMPI_CC=gangcc", "OMPI_FC=gangfc"), harness.Require(t, wrapper),
		"-O2", "-Wall", "-Wextra", "-Werror", filepath.Join("../../examples/mpi", source), "-o", program)
	if output.Stderr != "" {
		t.Errorf("the build said:\n%s", output.Stderr)
	}
	return program
}

// halo runs the example, and checks its answer and that the ranks took the devices in turn.
func halo(t *testing.T, settings []string, ranks, devices int, args ...string) harness.Output {
	t.Helper()
	output := mpirun(t, settings, ranks, args...)
	peak := math.Pow(1-0.8*(1-math.Cos(math.Pi/64)), 100)
	wants := []string{fmt.Sprintf("peak %.9f, matching the exact solution\n", peak)}
	for rank := range ranks {
		wants = append(wants, fmt.Sprintf("rank %d uses device %d: ", rank, rank%devices))
	}
	for _, want := range wants {
		if !strings.Contains(output.Stdout, want) {
			t.Errorf("%d ranks with %v printed\n%swithout %q", ranks, settings, output.Stdout, want)
		}
	}
	return output
}

func TestHaloExchange(t *testing.T) {
	t.Parallel()
	for wrapper, source := range map[string]string{"mpicc": "halo.c", "mpif90": "halo.f90"} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			program := buildHalo(t, wrapper, source)
			for _, ranks := range []int{1, 2, 4} {
				halo(t, []string{"ACC_DEVICE_TYPE=discrete", "GANGWAY_DISCRETE_DEVICES=3"}, ranks, 3, program)
				// The shell stays as a wrapper between the launcher and its rank.
				output := halo(t, nil, ranks, 1, "--bind-to", "none", "sh", "-c", `"$0" && exit`, program)
				expectFairShares(t, ranks, output.Stdout)
			}
			if source == "halo.c" {
				t.Run("cold cache", func(t *testing.T) { testColdCache(t, program) })
			}
		})
	}
}

var threadCount = regexp.MustCompile(`(\d+) threads?\n`)

// expectFairShares takes GOMAXPROCS for the least that a quota might leave.
func expectFairShares(t *testing.T, ranks int, output string) {
	t.Helper()
	least, most := max(1, min(runtime.GOMAXPROCS(0)-1, runtime.NumCPU())/ranks), max(1, runtime.NumCPU()/ranks)
	counts := threadCount.FindAllStringSubmatch(output, -1)
	for _, count := range counts {
		if threads, _ := strconv.Atoi(count[1]); threads < least || threads > most {
			t.Errorf("one of %d ranks has %d threads, and not %d to %d", ranks, threads, least, most)
		}
	}
	if len(counts) != ranks {
		t.Errorf("%d ranks named their devices so:\n%s", ranks, output)
	}
}

// testColdCache has the ranks compile the same kernels at once. What they leave must serve the next run.
func testColdCache(t *testing.T, program string) {
	cache := t.TempDir()
	settings := harness.Ways(t, "opencl")[0].Settings
	settings = append(settings, "GANGWAY_CACHE="+cache, "POCL_CACHE_DIR="+t.TempDir(), "GANGWAY_TRACE=1")
	const compiling = "compile the kernels"
	if cold := halo(t, settings, 4, 1, program); !strings.Contains(cold.Stderr, compiling) {
		t.Errorf("no rank compiled its kernels")
	}
	if files, _ := filepath.Glob(filepath.Join(cache, "kernels", "*")); len(files) != 1 {
		t.Errorf("the cache holds %v, and not one file", files)
	}
	if warm := halo(t, settings, 1, 1, program); strings.Contains(warm.Stderr, compiling) {
		t.Errorf("the next run compiled its kernels again")
	}
}
