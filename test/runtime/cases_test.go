package runtime_test

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gangway/test/harness"
)

var (
	suite            = []string{"testdata/check.c", "testdata/sites.c", "testdata/strided.c", "testdata/suite/*.c"}
	addressSanitizer = []string{"-O1", "-g", "-DSANITIZED", "-fopenmp", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"}
	threadSanitizer  = []string{"-O1", "-g", "-DSANITIZED", `-DGW_TEAM="team.c"`, "-fsanitize=thread"}
)

func TestAddressSanitizer(t *testing.T) {
	t.Parallel()
	b := newBuild(t, harness.Require(t, "gcc"), addressSanitizer...)
	runCases(t, b.compile(t, "suite", suite, b.runtime(t)...))
}

func TestThreadSanitizer(t *testing.T) {
	t.Parallel()
	b := newBuild(t, harness.Require(t, "gcc"), threadSanitizer...)
	// Workers are alive when a case ends, and the default is to sleep a second for them.
	runCases(t, b.compile(t, "suite", suite, b.runtime(t)...), "TSAN_OPTIONS=atexit_sleep_ms=0")
}

func TestInternals(t *testing.T) {
	t.Parallel()
	b := newBuild(t, harness.Require(t, "gcc"), slices.Concat(addressSanitizer, []string{"-O0"})...)
	runCases(t, b.compile(t, "internals", []string{"testdata/check.c", "testdata/internals/internals.c"}, "-ldl", "-lm"))
}

func TestEachCompiler(t *testing.T) {
	t.Parallel()
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		b := newBuild(t, compiler, "-O2", "-fopenmp")
		runtime := b.runtime(t)
		t.Run("cases", func(t *testing.T) { runCases(t, b.compile(t, "suite", suite, runtime...)) })
		t.Run("symbols", func(t *testing.T) { checkSymbols(t, runtime[0]) })
		t.Run("headers", func(t *testing.T) { checkHeaders(t, b) })
		t.Run("libraries", func(t *testing.T) { checkLibraries(t, b, runtime) })
		t.Run("tools", func(t *testing.T) { checkTools(t, b, runtime) })
		t.Run("probe", func(t *testing.T) { checkProbe(t, b, runtime) })
	})
}

// runCases is runCommandCases for a program that expects a machine with no GPU.
func runCases(t *testing.T, program string, settings ...string) {
	runCommandCases(t, []string{program}, append(settings, "CUDA_VISIBLE_DEVICES=", "OCL_ICD_VENDORS="+t.TempDir())...)
}

// runCommandCases runs each case of a program written with testdata/check.h, in a process of its own.
func runCommandCases(t *testing.T, command []string, settings ...string) {
	program, args := command[0], command[1:]
	listing := harness.Run(t, settings, program, args...).Stdout
	if listing == "" {
		t.Fatal("the program lists no cases")
	}
	for line := range strings.Lines(listing) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		name, own, pattern := fields[0], strings.Fields(fields[1]), fields[3]
		status, err := strconv.Atoi(fields[2])
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) {
			expect(t, status, pattern, slices.Concat(settings, own, []string{"SCRATCH=" + t.TempDir()}), program, append(slices.Clip(args), name)...)
		})
	}
}

// expect checks a program's exit status, and matches the whole of its standard error.
func expect(t *testing.T, status int, pattern string, settings []string, program string, args ...string) {
	t.Helper()
	output, err := harness.Try(t, settings, program, args...)
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else if err != nil {
		t.Fatal(err)
	}
	if got != status || !regexp.MustCompile(`\A(?:`+pattern+`)\z`).MatchString(output.Stderr) {
		t.Errorf("want status %d and standard error /%s/\ngot status %d and:\n%s", status, pattern, got, output.Stderr)
	}
}

// BenchmarkHotPaths reports thread CPU time: for a region with one clause on each device, and for a
// mapping among a million live ones.
func BenchmarkHotPaths(b *testing.B) {
	built := newBuild(b, harness.Require(b, "gcc"), "-O2", "-fopenmp")
	sources := []string{"testdata/check.c", "testdata/sites.c", "testdata/timing.c"}
	program := built.compile(b, "timing", sources, built.runtime(b)...)
	for b.Loop() {
		for line := range strings.Lines(harness.Run(b, nil, program, "time_hot_paths").Stdout) {
			number, unit, _ := strings.Cut(strings.TrimSpace(line), " ")
			value, err := strconv.ParseFloat(number, 64)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(value, unit)
		}
	}
	b.ReportMetric(0, "ns/op")
}
