package programs

import (
	"errors"
	"os/exec"
	"regexp"
	"testing"

	"gangway/test/harness"
)

func eachGPUWay(t *testing.T, test func(t *testing.T, settings []string)) {
	for _, device := range harness.GPUs {
		t.Run(device, func(t *testing.T) {
			t.Parallel()
			for _, way := range harness.Ways(t, device) {
				t.Run(way.Name, func(t *testing.T) { test(t, way.Settings) })
			}
		})
	}
}

// The double fails a kernel whose threads do not all reach a barrier.
func TestARegionCanEndTheProgram(t *testing.T) {
	executable, _ := harness.Compile(t, harness.Require(t, harness.GPUCompiler), "special/endings.c")
	const stack = `: error: a private array does not fit on the stack\n.* raise GANGWAY_STACK_BYTES`
	eachGPUWay(t, func(t *testing.T, settings []string) {
		if got := harness.Run(t, settings, executable, "none").Stdout; got != "gang 1\nnone  2415\n2415\nfinished\n" {
			t.Errorf("with no failure it printed\n%s", got)
		}
		for _, c := range []struct {
			ending         string
			status         int
			stdout, stderr string
		}{
			{"lane", 1, ``, `endings.c:51: error: the assertion 'ending != LANE \|\| v != 65' failed\n$`},
			{"worker", 1, ``, `endings.c:48: error: the assertion 'ending != WORKER`},
			{"gang", 1, `^gang 1\n`, `endings.c:45: error: the assertion 'ending != GANG`},
			{"routine", 1, ``, `endings.c:16: error: abort was called\n$`},
			{"team_routine", 1, ``, `endings.c:34: error: the assertion 'ending != TEAM_ROUTINE`},
			{"exit", 7, ``, `^$`},
			{"lane_stack", 1, `lane_stack  2415\n$`, `endings.c:67` + stack},
			{"gang_stack", 1, `gang_stack  2415\n$`, `endings.c:64` + stack},
			{"routine_stack", 1, `routine_stack  2415\n$`, `endings.c:24` + stack},
			{"guard", 1, `\n2415\n$`, `endings.c:87: error: the assertion 'at < V' failed\n$`},
		} {
			output, err := harness.Try(t, settings, executable, c.ending)
			if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != c.status ||
				!regexp.MustCompile(c.stdout).MatchString(output.Stdout) || !regexp.MustCompile(c.stderr).MatchString(output.Stderr) {
				t.Errorf("%s: want status %d, output like %q and an error like %q; got %v\n%s", c.ending, c.status, c.stdout, c.stderr, err, output.Stdout)
			}
		}
	})
}

func TestTripCountsBeyond32Bits(t *testing.T) {
	device := "host"
	if harness.Full() { // PoCL needs its optimiser for this
		device = "opencl"
	}
	executable, _ := harness.Compile(t, harness.Require(t, harness.GPUCompiler), "special/long_loop.c")
	if got := harness.Run(t, harness.Ways(t, device)[0].Settings, executable).Stdout; got != "4294967296 4294967298 1\n" {
		t.Errorf("it printed %s", got)
	}
}
