package translate_test

import (
	"fmt"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/translate"
)

// fortranRegion is 19 lines of source, in one of four shapes. Its declaration is the 20th.
func fortranRegion(k int) string {
	directive := []string{"parallel loop collapse(2) reduction(+:total)", "kernels loop", "parallel loop gang copy(a(1:n,1:m))", "kernels loop independent"}[k%4]
	return fmt.Sprintf(`    scale%[1]d = %[1]d.5
    if (n > %[1]d) scale%[1]d = scale%[1]d + total
    !$acc %[2]s
    do j = 2, m - 1
      do i = 2, n - 1
        t = b(i - 1, j) + b(i + 1, j) + b(i, j - 1) + b(i, j + 1)
        if (t > scale%[1]d) then
          t = scale%[1]d
        else
          t = -t * weight%[1]d
        end if
        last%[1]d = t
        a(i, j) = 0.25 * t + a(i, j)
        total = total + t**2
      end do
    end do
    total = total + sum(a(1:3, 1))
    print *
`, k, directive)
}

// fortranSource is one module with the given number of regions, perProcedure to a procedure.
func fortranSource(regions, perProcedure int) []byte {
	var text strings.Builder
	text.WriteString("module large\n")
	for k := range regions {
		fmt.Fprintf(&text, "  real(8) :: weight%d\n", k)
	}
	text.WriteString("contains\n")
	for first := 0; first < regions; first += perProcedure {
		fmt.Fprintf(&text, "  subroutine s%d(n, m, a, b); real(8) :: a(n, m), b(:, :), t, total\n", first)
		for k := first; k < first+perProcedure; k++ {
			fmt.Fprintf(&text, "    real(8) :: scale%[1]d, last%[1]d\n", k)
		}
		for k := first; k < first+perProcedure; k++ {
			text.WriteString(fortranRegion(k))
		}
		text.WriteString("  end subroutine\n")
	}
	return []byte(text.String() + "end module\n")
}

func fortranOptions(folders ...string) translate.FortranOptions {
	return translate.FortranOptions{IntegerKind: 4, RealKind: 4, DoubleKind: 8, ModuleFolders: folders}
}

func mustTranslateFortran(tb testing.TB, text []byte) {
	var log diag.Log
	if translate.Fortran("large.f90", text, fortranOptions(), translate.Options{GPU: device.DefaultTargets(), Trace: asInBuilds}, &log) == nil {
		tb.Fatal(log.Sorted()[0].Message)
	}
}

func TestFortranCostGrowsLinearly(t *testing.T) { checkGrowth(t, fortranSource, mustTranslateFortran) }

func BenchmarkFortran(b *testing.B) { benchmarkShapes(b, fortranSource, mustTranslateFortran) }
