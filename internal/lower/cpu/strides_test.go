package cpu_test

import (
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

func TestOnlyStridedArraysGetADenseVersion(t *testing.T) {
	for declaration, want := range map[string]bool{"real :: a(:)": true, "real, contiguous :: a(:)": false, "real :: a(n)": false} {
		source := "subroutine f(a, n)\n" + declaration + "\n!$acc parallel loop\ndo i = 1, n\na(i) = 0\nend do\nend\n"
		var log diag.Log
		result := translate.Fortran("f.f90", []byte(source), translate.FortranOptions{IntegerKind: 4, RealKind: 4}, translate.Options{Readable: true}, &log)
		if result == nil {
			t.Fatal(log.Sorted())
		}
		if got := strings.Contains(string(result.CPU), "a_stride == 1L"); got != want {
			t.Errorf("%s: got %v in\n%s", declaration, got, result.CPU)
		}
	}
}
