package check_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
	"gangway/test/programs"
)

// deliberate counts the faults that end-to-end programs make on purpose: to prove that the device's memory is
// separate, or that a mistake is forgiven.
var deliberate = map[string]int{
	"analysis_barriers": 7, "analysis_valid": 1, "conditions": 4, "data_always": 1, "data_clauses": 6, "data_declare": 1,
	"data_deep_copy": 1, "data_implicit": 1, "data_lifetimes": 6, "data_scalars": 1, "forgive_dependences": 3,
	"forgive_reductions": 5, "forgive_structure": 6, "fortran_api.f90": 1, "fortran_arrays.f90": 1, "fortran_async.f90": 5,
	"fortran_declare.f90": 1, "fortran_derived_types.f90": 1, "fortran_with_c.f90": 2, "routine_files": 2, "routine_teams": 1,
	"several_devices": 2, "pacing": 1, "data_members": 1,
}

var (
	verdict = regexp.MustCompile(`(?m)` + programs.Verdict)
	heading = regexp.MustCompile(`(?m)^gangway: .*: error: .* \[[a-z-]+\]$`)
)

func TestNoFalseReports(t *testing.T) {
	const sample = 4 // unless the run is full
	all, err := programs.All("../programs/testdata")
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range all {
		if !p.PassesOn("discrete") || !harness.Full() && i%sample != 0 {
			continue
		}
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			executable := build(t, harness.GPUCompilerFor(t, p.Path), slices.Concat([]string{"-O1"}, p.Flags, p.Sources)...)
			output, err := harness.Try(t, append([]string{"ACC_NUM_CORES=1"}, p.Env...), executable)
			want := deliberate[p.Name]
			if len(heading.FindAllString(output.Stderr, -1)) != want || !verdict.MatchString(output.Stdout) || statusOf(err) != min(want, 1)*faultStatus {
				t.Errorf("want its verdict and %d reports, got %v\n%s%s", want, err, output.Stdout, output.Stderr)
			}
		})
	}
}

func TestRefusedFlags(t *testing.T) {
	for _, flag := range []string{"-fsanitize=address", "-fsanitize=undefined,thread", "-static"} {
		output, err := harness.Try(t, nil, harness.Tool(t, "gangcc"), "-fsanitize=acc", flag, "-fsyntax-only", "testdata/faults/race_in_place.c")
		if err == nil || !strings.Contains(output.Stderr, "-fsanitize=acc cannot be combined with") {
			t.Errorf("%s gave %v", flag, err)
		}
	}
}
