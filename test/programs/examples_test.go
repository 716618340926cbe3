package programs_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gangway/test/harness"
)

// exampleOutputs holds a pattern for all that each example prints. DEVICE stands for the device type.
var exampleOutputs = map[string]string{
	"async.c":      `the first 1000000 odd numbers add up to 1000000000000\n`,
	"heat.c":       `device: DEVICE \(.+\)\n513 x 513 points, 16000 steps to t = 0\.0122\nerror against the exact solution: \d\.\d\de-06\n`,
	"kernels.c":    `the pulse fades as 8, 4, 2, and adds up to 16\.000000\n`,
	"reductions.c": `area 3\.14159265, peak 4\.0000\nsquares that end in 5, 6, 7: 100000, 200000, 0\nperfect numbers below 10000: 4\n`,
	"routines.c":   `fractions in \(0, 1\] with a denominator up to 1000: 304192\nof those, with 1000 itself: 400\n`,
}

// The examples run one at a time, because heat.c crawls when its threads must share their cores.
func TestExamples(t *testing.T) {
	sources, err := filepath.Glob("../../examples/*.c")
	if err != nil || len(sources) != len(exampleOutputs) {
		t.Fatalf("found the examples %v, but know the output of %d: %v", sources, len(exampleOutputs), err)
	}
	for _, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			executable, _ := harness.Compile(t, harness.Require(t, "gcc"), "-Wall", "-Wextra", "-Werror", source)
			for _, device := range harness.Devices {
				want := `\A` + strings.ReplaceAll(exampleOutputs[filepath.Base(source)], "DEVICE", device) + `\z`
				got := harness.Run(t, []string{"ACC_DEVICE_TYPE=" + device, "OMP_WAIT_POLICY=passive"}, executable).Stdout
				if !regexp.MustCompile(want).MatchString(got) {
					t.Errorf("on %s it printed\n%swhich does not match\n%s", device, got, want)
				}
			}
		})
	}
}
