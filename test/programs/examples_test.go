package programs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gangway/test/harness"
)

// exampleOutputs holds a pattern for all that each example prints. DEVICE stands for the device type.
var exampleOutputs = map[string]string{
	"async.c":       `the first 1000000 odd numbers add up to 1000000000000\n`,
	"heat.c":        `device: DEVICE \(.+\)\n513 x 513 points, 16000 steps to t = 0\.0122\nerror against the exact solution: \d\.\d\de-06\n`,
	"kernels.c":     `the pulse fades as 8, 4, 2, and adds up to 16\.000000\n`,
	"particles.f90": `after half a period, the particle from 1 is at -1\.000\n`,
	"plate.f90":     `the centre is at 25\.0 degrees after \d+ sweeps\n`,
	"reductions.c":  `area 3\.14159265, peak 4\.0000\nsquares that end in 5, 6, 7: 100000, 200000, 0\nperfect numbers below 10000: 4\n`,
	"routines.c":    `fractions in \(0, 1\] with a denominator up to 1000: 304192\nof those, with 1000 itself: 400\n`,
}

// The examples run one at a time, because heat.c crawls when its threads must share their cores.
func TestExamples(t *testing.T) {
	sources, err := filepath.Glob("../../examples/*.[cf]*")
	if err != nil || len(sources) != len(exampleOutputs) {
		t.Fatalf("found the examples %v, but know the output of %d: %v", sources, len(exampleOutputs), err)
	}
	for _, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			executable, want := compileExample(t, source), exampleOutputs[filepath.Base(source)]
			for _, device := range harness.Devices {
				expectOutput(t, want, device, executable, "ACC_DEVICE_TYPE="+device, "OMP_WAIT_POLICY=passive")
			}
			if filepath.Base(source) == "heat.c" {
				executable, want = compileExample(t, smallPlate(t, source)), smallPlateOutput
			}
			for _, device := range harness.GPUs {
				t.Run(device, func(t *testing.T) {
					t.Parallel()
					for _, way := range harness.Ways(t, device) {
						expectOutput(t, want, device, executable, way.Settings...)
					}
				})
			}
		})
	}
}

func compileExample(t *testing.T, source string) string {
	executable, _ := harness.Compile(t, harness.GPUCompilerFor(t, source), "-Wall", "-Wextra", "-Werror", source)
	return executable
}

func expectOutput(t *testing.T, want, device, executable string, settings ...string) {
	t.Helper()
	want = `\A` + strings.ReplaceAll(want, "DEVICE", device) + `\z`
	if got := harness.Run(t, settings, executable).Stdout; !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("with %v it printed\n%swhich does not match\n%s", settings, got, want)
	}
}

const smallPlateOutput = `device: DEVICE \(.+\)\n33 x 33 points, 62 steps to t = 0\.0121\nerror against the exact solution: 1\.05e-03\n`

// smallPlate shrinks heat.c, whose four billion updates are too many for a simulated GPU.
func smallPlate(t *testing.T, source string) string {
	text, err := os.ReadFile(source)
	small := filepath.Join(t.TempDir(), "heat.c")
	if err == nil {
		err = os.WriteFile(small, []byte(strings.Replace(string(text), "N = 513, STEPS = 16000", "N = 33, STEPS = 62", 1)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return small
}
