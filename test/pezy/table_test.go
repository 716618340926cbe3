package pezy_test

import (
	"fmt"
	"strconv"
	"testing"

	"gangway/test/harness"
)

// limits are a row of the Omni compiler's table.
type limits struct {
	platform                            string
	gangs, workers, lanes, defaultLanes int64
	readOnlyCache                       bool
}

var (
	belowCC30 = limits{"CUDA", 65535, 1024, 1024, 256, false}
	belowCC35 = limits{"CUDA", 1<<31 - 1, 1024, 1024, 256, false}
	fromCC35  = limits{"CUDA", 1<<31 - 1, 1024, 1024, 256, true}
	pezySC    = limits{"PZCL", 8192, 1, 8, 8, false}
)

const sizedLoop = `void copy(int n, const double *restrict x, double *restrict y) {
#pragma acc parallel loop copyin(x[0:n]) copyout(y[0:n]) num_gangs(%d) num_workers(%d) vector_length(%d)
    for (int i = 0; i < n; i++) y[i] = x[i];
}
`

func TestEveryDeviceHasItsLimitsAndDefaults(t *testing.T) {
	for _, c := range []struct {
		flag, standsFor string
		limits
	}{
		{"--device=Fermi", "cc20", belowCC30},
		{"--device=cc21", "cc21", belowCC30},
		{"--device=cc30", "cc30", belowCC35},
		{"--device=cc32", "cc32", belowCC35},
		{"--device=cc35", "cc35", fromCC35},
		{"--device=Kepler", "cc35", fromCC35},
		{"--device=Maxwell", "cc52", fromCC35},
		{"--device=Pascal", "cc60", fromCC35},
		{"--device=Volta", "cc70", fromCC35},
		{"--device=PEZYSC", "PEZYSC", pezySC},
		{"--device=pezy-sc", "PEZYSC", pezySC},
		{"--platform=PZCL", "PEZYSC", pezySC},
	} {
		t.Run(c.flag, func(t *testing.T) {
			t.Parallel()
			most := write(t, "most.c", fmt.Sprintf(sizedLoop, c.gangs, c.workers, c.lanes))
			output := translate(t, "--emit=cpu", c.flag, most)
			expect(t, output.Stderr, `^$`)
			expect(t, output.Stdout, fmt.Sprintf(`\.platform = GW_%s, .*\.default_lanes = %d,`, c.platform, c.defaultLanes))

			more := write(t, "more.c", fmt.Sprintf(sizedLoop, c.gangs+1, c.workers+1, c.lanes+1))
			longest := "--default-veclen=" + strconv.FormatInt(c.lanes, 10)
			output = translate(t, map[string]string{"CUDA": "--emit=cuda", "PZCL": "--emit=pzcl"}[c.platform], c.flag, longest, more)
			excess := func(what string, most int64) string {
				return fmt.Sprintf(`more.c:2:\d+: warning: the %s is %d, but on %s a launch has at most %d\n`, what, most+1, c.standsFor, most)
			}
			expect(t, output.Stderr, excess("number of gangs", c.gangs), excess("number of workers", c.workers), excess("vector length", c.lanes))
			expect(t, output.Stdout, map[bool]string{false: "!"}[c.readOnlyCache]+`gw_read_only\(x_`)

			for _, length := range []int64{0, c.lanes + 1} {
				flag := "--default-veclen=" + strconv.FormatInt(length, 10)
				expectFailure(t, fmt.Sprintf(`^gangcc: error: %s is out of range: .* from 1 to %d\n$`, flag, c.lanes), nil, harness.Tool(t, "gangcc"), flag, c.flag, "-fsyntax-only", most)
			}
		})
	}
}

func TestDeviceFlagsTogether(t *testing.T) {
	t.Parallel()
	gangcc, gangfc := harness.Tool(t, "gangcc"), harness.Tool(t, "gangfc")
	const fortran = "../programs/testdata/fortran_pacing.f90"
	expectFailure(t, `unknown device 'PEZYSC9'; the known ones are cc20, .*Fermi, .*PEZYSC\n$`, nil, gangcc, "--device=PEZYSC9", "-fsyntax-only", scale)
	expectFailure(t, `unknown device 'cc10'`, nil, gangfc, "--device=cc10", "-fsyntax-only", fortran)
	expectFailure(t, `from 1 to 8\n$`, nil, gangfc, "--device=PEZYSC", "--default-veclen=9", "-fsyntax-only", fortran)
	expectFailure(t, `--device=PEZYSC needs PZCL`, nil, gangcc, "--platform=CUDA", "--device=PEZYSC", "-fsyntax-only", scale)
	expectFailure(t, `names only the host`, nil, gangcc, "-acc=host", "--device=PEZYSC", "-fsyntax-only", scale)

	expect(t, translate(t, "--emit=cpu", "--device=PEZYSC", scale).Stdout, `GW_PZCL,`, `!GW_CUDA,`, `!GW_OPENCL,`)
	expect(t, translate(t, "--emit=cpu", "--device=PEZYSC,Volta", "--default-veclen=64", scale).Stdout,
		`GW_CUDA, .*default_lanes = 64,`, `GW_PZCL, .*default_lanes = 8,`, `!GW_OPENCL,`)
	expect(t, translate(t, "--emit=cuda", "--device=Volta", "--no-ldg", scale).Stdout, `!gw_read_only\(x_`)
	expect(t, translate(t, "--emit=pzcl", "--device=PEZYSC", "--ldg", scale).Stderr, `--ldg has no effect: PEZYSC has no read-only cache`)
	expect(t, translate(t, "--emit=pzcl", "--device=PEZYSC", "-DSIZES=vector(32)", scale).Stderr, `vector length is 32, but on PEZYSC`)
}
