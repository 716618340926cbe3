package release

import (
	"regexp"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

// expectReport runs the doctor, and requires each pattern to match from the start of some line.
func (s site) expectReport(status int, patterns ...string) {
	s.t.Helper()
	report := s.expect(status, anything, s.tool("gangway"), "doctor")
	for _, pattern := range patterns {
		if !regexp.MustCompile(`(?m)^` + pattern).MatchString(report) {
			s.t.Errorf("the report lacks %s:\n%s", pattern, report)
		}
	}
}

func TestDoctorTriesEverything(t *testing.T) {
	t.Parallel()
	harness.Require(t, "gfortran")
	newSite(t).with(harness.Ways(t, "opencl")[0].Settings...).with(cuda.Double(t)...).expectReport(0,
		`ok +cache +/`, `ok +C compiler +.* is GCC \d\d$`, `ok +OpenMP for C `, `ok +C programs `, `ok +Fortran programs `,
		`ok +CUDA +a region ran on `, `ok +OpenCL +a region ran on `, `absent +OpenCL on AMD .*\n +cure: .*ROCm`)
}

func TestDoctorOnAMachineWithNoGPU(t *testing.T) {
	t.Parallel()
	newSite(t).with("OCL_ICD_VENDORS="+t.TempDir(), "CUDA_VISIBLE_DEVICES=-1", harness.NVRTC(t), "GANGWAY_FC=false").expectReport(1,
		`broken +Fortran compiler .*\n +cure: install gfortran`, `absent +CUDA .*\n +cure: .*nvidia-smi`, `ok +NVRTC `,
		`absent +OpenCL  .*\n +cure: .*pocl`, `gangway: error: broken: Fortran compiler$`)
}

func TestDoctorOnABareMachine(t *testing.T) {
	t.Parallel()
	s := newSite(t).with("GANGWAY_FC=")
	s.with("PATH="+t.TempDir(), "GANGWAY_CC=", "GANGWAY_CACHE=/dev/null/cache").expectReport(1,
		`absent +cache .*\n +cure: set GANGWAY_CACHE`, `broken +C compiler +cannot run the host compiler 'cc'.*\n +cure: install GCC`,
		`absent +Fortran compiler .*\n +cure: install gfortran`, `The devices cannot be checked`, `gangway: error: broken: C compiler$`)

	s.write("no-openmp.sh", `case "$*" in *-fopenmp*) echo 'no omp.h' >&2; exit 1;; esac; exec "$@"`)
	s.with("GANGWAY_CC=sh no-openmp.sh "+harness.Require(t, "clang-19", "clang"), "GANGWAY_FC=false").expectReport(1,
		`ok +C compiler +.* is Clang \d\d$`, `broken +OpenMP for C .*\n +no omp.h\n +cure: .*libomp-\d\d-dev`)
}
