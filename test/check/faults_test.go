package check_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const faultStatus = 66

var marker = regexp.MustCompile(`(?://|!) (other|[a-z-]+: .*)$`)

// An expectation is what the one report of a program must hold.
type expectation struct {
	place, kind, text, fix string
	others                 []string
}

func expectationOf(t *testing.T, path string) (want expectation) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(text), "\n") {
		match := marker.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		place := fmt.Sprintf("%s:%d: ", path, i+1)
		switch key, value, _ := strings.Cut(match[1], ": "); key {
		case "other":
			want.others = append(want.others, place)
		case "fix":
			want.fix = value
		default:
			want.place, want.kind, want.text = place, key, value
		}
	}
	if want.place == "" || want.fix == "" {
		t.Fatalf("%s marks no fault, or no fix", path)
	}
	return want
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

func (want expectation) judge(t *testing.T, output harness.Output, err error) {
	t.Helper()
	report, counted := strings.CutSuffix(output.Stderr, "gangway: the check found 1 fault\n")
	heading, rest, _ := strings.Cut(report, "\n")
	notes, fix, _ := strings.Cut(rest, "  fix: ")
	ok := counted && statusOf(err) == faultStatus && strings.HasPrefix(heading, "gangway: "+want.place+"error: ") &&
		strings.HasSuffix(heading, " ["+want.kind+"]") && strings.Contains(heading, want.text) && strings.Contains(fix, want.fix) &&
		!slices.ContainsFunc(want.others, func(place string) bool { return !strings.Contains(notes, "  "+place) })
	if !ok {
		t.Errorf("want %q\ngot status %d and\n%s", want, statusOf(err), output.Stderr)
	}
}

func build(t *testing.T, compiler string, args ...string) string {
	t.Helper()
	executable, _ := harness.Compile(t, compiler, append([]string{"-fsanitize=acc", "-w"}, args...)...)
	return executable
}

func requireClean(t *testing.T, settings []string, executable string) harness.Output {
	t.Helper()
	output := harness.Run(t, settings, executable)
	if output.Stderr != "" {
		t.Errorf("a correct program printed\n%s", output.Stderr)
	}
	return output
}

func testTwins(t *testing.T, compiler, path string, settings []string, flags ...string) {
	output, err := harness.Try(t, settings, build(t, compiler, slices.Concat([]string{path}, flags)...))
	expectationOf(t, path).judge(t, output, err)
	requireClean(t, settings, build(t, compiler, slices.Concat([]string{path, "-DFIXED"}, flags)...))
}

func eachSource(t *testing.T, pattern string, test func(t *testing.T, path string)) {
	paths, err := filepath.Glob(pattern)
	if err != nil || paths == nil {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path)
		})
	}
}

// withCompilers runs a test under the usual compiler for a source, or in a full run under each.
func withCompilers(t *testing.T, path string, test func(t *testing.T, compiler string)) {
	switch {
	case !harness.Full():
		test(t, harness.GPUCompilerFor(t, path))
	case harness.IsFortran(path):
		harness.EachFortranCompiler(t, test)
	default:
		harness.EachCompiler(t, test)
	}
}

func TestFaults(t *testing.T) {
	eachSource(t, "testdata/faults/*", func(t *testing.T, path string) {
		withCompilers(t, path, func(t *testing.T, compiler string) {
			testTwins(t, compiler, path, nil, "-O2")
			if harness.Full() {
				testTwins(t, compiler, path, nil, "-O0")
			}
		})
	})
}

func TestMPI(t *testing.T) {
	eachSource(t, "testdata/mpi/*", func(t *testing.T, path string) {
		wrapper := harness.Require(t, map[bool]string{false: "mpicc", true: "mpif90"}[harness.IsFortran(path)])
		flags := strings.Fields(harness.Run(t, nil, wrapper, "-show").Stdout)[1:]
		// One process, which starts no daemon and opens no network.
		alone := []string{"OMPI_MCA_ess_singleton_isolated=1", "OMPI_MCA_btl=self", "OMPI_MCA_pml=ob1"}
		testTwins(t, harness.GPUCompilerFor(t, path), path, alone, flags...)
	})
}
