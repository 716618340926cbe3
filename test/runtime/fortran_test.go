package runtime_test

import (
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// The programs call the modules directly, so they show faults that the translator's own would hide.
func TestFortranModules(t *testing.T) {
	t.Parallel()
	strict := strings.Fields("-Wall -Wextra -Werror -Wimplicit-interface -Wno-surprising -Wno-function-elimination -Wno-unused-parameter")
	discrete := []string{"ACC_DEVICE_TYPE=discrete", "GANGWAY_DISCRETE_DEVICES=2"}
	harness.EachFortranCompiler(t, func(t *testing.T, compiler string) {
		sites, _ := harness.Compile(t, harness.Require(t, "gcc"), "-c", "-fPIC", "testdata/fortran/sites.c")
		for _, flags := range []string{
			"-O2 -std=f2008 -fsecond-underscore",
			"-std=f2018 -fcheck=all -fdefault-real-8 -fdefault-integer-8 -fno-underscoring -fPIC",
		} {
			compile := func(source string, more ...string) string {
				sources := []string{"testdata/fortran/checks.f90", "testdata/fortran/" + source}
				program, _ := harness.Compile(t, compiler, slices.Concat(strict, strings.Fields(flags), sources, more)...)
				return program
			}
			if got := harness.Run(t, discrete, compile("host.f90", sites)).Stdout; got != "done\n" {
				t.Errorf("with %s it printed %q", flags, got)
			}
			harness.Run(t, discrete, compile("header.f", "-std=f2018"))
			api := compile("api.f90")
			harness.Run(t, discrete, api)
			expect(t, 1, `gangway: acc_copyin: error: the array is not contiguous.*\n`, discrete, api, "strided")
			expect(t, 1, `gangway: acc_copyin: error: .* is not an integer.*\n`, discrete, api, "real")
			expect(t, 1, `gangway: acc_copyin_async: error: .* is missing.*\n`, discrete, api, "queue")
		}
	})
}
