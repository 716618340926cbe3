package diagnostics_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"gangway/internal/device"
)

// checkSpellings checks a program once for each spelling of a constant, which takes the place of its %s.
func checkSpellings(t *testing.T, name, program string, targets device.Targets, spellings ...string) {
	for _, spelling := range spellings {
		t.Run(name+" "+spelling, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			text := fmt.Sprintf(program, spelling)
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			check(t, path, targets, expectations(text))
		})
	}
}

func TestALimitHoldsHoweverTheSizeIsSpelt(t *testing.T) {
	targets := device.DefaultTargets()
	ampere, _ := device.ArchitectureNamed("cc80")
	targets.Named = []device.Model{ampere.Model()}
	checkSpellings(t, "size.c", `enum { WIDE = 2048 };
void f(double *a) {
#pragma acc parallel loop vector_length(%s) copy(a[0:9]) // warning: vector length is 2048, .* at most 1024
    for (int i = 0; i < 9; i++) a[i] = 0;
}
`, targets, "2048", "(2048)", "2*1024", "2048UL", "0x800", "WIDE")
	checkSpellings(t, "size.f90", `subroutine f(a)
  integer, parameter :: half = 1024
  real a(9)
  !$acc parallel loop vector_length(%s) ! // warning: vector length is 2048, .* at most 1024
  do i = 1, 9
    a(i) = 0
  end do
end
`, targets, "2048", "(2048)", "2048_8", "2 * half")
}

// With several gangs, each of these regions would get a warning.
func TestOneGangIsOneHoweverItIsSpelt(t *testing.T) {
	checkSpellings(t, "race.c", `enum { ONE = 1 };
int main(void) {
    int a[64], sum = 0;
#pragma acc parallel num_gangs(%s) copyout(a) reduction(+:sum)
    {
        sum += 1;
#pragma acc loop
        for (int i = 0; i < 64; i++) a[i] = i;
#pragma acc loop
        for (int i = 0; i < 64; i++) sum += a[63 - i];
    }
    return sum;
}
`, device.DefaultTargets(), "1", "(1)", "1L", "3 - 2", "ONE")
	checkSpellings(t, "serial.f90", `subroutine f(a)
  integer, parameter :: one = 1
  real a(9)
  !$acc parallel num_gangs(%s)
  do i = 2, 9
    a(i) = a(i - 1)
  end do
  !$acc end parallel
end
`, device.DefaultTargets(), "1", "(1)", "1_8", "one", "2 - one", "1, 1")
}
